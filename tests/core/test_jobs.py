import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from genart_web.core import memory
from genart_web.core.errors import WorkerError
from genart_web.core.jobs import Batch, Job, Run, call, drive, spawn_seed


def engine():
    yield (yield Batch(Job(pow, 2, n) for n in range(4)))
    yield (yield Batch())
    yield (yield from call(abs, -7))


EXPECTED = [[1, 2, 4, 8], [], 7]


def test_the_result_is_the_same_with_and_without_an_executor():
    with ThreadPoolExecutor(3) as pool:
        assert list(drive(engine())) == list(drive(engine(), pool)) == EXPECTED


def test_a_run_that_lost_a_worker_goes_on_from_the_jobs_not_done():
    done = []

    class Flaky:
        async def submit(self, job):
            done.append(job.args)
            if done.count((2, 3)) == 1 and job.args == (2, 3):
                raise WorkerError
            return job()

    async def visit():
        run = Run(engine(), Flaky())
        with pytest.raises(WorkerError):
            await anext(run)
        return [snapshot async for snapshot in run]

    assert asyncio.run(visit()) == EXPECTED
    assert done == [(2, 0), (2, 1), (2, 2), (2, 3), (2, 3), (-7,)]


def test_spawned_seeds_differ_along_every_part_of_the_path():
    seeds = {spawn_seed(seed, a, b) for seed in range(5) for a in range(5) for b in range(5)}
    assert len(seeds) == 125


@pytest.mark.parametrize(
    ("gigabytes", "cores", "workers"),
    [(0.5, 4, 1), (4, 2, 2), (4, 16, 2), (8, 4, 3), (8, 16, 5), (64, 64, 8)],
)
def test_workers_fit_the_device_and_the_budget(gigabytes, cores, workers):
    assert memory.Budget.for_device(gigabytes, cores).workers == workers


def test_a_cache_drops_the_least_recently_used_to_stay_in_its_share():
    cache = memory.Cache(share=0.5)
    fifth = memory.budget.cache_bytes // 5
    cache.put("a", 1, fifth)
    cache.put("b", 2, fifth)
    cache.get("a")
    cache.put("c", 3, fifth)
    assert [cache.get(key) for key in "abc"] == [1, None, 3]
    assert cache.bytes == 2 * fifth
