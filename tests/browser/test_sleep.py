import csv
import io
import zipfile

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from genart_web import eeg, kants
from genart_web.core.jobs import last
from tests.eeg import forms
from tests.kants.quality import autocorrelation, colour_distance

NIGHT = eeg.sample("night-2")


def opened(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))


def upload(visit, folder, files):
    for name, data in files.items():
        (folder / name).write_bytes(data)
    visit.upload(*(folder / name for name in files))
    expect(visit.page.locator(".sleep-nights")).to_contain_text(next(iter(files)), timeout=180_000)
    expect(visit.button("Download PNG")).to_be_visible(timeout=180_000)
    visit.wait()


def test_a_csv_becomes_a_drawing_that_answers_the_pointer_and_survives_a_reload(visit, tmp_path):
    german = NIGHT.to_csv().decode("utf-8-sig").replace(",", ";").replace(".", ",")
    upload(visit.open("sleep"), tmp_path, {"mine.csv": german.encode("utf-16")})
    saved = visit.download()
    picture = opened(saved)
    assert picture.shape == (1600, 1600, 3)
    assert autocorrelation(picture[::8, ::8] / 255, 4) > 0.5
    assert colour_distance(picture, kants.render(last(kants.draw(NIGHT.features)), 400)) < 0.15

    visit.page.locator(".sleep .frame").hover()
    expect(visit.page.locator(".sleep .picture .caption")).to_contain_text(
        "Painted most by the epoch"
    )
    visit.page.locator(".sleep .bk-Figure").first.click()
    expect(visit.page.locator(".sleep-rings circle")).to_have_count(10)

    visit.page.reload()
    visit.open("sleep")
    expect(visit.page.locator(".sleep-nights")).to_contain_text("907 epochs")
    np.testing.assert_array_equal(opened(visit.run().download()), picture)

    visit.click("Copy link")
    link = visit.field("Link").input_value()
    for reopen in (lambda: visit.drop("saved.png", saved), lambda: visit.page.goto(link)):
        reopen()
        expect(visit.page.get_by_text("files that it does not carry")).to_be_visible()
        visit.upload(tmp_path / "mine.csv")
        np.testing.assert_array_equal(opened(visit.wait("running").wait().download()), picture)


def test_an_edf_with_its_hypnogram_becomes_a_drawing_and_a_table(visit, tmp_path):
    stages = forms.STAGES * 3
    files = {
        "SC4991E0-PSG.edf": forms.edf(1800),
        "SC4991EC-Hypnogram.edf": forms.edf_hypnogram(stages),
    }
    upload(visit.open("sleep"), tmp_path, files)
    expect(visit.page.locator(".sleep-key tr", has_text="N2")).to_contain_text("18")
    assert opened(visit.download()).std(axis=(0, 1)).min() > 38

    visit.unfold("Data")
    visit.field("Channel").select_option("EOG")
    expect(visit.page.locator(".sleep-nights")).to_contain_text("EOG")
    expect(visit.button("Download PNG")).to_be_visible()
    visit.wait().unfold("Data")
    expect(visit.field("Channel")).to_have_count(0)
    visit.unfold("Export")
    table = eeg.read_table(visit.download("The table that was drawn (CSV)"))
    expected = eeg.read_table(files["SC4991E0-PSG.edf"], channel="EOG")
    np.testing.assert_allclose(table.features, expected.features)
    assert table.labels.tolist() == stages


def test_several_files_go_on_past_a_bad_one_and_export_as_one_zip(visit, tmp_path):
    files = {
        "a.xlsx": forms.xlsx(night=[forms.HEADER, *forms.ROWS]),
        "b.csv": b"<b>no</b> table",
        "c.txt": forms.text(separator=";").replace("activity", "activité").encode("cp1252"),
    }
    upload(visit.open("sleep"), tmp_path, files)
    expect(visit.page.locator(".sleep-nights")).to_contain_text("XML, HTML or JSON")
    visit.unfold("Export")
    archive = zipfile.ZipFile(io.BytesIO(visit.download("Every night (ZIP)")))
    assert {"01-a.png", "02-c.png", "02-c-ants.csv", "side-by-side.png"} <= set(archive.namelist())
    report = list(csv.DictReader(archive.read("files.csv").decode("utf-8-sig").splitlines()))
    assert [bool(row["problem"]) for row in report] == [False, True, False]


def test_labels_that_look_like_maths_or_markup_stay_text(visit, tmp_path):
    names = ["a $$x$$", "<u>b</u>", r"\(y\) @{z}"]
    rows = [[*row[1:4], names[at % 3]] for at, row in enumerate(forms.ROWS)]
    data = forms.text([["$$a$$", "b", "c", "class"], *rows]).encode()
    upload(visit.open("sleep"), tmp_path, {"$$.csv": data})
    expect(visit.page.locator(".sleep-key th")).to_have_text(sorted(names))
    ticks = visit.page.evaluate(
        """() => [...Bokeh.documents[0].all_models].flatMap((model) =>
            [...(model.major_label_overrides?.values() ?? [])].map((t) => [t.type, t.text]))"""
    )
    assert sorted(ticks) == [["PlainText", name] for name in sorted(names)]
