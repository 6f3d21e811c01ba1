"""The paper's experiment (sections 2 and 7) as a game: the questions that it asks."""

import dataclasses
import random
from collections.abc import Mapping, Sequence

from genart_web.abstraction import series
from genart_web.abstraction.masks import bounds
from genart_web.abstraction.painting import PaintSettings, painting
from genart_web.abstraction.perception import entropy
from genart_web.abstraction.tree import ParseTree
from genart_web.core.jobs import Step, call, result_of
from genart_web.imaging.pixels import Image
from genart_web.imaging.resample import fitted

LEVELS = (0.0, *series.LEVELS)
"""Level 0 is the photo itself."""
NONE = "none of these"
"""Also the answer of someone whose time ran out."""
TIME_LIMIT = 60.0

SUBJECTS = {
    "bee": (4, 6),
    "mountains": (2, 5),
    "bridge": (4, 6),
    "dusk": (2, 4),
    "tulips": (3, 6),
    "shore": (2, 3, 4),
    "coffee": (4,),
    "astronaut": (2, 8),
}
"""The regions of each sample that can be asked about: those that a box marks without doubt."""

_SIZE = 768


@dataclasses.dataclass(frozen=True, eq=False)
class Question:
    """A picture with one object marked."""

    picture: str
    level: float
    image: Image = dataclasses.field(repr=False)
    entropy: float
    box: tuple[float, float, float, float]
    """Left, top, width and height, in shares of the picture's."""
    truth: str


def deal(subjects: Mapping[str, Sequence[int]], seed: int) -> list[tuple[str, int, float]]:
    """One player's questions, as (photo, region, level): each photo once, the levels evenly."""
    rng = random.Random(seed)
    names = rng.sample(sorted(subjects), len(subjects))
    levels = rng.sample((rng.sample(LEVELS, len(LEVELS)) * len(names))[: len(names)], len(names))
    return [
        (name, rng.choice(subjects[name]), level) for name, level in zip(names, levels, strict=True)
    ]


def question(
    name: str, photo: Image, tree: ParseTree, node: int, level: float, seed: int
) -> Step[Question]:
    """Paint a photo at `level`, and mark one of its labelled regions."""
    if level:
        size = fitted(photo.shape, _SIZE, enlarge=True)
        made = yield from result_of(painting(tree, PaintSettings(ambiguity=level, seed=seed), size))
        image, measured = made.image, made.entropy or 0.0
    else:
        image, measured = photo, (yield from call(entropy, photo, tree))
    (rows, columns), (height, width) = bounds(tree.mask(node)), tree.regions.shape
    left, top = columns.start / width, rows.start / height
    box = left, top, columns.stop / width - left, rows.stop / height - top
    return Question(name, level, image, measured, box, tree[node].name)
