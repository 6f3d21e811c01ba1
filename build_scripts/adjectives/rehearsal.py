"""Practises every word at once: one look at a picture scores it for all of them."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from build_scripts.adjectives import photos
from genart_web.darci import fitness, variation
from genart_web.darci.features import scored_planes
from genart_web.darci.genotype import STEPS, Genotype
from genart_web.darci.likeness import KEEP_SUBJECT
from genart_web.darci.network import model
from genart_web.darci.pools import POOL_SIZE
from genart_web.darci.settings import SearchSettings
from genart_web.darci.words import senses

_LONGEST = 4
"""One short of a commission's chains, so that these have room to grow."""
_BROOD = 400
_PHOTOS = 200


class Rehearsal:
    """Chains with their mean fitness for each word, over the photos that they were tried on."""

    def __init__(self, files: list[Path]) -> None:
        self._judges = [fitness.Judge(scored_planes(photos.read(file))) for file in files[:_PHOTOS]]
        self._rng = np.random.default_rng(0)
        self._marks: dict[Genotype, tuple[np.ndarray, int]] = {}
        self.pools: list[list[Genotype]] = []

    def run(self, seeds: Sequence[Genotype], generations: int) -> None:
        """Start from `seeds`. Each generation brings new chains and more trials of the best."""
        self._try([chain[:_LONGEST] for chain in dict.fromkeys(seeds)])
        for generation in range(generations):
            self._choose()
            self._retry(depth=3, trials=3)
            self._try([child for child in self._brood() if child not in self._marks])
            print(f"generation {generation + 1} of {generations}", flush=True)
        for depth, trials in [(12, 2), (6, 3), (3, 4)]:
            self._choose()
            self._retry(depth, trials)
        self._choose()

    def _retry(self, depth: int, trials: int) -> None:
        best = dict.fromkeys(chain for pool in self.pools for chain in pool[:depth])
        self._try([chain for chain in best if self._marks[chain][1] < trials])

    def _try(self, chains: list[Genotype]) -> None:
        for start in range(0, len(chains), 10):
            some, judge = (
                chains[start : start + 10],
                self._judges[self._rng.integers(len(self._judges))],
            )
            features, likeness, impressions = judge.look(some)
            interest = fitness.interest(fitness.similar_features(features, judge.features))
            marks = fitness.fitness(
                fitness.outputs(impressions, model().vectors), interest[:, None]
            )
            marks *= fitness.gate(likeness, KEEP_SUBJECT)[:, None]
            marks *= 1 - SearchSettings().thrift * np.array([[len(chain)] for chain in some])
            lost = fitness.lost_colour(features, judge.features, model().vectors)
            marks *= 1 - SearchSettings().keep_colour * lost
            for chain, mark in zip(some, marks.astype(np.float32), strict=True):
                mean, count = self._marks.get(chain, (mark, 0))
                self._marks[chain] = mean + (mark - mean) / (count + 1), count + 1

    def _choose(self) -> None:
        """Each word's best chains, no two of the same filters. Few trials count against a chain."""
        chains = list(self._marks)
        marks = np.array([mean - 0.03 / count for mean, count in self._marks.values()]).T
        kinds = [frozenset(gene.filter for gene in chain) for chain in chains]
        self.pools = []
        for row in marks:
            best = np.argpartition(-row, 200)[:200]
            pool: dict[frozenset[str], Genotype] = {}
            for index in best[np.argsort(-row[best])].tolist():
                pool.setdefault(kinds[index], chains[index])
            self.pools.append(list(pool.values())[:POOL_SIZE])

    def _brood(self) -> list[Genotype]:
        rng, children = self._rng, []
        for word in rng.permutation(len(self.pools))[:_BROOD]:
            pool = self.pools[word]
            mother, father = (pool[int(rng.random() ** 3 * len(pool))] for _ in range(2))
            gift = father[rng.integers(len(father))]
            children += [
                variation.mutate_parameters(mother, rng),
                variation.mutate_filter(mother, variation.random_gene(rng), rng, _LONGEST),
                variation.mutate_filter(mother, gift, rng, _LONGEST),
            ]
        return list(dict.fromkeys(children))

    def write(self, folder: Path) -> None:
        """Write pools.json: every chain once, and each word's pool as places in that list."""
        places = {c: i for i, c in enumerate(sorted({c for pool in self.pools for c in pool}))}
        chains = [[[g.filter, *(round(v * STEPS) for v in g.values)] for g in c] for c in places]
        pools = {w: [places[c] for c in pool] for w, pool in zip(senses(), self.pools, strict=True)}
        (folder / "pools.json").write_text(json.dumps([chains, pools], separators=(",", ":")))
