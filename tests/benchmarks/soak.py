"""Clicks at random for a while: `python -m tests.benchmarks.soak [MINUTES] [SEED]`.

It fails on an error, on a page that never comes to rest, or on memory that keeps growing.
"""

import contextlib
import random
import sys
import time

from playwright.sync_api import Error

from genart_web.ui.shell import STUDIOS
from tests.benchmarks.lab import Lab

CONTROLS = "button:enabled, summary, select, input:is([type=range], [type=checkbox]):enabled"


def act(tab, rng):
    choice = rng.random()
    if choice < 0.06:
        tab.page.evaluate(
            "(hash) => (location.hash = hash)", f"#/{rng.choice([*STUDIOS, 'gallery'])}"
        )
        return
    pattern = (
        "[data-action=start], [data-action=stop], [data-action=continue]"
        if choice < 0.25
        else CONTROLS
    )
    controls = (
        tab.page.locator("#studios")
        .locator(pattern)
        .filter(has_not_text="Delete it all")
        .locator("visible=true")
    )
    if count := controls.count():
        control = controls.nth(rng.randrange(count))
        if control.evaluate("(e) => e.matches('select, [type=range]')", timeout=2000):
            control.press(rng.choice(["ArrowUp", "ArrowDown", "PageUp", "PageDown"]), timeout=2000)
        else:
            control.click(timeout=2000)


def come_to_rest(tab):
    for studio in STUDIOS:
        tab.page.evaluate("(hash) => (location.hash = hash)", f"#/{studio}")
        tab.page.locator(f".studio.{studio}").wait_for()
        for name in ("Cancel export", "Stop"):
            with contextlib.suppress(Error):
                tab.button(name).click(timeout=500)
        tab.wait()


def soak(minutes=20.0, seed=0.0):
    rng, sizes, actions = random.Random(seed), [], 0
    with Lab() as lab, lab.visit("evolve") as tab:
        for _ in range(8):
            end = time.monotonic() + minutes * 60 / 8
            while time.monotonic() < end:
                with contextlib.suppress(Error):  # What was chosen may have gone since.
                    act(tab, rng)
                    actions += 1
                tab.page.wait_for_timeout(rng.choice([0, 50, 300, 1200]))
            come_to_rest(tab)
            sizes.append(sum(heaps := [round(heap) for heap in lab.heaps(tab)]))
            print(f"{actions} actions, {sizes[-1]} MB in the workers: {heaps}", flush=True)
            assert not tab.faults, "\n".join(tab.faults)
        assert max(sizes) < 1000
        assert min(sizes[-2:]) < 1.25 * max(sizes[2:4])


if __name__ == "__main__":
    soak(*map(float, sys.argv[1:]))
