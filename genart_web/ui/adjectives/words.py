"""Searching for adjectives, and weighing the chosen ones."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from markupsafe import Markup

from genart_web.core.errors import InputError, quoted
from genart_web.darci import nearest, senses
from genart_web.darci.appreciation import MAX_WORDS
from genart_web.darci.words import LONGEST_WORD
from genart_web.ui.adjectives.notebook import Notebook
from genart_web.ui.adjectives.records import HEAVIEST
from genart_web.ui.kit import Html, Viewer, button, html

_STARTERS = ("fiery", "dreamy", "lonely", "happy", "icy", "scary", "sketchy", "magical")


def gloss(word: str) -> str:
    """What a word means, and its synonyms."""
    sense = senses().get(word)
    if sense is None:
        return "a word that you taught"
    return sense.gloss + f" (also {', '.join(sense.synonyms[:4])})" * bool(sense.synonyms)


def chips(words: list[str], action: str) -> Markup:
    """A row of words to click."""
    template = (
        '<button type="button" class="chip" data-action="{}" data-value="{}" title="{}">{}</button>'
    )
    row = [html(template, action, word, gloss(word), word) for word in words]
    return html('<div class="row adjectives-chips">{}</div>', row)


def typing_box(name: str, label: str, hint: str, text: str, submit: str, live: bool) -> Markup:
    """A box whose text goes to the handler of `name`. Enter presses the button beside it."""
    template = (
        '<form method="dialog" class="adjectives-box">'
        '<input type="text" name="{0}" aria-label="{1}" '
        'placeholder="{2}" value="{3}" maxlength="{4}" autocomplete="off" autocapitalize="none"{5}>'
        '<button type="submit" data-action="{0}:enter">{6}</button></form>'
    )
    return html(template, name, label, hint, text, 4 * LONGEST_WORD, " data-live" * live, submit)


def _terms(text: str, known: Callable[[str], bool]) -> Iterator[str]:
    """The words of a list. A known phrase, such as "black and white", stays whole."""
    for part in [text] if known(text) else text.split(","):
        rest = part.split()
        while rest:
            count = next((n for n in range(len(rest), 1, -1) if known(" ".join(rest[:n]))), 1)
            term, rest = " ".join(rest[:count]), rest[count:]
            if term.lower() != "and":
                yield term


def _within_limit(weights: dict[str, int]) -> dict[str, int]:
    if len(weights) > MAX_WORDS:
        raise InputError(f"A commission takes at most {MAX_WORDS} words. Remove one first.")
    return weights


class WordPicker(Viewer):
    """Holds `weights`, by word. The opening word gives way to the visitor's first choice."""

    def __init__(self, notebook: Notebook, on_change: Callable[[], Any]) -> None:
        super().__init__()
        self.weights: dict[str, int] = {}
        self.provisional = True
        self._notebook, self._on_change = notebook, on_change
        self._query = self._surprise_word = ""
        self._pictured: dict[str, int] = {}
        self.view = Html(classes="stack tight")
        self.view.on("search", self._search).on("search:enter", lambda _: self.enter())
        self.view.on("add", self.add).on("drop", self._drop).on("surprise", self._surprise)
        for place in range(MAX_WORDS):
            self.view.on(f"weight{place}", partial(self._weigh, place))
        self.all_words = Html().on("add", self.add)
        notebook.param.watch(lambda _: self._vocabulary_changed(), "entries")
        self._vocabulary_changed()

    def take(self, weights: dict[str, int], provisional: bool = False) -> None:
        """Take the words of a recipe or a draft, passing over any that are unknown here."""
        known = self._notebook.vocabulary.words
        self.weights = {word: weight for word, weight in weights.items() if word in known}
        self.provisional = provisional
        self._draw()

    def compare_with(self, pictured: dict[str, int]) -> None:
        """Note the words of the picture on show, so as to say when the chosen ones differ."""
        if pictured != self._pictured:
            self._pictured = dict(pictured)
            self._draw()

    def add(self, *words: str) -> None:
        """Choose known words."""
        kept = {} if self.provisional else self.weights
        weights = _within_limit(kept | {word: kept.get(word, 3) for word in words})
        self._query = ""
        if self._surprise_word in words:
            self._surprise_word = ""
        self._change(weights)
        self.view.reset_fields()

    def enter(self) -> None:
        """Choose what is typed in the box, which may be several words."""
        vocabulary = self._notebook.vocabulary
        if words := [vocabulary.resolve(term) for term in _terms(self._query, vocabulary.knows)]:
            self.add(*words)

    def _search(self, text: str) -> None:
        self._query = text
        self._draw()

    def _drop(self, word: str) -> None:
        self._change({other: n for other, n in self.weights.items() if other != word})

    def _weigh(self, place: int, weight: int) -> None:
        self._change(
            self.weights | dict.fromkeys(list(self.weights)[place : place + 1], int(weight))
        )

    def _surprise(self, _: str) -> None:
        """Add a random word in place of the last such one. Words that were chosen stay."""
        word = random.SystemRandom().choice([w for w in senses() if w not in self.weights])
        chosen = {} if self.provisional else self.weights
        kept = {other: n for other, n in chosen.items() if other != self._surprise_word}
        weights, self._surprise_word = _within_limit(kept | {word: 3}), word
        self._change(weights, provisional=not kept)

    def _change(self, weights: dict[str, int], provisional: bool = False) -> None:
        self.take(weights, provisional)
        self._on_change()

    def _vocabulary_changed(self) -> None:
        self.all_words.show(chips(sorted(self._notebook.vocabulary.words), "add"))
        self.take(self.weights, self.provisional)

    def _draw(self) -> None:
        vocabulary, query = self._notebook.vocabulary, self._query.strip()
        hint = f"Search {len(vocabulary.words)} words"
        rows = [html('<p class="adjectives-label">Make it look</p>')]
        rows += [self._chosen(place, word) for place, word in enumerate(self.weights)]
        if note := self._difference():
            rows.append(html('<p class="small adjectives-stale" role="status">{}</p>', note))
        rows.append(typing_box("search", "Search words", hint, self._query, "Add", live=True))
        if query:
            near = nearest(query, taught=vocabulary.taught)
            if not vocabulary.knows(query):
                note = f"Known words near {quoted(query)}:" + " none." * (not near)
                rows.append(html('<p class="small" role="status">{}</p>', note))
            rows.append(chips(near, "add"))
        else:
            starters = [word for word in _STARTERS if word not in self.weights][:6]
            surprise = button("Surprise me", "surprise", kind="chip")
            rows.append(
                html(
                    '<div class="adjectives-starters">{}{}</div>', chips(starters, "add"), surprise
                )
            )
        self.view.show(rows)

    def _difference(self) -> str:
        chosen, pictured = self.weights, self._pictured
        if not chosen or not pictured:
            return ""
        if chosen.keys() != pictured.keys():
            return f"The picture is still for {', '.join(map(quoted, pictured))}. Press Start."
        reweighed = len({chosen[word] / pictured[word] for word in chosen}) > 1
        return "The picture is still for the earlier weights. Press Start." * reweighed

    def _chosen(self, place: int, word: str) -> Markup:
        slider = html(
            '<input type="range" name="weight{}" aria-label="Weight of {}" '
            'min="1" max="{}" value="{}">',
            *(place, word, HEAVIEST, self.weights[word]),
        )
        middle = (
            slider
            if len(self.weights) > 1
            else html('<span class="small">{}</span>', gloss(word).split(" (also ")[0])
        )
        remove = button("✕", "drop", word, "quiet", title=f"Remove {word}")
        template = '<div class="adjectives-word" title="{}"><b>{}</b>{}{}</div>'
        return html(template, gloss(word), word, middle, remove)
