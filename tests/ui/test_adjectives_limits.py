"""The Adjectives studio at its limits, and its readers on damaged input."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from genart_web import InputError
from genart_web.core.recipe import Recipe
from genart_web.darci import Gene, Lesson, SearchSettings
from genart_web.ui.adjectives.notebook import COLLECTION, Entry
from genart_web.ui.adjectives.records import Brief, Link, Look, Work
from tests.ui import test_adjectives
from tests.ui.test_adjectives import choose, drop_in, own

studio = test_adjectives.studio

EIGHT = "fiery happy lonely cold sad calm icy dark"
CHAIN = (Gene("sepia", (0.5,)), Gene("swirl", (0.2, 1.0)))
BRIEF = Brief(SearchSettings(), {"fiery": 3, "zing": 1})
LOOK = Look(BRIEF, CHAIN, 0.5, {"sample": "bee"})
LINKS = [Link(CHAIN[0], False), Link(CHAIN[1])]
WORK = Work(LOOK, BRIEF, LINKS, [LINKS], [CHAIN], [CHAIN], "Finalists", ["edited"])
ENTRY = Entry(1.5, "zing", [Lesson.checked("zing", True, [0.5] * 102)], [CHAIN])

ANYTHING = st.recursive(
    st.sampled_from([None, True, 0, -1, 10**400, "", "sepia", "x" * 99])
    | st.floats()
    | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=3)
    ),
    max_leaves=6,
)


@st.composite
def damaged(draw, text):
    """JSON in which one value, at any depth, is replaced or missing."""
    place = root = [json.loads(text)]
    key = 0
    while isinstance(place[key], list | dict) and place[key] and draw(st.integers(0, 4)):
        place = place[key]
        key = draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
    if place is root or draw(st.integers(0, 4)):
        place[key] = draw(ANYTHING)
    else:
        del place[key]
    return json.dumps(root[0])


READERS = {
    "recipe": (
        LOOK,
        lambda look: look.to_recipe().to_json(),
        lambda text: Look.from_recipe(Recipe.from_json(text)),
    ),
    "draft": (
        WORK,
        lambda work: json.dumps(work.to_state()),
        lambda text: Work.from_state(json.loads(text)),
    ),
    "lessons and pool": (ENTRY, Entry.to_json, Entry.from_json),
}


@pytest.mark.parametrize("kind", READERS)
@settings(max_examples=300)
@given(data=st.data())
def test_a_reader_gives_an_input_error_or_something_that_can_be_stored_again(kind, data):
    example, write, read = READERS[kind]
    assert read(write(example)) == example
    found = example
    with contextlib.suppress(InputError):
        found = read(data.draw(damaged(write(example))))
    assert write(read(write(found))) == write(found)


@pytest.mark.parametrize(
    "text", ["", "[" * 10**5, f'[{10**400}, "x", [], []]', '[NaN, "x", [], []]']
)
def test_unreadable_records_are_refused(text):
    with pytest.raises(InputError, match="damaged"):
        Entry.from_json(text)


def test_a_link_with_the_largest_settings_starts_no_search(tab, studio, monkeypatch):
    monkeypatch.setattr(studio, "follow", None)
    largest = SearchSettings(generations=500, islands=16, island_size=50)
    look = Look(Brief(largest, dict.fromkeys(EIGHT.split(), 5)), CHAIN * 6, 1, {"sample": "bee"})
    tab.open("adjectives", look.to_recipe().to_link())
    assert not tab.problems and studio.easel.chain.genotype == CHAIN * 6 and not studio.busy
    assert "at most 12 filters" in tab.fill("Add a filter", "sepia").problems[0]

    for settings_, genome, message in [
        ({"generations": 10**9}, {"chain": []}, "0 to 500"),
        ({}, {"chain": CHAIN * 5000}, "at most 12"),
        ({}, {"chain": [], "words": {f"w{n}": 1 for n in range(5000)}}, "at most 8 words"),
    ]:
        tab.open("adjectives", Recipe("adjectives", 1, settings_, genome).to_link())
        assert message in tab.problems[-1] and studio.easel.chain.genotype == CHAIN * 6


def test_eight_words_are_taken_and_a_ninth_changes_nothing(tab, studio):
    choose(tab, EIGHT)
    assert "at most 8 words" in tab.click("Surprise me").problems[0]
    choose(tab, "scary")
    assert list(studio.words.weights) == EIGHT.split()


def test_twelve_favourites_and_the_newest_24_edits_are_kept(tab, studio):
    finalists = studio.easel.finalists
    chains = [(Gene("sepia", (n / 100,)),) for n in range(100)]
    finalists.favourites = chains[:11]
    tab.click("Favourite").fill("Add a filter", "weave")
    assert len(finalists.favourites) == 12 and "Favourite" not in tab.buttons
    for chain in chains:
        finalists.keep_edit([Link(*chain)])
    assert list(finalists.edits) == chains[:-25:-1]


def test_twenty_examples_and_thirty_exports_at_a_time(tab, studio):
    small = own(size=(12, 8))
    tab.fill("Your word", "zing")
    drop_in(tab, "Or drop example", *[small] * 20)
    drop_in(tab, "Apply this chain", *[small] * 30)
    assert not tab.problems
    drop_in(tab, "Or drop example", *[small] * 500)
    drop_in(tab, "Apply this chain", *[small] * 500)
    assert "at most 20 examples" in tab.problems[0] and "at most 30 photos" in tab.problems[1]
    assert len(studio.notebook.vocabulary.lessons) == 20 and len(tab.host.saved) == 30


def test_of_too_many_stored_lessons_the_newest_thousand_count(tab, studio):
    for n in range(150):
        entry = Entry(n, f"w{n}", [Lesson(f"w{n}", True, (n / 150,) * 102)] * 20, [])
        tab.host.store.records[COLLECTION, str(n)] = entry.to_json(), None
    tab.open("adjectives")
    assert studio.notebook.vocabulary.taught == [f"w{n}" for n in range(100, 150)]
    assert "1,000 lessons" in tab.fill("Your word", "more").click("It fits").problems[0]
    (box,) = [e for _, e in tab.elements("input") if e.get("aria-label") == "Your word"]
    assert box["value"] == "more"


def test_taught_words_and_file_names_stay_text(tab, studio):
    word = "\"'><script x={0}>&lt;../"
    tab.fill("Your word", word).click("It fits")
    choose(tab, word)
    tab.fill("generations", 0).click("Start").click("Practise").click("icy")
    tab.fill("Search words", word[:-1])
    drop_in(tab, "Apply this chain", ("<script>/../a.png", own()[1]), ("<script>.png", b"?"))
    assert not tab.elements("script") and "<script>.png" in tab.text
    assert f"still for “{word}”" in tab.text and f"Remove {word}" in tab.buttons
    assert tab.host.saved[-1][0] == "script-a-script-x-0-lt.png"
