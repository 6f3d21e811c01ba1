"""Choosing the photo that a studio works on: a sample, or the visitor's own."""

import asyncio
import dataclasses
from collections.abc import Awaitable, Callable
from typing import Any

from genart_web import samples
from genart_web.core.errors import InputError, quoted
from genart_web.core.recipe import Attachment
from genart_web.imaging.pixels import Image
from genart_web.ui import session
from genart_web.ui.host import Upload
from genart_web.ui.kit import Box, FileDrop, Tile, Tiles, Viewer
from genart_web.ui.studio import Studio

MAX_FILE_BYTES = 200 * 10**6
_INVITATION = "Drop, paste or choose a photo"


@dataclasses.dataclass(frozen=True)
class Photo:
    """A photo at working size. `host.decode(photo.file)` gives it at its own."""

    image: Image
    full_width: int
    full_height: int
    file: Upload
    source: dict[str, Any]
    """For `Recipe.source`."""
    attachments: dict[str, Attachment]
    """For an `Artwork` or a `Draft`."""

    @property
    def sample(self) -> str | None:
        """Its name in `samples.PHOTOS`, or None for the visitor's own."""
        return self.source.get("sample")


class PhotoPicker(Viewer):
    """Holds `photo`, and awaits `on_photo(photo)` whenever another is chosen."""

    def __init__(
        self, studio: Studio, on_photo: Callable[[Photo], Awaitable[Any]], longest: int
    ) -> None:
        super().__init__()
        self.photo: Photo
        self._studio, self._on_photo, self._longest = studio, on_photo, longest
        self._awaited: asyncio.Future[Photo] | None = None
        self._fingerprint = ""
        publish = session.current().host.publish
        self._samples = [
            Tile(name, publish(photo.path.read_bytes(), "image/jpeg"), photo.title)
            for name, photo in samples.PHOTOS.items()
        ]
        self._tiles = Tiles(lambda name: studio.load(self.choose_sample(name)), "samples")
        self._drop = FileDrop(_INVITATION, self.take, accept="image/*,.heic,.heif")
        self.view = Box(self._tiles, self._drop, classes="stack tight")

    async def choose_sample(self, name: object) -> None:
        """Make a sample the photo."""
        if not isinstance(name, str) or name not in samples.PHOTOS:
            raise InputError(f"There is no sample photo called {quoted(name)}.")
        path = samples.PHOTOS[name].path
        await self._choose(await self._read(Upload(path.name, path.stat().st_size, path), name))

    async def take(self, files: list[Upload]) -> None:
        """Open the first of the visitor's files. One that cannot be read disturbs nothing."""
        awaited = self._awaited
        with self._studio.working("Opening the photo"):
            photo = await self._read(files[0])
        if awaited is None or awaited.done():
            self._studio.load(self._choose(photo))
        elif photo.source["photo"] == self._fingerprint:
            awaited.set_result(photo)
        else:
            anyway = (
                "Use it anyway",
                lambda: None if awaited.done() else awaited.set_result(photo),
            )
            words = f"{quoted(files[0].name)} is not the photo that this recipe was made from."
            session.current().notify(words, problem=True, action=anyway)

    async def restore(self, source: dict[str, Any], attachments: dict[str, Attachment]) -> None:
        """Choose the photo of a recipe or a draft, asking for it if it is not at hand."""
        if "photo" not in source:
            await self.choose_sample(source.get("sample"))
        elif "photo" in attachments:
            file = await session.current().host.adopt("photo", attachments["photo"].data)
            await self._choose(await self._read(file))
        elif source["photo"] == self.photo.source.get("photo"):
            await self._choose(self.photo)
        else:
            self._awaited, self._fingerprint = (
                asyncio.get_running_loop().create_future(),
                source["photo"],
            )
            self._drop.say("Drop or choose this recipe's photo")
            try:
                photo = await self._studio.ask(
                    "This recipe needs its photo, which no link or PNG holds. Open it to go on.",
                    self._awaited,
                )
            finally:
                self._drop.say(_INVITATION)
            await self._choose(photo)

    async def _read(self, file: Upload, sample: str | None = None) -> Photo:
        if file.size > MAX_FILE_BYTES:
            raise InputError(
                f"{quoted(file.name)} is over the limit of {MAX_FILE_BYTES // 10**6} MB."
            )
        found = await session.current().host.decode(file, self._longest)
        attachments = {} if sample else {"photo": Attachment(file.path.read_bytes())}
        source = {"sample": sample} if sample else {"photo": attachments["photo"].fingerprint}
        return Photo(found.image, found.full_width, found.full_height, file, source, attachments)

    async def _choose(self, photo: Photo) -> None:
        self.photo = photo
        self._tiles.show(self._samples, [photo.sample or ""])
        await self._on_photo(photo)
