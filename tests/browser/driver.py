"""Drives the built site in Chromium, for the browser tests and the benchmarks."""

import contextlib
import functools
import os
import shutil
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PATIENCE_MS = 180_000
CLASSROOM = "classroom.test"
"""A name that Chromium is told is this machine. Unlike localhost, it is not a secure context."""
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

expect.set_options(timeout=60_000)


def installed_chromium():
    """The path of a Chromium or Chrome on this machine, or None for Playwright's own."""
    names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
    places = [
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
        r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
    ]
    found = [os.environ.get("GENART_CHROMIUM"), *map(shutil.which, names + places)]
    return next(filter(None, found), None)


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_chromium(), args=_FLAGS)
        yield browser
        browser.close()


@contextlib.contextmanager
def running(server):
    """Run a server in the background, and yield its address."""
    threading.Thread(
        target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True
    ).start()
    try:
        yield f"http://127.0.0.1:{server.server_address[1]}/"
    finally:
        server.shutdown()
        server.server_close()


class PlainHandler(SimpleHTTPRequestHandler):
    """Python's own file server: no compression, no cache control, no special headers."""

    def handle(self):
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, *arguments):
        pass


def plain_server(folder, handler=PlainHandler):
    return running(
        ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(handler, directory=folder))
    )


def appears(locator):
    """Wait until it is on show. Playwright's own wait slows to two looks a second, which would
    add up to half a second to a timing.
    """
    end = time.monotonic() + PATIENCE_MS / 1000
    while not locator.locator("visible=true").count():
        assert time.monotonic() < end, f"{locator} did not appear"
        locator.page.wait_for_timeout(25)


class Visit:
    """One tab. It notes page errors, outside requests and modules that were pruned wrongly."""

    def __init__(self, context, address):
        self.address = address
        self.page = context.new_page()
        self.page.set_default_timeout(60_000)
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(f"page error: {error}"))
        self.page.on("console", self._heard)
        context.on("request", self._requested)

    def _heard(self, message):
        marks = ("Traceback", "from the rest of the library", "Python stopped")
        if (
            message.type == "error"
            or any(mark in message.text for mark in marks)
            or (self.faults and message.type == "warning")
        ):
            self.faults.append(message.text)

    def _requested(self, request):
        if not request.url.startswith((self.address, "blob:", "data:")):
            self.faults.append(f"outside request: {request.url}")

    def open(self, route=""):
        """Go to a route such as "evolve", and wait until it is usable."""
        self.page.goto(f"{self.address}#/{route}")
        if route:
            appears(self.page.locator(f".studio.{route.split('/')[0]}, #failure"))
        return self.wait()

    def wait(self, state="ready"):
        """Wait for `data-state`, and fail at once if the page does."""
        # Checked every frame, since a small piece of work is over in a tenth of a second.
        reached = "(state) => [state, 'failed'].includes(document.documentElement?.dataset.state)"
        self.page.wait_for_function(reached, arg=state, polling=16, timeout=PATIENCE_MS)
        failed = self.page.get_attribute("html", "data-state") == "failed"
        assert failed == (state == "failed"), self.faults
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).click()

    def unfold(self, title):
        self.page.locator("summary", has_text=title).locator("visible=true").click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True).locator("visible=true")

    def fill(self, label, value):
        """Type in a box, or move a slider."""
        self.field(label).fill(str(value))
        self.field(label).blur()

    def upload(self, *paths):
        """Choose files in the first drop zone on show."""
        self.page.locator(".drop").locator("visible=true").first.locator("input").set_input_files(
            paths
        )

    def drop(self, name, data):
        """Drop a file on the page, outside any drop zone."""
        self.page.evaluate(
            """([name, hex]) => {
                const dataTransfer = new DataTransfer();
                const bytes = Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
                dataTransfer.items.add(new File([bytes], name));
                const options = {dataTransfer, bubbles: true, cancelable: true};
                document.body.dispatchEvent(new DragEvent("drop", options));
            }""",
            [name, data.hex()],
        )

    def run(self):
        """Press Start, and wait for the end."""
        self.click("Start")
        return self.wait("running").wait()

    def download(self, name="Download PNG"):
        """Press a button, and return the bytes of the file that it saves."""
        with self.page.expect_download(timeout=PATIENCE_MS) as saved:
            self.click(name)
        return Path(saved.value.path()).read_bytes()

    def workers(self, script="job-worker.js"):
        return [worker for worker in self.page.workers if worker.evaluate("self.name") == script]

    def python(self, code, files=(), script="job-worker.js"):
        """Run code under Pyodide in a worker, and return its last expression, which is a string.

        `files` maps paths below the import root to bytes. A studio's engine is there once the
        studio has been opened and has had a job done.
        """
        return self.workers(script)[0].evaluate(
            """async ([code, files]) => {
                while (!self.pyodide?.FS.analyzePath("/packages/genart_web").exists)
                    await new Promise((go) => setTimeout(go, 50));
                for (const [name, hex] of files) {
                    pyodide.FS.mkdirTree(`/packages/${name}`.replace(/[^/]*$/, ""));
                    pyodide.FS.writeFile(`/packages/${name}`, Uint8Array.fromHex(hex));
                }
                pyodide.runPython("import importlib; importlib.invalidate_caches()");
                pyodide.pyimport("genart_web.browser");
                return pyodide.runPython(code);
            }""",
            [code, [[name, data.hex()] for name, data in dict(files).items()]],
        )
