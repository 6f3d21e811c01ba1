"""The whole set: as a strip of thumbnails, a sortable table, and a plot of any two measures."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

from markupsafe import Markup

from genart_web.measures import MEASURES
from genart_web.measures.explaining import names_in_order
from genart_web.measures.survey import Survey
from genart_web.ui.kit import Box, Html, Tile, Tiles, button, html
from genart_web.ui.measure.entries import Entry, formatted
from genart_web.ui.measure.scatter import Scatter

PAGE = 40


class Overview:
    """`on_change` is called when the visitor sorts, turns a page or chooses an axis."""

    def __init__(self, on_choose: Callable[[str], Any], on_change: Callable[[], Any]) -> None:
        self.state: dict[str, Any] = {
            "sort": "",
            "falling": False,
            "page": 0,
            "x": "symmetry",
            "y": "liveliness",
        }
        self._on_choose, self._on_change = on_choose, on_change
        self.strip = Tiles(on_choose, "measure-strip")
        self.table = (
            Html(classes="measure-table grow").on("choose", on_choose).on("sort", self._sort)
        )
        self.table.on("page", lambda page: self._change(page=int(page)))
        self.plot = Box(classes="stack tight")

    @cached_property
    def scatter(self) -> Scatter:
        """What `plot` holds. Bokeh is dear, so it is built when it is first shown."""
        scatter = Scatter(self._on_choose, self._change)
        self.plot.objects = scatter.parts
        return scatter

    def _change(self, **changes: Any) -> None:
        self.state |= changes
        self._on_change()

    def _sort(self, column: str) -> None:
        falling = not self.state["falling"] if column == self.state["sort"] else column != "file"
        self._change(sort=column, falling=falling, page=0)

    def _sorted(self, entries: list[Entry], survey: Survey) -> list[Entry]:
        """Those with no score come last, whichever way it is sorted."""
        column, falling = self.state["sort"], self.state["falling"]
        if column == "file":
            return sorted(entries, key=lambda entry: entry.name.casefold(), reverse=falling)

        def rank(entry: Entry) -> tuple[bool, float]:
            value = entry.score(column, survey)
            return value is None, (value or 0) * (-1 if falling else 1)

        return sorted(entries, key=rank) if column else entries

    def show_strip(self, entries: list[Entry], survey: Survey, chosen: Entry) -> None:
        """The pictures around the chosen one, in the table's order."""
        ready = [entry for entry in self._sorted(entries, survey) if entry.url]
        at = ready.index(chosen) if chosen in ready else 0
        first = max(at - 6, 0) if len(ready) > PAGE else 0
        self.strip.show(
            [Tile(e.key, e.url, e.name) for e in ready[first : first + PAGE]], [chosen.key]
        )

    def show_table(self, entries: list[Entry], survey: Survey) -> None:
        """One page of rows."""
        names = names_in_order()
        page = min(self.state["page"], (len(entries) - 1) // PAGE)
        rows = [
            _row(entry.key, entry.name, str(entry.url), *(entry.score(n, survey) for n in names))
            for entry in self._sorted(entries, survey)[page * PAGE : (page + 1) * PAGE]
        ]
        head = [
            self._heading("file", "File"),
            *(self._heading(n, MEASURES[n].label) for n in names),
        ]
        parts = [
            html(
                '<div class="rows" tabindex="0" role="region" aria-label="All the scores">'
                "<table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>",
                *(head, rows),
            )
        ]
        if len(entries) > PAGE:
            last = min((page + 1) * PAGE, len(entries))
            parts.append(
                html(
                    '<div class="row spread">{}<span class="small">{} to {} of {}</span>{}</div>',
                    button("Previous", "page", page - 1, "quiet", enabled=page > 0),
                    *(page * PAGE + 1, last, len(entries)),
                    button("Next", "page", page + 1, "quiet", enabled=last < len(entries)),
                )
            )
        self.table.show(parts)

    def _heading(self, column: str, label: str) -> Markup:
        order = "descending" if self.state["falling"] else "ascending"
        return html(
            '<th scope="col" aria-sort="{}">{}</th>',
            order if column == self.state["sort"] else "none",
            button(label, "sort", column, title=f"Sort by {label}"),
        )

    def show_plot(self, entries: list[Entry], survey: Survey) -> None:
        """Every picture that has both scores."""
        self.scatter.show(entries, survey, self.state["x"], self.state["y"])


@lru_cache(maxsize=2 * PAGE)
def _row(key: str, name: str, url: str, *scores: float | None) -> Markup:
    """Remembered, since the table is drawn again and again while a set is being measured."""
    template = (
        '<tr><th scope="row"><button type="button" data-action="choose" data-value="{0}" '
        'title="{1}">{2}<span>{1}</span></button></th>{3}</tr>'
    )
    thumbnail = html('<img src="{}" alt="">', url) if url else ""
    return html(template, key, name, thumbnail, [html("<td>{}</td>", formatted(s)) for s in scores])
