"""Adjectives: takes the photo and the words, runs commissions, and keeps the work."""

import asyncio
import dataclasses
from collections.abc import Sequence

from genart_web.core.errors import InputError, quoted
from genart_web.core.jobs import Engine, Run
from genart_web.core.recipe import Attachment, Recipe
from genart_web.darci import Genotype, SearchSettings, features_of, senses
from genart_web.darci.commissions import Snapshot, commission_engine
from genart_web.imaging.pixels import Image, Planes
from genart_web.ui import session
from genart_web.ui.adjectives import easel
from genart_web.ui.adjectives.explanation import explanation
from genart_web.ui.adjectives.exporting import Exporting
from genart_web.ui.adjectives.notebook import Notebook
from genart_web.ui.adjectives.practising import practice_fold, practise
from genart_web.ui.adjectives.records import Brief, Look, Work
from genart_web.ui.adjectives.teaching import Teaching
from genart_web.ui.adjectives.words import WordPicker
from genart_web.ui.host import StorageError, Upload
from genart_web.ui.kit import Controls, Fold
from genart_web.ui.kit.photo import Photo, PhotoPicker
from genart_web.ui.library import Artwork, Draft
from genart_web.ui.studio import Studio

_OPENING_PHOTO, _OPENING_WORD = "mountains", "dreamy"


class AdjectivesStudio(Studio):
    """See `Studio`."""

    title = "Adjectives"
    blurb = "Filters evolve until a photo fits your words."

    def __init__(self) -> None:
        super().__init__()
        self.controls = Controls(SearchSettings())
        self.notebook = Notebook()
        self.picker = PhotoPicker(self, self._take_photo, easel.WORKING_SIDE)
        self.words = WordPicker(self.notebook, self._words_changed)
        self.easel = easel.Easel(self, self._drawn, self._end_tasting, self._breed)
        self._teaching = Teaching(self, self.notebook, self.easel.large.describe)
        self._exporting = Exporting(self)
        self._brief = Brief(self.controls.value, {})
        """What the pictures on show were made for."""
        self._tasting = True
        """Whether they are only a taste of the words, and may give way."""

        others = [n for n in SearchSettings.declarations() if n not in ("keep_subject", "seed")]
        seed = self.controls.seed_form(lambda: self.begin(self.start()))
        self.arrange(
            stage=[self.easel],
            controls=[self.picker, self.words, self.controls.form("keep_subject")],
            folds=[
                Fold("Export", self._exporting),
                Fold("Teach DARCI", self._teaching),
                practice_fold(lambda: self.begin(self._practise())),
                Fold("All words", self.words.all_words),
                Fold("The paper's parameters", seed, self.controls.form(*others, typed=True)),
                explanation(),
            ],
        )

    async def prepare(self) -> None:
        await self.shown()
        self.words.take({_OPENING_WORD: 3}, provisional=True)
        await self.picker.choose_sample(_OPENING_PHOTO)

    async def shown(self) -> None:
        try:
            await self.notebook.read()
        except StorageError:
            return  # The shell has already said that storage is blocked.

    async def take_files(self, files: list[Upload]) -> None:
        await self.picker.take(files)

    # The photo and the words

    async def _take_photo(self, photo: Photo) -> None:
        await self.easel.take_photo(photo.image)
        self._exporting.take(photo)
        features = await session.compute(features_of, self.easel.draft)
        self._teaching.look_at(photo=features, result=None)
        if self._tasting and self.words.weights and not self.easel.picked:
            await self._taste()
        else:
            self.words.compare_with(self._brief.words)
            self.easel.draw()

    def _words_changed(self) -> None:
        if self._tasting and self.words.weights and not self.unfinished and not self.loading:
            self.words.compare_with(self.words.weights)
            self.preview("taste", self._taste(), "Trying what was practised")

    async def _taste(self) -> None:
        """Show at once how the best of practice suits this photo."""
        brief = Brief(self.controls.value, dict(self.words.weights))
        quick = dataclasses.replace(
            brief.settings, generations=0, islands=2, island_size=12, practised=True
        )
        snapshot = await anext(Run(self._engine(brief.words, quick), session.current().host.pool))
        if self._tasting:
            self._made_for(brief)
            self.easel.offer([member.genotype for member in snapshot.finalists], "From practice")

    def _end_tasting(self) -> None:
        self._tasting = False
        self.words.compare_with(self._brief.words)

    def _made_for(self, brief: Brief) -> None:
        self._brief = brief
        self.words.compare_with(brief.words)

    # Runs

    async def start(self) -> None:
        await self._commission(())

    def _breed(self) -> None:
        self.begin(self._commission(list(self.easel.finalists.favourites)))

    def _asked_for(self) -> Brief:
        """The settings and the words, among them any that are still in the box."""
        try:
            self.words.enter()
            if not self.words.weights:
                raise InputError("Choose at least one word.")
        except InputError:
            self.easel.rest()
            raise
        return Brief(self.controls.value, dict(self.words.weights))

    def _engine(
        self, words: dict[str, int], settings: SearchSettings, favourites: Sequence[Genotype] = ()
    ) -> Engine[Snapshot]:
        goal, pools = self.notebook.vocabulary.goal(words), self.notebook.pools
        return commission_engine(self.easel.draft, goal, settings, pools, favourites)

    async def _commission(self, favourites: Sequence[Genotype]) -> None:
        brief = self._asked_for()

        def show(snapshot: Snapshot) -> None:
            if snapshot.generation == 0:
                self._tasting = False
                self._made_for(brief)
            self._teaching.look_at(result=None)
            self.easel.watch(snapshot)

        engine = self._engine(brief.words, brief.settings, favourites)
        self.easel.conclude(await self.follow(engine, show, "Evolving", self.easel.conclude))
        await asyncio.wait([self._previews["large"]])

    async def _practise(self) -> None:
        self.easel.rest()
        brief, sample = self._asked_for(), self.picker.photo.sample
        await practise(self, self.notebook, brief, self.easel.draft, sample)

    # Keeping

    def _look(self) -> Look:
        chain, strength = self.easel.chain.genotype, self.easel.large.strength
        return Look(self._brief, chain, strength, self.picker.photo.source)

    def _drawn(self, image: Image, features: Planes, is_result: bool) -> None:
        self._teaching.look_at(result=features)
        title = ", ".join(self._brief.words).capitalize() or "Filtered"
        taught = not self._brief.words.keys() <= senses().keys()
        note = "The link does name the words that were taught." * taught
        recipe, files = self._look().to_recipe(), self.picker.photo.attachments
        artwork = Artwork(image, recipe, title, files, note)
        (self.finish if is_result else self.present)(artwork)

    async def reopen(self, recipe: Recipe, attachments: dict[str, Attachment]) -> None:
        look = Look.from_recipe(recipe)
        self._end_tasting()
        self.easel.rest()
        await self.picker.restore(look.source, attachments)
        self.drop_previews()
        self.controls.value = look.brief.settings
        self.words.take(look.brief.words)
        self._made_for(look.brief)
        self.easel.large.strength = look.strength
        self.easel.offer([look.chain], "From the recipe")
        if unknown := [word for word in look.brief.words if word not in self.words.weights]:
            session.current().notify(
                f"DARCI has not been taught {' or '.join(map(quoted, unknown))} in this browser. "
                "The picture is as it was made. To search with such a word, use Teach DARCI.",
                problem=True,
            )

    def draft(self) -> Draft | None:
        if not self.easel.photos:
            return None
        chain, finalists = self.easel.chain, self.easel.finalists
        flags = {
            "provisional": self.words.provisional,
            "tasting": self._tasting,
            "picked": self.easel.picked,
            "edited": chain.edited,
        }
        work = Work(
            self._look(),
            Brief(self.controls.value, self.words.weights),
            chain.links,
            list(finalists.edits.values()),
            finalists.chains,
            list(finalists.favourites),
            finalists.title,
            [name for name, on in flags.items() if on],
        )
        return Draft(work.to_state(), self.picker.photo.attachments)

    async def restore(self, draft: Draft) -> None:
        work = Work.from_state(draft.state)
        finalists, flags = self.easel.finalists, work.flags
        self.controls.value = work.chosen.settings
        self.words.take(work.chosen.words, "provisional" in flags)
        self._made_for(work.look.brief)
        self.easel.chain.take(work.links, "edited" in flags)
        self.easel.large.strength, self.easel.picked = work.look.strength, "picked" in flags
        finalists.offer(work.finalists, work.title)
        finalists.favourites = work.favourites
        for links in reversed(work.edits):
            finalists.keep_edit(links)
        self._tasting = False
        await self.picker.restore(work.look.source, draft.attachments)
        self._tasting = "tasting" in flags
