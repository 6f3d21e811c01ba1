"""Bokeh plots in the page's look. Their greys read well on both the light and the dark ground."""

from typing import Any

from bokeh.plotting import figure
from panel.pane import Bokeh

from genart_web.ui.kit.base import Box, Html, Unstyled, Viewer, html

ACCENT = "#d2602f"
GREY = "#85827c"
SERIES = (ACCENT, "#3f87b8", "#4d9b6a", "#b88a1c", "#9a6bb8", "#c9567f", "#3aa3a3", GREY)


class _Pane(Unstyled, Bokeh):
    pass


class Plot(Viewer):
    """A titled `figure` to draw on. `options` are those of `bokeh.plotting.figure`."""

    def __init__(self, title: str, x: str, y: str, height: int = 180, **options: Any) -> None:
        super().__init__()
        self.figure = plot = figure(
            x_axis_label=x,
            y_axis_label=y,
            height=height,
            sizing_mode="stretch_width",
            toolbar_location=None,
            background_fill_color=None,
            border_fill_color=None,
            outline_line_color=None,
            **{"tools": "", **options},
        )
        for axis in plot.axis:
            axis.update(
                axis_line_color=GREY, major_tick_line_color=None, minor_tick_line_color=None
            )
            for text in ("axis_label_text", "major_label_text"):
                look = {"color": GREY, "font": "Inter", "font_size": "11px", "font_style": "normal"}
                axis.update(**{f"{text}_{name}": value for name, value in look.items()})
        for grid in plot.grid:
            grid.update(grid_line_color=GREY, grid_line_alpha=0.15)
        self.view = Box(
            Html(html('<p class="small">{}</p>', title)), _Pane(plot, margin=0), classes="plot"
        )
