"""Keeps the search from the cheap ways to a high score. None of this is in the paper.

Static is the liveliest picture, and level stripes are perfectly symmetric. The paper's author
picked his portfolios by hand; here such pictures lose their tournaments instead. The guard never
changes a fitness that is reported.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from genart_web.gp.genome import Genome
from genart_web.gp.palettes import scheme
from genart_web.imaging.pixels import Planes

_PAIRS = 400
_PROBES = 64
_LOOK_ALIKE = 0.55
"""Two pictures look alike, in any colours, if their `form_signs` correlate beyond this."""


def appeal(samples: Planes, size: int) -> Planes:
    """For each picture's intensities at the `slope_probe`: 1 if it is not static, stripes or plain,
    and less the more it is one of them.
    """
    here, *neighbours = samples.swapaxes(0, 1).astype(np.float32, order="C")
    # Slopes to the next pixel, and over a gap. Where the two disagree, the picture is ragged.
    right, below, across, down = (neighbour - here for neighbour in neighbours)
    slope, gap = np.abs(across) + np.abs(down), _gap(size)
    surprise = np.abs(across - gap * right) + np.abs(down - gap * below)
    smooth = np.count_nonzero(surprise < 0.5 * slope + 8, axis=1) / (2 * _PAIRS)
    detail = np.count_nonzero(slope > 40, axis=1) / (2 * _PAIRS)
    xx, yy, xy = ((a * b).mean(axis=1) for a, b in ((right, right), (below, below), (right, below)))
    correlation = 1 - (np.maximum(xx, yy) + 2) / (2 * here.var(axis=1) + 2)
    one_way = np.hypot(xx - yy, 2 * xy) / (xx + yy + 1)
    # How much the slope's direction differs within each pair of points.
    one, other = np.s_[:, :_PAIRS], np.s_[:, _PAIRS:]
    crossed = np.abs(across[one] * down[other] - down[one] * across[other])
    turning = crossed.sum(axis=1) / ((slope[one] * slope[other]).sum(axis=1) + 1)
    static = _ramp(correlation, 0.3, 0.84) * _ramp(smooth, 0, 0.6)
    stripes = _ramp(one_way, 1, 0.6) * _ramp(turning, -0.1, 0.33)
    return static * stripes * _ramp(detail, -0.1, 0.6)


def _ramp(value: Planes, worst: float, enough: float) -> Planes:
    return np.clip((value.astype(float) - worst) / (enough - worst), 0.01, 1)


def _gap(size: int) -> int:
    return max(1, round(size / 43))


def _scattered(count: int, rows: int, columns: int, size: int) -> Planes:
    """Flat indices of pixels spread evenly over a corner, which no mirror maps onto each other."""
    steps = np.arange(1, count + 1)
    row, column = (steps * 0.7548777 % 1 * rows), (steps * 0.5698403 % 1 * columns)
    return row.astype(np.intp) * size + column.astype(np.intp)


def slope_probe(size: int) -> Planes:
    """Pairs of points a twelfth of the side apart, each with its four neighbours."""
    gap = _gap(size)
    points = _scattered(_PAIRS, size - 4 * gap, size - 3 * gap, size)
    pairs = np.concatenate([points, points + gap * (3 * size + 2)])
    return pairs + np.array([[0], [1], [size], [gap], [gap * size]], np.intp)


def likeness_probe(size: int) -> Planes:
    """Flat indices of the pixels by which forms are compared."""
    return _scattered(_PROBES, size, size, size)


def form_signs(values: Planes) -> Planes:
    """Each row of probed values as 1 from its median up and -1 below, so no outlier counts."""
    middle = np.partition(values, _PROBES // 2, axis=-1)[..., _PROBES // 2, None]
    return np.where(values >= middle, np.float32(1), np.float32(-1))


def originals(
    order: Planes, forms: Planes, genomes: Sequence[Genome], per_palette: int
) -> list[int]:
    """Those of `order` whose form is unlike that of each original before them, and whose colour
    scheme fewer than `per_palette` of those have.
    """
    taken = np.zeros(len(forms), bool)
    used: Counter[object] = Counter()
    found = []
    for index in order.tolist():
        colours = scheme(genomes[index].palette.colours)
        if not taken[index] and used[colours] < per_palette:
            found.append(index)
            used[colours] += 1
            taken |= (
                np.abs(np.einsum("ijk,jk->ji", forms, forms[index])).max(axis=0)
                > _LOOK_ALIKE * _PROBES
            )
    return found
