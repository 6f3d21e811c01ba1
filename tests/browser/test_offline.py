"""The offline copy, and how a new release takes over."""

import re
import shutil

from playwright.sync_api import expect

from genart_web.ui.shell import STUDIOS
from tests.browser import driver


def release(visit):
    return visit.page.get_attribute("meta[name=release]", "content")


def publish_another(folder):
    """The same site as another release, with the old one's page assets gone."""
    (page,) = folder.glob("assets/page-*")
    page.rename(page.with_name("page-next"))
    old = re.search(r'RELEASE = "(\w+)"', (folder / "sw.js").read_text("utf-8"))[1]
    for path in (folder / name for name in ("index.html", "sw.js", "app.webmanifest")):
        path.write_text(
            path.read_text("utf-8").replace(page.name, "page-next").replace(old, "next"), "utf-8"
        )


def test_one_visit_keeps_every_studio_and_an_update_waits_for_open_tabs(browser, site, tmp_path):
    folder = shutil.copytree(site, tmp_path / "art")
    context = browser.new_context()
    with driver.plain_server(tmp_path) as host:
        visit = driver.Visit(context, f"{host}art/").open()
        expect(visit.page.locator("#offline")).to_have_text("Ready offline")
        problems = context.new_cdp_session(visit.page).send("Page.getInstallabilityErrors")[
            "installabilityErrors"
        ]
        assert {problem["errorId"] for problem in problems} <= {"in-incognito"}
        first = release(visit)

        publish_another(folder)
        visit.page.reload()
        expect(visit.page.locator("#offline")).to_contain_text("updates when")
        assert release(visit.open("sleep")) == first
        assert not visit.faults
        visit.page.close()

    visit = driver.Visit(context, f"{host}art/")
    visit.page.wait_for_timeout(2000)  # The browser notices that the last tab has gone.
    for studio in (*STUDIOS, "gallery"):
        visit.open(studio)
    assert release(visit) == "next"
    assert visit.open("sleep").run().download().startswith(b"\x89PNG")
    assert sum(name.startswith("genart-web:") for name in visit.page.evaluate("caches.keys()")) == 1
    assert not [fault for fault in visit.faults if "fetching the script" not in fault]
    context.close()


DRAW = "import random; str(random.random())"
SPOIL_THE_SNAPSHOT = """async () => {
    const cache = await caches.open((await caches.keys()).find((n) => n.includes("snapshot")));
    const key = (await cache.keys()).find((request) => !request.url.endsWith(".wasm"));
    await cache.put(key, new Response(new Uint8Array(2 ** 25)));
}"""


def test_a_later_visit_starts_from_a_snapshot_and_gets_over_a_spoilt_one(browser, address):
    def from_a_snapshot():
        visit.wait().button("Download PNG").click(trial=True)
        return visit.python("import sys; str('yaml' in sys.modules)") == "True"

    with browser.new_context() as context:
        visit = driver.Visit(context, address).open("evolve")
        expect(visit.page.locator("#offline")).to_have_text("Ready offline")
        picture = visit.download()
        visit.page.reload()
        assert from_a_snapshot() and visit.download() == picture and not visit.faults
        chance = visit.python(DRAW)
        visit.page.reload()
        assert from_a_snapshot() and visit.python(DRAW) != chance

        visit.page.evaluate(SPOIL_THE_SNAPSHOT)
        visit.page.reload()
        visit.wait("failed")
        with visit.page.expect_navigation():
            visit.click("Reload")
        assert visit.wait().download() == picture
