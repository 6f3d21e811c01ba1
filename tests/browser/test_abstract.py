import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from genart_web import abstraction
from genart_web.abstraction.recipes import tree_from_dict
from genart_web.core.recipe import PNG_KEYWORD, Attachment, Recipe
from genart_web.imaging import png
from genart_web.samples import PHOTOS


def pixels(data):
    return np.array(Image.open(io.BytesIO(data)).convert("RGB"))


def on_the_photo(visit, line):
    frame = visit.page.locator("[data-drag]").bounding_box()
    return [(frame["x"] + x * frame["width"], frame["y"] + y * frame["height"]) for x, y in line]


def draw_by_mouse(visit, line):
    first, *rest = on_the_photo(visit, line)
    visit.page.mouse.move(*first)
    visit.page.mouse.down()
    for point in rest:
        visit.page.mouse.move(*point, steps=3)
    visit.page.mouse.up()


def draw_by_touch(visit, line):
    screen = visit.page.context.new_cdp_session(visit.page)
    for place, (x, y) in enumerate(on_the_photo(visit, line)):
        touch = {"type": "touchMove" if place else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_upload_scribble_paint_download_and_reopen(visit):
    visit.open("abstract").upload(PHOTOS["tulips"].path)
    visit.click("Regions")
    expect(visit.button("butterfly/insect")).to_have_count(0)
    visit.wait().click("Mark object")
    expect(visit.page.get_by_text("Scribble on the object")).to_be_visible()
    draw_by_mouse(visit, [(0.34, 0.6), (0.39, 0.6), (0.4, 0.7), (0.34, 0.7)])
    visit.click("Mark around it")
    expect(visit.page.get_by_text("then press Cut out")).to_be_visible()
    draw_by_touch(visit, [(0.26, 0.56), (0.26, 0.8), (0.5, 0.8), (0.49, 0.7), (0.42, 0.5)])
    visit.click("Cut out")
    visit.field("Its own ambiguity").check()
    expect(visit.field("Level")).to_be_visible()
    visit.field("What it is").select_option("flower")
    data = visit.run().download()

    recipe = Recipe.from_json(png.read_text(data, PNG_KEYWORD))
    photo = PHOTOS["tulips"].path.read_bytes()
    tree = tree_from_dict(Attachment(photo).unseal(recipe.genome["tree"]), pixels(photo))
    tulip = tree.nodes[-1]
    assert (tulip.label, tulip.level, tree.regions[325, 185]) == ("flower", 0.1, tulip.id)
    assert 0.015 < tree.mask(tulip.id).mean() < 0.03
    assert pixels(data).shape == (1280, 1280, 3)
    shown = float(visit.page.locator(".abstract-figure").locator("visible=true").inner_text())
    assert abs(abstraction.entropy(pixels(data), tree) - shown) < 0.015
    assert abs(shown - 0.5) <= 0.05

    visit.click("Path")
    expect(visit.page.locator(".abstract-badge")).to_have_count(len(tree.nodes))
    visit.click("Honey bee")
    expect(visit.button("Download PNG")).to_be_disabled()
    visit.wait().drop("saved.png", data)
    expect(visit.page.get_by_text("needs its photo")).to_be_visible()
    visit.upload(PHOTOS["tulips"].path)
    assert np.array_equal(pixels(visit.download()), pixels(data))


def test_a_link_gives_the_same_painting_and_the_game_can_be_played(visit):
    data = visit.open("abstract").run().download()
    visit.click("Copy link")
    link = visit.field("Link").input_value()
    visit.click("Tulips")
    expect(visit.button("Download PNG")).to_be_disabled()
    visit.page.goto(link)
    assert np.array_equal(pixels(visit.download()), pixels(data))

    for name in ("Game", "Play", "Show the picture"):
        visit.click(name)
    expect(visit.page.locator(".abstract-box")).to_be_visible()
    visit.page.keyboard.press("Space")
    visit.click("flower")
    expect(visit.page.get_by_text("Picture 2 of 8")).to_be_visible()
    visit.click("Leave")
    assert len(visit.download("Download CSV").splitlines()) == 2
