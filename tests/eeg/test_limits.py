"""Each limit takes what is just within it, and refuses far more without making room for it.

Where a file at the real limit is slow to read, the limit is lowered here, and
`bench_sleep.bench_limits` reads the real thing, workbooks apart.
"""

import io
import zipfile

import edfio
import numpy as np
import pytest

from genart_web import InputError, eeg
from genart_web.core.memory import MB
from genart_web.eeg import edf, epochs, layout, sheet, signals, table, workbook
from tests.eeg import forms
from tests.eeg.forms import HEADER, ROWS
from tests.refusals import refused_cheaply

BOOK = forms.xlsx(night=[HEADER, *ROWS])
STAGES = "\n".join(forms.STAGES)


@pytest.fixture(autouse=True)
def _libraries_are_loaded():
    eeg.read_table(forms.text())


def unpacked(data):
    return sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).infolist())


@pytest.mark.parametrize(
    ("module", "limit", "value", "read", "data"),
    [
        (sheet, "MAX_TABLE_BYTES", len(STAGES), eeg.read_hypnogram, STAGES),
        (sheet, "MAX_CELLS", 21 * 4, eeg.read_table, forms.text()),
        (table, "MAX_ROWS", 20, eeg.read_table, forms.text()),
        (table, "MAX_ROWS", 20, eeg.read_hypnogram, STAGES),
        (workbook, "MAX_CELLS", 21 * 5, eeg.read_table, BOOK),
        (workbook, "MAX_UNPACKED_BYTES", unpacked(BOOK), eeg.read_table, BOOK),
        (epochs, "MAX_ROWS", 60, eeg.read_table, forms.edf(600)),
        (epochs, "MAX_EPOCH_SAMPLES", 1000, eeg.read_table, forms.edf(600)),
        (edf, "MAX_RECORD_BYTES", 402, eeg.read_table, forms.edf(60)),
        (edf, "MAX_RECORD_SAMPLES", 100, eeg.read_table, forms.edf(60)),
        (edf, "MAX_ANNOTATIONS", 20, eeg.read_hypnogram, forms.edf_hypnogram()),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("MAX") else "",
)
def test_a_limit_falls_just_above_what_it_allows(monkeypatch, module, limit, value, read, data):
    monkeypatch.setattr(module, limit, value)
    read(data)
    monkeypatch.setattr(module, limit, value - 1)
    with pytest.raises(InputError, match=r"up to|over"):
        read(data)


def test_the_widest_table_is_read_and_some_of_it_proposed():
    values = np.random.default_rng(0).random((3, layout.MAX_COLUMNS)).round(2)
    header = [f"m{at}" for at in range(layout.MAX_COLUMNS)]
    found = eeg.read_table(forms.text([header, *values.astype(str).tolist()]))
    np.testing.assert_array_equal(found.features, values[:, :64])


def test_the_most_channels_that_edf_allows():
    one = edfio.Edf([edfio.EdfSignal(forms.waves(100), 100, label="Cz")]).to_bytes()
    header, fields = io.BytesIO(one[256:512]), (16, 80, 8, 8, 8, 8, 8, 80, 8, 32)
    many = one[:252] + b"9999" + b"".join(header.read(width) * 9999 for width in fields)
    assert len(edf.read_header(many + one[512:] * 9999).channels) == 9999


@pytest.mark.parametrize(
    ("line", "count", "cause"),
    [
        (b"1.5\n", 3_000_000, "200,000 rows"),
        (b"1.5,", 1_000_000, "200,000 rows"),
        (b"1," * 99 + b"1\n", 60_000, "4,000,000 cells"),
        (b"\n", 12_000_000, "4,000,000 cells"),
        (b"1.5," * 50_000 + b"\n", 3, "2,000 columns"),
        (b"a", 10_000_000, "130,000 characters"),
    ],
    ids=["rows", "one line", "cells", "empty lines", "columns", "one cell"],
)
def test_far_too_much_text_is_refused_before_it_is_cut_into_cells(line, count, cause):
    data = line * count
    with refused_cheaply(cause, megabytes=100):
        sheet.read_sheet(data)


def test_a_huge_table_is_refused_unread(tmp_path):
    with (path := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(10 * sheet.MAX_TABLE_BYTES)
    with refused_cheaply("up to 40 MB", megabytes=1):
        sheet.read_sheet(path)


def test_an_endless_line_in_a_signal_is_refused(monkeypatch):
    monkeypatch.setattr(sheet, "HEAD_BYTES", 10_000)
    monkeypatch.setattr(signals, "BLOCK_CHARACTERS", 10_000)
    data = "\n".join(map(str, forms.waves(3000))).encode() + b"1" * 30 * MB
    with refused_cheaply("million characters", megabytes=10):
        eeg.read_table(data, rate=100)


def test_a_workbook_that_unpacks_to_far_too_much_is_refused_packed():
    file = io.BytesIO(BOOK)
    with zipfile.ZipFile(file, "a") as archive:
        archive.writestr("xl/large.xml", b"")
        archive.getinfo("xl/large.xml").file_size = 10 * workbook.MAX_UNPACKED_BYTES
    with refused_cheaply("over 100 MB", megabytes=1):
        eeg.read_table(file.getvalue())


def test_a_worksheet_is_given_up_at_its_limit(monkeypatch):
    monkeypatch.setattr(workbook, "MAX_CELLS", 1000)
    data = forms.xlsx(wide=[{16_000: 1.5}] * 2000)
    with refused_cheaply("1,000 cells", megabytes=5):
        eeg.read_table(data)


@pytest.mark.parametrize(
    ("samples", "seconds", "records", "cause"),
    [
        (99_999_999, 1, 1, "up to 200 MB"),
        (50_000_000, 100_000, 1, "10,000,000 samples"),
        (1_000_000, 0.001, 1, "3,000,000 samples"),
        (1000, 1000, 60_000, "200,000 rows"),
    ],
)
def test_an_edf_is_refused_by_its_header(tmp_path, samples, seconds, records, cause):
    header = bytearray(
        edfio.Bdf([edfio.BdfSignal(forms.waves(100), 100, label="Cz")]).to_bytes()[:512]
    )
    header[244:252], header[472:480] = f"{seconds:<8}".encode(), f"{samples:<8}".encode()
    with (path := tmp_path / "huge.bdf").open("wb") as file:
        file.write(header)
        file.truncate(512 + 3 * samples * records)
    with refused_cheaply(cause, megabytes=1):
        eeg.read_table(path)


def test_annotations_are_given_up_at_their_limit(monkeypatch):
    monkeypatch.setattr(edf, "MAX_ANNOTATIONS", 1000)
    header = bytearray(forms.edf_hypnogram()[:512])
    header[472:480] = b"1500000 "
    data = bytes(header) + b"+0\x14W\x14\0" * 500_000
    with refused_cheaply("1,000 annotations", megabytes=10):
        eeg.read_hypnogram(data)
