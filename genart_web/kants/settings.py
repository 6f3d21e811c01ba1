"""The swarm's parameters, and the named looks that set several at once."""

import dataclasses
import math
from typing import Any

from genart_web.core.errors import InputError
from genart_web.core.settings import Settings, seed_setting, setting
from genart_web.kants.colours import PALETTES

MAX_ANTS = 2_000_000
MAX_VALUES = 16_000_000
"""Cells × columns, and ants × columns: four columns on the largest habitat."""
MAX_STEP_WORK = 400_000_000
"""Ants × cells sensed × columns, in one iteration."""

USUAL_DENSITY = 0.2
"""Ants for each cell, as in the paper's drawings."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Swarm(Settings):
    """Everything that shapes a drawing, apart from the data. β, δ, α and k are the paper's."""

    patch: float = setting(
        1.0, "Patch size", "Scales the radius and the first brush.", range=(0.2, 4), step=0.1
    )
    palette: str = setting(
        "rgb",
        "Colours",
        "Three columns as red, green and blue, or a palette.",
        choices={"rgb": "RGB"} | {name: name.capitalize() for name in PALETTES},
    )
    size: int = setting(200, "Habitat", "Cells along each side.", range=(4, 2000), unit="cells")
    iterations: int = setting(50, "Iterations", "How often each ant moves.", range=(1, 1000))
    copies: int = setting(
        0, "Copies", "Ants for each row. 0 is 10, or as many as suit the habitat.", range=(0, 10**6)
    )
    beta: float = setting(
        32.0, "Sensitivity", "How surely ants pick the best cell.", range=(0, 128), symbol="β"
    )
    delta: float = setting(
        0.2, "Saturation", "Dulls the sense of a close match.", range=(0, 4), step=0.01, symbol="δ"
    )
    alpha: float = setting(
        0.2, "Learning rate", "How much an ant paints.", range=(0, 1), step=0.01, symbol="α"
    )
    evaporation: float = setting(
        0.0025, "Evaporation", "How fast paint fades.", range=(0, 1), step=0.0005, symbol="k"
    )
    radius: int = setting(
        50, "Radius", "How far an ant senses and moves.", range=(1, 200), unit="cells", symbol="r"
    )
    sensed: int = setting(
        16, "Cells sensed", "How many cells within the radius an ant compares.", range=(2, 4096)
    )
    first_brush: float = setting(
        4.5, "First brush", "How wide ants paint at first.", range=(0, 20), step=0.1, unit="cells"
    )
    brush: float = setting(
        1.1,
        "Last brush",
        "How wide ants paint in the end. 0 is their own cell, as the paper prints it.",
        range=(0, 10),
        step=0.1,
        unit="cells",
    )
    relief: bool = setting(False, "Relief", "The last column is height, and not colour.")
    seed: int = seed_setting()

    def copies_for(self, rows: int) -> int:
        """The paper's 10, but more where ants would be few and fewer where they would crowd.

        >>> [Swarm().copies_for(rows) for rows in (150, 844, 2650, 50_000)]
        [54, 10, 10, 1]
        """
        room = self.size**2 / rows
        enough = math.ceil(USUAL_DENSITY * room)
        return self.copies or max(enough, min(10, int(4 * USUAL_DENSITY * room)))

    @property
    def reach(self) -> int:
        """The radius in force. At half the habitat an ant reaches every cell."""
        return max(1, min(round(self.radius * self.patch), self.size // 2))

    def brush_at(self, iteration: int, ants: int) -> float:
        """The brush's standard deviation in cells, at an iteration counted from 1.

        It narrows over the first 40% of the run, as the neighbourhood of Kohonen's maps does:
        broad strokes lay out the patches and fine ones finish them. It stays wider where the ants
        are too few to cover the habitat.
        """
        if not self.brush:
            return 0.0
        last = self.brush * max(1, math.sqrt(USUAL_DENSITY * self.size**2 / ants))
        last = min(last, self.size / 8)
        first = max(min(self.first_brush * self.patch, self.size / 6), last)
        return last * (first / last) ** max(0, 1 - (iteration - 1) / (0.4 * self.iterations))

    def ants_for(self, rows: int) -> int:
        """How many ants carry a table."""
        return rows * self.copies_for(rows)

    def work(self, rows: int, columns: int) -> int:
        """What one iteration costs, in comparisons of one number of an ant with one of a cell.

        Painting costs about four for each cell. Under a few dozen ants or a few thousand cells,
        the calls cost more than their arithmetic.
        """
        ants, cells = max(self.ants_for(rows), 64), max(self.size**2, 5000)
        return columns * (ants * self._compared + 4 * cells)

    @property
    def _compared(self) -> int:
        return min(self.sensed, (2 * self.reach + 1) ** 2)

    def check_work(self, rows: int, columns: int) -> None:
        """Refuse a run that would not fit in a browser tab."""
        if self.size**2 * columns > MAX_VALUES:
            raise InputError(
                f"With {columns} columns the habitat can be up to "
                f"{math.isqrt(MAX_VALUES // columns)} cells wide. Make it smaller, or use fewer."
            )
        ants, most = self.ants_for(rows), min(MAX_ANTS, MAX_VALUES // columns)
        if ants > most:
            raise InputError(f"This swarm can have {most:,} ants, not {ants:,}. Use fewer copies.")
        if ants * self._compared * columns > MAX_STEP_WORK:
            raise InputError(
                f"{ants:,} ants sensing {self.sensed} cells of {columns} columns is too much work. "
                "Use fewer copies, columns or cells sensed."
            )


_LOOK_SETTINGS = ("beta", "alpha", "radius", "sensed", "first_brush", "brush")


def _look(**changes: Any) -> dict[str, Any]:
    return {name: getattr(Swarm, name) for name in _LOOK_SETTINGS} | changes


LOOKS = {
    "Patchwork": _look(),
    "Watercolour": _look(radius=50, first_brush=9.0, brush=0.7, sensed=24),
    "Pebbles": _look(radius=80, first_brush=2.4, brush=1.4, alpha=0.9, sensed=32),
    "Pointillist": _look(radius=50, first_brush=5.0, brush=0.5, alpha=0.7, beta=9.0),
    "Millefiori": _look(radius=10, first_brush=3.5, brush=0.7),
    "As printed": _look(radius=1, first_brush=0.0, brush=0.0),
}
"""Keywords for `draw`, by the name of the look that they give."""
