"""A table's classes, and the colours that stand for them."""

import dataclasses
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from genart_web import eeg, kants
from genart_web.eeg.hypnogram import are_stages
from genart_web.imaging.pixels import Image, from_hex

MOST_SHOWN = 12

# The first three are those of the paper's Figure 1.
_INKS = "ff4d4d 3ddc6f 4d9bff ffd23d ff7ae0 3de0e0 ff9d3d b48cff c8f06a ffffff b5835a 7f9c96"
_STAGE_INKS = "ffffff ff5fa8 ffd23d 3ddc6f 3db4ff 8a6bff ff9d3d"
_UNNAMED_INK = (150, 150, 150)


@dataclasses.dataclass(frozen=True, eq=False)
class Classes:
    """The classes of one table. Rows without a label, or of a rare class, come last."""

    names: list[str]
    index: NDArray[np.intp]
    """Each row's place in `names`."""
    paints: Image
    """Each row's colour in the drawing."""
    class_inks: Image
    are_stages: bool

    @classmethod
    def of(cls, table: eeg.Table, paints: Image) -> "Classes":
        """Stages come in a hypnogram's order, and other classes by name."""
        labels = [] if table.labels is None else table.labels.tolist()
        counts = Counter(filter(None, labels))
        stages = are_stages(list(counts))
        if stages:
            names = [stage for stage in eeg.STAGES if stage in counts]
            inks = from_hex(_STAGE_INKS)[[eeg.STAGES.index(name) for name in names]]
        else:
            names = sorted(name for name, _ in counts.most_common(MOST_SHOWN))
            inks = from_hex(_INKS)[: len(names)]
        places = {name: at for at, name in enumerate(names)}
        index = np.array([places.get(label, len(names)) for label in labels], np.intp)
        if (index == len(names)).any():
            names = [*names, "unscored" if stages else "(other)"]
            inks = np.vstack([inks, np.array(_UNNAMED_INK, np.uint8)])
        return cls(names, index, paints, inks, stages)

    @property
    def inks(self) -> Image:
        """Each row's colour as a dot: its class's, or its own where the table has no labels."""
        return self.class_inks[self.index] if self.names else self.paints

    def swatches(self, at: int, count: int = 9) -> list[str]:
        """Colours that a class paints in, in even steps from red to blue."""
        paints = self.paints[self.index == at].astype(np.int32)
        ordered = paints[np.argsort(paints[:, 2] - paints[:, 0], kind="stable")]
        parts = np.array_split(ordered, min(count, len(ordered)))
        return [css(np.median(part, axis=0)) for part in parts]


def css(colour: NDArray[np.generic]) -> str:
    """A colour as CSS writes it."""
    return "#" + colour.astype(np.uint8).tobytes().hex()


def meaning(table: eeg.Table, scale: kants.Scale, palette: str, height: str) -> str:
    """How the columns become colours, in words."""
    count, names = scale.axes.shape[1] - 1, table.feature_names
    if count == 3 and palette == "rgb":
        if len(names) == 4 and height.isdecimal():
            names = [name for at, name in enumerate(names) if at != int(height)]
        return "Red is {}, green {} and blue {}.".format(*names)
    if count == 1:
        return f"The palette runs from dark to light with {names[0]}."
    if count == 2:
        return f"Dark to light is {names[0]}, and {names[1]} shifts the hue."
    if palette == "rgb":
        return f"Red, green and blue are the first three principal components of {count} columns."
    return f"Lightness and hue are the first two principal components of {count} columns."
