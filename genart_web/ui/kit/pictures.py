"""One large picture, and a grid of small ones."""

import dataclasses
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from genart_web.imaging.pixels import Image
from genart_web.ui.kit.base import Html, Viewer, html
from genart_web.ui.session import picture_url


class Picture(Viewer):
    """A picture as large as its place allows. Handlers for pointing and dragging go on `view`."""

    def __init__(self, alt: str) -> None:
        super().__init__()
        self.view = Html(classes="picture")
        self._alt = alt
        self._image: Image | None = None
        self._url = ""

    def show(
        self,
        image: Image,
        caption: str = "",
        overlay: str = "",
        attributes: str = "",
        hold: Sequence[str] = (),
    ) -> None:
        """Show `image`, with markup such as an `<svg>` laid over it and `attributes` on its frame.

        Showing the same array again only changes the rest. `hold` is as for `Html.show`.
        """
        if image is not self._image:
            self._image, self._url = image, picture_url(image)
        template = (
            '<div class="room"><div class="frame" style="--ratio:{ratio:.5f}" {attributes}>'
            '<img src="{url}" alt="{alt}" draggable="false">{overlay}</div></div>'
            '<div class="caption">{caption}</div>'
        )
        ratio = image.shape[1] / image.shape[0]
        parts = {"attributes": attributes, "overlay": overlay, "caption": caption or "\xa0"}
        self.view.show(html(template, ratio=ratio, url=self._url, alt=self._alt, **parts), hold)


@dataclasses.dataclass(frozen=True)
class Tile:
    """A picture in a grid. `picture` is an image, or an address for one."""

    key: str
    picture: Any
    label: str
    captioned: bool = False


class Tiles(Viewer):
    """A grid of pictures to choose from. The CSS variables --tile and --tile-ratio shape it."""

    def __init__(self, on_choose: Callable[[str], Any], classes: str = "") -> None:
        super().__init__()
        self.view = Html(classes=f"tiles {classes}").on("choose", on_choose)
        self._tiles: Sequence[Tile] = []
        self._urls: dict[int, tuple[Any, str]] = {}

    def show(self, tiles: Sequence[Tile], chosen: Collection[str] = ()) -> None:
        """Show the tiles. Arrays that were already on show are not sent again."""
        self._urls = {
            id(tile.picture): self._urls.get(id(tile.picture))
            or (
                tile.picture,
                tile.picture if isinstance(tile.picture, str) else picture_url(tile.picture),
            )
            for tile in tiles
        }
        self._tiles = tiles
        self.mark(chosen)

    def mark(self, keys: Iterable[str]) -> None:
        """Outline these tiles as chosen."""
        chosen = set(keys)
        template = (
            '<button type="button" class="tile" data-action="choose" data-value="{0.key}" '
            'aria-pressed="{1}" aria-label="{0.label}" title="{0.label}">'
            '<img src="{2}" alt="" draggable="false">{3}</button>'
        )
        self.view.show(
            [
                html(
                    template,
                    tile,
                    str(tile.key in chosen).lower(),
                    self._urls[id(tile.picture)][1],
                    html("<span>{}</span>", tile.label) if tile.captioned else "",
                )
                for tile in self._tiles
            ]
        )
