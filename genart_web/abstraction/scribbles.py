"""Pen lines, and the masks that they make for the graph cut (section 3.2)."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from genart_web.abstraction.masks import grown
from genart_web.core.errors import InputError
from genart_web.imaging.pixels import Planes

Lines: TypeAlias = Sequence[Sequence[Sequence[float]]]
"""Each line is a list of (x, y), in shares of the picture's width and height."""

MAX_POINTS = 20_000
MAX_LENGTH = 500
"""Of one pen's lines together, in sides of the picture."""

_MALFORMED = "A scribble must be a list of (x, y) points, each from 0 to 1."
_TOO_MUCH = "That is more scribbling than a cut can use. Undo some of it: a few lines are enough."


def checked_lines(lines: Lines) -> list[Planes]:
    """Each line's points as an array, moved into the picture, or `InputError`."""
    try:
        too_many = sum(map(len, lines)) > MAX_POINTS
        arrays = [] if too_many else [np.asarray(line, np.float64) for line in lines]
    except (TypeError, ValueError):
        raise InputError(_MALFORMED) from None
    if any(p.shape[1:] != (2,) or not p.size or np.isnan(p).any() for p in arrays):
        raise InputError(_MALFORMED)
    arrays = [points.clip(0, 1) for points in arrays]
    if too_many or sum(_along(points)[-1] for points in arrays) > MAX_LENGTH:
        raise InputError(_TOO_MUCH)
    return arrays


def scribbled(lines: Lines, shape: tuple[int, ...]) -> Planes:
    """The mask of pen lines on a picture of `shape`.

    >>> scribbled([[(0, 0.5), (0.6, 0.5)]], (2, 4)).astype(int).tolist()
    [[0, 0, 0, 0], [1, 1, 1, 0]]
    """
    height, width = shape[:2]
    mask = np.zeros((height, width), bool)
    for line in checked_lines(lines):
        points = line * (width, height)
        along = _along(points)
        at = np.linspace(0, along[-1], int(along[-1]) + 2)
        x, y = (np.interp(at, along, values).astype(np.intp) for values in points.T)
        mask[y.clip(0, height - 1), x.clip(0, width - 1)] = True
    return grown(mask, max(height, width) // 200)


def _along(points: Planes) -> Planes:
    """How far a line has come at each point, a step counting as its longer component."""
    return np.append(0, np.abs(np.diff(points, axis=0)).max(axis=1).cumsum())
