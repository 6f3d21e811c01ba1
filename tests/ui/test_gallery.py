import io
import json
import zipfile

import numpy as np
import pytest

from genart_web.core.recipe import Attachment, Recipe
from genart_web.gp.rendering import Canvas
from genart_web.ui import session
from genart_web.ui.evolve import viewer
from genart_web.ui.library import Artwork, Draft
from tests.ui.native import Tab

PHOTO = Attachment(b"a visitor's photo")


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    monkeypatch.setattr(viewer, "_SKETCH", Canvas(16, 16))
    monkeypatch.setattr(viewer, "_FULL", Canvas(32, 32))


def wait_for(tab, work):
    return tab.loop.run_until_complete(work)


def hang(tab, number, studio="abstract", title=None):
    recipe = Recipe(studio, 1, {"seed": number}, {}, {"photo": PHOTO.fingerprint})
    artwork = Artwork(
        np.zeros((2, 2, 3), np.uint8), recipe, title or f"Number {number}", {"photo": PHOTO}
    )
    wait_for(tab, tab.shell.session.library.keep(artwork, b"picture %d" % number, b"thumbnail"))


def holds_photo(tab):
    return any(data == PHOTO.data for _, data in tab.host.store.records.values())


def test_a_finished_picture_is_kept_once_and_opens_in_its_studio(tab):
    tab.open("evolve")
    made = tab.fill("population", 10).fill("generations", 1).click("Start").download()
    tab = tab.reloaded()
    tab.open("gallery")
    assert tab.buttons.count("Symmetry, seed 0") == 1
    assert tab.download() == made
    assert tab.click("Open in Evolve").download() == made
    assert "Start" in tab.buttons
    tab.close()


def test_a_photo_is_stored_once_goes_with_its_last_picture_and_comes_back_on_undo(tab):
    hang(tab, 1), hang(tab, 2)
    before = dict(tab.host.store.records)
    tab.open("gallery")
    assert holds_photo(tab.click("Delete"))
    assert not holds_photo(tab.click("Delete"))
    assert "Nothing here yet" in tab.text
    tab.click("Undo").click("Undo")
    assert tab.host.store.records == before


def test_pages_and_filters_reach_every_picture_and_titles_stay_text(tab):
    for number in range(45):
        hang(tab, number)
    hang(tab, 45, "sleep", "<img src=x>")
    tab.open("gallery")
    assert "<img src=x>" in tab.buttons
    assert "Number 0" not in tab.buttons
    assert "Number 0" in tab.click("Older").buttons
    assert not [name for name in tab.click("Sleep").buttons if name.startswith("Number")]


@pytest.fixture
def exported(tab):
    hang(tab, 1), hang(tab, 2)
    wait_for(tab, tab.host.store.put("words", "k", "taught", b"examples"))
    wait_for(
        tab, tab.shell.session.library.keep_draft("sleep", Draft({"a": 1}, {"photo": PHOTO}), True)
    )
    tab.open("gallery")
    return tab.download("Export everything")


def test_everything_exports_clears_and_imports_again(tab, exported):
    before = dict(tab.host.store.records)
    assert tab.click("Clear everything").click("Keep it").host.store.records == before
    tab = tab.click("Clear everything").click("Delete it all").reloaded()
    assert not tab.host.store.records
    tab.open("gallery")
    assert "Imported 2 new pictures" in tab.drop(("all.zip", exported)).text
    assert tab.host.store.records == before
    assert "Imported 0 new pictures" in tab.drop(("all.zip", exported)).text
    tab.close()


def rewritten(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(files["index.json"])
    change(index, files)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (files | {"index.json": json.dumps(index)}).items():
            archive.writestr(name, content)
    return out.getvalue()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda index, files: index.update(format=2), "newer"),
        (lambda index, files: index.update(records=[3]), "damaged"),
        (lambda index, files: [entry.update(text="{}") for entry in index["records"]], "damaged"),
        (lambda index, files: files.update(dict.fromkeys(files, b"other")), "damaged"),
        (lambda index, files: files.update(dict.fromkeys(files, bytes(10**7))), "too large"),
    ],
)
def test_a_bad_export_is_named_and_stores_nothing(tab, exported, change, words):
    tab.host.store.records.clear()
    tab.drop(("all.zip", rewritten(exported, change)))
    assert words in tab.problems[0]
    assert not tab.host.store.records


def test_full_storage_is_said_and_the_picture_can_still_be_downloaded(tab):
    tab.host.store.room = 0
    tab.open("evolve")
    tab.fill("population", 10).fill("generations", 1).click("Start")
    assert "storage is full" in tab.problems[0]
    assert tab.download().startswith(b"\x89PNG")


def test_two_tabs_each_get_their_own_work_back(tab, tmp_path):
    tab.open("evolve")
    tab.fill("seed", 1).do(lambda: tab.shell.hear("hidden"))
    other = Tab(tmp_path, tab.host.store)
    assert other.open("evolve").controls.value.seed == 1
    other = other.fill("seed", 2).reloaded()
    assert other.open("evolve").controls.value.seed == 2
    other.close()
    session._current = tab.shell.session
    tab = tab.reloaded()
    assert tab.open("evolve").controls.value.seed == 1
    tab.close()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("not-a-recipe", "damaged"),
        (Recipe("os", 1, {}).to_link(), "no studio here"),
        (Recipe("evolve", 2, {}).to_link(), "newer"),
        (Recipe("evolve", 1, {"population": 10**9}, {"expression": "x"}).to_link(), "2,000"),
        (Recipe("evolve", 1, {}, {"expression": ["x"]}).to_link(), "must be text"),
    ],
    ids=range(5),
)
def test_a_bad_link_is_named_and_the_studio_still_opens(tab, code, words):
    tab.open("evolve", code)
    assert words in tab.problems[0]
    assert "Start" in tab.buttons


def test_work_that_a_link_replaces_can_be_had_back(tab):
    tab.open("evolve")
    tab = tab.fill("seed", 77).reloaded()
    studio = tab.open("evolve", Recipe("evolve", 1, {"seed": 3}, {"expression": "x"}).to_link())
    assert studio.controls.value.seed == 3
    tab.click("Go back")
    assert studio.controls.value.seed == 77
    tab.close()


def test_recipes_that_are_only_looked_at_replace_no_work(tab):
    tab.open("evolve")
    tab.fill("seed", 77)
    for seed in (3, 4):
        tab.open("evolve", Recipe("evolve", 1, {"seed": seed}, {"expression": "x"}).to_link())
        tab.download()
    tab = tab.reloaded()
    assert tab.open("evolve").controls.value.seed == 77
    tab.close()


def test_a_refused_recipe_in_mid_run_leaves_a_way_to_go_on(tab):
    studio = tab.open("evolve")
    tab.fill("population", 10).fill("generations", 9).click("Start", wait=False)
    tab.until(lambda: studio.snapshot and studio.snapshot.generation)
    tab.open("evolve", Recipe("evolve", 2, {}).to_link())
    assert tab.click("Go back").download()
    tab.click("Continue")
    assert studio.snapshot.generation == 9


def test_one_tabs_reloads_leave_another_tabs_work_alone(tab, tmp_path):
    library = tab.shell.session.library
    wait_for(tab, library.keep_draft("sleep", Draft({"tab": "other"}), False))
    for visit in range(12):
        library.visit, library.earlier_visits = str(visit), list(map(str, range(visit)))
        wait_for(tab, library.keep_draft("sleep", Draft({}), False))
    kept = wait_for(tab, library.records("drafts"))
    assert (len(kept), kept[-1].content["state"]) == (8, {"tab": "other"})


def test_a_draft_that_found_no_room_is_stored_once_there_is(tab):
    tab.open("evolve")
    tab.host.store.room = 0
    tab.fill("seed", 77).do(lambda: tab.shell.hear("hidden"))
    tab.host.store.room = float("inf")
    tab = tab.reloaded()
    assert tab.open("evolve").controls.value.seed == 77
    tab.close()


def test_a_result_is_kept_though_another_run_starts_before_it_is_drawn(tab):
    studio = tab.open("evolve")
    tab.fill("population", 10).fill("generations", 1).click("Start", wait=False)
    tab.until(lambda: studio._go_on)
    (new_seed,) = (c for c in tab.components() if "New seed" in c.markup)
    tab.send(new_seed, "shuffle", "").open("gallery")
    assert len([name for name in tab.buttons if name.startswith("Symmetry, seed")]) == 2
