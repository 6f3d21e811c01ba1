"""The units that people type after a number.

They are a closed list, because "7b" and "2nd" are no measures.
"""

import math
import re

_KINDS: list[dict[str, float]] = [
    {"mm": 1, "cm": 10, "m metre meter": 1e3, "km": 1e6, "in inch inches": 25.4, "ft": 304.8},
    {"mg": 1, "g": 1e3, "kg kilo": 1e6, "lb": 453_592.37},
    {"ms": 1, "s sec second": 1e3, "min minute": 6e4, "h hr hour std": 3.6e6, "day": 8.64e7},
    {"month": 1, "year yr": 12},
    {"µV uV μV": 1, "mV": 1e3, "V": 1e6},
    {"µV² uV² μV² uV^2 µV^2 uV2": 1},
    {"Hz": 1, "kHz": 1e3},
    {"ml": 1, "cl": 10, "l litre liter": 1e3},
    {"cm²": 1, "m²": 1e4},
    {"km/h": 1, "m/s": 3.6, "mph": 1.609344},
    *({unit: 1.0} for unit in ("°", "°C ℃", "°F ℉", "bpm", "kcal", "dB", "mmHg", "step")),
]
"""Units that convert into each other, each with its spellings and its size."""

_SIZES = {
    names.split()[0]: (kind, size)
    for kind, sizes in enumerate(_KINDS)
    for names, size in sizes.items()
}
_SPELLINGS = {
    name.lower(): names.split()[0] for sizes in _KINDS for names in sizes for name in names.split()
}
_LAST_WORD = re.compile(r"(.*?\d)\s*([^\d\s.,][^\s.]*)\.?")


def split(text: str) -> tuple[str, str]:
    """What stands before a unit, and the unit in its usual spelling; or the text and "".

    >>> split("7.5 Hours"), split("7b")
    (('7.5', 'h'), ('7b', ''))
    """
    if match := _LAST_WORD.fullmatch(text):
        word = match[2].lower()
        if unit := _SPELLINGS.get(word) or _SPELLINGS.get(word.removesuffix("s")):
            return match[1], unit
    return text, ""


def factor(unit: str, into: str) -> float:
    """How many of `into` make one `unit`, or NaN where they measure different things.

    >>> factor("h", "min"), factor("h", "cm")
    (60.0, nan)
    """
    if unit == into:
        return 1.0
    (kind, size), (other_kind, other_size) = _SIZES[unit], _SIZES[into]
    return size / other_size if kind == other_kind else math.nan
