"""What a benchmark is given: clocks, the built site in Chromium, and the table of results."""

import contextlib
import json
import time
import tracemalloc
from functools import cached_property
from pathlib import Path

from genart_web.server.build import build_site
from genart_web.server.cache import read_tree
from genart_web.server.static import SiteServer
from tests.browser import driver

_TESTS = Path(__file__).parents[1]


def _figure(value):
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


class Lab(contextlib.ExitStack):
    def __init__(self):
        super().__init__()
        self.rows = []

    def report(self, what, ours, unit="s", baseline=None, against="", goal=""):
        """Add a row. With a `baseline` in the same unit, the ratio is baseline / ours."""
        ratio = f"{baseline / ours:.3g}×" if baseline else ""
        other = f"{_figure(baseline)} {unit} ({against})" if baseline else ""
        self.rows.append(f"| {what} | {_figure(ours)} {unit} | {other} | {ratio} | {goal} |")
        print(self.rows[-1], flush=True)

    @staticmethod
    def seconds(work, repeats=1):
        """The least wall time of some calls."""
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
        return min(times)

    @staticmethod
    def peak_megabytes(work):
        """The most that a call allocates at once, natively."""
        tracemalloc.start()
        try:
            work()
            return tracemalloc.get_traced_memory()[1] / 1e6
        finally:
            tracemalloc.stop()

    @cached_property
    def browser(self):
        return self.enter_context(driver.chromium())

    @cached_property
    def address(self):
        return self.enter_context(driver.running(SiteServer(build_site(), 0)))

    @contextlib.contextmanager
    def visit(self, route=None, cores=None, address=None, service_workers="block"):
        """A first visit, opened at `route`. `cores` sets how many job workers the page may have."""
        context = self.browser.new_context(
            viewport={"width": 1366, "height": 768}, service_workers=service_workers
        )
        if cores:
            context.add_init_script(
                f"Object.defineProperty(navigator, 'hardwareConcurrency', {{value: {cores}}})"
            )
        try:
            tab = driver.Visit(context, address or self.address)
            yield tab if route is None else tab.open(route)
        finally:
            context.close()

    @staticmethod
    def pyodide(tab, function, *arguments, files=()):
        """Call a function of a module under tests/ in one of the tab's job workers, with JSON in
        and out. That module may import only what the browser has. `files` adds more modules.
        """
        sources = {
            f"tests/{name}": data
            for name, data in read_tree(_TESTS).items()
            if name.endswith(".py")
        }
        code = (
            f"import json; from {function.__module__} import {function.__name__} as f\n"
            f"json.dumps(f(*json.loads({json.dumps(arguments)!r})))"
        )
        return json.loads(tab.python(code, sources | dict(files)))

    @staticmethod
    def heaps(tab):
        """Megabytes of WebAssembly memory in each worker. It never shrinks, so this is the peak."""
        return [
            w.evaluate("(self.pyodide?._module.HEAP8.length ?? 0) / 1e6") for w in tab.page.workers
        ]
