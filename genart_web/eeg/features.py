"""From the columns of a sheet to a table of features."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from genart_web.core.errors import InputError, quoted
from genart_web.eeg import cells, columns, stages
from genart_web.eeg.columns import Column
from genart_web.eeg.sheet import Sheet
from genart_web.eeg.table import USUAL_EPOCH, Table, check_rows
from genart_web.eeg.wording import counted

_UNIT = re.compile(r"[(\[]([^()\[\]]+)[)\]]$")


def table_of(
    sheet: Sheet, found: Sequence[Column], names: Sequence[str] | None, label: str | None
) -> Table:
    """The named columns and label, or the proposed ones. A label of "" means none."""
    check_rows(len(sheet.rows))
    if label is None:
        classes = columns.proposed_label(sheet, found)
    else:
        classes = _named(found, label) if label else None
    if names is None:
        chosen = columns.proposed_features([one for one in found if one is not classes])
    else:
        chosen = [_named(found, name) for name in names]
    if not chosen:
        roles = "; ".join(f"{quoted(one.name)} is {one.role}" for one in found[:6])
        raise InputError(f"There is no column of measures to draw: {roles}.")
    for column in chosen:
        if column.values is None:
            raise InputError(f"The column {quoted(column.name)} is {column.role}, not numbers.")

    values = np.stack([one.values for one in chosen if one.values is not None], axis=1)
    typed = {
        one.name: unit
        for one in chosen
        if (unit := cells.unit_in(sheet.column(sheet.layout.names.index(one.name))))
    }
    in_words = ", ".join(f"{quoted(name)} in {unit}" for name, unit in list(typed.items())[:6])
    table = Table(
        features=values,
        feature_names=[one.name for one in chosen],
        places=np.arange(len(sheet.rows), dtype=np.int64),
        units={one.name: said[1] for one in chosen if (said := _UNIT.search(one.name))} | typed,
        others={
            one.name: one.values
            for one in found
            if one.role == columns.MEASURE and one.values is not None
            if all(one is not other for other in chosen)
        },
        notes=(*sheet.notes, f"Read {in_words}.") if typed else sheet.notes,
        **_timing(sheet, found, np.isfinite(values).all(axis=1)),
    )
    if names is None and not columns.hjorth_columns(found):
        table = table.noted(*_sparse_note(table))
    if classes is not None:
        table = _labelled(table, sheet, classes)
    return _complete_rows(table, sheet)


def _sparse_note(table: Table) -> list[str]:
    """Name the measures that were passed over for their gaps."""
    most = np.isfinite(table.features).sum(axis=0).max()
    known = {name: np.isfinite(values).sum() for name, values in table.others.items()}
    sparse = [name for name, count in known.items() if count < columns.FULL_ENOUGH * most]
    if not sparse:
        return []
    return [
        f"Left out {counted(len(sparse), 'column')} with many missing numbers. "
        f"The first is {quoted(sparse[0])}."
    ]


def _named(found: Sequence[Column], name: str) -> Column:
    for column in found:
        if column.name == name:
            return column
    known = ", ".join(quoted(column.name) for column in found[:12])
    raise InputError(f"There is no column called {quoted(name)}. The table has {known}.")


def _labelled(table: Table, sheet: Sheet, column: Column) -> Table:
    """Add the labels. Stages get their codes, whose numbers `hypnogram.staged` reads."""
    texts = sheet.column(sheet.layout.names.index(column.name))
    spellings = Counter(text for text in texts if not cells.is_missing(text))
    codes = {text: stages.code_of(text) for text in spellings}
    coded = sum(spellings[text] for text, code in codes.items() if code is not None)
    named = columns.named_as_stages(column.name) and coded >= 0.8 * spellings.total()
    if named or columns.holds_stages(column.name, texts):
        labels = {text: code or stages.UNSCORED for text, code in codes.items()}
        if unknown := [text for text, code in codes.items() if code is None]:
            table = table.noted(f"{quoted(unknown[0])} is no sleep stage, and counts as unscored.")
        in_order = [labels.get(text, "") for text in texts]
        if any(map(stages.is_numbered, labels.values())):
            likely = stages.CODINGS[stages.likely_coding(in_order)]
            table = table.noted(coding=stages.legend_in(sheet.layout.preamble) or likely)
    else:
        # "Setosa" and "setosa" are one class, under its commonest spelling; so are 1 and 1.0.
        usual = {_folded(text): text for text, _ in reversed(spellings.most_common())}
        labels = {t: re.sub(r"^(-?\d+)[.,]0+$", r"\1", usual[_folded(t)][:60]) for t in spellings}
    return table.noted(
        labels=np.array([labels.get(text, "") for text in texts], str), label_name=column.name
    )


def _folded(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().removesuffix(".")


def _timing(sheet: Sheet, found: Sequence[Column], kept: NDArray[np.bool_]) -> dict[str, Any]:
    """When each row begins, from a column of times or else of epoch numbers."""
    for at, column in enumerate(found):
        if column.role == columns.TIME and column.name != f"column {at + 1}":
            seconds = columns.seconds_in(sheet, at)
            if step := _step(seconds[kept]):
                start = np.nanmin(seconds)
                is_clock = column.values is None
                return {
                    "onsets": _without_gaps(seconds - (start if is_clock or start > 1e8 else 0)),
                    "epoch_seconds": step,
                    "clock": start % cells.DAY if is_clock else None,
                }
    for column in found:
        is_epoch = re.search(r"epo[cq]", column.name, re.I) and column.role == columns.ID
        if is_epoch and column.values is not None and _step(column.values):
            epochs = _without_gaps(column.values)
            return {"onsets": (epochs - (epochs.min() == 1)) * USUAL_EPOCH}
    return {}


def _step(times: NDArray[np.float64]) -> float:
    """The usual step between times, or 0 where they do not follow one recording."""
    known = times[np.isfinite(times)]
    if len(known) < max(2, 0.9 * len(times)) or np.abs(known).max() > 1e12:
        return 0.0
    steps = np.diff(np.sort(known))
    return float(f"{np.median(steps):.3g}") if (steps > 0).mean() > 0.9 else 0.0


def _without_gaps(times: NDArray[np.float64]) -> NDArray[np.float64]:
    known = np.flatnonzero(np.isfinite(times))
    return np.interp(np.arange(len(times)), known, times[known])


def _complete_rows(table: Table, sheet: Sheet) -> Table:
    known = np.isfinite(table.features)
    kept = known.all(axis=1)
    if kept.sum() < 2:
        raise InputError(
            f"A drawing needs at least 2 rows with a number in every chosen column "
            f"({quoted(', '.join(table.feature_names), 80)}), but this table has {kept.sum()}."
        )
    gaps = [row for row in np.flatnonzero(~kept) if any(sheet.rows[row])]
    if gaps:
        name = table.feature_names[int(np.argmin(known[gaps[0]]))]
        cell = sheet.rows[gaps[0]][sheet.layout.names.index(name)]
        held = quoted(cell) if cell else "blank"
        table = table.noted(
            f"Left out {counted(len(gaps), 'row')} with a missing number. The first is "
            f"data row {gaps[0] + 1:,}, where {quoted(name)} is {held}."
        )
    return table.where(kept)
