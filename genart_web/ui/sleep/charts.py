"""Beside the drawing: the hypnogram, the key with the classes' sizes, and purity over time."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from bokeh.events import Tap
from bokeh.models import ColumnDataSource, FixedTicker, PlainText, Range1d
from numpy.typing import NDArray

from genart_web import eeg
from genart_web.eeg.table import USUAL_EPOCH
from genart_web.ui import session
from genart_web.ui.kit import Box, Html, Viewer, html
from genart_web.ui.kit.plots import ACCENT, GREY, Plot
from genart_web.ui.sleep.classes import Classes, css

_MOST_POINTS = 3000
_PURITY = "Cluster purity{}: near ants of the same class"


class Charts(Viewer):
    """Calls `on_row` with a row that is tapped, and `on_iteration` with an iteration."""

    def __init__(self, on_row: Callable[[int], Any], on_iteration: Callable[[int], Any]) -> None:
        super().__init__()
        self.course = Plot(
            "The night, in the ants' colours",
            "hours",
            "",
            190,
            x_range=Range1d(),
            y_range=Range1d(),
        )
        self.points = ColumnDataSource({"x": [], "y": [], "colour": []})
        self.marked = ColumnDataSource({"x": [], "y": [], "size": []})
        plot = self.course.figure
        plot.step("x", "y", source=self.points, mode="center", color=GREY, line_alpha=0.35)
        plot.scatter("x", "y", source=self.points, size=6, color="colour", line_color=None)
        plot.scatter(
            "x",
            "y",
            "size",
            source=self.marked,
            fill_color="white",
            line_color="black",
            line_width=1.5,
        )
        self._numbers = plot.yaxis[0].ticker
        self._x: NDArray[Any] = np.zeros(1)
        self._y: NDArray[Any] = np.zeros(1)

        self._shown: tuple[eeg.Table | None, bytes, str] = None, b"", ""
        self.key = Html(classes="stack tight")

        self.purity = Plot(
            _PURITY.format(""),
            "iteration",
            "",
            140,
            x_range=(0, 50),
            y_range=(0, 1.02),
        )
        self.curve = ColumnDataSource({"x": [], "y": [], "chance": []})
        plot = self.purity.figure
        plot.line("x", "chance", source=self.curve, color=GREY, line_dash="dotted")
        plot.line("x", "y", source=self.curve, color=ACCENT, line_width=2)
        plot.yaxis.ticker = [0, 0.5, 1]

        def tapped(handler: Callable[[int], Any], value: int) -> None:
            session.current().handle(handler, value)

        self.course.figure.on_event(Tap, lambda e: tapped(on_row, int(abs(self._x - e.x).argmin())))
        plot.on_event(Tap, lambda event: tapped(on_iteration, round(event.x)))
        self.view = Box(self.course, self.key, self.purity, classes="sleep-charts")

    def show(self, table: eeg.Table, classes: Classes, meaning: str) -> None:
        """Chart a table, with no marks and no purity yet. Another seed changes nothing else."""
        if table is not self._shown[0] or (classes.paints.tobytes(), meaning) != self._shown[1:]:
            self._show_course(table, classes)
            self._show_key(classes, meaning)
            self._shown = table, classes.paints.tobytes(), meaning
        self.mark(np.zeros(0, np.intp), np.zeros(0))
        self.show_purity([], [], 0)
        self.purity.view.visible = len(classes.names) > 1

    def _show_course(self, table: eeg.Table, classes: Classes) -> None:
        """Without labels, the table's first column stands in for the stages."""
        plot = self.course.figure
        if table.onsets is not None or classes.are_stages:
            seconds = table.places * USUAL_EPOCH if table.onsets is None else table.onsets
            unit, length = ("hours", 3600) if np.ptp(seconds) > 7200 else ("minutes", 60)
            unit, length = ("seconds", 1) if seconds.max() < 120 else (unit, length)
            self._x = seconds / length
        else:
            self._x, unit = table.places + 1.0, "row"
        count = len(classes.names)
        if count:
            self._y, limits = -classes.index.astype(float), (0.5 - count, 0.5)
            ticker, title = FixedTicker(ticks=list(range(0, -count, -1))), table.label_name
        else:
            values = table.features[:, 0]
            self._y = np.argsort(np.argsort(values)) * (100 / len(values))
            limits, ticker, title = (
                (-5, 105),
                self._numbers,
                f"{table.feature_names[0]}, percentile",
            )
        # An empty mapping would not reach the page, where the last table's names would stay.
        # Bokeh would typeset whatever a bare string has between $$ or brackets as TeX.
        overrides = {-at: PlainText(name[:14]) for at, name in enumerate(classes.names or ["0"])}
        plot.xaxis.axis_label = unit
        spare = 0.03 * (np.ptp(self._x) or 1)
        plot.x_range.update(start=self._x.min() - spare, end=self._x.max() + spare)
        plot.y_range.update(start=limits[0], end=limits[1])
        plot.yaxis[0].update(ticker=ticker, major_label_overrides=overrides)
        heading = "Hypnogram" if classes.are_stages else title
        self.course.view.objects[0].show(html('<p class="small">{}</p>', heading))
        order = np.argsort(self._x, kind="stable")[:: -(-len(self._x) // _MOST_POINTS)]
        self.points.data = {
            "x": self._x[order],
            "y": self._y[order],
            "colour": [css(paint) for paint in classes.paints[order]],
        }

    def _show_key(self, classes: Classes, meaning: str) -> None:
        """Figure 6 and the key in one: a bar as long as each class, in its colours."""
        counts = np.bincount(classes.index)
        template = (
            '<tr><th scope="row"><i style="background:{}"></i>{}</th><td class="bar">'
            '<b style="width:{:.1f}%;background:linear-gradient(90deg,{})"></b></td>'
            "<td>{:,}</td></tr>"
        )
        rows = [
            html(
                template,
                css(classes.class_inks[at]),
                name,
                100 * counts[at] / counts.max(),
                ",".join(classes.swatches(at) * (2 if counts[at] == 1 else 1)),
                counts[at],
            )
            for at, name in enumerate(classes.names)
        ]
        caption = "Each class: its size, and the colours it paints"
        key = html('<p class="small">{}</p><table class="sleep-key">{}</table>', caption, rows)
        self.key.show([key if rows else "", html('<p class="small">{}</p>', meaning)])

    def mark(self, rows: NDArray[np.intp], weights: NDArray[np.float64]) -> None:
        """Ring some rows on the hypnogram, larger for a larger weight."""
        if len(rows) or len(self.marked.data["x"]):
            sizes = 5 + 7 * np.sqrt(weights / weights.max(initial=1e-9))
            self.marked.data = {"x": self._x[rows], "y": self._y[rows], "size": sizes}

    def show_purity(
        self, iterations: Sequence[int], values: Sequence[float], chance: float
    ) -> None:
        """Draw the curve, and the level of ants that are scattered at random."""
        title = _PURITY.format(f" {values[-1]:.2f}" if len(values) else "")
        self.purity.view.objects[0].show(html('<p class="small">{}</p>', title))
        self.purity.figure.x_range.end = max(iterations, default=0) or 50
        self.curve.data = {
            "x": list(iterations),
            "y": list(values),
            "chance": [chance] * len(values),
        }
