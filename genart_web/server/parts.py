"""A part is one download: a gzip of an index and its files, which the page unpacks by itself.

Being compressed already, parts are as small on a plain file server as on any other.
"""

import json
import shutil
import struct
import tempfile
from pathlib import Path

from genart_web.server import fetch
from genart_web.server.cache import cached, read_tree, write_tree


def packed(groups: dict[str, dict[str, bytes]]) -> dict[str, bytes]:
    """A part for each group of files. The gzip of libdeflate is 4% smaller than Python's."""
    with tempfile.TemporaryDirectory() as work:
        write_tree(Path(work), {name: _joined(files) for name, files in groups.items()})
        _run_node("gzip_parts.mjs", "libdeflate", Path(work))
        return read_tree(Path(work))


def _joined(files: dict[str, bytes]) -> bytes:
    """The index's length, the index as JSON pairs of name and size, and then the files."""
    index = json.dumps([[name, len(data)] for name, data in files.items()]).encode()
    return b"".join([struct.pack("<I", len(index)), index, *files.values()])


def run_in_pyodide(step: str, work: Path) -> None:
    """Run a function of pyodide_steps.py on the files in `work`."""
    _run_node("pyodide_steps.mjs", "pyodide", work, step)


def _run_node(script: str, package: str, work: Path, *arguments: str) -> None:
    key = fetch.PINS["npm"][package]["sha256"][:12]
    home = cached(package, key, lambda folder: write_tree(folder, fetch.npm_package(package)))
    path = Path(__file__).with_name(script)
    fetch.run([fetch.node(), str(path), str(home), str(work), *arguments], work)


def compiled(files: dict[str, bytes]) -> dict[str, bytes]:
    """The same files, with bytecode in place of each source."""
    return rewritten(files, "compile_sources")


def rewritten(files: dict[str, bytes], step: str, *tools: str) -> dict[str, bytes]:
    """The files after a step has worked on their sources. It may import our files `tools`."""
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    with tempfile.TemporaryDirectory() as work:
        write_tree(Path(work, "sources"), sources)
        for name in tools:
            shutil.copy(Path(__file__).with_name(name), work)
        run_in_pyodide(step, Path(work))
        others = {name: data for name, data in files.items() if name not in sources}
        return others | read_tree(Path(work, "sources"))
