"""A text file or a workbook, as columns of cells."""

import dataclasses
import io
import itertools
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from genart_web.core.errors import InputError, quoted
from genart_web.core.memory import MB
from genart_web.eeg import cells, files, stages, workbook
from genart_web.eeg.files import Source
from genart_web.eeg.layout import (
    SAMPLE_LINES,
    SPACES,
    Layout,
    Row,
    is_comment,
    layout_of,
    separator_of,
    split,
)
from genart_web.eeg.table import MAX_ROWS, check_rows
from genart_web.eeg.wording import counted

HEAD_BYTES = 2 * MB
MAX_TABLE_BYTES = 40 * MB
MAX_CELLS = 4_000_000

_WRAPPED = re.compile(r'(?:"(?:[^",;]*+[,;]){2,}+[^"]*+")?\s*')
"""A whole line in one cell, as a spreadsheet saves a CSV whose separator it did not know."""
_MARKUP = re.compile(r'\s*+(?:<[?!]|<\w[^\r\n]*+\s*+(?:<|$)|\{\s*"|\[\s*[\[{])')
"""XML, HTML or JSON. A header such as "<5 years" has a row under it that begins with no tag."""
_FILLED_LINE = re.compile(r"\w[^\r\n]*")
_SUMMARY = re.compile(
    r"(?:grand |sub)?(?:totals?|sum|summe|gesamt|mean|average|avg|median|std|sd|stdev|min|max|"
    r"count|mittelwert|moyenne)\b.{0,20}",
    re.I,
)


@dataclasses.dataclass(frozen=True)
class Sheet:
    """The rows of a table, or the first of them."""

    layout: Layout
    rows: list[Row]
    """Each has one cell for each name. A row that did not fit is all blank."""
    notes: tuple[str, ...] = ()
    share: float = 1.0
    """How much of the file these rows are."""
    encoding: str = ""
    """Empty where the rows are not the file's own lines, so that it cannot be read in pieces."""
    worksheets: tuple[str, ...] = ()

    def column(self, at: int) -> list[str]:
        """The cells of one column."""
        return [row[at] for row in self.rows]

    def numbers(self, at: int) -> NDArray[np.float64]:
        """The numbers of one column, with NaN where there is none."""
        return cells.numbers(self.column(at), self.layout.mark)


def read_sheet(source: Source, worksheet: str = "", whole: bool = True) -> Sheet:
    """Read a table: all of it, or enough to see what it is."""
    head = files.read(source, 16)
    files.refuse_other_formats(head)
    if head.startswith(b"PK\x03\x04"):
        rows, name, worksheets = workbook.read(source, worksheet)
        sheet = _sheet(_upright(rows), "\t")
        chosen = [f"Read the worksheet {quoted(name)}."] if len(worksheets) > 1 else []
        return dataclasses.replace(sheet, worksheets=worksheets, notes=(*chosen, *sheet.notes))

    text, encoding, share = _text(source, whole)
    top = re.split(r"\r\n?|\n", text[:HEAD_BYTES], maxsplit=SAMPLE_LINES)[:SAMPLE_LINES]
    if is_wrapped := share == 1 and all(map(_WRAPPED.fullmatch, top)):
        text, top = text.replace('"', ""), [line.replace('"', "") for line in top]
    separator = separator_of(top[:-1] if share < 1 and len(top) > 1 else top)
    # Cells take twenty times the room of their text, so they are counted before they are cut.
    _check_cells(text.count(separator) // (4 if separator == SPACES else 1))
    _check_cells(max(text.count("\n"), text.count("\r")))
    if whole:  # Half of the lines may be comments and the like.
        filled = itertools.islice(_FILLED_LINE.finditer(text), 2 * MAX_ROWS + 2)
        check_rows(sum(1 for _ in filled) // 2)
    lines = io.StringIO(text, newline=None).readlines()
    if share < 1:
        lines = lines[:-1] or lines
    rows = split(lines, separator)
    _refuse_open_quote(rows, len(lines), share)
    upright = _upright(rows)
    encoding = "" if is_wrapped or upright is not rows else encoding
    return dataclasses.replace(_sheet(upright, separator), share=share, encoding=encoding)


def _text(source: Source, whole: bool) -> tuple[str, str, float]:
    """A file's text or its beginning, the encoding, and how much of the file that is."""
    size = files.size(source)
    if whole and size > MAX_TABLE_BYTES:
        raise InputError(
            f"A table can be up to {MAX_TABLE_BYTES // MB} MB, but this is {size / MB:,.0f} MB. "
            "If it holds samples and not epochs, read it as a raw signal."
        )
    data = files.read(source, size if whole else min(size, HEAD_BYTES))
    share = len(data) / max(size, 1)
    # A head may end inside a character, which would hide its encoding.
    encoding = files.encoding_of(data if share == 1 or b"\0" in data else data.rpartition(b"\n")[0])
    text = data.decode(encoding, errors="replace").replace("\ufeff", "").rstrip("\0\x1a")
    if "\0" in text:
        raise InputError(files.NOT_TEXT)
    if _MARKUP.match(text[:HEAD_BYTES]):
        raise InputError("This is XML, HTML or JSON. Export the table as CSV, or as EDF.")
    return text, encoding, share


def _check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise InputError(f"A table can have up to {MAX_CELLS:,} cells.")


def _refuse_open_quote(rows: Sequence[Row], lines: int, share: float) -> None:
    """A quotation mark that is never closed would silently swallow the rows after it."""
    if lines > len(rows) and share == 1:
        for at, row in enumerate(rows):
            if any(cell.count("\n") > (0 if at == len(rows) - 1 else 20) for cell in row):
                raise InputError(f"A quotation mark in row {at + 1:,} is not closed.")


def _sheet(rows: list[Row], separator: str) -> Sheet:
    layout = layout_of(rows, separator)
    _check_cells(len(rows) * len(layout.names) // 2)  # Short rows are about to be filled out.
    body, skipped = tidied(rows[layout.first_row :], layout)
    for at in range(len(body) - 1, max(len(body) - 9, 0), -1):
        word = next((cell for cell in body[at] if cell), "")
        is_new = _SUMMARY.fullmatch(word) and not any(word in row for row in body[:at][-50:])
        if is_new and not _is_person(word, body[at], body[:at], layout.mark):
            del body[at]
            skipped["summing up the others"] += 1
    notes = [f"Skipped {counted(n, 'row')} {why}." for why, n in skipped.items()]
    return Sheet(layout, body, tuple(notes))


def _is_person(word: str, row: Row, above: Sequence[Row], mark: str) -> bool:
    """Whether Max or Min is one name among others, in a row that holds no column's extreme."""
    sign = {"max": 1, "min": -1}.get(cells.words(word)[0])
    place = row.index(word)
    cases = [one for one in above if not _SUMMARY.fullmatch(one[place])]
    if not sign or not cases or cells.is_number(cases[-1][place]) or not cases[-1][place]:
        return False
    for at in (at for at, cell in enumerate(row) if cells.is_number(cell)):
        values = sign * cells.numbers([one[at] for one in [*cases, row]], mark)
        extreme = np.fmax.reduce(values[:-1])
        if abs(values[-1] / 2 - extreme / 2) > 0.0025 * abs(extreme):  # A summary may be rounded.
            return True
    return False


def _upright(rows: list[Row]) -> list[Row]:
    """Turn a list written along one line, or Hjorth parameters written as rows, into columns."""
    filled = list(itertools.islice((row for row in rows if any(row)), 13))
    if not 0 < len(filled) < 13 or len(filled[0]) <= 8:
        return rows
    is_list = len(filled) == 1 and all(map(_is_value, filled[0][:50]))
    heads = " ".join(row[0][:50] for row in filled).lower()
    if is_list or all(word in heads for word in ("activ", "mobil", "complex")):
        check_rows(max(map(len, filled)) - 1)
        return [list(row) for row in itertools.zip_longest(*filled, fillvalue="")]
    return rows


def _is_value(cell: str) -> bool:
    return cells.is_number(cell) or stages.code_of(cell) is not None


def tidied(rows: Sequence[Row], layout: Layout) -> tuple[list[Row], Counter[str]]:
    """Rows of the header's width, without blank lines, comments and repeats of the header."""
    width, header = len(layout.names), list(layout.header)
    names = set(header)
    spaced = layout.separator == SPACES
    kept: list[Row] = []
    skipped: Counter[str] = Counter()
    for row in rows:
        if not any(row) or (row[0].startswith(("#", "%", "/")) and is_comment(row[0])):
            continue
        if row == header:
            skipped["repeating the header"] += 1
        elif len(names) > 1 and row[0] in names and names == set(row):
            raise InputError(
                "The header comes again further down, with its columns in another order. "
                "Save each table as a file of its own."
            )
        elif len(row) == width:
            kept.append(row)
        elif spaced and len(row) > width and not cells.is_number(row[width - 1]):
            kept.append([*row[: width - 1], " ".join(row[width - 1 :])])
        elif spaced or any(row[width:]):
            # Its cells may have slipped into other columns. It keeps its place in time.
            skipped[f"with more or fewer than {width} cells"] += 1
            kept.append([""] * width)
        else:
            kept.append(row[:width] + [""] * (width - len(row)))
    return kept, skipped
