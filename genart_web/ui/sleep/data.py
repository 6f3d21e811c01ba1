"""What was understood of a night's file, and the fields that change it."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any

from markupsafe import Markup

from genart_web.core.errors import InputError
from genart_web.eeg import columns, edf, hypnogram, reading
from genart_web.eeg.reading import SIGNAL, TABLE, Choice, Reading
from genart_web.ui.kit import Html, html
from genart_web.ui.kit.form import checkbox, select
from genart_web.ui.sleep.night import Night

SURVEY, READ, LABEL = "survey", "read", "label"
"""How much has to be done again after a change."""

_MOST_COLUMNS = 300


class DataForm:
    """Calls `on_change` with the night, its new choice and settings, and what must be redone."""

    def __init__(self, on_change: Callable[[Night, Choice, Reading, str], Any]) -> None:
        self.view = Html(classes="stack tight")
        self._on_change = on_change
        self._night: Night | None = None
        for name in Reading.declarations():
            self.view.on(name, partial(self._set, name))
        for name in ("channel", "label", "worksheet"):
            self.view.on(name, partial(self._choose, name))
        for at in range(_MOST_COLUMNS):
            self.view.on(f"column:{at}", partial(self._tick, at))

    def _set(self, name: str, value: Any) -> None:
        assert self._night is not None
        try:
            changed = {name: 0 if value == "" else value}
            settings = Reading.from_dict(self._night.settings.to_dict() | changed)
        except InputError:
            self.view.reset_fields()
            raise
        depth = LABEL if name in ("coding", "aasm", "trim") else READ
        choice = (
            Choice(worksheet=self._night.choice.worksheet) if name == "kind" else self._night.choice
        )
        self._on_change(self._night, choice, settings, depth)

    def _choose(self, name: str, value: Any) -> None:
        assert self._night is not None
        choice = dataclasses.replace(
            Choice() if name == "worksheet" else self._night.choice, **{name: value}
        )
        self._on_change(
            self._night, choice, self._night.settings, SURVEY if name == "worksheet" else READ
        )

    def _tick(self, at: int, ticked: bool) -> None:
        assert self._night is not None and self._night.seen is not None
        name = self._night.seen.columns[at].name
        names = [other for other in _drawn(self._night) if other != name] + [name] * ticked
        if not names:
            self.view.reset_fields()
            raise InputError("A drawing needs at least one column. Tick another one first.")
        self._choose("columns", tuple(names))

    def show(self, night: Night | None) -> None:
        """Show one night's fields and preview."""
        self._night = night
        if night is None:
            self.view.show("")
            return
        parts = [*_source_fields(night), *_stage_fields(night)]
        if night.seen and _kind(night) == TABLE:
            parts += _column_fields(night)
        if night.table is not None:
            parts.append(_first_rows(night))
        if night.file is None and not night.sample:
            parts.append(html('<p class="small">To choose other columns, open the file again.</p>'))
        self.view.show(parts)


def _kind(night: Night) -> str:
    assert night.seen is not None
    return reading.kind_of(night.seen, night.choice, night.settings)


def _drawn(night: Night) -> list[str]:
    return list(night.choice.columns or (night.read.feature_names if night.read else ()))


def _number(name: str, value: float, found: float | None) -> Markup:
    declared = Reading.declarations()[name]
    template = (
        '<label class="field inline"><span class="caption"><span>{0.label} <span class="soft">'
        '{0.unit}</span></span></span><input type="number" name="{1}" aria-label="{0.label}" '
        'min="0" step="any" value="{2}" placeholder="{3}"></label>'
    )
    return html(
        template, declared, name, f"{value:g}" if value else "", f"{found:g}" if found else ""
    )


def _source_fields(night: Night) -> list[Markup]:
    seen, table, fields = night.seen, night.read, []
    if seen is None:
        return []
    if len(seen.worksheets) > 1:
        sheets = {"": "As found"} | {name: name for name in seen.worksheets}
        fields.append(select("worksheet", "Worksheet", sheets, night.choice.worksheet, inline=True))
    is_edf = isinstance(seen.signal, edf.Recording)
    if not is_edf and seen.channels:
        kinds = {TABLE: "An epoch", SIGNAL: "A sample"}
        fields.append(select("kind", "Each row is", kinds, _kind(night), inline=True))
    if _kind(night) == SIGNAL and seen.channels:
        names = {c.name: f"{c.name} ({c.rate:g} Hz)" if is_edf else c.name for c in seen.channels}
        fields.append(select("channel", "Channel", names, night.choice.channel, inline=True))
        if not is_edf:
            fields.append(_number("rate", night.settings.rate, seen.channels[0].rate))
    found = table.epoch_seconds if table else None
    if _kind(night) == SIGNAL or night.settings.epoch_seconds or (night.offered and not found):
        fields.append(_number("epoch_seconds", night.settings.epoch_seconds, found or 30))
    return fields


def _stage_fields(night: Night) -> list[Markup]:
    table, settings, declared = night.table, night.settings, Reading.declarations()
    if table is None or table.labels is None:
        return []
    fields = []
    if table.coding or all(label.isdecimal() and len(label) == 1 for label in set(table.labels)):
        fields.append(
            select("coding", "Stage numbers", declared["coding"].choices, settings.coding)
        )
    offered = {
        "aasm": hypnogram.are_stages(table.labels) and {"N4", "MT"} & set(table.labels),
        "trim": not hypnogram.near_sleep(table).all(),
    }
    for name, useful in offered.items():
        if useful or getattr(settings, name):
            on = getattr(settings, name)
            fields.append(checkbox(name, declared[name].label, on, declared[name].help))
    return fields


def _column_fields(night: Night) -> list[Markup]:
    assert night.seen is not None
    found, drawn = night.seen.columns[:_MOST_COLUMNS], _drawn(night)
    label = night.read.label_name if night.read else night.choice.label or ""
    rows = []
    for at, column in enumerate(found):
        if column.name in drawn:
            place = drawn.index(column.name)
            use = ("red", "green", "blue")[place] if len(drawn) == 3 else "drawn"
        elif column.name == label:
            use = "the label"
        else:
            use = "not chosen" if column.role == columns.MEASURE else f"skipped: {column.role}"
        name: Any = column.name
        if column.values is not None:
            name = checkbox(f"column:{at}", column.name, column.name in drawn)
        examples = ", ".join(column.examples)
        rows.append(
            html('<tr title="{}"><td>{}</td><td class="soft">{}</td></tr>', examples, name, use)
        )
    labels = {"": "None"} | {one.name: one.name for one in found if one.role != columns.EMPTY}
    template = (
        '<div class="table sleep-tall"><table><tr><th>Column</th><th>Use</th></tr>{}</table></div>'
    )
    return [select("label", "Label", labels, label, inline=True), html(template, rows)]


def _first_rows(night: Night) -> Markup:
    table = night.table
    assert table is not None
    header = table.feature_names[:6] + [table.label_name] * (table.labels is not None)
    rows = []
    for at, values in enumerate(table.features[:4, :6]):
        cells = [f"{value:.4g}" for value in values]
        cells += [] if table.labels is None else [str(table.labels[at])]
        rows.append(html("<tr>{}</tr>", [html("<td>{}</td>", cell) for cell in cells]))
    template = (
        '<p class="small">The first rows</p>'
        '<div class="table" tabindex="0"><table><tr>{}</tr>{}</table></div>'
    )
    return html(template, [html("<th>{}</th>", name) for name in header], rows)
