"""The studio itself: its nights, its settings, and what Start does."""

import asyncio
import dataclasses
import random
from collections.abc import Sequence
from typing import Any

from genart_web import eeg, kants
from genart_web.core.errors import InputError, quoted
from genart_web.core.recipe import Attachment, Recipe
from genart_web.eeg.reading import Choice, Reading
from genart_web.kants import drawing
from genart_web.ui import session
from genart_web.ui.host import Upload
from genart_web.ui.kit import Controls, FileDrop, Fold
from genart_web.ui.library import Draft
from genart_web.ui.sleep import data, night, run
from genart_web.ui.sleep.classes import Classes, meaning
from genart_web.ui.sleep.easel import Easel
from genart_web.ui.sleep.explain import explanation
from genart_web.ui.sleep.exports import Exports
from genart_web.ui.sleep.night import Night
from genart_web.ui.sleep.panel import ALL_NIGHTS, SidePanel
from genart_web.ui.sleep.plan import Plan, View, choose_as
from genart_web.ui.sleep.run import Painting
from genart_web.ui.studio import Studio

QUICK_WORK = 1_000_000_000
"""`Swarm.work` of a whole run, up to which it begins without a press of Start."""
_PARAMETERS = (
    "size iterations copies beta delta alpha evaporation radius sensed first_brush brush seed"
)


class Sleep(Studio):
    """Tables and recordings in, pherogenic drawings out."""

    title = "Sleep"
    blurb = "Each half minute of a night becomes an ant. Together they paint it."

    def __init__(self) -> None:
        super().__init__()
        self.nights: list[Night] = []
        self.current: Night | None = None
        """The night whose data is open."""
        self.spare_hypnograms: list[Night] = []
        self.height = ""
        self.locked: kants.Scale | None = None
        self.locked_on: eeg.Table | None = None
        self._awaited: Plan | None = None
        self._outgoing: list[Night] = []
        """Nights that stay only until the files which were to replace them can be drawn."""

        self.controls = Controls(kants.Swarm())
        self.controls.watch(self.restyle)
        self.easel = Easel(self)
        self.easel.bar.on("shuffle", lambda _: self.controls.update(seed=random.randrange(10**6)))
        self.panel = SidePanel(self)
        self.form = data.DataForm(self._reread)
        self.exports = Exports(self, self.easel, lambda: self.nights)
        self.drop = FileDrop("Drop or choose EEG files or a table", self.take_files, several=True)
        self.more = FileDrop(
            "Add a hypnogram, or nights to compare",
            lambda files: self.take_files(files, add=True),
            several=True,
        )
        self.data_fold = Fold("Data", self.form.view, self.more, self.panel.paste)
        parameters = self.controls.form(*_PARAMETERS.split(), typed=True)
        self.arrange(
            [self.easel.stage],
            [
                self.drop,
                self.panel.source,
                self.panel.looks,
                self.controls.form("patch"),
                self.panel.finish,
            ],
            [
                self.data_fold,
                Fold("Parameters", parameters, self.panel.lock),
                self.exports.fold,
                explanation(),
            ],
        )

    @property
    def drawable(self) -> list[Night]:
        """The nights that Start draws."""
        return night.drawable(self.nights)

    # Input

    async def prepare(self) -> None:
        await self._take_nights([await night.sample_night("night-1")])

    def choose_sample(self, name: str) -> None:
        """Draw one sample, or all the simulated nights."""
        names = [one for one in eeg.SAMPLES if one != "iris"] if name == ALL_NIGHTS else [name]

        async def opened() -> None:
            await self._take_nights([await night.sample_night(one) for one in names])

        self._change(opened())

    async def take_text(self, text: str) -> None:
        if "\n" in text.strip():
            await self.take_files(
                [await session.current().host.adopt("Pasted table", text.encode())]
            )
        elif text.strip():
            raise InputError("Paste a table with at least two rows.")

    async def take_files(self, files: list[Upload], add: bool = False) -> None:
        plan, self._awaited = self._awaited if self.waits_for_file else None, None
        self._change(self._open(files, add, plan), plan)

    async def _open(self, files: Sequence[Upload], add: bool, plan: Plan | None) -> None:
        fresh, scored = await night.surveyed(files)
        if fresh and not any(one.seen for one in fresh) and not scored and len(fresh) < 3:
            raise _refusal(fresh)
        if plan and not fresh:
            self.spare_hypnograms += scored
            raise InputError("That is a hypnogram. Drop the recording that it belongs to.")
        nights = (self.nights if add or not fresh else []) + fresh
        spare = night.pair(fresh or nights, scored)
        if not fresh and len(spare) == 1 and self.current:
            spare = night.pair([self.current], spare)
        own = [fields for fields in plan.nights if "sample" not in fields] if plan else []
        for one, fields in zip((one for one in fresh if one.seen), own, strict=False):
            await choose_as(one, fields)
        await self._read(nights)
        unlabelled = [one for one in fresh if not one.table or one.table.labels is None]
        waiting = night.pair(unlabelled, self.spare_hypnograms)
        if len(waiting) < len(self.spare_hypnograms):
            await self._read(unlabelled)
        if fresh and not any(one.table for one in fresh) and (plan or self.drawable):
            if not plan:
                self.spare_hypnograms = spare + waiting
                self._set_aside(fresh, add)
            raise _refusal(fresh)
        if plan:
            mine = iter([one for one in fresh if one.table])
            found = [
                await night.sample_night(f["sample"]) if "sample" in f else next(mine, None)
                for f in plan.nights
            ]
            nights = [one for one in found if one] + [one for one in fresh if one not in found]
            if [one.fingerprint for one in fresh if one.table] != [
                f.get("fingerprint") for f in own
            ]:
                session.current().notify(
                    "These are not the numbers that the picture was made from, so it will differ."
                )
        self.spare_hypnograms = spare + (waiting if add or not fresh else [])
        await self._take_nights(nights, next((one for one in fresh if one.table), self.current))

    def _set_aside(self, fresh: list[Night], add: bool) -> None:
        """List files that cannot be drawn yet, and leave the open nights on the easel."""
        if not add:
            self.nights = self._outgoing = self._outgoing or self.nights
        self.nights = self.nights + fresh
        self.current = next((one for one in fresh if one.seen), fresh[0])
        self.data_fold.open |= self.current.seen is not None
        self._refresh()

    async def _read(self, nights: Sequence[Night]) -> None:
        for one in nights:
            with self.working(f"Reading {one.title}") as progress:
                await one.load(self.reporter(progress))

    def _reread(self, changed: Night, choice: Choice, settings: Reading, depth: str) -> None:
        changed.choice, changed.settings = choice, settings
        changed.is_due |= depth != data.LABEL

        async def again() -> None:
            if depth == data.SURVEY:
                await changed.survey()
            await self._read([one for one in self.nights if one.is_due or one is changed])
            if self._outgoing and changed not in self._outgoing:
                if changed.table is None:
                    self._refresh()
                    raise _refusal([changed])
                self.nights = [one for one in self.nights if one not in self._outgoing]
            await self._take_nights(self.nights, changed)

        self._change(again())

    def remove(self, gone: Night) -> None:
        """Take one of several nights away."""
        self._change(self._take_nights([one for one in self.nights if one is not gone]))

    def select(self, chosen: Night) -> None:
        """Open one night's data."""
        self.current, self.data_fold.open = chosen, True
        self._refresh()
        if self.easel.painting and chosen in self.drawable:
            self.easel.change(night=self.drawable.index(chosen))

    def _change(self, work: Any, plan: Plan | None = None) -> None:
        """Change the input, and draw it if that is quick. If `work` fails, all stays as it was."""
        changed = []

        async def change() -> None:
            await work
            changed.append(True)

        async def then() -> None:
            if changed:
                await self._paint_if_quick(plan.view if plan else None, keep=True)
            elif plan:
                await self._ask_for_files(plan)
            elif painting := self.easel.painting:
                await self._settle(keep=False)
                if painting.history[-1].progress < 1:
                    self.offer_continue(self.start)

        self.load(change()).add_done_callback(lambda _: work.close())
        self.begin(then())

    async def _take_nights(self, nights: list[Night], current: Night | None = None) -> None:
        """Make these the nights, and show the first as stripes."""
        self.nights, self._outgoing = nights, []
        self.current = current if current in nights else next(iter(self.drawable or nights))
        if self.current.table is None and self.current.seen and len(nights) == 1:
            self.data_fold.open = True
        tables = [one.table for one in self.drawable if one.table]
        if not all(self.height in night.heights(table) for table in tables):
            self.height = ""
        self._refresh()
        if not tables:
            self.easel.clear(
                None, "There is nothing to draw yet. See the note beside the file's name."
            )
            return
        scale, (paints,) = await session.compute(
            drawing.paints, [tables[0].features], self.controls.value.palette
        )
        caption = (
            f"Each stripe is one {night.row_word(tables[0])}, in its ant's colour. Press Start."
        )
        self.easel.clear(run.stripes(paints), caption)
        words = meaning(tables[0], scale, self.controls.value.palette, "")
        self.easel.charts.show(tables[0], Classes.of(tables[0], paints), words)

    def _refresh(self) -> None:
        self.panel.draw()
        self.form.show(self.current)

    # Drawing

    def _is_quick(self) -> bool:
        swarm = self.controls.value
        shapes = [one.table.features.shape for one in self.drawable if one.table]
        return swarm.iterations * sum(swarm.work(*shape) for shape in shapes) <= QUICK_WORK

    async def _paint_if_quick(self, view: View | None, keep: bool) -> None:
        if self.drawable and self._is_quick():
            await self._paint(view, keep)
        elif self.drawable:
            self.easel.wanted = view or self.easel.wanted
            session.current().notify("This drawing will take a while. Press Start to begin it.")

    def restyle(self) -> None:
        """A setting has changed. A drawing that is quick to make follows it."""
        self.panel.draw()
        if self.easel.painting and self._is_quick() and not self.loading:
            self.begin(self._paint(None, keep=False))

    def lock(self, locked: bool) -> None:
        """Keep the scale of the drawing on show for later ones, or let each find its own."""
        painting = self.easel.painting
        if locked and painting is None:
            self.panel.lock.reset_fields()
            raise InputError("Draw a night first. Its scale can then be locked.")
        self.locked = painting.history[0].drawings[0].scale if locked and painting else None
        self.locked_on = painting.table(0) if locked and painting else None
        self.panel.draw()
        if not locked:
            self.restyle()

    async def start(self) -> None:
        if not self.drawable:
            raise InputError(self.current.problem if self.current else "Open a table first.")
        await self._paint(None, keep=True)

    async def _paint(self, view: View | None, keep: bool) -> None:
        swarm = dataclasses.replace(self.controls.value, relief=bool(self.height))
        nights = [dataclasses.replace(one) for one in self.drawable]
        painting = Painting(nights, swarm, self.height, self.locked)
        tables = [night.carried(painting.table(at), self.height) for at in range(len(nights))]
        drawing.check(tables, swarm, self.locked)
        scale, paints = await session.compute(
            drawing.paints, tables, swarm.palette, swarm.relief, self.locked
        )
        painting.classes = [Classes.of(painting.table(at), one) for at, one in enumerate(paints)]
        self.easel.wanted = view or dataclasses.replace(self.easel.wanted, iteration=View.iteration)

        def show(snapshot: drawing.Together) -> None:
            for one in snapshot.each():
                painting.add(one)
            self.easel.grow(painting)

        def stopped(_: object) -> None:
            self.preview("view", self._settle(keep=True))

        await self.follow(drawing.growing(tables, swarm, scale), show, "Painting", stopped)
        await self._settle(keep)

    async def _settle(self, keep: bool) -> None:
        with self.working("Enlarging"):
            artwork = await self.easel.settle()
        if keep:
            self.finish(artwork)

    # Recipes and drafts

    async def reopen(self, recipe: Recipe, attachments: dict[str, Attachment]) -> None:
        plan = Plan.of(recipe)
        nights = await self._kept_nights(plan, attachments, [])
        if nights is None:
            self._take_settings(plan)
            await self._ask_for_files(plan)
            return
        # A recipe that cannot be drawn is refused before it changes anything.
        tables = [night.carried(one.table, plan.height) for one in nights if one.table]
        drawing.check(tables, dataclasses.replace(plan.swarm, relief=bool(plan.height)), plan.scale)
        self._take_settings(plan)
        await self._take_nights(nights)
        await self._paint_if_quick(plan.view, keep=False)

    async def _ask_for_files(self, plan: Plan) -> None:
        self._awaited = plan
        question = "This drawing was made from files that it does not carry. Drop them here."
        await self.ask(question, asyncio.get_running_loop().create_future())

    def _take_settings(self, plan: Plan) -> None:
        self.easel.clear(None, "")  # First, so that no drawing follows the settings.
        self.height, self.locked, self.locked_on = plan.height, plan.scale, None
        self.controls.value = plan.swarm
        self.panel.draw()

    async def _kept_nights(
        self, plan: Plan, attachments: dict[str, Attachment], names: Sequence[str]
    ) -> list[Night] | None:
        nights = []
        for at, fields in enumerate(plan.nights):
            if "sample" in fields:
                one = await night.sample_night(fields["sample"])
            elif str(at) in attachments:
                table = await session.compute(eeg.Table.from_bytes, attachments[str(at)].data)
                one = Night(names[at] if names else f"Night {at + 1}", read=table)
            else:
                return None
            one.settings = Reading.from_dict(fields["reading"])
            await one.label()
            nights.append(one)
        return nights

    def draft(self) -> Draft | None:
        nights = self.drawable
        if not nights:
            return None
        painting = Painting(nights, self.controls.value, self.height, self.locked)
        state = {
            "recipe": painting.recipe(self.easel.wanted).to_json(),
            "names": [n.name for n in nights],
        }
        return Draft(state, painting.attachments)

    async def restore(self, draft: Draft) -> None:
        plan = Plan.of(Recipe.from_json(draft.state["recipe"]))
        self._take_settings(plan)
        self.easel.wanted = plan.view
        nights = await self._kept_nights(plan, draft.attachments, draft.state["names"])
        await self._take_nights(nights or self.nights)


def _refusal(nights: Sequence[Night]) -> InputError:
    return InputError(" ".join(f"{quoted(one.title)}: {one.problem}" for one in nights[:2]))
