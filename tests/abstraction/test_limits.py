"""Each row of the table of limits in docs/abstract.md, at the limit and far past it."""

import base64
import contextlib
import json
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genart_web import InputError, abstraction
from genart_web.abstraction import Controls, PaintSettings, ParseTree, answers
from genart_web.abstraction.planning import plan
from genart_web.abstraction.recipes import read_genome, tree_from_dict, tree_to_dict
from genart_web.core.jobs import last
from genart_web.core.recipe import Recipe
from tests.refusals import refused_cheaply

GREY = np.full((8, 40, 3), 128, np.uint8)
FULLEST = ParseTree.from_regions(GREY, np.tile(np.arange(40), (8, 1)))
SMALL = ParseTree.from_regions(GREY, np.tile(np.arange(40) // 14, (8, 1)))
SMALL = SMALL.nest(2, 1).labelled(1, "bird").levelled(1, 0.2).brushed(2, Controls())


def genome(tree, count=1):
    return {
        "settings": PaintSettings().to_dict(),
        "tree": tree_to_dict(tree),
        "strengths": [[place / 40 for place in range(len(tree.nodes))]] * count,
    }


def test_pixels_of_a_photo_and_of_a_canvas(painting):
    def blank(height, width):
        return np.broadcast_to(np.uint8(0), (height, width, 3))

    for work in (abstraction.parse, abstraction.paint, lambda i: abstraction.entropy(i, SMALL)):
        with refused_cheaply("120 megapixels"):
            work(blank(10**5, 10**5))
    assert abstraction.render(painting.strokes, (10_000, 12_000), slice(1)).shape == (1, 12_000, 3)
    for size in ((10**6, 10**6), (0, 5), (-5, -5)):
        with refused_cheaply("120 megapixels"):
            abstraction.render(painting.strokes, size)


def test_regions():
    assert len(tree_from_dict(tree_to_dict(FULLEST), GREY).nodes) == 1 + 39
    with pytest.raises(InputError, match="39 regions"):
        FULLEST.carve(0, np.indices((8, 40))[0] == 0)
    many = tree_to_dict(SMALL) | {"nodes": [{"id": 0}] * 10**6}
    with refused_cheaply("damaged"):
        tree_from_dict(many, GREY)


def test_the_most_ragged_outlines_fit_in_a_link_and_larger_ones_are_not_unpacked():
    photo = np.zeros((512, 512, 3), np.uint8)
    tree = ParseTree.from_regions(photo, np.random.default_rng(0).integers(0, 40, (512, 512)))
    carried = Recipe.from_link(Recipe("abstract", 1, {}, genome(tree)).to_link()).genome
    np.testing.assert_array_equal(read_genome(carried, photo)[0].regions, tree.regions)
    bomb = base64.b64encode(zlib.compress(bytes(5000**2))).decode()
    for size in ([5000, 5000], [512, 512]):
        with refused_cheaply("damaged"):
            tree_from_dict(carried["tree"] | {"size": size, "regions": bomb}, photo)


def test_paintings_and_settings_in_a_recipe():
    most = genome(FULLEST, 3) | {"settings": {"rounds": 20, "seed": 2**32 - 1}}
    assert len(read_genome(most, GREY)[2]) == 3
    for past in (genome(FULLEST, 10**5), most | {"settings": {"rounds": 10**9}}):
        with refused_cheaply("damaged|1 to 20"):
            read_genome(past, GREY)


def test_a_recipe_is_painted_once_however_many_rounds_it_asks_for():
    asked = genome(SMALL) | {"settings": {"rounds": 20, "tolerance": 0.01, "ambiguity": 1}}
    made = last(abstraction.repaint(GREY, asked))
    assert made.misses
    assert len(made.rounds) == 1


@pytest.mark.parametrize("style", abstraction.STYLES)
def test_the_finest_brushwork_has_a_bounded_number_of_strokes(style):
    # Regions of a few pixels get the most layers, and a square takes the most strokes.
    rng = np.random.default_rng(0)
    photo = rng.integers(0, 256, (64, 64, 3), np.uint8)
    tree = ParseTree.from_regions(photo, rng.integers(0, 40, (64, 64)))
    tree = tree.brushed(0, Controls(density=1, non_uniformity=0, coarseness=0))
    assert 30_000 < len(plan(tree, dict.fromkeys(range(40), 0.0), style, 0)) < 200_000


def test_a_recipe_opens_on_a_copy_of_its_photo_that_is_too_small_for_some_regions():
    tree, _, (strengths,) = read_genome(genome(FULLEST), GREY[::2, ::2])
    assert len(tree.nodes) == 1 + 20
    assert strengths == {node.id: node.id / 40 for node in tree.nodes}


def test_scribbles():
    dots, zigzag = [[(0.5, 0.5)] * 20_000], [[(0, 0), (1, 1)] * 250 + [(0, 0)]]
    assert abstraction.scribbled(dots, (9, 9)).sum() == 1
    assert (abstraction.scribbled(zigzag, (9, 9)) == np.eye(9)).all()
    for past in (dots * 1000, [[(0, 0), (1, 1)] * 10_000]):
        with refused_cheaply("more scribbling"):
            abstraction.scribbled(past, (512, 512))


@pytest.mark.parametrize("lines", [[[]], [[(1, 2, 3)]], [[(0, 0), (1,)]], [["xy"]], [5], None])
def test_a_malformed_scribble_is_refused(lines):
    with pytest.raises(InputError, match="list of"):
        abstraction.scribbled(lines, (9, 9))


@pytest.mark.parametrize(
    ("export", "most"), [(abstraction.as_png, 4096), (abstraction.as_animation, 1024)]
)
def test_export_sizes(painting, export, most):
    assert next(export(painting.strokes, most)).progress == 0
    for size in (most + 1, 10**9):
        with refused_cheaply(f"{most:,}"):
            export(painting.strokes, size)


def test_the_largest_file_of_answers_that_can_be_saved_can_be_read(tmp_path):
    long = "\N{ARTIST PALETTE}" * 40
    fields = long, long[:9], "mountains", 0.75, 0.751, *["ground/earth/pavement"] * 2, 59.99
    path = tmp_path / "answers.csv"
    header, row = answers.as_csv([answers.Answer(*fields)]).splitlines(keepends=True)
    path.write_bytes(header + row * 20_000)
    assert len(answers.read_csv(path)) == 20_000
    with path.open("ab") as file:
        file.write(row)
    with pytest.raises(InputError, match="20,000 answers"):
        answers.read_csv(path)
    with path.open("ab") as file:
        file.truncate(200 * 10**6)
    with refused_cheaply("8 MB"):
        answers.read_csv(path)


def test_a_file_of_empty_rows_is_not_held_in_memory(tmp_path):
    (path := tmp_path / "answers.csv").write_bytes(b"\n" * (8 * 10**6))
    with refused_cheaply("needs the columns"):
        answers.read_csv(path)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 300) | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=300)
@given(st.data())
def test_a_genome_with_any_part_changed_is_read_or_refused(data):
    values = part = json.loads(json.dumps(genome(SMALL, 2)))
    while True:
        key = data.draw(st.sampled_from(list(part if isinstance(part, dict) else range(len(part)))))
        if not isinstance(part[key], dict | list) or data.draw(st.integers(0, 5)) == 5:
            break
        part = part[key]
    if data.draw(st.integers(0, 5)) == 5:
        del part[key]
    else:
        part[key] = data.draw(JSON)
    with contextlib.suppress(InputError):
        tree, _, strengths = read_genome(values, GREY)
        assert sorted(n.id for n in tree.walk()) == sorted(n.id for n in tree.nodes)
        assert all(row.keys() == {node.id for node in tree.nodes} for row in strengths)
        assert all(0 <= strength <= 1 for row in strengths for strength in row.values())
