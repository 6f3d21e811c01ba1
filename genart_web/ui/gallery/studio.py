"""The wall of kept pictures, and what can be done with one or with all."""

import asyncio
import time
from collections import deque

from genart_web.core.errors import InputError
from genart_web.core.recipe import Attachment, Recipe
from genart_web.ui import session
from genart_web.ui.gallery import backup
from genart_web.ui.host import Upload
from genart_web.ui.keeping import file_name
from genart_web.ui.kit import Box, FileDrop, Html, Tile, Tiles, button, html
from genart_web.ui.library import ATTACHMENTS, GALLERY, PICTURE, Record
from genart_web.ui.studio import Studio

_PAGE = 40
_DELETED = "Deleted. Undo brings pictures back, the latest first."
_MOST_UNDOS = 30


class Gallery(Studio):
    """See `Studio`."""

    title = "Gallery"
    blurb = "Finished pictures are kept here, in this browser and nowhere else."
    runs = False

    def __init__(self) -> None:
        super().__init__()
        self._library = session.current().library
        self._records: list[Record] = []
        self._thumbnails: dict[str, str] = {}
        self._chosen: tuple[Record, bytes] | None = None
        self._deleted: deque[tuple[Record, dict[str, Attachment], bytes | None]]
        self._deleted = deque(maxlen=_MOST_UNDOS)
        self._studio, self._page = "", 0

        self._filters = Html(classes="row spread").on("filter", self._filter).on("page", self._turn)
        self._wall = Tiles(
            lambda key: self.preview("chosen", self._choose(key), "Opening"), "gallery-wall"
        )
        self._empty = Html(classes="gallery-empty stack tight")
        self._details = Html(classes="gallery-chosen stack tight")
        self._details.on("open", self._open).on("download", self._download).on(
            "delete", self._delete
        )
        self._all = (
            Html(classes="stack tight")
            .on("export", self._export)
            .on("ask", self._draw_all)
            .on("clear", self._clear)
        )
        self._draw_all()
        importer = FileDrop("Import an exported file", self.take_files, accept=".zip")
        self.arrange(
            stage=[self._filters, self._wall, self._empty],
            controls=[self._details],
            folds=[Box(self._all, importer, classes="stack tight")],
        )

    async def shown(self) -> None:
        with self.working("Opening"):
            self._records = await self._library.records(GALLERY)
            await self._draw_wall()
            keys = [record.key for record in self._listed()[self._page * _PAGE :]]
            kept = self._chosen and self._chosen[0].key in keys
            await self._choose(
                self._chosen[0].key if self._chosen and kept else next(iter(keys), "")
            )

    def _listed(self) -> list[Record]:
        return [
            record for record in self._records if self._studio in ("", record.content["studio"])
        ]

    async def _filter(self, studio: str) -> None:
        self._studio, self._page = studio, 0
        await self.shown()

    async def _turn(self, page: str) -> None:
        self._page = int(page)
        await self.shown()

    async def _draw_wall(self) -> None:
        studios = sorted({record.content["studio"] for record in self._records})
        self._studio = self._studio if self._studio in studios else ""
        listed = self._listed()
        last = max(len(listed) - 1, 0) // _PAGE
        page = self._page = min(self._page, last)
        shown = listed[page * _PAGE : (page + 1) * _PAGE]
        urls = await asyncio.gather(*(self._thumbnail(record.key) for record in shown))
        self._thumbnails = {record.key: url for record, url in zip(shown, urls, strict=True)}
        self._wall.show(
            [
                Tile(r.key, self._thumbnails[r.key], r.content["title"], captioned=True)
                for r in shown
            ]
        )

        chips = [
            button(name.title() or "All", "filter", name, "chip", pressed=name == self._studio)
            for name in ["", *studios]
        ]
        pager = [
            button("Newer", "page", page - 1, "quiet", enabled=page > 0),
            html('<span class="small">{} of {}</span>', page + 1, last + 1),
            button("Older", "page", page + 1, "quiet", enabled=page < last),
        ]
        rows = [html('<div class="row">{}</div>', row) for row in (chips, pager * bool(last))]
        self._filters.show(rows * bool(shown))
        invitation = (
            '<h2>Nothing here yet</h2><p class="soft">Make a picture in '
            '<a href="#/evolve">Evolve</a>, or in any other studio, and it will hang here.</p>'
        )
        self._empty.show("" if shown else html(invitation))

    async def _thumbnail(self, key: str) -> str:
        if key in self._thumbnails:
            return self._thumbnails[key]
        return session.current().host.publish(
            await self._library.store.read(GALLERY, key) or b"", "image/png"
        )

    async def _choose(self, key: str) -> None:
        record = next((record for record in self._records if record.key == key), None)
        data = record and await self._library.store.read(ATTACHMENTS, record.fingerprints[PICTURE])
        self._wall.mark([key])
        self._chosen = (record, data) if record and data else None
        if not (record and data):
            self._details.show("")
            return
        url = session.current().host.publish(data, "image/png")
        template = (
            '<img src="{url}" alt="{title}"><h2>{title}</h2><p class="small">{when}</p>{open}'
            '<div class="row fill">{others}</div>'
        )
        markup = html(
            template,
            url=url,
            title=record.content["title"],
            when=time.strftime("%d %B %Y, %H:%M", time.localtime(record.time)),
            open=button(f"Open in {record.content['studio'].title()}", "open", kind="primary"),
            others=[button("Download PNG", "download"), button("Delete", "delete")],
        )
        self._details.show(markup, hold=[url])

    async def _open(self, _: str) -> None:
        if self._chosen:
            record = self._chosen[0]
            recipe, files = (
                Recipe.from_json(record.content["recipe"]),
                await self._library.attachments(record),
            )
            files.pop(PICTURE, None)
            session.current().sent = recipe.studio, (recipe, files)

    def _download(self, _: str) -> None:
        if self._chosen:
            record, data = self._chosen
            session.current().host.save(
                file_name(record.content["title"], "png"), data, "image/png"
            )

    async def _delete(self, _: str) -> None:
        if not self._chosen:
            return
        record, library = self._chosen[0], self._library
        files, thumbnail = (
            await library.attachments(record),
            await library.store.read(GALLERY, record.key),
        )
        await library.store.remove(GALLERY, record.key)
        self._deleted.append((record, files, thumbnail))
        self._offer_undo()
        await self.shown()
        await library.tidy()

    def _offer_undo(self) -> None:
        session.current().notify(_DELETED, action=("Undo", self._undo))

    async def _undo(self) -> None:
        try:
            await self._library.write(GALLERY, *self._deleted[-1])
            self._deleted.pop()
        finally:
            if self._deleted:
                self._offer_undo()
        await self.shown()

    def _draw_all(self, asking: str = "") -> None:
        rows = [html("<h2>Everything in this browser</h2>")]
        if asking:
            warning = (
                "Delete all pictures, photos, recordings, taught words and work in progress? "
                "This cannot be undone."
            )
            choices = [button("Delete it all", "clear"), button("Keep it", "ask")]
            rows.append(
                html(
                    '<p class="error" role="alert">{}</p><div class="row fill">{}</div>',
                    warning,
                    choices,
                )
            )
        else:
            note = "The export holds your own photos and recordings too, so share it with care."
            choices = [
                button("Export everything", "export"),
                button("Clear everything", "ask", "yes"),
            ]
            rows.append(
                html('<p class="small">{}</p><div class="row fill">{}</div>', note, choices)
            )
        self._all.show(rows)

    def _export(self, _: str) -> None:
        async def write() -> None:
            with self.working("Exporting") as progress:
                name = time.strftime("genart-web-%Y-%m-%d.zip")
                await backup.export(
                    self._library, session.current().host, name, self.reporter(progress)
                )

        if not self.previewing("export"):
            self.preview("export", write())

    async def take_files(self, files: list[Upload]) -> None:
        if len(files) > 1:
            raise InputError("Import one exported file at a time.")
        try:
            with self.working("Importing") as progress:
                added = await backup.restore(self._library, files[0], self.reporter(progress))
        finally:
            await self.shown()
        session.current().notify(f"Imported {added} new picture{'s' * (added != 1)}.")

    async def _clear(self, _: str) -> None:
        await self._library.store.clear()
        session.current().host.tell("reload")
