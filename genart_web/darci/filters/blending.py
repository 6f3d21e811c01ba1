"""Colours, and ways to lay one picture on another."""

import colorsys
import functools
from collections.abc import Sequence
from typing import TypeAlias, TypeVar

import numpy as np

from genart_web.imaging.pixels import Planes, from_hex

T = TypeVar("T")
Value: TypeAlias = Planes | float


def colour(hue: float, saturation: float = 1, value: float = 1) -> Planes:
    """One colour, shaped to broadcast over planes. Hue is in turns from red."""
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value), np.float32)[:, None, None]


def mix(under: Planes, over: Value, share: Value) -> Planes:
    """`under` with a `share` of `over`."""
    return under + (over - under) * share


def screen(under: Planes, light: Value) -> Planes:
    """Add light, as a second projector would."""
    return under + (1 - under) * light


def soft_light(under: Planes, change: Value) -> Planes:
    """Lighten or darken by `change` (-1 to 1), keeping black and white."""
    return under + under * (1 - under) * change


def smoothstep(values: Planes, start: float, end: float) -> Planes:
    """An S-curve from 0 at `start` to 1 at `end`."""
    share = ((values - start) * (1 / (end - start))).clip(0, 1)
    return share * share * (3 - 2 * share)


def zigzag(values: Planes) -> Planes:
    """0 at whole numbers, rising evenly to 1 halfway between them."""
    return 2 * np.abs(values - np.rint(values))


def pick(options: Sequence[T], share: float) -> T:
    """The option that a parameter from 0 to 1 stands for."""
    return options[min(int(share * len(options)), len(options) - 1)]


def ramp(values: Planes, colours: str) -> Planes:
    """Colour values from 0 to 1 along evenly spaced hexadecimal colours: "000000 ff8000"."""
    return _ramp_table(colours).take((values * 511 + 0.5).astype(np.intp), axis=1, mode="clip")


def grey(plane: Planes) -> Planes:
    """One plane as red, green and blue."""
    return np.stack([plane] * 3)


@functools.cache
def _ramp_table(colours: str) -> Planes:
    stops = from_hex(colours) / 255
    places = np.linspace(0, len(stops) - 1, 512)
    return np.array([np.interp(places, range(len(stops)), row) for row in stops.T], np.float32)
