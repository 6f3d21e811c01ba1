"""Hjorth parameters of a signal, epoch by epoch."""

import dataclasses
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from genart_web.core.errors import InputError, quoted
from genart_web.eeg.columns import HJORTH
from genart_web.eeg.table import MAX_ROWS, Table
from genart_web.eeg.wording import counted, duration_text

EPOCH_CHOICES = (30.0, 10.0, 5.0, 2.0, 1.0, 0.5)
ENOUGH_EPOCHS = 50
FEWEST_EPOCHS = 3
FEWEST_SAMPLES = 16
MAX_EPOCH_SAMPLES = 3_000_000


def hjorth(epochs: ArrayLike) -> NDArray[np.float64]:
    """Activity, complexity and mobility (Hjorth 1970) of signals along their last axis.

    With x′ the difference between neighbouring samples: activity = var(x), in the signal's unit
    squared; mobility = √(var(x′) / var(x)), in radians per sample; and complexity =
    mobility(x′) / mobility(x). The last two are NaN for a flat signal.

    >>> sine = 2 * np.sin(0.1 * np.arange(100_000))
    >>> hjorth(sine).round(3).tolist()
    [2.0, 1.0, 0.1]
    """
    signal = np.asarray(epochs, np.float64)
    with np.errstate(all="ignore"):
        slope = np.diff(signal)
        activity, of_slope, of_bend = signal.var(-1), slope.var(-1), np.diff(slope).var(-1)
        mobility = np.sqrt(of_slope / activity)
        return np.stack([activity, np.sqrt(of_bend / of_slope) / mobility, mobility], axis=-1)


def epoch_length(seconds: float, rate: float) -> float:
    """30 seconds, or the longest shorter epoch of which a short recording holds enough.

    >>> epoch_length(8 * 3600, 100), epoch_length(300, 100), epoch_length(10, 100)
    (30.0, 5.0, 0.5)
    """
    possible = [one for one in EPOCH_CHOICES if one * rate >= FEWEST_SAMPLES] or EPOCH_CHOICES[:1]
    return next((one for one in possible if seconds / one >= ENOUGH_EPOCHS), possible[-1])


@dataclasses.dataclass(frozen=True)
class Cutter:
    """Cuts a signal into epochs as its pieces arrive, keeping only the unfinished one."""

    rate: float
    seconds: float
    position: int = 0
    """Where the next sample falls, counted in samples from the start of the recording."""
    rest: NDArray[np.float64] = dataclasses.field(default_factory=lambda: np.zeros(0))

    def __post_init__(self) -> None:
        if self.length < FEWEST_SAMPLES:
            raise InputError(
                f"An epoch of {self.seconds:g} s at {self.rate:g} Hz holds fewer than "
                f"{FEWEST_SAMPLES} samples. Choose longer epochs or a faster channel."
            )
        if self.length > MAX_EPOCH_SAMPLES:
            raise InputError(
                f"An epoch of {self.seconds:g} s at {self.rate:g} Hz holds over "
                f"{MAX_EPOCH_SAMPLES:,} samples. Check the rate, or choose shorter epochs."
            )

    @property
    def length(self) -> int:
        """Samples in an epoch."""
        return round(self.rate * self.seconds)

    def cut(
        self, samples: NDArray[np.float64], pauses: NDArray[np.float64]
    ) -> tuple["Cutter", NDArray[np.float64]]:
        """Take the next samples. `pauses` has rows of (sample, seconds lost before it).

        Returns the cutter for the next piece, and a row for each finished epoch: its number and
        its Hjorth parameters. Activity is 0 where it is flat and NaN where a sample is missing.
        """
        position, rest, rows = self.position, self.rest, [np.zeros((0, 4))]
        runs = np.split(samples, pauses[:, 0].astype(np.intp))
        for run, lost in zip(runs, [0.0, *pauses[:, 1]], strict=True):
            if lost:
                position, rest = position + round(min(lost, 1e8) * self.rate), rest[:0]
            run, start = np.concatenate([rest, run]), position - len(rest)
            position = start + len(run)
            first = -(-start // self.length)
            run = run[min(first * self.length - start, len(run)) :]
            count = len(run) // self.length
            epochs, rest = run[: count * self.length], run[count * self.length :]
            if count:
                epochs = epochs.reshape(count, self.length)
                values = hjorth(epochs)
                values[epochs.min(axis=1) == epochs.max(axis=1), 0] = 0
                rows.append(np.column_stack([float(first) + np.arange(count), values]))
        return dataclasses.replace(self, position=position, rest=rest.copy()), np.concatenate(rows)

    def table(
        self, pieces: Sequence[NDArray[np.float64]], channel: str, unit: str, **fields: Any
    ) -> Table:
        """The table of all the epochs that `cut` returned."""
        rows = np.concatenate([np.zeros((0, 4)), *pieces])
        total = self.position // self.length
        good = np.isfinite(rows).all(axis=1) & (rows[:, 1] > 0)
        flat = int((np.isfinite(rows[:, 1]) & ~good).sum())
        missing = total - int(good.sum()) - flat
        duration = duration_text(self.position / self.rate)
        if total < FEWEST_EPOCHS:
            raise InputError(
                f"The recording is only {duration} long: too short for {FEWEST_EPOCHS} epochs of "
                f"{self.seconds:g} s."
            )
        if good.sum() < FEWEST_EPOCHS:
            raise InputError(
                f"The channel {quoted(channel)} is flat in {flat:,} and has missing samples in "
                f"{missing:,} of its {total:,} epochs. Choose another channel."
            )
        self.check_count(len(rows))
        notes = [
            f"Cut {duration} of {quoted(channel)} at {self.rate:g} Hz into epochs of "
            f"{self.seconds:g} s."
        ]
        if flat:
            notes.append(f"Left out {counted(flat, 'flat epoch')}.")
        if missing:
            notes.append(f"Left out {counted(missing, 'epoch')} with missing samples.")
        return Table(
            features=rows[good, 1:],
            feature_names=list(HJORTH),
            places=rows[good, 0].astype(np.int64),
            onsets=rows[good, 0] * self.length / self.rate,
            epoch_seconds=self.seconds,
            rate=self.rate,
            units={"mobility": f"per sample at {self.rate:g} Hz"}
            | ({"activity": f"{unit}²"} if unit else {}),
            notes=tuple(notes),
            **fields,
        )

    def check_count(self, epochs: float) -> None:
        """Refuse more epochs than a table can hold."""
        if epochs > MAX_ROWS:
            raise InputError(
                f"Epochs of {self.seconds:g} s would make over {MAX_ROWS:,} rows. "
                "Choose longer ones."
            )
