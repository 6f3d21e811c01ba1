"""Laying strokes on canvas.

A painter's order would shade every pixel of every stroke, though most end up covered. Here the
canvas is cut into tiles. All tiles take their top stroke at once, then the one beneath it, and a
tile drops out as soon as hardly any light gets through (`HIDDEN`).
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from genart_web.abstraction.brushes import ROWS, marks
from genart_web.abstraction.strokes import Strokes
from genart_web.abstraction.tiles import POWERS, TILE, Frames, frames, polynomials, touches
from genart_web.core.errors import InputError
from genart_web.imaging.pixels import MAX_PIXELS, Image, Planes, to_image
from genart_web.imaging.relief import light
from genart_web.imaging.resample import resize

HIDDEN = 1 / 100
"""No more strokes are laid on a tile once they would show less than this, on average."""
BAND = 800_000
"""Pixels of canvas held at a time."""

_TILES_AT_ONCE = 384
_THREADS = 380
"""Threads of canvas along its longer side."""


class Coat(NamedTuple):
    """Paint on some rows of the canvas."""

    paint: Planes
    """Planes of red, green, blue and height, each multiplied by the cover."""
    clear: Planes
    """The share of each pixel that the paint leaves uncovered."""


def render(strokes: Strokes, size: tuple[int, int], rows: slice = slice(None)) -> Image:
    """The lit painting at `(height, width)`, or only some `rows` of it, which join exactly."""
    if min(size) < 1 or size[0] * size[1] > MAX_PIXELS:
        raise InputError(
            f"A canvas must have from 1 pixel to {MAX_PIXELS // 10**6} megapixels, "
            f"but this is {size[1]} × {size[0]}."
        )
    top, bottom, _ = rows.indices(size[0])
    step = max(TILE, BAND // size[1])
    image = np.empty((bottom - top, size[1], 3), np.uint8)
    for first in range(top, bottom, step):
        last = min(first + step, bottom)
        # The lighting of a row depends on its neighbours.
        band = slice(max(first - 1, 0), min(last + 1, size[0]))
        lit = finish(lay(strokes, size, band), strokes, size, band)
        image[first - top : last - top] = lit[first - band.start : last - band.start]
    return image


def lay(strokes: Strokes, size: tuple[int, int], rows: slice) -> Coat:
    """The paint that the strokes leave on `rows`."""
    table, scale, brush = strokes.table, max(size), marks(strokes.brushes)
    top = rows.start // TILE
    tall, wide = -(-rows.stop // TILE) - top, -(-size[1] // TILE)
    touched = touches(table, scale, top, (tall, wide))
    placed = frames(table, scale)
    terms, loaded = polynomials(placed, touched), loads(table, placed, scale)
    # Each tile's strokes lie together in `order`, from the one at `floors` to the top one.
    order = np.argsort(touched.tiles.astype(np.min_scalar_type(tall * wide)), kind="stable")
    counts = np.bincount(touched.tiles, minlength=tall * wide)
    floors = counts.cumsum() - counts
    tooth = grain(scale, slice(top * TILE, (top + tall) * TILE), wide * TILE)
    tooth = tooth.reshape(tall, TILE, wide, TILE).swapaxes(1, 2).reshape(-1, TILE**2)
    state = np.zeros((5, tall * wide, TILE**2), np.float32)
    state[4] = 1

    queue = (floors + counts - 1)[counts > 0]
    while len(queue):
        now, queue = queue[:_TILES_AT_ONCE], queue[_TILES_AT_ONCE:]
        pairs = order.take(now)
        tiles, term = touched.tiles.take(pairs), terms.take(pairs, axis=0)
        load = loaded.take(touched.strokes.take(pairs), axis=0).T[..., None]
        along = np.einsum("nk,kp->np", term[:, :3], POWERS[:3])
        across = np.einsum("nk,kp->np", term[:, 3:9], POWERS)
        cover, values = shade(load, along, across, tooth.take(tiles, axis=0), brush)

        laid = state.take(tiles, axis=1)
        cover *= laid[4]
        laid[4] -= cover
        for plane, value in zip(laid, values, strict=False):
            value *= cover
            plane += value
        state[:, tiles] = laid
        deeper = (now > floors.take(tiles)) & (laid[4].sum(axis=1) > HIDDEN * TILE**2)
        queue = np.concatenate([now[deeper] - 1, queue])

    whole = state.reshape(5, tall, wide, TILE, TILE).swapaxes(2, 3).reshape(5, tall * TILE, -1)
    whole = whole[:, rows.start - top * TILE : rows.stop - top * TILE, : size[1]]
    return Coat(whole[:4], whole[4])


def loads(table: Planes, placed: Frames, scale: int) -> Planes:
    """What `shade` needs to know of each stroke, as one row."""
    columns = placed.first_column, placed.first_column + placed.columns - 1
    # The edge of a wet stroke is never sharper than a fortieth of its half-width.
    sharpness = 1 / (1 / (table["half_width"] * scale) + 1 / 40)
    body = sharpness, table["opacity"], table["thickness"] * scale
    return np.column_stack([*columns, *body, table["colour"], table["second"] - table["colour"]])


def shade(
    load: Any, along: Planes, across: Planes, tooth: Planes, brush: Planes
) -> tuple[Planes, list[Planes]]:
    """A stroke's cover, and its red, green, blue and height, at rows and columns of its mark.

    `along` and `across` are overwritten. A mark's outermost rows and columns are empty.
    """
    first, last, sharpness, opacity, thickness, *colours = load
    row = np.floor(along.clip(0, ROWS - 1, out=along))
    along -= row
    np.minimum(np.maximum(across, first, out=across), last, out=across)
    row *= brush.shape[1]
    row += np.floor(across, out=across)
    found = brush.reshape(-1, 8).take(row.astype(np.intp), axis=0, mode="clip")

    def tabled(value: int) -> Planes:
        result = found[..., value + 4] * along
        result += found[..., value]
        return result

    cover, paint, height, second = map(tabled, range(4))
    cover *= sharpness
    cover += 0.5
    # A full brush covers everything. A dry one catches only the tops of the threads.
    paint += tooth
    np.minimum(cover, paint, out=cover).clip(0, 1, out=cover)
    cover *= opacity
    height *= thickness
    values = [second * step for step in colours[3:]]
    for value, colour in zip(values, colours, strict=False):
        value += colour
    return cover, [*values, height]


def finish(coat: Coat, strokes: Strokes, size: tuple[int, int], rows: slice) -> Image:
    """A coat of paint over the wash and the canvas, under a lamp."""
    tooth = grain(max(size), rows, size[1])
    colour = resize(strokes.wash, size, rows=rows)
    colour *= coat.clear * (1 + 0.16 * tooth)
    colour += coat.paint[:3]
    thread = max(size) / _THREADS
    showing = 1 / (1 + np.square(coat.paint[3] * (4.5 / thread)))
    height = coat.paint[3] + tooth * (0.022 + 0.13 * showing) * thread
    return to_image(light(colour, height, strength=0.34, gloss=0.13))


def grain(scale: int, rows: slice, width: int) -> Planes:
    """The height of plain-woven linen, about ±0.3. It fades where it is too fine to draw."""
    warp, weft = _threads(scale, 0)[:, :width], _threads(scale, 1)[[0, 2, 1, 4, 3], rows]
    return np.einsum("ky,kx->yx", 0.3 * weft, warp)


@functools.lru_cache(maxsize=8)
def _threads(scale: int, seed: int) -> Planes:
    """Along one side: the weave's wave, the threads' gauges and swelling, fibres and slubs."""
    draws = np.random.default_rng(seed).standard_normal((5, 4 * _THREADS))
    at = (np.arange(scale + TILE) + 0.5) * (_THREADS / scale)

    def noise(draw: int, per_thread: float) -> Planes:
        return np.interp(at * per_thread, np.arange(draws.shape[1]), draws[draw])

    def fade(per_thread: float) -> float:
        return min(max(scale / _THREADS / per_thread / 1.5 - 0.8, 0), 1)

    phase = np.pi * (at + 0.2 * noise(0, 1))
    wave, gauge = 0.7 * np.sin(phase), 0.3 * noise(1, 1) - 0.3 * np.cos(2 * phase)
    swell, fibres = 0.8 + 0.5 * noise(2, 0.2), 0.3 * fade(3) * noise(3, 3)
    return np.array([fade(1) * wave, fade(1) * gauge, swell, fibres, noise(4, 1.3)], np.float32)
