import dataclasses
import io

import numpy as np
import pytest
from PIL import Image

from genart_web import abstraction
from genart_web.abstraction import answers, game
from genart_web.core.recipe import PNG_KEYWORD, Recipe
from genart_web.imaging import png
from genart_web.samples import PHOTOS
from genart_web.ui.abstract import results, works


def pixels(data):
    return np.array(Image.open(io.BytesIO(data)))


def own_photo(name="coffee"):
    file = io.BytesIO()
    Image.open(PHOTOS[name].path).resize((240, 160)).save(file, "PNG")
    return "holiday.png", file.getvalue()


def drag(tab, *points):
    (component,) = {c for c, element in tab.elements() if "data-drag" in element}
    tab.send(component, "drag", [list(point) for point in points])


@pytest.fixture
def studio(tab, monkeypatch):
    monkeypatch.setattr(works, "CANVAS", dataclasses.replace(works.CANVAS, default=240))
    monkeypatch.setattr(works, "PANEL_SIZE", 200)
    monkeypatch.setattr(game, "_SIZE", 160)
    return tab.open("abstract")


def test_the_entropy_on_show_is_that_of_the_download_and_the_path_is_drawn(tab, studio):
    image = pixels(tab.fill("Ambiguity", 0.6).click("Start").download())
    seen = abstraction.perceive(image, studio.editor.tree)
    assert f"{seen.entropy:.2f} , asked 0.60" in tab.text
    assert "missed" not in tab.text
    place = seen.path.index(6) + 1
    tab.click("Path").click(f"{place}, butterfly/insect")
    assert all(name in tab.text for name, _ in seen.readings[6])
    assert studio.reading._points.data["y"][-1] == seen.entropy
    tab.click("Operators")
    assert len({e["src"] for _, e in tab.elements("img") if e["parent"]["tag"] == "figure"}) == 6


def test_a_missed_target_is_named(tab, studio):
    tab.click("Regions").click("Remove all").fill("Ambiguity", 0.9).click("Start")
    assert f"the whole picture is at {studio.painting.entropy:.2f}, not 0.90" in tab.text


def test_scribbles_and_edits_change_the_tree_and_can_be_undone(tab, studio):
    tab.drop(own_photo()).click("Regions")
    first = studio.editor.tree
    tab.click("Mark object")
    drag(tab, (0.38, 0.36), (0.47, 0.26), (0.58, 0.37), (0.48, 0.44))
    assert "Cut out" not in tab.buttons
    tab.click("Mark around it")
    drag(tab, (0.31, 0.3), (0.48, 0.08), (0.66, 0.3), (0.48, 0.51), (0.31, 0.3))
    tab.click("Cut out").fill("What it is", "water/spindrift").fill("own_level", True)
    tab.fill("Level", 0.3).fill("own_brush", True).fill("Coarseness", 1)
    tree = studio.editor.tree
    new = tree.nodes[-1]
    assert (new.label, new.level, new.controls.coarseness) == ("water/spindrift", 0.3, 1)
    assert 0.02 < tree.mask(new.id).mean() < 0.12
    table = int(tree.regions[80, 230])
    tab.fill("Part of", str(table))
    assert studio.editor.tree[new.id].parent == table
    tab.click("Delete region")
    drag(tab, (0.5, 0.36))
    tab.fill("Merge into", str(tree.regions[5, 5]))
    assert studio.editor.tree.regions[80, 230] == tree.regions[5, 5]
    while "Undo" in tab.buttons:
        tab.click("Undo")
    assert studio.editor.tree.nodes == first.nodes
    tab.click("Redo")
    assert len(studio.editor.lines["object"]) == 1


@pytest.mark.parametrize("view", ["Painting", "Three levels"])
def test_a_link_and_a_png_give_the_same_picture(tab, studio, view):
    data = tab.fill("Style", "knife").click(view).click("Start").download()
    link = tab.link()
    for reopen in (lambda: tab.open(*link), lambda: tab.drop(("saved.png", data))):
        tab.fill("Style", "oil").click("Tulips")
        assert "Download PNG" not in tab.buttons
        reopen()
        assert np.array_equal(pixels(tab.download()), pixels(data))
        assert studio.controls.value.style == "knife"


def test_a_recipe_asks_for_the_visitors_photo_unless_the_gallery_brings_it(tab, studio):
    data = tab.drop(own_photo()).click("Start").download()
    link, kept = tab.link(), studio.keep_bar.artwork
    assert "holiday" not in kept.recipe.to_json()
    assert "regions" not in kept.recipe.to_json()
    tab.click("Tulips").open(*link)
    assert "needs its photo" in tab.text
    tab.drop(own_photo("dusk"))
    assert "not the photo" in tab.problems[0]
    assert tab.drop(own_photo()).download() == data
    tab.click("Tulips").do(lambda: studio.begin(studio.reopen(kept.recipe, kept.attachments)))
    assert tab.download() == data


def test_a_recipe_used_on_another_photo_paints_it_with_its_own_regions(tab, studio):
    link = tab.drop(own_photo()).fill("Style", "knife").click("Start").link()
    expected = tab.drop(own_photo("dusk")).click("Start").download()
    tab.fill("Style", "oil").click("Tulips").open(*link)
    assert tab.drop(own_photo("dusk")).click("Use it anyway").download() == expected


def test_a_photo_chosen_in_place_of_a_recipes_gets_its_own_regions(tab, studio):
    link = tab.drop(own_photo()).click("Start").link()
    tab.click("Tulips").open(*link)
    tab.click("Honey bee")
    assert (studio.editor.tree[6].label, tab.problems) == ("butterfly/insect", [])


@pytest.mark.parametrize(
    "damage", [{"tree": {"size": [1, 1]}}, {"canvas": 10**6}, {"strengths": 1}]
)
def test_a_damaged_recipe_leaves_the_studio_working(tab, studio, damage):
    recipe = Recipe.from_json(png.read_text(tab.click("Start").download(), PNG_KEYWORD))
    tab.open("abstract", dataclasses.replace(recipe, genome=recipe.genome | damage).to_link())
    assert len(tab.problems) == 1
    assert tab.click("Start").download()


def test_going_back_to_a_photo_finds_its_edits(tab, studio):
    tab.click("Regions").click("butterfly/insect").fill("What it is", "bird")
    assert "bird" not in tab.click("Tulips").buttons
    assert "bird" in tab.click("Honey bee").buttons


@pytest.mark.parametrize("between", [[], ["Tulips"]])
def test_choosing_a_photo_again_keeps_its_scribbles_and_its_undo(tab, studio, between):
    tab.click("Regions").click("butterfly/insect").fill("What it is", "bird").click("Mark object")
    drag(tab, (0.4, 0.35), (0.55, 0.38))
    for name in (*between, "Honey bee"):
        tab.click(name)
    assert studio.editor.lines["object"] == [[[0.4, 0.35], [0.55, 0.38]]]
    assert "butterfly/insect" in tab.click("Undo").click("Undo").buttons
    assert "Undo" not in tab.buttons


def test_opening_an_earlier_painting_does_not_lose_the_later_edits(tab, studio):
    link = tab.click("Start").link()
    tab.click("Regions").click("butterfly/insect").fill("What it is", "bird")
    tab.open(*link)
    assert studio.editor.tree[6].label == "butterfly/insect"
    assert "bird" in tab.click("Regions").click("Undo").buttons


def test_a_slow_edit_spares_a_running_painting_and_start_waits_for_it(tab, studio):
    before = studio.editor.tree
    tab.click("Start", wait=False).until(lambda: studio.painting)
    tab.click("Regions", wait=False).click("Find regions again")
    assert (studio.painting.progress, studio.painting.tree.nodes) == (1, before.nodes)
    assert "Download PNG" in tab.buttons
    found = studio.editor.tree
    tab.click("Undo").click("Find regions again", wait=False).click("Start")
    assert studio.painting.tree.nodes == found.nodes != before.nodes


def test_operators_shows_the_painting_until_it_is_finished(tab, studio):
    tab.click("Start", wait=False).until(lambda: studio.painting)
    tab.click("Operators", wait=False)
    assert studio._parts == [studio._picture]
    tab.until(lambda: "Hue shift" in studio._operators.markup)
    assert studio._parts == [studio._operators]


def test_stop_keeps_the_latest_round(tab, studio):
    tab.fill("tolerance", 0.01).click("Start", wait=False)
    tab.until(lambda: studio.painting and studio.painting.perception)
    tab.click("Stop")
    assert studio.painting.progress < 1
    assert np.array_equal(pixels(tab.download()), studio.painting.image)
    tab.click("Continue")
    assert studio.painting.progress == 1


def test_exports(tab, studio):
    tab.click("Export SVG")
    assert "no painting" in tab.problems[0]
    tab.click("Start").fill("Size", 9000)
    assert "4,096" in tab.problems[0]
    assert pixels(tab.fill("Size", 500).download("Export PNG")).shape == (395, 500, 3)
    assert tab.download("Export SVG").count(b"<path") == len(studio.painting.strokes)
    assert Image.open(io.BytesIO(tab.download("Export animation"))).n_frames > 30


def test_a_reload_keeps_the_photo_the_edits_the_scribbles_and_the_painting(tab, studio):
    data = tab.drop(own_photo()).fill("Ambiguity", 0.3).click("Start").download()
    tab.click("Regions").fill("What it is", "indoor").click("Mark object")
    drag(tab, (0.4, 0.35), (0.55, 0.38))
    again = tab.reloaded()
    restored = again.open("abstract")
    assert restored.editor.tree.nodes == studio.editor.tree.nodes
    assert restored.editor.lines == studio.editor.lines
    assert again.download() == data
    again.close()


def test_the_game_is_timed_scored_kept_and_pooled(tab, studio, monkeypatch):
    monkeypatch.setattr(game, "SUBJECTS", {"dusk": (4,), "shore": (2,)})
    tab.click("Game").fill("Player", "<b>Sam").click("Play", wait=False)
    for answer in ("mountain", None):
        tab.until(lambda: "Show the picture" in studio.game._panel.markup)
        if not answer:
            monkeypatch.setattr(game, "TIME_LIMIT", 0.01)
        tab.click("Show the picture", wait=False)
        if answer:
            tab.until(lambda: studio.game._picture.view.visible)
            tab.click("I know it", wait=False).until(lambda: not studio.game._picture.view.visible)
            tab.click(answer, wait=False).until(lambda: studio.game.results.answers)
    tab.until(lambda: "You named" in studio.game._panel.markup)
    monkeypatch.setattr(game, "TIME_LIMIT", 60)
    first, second = given = studio.game.results.answers
    assert (first.player, first.reported, second.reported) == ("<b>Sam", "mountain", game.NONE)
    assert all(abs(answer.entropy - answer.level) <= 0.051 for answer in given)
    data = tab.download("Download CSV")
    again = tab.reloaded()
    restored = again.open("abstract")
    classmate = answers.as_csv([dataclasses.replace(first, id="b")])
    again.drop(("mine.csv", data), ("theirs.csv", classmate))
    assert len(restored.game.results.answers) == 3
    again.click("Clear answers").click("Undo")
    assert len(restored.game.results.answers) == 3
    again.close()


def test_leaving_the_game_ends_it(tab, studio):
    tab.click("Game").click("Play", wait=False)
    tab.until(lambda: "Leave" in studio.game._panel.markup)
    assert "Play" in tab.click("Leave").buttons


def test_names_of_players_and_files_stay_text(tab, studio):
    name = '=<i id="x">$$a$$ @y{0} {0}'
    tab.drop((f"{name}.png", b"not a picture"))
    tab.click("Game").fill("Player", name).do(lambda: studio.game._rest(""))
    assert name in [e.get("value") for _, e in tab.elements("input")]
    answer = answers.Answer(name, name, name, 0.5, 0.5, "flower", "bird", 2)
    tab.drop((f"{name}.csv", b"?"), ("class.txt", answers.as_csv([answer])))
    assert [name in problem for problem in tab.problems] == [True, True]
    assert studio.game.results.answers == [answer]
    assert tab.elements("i") == []
    assert tab.download("Download CSV").count(b"\"'=<i") == 3


def test_answers_past_the_limit_are_refused_and_the_earlier_ones_stay(tab, studio, monkeypatch):
    monkeypatch.setattr(results, "MAX_ANSWERS", 3)
    rows = [answers.Answer(str(n), "", "bee", 0.5, 0.5, "flower", "bird", 2) for n in range(9)]
    tab.drop(("first.txt", answers.as_csv(rows[:3])))
    tab.drop(*((f"{row.id}.csv", answers.as_csv([row])) for row in rows))
    assert "At most 3" in tab.problems[0]
    assert studio.game.results.answers == rows[:3]


def test_too_much_scribbling_is_refused_and_undo_goes_back_100_steps(tab, studio):
    tab.click("Regions").click("Mark object")
    for step in range(1, 104):
        drag(tab, (step / 200, 0.5))
    drag(tab, *[(0, 0), (1, 1)] * 300)
    assert "more scribbling" in tab.problems[0]
    editor = studio.editor
    tab.do(lambda: [editor._move(editor._history, editor._undone, keep=1) for _ in range(200)])
    assert len(editor.lines["object"]) == 3
