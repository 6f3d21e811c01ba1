"""One table on the easel: where it came from, how it is read, and what came of that."""

import dataclasses
import hashlib
import re
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import PurePosixPath
from typing import Any

import numpy as np
from numpy.typing import NDArray

from genart_web import eeg
from genart_web.core.errors import InputError, quoted
from genart_web.core.jobs import Run
from genart_web.core.recipe import Attachment
from genart_web.eeg import hypnogram, reading
from genart_web.eeg.reading import Choice, Reading, Survey
from genart_web.eeg.wording import counted
from genart_web.ui import session
from genart_web.ui.host import Upload

MAX_NIGHTS = 100
MAX_FILES = 300
TIME = "time"


@dataclasses.dataclass(eq=False)
class Night:
    """A sample, a visitor's file, or the table that was kept of one. It need not be of sleep."""

    name: str
    sample: str = ""
    file: Upload | None = None
    seen: Survey | None = None
    choice: Choice = dataclasses.field(default_factory=Choice)
    settings: Reading = dataclasses.field(default_factory=Reading)
    read: eeg.Table | None = None
    """As the file gives it, before a hypnogram is joined."""
    hypnogram: eeg.Hypnogram | None = None
    """What the file holds, where it is a hypnogram and no recording."""
    offered: tuple["Night", ...] = ()
    """The hypnograms that were given for it, the latest first."""
    staged_by: str = ""
    """The name of the one that is used."""
    table: eeg.Table | None = None
    """Ready to be drawn."""
    kept: Attachment | None = None
    """What the gallery and the draft store in place of the file, which may be huge."""
    fingerprint: str = ""
    """Tells whether two tables hold the same numbers, to within rounding."""
    problem: str = ""
    is_due: bool = False
    """Whether the file has yet to be read with the present choices."""

    @property
    def title(self) -> str:
        """Its name without its folders."""
        return PurePosixPath(self.name).name

    async def survey(self) -> None:
        """See what the file is. What is wrong with it becomes `problem`."""
        assert self.file is not None
        try:
            arguments = self.file.path, self.title, self.choice.worksheet
            self.seen, self.problem = await session.compute(reading.survey, *arguments), ""
        except InputError as error:
            self.seen, self.read, self.table, self.problem = None, None, None, str(error)

    async def load(self, report: Callable[[float], Any]) -> None:
        """Read the file if that is due, and label it. What is wrong with it becomes `problem`."""
        if self.is_due and self.file and self.seen:
            engine = reading.reading(self.file.path, self.seen, self.choice, self.settings)
            try:
                async for step in Run(engine, session.current().host.pool):
                    report(step.progress)
                self.read = step.table
            except InputError as error:
                self.read, self.table, self.problem = None, None, str(error)
        await self.label()
        self.is_due = False

    async def label(self) -> None:
        """Make `table`. A hypnogram that does not fit is left aside, and named in `problem`."""
        if self.read is None:
            return
        joined, self.problem, self.staged_by = self.read, "", ""
        for scored in self.offered:
            try:
                joined = await session.compute(hypnogram.joined, self.read, scored.hypnogram)
                self.staged_by = scored.title
                break
            except InputError as error:
                self.problem = self.problem or f"{quoted(scored.title)} was not used. {error}"
        table = await session.compute(reading.labelled, joined, None, self.settings)
        self.table, self.fingerprint = table, _fingerprint(table)
        if not self.sample:
            self.kept = Attachment(await session.compute(eeg.Table.to_bytes, joined))

    def summary(self) -> str:
        """What will be drawn, in a line."""
        if self.table is None:
            return ""
        names = self.table.feature_names
        shown = ", ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
        return f"{counted(len(self.table.features), row_word(self.table))} of {shown}"


def _fingerprint(table: eeg.Table) -> str:
    logs = np.log(np.abs(table.features) + 1e-300).sum(axis=0)
    summary = [len(table.features), *(f"{value:.7g}" for value in logs)]
    return hashlib.sha256(repr(summary).encode()).hexdigest()[:12]


def row_word(table: eeg.Table) -> str:
    """What a row of this table is called."""
    return "epoch" if table.onsets is not None or hypnogram.are_stages(table.labels) else "row"


def drawable(nights: Sequence[Night]) -> list[Night]:
    """The nights that were read, and have as many columns as most of them."""
    widths = {one: len(one.table.feature_names) for one in nights if one.table}
    usual = [width for width, _ in Counter(widths.values()).most_common(1)]
    return [one for one, width in widths.items() if width in usual][:MAX_NIGHTS]


def problem_of(night: Night, nights: Sequence[Night]) -> str:
    """What is wrong with one night, by itself or among the others."""
    if night.table and night not in drawable(nights):
        return f"Not drawn: up to {MAX_NIGHTS} nights with the same columns share a scale."
    return night.problem


async def sample_night(name: str) -> Night:
    """One of the samples."""
    table = await session.compute(eeg.sample, name)
    return Night(eeg.SAMPLES[name], sample=name, read=table, table=table)


async def surveyed(files: Sequence[Upload]) -> tuple[list[Night], list[Night]]:
    """Sort files into those that may be drawn, and hypnograms."""
    wanted = [f for f in files if not re.search(r"(^|/)(\.|~\$|__MACOSX/|Thumbs\.db)", f.name)]
    if len(wanted) > MAX_FILES:
        raise InputError(f"Open up to {MAX_FILES} files at a time, not {len(wanted):,}.")
    nights: list[Night] = []
    scored: list[Night] = []
    for file in sorted(wanted or files, key=lambda one: _in_natural_order(one.name)):
        night = Night(file.name, file=file, is_due=True)
        await night.survey()
        if night.seen and night.seen.kind == reading.HYPNOGRAM:
            try:
                night.hypnogram = await session.compute(eeg.read_hypnogram, file.path)
            except InputError as error:
                night.seen, night.problem = None, str(error)
        (scored if night.hypnogram else nights).append(night)
    return nights, scored


def _in_natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), name.lower())


def pair(nights: Sequence[Night], scored: Sequence[Night]) -> list[Night]:
    """Give nights their hypnograms, and return the hypnograms that found no night."""
    readable = [night for night in nights if not night.sample and (night.seen or night.read)]
    pairs = eeg.pair([night.name for night in readable], [one.name for one in scored])
    if len(readable) == len(scored) == 1:
        pairs = {readable[0].name: scored[0].name}
    by_name = {one.name: one for one in scored}
    for night in readable:
        if night.name in pairs:
            night.offered = (by_name[pairs[night.name]], *night.offered)
    return [one for one in scored if one.name not in pairs.values()]


def heights(table: eeg.Table) -> dict[str, str]:
    """What can stand as relief: words for each, by a key that names nothing of the visitor's."""
    names = [*table.feature_names, *table.others][:100]
    order = "Time of night" if row_word(table) == "epoch" else "Row number"
    return {"": "Flat", TIME: order} | {str(at): name for at, name in enumerate(names)}


def carried(table: eeg.Table, height: str) -> NDArray[np.float64]:
    """The columns that the ants carry, with the one that is to be height last."""
    if not height:
        return table.features
    if height not in heights(table):
        raise InputError("One of the tables lacks the column that is chosen for relief.")
    colours = table.features
    if height == TIME:
        values = table.places if table.onsets is None else table.onsets
    else:
        values = [*table.features.T, *table.others.values()][int(height)]
        if 3 < colours.shape[1] > int(height):  # Three columns are left for colour.
            colours = np.delete(colours, int(height), axis=1)
    known = values[np.isfinite(values)]
    usual = np.median(known) if len(known) else 0
    return np.column_stack([colours, np.where(np.isfinite(values), values, usual)])
