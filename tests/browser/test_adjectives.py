import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from genart_web import darci
from genart_web.core.recipe import PNG_KEYWORD, Recipe
from genart_web.imaging import png
from genart_web.samples import PHOTOS


def pixels(data):
    return np.array(Image.open(io.BytesIO(data)))


def recipe_of(data):
    return Recipe.from_json(png.read_text(data, PNG_KEYWORD))


def test_a_photo_two_words_the_download_and_its_recipe(visit, tmp_path):
    source = Image.open(PHOTOS["bee"].path).resize((1400, 1000))
    source.save(tmp_path / "mine.png")
    visit.open("adjectives").upload(tmp_path / "mine.png")
    visit.unfold("Export")
    expect(visit.page.get_by_text("own 1400 × 1000 pixels")).to_be_visible()
    visit.field("Search words").press_sequentially("firey")
    visit.page.get_by_text("Known words near “firey”").wait_for()
    visit.click("fiery")
    expect(visit.field("Search words")).to_have_value("")
    visit.field("Search words").press_sequentially("lonely\n")
    visit.field("Weight of lonely").wait_for()
    visit.unfold("The paper's parameters")
    visit.fill("Generations", 2)
    visit.wait().run()
    expect(visit.page.locator(".adjectives-finds .tile")).to_have_count(40)

    data = visit.download()
    genome = recipe_of(data).genome
    visit.click("Copy link")
    link = visit.field("Link").input_value()
    assert list(genome["words"]) == ["fiery", "lonely"]
    expected = darci.render(np.asarray(source), genome["chain"])
    assert np.abs(pixels(data).astype(int) - expected).mean() < 0.1
    assert np.abs(pixels(data).astype(int) - np.asarray(source)).mean() > 10

    visit.page.locator(".adjectives-finds .tile").nth(7).click()
    visit.wait("running").wait()
    assert recipe_of(visit.download()).genome["chain"] != genome["chain"]
    visit.drop("saved.png", visit.download("Save 1024 × 731"))
    visit.page.get_by_text("From the recipe").wait_for()
    visit.page.goto(link)
    visit.page.get_by_role("button", name=f"1. {darci.describe(checked(genome))}").wait_for()
    assert visit.wait().download() == data


def checked(genome):
    return [darci.Gene(*gene) for gene in genome["chain"]]


def test_phone_photos(visit, tmp_path):
    """At strength 0 the download is the photo as it was read."""
    visit.open("adjectives").fill("Strength", 0)
    visit.unfold("Export")

    def read(name, image, size, **options):
        image.save(tmp_path / name, **options)
        visit.upload(tmp_path / name)
        expect(visit.page.get_by_text(f"own {size[0]} × {size[1]} pixels")).to_be_visible()
        return pixels(visit.wait().download()).astype(int)

    halves = np.zeros((40, 64, 3), np.uint8)
    halves[:, :32] = 255
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = read("turned.jpg", Image.fromarray(halves), (40, 64), exif=exif)
    assert turned[:28].min() > 245 and turned[36:].max() < 10
    assert (read("clear.png", Image.new("RGBA", (9, 7), (0, 0, 0, 0)), (9, 7)) == 255).all()
    assert (read("grey.png", Image.new("L", (8, 5), 90), (8, 5)) == 90).all()
    assert (read("deep.png", Image.new("I;16", (6, 4), 200 * 257), (6, 4)) == 200).all()

    visit.drop("IMG_1.HEIC", b"\0\0\0\x18ftypheic" + bytes(40))
    expect(visit.page.get_by_text("is a HEIC", exact=False)).to_be_visible()

    visit.unfold("Teach DARCI")
    visit.field("Your word").press_sequentially("blank\n")
    expect(visit.button("Not blank")).to_be_visible()
    visit.click("Undo blank")
    expect(visit.button("Not blank")).to_have_count(0)
