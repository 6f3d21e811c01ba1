"""Draws genomes small and scores them. This is where a run spends its time."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from genart_web.core.errors import InputError
from genart_web.core.memory import Cache
from genart_web.gp.colouring import coloured, squashed
from genart_web.gp.genome import Genome
from genart_web.gp.guard import appeal, form_signs, likeness_probe, slope_probe
from genart_web.gp.rendering import Canvas, Evaluator, draw
from genart_web.gp.settings import Evolution
from genart_web.imaging.pixels import Image, Planes
from genart_web.measures import MEASURES
from genart_web.measures.subject import Subject, intensity, unfolded

Objective: TypeAlias = str | Callable[[Image], float]
"""A measure's name, or a caller's own function of an image."""


class Scores(NamedTuple):
    """One row for each genome."""

    objectives: Planes
    appeal: Planes
    """1 for a picture that the guard lets through, and less the further one falls short."""
    forms: Planes
    """Where its values, and its intensities, are high and low. Look-alikes are known by these."""

    def take(self, rows: Planes) -> "Scores":
        """Some of the rows."""
        return Scores(*(column[rows] for column in self))

    @staticmethod
    def joined(parts: Sequence["Scores"]) -> "Scores":
        """All their rows, in order."""
        return Scores(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def fitness(self) -> Planes:
        """The product of the objectives (Equations 13 to 15)."""
        return self.objectives.prod(axis=1)

    @property
    def merit(self) -> Planes:
        """What selection goes by: fitness, marked down by the guard."""
        return self.fitness - np.abs(self.fitness) * (1 - self.appeal)


@functools.lru_cache(maxsize=1)
def _evaluator(size: int) -> Evaluator:
    return Evaluator(Canvas(size, size).axes(range(size)), Cache(share=0.9))


@functools.lru_cache(maxsize=32)
def _probes(compact: tuple[int, int], size: int) -> tuple[Planes, Planes]:
    """The guard's two probes, as places in an array of that shape before it is `unfolded`."""
    places = unfolded(np.arange(math.prod(compact)).reshape(compact), (size, size))
    return places.take(slope_probe(size)), places.take(likeness_probe(size))


def score(
    genomes: Sequence[Genome], settings: Evolution, objectives: Sequence[Objective]
) -> Scores:
    """Score each genome at the size in `settings`."""
    shape = (settings.size, settings.size)
    evaluator = _evaluator(settings.size)
    values, slopes, forms = [], [], []
    with np.errstate(all="ignore"):
        for tree, palette in genomes:
            form = squashed(evaluator.values(tree))
            picture = coloured(form, palette, shape)
            values.append([_merit(objective, picture, settings) for objective in objectives])
            for_slopes, for_form = _probes(form.shape, settings.size)
            slopes.append(picture.at(intensity, for_slopes))
            forms.append([form.take(for_form), picture.at(intensity, for_form)])
    appeals = appeal(np.array(slopes), settings.size) if settings.guard else np.ones(len(values))
    return Scores(np.array(values), appeals, form_signs(np.array(forms)))


def _merit(objective: Objective, picture: Subject, settings: Evolution) -> float:
    if isinstance(objective, str):
        return MEASURES[objective].merit(MEASURES[objective].of(picture, settings))
    value = float(objective(picture.image))
    if not math.isfinite(value):
        raise InputError(f"A measure must give a finite number, and one gave {value}.")
    return value


def report(genome: Genome, settings: Evolution) -> dict[str, float]:
    """The value of each measure of a run, and of the paper's own four, for one picture."""
    picture = Subject(draw(genome, Canvas(settings.size, settings.size)))
    names = dict.fromkeys(
        ["symmetry", "balance", "liveliness", "global_contrast", *settings.measures]
    )
    return {name: MEASURES[name].of(picture, settings) for name in names}
