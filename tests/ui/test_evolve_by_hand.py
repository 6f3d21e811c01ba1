"""Breeding by hand, the editor, the tree, panning and the export presets."""

import io

import numpy as np
import pytest
from PIL import Image

from genart_web import gp
from genart_web.core.recipe import Recipe
from genart_web.gp import breeding
from genart_web.gp.framing import Framed, View, seamless
from genart_web.gp.genome import nodes
from genart_web.gp.rendering import Canvas, draw
from genart_web.imaging import png
from genart_web.ui.evolve import lineage, thumbnails, tree, viewer
from tests.ui.native import Tab
from tests.ui.test_evolve import pixels, recipe_of

EXPRESSION = "(plus (marble x y) 0.5)"


@pytest.fixture
def studio(tab, monkeypatch):
    monkeypatch.setattr(viewer, "_SKETCH", Canvas(16, 16))
    monkeypatch.setattr(viewer, "_FULL", Canvas(48, 48))
    monkeypatch.setattr(thumbnails, "_ROUGH", (Canvas(8, 8), 1))
    monkeypatch.setattr(thumbnails, "_SMOOTH", (Canvas(16, 16), 1))
    monkeypatch.setattr(breeding, "_CANDIDATES_EACH", 2)
    opened = tab.open("evolve")
    for name, value in {"generations": 3, "population": 16, "size": 32}.items():
        tab.fill(name, value)
    return opened


def grid(studio):
    return studio.by_hand.lineage.now.pictures


def on_show(tab):
    return Framed.from_dict(recipe_of(tab.download()).genome)


def pan(tab, *move):
    return tab.send(next(c for c, e in tab.elements("div") if "data-pan" in e), "pan", list(move))


def test_the_first_view_has_no_breeding_and_no_editor(tab, studio):
    assert not {"Breed", "Recolour", "Breed this by hand"} & set(tab.buttons)
    assert not tab.elements("textarea")
    assert "Start" not in tab.click("By hand").buttons


def test_favourites_have_children_and_a_locked_picture_stays(tab, studio):
    tab.click("By hand").click("Picture 2").click("Picture 5").click("Lock picture 1")
    before = grid(studio)
    assert on_show(tab) == before[4]
    tab.fill("How wild", 0.8).click("Breed")
    settings = breeding.Breeding(wildness=0.8, count=11, seed=1)
    assert grid(studio) == (before[0], *breeding.children([before[1], before[4]], settings))
    assert on_show(tab) == grid(studio)[1]
    tab.click("Start afresh")
    assert grid(studio)[0] == before[0]


def test_a_picture_that_is_locked_while_children_are_on_their_way_stays(tab, studio):
    tab.click("By hand").click("Picture 2")
    before = grid(studio)
    tab.do(lambda: (studio.by_hand._next(breeding.children), studio.by_hand._lock("4")))
    assert [old == new for old, new in zip(before, grid(studio), strict=True)] == [
        place == 4 for place in range(12)
    ]
    assert "Generation 2 of 2" in tab.text


def test_stepping_back_and_breeding_again_loses_no_generation(tab, studio):
    tab.click("By hand").click("Picture 3")
    first = grid(studio)
    tab.click("Breed")
    second = grid(studio)
    assert "Forward" not in tab.buttons
    tab.click("Back")
    assert (grid(studio), studio.by_hand.lineage.now.favourites) == (first, {2})
    tab.click("Breed")
    assert grid(studio) not in (first, second)
    assert "Generation 3 of 3" in tab.click("Forward").text
    assert grid(studio) == second


def test_a_long_lineage_drops_the_farthest_generation(monkeypatch):
    monkeypatch.setattr(lineage, "MAX_GENERATIONS", 4)
    line = lineage.Lineage()
    for number in range(6):
        line.add(number)
    assert (line.generations, line.now) == ([2, 3, 4, 5], 5)
    line.step(-9)
    line.add(6)
    assert (line.generations, line.now) == ([2, 6, 3, 4], 6)


def test_with_every_picture_locked_it_says_so(tab, studio):
    tab.click("By hand")
    for number in range(1, 13):
        tab.click(f"Lock picture {number}")
    assert "Every picture is locked" in tab.click("Breed").problems[0]


def test_recolouring_keeps_the_form(tab, studio):
    parent = on_show(tab.click("By hand").click("Picture 4"))
    tab.click("Recolour")
    assert {picture.genome.tree for picture in grid(studio)} == {parent.genome.tree}
    assert len({picture.genome.palette for picture in grid(studio)}) == 12


def test_a_favourite_goes_to_a_run_and_the_winner_comes_back(tab, studio):
    favourite = on_show(tab.click("By hand").click("Picture 6").click("Lock picture 1"))
    tab.click("Evolve favourites automatically")
    founders = map(gp.unparse, breeding.founders([favourite], studio.settings))
    *_, expected = gp.evolve("symmetry", 3, 16, 32, founders=list(founders))
    assert studio.snapshot.expression == expected.expression
    tab.click("Breed this by hand")
    assert gp.unparse(on_show(tab).genome) == expected.expression
    assert {on_show(tab), favourite} == set(studio.by_hand.lineage.now.parents)


def test_switching_in_mid_run_pauses_it(tab, studio):
    tab.fill("generations", 8).click("Start", wait=False).until(lambda: studio.snapshot)
    tab.click("By hand")
    assert not studio.busy
    assert on_show(tab) == grid(studio)[0]
    tab.click("Automatic").click("Continue")
    assert studio.snapshot.generation == 8


def test_the_editor_previews_and_points_at_a_fault(tab, studio):
    tab.click("Edit").fill("expression", EXPRESSION)
    assert np.array_equal(pixels(tab.download()), gp.render(EXPRESSION, 48, 48, samples=2))
    tab.fill("expression", "(plus x\n  (marbel <b> y))")
    assert "Line 2, column 4" in tab.text
    assert [e["text"] for _, e in tab.elements("mark")] == ["marbel"]
    assert "<b>" in tab.elements("textarea")[0][1]["text"]
    assert on_show(tab).genome == gp.parse(EXPRESSION)


def test_a_series_of_edits_is_one_tile_or_one_step_back(tab, studio):
    count = len(studio.automatic.finds)
    tab.click("Edit").fill("expression", "x").fill("expression", EXPRESSION)
    assert len(studio.automatic.finds) == count + 1
    tab.click("By hand").click("Edit").fill("expression", "y").click("Zoom in")
    tab.fill("expression", "(log y)").click("Back to the pictures")
    assert on_show(tab.click("Back")) == Framed(gp.parse(EXPRESSION))


def test_the_tree_has_the_picture_of_every_node_and_a_branch_can_be_taken(tab, studio):
    tab.click("Edit").fill("expression", EXPRESSION)
    shown = [e for _, e in tab.elements("img") if e["parent"].get("data-action") == "branch"]
    assert len(shown) == 5
    for element, (_, node) in zip(shown, nodes(gp.parse(EXPRESSION).tree), strict=True):
        expected = draw(gp.parse("x")._replace(tree=node), Canvas(80, 80))
        assert element["src"] == tab.host.publish(png.encode(expected, 0), "image/png")
    tab.click("Branch 0.1: marble").click("Use as the picture")
    assert on_show(tab).genome == gp.parse("(marble x y)")


def test_a_tree_too_large_to_show_opens_branch_by_branch(tab, studio, monkeypatch):
    monkeypatch.setattr(tree, "MOST_NODES", 3)
    tab.click("Edit").fill("expression", EXPRESSION)
    assert "Branch 0.1.2: y" not in tab.buttons
    assert "Branch 0.1.2: y" in tab.click("Branch 0.1: marble").buttons
    assert "Branch 0: plus" in tab.click("Whole tree").buttons


@pytest.mark.parametrize("mode", ["Automatic", "By hand"])
def test_a_panned_picture_comes_back_from_a_link_a_png_and_a_reload(tab, studio, tmp_path, mode):
    if mode == "By hand":
        tab.click(mode).click("Breed").click("Lock picture 2")
    pan(tab.click("Picture 3").click("Zoom in"), 0.25, -0.5, 2)
    data, link, shown = tab.download(), tab.link(), on_show(tab)
    assert shown.view == View(-0.125, -0.25, 4)
    assert np.array_equal(pixels(data), draw(shown.flat, Canvas(48, 48), 2))
    tab = tab.reloaded()
    again = tab.open("evolve")
    assert tab.download() == data
    assert again.by_hand.saved() == studio.by_hand.saved()
    assert on_show(tab.click("Reset view")) == Framed(shown.genome)
    tab.close()
    other = Tab(tmp_path)
    other.open(*link)
    assert other.download() == data
    assert other.click("By hand").click("Start afresh").drop(("saved.png", data)).download() == data
    other.close()


def test_an_edit_and_its_unfinished_text_survive_a_reload(tab, studio):
    tab.click("Edit").fill("expression", EXPRESSION).fill("expression", "(plus x ; soon")
    tab = tab.reloaded()
    tab.open("evolve")
    assert on_show(tab).genome == gp.parse(EXPRESSION)
    assert tab.elements("textarea")[0][1]["text"].strip() == "(plus x ; soon"
    tab.close()


def test_an_edited_picture_that_is_not_on_show_survives_a_reload(tab, studio):
    tab.click("Edit").fill("expression", EXPRESSION).click("Zoom in").click("Back to the pictures")
    tab = tab.click("Picture 4").reloaded()
    tab.open("evolve")
    assert on_show(tab.click("Picture 1")) == Framed(gp.parse(EXPRESSION), View(0, 0, 2))
    tab.close()


def test_a_link_with_a_bad_view_is_refused(tab, studio):
    tab.open("evolve", Recipe("evolve", 1, {}, {"expression": "x", "view": [0, 0, 0]}).to_link())
    assert "A view is" in tab.problems[0]


@pytest.mark.parametrize(
    ("preset", "size"),
    [
        ("desktop", (3840, 2160)),
        ("phone", (1440, 3120)),
        ("a3", (3508, 4961)),
        ("18x24", (5400, 7200)),
    ],
)
def test_export_presets_have_their_sizes(tab, studio, preset, size):
    tab.fill("Export as", preset)
    assert studio._exporting.size.value.pixels() == size


def test_a_seamless_tile_is_exported_from_the_view_on_show(tab, studio):
    tab.click("Zoom in").fill("Export as", "tile").fill("Width", 90).fill("Height", 60)
    data = tab.download("Export PNG")
    expected = draw(seamless(on_show(tab).flat, 90, 60), Canvas(90, 60), 2)
    assert np.array_equal(np.array(Image.open(io.BytesIO(data))), expected)
    assert Framed.from_dict(recipe_of(data).genome) == on_show(tab)


def test_any_measure_can_be_evolved_for(tab, studio):
    tab.fill("Evolve for", "fourier_slope").click("Start")
    assert studio.snapshot.search.objectives == ("fourier_slope", "liveliness")
    assert "Fourier slope" in [e["text"].rsplit(" ", 2)[0] for _, e in tab.elements("span")]


@pytest.mark.parametrize("mode", ["Automatic", "By hand"])
def test_taking_a_branch_or_editing_later_keeps_what_was_typed(tab, studio, mode):
    tab.click(mode).click("Edit").fill("expression", EXPRESSION)
    tab.click("Branch 0.1: marble").click("Use as the picture")
    tab.click("Back to the pictures").click("Edit").fill("expression", "y")
    tab.click("Back to the pictures")
    for number, text in ((2, "(marble x y)"), (3, EXPRESSION)):
        tab.click("Back" if mode == "By hand" else f"Picture {number}")
        assert on_show(tab).genome == gp.parse(text)


def test_a_typed_picture_outlasts_runs_and_reloads(tab, studio):
    best = on_show(tab.click("Edit").fill("expression", EXPRESSION).click("Start"))
    assert best.genome == studio.snapshot.portfolio[0].genome
    tab = tab.reloaded()
    again = tab.open("evolve")
    assert on_show(tab) == best
    tab.click("Start")
    assert again.automatic.finds[-1] == gp.parse(EXPRESSION)
    tab.close()


def test_saved_pictures_join_the_grid_together_and_leave_the_run_alone(tab, studio):
    saved = [(f"{n}.png", tab.click(f"Picture {n}").download()) for n in (2, 3)]
    pictures = {Framed.from_dict(recipe_of(data).genome) for _, data in saved}
    tab.fill("seed", 7).click("Start").click("By hand").click("Start afresh").drop(*saved)
    assert set(studio.by_hand.lineage.now.parents) == pictures
    tab.drop(saved[0]).click("Automatic").click("Continue")
    assert (studio.snapshot.generation, studio.settings.seed) == (6, 7)
    assert "not “photo.png”" in tab.drop(saved[0], ("photo.png", b"other")).problems[0]
