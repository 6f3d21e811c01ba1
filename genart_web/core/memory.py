"""One memory budget for the whole tab, and the caches that live within it."""

import dataclasses
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any

MB = 2**20

_PAGE_BYTES = 250 * MB
"""The page, Panel's worker and the pictures on show."""

WORKER_BYTES = 350 * MB
"""WebAssembly memory never shrinks, so a worker that has grown past this is replaced."""


@dataclasses.dataclass(frozen=True)
class Budget:
    """How a tab shares out its memory.

    >>> Budget.for_device(memory_gb=4, cores=8)
    Budget(total_bytes=1073741824, workers=2, cache_bytes=100663296)
    """

    total_bytes: int
    workers: int
    cache_bytes: int
    """What one worker may spend on a cache."""

    @classmethod
    def for_device(cls, memory_gb: float, cores: int) -> "Budget":
        """A quarter of the device's memory, and a worker per core as far as that reaches."""
        total = int(min(max(memory_gb / 4, 0.5), 3) * 1024 * MB)
        spare_cores = cores if cores <= 2 else cores - 1
        workers = max(1, min(spare_cores, (total - _PAGE_BYTES) // WORKER_BYTES))
        return cls(total, workers, min(96 * MB, total // 10))


budget = Budget.for_device(memory_gb=4, cores=2)
"""The budget in force in this process. The browser sets it as each worker starts."""


class Cache:
    """Values by key, within a share of the budget's cache. The least recently used go first."""

    def __init__(self, share: float) -> None:
        self._share = share
        self._entries: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self.bytes = 0

    def get(self, key: Hashable) -> Any:
        """The value kept under `key`, or None."""
        entry = self._entries.get(key)
        if entry is None:
            return None
        self._entries.move_to_end(key)
        return entry[0]

    def put(self, key: Hashable, value: Any, size: int) -> None:
        """Keep `value`, which takes `size` bytes."""
        self.bytes += size - self._entries.pop(key, (None, 0))[1]
        self._entries[key] = (value, size)
        while self.bytes > self._share * budget.cache_bytes:
            self.bytes -= self._entries.popitem(last=False)[1][1]

    def clear(self) -> None:
        """Forget everything."""
        self._entries.clear()
        self.bytes = 0
