import io

import numpy as np
import pytest
from PIL import Image

from genart_web import darci
from genart_web.core.jobs import last
from genart_web.core.recipe import PNG_KEYWORD, Recipe
from genart_web.imaging import png
from genart_web.samples import PHOTOS
from genart_web.ui.adjectives import easel as module
from genart_web.ui.adjectives.notebook import COLLECTION
from tests.ui.native import Tab

SMALL = {"generations": 3, "islands": 2, "island_size": 5}


def pixels(data):
    return np.array(Image.open(io.BytesIO(data)))


def recipe_of(data):
    return Recipe.from_json(png.read_text(data, PNG_KEYWORD))


def own(name="tulips", size=(240, 160)):
    file = io.BytesIO()
    Image.open(PHOTOS[name].path).resize(size).save(file, "PNG")
    return f"{name}.png", file.getvalue()


def choose(tab, text):
    tab.fill("Search words", text).click("Add")


@pytest.fixture
def studio(tab, monkeypatch):
    for name, side in [("WORKING_SIDE", 120), ("DRAFT_SIDE", 120), ("THUMBNAIL_SIDE", 24)]:
        monkeypatch.setattr(module, name, side)
    monkeypatch.setattr(module, "_REDRAW_SECONDS", 0)
    opened = tab.open("adjectives")
    for name, value in SMALL.items():
        tab.fill(name, value)
    tab.drop(own())
    return opened


def test_the_download_is_the_same_commission_in_python_at_the_photos_size(tab, studio):
    choose(tab, "Fiery and lonely")
    data = tab.fill("Weight of fiery", 5).click("Start").download()
    best = last(darci.commission(studio.picker.photo.image, {"fiery": 5, "lonely": 3}, **SMALL))
    assert recipe_of(data).genome["words"] == {"fiery": 5, "lonely": 3}
    assert np.array_equal(pixels(data), darci.render(pixels(own()[1]), best.genotype))
    assert studio.easel.finalists.chains == [member.genotype for member in best.finalists]
    assert pixels(tab.download("Save 120 × 80")).shape == (80, 120, 3)


def test_a_word_shows_its_practice_at_once_but_never_replaces_a_result(tab, studio):
    opening = studio.easel.chain.genotype
    tab.click("icy")
    assert studio.words.weights == {"icy": 3} and studio.easel.chain.genotype != opening
    tab.click("Start")
    result = studio.easel.chain.genotype
    tab.click("happy")
    assert studio.easel.chain.genotype == result and recipe_of(tab.download()).genome["words"] == {
        "icy": 3
    }


def test_an_unknown_word_gets_the_nearest_and_does_not_start(tab, studio):
    tab.fill("Search words", "firey")
    assert "Known words near “firey”" in tab.text
    tab.click("Start")
    assert "Try fiery" in tab.problems[0] and "finalists" not in tab.text
    tab.click("fiery").click("Remove fiery").click("Start")
    assert tab.problems == ["Choose at least one word."]


def test_stop_offers_finalists_and_continue_ends_as_an_unbroken_run(tab, studio):
    tab.click("Start", wait=False).until(lambda: "island" in studio.easel.finalists.title)
    tab.click("Stop")
    assert "finalists" in tab.text and tab.download()
    tab.click("Continue")
    assert (
        studio.easel.chain.genotype
        == last(darci.commission(studio.picker.photo.image, "dreamy", **SMALL)).genotype
    )


def test_breeding_from_a_favourite(tab, studio):
    tab.click("Start")
    liked = studio.easel.finalists.chains[4]
    tab.click(f"5. {darci.describe(liked)}").click("Favourite")
    assert studio.easel.chain.genotype == liked
    tab.fill("generations", 0).click("Breed from 1")
    assert {darci.describe(chain) for chain in studio.easel.finalists.chains} == {
        darci.describe(liked)
    }


def test_editing_the_chain_changes_the_download(tab, studio):
    def check(chain, strength=1):
        assert np.array_equal(
            pixels(tab.download()), darci.render(pixels(own()[1]), chain, strength=strength)
        )

    while studio.easel.chain.links:
        tab.click(f"Step 1: {darci.describe(studio.easel.chain.genotype[:1])}").click("Remove")
    check([])
    tab.fill("Add a filter", "sepia").fill("Add a filter", "negative").fill("Keep hue", 10)
    sepia, negative = ["sepia", [0.65]], ["negative", [0.1]]
    check([sepia, negative])
    tab.click("Move earlier").fill("Strength", 40)
    check([negative, sepia], 0.4)
    tab.fill("On", False)
    check([sepia], 0.4)


def test_before_and_after(tab, studio):
    tab.click("Before and after").fill("Divide before and after", 30)
    (before,) = [e for _, e in tab.elements("img") if e["alt"] == "The photo as it was"]
    assert "70%" in before["style"]


def test_the_chain_is_applied_to_other_photos(tab, studio):
    chain = tab.click("Start") and studio.easel.chain.genotype
    other = own("bee", (90, 130))
    tab.drop(other)
    assert np.array_equal(pixels(tab.download()), darci.render(pixels(other[1]), chain))
    drop_in(tab, "Apply this chain", own(), ("notes.txt", b"words"), other)
    assert [name for name, _ in tab.host.saved[-2:]] == ["tulips-dreamy.png", "bee-dreamy.png"]
    assert "notes.txt" in tab.problems[0]


def drop_in(tab, words, *files):
    (zone,) = [c for c, e in tab.elements("label") if e["text"].startswith(words)]
    uploads = [tab.loop.run_until_complete(tab.host.adopt(*file)) for file in files]
    tab.send(
        zone, "files", [{"name": u.name, "size": u.size, "path": str(u.path)} for u in uploads]
    )


def test_lessons_act_at_once_survive_a_reload_and_can_be_undone(tab, studio):
    def offered(tab):
        return [name[4:] for name in tab.buttons if name.startswith("Not ")]

    before = offered(tab)
    assert len(before) == 7 and f"DARCI sees: {', '.join(before)}" in tab.text
    tab.click(f"Not {before[0]}").fill("Your word", "<b>Zing").click("It fits")
    after = offered(tab)
    assert before[0] not in after and "<b>zing" in after
    tab.host.store.records[COLLECTION, "damaged"] = '[1, "x", [[true, [1]]], []]', None
    again = tab.reloaded()
    again.open("adjectives")
    assert offered(again) == after
    again.click("Undo <b>zing").click(f"Undo not {before[0]}")
    assert offered(again) == before
    again.close()


def test_examples_follow_a_word_that_was_just_said_to_fit(tab, studio):
    tab.fill("Your word", "ours").click("It fits")
    drop_in(tab, "Or drop example", own("dusk"))
    assert [lesson.word for lesson in studio.notebook.vocabulary.lessons] == ["ours"] * 2
    assert "“123”: none." in tab.fill("Search words", "123").text


def test_a_word_taught_from_examples_can_be_commissioned_and_practised(tab, studio):
    drop_in(tab, "Or drop example", own("dusk"))
    assert "First type the word" in tab.problems[0]
    tab.fill("Your word", "ours")
    drop_in(tab, "Or drop example", own("dusk"), own("bridge"))
    choose(tab, "ours")
    tab.fill("generations", 1).click("Practise").click("Start")
    assert studio.notebook.pools["ours"] and recipe_of(tab.download()).genome["words"] == {
        "ours": 3
    }
    tab.click("Undo 2 examples of ours")
    assert studio.words.weights == {}


def test_a_link_a_png_and_the_gallery_give_the_same_picture(tab, studio, tmp_path):
    data = tab.click("Start").fill("Strength", 70).download()
    link, artwork = tab.link(), studio.keep_bar.artwork
    tab.close()
    ways = [
        lambda t: t.open(*link) and t.drop(own()),
        lambda t: t.drop(("saved.png", data)).drop(own()),
        lambda t: t.do(
            lambda: (s := t.shell.studios["adjectives"]).begin(
                s.reopen(artwork.recipe, artwork.attachments)
            )
        ),
    ]
    for way in ways:
        fresh = Tab(tmp_path)
        fresh.open("adjectives")
        way(fresh)
        assert fresh.download() == data
        fresh.close()


@pytest.mark.parametrize("genome", [{}, {"chain": [["x", []]]}, {"chain": [], "strength": "1"}])
def test_a_damaged_recipe_is_refused_and_loses_nothing(tab, studio, genome):
    before = tab.download()
    tab.open("adjectives", Recipe("adjectives", 1, {}, genome, {"sample": "bee"}).to_link())
    assert tab.problems and tab.download() == before


def test_a_reload_keeps_the_photo_the_finalists_and_the_edits(tab, studio):
    tab.click("Start").click("Favourite").fill("Add a filter", "sepia").fill("On", False)
    data = tab.fill("Strength", 60).download()
    again = tab.reloaded()
    restored = again.open("adjectives")
    assert again.download() == data and restored.easel.chain.links == studio.easel.chain.links
    assert restored.easel.finalists.chains == studio.easel.finalists.chains
    assert restored.easel.finalists.favourites == studio.easel.finalists.favourites
    again.close()
