"""What can be done with a finished picture: download it, export it, link to it, send it on."""

import asyncio
import re

import param

from genart_web.core.export import Export
from genart_web.core.jobs import Engine, Run
from genart_web.core.recipe import PNG_KEYWORD, Recipe
from genart_web.imaging import png, resample
from genart_web.ui import session
from genart_web.ui.kit import Html, Viewer, button, html
from genart_web.ui.kit.progress import Progress
from genart_web.ui.library import Artwork

_THUMBNAIL = 320
_PICTURE_STUDIOS = {"measure": "Measure", "adjectives": "Adjectives", "abstract": "Abstract"}


class KeepBar(Viewer):
    """The buttons under a studio's Start, and the progress of an export."""

    exporting = param.Boolean()

    def __init__(self) -> None:
        super().__init__()
        self.artwork: Artwork | None = None
        self._encoded: tuple[Artwork, bytes] | None = None
        self._export: tuple[asyncio.Future[None], Progress] | None = None
        self._link, self._has_had_one = "", False
        self.view = Html(classes="stack tight")
        self.view.on("download", self._download).on("link", self._copy_link).on("send", self._send)
        self.view.on("cancel", lambda _: self._export and self._export[0].cancel())

    def present(self, artwork: Artwork | None) -> None:
        """Make this the picture that the buttons act on."""
        self.artwork, self._link = artwork, ""
        self._draw()

    async def keep(self, artwork: Artwork) -> None:
        """Put a picture in the gallery."""
        thumbnail = await session.compute(resample.fit, artwork.image, _THUMBNAIL)
        small = await session.compute(png.encode, thumbnail)
        await session.current().library.keep(artwork, await self._png(artwork), small)

    def export(
        self, engine: Engine[Export], name: str, media_type: str, recipe: Recipe | None
    ) -> None:
        """Run an engine and save its file. A PNG carries `recipe`, or else that of the artwork."""
        if self._export:
            session.current().notify("Another export is under way. Wait for it, or cancel it.")
            return
        progress = Progress("Exporting")
        artwork = self.artwork
        recipe = recipe or (artwork.recipe if artwork else None)

        async def write() -> None:
            async for step in Run(engine, session.current().host.pool):
                progress.advance(step.progress)
                self._draw()
            data = (
                _with_recipe(step.data, recipe)
                if recipe and media_type == "image/png"
                else step.data
            )
            session.current().host.save(name, data, media_type)
            if artwork and media_type == "image/png":
                session.current().spawn(self.keep(artwork))

        def ended(_: object) -> None:
            self._export, self.exporting = None, False
            self._draw()

        self._export, self.exporting = (session.current().spawn(write()), progress), True
        self._export[0].add_done_callback(ended)
        self._draw()

    async def _png(self, artwork: Artwork) -> bytes:
        if not self._encoded or self._encoded[0] is not artwork:
            data = await session.compute(png.encode, artwork.image)
            self._encoded = artwork, _with_recipe(data, artwork.recipe)
        return self._encoded[1]

    async def _download(self, _: str) -> None:
        if artwork := self.artwork:
            name = file_name(artwork.title, "png")
            session.current().host.save(name, await self._png(artwork), "image/png")
            await self.keep(artwork)

    async def _copy_link(self, _: str) -> None:
        if self.artwork:
            recipe, tab = self.artwork.recipe, session.current()
            self._link = f"{tab.address}#/{recipe.studio}/{recipe.to_link()}"
            self._draw()
            words = ["Link copied." if await tab.host.copy(self._link) else "Copy the link shown."]
            if self.artwork and self.artwork.attachments:
                words.append("Your file is not in it, and will be asked for.")
            if self.artwork and self.artwork.link_note:
                words.append(self.artwork.link_note)
            if re.match(r"https?://(127\.0\.0\.1|localhost)\b", tab.address):
                words.append("This address works on this computer only.")
            tab.notify(" ".join(words))

    async def _send(self, studio: str) -> None:
        self.view.reset_fields()
        if studio and (artwork := self.artwork):
            tab = session.current()
            tab.sent = (
                studio,
                await tab.host.adopt(file_name(artwork.title, "png"), await self._png(artwork)),
            )

    def _draw(self) -> None:
        rows = []
        self._has_had_one |= bool(self.artwork)
        if self._has_had_one:  # They stay in place between pictures, so that nothing jumps.
            ready = bool(self.artwork)
            targets = {"": "Send to…", **_PICTURE_STUDIOS}
            options = [html('<option value="{}">{}</option>', *pair) for pair in targets.items()]
            send = html(
                '<select class="send" name="send" aria-label="Send to another studio"{}>'
                "{}</select>",
                " disabled" * (not ready),
                options,
            )
            download = button("Download PNG", "download", enabled=ready)
            link = button("Copy link", "link", kind="quiet", enabled=ready)
            rows.append(html('{}<div class="row spread">{}{}</div>', download, link, send))
        if self._link:
            rows.append(
                html('<input type="text" readonly aria-label="Link" value="{}">', self._link)
            )
        if self._export:
            rows += [self._export[1].markup(), button("Cancel export", "cancel")]
        self.view.show(rows)


def file_name(title: str, suffix: str) -> str:
    """A name that any file system takes.

    >>> file_name("Fiery, lonely / bee", "png")
    'fiery-lonely-bee.png'
    """
    return "-".join(re.findall(r"\w+", title.lower()) or ["picture"])[:80] + f".{suffix}"


def _with_recipe(data: bytes, recipe: Recipe) -> bytes:
    return png.with_text(data, PNG_KEYWORD, recipe.to_json())
