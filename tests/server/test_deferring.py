"""A made-up package, before and after its imports are deferred."""

import importlib
import sys

import jinja2
import pytest

from genart_web.server import lazy_package
from genart_web.server.cache import write_tree
from genart_web.server.deferring import deferred

SHOP = {
    "shop/__init__.py": b"""
from __future__ import annotations
from . import tools
from .till import till as till, RATE
from .goods import *
PRICE = 10 * RATE
__all__ = (*tools.__all__, "till")
""",
    "shop/tools.py": b"__all__ = ['saw']; saw = 'sharp'",
    "shop/till.py": b"RATE = 2\ndef till(): return 'ring'",
    "shop/goods/__init__.py": b"from .fruit import *\nfrom .bread import *",
    "shop/goods/fruit.py": b"__all__ = ('apple',); apple = 'red'; pip = 'hidden'",
    "shop/goods/bread.py": b"__all__ = ('loaf',); loaf = 'brown'",
}


@pytest.fixture
def shop(tmp_path, monkeypatch):
    write_tree(tmp_path, deferred(SHOP, {"shop": "", "shop/goods": ""}))
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("shop")
    for name in [*loaded(), "shop", "lazy_package"]:
        del sys.modules[name]


def loaded():
    return {name for name in sys.modules if name.startswith("shop.")}


def test_a_module_is_imported_when_its_name_is_first_used(shop):
    assert shop.PRICE == 20
    assert loaded() == {"shop.till"}
    assert shop.apple == "red"
    assert loaded() == {"shop.till", "shop.goods", "shop.goods.fruit"}
    assert shop.tools.saw == "sharp"


def test_a_function_is_not_hidden_by_its_module(shop):
    assert shop.till() == "ring"


def test_a_star_brings_what_was_listed_and_nothing_else(shop):
    names = {}
    exec("from shop.goods import *", names)
    assert names.keys() - {"__builtins__"} == {"apple", "loaf"}
    assert not hasattr(shop, "pip")


def test_a_template_is_compiled_when_it_is_first_used(monkeypatch):
    monkeypatch.setattr(jinja2.Environment, "get_template", jinja2.Environment.get_template)
    lazy_package.defer_templates()
    sources = {"base": "[{% block a %}{% endblock %}]"}
    template = jinja2.Environment(loader=jinja2.DictLoader(sources)).get_template("page")
    sources["page"] = "{% extends 'base' %}{% block a %}{{ 1 + n }}{% endblock %}"
    assert isinstance(template, jinja2.Template)
    assert template.render(n=2) == "[3]"
