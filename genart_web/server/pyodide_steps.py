"""The build's steps that run inside Pyodide, whose Python is the one that the site runs on."""

import contextlib
import importlib
import json
import py_compile
import sys
from pathlib import Path

WORK = Path("/work")


def defer_imports() -> None:
    """Rewrite the sources as `deferring` does."""
    sys.path.append(str(WORK))
    folder = WORK / "sources"
    files = {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.py")}
    for name, data in importlib.import_module("deferring").deferred(files).items():
        if data != files.get(name):
            (folder / name).write_bytes(data)


def trace() -> None:
    """Record which files the workers use, and then which the page uses besides."""
    names = json.loads((WORK / "imports.json").read_text())
    sys.path.append(str(WORK / "packages"))
    opened: set[str] = set()
    sys.addaudithook(lambda event, args: opened.add(str(args[0])) if event == "open" else None)
    used = {}
    for side, exercise in (("workers", _exercise_numpy), ("page", _exercise_panel)):
        for name in names[side]:
            module, _, attribute = name.rpartition(".")
            if not hasattr(sys.modules.get(module), attribute):
                # A name may be neither a module nor loaded yet, as with `from js import ...`.
                with contextlib.suppress(ModuleNotFoundError):
                    importlib.import_module(name)
        exercise()
        files = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
        used[side] = sorted(path for path in files | opened if isinstance(path, str))
    (WORK / "used.json").write_text(json.dumps(used))


def compile_sources() -> None:
    """Replace every source with its bytecode, without docstrings."""
    for path in (WORK / "sources").rglob("*.py"):
        name = str(path.relative_to(WORK / "sources"))
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(path), f"{path}c", name, True, optimize=2, invalidation_mode=mode)
        path.unlink()


def _exercise_numpy() -> None:
    """Touch what numpy and the standard library import only when it is first used."""
    import io

    import numpy as np

    values = np.random.default_rng(0).random(8)
    repr([np.fft.rfft(values), np.median(values), np.percentile(values, 5), np.unique(values)])
    archive = io.BytesIO()
    np.savez_compressed(archive, values)
    archive.seek(0)
    np.load(archive)["arr_0"]
    for codec in ("ascii", "latin-1", "utf-8-sig", "utf-16", "cp437", "cp1252"):
        "".encode(codec)


def _exercise_panel() -> None:
    """Build and serialise a small page, for the same reason."""
    import panel as pn
    from bokeh.document import Document
    from bokeh.plotting import figure

    class Box(pn.custom.JSComponent):
        objects = pn.custom.Children()
        _esm = "export function render() {}"

    plot = figure(tools="hover,tap")
    plot.scatter([0], [0], legend_label="a")
    document = Document()
    document.add_root(Box(objects=[pn.pane.Bokeh(plot)]).get_root(document))
    document.to_json(deferred=False)
    importlib.import_module("panel.io.callbacks")  # For the first change that the page sends.
