"""The Export fold."""

import dataclasses
import re
from collections.abc import Callable, Generator, Sequence
from pathlib import PurePosixPath
from typing import Any

from genart_web import eeg
from genart_web.core.errors import InputError
from genart_web.core.export import Export
from genart_web.core.jobs import Batch, Engine, call
from genart_web.core.recipe import PNG_KEYWORD
from genart_web.core.spreadsheet import to_csv
from genart_web.imaging import png
from genart_web.kants import export
from genart_web.ui.keeping import file_name
from genart_web.ui.kit import Fold, Html, button, html
from genart_web.ui.kit.form import select
from genart_web.ui.sleep.easel import Easel
from genart_web.ui.sleep.night import Night, problem_of
from genart_web.ui.sleep.plan import ALL, ONE, View
from genart_web.ui.sleep.run import SIDE, Painting
from genart_web.ui.studio import Studio

DPI = 300
PRINT_SIDES = {2400: "20 cm", 3600: "30 cm", 6000: "50 cm", 8192: "69 cm"}


class Exports:
    """Prints, animations and tables of the night or the mix that is on show."""

    def __init__(self, studio: Studio, easel: Easel, everything: Callable[[], list[Night]]) -> None:
        self._studio, self._easel, self._everything = studio, easel, everything
        self._side = 3600
        self.view = (
            Html(classes="stack tight").on("export", self._export).on("side", self._set_side)
        )
        self.fold = Fold("Export", self.view)
        self._draw()

    def _set_side(self, side: str) -> None:
        self._side = int(side)
        self._draw()

    def _draw(self) -> None:
        sizes = {side: f"{words}, {side} px" for side, words in PRINT_SIDES.items()}
        kinds = {
            "print": "Print PNG",
            "growth": "Animated PNG of the growth",
            "ants": "Each ant's cell (CSV)",
            "table": "The table that was drawn (CSV)",
            "zip": "Every night (ZIP)",
        }
        buttons = [button(words, "export", kind) for kind, words in kinds.items()]
        hint = html('<p class="small">For more patches, enlarge the habitat under Parameters.</p>')
        self.view.show(
            [select("side", f"Print size at {DPI} dpi", sizes, self._side), *buttons, hint]
        )

    def _export(self, kind: str) -> None:
        painting = self._easel.painting
        if kind == "table" and painting is None:
            tables = [night.table for night in self._everything() if night.table]
            if tables:
                return self._studio.export(_table(tables[0]), "table.csv", "text/csv")
        if painting is None or self._easel.growing:
            raise InputError("There is no drawing to export yet. Press Start, and let it finish.")
        view = self._easel.view
        # Side by side, an export is of the night that is charted.
        view = dataclasses.replace(view, mode=ONE if view.mode == ALL else view.mode)
        title, snapshot = painting.title(view), painting.until(view)[-1]
        if kind == "print":
            engine = export.printed(painting.canvases(view, snapshot)[0], self._side, DPI)
            name = file_name(f"{title} {self._side}", "png")
        elif kind == "growth":
            engine = export.animated([painting.canvases(view, one)[0] for one in painting.history])
            name = file_name(f"{title} growth", "png")
        elif kind == "ants":
            engine, name = _ants(painting, view.night), file_name(f"{title} ants", "csv")
        elif kind == "table":
            engine, name = _table(painting.table(view.night)), file_name(f"{title} table", "csv")
        else:
            engine, name = archive(painting, self._everything()), "sleep-drawings.zip"
        media_type = {"png": "image/png", "csv": "text/csv", "zip": "application/zip"}[name[-3:]]
        return self._studio.export(engine, name, media_type)


def _table(table: eeg.Table) -> Engine[Export]:
    yield Export(1.0, (yield from call(eeg.Table.to_csv, table)))


def _ants(painting: Painting, night: int) -> Engine[Export]:
    table = painting.table(night)
    about = {"row": table.places + 1, "onset (s)": table.onsets, "label": table.labels}
    drawing = painting.history[-1].drawings[night]
    return export.ant_cells(drawing, {k: v for k, v in about.items() if v is not None})


def archive(painting: Painting, nights: Sequence[Night]) -> Engine[Export]:
    """Each night's drawing, table and ants; all side by side; and what became of every file."""
    files: dict[str, bytes] = {}
    count, last = len(painting.nights), painting.history[-1]

    def result(engine: Engine[Any], at: int) -> Generator[Batch | Export, Any, Any]:
        """Run an engine within this one."""
        answer = latest = None
        while True:
            try:
                item = engine.send(answer)
            except StopIteration:
                return latest
            latest = latest if isinstance(item, Batch) else item
            answer = yield item if isinstance(item, Batch) else Export(0.99 * at / count)

    for at, night in enumerate(painting.nights):
        view = painting.fitted(View(mode=ONE, night=at))
        stem = re.sub(r"[^\w-]+", "-", PurePosixPath(night.name).stem)[:60]
        stem = f"{at + 1:02}-{stem}"
        engine = export.printed(painting.canvases(view, last)[0], max(SIDE, painting.swarm.size))
        data = (yield from result(engine, at)).data
        files[f"{stem}.png"] = png.with_text(data, PNG_KEYWORD, painting.recipe(view).to_json())
        files[f"{stem}-table.csv"] = (yield from result(_table(painting.table(at)), at)).data
        files[f"{stem}-ants.csv"] = (yield from result(_ants(painting, at), at)).data
    if count > 1:
        image = yield from painting.finishing(painting.fitted(View()))
        files["side-by-side.png"] = yield from call(png.encode, image)
    rows = [
        [
            n.name,
            n.staged_by,
            n.summary(),
            problem_of(n, nights),
            " ".join(n.table.notes if n.table else ()),
        ]
        for n in nights
    ]
    files["files.csv"] = to_csv(["file", "hypnogram", "read", "problem", "notes"], rows)
    yield Export(1.0, (yield from call(export.archived, files)))
