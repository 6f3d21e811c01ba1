"""A painting as a large PNG, as an SVG, and as an animation of its being painted."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from genart_web.abstraction.brushes import KINDS, VARIANTS
from genart_web.abstraction.canvas import Coat, finish, lay, render
from genart_web.abstraction.painting import strips
from genart_web.abstraction.strokes import Strokes
from genart_web.core.export import Export
from genart_web.core.jobs import Batch, Engine, Job, call
from genart_web.core.settings import Setting
from genart_web.imaging import png
from genart_web.imaging.pixels import Planes, to_image
from genart_web.imaging.resample import fitted

PNG_SIZE = Setting(2048, "Size", "The longer side of the PNG.", range=(16, 4096), unit="pixels")
ANIMATION_SIZE = Setting(560, "Size", "The longer side.", range=(16, 1024), unit="pixels")

_JOBS_PER_BATCH = 4
_FRAMES = 36
_FRAMES_PER_JOB = 6
_SVG_SIZE = 2000


def as_png(strokes: Strokes, size: int = PNG_SIZE.default) -> Engine[Export]:
    """Paint every stroke afresh on a canvas whose longer side is `size` pixels."""
    return _png(strokes, fitted(strokes.shape, PNG_SIZE.checked("size", size), enlarge=True))


def _png(strokes: Strokes, canvas: tuple[int, int]) -> Engine[Export]:
    jobs = [Job(_compressed, strokes, canvas, rows) for rows in strips(canvas)]
    done: list[png.Strip] = []
    while len(done) < len(jobs):
        yield Export(len(done) / len(jobs))
        done += yield Batch(jobs[len(done) : len(done) + _JOBS_PER_BATCH])
    yield Export(1.0, png.join(done))


def as_animation(strokes: Strokes, size: int = ANIMATION_SIZE.default) -> Engine[Export]:
    """An animated PNG from the first wash to the last stroke. The broad strokes get most time."""
    longest = ANIMATION_SIZE.checked("size", size)
    return _animation(strokes, fitted(strokes.shape, longest, enlarge=True))


def _animation(strokes: Strokes, canvas: tuple[int, int]) -> Engine[Export]:
    effort = np.append(0, (strokes.table["half_width"].astype(np.float64) ** 1.5).cumsum())
    counts = [
        *np.searchsorted(effort, np.linspace(0, effort[-1], _FRAMES)[:-1]).tolist(),
        len(strokes),
    ]
    runs = [counts[start : start + _FRAMES_PER_JOB] for start in range(0, _FRAMES, _FRAMES_PER_JOB)]
    frames: list[png.Strip] = []
    for start in range(0, len(runs), 2):
        yield Export(start / len(runs))
        parts = yield Batch([Job(_frames, strokes, canvas, run) for run in runs[start : start + 2]])
        frames += itertools.chain(*parts)
    yield Export(1.0, png.animate(frames, [0.5] + [0.14] * (_FRAMES - 2) + [3]))


def as_svg(strokes: Strokes) -> Engine[Export]:
    """Each stroke as one flat shape, grouped by layer."""
    yield Export(1.0, (yield from call(_svg, strokes)))


def _compressed(strokes: Strokes, size: tuple[int, int], rows: slice) -> png.Strip:
    return png.compress(render(strokes, size, rows))


def _frames(strokes: Strokes, size: tuple[int, int], counts: Sequence[int]) -> list[png.Strip]:
    rows, frames = slice(0, size[0]), []
    under = lay(strokes.part(0, 0), size, rows)
    for start, stop in itertools.pairwise([0, *counts]):
        over = lay(strokes.part(start, stop), size, rows)
        under = Coat(over.paint + over.clear * under.paint, over.clear * under.clear)
        frames.append(png.compress(finish(under, strokes, size, rows)))
    return frames


def _svg(strokes: Strokes) -> bytes:
    height, width = fitted(strokes.shape, _SVG_SIZE, enlarge=True)
    table = strokes.table
    kinds = [KINDS[name] for name in strokes.brushes]
    taper, nose = np.array([(kind.taper, kind.nose) for kind in kinds])[table["mark"] // VARIANTS].T
    cos, sin = np.cos(table["angle"]), np.sin(table["angle"])

    def point(u: Any, v: Any, sag: Any) -> list[Planes]:
        along, across = u * table["half_length"], v * table["half_width"] + sag * table["sag"]
        return [table["x"] + along * cos - across * sin, table["y"] + along * sin + across * cos]

    # Four quadratic curves: one side, the tail, the other side, and the nose.
    head, start, tail = 0.86 - nose, nose - 0.92, 0.86 * (1 - taper)
    side = [(start, head, start**2), (0, 1.05, start * 0.8), (0.8, tail, 0.64)]
    other = [(u, -v, sag) for u, v, sag in reversed(side)]
    corners = [*side, (0.95, 0, 0.9), *other, (-0.95 - nose / 2, 0, 1), side[0]]
    outline = [value for corner in corners for value in point(*corner)]
    points = np.rint(np.column_stack(outline) * _SVG_SIZE).astype(int).tolist()
    colours = _hex((0.75 * table["colour"] + 0.25 * table["second"]).T)
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">']
    tall, wide = strokes.wash.shape[1:]
    scale = f"scale({width / wide:.4f} {height / tall:.4f})"
    lines.append(f'<g id="wash" shape-rendering="crispEdges" transform="{scale}">')
    for (y, x), colour in zip(np.ndindex(tall, wide), _hex(strokes.wash), strict=True):
        lines.append(f'<rect x="{x}" y="{y}" width="1.1" height="1.1" fill="{colour}"/>')
    for layer in np.unique(table["layer"]).tolist():
        lines.append(f'</g><g id="layer-{layer + 1}">')
        for row in np.flatnonzero(table["layer"] == layer).tolist():
            x, y, *curves = points[row]
            faint = f' opacity="{table["opacity"][row]:.2f}"' * bool(table["opacity"][row] < 1)
            path = f"M{x} {y}Q{' '.join(map(str, curves))}Z"
            lines.append(f'<path d="{path}" fill="{colours[row]}"{faint}/>')
    return "\n".join([*lines, "</g></svg>"]).encode()


def _hex(planes: Planes) -> list[str]:
    return ["#" + colour.tobytes().hex() for colour in to_image(planes).reshape(-1, 3)]
