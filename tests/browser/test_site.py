"""The page itself, through Evolve: starting, failing, and going on."""

import io
import json
import os
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from skimage import data

from genart_web import gp, measures
from genart_web.core.recipe import PNG_KEYWORD, Recipe
from genart_web.gp.samples import SAMPLES
from genart_web.imaging import png
from tests.browser import driver


def expression_of(picture):
    return Recipe.from_json(png.read_text(picture, PNG_KEYWORD)).genome["expression"]


def breed_for(visit, generations):
    visit.unfold("The paper's parameters")
    visit.fill("Generations", generations)


def test_an_early_start_is_kept_and_gives_a_symmetric_picture_over_plain_http(context, address):
    visit = driver.Visit(context, address.replace("127.0.0.1", driver.CLASSROOM))
    visit.page.goto(visit.address)
    assert not visit.page.evaluate("isSecureContext")
    assert visit.page.get_attribute("html", "data-state") == "loading"
    visit.run()
    picture = visit.download()
    image = np.array(Image.open(io.BytesIO(picture)))
    assert image.shape == (1024, 1024, 3)
    assert measures.symmetry(image) >= 0.95
    assert measures.liveliness(image) >= 6.5
    assert (
        np.abs(gp.render(expression_of(picture), 1024, 1024, samples=2) - image.astype(int)).mean()
        < 0.5
    )
    expect(visit.page.locator(".tile").locator("visible=true")).to_have_count(25)

    visit.click("Copy link")  # There is no clipboard here, so the link is shown.
    link = visit.field("Link").input_value()
    visit.click("Picture 2")
    visit.wait("running").wait()
    other = visit.download()
    assert other != picture
    visit.page.goto(link)
    assert visit.wait("running").wait().download() == picture
    visit.drop("kept.png", other)
    assert visit.wait("running").wait().download() == other

    visit.page.get_by_role("link", name="Gallery").click()
    expect(visit.page.locator(".gallery-wall .tile")).to_have_count(2)
    backup = visit.download("Export everything")
    visit.click("Clear everything")
    visit.click("Delete it all")
    expect(visit.page.get_by_text("Nothing here yet")).to_be_visible()
    visit.wait().upload({"name": "all.zip", "mimeType": "application/zip", "buffer": backup})
    expect(visit.page.locator(".gallery-wall .tile")).to_have_count(2)
    visit.page.go_back()
    expect(visit.page.get_by_role("heading", name="Evolve").locator("visible=true")).to_be_visible()
    visit.page.go_forward()
    expect(visit.button("Export everything")).to_be_visible()
    assert not visit.faults


def test_a_run_survives_stop_a_killed_worker_and_a_reload(visit):
    breed_for(visit.open("evolve"), 40)
    unbroken = expression_of(visit.run().download())

    visit.click("Start")
    visit.page.wait_for_function("document.querySelector('html').dataset.state === 'running'")
    expect(visit.page.get_by_role("progressbar", name="Evolving")).not_to_have_attribute(
        "value", "0.000"
    )
    visit.click("Stop")
    expect(visit.button("Download PNG")).to_be_visible()
    for worker in visit.workers():
        worker.evaluate("setTimeout(() => self.close())")
    visit.click("Continue")
    expect(visit.page.get_by_text("A background worker stopped and was replaced")).to_be_visible()
    assert expression_of(visit.wait().download()) == unbroken

    visit.fill("Generations", 1000)
    visit.click("Start")
    expect(visit.page.get_by_text(re.compile("about .* left"))).to_be_visible()
    visit.page.wait_for_timeout(1500)
    visit.page.reload()
    visit.wait().click("Continue")
    visit.wait("running").click("Stop")
    kept = visit.python(
        "from genart_web.browser import app; str(app._shell.studios['evolve'].snapshot.generation)",
        script="panel-worker.js",
    )
    assert 0 < int(kept) < 1000


def test_pyodide_scores_as_native_python_does(visit):
    visit.open("evolve")
    expect(visit.button("Download PNG")).to_be_visible()
    photos = [data.astronaut()[::2, ::2], data.coffee()[:301, :203], data.chelsea()]
    archive = io.BytesIO()
    np.savez(archive, *photos)
    texts = [
        *SAMPLES,
        *(
            f"({name} {' '.join(['(plus x 0.3)', 'y', 'x', '0.4'][: f.arity])})"
            for name, f in gp.functions.FUNCTIONS.items()
        ),
    ]
    code = f"""
import json, numpy as np
from genart_web import gp, measures
images = [*np.load(PHOTOS).values(), *(gp.render(text, 128, 128) for text in {texts!r})]
names = ("symmetry", "balance", "liveliness", "global_contrast")
scores = [[getattr(measures, name)(image) for name in names] for image in images]
"""
    native = {"PHOTOS": io.BytesIO(archive.getvalue())}
    exec(code, native)
    found = json.loads(
        visit.python(
            f"PHOTOS = '/packages/photos.npz'{code}json.dumps(scores)",
            {"photos.npz": archive.getvalue()},
        )
    )
    np.testing.assert_allclose(found[:3], native["scores"][:3], atol=1e-4)
    np.testing.assert_allclose(found[3:], native["scores"][3:], atol=5e-3)


def test_the_policy_holds_in_workers_and_a_pruned_module_still_imports(context, address, site):
    visit = driver.Visit(context, address).open("evolve")
    with driver.plain_server(site) as elsewhere:
        attempt = f"fetch('{elsewhere}', {{mode: 'no-cors'}}).then(() => 'sent', () => 'refused')"
        assert {scope.evaluate(attempt) for scope in [visit.page, *visit.page.workers]} == {
            "refused"
        }
    assert (
        visit.python("import numpy.polynomial as p, graphlib; str(p.Polynomial([1, 2])(3))")
        == "7.0"
    )


def test_a_failed_or_stalled_download_is_retried_and_a_dead_python_is_said(context, address):
    visit = driver.Visit(context, address)
    context.route("**/panel-*.bin", lambda route: route.abort())
    visit.page.goto(address)
    visit.click("Start")
    visit.wait("failed")
    expect(visit.page.get_by_role("alert")).to_contain_text("could not be downloaded")

    context.unroute("**/panel-*.bin")
    context.route("**/panel-*.bin", lambda route: None, times=1)  # Never answered.
    visit.click("Try again")
    visit.wait("running")

    visit.workers("panel-worker.js")[0].evaluate("setTimeout(() => { throw new Error('gone'); })")
    visit.wait("failed")
    expect(visit.page.get_by_role("alert")).to_contain_text("Python stopped")
    with visit.page.expect_navigation():
        visit.click("Reload")
    visit.wait()


def test_an_old_browser_is_told_so(visit):
    visit.page.add_init_script("delete window.DecompressionStream")
    visit.page.goto(visit.address)
    visit.wait("failed")
    expect(visit.page.get_by_role("alert")).to_contain_text("too old")


@pytest.mark.parametrize("trouble", ["full", "blocks"])
def test_full_or_blocked_storage_is_said_and_downloads_still_work(visit, context, trouble):
    if trouble == "full":
        origin = "/".join(visit.address.split("/")[:3])
        context.new_cdp_session(visit.page).send(
            "Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1}
        )
    else:
        visit.page.add_init_script(
            "indexedDB.open = () => { throw new DOMException('', 'SecurityError'); }"
        )
    assert expression_of(visit.open("evolve").download()) == SAMPLES[0]
    expect(visit.page.get_by_role("alert")).to_contain_text(trouble)


def test_a_file_that_changes_on_disk_does_not_stop_python(visit, tmp_path):
    path = tmp_path / "photo.png"
    path.write_bytes(png.encode(data.coffee()[:90, :90]))
    visit.open("measure").upload(path)
    first = visit.wait("running").wait().download()
    os.utime(path, (1e9, 1e9))
    visit.upload(path)
    assert visit.download() == first
    code = "try: open('/files/1/file', 'rb').read()\nexcept OSError as e: found = repr(e)\nfound"
    assert "Stale" in visit.python(code, script="panel-worker.js")


def test_a_picture_may_have_120_megapixels(visit):
    def grey(side):
        strip = png.compress(np.full((100, side, 3), 128, np.uint8))
        buffer = png.join([strip] * (side // 100))
        return {"name": "huge.png", "mimeType": "image/png", "buffer": buffer}

    visit.open("adjectives").upload(grey(10_900))
    expect(visit.page.locator(".samples [aria-pressed=true]")).to_have_count(0)
    visit.wait().upload(grey(20_000))
    expect(visit.page.get_by_role("alert")).to_contain_text("20,000 × 20,000 pixels, and the limit")
