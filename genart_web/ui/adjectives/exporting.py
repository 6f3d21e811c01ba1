"""Saving the chain's result at a photo's own size, for this photo or for others."""

import asyncio
import dataclasses

from genart_web.core.errors import InputError
from genart_web.core.export import Export
from genart_web.core.jobs import Engine
from genart_web.core.recipe import Attachment
from genart_web.darci.rendering import png_engine
from genart_web.imaging.pixels import Image
from genart_web.ui import session
from genart_web.ui.adjectives.records import Look
from genart_web.ui.host import Upload
from genart_web.ui.keeping import file_name
from genart_web.ui.kit import Box, FileDrop, Html, Viewer, button, html
from genart_web.ui.kit.photo import MAX_FILE_BYTES, Photo
from genart_web.ui.library import Artwork
from genart_web.ui.studio import Studio

MAX_PHOTOS = 30


class Exporting(Viewer):
    """The contents of the "Export" fold. It also makes "Download PNG" save the photo's own size."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._photo: Photo
        self._turn = asyncio.Lock()
        self._sizes = Html(classes="stack tight").on("small", self._small)
        studio.keep_bar.view.on("download", self._download)
        others = FileDrop("Apply this chain to other photos", self._others, "image/*", True)
        self.view = Box(self._sizes, others, classes="stack tight")

    def take(self, photo: Photo) -> None:
        """Note the photo that is being worked on."""
        self._photo = photo
        note = (
            f"Download PNG saves the photo's own {photo.full_width} × {photo.full_height} pixels."
        )
        rows = [html('<p class="small">{}</p>', note)]
        height, width = photo.image.shape[:2]
        if (width, height) != (photo.full_width, photo.full_height):
            rows.append(button(f"Save {width} × {height}", "small"))
        self._sizes.show(rows)

    async def _download(self, _: str) -> None:
        artwork, photo = self._artwork(), self._photo
        self._studio.finish(artwork)
        await self._save(artwork, photo.file, artwork.title)

    async def _small(self, _: str) -> None:
        artwork = self._artwork()
        await self._save(artwork, self._photo.image, f"{artwork.title} small")

    async def _others(self, files: list[Upload]) -> None:
        artwork = self._artwork()
        if len(files) > MAX_PHOTOS or any(file.size > MAX_FILE_BYTES for file in files):
            raise InputError(
                f"Give at most {MAX_PHOTOS} photos of {MAX_FILE_BYTES // 10**6} MB each."
            )
        for file in files:
            source = {"photo": Attachment(file.path.read_bytes()).fingerprint}
            recipe = dataclasses.replace(artwork.recipe, source=source)
            title = f"{file.name.rsplit('.', 1)[0]} {artwork.title}"
            with session.current().reporting():
                if not await self._save(dataclasses.replace(artwork, recipe=recipe), file, title):
                    return

    def _artwork(self) -> Artwork:
        if self._studio.keep_bar.artwork is None:
            raise InputError("Wait until the picture is finished, or stop the search.")
        return self._studio.keep_bar.artwork

    async def _save(self, artwork: Artwork, photo: Upload | Image, title: str) -> bool:
        """Export a photo, and say whether that came to its end. Exports take turns, so that only
        one large photo is ever in memory."""
        look, finished = Look.from_recipe(artwork.recipe), asyncio.Event()

        def noting_the_end(engine: Engine[Export]) -> Engine[Export]:
            yield from engine
            finished.set()

        async with self._turn:
            if isinstance(photo, Upload):
                with self._studio.working("Opening the photo"):
                    photo = (await session.current().host.decode(photo)).image
            engine = noting_the_end(png_engine(photo, look.chain, look.strength))
            del photo
            self._studio.export(engine, file_name(title, "png"), recipe=artwork.recipe)
            while self._studio.keep_bar.exporting:
                await asyncio.sleep(0.02)
        return finished.is_set()
