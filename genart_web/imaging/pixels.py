"""Images, planes, and the way between them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from genart_web.core.errors import InputError

Image: TypeAlias = NDArray[np.uint8]
Planes: TypeAlias = NDArray[Any]

MAX_PIXELS = 120_000_000
LUMA_WEIGHTS = (0.299, 0.587, 0.114)
"""Perceived brightness of red, green and blue (ITU-R BT.601)."""


def checked_image(image: Any) -> Image:
    """Return `image` as an array, or raise `InputError` saying why it is not an image."""
    array = np.asarray(image)
    if array.ndim != 3 or array.shape[2] != 3 or array.dtype != np.uint8:
        raise InputError(
            "A picture must be a (height, width, 3) array of uint8, "
            f"but this has shape {array.shape} and type {array.dtype}."
        )
    height, width = array.shape[:2]
    if not 0 < height * width <= MAX_PIXELS:
        raise InputError(
            f"A picture must have from 1 pixel to {MAX_PIXELS // 10**6} megapixels, "
            f"but this is {width} × {height}."
        )
    return array


def from_hex(text: str) -> Image:
    """Colours written as rrggbb or #rrggbb, with shape `(count, 3)`.

    >>> from_hex("#ff8000 000010").tolist()
    [[255, 128, 0], [0, 0, 16]]
    """
    return np.frombuffer(bytes.fromhex(text.replace("#", "")), np.uint8).reshape(-1, 3)


def to_planes(image: Image) -> Planes:
    """Red, green and blue from 0 to 1, with shape `(3, height, width)`."""
    planes = np.moveaxis(image, -1, 0).astype(np.float32, order="C")
    planes *= np.float32(1 / 255)
    return planes


def to_image(planes: Planes) -> Image:
    """Round three planes to an image, clipping them to 0..1."""
    image = np.empty((*planes[0].shape, 3), np.uint8)
    for channel, plane in enumerate(planes):
        levels = plane * np.float32(255)
        levels += np.float32(0.5)
        image[..., channel] = np.clip(levels, 0, 255, out=levels)
    return image


def luma(planes: Planes) -> Planes:
    """Perceived brightness of gamma-coded red, green and blue planes."""
    red, green, blue = LUMA_WEIGHTS
    return red * planes[0] + green * planes[1] + blue * planes[2]
