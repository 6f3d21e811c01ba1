"""Applying a chain to a photo of any size, in strips where the photo is large.

Blurs and other wide effects are worked out on an overview and enlarged, since their sizes are
relative to the picture. Colour, bending and patterns are worked out at every pixel.
"""

import dataclasses
import functools
import math
from collections.abc import Callable, Generator
from concurrent.futures import Executor
from numbers import Real
from typing import Any

import numpy as np

from genart_web.core.errors import InputError
from genart_web.core.export import Export
from genart_web.core.jobs import Batch, Engine, Job, Step, call, drive, last
from genart_web.darci.filters import FILTERS
from genart_web.darci.filters.canvas import Canvas, Strip
from genart_web.darci.genotype import Gene, Genotype, checked_genotype, express
from genart_web.darci.patches import Patches, Rehearsal
from genart_web.imaging import png
from genart_web.imaging.pixels import Image, Planes, checked_image, to_image, to_planes
from genart_web.imaging.resample import resize_image

OVERVIEW_PIXELS = 800_000
STRIP_PIXELS = 1024 * 1024
_STRIPS_AT_ONCE = 4

Finish = Callable[[Image], Any]
"""What a job makes of a finished strip before it sends it back."""


def render(
    image: Image, genotype: Genotype, *, strength: float = 1.0, executor: Executor | None = None
) -> Image:
    """`image` after a chain, at its own size. `strength`, from 0 to 1, weakens every filter.

    >>> render(np.full((2, 3, 3), 55, np.uint8), [("negative", [0])])[0, 0].tolist()
    [200, 200, 200]
    """
    chain = checked_genotype(genotype)
    strips = _strips(checked_image(image), chain, checked_strength(strength), np.asarray)

    def engine() -> Engine[Any]:
        yield np.concatenate((yield from strips))

    return last(drive(engine(), executor))


def checked_strength(strength: Any) -> float:
    """The same number, or an `InputError`."""
    if not isinstance(strength, Real) or strength < 0 or not strength <= 1:
        raise InputError("The strength must be a number from 0 to 1.")
    return float(strength)


def png_engine(photo: Image, genotype: Genotype, strength: float) -> Engine[Export]:
    """Write the filtered photo as a PNG of the photo's size."""
    strips = _strips(photo, genotype, strength, png.compress)
    del photo  # So that it can be freed after the first pass.
    yield Export(1, png.join((yield from strips)))


def at_once(image: Image, genotype: Genotype, strength: float = 1) -> Image:
    """A small image after a chain."""
    return to_image(express(genotype, to_planes(image), strength))


@dataclasses.dataclass
class _Pass:
    """Filters that run together on each strip. Only the first may read other rows."""

    reads: Planes | None = None
    """Where the first does so: see `Rehearsal.reads`."""
    stages: list[tuple[Gene, Image]] = dataclasses.field(default_factory=list)
    """Each filter, with an overview of what it is given."""

    def job(self, photo: Image, rows: range, strength: float, finish: Finish) -> Job:
        """The job of one strip, which holds no more of the photo than it needs."""
        patches = None if self.reads is None else Patches.cut(photo, self.reads, rows)
        own, size = photo[rows.start : rows.stop], photo.shape[:2]
        return Job(_strip, own, rows.start, size, patches, self.stages, strength, finish)


def _strips(
    photo: Image, genotype: Genotype, strength: float, finish: Finish
) -> Generator[Batch | Export, Any, list[Any]]:
    """Yield the progress, and return each strip of the result as `finish` leaves it."""
    height, width = photo.shape[:2]
    if height * width <= STRIP_PIXELS:
        return [(yield from call(_whole, photo, genotype, strength, finish))]
    passes = yield from _plan(photo, genotype, strength)
    # Two copies of a very large photo leave the workers less of the tab's memory.
    step = max(1, STRIP_PIXELS // width // (2 if height * width > 16 * STRIP_PIXELS else 1))
    bands = [range(top, min(top + step, height)) for top in range(0, height, step)]
    finished: list[Any] = []
    for number, one in enumerate(passes):
        final = one is passes[-1]
        result, ending = (photo, finish) if final else (np.empty_like(photo), np.asarray)
        for start in range(0, len(bands), _STRIPS_AT_ONCE):
            yield Export((number + start / len(bands)) / len(passes))
            some = bands[start : start + _STRIPS_AT_ONCE]
            done = yield Batch(one.job(photo, rows, strength, ending) for rows in some)
            if final:
                finished += done
            else:
                np.concatenate(done, out=result[some[0].start : some[-1].stop])
        photo = result
    return finished


def _plan(photo: Image, genotype: Genotype, strength: float) -> Step[list[_Pass]]:
    """A filter that reads other rows needs those before it finished, so it starts a new pass."""
    if not genotype:
        return [_Pass()]
    overview = yield from _overview(photo)
    passes: list[_Pass] = []
    for gene in genotype:
        after, reads = yield from call(_rehearse, overview, photo.shape[:2], gene, strength)
        if reads is not None or not passes:
            passes.append(_Pass(reads))
        passes[-1].stages.append((gene, overview))
        overview = after
    return passes


def _overview(photo: Image) -> Step[Image]:
    """Upright slices are shortened and then narrowed together, so no job holds the whole photo."""
    height, width = photo.shape[:2]
    scale = math.sqrt(OVERVIEW_PIXELS / (height * width))
    size = math.ceil(height * scale), math.ceil(width * scale)
    slices = np.array_split(photo, min(math.ceil(height * width / STRIP_PIXELS / 4), width), axis=1)
    short = yield Batch(Job(resize_image, part, (size[0], part.shape[1])) for part in slices)
    return (yield from call(resize_image, np.concatenate(short, axis=1), size))


def _whole(photo: Image, genotype: Genotype, strength: float, finish: Finish) -> Any:
    return finish(at_once(photo, genotype, strength))


def _rehearse(
    overview: Image, size: tuple[int, int], gene: Gene, strength: float
) -> tuple[Image, Planes | None]:
    canvas = Rehearsal(overview, size)
    return to_image(FILTERS[gene.filter](canvas, gene.values, strength)), canvas.reads


def _strip(
    own: Image,
    top: int,
    size: tuple[int, int],
    patches: Patches | None,
    stages: list[tuple[Gene, Image]],
    strength: float,
    finish: Finish,
) -> Any:
    planes = to_planes(own)
    for gene, overview in stages:
        read = functools.partial(patches.read, overview) if patches else None
        canvas = Strip(planes, size, top, functools.partial(_canvas, overview), read)
        planes = FILTERS[gene.filter](canvas, gene.values, strength)
    return finish(to_image(planes))


def _canvas(image: Image) -> Canvas:
    return Canvas(to_planes(image))
