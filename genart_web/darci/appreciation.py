"""How well each adjective fits a picture, and learning from a visitor who disagrees."""

import dataclasses
import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from genart_web.core.errors import InputError, quoted
from genart_web.darci import words
from genart_web.darci.features import Pyramid, feature_names, measure, scored_planes
from genart_web.darci.network import LIMIT, model, sigmoid
from genart_web.imaging.pixels import Image, Planes, checked_image

Request: TypeAlias = str | Sequence[str] | Mapping[str, float]
"""One word, several of equal weight, or words with their weights."""

OFFERED = 7
MAX_WORDS = 8
MAX_LESSONS = 1000

_REJECTED = -1.5
"""The output that a flagged word is taught, in deviations."""
_TOO_ALIKE = 0.8
"""Words whose weights have a larger cosine are not offered together."""


def features_of(image: Image) -> Planes:
    """The 102 features of an image."""
    return measure(Pyramid(scored_planes(checked_image(image))))


@dataclasses.dataclass(frozen=True)
class Lesson:
    """A visitor's verdict that `word` fits a picture, or does not. Only features are kept."""

    word: str
    fits: bool
    features: tuple[float, ...]

    @classmethod
    def about(cls, image: Image, word: str, fits: bool = True) -> "Lesson":
        """A lesson about an image."""
        return cls.checked(word, fits, features_of(image).tolist())

    @classmethod
    def checked(cls, word: Any, fits: Any, features: Any) -> "Lesson":
        """A lesson from plain values, or an `InputError`."""
        count = len(feature_names())
        whole = isinstance(features, list | tuple) and len(features) == count
        if not whole or not all(isinstance(v, int | float) and abs(v) < 1e3 for v in features):
            raise InputError(f"A lesson needs the {count} features of its picture.")
        word = words.tidy(word)
        return cls(words.lookup(word) or word, bool(fits), tuple(round(v, 4) for v in features))


@dataclasses.dataclass(frozen=True)
class Goal:
    """The words of a commission, their weights α (which add up to 1) and their output weights."""

    words: tuple[str, ...]
    weights: Planes
    vectors: Planes


class Vocabulary:
    """The shipped words, as changed and added to by lessons. To undo a lesson, leave it out.

    >>> night = np.full((60, 80, 3), (5, 10, 60), np.uint8)
    >>> taught = Vocabulary([Lesson.about(night, "midnighty")])
    >>> taught.offer(features_of(night))[0]
    'midnighty'
    """

    def __init__(self, lessons: Iterable[Lesson] = ()) -> None:
        self.lessons = tuple(itertools.islice(lessons, MAX_LESSONS + 1))
        if len(self.lessons) > MAX_LESSONS:
            raise InputError(f"DARCI can remember {MAX_LESSONS:,} lessons. Undo some first.")
        shipped = model()
        new = (x.word for x in self.lessons if x.fits and x.word not in words.senses())
        self.taught = list(dict.fromkeys(new))
        """The words that only lessons know."""
        self.words = [*words.senses(), *self.taught]
        self._rows = {word: row for row, word in enumerate(self.words)}
        # Each row holds a word's weights and, last, its bias, for outputs in deviations.
        self._weights = np.zeros((len(self.words), shipped.vectors.shape[1] + 1), np.float32)
        self._weights[: len(shipped.vectors), :-1] = shipped.vectors / shipped.spreads[:, None]
        self._learn()

    def _learn(self) -> None:
        """Move each word's weights as little as will satisfy its lessons (ridge regression)."""
        by_word: dict[str, dict[tuple[float, ...], bool]] = {}
        for lesson in self.lessons:
            if lesson.word in self._rows:
                by_word.setdefault(lesson.word, {})[lesson.features] = lesson.fits
        before = self._weights.copy()
        for word, verdicts in by_word.items():
            seen = _impressions(np.array(list(verdicts), np.float32))
            outputs = np.einsum("pk,wk->pw", seen, before)
            own = outputs[:, self._rows[word]]
            leading = np.maximum(outputs.max(axis=1), 1.5) + 0.4
            wanted = np.where(list(verdicts.values()), leading, np.minimum(own, _REJECTED))
            kernel = np.einsum("pk,qk->pq", seen, seen).astype(float)
            ridge = np.diag(0.02 * kernel.diagonal())
            self._weights[self._rows[word]] += np.linalg.solve(kernel + ridge, wanted - own) @ seen

    def scores(self, features: Planes) -> dict[str, float]:
        """Every word's score from 0 to 1, highest first. An ordinary picture scores ½."""
        outputs = sigmoid(np.einsum("k,wk->w", _impressions(features[None])[0], self._weights))
        return {self.words[i]: float(outputs[i]) for i in np.argsort(-outputs, kind="stable")}

    def offer(self, features: Planes, count: int = OFFERED) -> list[str]:
        """The words that fit best, leaving out near repeats of better ones."""
        directions = _unit(self._weights[:, :-1])
        praised = {lesson.word for lesson in self.lessons if lesson.fits}
        chosen: list[int] = []
        for word in self.scores(features):
            row = self._rows[word]
            if word in praised or not (directions[chosen] @ directions[row] > _TOO_ALIKE).any():
                chosen.append(row)
            if len(chosen) == count:
                break
        return [self.words[row] for row in chosen]

    def knows(self, text: str) -> bool:
        """Whether `text` is a known word or a synonym of one."""
        word = " ".join(text.lower().split())
        return word in self._rows or words.lookup(word) is not None

    def resolve(self, text: object) -> str:
        """The known word that `text` names, or an `InputError` that offers the nearest ones."""
        word = words.tidy(text)
        if known := word if word in self._rows else words.lookup(word):
            return known
        near = ", ".join(words.nearest(word, taught=self.taught))
        raise InputError(f"DARCI does not know {quoted(text)}." + f" Try {near}." * bool(near))

    def goal(self, request: Request) -> Goal:
        """The goal for some words."""
        if isinstance(request, str):
            request = [request]
        if not isinstance(request, Sequence | Mapping) or not 0 < len(request) <= MAX_WORDS:
            raise InputError(f"Give from 1 to {MAX_WORDS} adjectives.")
        pairs = request.items() if isinstance(request, Mapping) else [(w, 1.0) for w in request]
        weights: dict[str, float] = {}
        for text, weight in pairs:
            if not isinstance(weight, Real) or not 1e-9 <= float(weight) <= 1e9:
                raise InputError(f"The weight of {quoted(text)} must be a number above 0.")
            word = self.resolve(text)
            weights[word] = weights.get(word, 0) + float(weight)
        rows = [self._rows[word] for word in weights]
        lengths = np.linalg.norm(model().vectors, axis=1)
        lengths = np.r_[lengths, [lengths.mean()] * len(self.taught)].astype(np.float32)
        shares = np.array(list(weights.values())) / math.fsum(weights.values())
        return Goal(tuple(weights), shares, _unit(self._weights[rows, :-1]) * lengths[rows, None])


def _impressions(features: Planes) -> Planes:
    """The describer's outputs, with a constant for the bias."""
    outputs = model().describer(_by_colour_if_blank(model().standardised(features)))
    return np.concatenate([outputs, np.full((len(outputs), 1), 4, np.float32)], axis=1)


def _by_colour_if_blank(standardised: Planes) -> Planes:
    """Count shape and texture as ordinary in pictures with next to no detail.

    Most of those features then describe almost nothing, and lie far from anything in the
    training. The ones about the detail itself are left as they are.
    """
    names = feature_names()
    columns = [names.index(f"texture: {scale} detail") for scale in ("medium", "coarse")]
    detail = standardised[:, columns].max(axis=1, keepdims=True)
    of_form = [n.startswith(("shape", "texture")) and not n.endswith(" detail") for n in names]
    return np.where(of_form, standardised * (detail + LIMIT).clip(0, 1), standardised)


def _unit(vectors: Planes) -> Planes:
    return vectors / (np.sqrt(np.einsum("wk,wk->w", vectors, vectors))[:, None] + 1e-9)


def appreciate(image: Image, *, lessons: Iterable[Lesson] = ()) -> dict[str, float]:
    """How well each adjective fits an image, from 0 to 1, highest first.

    >>> scores = appreciate(np.full((60, 80, 3), (10, 40, 200), np.uint8))
    >>> scores["blue"] > scores["orange"]
    True
    """
    return Vocabulary(lessons).scores(features_of(image))
