"""Fitness by generation, and the trade-off between measures. A point shows its picture."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bokeh.models import ColumnDataSource, HoverTool, TapTool

from genart_web.gp import Piece, Snapshot
from genart_web.gp.genome import Genome
from genart_web.measures import MEASURES
from genart_web.ui.kit.plots import ACCENT, GREY, Plot

_BLANK = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
_MOST_DOTS = 400

History = Mapping[int, tuple[Piece, float]]
"""The best piece and the mean fitness of each generation."""


class PiecePlot(Plot):
    """Points that are pictures, over grey context."""

    def __init__(self, title: str, x: str, y: str, on_choose: Callable[[Genome], Any]) -> None:
        super().__init__(title, x, y, height=170)
        self.pieces: Sequence[Piece] = []
        self.points = ColumnDataSource({"x": [], "y": [], "url": [], "size": []})
        self.context = ColumnDataSource({"x": [], "y": []})
        dots = self.figure.scatter(
            source=self.points, size="size", color=ACCENT, nonselection_alpha=0.6
        )
        tooltip = '<img src="@url" width="112" height="112" alt="" style="display:block">'
        self.figure.add_tools(
            HoverTool(renderers=[dots], tooltips=tooltip, limit=1), TapTool(renderers=[dots])
        )
        self._on_choose = on_choose
        self.points.selected.on_change("indices", self._tapped)
        self.view.visible = False

    def show(self, snapshot: Snapshot | None, history: History, urls: Mapping[Genome, str]) -> None:
        """Draw a run."""
        raise NotImplementedError

    def _tapped(self, attr: str, old: list[int], new: list[int]) -> None:
        if new and new[0] < len(self.pieces):
            self._on_choose(self.pieces[new[0]].genome)

    def _place(
        self,
        pieces: Sequence[Piece],
        x: Any,
        y: Any,
        urls: Mapping[Genome, str],
        sized: bool = False,
    ) -> None:
        self.pieces = pieces
        thirds = [piece.scores[2] if sized else 1 for piece in pieces]
        sizes = [3 + 7 * third / (max(thirds) or 1) if sized else 7 for third in thirds]
        pictures = [urls.get(piece.genome, _BLANK) for piece in pieces]
        self.points.data = {"x": x, "y": y, "url": pictures, "size": sizes}


class FitnessPlot(PiecePlot):
    """The best so far, and the population's mean."""

    def __init__(self, on_choose: Callable[[Genome], Any]) -> None:
        super().__init__(
            "The best so far (dots) and the average (line)", "Generation", "Fitness", on_choose
        )
        self.figure.line(source=self.context, color=GREY, line_width=1.5)
        self.figure.xaxis.ticker.min_interval = 1

    def show(self, snapshot: Snapshot | None, history: History, urls: Mapping[Genome, str]) -> None:
        best = [piece for piece, _ in history.values()]
        self._place(best, list(history), [piece.fitness for piece in best], urls)
        self.context.data = {"x": list(history), "y": [mean for _, mean in history.values()]}
        self.view.visible = bool(history)


class FrontPlot(PiecePlot):
    """The first two measures, for the Pareto front and the rest of the population."""

    def __init__(self, on_choose: Callable[[Genome], Any]) -> None:
        super().__init__(
            "The Pareto front. Of three measures, larger dots have more of the third",
            "",
            "",
            on_choose,
        )
        self.figure.scatter(source=self.context, size=3, color=GREY, alpha=0.4, level="underlay")

    def show(self, snapshot: Snapshot | None, history: History, urls: Mapping[Genome, str]) -> None:
        """Shown for a run that trades measures off."""
        self.view.visible = trades_off(snapshot)
        if snapshot and self.view.visible:
            first, second, *more = (
                MEASURES[name].label for name in snapshot.search.settings.measures
            )
            self.figure.xaxis.axis_label, self.figure.yaxis.axis_label = first, second
            front = snapshot.front
            self._place(
                front,
                [p.scores[0] for p in front],
                [p.scores[1] for p in front],
                urls,
                sized=bool(more),
            )
            others = snapshot.objectives[:: 1 + len(snapshot.objectives) // _MOST_DOTS]
            self.context.data = {"x": others[:, 0].tolist(), "y": others[:, 1].tolist()}
        else:
            self.pieces = []


def trades_off(snapshot: Snapshot | None) -> bool:
    """Whether a run has a front to show."""
    settings = snapshot and snapshot.search.settings
    return bool(settings and settings.algorithm != "product" and len(settings.measures) > 1)
