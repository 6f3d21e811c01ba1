"""The whole set, as a plot of any two measures."""

from collections.abc import Callable
from typing import Any

from bokeh.models import ColumnDataSource, HoverTool, Range1d, TapTool

from genart_web.measures import MEASURES
from genart_web.measures.explaining import names_in_order
from genart_web.measures.survey import Survey
from genart_web.ui.kit import Html
from genart_web.ui.kit.form import select
from genart_web.ui.kit.plots import ACCENT, Plot
from genart_web.ui.measure.entries import Entry

_MOST_PICTURED = 60
"""With more points than this, the plot draws dots and not thumbnails."""

_TOOLTIP = '<img src="@url" alt="" style="display:block">@name<br>@x{0.00}, @y{0.00}'
"""Names come in through the data, which Bokeh escapes, and never through this template."""


class Scatter:
    """`on_axis` is called with `x=` or `y=`, and `on_choose` with the key of a picture."""

    def __init__(self, on_choose: Callable[[str], Any], on_axis: Callable[..., Any]) -> None:
        self._on_choose = on_choose
        self._axes = Html(classes="measure-axes")
        self._axes.on("x", lambda name: on_axis(x=name)).on("y", lambda name: on_axis(y=name))
        plot = Plot("Point at a picture for its name, and click to explain it.", "", "", 480)
        self.points = ColumnDataSource({name: [] for name in ("x", "y", "url", "name", "key")})
        self.pictured = ColumnDataSource({name: [] for name in ("x", "y", "url", "w", "h")})
        self._figure = figure = plot.figure
        figure.x_range, figure.y_range = Range1d(0, 1), Range1d(0, 1)
        self._dots = figure.scatter(source=self.points, color=ACCENT, line_color=None)
        self._dots.nonselection_glyph = None
        figure.image_url(
            *("url", "x", "y", "w", "h"),
            anchor="center",
            source=self.pictured,
            w_units="screen",
            h_units="screen",
        )
        figure.add_tools(
            HoverTool(renderers=[self._dots], tooltips=_TOOLTIP, limit=1),
            TapTool(renderers=[self._dots]),
        )
        self.points.selected.on_change("indices", self._tapped)
        self.parts = [self._axes, plot]

    def _tapped(self, attr: str, old: list[int], new: list[int]) -> None:
        keys = self.points.data["key"]
        if new and new[0] < len(keys):
            self._on_choose(keys[new[0]])
            self.points.selected.indices = []

    def show(self, entries: list[Entry], survey: Survey, x: str, y: str) -> None:
        """Every picture that has both scores."""
        labels = {name: MEASURES[name].label for name in names_in_order()}
        self._axes.show([select("x", "Across", labels, x), select("y", "Up", labels, y)])
        self._figure.xaxis.axis_label, self._figure.yaxis.axis_label = labels[x], labels[y]
        shown = [e for e in entries if None not in (e.score(x, survey), e.score(y, survey))]
        places: dict[str, list[Any]] = {
            "x": [entry.score(x, survey) for entry in shown],
            "y": [entry.score(y, survey) for entry in shown],
            "url": [str(entry.url) for entry in shown],
        }
        points = places | {"name": [e.name for e in shown], "key": [e.key for e in shown]}
        if points == self.points.data:
            return  # Bokeh would load every thumbnail again.
        self.points.data = points
        self._figure.x_range.update(**_span(places["x"]))
        self._figure.y_range.update(**_span(places["y"]))
        sides = {side: [56 * e.size[i] / max(e.size) for e in shown] for i, side in enumerate("wh")}
        pictured = len(entries) <= _MOST_PICTURED
        self.pictured.data = {name: column * pictured for name, column in (places | sides).items()}
        self._dots.glyph.update(size=44 if pictured else 9, fill_alpha=0 if pictured else 0.7)


def _span(scores: list[float]) -> dict[str, float]:
    """An axis with room for the thumbnails. Bokeh's own would zoom in on rounding errors.

    >>> _span([0.0, 10.0]), _span([5.0])
    ({'start': -1.0, 'end': 11.0}, {'start': 4.95, 'end': 5.05})
    """
    low, high = min(scores, default=0), max(scores, default=1)
    margin = max((high - low) / 10, abs(high) / 100, 0.01)
    return {"start": low - margin, "end": high + margin}
