"""Ways of using the Adjectives studio that are off its main path."""

import json

import numpy as np
import pytest

from genart_web import darci
from genart_web.darci import network
from tests.ui import test_adjectives
from tests.ui.native import Tab
from tests.ui.test_adjectives import choose, drop_in, own, pixels

studio = test_adjectives.studio


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("salt and pepper, lonely", ["salt and pepper", "lonely"]),
        ("lonely and Salt and Pepper", ["lonely", "salt and pepper"]),
        ("dark, blue, and scary", ["dark", "blue", "scary"]),
    ],
)
def test_a_known_phrase_stays_whole_among_other_words(tab, studio, text, words):
    tab.fill("Your word", "salt and pepper").click("It fits")
    choose(tab, text)
    assert list(studio.words.weights) == words


def test_an_edited_chain_outlasts_start_another_pick_and_a_reload(tab, studio):
    tab.fill("Add a filter", "sepia").fill("Add a filter", "negative").fill("On", False)
    links, first = list(studio.easel.chain.links), darci.describe(studio.easel.chain.genotype)
    picture = pixels(tab.download())
    tab.click("Start").fill("Add a filter", "weave")
    second = darci.describe(studio.easel.chain.genotype)
    tab.click(f"2. {darci.describe(studio.easel.finalists.chains[1])}")
    again = tab.reloaded()
    restored = again.open("adjectives")
    assert f"Edit 1. {second}" in again.buttons
    assert np.array_equal(pixels(again.click(f"Edit 2. {first}").download()), picture)
    assert restored.easel.chain.links == links
    again.close()


def test_the_studio_says_when_the_picture_is_for_other_words(tab, studio):
    assert "still for" not in tab.click("icy").text
    assert "still for" not in tab.click("Start").text
    assert "The picture is still for “icy”. Press Start." in tab.click("happy").text
    assert "still for" not in tab.click("Remove happy").text
    assert "still for" not in tab.click("happy").click("Start").text
    assert "still for the earlier weights" in tab.fill("Weight of icy", 5).text


def test_a_surprise_replaces_the_last_surprise_and_no_chosen_word(tab, studio):
    (first,) = tab.click("Surprise me") and studio.words.weights
    assert first != "dreamy"
    choose(tab, "icy, lonely")
    tab.fill("Weight of icy", 5).click("Surprise me")
    *_, second = studio.words.weights
    *kept, third = tab.click("Surprise me") and studio.words.weights.items()
    assert kept == [("icy", 5), ("lonely", 3)] and third[0] != second


def test_a_link_with_a_word_taught_elsewhere_says_so_and_keeps_its_recipe(tab, studio, tmp_path):
    tab.fill("Your word", "zing").click("It fits")
    choose(tab, "zing, icy")
    data, link = tab.download(), tab.link()
    assert "name the words that were taught" in tab.text
    other = Tab(tmp_path)
    opened = other.open(*link)
    other.drop(own())
    assert "not been taught “zing”" in other.problems[0] and opened.words.weights == {"icy": 3}
    assert other.download() == data
    other.close()


def test_nothing_is_taught_about_a_picture_that_a_search_has_replaced(tab, studio):
    tab.fill("Your word", "zing").fill("generations", 500).click("Start", wait=False)
    tab.until(lambda: "island" in studio.easel.finalists.title)
    tab.click("It fits", wait=False).click("Stop")
    assert "Wait until" in tab.problems[0] and not studio.notebook.entries
    assert tab.click("It fits") and studio.notebook.vocabulary.taught == ["zing"]


def test_cancelling_an_export_cancels_the_photos_after_it(tab, studio, monkeypatch):
    export = studio.export

    def cancelled(*arguments, **options):
        export(*arguments, **options)
        studio.keep_bar.view._handle_msg({"name": "cancel", "value": ""})
        monkeypatch.setattr(studio, "export", export)

    monkeypatch.setattr(studio, "export", cancelled)
    drop_in(tab, "Apply this chain", own(), own("bee"))
    assert not tab.host.saved


def test_a_chain_picked_from_practice_stays_for_another_photo_but_not_another_word(tab, studio):
    liked = studio.easel.finalists.chains[-1]
    tab.click(f"{len(studio.easel.finalists.chains)}. {darci.describe(liked)}")
    tab.drop(own("bee"))
    assert studio.easel.chain.genotype == liked
    tab.click("icy")
    assert studio.easel.chain.genotype == studio.easel.finalists.chains[0] != liked


def test_practice_takes_the_word_that_is_still_in_the_box(tab, studio):
    tab.fill("generations", 0).fill("Search words", "icy").click("Practise")
    assert list(studio.notebook.pools) == ["icy"]


def test_stop_keeps_what_has_been_practised(tab, studio, monkeypatch):
    follow = studio.follow

    def stopping_at_the_first_generation(engine, show, *rest):
        return follow(engine, lambda snapshot: snapshot.progress == 0.5 and studio.stop(), *rest)

    monkeypatch.setattr(studio, "follow", stopping_at_the_first_generation)
    tab.click("Practise").until(lambda: studio.notebook.pools, 20)
    assert "Continue" in tab.buttons and list(studio.notebook.pools) == ["dreamy"]


def test_a_word_too_long_to_teach_stays_in_its_box(tab, studio):
    tab.fill("Your word", "long" * 8).click("It fits")
    assert "1 to 30 letters" in tab.problems[0]
    (box,) = [e for _, e in tab.elements("input") if e.get("aria-label") == "Your word"]
    assert box["value"] == "long" * 8


@pytest.mark.parametrize("size", [(1, 1), (60, 80), (2, 900)])
@pytest.mark.parametrize(
    ("word", "colour"),
    [("black", 0), ("white", 255), ("red", (220, 20, 20)), ("green", (20, 180, 20))],
)
def test_a_blank_picture_is_described_by_its_colour(word, colour, size):
    ranking = list(darci.appreciate(np.full((*size, 3), colour, np.uint8)))
    assert word in ranking[:15] and "bumpy" not in ranking[:30]


def test_no_word_offers_a_slur_or_takes_black_for_a_mood():
    rows = json.loads((network.FOLDER / "words.json").read_text())
    offered = {other for row in rows for other in row[3] + row[4]}
    assert not offered & {"fagged", "spic", "spick", "savage", "suicidal", "smutty", "black"}
