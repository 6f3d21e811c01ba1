"""The trained networks, and the files that hold them.

Both networks turn features into an impression: a short vector in the teacher's space. An
adjective's network is one of them followed by that adjective's own output weights.
"""

import dataclasses
import functools
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from genart_web.imaging.pixels import Planes

FOLDER = Path(__file__).with_name("model")

LIMIT = 5.0
"""Standardised features are cut off here, so that nothing is gained far outside the training."""

COLOUR = "colour: variety of colours"
"""The feature that falls when a photo is washed out, whether to grey or to one tint."""


@dataclasses.dataclass(frozen=True)
class Network:
    """A perceptron with rectified hidden layers."""

    layers: list[tuple[Planes, Planes]]

    def __call__(self, inputs: Planes) -> Planes:
        """One row of outputs for each row of inputs."""
        for depth, (weights, biases) in enumerate(self.layers):
            # Unlike `@`, einsum is quick in the browser, and a row's result ignores the others.
            inputs = np.einsum("bi,oi->bo", np.maximum(inputs, 0) if depth else inputs, weights)
            inputs += biases
        return inputs


@dataclasses.dataclass(frozen=True)
class Model:
    """All that was learned from the teacher."""

    centre: Planes
    scale: Planes
    describer: Network
    """From a picture's features to how it looks among all pictures."""
    comparer: Network
    """From `comparison` to how a picture looks among the filtered versions of its source."""
    vectors: Planes
    """Each word's output weights. With the comparer they give the teacher's deviations."""
    spreads: Planes
    """The deviation over pictures of each word's output with the describer."""
    colour: Planes
    """Its product with a word's vector is how that word correlates with `COLOUR` within a photo."""

    @classmethod
    def of(cls, stored: Mapping[str, Planes]) -> "Model":
        """The model in the arrays that the builder made."""
        arrays = {name: array.astype(np.float32) for name, array in stored.items()}

        def network(name: str) -> Network:
            depth = sum(key.startswith(name) for key in arrays) // 2
            return Network([(arrays[f"{name}_w{i}"], arrays[f"{name}_b{i}"]) for i in range(depth)])

        networks = network("describer"), network("comparer")
        others = (arrays[name] for name in ("vectors", "spreads", "colour"))
        return cls(arrays["centre"], arrays["scale"], *networks, *others)

    def standardised(self, features: Planes) -> Planes:
        """Features in deviations from their means over the training pictures."""
        return ((features - self.centre) / self.scale).clip(-LIMIT, LIMIT)


def comparison(pictures: Planes, source: Planes, likeness: Planes) -> Planes:
    """The comparer's inputs: standardised features, their change, and the two likenesses.

    Changes are square-rooted, so that a light touch such as falling snow is not lost.
    """
    change = pictures - source
    change /= np.sqrt(np.abs(change) + 0.1)
    return np.concatenate([pictures, change, 5 * np.sqrt(1.01 - likeness) - 2], axis=-1)


def sigmoid(values: Planes) -> Planes:
    """Squash to 0..1."""
    return 0.5 + 0.5 * np.tanh(values / 2)


@functools.cache
def model() -> Model:
    """The shipped model."""
    with np.load(FOLDER / "weights.npz", allow_pickle=False) as file:
        return Model.of(file)
