"""Makes the virtual environment in which the checks and the benchmarks run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from genart_web.server.fetch import python_in

ROOT = Path(__file__).resolve().parents[1]
_REQUIREMENTS = Path(__file__).with_name("requirements.txt")
_NEW_ENOUGH = "import sys, ensurepip; sys.exit(not (3, 12) <= sys.version_info[:2] <= (3, 14))"


def prepared() -> str:
    """The Python of `.venv-checks`, with every requirement installed and a browser to drive."""
    folder = ROOT / ".venv-checks"
    python = str(python_in(folder))
    stamp, wanted = folder / "requirements.txt", _REQUIREMENTS.read_bytes()
    if not stamp.is_file() or stamp.read_bytes() != wanted:
        print("Making the environment for the checks", flush=True)
        subprocess.run([_newer_python(), "-m", "venv", "--clear", str(folder)], check=True)
        subprocess.run(
            [python, "-m", "pip", "install", "--quiet", "-r", str(_REQUIREMENTS)], check=True
        )
        stamp.write_bytes(wanted)
    return python


def has_browser(python: str) -> bool:
    """Whether Chromium starts: an installed one, or else Playwright's, fetched if need be."""
    starts = [python, "-c", "from tests.browser.driver import chromium\nwith chromium(): pass"]
    if not subprocess.run(starts, cwd=ROOT, capture_output=True).returncode:
        return True
    print("No Chromium or Chrome was found. Installing Playwright's.", flush=True)
    subprocess.run([python, "-m", "playwright", "install", "chromium"])
    return not subprocess.run(starts, cwd=ROOT).returncode


def _newer_python() -> str:
    """Panel needs Python 3.12. Look for one here before asking uv to download one."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    on_path = (shutil.which(f"python3.{minor}") for minor in (13, 12, 14))
    installed = sorted(map(str, pyenv.glob("versions/3.1[234]*/bin/python")), reverse=True)
    for candidate in filter(None, [sys.executable, *on_path, *installed]):
        if not subprocess.run([candidate, "-c", _NEW_ENOUGH], capture_output=True).returncode:
            return candidate
    print(
        "The checks need Python 3.12 to 3.14, and none was found. Getting one with uv.", flush=True
    )
    tools = ROOT / ".venv-uv"
    subprocess.run([sys.executable, "-m", "venv", str(tools)], check=True)
    subprocess.run([python_in(tools), "-m", "pip", "install", "--quiet", "uv"], check=True)
    uv = [str(python_in(tools)), "-m", "uv", "python"]
    if subprocess.run([*uv, "install", "--no-bin", "3.13"]).returncode:
        sys.exit("No Python 3.12 to 3.14 could be had. Install one, and run this again.")
    return subprocess.check_output([*uv, "find", "--no-project", "3.13"], text=True).strip()
