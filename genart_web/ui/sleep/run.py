"""A run of the swarm as the studio holds it, and the pictures that can be made of it."""

import dataclasses

import numpy as np

from genart_web import eeg, kants
from genart_web.core.jobs import Batch, Job, Step
from genart_web.core.memory import MB
from genart_web.core.recipe import Attachment, Recipe
from genart_web.imaging.pixels import Image
from genart_web.kants import export, picture
from genart_web.kants.drawing import Together
from genart_web.kants.picture import Canvas
from genart_web.ui.library import Artwork
from genart_web.ui.sleep.classes import Classes
from genart_web.ui.sleep.night import Night
from genart_web.ui.sleep.plan import ALL, MIX, ONE, View, described

SIDE = 1600
HISTORY_BYTES = 100 * MB


@dataclasses.dataclass(eq=False)
class Painting:
    """The nights as they were at Start, and as many of their iterations as memory allows."""

    nights: list[Night]
    swarm: kants.Swarm
    height: str
    locked: kants.Scale | None
    history: list[Together] = dataclasses.field(default_factory=list)
    classes: list[Classes] = dataclasses.field(default_factory=list)
    _stride: int = 1

    def table(self, night: int) -> eeg.Table:
        """One night's table."""
        table = self.nights[night].table
        assert table is not None
        return table

    def add(self, snapshot: Together) -> None:
        """Keep an iteration. Where there are too many, only every second, fourth… stays."""
        each = sum(5 * len(one.image) ** 2 + one.positions.nbytes for one in snapshot.drawings)
        if (len(self.history) + 1) * each > HISTORY_BYTES and len(self.history) > 2:
            self._stride *= 2
        kept = [one for one in self.history if one.drawings[0].iteration % self._stride == 0]
        self.history = [*kept, snapshot]

    def until(self, view: View) -> list[Together]:
        """The iterations that were kept, up to the one on show."""
        return [one for one in self.history if one.drawings[0].iteration <= view.iteration]

    def fitted(self, view: View) -> View:
        """A view that names only nights and iterations that there are."""
        count = len(self.nights)
        nights = {key: getattr(view, key) % count for key in ("night", "red", "green", "blue")}
        mode = view.mode if count > 1 else ONE
        iteration = self.until(view)[-1].drawings[0].iteration
        ants = view.ants and mode != MIX
        return View(**nights, mode=mode, iteration=iteration, ants=ants)

    def shown(self, view: View) -> list[int]:
        """The nights that have a picture of their own in this view."""
        return {ONE: [view.night], ALL: list(range(len(self.nights))), MIX: []}[view.mode]

    def canvases(self, view: View, snapshot: Together) -> list[Canvas]:
        """What a view is rendered from."""
        drawings = snapshot.drawings
        if view.mode == MIX:
            mixed = kants.mix(drawings[view.red], drawings[view.green], drawings[view.blue])
            return [Canvas(mixed, drawings[view.red].height)]
        return [Canvas(drawings[at].image, drawings[at].height) for at in self.shown(view)]

    def sketch(self, view: View) -> Image:
        """A view at once, at about one pixel a cell."""
        snapshot = self.until(view)[-1]
        canvases = self.canvases(view, snapshot)
        room = 800 // picture.grid_of(len(canvases))[1]
        step = -(-self.swarm.size // room)
        if view.ants:
            side = max(room * 3 // 4, 16)
            parts = [(snapshot.drawings[at], self.classes[at].inks) for at in self.shown(view)]
            return picture.side_by_side([picture.dotted(*part, side) for part in parts])
        return picture.side_by_side([canvas.image[::step, ::step] for canvas in canvases])

    def finishing(self, view: View) -> Step[Image]:
        """A view at full size."""
        snapshot = self.until(view)[-1]
        canvases = self.canvases(view, snapshot)
        across = picture.grid_of(len(canvases))[1]
        side = max(SIDE, self.swarm.size) if across == 1 else SIDE * 5 // 4 // across
        if view.ants:
            parts = [(snapshot.drawings[at], self.classes[at].inks) for at in self.shown(view)]
            images = yield Batch(Job(picture.dotted, *part, side) for part in parts)
        else:
            images = yield from export.rendered(canvases, side)
        return picture.side_by_side(images)

    def recipe(self, view: View) -> Recipe:
        """All that makes a view again, given the same tables."""
        genome = {"view": view.to_dict(), "height": self.height}
        if self.locked:
            genome["scale"] = self.locked.to_json()
        source = {"nights": [described(night) for night in self.nights]}
        return Recipe("sleep", kants.VERSION, self.swarm.to_dict(), genome, source)

    def title(self, view: View) -> str:
        """A few words that name no file of the visitor's."""
        if view.mode == ONE:
            return eeg.SAMPLES.get(self.nights[view.night].sample, "Sleep drawing")
        return "Nights mixed" if view.mode == MIX else f"{len(self.nights)} nights side by side"

    def artwork(self, view: View, image: Image) -> Artwork:
        """A finished view."""
        return Artwork(image, self.recipe(view), self.title(view), self.attachments)

    @property
    def attachments(self) -> dict[str, Attachment]:
        """The visitor's own tables, by their places among the nights."""
        return {str(at): night.kept for at, night in enumerate(self.nights) if night.kept}


def stripes(colours: Image) -> Image:
    """A table before it is drawn: its rows in order, each as a stripe in its ant's colour."""
    side = 1000
    line = colours[np.arange(side) * len(colours) // side]
    return np.ascontiguousarray(np.broadcast_to(line, (side * 2 // 3, side, 3)))
