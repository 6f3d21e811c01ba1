import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from skimage import data
from skimage.measure import shannon_entropy

from genart_web import InputError, measures
from genart_web.measures.subject import Subject
from tests.measures import paper_loops

images = st.tuples(st.integers(2, 9), st.integers(2, 9), st.just(3)).flatmap(
    lambda shape: arrays(np.uint8, shape)
)
axes = st.sampled_from(["left-right", "top-down", "diagonal", "all"])


@given(images, axes, st.sampled_from([0, 0.05, 0.2, 1]), st.booleans())
def test_symmetry_equals_the_loops(image, axis, threshold, brightness):
    expected = paper_loops.symmetry(image, axis, threshold, brightness)
    assert measures.symmetry(image, axis, threshold, brightness) == pytest.approx(expected)


@given(images, axes, st.booleans())
def test_balance_equals_the_loops(image, axis, brightness):
    # A cube root turns float32's rounding of a third moment near zero into about a thousandth.
    expected = paper_loops.balance(image, axis, brightness)
    assert measures.balance(image, axis, brightness) == pytest.approx(expected, abs=1e-3)


@given(images, st.booleans())
def test_liveliness_and_contrast_equal_the_loops(image, brightness):
    assert measures.liveliness(image, brightness) == pytest.approx(
        paper_loops.liveliness(image, brightness), abs=1e-12
    )
    expected = paper_loops.global_contrast(image, brightness)
    assert measures.global_contrast(image, brightness) == pytest.approx(
        expected, rel=1e-5, abs=1e-5
    )


@pytest.mark.parametrize("name", ["symmetry", "balance", "liveliness", "global_contrast"])
def test_a_photo_that_reaches_every_scale_equals_the_loops(name):
    photo = data.coffee()[:201, :403]
    assert getattr(measures, name)(photo) == pytest.approx(
        getattr(paper_loops, name)(photo), rel=1e-5
    )


def test_liveliness_is_shannon_entropy():
    photo = data.astronaut()
    assert measures.liveliness(photo) == pytest.approx(shannon_entropy(photo.sum(axis=2) // 3))


def test_pixels_match_just_below_the_threshold_and_not_at_it():
    assert measures.symmetry(np.uint8([[[0, 0, 0], [38, 0, 0]]])) == 1
    assert measures.symmetry(np.uint8([[[0, 0, 0], [39, 0, 0]]])) == 0
    assert measures.symmetry(np.uint8([[[0, 0, 0], [153, 0, 0]]]), threshold=0.2) == 0


def test_brightness_tells_apart_what_intensity_cannot():
    green_and_blue = np.uint8([[[0, 255, 0], [0, 0, 255]]])
    assert measures.symmetry(green_and_blue) == 1
    assert measures.symmetry(green_and_blue, brightness=True) == 0


@given(images, st.floats(0, 1))
def test_relaxed_symmetry_is_equation_9(image, target):
    expected = math.exp(-((paper_loops.symmetry(image) - target) ** 2) / 0.08)
    assert measures.relaxed_symmetry(image, target=target) == pytest.approx(expected)


def test_a_copy_is_balanced_without_symmetry_and_a_mirror_is_not():
    half = data.astronaut()[:64, :64]
    copied, mirrored = np.hstack([half, half]), np.hstack([half, half[:, ::-1]])
    assert measures.balance(copied) == pytest.approx(1)
    assert measures.asymmetric_balance(copied) == pytest.approx(1 - paper_loops.symmetry(copied))
    assert measures.asymmetric_balance(mirrored) == 0


@pytest.mark.parametrize(
    "image",
    [np.zeros((4, 4), np.uint8), np.zeros((4, 4, 3)), np.zeros((0, 4, 3), np.uint8), "a.png"],
)
def test_what_is_no_image_is_refused(image):
    with pytest.raises(InputError, match="picture must"):
        measures.symmetry(image)


def test_an_unknown_axis_is_refused_with_the_known_ones():
    with pytest.raises(InputError, match="left-right, top-down, diagonal, all"):
        measures.symmetry(np.zeros((2, 2, 3), np.uint8), axis="sideways")


def test_measures_that_share_a_picture_do_not_mix_up_their_options():
    image = np.random.default_rng(0).integers(0, 256, (12, 16, 3), np.uint8)
    shared = Subject(image)
    for axis in ("left-right", "top-down"):
        for measure in (measures.balance, measures.asymmetric_balance, measures.symmetry):
            assert measure(shared, axis=axis) == measure(image, axis=axis)
