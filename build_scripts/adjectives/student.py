"""Trains the two networks to answer as the teacher does, from features alone.

The teacher is slow, so its answers go first to an assistant, which is also told each chain and so
learns from far fewer. The comparer then learns from the teacher's answers and from the assistant's.
"""

import dataclasses

import numpy as np
import torch
from torch import Tensor, nn

from build_scripts.adjectives.dataset import Measured
from genart_web.darci.features import feature_names
from genart_web.darci.filters import FILTERS
from genart_web.darci.genotype import Genotype
from genart_web.darci.network import COLOUR, LIMIT, comparison

RANK = 80
"""The length of an impression."""

_NAMES = {name: place for place, name in enumerate(sorted(FILTERS))}
_STARTS = np.cumsum([2 * len(_NAMES)] + [len(FILTERS[name].ranges) for name in _NAMES])
_GROUPS_PER_STEP = 24


@dataclasses.dataclass(frozen=True)
class Options:
    """How a network is trained."""

    hidden: tuple[int, ...]
    epochs: int
    dropout: float
    noise: float
    decay: float = 0.3
    offset: float = 0.3
    """How much a whole group's error counts, against errors within the group."""


ASSISTANT = Options((512,), epochs=20, dropout=0.3, noise=0.3)
COMPARER = Options((512, 384), epochs=40, dropout=0.1, noise=0.05)
DESCRIBER = Options((256, 192), epochs=25, dropout=0.2, noise=0.25, offset=1)


def trained(data: "Data") -> dict[str, np.ndarray]:
    """The arrays of a model for every candidate word."""
    networks = {"comparer": data.comparer(), "describer": data.describer()}
    with torch.no_grad():
        impressions = networks["describer"](data.features[:, :2].flatten(0, 1)).numpy()
    spreads = np.sqrt(np.mean((impressions @ data.vectors.T) ** 2, axis=0))
    arrays = {
        "centre": data.centre,
        "scale": data.scale,
        "vectors": data.vectors,
        "spreads": spreads,
        "colour": data.colour(),
    }
    for name, network in networks.items():
        for depth, layer in enumerate(m for m in network if isinstance(m, nn.Linear)):
            arrays[f"{name}_w{depth}"] = layer.weight.detach().numpy().astype(np.float16)
            arrays[f"{name}_b{depth}"] = layer.bias.detach().numpy()
    return arrays


class Data:
    """Groups as tensors of shape (groups, pictures, ...), with the impressions to be learned.

    An impression is the teacher's scores for all words, each in its deviations within a photo,
    reduced to their first principal components. Words with more `emphasis` count more in those.
    """

    def __init__(
        self,
        full: list[Measured],
        quick: list[Measured],
        spare: list[Measured],
        texts: np.ndarray,
        emphasis: np.ndarray,
    ) -> None:
        groups = full + quick + spare
        self.full, self.labelled = slice(len(full)), slice(len(full) + len(quick))
        self.quick = slice(self.full.stop, self.labelled.stop)
        raw = np.stack([g.features for g in groups])
        self.centre, self.scale = raw.mean(axis=(0, 1)), raw.std(axis=(0, 1))
        self.features = torch.tensor(self._standardised(raw))
        self.inputs, self.codes = self.encoded(groups)

        scores = np.stack([g.group.vectors for g in full + quick]) @ texts.T
        scores /= scores[self.full].var(axis=1, ddof=1).mean(axis=0) ** 0.5 / emphasis
        within = (scores - scores.mean(axis=1, keepdims=True))[self.full].reshape(-1, len(texts))
        basis = np.linalg.eigh(within.T @ within)[1][:, ::-1][:, :RANK]
        unit = (within @ basis).std()
        self.vectors = (basis * unit / emphasis[:, None]).astype(np.float32)
        self.targets = torch.tensor(scores @ basis / unit, dtype=torch.float32)

    def _standardised(self, raw: np.ndarray) -> np.ndarray:
        return ((raw - self.centre) / self.scale).clip(-LIMIT, LIMIT)

    def encoded(self, groups: list[Measured]) -> tuple[Tensor, Tensor]:
        """The comparer's inputs, and the codes of the chains."""
        features = self._standardised(np.stack([g.features for g in groups]))
        inputs = comparison(features, features[:, :1], np.stack([g.likeness for g in groups]))
        codes = np.array([[_code(chain) for chain in g.group.chains] for g in groups])
        return torch.tensor(inputs), torch.tensor(codes)

    def assisted(self, inputs: Tensor, codes: Tensor, options: Options = ASSISTANT) -> Tensor:
        """The assistant's impressions: the mean of a ridge regression and two small networks."""
        known = torch.cat([self.inputs[self.labelled], 10 * self.codes[self.labelled]], dim=-1)
        asked, targets = torch.cat([inputs, 10 * codes], dim=-1), _centred(self.targets)
        # The quick answers give a first guess, which the full ones correct.
        # Features are halved, so that a filter gets the credit rather than what it shows up.
        balance = torch.where(torch.arange(known.shape[-1]) < inputs.shape[-1], 0.5, 1)
        x, y = _centred(known) * balance, targets
        guess = 0.7 * _ridge(x[self.quick], y[self.quick], 400)
        weights = guess + _ridge(x[self.full], y[self.full] - x[self.full] @ guess, 1200)
        networks = [_fit(known, targets, options, self.quick, seed=seed) for seed in range(2)]
        with torch.no_grad():
            return (
                _centred((asked * balance) @ weights + sum(net(asked) for net in networks) / 2) / 2
            )

    def comparer(self, options: Options = COMPARER) -> nn.Sequential:
        """Learn how each picture differs from the others of its group."""
        targets = self.assisted(self.inputs, self.codes)
        targets[self.full] = _centred(self.targets[self.full])
        return _fit(self.inputs, targets, options, names=self.codes[..., : len(_NAMES)])

    def colour(self) -> np.ndarray:
        """The covariance of the teacher's impressions with `COLOUR`, in its deviations."""
        colour = _centred(self.features[self.full][..., [feature_names().index(COLOUR)]])
        return (_centred(self.targets[self.full]) * colour / colour.std()).mean((0, 1)).numpy()

    def describer(self) -> nn.Sequential:
        """Learn how each picture differs from all others.

        Zero lies midway between the mean photo and the mean filtered one; otherwise every
        unfiltered photo would be called realistic and nothing else.
        """
        targets = self.targets.clone()
        for part in (self.full, self.quick):
            targets[part] -= (targets[part, 0].mean(0) + targets[part].mean((0, 1))) / 2
        return _fit(self.features[self.labelled], targets, DESCRIBER, self.quick)


def _code(chain: Genotype) -> np.ndarray:
    """Which filters a chain has, which is its last, and their parameters."""
    code = np.zeros(_STARTS[-1], np.float32)
    for name, values in chain:
        place = _NAMES[name]
        code[place] = 1
        code[_STARTS[place] : _STARTS[place + 1]] = np.subtract(values, 0.5)
    if chain:
        code[len(_NAMES) + place] = 0.5
    return code


def _centred(values: Tensor) -> Tensor:
    return values - values.mean(1, keepdim=True)


def _ridge(inputs: Tensor, targets: Tensor, penalty: float) -> Tensor:
    x, y = inputs.flatten(0, 1), targets.flatten(0, 1)
    return torch.linalg.solve(x.T @ x + penalty * torch.eye(x.shape[1]), x.T @ y)


def _fit(
    inputs: Tensor,
    targets: Tensor,
    options: Options,
    quick: slice = slice(0),
    names: Tensor | None = None,
    seed: int = 0,
) -> nn.Sequential:
    """Train a perceptron. Given `names`, it must also name each chain's filters on the side."""
    torch.manual_seed(seed)
    sizes = (inputs.shape[-1], *options.hidden)
    trunk = nn.Sequential()
    for old, new in zip(sizes, options.hidden, strict=False):
        trunk.extend([nn.Linear(old, new), nn.ReLU(), nn.Dropout(options.dropout)])
    head, naming = nn.Linear(sizes[-1], RANK), nn.Linear(sizes[-1], len(_NAMES))
    nn.init.constant_(naming.bias, -4)
    # The quick look has its own bias, which is learned beside the network and left behind.
    bias, is_quick = nn.Linear(sizes[-1], RANK), torch.zeros(len(inputs), 1, 1)
    is_quick[quick] = 1
    parts = nn.ModuleList([trunk, head, naming, bias])
    optimiser = torch.optim.AdamW(parts.parameters(), weight_decay=options.decay, fused=True)
    steps = options.epochs * -(-len(inputs) // _GROUPS_PER_STEP)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, steps, pct_start=0.1)
    for _ in range(options.epochs):
        for batch in torch.randperm(len(inputs)).split(_GROUPS_PER_STEP):
            # Noise that a whole group shares keeps the network from recognising the photo.
            x = inputs[batch]
            hidden = trunk(x + options.noise * torch.randn_like(x[:, :1]))
            error = head(hidden) - targets[batch]
            if quick.stop:
                error = error + is_quick[batch] * bias(hidden)
            error = error - (1 - options.offset) * error.mean(1, keepdim=True)
            loss = (error.square() * (1 - 0.5 * is_quick[batch])).mean()
            if names is not None:
                loss = loss + nn.functional.binary_cross_entropy_with_logits(
                    naming(hidden), names[batch]
                )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return nn.Sequential(*trunk, head).eval()
