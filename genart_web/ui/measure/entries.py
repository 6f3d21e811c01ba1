"""One picture of the set: where its pixels come from, and its scores so far."""

import dataclasses
import uuid
from typing import Any

from genart_web.core.errors import InputError, quoted
from genart_web.core.recipe import Attachment
from genart_web.imaging import resample
from genart_web.imaging.pixels import Image
from genart_web.measures import MEASURES, pad
from genart_web.measures.survey import Survey, surveyed
from genart_web.ui import session
from genart_web.ui.host import Upload
from genart_web.ui.kit.photo import MAX_FILE_BYTES

_COMPARED_BYTES = 2**16


@dataclasses.dataclass(eq=False)
class Entry:
    """Its pixels are not held, but decoded again when they are needed."""

    name: str
    file: Upload | None = None
    """None for a drawing, and for a file that was not kept over a reload."""
    file_size: int = 0
    sample: str = ""
    strokes: tuple[pad.Stroke, ...] | None = None
    size: tuple[int, int] = (0, 0)
    """Width and height, as it was last measured."""
    scores: dict[str, tuple[list[Any], float]] = dataclasses.field(default_factory=dict)
    """By measure: the `Survey.basis` of the score, and the score."""
    thumbnail: Attachment | None = None
    url: str = ""
    kept: Attachment | None = None
    """The file's bytes, where they are to survive a reload."""
    key: str = dataclasses.field(default_factory=lambda: uuid.uuid4().hex[:10])

    @property
    def at_hand(self) -> bool:
        """Whether its pixels can be had."""
        return self.file is not None or self.strokes is not None

    def begins_like(self, file: Upload) -> bool:
        """Tells two files of one name and size apart, unless a reload has let its own go."""
        try:
            return not self.file or self.file.head(_COMPARED_BYTES) == file.head(_COMPARED_BYTES)
        except OSError:  # Its own has been saved again since.
            return True

    def score(self, name: str, survey: Survey) -> float | None:
        """Its score under these settings, if that is known."""
        basis, value = self.scores.get(name, (None, None))
        return value if basis == survey.basis(name) else None

    def missing(self, survey: Survey) -> list[str]:
        """The measures that it has no `score` for."""
        return [name for name in MEASURES if self.score(name, survey) is None]

    async def pixels(self, longest: int) -> Image:
        """The picture at the size at which it is measured, or `InputError`."""
        if self.strokes is not None:
            image = await session.compute(pad.drawn, self.strokes)
            return (
                image
                if longest >= pad.SIDE
                else await session.compute(resample.fit, image, longest)
            )
        assert self.file
        if self.file_size > MAX_FILE_BYTES:
            raise InputError(
                f"{quoted(self.name)} is over the limit of {MAX_FILE_BYTES // 10**6} MB."
            )
        return (await session.current().host.decode(self.file, longest)).image

    async def measure(self, image: Image, survey: Survey) -> None:
        """Fill in the `missing` scores."""
        if names := self.missing(survey):
            found, thumbnail = await session.compute(surveyed, image, survey, names, not self.url)
            self.scores |= {name: (survey.basis(name), value) for name, value in found.items()}
            self.size = image.shape[1], image.shape[0]
            if not self.url:
                self.show_as(Attachment(thumbnail))

    def show_as(self, thumbnail: Attachment) -> None:
        """Give it its thumbnail."""
        self.thumbnail = thumbnail
        self.url = session.current().host.publish(thumbnail.data, "image/png")


def formatted(value: float | None) -> str:
    """A score as it is shown.

    >>> [formatted(value) for value in (0.456, -0.001, 191.6, None)]
    ['0.46', '0.00', '192', '–']
    """
    return (
        "–"
        if value is None
        else f"{value:z.{2 if abs(value) < 10 else 1 if abs(value) < 100 else 0}f}"
    )
