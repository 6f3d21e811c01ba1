"""A picture as the measures see it, so that each serves photos and evolved pictures alike."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from genart_web.imaging.pixels import LUMA_WEIGHTS, Image, checked_image

Array: TypeAlias = NDArray[Any]
Rule: TypeAlias = Callable[[Array], Array]
"""Gives each colour of an array of shape `(..., 3)` a number."""
Area: TypeAlias = tuple[slice, slice]

WHOLE: Area = (slice(None), slice(None))
WHITE = 765
_BAND_PIXELS = 2**16


def intensity(colours: Array) -> Array:
    """Equation 6, kept in whole numbers: r + g + b, from 0 to `WHITE`."""
    total = colours[..., 0].astype(np.int16)
    total += colours[..., 1]
    total += colours[..., 2]
    return total


def perceived_brightness(colours: Array) -> Array:
    """Luma, rounded to the scale of `intensity`."""
    thousandths = sum(
        colours[..., i] * np.int32(round(3000 * w)) for i, w in enumerate(LUMA_WEIGHTS)
    )
    return np.asarray((thousandths + 500) // 1000, np.int16)


def tone(brightness: bool) -> Rule:
    """The rule for how light a pixel is."""
    return perceived_brightness if brightness else intensity


class Subject:
    """An image, and what the measures have already worked out about it."""

    mirrored = False
    """Whether its right half is known to mirror its left."""

    def __init__(self, image: Image) -> None:
        self._image = checked_image(image)
        self.shape = self._image.shape[:2]
        self.scores: dict[tuple[Any, ...], float] = {}
        """By measure and options, since some measures are made of others."""
        self._planes: dict[Rule, Array] = {}

    @property
    def image(self) -> Image:
        """Its pixels."""
        return self._image

    def plane(self, rule: Rule) -> Array:
        """A rule's number for every pixel. Do not change it."""
        if rule not in self._planes:
            self._planes[rule] = self._apply(rule)
        return self._planes[rule]

    def tally(self, area: Area = WHOLE) -> Iterator[tuple[Array, Array | None]]:
        """An area's colours, in lots of shape `(count, 3)`, each with how often they occur.

        None means once each.
        """
        pixels = self.image[area]
        rows = max(1, _BAND_PIXELS // pixels.shape[1])
        for top in range(0, len(pixels), rows):
            yield pixels[top : top + rows].reshape(-1, 3), None

    def counts(self, rule: Rule, levels: int) -> Array:
        """How many pixels a rule gives each whole number below `levels`."""
        return sum(
            (np.bincount(rule(colours), minlength=levels) for colours, _ in self.tally()),
            np.zeros(levels),
        )

    def _apply(self, rule: Rule) -> Array:
        return rule(self.image)


class Swatches:
    """The colours of a palette, and each rule's numbers for them."""

    def __init__(self, colours: Array) -> None:
        self.colours = colours
        self._tables: dict[Rule, Array] = {}

    def table(self, rule: Rule) -> Array:
        """A rule's number for every colour."""
        if rule not in self._tables:
            self._tables[rule] = rule(self.colours)
        return self._tables[rule]


def unfolded(compact: Array, shape: tuple[int, ...]) -> Array:
    """A whole plane from one row, one column, or the left half of one that is mirrored."""
    width = shape[1]
    if compact.shape[1] not in (1, width):
        compact = np.concatenate([compact, compact[:, width // 2 - 1 :: -1]], axis=1)
    return (
        compact
        if compact.shape[:2] == shape
        else np.broadcast_to(compact, shape + compact.shape[2:])
    )


class Paletted(Subject):
    """A picture whose pixels are indices into a palette. Rules run on the palette alone.

    The indices may be in any form that can be `unfolded` to `shape`.
    """

    def __init__(self, indices: Array, swatches: Swatches, shape: tuple[int, int]) -> None:
        self._indices, self._swatches = indices, swatches
        self.shape, self.mirrored = shape, indices.shape[1] < shape[1]
        self.scores, self._planes = {}, {}

    @cached_property
    def image(self) -> Image:
        """Its pixels."""
        return unfolded(self._swatches.colours.take(self._indices, axis=0, mode="clip"), self.shape)

    def at(self, rule: Rule, places: Array) -> Array:
        """A rule's numbers at some flat places of the indices, without working out the rest."""
        if rule in self._planes and self._indices.shape == self.shape:
            return self._planes[rule].take(places, mode="clip")
        return self._swatches.table(rule).take(self._indices.take(places, mode="clip"), mode="clip")

    def tally(self, area: Area = WHOLE) -> Iterator[tuple[Array, Array | None]]:
        """See `Subject.tally`."""
        colours, indices = self._swatches.colours, self._indices
        if area is WHOLE and self.shape[1] % indices.shape[1] == 0:
            repeats = self.shape[0] * self.shape[1] // indices.size
            yield colours, np.bincount(indices.ravel(), minlength=len(colours)) * repeats
        else:
            yield (
                colours,
                np.bincount(unfolded(indices, self.shape)[area].ravel(), minlength=len(colours)),
            )

    def counts(self, rule: Rule, levels: int) -> Array:
        """See `Subject.counts`."""
        ((_, times),) = self.tally()
        return np.bincount(self._swatches.table(rule), times, levels)

    def _apply(self, rule: Rule) -> Array:
        return unfolded(self._swatches.table(rule)[self._indices], self.shape)
