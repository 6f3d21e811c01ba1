import csv
import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from genart_web import measures, samples

SCORE = "[data-action=measure][data-value={}]"


def saved(folder, name, longest):
    photo = Image.open(samples.PHOTOS[name].path).convert("RGB")
    photo.thumbnail((longest, longest))
    path = folder / f"{name}.png"
    Image.fromarray(np.array(photo)).save(path)
    return path, np.array(photo)


def pixels(data):
    return np.array(Image.open(io.BytesIO(data)))


def paste(page, name, data):
    page.evaluate(
        """([name, bytes]) => {
            const clipboardData = new DataTransfer();
            clipboardData.items.add(new File([new Uint8Array(bytes)], name, {type: "image/png"}));
            const options = {clipboardData, bubbles: true, cancelable: true};
            document.body.dispatchEvent(new ClipboardEvent("paste", options));
        }""",
        [name, list(data)],
    )


def test_a_batch_is_measured_explained_sorted_and_kept(visit, tmp_path):
    page = visit.page
    visit.open("measure")
    expect(page.locator(".measure-strip button")).to_have_count(len(samples.PHOTOS))

    photos = {name: saved(tmp_path, name, 200) for name in ("bee", "dusk", "coffee", "shore")}
    (tmp_path / "broken.jpg").write_bytes(b"not a picture")
    visit.upload(tmp_path / "broken.jpg", *(path for path, _ in photos.values()))
    expect(page.get_by_role("alert")).to_contain_text("broken.jpg")
    expect(page.locator(".measure-table tbody img")).to_have_count(4)
    rows = list(csv.DictReader(io.StringIO(visit.download("Download CSV").decode("utf-8-sig"))))
    assert [row["file"] for row in rows] == [f"{name}.png" for name in photos]
    for row, (_, image) in zip(rows, photos.values(), strict=True):
        assert (int(row["height"]), int(row["width"])) == image.shape[:2]
        found = {name: float(row[name]) for name in measures.MEASURES}
        assert found == pytest.approx(measures.scores(image), rel=2e-3, abs=1e-4)

    visit.click("Sort by Liveliness")
    order = sorted(photos, key=lambda name: -measures.liveliness(photos[name][1]))
    expect(page.locator(".measure-table tbody th")).to_have_text([f"{name}.png" for name in order])
    visit.click("Plot")
    visit.field("Across").select_option("fourier_slope")
    expect(page.locator(".plot canvas").first).to_be_visible()

    visit.click("Explain")
    visit.click("dusk.png")
    dusk = photos["dusk"][1]
    for name in measures.MEASURES:
        page.locator(SCORE.format(name)).click()
        expect(page.locator(".measure-sentence")).to_contain_text(
            measures.explain(dusk, name).sentence[:60]
        )
    page.locator(SCORE.format("symmetry")).click()
    # The slider is moved and not let go.
    visit.field("Match threshold").evaluate(
        "field => { field.value = 0.2; field.dispatchEvent(new Event('input', {bubbles: true})) }"
    )
    expected = measures.explain(dusk, "symmetry", threshold=0.2)
    expect(page.locator(".measure-sentence")).to_have_text(expected.sentence)
    data = visit.download()
    assert np.array_equal(pixels(data), expected.image)

    visit.click("Draw")
    pad = page.locator("[data-drag]")
    expect(page.locator(SCORE.format("liveliness") + " b")).to_have_text("0.00")
    pad.drag_to(pad, source_position={"x": 30, "y": 30}, target_position={"x": 90, "y": 200})
    expect(page.locator(SCORE.format("symmetry"))).to_contain_text("▼")
    visit.click("Copy link")
    link = visit.field("Link").input_value()
    drawing = visit.download()

    visit.drop("saved.png", data)
    expect(page.locator(".measure-sentence")).to_have_text(expected.sentence)
    assert visit.wait().download() == data
    page.goto(link)
    expect(page.get_by_text("Your drawing, measured at")).to_be_visible()
    assert visit.wait().download() == drawing

    paste(page, "image.png", photos["shore"][0].read_bytes())
    expect(page.get_by_text("image.png, measured at")).to_be_visible()
    expected = measures.explain(photos["shore"][1], "symmetry", threshold=0.2)
    expect(page.locator(".measure-sentence")).to_have_text(expected.sentence)


def test_a_name_stays_text_in_the_plots_tooltip(visit):
    name, page = "<i>$$a^2$$ @x{0} $x &amp;.jpg", visit.page
    data = samples.PHOTOS["dusk"].path.read_bytes()
    visit.open("measure").upload({"name": name, "mimeType": "image/jpeg", "buffer": data})
    expect(page.get_by_text(f"{name}, measured at")).to_be_visible()
    visit.wait().click("Plot")
    tooltip, frame = page.locator(".bk-tooltip-content"), page.locator(".plot .bk-events")
    # The one picture is in the middle of the axes, which lie right of and above the plot's middle.
    for attempt in range(40):
        box = frame.bounding_box()
        right = box["width"] / 2 + 20 + attempt % 2
        frame.hover(position={"x": right, "y": box["height"] / 2 - 15})
        if tooltip.count():
            break
        page.wait_for_timeout(250)
    expect(tooltip).to_contain_text(name)
    expect(tooltip.locator("i")).to_have_count(0)
