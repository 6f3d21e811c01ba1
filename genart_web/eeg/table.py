"""A table of features, ready to be drawn."""

import dataclasses
import io
import json
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from genart_web.core.errors import InputError
from genart_web.core.spreadsheet import to_csv

MAX_ROWS = 200_000
USUAL_EPOCH = 30.0


def check_rows(count: int) -> None:
    """Refuse more rows than a table or a hypnogram can have."""
    if count > MAX_ROWS:
        raise InputError(
            f"A table can have up to {MAX_ROWS:,} rows. If these are samples and not epochs, put "
            "them in a column and read it as a raw signal."
        )


@dataclasses.dataclass(frozen=True, kw_only=True, eq=False)
class Table:
    """One row for each epoch, or for each case where the table is not of sleep."""

    features: NDArray[np.float64]
    """Rows × columns, all finite. Hjorth parameters come as activity, complexity, mobility."""
    feature_names: list[str]
    labels: NDArray[np.str_] | None = None
    """Each row's class, or "" where it has none. Sleep stages are named as in `STAGES`."""
    label_name: str = ""
    places: NDArray[np.int64]
    """Each row's place among the file's rows or the recording's epochs, counted from 0."""
    onsets: NDArray[np.float64] | None = None
    """When each row's epoch begins, in seconds from the start of the recording."""
    epoch_seconds: float | None = None
    clock: float | None = None
    """The time of day at which the recording starts, in seconds."""
    rate: float | None = None
    """Samples a second, for a table made from a signal. Mobility is per sample."""
    units: Mapping[str, str] = dataclasses.field(default_factory=dict)
    others: Mapping[str, NDArray[np.float64]] = dataclasses.field(default_factory=dict)
    """The measures that are not drawn. They may hold NaN."""
    coding: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """What numbered stages were taken to mean."""
    notes: tuple[str, ...] = ()
    """What was assumed and what was left out, in words for the visitor."""

    def where(self, kept: NDArray[np.bool_]) -> Self:
        """The table with only some of its rows."""
        return dataclasses.replace(
            self,
            features=self.features[kept],
            labels=None if self.labels is None else self.labels[kept],
            places=self.places[kept],
            onsets=None if self.onsets is None else self.onsets[kept],
            others={name: values[kept] for name, values in self.others.items()},
        )

    def noted(self, *notes: str, **changes: Any) -> Self:
        """The table with further notes, and with some fields changed."""
        return dataclasses.replace(self, notes=(*self.notes, *notes), **changes)

    def to_csv(self) -> bytes:
        """The table as CSV, which `read_table` reads back to the same numbers."""
        columns: dict[str, NDArray[Any]] = {}
        if self.onsets is not None:
            columns["onset (s)"] = self.onsets
        for name, values in zip(self.feature_names, self.features.T, strict=True):
            unit = self.units.get(name, "")
            is_said = not unit or name.endswith((f"({unit})", f"[{unit}]"))
            columns[name if is_said else f"{name} ({unit})"] = values
        if self.labels is not None:
            columns[self.label_name] = self.labels
        return to_csv(list(columns), zip(*(v.tolist() for v in columns.values()), strict=True))

    def to_bytes(self) -> bytes:
        """Every field, as a NumPy archive. `from_bytes` is its inverse."""
        fields = vars(self) | {"others": list(self.others)}
        arrays: dict[str, Any] = {k: v for k, v in fields.items() if isinstance(v, np.ndarray)}
        plain = json.dumps({k: v for k, v in fields.items() if k not in arrays})
        file = io.BytesIO()
        np.savez(file, plain=plain, others=np.array(list(self.others.values())), **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Read what `to_bytes` wrote, or raise `InputError`."""
        try:
            with np.load(io.BytesIO(data), allow_pickle=False) as archive:
                if sum(entry.file_size for entry in archive.zip.infolist()) > len(data):
                    raise ValueError
                arrays = dict(archive)
            plain = json.loads(str(arrays.pop("plain")))
            others = dict(zip(plain["others"], arrays["others"], strict=True))
            table = cls(**plain | arrays | {"others": others, "notes": tuple(plain["notes"])})
            if table._is_sound():
                return table
        except Exception:  # Damage surfaces as almost any error of NumPy, zipfile or JSON.
            pass
        raise InputError("The table that was kept with this drawing is damaged.")

    def _is_sound(self) -> bool:
        rows, columns = self.features.shape
        numbers = [self.features, self.places, *([] if self.onsets is None else [self.onsets])]
        lists = [self.places, self.onsets, self.labels, *self.others.values()]
        texts = [*self.feature_names, self.label_name, *self.notes, *self.others]
        texts += [*self.units.values(), *self.coding, *self.coding.values()]
        return (
            0 < rows <= MAX_ROWS
            and 0 < columns == len(self.feature_names)
            and all(np.isfinite(values).all() for values in numbers)
            and all(values is None or values.shape == (rows,) for values in lists)
            and (self.labels is None or self.labels.dtype.kind == "U")
            and all(isinstance(text, str) for text in texts)
            and all(np.isfinite(n or 0) for n in (self.epoch_seconds, self.clock, self.rate))
        )
