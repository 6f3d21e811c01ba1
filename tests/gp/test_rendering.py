import io
import itertools
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from genart_web import InputError, gp
from genart_web.core.jobs import as_engine, drive, last
from genart_web.gp.colouring import coloured, squashed
from genart_web.gp.export import as_png, each_drawn
from genart_web.gp.functions import CONSTANTS, FUNCTIONS
from genart_web.gp.rendering import Canvas
from genart_web.gp.variation import ramped_half_and_half
from tests.benchmarks.deap_baseline import PRIMITIVES

TABLE_2 = (
    "plus/2 minus/2 multiply/2 div/2 mod/2 log/1 sinh/1 cosh/1 tanh/1 atan2/2 hypot/2 log10/1 "
    "sqrt/1 cone2/2 cone3/2 cone4/2 min/2 max/2 ifthenelse/3 and/2 or/2 xor/2 perlinnoise/2 fbm/2 "
    "scnoise/2 vlnoise/2 marble/2 turbulence/2 lessthan/4 greaterthan/4 parabol/2"
)


def test_the_functions_are_those_of_table_2():
    assert {f"{name}/{f.arity}" for name, f in FUNCTIONS.items()} == set(TABLE_2.split())


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_equals_its_plain_definition(name):
    arguments = (
        np.random.default_rng(1).uniform(-3, 3, (FUNCTIONS[name].arity, 20, 20)).astype(np.float32)
    )
    found = FUNCTIONS[name].apply(*arguments)
    # Noise is interpolated from tables, and these two magnify the difference.
    tolerance = {
        "vlnoise": 0.03,
        "marble": 0.03,
        "fbm": 0.006,
        "turbulence": 0.006,
        "perlinnoise": 1e-3,
    }
    assert found.dtype == np.float32
    np.testing.assert_allclose(
        found, PRIMITIVES[name](*arguments.astype(float)), rtol=1e-5, atol=tolerance.get(name, 1e-5)
    )


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_survives_zero_overflow_and_nan(name):
    extremes = ["0", "x", "(cosh 1e30)", "(minus (cosh 1e30) (cosh 1e30))", "(multiply y -1e30)"]
    for pair in itertools.product(extremes, repeat=min(FUNCTIONS[name].arity, 2)):
        text = f"({name} {' '.join((pair * 4)[: FUNCTIONS[name].arity])})"
        assert gp.render(text, 6, 5).shape == (5, 6, 3)


@given(st.integers(0, 10**6), st.integers(1, 12), st.integers(1, 12))
def test_rows_columns_folds_and_caches_change_no_pixel(seed, width, height):
    axes = Canvas(width, height).axes(range(height))

    def plain(tree):
        if type(tree) is tuple:
            return FUNCTIONS[tree[0]].apply(*map(plain, tree[1:]))
        return np.full((height, width), axes.get(tree, CONSTANTS.get(tree, tree)), np.float32)

    for genome in ramped_half_and_half(Random(seed), 6, 1, 3):
        with np.errstate(all="ignore"):
            expected = coloured(squashed(plain(genome.tree)), genome.palette, (height, width)).image
        assert np.array_equal(gp.render(gp.unparse(genome), width, height), expected)


def test_a_picture_is_the_same_at_any_size_and_a_wider_one_shows_more():
    text = "(marble (hypot x 0.3) (fbm x y))"
    small = gp.render(text, 64, 64).astype(int)
    assert np.abs(gp.render(text, 192, 192)[1::3, 1::3] - small).max() <= 3
    assert np.array_equal(gp.render(text, 96, 64)[:, 16:80], small)


def test_y_points_up_and_the_palette_is_a_ring():
    image = gp.render("(picture (palette #000000 #ffffff) (phase 0) (ifthenelse y 1e9 0))", 2, 2)
    assert image[:, 0, 0].tolist() == [0, 0]
    image = gp.render("(picture (palette #000000 #ffffff) (ifthenelse y 1 0))", 2, 2)
    assert image[:, 0, 0].tolist() == [255, 0]


def test_anti_aliasing_is_the_mean_of_a_larger_picture():
    text = "(xor (multiply x 1.3) y)"
    large = gp.render(text, 64, 32).reshape(16, 2, 32, 2, 3).mean(axis=(1, 3))
    assert np.abs(gp.render(text, 32, 16, samples=2) - large).max() <= 0.5


def test_an_export_in_strips_is_the_whole_picture():
    text = "(cone2 (multiply x 2) (fbm x y))"
    data = last(drive(as_png(gp.parse(text), Canvas(701, 403)))).data
    assert np.array_equal(Image.open(io.BytesIO(data)), gp.render(text, 701, 403, samples=2))


@pytest.mark.parametrize("count", [0, 1, 7])
def test_small_pictures_drawn_in_lots_come_back_in_order(count):
    genomes = ramped_half_and_half(Random(0), count, 1, 3)
    images = last(drive(as_engine(each_drawn(genomes, Canvas(70, 70), 2))))
    for genome, image in zip(genomes, images, strict=True):
        assert np.array_equal(image, gp.render(gp.unparse(genome), 70, 70, samples=2))


def test_sides_run_from_1_to_8192():
    assert gp.render("x", 8192, 1).shape == (1, 8192, 3)
    for size in [(0, 5), (8193, 5), (5, 10**9), (2.5, 5), ("5", 5)]:
        with pytest.raises(InputError, match="8,192"):
            gp.render("x", *size)
