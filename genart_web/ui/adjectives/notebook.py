"""What the visitor has taught DARCI and had it practise, kept in the browser's storage."""

import dataclasses
import itertools
import json
import sys
import time
import uuid
from collections.abc import Iterable

import param

from genart_web.core.errors import InputError
from genart_web.darci import Genotype, Lesson, Vocabulary
from genart_web.darci.appreciation import MAX_LESSONS
from genart_web.darci.pools import checked_pool
from genart_web.darci.words import tidy
from genart_web.ui import session

COLLECTION = "adjectives"
MAX_EXAMPLES = 20
"""The most lessons in one act."""


@dataclasses.dataclass(frozen=True)
class Entry:
    """One act that can be undone: lessons about a word, or a practised pool for it."""

    time: float
    word: str
    lessons: list[Lesson]
    pool: list[Genotype]

    @classmethod
    def from_json(cls, text: str) -> "Entry":
        """A stored record, which may have come from a backup, or an `InputError`."""
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError):
            fields = None
        match fields:
            case [int() | float() as when, word, list(lessons), pool] if (
                0 <= when <= sys.float_info.max
                and len(lessons) <= MAX_EXAMPLES
                and all(isinstance(lesson, list) and len(lesson) == 2 for lesson in lessons)
            ):
                taught = [Lesson.checked(word, *lesson) for lesson in lessons]
                return cls(float(when), tidy(word), taught, checked_pool(pool))
        raise InputError("This record of a lesson or of practice is damaged.")

    def to_json(self) -> str:
        """The text of the record."""
        lessons = [[lesson.fits, lesson.features] for lesson in self.lessons]
        return json.dumps([self.time, self.word, lessons, self.pool])


class Notebook(param.Parameterized):
    """Each act is a record of its own, so that tabs never overwrite each other."""

    entries = param.Dict(doc="By key, oldest first.")

    def __init__(self) -> None:
        super().__init__(entries={})
        self.vocabulary = Vocabulary()
        self._unsaved: dict[str, Entry] = {}

    @property
    def pools(self) -> dict[str, list[Genotype]]:
        """The latest practised pool of each word."""
        return {entry.word: entry.pool for entry in self.entries.values() if entry.pool}

    async def read(self) -> None:
        """Take in what is stored, by this tab or another. Damaged records are passed over."""
        entries = dict(self._unsaved)
        for key, text in (await session.current().host.store.texts(COLLECTION)).items():
            try:
                entries[key] = self.entries.get(key) or Entry.from_json(text)
            except InputError:
                continue
        if entries.keys() != self.entries.keys():
            ordered = sorted(entries.items(), key=lambda item: item[1].time)
            # Merged backups may hold more lessons than can be learned. The newest are used.
            totals = itertools.accumulate(len(entry.lessons) for _, entry in reversed(ordered))
            self._take(dict(ordered[sum(total > MAX_LESSONS for total in totals) :]))

    async def add(
        self, word: str, lessons: Iterable[Lesson] = (), pool: Iterable[Genotype] = ()
    ) -> None:
        """Learn at once, then store. Where storage fails, it lasts until the tab closes."""
        key, entry = uuid.uuid4().hex, Entry(time.time(), word, list(lessons), list(pool))
        self._take(self.entries | {key: entry})
        self._unsaved[key] = entry
        await session.current().host.store.put(COLLECTION, key, entry.to_json())
        self._unsaved.pop(key, None)

    async def undo(self, key: str) -> None:
        """Forget one act."""
        self._take({other: entry for other, entry in self.entries.items() if other != key})
        self._unsaved.pop(key, None)
        await session.current().host.store.remove(COLLECTION, key)

    def _take(self, entries: dict[str, Entry]) -> None:
        self.vocabulary = Vocabulary(x for entry in entries.values() for x in entry.lessons)
        self.entries = entries
