"""Runs in the browser, beside the packages that `deferring.py` has rewritten."""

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
        # `from . import x` names the submodule x, and `from .a import x` may name either.
        module = importlib.import_module(source + attribute * (source == "."), self.__name__)
        vars(self)[name] = value = module if source == "." else getattr(module, attribute)
        return value

    def __setattr__(self, name: str, value: Any) -> None:
        """Importing a submodule must not hide a function of the same name that is yet to come."""
        if not (isinstance(value, ModuleType) and name in self._deferred):
            super().__setattr__(name, value)


def defer(package: str, names: dict[str, tuple[str, str]]) -> None:
    """Give a package `names`, each as `from source import attribute` would."""
    module = sys.modules[package]
    vars(module).update(_deferred=names, __all__=[name for name in names if name[0] != "_"])
    module.__class__ = LazyPackage
