"""Raw signals in text files, as Muse, OpenBCI and Emotiv export them."""

import dataclasses
import io
import re
import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from genart_web.core.errors import InputError
from genart_web.core.memory import MB
from genart_web.eeg import cells, columns, files
from genart_web.eeg.channels import Channel, by_promise, is_eeg
from genart_web.eeg.columns import Column
from genart_web.eeg.epochs import Cutter
from genart_web.eeg.files import Source
from genart_web.eeg.layout import SPACES, Layout, split
from genart_web.eeg.sheet import Sheet, read_sheet, tidied

BLOCK_CHARACTERS = 4 * MB
SLOWEST_RATE = 30.0
PAUSE_SECONDS = 1.0
"""Headsets stamp their samples in bursts, so only a longer step in time is a lost stretch."""

_USUAL_RATES = (50, 64, 100, 125, 128, 160, 200, 220, 250, 256, 300, 400, 500, 512, 1000, 1024)
_STATED_RATE = re.compile(
    r"(?:sampl\w{1,3}[ _]?(?:rate|freq\w{0,6})|\bs?freq\b|\bfs\b|\bsrate\b)"
    r"(?:\W{0,3}hz)?\W{0,6}(?:eeg_)?(\d{1,6}(?:\.\d{1,9})?) ?(k(?=hz))?",
    re.I,
)
_RATE_IN_NAME = re.compile(r"(?<![\d.-])(\d{2,5}(?:\.\d{1,4})?) ?hz", re.I)


@dataclasses.dataclass(frozen=True)
class TextSignal:
    """How to read the samples of a text file or a workbook."""

    layout: Layout
    encoding: str
    """Empty for a file that has to be read whole, such as a workbook."""
    channels: tuple[Channel, ...]
    samples: float
    """About how many each channel has."""
    time_column: int | None
    event_column: int | None
    clock: float | None
    is_likely: bool
    """Whether the file looks more like a signal than like a table of features."""


@dataclasses.dataclass(frozen=True)
class Bookmark:
    """How far the reading has come."""

    cutter: Cutter
    position: int = 0
    time: float = np.nan
    progress: float = 0.0


def describe(sheet: Sheet, found: Sequence[Column], name: str) -> TextSignal:
    """See a sheet as a signal, with the rate that its comments, its times or its name give."""
    usable = [
        (at, one)
        for at, one in enumerate(found)
        if one.role == columns.MEASURE or (one.values is not None and is_eeg(one.name))
    ]
    usable.sort(key=lambda entry: entry[1].role != columns.MEASURE)
    named = [one for _, one in usable if is_eeg(one.name)]
    lead = next(iter(named or [one for _, one in usable]), None)
    values = np.zeros(len(sheet.rows)) if lead is None or lead.values is None else lead.values
    sampled = np.isfinite(values)

    time_column, timed, clock = None, None, None
    for at, column in enumerate(found):
        if column.role == columns.TIME and time_column is None:
            times = columns.seconds_in(sheet, at)[sampled]
            if timed := _rate_of(times):
                time_column = at
                clock = np.nanmin(times) % cells.DAY if column.values is None else None
    fast = timed if timed and SLOWEST_RATE <= timed <= 100_000 else None
    stated = _STATED_RATE.search(" ".join(sheet.layout.preamble))
    in_name = _RATE_IN_NAME.search(name)
    rate = float(stated[1]) * (1000 if stated[2] else 1) if stated else None
    rate = rate or fast or (float(in_name[1]) if in_name else None)

    events = [at for at, one in enumerate(found) if re.match("(?i)element|event|annot", one.name)]
    return TextSignal(
        sheet.layout,
        sheet.encoding,
        by_promise([Channel(one.name, at, rate) for at, one in usable]),
        sampled.sum() / sheet.share,
        time_column if fast else None,
        events[0] if events else None,
        clock,
        _is_signal(sheet, found, values[sampled], timed, bool(rate)),
    )


def _rate_of(times: NDArray[np.float64]) -> float | None:
    """Samples a second outside pauses, drawn to a usual rate where it is within 1% of one."""
    steps = np.diff(times[np.abs(times) < 1e12])
    if len(steps) < 8:
        return None
    steps = steps[np.abs(steps) <= max(PAUSE_SECONDS, 3 * np.median(steps))]
    # A spreadsheet rounds Unix times to seconds, and the first and last of those are not full.
    ticks = np.flatnonzero(steps)
    if len(ticks) > 1:
        steps = steps[ticks[0] + 1 : ticks[-1] + 1]
    if steps.sum() <= 1e-9:
        return None
    rate = len(steps) / float(steps.sum())
    usual = min(_USUAL_RATES, key=lambda one: abs(one - rate))
    return float(usual) if abs(usual - rate) < 0.01 * usual else float(f"{rate:.5g}")


def _is_signal(
    sheet: Sheet,
    found: Sequence[Column],
    lead: NDArray[np.float64],
    timed: float | None,
    rated: bool,
) -> bool:
    """Whether rows are samples, from the names, the pace of the times and the likeliest channel."""
    names = [one.name for one in found if one.role == columns.MEASURE or is_eeg(one.name)]
    if not names or columns.hjorth_columns(found):
        return False
    # f1, f2, f3 are features, though each could be an electrode.
    numbered = len(names) > 1 and [n.lower() for n in names[:2]] in [
        [f"{c}1", f"{c}2"] for c in "fcpt"
    ]
    electrodes = 0 if numbered else sum(map(is_eeg, names))
    waves = len(lead) >= 200 and _is_smooth(lead)
    if timed and timed >= SLOWEST_RATE:
        return bool(electrodes or waves or len(lead) >= 1000)
    if any(columns.named_as_stages(one.name) or "epoch" in one.name.lower() for one in found):
        return False
    if timed and (timed <= 0.1 or electrodes < len(names) / 2):
        return False
    unnamed = not sheet.layout.header
    if unnamed and len(names) > 1 and len(lead) >= 1000:
        traces = [one.values for one in found if one.name in names and one.values is not None]
        if 2 * sum(map(_is_trace, traces[:64])) > len(traces[:64]):
            return True
    suits = electrodes or (unnamed and len(names) == 1) or (rated and (unnamed or len(names) == 1))
    return bool(suits and (waves or len(lead) >= 1000))


def _is_trace(values: NDArray[np.float64]) -> bool:
    """Whether a column without a name waves like a channel, and more than a measure would."""
    known = np.clip(values[np.isfinite(values)], -1e100, 1e100)
    if len(known) < 200:
        return False
    low, high = np.quantile(known, [0.05, 0.95])
    # Mains hum makes samples alike a few steps apart, where noise is alike at no distance.
    gaps = [np.median(np.abs(known[lag:] - known[:-lag])) for lag in range(1, 14)]
    # A night's measures drift too, with a ratio near 0.7, but they keep to one side of zero.
    ratio = 0.8 if low < 0 < high else 0.55
    return bool(0.1 < (np.diff(known) < 0).mean() < 0.9 and min(gaps) < ratio * max(gaps))


def _is_smooth(values: NDArray[np.float64]) -> bool:
    """Whether values go up and down, and neighbours are more alike than values a little apart."""
    values = np.clip(values, -1e100, 1e100)
    near, *far = (np.median(np.abs(values[lag:] - values[:-lag])) for lag in (1, 3, 7, 13))
    return bool(0.1 < (np.diff(values) < 0).mean() < 0.9 and near < 0.8 * max(far))


def read_block(
    source: Source, signal: TextSignal, worksheet: str, channel: Channel, mark: Bookmark
) -> tuple[Bookmark, NDArray[np.float64]]:
    """Cut the next few megabytes into epochs. The last bookmark has a progress of 1."""
    if not signal.encoding:
        samples, times = _from_sheet(read_sheet(source, worksheet), signal, channel)
        position, progress = 0, 1.0
    else:
        lines, position, progress = _next_lines(source, signal, mark.position)
        plain = _from_plain_numbers(lines, signal, channel)
        if plain is None:
            rows, _ = tidied(split(lines, signal.layout.separator), signal.layout)
            plain = _from_sheet(Sheet(signal.layout, rows), signal, channel)
        samples, times = plain

    timed = np.flatnonzero(np.abs(times) < 1e12)
    steps = np.diff(times[timed], prepend=mark.time)
    if signal.clock is not None:
        steps[:1] = (steps[:1] + cells.DAY / 2) % cells.DAY - cells.DAY / 2
    lost = steps - np.diff(timed, prepend=-1) / mark.cutter.rate
    pauses = np.column_stack([timed, lost])[lost > PAUSE_SECONDS]
    cutter, epochs = mark.cutter.cut(samples, pauses)
    time = float(times[timed[-1]]) if len(timed) else np.nan
    return Bookmark(cutter, position, time, progress), epochs


def _next_lines(source: Source, signal: TextSignal, position: int) -> tuple[list[str], int, float]:
    with io.TextIOWrapper(files.opened(source), signal.encoding, "replace") as file:
        file.seek(position)
        text = file.read(BLOCK_CHARACTERS)
        ended = len(text) < BLOCK_CHARACTERS
        rest = file.readline(MB)
        if len(rest) == MB:
            raise InputError("A line of this file is over a million characters long.")
        progress = 1.0 if ended else min(file.buffer.tell() / files.size(source), 0.999)
        lines = (text + rest).lstrip("\ufeff").split("\n")
        return lines[0 if position else signal.layout.first_row :], file.tell(), progress


def _from_plain_numbers(
    lines: Sequence[str], signal: TextSignal, channel: Channel
) -> tuple[NDArray[np.float64], NDArray[np.float64]] | None:
    """The quick way, for lines whose wanted cells are all plain numbers."""
    layout, at = signal.layout, signal.time_column
    if layout.mark != "." or layout.separator == SPACES:
        return None
    wanted = [channel.index] if at is None else [channel.index, at]
    try:
        with warnings.catch_warnings(action="ignore"):  # The last block may be empty.
            values = np.loadtxt(
                lines, delimiter=layout.separator, usecols=wanted, comments=None, ndmin=2
            )
    except ValueError:
        return None
    if at is None:
        return values[:, 0], np.zeros(0)
    return values[:, 0], values[:, 1] * columns.seconds_per_unit(layout.names[at], values[:, 1])


def _from_sheet(
    sheet: Sheet, signal: TextSignal, channel: Channel
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    if (event := signal.event_column) is not None:  # A blink has a row of its own, but no sample.
        rows = [row for row in sheet.rows if row[channel.index] or not row[event]]
        sheet = dataclasses.replace(sheet, rows=rows)
    at = signal.time_column
    times = np.zeros(0) if at is None else columns.seconds_in(sheet, at)
    return sheet.numbers(channel.index), times
