"""One photo at three levels of ambiguity, side by side (Figure 10)."""

import dataclasses
from collections.abc import Mapping, Sequence

import numpy as np

from genart_web.abstraction.painting import Painting, PaintSettings, painting, repainting
from genart_web.abstraction.tree import ParseTree
from genart_web.core.jobs import Engine, call, result_of
from genart_web.imaging.pixels import Image
from genart_web.imaging.resample import resize_image

LEVELS = (0.25, 0.5, 0.75)


@dataclasses.dataclass(frozen=True, eq=False)
class Strip:
    """The paintings that are finished so far, and one picture of them in a row."""

    progress: float
    image: Image = dataclasses.field(repr=False)
    paintings: tuple[Painting, ...]


def three_levels(
    tree: ParseTree,
    settings: PaintSettings,
    size: tuple[int, int],
    strengths: Sequence[Mapping[int, float]] | None = None,
) -> Engine[Strip]:
    """Paint at each of `LEVELS`, by feedback or at known `strengths`. Each panel has `size`."""
    done: tuple[Painting, ...] = ()
    for place, level in enumerate(LEVELS[: len(strengths or LEVELS)]):
        asked = dataclasses.replace(settings, ambiguity=level)
        run = (
            repainting(tree, asked, strengths[place], size)
            if strengths
            else painting(tree, asked, size)
        )
        done += ((yield from result_of(run)),)
        image = yield from call(_in_a_row, [one.image for one in done], tree.photo)
        yield Strip(len(done) / len(LEVELS), image, done)


def _in_a_row(images: list[Image], photo: Image) -> Image:
    """Panels with white gaps. The photo stands in for those still to come."""
    height, width = images[0].shape[:2]
    panels = images + [resize_image(photo, (height, width)) for _ in LEVELS[len(images) :]]
    gap = np.full((height, max(height, width) // 50, 3), 255, np.uint8)
    return np.hstack([part for panel in panels for part in (gap, panel)][1:])
