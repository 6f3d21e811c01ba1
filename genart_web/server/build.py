"""Assembles the static site from the page's sources, our package and the third-party parts.

Only `index.html`, `sw.js` and the app manifest keep their names from one release to the next.
Everything else has a digest of its content in its path, and so may be cached for ever.
"""

import json
import shutil
from pathlib import Path

from genart_web.server import parts, runtime
from genart_web.server.cache import BuildError, cached, digest, read_tree, write_tree
from genart_web.server.imports import PACKAGE, ImportGraph, part_of

_PACKAGE_FOLDER = Path(__file__).resolve().parents[1]
_UNVERSIONED = ("index.html", "sw.js", "app.webmanifest")
_LISTING = "genart-web-files.json"
_SYSTEM_ENTRIES = (".", "$", "System Volume Information", "lost+found", "desktop.ini", "CNAME")
_FIRST_PARTS = ("python", "numpy", "panel", "scripts", "app")


def build_site(prune: bool = True) -> Path:
    """The folder of the built site, which is built only when something has changed."""
    installed = _PACKAGE_FOLDER / "site"
    page = read_tree(installed if installed.is_dir() else _PACKAGE_FOLDER.parent / "site")
    package = read_tree(_PACKAGE_FOLDER)
    package = {name: data for name, data in package.items() if not name.startswith("site/")}
    key = digest([*page, *page.values(), *package, *package.values(), str(prune)])
    ours = {
        f"{PACKAGE}/{name}": data
        for name, data in package.items()
        if not name.startswith("server/")
    }
    return cached("site", key, lambda folder: write_tree(folder, _assemble(page, ours, prune)))


def export_site(target: Path) -> None:
    """Copy the site into `target`, which must be new, empty or an earlier export."""
    earlier = target / _LISTING
    theirs = (path for path in target.glob("*") if not path.name.startswith(_SYSTEM_ENTRIES))
    if not earlier.is_file() and (target.is_file() or any(theirs)):
        raise BuildError(f"{target} already holds other files. Choose a new or empty folder.")
    site = build_site()
    if earlier.is_file():
        listed = set(json.loads(earlier.read_text(encoding="utf-8")))
        for path in sorted(target.glob("assets/**/*"), reverse=True):
            name = path.relative_to(target).as_posix()
            if name in listed and path.is_file():
                path.unlink()
            elif path.is_dir() and not any(path.iterdir()):
                path.rmdir()
    target.mkdir(parents=True, exist_ok=True)
    shutil.copy(site / earlier.name, earlier)  # First, so that an interrupted export is known.
    shutil.copytree(site, target, dirs_exist_ok=True)


def _assemble(page: dict[str, bytes], ours: dict[str, bytes], prune: bool) -> dict[str, bytes]:
    graph = ImportGraph(ours)
    imports = {"workers": graph.outside_names(page=False), "page": graph.outside_names(page=True)}
    made = runtime.build(imports, prune)
    print("Building the site", flush=True)
    groups: dict[str, dict[str, bytes]] = {}
    for path, data in sorted((parts.compiled(ours) if prune else ours).items()):
        groups.setdefault(part_of(path), {})[path] = data
    packed = parts.packed(groups)
    packed |= {path[6:]: data for path, data in made.items() if path.startswith("parts/")}

    def needs(part: str) -> list[str]:
        names = [name for name in graph.parts_needed(part) if name not in _FIRST_PARTS]
        return names + [f"{name}.wheels" for name in names if f"{name}.wheels" in packed]

    urls = {name: f"assets/{name}-{digest([data])}.bin" for name, data in packed.items()}
    rest_url = f"assets/rest-{digest([made['rest.zip']])}.zip"
    assets = {name: data for name, data in page.items() if name not in _UNVERSIONED}
    assets |= {name: data for name, data in made.items() if name.startswith("vendor/")}
    folder = f"assets/page-{digest([*assets, *assets.values()])}"
    site = {f"{folder}/{name}": data for name, data in assets.items()}
    site |= {urls[name]: data for name, data in packed.items()} | {rest_url: made["rest.zip"]}

    manifest = {
        "parts": {name: {"url": urls[name], "bytes": len(data)} for name, data in packed.items()},
        "first": _FIRST_PARTS,
        "studios": {name[3:]: needs(name) for name in groups if name.startswith("ui.")},
        "rest": rest_url,
    }
    blanks = {
        "%PAGE%": folder,
        "%MANIFEST%": json.dumps(manifest),
        "%ASSETS%": json.dumps(sorted(site)),
        "%RELEASE%": digest([*sorted(site), *page.values()]),
    }
    for name in page.keys() & _UNVERSIONED:
        site[name] = page[name]
        for blank, value in blanks.items():
            site[name] = site[name].replace(blank.encode(), value.encode())
    site["segno.zip"] = made["segno.zip"]
    site["serve.py"] = Path(__file__).with_name("static.py").read_bytes()
    return site | {_LISTING: json.dumps(sorted(site)).encode()}
