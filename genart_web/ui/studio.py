"""What every studio shares: its layout, one run at a time, Stop and Continue, and its result."""

import asyncio
import contextlib
from collections.abc import Callable, Coroutine, Iterator, Sequence
from typing import Any, ClassVar, TypeVar

import param

from genart_web.core.errors import InputError, WorkerError
from genart_web.core.export import Export
from genart_web.core.jobs import Engine, Run, start_now
from genart_web.core.recipe import Attachment, Recipe
from genart_web.ui import session
from genart_web.ui.host import Upload
from genart_web.ui.keeping import KeepBar
from genart_web.ui.kit import Box, Html, Viewer, button, html
from genart_web.ui.kit.progress import Progress
from genart_web.ui.library import Artwork, Draft

S = TypeVar("S")
Work = Coroutine[Any, Any, Any]


class Studio(Viewer):
    """A studio's package exports its subclass as `STUDIO`, and may have a `styles.css`.

    The subclass calls `arrange` as it is built, and overrides the hooks that it has a use for.
    """

    title: ClassVar[str]
    blurb: ClassVar[str]
    runs: ClassVar[bool] = True
    """Whether it has a Start button."""

    busy = param.Boolean(doc="Whether anything that the visitor waits for is under way.")

    def __init__(self) -> None:
        super().__init__()
        self.view: Box
        self.keep_bar = KeepBar()
        self.keep_bar.param.watch(lambda _: self._draw(), "exporting")
        self._bar = Html(classes="stack tight run-bar")
        self._bar.on("start", lambda _: self.begin(self.start()))
        self._bar.on("stop", lambda _: self.stop()).on("continue", lambda _: self._continue())
        self._run: asyncio.Future[None] | None = None
        self._loading: asyncio.Future[None] | None = None
        self._previews: dict[str, asyncio.Future[None]] = {}
        self._chores: list[Progress] = []
        self._progress: Progress | None = None
        self._stopping: asyncio.Future[None] | None = None
        self._paused: asyncio.Future[Any] | None = None
        self._question = ""
        self._go_on: Callable[[], Work] | None = None
        self._cut_short = False
        self._draw()

    # Hooks

    async def prepare(self) -> None:
        """Load the sample that the studio opens with."""

    async def start(self) -> None:
        """What Start does: usually `follow` an engine, then `finish`."""

    async def reopen(self, recipe: Recipe, attachments: dict[str, Attachment]) -> None:
        """Check a recipe, take its settings, and `present` its picture.

        The gallery brings the attachments. A link or a PNG brings none: `ask` for the file.
        """
        raise InputError(f"{self.title} has no recipes to open.")

    async def take_files(self, files: list[Upload]) -> None:
        """Take files that were dropped or pasted on the page, or sent from another studio."""
        raise InputError(f"{self.title} opens only PNGs that were saved from GenArt Web.")

    async def take_text(self, text: str) -> None:
        """Take text that was pasted on the page."""

    def draft(self) -> Draft | None:
        """The work in progress. It is asked for every second or so, and stored if it changed."""
        return None

    async def restore(self, draft: Draft) -> None:
        """Put a draft back after a reload, without starting a run."""

    async def go_on(self) -> None:
        """What Continue does for a run that a reload cut short. Its seed brings it back."""
        await self.start()

    async def shown(self) -> None:
        """The visitor has come, or come back, to this studio."""

    # Layout

    def arrange(self, stage: Sequence[Any], controls: Sequence[Any], folds: Sequence[Any]) -> None:
        """The picture and its plots; the few controls above Start; and the folds below it."""
        heading = Html(
            html('<h1>{}</h1><p class="soft">{}</p>', self.title, self.blurb), "stack tight"
        )
        side = Box(
            heading,
            *controls,
            self._bar,
            self.keep_bar,
            Box(*folds, classes="folds"),
            classes="side",
        )
        self.view = Box(Box(*stage, classes="stage"), side, classes=f"studio {self.title.lower()}")

    # Work

    def begin(self, work: Work) -> None:
        """Make `work` the run, in place of any other. It waits for input that is still loading."""
        self._abandon()
        loading = self._loading

        async def run() -> None:
            if loading:
                await asyncio.wait([loading])
            await work

        self._progress = Progress("Starting")
        self._run = self._spawn(run())
        self._run.add_done_callback(lambda _: work.close())

    def load(self, work: Work, words: str = "Opening") -> asyncio.Future[None]:
        """Change the input. The run and previews are dropped, so no late result can show."""
        self._abandon()
        self.drop_previews()
        if self._loading:
            self._loading.cancel()
        self._loading = self._spawn(work)
        self._show_until_done(self._loading, words)
        return self._loading

    def preview(self, name: str, work: Work, words: str = "") -> None:
        """Do side work, in place of earlier work of that name. With `words`, it shows as busy."""
        if name in self._previews:
            self._previews[name].cancel()
        self._previews[name] = task = session.current().spawn(work)
        if words:
            self._show_until_done(task, words)

    def previewing(self, name: str) -> bool:
        """Whether side work of that name is still going."""
        return name in self._previews and not self._previews[name].done()

    async def previewed(self, name: str) -> None:
        """Wait until side work of that name is over."""
        while self.previewing(name):
            await asyncio.wait([self._previews[name]])

    def drop_previews(self) -> None:
        """Cancel all side work."""
        while self._previews:
            self._previews.popitem()[1].cancel()

    def _show_until_done(self, task: asyncio.Future[None], words: str) -> None:
        shown = contextlib.ExitStack()
        shown.enter_context(self.working(words))
        task.add_done_callback(lambda _: shown.close())

    @contextlib.contextmanager
    def working(self, words: str) -> Iterator[Progress]:
        """Show that something outside the run is being waited for."""
        chore = Progress(words)
        self._chores.append(chore)
        self._draw()
        try:
            yield chore
        finally:
            self._chores.remove(chore)
            self._draw()

    def reporter(self, progress: Progress) -> Callable[[float], None]:
        """A function that shows the fraction done of something that is `working`."""

        def advance(fraction: float) -> None:
            if progress.fraction is None or fraction > progress.fraction + 0.02:
                progress.advance(fraction)
                self._draw()

        return advance

    async def follow(
        self,
        engine: Engine[S],
        show: Callable[[S], Any],
        words: str = "Working",
        stopped: Callable[[S], Any] | None = None,
    ) -> S:
        """Within the run: step an engine, `show` each snapshot, and return the last.

        On Stop it calls `stopped` with the latest snapshot, to keep what there is, and then waits
        here for Continue.
        """
        run = Run(engine, session.current().host.pool)
        loop = asyncio.get_running_loop()
        progress = self._progress = Progress(words)
        latest: Any = None
        is_new = False

        async def next_snapshot() -> Any:
            return await anext(run, None)

        while True:
            self._stopping = stopping = self._stopping or loop.create_future()
            step = start_now(next_snapshot())  # First, so that the workers go on while we draw.
            try:
                if is_new:
                    progress.advance(latest.progress)
                    show(latest)
                    session.current().touched = True
                self._draw()
                await asyncio.wait([step, stopping], return_when=asyncio.FIRST_COMPLETED)
            finally:
                step.cancel()
            if is_new := step.done() and not isinstance(step.exception(), WorkerError):
                if step.result() is None:
                    return latest
                latest = step.result()
                continue
            if step.done():
                session.current().notify(str(step.exception()), problem=True)
            self._stopping = None
            progress.pause()
            if stopped and latest is not None:
                stopped(latest)
            await self.ask("", loop.create_future())

    async def ask(self, question: str, answer: asyncio.Future[S]) -> S:
        """Within the run: stand idle, showing `question`, until the visitor supplies `answer`."""
        self._paused, self._question = answer, question
        self._draw()
        try:
            return await answer
        finally:
            if self._paused is answer:
                self._paused, self._question = None, ""
                self._draw()

    def stop(self) -> None:
        """Pause the run, at once if it is following an engine, and else when it next does."""
        if self._run and not self._paused:
            self._stopping = self._stopping or asyncio.get_running_loop().create_future()
            if not self._stopping.done():
                self._stopping.set_result(None)

    def offer_continue(self, go_on: Callable[[], Work], cut_short: bool = False) -> None:
        """Show Continue once the run is over. It begins `go_on()`."""
        self._go_on, self._cut_short = go_on, cut_short
        self._draw()

    @property
    def unfinished(self) -> bool:
        """Whether a run is going or stopped, or was cut short by a reload."""
        return (self._run is not None and not self._question) or self._cut_short

    @property
    def loading(self) -> bool:
        """Whether the input is being changed."""
        return self._loading is not None

    @property
    def waits_for_file(self) -> bool:
        """Whether a recipe has asked for its file."""
        return bool(self._question)

    # Results

    def present(self, artwork: Artwork | None) -> None:
        """Say which picture "Download PNG", links and exports are about."""
        self.keep_bar.present(artwork)

    def finish(self, artwork: Artwork) -> None:
        """Present a run's result, and keep it in the gallery."""
        self.present(artwork)
        session.current().spawn(self.keep_bar.keep(artwork))

    def export(
        self,
        engine: Engine[Export],
        name: str,
        media_type: str = "image/png",
        recipe: Recipe | None = None,
    ) -> None:
        """Write a file in the background, with progress and a button to cancel."""
        self.keep_bar.export(engine, name, media_type, recipe)

    def _spawn(self, work: Work) -> asyncio.Future[None]:
        def ended(task: asyncio.Future[None]) -> None:
            if self._run is task:
                self._run = self._stopping = None
            if self._loading is task:
                self._loading = None
            self._draw()
            session.current().touched = True

        session.current().dismiss_problems()
        task = session.current().spawn(work)
        task.add_done_callback(ended)
        asyncio.get_running_loop().call_soon(self._draw)
        self.busy = True
        return task

    def _abandon(self) -> None:
        if self._run:
            self._run.cancel()
        self._run = self._stopping = self._paused = self._go_on = None
        self._question, self._cut_short = "", False

    def _continue(self) -> None:
        if self._paused and not self._paused.done():
            session.current().dismiss_problems()
            self._paused.set_result(None)
        elif self._go_on:
            self.begin(self._go_on())

    def _draw(self) -> None:
        going = self._run is not None and self._paused is None
        can_go_on = not going and not self._question and bool(self._paused or self._go_on)
        main = (
            button("Stop", "stop", kind="large")
            if going
            else button("Start", "start", kind="primary")
        )
        buttons = [main] if self.runs or going else []
        if can_go_on:
            buttons.append(button("Continue", "continue", kind="large"))
        rows = [html('<div class="row fill">{}</div>', buttons)] if buttons else []
        if self._question:
            rows.append(html('<p class="error" role="status">{}</p>', self._question))
        elif self._chores:
            rows.append(self._chores[-1].markup())
        elif self._run and self._progress:
            rows.append(self._progress.markup("Stopped" if self._paused else ""))
        self._bar.show(rows)
        self.busy = going or bool(self._loading or self._chores) or self.keep_bar.exporting
