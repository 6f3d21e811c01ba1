import io

import numpy as np
import pytest
from PIL import Image

from genart_web import gp
from genart_web.core.jobs import last
from genart_web.core.recipe import PNG_KEYWORD, Recipe
from genart_web.gp.rendering import Canvas
from genart_web.imaging import png
from genart_web.ui.evolve import viewer
from tests.ui.native import Tab

SMALL = {"generations": 6, "population": 24, "size": 32, "seed": 5}


def pixels(data):
    return np.array(Image.open(io.BytesIO(data)))


def recipe_of(data):
    return Recipe.from_json(png.read_text(data, PNG_KEYWORD))


@pytest.fixture
def studio(tab, monkeypatch):
    monkeypatch.setattr(viewer, "_SKETCH", Canvas(32, 32))
    monkeypatch.setattr(viewer, "_FULL", Canvas(96, 96))
    opened = tab.open("evolve")
    for name, value in SMALL.items():
        tab.fill(name, value)
    return opened


def test_the_download_is_the_best_picture_of_the_same_run_in_python(tab, studio):
    data = tab.click("Start").download()
    best = last(gp.evolve(**SMALL))
    assert recipe_of(data).genome["expression"] == best.expression
    assert np.array_equal(pixels(data), gp.render(best.expression, 96, 96, samples=2))
    assert f"{best.portfolio[0].scores[1]:.2f}" in tab.text


def test_stop_keeps_what_there_is_and_continue_ends_as_an_unbroken_run(tab, studio):
    tab.click("Start", wait=False).until(
        lambda: studio.snapshot and studio.snapshot.generation >= 2
    )
    tab.click("Stop")
    assert not studio.busy
    assert studio.snapshot.generation < 6
    assert recipe_of(tab.download()).genome["expression"] == studio.snapshot.expression
    tab.click("Continue")
    assert studio.snapshot.expression == last(gp.evolve(**SMALL)).expression


def test_continue_after_the_end_breeds_as_many_generations_again(tab, studio):
    tab.click("Start").click("Continue")
    assert studio.snapshot.expression == last(gp.evolve(**SMALL | {"generations": 12})).expression


def test_a_reload_in_mid_run_offers_continue_and_loses_nothing(tab, studio):
    tab.click("Start", wait=False).until(
        lambda: studio.snapshot and studio.snapshot.generation >= 2
    )
    tab = tab.click("Stop").reloaded()
    again = tab.open("evolve")
    assert again.snapshot.generation == studio.snapshot.generation
    tab.click("Continue")
    assert again.snapshot.generation == 6
    assert again.snapshot.expression == last(gp.evolve(**SMALL)).expression
    tab.close()


def test_the_slider_moves_between_strict_and_relaxed_symmetry(tab, studio):
    tab.fill("Amount of symmetry", 0.6)
    assert studio.controls.value.measures == ("relaxed_symmetry", "liveliness")
    assert studio.controls.value.target == 0.6
    tab.fill("Amount of symmetry", 1)
    assert studio.controls.value.measures == ("symmetry", "liveliness")


def test_a_tile_and_a_point_of_the_front_each_choose_their_picture(tab, studio):
    tab.fill("Evolve for", "tiles").click("Start").click("Picture 3")
    assert recipe_of(tab.download()).genome["expression"] == studio.snapshot.portfolio[2].expression
    tab.do(lambda: studio.automatic.plots[1].points.selected.update(indices=[1]))
    assert recipe_of(tab.download()).genome["expression"] == studio.snapshot.front[1].expression


def test_an_export_on_paper_has_its_size_and_resolution(tab, studio):
    tab.fill("Unit", "cm").fill("Width", 5.08).fill("Height", 2.54).fill("Resolution", 100)
    image = Image.open(io.BytesIO(tab.download("Export PNG")))
    assert image.size == (200, 100)
    assert image.info["dpi"] == pytest.approx((100, 100), abs=0.02)


def test_an_export_can_be_cancelled_and_one_past_the_limit_is_refused(tab, studio):
    tab.click("Export PNG", wait=False).click("Cancel export")
    tab.fill("Width", 9000).click("Export PNG")
    assert not tab.host.saved
    assert "8,192" in tab.problems[0]


def test_a_bad_setting_is_named_and_changes_nothing(tab, studio):
    tab.fill("Population", 1)
    assert "from 2 to 2,000" in tab.problems[0]
    assert studio.controls.value.population == 24


def test_a_link_and_a_png_each_reopen_the_picture(tab, studio, tmp_path):
    data = tab.click("Start").download()
    link = tab.link()
    other = Tab(tmp_path)
    other.open(*link)
    assert other.download() == data
    other.click("Picture 2").drop(("saved.png", data))
    assert other.download() == data
    other.close()
