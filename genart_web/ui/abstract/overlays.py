"""What is drawn over a picture: outlines, scribbles, the perceptual path and the game's box."""

import functools
import math
from collections import Counter
from collections.abc import Mapping

import numpy as np
from markupsafe import Markup

from genart_web.abstraction import Painting, ParseTree
from genart_web.abstraction.masks import heart
from genart_web.abstraction.perception import Recognition
from genart_web.abstraction.scribbles import Lines
from genart_web.abstraction.tree import SCENE
from genart_web.imaging.pixels import Planes
from genart_web.ui.kit import html

INKS = {"object": "#2fe07a", "around": "#ff4b5c"}
UPWARD, DOWNWARD = "#e5484d", "#3b82f6"
"""The colours of context that passes bottom-up and top-down, as in Figure 9."""


def names(tree: ParseTree) -> dict[int, str]:
    """What to call each node. Namesakes are told apart by a letter."""
    total, seen = Counter(node.name for node in tree.nodes), Counter[str]()
    found = {}
    for node in tree.nodes:
        suffix = f" {chr(97 + seen[node.name] % 26) * (1 + seen[node.name] // 26)}"
        found[node.id] = node.name + suffix * (total[node.name] > 1)
        seen[node.name] += 1
    return found


@functools.lru_cache(maxsize=2)
def outlines(tree: ParseTree) -> Markup:
    """The borders between regions."""
    regions = tree.regions
    across = (f"M{x} {y + 1}h{n}" for y, x, n in _runs(regions[1:] != regions[:-1]))
    down = (f"M{x + 1} {y}v{n}" for x, y, n in _runs((regions[:, 1:] != regions[:, :-1]).T))
    return _over(tree, html('<path class="abstract-outline" d="{}"/>', "".join([*across, *down])))


@functools.lru_cache(maxsize=4)
def spotlight(tree: ParseTree, id: int) -> Markup:
    """A veil over all but one node's region."""
    rows = "".join(f"M{x} {y}h{n}v1h-{n}z" for y, x, n in _runs(~tree.mask(id)))
    return _over(tree, html('<path class="abstract-veil" d="{}"/>', rows))


def scribbles(lines: Mapping[str, Lines]) -> Markup:
    """Pen lines, by the name of their pen."""
    drawn = [
        html(
            '<polyline class="abstract-ink" stroke="{}" points="{}"/>',
            INKS[pen],
            " ".join(f"{x},{y}" for x, y in [line[0], *line]),
        )
        for pen in INKS
        for line in lines[pen]
    ]
    return html(
        '<svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">{}</svg>', drawn
    )


def box(left: float, top: float, width: float, height: float) -> Markup:
    """The frame around the object to name."""
    template = (
        '<div class="abstract-box" style="left:{:.2%};top:{:.2%};width:{:.2%};height:{:.2%}"></div>'
    )
    return html(template, left, top, width, height)


def cue_colour(tree: ParseTree, step: Recognition) -> str:
    """Red where a part gave away its whole, and otherwise blue."""
    from_part = step.cue is not None and tree[step.node] in tree.lineage(step.cue)
    return UPWARD if from_part else DOWNWARD


def arrow(
    start: tuple[float, float], end: tuple[float, float], bow: float, gap: float, colour: str
) -> Markup:
    """An arrow that bends `bow` to its right, and stops `gap` short of both points."""
    a, b = complex(*start), complex(*end)
    middle = (a + b) / 2 + 1j * bow * (b - a) / max(abs(b - a), 1e-9)
    leaving, arriving = ((q - p) / max(abs(q - p), 1e-9) for p, q in ((a, middle), (middle, b)))
    a, b = a + gap * leaving, b - gap * arriving
    barbs = [
        b - 0.6 * gap * arriving * complex(math.cos(0.5), way * math.sin(0.5)) for way in (1, -1)
    ]
    points = [f"{p.real:.1f} {p.imag:.1f}" for p in (a, middle, b, barbs[0], b, barbs[1])]
    d = "M{}Q{} {}M{}L{}L{}".format(*points)
    return html(
        '<path class="abstract-halo" d="{0}"/><path class="abstract-arrow" stroke="{1}" d="{0}"/>',
        d,
        colour,
    )


@functools.lru_cache(maxsize=1)
def path(painting: Painting) -> Markup:
    """Numbers in the order of recognition, with an arrow from each to the next."""
    assert painting.perception
    tree, steps = painting.tree, painting.perception.steps
    places = {}
    for node in tree.nodes:
        own = tree.regions == node.id
        x, y = (0, 0) if node.id == SCENE else heart(own if own.any() else tree.mask(node.id))
        places[node.id] = min(max(x, 0.04), 0.96), min(max(y, 0.05), 0.95)
    height, width = (1000 * side / max(tree.regions.shape) for side in tree.regions.shape)
    points = [(places[step.node][0] * width, places[step.node][1] * height) for step in steps]
    arrows = [
        arrow(a, b, 0.32 * math.dist(a, b), 24, cue_colour(tree, step))
        for a, b, step in zip(points, points[1:], steps[1:], strict=False)
        if math.dist(a, b) > 60
    ]
    called = names(tree)
    badge = (
        '<button type="button" class="abstract-badge" data-action="choose" data-value="{0}" '
        'style="left:{1:.2%};top:{2:.2%}" title="{3}" aria-label="{4}, {3}">{4}</button>'
    )
    badges = [
        html(badge, s.node, *places[s.node], called[s.node], n) for n, s in enumerate(steps, 1)
    ]
    template = '<svg viewBox="0 0 {:.1f} {:.1f}" aria-hidden="true">{}</svg>{}'
    return html(template, width, height, arrows, badges)


def _over(tree: ParseTree, shapes: Markup) -> Markup:
    template = '<svg viewBox="0 0 {1} {0}" preserveAspectRatio="none" aria-hidden="true">{2}</svg>'
    return html(template, *tree.regions.shape, shapes)


def _runs(mask: Planes) -> list[list[int]]:
    """The row, first column and length of each run of a mask."""
    rows, columns = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return np.column_stack([rows[::2], columns[::2], columns[1::2] - columns[::2]]).tolist()
