"""The game's answers: their tallies (Figures 3 and 14), and the CSV that pools a class's."""

import csv
import dataclasses
import itertools
import math
import re
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from genart_web.abstraction import game
from genart_web.abstraction.categories import OBJECTS
from genart_web.core.errors import InputError, quoted
from genart_web.core.spreadsheet import to_csv

MAX_ANSWERS = 20_000
MAX_FILE_BYTES = 8 * 10**6
MAX_NAME = 40

_ROWS_ABOVE_HEADER = 20
_FORMULA_GUARD = re.compile(r"(^|;)'(?=[\s\"]*[-=+@])")
"""The apostrophe that `to_csv` adds. With it, an answer would not equal its own copy."""


@dataclasses.dataclass(frozen=True)
class Answer:
    """One row of the results."""

    id: str
    player: str
    picture: str
    level: float
    entropy: float
    truth: str
    reported: str
    seconds: float

    @property
    def correct(self) -> bool:
        """Whether the object was named rightly."""
        return self.reported == self.truth

    @classmethod
    def from_dict(cls, row: Mapping[str, Any]) -> "Answer":
        """From a stored record or a row of a table. Raises `InputError` for a wrong value."""

        def text(name: str) -> str:
            return str(row.get(name) or "").strip()

        def number(name: str, most: float) -> float:
            try:
                value = float(str(row.get(name)).replace(",", "."))
            except ValueError:
                value = math.nan
            if not 0 <= value <= most:
                raise InputError(f"{name} must be from 0 to {most:g}, not {quoted(text(name))}.")
            return value

        def category(name: str, *extra: str) -> str:
            if text(name).lower() not in (*OBJECTS, *extra):
                raise InputError(f"{name} must be a category, not {quoted(text(name))}.")
            return text(name).lower()

        def words(name: str) -> str:
            return _FORMULA_GUARD.sub(r"\1", text(name))[:MAX_NAME].strip()

        if (level := number("level", 1)) not in game.LEVELS:
            levels = ", ".join(f"{one:g}" for one in game.LEVELS)
            raise InputError(f"level must be one of {levels}, not {quoted(text('level'))}.")
        return cls(
            words("id"), words("player"), words("picture"), level, number("entropy", 1),
            category("truth"), category("reported", game.NONE), number("seconds", game.TIME_LIMIT),
        )  # fmt: skip


COLUMNS = [field.name for field in dataclasses.fields(Answer)]


@dataclasses.dataclass(frozen=True)
class Tally:
    """The answers given at one level."""

    level: float
    count: int
    entropy: float
    """The mean of what was measured."""
    accuracy: float
    seconds: float
    """The median."""


def tallies(answers: Sequence[Answer]) -> list[Tally]:
    """Accuracy and response time at each level."""
    found = []
    for level in sorted({answer.level for answer in answers}):
        group = [answer for answer in answers if answer.level == level]
        measured, right = (
            statistics.fmean(getattr(a, name) for a in group) for name in ("entropy", "correct")
        )
        found.append(
            Tally(level, len(group), measured, right, statistics.median(a.seconds for a in group))
        )
    return found


def confusion(answers: Iterable[Answer]) -> Counter[tuple[str, str]]:
    """How often each true category was reported as each other (Figures 3 and 14)."""
    return Counter((answer.truth, answer.reported) for answer in answers)


def as_csv(answers: Iterable[Answer]) -> bytes:
    """One row for each answer."""
    return to_csv(
        [*COLUMNS, "correct"], ([*dataclasses.astuple(a), int(a.correct)] for a in answers)
    )


def read_csv(path: Path) -> list[Answer]:
    """The answers in a file from `as_csv`, also after a spreadsheet has saved it."""
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"A file of answers may have at most {MAX_FILE_BYTES // 10**6} MB.")
    try:
        for separator in ",;\t":
            with path.open(encoding="utf-8-sig", newline="") as file:
                rows = enumerate(csv.reader(file, delimiter=separator, skipinitialspace=True), 1)
                for _, row in itertools.islice(rows, _ROWS_ABOVE_HEADER):
                    if set(COLUMNS) <= set(header := _as_header(row)):
                        return _answers(header, rows)
    except UnicodeDecodeError:
        raise InputError("This file is not UTF-8 text. Save it as “CSV UTF-8”.") from None
    except csv.Error as error:
        raise InputError(f"This file cannot be read as CSV: {error}.") from None
    raise InputError(f"A file of answers needs the columns {', '.join(COLUMNS)}.")


def _as_header(row: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in row]


def _answers(header: list[str], rows: Iterator[tuple[int, list[str]]]) -> list[Answer]:
    found: list[Answer] = []
    for number, row in rows:
        if any(cells := _as_header(row)) and cells != header:
            if len(found) == MAX_ANSWERS:
                raise InputError(f"A file may have at most {MAX_ANSWERS:,} answers.")
            try:
                found.append(Answer.from_dict(dict(zip(header, row, strict=False))))
            except InputError as error:
                raise InputError(f"In row {number}, {error}") from None
    if not found:
        raise InputError("This file has its header, but no answers.")
    return found
