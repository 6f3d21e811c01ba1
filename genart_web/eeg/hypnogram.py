"""Hypnograms, and how they label a table's epochs."""

import dataclasses
import re
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from genart_web.core.errors import InputError, quoted
from genart_web.eeg import cells, columns, stages
from genart_web.eeg.columns import Column
from genart_web.eeg.sheet import Sheet
from genart_web.eeg.table import USUAL_EPOCH, Table, check_rows
from genart_web.eeg.wording import counted, duration_text

WAKE_MARGIN = 30 * 60.0
"""Seconds of wake that trimming keeps either side of sleep."""

_STATED_EPOCH = re.compile(
    r"(?:time_base|per|every|rate:|epoch[ _]?(?:length|duration|size)\D{0,8})\s*(\d{1,3}(?:\.\d+)?)"
    r"(?!\d|\s*hz)",
    re.I,
)
_LENGTH_WORDS = {"duration", "dur", "duree", "dauer", "duracion", "length"}


@dataclasses.dataclass(frozen=True, eq=False)
class Hypnogram:
    """Scored stretches of a night, in order of time."""

    codes: NDArray[np.str_]
    """Stages, or numbers that `coding` turns into stages."""
    onsets: NDArray[np.float64]
    ends: NDArray[np.float64]
    coding: Mapping[str, str]
    clock: float | None = None
    """The time of day, in seconds, from which the onsets count."""
    is_timed: bool = True
    """False for a bare list, whose epochs are only assumed to be 30 seconds long."""


def from_events(
    events: Sequence[tuple[float, float, str]], clock: float | None, named_only: bool = True
) -> Hypnogram | None:
    """The stages among (onset, duration, text) events, or None where there are none.

    A stage without a duration lasts until the next.
    """
    coded = [(onset, span, stages.code_of(text)) for onset, span, text in events]
    scored = sorted(
        (onset, span, code)
        for onset, span, code in coded
        if code is not None and abs(onset) < 1e12 and not (named_only and stages.is_numbered(code))
    )
    if not any(code not in (stages.UNSCORED, "MT") for *_, code in scored):
        return None
    onsets, spans, codes = (np.array(values) for values in zip(*scored, strict=True))
    steps = np.diff(onsets)
    until_next = np.append(steps, min(np.median(steps), USUAL_EPOCH) if len(steps) else USUAL_EPOCH)
    ends = onsets + np.where((spans > 0) & (spans < 1e12), spans, until_next)
    numbered = any(map(stages.is_numbered, set(codes.tolist())))
    coding = stages.CODINGS[stages.likely_coding(codes.tolist())] if numbered else {}
    return Hypnogram(codes, onsets, ends, coding, clock)


def stage_column(sheet: Sheet, found: Sequence[Column]) -> int | None:
    """The column of a hypnogram that holds its stages, perhaps among other events."""
    merits = {}
    for at, column in enumerate(found):
        texts = [text for text in sheet.column(at) if text]
        if not texts or column.role == columns.TIME or _is_length(column.name):
            continue
        codes = [stages.code_of(text) for text in texts[:: len(texts) // 2000 + 1]]
        named = sum(code in stages.STAGES and code != "MT" for code in codes) / len(codes)
        numbered = sum(code is not None for code in codes) / len(codes)
        # Stages come in runs, which counters and most other small numbers do not.
        runs = np.mean([a == b for a, b in zip(codes, [*codes[1:], None], strict=True)])
        called = columns.named_as_stages(column.name)
        if named > 0.02 or (numbered > 0.95 and (called or runs > 0.4 or len(found) == 1)):
            merits[at] = (len(set(codes)) > 1, called, named, numbered)
    return max(merits, key=merits.__getitem__, default=None)


def is_hypnogram(sheet: Sheet, found: Sequence[Column]) -> bool:
    """Whether a sheet holds stages, and no measures beside their times."""
    measures = [one for one in found if one.role == columns.MEASURE and not _is_length(one.name)]
    if not sheet.layout.header and len(found) <= 4:  # Unnamed onsets and durations.
        measures = [one for one in measures if np.nansum(np.fmod(one.values, 5)) != 0]  # type: ignore[arg-type]
    if len(measures) > 1:  # Numbered stages may have passed for one of them, but not for two.
        return False
    at = stage_column(sheet, found)
    return at is not None and all(one is found[at] for one in measures)


def _is_length(name: str) -> bool:
    return bool(_LENGTH_WORDS & set(cells.words(name)))


def from_sheet(sheet: Sheet) -> Hypnogram:
    """A list of stages, one for each epoch, or a table of events with their times."""
    check_rows(len(sheet.rows))
    found = columns.describe(sheet)
    at = stage_column(sheet, found)
    if at is None:
        raise InputError(
            "No sleep stages were found in the hypnogram. They can be words such as W, N1 and "
            "REM, or the numbers 0 to 6."
        )
    texts = sheet.column(at)
    stated = _STATED_EPOCH.search(" ".join(sheet.layout.preamble))
    epoch = (float(stated[1]) if stated else 0) or USUAL_EPOCH
    onsets, spans, clock = _times(sheet, found, at)
    is_timed = onsets is not None or stated is not None
    if onsets is None:
        spans = np.where(spans > 0, spans, epoch)
        onsets = np.cumsum(spans) - spans
        is_timed |= bool((spans != epoch).any())
        others = [one for one in found if one is not found[at] and one.role == columns.ID]
        counters = [one.values for one in others if "epoch" in one.name.lower()]
        if counters and counters[0] is not None and np.isfinite(counters[0]).all():
            onsets = (np.clip(counters[0], 0, 1e9) - (counters[0].min() == 1)) * spans
        texts = [text if stages.code_of(text) is not None else "?" for text in texts]
    for row in np.flatnonzero(np.isnan(onsets)):
        if stages.code_of(texts[row]):  # Left out, it would pass for more of the stage before it.
            raise InputError(
                f"The stage {quoted(texts[row])} in data row {row + 1:,} of the hypnogram has no "
                "time that can be read. Give it one, or delete the row."
            )
    events = list(zip(onsets.tolist(), spans.tolist(), texts, strict=True))
    hypnogram = from_events(events, clock, named_only=False)
    if hypnogram is None:
        raise InputError("The hypnogram has no scored epoch with a time that can be read.")
    legend = stages.legend_in(sheet.layout.preamble) if hypnogram.coding else {}
    return dataclasses.replace(hypnogram, coding=legend or hypnogram.coding, is_timed=is_timed)


def _times(
    sheet: Sheet, found: Sequence[Column], stage_at: int
) -> tuple[NDArray[np.float64] | None, NDArray[np.float64], float | None]:
    """The onsets where there are any, the durations (NaN where unknown), and the clock."""
    lengths = [at for at, one in enumerate(found) if _is_length(one.name)]
    times = [at for at, one in enumerate(found) if one.role == columns.TIME and at not in lengths]
    if not sheet.layout.header:
        for at, one in enumerate(found):
            if at not in (stage_at, *times) and one.values is not None and one.role != columns.ID:
                (times if (one.values[1:] > one.values[:-1]).all() else lengths).append(at)
    seconds = {at: columns.seconds_in(sheet, at) for at in sorted(times)}
    seconds = {at: np.clip(v, -1e12, 1e12) for at, v in seconds.items() if np.isfinite(v).any()}
    spans = np.full(len(sheet.rows), np.nan)
    if lengths:
        spans = np.clip(columns.seconds_in(sheet, lengths[0]), 0, 1e7)
    if not seconds:
        return None, spans, None
    ends = [at for at in seconds if {"end", "stop", "fin"} & set(cells.words(found[at].name))]
    start = next((at for at in seconds if at not in ends), ends[0] if ends else 0)
    onsets = seconds[start]
    if ends and ends[0] != start and not lengths:
        spans = (seconds[ends[0]] - onsets) % cells.DAY
    first = float(np.nanmin(onsets))
    if found[start].values is None:
        return onsets - first, spans, first % cells.DAY or None
    return onsets - (first if first > 1e8 else 0), spans, None


def joined(table: Table, hypnogram: Hypnogram) -> Table:
    """Label each epoch with the stage that was scored at its middle."""
    epoch = table.epoch_seconds or USUAL_EPOCH
    onsets = table.places * epoch if table.onsets is None else table.onsets
    length, scored = float(onsets.max() + epoch), float(hypnogram.ends.max())
    middles, notes = onsets + epoch / 2, []
    if not hypnogram.is_timed:
        count = len(hypnogram.codes)
        fitting = [one for one in (20, 15, 10, 5, 4, 2, 1) if abs(count * one / length - 1) < 0.02]
        if count == table.places[-1] + 1 and table.rate is None:
            middles, scored = (table.places + 0.5) * USUAL_EPOCH, length
            notes.append("Matched the hypnogram to the table row by row.")
        elif fitting:
            middles, scored = middles * USUAL_EPOCH / fitting[0], count * fitting[0]
            notes.append(f"Took the hypnogram's epochs as {fitting[0]} s, which fits its length.")
        else:
            notes.append("Took the hypnogram's epochs as 30 s, from the start of the recording.")
    elif table.clock is not None and hypnogram.clock is not None:
        late = (table.clock - hypnogram.clock) % cells.DAY
        late -= cells.DAY * (late >= scored or late > cells.DAY - min(length, cells.DAY / 2) / 2)
        if abs(late) >= 1:
            middles = middles + late
            notes.append(
                f"By their clocks, the recording starts {duration_text(abs(late))} "
                f"{'after' if late > 0 else 'before'} the hypnogram."
            )
    at = np.maximum(np.searchsorted(hypnogram.onsets, middles, side="right") - 1, 0)
    covered = (middles >= hypnogram.onsets[at]) & (middles < hypnogram.ends[at])
    covered &= hypnogram.codes[at] != stages.UNSCORED
    if not covered.any():
        raise InputError(
            "The hypnogram covers no part of this recording. Are they of the same night?"
        )
    if not covered.all() or abs(scored - length) > 2 * max(epoch, USUAL_EPOCH):
        notes.append(
            f"The hypnogram lasts {duration_text(scored)} and the recording "
            f"{duration_text(length)}; {covered.sum():,} of {len(at):,} epochs have a stage."
        )
    labels = np.where(covered, hypnogram.codes[at], stages.UNSCORED)
    return table.noted(
        *notes, labels=labels, label_name="stage", coding=hypnogram.coding, onsets=onsets
    )


def staged(table: Table, coding: str = "auto", aasm: bool = False) -> Table:
    """Turn numbered stages into named ones, and say how they were read."""
    if table.labels is None:
        return table
    codes, inverse = np.unique(table.labels, return_inverse=True)
    names = codes.tolist()
    meaning = table.coding if coding == "auto" else stages.CODINGS[coding]
    if meaning and (numbers := [n for n in names if stages.is_numbered(stages.code_of(n))]):
        used = {number: meaning.get(number, stages.UNSCORED) for number in numbers}
        names = [used.get(name, name) for name in names]
        note = f"Read the numbered stages as {stages.coding_text(used)}."
        table = table.noted(note, coding=used)
    if aasm and are_stages(names):
        names = [{"N4": "N3", "MT": stages.UNSCORED}.get(name, name) for name in names]
    return table.noted(labels=np.array(names, str)[inverse])


def are_stages(labels: Sequence[str] | NDArray[np.str_] | None) -> bool:
    """Whether labels are sleep stages."""
    found = set() if labels is None else set(np.unique(labels).tolist()) - {stages.UNSCORED}
    return bool(found) and found <= set(stages.STAGES)


def near_sleep(table: Table) -> NDArray[np.bool_]:
    """The rows from half an hour before the first sleep to half an hour after the last."""
    asleep = np.isin([] if table.labels is None else table.labels, ["REM", "N1", "N2", "N3", "N4"])
    if not asleep.any():
        return np.ones(len(table.features), bool)
    onsets = table.places * USUAL_EPOCH if table.onsets is None else table.onsets
    first, last = onsets[asleep].min(), onsets[asleep].max()
    return (onsets >= first - WAKE_MARGIN) & (onsets <= last + WAKE_MARGIN)


def trimmed(table: Table) -> Table:
    """The table without the long wake before and after sleep."""
    kept = near_sleep(table)
    if kept.all():
        return table
    gone = counted(int((~kept).sum()), "epoch")
    return table.where(kept).noted(f"Trimmed {gone} over half an hour before or after sleep.")
