import dataclasses
import io
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import map_coordinates

from genart_web import InputError
from genart_web.core import memory
from genart_web.core.jobs import drive
from genart_web.darci import render, rendering
from genart_web.darci.genotype import checked_genotype
from genart_web.darci.patches import Patches, Rehearsal
from genart_web.imaging.pixels import to_image, to_planes
from genart_web.imaging.resample import resize_image

CHAIN = checked_genotype(
    [["glow", [0.5, 0.5]], ["swirl", [1, 1]], ["ember", [0.5, 0.5]], ["melt", [0.5, 1]]]
)


@pytest.fixture
def small_strips(monkeypatch):
    monkeypatch.setattr(rendering, "STRIP_PIXELS", 30_000)
    monkeypatch.setattr(rendering, "OVERVIEW_PIXELS", 60_000)


@pytest.mark.parametrize("chain", [CHAIN, CHAIN[1:], ()])
@pytest.mark.parametrize("strength", [1, 0.4])
def test_strips_join_into_the_picture_that_is_filtered_at_once(
    photo, small_strips, chain, strength
):
    image = photo("coffee", 600)
    error = render(image, chain, strength=strength).astype(int) - rendering.at_once(
        image, chain, strength
    )
    assert np.abs(error).mean(axis=(1, 2)).max() < 1.5


@pytest.mark.parametrize("longest", [100, 600])
def test_the_png_holds_the_render(photo, small_strips, longest):
    image = photo("coffee", longest)
    steps = list(drive(rendering.png_engine(image, CHAIN, 0.8)))
    assert [s.progress for s in steps] == sorted(s.progress for s in steps)
    decoded = np.asarray(Image.open(io.BytesIO(steps[-1].data)))
    np.testing.assert_array_equal(decoded, render(image, CHAIN, strength=0.8))


def test_a_large_photo_is_never_held_as_floats(photo, small_strips, monkeypatch):
    monkeypatch.setattr(memory, "budget", dataclasses.replace(memory.budget, cache_bytes=0))
    image = resize_image(photo(), (1200, 1600))
    render(photo(), CHAIN)
    tracemalloc.start()
    render(image, CHAIN)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < image.size * 4 + 5e6


@pytest.mark.parametrize("gene", [["swirl", [1, 1]], ["reflection", [1, 1]]])
def test_no_job_is_sent_much_of_a_large_photo(photo, small_strips, gene):
    """These read half of the photo's rows for one strip."""
    image, sizes = resize_image(photo(), (1200, 1600)), []

    class Weighing(ThreadPoolExecutor):
        def submit(self, function, *arguments):
            sizes.append(len(pickle.dumps(arguments)))
            return super().submit(function, *arguments)

    with Weighing(1) as executor:
        render(image, [gene], executor=executor)
    assert max(sizes) < image.size / 4


def test_patches_read_as_the_photo_does_and_stray_pixels_come_from_the_overview():
    rng = np.random.default_rng(0)
    image = rng.integers(0, 256, (331, 517, 3), np.uint8)
    rehearsal = Rehearsal(np.full((66, 103, 3), 51, np.uint8), (331, 517))
    rehearsal.at(rehearsal.x, -rehearsal.y)
    patches = Patches.cut(image, rehearsal.reads, range(40))
    rows, columns = rng.uniform((291, -0.5), (330.5, 516.5), (2000, 2)).astype(np.float32).T
    expected = [
        map_coordinates(p, [rows, columns], order=1, mode="nearest") for p in to_planes(image)
    ]
    overview = to_image(rehearsal.rgb)
    np.testing.assert_allclose(patches.read(overview, rows, columns), expected, atol=0.002)
    np.testing.assert_allclose(patches.read(overview, rows - 200, columns), 0.2, atol=1e-6)


@pytest.mark.parametrize("size", [(1, 40_000), (40_000, 1), (9, 5000)])
def test_a_thin_photo_is_filtered_in_strips(small_strips, size):
    assert (render(np.full((*size, 3), 90, np.uint8), [["swirl", [1, 1]]]) == 90).all()


def test_a_chain_of_twelve_is_drawn(photo):
    assert np.array_equal(render(photo(), [["negative", [0]]] * 12), photo())


@pytest.mark.parametrize(
    ("chain", "message"),
    [
        ("ripple", "list of at most"),
        ([["blur", [0]]] * 13, "at most 12"),
        ([["blur", [0]]] * 10**6, "at most 12"),
        (["blur"], "a filter and its values"),
        ([["smudge", [0]]], "no filter called “smudge”"),
        ([[["blur"], [0]]], "no filter called"),
        ([["blur", []]], "for each of: size"),
        ([["blur", [float("nan")]]], "from 0 to 1"),
        ([["blur", ["1"]]], "from 0 to 1"),
        ([["blur", [2]]], "from 0 to 1"),
    ],
)
def test_bad_chains_are_refused(photo, chain, message):
    with pytest.raises(InputError, match=message):
        render(photo(), chain)
