"""The components that studios are built from. Their look is in site/styles/kit.css."""

from genart_web.ui.kit.base import Box, Fold, Html, Viewer, button, html
from genart_web.ui.kit.explain import how_it_works
from genart_web.ui.kit.files import FileDrop
from genart_web.ui.kit.form import Controls
from genart_web.ui.kit.pictures import Picture, Tile, Tiles

__all__ = [
    "Box",
    "Controls",
    "FileDrop",
    "Fold",
    "Html",
    "Picture",
    "Tile",
    "Tiles",
    "Viewer",
    "button",
    "how_it_works",
    "html",
]
