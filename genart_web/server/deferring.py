"""Makes Panel's and Bokeh's packages import their parts only when these are used.

Their `__init__.py` files import every widget, pane and template just to offer its name. We use few,
and the rest would be a third of the start. What is then never imported is pruned as well.
"""

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path

_FOLDERS = {
    "bokeh": "embed io models plotting",
    "bokeh/models": "annotations renderers ui widgets",
    "panel": "io layout models pane template theme widgets",
}
_PACKAGES = {f"{top}/{name}": "" for top, names in _FOLDERS.items() for name in names.split()}
# Panel's modules import each other in a circle, which closes only when it is entered here.
_PACKAGES["panel"] = "import panel.reactive"
_PACKAGES["jinja2"] = "__import__('lazy_package').defer_templates()"


def deferred(
    files: Mapping[str, bytes], packages: Mapping[str, str] = _PACKAGES
) -> dict[str, bytes]:
    """The same library with lazy `packages`, each given as its folder and a last line to run."""
    helper = Path(__file__).with_name("lazy_package.py")
    rewritten = {
        f"{package}/__init__.py": "\n".join([*_rewritten(files, package), last]).encode()
        for package, last in packages.items()
    }
    return {**files, **rewritten, helper.name: helper.read_bytes()}


def _rewritten(files: Mapping[str, bytes], package: str) -> list[str]:
    """Relative imports at the top level go into a table, unless the file itself uses the name."""
    body = ast.parse(files[f"{package}/__init__.py"]).body
    body = [each for node in body if "__all__" not in _assigned(node) for each in _in_pyodide(node)]
    used = {name.id for node in body for name in ast.walk(node) if isinstance(name, ast.Name)}
    names, futures, others = {}, [], []
    for node in body:
        if isinstance(node, ast.ImportFrom) and node.level:
            source = "." * node.level + (node.module or "")
            for name, attribute in _imported(files, package, node):
                if name in used:
                    others.append(f"from {source} import {attribute} as {name}")
                else:
                    names[name] = source, attribute
        elif isinstance(node, ast.ImportFrom) and node.module == "__future__":
            futures.append(ast.unparse(node))
        else:
            others.append(ast.unparse(node))
    table = f"__import__('lazy_package').defer(__name__, {names!r})"
    return [*futures, table, *others]


def _imported(
    files: Mapping[str, bytes], package: str, node: ast.ImportFrom
) -> Iterator[tuple[str, str]]:
    """The names that an import binds, each with the name that it has at its source."""
    if node.names[0].name != "*":
        yield from ((alias.asname or alias.name, alias.name) for alias in node.names)
        return
    folders = package.split("/")
    module = "/".join([*folders[: len(folders) + 1 - node.level], *str(node.module).split(".")])
    inner = ast.parse(files.get(f"{module}.py") or files[f"{module}/__init__.py"]).body
    for each in inner:
        if isinstance(each, ast.ImportFrom) and each.names[0].name == "*":
            yield from _imported(files, module, each)
        elif isinstance(each, ast.Assign) and "__all__" in _assigned(each):
            listed = (part.value for part in ast.walk(each) if isinstance(part, ast.Constant))
            yield from ((str(name), str(name)) for name in listed)


def _in_pyodide(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.If) and ast.unparse(node.test) == "state._is_pyodide":
        return node.body
    return [node]


def _assigned(node: ast.stmt) -> list[str]:
    targets = node.targets if isinstance(node, ast.Assign) else []
    return [target.id for target in targets if isinstance(target, ast.Name)]
