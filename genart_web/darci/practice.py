"""Practice mode: find chains that make any photo look like one adjective."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np

from genart_web.core.errors import InputError
from genart_web.core.jobs import Batch, Engine, Job, Step, call, drive, spawn_seed
from genart_web.darci.appreciation import Goal, Lesson, Vocabulary
from genart_web.darci.evolution import advanced, score, scored
from genart_web.darci.features import scored_planes
from genart_web.darci.genotype import Genotype
from genart_web.darci.pools import POOL_SIZE, Pools, checked_pools, founders, stock_of
from genart_web.darci.settings import SearchSettings
from genart_web.imaging.pixels import Image, Planes, checked_image
from genart_web.search.islands import deal

_EXAMINED = 12
"""The pool is chosen on at most this many of the photos."""


@dataclasses.dataclass(frozen=True)
class Practice:
    """A word's pool, best first, with the mean fitness of its best chain now and at the start."""

    progress: float
    pool: list[Genotype]
    fitness: float
    before: float


def practise(
    images: Iterable[Image],
    word: str,
    *,
    lessons: Iterable[Lesson] = (),
    pools: Pools | None = None,
    executor: Executor | None = None,
    **settings: Any,
) -> Iterator[Practice]:
    """Evolve a word's pool on a random one of `images` in each generation.

    Give the last snapshot's pool to `commission` or to `practise` as `pools={word: pool}`.
    """
    chosen = SearchSettings.from_dict(settings)
    vocabulary = Vocabulary(lessons)
    goal, practised = vocabulary.goal([word]), checked_pools(pools, vocabulary)
    photos = list(map(checked_image, images))
    if not photos:
        raise InputError("Practice needs at least one photo.")
    return drive(practice_engine(photos, goal, chosen, practised), executor)


def practice_engine(
    photos: Sequence[Image], goal: Goal, settings: SearchSettings, pools: Pools
) -> Engine[Practice]:
    """The engine behind `practise`."""
    sources = yield Batch(Job(scored_planes, photo) for photo in photos)
    first = yield from call(founders, goal, settings, pools, (), spawn_seed(settings.seed))
    marks = yield from _examined(first[:POOL_SIZE], sources, goal, settings)
    before = max(marks.values())
    chains = deal(first, settings.islands)
    stock = stock_of(first, settings)
    rng = np.random.default_rng(spawn_seed(settings.seed, 0))
    for generation in range(settings.generations + 1):
        if generation:
            source = sources[int(rng.random() * len(sources))]
            islands = yield from scored(chains, source, goal, settings)
            islands, _ = yield from advanced(islands, source, goal, settings, stock, generation)
            chains = [[member.genotype for member in island] for island in islands]
            # A chain may have been lucky in its photo, so it joins the pool on its mean.
            leaders = [island[0] for island in chains if island[0] not in marks]
            marks |= yield from _examined(leaders, sources, goal, settings)
        pool = sorted(marks, key=marks.__getitem__, reverse=True)[:POOL_SIZE]
        yield Practice((generation + 1) / (settings.generations + 1), pool, marks[pool[0]], before)


def _examined(
    chains: list[Genotype], sources: list[Planes], goal: Goal, settings: SearchSettings
) -> Step[dict[Genotype, float]]:
    """Each chain's mean fitness over the photos."""
    marks = dict.fromkeys(chains, 0.0)
    islands = yield Batch(
        Job(score, list(marks), source, goal, settings, affinity=number)
        for number, source in enumerate(sources[:_EXAMINED])
    )
    for island in islands:
        for member in island:
            marks[member.genotype] += member.fitness / len(islands)
    return marks
