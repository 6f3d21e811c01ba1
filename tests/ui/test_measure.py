import csv
import io

import numpy as np
import pytest
from PIL import Image

from genart_web import measures, samples
from genart_web.core.recipe import PNG_KEYWORD, Attachment, Recipe
from genart_web.imaging import png
from genart_web.measures import pad
from genart_web.ui.host import Upload
from genart_web.ui.measure import collection, overview
from tests.refusals import refused_cheaply
from tests.ui.native import Tab


def pixels(data):
    return np.array(Image.open(io.BytesIO(data)).convert("RGB"))


def picture(seed, shape=(30, 40)):
    return np.random.default_rng(seed).integers(0, 60 + 20 * (seed % 10), (*shape, 3), np.uint8)


def files(count):
    return [(f"p{seed}.png", png.encode(picture(seed))) for seed in range(count)]


def table(tab):
    return list(csv.DictReader(io.StringIO(tab.download("Download CSV").decode("utf-8-sig"))))


def score(tab, name):
    """Press a score, and so ask for its explanation."""
    component = next(c for c, e in tab.elements("button") if e.get("data-action") == "measure")
    return tab.send(component, "measure", name)


def listed(tab):
    return [e["title"] for _, e in tab.elements("button") if e.get("data-action") == "choose"]


def stroke(tab, *points):
    tab.send(next(c for c, e in tab.elements("div") if "data-drag" in e), "stroke", list(points))


@pytest.fixture(autouse=True)
def small_samples(tmp_path, monkeypatch):
    small = {}
    for name in ("bee", "bridge", "dusk"):
        photo = samples.PHOTOS[name]
        Image.open(photo.path).resize((64, 48)).save(tmp_path / photo.path.name)
        small[name] = samples.Photo(photo.title, photo.credit, tmp_path / photo.path.name)
    monkeypatch.setattr(samples, "PHOTOS", small)


@pytest.fixture
def studio(tab):
    return tab.open("measure")


@pytest.fixture
def other(tab, tmp_path):
    """Opens a second visitor's tab, once the first is done with."""
    opened = []
    yield lambda: opened.append(Tab(tmp_path)) or opened[-1]
    for each in opened:
        each.close()


def test_it_opens_with_the_samples_measured_and_one_explained(tab, studio):
    rows = table(tab)
    assert [row["file"] for row in rows] == ["bee.jpg", "bridge.jpg", "dusk.jpg"]
    bridge = pixels(samples.PHOTOS["bridge"].path.read_bytes())
    assert float(rows[1]["balance"]) == measures.balance(bridge)
    assert np.array_equal(pixels(tab.download()), measures.explain(bridge, "symmetry").image)
    assert "Start" not in tab.buttons


def test_a_batch_gives_a_row_for_each_file_and_names_the_bad_ones(tab, studio):
    tab.drop(
        ("broken.jpg", b"not a picture"), *files(3), ("=cmd.png", files(1)[0][1]), ("e.png", b"")
    )
    rows = table(tab)
    assert [row["file"] for row in rows] == ["p0.png", "p1.png", "p2.png", "'=cmd.png"]
    assert set(rows[0]) == {"file", "width", "height", *measures.MEASURES}
    for seed, row in enumerate(rows[:3]):
        assert {n: float(row[n]) for n in measures.MEASURES} == measures.scores(picture(seed))
    assert ["broken.jpg" in tab.problems[0], "e.png" in tab.problems[1]] == [True, True]
    assert "2 left out" in tab.text


def test_a_bad_file_alone_leaves_the_samples(tab, studio):
    tab.drop(("broken.jpg", b"not a picture"))
    assert len(tab.problems) == 1
    assert len(table(tab)) == 3
    assert pixels(tab.download()).shape == (48, 64, 3)


def test_large_pictures_are_shrunk_and_small_ones_are_not_enlarged(tab, studio):
    tab.drop(("large.png", png.encode(picture(0, (100, 200)))), *files(1)).fill("Longest side", 50)
    assert [(row["width"], row["height"]) for row in table(tab)] == [("50", "25"), ("40", "30")]
    assert "measured at 50 × 25 px" in tab.click("Explain").text


def test_the_threshold_changes_the_picture_the_sentence_and_the_whole_set(tab, studio):
    tab.drop(*files(3)).click("Explain")
    for threshold in (0.01, 0.3, 0.02):
        tab.fill("Match threshold", threshold, wait=False)
    tab.fill("Mirror", "top-down")
    options = {"threshold": 0.02, "axis": "top-down"}
    expected = measures.explain(picture(0), "symmetry", **options)
    assert expected.sentence in tab.text
    assert np.array_equal(pixels(tab.download()), expected.image)
    found = [float(row["symmetry"]) for row in table(tab)]
    assert found == [measures.symmetry(picture(seed), **options) for seed in range(3)]


def test_every_score_has_its_own_explanation(tab, studio):
    tab.drop(*files(1))
    for name in measures.MEASURES:
        assert measures.explain(picture(0), name).sentence in score(tab, name).text
        assert measures.MEASURES[name].source in tab.text


def test_the_table_sorts_both_ways_and_turns_pages(tab, studio, monkeypatch):
    monkeypatch.setattr(overview, "PAGE", 3)
    tab.drop(*files(5))
    order = [f"p{s}.png" for s in sorted(range(5), key=lambda s: -measures.liveliness(picture(s)))]
    assert listed(tab.click("Sort by Liveliness")) == order[:3]
    assert listed(tab.click("Next")) == order[3:]
    assert listed(tab.click("Sort by Liveliness")) == order[::-1][:3]


def test_a_point_of_the_plot_opens_its_picture(tab, studio):
    tab.drop(*files(3)).click("Plot").fill("Across", "colourfulness").fill("Up", "benford")
    points = studio._overview.scatter.points
    assert points.data["x"] == [measures.colourfulness(picture(seed)) for seed in range(3)]
    tab.do(lambda: points.selected.update(indices=[2]))
    assert "p2.png, measured at" in tab.text


def test_stop_keeps_the_rows_that_are_done_and_the_rest_can_follow(tab, studio):
    tab.drop(*files(30), wait=False).until(
        lambda: sum(bool(e.scores) for e in studio.collection.own) > 2
    )
    done = [row for row in table(tab.click("Stop")) if row["symmetry"]]
    assert 2 < len(done) < 30
    tab.click(f"Measure the other {30 - len(done)}")
    assert all(row["symmetry"] for row in table(tab))


def test_pictures_can_be_removed_and_emptying_the_set_undone(tab, studio):
    tab.drop(*files(3)).click("Explain").click("Remove this one")
    assert listed(tab) == ["p1.png", "p2.png"]
    assert "Honey bee" in listed(tab.click("Remove all"))
    assert listed(tab.click("Undo")) == ["p1.png", "p2.png"]


def test_drawing_changes_the_scores_and_a_link_brings_the_drawing(tab, studio, other):
    tab.click("Draw").click("Mirror")
    stroke(tab, [0.1, 0.1], [0.3, 0.9])
    assert "100% of the pixels" in tab.text
    tab.click("Mirror").click("Black")
    stroke(tab, [0.4, 0.1], [0.4, 0.9])
    assert "▼" in tab.text
    assert "100% of the pixels" not in tab.text
    data, link = tab.download(), tab.link()
    assert "100% of the pixels" in tab.click("Clear the pad").click("Undo").click("Undo").text
    second = other()
    second.open("measure")
    stroke(second.click("Draw"), [0.5, 0.5])
    own = second.download()
    second.open(*link)
    assert second.download() == data
    assert second.click("Undo").download() == own


def test_a_png_reopens_a_sample_at_once(tab, studio, other):
    data = score(tab.click("Honey bee").fill("Longest side", 32), "benford").download()
    second = other()
    second.open("measure")
    assert second.drop(("saved.png", data)).download() == data


def test_a_link_asks_for_the_visitors_file_and_notices_another(tab, studio, other):
    wrong, right = files(2)
    data, link = score(tab.drop(right), "bell_curve").download(), tab.link()
    assert "p1" not in png.read_text(data, PNG_KEYWORD)
    second = other()
    second.open(*link)
    assert "needs its picture" in second.text
    assert "is not the picture" in second.drop(wrong).problems[0]
    assert second.drop(right).download() == data


def test_a_picture_sent_from_another_studio_is_measured_and_not_reopened(tab):
    tab.open("evolve")
    image = pixels(tab.download())
    (row,) = table(tab.fill("Send to another studio", "measure"))
    assert float(row["liveliness"]) == measures.liveliness(image)


def test_the_gallery_brings_the_file_with_it(tab, studio, other):
    data = tab.drop(*files(1)).download()
    second = other()
    again, recipe = second.open("measure"), Recipe.from_json(png.read_text(data, PNG_KEYWORD))
    second.do(lambda: again.begin(again.reopen(recipe, {"photo": Attachment(files(1)[0][1])})))
    assert second.download() == data


@pytest.mark.parametrize(
    ("genome", "source", "words"),
    [
        ({"measure": ["beauty"]}, {"sample": "bee"}, "no measure called"),
        ({"measure": "balance"}, {"sample": {}}, "no sample photo"),
        ({"measure": "balance", "strokes": [["Red", "Fine", False, [1]]]}, {}, "damaged"),
        (
            {"measure": "balance", "strokes": [["Red", "Soft", False, [0, 0, 380, 380] * 900]]},
            {},
            "full",
        ),
    ],
)
def test_a_bad_recipe_is_refused(tab, genome, source, words):
    tab.open("measure", Recipe("measure", 1, {}, genome, source).to_link())
    assert words in tab.problems[0]
    assert len(table(tab)) == 3


def test_a_reload_keeps_every_score_and_asks_again_only_for_files_past_the_limit(
    tab, studio, monkeypatch
):
    monkeypatch.setattr(collection, "KEPT_FILES", 2)
    tab.drop(*files(4)).fill("Match threshold", 0.1).click("Draw")
    stroke(tab, [0.5, 0.5])
    before, data = table(tab), score(tab.click("Explain"), "liveliness").download()
    tab = tab.reloaded()
    again = tab.open("measure")
    assert (table(tab), tab.download()) == (before, data)
    assert again._pad.strokes == (pad.Stroke("Blue", "Broad", False, (192, 192)),)
    tab.fill("Match threshold", 0.2)
    assert [bool(row["symmetry"]) for row in table(tab)].count(True) == 2
    assert "2 of the files must be dropped again" in tab.text
    assert "but not the file" in tab.click("p3.png").text
    assert [bool(row["symmetry"]) for row in table(tab.drop(*files(4)[2:]))] == [True] * 4
    tab.close()


def test_dropping_the_whole_folder_again_after_a_reload_doubles_no_row(tab, studio, monkeypatch):
    monkeypatch.setattr(collection, "KEPT_FILES", 2)
    before = table(tab.drop(*files(4)))
    tab = tab.reloaded()
    tab.open("measure")
    assert table(tab.drop(*files(4))) == before
    tab.close()


def test_two_pictures_of_one_name_and_size_are_both_kept(tab, studio):
    for seed in (0, 5, 0):
        Image.fromarray(picture(seed)).save(data := io.BytesIO(), "BMP")
        tab.drop(("image.bmp", data.getvalue()))
    found = [float(row["liveliness"]) for row in table(tab)]
    assert found == [measures.liveliness(picture(seed)) for seed in (0, 5)]


def test_removing_one_picture_can_be_undone_and_brings_back_no_other(tab, studio):
    tab.drop(*files(3)).click("Explain").click("Remove this one").click("Remove this one")
    assert listed(tab) == ["p2.png"]
    assert listed(tab.click("Undo")) == ["p1.png", "p2.png"]
    assert "Undo" not in tab.buttons


def test_a_name_stays_text_in_every_view_and_in_the_csv(tab, studio):
    name = '=<i id="x">$$a^2$$ @x{0} {0.key} &amp;.png'
    tab.drop((name, files(1)[0][1]), (f"{name}!", b"not a picture"))
    for view in ("Table", "Explain", "Plot"):
        assert tab.click(view).elements("i") == []
        assert name in (
            studio._overview.scatter.points.data["name"] if view == "Plot" else tab.text
        )
    assert name[:30] in tab.problems[0]
    assert [row["file"] for row in table(tab)] == [f"'{name}"]
    assert name[:30] in tab.click("Explain").click("Remove this one").text
    assert tab.elements("i") == []


def test_a_set_takes_5000_pictures_and_no_more(tab, studio, tmp_path):
    uploads = [Upload(f"{number}.png", 1, tmp_path) for number in range(5000)]
    assert len(studio.collection.add(uploads)) == 5000
    for more in ([Upload("one more.png", 1, tmp_path)], uploads * 200):
        with refused_cheaply("5,000 pictures"):
            studio.collection.add(more)
    assert len(studio.collection.own) == 5000


@pytest.mark.parametrize(("size", "problems"), [(200 * 10**6, 0), (10**12, 1)])
def test_a_file_may_have_200_megabytes(tab, studio, size, problems):
    described = {"name": "large.jpg", "size": size, "path": str(samples.PHOTOS["bee"].path)}
    tab.do(lambda: tab.shell.hear("files", files=[described]))
    assert ["200 MB" in problem for problem in tab.problems] == [True] * problems
    assert len(studio.collection.own) == 1 - problems


def test_the_plot_is_built_when_first_shown_and_has_thumbnails_for_60_pictures(tab, studio):
    *sixty, last = files(61)
    tab.drop(*sixty)
    assert not studio._overview.plot.objects
    tab.click("Plot")
    shown = studio._overview.scatter
    assert len(shown.pictured.data["url"]) == 60
    tab.drop(last).click("Plot")
    assert (len(shown.pictured.data["url"]), len(shown.points.data["x"])) == (0, 61)
