"""The automatic first parse: regions, a hierarchy and proposed labels."""

import numpy as np

from genart_web.abstraction.masks import grown
from genart_web.abstraction.perception import proposed
from genart_web.abstraction.scribbles import Lines, scribbled
from genart_web.abstraction.segments import segment
from genart_web.abstraction.tree import ParseTree
from genart_web.imaging.pixels import Image

_MOST_REGIONS = 11
_FEWEST_REGIONS = 7
"""Merging stops here. With fewer regions a picture has too few interpretations to be ambiguous."""

_STUFF = {
    "building", "grass/straw/reed", "ground/earth/pavement", "mountain", "road/street/alley",
    "sand/shore", "sky/cloud/glow", "snow/frost", "tree/trunk/twig", "wall/roof", "water/spindrift",
}  # fmt: skip
"""Categories of which two neighbouring regions are one and the same."""


def parse(image: Image) -> ParseTree:
    """Divide a photo into fewer than 15 nested regions, each with a proposed label.

    >>> image = np.zeros((60, 80, 3), np.uint8)
    >>> image[:25] = (120, 170, 240)
    >>> image[25:] = (70, 130, 40)
    >>> [node.name for node in parse(image).nodes[1:]]
    ['sky/cloud/glow', 'grass/straw/reed']
    """
    photo = ParseTree.whole(image).photo
    tree = proposed(ParseTree.from_regions(photo, segment(photo, _MOST_REGIONS)))
    areas = np.bincount(tree.regions.ravel())
    for id in sorted((node.id for node in tree.nodes[1:]), key=lambda id: areas[id]):
        mask = tree.mask(id)
        ring = np.bincount(tree.regions[grown(mask) & ~mask], minlength=len(areas))
        alike = [n.id for n in tree.nodes if ring[n.id] and n.proposal == tree[id].proposal]
        around = int(ring.argmax())
        framed = mask[[0, -1]].sum() + mask[:, [0, -1]].sum()
        if alike and tree[id].proposal in _STUFF and len(tree.nodes) - 1 > _FEWEST_REGIONS:
            tree = tree.merge(id, max(alike, key=lambda other: ring[other]))
        elif ring[around] > 0.7 * (ring.sum() + framed) and _can_hold(tree, around, id):
            tree = tree.nest(id, around)
    return proposed(tree)


def _can_hold(tree: ParseTree, whole: int, part: int) -> bool:
    thing = tree[whole].proposal not in _STUFF or tree[whole].proposal == "building"
    return thing and tree.mask(whole).sum() > tree.mask(part).sum()


def split_by_lines(tree: ParseTree, chosen: int, foreground: Lines, background: Lines) -> ParseTree:
    """Cut out what pen lines mark, as a part of the `chosen` node.

    Where the lines lie outside that node, the nearest one above it that holds them is split.
    """
    marks, others = (scribbled(lines, tree.regions.shape) for lines in (foreground, background))
    for node in tree.lineage(chosen):
        mask = tree.mask(node.id)
        if all(
            (mask & lines).sum() >= share * lines.sum()
            for lines, share in ((marks, 0.9), (others, 0.3))
        ):
            break
    return proposed(tree.split(node.id, marks, others))
