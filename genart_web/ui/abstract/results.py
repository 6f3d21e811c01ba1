"""The game's answers so far: kept on the device, tabled, plotted, saved and pooled."""

import contextlib
import dataclasses
import json
import uuid
from collections.abc import Sequence

from bokeh.models import ColumnDataSource, HoverTool, Range1d
from markupsafe import Markup

from genart_web.abstraction.answers import MAX_ANSWERS, Answer, as_csv, confusion, read_csv, tallies
from genart_web.abstraction.game import NONE
from genart_web.core.errors import InputError, quoted
from genart_web.ui import session
from genart_web.ui.host import StorageError, Upload
from genart_web.ui.kit import Box, FileDrop, Html, button, html
from genart_web.ui.kit.plots import ACCENT, GREY, Plot

COLLECTION = "abstract-answers"
SUFFIXES = (".csv", ".tsv", ".txt")
_MOST_DOTS = 2000


class Results:
    """All answers given on this device, and those added from others' files."""

    def __init__(self) -> None:
        self.answers: list[Answer] = []
        self._tallies = ColumnDataSource(
            {"entropy": [], "accuracy": [], "seconds": [], "count": []}
        )
        self._each = ColumnDataSource({"entropy": [], "seconds": []})
        accuracy = Plot(
            "Accuracy",
            "Measured entropy",
            "Named rightly",
            x_range=Range1d(-0.05, 1),
            y_range=Range1d(-0.05, 1.05),
        )
        times = Plot(
            "Response time, with the medians",
            "Measured entropy",
            "Seconds",
            x_range=Range1d(-0.05, 1),
        )
        times.figure.scatter("entropy", "seconds", source=self._each, size=5, color=GREY, alpha=0.6)
        for plot, column in ((accuracy, "accuracy"), (times, "seconds")):
            plot.figure.line("entropy", column, source=self._tallies, color=ACCENT, line_width=1.5)
            dots = plot.figure.scatter(
                "entropy", column, source=self._tallies, size=8, color=ACCENT
            )
            plot.figure.add_tools(HoverTool(renderers=[dots], tooltips=[("Answers", "@count")]))
        self._plots = Box(accuracy, times, classes="columns abstract-plots")
        self._tables = Html(classes="stack").on("save", self._save).on("forget", self._forget)
        pool = FileDrop(
            "Add answers from other devices (CSV)",
            self.take_files,
            ",".join(SUFFIXES),
            several=True,
        )
        self.view = Box(self._plots, self._tables, pool)
        self._draw()

    async def read(self) -> None:
        """Bring back what is stored. A record that is damaged is left out."""
        stored = []
        with contextlib.suppress(StorageError):
            for text in (await session.current().host.store.texts(COLLECTION)).values():
                with contextlib.suppress(ValueError, TypeError, AttributeError, RecursionError):
                    stored += [Answer.from_dict(row) for row in json.loads(text)]
        self.answers = list(dict.fromkeys([*stored, *self.answers]))[:MAX_ANSWERS]
        self._draw()

    async def add(self, answers: Sequence[Answer]) -> int:
        """Keep the answers that are new, and say how many there were."""
        known = set(self.answers)
        new = [answer for answer in dict.fromkeys(answers) if answer not in known]
        if len(self.answers) + len(new) > MAX_ANSWERS:
            raise InputError(f"At most {MAX_ANSWERS:,} answers are kept. Save and clear them.")
        self.answers += new
        self._draw()
        if new:
            text = json.dumps([dataclasses.asdict(answer) for answer in new])
            with session.current().reporting():
                await session.current().host.store.put(COLLECTION, uuid.uuid4().hex, text)
        return len(new)

    async def take_files(self, files: list[Upload]) -> None:
        """Pool the answers in CSV files. An answer that is here already counts once."""
        found: dict[Answer, None] = {}
        read = 0
        for file in files:
            try:
                answers = await session.compute(read_csv, file.path)
            except InputError as error:
                session.current().notify(f"{quoted(file.name)}: {error}", problem=True)
                continue
            found |= dict.fromkeys(answers)
            read += len(answers)
            if len(found) > MAX_ANSWERS:
                break  # They will be refused, whatever the other files hold.
        if found:
            session.current().notify(f"Added {await self.add(list(found))} of {read} answers.")

    def _save(self, _: str) -> None:
        session.current().host.save("abstract-answers.csv", as_csv(self.answers), "text/csv")

    async def _forget(self, _: str) -> None:
        tab, gone = session.current(), self.answers
        for key in await tab.host.store.texts(COLLECTION):
            await tab.host.store.remove(COLLECTION, key)
        self.answers = []
        self._draw()
        tab.notify(f"Cleared {len(gone)} answers.", action=("Undo", lambda: self.add(gone)))

    def _draw(self) -> None:
        answers, tallied = self.answers, tallies(self.answers)
        self._plots.visible = bool(answers)
        for source, rows in ((self._tallies, tallied), (self._each, answers[-_MOST_DOTS:])):
            source.data = {name: [getattr(row, name) for row in rows] for name in source.data}
        if not answers:
            self._tables.show("")
            return
        headings = ("Level", "Entropy", "Answers", "Right", "Median time")
        row = (
            "<tr><td>{0}</td><td>{1.entropy:.2f}</td><td>{1.count}</td>"
            "<td>{1.accuracy:.0%}</td><td>{1.seconds:.1f} s</td></tr>"
        )
        table = html(
            "<table><tr>{}</tr>{}</table>",
            [html("<th>{}</th>", heading) for heading in headings],
            [html(row, tally.level or "Photo", tally) for tally in tallied],
        )
        matrices = [
            _matrix("Photos", [answer for answer in answers if not answer.level]),
            _matrix("Paintings", [answer for answer in answers if answer.level]),
        ]
        buttons = [button("Download CSV", "save"), button("Clear answers", "forget", kind="quiet")]
        self._tables.show(
            [
                table,
                html('<div class="columns">{}</div><div class="row">{}</div>', matrices, buttons),
            ]
        )


def _matrix(title: str, answers: list[Answer]) -> Markup:
    """The confusion matrix, with only the categories that came up."""
    counts = confusion(answers)
    truths = sorted({truth for truth, _ in counts})
    reports = truths + sorted({r for _, r in counts} - set(truths), key=lambda r: (r == NONE, r))
    rows = [
        html("<tr><td></td>{}</tr>", [html("<th><span>{}</span></th>", name) for name in reports])
    ]
    for truth in truths:
        line = [counts[truth, reported] for reported in reports]
        cells = [
            html('<td style="--share:{:.0%}">{}</td>', 0.55 * n / sum(line), n or "") for n in line
        ]
        rows.append(html('<tr><th scope="row">{}</th>{}</tr>', truth, cells))
    template = (
        '<div class="table" tabindex="0" role="group" aria-label="{0}"><p class="small">{0}: what '
        "it was (rows) and what was said (columns)</p>"
        '<table class="abstract-matrix">{1}</table></div>'
    )
    return html(template, title, rows) if answers else html("")
