"""The large view: one picture to pan and zoom, with its scores and its expression."""

from collections.abc import Callable
from typing import Any

from genart_web.core.recipe import Recipe
from genart_web.gp import VERSION, Evolution, unparse
from genart_web.gp.export import drawn
from genart_web.gp.framing import Framed, View
from genart_web.gp.rendering import Canvas
from genart_web.gp.scoring import report
from genart_web.imaging.pixels import Image
from genart_web.measures import MEASURES
from genart_web.ui import session
from genart_web.ui.kit import Html, Picture, Viewer, html
from genart_web.ui.library import Artwork

_SKETCH, _FULL = Canvas(420, 420), Canvas(1024, 1024)
_PANNING = (
    'data-pan="pan" data-moved="{}" tabindex="0" role="group" '
    'aria-label="Drag, pinch or scroll to pan and zoom, or use the arrow keys, plus and minus"'
)


class LargeView(Viewer):
    """Shows a quick sketch first, and then the picture that is downloaded."""

    def __init__(self, on_pan: Callable[[list[float]], Any]) -> None:
        super().__init__()
        self.picture = Picture("The chosen picture")
        self.view = self.picture.view.on("pan", on_pan)
        self.expression = Html()
        self._shown: tuple[Framed, Evolution] | None = None
        self._caption = ""

    async def sketch(self, framed: Framed, settings: Evolution) -> None:
        """Show a picture quickly, unless it is on show already."""
        if (framed, settings) != self._shown:
            scores = await session.compute(report, framed.flat, settings)
            image = await session.complete(drawn(framed.flat, _SKETCH, samples=1))
            facts = [
                html("<span>{} <b>{:.2f}</b> {}</span>", MEASURES[n].label, v, MEASURES[n].unit)
                for n, v in scores.items()
            ]
            self._shown, self._caption = (
                (framed, settings),
                html('<span class="scores">{}</span>', facts),
            )
            self._show(image, framed)
            self.expression.show(html("<pre>{}</pre>", unparse(framed.genome, width=40)))

    async def finished(self, framed: Framed, settings: Evolution, title: str) -> Artwork:
        """Show a picture at full size, and return it with its recipe."""
        await self.sketch(framed, settings)
        made = await artwork(framed, settings, title)
        self._show(made.image, framed)
        return made

    def _show(self, image: Image, framed: Framed) -> None:
        moved = str(framed.view != View()).lower()
        self.picture.show(image, self._caption, attributes=html(_PANNING, moved))


async def artwork(framed: Framed, settings: Evolution, title: str) -> Artwork:
    """A picture at full size, with its recipe."""
    image = await session.complete(drawn(framed.flat, _FULL))
    return Artwork(image, recipe(framed, settings), title)


def recipe(framed: Framed, settings: Evolution) -> Recipe:
    """What draws this picture again."""
    return Recipe("evolve", VERSION, settings.to_dict(), framed.to_dict())
