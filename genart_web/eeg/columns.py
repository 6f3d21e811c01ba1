"""What each column of a table is: a measure to draw, or an id, a time or a label."""

import dataclasses
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from genart_web.eeg import cells, stages
from genart_web.eeg.sheet import Sheet

HJORTH = ("activity", "complexity", "mobility")
"""In the paper's order: red, green, blue."""

MAX_PROPOSED = 64
MAX_CLASSES = 40
FULL_ENOUGH = 0.7
"""A proposed column has at least this share of the numbers that the fullest has."""

MEASURE, ID, TIME, LABEL = "a measure", "an id or a counter", "a time", "a label"
STATUS, TEXT, EMPTY, CONSTANT = "the device's status", "text", "empty", "always the same"


def _set(words: str) -> set[str]:
    return set(words.split())


_HJORTH_WORDS = (
    re.compile(r"a[ck]t|a[ck]?t+ivi[td]\w*|activ|ha"),
    re.compile(r"[ck]omp|cmplx|[ck]omple?(?:[xjks]\w*)?|hc"),
    re.compile(r"mob|mo[bv]il+i?(?:[td]\w*)?|hm"),
)
_ID_WORDS = _set(
    "id ids idx index no nr num number unnamed epoch epochs epoche epoque epoca subject subj "
    "patient participant night session record recording trial row sample counter seq frame "
    "window segment fold run file"
)
_TIME_WORDS = _set(
    "time times timestamp timestamps datetime date t ts sec secs second seconds s ms minute "
    "minutes hour hours onset start end stop elapsed clock year month day zeit uhrzeit heure "
    "temps tiempo"
)
_MOMENT_WORDS = _set(
    "time times timestamp timestamps stamp datetime date unix onset start end stop elapsed clock "
    "year month day s sec secs seconds ms zeit uhrzeit heure"
)
"""A name of only these words is a time even out of order. "Hours" and "sleep time" are not."""
_STAGE_WORDS = _set(
    "stage stages staging sleepstage stade stadium schlafstadium hypnogram hypno fase"
)
_LABEL_WORDS = _STAGE_WORDS | _set(
    "label labels class classe klasse target species variety category group cluster diagnosis "
    "outcome condition state type kind annotation"
)
_STATUS_WORDS = _set("battery marker hsi cq interpolated headbandon")
_BANDS = re.compile(r"delta|theta|alpha|sigma|beta|gamma", re.I)


@dataclasses.dataclass(frozen=True)
class Column:
    """One column, as it was understood."""

    name: str
    role: str
    values: NDArray[np.float64] | None
    """Its numbers, with NaN for gaps, or None where it holds something else."""
    examples: tuple[str, ...]


def describe(sheet: Sheet) -> list[Column]:
    """Give every column its role, from its name and its values."""
    columns = [_column(sheet, at) for at in range(len(sheet.layout.names))]
    names = {one.name.lower() for one in columns}
    measures = [one for one in columns if one.role == MEASURE]
    codes = {one.name: count for one in measures if (count := _count_codes(one.values))}
    smooth = len(measures) - len(codes)
    # A few small whole numbers among real measures are classes. But a named column, such as
    # "hours slept", is not taken from the three that make a colour unless it is a yes or no.
    enough = 3 if sheet.layout.header and max(codes.values(), default=0) > 2 else 2
    labels = set(codes) if smooth >= max(enough, 2 * len(codes)) else set()
    if "x" not in names and len(measures) > 1:  # Beside x1 and x2, y is the class.
        labels |= codes.keys() & {"y", "Y"}
    return [dataclasses.replace(c, role=LABEL) if c.name in labels else c for c in columns]


def _column(sheet: Sheet, at: int) -> Column:
    name, texts = sheet.layout.names[at], sheet.column(at)
    filled = [text for text in texts if text]
    glance = [text for text in filled[:: len(filled) // 60 + 1] if not cells.is_missing(text)]
    examples = tuple(text[:40] for text in filled[:3])
    words = set(cells.words(name))
    if not glance:
        return Column(name, EMPTY, None, examples)
    if 2 * sum(map(cells.is_time, glance)) > len(glance):
        return Column(name, TIME, None, examples)
    numeric = sum(cells.is_number(text) or cells.is_quantity(text) for text in glance) / len(glance)
    if numeric < 0.6 or (numeric < 1 and words & _STAGE_WORDS):
        classes = len(set(filled))
        named = bool(words & _LABEL_WORDS)
        few = 1 < classes <= min(MAX_CLASSES, len(filled) / 2) and 2 * len(filled) > len(texts)
        staged = holds_stages(name, filled)
        role = LABEL if named or staged or (few and not words & _ID_WORDS) else TEXT
        return Column(name, role, None, examples)
    values = sheet.numbers(at)
    return Column(name, _role(name, words, values[np.isfinite(values)]), values, examples)


def _role(name: str, words: set[str], values: NDArray[np.float64]) -> str:
    if not len(values):
        return EMPTY
    if hjorth_part(name) is not None and values.min() < values.max():
        return MEASURE
    whole = bool((values == np.round(values)).all())
    distinct = len(np.unique(values))
    steps = np.diff(values / 2) * 2 if np.abs(values).max() < 1e300 else np.zeros(0)
    rises = len(steps) > 0 and (steps >= 0).mean() > 0.9 and distinct > 1
    if words & _STAGE_WORDS and whole and distinct <= 12:
        return LABEL
    # A short table may be sorted by "hours slept", which does not make that a time.
    runs_on = rises and (words & _MOMENT_WORDS or words <= _TIME_WORDS or distinct >= 20)
    if words & _TIME_WORDS and (runs_on or words <= _MOMENT_WORDS):
        return TIME
    if words & _LABEL_WORDS and whole and (distinct <= MAX_CLASSES or "target" in words):
        return LABEL
    # "Number of awakenings" is a measure, unless it only ever goes up.
    naming = words & {"id", "ids", "idx", "unnamed"} or words <= _ID_WORDS or rises
    if (words & _ID_WORDS and whole and naming) or name in ("#", "№"):
        return ID
    if words & _STATUS_WORDS or "".join(cells.words(name)) in _STATUS_WORDS:
        return STATUS
    if distinct == 1:
        return CONSTANT
    if len(steps) >= 5:
        usual = np.median(steps)
        if usual and (np.abs(steps - usual) <= 1e-3 * abs(usual)).mean() > 0.9:
            return ID if whole and abs(usual) == 1 else TIME
        if rises and values.min() > 1e9:
            return TIME
        if whole and len(steps) >= 20 and distinct == len(values) == np.ptp(values) + 1:
            return ID
    return MEASURE


def _count_codes(values: NDArray[np.float64] | None) -> int:
    """How many small whole numbers a column repeats, or 0 where it holds anything else."""
    assert values is not None
    distinct = np.unique(values[np.isfinite(values)])
    small = np.abs(distinct).max() <= 12 and (distinct == np.round(distinct)).all()
    return len(distinct) if small and len(distinct) <= min(10, len(values) / 4) else 0


def holds_stages(name: str, texts: Sequence[str]) -> bool:
    """Whether nearly all of a column's cells are stages, at least some of them by name."""
    counts = Counter(text for text in texts if not cells.is_missing(text))
    # Subjects are called S1 and S2, sexes M and W, and wines R and W.
    initials = len(counts) > 1 and {text.lower() for text in counts} <= set("mwru")
    people = {"subject", "subj", "patient", "participant", "id"} & set(cells.words(name))
    if len(counts) > 500 or initials or people:
        return False
    codes = {text: stages.code_of(text) for text in counts}
    known = sum(count for text, count in counts.items() if codes[text] is not None)
    # "M" more often stands for male than for movement.
    named = {code for text, code in codes.items() if code in stages.STAGES and text not in "Mm"}
    return bool(named) and known >= 0.9 * counts.total()


def named_as_stages(name: str) -> bool:
    """Whether a column's name says that it holds sleep stages."""
    return bool(_STAGE_WORDS & set(cells.words(name)))


def hjorth_part(name: str) -> tuple[int, tuple[str, ...]] | None:
    """Which of `HJORTH` a name stands for, and its other words, such as a channel.

    >>> hjorth_part("C3_HjorthMob"), hjorth_part("Komplexität"), hjorth_part("actor")
    ((2, ('c', '3')), (1, ()), None)
    """
    bare = re.sub(r"[(\[].*", "", name) or name
    words = [re.sub(r"^hjorths?|^h(?=mob|comp|act)", "", word) for word in cells.words(bare)]
    for part, form in enumerate(_HJORTH_WORDS):
        if found := [word for word in words if form.fullmatch(word)]:
            return part, tuple(word for word in words if word and word != found[0])
    return None


def hjorth_columns(columns: Sequence[Column]) -> list[Column]:
    """Activity, complexity and mobility, of one channel where there are several; or nothing."""
    groups: dict[tuple[str, ...], dict[int, Column]] = {}
    anywhere: dict[int, Column] = {}
    for column in columns:
        if column.role in (MEASURE, CONSTANT) and (found := hjorth_part(column.name)):
            groups.setdefault(found[1], {}).setdefault(found[0], column)
            anywhere.setdefault(found[0], column)
    ordered = [groups[rest] for rest in sorted(groups, key=bool)]
    full = next((group for group in [*ordered, anywhere] if len(group) == 3), {})
    return [full[part] for part in sorted(full)]


def proposed_features(columns: Sequence[Column]) -> list[Column]:
    """The columns to draw: Hjorth parameters, or else band powers, or else every measure."""
    if hjorth := hjorth_columns(columns):
        return hjorth
    measures = [column for column in columns if column.role == MEASURE] or _in_steps(columns)
    bands = [column for column in measures if _BANDS.search(column.name)]
    chosen = bands if len(bands) >= 3 else measures
    filled = [np.isfinite(column.values).sum() for column in chosen if column.values is not None]
    most = max(filled, default=0)
    full = [one for one, n in zip(chosen, filled, strict=True) if n >= FULL_ENOUGH * most]
    return full[:MAX_PROPOSED]


def _in_steps(columns: Sequence[Column]) -> list[Column]:
    """Columns that passed for ids or times only by their even steps, as in 1 2 3, 4 5 6…"""
    found = [
        one
        for one in columns
        if one.role in (ID, TIME) and one.values is not None
        if not (_ID_WORDS | _TIME_WORDS) & set(cells.words(one.name))
    ]
    return found if len(found) > 1 else []


def proposed_label(sheet: Sheet, columns: Sequence[Column]) -> Column | None:
    """The column that best sorts the rows into classes, stages before all others."""

    def merit(at: int) -> tuple[bool, ...]:
        name = columns[at].name
        words = set(cells.words(name))
        staged = holds_stages(name, sheet.column(at))
        return named_as_stages(name), staged, bool(words & _LABEL_WORDS), "raw" not in words

    labels = [at for at, column in enumerate(columns) if column.role == LABEL]
    labels = [at for at in labels if len(set(sheet.column(at))) <= 5 * MAX_CLASSES]
    texts_first = sorted(labels, key=lambda at: columns[at].values is not None)
    return columns[max(texts_first, key=merit)] if labels else None


def seconds_in(sheet: Sheet, at: int) -> NDArray[np.float64]:
    """A column of times in seconds: since midnight for clock times, otherwise as written."""
    texts = sheet.column(at)
    if any(map(cells.is_time, texts[:20])):
        return cells.clock_seconds(texts)
    values = sheet.numbers(at)
    return values * seconds_per_unit(cells.unit_in(texts) or sheet.layout.names[at], values)


def seconds_per_unit(name: str, values: NDArray[np.float64]) -> float:
    """The unit of a column of times, from its name or from the size of its Unix times."""
    words = set(cells.words(name))
    first = next((value for value in values[:100] if np.isfinite(value)), 0.0)
    for unit, names in (
        (1e-9, {"ns"}),
        (1e-6, {"us", "μs", "microseconds"}),
        (1e-3, {"ms", "msec", "millis", "milliseconds"}),
        (60.0, {"min", "mins", "minute", "minutes"}),
        (3600.0, {"h", "hour", "hours"}),
    ):
        if words & names or (unit < 1 and 5e8 < first * unit < 5e9):
            return unit
    return 1.0
