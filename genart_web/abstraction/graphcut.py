"""Scribbles to a region, by a multilevel banded graph cut (section 3.2; Lombaert et al. 2005)."""

import math

import numpy as np

from genart_web.abstraction.masks import grown, nearest, patches
from genart_web.abstraction.maxflow import minimum_cut
from genart_web.core.errors import InputError
from genart_web.imaging.blur import gaussian
from genart_web.imaging.lab import image_to_lab
from genart_web.imaging.pixels import Image, Planes, checked_image
from genart_web.imaging.resample import fitted, resize

_COARSEST = 128
_BAND = 2
_BINS = 20
_UNIT = 60
"""The whole number that stands for the cost of cutting between two pixels of one colour."""
_CERTAIN = 100 * _UNIT
_COLOUR_WEIGHT = 0.05
_NEARNESS_WEIGHT = 0.11


def cut(
    image: Image, foreground: Planes, background: Planes, within: Planes | None = None
) -> Planes:
    """The mask of what the `foreground` scribbles mark, as against the `background` ones.

    All masks have the image's size, and only pixels `within` take part. The cut minimises the
    contrast-weighted length of the boundary plus each pixel's disagreement with its side, judged
    by the scribbles' colours and by which scribble is nearer without crossing an edge. It is exact
    on a coarse grid, and is then made again, in a narrow band, at each doubling of the size.
    """
    shape = checked_image(image).shape[:2]
    within = np.ones(shape, bool) if within is None else np.asarray(within, bool)
    foreground, background = np.asarray(foreground, bool), np.asarray(background, bool)
    if not shape == foreground.shape == background.shape == within.shape:
        raise InputError(f"Scribbles must be masks of the picture's size, {shape}.")
    foreground, background = foreground & within & ~background, background & within & ~foreground
    if not foreground.any() or not background.any():
        raise InputError("Scribble both on the object and on what surrounds it, then cut again.")
    lab = image_to_lab(image)
    seeds = foreground.astype(np.float32) - background
    colours = _colour_odds(lab, foreground, background)
    longest = max(within.shape)
    halvings = max(0, math.ceil(math.log2(longest / _COARSEST)))
    for level in range(halvings, -1, -1):
        size = fitted(within.shape, math.ceil(longest / 2**level))
        marks = np.sign(resize(seeds, size))
        steps = _colour_steps(resize(lab, size))
        inside = nearest(within, size) | (marks != 0)
        if level == halvings:
            nearness = _nearness_odds(steps, marks)
            mask, free = marks > 0, inside & (marks == 0)
        else:
            mask = (nearest(mask, size) | (marks > 0)) & (marks >= 0)
            free = grown(mask, _BAND) & grown(~mask, _BAND) & inside & (marks == 0)
        odds = _COLOUR_WEIGHT * resize(colours, size) + _NEARNESS_WEIGHT * resize(nearness, size)
        mask = _recut(mask, free, inside, steps, odds)
    pieces = patches(mask & within)
    return (np.bincount(pieces[foreground], minlength=pieces.max() + 1) > 0).take(pieces)


def _colour_steps(lab: Planes) -> tuple[Planes, Planes]:
    """Squared colour differences to the pixel on the right and the one below, over their mean."""
    across, down = ((np.diff(lab, axis=axis) ** 2).sum(axis=0) for axis in (2, 1))
    mean = (across.sum() + down.sum()) / max(across.size + down.size, 1) + 1e-3
    return across / mean, down / mean


def _colour_odds(lab: Planes, foreground: Planes, background: Planes) -> Planes:
    """The log odds that each pixel's colour is one of the foreground scribbles'."""
    places = (lab + np.array([0, 50, 50], np.float32)[:, None, None]) * np.float32(_BINS / 100)
    lightness, a, b = places.clip(0, _BINS - 1).astype(np.intp)
    bins = (lightness * _BINS + a) * _BINS + b

    def density(marked: Planes) -> Planes:
        counts = np.bincount(bins[marked], minlength=_BINS**3).reshape(_BINS, _BINS, _BINS)
        smooth = gaussian(gaussian(counts / marked.sum(), 0.5).swapaxes(0, 1), 0.6).swapaxes(0, 1)
        return smooth.ravel() + 2e-4

    return np.log(density(foreground) / density(background)).take(bins)


def _nearness_odds(steps: tuple[Planes, Planes], marks: Planes) -> Planes:
    """From -1 to 1: how much nearer the foreground scribbles are, when edges count as distance."""
    far: Planes = np.where(np.stack([marks > 0, marks < 0]), 0, 1e6).astype(np.float32)
    across = np.pad(np.sqrt(steps[0]) + 0.1, ((0, 0), (1, 0))).cumsum(axis=1)
    down = np.pad(np.sqrt(steps[1]) + 0.1, ((1, 0), (0, 0))).cumsum(axis=0)
    for _ in range(4):
        for axis, walked in ((2, across), (1, down)):
            far = np.minimum.accumulate(far - walked, axis=axis) + walked
            far = np.flip(np.minimum.accumulate(np.flip(far + walked, axis), axis), axis) - walked
    return (far[1] - far[0]) / (np.abs(far).sum(axis=0) + 1e-3)


def _recut(
    mask: Planes, free: Planes, inside: Planes, steps: tuple[Planes, Planes], odds: Planes
) -> Planes:
    """`mask` with its `free` pixels decided by an exact cut, all others staying as they are."""
    width = mask.shape[1]
    nodes = grown(free) & inside
    pixels = np.flatnonzero(nodes)
    number = np.zeros(mask.size, np.intp)
    number[pixels] = np.arange(len(pixels))
    across, down = nodes[:, :-1] & nodes[:, 1:], nodes[:-1] & nodes[1:]
    left, upper = np.flatnonzero(np.pad(across, ((0, 0), (0, 1)))), np.flatnonzero(down)
    contrast = np.concatenate([steps[0][across], steps[1][down]])
    weights = np.rint(_UNIT * (0.03 + 1 / (1 + 2 * contrast)))
    fixed = np.where(mask.take(pixels), _CERTAIN, -_CERTAIN)
    pull = np.where(free.take(pixels), np.rint(_UNIT * odds.take(pixels)), fixed)
    first, second = np.concatenate([left, upper]), np.concatenate([left + 1, upper + width])
    result = mask.copy()
    result[nodes] = minimum_cut(number.take(first), number.take(second), weights, pull)
    return result
