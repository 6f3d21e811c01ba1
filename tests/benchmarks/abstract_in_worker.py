"""Timings that run inside a job worker, under Pyodide."""

import time

import numpy as np

from genart_web import abstraction
from genart_web.abstraction.canvas import lay
from genart_web.abstraction.painting import painting
from genart_web.abstraction.planning import plan
from genart_web.core.jobs import drive, last
from genart_web.imaging.resample import fitted
from tests.abstraction.stroke_loop import lay_plainly, lay_with_our_shader


def _tree(name, shape):
    photo = np.fromfile(f"/packages/{name}.raw", np.uint8).reshape(shape)
    return abstraction.sample_tree(name, photo)


def painted(name, shape, longest):
    """The seconds that a painting takes with the default settings, and its entropy."""
    tree = abstraction.proposed(_tree(name, shape))
    size = fitted(tree.photo.shape, longest, enlarge=True)
    start = time.perf_counter()
    made = last(drive(painting(tree, abstraction.PaintSettings(), size)))
    return time.perf_counter() - start, made.entropy


def strokes_laid(name, shape, strength, longest):
    """The stroke count, and the least seconds of two for the tiles and for each loop."""
    tree = _tree(name, shape)
    strokes = plan(tree, {node.id: strength for node in tree.nodes}, "oil", 0)
    size = fitted(shape, longest, enlarge=True)
    ways = [lambda *both: lay(*both, slice(0, size[0])), lay_plainly, lay_with_our_shader]
    times = np.zeros((2, len(ways)))
    for repeat, way in np.ndindex(times.shape):
        start = time.perf_counter()
        ways[way](strokes, size)
        times[repeat, way] = time.perf_counter() - start
    return len(strokes), *times.min(axis=0).tolist()
