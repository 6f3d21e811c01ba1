"""Commission mode: render one photo so that some adjectives fit it."""

import dataclasses
import functools
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np

from genart_web.core.errors import InputError
from genart_web.core.jobs import Batch, Engine, Job, drive, spawn_seed
from genart_web.darci.appreciation import Goal, Lesson, Request, Vocabulary
from genart_web.darci.evolution import Island, advanced, rank, ranked, scored
from genart_web.darci.features import scored_planes
from genart_web.darci.fitness import Individual
from genart_web.darci.genotype import Genotype, checked_genotype
from genart_web.darci.pools import Pools, checked_pools, founders, stock_of
from genart_web.darci.rendering import render
from genart_web.darci.settings import SearchSettings
from genart_web.imaging.pixels import Image, checked_image
from genart_web.search.islands import deal

FINALISTS_PER_ISLAND = 5

_DISTINCT = 0.45
"""Pictures count as different when their standardised features are this far apart (RMS)."""


@dataclasses.dataclass(frozen=True)
class Snapshot:
    """A commission after some generations."""

    progress: float
    generation: int
    evaluations: int
    leaders: list[Individual]
    """The fittest chain on each island."""
    halls: list[Island] = dataclasses.field(repr=False)
    """The best different pictures that each island has had."""
    photo: Image = dataclasses.field(repr=False)

    @functools.cached_property
    def finalists(self) -> list[Individual]:
        """Five different pictures from each island, the fittest first."""
        chosen: Island = []
        for hall in sorted(self.halls, key=lambda hall: rank(hall[0])):
            chosen += _distinct(hall, FINALISTS_PER_ISLAND, chosen)
        return ranked(chosen)

    @property
    def best(self) -> Individual:
        """The first of the finalists."""
        return min((hall[0] for hall in self.halls), key=rank)

    @property
    def genotype(self) -> Genotype:
        """The fittest chain so far."""
        return self.best.genotype

    @property
    def fitness(self) -> float:
        """Its fitness, from 0 to 1."""
        return self.best.fitness

    @functools.cached_property
    def image(self) -> Image:
        """The photo after that chain, at the photo's size. It is rendered when first read."""
        return render(self.photo, self.genotype)


def commission(
    image: Image,
    words: Request,
    *,
    lessons: Iterable[Lesson] = (),
    pools: Pools | None = None,
    favourites: Iterable[Genotype] = (),
    executor: Executor | None = None,
    **settings: Any,
) -> Iterator[Snapshot]:
    """Evolve filter chains until `image` looks like `words`, yielding each generation.

    `words` is a list, or a dictionary of weights. `pools` holds the results of `practise`, by
    word. With `favourites` the search breeds on from those chains. `settings` are the fields of
    `SearchSettings`.

    >>> photo = np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8)
    >>> *_, result = commission(photo, {"fiery": 2, "lonely": 1}, generations=1, islands=1)
    >>> result.image.shape, 0 < result.fitness < 1
    ((30, 40, 3), True)
    """
    chosen = SearchSettings.from_dict(settings)
    vocabulary = Vocabulary(lessons)
    goal, practised = vocabulary.goal(words), checked_pools(pools, vocabulary)
    parents = list(map(checked_genotype, favourites))
    if not all(parents):
        raise InputError("A favourite needs at least one filter to breed from.")
    run = commission_engine(checked_image(image), goal, chosen, practised, parents)
    return drive(run, executor)


def commission_engine(
    photo: Image,
    goal: Goal,
    settings: SearchSettings,
    pools: Pools,
    favourites: Sequence[Genotype] = (),
) -> Engine[Snapshot]:
    """The engine behind `commission`."""
    founding = Job(founders, goal, settings, pools, favourites, spawn_seed(settings.seed))
    source, first = yield Batch([Job(scored_planes, photo), founding])
    stock = stock_of(first, settings)
    islands = yield from scored(deal(first, settings.islands), source, goal, settings)
    halls, evaluations = islands, len(first)
    for generation in range(settings.generations + 1):
        if generation:
            islands, new = yield from advanced(islands, source, goal, settings, stock, generation)
            halls = [_distinct(hall + more) for hall, more in zip(halls, new, strict=True)]
            evaluations += sum(map(len, new))
        progress = (generation + 1) / (settings.generations + 1)
        leaders = [island[0] for island in islands]
        yield Snapshot(progress, generation, evaluations, leaders, halls, photo)


def _distinct(members: Island, count: int = 20, taken: Sequence[Individual] = ()) -> Island:
    """Up to `count` members, the fittest first, that look unlike each other and unlike `taken`.

    Where there are too few of those, the fittest other chains make up the number.
    """
    used = {member.genotype for member in taken}
    members = ranked(
        [m for m in {m.genotype: m for m in members}.values() if m.genotype not in used]
    )
    features = np.array([member.features for member in (*members, *taken)])
    squares = np.einsum("ik,ik->i", features, features)
    apart = squares + squares[:, None] - 2 * np.einsum("ik,jk->ij", features, features)
    alike = apart[: len(members)] < _DISTINCT**2 * features.shape[1]
    barred = alike[:, len(members) :].any(axis=1)
    chosen, spare = [], []
    for index, member in enumerate(members):
        if barred[index]:
            spare.append(member)
        else:
            chosen.append(member)
            barred |= alike[:, index]
    return (chosen + spare)[:count]
