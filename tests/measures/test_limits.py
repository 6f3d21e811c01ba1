"""The engine's rows of the table of limits in docs/measure.md, at the limit and far past it."""

import contextlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genart_web import InputError, measures
from genart_web.measures import pad
from genart_web.measures.explaining import checked_name, explained
from genart_web.measures.survey import Survey
from tests.refusals import refused_cheaply

DOT = ["Red", "Fine", False, [9, 9]]


def test_pixels():
    huge = np.broadcast_to(np.uint8(0), (10**5, 10**5, 3))
    for work in (measures.scores, measures.symmetry, lambda i: measures.explain(i, "balance")):
        with refused_cheaply("120 megapixels"):
            work(huge)


def test_the_measuring_size():
    assert [Survey.from_dict({"size": size}).size for size in (16, 2048)] == [16, 2048]
    for size in (15, 2049, 10**9):
        with refused_cheaply("16 to 2,048"):
            Survey.from_dict({"size": size})


@pytest.mark.parametrize(
    ("full", "more"),
    [
        ([DOT] * 1000, DOT),
        ([["Red", "Fine", False, [9, 9] * 5000]], DOT),
        ([["Red", "Fine", False, [0, 9, 384, 9]]] * 600, ["Red", "Fine", False, [0, 0, 1, 0]]),
    ],
    ids=["strokes", "points", "length"],
)
def test_the_pad(full, more):
    assert pad.drawn(pad.checked_strokes(full))[9, 9].tolist() == [0xD6, 0x40, 0x2A]
    for past in ([*full, more], full * 1000):
        with refused_cheaply("full"):
            pad.checked_strokes(past)


ANY = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=4),
    max_leaves=4,
)
STROKES = st.tuples(
    st.sampled_from(list(pad.INKS)),
    st.sampled_from(list(pad.BRUSHES)),
    st.booleans(),
    st.lists(st.integers(-800, 800), min_size=2, max_size=4),
).map(list)


@settings(max_examples=150)
@given(st.lists(STROKES, min_size=1, max_size=2), st.integers(0, 9), ANY)
def test_a_recipes_drawing_is_drawn_or_refused(strokes, place, other):
    if place < 4:
        strokes[0][place] = other
    elif place < 6:
        strokes = [other, [other]][place - 4]
    with contextlib.suppress(InputError):
        assert pad.drawn(pad.checked_strokes(strokes)).shape == (384, 384, 3)


@settings(max_examples=150)
@given(
    st.dictionaries(
        st.sampled_from([*Survey.declarations(), "x"]), st.floats(0, 1) | ANY, max_size=2
    ),
    st.sampled_from(["symmetry", "relaxed_symmetry"]) | ANY,
)
def test_a_recipes_settings_and_measure_are_explained_or_refused(values, name):
    with contextlib.suppress(InputError):
        survey = Survey.from_dict(values)
        assert explained(np.zeros((2, 2, 3), np.uint8), checked_name(name), survey).sentence
