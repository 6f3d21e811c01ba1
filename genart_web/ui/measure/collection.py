"""The set of pictures: adding to it, measuring it, saving it and bringing it back."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from genart_web import samples
from genart_web.core import memory
from genart_web.core.errors import InputError
from genart_web.core.recipe import Attachment
from genart_web.core.spreadsheet import to_csv
from genart_web.measures.explaining import names_in_order
from genart_web.measures.survey import Survey
from genart_web.ui import session
from genart_web.ui.host import Upload
from genart_web.ui.measure.entries import Entry

MAX_PICTURES = 5000
KEPT_FILES, KEPT_BYTES = 24, 60 * 10**6
"""So many files survive a reload. Of the others, the scores and the thumbnails do."""
_MOST_AT_ONCE = 6


class Collection:
    """The visitor's pictures or, while there are none, the samples."""

    def __init__(self) -> None:
        self.own: list[Entry] = []
        self.refused: list[str] = []
        """Why each bad file was left out."""
        self.samples = {
            name: Entry(photo.title, Upload(photo.path.name, 0, photo.path), sample=name)
            for name, photo in samples.PHOTOS.items()
        }

    @property
    def entries(self) -> list[Entry]:
        """Those on show, in the order in which they came."""
        return self.own or list(self.samples.values())

    def find(self, key: str) -> Entry | None:
        """The entry with that key, if it is still there."""
        return next((e for e in [*self.own, *self.samples.values()] if e.key == key), None)

    def add(self, files: list[Upload]) -> list[Entry]:
        """An entry for each file. One that is in the set already takes its old place."""
        _check_count(len(files))
        places: dict[tuple[str, int], list[int]] = {}
        for place, entry in enumerate(self.own):
            places.setdefault((entry.name, entry.file_size), []).append(place)
        own, added = list(self.own), [Entry(file.name, file, file.size) for file in files]
        for entry, file in zip(added, files, strict=True):
            namesakes = places.get((file.name, file.size), [])
            same = next((place for place in namesakes if own[place].begins_like(file)), None)
            if same is None:
                own.append(entry)
            else:
                namesakes.remove(same)
                own[same] = entry
        _check_count(len(own))
        self.own = own
        return added

    def remove(self, entry: Entry, reason: str = "") -> None:
        """Take a picture out. With a `reason`, the visitor is told."""
        if entry in self.own:
            self.own.remove(entry)
            if reason:
                self.refused.append(reason)
                session.current().notify(reason, problem=True)

    def put_back(self, removed: dict[int, Entry]) -> None:
        """Undo `remove`, given the entries by their former places."""
        for place, entry in sorted(removed.items()):
            if entry not in self.own:
                self.own.insert(place, entry)

    def waiting(self, survey: Survey) -> list[Entry]:
        """Those that lack a score which can be had."""
        return [entry for entry in self.entries if entry.at_hand and entry.missing(survey)]

    async def measure(
        self, turn: Callable[[], Awaitable[Survey]], done: Callable[[float], Any]
    ) -> None:
        """Measure all that are `waiting`, a few at a time, so that memory stays flat.

        Each waits for `turn`, which gives the settings. `done` hears how far it has come.
        """
        queue: list[Entry] = []
        total = 0

        async def lane() -> None:
            while queue:
                entry, survey = queue.pop(), await turn()
                if entry in self.entries and entry.missing(survey):
                    try:
                        await entry.measure(await entry.pixels(survey.size), survey)
                    except InputError as error:
                        if entry.sample:
                            raise
                        self.remove(entry, str(error))
                self._keep_if_room(entry)
                done(1 - len(queue) / total)

        while queue := self.waiting(await turn())[::-1]:
            total = len(queue)
            # One more than the workers, so that a file is decoded while they are all busy.
            count = min(memory.budget.workers + 1, _MOST_AT_ONCE)
            lanes = [asyncio.ensure_future(lane()) for _ in range(count)]
            try:
                await asyncio.gather(*lanes)
            finally:
                for task in lanes:
                    task.cancel()

    def _keep_if_room(self, entry: Entry) -> None:
        if not entry.kept and self.has_room_for(entry):
            assert entry.file
            entry.kept = Attachment(entry.file.path.read_bytes())

    def has_room_for(self, entry: Entry) -> bool:
        """Whether its file may be kept over a reload."""
        sizes = [other.file_size for other in self.own if other.kept]
        return (
            len(sizes) < KEPT_FILES
            and sum(sizes) + entry.file_size <= KEPT_BYTES
            and entry in self.own
        )

    def csv(self, survey: Survey) -> bytes:
        """One row for each file. A score that is not known under these settings is left empty."""
        names = names_in_order()
        rows = []
        for entry in self.entries:
            found = [entry.score(name, survey) for name in names]
            size = entry.size if found.count(None) < len(found) else (None, None)
            rows.append([entry.file.name if entry.file else entry.name, *size, *found])
        return to_csv(["file", "width", "height", *names], rows)

    def saved(self, held: dict[Entry, Attachment]) -> tuple[list[Any], dict[str, Attachment]]:
        """The visitor's pictures, for a draft, with those of their files that are `held`."""
        files = {f"thumbnail {e.key}": e.thumbnail for e in self.own if e.thumbnail}
        files |= {f"file {entry.key}": file for entry, file in held.items()}
        return [[e.key, e.name, e.file_size, e.size, e.scores] for e in self.own], files

    async def restore(self, rows: list[Any], files: dict[str, Attachment]) -> None:
        """The inverse of `saved`."""
        own = []
        for key, name, file_size, size, scores in rows:
            entry = Entry(name, None, file_size, size=tuple(size), scores=scores, key=key)
            if thumbnail := files.get(f"thumbnail {key}"):
                entry.show_as(thumbnail)
            if kept := files.get(f"file {key}"):
                entry.kept, entry.file = kept, await session.current().host.adopt(name, kept.data)
            own.append(entry)
        self.own = own


def _check_count(count: int) -> None:
    if count > MAX_PICTURES:
        raise InputError(
            f"A set may have {MAX_PICTURES:,} pictures, and this would make {count:,}."
        )
