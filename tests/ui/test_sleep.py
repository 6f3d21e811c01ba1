import csv
import dataclasses
import io
import re
import zipfile

import numpy as np
import pytest
from bokeh.models import PlainText
from PIL import Image

from genart_web import InputError, eeg, kants
from genart_web.core.jobs import last
from genart_web.core.recipe import Recipe
from genart_web.ui.host import Upload
from genart_web.ui.sleep import exports, night, run
from tests.eeg import forms
from tests.ui.native import Tab

SMALL = {"size": 24, "iterations": 10}
NIGHT = ("night.csv", forms.text().encode())
EDF = ("SC4991E0-PSG.edf", forms.edf())
STAGES = ("SC4991EC-Hypnogram.edf", forms.edf_hypnogram())


@pytest.fixture
def studio(tab, monkeypatch):
    monkeypatch.setattr(run, "SIDE", 96)
    monkeypatch.setattr(exports, "SIDE", 96)
    opened = tab.open("sleep")
    tab.do(lambda: opened.controls.update(**SMALL))
    return opened


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))


def drawn(features, **settings):
    return kants.render(last(kants.draw(features, **SMALL | settings)), 96)


def rows_of(data):
    return list(csv.DictReader(data.decode("utf-8-sig").splitlines()))


def test_start_draws_the_sample_as_the_api_does_and_charts_it(tab, studio):
    assert "Press Start" in tab.text and "Download PNG" not in tab.buttons
    np.testing.assert_array_equal(
        pixels(tab.click("Start").download()), drawn(eeg.sample().features)
    )
    curve = studio.easel.charts.curve.data
    assert curve["x"][-1] == 10 and curve["y"][-1] > curve["y"][0] + 0.1
    assert f"Cluster purity {curve['y'][-1]:.2f}" in tab.text
    assert len(studio.easel.charts.points.data["x"]) == 844


def test_a_short_recording_is_charted_in_seconds_without_the_last_nights_stages(tab, studio):
    tab.drop(("short.edf", forms.edf(60)))
    plot = studio.easel.charts.course.figure
    assert (plot.xaxis[0].axis_label, studio.easel.charts.points.data["x"][-1]) == ("seconds", 59)
    assert [one.text for one in plot.yaxis[0].major_label_overrides.values()] == ["0"]


def test_a_drawing_follows_its_look_and_its_colours(tab, studio):
    tab.click("Start").click("Pebbles").fill("Colours", "sea")
    expected = drawn(eeg.sample().features, palette="sea", **kants.LOOKS["Pebbles"])
    np.testing.assert_array_equal(pixels(tab.download()), expected)


def test_the_hypnogram_is_drawn_again_for_other_colours_but_not_for_another_seed(tab, studio):
    points = studio.easel.charts.points
    tab.click("Start")
    before = points.data["colour"]
    tab.click("Shuffle")
    assert points.data["colour"] is before
    tab.fill("Colours", "sea")
    assert points.data["colour"] != before


def test_the_scrubber_and_the_ants_change_what_is_downloaded(tab, studio):
    tab.click("Start").fill("Iteration", 3)
    third = list(kants.draw(eeg.sample().features, **SMALL))[3]
    np.testing.assert_array_equal(pixels(tab.download()), kants.render(third, 96))
    colours = np.unique(pixels(tab.fill("Ants", True).download()).reshape(-1, 3), axis=0).tolist()
    assert all(ink in colours for ink in studio.easel.painting.classes[0].class_inks.tolist())
    tab.click("Replay")
    assert studio.easel.view.iteration == 10


def test_pointing_names_the_epochs_that_painted_there(tab, studio):
    tab.click("Start").send(studio.easel.picture.view, "point", [0.3, 0.8])
    history = [one.drawings[0] for one in studio.easel.painting.history]
    best = kants.painters(history, 844, (19, 7), kants.Swarm(**SMALL)).argmax()
    assert studio.easel.charts.marked.data["x"][0] == pytest.approx(best * 30 / 3600)
    assert "Painted most by" in tab.text
    tab.send(studio.easel.picture.view, "point", None)
    assert not len(studio.easel.charts.marked.data["x"])


def test_a_pasted_table_is_previewed_and_its_columns_can_be_changed(tab, studio):
    tab.do(lambda: tab.shell.hear("paste", text=forms.text(separator="\t")))
    assert "skipped: an id or a counter" in tab.text
    np.testing.assert_array_equal(pixels(tab.download()), drawn(forms.FEATURES))
    tab.fill("complexity", False).fill("Label", "")
    np.testing.assert_array_equal(pixels(tab.download()), drawn(forms.VALUES[:, :2]))
    assert studio.current.table.labels is None


@pytest.mark.parametrize("drops", [[[EDF, STAGES]], [[EDF], [STAGES]], [[STAGES], [EDF]]])
def test_a_hypnogram_joins_its_recording_whenever_it_comes(tab, studio, drops):
    for files in drops:
        tab.drop(*files)
    assert studio.current.table.labels.tolist() == np.repeat(forms.STAGES, 3).tolist()
    assert "waiting" not in tab.text


def test_stage_numbers_are_shown_and_can_be_changed(tab, studio):
    tab.drop(EDF, ("stages.txt", b"0\n2\n" * 5 + b"4\n" * 10))
    assert "4 REM" in tab.text
    tab.fill("Stage numbers", "rk")
    assert studio.current.table.labels[-1] == "N4"
    tab.fill("AASM stages", True)
    assert studio.current.table.labels[-1] == "N3"


def test_a_missing_rate_is_asked_for_and_only_then_replaces_the_night(tab, studio):
    tab.drop(("raw.txt", "\n".join(map(str, forms.waves(3000))).encode()))
    assert "sampling rate" in tab.text and "Download PNG" not in tab.buttons
    assert "too short" in tab.fill("Sampling rate", 90_000).text
    assert [one.sample for one in studio.drawable] == ["night-1"]
    tab.fill("Sampling rate", 100)
    assert len(rows_of(tab.download("The table that was drawn (CSV)"))) == 60
    assert [one.name for one in studio.nights] == ["raw.txt"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([b"\xd0\xcf\x11\xe0" + bytes(50)], "Office"),
        ([b"a,b\n1.5,2.5\n"], "always the same"),
        ([forms.edf(1)], "too short"),
        ([b"", b"", b""], "empty"),
    ],
    ids=["unreadable", "one row", "short", "several"],
)
def test_bad_files_name_their_cause_and_leave_the_night_and_its_drawing(tab, studio, files, cause):
    before = tab.drop(NIGHT).download()
    for _ in range(2):
        tab.drop(*((f"bad-{at}", data) for at, data in enumerate(files)))
    assert cause in tab.problems[0] and len(studio.nights) <= 1 + len(files)
    assert tab.download() == before and studio.draft().state["names"] == [NIGHT[0]]
    assert tab.click("Start").download() == before


def test_a_run_that_a_bad_file_cut_short_can_go_on(tab, studio):
    tab.fill("Iterations", 60).click("Start", wait=False).until(lambda: studio.easel.painting)
    whole = pixels(tab.click("Stop").drop(("bad.csv", b"")).click("Continue").download())
    np.testing.assert_array_equal(whole, drawn(eeg.sample().features, iterations=60))


def test_a_hypnogram_that_does_not_fit_leaves_the_one_that_does(tab, studio):
    tab.drop(EDF, STAGES).drop(("late.csv", b"onset,duration,stage\n9000,30,W\n9030,30,N1"))
    assert "“late.csv” was not used" in tab.text and f"staged by {STAGES[0]}" in tab.text
    assert studio.current.table.labels.tolist() == np.repeat(forms.STAGES, 3).tolist()


@pytest.mark.parametrize("name", ["<u z=w>", "\"'><u>", "a $$x$$", "{0}@{y}", "=1+1", "@SUM(1)"])
def test_a_visitors_text_stays_text(tab, studio, name):
    table = io.StringIO()
    rows = [[*row[1:4], name if at % 2 else "b"] for at, row in enumerate(forms.ROWS)]
    csv.writer(table).writerows([[f"{name}{end}" for end in ("a", "b", "c", " class")], *rows])
    tab.drop(*((f"{name}{n}.csv", table.getvalue().encode()) for n in (1, 2)))
    tab.click("One night").send(studio.easel.picture.view, "point", [0.5, 0.5])
    for words in (f"Red is {name}a", f"{name}1.csv", f"{name} class"):
        assert words in tab.text
    assert not tab.elements("u")
    ticks = studio.easel.charts.course.figure.yaxis[0].major_label_overrides.values()
    assert {(type(one), one.text) for one in ticks} == {(PlainText, name), (PlainText, "b")}
    archive = zipfile.ZipFile(io.BytesIO(tab.download("Every night (ZIP)")))
    for member in archive.namelist():
        assert re.fullmatch(r"[\w-]+\.(png|csv)", member)
        if member.endswith(".csv"):
            lines = archive.read(member).decode("utf-8-sig").splitlines()
            cells = [cell for row in csv.reader(lines) for cell in row]
            assert any(name in cell for cell in cells)
            assert not any(cell.startswith(("=", "@")) for cell in cells)


def test_files_and_nights_up_to_their_limits(tab, studio):
    files = [Upload(f"{n}.csv", 0, tab.host.folder / "none") for n in range(night.MAX_FILES * 10)]
    with pytest.raises(InputError, match="up to 300 files"):
        tab.loop.run_until_complete(night.surveyed(files))
    found, _ = tab.loop.run_until_complete(night.surveyed(files[: night.MAX_FILES]))
    assert len(found) == 300
    for one in found:
        one.table = studio.current.table
    assert night.drawable(found) == found[:100]
    assert "up to 100 nights" in night.problem_of(found[100], found)


def test_a_folder_pairs_goes_on_past_bad_files_flags_and_zips(tab, studio):
    tab.drop(
        ("d/n1.edf", EDF[1]),
        ("d/n1_hypno.txt", "\n".join(forms.STAGES).encode()),
        ("d/n2.edf", EDF[1][:500]),
        ("d/n3.csv", NIGHT[1]),
        ("d/n4.csv", b"a,b\n1.5,2.5\n2.5,1\n"),
        ("d/.DS_Store", b"\0\1"),
    )
    assert [one.title for one in studio.drawable] == ["n1.edf", "n3.csv"]
    assert "staged by n1_hypno.txt" in tab.text and "epochs of 30 s" in tab.text
    archive = zipfile.ZipFile(io.BytesIO(tab.download("Every night (ZIP)")))
    report = rows_of(archive.read("files.csv"))
    assert [bool(row["problem"]) for row in report] == [False, True, False, True]
    tab.click("One night").fill("Night", "1")
    np.testing.assert_array_equal(pixels(archive.read("02-n3.png")), pixels(tab.download()))
    tab.click("Remove n1.edf").click("Remove n4.csv")
    np.testing.assert_array_equal(pixels(tab.download()), drawn(forms.FEATURES))


def test_nights_mix_channel_by_channel(tab, studio):
    tab.fill("Sample", "all").click("Mixed").fill("Blue", "4")
    tables = [eeg.sample(f"night-{n}").features for n in range(1, 6)]
    drawings = last(kants.draw_together(tables, **SMALL)).drawings
    mixed = kants.mix(drawings[0], drawings[1], drawings[4])
    np.testing.assert_array_equal(pixels(tab.download()), kants.render(run.Canvas(mixed), 96))


def test_a_locked_scale_colours_later_nights_and_flags_other_units(tab, studio):
    tab.click("Start").fill("Lock the colour scale", True).fill("Sample", "night-2")
    scale = kants.Scale.fit([eeg.sample().features])
    np.testing.assert_array_equal(
        pixels(tab.download()), drawn(eeg.sample("night-2").features, scale=scale)
    )
    volts = dataclasses.replace(
        eeg.sample(), features=eeg.sample().features * [1e-12, 1, 1], units={}
    )
    assert "units the same" in tab.drop(("volts.csv", volts.to_csv())).text


def test_a_fourth_column_becomes_height(tab, studio):
    tab.fill("Sample", "iris").fill("Relief", "0")
    expected = drawn(eeg.sample("iris").features[:, [1, 2, 3, 0]], relief=True)
    np.testing.assert_array_equal(pixels(tab.download()), expected)
    assert "Red is sepal width" in tab.text


def test_prints_and_animations(tab, studio):
    tab.click("Start").fill("side", "2400")
    assert Image.open(io.BytesIO(tab.download("Print PNG"))).size == (2400, 2400)
    assert Image.open(io.BytesIO(tab.download("Animated PNG of the growth"))).n_frames == 12


def test_stop_keeps_what_there_is_and_continue_ends_as_an_unbroken_run(tab, studio):
    tab.fill("Iterations", 60).click("Start", wait=False).until(lambda: studio.easel.painting)
    early = pixels(tab.click("Stop").download())
    whole = pixels(tab.click("Continue").download())
    assert (early != whole).any()
    np.testing.assert_array_equal(whole, drawn(eeg.sample().features, iterations=60))


def test_a_long_history_is_thinned(tab, studio, monkeypatch):
    monkeypatch.setattr(run, "HISTORY_BYTES", 60_000)
    tab.fill("Iterations", 41).click("Start")
    kept = [one.drawings[0].iteration for one in studio.easel.painting.history]
    assert kept == [0, 16, 32, 41]


def test_a_link_to_a_sample_reopens_its_view(tab, studio, tmp_path):
    data = tab.fill("Sample", "all").fill("Relief", "time").fill("Iteration", 6).download()
    link = tab.link()
    other = Tab(tmp_path)
    other.open(*link)
    assert other.download() == data
    other.close()


def test_a_png_asks_for_its_files_and_notices_other_ones(tab, studio):
    data = tab.drop(EDF, STAGES).fill("Channel", "EOG").fill("Epoch", 5).download()
    recipe = studio.keep_bar.artwork.recipe.to_json()
    assert "SC4991" not in recipe and "EOG" not in recipe
    tab.fill("Sample", "iris").click("Pebbles").drop(("saved.png", data))
    assert "does not carry" in tab.text
    assert "does not carry" in tab.drop(("wrong.csv", b"a,b\n1.5,2.5")).drop(STAGES).text
    assert tab.drop(EDF).download() == data
    assert "will differ" not in tab.text
    assert "will differ" in tab.drop(("saved.png", data)).drop(NIGHT).text


def test_the_gallery_and_a_reload_need_no_file(tab, studio):
    data = tab.drop(EDF, STAGES).fill("Patch size", 2).download()
    artwork = studio.keep_bar.artwork
    tab.fill("Sample", "iris")
    tab.do(lambda: studio.begin(studio.reopen(artwork.recipe, artwork.attachments)))
    np.testing.assert_array_equal(pixels(tab.download()), pixels(data))
    tab = tab.drop(EDF, STAGES).reloaded()
    assert tab.open("sleep").current.table.labels[-1] == "REM" and EDF[0] in tab.text
    np.testing.assert_array_equal(pixels(tab.click("Start").download()), pixels(data))
    tab.close()


SOURCE = {"nights": [{"sample": "iris", "reading": {}}]}


@pytest.mark.parametrize(
    "fields",
    [
        {"engine": 99},
        {"settings": {"size": 10**6}},
        {"settings": {"copies": 10**6}},
        {"settings": {"copies": 10**4}, "source": {"nights": SOURCE["nights"] * 3}},
        {"source": {}},
        {"source": {"nights": [{"sample": ["x"], "reading": {}}]}},
        {"source": {"nights": SOURCE["nights"] * 101}},
        {"genome": {"view": {"night": -1}}},
        {"genome": {"height": "99"}},
        {"genome": {"scale": {"low": 1}}},
    ],
)
def test_a_wrong_recipe_is_refused_in_words_and_changes_nothing(tab, studio, fields):
    before = tab.drop(NIGHT).download()
    recipe = dataclasses.replace(Recipe("sleep", 1, SMALL, {}, SOURCE), **fields)
    tab.open("sleep", recipe.to_link())
    assert tab.problems
    assert tab.download() == before and studio.controls.value == kants.Swarm(**SMALL)


@pytest.mark.parametrize(
    ("settings", "nights"),
    [
        ({"size": 2000, "iterations": 1000}, 2),
        ({"size": 4, "iterations": 1000, "copies": 13_000}, 1),
        ({"size": 100, "iterations": 50, "sensed": 4096}, 1),
        ({"size": 4, "iterations": 1000}, 100),
    ],
)
def test_a_link_to_a_long_run_waits_for_start(tab, studio, settings, nights):
    recipe = Recipe("sleep", 1, settings, {}, {"nights": SOURCE["nights"] * nights})
    tab.open("sleep", recipe.to_link())
    assert not tab.problems and "will take a while" in tab.text
    assert studio.easel.painting is None and len(studio.drawable) == nights
    assert studio.controls.value == kants.Swarm(**settings)
