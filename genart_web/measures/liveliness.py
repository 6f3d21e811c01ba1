"""Liveliness (section 3.3): the entropy of a picture's intensities."""

import numpy as np

from genart_web.measures.registry import Options, measure
from genart_web.measures.subject import WHITE, Array, Subject, tone


def histogram(image: Subject, brightness: bool = False) -> Array:
    """The share of pixels at each of the 256 values of (r + g + b) // 3."""
    counts = image.counts(tone(brightness), WHITE + 3)
    return (counts[::3] + counts[1::3] + counts[2::3]) / (image.shape[0] * image.shape[1])


@measure("Liveliness", "How evenly the picture uses every shade from dark to light.", "bits")
def liveliness(image: Subject, brightness: bool = Options.brightness) -> float:
    """-Σ p log₂ p over the 256 intensities, from 0 to 8 bits (Equation 12).

    >>> liveliness(np.repeat(np.arange(256, dtype=np.uint8), 3).reshape(16, 16, 3))
    8.0
    """
    shares = histogram(image, brightness)
    shares = shares[shares > 0]
    return abs(float(shares @ np.log2(shares)))
