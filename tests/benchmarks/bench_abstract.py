"""The Abstract studio: strokes against a loop, the cut against the random walker, each feature."""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from skimage.segmentation import random_walker

from genart_web import abstraction
from genart_web.abstraction import answers
from genart_web.abstraction.planning import OPERATORS, operator_alone
from genart_web.abstraction.recipes import tree_to_dict
from genart_web.core.jobs import drive, last
from genart_web.samples import PHOTOS
from tests.benchmarks.abstract_in_worker import painted, strokes_laid
from tests.benchmarks.rows import SIDES, Rows, over_engine, photo, upload
from tests.browser.driver import appears

INSIDE = [[(0.4, 0.1), (0.45, 0.3), (0.2, 0.6), (0.4, 0.9)]]
AROUND = [[(0.05, 0.4), (0.2, 0.05)], [(0.65, 0.05), (0.8, 0.6), (0.75, 0.9)]]
"""Scribbles for the astronaut."""
EXPORT_SIDES = (410, 1296, 4096)
ANSWER_COUNTS = (200, 2000, answers.MAX_ANSWERS)


def scribbles(image):
    return [abstraction.scribbled(lines, image.shape) for lines in (INSIDE, AROUND)]


def answers_file(count):
    rows = [(f"{count}-{n}", "", "bee", n % 4 / 4, 0.5, "flower", "bird", 2) for n in range(count)]
    return answers.as_csv(answers.Answer(*row) for row in rows)


def bench_in_one_worker(lab, cases=((0.35, 512), (0.5, 512), (0.5, 1280)), repeats=3):
    with lab.visit("abstract", cores=1) as tab:
        bee = np.array(Image.open(PHOTOS["bee"].path))

        def engine():
            files = {"bee.raw": bee.tobytes()}
            seconds, entropy = lab.pyodide(tab, painted, "bee", bee.shape, 1280, files=files)
            shown = float(tab.page.locator(".abstract-figure").inner_text())
            assert abs(entropy - shown) < 0.015, "the page and the engine did different work"
            return seconds

        over_engine(lab, "Abstract, the bee at 0.5", tab.run, engine, repeats)
        image = np.array(photo("bridge", 512))
        for strength, longest in cases:
            arguments = "bridge", image.shape, strength, longest
            count, ours, plain, tuned = lab.pyodide(
                tab, strokes_laid, *arguments, files={"bridge.raw": image.tobytes()}
            )
            what = f"Abstract: {count} strokes at {longest} px, Pyodide"
            lab.report(what, ours, baseline=plain, against="a loop, bilinear brushes", goal="5×")
            lab.report(what, ours, baseline=tuned, against="a loop with our shader")


def bench_cut(lab):
    image = np.array(photo("astronaut", 512))
    inside, outside = scribbles(image)
    walker = min(
        lab.seconds(
            lambda mode=mode: random_walker(
                image, inside + 2 * outside, 1000, mode, channel_axis=-1
            )
        )
        for mode in ("bf", "cg_j")
    )
    ours = lab.seconds(lambda: abstraction.cut(image, inside, outside), 3)
    lab.report(
        "Abstract: a cut at 512 px", ours, baseline=walker, against="random walker", goal="5×"
    )


def bench_api(lab, sides=SIDES):
    rows = Rows(lab, "Abstract")

    def finish(snapshots, *arguments, **keywords):
        return lambda: last(snapshots(*arguments, **keywords))

    def export(engine, *size):
        return lambda: last(drive(engine(made.strokes, *size)))

    made = last(abstraction.paint(np.array(photo("astronaut", 512))))
    for side in sides:
        size, image = f"{side} px", np.array(photo("astronaut", side))
        rows.time("`parse`", size, partial(abstraction.parse, image))
        rows.time("`split`", size, partial(made.tree.split, 0, *scribbles(image)))
        rows.time("`paint`", size, finish(abstraction.paint, image, tree=made.tree))
        rows.time("`entropy`", size, partial(abstraction.entropy, image, made.tree))
    for side in EXPORT_SIDES[: len(sides)]:
        rows.time("`as_png`", f"{side} px", export(abstraction.as_png, side))
    for side in (102, 324, 1024)[: len(sides)]:
        rows.time("`as_animation`", f"{side} px", export(abstraction.as_animation, side))
    rows.time("`as_svg`", f"{len(made.strokes):,} strokes", export(abstraction.as_svg))
    alone = partial(operator_alone, made.tree, made.strengths, "oil", 0)
    rows.time("each operator alone", "512 px", lambda: [alone(name, 512) for name in OPERATORS])
    with tempfile.TemporaryDirectory() as folder:
        for count in ANSWER_COUNTS[: len(sides)]:
            (path := Path(folder, "answers.csv")).write_bytes(answers_file(count))
            rows.time("`read_csv`", f"{count:,} answers", partial(answers.read_csv, path))

    image = np.array(photo("astronaut", min(sides[-1], 1280)))
    for what, genome in (("a usual recipe", abstraction.genome(made)), ("the dearest", dearest())):
        rows.time("`repaint`", what, finish(abstraction.repaint, image, genome))


def dearest():
    """39 regions of scattered pixels, each inside the last, in the finest brushwork."""
    regions = np.random.default_rng(0).integers(0, 40, (512, 512))
    tree = abstraction.ParseTree.from_regions(np.zeros((512, 512, 3), np.uint8), regions)
    for id in range(2, 40):
        tree = tree.nest(id, id - 1)
    tree = tree.brushed(0, abstraction.Controls(density=1, non_uniformity=0, coarseness=0))
    return {"settings": {"style": "knife"}, "tree": tree_to_dict(tree), "strengths": [[0] * 40]}


def bench_page(lab, sides=SIDES):
    with lab.visit(cores=2) as tab:
        rows, page = Rows(lab, "Abstract", tab), tab.page

        def until(text, action):
            def work():
                action()
                appears(page.get_by_text(text))
                tab.wait()

            return work

        def pressed(button, text):
            return until(text, partial(tab.click, button))

        def previewed():
            tab.click("Start")
            start = time.perf_counter()
            appears(page.get_by_text("Laying in the first strokes"))
            preview = time.perf_counter() - start
            tab.wait()
            whole = time.perf_counter() - start
            lab.report("Abstract, page: first preview", preview, "s", whole, "the whole run", "5×")

        def scribble(tool, hint, lines):
            pressed(tool, hint)()
            frame = page.locator("[data-drag]").bounding_box()
            for line in lines:
                for place, (x, y) in enumerate(line):
                    page.mouse.move(
                        frame["x"] + x * frame["width"], frame["y"] + y * frame["height"]
                    )
                    if not place:
                        page.mouse.down()
                page.mouse.up()

        rows.time("a first visit", "with the bee parsed", lambda: tab.open("abstract"))
        previewed()
        for side in sides:
            size, file = f"{side} px", upload(photo("astronaut", side))
            rows.time(
                "a photo opened and parsed", size, until("Press Start", partial(tab.upload, file))
            )
            rows.time("a painting", size, tab.run)
        rows.time("Download PNG", "1280 px", tab.download)
        rows.time("Path", "1280 px", pressed("Path", "The order of recognition"))
        rows.time("Operators", "512 px", pressed("Operators", "All together"))
        tab.unfold("Export")
        for side in EXPORT_SIDES[: len(sides)]:
            tab.fill("Size", side)
            rows.time("Export PNG", f"{side} px", partial(tab.download, "Export PNG"))
        rows.time("Export SVG", "all strokes", partial(tab.download, "Export SVG"))
        rows.time("Export animation", "560 px", partial(tab.download, "Export animation"))

        tab.click("Copy link")
        link = tab.field("Link").input_value()
        rows.time("Regions", "512 px", pressed("Regions", "Click a region"))
        scribble("Mark object", "Scribble on the object", INSIDE)
        scribble("Mark around it", "then press Cut out", AROUND)
        rows.time("Cut out", "512 px", pressed("Cut out", "Click a region"))
        rows.time("a link opened", "1280 px", until("Measured ambiguity", partial(page.goto, link)))
        pressed("Three levels", "Paint three levels")()
        rows.time("Three levels", "800 px each", tab.run)

        pressed("Game", "Name the object")()
        rows.time("the game's first picture", "768 px", pressed("Play", "Show the picture"))
        pressed("Leave", "Add answers from other devices")()
        for count in ANSWER_COUNTS[: len(sides)]:
            file = {"name": "answers.csv", "mimeType": "text/csv", "buffer": answers_file(count)}
            pooled = until(f"of {count} answers", partial(tab.upload, file))
            rows.time("answers pooled", f"{count:,} rows", pooled)
            pressed("Clear answers", f"Cleared {count} answers")()
        total = sum(lab.heaps(tab))
        lab.report("Abstract, page: all workers' memory after it", total, "MB", goal="under 1000")
