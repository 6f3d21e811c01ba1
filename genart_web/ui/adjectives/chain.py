"""The chain on show, step by step. Each filter can be adjusted, moved or switched off."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from markupsafe import Markup

from genart_web.core.errors import InputError
from genart_web.darci import FILTERS, Gene, Genotype, previews
from genart_web.darci.genotype import MAX_FILTERS, STEPS
from genart_web.imaging.pixels import Image
from genart_web.ui import session
from genart_web.ui.adjectives.records import Link, switched_on
from genart_web.ui.kit import Html, Viewer, button, html
from genart_web.ui.kit.form import checkbox


class ChainEditor(Viewer):
    """Calls `on_edit` when the visitor changes `links`."""

    def __init__(self, on_edit: Callable[[], Any]) -> None:
        super().__init__()
        self.links: list[Link] = []
        self.edited = False
        self._on_edit = on_edit
        self._illustrated: tuple[Image, list[Link], float] | None = None
        self._open: int | None = None
        self._urls: list[str] = []
        self.view = Html(classes="stack tight").on("open", self._toggle).on("append", self._append)
        self.view.on("move", self._move).on("remove", self._remove).on("on", self._switch)
        for index in range(max(len(f.ranges) for f in FILTERS.values())):
            self.view.on(f"value{index}", partial(self._adjust, index))

    @property
    def genotype(self) -> Genotype:
        """The filters that are on."""
        return switched_on(self.links)

    def take(self, links: list[Link], edited: bool = False) -> None:
        """Start from another chain."""
        self.links, self.edited, self._open = list(links), edited, None
        self._illustrated = None

    async def illustrate(self, photo: Image, strength: float) -> None:
        """Show a small photo after each step."""
        links = list(self.links)
        done = self._illustrated
        if done and done[0] is photo and done[1:] == (links, strength):
            return
        genes = [None, *(link.gene if link.on else None for link in links)]
        pictures = await session.compute(previews.stages, photo, genes, strength)
        if links == self.links:
            self._illustrated = photo, links, strength
            self._urls = [session.picture_url(picture) for picture in pictures]
            self._draw()

    def _toggle(self, place: str) -> None:
        self._open = None if self._open == int(place) else int(place)
        self._draw()

    def _append(self, name: str) -> None:
        self.view.reset_fields()
        if len(self.links) == MAX_FILTERS:
            raise InputError(f"A chain holds at most {MAX_FILTERS} filters. Remove one first.")
        if name in FILTERS:
            self.links.append(Link(Gene(name, (0.65,) * len(FILTERS[name].ranges))))
            self._edited(len(self.links) - 1)

    def _move(self, by: str) -> None:
        if self._open is not None and 0 <= (place := self._open + int(by)) < len(self.links):
            self.links.insert(place, self.links.pop(self._open))
            self._edited(place)

    def _remove(self, _: str) -> None:
        if self._open is not None:
            del self.links[self._open]
            self._edited(None)

    def _switch(self, on: bool) -> None:
        if self._open is not None:
            self.links[self._open] = Link(self.links[self._open].gene, on)
            self._edited(self._open)

    def _adjust(self, index: int, value: float) -> None:
        if self._open is not None:
            name, old = self.links[self._open].gene
            values = tuple(value / STEPS if i == index else v for i, v in enumerate(old))
            self.links[self._open] = Link(Gene(name, values))
            self._edited(self._open)

    def _edited(self, place: int | None) -> None:
        self._open, self.edited = place, True
        self._draw()
        self._on_edit()

    def _draw(self) -> None:
        if not self._urls:
            return
        urls = self._urls + self._urls[-1:] * len(self.links)
        steps = [html('<div class="tile"><img src="{}" alt=""><span>Photo</span></div>', urls[0])]
        template = (
            '<button type="button" class="tile{0}" data-action="open" data-value="{1}" '
            'aria-pressed="{2}" aria-label="Step {3}: {4}" title="{4}"><img src="{5}" alt="">'
            "<span>{4}</span></button>"
        )
        for place, link in enumerate(self.links):
            pressed, title = str(place == self._open).lower(), FILTERS[link.gene.filter].title
            off = " off" * (not link.on)
            steps.append(html(template, off, place, pressed, place + 1, title, urls[place + 1]))
        strip = html('<div class="adjectives-chain">{}{}</div>', steps, _menu())
        self.view.show([strip, "" if self._open is None else self._editor(self._open)], self._urls)

    def _editor(self, place: int) -> Markup:
        link = self.links[place]
        chosen = FILTERS[link.gene.filter]
        template = (
            '<label class="field"><span class="caption">{0}</span>'
            '<input type="range" name="value{1}" '
            'aria-label="{0}" min="0" max="{2}" value="{3}" data-live></label>'
        )
        sliders = [
            html(template, name.replace("_", " ").capitalize(), index, STEPS, round(value * STEPS))
            for index, (name, value) in enumerate(zip(chosen.ranges, link.gene.values, strict=True))
        ]
        tools = [
            checkbox("on", "On", link.on),
            button("←", "move", -1, "quiet", enabled=place > 0, title="Move earlier"),
            button(
                "→", "move", 1, "quiet", enabled=place < len(self.links) - 1, title="Move later"
            ),
            button("Remove", "remove", kind="quiet"),
        ]
        return html(
            '<div class="adjectives-editor"><div class="row spread"><p><b>{}</b> '
            '<span class="soft">{}</span></p><div class="row">{}</div></div>'
            '<div class="adjectives-sliders">{}</div></div>',
            *(chosen.title, chosen.help, tools, sliders),
        )


@cache
def _menu() -> Markup:
    groups: dict[str, list[Markup]] = {}
    for name, chosen in FILTERS.items():
        groups.setdefault(chosen.group, []).append(
            html('<option value="{}">{}</option>', name, chosen.title)
        )
    options = [html('<optgroup label="{}">{}</optgroup>', *group) for group in groups.items()]
    template = (
        '<select name="append" aria-label="Add a filter"><option value="">Add…</option>{}</select>'
    )
    return html(template, options)
