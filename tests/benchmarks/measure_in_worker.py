"""Timings that run inside a job worker, under Pyodide."""

import time

import numpy as np

from genart_web import measures


def scored(shapes, copies):
    """The seconds that all the scores of some photos take. `shapes` has the shape of each."""
    photos = [np.fromfile(f"/packages/{n}.raw", np.uint8).reshape(s) for n, s in shapes.items()]
    start = time.perf_counter()
    for photo in photos * copies:
        measures.scores(photo)
    return time.perf_counter() - start
