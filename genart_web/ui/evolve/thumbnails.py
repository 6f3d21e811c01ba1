"""Small pictures of genomes, drawn by the workers: rough during a run, and smooth after it."""

from collections.abc import Iterable

from genart_web.gp.export import each_drawn
from genart_web.gp.genome import Genome
from genart_web.gp.rendering import Canvas
from genart_web.ui import session

_ROUGH, _SMOOTH = (Canvas(112, 112), 1), (Canvas(176, 176), 2)


class Thumbnails:
    """Addresses of pictures, by genome."""

    def __init__(self) -> None:
        self.urls: dict[Genome, str] = {}
        self._smooth: set[Genome] = set()

    async def make(self, genomes: Iterable[Genome], smooth: bool) -> None:
        """Draw those that are missing."""
        missing = [
            g for g in dict.fromkeys(genomes) if g not in (self._smooth if smooth else self.urls)
        ]
        images = await session.complete(each_drawn(missing, *(_SMOOTH if smooth else _ROUGH)))
        for genome, image in zip(missing, images, strict=True):
            if smooth or genome not in self._smooth:
                self.urls[genome] = session.picture_url(image)
        self._smooth.update(missing * smooth)

    def keep_only(self, genomes: Iterable[Genome]) -> None:
        """Let the others go."""
        self.urls = {genome: self.urls[genome] for genome in genomes if genome in self.urls}
        self._smooth &= self.urls.keys()
