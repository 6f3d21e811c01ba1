"""One generation on every island. Practice and commissions both evolve this way."""

import functools
from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from genart_web.core.jobs import Batch, Job, Step, spawn_seed
from genart_web.darci import variation
from genart_web.darci.appreciation import Goal
from genart_web.darci.fitness import Individual, Judge
from genart_web.darci.genotype import Gene, Genotype
from genart_web.darci.settings import SearchSettings
from genart_web.imaging.pixels import Planes
from genart_web.search.islands import duel, migrate

by_fitness = attrgetter("fitness")

Island = list[Individual]
"""Sorted, the fittest first."""


def scored(
    islands: Sequence[Sequence[Genotype]], source: Planes, goal: Goal, settings: SearchSettings
) -> Step[list[Island]]:
    """Have every island's chains scored on a source."""
    jobs = [
        Job(score, chains, source, goal, settings, affinity=i) for i, chains in enumerate(islands)
    ]
    return (yield Batch(jobs))


def advanced(
    islands: list[Island],
    source: Planes,
    goal: Goal,
    settings: SearchSettings,
    stock: Sequence[Gene],
    generation: int,
) -> Step[tuple[list[Island], list[Island]]]:
    """The islands a generation later, and the chains that were newly scored on each.

    Half of all filter mutations take their filter from `stock`, where there is any.
    """
    rng = np.random.default_rng(spawn_seed(settings.seed, generation))
    if rng.random() < settings.migration_frequency:
        islands = migrate(islands, by_fitness, settings.migration_rate, rng)
    results = yield Batch(
        Job(
            _advance,
            island,
            source,
            goal,
            settings,
            stock,
            spawn_seed(settings.seed, generation, i),
            affinity=i,
        )
        for i, island in enumerate(islands)
    )
    return [island for island, _ in results], [new for _, new in results]


def offspring(
    island: Island, settings: SearchSettings, stock: Sequence[Gene], rng: np.random.Generator
) -> list[Genotype]:
    """An island's worth of children, by tournaments, crossover and both kinds of mutation."""

    def with_new_filter(child: Genotype) -> Genotype:
        practised = stock and rng.random() < 0.5
        gene = stock[int(rng.random() * len(stock))] if practised else variation.random_gene(rng)
        return variation.mutate_filter(child, gene, rng, settings.longest)

    seen = {member.genotype for member in island}
    children: list[Genotype] = []
    while len(children) < len(island):
        pair = tuple(duel(island, by_fitness, settings.tournament_rate, rng).genotype for _ in "mf")
        if rng.random() < settings.crossover_rate:
            pair = variation.crossover(pair[0], pair[1], rng, settings.longest)
        for child in pair:
            if rng.random() < settings.filter_mutation_rate:
                child = with_new_filter(child)
            if rng.random() < settings.parameter_mutation_rate:
                child = variation.mutate_parameters(child, rng)
            while settings.brisk and child in seen:
                lot = rng.random()
                if lot < 0.5:
                    child = variation.mutate_parameters(child, rng)
                else:
                    child = (
                        with_new_filter(child) if lot < 0.9 else variation.drop_filter(child, rng)
                    )
            seen.add(child)
            children.append(child)
    return children[: len(island)]


def score(
    chains: Sequence[Genotype], source: Planes, goal: Goal, settings: SearchSettings
) -> Island:
    """The job that scores some chains on a source."""
    return ranked(_judge(source.shape, source.tobytes()).score(chains, goal, settings))


@functools.lru_cache(maxsize=16)
def _judge(shape: tuple[int, ...], source: bytes) -> Judge:
    """Measuring the source costs as much as scoring a chain, so a worker does it once."""
    return Judge(np.frombuffer(source, np.float32).reshape(shape))


def _advance(
    island: Island,
    source: Planes,
    goal: Goal,
    settings: SearchSettings,
    stock: Sequence[Gene],
    seed: int,
) -> tuple[Island, Island]:
    children = offspring(island, settings, stock, np.random.default_rng(seed))
    known = {member.genotype: member for member in island}
    new = score([c for c in dict.fromkeys(children) if c not in known], source, goal, settings)
    if settings.brisk:
        return ranked(island + new)[: len(island)], new
    known |= {member.genotype: member for member in new}
    return ranked([ranked(island)[0], *(known[child] for child in children[1:])]), new


def rank(member: Individual) -> tuple[float, int]:
    """A key that puts the fittest first, and of equals the shortest."""
    return -member.fitness, len(member.genotype)


def ranked(members: Sequence[Individual]) -> Island:
    """The members in order of `rank`."""
    return sorted(members, key=rank)
