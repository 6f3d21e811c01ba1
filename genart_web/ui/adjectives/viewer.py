"""The large picture, its comparison with the photo, and the strength of its chain."""

from collections.abc import Callable
from typing import Any

from genart_web.imaging.pixels import Image
from genart_web.ui import session
from genart_web.ui.kit import Html, Picture, Viewer, button, html


class LargeView(Viewer):
    """`tools` is the row below the picture. `on_strength` is called when `strength` changes."""

    def __init__(self, on_strength: Callable[[], Any]) -> None:
        super().__init__()
        self.strength = 1.0
        self._on_strength = on_strength
        self._picture = Picture("The photo after its filters")
        self._picture.view.on("divide", self._divide)
        self.tools = Html(classes="row spread").on("compare", self._compare)
        self.tools.on("strength", self._set_strength)
        self._photo: Image | None = None
        self._photo_url = ""
        self._image: Image | None = None
        self._words: list[str] = []
        self._division: float | None = None

    def show(self, image: Image, photo: Image) -> None:
        """Show a result, and say what it is compared with."""
        if photo is not self._photo:
            self._photo, self._photo_url = photo, ""
        self._image = image
        self._draw()

    def describe(self, words: list[str]) -> None:
        """Caption the picture with DARCI's words for it."""
        if words != self._words:
            self._words = words
            self._draw()

    def _compare(self, _: str) -> None:
        self._division = 50 if self._division is None else None
        self._draw()

    def _divide(self, percent: float) -> None:
        self._division = percent
        self._draw()

    def _set_strength(self, percent: float) -> None:
        self.strength = percent / 100
        self._on_strength()

    def _draw(self) -> None:
        if self._image is None or self._photo is None:
            return
        overlay = ""
        if self._division is not None:
            self._photo_url = self._photo_url or session.picture_url(self._photo)
            overlay = html(
                '<img src="{0}" alt="The photo as it was" style="clip-path:inset(0 {1}% 0 0)">'
                '<div class="adjectives-divider" style="left:{2}%"></div>'
                '<input class="adjectives-wipe" type="range" name="divide" min="0" max="100" '
                'value="{2}" aria-label="Divide before and after" data-live>',
                *(self._photo_url, 100 - self._division, self._division),
            )
        caption = f"DARCI sees: {', '.join(self._words)}" * bool(self._words)
        self._picture.show(self._image, caption, overlay, hold=[self._photo_url])
        strength = html(
            '<label class="field adjectives-strength"><span class="caption">Strength</span>'
            '<input type="range" name="strength" aria-label="Strength" min="0" max="100" '
            'value="{0}" data-live><output aria-hidden="true"><span>{0}</span>%</output></label>',
            round(self.strength * 100),
        )
        comparing = self._division is not None
        self.tools.show(
            [strength, button("Before and after", "compare", kind="chip", pressed=comparing)]
        )

    def __panel__(self) -> Html:
        return self._picture.view
