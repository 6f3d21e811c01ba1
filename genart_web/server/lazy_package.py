"""Runs in the browser, beside the packages that `deferring.py` has rewritten."""

import functools
import importlib
import sys
from types import ModuleType
from typing import Any


class LazyPackage(ModuleType):
    """A package that imports each of its names when that is first asked for."""

    _deferred: dict[str, tuple[str, str]]

    def __getattr__(self, name: str) -> Any:
        if name not in self._deferred:
            return ModuleType.__getattribute__(self, name)
        source, attribute = self._deferred[name]
        module = importlib.import_module(source + attribute * (source == "."), self.__name__)
        vars(self)[name] = value = module if source == "." else getattr(module, attribute)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        """Importing a submodule must not hide a function of the same name that is yet to come."""
        if not (isinstance(value, ModuleType) and name in self._deferred):
            super().__setattr__(name, value)


def defer_templates() -> None:
    """Panel and Bokeh compile a dozen Jinja templates as they are imported, for pages that we never
    make. From now on, a template is compiled when it is first used.
    """
    jinja2: Any = importlib.import_module("jinja2")
    compiled = jinja2.Environment.get_template

    class LazyTemplate(jinja2.Template):
        def __getattr__(self, name: str) -> Any:
            return getattr(self.load(), name)

    def get_template(*arguments: Any, **options: Any) -> Any:
        template = object.__new__(LazyTemplate)
        template.load = functools.cache(lambda: compiled(*arguments, **options))
        return template

    jinja2.Environment.get_template = get_template


def defer(package: str, names: dict[str, tuple[str, str]]) -> None:
    """Give a package `names`, each as `from source import attribute` would."""
    module = sys.modules[package]
    vars(module).update(_deferred=names, __all__=[name for name in names if name[0] != "_"])
    module.__class__ = LazyPackage
