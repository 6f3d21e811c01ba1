"""The "Practice" fold: evolves the pools of the chosen words, and stores them in the notebook."""

import dataclasses
import random
from collections.abc import Callable
from functools import partial
from typing import Any

from genart_web import samples
from genart_web.darci.practice import Practice, practice_engine
from genart_web.imaging.pixels import Image
from genart_web.ui import session
from genart_web.ui.adjectives.notebook import Notebook
from genart_web.ui.adjectives.records import Brief
from genart_web.ui.host import Upload
from genart_web.ui.kit import Fold, Html, button, html
from genart_web.ui.studio import Studio

_SAMPLE_SIDE = 480
_ABOUT = "DARCI practises your words on the samples and your photo, and remembers what works."


def practice_fold(on_press: Callable[[], Any]) -> Fold:
    """What practice is, and its button."""
    view = Html(html('<p class="small">{}</p>{}', _ABOUT, button("Practise", "go")), "stack")
    return Fold("Practice", view.on("go", lambda _: on_press()))


async def practise(
    studio: Studio, notebook: Notebook, brief: Brief, photo: Image, sample: str | None
) -> None:
    """Within a run: practise each word on `photo`, which may be a `sample`, and on the samples."""
    tab, photos = session.current(), [photo]
    for name, other in samples.PHOTOS.items():
        if name != sample:
            file = Upload(other.path.name, other.path.stat().st_size, other.path)
            photos.append((await tab.host.decode(file, _SAMPLE_SIDE)).image)

    def keep(word: str, so_far: Practice) -> None:
        tab.spawn(notebook.add(word, pool=so_far.pool))

    for word in brief.words:
        # Each sitting has a seed of its own, or it would only repeat the last.
        settings = dataclasses.replace(brief.settings, seed=random.SystemRandom().randrange(2**32))
        engine = practice_engine(photos, notebook.vocabulary.goal(word), settings, notebook.pools)
        words = f"Practising {word}"
        result = await studio.follow(engine, lambda _: None, words, partial(keep, word))
        before, after = f"{result.before:.3f}", f"{result.fitness:.3f}"
        gain = "no better chain this time" if before == after else f"fitness {before} → {after}"
        tab.notify(f"Practised {word}: {gain}.")
        keep(word, result)
