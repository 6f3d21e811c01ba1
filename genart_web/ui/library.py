"""What is kept in the browser's storage: finished pictures, work in progress and their files."""

import dataclasses
import json
import time
import uuid
from typing import Any

from genart_web.core.recipe import Attachment, Recipe
from genart_web.imaging.pixels import Image
from genart_web.ui.host import StorageError, Store

GALLERY, DRAFTS, ATTACHMENTS = "gallery", "drafts", "attachments"
PICTURE = "picture.png"
"""The attachment of a gallery record that is the picture itself."""
_DRAFTS_PER_STUDIO = 8


@dataclasses.dataclass(frozen=True)
class Artwork:
    """A finished picture. Its attachments are the visitor's files that its recipe needs."""

    image: Image
    recipe: Recipe
    title: str
    """A few words for the gallery and the file's name. Never the name of a visitor's file."""
    attachments: dict[str, Attachment] = dataclasses.field(default_factory=dict)
    link_note: str = ""
    """A sentence to show with a copied link, on what the link holds or lacks."""


@dataclasses.dataclass(frozen=True)
class Draft:
    """A studio's work in progress: plain JSON values, and whatever is large or binary."""

    state: dict[str, Any]
    attachments: dict[str, Attachment] = dataclasses.field(default_factory=dict)


@dataclasses.dataclass(frozen=True)
class Record:
    """A stored picture or draft, without its bytes."""

    key: str
    time: float
    content: dict[str, Any]
    fingerprints: dict[str, str]

    def to_json(self) -> str:
        """The text of the record in the store."""
        return json.dumps({"time": self.time, "content": self.content, "files": self.fingerprints})

    @classmethod
    def from_json(cls, key: str, text: str) -> "Record":
        """The inverse of `to_json`."""
        fields = json.loads(text)
        return cls(key, float(fields["time"]), dict(fields["content"]), dict(fields["files"]))


class Library:
    """An attachment is stored once, under its fingerprint, for as long as a record names it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.visit = uuid.uuid4().hex
        self.earlier_visits: list[str] = []

    async def records(self, collection: str) -> list[Record]:
        """Newest first."""
        texts = await self.store.texts(collection)
        found = [Record.from_json(key, text) for key, text in texts.items()]
        return sorted(found, key=lambda record: -record.time)

    async def attachments(self, record: Record) -> dict[str, Attachment]:
        """The files of a record."""
        found = {
            name: await self.store.read(ATTACHMENTS, key)
            for name, key in record.fingerprints.items()
        }
        return {name: Attachment(data) for name, data in found.items() if data is not None}

    async def write(
        self,
        collection: str,
        record: Record,
        files: dict[str, Attachment],
        data: bytes | None = None,
    ) -> None:
        """Store a record with its files, or else not at all."""
        before = (await self.store.texts(DRAFTS)).get(record.key) if collection == DRAFTS else None
        # The record goes first, so that another tab's tidying never takes its files for orphans.
        await self.store.put(collection, record.key, record.to_json(), data)
        try:
            stored = await self.store.texts(ATTACHMENTS) if files else {}
            for file in files.values():
                if file.fingerprint not in stored:
                    await self.store.put(ATTACHMENTS, file.fingerprint, "", file.data)
        except StorageError:
            await self.store.remove(collection, record.key)
            if before:
                await self.store.put(collection, record.key, before)
            raise

    async def keep(self, artwork: Artwork, png: bytes, thumbnail: bytes) -> None:
        """Add a picture to the gallery. The same recipe is kept once."""
        recipe = artwork.recipe.to_json()
        files = artwork.attachments | {PICTURE: Attachment(png)}
        key = Attachment(recipe.encode()).fingerprint
        content = {"title": artwork.title, "studio": artwork.recipe.studio, "recipe": recipe}
        await self.write(GALLERY, _record(key, content, files), files, thumbnail)

    async def keep_draft(self, studio: str, draft: Draft, unfinished: bool) -> None:
        """Replace this visit's draft. Those of other visits and tabs stay, up to a number."""
        content = {"studio": studio, "state": draft.state, "unfinished": unfinished}
        record = _record(f"{self.visit}/{studio}", content, draft.attachments)
        drafts = await self._drafts(studio)
        await self.write(DRAFTS, record, draft.attachments)
        # This tab's earlier visits are the first to go.
        others = sorted((d for d in drafts if d.key != record.key), key=self._is_this_tabs)
        surplus = others[_DRAFTS_PER_STUDIO - 1 :]
        for other in surplus:
            await self.store.remove(DRAFTS, other.key)
        if surplus or any(
            d.key == record.key and d.fingerprints != record.fingerprints for d in drafts
        ):
            await self.tidy()

    async def last_draft(self, studio: str) -> tuple[Draft, bool] | None:
        """This tab's draft or else the newest, and whether a run was under way in it."""
        drafts = await self._drafts(studio)
        for record in list(filter(self._is_this_tabs, drafts)) or drafts:
            draft = Draft(record.content["state"], await self.attachments(record))
            if draft.attachments.keys() == record.fingerprints.keys():
                return draft, record.content["unfinished"]
        return None

    async def tidy(self) -> None:
        """Delete the files that no record names."""
        stored = await self.store.texts(ATTACHMENTS)
        records = [*await self.records(GALLERY), *await self.records(DRAFTS)]
        named = {key for record in records for key in record.fingerprints.values()}
        for key in stored.keys() - named:
            await self.store.remove(ATTACHMENTS, key)

    def _is_this_tabs(self, draft: Record) -> bool:
        return draft.key.split("/")[0] in (self.visit, *self.earlier_visits)

    async def _drafts(self, studio: str) -> list[Record]:
        return [draft for draft in await self.records(DRAFTS) if draft.content["studio"] == studio]


def _record(key: str, content: dict[str, Any], files: dict[str, Attachment]) -> Record:
    return Record(
        key, time.time(), content, {name: file.fingerprint for name, file in files.items()}
    )
