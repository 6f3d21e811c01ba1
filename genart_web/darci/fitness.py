"""The fitness of a chain on a photo: the paper's Equations 1 to 4, and the structure gate."""

import dataclasses
import hashlib
from collections.abc import Sequence

import numpy as np

from genart_web.core.memory import Cache
from genart_web.darci.appreciation import Goal
from genart_web.darci.features import Pyramid, feature_names, measure
from genart_web.darci.genotype import Genotype, express
from genart_web.darci.likeness import Likeness
from genart_web.darci.network import COLOUR, comparison, model, sigmoid
from genart_web.darci.settings import SearchSettings
from genart_web.imaging.pixels import Planes

SIMILAR = 0.3
"""Equation 3's distance, here in standard deviations of a feature."""

_SOFTNESS = 2.5
"""A picture that is this many of the teacher's deviations above the usual is appreciated 0.73."""

_SHUNS_COLOUR, _GOES_WITH_COLOUR = -0.12, 0.08
"""Between these correlations, a word goes from paying nothing for lost colour to the whole cost."""

_phenotypes = Cache(0.4)


@dataclasses.dataclass(frozen=True)
class Individual:
    """A chain, and how it fared on a photo."""

    genotype: Genotype
    fitness: float
    appreciation: float
    interest: float
    likeness: float
    features: Planes = dataclasses.field(compare=False, repr=False)
    """Standardised."""


def fitness(appreciation: Planes, interest: Planes, weight: float = 0.5) -> Planes:
    """Equation 1: λA·A + λI·I, where λA is `weight` and λI the rest."""
    return weight * appreciation + (1 - weight) * interest


def outputs(impressions: Planes, vectors: Planes) -> Planes:
    """Each word's network output net_w, from 0 to 1, with one row for each picture."""
    return sigmoid(np.einsum("bk,wk->bw", impressions, vectors) / _SOFTNESS)


def appreciation(impressions: Planes, goal: Goal) -> Planes:
    """Equation 2: A = Σ α_w·net_w."""
    return (outputs(impressions, goal.vectors) * goal.weights).sum(axis=1)


def similar_features(pictures: Planes, source: Planes) -> Planes:
    """Equation 3: n, the number of features within 0.3 of the source's."""
    return np.count_nonzero(np.abs(pictures - source) < SIMILAR, axis=-1)


def interest(n: Planes, too_different: int = 20, too_similar: int = 57, total: int = 102) -> Planes:
    """Equation 4: 1 from τd to τs similar features, falling to 0 at none and at all of them.

    >>> interest(np.array([0, 10, 20, 57, 102])).tolist()
    [0.0, 0.5, 1.0, 1.0, 0.0]
    """
    below = np.maximum(too_different - n, 0) / max(too_different, 1)
    above = np.maximum(n - too_similar, 0) / max(total - too_similar, 1)
    return 1 - below - above


def gate(likeness: Planes, keep_subject: float) -> Planes:
    """The factor min(1, s / keep_subject) on the fitness of a picture of likeness s."""
    return (likeness / keep_subject).clip(0, 1) if keep_subject else np.ones_like(likeness)


def lost_colour(pictures: Planes, source: Planes, vectors: Planes) -> Planes:
    """For each picture and word: the deviations of colour lost, up to 2, or 0 if the word shuns
    colour. The teacher sees bright marks best on a drab ground, and would wash out a photo to make
    it happy; and going grey is the cheapest way to be of interest.
    """
    watched = [feature_names().index(name) for name in (COLOUR, "colour: chroma")]
    lost = (source[watched] - pictures[:, watched]).max(axis=1).clip(0, 2)
    correlation = np.einsum("wk,k->w", vectors, model().colour)
    return lost[:, None] * np.interp(correlation, (_SHUNS_COLOUR, _GOES_WITH_COLOUR), (0, 1))


class Judge:
    """Scores chains on one source, given as `features.scored_planes`."""

    def __init__(self, source: Planes) -> None:
        self._source = source
        self._key = (source.shape, hashlib.sha1(source.tobytes(), usedforsecurity=False).digest())
        pyramid = Pyramid(source)
        self._likeness = Likeness(pyramid)
        self.features = model().standardised(measure(pyramid))

    def look(self, genotypes: Sequence[Genotype]) -> tuple[Planes, Planes, Planes]:
        """The standardised features, the likeness and the impression of each phenotype."""
        measured = []
        for genotype in genotypes:
            pyramid = Pyramid(self._phenotype(genotype))
            measured.append((measure(pyramid), self._likeness(pyramid)))
        raw, likeness = (np.array(column, np.float32) for column in zip(*measured, strict=True))
        features = model().standardised(raw)
        impressions = model().comparer(comparison(features, self.features, likeness[:, :2]))
        return features, likeness[:, 2], impressions

    def score(
        self, genotypes: Sequence[Genotype], goal: Goal, settings: SearchSettings
    ) -> list[Individual]:
        """Each genotype with its fitness."""
        if not genotypes:
            return []
        features, likeness, impressions = self.look(genotypes)
        a = appreciation(impressions, goal)
        n = similar_features(features, self.features)
        i = interest(n, settings.too_different, settings.too_similar)
        total = fitness(a, i, settings.appreciation_weight) * gate(likeness, settings.keep_subject)
        total *= 1 - settings.thrift * np.array([len(genotype) for genotype in genotypes])
        lost = (lost_colour(features, self.features, goal.vectors) * goal.weights).sum(axis=1)
        total *= 1 - settings.keep_colour * lost
        return list(
            map(Individual, genotypes, *np.stack([total, a, i, likeness]).tolist(), features)
        )

    def _phenotype(self, genotype: Genotype) -> Planes:
        """Children mostly begin as a parent does, so the planes after each filter are kept."""
        if not genotype:
            return self._source
        planes = _phenotypes.get((self._key, genotype))
        if planes is None:
            planes = express(genotype[-1:], self._phenotype(genotype[:-1]))
            _phenotypes.put((self._key, genotype), planes, planes.nbytes)
        return planes
