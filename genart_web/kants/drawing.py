"""A run of the swarm, from a table to the drawings of its iterations."""

import dataclasses
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from genart_web.core.errors import InputError
from genart_web.core.jobs import Batch, Engine, Job, call, drive, spawn_seed
from genart_web.imaging.pixels import Image, Planes, to_image
from genart_web.kants import rules
from genart_web.kants.scale import Scale, Values, checked_features
from genart_web.kants.settings import MAX_ANTS, MAX_VALUES, Swarm

VERSION = 1

_JOB_CELLS = 120_000
"""Cells × iterations in one job: few enough for the paper's drawing to be seen growing."""
_JOB_WORK = 50_000_000
"""`Swarm.work` in one batch of several iterations, which bounds its time and its results."""
_LEVELS = 65_535


@dataclasses.dataclass(frozen=True, eq=False)
class Drawing:
    """The habitat and the ants after one iteration."""

    progress: float
    iteration: int
    image: Image
    """One pixel for each cell."""
    positions: NDArray[np.int32]
    """Ants × 2: the row and column of each ant's cell. Ant `i` carries row `i % rows`."""
    height: Planes | None
    """The last column from 0 to 1, where it is drawn as relief."""
    scale: Scale


@dataclasses.dataclass(frozen=True)
class Together:
    """The drawings of several tables after the same iteration."""

    progress: float
    drawings: tuple[Drawing, ...]
    earlier: tuple["Together", ...] = ()
    """The iterations since the engine's last snapshot, which a page has no time to show."""

    def each(self) -> list["Together"]:
        """Every iteration that this snapshot brings, in order."""
        return [*self.earlier, Together(self.progress, self.drawings)]


@dataclasses.dataclass(frozen=True)
class _Colony:
    """What passes from job to job. The habitat travels in 16 bits, which halves a large one."""

    vectors: Planes
    seed: int
    habitat: NDArray[np.uint16] | None = None
    positions: rules.Positions | None = None


def draw(
    features: ArrayLike,
    *,
    scale: Scale | None = None,
    executor: Executor | None = None,
    **settings: Any,
) -> Iterator[Drawing]:
    """Let a table's rows paint as ants (Fernandes et al. 2012), and yield each iteration.

    The first snapshot is the random start and the last is the result. The keywords are those of
    `Swarm`. Without a `scale`, one is fitted to the table.

    >>> *_, drawing = draw([[1, 5, 2], [4, 1, 3], [2, 2, 9]], size=16, iterations=5, copies=20)
    >>> drawing.image.shape, drawing.positions.shape
    ((16, 16, 3), (60, 2))
    """
    run = draw_together([features], scale=scale, executor=executor, **settings)
    return (snapshot.drawings[0] for snapshot in run)


def draw_together(
    tables: Sequence[ArrayLike],
    *,
    scale: Scale | None = None,
    executor: Executor | None = None,
    **settings: Any,
) -> Iterator[Together]:
    """Draw several tables on one scale, each in its own habitat (the paper's Figure 4)."""
    run = drive(growing(tables, Swarm.from_dict(settings), scale), executor)
    return (one for snapshot in run for one in snapshot.each())


def growing(
    tables: Sequence[ArrayLike], swarm: Swarm, scale: Scale | None = None
) -> Engine[Together]:
    """The engine of `draw_together`. It checks its input at once."""
    return _growing(check(tables, swarm, scale), swarm, scale)


def check(tables: Sequence[ArrayLike], swarm: Swarm, scale: Scale | None) -> list[Values]:
    """Return the tables as arrays, or raise `InputError` where they cannot be drawn so."""
    checked = [checked_features(table) for table in tables]
    if not checked:
        raise InputError("There is no table to draw.")
    for table in checked:
        swarm.check_work(*table.shape)
        if table.shape[1] != checked[0].shape[1]:
            raise InputError(
                "Tables that are drawn together need the same columns, but one has "
                f"{checked[0].shape[1]} and another {table.shape[1]}."
            )
    columns = checked[0].shape[1]
    if len(checked) * columns * swarm.size**2 > 2 * MAX_VALUES:
        raise InputError(
            f"{len(checked)} habitats of {swarm.size} cells a side do not fit in memory. "
            "Make them smaller, or draw fewer at a time."
        )
    if sum(swarm.ants_for(len(table)) for table in checked) > 2 * MAX_ANTS:
        raise InputError(
            f"Tables that are drawn together can have {2 * MAX_ANTS:,} ants in all. "
            "Use fewer copies, or draw fewer at a time."
        )
    if swarm.relief and columns < 2:
        raise InputError("Relief needs a column for height after those for colour.")
    if scale and (len(scale.low), scale.axes.shape[1] - 1) != (columns, columns - swarm.relief):
        raise InputError("The scale was fitted to other columns. Fit it again, or unlock it.")
    return checked


def _growing(tables: list[Values], swarm: Swarm, scale: Scale | None) -> Engine[Together]:
    scale, vectors = yield from call(_scaled, tables, swarm.relief, scale)
    colonies = [_Colony(one, spawn_seed(swarm.seed, at)) for at, one in enumerate(vectors)]
    work = sum(swarm.work(*table.shape) for table in tables)
    step = max(1, min(10, _JOB_CELLS // swarm.size**2, _JOB_WORK // work))
    for start in range(1, swarm.iterations + 1, step):
        span = range(start - (start == 1), min(start + step, swarm.iterations + 1))
        results = yield Batch(
            Job(_advance, colony, swarm, scale, span, affinity=at)
            for at, colony in enumerate(colonies)
        )
        colonies = [colony for colony, _ in results]
        together = zip(*(drawings for _, drawings in results), strict=True)
        *earlier, latest = (Together(drawings[0].progress, drawings) for drawings in together)
        yield dataclasses.replace(latest, earlier=tuple(earlier))


def _scaled(tables: list[Values], relief: bool, scale: Scale | None) -> tuple[Scale, list[Planes]]:
    scale = scale or Scale.fit(tables, relief)
    return scale, [np.ascontiguousarray(scale.unit(table).T) for table in tables]


def _advance(
    colony: _Colony, swarm: Swarm, scale: Scale, iterations: range
) -> tuple[_Colony, list[Drawing]]:
    """Do some iterations. Iteration 0 only scatters the ants over a random habitat."""
    columns, rows = colony.vectors.shape
    count = swarm.ants_for(rows)
    rng = np.random.default_rng(colony.seed)
    initial = rng.integers(0, 256, (columns, swarm.size, swarm.size), np.uint8)
    if colony.habitat is None or colony.positions is None:
        habitat = initial * np.float32(1 / 255)
        positions = rng.integers(0, swarm.size, (2, count), np.int32)
    else:
        habitat, positions = colony.habitat * np.float32(1 / _LEVELS), colony.positions
    drawings = []
    for iteration in iterations:
        if iteration:
            rng = np.random.default_rng(spawn_seed(colony.seed, iteration))
            order = rules.by_tile(positions)
            ants = colony.vectors.take(order % rows, axis=1)
            moved, distances = rules.move(habitat, ants, positions.take(order, axis=1), swarm, rng)
            brush = swarm.brush_at(iteration, count)
            rules.deposit(habitat, ants, moved, distances, swarm.alpha, brush)
            rules.evaporate(habitat, initial, swarm.evaporation)
            positions = np.empty_like(moved)
            positions[0, order], positions[1, order] = moved
        image = to_image(scale.colours(habitat, swarm.palette))
        height = habitat[-1].astype(np.float16) if swarm.relief else None
        progress = iteration / swarm.iterations
        drawings.append(Drawing(progress, iteration, image, positions.T, height, scale))
    habitat *= np.float32(_LEVELS)
    habitat += np.float32(0.5)
    packed = np.clip(habitat, 0, _LEVELS, out=habitat).astype(np.uint16)
    return _Colony(colony.vectors, colony.seed, packed, positions), drawings


def paints(
    tables: Sequence[ArrayLike], palette: str, relief: bool = False, scale: Scale | None = None
) -> tuple[Scale, list[Image]]:
    """The tables' scale, and the colour that each of their rows paints in."""
    scale = scale or Scale.fit(tables, relief)
    return scale, [to_image(scale.colours(scale.unit(table).T, palette)) for table in tables]


def mix(red: Drawing, green: Drawing, blue: Drawing) -> Image:
    """One channel from each of three drawings (the paper's Figure 5)."""
    images = [drawing.image for drawing in (red, green, blue)]
    if len({image.shape for image in images}) > 1:
        raise InputError("Drawings that are mixed need habitats of the same size.")
    return np.stack([image[..., channel] for channel, image in enumerate(images)], axis=-1)
