"""A small drawing, kept as its strokes."""

import itertools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from genart_web.core.errors import InputError
from genart_web.imaging.pixels import Image, from_hex

SIDE = 384
MAX_STROKES, MAX_POINTS = 1000, 5000
MAX_LENGTH = 600 * SIDE
"""Of all the strokes together, in pixels."""
INKS = {
    "Black": "#1c1b24",
    "Blue": "#24508f",
    "Green": "#2f9078",
    "Red": "#d6402a",
    "Yellow": "#f2b632",
    "White": "#f6f1e7",
}
BRUSHES = {"Fine": 2.5, "Broad": 14, "Soft": 46}
"""The radius of each, in pixels."""


class Stroke(NamedTuple):
    """`points` are x and y in turn, in pixels. A `mirrored` stroke is drawn on both sides."""

    ink: str
    brush: str
    mirrored: bool
    points: tuple[int, ...]


def traced(places: Sequence[Sequence[float]]) -> tuple[int, ...]:
    """A stroke's points from the pointer's, which run from 0 to 1 and are closer than is needed."""
    pixels = [[round(min(max(part, -0.2), 1.2) * SIDE) for part in place] for place in places]
    kept = pixels[:1]
    for pixel in pixels[1:]:
        if math.dist(pixel, kept[-1]) >= 5 or pixel is pixels[-1]:
            kept.append(pixel)
    return tuple(itertools.chain(*kept))


def checked_strokes(found: Any) -> tuple[Stroke, ...]:
    """Strokes from JSON or from the pad, or `InputError`."""
    try:
        too_many = len(found) > MAX_STROKES or sum(len(s[3]) for s in found) > 2 * MAX_POINTS
        strokes = tuple(
            Stroke(ink, brush, mirrored, tuple(points))
            for ink, brush, mirrored, points in (() if too_many else found)
        )
        sound = all(
            stroke.ink in INKS
            and stroke.brush in BRUSHES
            and type(stroke.mirrored) is bool
            and stroke.points
            and len(stroke.points) % 2 == 0
            and all(type(part) is int and abs(part) <= 2 * SIDE for part in stroke.points)
            for stroke in strokes
        )
    except (LookupError, TypeError, ValueError):
        sound = False
    if not sound:
        raise InputError("This drawing is damaged, so it cannot be opened.")
    if too_many or sum(math.dist(*ends) for s in strokes for ends in _segments(s)) > MAX_LENGTH:
        raise InputError("The pad is full. Undo a stroke, or clear it.")
    return strokes


def drawn(strokes: Sequence[Stroke]) -> Image:
    """The pad's picture."""
    sheet = np.full((SIDE, SIDE, 3), _colour("White"))
    for stroke in strokes:
        radius = BRUSHES[stroke.brush]
        reach = math.ceil(radius) + 1
        nearest = np.full((SIDE, SIDE), np.inf, np.float32)
        for start, end in _segments(stroke):
            _approach(nearest, start, end, reach)
        rows = _span(stroke.points[1::2], reach)
        nearest, band = nearest[rows], sheet[rows]
        if stroke.mirrored:
            nearest = np.minimum(nearest, nearest[:, ::-1])
        touched = nearest < (radius + 0.5) ** 2
        inside = radius + 0.5 - np.sqrt(nearest[touched])
        if stroke.brush == "Soft":
            cover = 0.85 * np.sin(inside / (radius + 0.5) * (np.pi / 2)) ** 2
        else:
            cover = np.minimum(inside, 1)
        for channel, ink in enumerate(_colour(stroke.ink)):
            under = band[..., channel][touched]
            band[..., channel][touched] = under + (ink - under) * cover
    return (sheet + 0.5).astype(np.uint8)


def _colour(ink: str) -> Any:
    return from_hex(INKS[ink])[0].astype(np.float32)


def _segments(stroke: Stroke) -> list[tuple[Any, Any]]:
    points = list(zip(stroke.points[::2], stroke.points[1::2], strict=True))
    return list(itertools.pairwise(points)) or [(points[0], points[0])]


def _span(places: Sequence[int], reach: int) -> slice:
    """The rows, or the columns, of the pad that lie within `reach` of these."""
    return slice(*(min(max(edge, 0), SIDE) for edge in (min(places) - reach, max(places) + reach)))


def _approach(nearest: Any, start: Any, end: Any, reach: int) -> None:
    """Lower each pixel's squared distance to that from a segment, as far as `reach` around it."""
    columns, rows = (_span(ends, reach) for ends in zip(start, end, strict=True))
    x = np.arange(columns.start, columns.stop, dtype=np.float32) + (0.5 - start[0])
    y = np.arange(rows.start, rows.stop, dtype=np.float32)[:, None] + (0.5 - start[1])
    across, down = end[0] - start[0], end[1] - start[1]
    along = np.clip((x * across + y * down) / max(across**2 + down**2, 1), 0, 1)
    window = nearest[rows, columns]
    np.minimum(window, (x - along * across) ** 2 + (y - along * down) ** 2, out=window)
