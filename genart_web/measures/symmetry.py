"""Strict and relaxed symmetry (section 3.1)."""

import math

import numpy as np

from genart_web.measures.halves import axes, opposites
from genart_web.measures.registry import MEASURES, Options, measure
from genart_web.measures.subject import WHITE, Array, Subject, tone


def matches(one: Array, other: Array, threshold: float) -> Array:
    """Equation 5: which pixels differ in intensity from their opposites by less than α."""
    difference = one - other
    return np.abs(difference, out=difference) < _least_mismatch(threshold)


def _least_mismatch(threshold: float) -> int:
    return math.ceil(round(threshold * WHITE, 6))


@measure("Symmetry", "The share of pixels that match their mirror image.")
def symmetry(
    image: Subject,
    axis: str = Options.axis,
    threshold: float = Options.threshold,
    brightness: bool = Options.brightness,
) -> float:
    """The share of pixels, from 0 to 1, that match their mirror image (Equations 1 to 8).

    `axis` is "left-right", "top-down", "diagonal" (a half turn) or "all" (the mean of the three).
    `threshold` is α. With `brightness`, pixels are compared by luma and not by (r + g + b) / 3.

    >>> ramp = np.repeat(np.uint8([[0, 80, 160, 240]] * 4)[..., None], 3, axis=2)
    >>> symmetry(ramp), symmetry(ramp, axis="top-down")
    (0.0, 1.0)
    """
    if image.mirrored and axis == "left-right" and _least_mismatch(threshold):
        return 1.0
    plane = image.plane(tone(brightness))
    shares = []
    for single in axes(axis):
        alike = [matches(plane[a], plane[b], threshold) for a, b in opposites(plane.shape, single)]
        pairs = sum(area.size for area in alike)
        shares.append(sum(map(np.count_nonzero, alike)) / pairs if pairs else 1.0)  # Equation 4
    return sum(shares) / len(shares)


@measure("Relaxed symmetry", "How near the symmetry is to the amount asked for.")
def relaxed_symmetry(
    image: Subject,
    target: float = Options.target,
    spread: float = Options.spread,
    axis: str = Options.axis,
    threshold: float = Options.threshold,
    brightness: bool = Options.brightness,
) -> float:
    """exp(-(symmetry - T)² / 2c²), which is 1 at the `target` T and has `spread` c (Equation 9).

    >>> round(relaxed_symmetry(np.zeros((4, 4, 3), np.uint8), target=0.8), 4)
    0.6065
    """
    strict = MEASURES["symmetry"].function(image, axis, threshold, brightness)
    return math.exp(-((strict - target) ** 2) / (2 * spread**2))
