"""All the measures at once, for one picture of a set."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any

from genart_web.core.settings import setting
from genart_web.imaging import png, resample
from genart_web.imaging.pixels import Image
from genart_web.measures.registry import MEASURES, Options
from genart_web.measures.subject import Subject

VERSION = 1
_THUMBNAIL = 96


@dataclasses.dataclass(frozen=True, kw_only=True)
class Survey(Options):
    """The measures' own options, and the size at which a set is measured."""

    size: int = setting(
        1024,
        "Longest side",
        "Larger pictures are shrunk to this before they are measured. Small ones are not enlarged.",
        range=(16, 2048),
        unit="px",
    )

    def basis(self, name: str) -> list[Any]:
        """The values that one measure depends on. While they stay the same, so does its score."""
        return self._bases[name]

    @functools.cached_property
    def _bases(self) -> dict[str, list[Any]]:
        return {
            name: [self.size, *(getattr(self, option) for option in entry.options)]
            for name, entry in MEASURES.items()
        }


def scores(image: Image, **options: Any) -> dict[str, float]:
    """Every measure of an image, by the name of its function. They share their groundwork.

    `options` are those of `Options`, and each measure takes the ones that it has.

    >>> import numpy as np
    >>> scores(np.zeros((8, 8, 3), np.uint8), axis="all")["symmetry"]
    1.0
    """
    return scored(image, Options.from_dict(options), list(MEASURES))


def scored(image: Image, options: Options, names: Sequence[str]) -> dict[str, float]:
    """Some of the `scores`."""
    subject = Subject(image)
    return {name: MEASURES[name].of(subject, options) for name in names}


def surveyed(
    image: Image, options: Options, names: Sequence[str], with_thumbnail: bool
) -> tuple[dict[str, float], bytes]:
    """Some of the `scores` and, if it is wanted, a thumbnail as a PNG."""
    return scored(image, options, names), _thumbnail(image) if with_thumbnail else b""


def _thumbnail(image: Image) -> bytes:
    step = max(1, max(image.shape) // (4 * _THUMBNAIL))
    return png.encode(resample.fit(image[::step, ::step], _THUMBNAIL))
