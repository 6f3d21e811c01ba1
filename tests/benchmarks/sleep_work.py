"""The parts of bench_sleep.py that run under Pyodide."""

import time

from genart_web import eeg, kants
from genart_web.core.jobs import last
from tests.kants import one_by_one


def _seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def swarm_seconds(size, iterations, repeats):
    """The mean time of a run on 844 epochs, at the paper's density of ants."""
    features = eeg.sample("night-1").features
    settings = {"size": size, "iterations": iterations, "copies": 10 * size**2 // 200**2}
    return (
        sum(_seconds(lambda: last(kants.draw(features, **settings))) for _ in range(repeats))
        / repeats
    )


def start_seconds(size):
    """What Start has the engine do: the run on the sample night, and its enlargement."""
    features = eeg.sample("night-1").features
    return _seconds(lambda: kants.render(last(kants.draw(features, size=size))))


def loop_seconds(iterations):
    """The same rule and ants, one ant at a time."""
    features = eeg.sample("night-1").features
    vectors = kants.Scale.fit([features]).unit(features)
    return _seconds(lambda: one_by_one.run(vectors, kants.Swarm(iterations=iterations), seed=0))
