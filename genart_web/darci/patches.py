"""The parts of a large photo that one strip of a bent picture shows.

A swirl draws one strip from half the photo's rows, but from a narrow band across them. A rehearsal
on the overview finds that band, and a worker is sent only the patches that cover it.
"""

import dataclasses
import math

import numpy as np

from genart_web.darci.filters.canvas import Canvas
from genart_web.imaging.pixels import Image, Planes, to_planes
from genart_web.imaging.warp import bilinear

_GRID = 64
"""The photo is this many patches high and wide, at most."""
_LINES = 256
"""Reads are noted for this many bands of the result."""


def _patch_size(size: tuple[int, ...]) -> tuple[int, int]:
    return math.ceil(size[0] / _GRID), math.ceil(size[1] / _GRID)


class Rehearsal(Canvas):
    """The overview of a photo of `full_size`, which notes where a filter reads it."""

    def __init__(self, overview: Image, full_size: tuple[int, int]) -> None:
        super().__init__(to_planes(overview))
        self._scales = np.divide(full_size, self.size) / _patch_size(full_size)
        self.reads: Planes | None = None
        """For each band of the result, which patches it reads. None if no pixel moved."""

    def _read(self, rows: Planes, columns: Planes) -> Planes:
        if self.reads is None:
            self.reads = np.zeros((_LINES, _GRID, _GRID), bool)
        lines = np.arange(self.size[0])[:, None] * _LINES // self.size[0]
        down, across = (
            ((places + 0.5) * float(scale)).astype(np.intp).clip(0, _GRID - 1)
            for places, scale in zip((rows, columns), self._scales, strict=True)
        )
        self.reads[lines, down, across] = True
        return super()._read(rows, columns)


@dataclasses.dataclass(frozen=True)
class Patches:
    """Some patches of a photo, each with the first row and column of its neighbours."""

    size: tuple[int, int]
    places: Planes
    """The row and column of each patch in the grid."""
    pixels: Image

    @classmethod
    def cut(cls, photo: Image, reads: Planes, rows: range) -> "Patches":
        """What `rows` of the result need, by a rehearsal's `reads`, with a margin of one patch."""
        height, width = photo.shape[:2]
        first, last = rows.start * _LINES // height, rows.stop * _LINES // height
        wanted = np.pad(reads[max(first - 1, 0) : last + 2].any(axis=0), 1)
        wanted = wanted[:-2] | wanted[1:-1] | wanted[2:]
        wanted = wanted[:, :-2] | wanted[:, 1:-1] | wanted[:, 2:]
        tall, wide = _patch_size(photo.shape)
        places = np.argwhere(wanted)
        pixels = np.zeros((max(len(places), 1), tall + 1, wide + 1, 3), np.uint8)
        for patch, (top, left) in zip(pixels, (places * (tall, wide)).tolist(), strict=False):
            part = photo[top : top + tall + 1, left : left + wide + 1]
            patch[: part.shape[0], : part.shape[1]] = part
        return cls((height, width), places, pixels)

    def read(self, overview: Image, rows: Planes, columns: Planes) -> Planes:
        """The photo's planes at fractional rows and columns.

        A stray pixel that the rehearsal was too coarse to foresee is read from the overview.
        """
        (height, width), (tall, wide) = self.size, _patch_size(self.size)
        rows, columns = rows.clip(0, height - 1), columns.clip(0, width - 1)
        down, across = np.floor(rows / tall), np.floor(columns / wide)
        tops = np.full((_GRID, _GRID), -1, np.float32)
        tops[*self.places.T] = np.arange(len(self.places)) * (tall + 1)
        top = tops[down.astype(np.intp), across.astype(np.intp)]
        stack = np.ascontiguousarray(np.moveaxis(self.pixels.reshape(-1, wide + 1, 3), -1, 0))
        levels = bilinear(stack, top + (rows - down * tall), columns - across * wide)
        if (stray := top < 0).any():
            y, x = (np.broadcast_to(places, top.shape)[stray] + 0.5 for places in (rows, columns))
            y, x = y * (overview.shape[0] / height), x * (overview.shape[1] / width)
            levels[:, stray] = bilinear(np.moveaxis(overview, -1, 0), y - 0.5, x - 0.5)
        levels *= 1 / 255
        return levels
