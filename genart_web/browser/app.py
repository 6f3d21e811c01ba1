"""Starts Panel in its worker, and keeps its Bokeh document in step with the page's."""

import gc
import json
from typing import Any

import js
from bokeh import __version__ as bokeh_version
from bokeh.core.json_encoder import serialize_json
from bokeh.core.serialization import Serializer
from bokeh.document import Document
from bokeh.settings import settings

from genart_web.browser.host import BrowserHost
from genart_web.browser.pool import WorkerPool
from genart_web.core import memory
from genart_web.ui import session
from genart_web.ui.shell import Shell

_FROM_PAGE = "page"
_document = Document()
_shell: Shell


def start(device: str) -> str:
    """Build the shell, and return the document for the page to embed."""
    global _shell
    memory.budget = memory.Budget.for_device(**json.loads(device))
    settings.simple_ids.set_value(True)
    replaced = "A background worker stopped and was replaced. Nothing was lost."
    _shell = Shell(BrowserHost(WorkerPool(lambda: session.current().notify(replaced))))
    root = _shell.view.get_root(_document)
    _document.add_root(root)
    content = _document.to_json(deferred=False)
    _document.on_change(_send_change)
    gc.freeze()
    gc.enable()
    return serialize_json({"doc": content, "root_id": root.id, "version": bokeh_version})


def hear(event: str, value: str) -> None:
    """Take a patch of the document, or one of the shell's events."""
    with session.current().reporting():
        if event == "patch":
            _document.apply_json_patch(json.loads(value), setter=_FROM_PAGE)
        else:
            _shell.hear(event, **json.loads(value))


def _send_change(event: Any) -> None:
    if getattr(event, "setter", None) != _FROM_PAGE:
        serializer = Serializer(references=_document.models.synced_references, deferred=False)
        patch = {"events": serializer.encode([event])}
        _document.models.flush_synced(lambda model: not serializer.has_ref(model))
        js.page.patch(serialize_json(patch))
