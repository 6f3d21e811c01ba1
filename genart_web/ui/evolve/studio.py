"""Evolve: one large picture, which comes from an automatic run or from breeding by hand."""

from collections.abc import Sequence
from typing import Any

from genart_web.core.errors import InputError, quoted
from genart_web.core.export import PrintSize
from genart_web.core.recipe import MAX_BYTES, PNG_KEYWORD, Attachment, Recipe
from genart_web.gp import VERSION, Evolution, Snapshot
from genart_web.gp.export import as_png
from genart_web.gp.framing import Framed, View
from genart_web.gp.genome import Genome
from genart_web.gp.rendering import Canvas
from genart_web.imaging import png
from genart_web.ui import session
from genart_web.ui.evolve.automatic import Automatic
from genart_web.ui.evolve.by_hand import ByHand
from genart_web.ui.evolve.editor import Editor
from genart_web.ui.evolve.explanation import explanation
from genart_web.ui.evolve.exporting import Exporting
from genart_web.ui.evolve.goal import Goal, goal_name
from genart_web.ui.evolve.lineage import SIZE
from genart_web.ui.evolve.tree import TreeView
from genart_web.ui.evolve.viewer import LargeView, artwork, recipe
from genart_web.ui.host import Upload
from genart_web.ui.keeping import file_name
from genart_web.ui.kit import Box, Controls, Fold, Html, button, html
from genart_web.ui.library import Draft
from genart_web.ui.studio import Studio


class EvolveStudio(Studio):
    """See `Studio`."""

    title = "Evolve"
    blurb = "Formulas breed, and the most symmetric and lively pictures survive."

    def __init__(self) -> None:
        super().__init__()
        self.controls = Controls(Evolution())
        self.settings = self.controls.value
        """Those that made the pictures on show."""
        self.automatic, self.by_hand = Automatic(self), ByHand(self)
        self.source: Automatic | ByHand = self.automatic
        self._editing = False
        self._to_keep: tuple[Framed, Evolution, str] | None = None
        """A result on its way to the gallery, while the large view is drawing it anyway."""

        self._large = LargeView(lambda move: self._reframe(self.source.current.view.moved(*move)))
        self._tools = Html(classes="evolve-tools").on("edit", self._toggle_editor)
        self._tools.on(
            "zoom", lambda by: self._reframe(self.source.current.view.moved(0, 0, float(by)))
        )
        self._tools.on("reset", lambda _: self._reframe(View())).on("take", self._take_back)
        self._editor = Editor(self._edit)
        self._tree = TreeView(self._show_details, self._use_branch)
        self._workbench = Box(
            self._editor.view, self._tree.view, classes="stack tight evolve-workbench"
        )
        self._exporting = Exporting(self._export, self._show_details)
        self._modes = Html(classes="row fill").on("mode", self._switch)
        self._stage = Box(
            Box(self._large, self._tools, classes="evolve-large"),
            self.automatic.view,
            self.by_hand.view,
            self._workbench,
        )
        self._goal = Box(
            Goal(self.controls), self.controls.seed_form(lambda: self.begin(self.start()))
        )
        others = [
            name for name in Evolution.declarations() if name not in ("seed", "measures", "target")
        ]
        self.arrange(
            stage=[self._stage],
            controls=[self._modes, self._goal, self.by_hand.panel],
            folds=[
                self._exporting.fold,
                Fold("Expression", self._large.expression),
                Fold("The paper's parameters", self.controls.form("measures", *others, typed=True)),
                explanation(),
            ],
        )
        self._lay_out()

    @property
    def snapshot(self) -> Snapshot | None:
        """The latest generation of the automatic run."""
        return self.automatic.snapshot

    async def prepare(self) -> None:
        self.refresh(words="")

    async def start(self, parents: Sequence[Framed] = ()) -> None:
        self._keep_unseen()
        self.source, self._editing = self.automatic, False
        self._lay_out()
        await self.automatic.start(parents)

    async def go_on(self) -> None:
        await self.automatic.go_on()

    def evolve_from(self, parents: Sequence[Framed]) -> None:
        """Hand pictures to an automatic run."""
        self.begin(self.start(parents))

    # Drawing

    def refresh(self, keep: bool = False, words: str = "Drawing") -> None:
        """Draw everything anew. With `keep`, the run's best goes to the gallery. Without
        `words`, the studio does not show as busy meanwhile.
        """
        self.drop_previews()
        self.preview("grid", self.source.draw())
        if keep:
            self._keep_unseen()
            self._to_keep = (
                Framed(self.automatic.best),
                self.settings,
                self._title(self.automatic.best),
            )
        self.show_current(words)

    def show_current(self, words: str = "Drawing") -> None:
        """Draw the large picture, and whatever is open about it."""
        self._lay_out()
        self._show_details()
        if not self.source.live:
            self.present(None)
            self.preview("large", self._show_large(), words)
        elif not self.previewing("large"):
            self.preview("large", self._large.sketch(self.source.current, self.settings))

    async def _show_large(self) -> None:
        current = self.source.current
        wanted = current, self.settings, self._title(current.genome)
        if self._to_keep != wanted:
            self._keep_unseen()
        made = await self._large.finished(*wanted)
        self.finish(made) if self._to_keep else self.present(made)
        self._to_keep = None

    def _keep_unseen(self) -> None:
        """The large view has moved on from a run's result, which is kept all the same."""

        async def keep(*wanted: Any) -> None:
            await self.keep_bar.keep(await artwork(*wanted))

        if self._to_keep:
            session.current().spawn(keep(*self._to_keep))
            self._to_keep = None

    def _title(self, genome: Genome) -> str:
        if self.automatic.found_by_run(genome):
            return f"{goal_name(self.settings)}, seed {self.settings.seed}"
        return "Bred by hand" if self.source is self.by_hand else "Evolved picture"

    def _show_details(self) -> None:
        current = self.source.current
        if self._editing:
            self._editor.show(current.genome)
            if not (self.source.live and self.previewing("tree")):
                self.preview(
                    "tree", self._tree.show(current), "" if self.source.live else "Drawing"
                )
        if self._exporting.fold.open and not self.source.live:
            self.preview("export", self._exporting.preview(current.flat))

    def _lay_out(self) -> None:
        by_hand = self.source is self.by_hand
        self._stage.classes = "evolve-stage grow" + " wide" * (by_hand or self._editing)
        self._workbench.visible = self._editing
        self.automatic.view.visible = not by_hand and not self._editing
        self.by_hand.view.visible = by_hand and not self._editing
        self.by_hand.panel.visible = by_hand
        self._goal.visible = self._bar.visible = not by_hand
        self._modes.show(
            [
                button("Automatic", "mode", "", "chip", pressed=not by_hand),
                button("By hand", "mode", "hand", "chip", pressed=by_hand),
            ]
        )
        self._draw_tools()

    def _draw_tools(self) -> None:
        view = self.source.current.view
        reset = [
            html('<span class="small">{:.4g}×</span>', view.zoom),
            button("Reset view", "reset", kind="quiet"),
        ]
        zoom = [
            button("−", "zoom", 0.5, "quiet", title="Zoom out"),
            button("+", "zoom", 2, "quiet", title="Zoom in"),
        ]
        others = [button("Back to the pictures" if self._editing else "Edit", "edit", kind="quiet")]
        if self.source is self.automatic and self.by_hand.lineage.generations:
            others.append(button("Breed this by hand", "take", kind="quiet"))
        groups = (reset * (view != View()), zoom, others)
        self._tools.show([html("<div>{}</div>", group) for group in groups])

    # What the visitor does

    def _switch(self, mode: str) -> None:
        source = self.by_hand if mode else self.automatic
        if source is self.source:
            return
        if source is self.by_hand:
            self.stop()
            if not self.by_hand.lineage.generations:
                current = self.automatic.current
                others = [
                    Framed(genome) for genome in self.automatic.finds if genome != current.genome
                ]
                self.by_hand.found([current, *others])
        self.source, self._editing = source, False
        self.refresh()

    def _take_back(self, _: str) -> None:
        self.by_hand.adopt(self.automatic.current)
        self._switch("hand")

    def _toggle_editor(self, _: str) -> None:
        self._editing = not self._editing
        self.source.end_series()
        self._lay_out()
        self._show_details()

    def _reframe(self, view: View) -> None:
        if view == self.source.current.view:
            self._large.picture.view.reset_fields()  # The page has moved the picture already.
        else:
            self._alter(Framed(self.source.current.genome, view))

    def _edit(self, genome: Genome) -> None:
        self._alter(Framed(genome, self.source.current.view))

    def _use_branch(self, genome: Genome) -> None:
        self.source.end_series()
        self._edit(genome)

    def _alter(self, framed: Framed) -> None:
        self.source.alter(framed)
        self.show_current()
        if not self.source.live:
            self.preview("grid", self.source.draw())

    def _export(self) -> None:
        size, current = self._exporting.size.value, self.source.current
        width, height = size.pixels()
        name = file_name(f"{self._title(current.genome)} {width}x{height}", "png")
        engine = as_png(self._exporting.joined(current.flat), Canvas(width, height), size.dpi)
        self.export(engine, name, recipe=recipe(current, self.settings))

    # Recipes and drafts

    async def reopen(self, recipe: Recipe, attachments: dict[str, Attachment]) -> None:
        recipe.require_engine(VERSION)
        settings, framed = Evolution.from_dict(recipe.settings), Framed.from_dict(recipe.genome)
        if self.source is self.by_hand:
            self.by_hand.adopt(framed)
            if self.snapshot:
                self.offer_continue(self.go_on)
        else:
            self.controls.value = self.settings = settings
            self.automatic.adopt(framed)
        self.refresh()

    async def take_files(self, files: list[Upload]) -> None:
        recipes = []
        for file in files:
            text = png.read_text(file.head(2 * MAX_BYTES), PNG_KEYWORD)
            if not text or (found := Recipe.from_json(text)).studio != "evolve":
                raise InputError(
                    f"Evolve opens only PNGs that were saved from it, and not {quoted(file.name)}."
                )
            recipes.append(found)
        if len(recipes) > SIZE:
            raise InputError(f"Evolve opens up to {SIZE} pictures at once, not {len(recipes):,}.")

        async def reopen_all() -> None:
            for found in recipes:
                await self.reopen(found, {})

        self.begin(reopen_all())

    def draft(self) -> Draft:
        state: dict[str, Any] = {
            "controls": self.controls.value.to_dict(),
            "settings": self.settings.to_dict(),
            "automatic": self.automatic.saved(),
            "by hand": self.by_hand.saved(),
            "breeding": self.source is self.by_hand,
            "typed": self._editor.text if self._editing else None,
            "export": [self._exporting.size.value.to_dict(), self._exporting.join],
        }
        return Draft(state)

    async def restore(self, draft: Draft) -> None:
        state = draft.state
        self.drop_previews()
        self.controls.value = Evolution.from_dict(state["controls"])
        self.settings = Evolution.from_dict(state["settings"])
        self.by_hand.restore(state["by hand"])
        await self.automatic.restore(state["automatic"])
        self._exporting.choose(PrintSize.from_dict(state["export"][0]), state["export"][1])
        self.source = self.by_hand if state["breeding"] else self.automatic
        self._editing = state["typed"] is not None
        self.refresh(words="")
        if self._editing:
            self._editor.enter(state["typed"])
