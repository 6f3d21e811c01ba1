import contextlib
import os
import signal
import statistics
import threading
import time

from genart_web.server.build import build_site
from genart_web.server.static import SiteHandler, SiteServer
from genart_web.ui.shell import STUDIOS
from tests.browser import driver

LONG_TASKS = """window.longest = 0;
new PerformanceObserver((list) => {
    longest = Math.max(longest, ...list.getEntries().map((task) => task.duration));
}).observe({type: "longtask"})"""
TIME_TO_STOP = """(button) => new Promise((done) => {
    const start = performance.now(), root = document.documentElement;
    new MutationObserver(() => root.dataset.state === "ready" && done(performance.now() - start))
        .observe(root, {attributes: true});
    button.click();
})"""
HANG_PICTURES = """
import asyncio, copy
from genart_web.browser import app
from genart_web.imaging import png, resample
async def hang(count):
    artwork = app._shell.studios["evolve"].keep_bar.artwork
    thumbnail = png.encode(resample.fit(artwork.image, 320))
    for seed in range(count):
        settings = artwork.recipe.settings | {"seed": seed}
        other = copy.replace(artwork, recipe=copy.replace(artwork.recipe, settings=settings))
        await app._shell.session.library.keep(other, thumbnail + bytes(seed), thumbnail)
    return ""
asyncio.ensure_future(hang(COUNT))
"""


class Link:
    """One line that all of a server's connections share. It counts what it carries."""

    def __init__(self, bits_per_second):
        self.rate, self.bytes, self.paths = bits_per_second / 8, 0, []
        self._free, self._lock = 0, threading.Lock()

    def carry(self, count):
        with self._lock:
            self.bytes += count
            self._free = done = max(self._free, time.perf_counter()) + count / self.rate
        time.sleep(max(0, done - time.perf_counter()))


@contextlib.contextmanager
def served(link, prune=True):
    class Handler(SiteHandler):
        def do_GET(self):
            link.paths.append(self.path)
            body = self._begin()
            for start in range(0, len(body), 2**15):
                link.carry(len(body[start : start + 2**15]))
                self.wfile.write(body[start : start + 2**15])

    server = SiteServer(build_site(prune), 0)
    server.RequestHandlerClass = Handler
    with driver.running(server) as address:
        yield address


def usable(tab):
    """Seconds from asking for the page until Evolve takes a Start, by the page's own clock.

    The page says when, since polling it would take processor time from it.
    """
    tab.page.add_init_script(
        """window.usable = new Promise((done) => new MutationObserver(() => {
            if (document.documentElement.dataset.state === "ready") done(performance.now());
        }).observe(document, {attributes: true, subtree: true, attributeFilter: ["data-state"]}))"""
    )
    tab.page.goto(f"{tab.address}#/evolve")
    return tab.page.evaluate("usable") / 1000


@contextlib.contextmanager
def slowed(lab, times):
    """Let the page's process run for one part in `times`. Chromium's own throttling would slow
    the page's thread alone, and not the workers, where the time goes.
    """
    session = lab.browser.new_browser_cdp_session()
    found = session.send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [process["id"] for process in found if process["type"] == "renderer"]
    over = threading.Event()

    def throttle():
        while not over.is_set():
            for action, seconds in ((signal.SIGSTOP, 0.003 * (times - 1)), (signal.SIGCONT, 0.003)):
                for renderer in renderers:
                    with contextlib.suppress(ProcessLookupError):
                        os.kill(renderer, action)
                time.sleep(seconds)

    thread = threading.Thread(target=throttle if times > 1 else None)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def bench_first_visit(lab):
    for where, rate, times in (("loopback", 1e12, 1), ("10 Mbit/s, CPU slowed 4×", 10e6, 4)):
        seconds = {}
        for prune in (False, True):
            link = Link(rate)
            with served(link, prune) as address, lab.visit(address=address) as tab:
                tab.page.goto(f"{address}sw.js")  # So that the process to be slowed exists.
                link.bytes = 0
                with slowed(lab, times):
                    seconds[prune] = usable(tab), link.bytes / 1e6
                    if prune:
                        longest, to_stop = during_a_run(tab)
        ours, theirs = seconds[True], seconds[False]
        lab.report(
            f"First visit until usable, {where}",
            ours[0],
            "s",
            theirs[0],
            "unpruned sources",
            "≥ 2×",
        )
        lab.report(
            f"Longest main-thread task in a run, {where} (0: none of 50 ms)",
            longest,
            "ms",
            goal="≤ 100",
        )
        lab.report(f"Stop, {where}", to_stop, "ms", goal="≤ 500")
    lab.report(
        "First visit: moved until usable",
        ours[1],
        "MB",
        theirs[1],
        "unpruned sources",
        "≤ 14, then 10",
    )


def during_a_run(tab):
    tab.button("Download PNG").wait_for()
    tab.page.evaluate(LONG_TASKS)
    longest = tab.run().page.evaluate("longest")
    tab.click("Continue")
    tab.page.get_by_text(" s left").wait_for()
    return longest, tab.button("Stop").evaluate(TIME_TO_STOP)


def bench_repeat_visit(lab):
    link = Link(10e6)
    with served(link) as address, lab.visit(address=address, service_workers="allow") as tab:
        first = usable(tab)
        tab.page.get_by_text("Ready offline").wait_for(timeout=driver.PATIENCE_MS)
        context = tab.page.context
        link.paths.clear()
        repeats = []
        for _ in range(3):
            tab.page.close()
            time.sleep(2)  # Until the closed tab's process is gone.
            tab = driver.Visit(context, address)
            repeats.append(usable(tab))
            tab.page.wait_for_timeout(3000)
    repeat = statistics.median(repeats)
    lab.report(
        "Repeat visit until usable, 10 Mbit/s, median of three",
        repeat,
        "s",
        first,
        "the first visit",
        "≥ 3.33×",
    )
    lab.report(
        "Repeat visit: requests besides the update check",
        sum(p != "/sw.js" for p in link.paths),
        "",
        goal="0",
    )


def bench_opening(lab):
    with lab.visit("evolve") as tab:
        for studio in STUDIOS[1:]:
            tab.page.wait_for_timeout(3000)
            lab.report(f"Opening {studio.title()}", lab.seconds(lambda s=studio: tab.open(s)))


def bench_gallery(lab):
    with lab.visit("evolve") as tab:
        tab.button("Download PNG").wait_for()
        for count in (10, 100, 1000):
            tab.open("evolve").python(
                HANG_PICTURES.replace("COUNT", str(count)), script="panel-worker.js"
            )

            def show(count=count):
                tab.open("gallery")
                words = f"1 of {-(-count // 40)}" if count > 40 else "Open in Evolve"
                driver.appears(tab.page.get_by_text(words))

            lab.report(f"Opening a gallery of {count:,}", lab.seconds(show))
            lab.report(
                f"Exporting a gallery of {count:,}",
                lab.seconds(lambda: tab.download("Export everything")),
            )
        lab.report("Panel's worker after that", max(lab.heaps(tab)), "MB")
