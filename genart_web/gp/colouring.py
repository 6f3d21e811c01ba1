"""From an expression's values to colours."""

import functools
import math

import numpy as np

from genart_web.gp.genome import Palette
from genart_web.imaging.oklab import oklab_to_rgb, rgb_to_oklab
from genart_web.imaging.pixels import Planes, from_hex
from genart_web.measures.subject import Paletted, Swatches

_STEPS = 1024


def squashed(values: Planes) -> Planes:
    """v / (1 + |v|). Poles and overflows then cross a few bands, and do not turn into static."""
    size = np.abs(values)
    size += 1
    return np.divide(values, size, out=size)


def coloured(form: Planes, palette: Palette, shape: tuple[int, int]) -> Paletted:
    """The picture of `squashed` values. NaN takes the first colour."""
    steps = form * (palette.bands * _STEPS)
    # Whole turns are added to keep steps positive, where the cast rounds down.
    steps += (palette.phase % 1 + math.ceil(abs(palette.bands))) * _STEPS
    indices = steps.astype(np.intp)
    indices &= _STEPS - 1
    return Paletted(indices, _ring(palette.colours), shape)


@functools.lru_cache(maxsize=1024)
def _ring(colours: tuple[str, ...]) -> Swatches:
    return Swatches(from_oklab(to_oklab(colours) @ _blend(len(colours))))


@functools.cache
def _blend(count: int) -> Planes:
    """How much of each of `count` evenly spaced stops is in each step of the ring."""
    apart = np.abs(np.arange(_STEPS) * count / _STEPS - np.arange(count)[:, None])
    return np.maximum(1 - np.minimum(apart, count - apart), 0)


def to_oklab(colours: tuple[str, ...]) -> Planes:
    """L, a and b, with shape `(3, count)`, of colours written as #rrggbb."""
    return rgb_to_oklab(from_hex("".join(colours)).T / 255)


def from_oklab(lab: Planes) -> Planes:
    """8-bit colours, with shape `(count, 3)`."""
    return (oklab_to_rgb(lab).T * 255 + 0.5).astype(np.uint8, order="C")
