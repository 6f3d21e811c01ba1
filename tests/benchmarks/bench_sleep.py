"""The Sleep studio: the swarm under Pyodide, each feature in the API and the page, and quality."""

import csv
import io
import tempfile
import time
from functools import partial
from pathlib import Path

import edfio
import numpy as np
from PIL import Image
from sklearn import datasets

from genart_web import eeg, kants
from genart_web.core.jobs import drive, last
from genart_web.kants import export
from genart_web.kants.picture import Canvas
from tests.benchmarks import sleep_files, sleep_work
from tests.benchmarks.rows import report_overhead
from tests.browser.driver import appears
from tests.eeg import forms
from tests.kants import quality

NIGHTS = Path(__file__).resolve().parents[3] / "shared/data/eeg/nights"

# Each is a small size, a usual one, and one with ten times the rows, cells or pixels.
ROWS = (84, 844, 8440)
HABITATS = (64, 200, 632)
SIDES = (400, 1200, 3795)
FRAMES = (2, 5, 50)


def bench_swarm(lab):
    """Runs of 5 iterations narrow the brush as those of 50 do, and stand in for the slow ones."""
    with lab.visit("sleep", cores=1) as tab:
        ours = lab.pyodide(tab, sleep_work.swarm_seconds, 200, 50, 2)
        loop = 10 * lab.pyodide(tab, sleep_work.loop_seconds, 5)
        lab.report("Sleep: the paper's run, Pyodide", ours, "s", loop, "per-ant loop", "≥ 30×")
        _page_over_engine(lab, tab)
        small = lab.pyodide(tab, sleep_work.swarm_seconds, 200, 5, 20)
        large = lab.pyodide(tab, sleep_work.swarm_seconds, 2000, 5, 1)
        lab.report(
            "Sleep: cost of a cell, 2000² over 200²", large / 100 / small, "×", goal="≤ 1.5×"
        )


def _page_over_engine(lab, tab):
    """The largest goes first: once there is a drawing, a new habitat is painted unasked."""
    tab.unfold("Parameters")
    for size in reversed(HABITATS):
        tab.fill("Habitat", size)
        tab.page.wait_for_timeout(300)
        tab.wait().page.wait_for_timeout(1000)  # The purity curve follows a drawing.
        bare = lab.pyodide(tab, sleep_work.start_seconds, size)
        report_overhead(lab, f"Sleep, {size}²", lab.seconds(tab.run), bare)


def _report_growth(lab, what, seconds):
    if len(seconds) == 3:
        lab.report(f"{what}: ten times the usual", seconds[2] / seconds[1], "×", goal="≤ 10×")


def _report_calls(lab, what, inputs, ours, theirs=None, against=""):
    """Time and peak memory for each of `inputs` by its size, and then the growth."""
    what, seconds = f"Sleep, API: {what}", []
    for size, given in inputs.items():
        works = [partial(work, given) for work in (ours, theirs) if work]
        peaks = [lab.peak_megabytes(work) for work in works]  # First, which warms them up.
        times = [lab.seconds(work) for work in works]
        seconds.append(times[0])
        lab.report(what.format(size), times[0], "s", *times[1:], against=against)
        lab.report(f"{what.format(size)}, peak", peaks[0], "MB", *peaks[1:], against=against)
    _report_growth(lab, what.format(size), seconds)


def bench_api_reading(lab):
    """The baselines are told the layout, the channel and the rate, which we have to find."""
    for kind, (*_, baseline, against) in sleep_files.KINDS.items():
        with tempfile.TemporaryDirectory() as folder:
            paths = sleep_files.written(Path(folder), kind)
            for read in (eeg.read_table, baseline):  # Their imports are no part of the peak.
                read(paths[min(paths)])
            _report_calls(lab, f"read {kind}", paths, eeg.read_table, baseline, against)
    lists = {rows: "\n".join(sleep_files.night(rows).labels) for rows in ROWS}
    _report_calls(lab, "read a hypnogram of {:,} epochs", lists, eeg.read_hypnogram)


def bench_api_drawing(lab):
    tables = {rows: sleep_files.night(rows) for rows in ROWS}
    features = sleep_files.night(844).features
    history = list(kants.draw(features))
    canvases = [Canvas(one.image) for one in history]
    ants = {rows * 10: last(kants.draw(features, copies=rows // 84, iterations=1)) for rows in ROWS}

    def pillow(side):
        enlarged = Image.fromarray(history[-1].image).resize((side, side), Image.Resampling.BICUBIC)
        enlarged.save(io.BytesIO(), "PNG")

    def plain_csv(table):
        columns = [one.tolist() for one in (table.onsets, *table.features.T, table.labels)]
        csv.writer(io.StringIO()).writerows(zip(*columns, strict=True))

    _report_calls(lab, "draw {:,} rows", tables, lambda table: last(kants.draw(table.features)))
    _report_calls(
        lab,
        "draw on {}²",
        {size: size for size in HABITATS},
        lambda size: last(kants.draw(features, size=size)),
    )
    _report_calls(
        lab,
        "PNG of {:,} px",
        {side: side for side in SIDES},
        lambda side: last(drive(export.printed(canvases[-1], side))),
        pillow,
        "Pillow, unsharpened",
    )
    _report_calls(
        lab,
        "animation of {} frames",
        {count: canvases[-count:] for count in FRAMES},
        lambda frames: last(drive(export.animated(frames, 300))),
    )
    _report_calls(
        lab, "table of {:,} rows as CSV", tables, eeg.Table.to_csv, plain_csv, "csv.writer"
    )
    _report_calls(
        lab,
        "cells of {:,} ants as CSV",
        ants,
        lambda drawing: last(drive(export.ant_cells(drawing, {"row": np.arange(844)}))),
    )


def bench_limits(lab):
    """The real thing, for the limits that the tests lower. A workbook would take a minute."""
    rows = np.random.default_rng(0).random((100, 20)).round(7).astype(str).tolist()
    text = forms.text([[f"m{at}" for at in range(20)]]) + forms.text(rows) * 2000
    record = edfio.EdfSignal(forms.waves(10**7), 250, label="Cz")
    edf = edfio.Edf([record], data_record_duration=40_000).to_bytes()
    features = sleep_files.night(1000).features
    for what, work in {
        "200,000 rows, 4,000,000 cells, 38 MB": lambda: eeg.read_table(text, kind="table"),
        "an EDF record of 10,000,000 samples": lambda: eeg.read_table(edf),
        "a step of 2,000,000 ants": lambda: last(kants.draw(features, copies=2000, iterations=1)),
    }.items():
        lab.report(f"Sleep, API, at the limit: {what}", lab.seconds(work))


def _upload(lab, tab, what, path):
    start = time.perf_counter()
    tab.upload(path)
    appears(tab.page.locator(".sleep-nights", has_text=path.name))
    read = time.perf_counter() - start
    appears(tab.page.locator(".sleep-scrubber"))
    tab.wait()
    lab.report(f"Sleep, page: {what}, read", read)
    lab.report(f"Sleep, page: {what}, read and drawn", time.perf_counter() - start)
    tab.page.wait_for_timeout(500)  # The purity curve follows a drawing.
    return read


def _download(lab, tab, name, detail=""):
    lab.report(f"Sleep, page: {name}{detail}", lab.seconds(lambda: tab.download(name)))
    tab.wait()


def bench_page(lab):
    """A worker's memory never shrinks, so each peak is that of all that came before it too."""
    with lab.visit() as tab:
        lab.report("Sleep, page: opening", lab.seconds(lambda: tab.open("sleep")))
        tab.unfold("Export")
        for kind in sleep_files.KINDS:
            with tempfile.TemporaryDirectory() as folder:
                seconds = []
                for size, path in sleep_files.written(Path(folder), kind).items():
                    seconds.append(_upload(lab, tab, what := kind.format(size), path))
                    if kind.startswith("CSV"):
                        for name in ("The table that was drawn (CSV)", "Each ant's cell (CSV)"):
                            _download(lab, tab, name, f", {size:,} rows")
                _report_growth(lab, f"Sleep, page: {what}", seconds)
                lab.report(f"Sleep, page: {what}, largest worker", max(lab.heaps(tab)), "MB")
        for name in (
            "Download PNG",
            "Print PNG",
            "Animated PNG of the growth",
            "Every night (ZIP)",
        ):
            _download(lab, tab, name)
        lab.report("Sleep, page: largest worker after the exports", max(lab.heaps(tab)), "MB")


def bench_large_page(lab):
    with lab.visit("sleep") as tab:
        tab.unfold("Parameters")
        tab.fill("Habitat", 2000)
        tab.fill("Iterations", 3)
        lab.report("Sleep, page: 2000², 3 iterations", lab.seconds(tab.run))
        lab.report("Sleep, page: 2000², all workers", sum(lab.heaps(tab)), "MB", goal="< 1000 MB")


def bench_quality(lab):
    for name, size, seeds in (
        ("iris", 20, 10),
        ("wine", 22, 10),
        ("breast_cancer", 40, 3),
        ("digits", 70, 1),
    ):
        features, labels = getattr(datasets, f"load_{name}")(return_X_y=True)
        runs = [
            last(kants.draw(features, size=size, iterations=100, copies=1, seed=s))
            for s in range(seeds)
        ]
        purity = np.mean([quality.all_pairs_purity(run.positions, labels, size) for run in runs])
        lab.report(f"Sleep: purity, {name}", purity, "", goal="≥ 0.85" * (name == "iris"))
    firsts = []
    for path in sorted(NIGHTS.glob("SC????.csv")):
        features = eeg.read_table(path).features
        first, second = (last(kants.draw(features, seed=seed)) for seed in (0, 1))
        colours, ants = first.image / 255, np.tile(first.scale.unit(features), (10, 1))
        firsts.append(first.image)
        for what, value, goal in (
            ("autocorrelation at 4 cells", quality.autocorrelation(colours, 4), "≥ 0.5"),
            ("least channel deviation", colours.std(axis=(0, 1)).min(), "≥ 0.15"),
            ("from ant to cell", quality.misfit(colours, first.positions, ants), ""),
            ("between two seeds", quality.colour_distance(first.image, second.image), ""),
        ):
            lab.report(f"Sleep: {path.stem}, {what}", value, "", goal=goal)
    if firsts:
        lab.report("Sleep: between the two nights", quality.colour_distance(*firsts), "")
