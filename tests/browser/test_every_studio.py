"""What holds for all the studios: axe's rules, a phone's width, the keyboard, and covers."""

from playwright.sync_api import expect

from genart_web.server import fetch
from genart_web.ui.shell import STUDIOS
from tests.browser import driver

AXE = {
    "version": "4.14.1",
    "sha256": "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745",
}
SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => ["serious", "critical"].includes(impact))
    .map(({id, nodes}) => [id, nodes.slice(0, 3).map((node) => node.html.slice(0, 200))])"""

HAS_INK = """(canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
    .data.some(Boolean)"""


def blank_plots(page):
    """The titles of the plots on show that Bokeh has not painted."""
    plots = page.locator(".kit.plot").locator("visible=true").all()
    return [
        plot.locator("p").first.inner_text()
        for plot in plots
        if not plot.locator("canvas").first.evaluate(HAS_INK)
    ]


def main_path(visit, studio):
    visit.open(studio)
    if studio != "measure":
        visit.run()
    return visit.download()


def test_every_view_passes_axe_and_fits_a_phone_in_both_themes(visit):
    page, found = visit.page, {}
    page.emulate_media(reduced_motion="reduce")
    visit.open()
    page.evaluate(fetch.npm_package("axe-core", AXE)["axe.min.js"].decode())
    for view in ("", *STUDIOS, "gallery"):
        page.set_viewport_size({"width": 1366, "height": 768})
        visit.open(view).page.wait_for_timeout(1500)
        assert not blank_plots(page)
        if view in STUDIOS:
            main_path(visit, view)
        for summary in (
            page.locator("details:not([open]) > summary").locator("visible=true").element_handles()
        ):
            summary.evaluate("(summary) => (summary.parentNode.open = true)")
        page.wait_for_timeout(1500)
        assert not blank_plots(page)
        for theme, width in (("light", 1366), ("dark", 390)):
            page.emulate_media(color_scheme=theme)
            page.set_viewport_size({"width": width, "height": 768})
            expect(page.locator("html")).to_have_attribute("data-theme", theme)
            visit.wait()
            too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
            if faults := page.evaluate(SERIOUS) + ["too wide"] * too_wide:
                found[view, theme] = faults
    assert not found


def test_the_keyboard_alone_makes_and_saves_a_picture(visit):
    def press(name):
        for _ in range(80):
            if visit.button(name).evaluate("(button) => button.matches(':focus')"):
                return visit.page.keyboard.press("Enter")
            visit.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    visit.open("evolve")
    press("Start")
    visit.wait("running")
    expect(visit.button("Stop")).to_be_focused()
    visit.wait()
    with visit.page.expect_download() as saved:
        press("Download PNG")
    assert saved.value.suggested_filename.endswith(".png")


def test_on_a_phone_each_cover_opens_its_recipe_by_touch(browser, address):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    with browser.new_context(service_workers="block", **phone) as context:
        visit = driver.Visit(context, address)
        for studio in STUDIOS:
            visit.open().page.locator(f'.cards a[href^="#/{studio}/"]').tap()
            expect(visit.page.locator(f".studio.{studio}")).to_be_visible()
            with visit.wait().page.expect_download() as saved:
                visit.button("Download PNG").tap()
            assert saved.value.path().read_bytes().startswith(b"\x89PNG")
            expect(visit.page.locator(".notice.problem")).to_have_count(0)
    assert not visit.faults
