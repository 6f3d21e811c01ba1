"""Measure: keeps the explanation, the table and the plot in step with the set and the settings."""

import asyncio
import time
from typing import Any

from genart_web.core.errors import InputError, quoted
from genart_web.core.recipe import Attachment, Recipe
from genart_web.measures.explaining import checked_name
from genart_web.measures.survey import VERSION, Survey
from genart_web.ui import session
from genart_web.ui.host import Upload
from genart_web.ui.kit import Box, Controls, FileDrop, Fold, Html
from genart_web.ui.library import Draft
from genart_web.ui.measure import bars
from genart_web.ui.measure.card import Card
from genart_web.ui.measure.collection import Collection
from genart_web.ui.measure.drawing import Pad
from genart_web.ui.measure.entries import Entry
from genart_web.ui.measure.explanation import explanation
from genart_web.ui.measure.focus import Focus
from genart_web.ui.measure.overview import Overview
from genart_web.ui.measure.sources import Sources
from genart_web.ui.studio import Studio

_FIRST_SAMPLE = "bridge"
_REDRAW_SECONDS, _SAVE_SECONDS = 0.5, 5


class MeasureStudio(Studio):
    """See `Studio`."""

    title = "Measure"
    blurb = "What the numbers see in a picture, and why."
    runs = False

    def __init__(self) -> None:
        super().__init__()
        self.controls = Controls(Survey())
        self.collection = Collection()
        self.chosen = self.collection.samples[_FIRST_SAMPLE]
        self.measure, self.mode = "symmetry", "explain"
        self._outdated = self._halted = False
        self._explained = asyncio.Event()
        """Set while the picture on show is up to date. The rest of the set waits for that."""
        self._drawn_at = self._saved_at = 0.0
        self._removal = ""
        """The words of the last offer to undo, which the next one replaces."""
        self._sources = Sources(self, self.collection)

        self._card = Card(lambda name: self._change(measure=name))
        self._focus = Focus(self._card)
        self._pad = Pad(self._change)
        self._overview = Overview(self._choose, self._redraw)
        self._views = Html(classes="row spread").on("view", lambda mode: self._change(mode=mode))
        self._views.on("remove", lambda _: self._remove([self.chosen]))
        self._views.on("empty", lambda _: self._remove(list(self.collection.own)))
        self._status = Html(classes="stack tight").on("csv", self._save_csv)
        self._status.on("halt", self._halt).on("resume", lambda _: self._change(_halted=False))
        self._pictures = Box(self._pad.view, self._focus.view)
        self._single = Box(self._pictures, self._card.view, classes="measure-single grow")
        self._target = self.controls.form("target", live=True)
        self.controls.watch(lambda: self._change(_halted=False))
        overview = self._overview
        self.arrange(
            stage=[self._views, self._single, overview.strip, overview.table, overview.plot],
            controls=[
                FileDrop(
                    "Drop, paste or choose pictures", self.take_files, "image/*,.heic,.heif", True
                ),
                self.controls.form("axis", "threshold", live=True),
                self._target,
                self.controls.form("size", typed=True),
                self._status,
            ],
            folds=[
                Fold(
                    "The paper's parameters", self.controls.form("brightness", "spread", live=True)
                ),
                explanation(),
            ],
        )

    async def prepare(self) -> None:
        self._change()

    async def go_on(self) -> None:
        self._change(_halted=False)

    async def take_files(self, files: list[Upload]) -> None:
        if self.waits_for_file:
            self._sources.offer(files)
            return
        session.current().dismiss_problems()
        self.collection.refused = []
        added = self.collection.add(files)
        mode = "explain" if len(added) == 1 else "plot" if self.mode == "plot" else "table"
        self._change(chosen=added[0], mode=mode, _halted=False)

    # Keeping everything in step

    @property
    def _subject(self) -> Entry:
        return self._pad.entry if self.mode == "draw" else self.chosen

    def _change(self, **changes: Any) -> None:
        """Set attributes, and bring everything up to date.

        Work under way is finished and not cancelled, so that a dragged slider shows its steps.
        """
        for name, value in changes.items():
            setattr(self, name, value)
        self._outdated = True
        self._explained.clear()
        if not self.previewing("explain"):
            self.preview("explain", self._explain(), "Measuring")
        if not self._halted and not self.previewing("set"):
            self.preview("set", self._measure_set())
        self._redraw()

    async def _explain(self) -> None:
        try:
            while self._outdated:
                self._outdated = False
                await self._explain_once(self._subject, self.measure, self.controls.value)
                self._redraw()
        finally:
            self._explained.set()

    async def _explain_once(self, entry: Entry, name: str, survey: Survey) -> None:
        if not entry.at_hand:
            self._focus.ask_for(entry, name)
            self.present(None)
            return
        try:
            image = await self._focus.pixels(entry, survey.size)
        except InputError as error:
            if entry.sample or entry.strokes is not None:
                raise
            self._remove([entry], str(error))
            return
        if entry.strokes is not None:
            self._pad.show(image)

        async def show() -> None:
            self.present(await self._focus.explain(entry, image, name, survey))

        await asyncio.gather(show(), entry.measure(image, survey))
        if (
            self._focus.file
            and self._focus.file[0] is entry
            and self.collection.has_room_for(entry)
        ):
            entry.kept = self._focus.file[1]

    async def _measure_set(self) -> None:
        async def turn() -> Survey:
            await self._explained.wait()
            return self.controls.value

        def done(fraction: float) -> None:
            progress.advance(fraction)
            if time.monotonic() - self._drawn_at > _REDRAW_SECONDS:
                self._redraw()
                self._draw()
            if time.monotonic() - self._saved_at > _SAVE_SECONDS:
                self._saved_at, session.current().touched = time.monotonic(), True

        try:
            with self.working("Measuring") as progress:
                await self.collection.measure(turn, done)
        finally:
            asyncio.get_running_loop().call_soon(self._redraw)
            session.current().touched = True

    def _halt(self, _: str) -> None:
        self._halted = True
        self.drop_previews()
        self._change()

    def _choose(self, key: str) -> None:
        if entry := self.collection.find(key):
            self._change(chosen=entry, mode="explain")
            session.current().touched = True

    def _remove(self, entries: list[Entry], reason: str = "") -> None:
        before = list(self.collection.own)
        for entry in entries:
            self.collection.remove(entry, reason)
        if self.chosen in entries:
            left = self.collection.entries
            place = before.index(self.chosen) if self.chosen in before else 0
            self.chosen = left[min(place, len(left) - 1)]
        self._change()

        def undo() -> None:
            self.collection.put_back({before.index(e): e for e in entries if e in before})
            self._change(chosen=entries[0])

        if not reason:
            what = "Every picture" if len(entries) > 1 else quoted(entries[0].name)
            visit = session.current()
            visit.dismiss(*(notice for notice in visit.notices if notice.text == self._removal))
            self._removal = f"{what} was removed."
            visit.notify(self._removal, action=("Undo", undo))

    def _save_csv(self, _: str) -> None:
        data = self.collection.csv(self.controls.value)
        session.current().host.save("measures.csv", data, "text/csv")

    def _redraw(self) -> None:
        survey, entries, overview = self.controls.value, self.collection.entries, self._overview
        shown = {
            self._single: ("explain", "draw"),
            self._pad.view: ("draw",),
            overview.strip.view: ("explain",),
            overview.table: ("table",),
            overview.plot: ("plot",),
        }
        for view, modes in shown.items():
            view.visible = self.mode in modes
        self._pictures.classes = f"measure-pictures {self.mode}"
        self._target.visible = self.measure == "relaxed_symmetry" or not self._single.visible
        if self.mode == "table":
            overview.show_table(entries, survey)
        elif self.mode == "plot":
            overview.show_plot(entries, survey)
        else:
            before = self._pad.before if self.mode == "draw" else {}
            self._card.show_scores(self._subject, survey, self.measure, before)
            overview.show_strip(entries, survey, self.chosen)
        self._views.show(bars.views(self.mode, self.collection.own, self.chosen))
        self._status.show(bars.status(self.collection, survey, self.previewing("set")))
        self._drawn_at = time.monotonic()

    # Recipes and drafts

    async def reopen(self, recipe: Recipe, attachments: dict[str, Attachment]) -> None:
        recipe.require_engine(VERSION)
        survey, name = Survey.from_dict(recipe.settings), checked_name(recipe.genome.get("measure"))
        if "strokes" in recipe.genome:
            self._pad.replace(recipe.genome["strokes"])
            self._change(measure=name, mode="draw")
        else:
            entry = await self._sources.find(recipe.source, attachments, self._files())
            self._change(chosen=entry, measure=name, mode="explain")
        self.controls.value = survey

    def _files(self) -> dict[Entry, Attachment]:
        """The files of the set whose bytes are held."""
        own, last = self.collection.own, self._focus.file
        return {entry: entry.kept for entry in own if entry.kept} | dict(
            [last] if last and last[0] in own else []
        )

    def draft(self) -> Draft:
        rows, files = self.collection.saved(self._files())
        state = {
            "settings": self.controls.value.to_dict(),
            "rows": rows,
            "chosen": self.chosen.sample or self.chosen.key,
            "measure": self.measure,
            "mode": self.mode,
            "overview": self._overview.state,
            "strokes": self._pad.strokes,
        }
        return Draft(state, files)

    async def restore(self, draft: Draft) -> None:
        state, collection = draft.state, self.collection
        await collection.restore(state["rows"], draft.attachments)
        self._pad.restore(state["strokes"])
        self._overview.state |= state["overview"]
        chosen = collection.samples.get(state["chosen"]) or collection.find(state["chosen"])
        self._change(
            chosen=chosen or collection.entries[0],
            measure=checked_name(state["measure"]),
            mode=state["mode"],
        )
        self.controls.value = Survey.from_dict(state["settings"])
