"""Each studio's main path in Mozilla's own Firefox, which Playwright cannot drive."""

import json
import os
import shutil
import subprocess
import time

import pytest
from marionette_driver.marionette import Marionette

from genart_web.core.recipe import PNG_KEYWORD, Recipe
from genart_web.imaging import png
from genart_web.ui.shell import STUDIOS
from tests.browser.driver import PATIENCE_MS

ON_SHOW = """const all = (root) => [...root.querySelectorAll("*")]
    .flatMap((element) => [element, ...(element.shadowRoot ? all(element.shadowRoot) : [])]);
return all(document).filter((e) => e.matches(arguments[0]) && e.checkVisibility());"""
KEPT_FOR_STARTING = """return caches.keys()
    .then((names) => caches.open(names.find((name) => name.includes("snapshot"))))
    .then((cache) => cache.keys()).then((keys) => keys.length);"""


def until(found):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return result


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program and not os.environ.get("CI"):
        pytest.skip("Firefox is not installed")
    profile = tmp_path / "profile"
    profile.mkdir()
    preferences = {
        "marionette.port": 0,
        "network.dns.disabled": True,  # It calls no one, and the site is at a plain address.
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
        "browser.download.alwaysOpenPanel": False,
    }
    lines = (
        f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
        for name, value in preferences.items()
    )
    (profile / "user.js").write_text("".join(lines))
    with subprocess.Popen(
        [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    ) as process:
        try:
            port = profile / "MarionetteActivePort"
            client = Marionette(
                "127.0.0.1", port=int(until(lambda: port.exists() and port.read_text()))
            )
            client.start_session()
            client.set_window_rect(width=1366, height=900)
            yield client
            client.delete_session()
        finally:
            process.terminate()


def test_each_studio_makes_a_picture_that_downloads(firefox, address, tmp_path):
    def shown(selector):
        return firefox.execute_script(ON_SHOW, [selector])

    def ready():
        assert not [problem.text for problem in shown(".notice.problem, #failure")]
        return shown("html[data-state=ready]")

    for studio in STUDIOS:
        if studio == STUDIOS[1]:  # From here on it is a later visit, from the offline copy.
            until(lambda: shown("#offline:not(:empty)"))
            assert firefox.execute_script(KEPT_FOR_STARTING) == 2
            firefox.refresh()
        firefox.navigate(f"{address}#/{studio}")
        until(lambda s=studio: ready() and shown(f".studio.{s}"))
        if studio != "measure":  # It measures as soon as it has pictures.
            until(lambda: shown("[data-action=start]"))[0].click()
            assert shown("html[data-state=running]")
        until(lambda: ready() and shown("[data-action=download]:enabled"))[0].click()
        (saved,) = until(
            lambda: [p for p in tmp_path.glob("*.png") if b"IEND" in p.read_bytes()[-8:]]
        )
        assert Recipe.from_json(png.read_text(saved.read_bytes(), PNG_KEYWORD)).studio == studio
        saved.unlink()
