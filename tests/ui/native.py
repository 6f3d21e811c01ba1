"""The whole interface without a browser: an in-process host, and a visitor who reads its markup."""

import asyncio
import base64
import pickle
import uuid
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
from bokeh.document import Document
from PIL import Image, ImageOps, UnidentifiedImageError

from genart_web.ui.host import Decoded, StorageError, Upload, unreadable_picture
from genart_web.ui.kit import Fold, Html, Viewer
from genart_web.ui.shell import Shell


class MemoryStore:
    def __init__(self):
        self.records = {}
        self.room = float("inf")

    async def put(self, collection, key, text, data=None):
        if len(text) + len(data or b"") > self.room:
            raise StorageError(full=True)
        self.records[collection, key] = text, data

    async def texts(self, collection):
        return {key: text for (c, key), (text, _) in self.records.items() if c == collection}

    async def read(self, collection, key):
        return self.records.get((collection, key), (None, None))[1]

    async def remove(self, collection, key):
        self.records.pop((collection, key), None)

    async def collections(self):
        return sorted({collection for collection, _ in self.records})

    async def clear(self):
        self.records.clear()


class LocalHost:
    """Jobs and results are pickled, as between the browser's workers."""

    def __init__(self, folder, store, earlier):
        self.pool, self.store = self, store
        self.folder, self.earlier, self.visit = folder, earlier, uuid.uuid4().hex
        self.saved, self.told, self.copied = [], [], None
        self.on_navigate = None

    async def submit(self, job):
        await asyncio.sleep(0)
        return pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(job))()))

    def publish(self, data, media_type):
        return f"data:{media_type};base64,{base64.b64encode(data).decode()}"

    def save(self, name, data, media_type):
        self.saved.append((name, self.pieces if data is None else data))

    def save_piece(self, data):
        self.pieces = b"" if data is None else self.pieces + data

    async def decode(self, file, longest=None):
        try:
            upright = ImageOps.exif_transpose(Image.open(file.path)).convert("RGBA")
        except (UnidentifiedImageError, OSError):
            raise unreadable_picture(file, None) from None
        image = Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright)
        image.thumbnail((longest or 10**6,) * 2)
        return Decoded(np.array(image.convert("RGB")), *upright.size)

    async def adopt(self, name, data):
        path = self.folder / uuid.uuid4().hex
        path.write_bytes(data)
        return Upload(name, len(data), path)

    async def copy(self, text):
        self.copied = text
        return True

    def tell(self, service, **arguments):
        self.told.append((service, arguments))
        if service == "navigate":
            self.on_navigate(arguments["studio"])

    async def whereabouts(self):
        return {"address": "http://site.test/", "current": self.visit, "earlier": self.earlier}


class _Elements(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.all, self._open = [], []
        self.text = []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        element = {
            "tag": tag,
            "text": "",
            **dict(attributes),
            "parent": self._open[-1] if self._open else None,
        }
        self.all.append(element)
        if tag not in ("input", "img", "br"):
            self._open.append(element)

    def handle_endtag(self, tag):
        if self._open and self._open[-1]["tag"] == tag:
            self._open.pop()

    def handle_data(self, data):
        self.text.append(data)
        for element in self._open:
            element["text"] += data


class Tab:
    """A visitor. Each action waits until all the work that it set off is done, unless `wait=False`.

    Every fold is opened as it is met. Unexpected errors fail the test; `problems` are the notices.
    """

    def __init__(self, folder, store=None, earlier=()):
        self.loop = asyncio.new_event_loop()
        self.host = LocalHost(folder, store or MemoryStore(), list(earlier))
        self.shell = Shell(self.host)
        self.host.on_navigate = lambda studio: self.shell.hear("open", studio=studio)
        self.document = Document()
        self.document.add_root(self.shell.view.get_root(self.document))

    def do(self, action, wait=True):
        """Call a function within the event loop."""

        async def act():
            action()
            await asyncio.sleep(0)

        self.loop.run_until_complete(act())
        if wait:
            self.until(self._quiet)
        return self

    def _quiet(self):
        idle = {s._run for s in self.shell.studios.values() if s._paused}
        return not self.shell.session.tasks - idle

    def until(self, condition, seconds=120):
        async def wait():
            streak = 0
            while streak < (3 if condition == self._quiet else 1):
                await asyncio.sleep(0)
                streak = streak + 1 if condition() else 0

        self.loop.run_until_complete(asyncio.wait_for(wait(), seconds))
        assert not [text for text in self.problems if text.startswith("Something went wrong")]

    def open(self, studio, code=""):
        """Open a studio, or a link's recipe in it, and return the `Studio`."""
        self.do(lambda: self.shell.hear("open", studio=studio, code=code))
        return self.shell.studios[studio]

    def reloaded(self):
        """This tab after a reload: the same storage, and nothing else."""
        self.do(lambda: self.shell.hear("hidden"), wait=False)
        self.loop.run_until_complete(asyncio.sleep(0.01))
        self.close()
        return Tab(self.host.folder, self.host.store, [self.host.visit, *self.host.earlier])

    def close(self):
        if not self.loop.is_closed():
            for task in asyncio.all_tasks(self.loop):
                task.cancel()
            self.loop.run_until_complete(asyncio.sleep(0))
            self.loop.close()

    def components(self, view=None):
        view = self.shell.view if view is None else view
        while isinstance(view, Viewer):
            view = view.__panel__()
        if view.visible:
            if isinstance(view, Html):
                yield view
            if isinstance(view, Fold):
                view.open = True
            for child in getattr(view, "objects", ()):
                yield from self.components(child)

    def elements(self, tag=None):
        """Pairs of a component and the attributes of an element that is on show."""
        found = []
        self.do(lambda: found.extend(self.components()), wait=False)
        return [(c, e) for c in found for e in _Elements(c.markup).all if tag in (None, e["tag"])]

    @property
    def text(self):
        found = []
        self.do(lambda: found.extend(self.components()), wait=False)
        return " ".join(text for c in found for text in _Elements(c.markup).text)

    @property
    def problems(self):
        return [notice.text for notice in self.shell.session.notices if notice.problem]

    @property
    def buttons(self):
        return [_name(e) for _, e in self.elements("button") if "disabled" not in e]

    def send(self, component, name, value, wait=True):
        """Report an event as html.js would."""
        return self.do(lambda: component._handle_msg({"name": name, "value": value}), wait)

    def click(self, name, wait=True):
        found = [
            (c, e) for c, e in self.elements("button") if _name(e) == name and "disabled" not in e
        ]
        assert found, f"no button {name!r} among {self.buttons}"
        component, element = found[0]
        return self.send(component, element["data-action"], element.get("data-value", ""), wait)

    def fill(self, label, value, wait=True):
        """Set the field with that label or name. A menu takes an option's value."""
        for component, e in self.elements():
            labels = (
                e.get("aria-label"),
                e.get("name"),
                e["parent"] and e["parent"]["text"].strip(),
            )
            if e["tag"] in ("input", "select", "textarea") and label in labels:
                return self.send(component, e["name"], value, wait)
        raise AssertionError(f"no field {label!r}")

    def drop(self, *files, wait=True):
        """Drop paths, or pairs of a name and bytes, on the page."""
        described = []
        for file in files:
            name, data = (file.name, file.read_bytes()) if isinstance(file, Path) else file
            upload = self.loop.run_until_complete(self.host.adopt(name, data))
            described.append({"name": name, "size": upload.size, "path": str(upload.path)})
        return self.do(lambda: self.shell.hear("files", files=described), wait)

    def download(self, name="Download PNG"):
        """Press a button, and return the bytes of the file that it saves."""
        before = len(self.host.saved)
        self.click(name)
        assert len(self.host.saved) == before + 1, self.problems
        return self.host.saved[-1][1]

    def link(self):
        """The studio and the code of the picture's link."""
        self.click("Copy link")
        return self.host.copied.split("#/")[1].split("/")


def _name(element):
    return element.get("aria-label") or element["text"].strip()
