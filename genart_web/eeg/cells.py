"""Numbers, clock times and names, as people and spreadsheets write them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from genart_web.core.errors import InputError, quoted
from genart_web.eeg import units

DAY = 86_400.0
_LONGEST = 64
"""A longer cell is text, whatever it holds."""

_MISSING = {"", "na", "n/a", "nan", "null", "none", "-", "--", "—", "–", "?", ".", "inf", "-inf"}
_ORNAMENTS = str.maketrans(
    "−–－．，０１２３４５６７８９", "---.,0123456789", "\u00a0\u202f\u2009\u200b'’%$€£"
)
_NUMBER = re.compile(r"[-+]?(?:\d[\d.,]*|[.,]\d+)(?:[eE][-+]?\d+)?")
_POINTED = re.compile(r"-?(?![1-9][0-9]{0,2}\.[0-9]{3}$)[0-9]{1,30}\.[0-9]{1,30}")
_WHOLE = re.compile(r"-?[0-9]{1,30}")
_DEBIT = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")
_GROUP_SPACE = re.compile(r"(?<=\d) (?=\d{3}(?!\d))")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}(?:\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?"),
}
_CLOCK = re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d))?([.,]\d+)? ?(?:([ap])\.?m)?", re.I)
_DOTTED_CLOCK = re.compile(r"(\d\d)\.(\d\d)\.(\d\d)()()")
_DATE = re.compile(r"\d{1,4}([-/.])\w{1,3}\1\d{2,4}")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")


def plain(text: str) -> str:
    """Text without its accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def words(name: str) -> list[str]:
    """The words of a name, however they are joined.

    >>> words("EEG_hjorthActivité (2)")
    ['eeg', 'hjorth', 'activite', '2']
    """
    return [word.lower() for word in _WORD.findall(plain(name[:200]))]


def is_missing(cell: str) -> bool:
    """Whether a cell is blank, or says that it has no value."""
    return cell.lower() in _MISSING or (cell.startswith("#") and cell[1:2].isalpha())


def is_time(cell: str) -> bool:
    """Whether a cell holds a date or a time of day."""
    if len(cell) > _LONGEST or not cell[:1].isdigit() or "\t" in cell or ";" in cell:
        return False
    return bool(_CLOCK.search(cell) or _DATE.fullmatch(cell)) and cell.count(",") < 2


def is_number(cell: str) -> bool:
    """Whether a cell holds a number, with either decimal mark."""
    return _proof(cell) is not None


def is_quantity(cell: str) -> bool:
    """Whether a cell holds a number with a unit.

    >>> [is_quantity(cell) for cell in ("160 cm", "7,5h", "160", "7b")]
    [True, True, False, False]
    """
    return bool(_quantity(cell)[1])


def _quantity(cell: str) -> tuple[str, str]:
    """A number and its unit, or any other cell and ""."""
    number, unit = units.split(cell[: _LONGEST + 1])
    return (number, unit) if unit and len(cell) <= _LONGEST and is_number(number) else (cell, "")


def unit_in(cells: Sequence[str]) -> str:
    """The unit that is written after a column's numbers most often, or ""."""
    ending_in_words = Counter(cell for cell in cells if cell and not cell[-1].isdecimal())
    found: Counter[str] = Counter()
    for cell, count in ending_in_words.items():
        found[_quantity(cell)[1]] += count
    return next((unit for unit, _ in found.most_common(2) if unit), "")


def _proof(cell: str) -> str | None:
    """The `_mark` of a cell as it is written. Most are as programs write them, which is quick."""
    if _POINTED.fullmatch(cell):
        return "."
    return "" if _WHOLE.fullmatch(cell) else _mark(_bare(cell))


def _bare(cell: str) -> str:
    if len(cell) > _LONGEST:
        return ""
    bare = _GROUP_SPACE.sub("", cell.translate(_ORNAMENTS)).strip()
    debit = _DEBIT.fullmatch(bare)
    return f"-{debit[1] or debit[2]}" if debit else bare


def _mark(bare: str) -> str | None:
    """The decimal mark that a number proves, "" where it proves none, and None for no number."""
    if not _NUMBER.fullmatch(bare):
        return None
    marks = bare.count(".") + bare.count(",")
    if marks > 1:
        return next((mark for mark, form in _GROUPED.items() if form.fullmatch(bare)), None)
    if not marks or _EITHER_WAY.fullmatch(bare):
        return ""
    return "." if "." in bare else ","


def decimal_mark(cells: Iterable[str]) -> str:
    """The decimal mark that most of these cells prove, or "" where none proves any.

    >>> decimal_mark(["1,234", "0,5"]), decimal_mark(["1,234", "1,234.5"]), decimal_mark(["1,234"])
    (',', '.', '')
    """
    marks = [_proof(cell) or _proof(_quantity(cell)[0]) for cell in cells if not cell.isalnum()]
    return max(".,", key=marks.count) if "." in marks or "," in marks else ""


def numbers(cells: Sequence[str], mark: str = ".") -> NDArray[np.float64]:
    """A column's numbers, with NaN for every cell that holds none.

    Whether "1,234" is about one or about a thousand is settled by the column's other cells, then
    by `mark`, the decimal mark of the rest of the table. Numbers with units come in the column's
    usual one, and are NaN where they cannot.

    >>> numbers(["160 cm", "1.75 m", "181cm", "155", "60 kg"]).tolist()
    [160.0, 175.0, 181.0, 155.0, nan]
    >>> numbers(["1.234,5", "−2,5", "1.000", "n/a"]).tolist()
    [1234.5, -2.5, 1000.0, nan]
    """
    values = _at_once(cells, mark)
    if values is None:
        distinct = list(dict.fromkeys(cells))
        mark = decimal_mark(distinct) or mark
        usual, known = unit_in(cells), {}
        for cell in distinct:
            number, unit = _quantity(cell) if usual else (cell, "")
            known[cell] = _number(number, mark) * units.factor(unit or usual, usual)
        values = np.array([known[cell] for cell in cells], np.float64)
    values[~np.isfinite(values)] = np.nan
    return values


def _at_once(cells: Sequence[str], mark: str) -> NDArray[np.float64] | None:
    """The quick way, for a column of plain numbers and blanks."""
    text = "\0".join(cells)
    if "_" in text or (mark == "," and "." in text):
        return None
    try:
        pieces = text.replace(",", ".").split("\0") if mark == "," else cells
        pieces = [cell or "nan" for cell in pieces] if "" in pieces else pieces
        return np.fromiter(map(float, pieces), np.float64, len(cells))
    except ValueError:
        return None


def _number(cell: str, mark: str) -> float:
    bare = _bare(cell)
    own = _mark(bare)
    if own is None:
        return np.nan
    if not own and not mark and "," in bare:
        raise InputError(
            f"The comma in {quoted(cell)} may mark decimals or thousands. "
            "Save the table with decimal points and without thousands separators."
        )
    decimal_comma = (own or mark) == ","
    return float(
        bare.replace(".", "").replace(",", ".") if decimal_comma else bare.replace(",", "")
    )


def clock_seconds(cells: Sequence[str]) -> NDArray[np.float64]:
    """Times of day, in seconds from the first one's midnight; NaN where a cell has none.

    Dates are not read, so the order of day and month cannot be mistaken.

    >>> clock_seconds(["20/01/2018 23:59:30", "12:00:00.5 AM"]).tolist()
    [86370.0, 86400.5]
    """
    seconds = np.array([_clock(cell) for cell in cells], np.float64)
    known = np.isfinite(seconds)
    seconds[known] = np.unwrap(seconds[known], period=DAY)
    return seconds


def _clock(cell: str) -> float:
    match = _CLOCK.search(cell[:_LONGEST]) or _DOTTED_CLOCK.fullmatch(cell)
    if not match:
        return np.nan
    hour, minute, second, fraction, half = match.groups()
    part = float("." + fraction[1:]) if fraction else 0.0
    if second is None and fraction:  # Spreadsheets cut a time with a fraction to mm:ss.0.
        return int(hour) * 60 + int(minute) + part
    hours = int(hour) % 12 + 12 * (half in "pP") if half else int(hour)
    return hours * 3600 + int(minute) * 60 + int(second or 0) + part
