"""DARCI's seven words for the picture on show, and the visitor's corrections."""

from collections.abc import Callable
from typing import Any

from genart_web.core.errors import InputError
from genart_web.darci import Lesson, features_of
from genart_web.darci.words import tidy
from genart_web.imaging.pixels import Planes
from genart_web.ui import session
from genart_web.ui.adjectives.notebook import MAX_EXAMPLES, Entry, Notebook
from genart_web.ui.adjectives.words import gloss, typing_box
from genart_web.ui.host import Upload
from genart_web.ui.kit import Box, FileDrop, Html, Viewer, button, html
from genart_web.ui.studio import Studio

_EXAMPLE_SIDE = 512


class Teaching(Viewer):
    """The contents of the "Teach DARCI" fold. `caption` is given the words for the result."""

    def __init__(
        self, studio: Studio, notebook: Notebook, caption: Callable[[list[str]], Any]
    ) -> None:
        super().__init__()
        self._studio, self._notebook, self._caption = studio, notebook, caption
        self._features: dict[str, Planes | None] = {}
        self._subject = "result"
        self._typed = ""
        self._form = Html(classes="stack tight").on("subject", self._choose).on("flag", self._flag)
        self._form.on("word", self._type).on("word:enter", self._praise)
        self._log = Html(classes="stack tight").on("undo", notebook.undo)
        examples = FileDrop(
            "Or drop example pictures of that word", self._examples, "image/*", True
        )
        self.view = Box(self._form, examples, self._log, classes="stack tight")
        notebook.param.watch(lambda _: self._draw(), "entries")

    def look_at(self, **features: Planes | None) -> None:
        """Take the features of the `photo` or of the `result`. None is a picture in the making."""
        if any(self._features.get(subject) is not new for subject, new in features.items()):
            self._features |= features
            self._draw()

    def _offered(self, subject: str) -> list[str]:
        features = self._features.get(subject)
        return [] if features is None else self._notebook.vocabulary.offer(features)

    def _choose(self, subject: str) -> None:
        self._subject = subject
        self._draw()

    def _type(self, text: str) -> None:
        self._typed = text
        self._draw()

    async def _flag(self, word: str) -> None:
        await self._teach(word, False, [self._seen()])

    async def _praise(self, _: str) -> None:
        """The word stays in its box, ready for more examples."""
        await self._teach(self._word(), True, [self._seen()])

    def _seen(self) -> Planes:
        features = self._features.get(self._subject)
        if features is None:
            raise InputError("Wait until the picture is finished, or stop the search.")
        return features

    async def _examples(self, files: list[Upload]) -> None:
        word = self._word()
        if len(files) > MAX_EXAMPLES:
            raise InputError(f"Give at most {MAX_EXAMPLES} examples at a time.")
        examples = []
        with self._studio.working("Looking at the examples"):
            for file in files:
                decoded = await session.current().host.decode(file, _EXAMPLE_SIDE)
                examples.append(await session.compute(features_of, decoded.image))
        await self._teach(word, True, examples)

    def _word(self) -> str:
        if not self._typed.strip():
            raise InputError("First type the word that you want to teach.")
        return tidy(self._typed)

    async def _teach(self, word: str, fits: bool, pictures: list[Planes]) -> None:
        lessons = [Lesson.checked(word, fits, features.tolist()) for features in pictures]
        await self._notebook.add(lessons[0].word, lessons)

    def _draw(self) -> None:
        self._caption(self._offered("result"))
        subjects = [
            button(title, "subject", name, "chip", pressed=name == self._subject)
            for name, title in [("result", "The result"), ("photo", "The photo")]
        ]
        template = (
            '<button type="button" class="chip" data-action="flag" data-value="{0}" '
            'aria-label="Not {0}" title="{1}">{0} ✕</button>'
        )
        offered = [html(template, word, gloss(word)) for word in self._offered(self._subject)]
        self._form.show(
            [
                html('<div class="row">{}</div>', subjects),
                html('<p class="small">DARCI sees these words in it. Flag any that are wrong.</p>'),
                html('<div class="row adjectives-chips">{}</div>', offered),
                typing_box(
                    "word", "Your word", "A known word, or a new one", self._typed, "It fits", False
                ),
            ]
        )
        line = '<div class="row spread"><span class="small">{}</span>{}</div>'
        self._log.show(
            [
                html(line, said, button("Undo", "undo", key, "quiet", title=f"Undo {said}"))
                for key, entry in reversed(self._notebook.entries.items())
                for said in [_summary(entry)]
            ]
        )


def _summary(entry: Entry) -> str:
    if not entry.lessons:
        return f"practised {entry.word}"
    if len(entry.lessons) > 1:
        return f"{len(entry.lessons)} examples of {entry.word}"
    return entry.word if entry.lessons[0].fits else f"not {entry.word}"
