"""Breeding by hand: the grid of children, and the buttons that breed from it."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from genart_web.core.errors import InputError
from genart_web.gp import breeding
from genart_web.gp.framing import Framed
from genart_web.ui import session
from genart_web.ui.evolve.lineage import SIZE, Generation, Lineage
from genart_web.ui.evolve.thumbnails import Thumbnails
from genart_web.ui.kit import Box, Controls, Html, button, html

if TYPE_CHECKING:
    from genart_web.ui.evolve.studio import EvolveStudio

_CELL = (
    '<div class="cell{shown}"><button type="button" class="tile" data-action="favour" '
    'data-value="{place}" aria-pressed="{favourite}" aria-label="Picture {number}">'
    '<img src="{url}" alt="" draggable="false"></button>'
    '<button type="button" class="lock" data-action="lock" data-value="{place}" '
    'aria-pressed="{locked}" aria-label="Lock picture {number}" title="Keep it in its place">'
    '<svg viewBox="0 0 16 16" aria-hidden="true">'
    '<rect x="3.5" y="7" width="9" height="6.5" rx="1.2"/>'
    '<path d="{shackle}"/></svg></button></div>'
)
_SHUT, _OPEN = "M5.5 7V5a2.5 2.5 0 0 1 5 0v2", "M5.5 7V4a2.5 2.5 0 0 1 5 0"


class ByHand:
    """One of the studio's two sources of pictures. `Automatic` is the other."""

    live = False

    def __init__(self, studio: "EvolveStudio") -> None:
        self._studio = studio
        self.lineage = Lineage()
        self.controls = Controls(breeding.Breeding())
        self._litters = 0
        self._job: Callable[..., list[Framed]] = breeding.children
        self._edited: Framed | None = None
        self._thumbnails = Thumbnails()
        self._grid = Html(classes="evolve-litter").on("favour", self._favour).on("lock", self._lock)
        self._steps = Html(classes="stack tight evolve-footing").on("step", self._step)
        self._steps.on("breed", lambda _: self._next(breeding.children))
        self.view = Box(self._grid, self._steps, classes="evolve-nursery")
        self._others = Html(classes="stack tight")
        self._others.on("recolour", lambda _: self._next(breeding.recoloured))
        self._others.on("strangers", lambda _: self._next(breeding.strangers))
        self._others.on("hand over", lambda _: studio.evolve_from(self.lineage.now.parents))
        self._others.show(
            [
                html(
                    '<div class="row fill">{}{}</div>',
                    button("Recolour", "recolour"),
                    button("Start afresh", "strangers"),
                ),
                button("Evolve favourites automatically", "hand over"),
            ]
        )
        self.panel = Box(self.controls.form("wildness"), self._others)

    @property
    def current(self) -> Framed:
        """The picture for the large view."""
        return self.lineage.now.pictures[self.lineage.now.shown]

    def found(self, pictures: Sequence[Framed]) -> None:
        """Begin with these pictures, the first being on show."""
        distinct = list(dict.fromkeys(pictures))
        self.lineage.add(
            Generation(tuple(distinct[place % len(distinct)] for place in range(SIZE)))
        )

    def adopt(self, framed: Framed) -> None:
        """Bring a picture in as a favourite, where it displaces no other favourite if it can."""
        now = self.lineage.now
        if framed in now.pictures:
            place = now.pictures.index(framed)
            self._change(shown=place, favourites=now.favourites | {place})
        else:
            place = min(range(SIZE), key=lambda p: (p in now.locked, p in now.favourites))
            joined = now.with_picture(place, framed)
            self.lineage.add(dataclasses.replace(joined, favourites=now.favourites | {place}))

    def end_series(self) -> None:
        """Make the next edit a step of its own."""
        self._edited = None

    def alter(self, framed: Framed) -> None:
        """Reframe or edit the current picture. A series of edits is one step to go back over."""
        now, before = self.lineage.now, self.current
        edited = framed.genome != before.genome
        if edited and before != self._edited:
            self.lineage.add(now)
        if edited or before == self._edited:
            self._edited = framed
        self.lineage.now = now.with_picture(now.shown, framed)

    def _change(self, **changes: Any) -> None:
        self.lineage.now = dataclasses.replace(self.lineage.now, **changes)

    def _favour(self, place: str) -> None:
        self._change(shown=int(place), favourites=self.lineage.now.favourites ^ {int(place)})
        self._draw_grid()
        self._studio.show_current()

    def _lock(self, place: str) -> None:
        self._change(locked=self.lineage.now.locked ^ {int(place)})
        self._draw_grid()
        if self._studio.previewing("breed"):  # The children on their way are for other places.
            self._studio.drop_previews()
            self._next(self._job)

    def _step(self, by: str) -> None:
        self.lineage.step(int(by))
        self._studio.refresh()

    def _next(self, job: Callable[..., list[Framed]]) -> None:
        now, self._job = self.lineage.now, job
        if not now.free:
            raise InputError("Every picture is locked, so there is no room. Unlock some first.")
        self._litters += 1
        seed = (self._studio.controls.value.seed * 100_003 + self._litters) % 2**32
        settings = dataclasses.replace(self.controls.value, count=len(now.free), seed=seed)

        async def born() -> None:
            self.lineage.add(now.followed_by(await session.compute(job, now.parents, settings)))
            self._studio.refresh()
            session.current().touched = True

        # The workers are wanted for the children now, and not for polishing their parents.
        self._studio.drop_previews()
        self._studio.preview("breed", born(), "Breeding")
        self._draw_grid()

    async def draw(self) -> None:
        """Draw the grid: roughly at once, and then smoothly."""
        at = self.lineage.at
        near = self.lineage.generations[max(at - 2, 0) : at + 3]
        self._thumbnails.keep_only(picture.flat for one in near for picture in one.pictures)
        genomes = [picture.flat for picture in self.lineage.now.pictures]
        for smooth in (False, True):
            with self._studio.working("Drawing"):
                await self._thumbnails.make(genomes, smooth)
            self._draw_grid()

    def _draw_grid(self) -> None:
        now, lineage = self.lineage.now, self.lineage
        urls = [self._thumbnails.urls.get(picture.flat) for picture in now.pictures]
        if all(urls):
            cells = [
                html(
                    _CELL,
                    place=place,
                    number=place + 1,
                    url=url,
                    shown=" shown" * (place == now.shown),
                    favourite=str(place in now.favourites).lower(),
                    locked=str(place in now.locked).lower(),
                    shackle=_SHUT if place in now.locked else _OPEN,
                )
                for place, url in enumerate(urls)
            ]
            self._grid.show(cells, hold=urls)
        count = len(now.favourites)
        hint = f"{count} favourite{'s' * (count > 1)}" if count else "Click your favourites"
        if self._studio.previewing("breed"):
            hint = "Breeding…"
        self._steps.show(
            [
                html(
                    '<div class="evolve-steps">{}{}{}</div>',
                    button("Back", "step", -1, enabled=lineage.at > 0),
                    button("Breed", "breed", kind="primary"),
                    button("Forward", "step", 1, enabled=lineage.at < len(lineage.generations) - 1),
                ),
                html(
                    '<p class="small row spread" role="status">'
                    "<span>Generation {} of {}</span> <span>{}</span></p>",
                    *(lineage.at + 1, len(lineage.generations), hint),
                ),
            ]
        )

    def saved(self) -> dict[str, Any]:
        """The whole lineage, for a draft."""
        return {
            "generations": [generation.saved for generation in self.lineage.generations],
            "at": self.lineage.at,
            "wildness": self.controls.value.wildness,
            "litters": self._litters,
        }

    def restore(self, state: dict[str, Any]) -> None:
        """The inverse of `saved`."""
        self.lineage = Lineage(list(map(Generation.restored, state["generations"])), state["at"])
        self.controls.update(wildness=state["wildness"])
        self._litters = state["litters"]
