"""Shares jobs among the page's workers, and replaces those that swell or die."""

import asyncio
import pickle
from collections import deque
from collections.abc import Callable
from typing import Any

from genart_web.browser import page
from genart_web.core import memory
from genart_web.core.errors import WorkerError
from genart_web.core.jobs import Job, start_now


class WorkerPool:
    """Workers start as they are needed, up to the number that the budget allows."""

    def __init__(self, on_replaced: Callable[[], object]) -> None:
        self._on_replaced = on_replaced
        self._idle = set(range(memory.budget.workers))
        self._queue: deque[tuple[Job, asyncio.Future[Any]]] = deque()
        self._tasks: set[asyncio.Future[None]] = set()

    async def submit(self, job: Job) -> Any:
        """Do a job on the first worker that is free."""
        result = asyncio.get_running_loop().create_future()
        self._queue.append((job, result))
        if self._idle:
            preferred = (job.affinity or 0) % memory.budget.workers
            slot = preferred if preferred in self._idle else min(self._idle)
            self._idle.remove(slot)
            task = start_now(self._work(slot))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return await result

    async def _work(self, slot: int) -> None:
        while self._queue:
            job, result = self._next_for(slot)
            if result.cancelled():
                continue
            try:
                value, error = await self._do(slot, job)
            except Exception as failure:
                value, error = None, failure
            if not result.cancelled():
                result.set_exception(error) if error else result.set_result(value)
        self._idle.add(slot)

    def _next_for(self, slot: int) -> tuple[Job, asyncio.Future[Any]]:
        """The oldest job, unless another worker has its caches warm and a later one is ours."""
        for index, (job, result) in enumerate(self._queue):
            if job.affinity is None or job.affinity % memory.budget.workers == slot:
                del self._queue[index]
                return job, result
        return self._queue.popleft()

    async def _do(self, slot: int, job: Job) -> tuple[Any, Exception | None]:
        for attempt in range(2):
            report, answer = await page.call("runJob", pickle.dumps(job, protocol=5), slot=slot)
            if answer is not None:
                if report["heap"] > memory.WORKER_BYTES:
                    page.tell("retireWorker", slot=slot)
                if attempt:
                    self._on_replaced()
                return pickle.loads(answer)
            print(f"A worker stopped: {report['died']}")
        raise WorkerError(
            "A background worker keeps stopping, perhaps for lack of memory. "
            "Your work is kept: close other tabs, then try again."
        )
