"""Abstract: paints the photo, and keeps its six views in step with the painting."""

import dataclasses
from functools import cached_property
from typing import Any

from genart_web import abstraction
from genart_web.abstraction import STYLES, Painting, PaintSettings, ParseTree
from genart_web.abstraction.painting import made_ready, painting, repainting
from genart_web.abstraction.recipes import read_genome, tree_from_dict, tree_to_dict
from genart_web.abstraction.series import Strip, three_levels
from genart_web.core.errors import InputError
from genart_web.core.jobs import Run, call
from genart_web.core.recipe import Attachment, Recipe
from genart_web.imaging.pixels import Image
from genart_web.imaging.resample import fitted
from genart_web.ui import session
from genart_web.ui.abstract import works
from genart_web.ui.abstract.explanation import explanation
from genart_web.ui.abstract.exports import Exports
from genart_web.ui.abstract.game import Game
from genart_web.ui.abstract.operators import show_operators
from genart_web.ui.abstract.reading import Reading, verdict
from genart_web.ui.abstract.regions import RegionEditor
from genart_web.ui.abstract.results import SUFFIXES
from genart_web.ui.host import Upload
from genart_web.ui.kit import Box, Controls, Fold, Html, Picture, button, html
from genart_web.ui.kit.photo import Photo, PhotoPicker
from genart_web.ui.library import Artwork, Draft
from genart_web.ui.studio import Studio

VIEWS = {
    "painting": "Painting",
    "regions": "Regions",
    "path": "Path",
    "operators": "Operators",
    "strip": "Three levels",
    "game": "Game",
}
_PHOTO_SIZE = 1024


class AbstractStudio(Studio):
    """See `Studio`."""

    title = "Abstract"
    blurb = "An oil painting of your photo, as hard to read as you ask."

    def __init__(self) -> None:
        super().__init__()
        self.controls = Controls(PaintSettings())
        self.picker = PhotoPicker(self, self._take_photo, _PHOTO_SIZE)
        self.editor = RegionEditor(self, lambda: STYLES[self.controls.value.style].controls)
        self.painting: Painting | None = None
        self.strip: Strip | None = None
        self._rounds: dict[int, Painting] = {}
        self._kept: dict[str, Artwork] = {}
        """The finished "painting" and "strip"."""
        self._view = "painting"
        self._parsed: Photo | None = None
        """The photo that the editor's tree belongs to."""
        self._stored_tree: Any = None
        """While a recipe or a draft is opened: its tree, which spares the photo a parse."""
        self._packed: tuple[ParseTree, dict[str, Any]] | None = None

        self._tabs = Html(classes="row abstract-views").on("view", self.show_view)
        self._picture = Picture("The photo or its painting")
        self._picture.view.on("three", lambda _: self.begin(self._paint_strip()))
        self._operators = Html(classes="abstract-operators")
        self._parts: list[Any] = [self._picture]
        self._body = Box(*self._parts, classes="abstract-stage grow")
        exports = Exports(self, lambda: (self.painting, self._kept.get("painting")))
        self.controls.watch(self._settings_changed)
        self.arrange(
            stage=[self._tabs, self._body],
            controls=[
                self.picker,
                self.controls.form("ambiguity", "style"),
                self.controls.seed_form(lambda: self.begin(self.start())),
            ],
            folds=[
                Fold("Export", exports.view),
                Fold(
                    "The paper's parameters", self.controls.form("tolerance", "rounds", typed=True)
                ),
                explanation(),
            ],
        )

    @cached_property
    def reading(self) -> Reading:
        """The Path view. It and the game have plots, and are built when first shown."""
        return Reading()

    @cached_property
    def game(self) -> Game:
        """The Game view."""
        return Game(self._own_photo)

    def _own_photo(self) -> tuple[Image, ParseTree] | None:
        photo = self._parsed
        return (photo.image, self.editor.tree) if photo and not photo.sample else None

    # The photo

    async def prepare(self) -> None:
        await self.picker.choose_sample("bee")

    async def take_files(self, files: list[Upload]) -> None:
        if files[0].name.lower().endswith(SUFFIXES):
            self.show_view("game")
            await self.game.results.take_files(files)
        else:
            await self.picker.take(files)

    async def _take_photo(self, photo: Photo) -> None:
        stored, self._stored_tree = self._stored_tree, None
        self.drop_previews()
        self.painting = self.strip = self._parsed = None
        self._kept = {}
        self._operators.show("")
        self.show_view("regions" if self._view == "regions" else "painting")
        try:
            stored = works.unsealed(stored, photo)
            tree = stored and await session.compute(tree_from_dict, stored, photo.image)
        except InputError:
            await self._take_photo(photo)
            raise
        tree = tree or self.editor.remembered(str(photo.source))
        if not tree and photo.sample:
            tree = await session.compute(abstraction.sample_tree, photo.sample, photo.image)
        tree = tree or await session.compute(abstraction.parse, photo.image)
        tree = await session.complete(call(made_ready, tree, self.controls.value.style, affinity=0))
        self.editor.open(str(photo.source), photo.image, tree)
        self._parsed = photo
        self._draw_view()

    async def _tree(self) -> ParseTree:
        if self._parsed is None:  # Its parse was cut short.
            await self._take_photo(self.picker.photo)
        return await self.editor.settled()

    # Painting

    async def start(self) -> None:
        if self._view == "strip":
            await self._paint_strip()
            return
        tree = await self._tree()
        self._rounds = {}
        self.show_view(self._view if self._view in ("path", "operators") else "painting")
        size = fitted(tree.photo.shape, works.CANVAS.default, enlarge=True)
        engine = painting(tree, self.controls.value, size)
        self._keep(await self.follow(engine, self._take, "Painting", stopped=self._keep))

    async def _paint_strip(self) -> None:
        tree = await self._tree()
        size = fitted(tree.photo.shape, works.PANEL_SIZE, enlarge=True)
        engine = three_levels(tree, self.controls.value, size)
        self._keep(
            await self.follow(engine, self._take, "Painting three levels", stopped=self._keep)
        )

    def _take(self, work: Painting | Strip) -> None:
        if isinstance(work, Strip):
            self.strip = work
        else:
            self.painting = work
            self._rounds.setdefault(len(work.rounds) - 1, work)
        self._kept.pop(_kind(work), None)
        self._draw_view()

    def _keep(self, work: Painting | Strip, new: bool = True) -> None:
        if isinstance(work, Strip) or work.perception:
            artwork = self._kept[_kind(work)] = works.artwork(work, self.picker.photo)
            if new:
                self.finish(artwork)
            self._draw_view()

    # Views

    def show_view(self, view: str) -> None:
        """Put one of the `VIEWS` on the stage."""
        if self._view == "game" != view:
            self.game.leave()
        self._view = view
        if view == "game":
            session.current().spawn(self.game.results.read())
        self._draw_view()

    def _draw_view(self) -> None:
        view, made, photo = self._view, self.painting, self.picker.photo.image
        self._tabs.show(
            [
                button(words, "view", name, "chip", pressed=name == view)
                for name, words in VIEWS.items()
            ]
        )
        self.picker.view.visible = view != "game"  # The samples would give the answers away.
        self.present(self._kept.get("strip" if view == "strip" else "painting"))
        parts: list[Any] = [self._picture]
        if view == "game":
            parts = self.game.parts
        elif view == "regions" and self._parsed:
            parts = self.editor.parts
        elif view == "operators" and self._parsed and (not made or "painting" in self._kept):
            parts = [self._operators]
            self._draw_operators()
        elif view == "strip":
            done = self.strip.paintings if self.strip else ()
            captions = [html("<div>{}</div>", verdict(one)) for one in done]
            self._picture.show(
                self.strip.image if self.strip else photo,
                button("Paint three levels", "three"),
                html('<div class="abstract-three small">{}</div>', captions),
                html("data-strip") if done else "",
            )
        elif view == "path" and made and made.perception:
            parts = self.reading.parts
            self.reading.show(made, self._rounds)
        elif made:
            self._picture.show(made.image, verdict(made))
        else:
            self._picture.show(photo, "Press Start to paint this photo.")
        if parts != self._parts:
            self._parts, self._body.objects = parts, list(parts)

    def _settings_changed(self) -> None:
        if self._view == "operators" and not self.painting:
            self._draw_view()

    def _draw_operators(self) -> None:
        if made := self.painting:
            work = show_operators(self._operators, made.tree, made.settings, made.strengths)
        else:
            work = show_operators(self._operators, self.editor.tree, self.controls.value)
        self.preview("operators", work, "Applying each operator")

    # Keeping

    async def reopen(self, recipe: Recipe, attachments: dict[str, Attachment]) -> None:
        recipe.require_engine(abstraction.VERSION)
        settings = PaintSettings.from_dict(recipe.settings)
        works.CANVAS.checked("canvas", recipe.genome.get("canvas"))
        await self._open_photo(recipe.source, attachments, recipe.genome.get("tree"))
        self.controls.value = settings
        if recipe.source.get("photo") == self.picker.photo.source.get("photo"):
            self.show_view(await self._repaint(recipe))
        else:  # The visitor chose to use another photo, which has regions of its own.
            self.show_view("strip" if recipe.genome.get("strip") else "painting")
            await self.start()

    async def _open_photo(
        self, source: dict[str, Any], files: dict[str, Attachment], tree: Any
    ) -> None:
        self._stored_tree = tree
        try:
            await self.picker.restore(source, files)
        finally:
            self._stored_tree = None

    async def _repaint(self, recipe: Recipe) -> str:
        """Make a recipe's picture again, and say which kind it is."""
        stored = works.unsealed(recipe.genome.get("tree"), self.picker.photo)
        values = recipe.genome | {"settings": recipe.settings, "tree": stored}
        tree, settings, strengths = await session.compute(
            read_genome, values, self.picker.photo.image
        )
        size = fitted(
            tree.photo.shape, works.CANVAS.checked("canvas", values.get("canvas")), enlarge=True
        )
        engine: Any = (
            three_levels(tree, settings, size, strengths)
            if values.get("strip")
            else repainting(tree, settings, strengths[0], size)
        )
        self._rounds = {}
        async for work in Run(engine, session.current().host.pool):
            self._take(work)
        self._keep(work, new=False)
        return _kind(work)

    def draft(self) -> Draft | None:
        if self._parsed is None:
            return None
        if not self._packed or self._packed[0] is not self.editor.tree:
            self._packed = self.editor.tree, tree_to_dict(self.editor.tree)
        state = {
            "controls": self.controls.value.to_dict(),
            "source": self._parsed.source,
            "tree": self._packed[1],
            "lines": self.editor.lines,
            "view": self._view,
            "works": [dataclasses.asdict(kept.recipe) for kept in self._kept.values()],
        }
        return Draft(state, self._parsed.attachments)

    async def restore(self, draft: Draft) -> None:
        state = draft.state
        self.controls.value = PaintSettings.from_dict(state["controls"])
        await self._open_photo(state["source"], draft.attachments, state["tree"])
        photo = self.picker.photo
        self.editor.open(str(photo.source), photo.image, self.editor.tree, state["lines"])
        self.show_view(state["view"])
        for stored in state["works"]:
            await self._repaint(Recipe(**stored))


def _kind(work: Painting | Strip) -> str:
    return "strip" if isinstance(work, Strip) else "painting"
