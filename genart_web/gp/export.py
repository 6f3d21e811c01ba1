"""Pictures drawn by the workers: large ones in strips, and small ones in lots."""

from collections.abc import Sequence

import numpy as np

from genart_web.core.export import Export
from genart_web.core.jobs import Batch, Engine, Job, Step
from genart_web.gp.genome import Genome
from genart_web.gp.rendering import Canvas, draw
from genart_web.imaging import png
from genart_web.imaging.pixels import Image

_STRIP_PIXELS = 2**17
_STRIPS_AT_ONCE = 8
_JOB_SAMPLES = 2**16


def _strips(canvas: Canvas) -> list[range]:
    step = max(1, _STRIP_PIXELS // canvas.width)
    return [range(canvas.height)[top : top + step] for top in range(0, canvas.height, step)]


def drawn(genome: Genome, canvas: Canvas, samples: int = 2) -> Step[Image]:
    """A whole picture."""
    parts = yield Batch(Job(draw, genome, canvas, samples, rows) for rows in _strips(canvas))
    return np.concatenate(parts)


def each_drawn(genomes: Sequence[Genome], canvas: Canvas, samples: int) -> Step[list[Image]]:
    """Small pictures, several to a job, since one is drawn about as quickly as a job is sent."""
    count = max(1, _JOB_SAMPLES // (canvas.width * canvas.height * samples**2))
    lots = (genomes[start : start + count] for start in range(0, len(genomes), count))
    parts = yield Batch(Job(_each, lot, canvas, samples) for lot in lots)
    return [image for part in parts for image in part]


def _each(genomes: Sequence[Genome], canvas: Canvas, samples: int) -> list[Image]:
    return [draw(genome, canvas, samples) for genome in genomes]


def as_png(
    genome: Genome, canvas: Canvas, dpi: float | None = None, samples: int = 2
) -> Engine[Export]:
    """An anti-aliased PNG. Its pixels are never all in memory at once."""
    strips = _strips(canvas)
    done: list[png.Strip] = []
    while len(done) < len(strips):
        yield Export(len(done) / len(strips))
        waiting = strips[len(done) : len(done) + _STRIPS_AT_ONCE]
        done += yield Batch(Job(_compressed, genome, canvas, samples, rows) for rows in waiting)
    yield Export(1.0, png.join(done, dpi))


def _compressed(genome: Genome, canvas: Canvas, samples: int, rows: range) -> png.Strip:
    return png.compress(draw(genome, canvas, samples, rows))
