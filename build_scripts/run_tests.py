"""Runs every check: ruff, mypy, import-linter, the build, and the native and browser tests.

Any arguments go to pytest, which then runs alone: `python build_scripts/run_tests.py tests/gp`.
"""

import os
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from build_scripts.environment import ROOT, has_browser, prepared

_BUILD = "from genart_web.server import build, cli; build.build_site()"


def main() -> None:
    """Run them all, even after one fails, and name those that did."""
    python = prepared()
    pytest = [python, "-m", "pytest", "--quiet"]
    if sys.argv[1:]:
        sys.exit(subprocess.run([*pytest, *sys.argv[1:]], cwd=ROOT).returncode)
    browser = has_browser(python)
    checks = {
        "ruff check": [python, "-m", "ruff", "check"],
        "ruff format": [python, "-m", "ruff", "format", "--check"],
        "mypy": [python, "-m", "mypy"],
        "import-linter": [str(Path(python).with_name("lint-imports"))],
        # By the Python that a user would start serve.py with, which may be older than the checks'.
        "the site's build": [sys.executable, "-c", _BUILD],
        "native tests": [*pytest, "--ignore=tests/browser"],
    }
    if browser:
        checks["browser tests"] = [*pytest, "tests/browser"]
    failed = []
    for name, command in checks.items():
        print(f"\n== {name}", flush=True)
        if subprocess.run(command, cwd=ROOT).returncode:
            failed.append(name)
    if not browser:
        rule = "!" * 78
        print(f"\n{rule}\nTHE BROWSER TESTS DID NOT RUN: no Chromium could be found or installed.")
        print(f"Install Chromium or Chrome, or set GENART_CHROMIUM to its path.\n{rule}")
        failed += ["browser tests"] * bool(os.environ.get("CI"))
    sys.exit(f"Failed: {', '.join(failed)}." if failed else 0)


if __name__ == "__main__":
    main()
