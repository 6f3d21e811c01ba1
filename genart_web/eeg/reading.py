"""From any file that a visitor brings to a table: see what it is, read it, then label it."""

import contextlib
import dataclasses
from collections import Counter
from collections.abc import Generator, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import numpy as np

from genart_web.core.errors import InputError, quoted
from genart_web.core.jobs import Batch, Engine, Job, call, drive, last
from genart_web.core.settings import Settings, setting
from genart_web.eeg import channels, columns, edf, features, files, hypnogram, signals, stages
from genart_web.eeg.channels import Channel
from genart_web.eeg.columns import Column
from genart_web.eeg.epochs import Cutter, epoch_length
from genart_web.eeg.files import Source
from genart_web.eeg.hypnogram import Hypnogram
from genart_web.eeg.sheet import Sheet, read_sheet
from genart_web.eeg.table import USUAL_EPOCH, Table

TABLE, SIGNAL, HYPNOGRAM = "table", "signal", "hypnogram"


@dataclasses.dataclass(frozen=True, kw_only=True)
class Reading(Settings):
    """How a file is read and labelled."""

    kind: str = setting(
        "auto",
        "Each row is",
        "Whether a table's rows are epochs, or the samples of a raw signal.",
        choices={"auto": "As found", TABLE: "An epoch or a case", SIGNAL: "A sample of a signal"},
    )
    rate: float = setting(
        0.0, "Sampling rate", "0 takes it from the file.", range=(0, 100_000), unit="Hz"
    )
    epoch_seconds: float = setting(
        0.0, "Epoch", "0 means 30 s, or less for a short recording.", range=(0, 300), unit="s"
    )
    coding: str = setting(
        "auto",
        "Stage numbers",
        "What numbered stages mean.",
        choices={"auto": "As found"}
        | {name: stages.coding_text(coding) for name, coding in stages.CODINGS.items()},
    )
    aasm: bool = setting(False, "AASM stages", "Count R&K's stage 4 as N3, and drop movement.")
    trim: bool = setting(False, "Trim long wake", "Keep half an hour either side of sleep.")


@dataclasses.dataclass(frozen=True)
class Choice:
    """Which parts of a file are read. None takes what is proposed, and a label of "" none."""

    columns: tuple[str, ...] | None = None
    label: str | None = None
    channel: str | None = None
    worksheet: str = ""


@dataclasses.dataclass(frozen=True)
class Survey:
    """What a file seems to be, from a look at its beginning."""

    kind: str
    columns: tuple[Column, ...] = ()
    """With only their first values."""
    signal: edf.Recording | signals.TextSignal | None = None
    worksheets: tuple[str, ...] = ()
    proposed: Table | None = None
    """The table with the proposed columns, where the look took in the whole file."""

    @property
    def channels(self) -> tuple[Channel, ...]:
        """The signals to choose from, the likeliest first."""
        return self.signal.channels if self.signal else ()


@dataclasses.dataclass(frozen=True)
class Progress:
    """How far a file has been read. The last snapshot has the table."""

    progress: float
    table: Table | None = None


def survey(source: Source, name: str = "", worksheet: str = "") -> Survey:
    """See whether a file is a table, a signal or a hypnogram, and what it holds."""
    if edf.is_edf(files.read(source, 256)):
        recording = edf.read_header(source)
        return Survey(SIGNAL if recording.channels else HYPNOGRAM, signal=recording)
    sheet = read_sheet(source, worksheet, whole=False)
    _refuse_logs(sheet)
    found = columns.describe(sheet)
    signal = signals.describe(sheet, found, name)
    kind = SIGNAL if signal.is_likely else TABLE
    if hypnogram.is_hypnogram(sheet, found):
        kind = HYPNOGRAM
    brief = [c if c.values is None else dataclasses.replace(c, values=c.values[:3]) for c in found]
    proposed = None
    if kind == TABLE and sheet.share == 1:
        with contextlib.suppress(InputError):  # `reading` reports it, unless other columns do.
            proposed = features.table_of(sheet, found, None, None)
    return Survey(kind, tuple(brief), signal, sheet.worksheets, proposed)


def _refuse_logs(sheet: Sheet) -> None:
    """A log names each line's kind first, and its lines' lengths go with their kinds."""
    if sheet.layout.header:
        return
    shapes = Counter((row[0], sum(map(bool, row))) for row in sheet.rows if row[0])
    common = [shape for shape, count in shapes.items() if count > max(2, len(sheet.rows) / 20)]
    kinds = [kind for kind, _ in common if any(map(str.isalpha, kind))]
    if len(set(kinds)) == len(common) and len({length for _, length in common}) > 1:
        raise InputError(
            f"This is a log that mixes rows of different kinds and lengths "
            f"({', '.join(map(quoted, kinds[:4]))}) and has no header. Export a table with one "
            "row for each sample or epoch."
        )


def read_hypnogram(data: object, worksheet: str = "") -> Hypnogram:
    """Read sleep stages from EDF+ annotations, a list or a table of events.

    >>> read_hypnogram("W\\nN1\\nN2").onsets.tolist()
    [0.0, 30.0, 60.0]
    """
    source = files.as_source(data)
    if not edf.is_edf(files.read(source, 256)):
        return hypnogram.from_sheet(read_sheet(source, worksheet))
    recording = edf.read_header(source)
    events = []
    for block in recording.blocks(None):
        events += edf.read_annotations(source, recording, block)
        edf.check_annotations(events)
    found = hypnogram.from_events(events, recording.clock)
    found = found or hypnogram.from_events(events, recording.clock, named_only=False)
    if found is None:
        raise InputError("The annotations of this EDF file name no sleep stage.")
    return found


def kind_of(seen: Survey, choice: Choice, settings: Reading) -> str:
    """What a file is read as. To give a rate, a channel or columns is to say which."""
    if isinstance(seen.signal, edf.Recording):
        return seen.kind
    if settings.kind != "auto":
        return settings.kind
    if seen.channels and (settings.rate or choice.channel):
        return SIGNAL
    return seen.kind if choice.columns is None else TABLE


def reading(source: Source, seen: Survey, choice: Choice, settings: Reading) -> Engine[Progress]:
    """Read a surveyed file. `labelled` finishes its table, and is quick to do again."""
    kind = kind_of(seen, choice, settings)
    if kind == HYPNOGRAM:
        raise InputError(
            "This is a hypnogram: it has sleep stages, but no signal or measures to draw. "
            "Add the recording that it belongs to."
        )
    if isinstance(seen.signal, edf.Recording):
        table = yield from _read_edf(source, seen.signal, choice, settings)
    elif kind == SIGNAL and seen.signal is not None:
        table = yield from _read_text_signal(source, seen.signal, choice, settings)
    else:
        proposed = seen.proposed if choice.columns is None and choice.label is None else None
        table = proposed or (yield from call(_read_features, source, choice))
        if (seconds := settings.epoch_seconds) and table.epoch_seconds is None:
            onsets = None if table.onsets is None else table.onsets * seconds / USUAL_EPOCH
            table = table.noted(epoch_seconds=seconds, onsets=onsets)
    yield Progress(1.0, table)


def _read_features(source: Source, choice: Choice) -> Table:
    sheet = read_sheet(source, choice.worksheet)
    return features.table_of(sheet, columns.describe(sheet), choice.columns, choice.label)


def _cutter(samples: float, rate: float, settings: Reading) -> Cutter:
    cutter = Cutter(rate, settings.epoch_seconds or epoch_length(samples / rate, rate))
    cutter.check_count(samples / cutter.length)
    return cutter


def _read_edf(
    source: Source, recording: edf.Recording, choice: Choice, settings: Reading
) -> Generator[Batch | Progress, Any, Table]:
    channel = channels.picked(recording.channels, choice.channel)
    assert channel.rate is not None
    samples = recording.records * recording.record_seconds * channel.rate
    cutter, pieces, events = _cutter(samples, channel.rate, settings), [], []
    for block in recording.blocks(channel):
        job = (edf.read_block, source, recording, block, channel, cutter)
        cutter, epochs, annotations = yield from call(*job, affinity=0)
        pieces.append(epochs)
        events += annotations
        edf.check_annotations(events)
        yield Progress(0.99 * block.stop / recording.records)
    table = cutter.table(pieces, channel.name, edf.unit_of(channel), clock=recording.clock)
    table = table.noted(*recording.notes)
    if events and choice.label != "":
        table = yield from call(_with_own_stages, table, events)
    return table


def _with_own_stages(table: Table, events: Sequence[edf.Annotation]) -> Table:
    scored = hypnogram.from_events(events, None)
    try:
        return table if scored is None else hypnogram.joined(table, scored)
    except InputError:
        return table.noted("The file's own stages cover none of its epochs.")


def _read_text_signal(
    source: Source, signal: signals.TextSignal, choice: Choice, settings: Reading
) -> Generator[Batch | Progress, Any, Table]:
    channel = channels.picked(signal.channels, choice.channel)
    rate = settings.rate or channel.rate
    if not rate:
        raise InputError(
            "This looks like a raw signal, but the file does not say how fast it was sampled. "
            "Give its sampling rate (rate) in Hz, or read it as a table."
        )
    mark, pieces = signals.Bookmark(_cutter(signal.samples, rate, settings)), []
    while mark.progress < 1:
        job = (signals.read_block, source, signal, choice.worksheet, channel, mark)
        mark, epochs = yield from call(*job, affinity=0)
        pieces.append(epochs)
        yield Progress(0.99 * mark.progress)
    return mark.cutter.table(pieces, channel.name, "", clock=signal.clock)


def labelled(table: Table, scored: Hypnogram | None, settings: Reading) -> Table:
    """Join a hypnogram, name the stages and trim the wake, as the settings ask."""
    if scored is not None:
        table = hypnogram.joined(table, scored)
    table = hypnogram.staged(table, settings.coding, settings.aasm)
    return hypnogram.trimmed(table) if settings.trim else table


def read_table(
    data: object,
    *,
    hypnogram: object = None,
    columns: Sequence[str] | None = None,
    label: str | None = None,
    channel: str | None = None,
    worksheet: str = "",
    executor: Executor | None = None,
    **settings: Any,
) -> Table:
    """Read a table of features, or make one of Hjorth parameters from a raw signal.

    `data` and `hypnogram` are each a file's bytes, its `Path` or text: CSV, TSV, columns between
    spaces, xlsx, EDF or BDF. `columns`, `label`, `channel` and `worksheet` are names that replace
    the proposed ones. The other keywords are those of `Reading`.

    >>> table = read_table(b"Mobility;Activity;Complexity;Stage\\n0,2;410;4,5;W\\n0,1;950;3;S2")
    >>> table.feature_names, table.features.tolist(), table.labels.tolist()
    (['Activity', 'Complexity', 'Mobility'], [[410.0, 4.5, 0.2], [950.0, 3.0, 0.1]], ['W', 'N2'])
    """
    source, how = files.as_source(data), Reading.from_dict(settings)
    names = None if columns is None else tuple(np.atleast_1d(columns).tolist())
    choice = Choice(names, label, channel, worksheet)
    scored = None if hypnogram is None else read_hypnogram(hypnogram)

    def engine() -> Engine[Progress]:
        name = source.name if isinstance(source, Path) else ""
        (seen,) = yield Batch([Job(survey, source, name, worksheet)])
        yield from reading(source, seen, choice, how)

    table = last(drive(engine(), executor)).table
    assert table is not None
    return labelled(table, scored, how)
