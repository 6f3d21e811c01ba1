"""The one job protocol, and its two drivers.

An engine is a generator. It yields a `Batch` to have jobs done and is sent their results; whatever
else it yields is a snapshot. The generator itself runs beside the interface, so it only keeps the
books: anything that takes more than a few hundredths of a second belongs in a job.

>>> def squares(count):
...     results = yield Batch([Job(pow, n, 2) for n in range(count)])
...     yield sum(results)
>>> list(drive(squares(4)))
[14]
"""

import contextlib
from collections.abc import Callable, Coroutine, Generator, Iterable, Iterator
from concurrent.futures import Executor
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

import numpy as np

S = TypeVar("S")
R = TypeVar("R")


class Job:
    """A call of a pure, module-level function on plain data, which any worker may do.

    Jobs with the same `affinity` go to the same worker when it is free, which keeps that worker's
    caches warm. Results never depend on it.
    """

    def __init__(
        self, function: Callable[..., Any], *args: Any, affinity: int | None = None
    ) -> None:
        self.function = function
        self.args = args
        self.affinity = affinity

    def __call__(self) -> Any:
        return self.function(*self.args)


class Batch(list[Job]):
    """Jobs that may run side by side. The engine is sent their results, in the same order."""


Engine: TypeAlias = Generator[Batch | S, Any, None]
"""A run that yields snapshots of type `S`, the last being its result."""

Step: TypeAlias = Generator[Batch, Any, R]
"""Part of an engine, used with `yield from`. It has jobs done and returns an `R`."""


def call(function: Callable[..., R], *args: Any, affinity: int | None = None) -> Step[R]:
    """Have one job done: `result = yield from call(function, argument)`."""
    (result,) = yield Batch([Job(function, *args, affinity=affinity)])
    return result


def as_engine(step: Step[R]) -> Engine[R]:
    """An engine whose one snapshot is what the step returns."""
    yield (yield from step)


def result_of(engine: Engine[S]) -> Step[S]:
    """Run an engine as one step of another, and return its last snapshot."""
    results, snapshots = None, []
    with contextlib.suppress(StopIteration):
        while True:
            item = engine.send(results)
            if isinstance(item, Batch):
                results = yield item
            else:
                results, snapshots = None, [item]
    return snapshots[0]


def spawn_seed(seed: int, *path: int) -> int:
    """An independent seed for the part of a run that `path` names, such as (island, generation)."""
    return int(np.random.SeedSequence(seed, spawn_key=path).generate_state(1)[0])


def drive(engine: Engine[S], executor: Executor | None = None) -> Iterator[S]:
    """Yield an engine's snapshots, doing its jobs on `executor`, or here where there is none."""
    results = None
    while True:
        try:
            item = engine.send(results)
        except StopIteration:
            return
        if not isinstance(item, Batch):
            results = None
            yield item
        elif executor is None:
            results = [job() for job in item]
        else:
            futures = [executor.submit(job.function, *job.args) for job in item]
            results = [future.result() for future in futures]


def last(snapshots: Iterable[S]) -> S:
    """Run to the end, keeping only the result."""
    for snapshot in snapshots:
        result = snapshot
    return result


class Pool(Protocol):
    """Workers that do jobs while the interface stays awake."""

    async def submit(self, job: Job) -> Any:
        """Do one job. Cancelling this drops a job that has not begun."""


def start_now(work: Coroutine[Any, Any, R]) -> Any:
    """A task that runs until it first waits, so that its jobs are under way when this returns."""
    import asyncio  # Workers import this module too, and start faster without it.

    return asyncio.Task(work, loop=asyncio.get_running_loop(), eager_start=True)


class Run(Generic[S]):
    """The asynchronous driver: `async for snapshot in Run(engine, pool)`.

    A loop that was cancelled, or that lost a worker, can be entered again. It goes on from the
    jobs that were not done, so a stopped and continued run ends as an unbroken one does.
    """

    def __init__(self, engine: Engine[S], pool: Pool) -> None:
        self._engine = engine
        self._pool = pool
        self._batch: Batch | None = None
        self._done: dict[int, Any] = {}

    def __aiter__(self) -> "Run[S]":
        return self

    async def __anext__(self) -> S:
        while True:
            results = None if self._batch is None else await self._finish(self._batch)
            self._batch, self._done = None, {}
            try:
                item = self._engine.send(results)
            except StopIteration:
                raise StopAsyncIteration from None
            if not isinstance(item, Batch):
                return item
            self._batch = item

    async def _finish(self, batch: Batch) -> list[Any]:
        import asyncio

        async def do(index: int, done: dict[int, Any]) -> None:
            done[index] = await self._pool.submit(batch[index])

        waiting = [index for index in range(len(batch)) if index not in self._done]
        tasks = [start_now(do(index, self._done)) for index in waiting]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
        return [self._done[index] for index in range(len(batch))]
