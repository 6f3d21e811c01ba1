"""The parts of Evolve's benchmarks that run in a job worker."""

import time
import timeit

import numpy as np

from genart_web import gp
from genart_web.core.jobs import last
from genart_web.gp import colouring, scoring
from genart_web.gp.functions import FUNCTIONS


def forget():
    scoring._evaluator.cache_clear()
    colouring._ring.cache_clear()


def default_run(seed, population):
    """Seconds for what Start gives: the run, and its best picture at full size."""
    forget()
    start = time.perf_counter()
    result = last(gp.evolve(seed=seed, population=population))
    gp.render(result.expression, 1024, 1024, samples=2)
    seconds = time.perf_counter() - start
    forget()
    return seconds


def slowest_function():
    values = np.random.default_rng(0).uniform(-1, 1, (4, 128, 128)).astype(np.float32)
    times = {
        name: min(timeit.repeat(lambda f=f: f.apply(*values[: f.arity]), number=20, repeat=3)) / 20
        for name, f in FUNCTIONS.items()
    }
    name = max(times, key=times.get)
    return name, times[name] / 128**2 * 1e9


def long_run():
    last(gp.evolve(generations=200, seed=3))
