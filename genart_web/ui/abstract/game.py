"""The guessing game: name the marked object, against the clock."""

import asyncio
import dataclasses
import random
import time
import uuid
from collections.abc import Callable
from functools import partial
from typing import Any

from genart_web import samples
from genart_web.abstraction import OBJECTS, ParseTree, game, sample_tree
from genart_web.abstraction.answers import MAX_NAME, Answer
from genart_web.imaging.pixels import Image
from genart_web.ui import session
from genart_web.ui.abstract import overlays
from genart_web.ui.abstract.results import Results
from genart_web.ui.host import Upload
from genart_web.ui.kit import Box, Html, Picture, button, html

_OWN = "own photo"
_INTRODUCTION = (
    "You will see each photo once, as it is or as a painting, with a box around one object. Press "
    "the button, or the space bar, as soon as you know what the object is. The picture then goes, "
    "and you name it."
)


class Game:
    """`own` gives the visitor's photo and tree, which join in if any region is labelled."""

    def __init__(self, own: Callable[[], tuple[Image, ParseTree] | None]) -> None:
        self._own = own
        self._playing: asyncio.Future[None] | None = None
        self._player = ""
        self._waiting: tuple[str, asyncio.Future[str]] | None = None
        self._picture = Picture("The picture to read")
        self._panel = Html(classes="stack abstract-quiz")
        self._panel.on("player", lambda name: setattr(self, "_player", str(name)))
        self._panel.on("play", self._begin).on("leave", lambda _: self.leave())
        for action in ("show", "know", "answer"):
            self._panel.on(action, partial(self._heard, action))
        self.results = Results()
        self.parts = [
            Box(self._panel, self._picture, self.results.view, classes="stack abstract-main")
        ]
        self._rest("")

    def _begin(self, _: str) -> None:
        if not self._playing or self._playing.done():
            self._playing = session.current().spawn(self._play())

    def leave(self) -> None:
        """End a game that is under way. The answers given so far stay."""
        if self._playing:
            self._playing.cancel()

    def _rest(self, news: str) -> None:
        self._waiting = None
        self._picture.view.visible, self.results.view.visible = False, True
        name = (
            '<div class="row"><input type="text" name="player" aria-label="Player" data-live '
            'placeholder="Your name, if you like" maxlength="{}" value="{}">{}</div>'
        )
        words = html('<h2>Name the object</h2><p role="status">{}</p>', news or _INTRODUCTION)
        self._panel.show([words, html(name, MAX_NAME, self._player, button("Play", "play"))])

    def _heard(self, action: str, value: str) -> None:
        if self._waiting and self._waiting[0] == action and not self._waiting[1].done():
            self._waiting[1].set_result(value)

    def _say(self, words: str, main: Any, more: Any = "") -> None:
        template = (
            '<div class="row spread"><p role="status">{}</p><div class="row">{}{}</div></div>{}'
        )
        self._panel.show(html(template, words, main, button("Leave", "leave", kind="quiet"), more))

    def _press(self, action: str) -> asyncio.Future[str]:
        self._waiting = action, asyncio.get_running_loop().create_future()
        return self._waiting[1]

    async def _play(self) -> None:
        seed, own = random.SystemRandom().randrange(2**32), self._own()
        subjects = dict(game.SUBJECTS)
        if own and (labelled := tuple(node.id for node in own[1].nodes[1:] if node.label)):
            subjects[_OWN] = labelled
        cards = game.deal(subjects, seed)
        answers: list[Answer] = []
        self.results.view.visible = False
        coming = asyncio.ensure_future(_question(*cards[0], seed, own))
        try:
            for number in range(1, len(cards) + 1):
                news = (
                    f"{_outcome(answers[-1]) if answers else ''} Picture {number} of {len(cards)}."
                )
                self._say(news, button("Painting…", "show"))
                question = await coming
                if number < len(cards):
                    coming = asyncio.ensure_future(_question(*cards[number], seed, own))
                self._say(news, button("Show the picture", "show"))
                await self._press("show")
                answers.append(await self._ask(question))
                await self.results.add(answers[-1:])
        finally:
            coming.cancel()
            score = f"You named {sum(answer.correct for answer in answers)} of {len(answers)}."
            self._rest(f"{_outcome(answers[-1])} {score}" if answers else "")

    async def _ask(self, question: game.Question) -> Answer:
        self._picture.show(question.image, overlay=overlays.box(*question.box))
        self._picture.view.visible = True
        self._say("What is in the box?", button("I know it", "know"))
        start = time.monotonic()
        known, _ = await asyncio.wait([self._press("know")], timeout=game.TIME_LIMIT)
        seconds = min(time.monotonic() - start, game.TIME_LIMIT)
        self._picture.view.visible = False
        reported = game.NONE
        if known:
            choices = [button(name, "answer", name, "chip") for name in (*OBJECTS, game.NONE)]
            self._say(
                "What was it?",
                button("I know it", "know", enabled=False),
                html('<div class="row">{}</div>', choices),
            )
            reported = await self._press("answer")
        asked = {f.name: getattr(question, f.name) for f in dataclasses.fields(question)}
        given = {"player": self._player, "reported": reported, "seconds": round(seconds, 2)}
        return Answer.from_dict(
            asked
            | given
            | {"id": f"a{uuid.uuid4().hex[:15]}", "entropy": round(question.entropy, 3)}
        )


def _outcome(answer: Answer) -> str:
    return f"Yes, {answer.truth}." if answer.correct else f"It was {answer.truth}."


async def _question(
    name: str, node: int, level: float, seed: int, own: tuple[Image, ParseTree] | None
) -> game.Question:
    if name == _OWN and own:
        photo, tree = own
    else:
        path = samples.PHOTOS[name].path
        photo = (
            await session.current().host.decode(Upload(path.name, path.stat().st_size, path))
        ).image
        tree = await session.compute(sample_tree, name, photo)
    return await session.complete(game.question(name, photo, tree, node, level, seed))
