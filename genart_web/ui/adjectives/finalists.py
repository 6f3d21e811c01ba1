"""The grid of chains to choose from, the visitor's favourites and edits, and the search's plot."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from bokeh.models import ColumnDataSource, HoverTool, TapTool

from genart_web.darci import Genotype, describe, previews
from genart_web.darci.fitness import Individual
from genart_web.imaging.pixels import Image
from genart_web.ui import session
from genart_web.ui.adjectives.records import MAX_EDITS, MAX_FAVOURITES, Link, switched_on
from genart_web.ui.kit import Box, Html, Tile, Tiles, Viewer, button, html
from genart_web.ui.kit.plots import ACCENT, GREY, Plot

_PER_JOB, _JOBS_AT_ONCE = 4, 4


class Finalists(Viewer):
    """`on_choose` gets a genotype. `on_breed` is called with nothing, and reads `favourites`."""

    def __init__(self, on_choose: Callable[[Genotype], Any], on_breed: Callable[[], Any]) -> None:
        super().__init__()
        self.chains: list[Genotype] = []
        self.title = ""
        self.favourites: list[Genotype] = []
        self.edits: dict[Genotype, list[Link]] = {}
        """Chains that the visitor edited and then left, the newest first."""
        self._current: Genotype = ()
        self._photo: Image | None = None
        self._urls: dict[Genotype, str] = {}
        self._shown: dict[str, Genotype] = {}
        self._heading = Html()
        self._edits_heading = Html(html('<p class="small">Your edits</p>'), visible=False)

        def choose(key: str) -> None:
            if key in self._shown:
                on_choose(self._shown[key])

        self._tiles = Tiles(choose, "adjectives-finds")
        self._edit_tiles = Tiles(choose, "adjectives-edits")
        self._edit_tiles.view.visible = False
        self._tools = (
            Html(classes="row fill").on("like", self._like).on("breed", lambda _: on_breed())
        )
        self.plot = IslandPlot(on_choose)
        parts = self._heading, self._tiles, self._edits_heading, self._edit_tiles, self._tools
        self.view = Box(*parts, self.plot, classes="stack tight")

    def offer(self, chains: list[Genotype], title: str) -> None:
        """Take the chains that `illustrate` is to show."""
        self.chains, self.title = chains, title

    def keep_edit(self, links: list[Link]) -> None:
        """Put a chain first among the edits."""
        chain = switched_on(links)
        older = [pair for pair in self.edits.items() if pair[0] != chain]
        self.edits = dict([(chain, list(links)), *older][:MAX_EDITS])

    async def illustrate(self, photo: Image) -> None:
        """Draw the chains that have no picture yet on a small photo, a few at a time."""
        if photo is not self._photo:
            self._photo, self._urls = photo, {}
        step = _PER_JOB * _JOBS_AT_ONCE
        missing = [chain for chain in self._wanted() if chain not in self._urls]
        while missing:
            some, missing = missing[:step], missing[step:]
            parts = [some[start : start + _PER_JOB] for start in range(0, len(some), _PER_JOB)]
            done = await asyncio.gather(*(session.compute(previews.each, photo, p) for p in parts))
            if photo is not self._photo:
                return
            for part, pictures in zip(parts, done, strict=True):
                self._urls |= zip(part, map(session.picture_url, pictures), strict=True)
            if missing:
                self._draw()
        self._urls = {chain: self._urls[chain] for chain in self._wanted() if chain in self._urls}
        self._draw()
        self.plot.draw(self._urls)

    def _wanted(self) -> list[Genotype]:
        return list(dict.fromkeys([*self.edits, *self.favourites, *self.chains, *self.plot.chains]))

    def mark(self, current: Genotype) -> None:
        """Say which chain is in the large view."""
        self._current = current
        self._draw()

    async def _like(self, _: str) -> None:
        if self._current in self.favourites:
            self.favourites.remove(self._current)
        elif self._current and len(self.favourites) < MAX_FAVOURITES:
            self.favourites.append(self._current)
        if self._photo is not None:
            await self.illustrate(self._photo)

    def _draw(self) -> None:
        earlier = [chain for chain in self.favourites if chain not in self.chains]
        self._shown = {}
        self._fill(self._tiles, "", earlier + self.chains)
        self._fill(self._edit_tiles, "Edit ", list(self.edits))
        self._edits_heading.visible = self._edit_tiles.view.visible = bool(self.edits)
        title = f"Your earlier favourites, then: {self.title}" if earlier else self.title
        self._heading.show(html('<p class="small">{}</p>', title))
        liked, count = self._current in self.favourites, len(self.favourites)
        can_like = liked or (bool(self._current) and count < MAX_FAVOURITES)
        self._tools.show(
            [
                button("Favourite", "like", kind="chip", pressed=liked, enabled=can_like),
                button(
                    f"Breed from {count or 'favourites'}", "breed", kind="chip", enabled=count > 0
                ),
            ]
        )

    def _fill(self, grid: Tiles, prefix: str, chains: list[Genotype]) -> None:
        drawn = [chain for chain in chains if chain in self._urls]
        shown = {f"{prefix}{place}": chain for place, chain in enumerate(drawn, 1)}
        tiles = []
        for key, chain in shown.items():
            liked = chain in self.favourites
            label = f"{'♥ ' * liked}{key}. {describe(chain)}"
            tiles.append(Tile(key, self._urls[chain], label, captioned=liked and not prefix))
        grid.show(tiles, [key for key, chain in shown.items() if chain == self._current])
        self._shown |= shown


class IslandPlot(Plot):
    """A grey line for each island's best, and a dot, which is a picture, for the best of all."""

    def __init__(self, on_choose: Callable[[Genotype], Any]) -> None:
        super().__init__("The best on each island", "Generation", "Fitness", height=140)
        self._history: list[Sequence[Individual]] = []
        self._dots: list[tuple[int, Individual]] = []
        self._lines = ColumnDataSource({"xs": [], "ys": []})
        self.points = ColumnDataSource({"x": [], "y": [], "url": []})
        self.figure.multi_line("xs", "ys", source=self._lines, color=GREY, alpha=0.6)
        dots = self.figure.scatter(source=self.points, size=7, color=ACCENT, nonselection_alpha=0.6)
        tooltip = '<img src="@url" width="128" alt="" style="display:block">'
        self.figure.add_tools(
            HoverTool(renderers=[dots], tooltips=tooltip, limit=1), TapTool(renderers=[dots])
        )
        self.figure.xaxis.ticker.min_interval = 1
        self.figure.yaxis.ticker.desired_num_ticks = 3
        self._on_choose = on_choose
        self.points.selected.on_change("indices", self._tapped)
        self.view.visible = False

    @property
    def chains(self) -> list[Genotype]:
        """Those of the dots."""
        return [best.genotype for _, best in self._dots]

    def clear(self) -> None:
        """Forget the search."""
        self._history, self._dots = [], []
        self.view.visible = False

    def note(self, leaders: Sequence[Individual]) -> None:
        """Add a generation."""
        best = max(leaders, key=lambda leader: leader.fitness)
        if not self._dots or best.fitness > self._dots[-1][1].fitness:
            self._dots.append((len(self._history), best))
        self._history.append(leaders)

    def draw(self, urls: dict[Genotype, str]) -> None:
        """Send what has been noted to the page."""
        lines = [
            [leader.fitness for leader in island] for island in zip(*self._history, strict=True)
        ]
        self._lines.data = {"xs": [list(range(len(line))) for line in lines], "ys": lines}
        dots = [(x, best) for x, best in self._dots if best.genotype in urls]
        self.points.data = {
            "x": [x for x, _ in dots],
            "y": [best.fitness for _, best in dots],
            "url": [urls[best.genotype] for _, best in dots],
        }
        self.view.visible = bool(lines)

    def _tapped(self, attr: str, old: list[int], new: list[int]) -> None:
        if new and new[0] < len(self._dots):
            session.current().handle(self._on_choose, self.chains[new[0]])
