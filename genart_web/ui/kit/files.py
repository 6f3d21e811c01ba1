"""A place to drop or choose files."""

from collections.abc import Callable
from typing import Any

from genart_web.ui.host import Upload
from genart_web.ui.kit.base import Html, Viewer, html


class FileDrop(Viewer):
    """Calls `on_files` with a list of `Upload`s. A dropped folder gives all the files in it."""

    def __init__(
        self,
        words: str,
        on_files: Callable[[list[Upload]], Any],
        accept: str = "",
        several: bool = False,
    ) -> None:
        super().__init__()
        self._field = html(
            '<input class="unseen" type="file" name="files" accept="{}"{}>',
            accept,
            " multiple" * several,
        )
        self.view = Html().on(
            "files", lambda found: found and on_files([Upload.described(f) for f in found])
        )
        self.say(words)

    def say(self, words: str) -> None:
        """Change the words in it."""
        self.view.show(html('<label class="drop">{}{}</label>', words, self._field))
