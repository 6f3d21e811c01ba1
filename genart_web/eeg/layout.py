"""Where the table is in a file: its separator, its header and the lines above it."""

import csv
import dataclasses
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from genart_web.core.errors import InputError, quoted
from genart_web.eeg import cells, stages

MAX_COLUMNS = 2_000
SAMPLE_LINES = 300
SPACES, ONE_COLUMN = " ", "\x1f"

_SEPARATORS = ("\t", ";", "|", ",", SPACES)
_COMMENT = re.compile(r"\s*\"?(?:%|//|#(?![A-Z/0]{3}|[,;\t]))")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[µμumn]?v(?:\^?2|²)?|m?s|sec|hz|1/s|:?-+:?|%|[cm]?m|a\.?u\.?", re.I
)
_BADLY_CUT = re.compile(r"\S*[,;]|[-\d.]+(?:\s+[-\d.]+)+")
_YEAR = re.compile(r"(?:19|20)\d\d")
_COMMA_PAIR = re.compile(r"(-?\d{1,12}),(\d+)(?:[eE][-+]?\d+)?")

Row = list[str]


@dataclasses.dataclass(frozen=True)
class Layout:
    """How a file's rows are laid out."""

    separator: str
    names: tuple[str, ...]
    """One for each column. A column that has no name is called by its place."""
    header: tuple[str, ...]
    """The header as it is written, or nothing where the file has none."""
    preamble: tuple[str, ...]
    """Titles and comments above the header."""
    first_row: int
    mark: str
    """The decimal mark, or "" where the file does not show it."""


def split(lines: Iterable[str], separator: str) -> list[Row]:
    """The cells of each line. A quoted cell may hold separators and line ends."""
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    try:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        return [list(map(str.strip, row)) for row in reader]
    except csv.Error:
        raise InputError(
            "A cell is over 130,000 characters long. Look for a quotation mark that is not closed."
        ) from None


def is_comment(cell: str) -> bool:
    """Whether a row that begins with this cell is a comment. "#N/A" is not one."""
    return bool(_COMMENT.match(cell))


def separator_of(lines: Sequence[str]) -> str:
    """The separator that cuts most of the lines, and leaves the most numbers and times whole.

    >>> separator_of(["a;b", "1,5;2,5"]), separator_of(["a,b", "1,2"])
    (';', ',')
    """
    filled = [line[:5000] for line in lines if line.strip() and not is_comment(line)]
    sample = filled[len(filled) // 3 :][-30:]
    scores = {ONE_COLUMN: sum(_kind(line.strip()) in _VALUES for line in sample) - 0.5}
    for separator in _SEPARATORS:
        rows = [split([line], separator)[0] for line in sample]
        if 2 * sum(len(row) > 1 for row in rows) > len(rows):
            score = sum(_worth(cell, separator) for row in rows for cell in row)
            scores[separator] = score * (0.7 if separator == SPACES else 1)
    if scores.get("\t", 0) > 0 and _are_tabbed(sample):
        scores.pop(SPACES, None)
    best = max(scores, key=scores.__getitem__)
    return ONE_COLUMN if best == "," and _has_decimal_commas(filled) else best


def _are_tabbed(lines: Sequence[str]) -> bool:
    """Whether tabs alone cut the lines evenly, so that "Night 1" and "160 cm" are one cell each."""
    rows = split(lines, "\t")
    is_clean = not any(_BADLY_CUT.fullmatch(cell) for row in rows for cell in row)
    return is_clean and len(set(map(len, rows))) == 1


def _worth(cell: str, separator: str) -> int:
    """How well a cell speaks for the separator that cut it out."""
    if _BADLY_CUT.fullmatch(cell) and not cells.is_number(cell.replace(",", "x")):
        return -1
    # Spaces cut a date from its time, and must not gain by it.
    halved = separator == SPACES and _kind(cell) == "time" and ":" not in cell
    return _kind(cell) in _VALUES and not halved


def _has_decimal_commas(lines: Sequence[str]) -> bool:
    """Whether lines such as "12,5" are one column of decimals rather than two of whole numbers."""
    matches = [_COMMA_PAIR.fullmatch(line.strip()) for line in lines]
    pairs = [match for match in matches if match]
    if 2 * len(pairs) <= len(lines):
        return False
    if any(re.match(r"-0,|.*,0\d|.*[eE]", pair[0]) for pair in pairs):
        return True
    if above := lines[: matches.index(pairs[0])]:
        return "," not in above[-1]
    wholes = [int(pair[1]) for pair in pairs]
    if wholes == sorted(set(wholes)):
        return False
    if len(pairs) == len(lines) and any(len(pair[2]) > 1 for pair in pairs):
        return False
    raise InputError(
        f"{quoted(pairs[0][0])} may be one number with a decimal comma, or two numbers. "
        "Add a first line that names the column or columns."
    )


_VALUES = ("number", "quantity", "time", "stage")
_WORDS = ("text", "stage", "quantity")
"""The kinds of cell that may be a column's name."""


def _kind(cell: str) -> str:
    if cells.is_number(cell):
        return "number"
    if cells.is_missing(cell):
        return "blank"
    if cells.is_time(cell):
        return "time"
    if cells.is_quantity(cell):  # Unlike a number, it may name a column: "10 Hz".
        return "quantity"
    return "text" if stages.code_of(cell) is None else "stage"


def layout_of(rows: Sequence[Row], separator: str) -> Layout:
    """Find the header and the first row of data among a file's first rows."""
    rows = rows[:SAMPLE_LINES]
    if max(map(len, rows), default=0) > MAX_COLUMNS:
        raise InputError(
            f"The table has over {MAX_COLUMNS:,} columns. It needs one row for each epoch or "
            "sample, so swap its rows and columns if they run the other way."
        )
    filled = [at for at, row in enumerate(rows) if any(row) and not is_comment(row[0])]
    if not filled:
        raise InputError("The file is empty, or holds only comments.")
    body = [rows[at] for at in filled[(len(filled) + 1) // 3 :][-40:]]
    width = Counter(map(len, body)).most_common(1)[0][0]
    kinds = _value_columns(body)
    if not kinds:
        raise InputError(
            f"No column of numbers was found. The file begins {_start(rows[filled[0]])}."
        )

    def fit(row: Row) -> tuple[int, int]:
        """How many of a row's cells are like their column, and how many are words instead."""
        found = [(_kind(row[at]), kind) for at, kind in kinds.items() if at < len(row)]
        alike = sum(own == kind for own, kind in found)
        return alike, sum(own != kind and own in _WORDS for own, kind in found)

    usual = sorted(fit(row)[0] for row in body)[len(body) // 2]

    def like_data() -> Iterator[int]:
        return (at for at in filled if 2 * fit(rows[at])[0] > usual)

    first = next((at for at in like_data() if not fit(rows[at])[1]), filled[0])
    # A title such as "Subject,12" can pass for data, but then a full header follows it.
    late = [at for at in filled[filled.index(first) + 1 :][:6] if fit(rows[at]) == (0, len(kinds))]
    titled = not any(fit(rows[at]) == (0, len(kinds)) for at in filled if at < first)
    if late and titled and len(kinds) > 1:
        first = next((at for at in like_data() if at > late[0]), first)

    candidates = [
        (fit(rows[at])[1], not _is_units(rows[at]) and not _has_quantities(rows[at]), at)
        for at in filled
        if at < first and fit(rows[at])[1] >= max(fit(rows[at])[0], len(kinds) / 2)
    ]
    named = [candidate for candidate in candidates if candidate[1]] or candidates
    if named:
        top = max(named)[2]
        header = rows[top]
        if len(header) < width and separator != SPACES and sum(map(bool, header)) == 1 < width - 1:
            header = []
        first = next(at for at in filled if (at > top and not _is_units(rows[at])) or at == first)
    elif _numbers_its_columns(rows[first], body):
        top, header, first = first, rows[first], first + 1
    else:
        # Rows of NaN at the top are epochs too, or a hypnogram would slip against the rest.
        gaps = (
            at
            for at in filled
            if len(rows[at]) == width and all(_kind(cell) != "text" for cell in rows[at])
        )
        first = min(first, next(like_data(), first), next(gaps, first))
        top, header = first, _commented_header(rows[:first], width)
    header = _aligned(header, body, width, separator)
    width = max(len(header), 0 if header or separator == SPACES else max(map(len, body))) or width
    mark = cells.decimal_mark(cell for row in rows[first:] for cell in row[:30])
    glue = " " if separator == ONE_COLUMN else separator
    return Layout(
        separator,
        _names(header, width),
        tuple(header),
        tuple(glue.join(row)[:2000] for row in rows[:top] if any(row)),
        first,
        mark or ("," if separator == ";" and any("," in "".join(row) for row in body) else ""),
    )


def _start(row: Row) -> str:
    return quoted(" ".join(row))


def _value_columns(body: Sequence[Row]) -> dict[int, str]:
    """The columns that mostly hold numbers, times or stages, with their kind."""
    kinds = {}
    for at in range(max(map(len, body))):
        seen = Counter(_kind(row[at]) for row in body if at < len(row))
        del seen["blank"]
        if seen and (kind := seen.most_common(1)[0][0]) in _VALUES:
            kinds[at] = kind
    return kinds


def _is_units(row: Row) -> bool:
    return all(_UNIT.fullmatch(cell) for cell in row if cell)


def _has_quantities(row: Row) -> bool:
    return 2 * sum(map(cells.is_quantity, row)) >= sum(map(bool, row))


def _numbers_its_columns(row: Row, body: Sequence[Row]) -> bool:
    """Whether a first row is of years, or 0, 1, 2…, as pandas calls columns that have no names."""
    years = [cell for cell in row if cells.is_number(cell)]
    if len(years) > 1 and all(map(_YEAR.fullmatch, years)) and years == sorted(set(years)):
        below = [cell for other in body if other is not row for cell in other]
        return 4 * sum(bool(_YEAR.fullmatch(cell)) for cell in below) < len(below)
    names = row[1:] if not row[0] else row
    counts = len(names) > 1 and names == [str(at) for at in range(len(names))]
    return counts and not all(cell.isdigit() for cell in body[-1])


def _commented_header(above: Sequence[Row], width: int) -> Row:
    """The names in a last comment such as "# a,b,c", which `numpy.savetxt` writes."""
    last = next((row for row in reversed(above) if any(row)), [""])
    if width == 1 or not is_comment(last[0]):
        return []
    first = last[0].lstrip("#%/ ")
    names = [first, *last[1:]] if first else last[len(last) != width :]
    if len(names) == 1:
        names = first.replace(",", " ").split()
    return names if len(names) == width and not any(map(cells.is_number, names)) else []


def _aligned(header: Row, body: Sequence[Row], width: int, separator: str) -> Row:
    """The header with one name over each column, or `InputError` where that is in doubt."""
    if not header:
        return header
    used = Counter(max(at for at, cell in enumerate(row) if cell) + 1 for row in body)
    filled = used.most_common(1)[0][0]
    if separator == SPACES and len(header) > width:
        joined = re.sub(r"(?i)\b(hjorth|sleep) | (?=[(\[])", r"\1_", " ".join(header)).split()
        if len(joined) != width:
            raise InputError(
                f"The header has {len(header)} words over {width} columns. "
                "Take the spaces out of the names, or separate the columns with tabs or commas."
            )
        return joined
    if filled <= len(header):
        return header
    last_cells = [row[len(header) - 1] for row in body if len(row) >= len(header)]
    if separator == SPACES and not any(map(cells.is_number, last_cells)):
        return header  # The last column is text with spaces in it.
    if filled == len(header) + 1 and _are_row_names([row[0] for row in body]):
        return ["", *header]  # R writes no name over them.
    raise InputError(
        f"The header names {len(header)} columns, but the rows have {filled}, as in "
        f"{quoted(separator.join(body[-1]))}. Name every column, and if the numbers have decimal "
        "commas, separate the columns with semicolons."
    )


def _are_row_names(texts: Sequence[str]) -> bool:
    wholes = [int(text) for text in texts if text.isdecimal() and len(text) < 12]
    counts_up = len(wholes) == len(texts) and wholes == sorted(wholes)
    return len(set(texts)) == len(texts) and (counts_up or not any(map(cells.is_number, texts)))


def _names(header: Row, width: int) -> tuple[str, ...]:
    seen: Counter[str] = Counter()
    names: dict[str, None] = {}
    for at in range(width):
        written = " ".join(header[at].split())[:100] if at < len(header) else ""
        name = base = written or f"column {at + 1}"
        while name in names:
            seen[base] += 1
            name = f"{base} ({seen[base] + 1})"
        names[name] = None
    return tuple(names)
