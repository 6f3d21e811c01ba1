"""The stage: keeps the large picture, its chain and the grid in step with the chosen chain."""

import asyncio
from collections.abc import Callable
from typing import Any

from genart_web.darci import Genotype, previews
from genart_web.darci.commissions import Snapshot
from genart_web.darci.rendering import at_once
from genart_web.imaging.pixels import Image, Planes
from genart_web.imaging.resample import fit
from genart_web.ui import session
from genart_web.ui.adjectives.chain import ChainEditor
from genart_web.ui.adjectives.finalists import Finalists
from genart_web.ui.adjectives.records import Link
from genart_web.ui.adjectives.viewer import LargeView
from genart_web.ui.kit import Box, Viewer
from genart_web.ui.studio import Studio

WORKING_SIDE, DRAFT_SIDE, THUMBNAIL_SIDE = 1024, 480, 192
_REDRAW_SECONDS = 1.0
"""The rest between drawings of a search. On two cores, drawing takes its time from the workers."""


class Easel(Viewer):
    """`on_drawn` gets each finished picture, its features, and whether it is a run's result."""

    def __init__(
        self,
        studio: Studio,
        on_drawn: Callable[[Image, Planes, bool], Any],
        on_edit: Callable[[], Any],
        on_breed: Callable[[], Any],
    ) -> None:
        super().__init__()
        self._studio, self._on_drawn, self._on_edit = studio, on_drawn, on_edit
        self.chain = ChainEditor(self._edited)
        self.large = LargeView(self._redraw)
        self.finalists = Finalists(self.choose, on_breed)
        self.photos: tuple[Image, ...] = ()
        """The photo at working, draft and thumbnail size."""
        self.picked = False
        """Whether the visitor chose the chain on show. Until they do, it follows the best."""
        self._live = False
        self._wanted = 0
        main = Box(self.large, self.large.tools, self.chain, classes="stack tight adjectives-main")
        self.view = Box(main, self.finalists, classes="adjectives-stage grow")

    @property
    def draft(self) -> Image:
        """The photo at the size that searches are given."""
        return self.photos[1]

    async def take_photo(self, image: Image) -> None:
        """Work on another photo. The chain and the finalists stay."""
        self._live = False
        self._studio.present(None)
        draft = await session.compute(fit, image, DRAFT_SIDE)
        self.photos = image, draft, await session.compute(fit, draft, THUMBNAIL_SIDE)

    def offer(self, chains: list[Genotype], title: str) -> None:
        """Show some chains in place of a search, the first of them large."""
        self.picked = False
        self.finalists.plot.clear()
        self.finalists.offer(chains, title)
        self._put(chains[0])
        self.draw()

    def choose(self, genotype: Genotype) -> None:
        """Show the chain that the visitor picked."""
        self.picked = True
        self._put(genotype)
        self._redraw()

    def watch(self, snapshot: Snapshot) -> None:
        """Note every generation of a search, and draw as many as there is time for."""
        if snapshot.generation == 0:
            self.picked = False
            self.finalists.plot.clear()
        if snapshot.generation == 0 or not self._live:
            self._live = True
            self._studio.drop_previews()
            self._studio.present(None)
        self.finalists.plot.note(snapshot.leaders)
        if self._studio.previewing("grid") or snapshot.progress == 1:
            return
        self.finalists.offer([m.genotype for m in snapshot.leaders], "The best on each island")
        if not self.picked and (
            snapshot.generation == 0 or self.chain.genotype != snapshot.genotype
        ):
            self._put(snapshot.genotype)
            self._redraw()
        self._studio.preview("grid", self._draw_grid(_REDRAW_SECONDS))

    def conclude(self, snapshot: Snapshot) -> None:
        """Show the finalists, at the end or on Stop, and draw the result."""
        chains = [member.genotype for member in snapshot.finalists]
        self.finalists.offer(chains, f"{len(chains)} finalists, DARCI's choice first")
        if not self.picked:
            self._put(snapshot.genotype)
        self._live = False
        self._studio.drop_previews()
        # The longest job goes first, so that the other workers draw the grid meanwhile.
        self._studio.preview("large", self._draw_large(is_result=True), "Drawing")
        self._studio.preview("grid", self._draw_grid())

    def rest(self) -> None:
        """Finish drawing what an abandoned search left."""
        if self._live:
            self._live = False
            self.draw()

    def draw(self) -> None:
        """Draw the large picture and the grid."""
        self._redraw()
        self._studio.preview("grid", self._draw_grid())

    def _put(self, genotype: Genotype) -> None:
        """Take another chain. One that the visitor edited stays among their edits."""
        if self.chain.edited and self.chain.links:
            self.finalists.keep_edit(self.chain.links)
            session.current().spawn(self._draw_grid())
        self.chain.take(self.finalists.edits.get(genotype) or [*map(Link, genotype)])

    def _edited(self) -> None:
        self.picked = True
        self._on_edit()
        self._redraw()

    def _redraw(self) -> None:
        self._wanted += 1
        self._studio.present(None)
        if self.photos and not self._studio.previewing("large"):
            self._studio.preview("large", self._draw_large(), "" if self._live else "Drawing")

    async def _draw_large(self, is_result: bool = False) -> None:
        """Draw a draft and then the full picture, and go round again if more was asked for.

        A search has shown drafts already, so its result goes straight to the full picture.
        """
        drawn = None
        while drawn != self._wanted:
            straight = is_result and drawn is None
            drawn, (photo, draft, thumbnail) = self._wanted, self.photos
            look = self.chain.genotype, self.large.strength
            self.finalists.mark(look[0])
            if not straight:
                sketch, _ = await asyncio.gather(
                    session.compute(at_once, draft, *look),
                    self.chain.illustrate(thumbnail, look[1]),
                )
                self.large.show(sketch, photo)
            if not self._live and drawn == self._wanted:
                (image, features), _ = await asyncio.gather(
                    session.compute(previews.seen, photo, *look),
                    self.chain.illustrate(thumbnail, look[1]),
                )
                if drawn == self._wanted:
                    self.large.show(image, photo)
                    self._on_drawn(image, features, is_result)

    async def _draw_grid(self, pause: float = 0) -> None:
        await self.finalists.illustrate(self.photos[2])
        await asyncio.sleep(pause)
