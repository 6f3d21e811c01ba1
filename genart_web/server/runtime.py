"""The third-party parts of the site: Pyodide, numpy, Panel and Bokeh, pruned and compiled.

What to keep is found by importing, in Pyodide, everything that our own code imports. The modules
left over go into `rest.zip`, which the page fetches only if one of them is ever asked for.
"""

import io
import json
import re
import tempfile
import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from genart_web.server import fetch, parts
from genart_web.server.cache import cached, digest, read_tree, write_tree

_STDLIB = "stdlib/"
_INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
_SCRIPTS = (
    "bokeh/server/static/js/bokeh.min.js",
    "bokeh/server/static/js/bokeh-widgets.min.js",
    "panel/dist/panel.min.js",
)
_ASSETS = {
    "morphdom.js": ("morphdom", "dist/morphdom-esm.js"),
    "inter.woff2": ("@fontsource-variable/inter", "files/inter-latin-wght-normal.woff2"),
    "instrument-serif.woff2": (
        "@fontsource/instrument-serif",
        "files/instrument-serif-latin-400-normal.woff2",
    ),
}
_NEVER_USED = re.compile(r"^(panel/dist|bokeh/server/static|segno)|/tests/|\.(pyi|ts|h|a|pxd)$")
# Panel checks that its styles exist, without opening them, and may ask for a package's version.
_ALWAYS_USED = re.compile(
    r"^panel/theme/css/|^panel/template/.*\.(css|html)$|^(panel|bokeh|param)-.*/METADATA$"
)


def build(imports: dict[str, list[str]], prune: bool) -> dict[str, bytes]:
    """Files by name: `parts/NAME`, `vendor/NAME` for the page, `rest.zip` and `segno.zip`.

    Without `prune`, every module is sent as source, which is the start-up benchmark's baseline.
    """
    own = read_tree(Path(__file__).parent)
    method = digest(data for name, data in own.items() if name not in ("cli.py", "static.py"))

    def remembered(
        kind: str, inputs: object, make: Callable[[], dict[str, bytes]]
    ) -> dict[str, bytes]:
        key = digest([method, json.dumps(inputs, sort_keys=True)])
        return read_tree(cached(kind, key, lambda folder: write_tree(folder, make())))

    used = (
        json.loads(remembered("trace", imports, lambda: _trace(imports))["used"]) if prune else None
    )
    return remembered("runtime", used, lambda: _pack(used))


@cache
def _packages() -> dict[str, dict[str, bytes]]:
    from_npm = {name: fetch.npm_package(name) for name in fetch.PINS["npm"]}
    return from_npm | {name: fetch.wheel(name) for name in fetch.PINS["wheels"]}


@cache
def _library() -> dict[str, bytes]:
    """Every file that Python could use."""
    with zipfile.ZipFile(io.BytesIO(_packages()["pyodide"]["python_stdlib.zip"])) as archive:
        files = {_STDLIB + name: archive.read(name) for name in archive.namelist()}
    for name in fetch.PINS["wheels"]:
        files |= {
            path: data for path, data in _packages()[name].items() if not _NEVER_USED.search(path)
        }
    return files


@cache
def _lazy_library() -> dict[str, bytes]:
    """The same, after `deferring`. That runs in Pyodide, as ours may be too old a Python for the
    libraries' syntax.
    """
    return parts.rewritten(_library(), "defer_imports", "deferring.py", "lazy_package.py")


def _trace(imports: dict[str, list[str]]) -> dict[str, bytes]:
    """As JSON, the files in use, each with the side that first needs it: "workers" or "page"."""
    files = _lazy_library()
    print("Finding the modules that the page needs", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        write_tree(
            work / "packages", {p: data for p, data in files.items() if not p.startswith(_STDLIB)}
        )
        (work / "imports.json").write_text(json.dumps(imports))
        parts.run_in_pyodide("trace", work)
        traced = json.loads((work / "used.json").read_text())
    used = dict.fromkeys(filter(_ALWAYS_USED.search, files), "page")
    for side in ("page", "workers"):
        for path in traced[side]:
            used[
                re.sub(r"^/lib/python\d+\.zip/", _STDLIB, path).removeprefix("/work/packages/")
            ] = side
    return {
        "used": json.dumps({path: side for path, side in used.items() if path in files}).encode()
    }


def _pack(used: dict[str, str] | None) -> dict[str, bytes]:
    files, packages = _lazy_library() if used else _library(), _packages()
    print("Compiling and packing Python's libraries", flush=True)
    homes = {
        path: _home(path, side) for path, side in (used or dict.fromkeys(files, "page")).items()
    }
    for name, pin in fetch.PINS["wheels"].items():
        if "part" in pin:
            homes |= dict.fromkeys(packages[name].keys() & files.keys(), f"{pin['part']}.wheels")
    rest = {
        path.removeprefix(_STDLIB): data
        for path, data in files.items()
        if path not in homes and path.endswith((".py", ".so"))
    }
    shipped = {f"{home}/{path.removeprefix(_STDLIB)}": files[path] for path, home in homes.items()}
    groups: dict[str, dict[str, bytes]] = {}
    for path, data in sorted((parts.compiled(shipped) if used else shipped).items()):
        home, _, name = path.partition("/")
        groups.setdefault(home, {})[name] = data
    groups["numpy"]["rest.json"] = json.dumps(sorted(rest)).encode()
    groups["python"] = {name: packages["pyodide"][name] for name in _INTERPRETER}
    groups["python"]["python_stdlib.zip"] = _zipped(groups.pop("stdlib"), zipfile.ZIP_STORED)
    groups["scripts"] = {path: packages[path.split("/")[0]][path] for path in _SCRIPTS}

    made = {f"parts/{name}": part for name, part in parts.packed(groups).items()}
    made |= {f"vendor/{name}": packages[owner][path] for name, (owner, path) in _ASSETS.items()}
    made["vendor/licences.txt"] = _licences()
    made["segno.zip"] = _zipped(packages["segno"], zipfile.ZIP_DEFLATED)
    return made | {"rest.zip": _zipped(rest, zipfile.ZIP_DEFLATED)}


def _home(path: str, side: str) -> str:
    if path.startswith(_STDLIB):
        return "stdlib"
    return "numpy" if side == "workers" or path.startswith("numpy") else "panel"


def _zipped(files: dict[str, bytes], method: int) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def _licences() -> bytes:
    notices = [
        b"Pyodide is under the Mozilla Public License 2.0, and Python under the PSF License."
    ]
    for name, files in _packages().items():
        for path, text in files.items():
            if re.search(r"^(LICENSE|[^/]+\.dist-info/(licenses/.+|LICEN[CS]E.*))$", path):
                notices.append(f"===== {name}: {path}\n\n".encode() + text)
    return b"\n\n".join(notices)
