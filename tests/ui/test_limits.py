"""The limits that all studios share, just below and far above."""

import base64
import json
import zlib

import pytest

from genart_web.gp import parse
from genart_web.gp.framing import Framed
from genart_web.ui.evolve import saving
from genart_web.ui.gallery import backup
from genart_web.ui.kit import photo
from tests.refusals import refused_cheaply
from tests.ui.test_gallery import rewritten


def open_padded_photo(tab, size):
    """A sample photo with empty space after its end, which takes no room on disk."""
    path = tab.host.folder / "padded.jpg"
    with path.open("wb") as file:
        file.write(photo.samples.PHOTOS[next(iter(photo.samples.PHOTOS))].path.read_bytes())
        file.truncate(size)
    files = [{"name": path.name, "size": size, "path": str(path)}]
    return tab.do(lambda: tab.shell.hear("files", files=files))


def test_a_photo_file_may_have_200_megabytes(tab):
    tab.open("adjectives")
    assert not open_padded_photo(tab, photo.MAX_FILE_BYTES).problems
    assert "limit of 200 MB" in open_padded_photo(tab, 10 * photo.MAX_FILE_BYTES).problems[0]


@pytest.mark.parametrize("times", [1, 3])
def test_an_import_may_have_100000_records(tab, times):
    count = times * backup.MAX_RECORDS
    records = [{"collection": "notes", "key": str(key), "text": ""} for key in range(count)]
    tab.open("gallery")
    empty = tab.download("Export everything")
    tab.drop(("all.zip", rewritten(empty, lambda index, _: index.update(records=records))))
    assert len(tab.host.store.records) == (count if times == 1 else 0)
    assert ["100,000 records" in words for words in tab.problems] == [True] * (times > 1)


def test_a_stored_run_cannot_unpack_to_more_than_its_limit(monkeypatch):
    monkeypatch.setattr(saving, "MAX_BYTES", 10**6)
    pictures = (Framed(parse("(plus x y)")),)

    def padded(size):
        return base64.b64encode(zlib.compress(json.dumps(pictures).ljust(size).encode())).decode()

    assert saving.unpacked_pictures(padded(saving.MAX_BYTES - 1)) == pictures
    far_above = padded(30 * saving.MAX_BYTES)
    with refused_cheaply("limit of 1 MB", megabytes=3):
        saving.unpacked_pictures(far_above)
