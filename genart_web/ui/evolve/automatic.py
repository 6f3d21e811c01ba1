"""An automatic run: the search, and the grid and plots that keep in step with it."""

import asyncio
import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from genart_web.core.jobs import Engine
from genart_web.gp import Piece, Snapshot, breeding, evolution, parse, unparse
from genart_web.gp.framing import Framed, View
from genart_web.gp.genome import Genome
from genart_web.gp.population import Search
from genart_web.gp.samples import SAMPLES
from genart_web.ui import session
from genart_web.ui.evolve import saving
from genart_web.ui.evolve.thumbnails import Thumbnails
from genart_web.ui.kit import Box, Tile, Tiles

if TYPE_CHECKING:
    from genart_web.ui.evolve.plots import PiecePlot
    from genart_web.ui.evolve.studio import EvolveStudio

_LIVE_TILES = 15
_TILES_AT_ONCE = 12
_SAVED_POINTS = 60
_REDRAW_SECONDS = 0.5


class Automatic:
    """One of the studio's two sources of pictures. `ByHand` is the other."""

    def __init__(self, studio: "EvolveStudio") -> None:
        self._studio = studio
        self.snapshot: Snapshot | None = None
        self.chosen: Genome | None = None
        """What the visitor picked. Until they do, the large view follows the best."""
        self.finds = [parse(text) for text in SAMPLES]
        self.live = False
        """Whether generations are arriving, so that only sketches are worth drawing."""
        self._views: dict[Genome, View] = {}
        self._edited: Genome | None = None
        """The latest of a series of edits, which the next one replaces."""
        self._own: list[Genome] = []
        """What the visitor wrote. No run could find it again, so it outlasts them."""
        self._history: dict[int, tuple[Piece, float]] = {}
        self._last_generation = 0
        self._packed: tuple[Snapshot, str] | None = None
        self._thumbnails = Thumbnails()
        self._tiles_shown: dict[str, Genome] = {}
        self._grid = Tiles(self._choose_tile, "evolve-finds")
        self.plots: list[PiecePlot] = []
        self._plot_room = Box(visible=False)
        self.view = Box(self._grid, self._plot_room)

    @property
    def current(self) -> Framed:
        """The picture for the large view."""
        genome = self.chosen or self.finds[0]
        return Framed(genome, self._views.get(genome, View()))

    @property
    def best(self) -> Genome:
        """The run's best picture."""
        return self.snapshot.portfolio[0].genome if self.snapshot else self.finds[0]

    def found_by_run(self, genome: Genome) -> bool:
        """Whether the present run found this picture."""
        pieces = self.snapshot.portfolio if self.snapshot else []
        return genome in [piece.genome for piece in pieces] + self._plotted()

    def choose(self, genome: Genome) -> None:
        """Put a picture in the large view."""
        self.chosen = genome
        self._grid.mark(key for key, shown in self._tiles_shown.items() if shown == genome)
        self._studio.show_current()

    def _choose_tile(self, key: str) -> None:
        if key in self._tiles_shown:
            self.choose(self._tiles_shown[key])

    def end_series(self) -> None:
        """Make the next edit take a tile of its own."""
        self._edited = None

    def alter(self, framed: Framed) -> None:
        """Reframe or edit the current picture. A series of edits takes one new tile."""
        before = self.current.genome
        if framed.genome != before:
            if before == self._edited and before in self.finds:
                self.finds.remove(before)
                self._own.remove(before)
            self._edited = None if framed.genome in self.finds else framed.genome
            if self._edited:
                self._own.append(self._edited)
        self._add(framed)

    def adopt(self, framed: Framed) -> None:
        """Show a picture from elsewhere, in place of the run."""
        self.snapshot, self._history, self.live = None, {}, False
        self._add(framed)

    def _add(self, framed: Framed) -> None:
        self.chosen, self._views[framed.genome] = framed
        if framed.genome not in self.finds:
            self.finds.insert(0, framed.genome)

    async def start(self, parents: Sequence[Framed] = ()) -> None:
        """A new run, from random pictures or from the kin of `parents`."""
        settings = self._studio.controls.value
        founders = await session.compute(breeding.founders, parents, settings) if parents else ()
        self._studio.settings = settings
        self.snapshot, self._history, self._last_generation = None, {}, settings.generations
        await self._evolve(evolution.begun(Search(settings, settings.measures), founders))

    async def go_on(self) -> None:
        """Finish the run, or breed as many generations again. Under changed settings, its best
        pictures found a new run.
        """
        if self.snapshot is None:
            await self.start()
            return
        wanted, used = self._studio.controls.value, self.snapshot.search.settings
        if dataclasses.replace(wanted, generations=used.generations) != used:
            await self.start([Framed(genome) for genome in self.finds[:_TILES_AT_ONCE]])
            return
        if self._last_generation <= self.snapshot.generation:
            more = max(self._studio.controls.value.generations, 1)
            self._last_generation = self.snapshot.generation + more
        await self._evolve(
            evolution.continued(self.snapshot, self._last_generation - self.snapshot.generation)
        )

    async def _evolve(self, engine: Engine[Snapshot]) -> None:
        studio = self._studio
        self.chosen, self._views = None, {genome: self._views[genome] for genome in self._own}
        studio.drop_previews()
        await studio.follow(engine, self._take, "Evolving", stopped=self._stopped)
        self.live = False
        studio.drop_previews()
        await self._draw_grid(self.finds[:_TILES_AT_ONCE])
        studio.refresh(keep=True)
        studio.offer_continue(studio.go_on)

    def _stopped(self, _: Snapshot) -> None:
        self.live = False
        self._studio.refresh(keep=True, words="")

    def _take(self, snapshot: Snapshot) -> None:
        """Note every generation, and draw as many as there is time for."""
        if not self.live:
            self.live = True
            self._studio.drop_previews()
            self._studio.present(None)
        self._note(snapshot)
        if not self._studio.previewing("live"):
            self._studio.preview("live", self._draw_live())

    def _note(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        edited = [genome for genome in self._own if genome == self.chosen]
        found = [piece.genome for piece in snapshot.portfolio]
        self.finds = list(dict.fromkeys(edited + found + self._own))
        mean = float(snapshot.objectives.prod(axis=1).mean())
        self._history[snapshot.generation] = snapshot.portfolio[0], mean

    async def _draw_live(self) -> None:
        self._draw_plots()
        self._studio.show_current()
        await self._draw_grid(self.finds[:_LIVE_TILES])
        await asyncio.sleep(_REDRAW_SECONDS)

    async def draw(self) -> None:
        """Draw the grid and the plots at their best, now that nothing is changing."""
        if self.plots or self._history:
            self._draw_plots()
        await self._draw_grid(self.finds[:_TILES_AT_ONCE])
        self._draw_plots()  # At the opening, they are built while the workers draw.
        await self._studio.previewed("large")
        for count in range(_TILES_AT_ONCE, len(self.finds) + _TILES_AT_ONCE, _TILES_AT_ONCE):
            await self._thumbnails.make(self.finds[:count], smooth=True)
            await self._draw_grid([g for g in self.finds if g in self._thumbnails.urls])
        plotted = self._plotted()
        for start in range(0, len(plotted), _TILES_AT_ONCE):
            await self._thumbnails.make(plotted[start : start + _TILES_AT_ONCE], smooth=False)
        self._draw_plots()

    def _plotted(self) -> list[Genome]:
        return [piece.genome for plot in self.plots for piece in plot.pieces]

    async def _draw_grid(self, genomes: list[Genome]) -> None:
        await self._thumbnails.make(genomes, smooth=False)
        self._thumbnails.keep_only([*genomes, *self.finds, *self._plotted()])
        self._tiles_shown = {str(hash(genome)): genome for genome in genomes}
        tiles = [
            Tile(key, self._thumbnails.urls[genome], f"Picture {place}")
            for place, (key, genome) in enumerate(self._tiles_shown.items(), 1)
        ]
        self._grid.show(tiles, [str(hash(self.current.genome))])

    def _draw_plots(self) -> None:
        if not self.plots:
            # Bokeh's figures take half a second to import and build, so the studio opens first.
            from genart_web.ui.evolve.plots import FitnessPlot, FrontPlot

            self.plots = [FitnessPlot(self.choose), FrontPlot(self.choose)]
            self._plot_room.objects = self.plots
        for plot in self.plots:
            plot.show(self.snapshot, self._history, self._thumbnails.urls)
        self._plot_room.visible = bool(self._history)

    def saved(self) -> dict[str, Any]:
        """The run, for a draft."""
        altered = [Framed(g, self._views[g]).to_dict() for g in self.finds if g in self._views]
        state: dict[str, Any] = {
            "chosen": self.chosen and self.current.to_dict(),
            "altered": altered,
            "own": [unparse(genome) for genome in self._own],
        }
        if self.snapshot:
            if not self._packed or self._packed[0] is not self.snapshot:
                self._packed = self.snapshot, saving.packed(self.snapshot)
            history = list(self._history.items())[:: 1 + len(self._history) // _SAVED_POINTS]
            state |= {
                "runs": self._packed[1],
                "generation": self.snapshot.generation,
                "until": self._last_generation,
                "history": [[g, p.expression, p.fitness, mean] for g, (p, mean) in history],
            }
        return state

    async def restore(self, state: dict[str, Any]) -> None:
        """The inverse of `saved`."""
        self._own = [parse(text) for text in state["own"]]
        self.snapshot, self._history, self.live = None, {}, False
        if "runs" in state:
            settings = self._studio.settings
            search, runs = Search(settings, settings.measures), saving.unpacked(state["runs"])
            for generation, text, fitness, mean in state["history"]:
                self._history[generation] = Piece(parse(text), fitness, (), settings.size), mean
            self._note(await session.complete(evolution.revived(search, state["generation"], runs)))
            self._last_generation = state["until"]
            self._studio.offer_continue(self._studio.go_on)
        for picture in reversed(state["altered"]):
            self._add(Framed.from_dict(picture))
        self.chosen = None
        if state["chosen"]:
            self._add(Framed.from_dict(state["chosen"]))
