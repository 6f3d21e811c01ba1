"""A run at each limit is accepted, and one far past it refused before anything is made."""

import numpy as np
import pytest

from genart_web import kants
from genart_web.kants import drawing
from genart_web.kants.picture import Canvas
from tests.refusals import refused_cheaply


@pytest.mark.parametrize(
    ("shape", "nights", "within", "beyond", "cause"),
    [
        ((2, 4), 1, {"size": 2000}, {"size": 10**6}, "Habitat"),
        ((2, 3), 1, {"iterations": 1000}, {"iterations": 10**9}, "Iterations"),
        ((2, 3), 1, {"radius": 200}, {"radius": 10**6}, "Radius"),
        ((2, 256), 1, {"size": 250}, {"size": 2000}, "up to 250 cells"),
        ((2, 4), 100, {"size": 282}, {"size": 2000}, "do not fit"),
        ((1000, 3), 1, {"copies": 2000}, {"copies": 10**6}, "2,000,000 ants"),
        ((10, 64), 1, {"copies": 25_000}, {"copies": 200_000, "sensed": 2}, "250,000 ants"),
        ((1000, 3), 100, {"copies": 40}, {"copies": 2000}, "4,000,000 ants in all"),
        ((1000, 4), 1, {"copies": 1000, "sensed": 100}, {"copies": 1000, "sensed": 4096}, "work"),
    ],
)
def test_settings(shape, nights, within, beyond, cause):
    tables = [np.ones(shape)] * nights
    assert len(drawing.check(tables, kants.Swarm(**within), None)) == nights
    with refused_cheaply(cause, megabytes=5):
        kants.draw_together(tables, **beyond)


def test_columns():
    wide = np.ones((2, 10**5))
    with refused_cheaply("256 columns", megabytes=1):
        kants.draw(wide)


def test_the_side_of_a_picture():
    canvas = Canvas(np.zeros((4, 4, 3), np.uint8))
    assert sum(len(rows) for *_, rows in canvas.strips(8192)) == 8192
    with refused_cheaply("8,192", megabytes=1):
        kants.render(canvas, 10**6)


@pytest.mark.parametrize(("copies", "iterations"), [(10, 10), (10**6, 1)])
def test_a_job_of_many_ants_does_one_iteration(copies, iterations):
    engine = drawing.growing([np.eye(2)], kants.Swarm(size=10, copies=copies))
    (job,) = engine.send([scaling() for scaling in next(engine)])
    assert job.args[-1] == range(iterations + 1)
