"""Practised gene pools, and the first generation that is drawn from them."""

import functools
import itertools
import json
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

from genart_web.core.errors import InputError
from genart_web.darci.appreciation import Goal, Vocabulary
from genart_web.darci.genotype import STEPS, Gene, Genotype, checked_genotype
from genart_web.darci.network import FOLDER, model
from genart_web.darci.settings import SearchSettings
from genart_web.darci.variation import mutate_parameters, random_genotype
from genart_web.darci.words import senses

Pools: TypeAlias = Mapping[str, Sequence[Genotype]]
"""The fittest chains for each word, best first."""

POOL_SIZE = 24


def checked_pool(pool: Any) -> list[Genotype]:
    """The best `POOL_SIZE` chains of a list, or an `InputError`."""
    if not isinstance(pool, list | tuple):
        raise InputError("A practised pool must be a list of chains.")
    return [*filter(None, map(checked_genotype, pool[:POOL_SIZE]))]


def checked_pools(pools: Any, vocabulary: Vocabulary) -> Pools:
    """Checked pools, each under the word that its key names. None is no pools."""
    if not isinstance(pools, Mapping | None):
        raise InputError("Give the pools by word, as in {word: practice.pool}.")
    return {vocabulary.resolve(word): checked_pool(pool) for word, pool in (pools or {}).items()}


def shipped(word: str) -> list[Genotype]:
    """The pool that ships for a word. A taught word has none."""
    chains, pools = _file()
    return [
        tuple(Gene(name, tuple(v / STEPS for v in values)) for name, *values in chains[number])
        for number in pools.get(word, [])
    ]


@functools.cache
def _file() -> tuple[list[list[list]], dict[str, list[int]]]:
    return tuple(json.loads((FOLDER / "pools.json").read_bytes()))


def founders(
    goal: Goal, settings: SearchSettings, pools: Pools, favourites: Sequence[Genotype], seed: int
) -> list[Genotype]:
    """The first generation: favourites and their variations, or else the best of practice.

    That is the goal's own pools (the visitor's before the shipped ones), chains joined from
    two of them, and then the pools of the words nearest the goal.
    """
    rng = np.random.default_rng(seed)
    count = settings.islands * settings.island_size
    chains = list(favourites)
    if favourites:
        for parent in itertools.islice(itertools.cycle(favourites), 3 * count):
            chains.append(mutate_parameters(parent, rng))
    elif settings.practised:
        own = [
            [*pools.get(word, []), *shipped(word)] or _nearby(vector)
            for word, vector in zip(goal.words, goal.vectors, strict=True)
        ]
        chains = _in_turn(own)[: count // 2]
        if len(own) > 1:
            chains += [_joined(own, goal, settings.longest, rng) for _ in range(count // 3)]
        chains += _nearby(goal.weights @ goal.vectors)
        chains = [chain[: settings.longest] for chain in chains]
    chains = list(dict.fromkeys(chains))[:count]
    lengths = min(2, settings.longest), min(4, settings.longest)
    return chains + [random_genotype(rng, *lengths) for _ in range(count - len(chains))]


def stock_of(first: Sequence[Genotype], settings: SearchSettings) -> list[Gene]:
    """The filters of the leading founders, for mutations to draw on."""
    return [gene for chain in first[:40] for gene in chain] if settings.practised else []


def _nearby(vector: np.ndarray) -> list[Genotype]:
    vectors, names = model().vectors, list(senses())
    closeness = vectors @ vector / np.linalg.norm(vectors, axis=1)
    return _in_turn([shipped(names[row]) for row in np.argsort(-closeness, kind="stable")[:16]])


def _in_turn(pools: list[list[Genotype]]) -> list[Genotype]:
    return [chain for rank in itertools.zip_longest(*pools) for chain in rank if chain]


def _joined(
    own: list[list[Genotype]], goal: Goal, longest: int, rng: np.random.Generator
) -> Genotype:
    """Filters from good chains for two of the words, the weightier words more often."""
    pair = np.argsort(rng.exponential(size=len(own)) / goal.weights)[:2]
    genes = [g for word in pair for g in own[word][int(rng.random() ** 2 * len(own[word]))]]
    return tuple(genes[i] for i in sorted(np.argsort(rng.random(len(genes)))[:longest]))
