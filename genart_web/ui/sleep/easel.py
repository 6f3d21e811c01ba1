"""The stage: the drawing, the scrubber under it, and the charts that answer the pointer."""

import asyncio
import dataclasses
import math
import time
from collections import Counter
from typing import Any

import numpy as np
from markupsafe import Markup

from genart_web import eeg, kants
from genart_web.eeg.wording import duration_text
from genart_web.imaging.pixels import Image
from genart_web.kants import picture
from genart_web.ui import session
from genart_web.ui.kit import Box, Html, Picture, button, html
from genart_web.ui.kit.form import checkbox, select
from genart_web.ui.library import Artwork
from genart_web.ui.sleep.charts import Charts
from genart_web.ui.sleep.classes import meaning
from genart_web.ui.sleep.night import row_word
from genart_web.ui.sleep.plan import ALL, MIX, ONE, View
from genart_web.ui.sleep.run import Painting
from genart_web.ui.studio import Studio

_FRAME_SECONDS = 0.25
_PURITY_POINTS = 11
_MOST_MARKED = 25
_CHANNELS = ("red", "green", "blue")


class Easel:
    """Shows a `Painting`, and presents whatever is on show to the studio."""

    def __init__(self, studio: Studio) -> None:
        self._studio = studio
        self.painting: Painting | None = None
        self.wanted = View()
        """What the visitor asked to see. `view` is the nearest that the painting has."""
        self.growing = False
        self._image: Image | None = None
        self._shown_at = -math.inf
        self._charted: tuple[Painting, int] | None = None
        self._purities: dict[int, tuple[list[int], list[float]]] = {}

        self.picture = Picture("The drawing that the ants have painted")
        self.picture.view.on("point", self.point).on("pick", self._pick)
        self.charts = Charts(self.find_row, self.scrub)
        self.bar = Html(classes="stack tight")
        self.bar.on("iteration", self.scrub).on(
            "play", lambda _: studio.preview("view", self._play())
        )
        self.bar.on("ants", lambda on: self.change(ants=on))
        self.bar.on("mode", lambda mode: self.change(mode=mode))
        for key in ("night", *_CHANNELS):
            self.bar.on(key, lambda value, key=key: self.change(**{key: int(value)}))  # type: ignore[misc]
        self.flags = Html(classes="sleep-flags")
        drawing = Box(self.picture, self.bar, self.flags, classes="sleep-drawing")
        self.stage = Box(drawing, self.charts, classes="sleep-easel")

    @property
    def view(self) -> View:
        """What is on show."""
        assert self.painting is not None
        return self.painting.fitted(self.wanted)

    def clear(self, image: Image | None = None, caption: str = "") -> None:
        """Forget the painting, and show `image` in its place."""
        self.painting, self._charted, self.growing = None, None, False
        self._studio.drop_previews()
        self._studio.present(None)
        self.bar.show("")
        self.charts.view.param.update(visible=image is not None, classes="sleep-charts sleep-early")
        if image is None:
            self.picture.view.show(html('<div class="room"><p class="soft">{}</p></div>', caption))
        else:
            self.picture.show(image, caption)

    def grow(self, painting: Painting) -> None:
        """Show the latest iteration of a run, unless one was shown a moment ago."""
        if painting is not self.painting or not self.growing:
            self._studio.drop_previews()
            self._studio.present(None)
            self.painting, self.growing, self._shown_at = painting, True, -math.inf
            self.charts.view.param.update(visible=True, classes="sleep-charts")
            self.charts.show_purity([], [], 0)
        self._purities = {}
        if time.monotonic() - self._shown_at > _FRAME_SECONDS:
            self._sketch()

    async def settle(self) -> Artwork:
        """Show the view at full size, and present it."""
        painting, self.growing = self.painting, False
        assert painting is not None
        while True:
            view = self.view
            self._sketch()
            self._image = await session.complete(painting.finishing(view))
            if view == self.view:
                break
        self._draw()
        assert self._image is not None
        artwork = painting.artwork(view, self._image)
        self._studio.present(artwork)
        self._studio.preview("purity", self._chart_purity(painting, view.night))
        return artwork

    def change(self, **changes: Any) -> None:
        """Show another view of the same painting."""
        self.wanted = dataclasses.replace(self.wanted, **changes)
        if self.painting:
            self._sketch()
            if not self.growing:
                self._studio.preview("view", self._settle_soon(), "Enlarging")

    async def _settle_soon(self) -> None:
        await asyncio.sleep(0.15)  # A slider that is being dragged will move again.
        await self.settle()

    def scrub(self, iteration: float) -> None:
        """Go to an iteration."""
        if self.painting and not self.growing:
            self.change(iteration=min(max(round(iteration), 0), 1000))

    async def _play(self) -> None:
        if self.painting and not self.growing:
            history = self.painting.history
            for snapshot in history[:: -(-len(history) // 60)]:
                iteration = snapshot.drawings[0].iteration
                self.wanted = dataclasses.replace(self.wanted, iteration=iteration)
                self._sketch()
                await asyncio.sleep(0.08)
            self.wanted = dataclasses.replace(self.wanted, iteration=View.iteration)
            await self.settle()

    def _pick(self, night: str) -> None:
        self.change(night=int(night))

    def _sketch(self) -> None:
        assert self.painting is not None
        self._image = self.painting.sketch(self.view)
        self._chart(self.view.night)
        self.charts.key.classes = "stack tight" + " sleep-inked" * self.view.ants
        self._draw()
        self._draw_bar()
        self._shown_at = time.monotonic()

    def _chart(self, night: int) -> None:
        painting = self.painting
        if painting and self._charted != (painting, night):
            self._charted, table = (painting, night), painting.table(night)
            scale = painting.history[0].drawings[0].scale
            words = meaning(table, scale, painting.swarm.palette, painting.height)
            self.charts.show(table, painting.classes[night], words)

    async def _chart_purity(self, painting: Painting, night: int) -> None:
        labels, history = painting.table(night).labels, painting.history
        if labels is None or len(painting.classes[night].names) < 2:
            return
        if night not in self._purities:
            # Most happens early, so the measured iterations lie closer together there.
            places = np.unique(
                (np.linspace(0, 1, _PURITY_POINTS) ** 2 * (len(history) - 1)).round()
            )
            drawings = [history[int(at)].drawings[night] for at in places]
            values = await asyncio.gather(
                *(session.compute(kants.purity, one, labels) for one in drawings)
            )
            self._purities[night] = [one.iteration for one in drawings], values
        if self._charted == (painting, night):
            self.charts.show_purity(*self._purities[night], kants.chance_purity(labels))

    def _draw(self, caption: str = "", rings: Any = ()) -> None:
        """The picture, with rings at (night, row, column, radius) in cells."""
        assert self.painting is not None and self._image is not None
        painting, view = self.painting, self.view
        shown = painting.shown(view)
        rows, columns = picture.grid_of(len(shown) or 1)
        margin = picture.MOUNT * (len(shown) > 1)
        cell = 1 / (1 + 2 * margin) / painting.swarm.size
        circles = [
            html(
                '<circle cx="{:.4f}" cy="{:.4f}" r="{:.4f}"/>',
                shown.index(night) % columns + margin + (x + 0.5) * cell,
                shown.index(night) // columns + margin + (y + 0.5) * cell,
                max(radius * cell, 0.012),
            )
            for night, y, x, radius in rings
            if night in shown
        ]
        overlay = html(
            '<svg class="sleep-rings" viewBox="0 0 {} {}" aria-hidden="true">{}</svg>',
            columns,
            rows,
            circles,
        )
        if len(shown) > 1:
            names = [
                button(painting.nights[at].title, "pick", at, pressed=at == view.night)
                for at in shown
            ]
            template = '<div class="sleep-names" style="--rows:{};--columns:{}">{}</div>'
            overlay += html(template, rows, columns, names)
        usual = {
            ONE: f"{painting.nights[view.night].title}. Point at a patch to see what painted it.",
            ALL: "They share one scale, so a colour means the same in each.",
            MIX: "Red, green and blue, each from the drawing of another night.",
        }
        self.picture.show(
            self._image, caption or usual[view.mode], overlay, Markup('data-point="point"')
        )

    def _draw_bar(self) -> None:
        assert self.painting is not None
        painting, view = self.painting, self.view
        scrubber = html(
            '<div class="sleep-scrubber">{}<input type="range" name="iteration" '
            'aria-label="Iteration" min="0" max="{}" value="{}" data-live{}>'
            "<output>t = {}</output>{}{}</div>",
            button("Replay", "play", kind="quiet", enabled=not self.growing),
            painting.swarm.iterations,
            view.iteration,
            " disabled" * self.growing,
            view.iteration,
            checkbox("ants", "Ants", view.ants, "Show each ant in the colour of its class.")
            if view.mode != MIX
            else "",
            button("Shuffle", "shuffle", kind="quiet"),
        )
        rows = [scrubber]
        if len(painting.nights) > 1:
            modes = View.declarations()["mode"].choices or {}
            chips = [
                button(words, "mode", mode, "chip", pressed=mode == view.mode)
                for mode, words in modes.items()
            ]
            titles = {at: night.title for at, night in enumerate(painting.nights)}
            keys = {ONE: ("night",), ALL: (), MIX: _CHANNELS}[view.mode]
            menus = [select(key, key.capitalize(), titles, getattr(view, key)) for key in keys]
            rows.append(
                html(
                    '<div class="row sleep-centred">{}</div><div class="sleep-menus">{}</div>',
                    chips,
                    menus,
                )
            )
        self.bar.show(rows)

    def point(self, place: list[float] | None) -> None:
        """Say which rows painted the cell under the pointer, and ring them on the hypnogram."""
        painting = self.painting
        if painting is None or self.growing:
            return
        view, size = self.view, painting.swarm.size
        shown = painting.shown(view)
        rows, columns = picture.grid_of(len(shown) or 1)
        x, y = np.clip(place or [0, 0], 0, 0.9999) * [columns, rows]
        tile = int(y) * columns + int(x)
        if place is None or tile >= len(shown):
            self.charts.mark(np.zeros(0, np.intp), np.zeros(0))
            self._draw()
            return
        night, margin = shown[tile], picture.MOUNT * (len(shown) > 1)
        within = np.array([y % 1, x % 1]) * (1 + 2 * margin) - margin
        row, column = np.clip(within * size, 0, size - 1).astype(int).tolist()
        table = painting.table(night)
        history = [snapshot.drawings[night] for snapshot in painting.until(view)]
        shares = kants.painters(history, len(table.features), (row, column), painting.swarm)
        top = np.argsort(-shares, kind="stable")[:_MOST_MARKED]
        top = top[shares[top] > 0]
        if self._charted != (painting, night):
            self.wanted = dataclasses.replace(self.wanted, night=night)
            self._chart(night)
            self._studio.preview("purity", self._chart_purity(painting, night))
        self.charts.mark(top, shares[top])
        self._draw(_painters_text(table, shares, top), [(night, row, column, 2)])

    def find_row(self, row: int) -> None:
        """Ring the ants that carry one row of the charted night."""
        if self.painting and not self.growing:
            night, table = self.view.night, self.painting.table(self.view.night)
            drawing = self.painting.until(self.view)[-1].drawings[night]
            cells = drawing.positions[row :: len(table.features)][:200].tolist()
            self.charts.mark(np.array([row]), np.ones(1))
            caption = f"Where the ants of {_row_text(table, row)} stand."
            self._draw(caption, [(night, y, x, 2) for y, x in cells])


def _row_text(table: eeg.Table, row: int) -> str:
    if table.onsets is None:
        return f"{row_word(table)} {table.places[row] + 1}"
    return f"the epoch at {duration_text(table.onsets[row])}"


def _painters_text(table: eeg.Table, shares: Any, top: Any) -> str:
    if not len(top):
        return "No ant has painted here."
    text = f"Painted most by {_row_text(table, top[0])}"
    if table.labels is None:
        return f"{text}, and {np.count_nonzero(shares) - 1} others."
    totals: Counter[str] = Counter()
    for row in np.flatnonzero(shares):
        totals[table.labels[row] or "unlabelled"] += shares[row] / shares.sum()
    parts = [f"{name} {share:.0%}" for name, share in totals.most_common(3) if share >= 0.01]
    return f"{text}. {', '.join(parts)}."
