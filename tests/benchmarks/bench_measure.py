"""The measures against scikit-image and SciPy, and each feature through Python and the page."""

import itertools
from functools import partial

import numpy as np
from PIL import Image
from scipy import stats
from skimage import color
from skimage.measure import block_reduce, shannon_entropy

from genart_web import measures
from genart_web.measures import pad
from genart_web.samples import PHOTOS
from tests.benchmarks.measure_in_worker import scored
from tests.benchmarks.rows import SIDES, Rows, over_engine, photo, upload
from tests.browser.driver import appears

LARGE_SAMPLES = ("bee", "mountains", "bridge")
"""Those that are 1024 px long."""


def library_symmetry(image):
    tone, half = image.mean(axis=2) / 255, image.shape[1] // 2
    return np.mean(np.abs(tone[:, :half] - np.fliplr(tone)[:, :half]) < 0.05)


def library_balance(image):
    hue, saturation, value = np.moveaxis(color.rgb2hsv(image), 2, 0)
    channels = np.stack([hue, saturation, image.mean(axis=2) / 255, saturation * value])
    half = image.shape[1] // 2
    left, right = (
        np.array([part.mean(axis=1), part.std(axis=1), np.cbrt(stats.moment(part, 3, axis=1))])
        for part in (channels[..., :half].reshape(4, -1), channels[..., -half:].reshape(4, -1))
    )
    return 1 - (np.abs(left - right) * [4, 1, 2, 2]).sum() / 27


def library_liveliness(image):
    return shannon_entropy(image.sum(axis=2) // 3)


def library_global_contrast(image):
    linear, total = (image.mean(axis=2) / 255) ** 2.2, 0
    for i, scale in enumerate((1, 2, 4, 8, 16, 25, 50, 100, 200), 1):
        height, width = (side // scale * scale for side in linear.shape)
        light = 100 * np.sqrt(block_reduce(linear[:height, :width], scale, np.mean))
        down, across = (np.abs(np.diff(light, axis=axis)) for axis in (0, 1))
        sums, neighbours = np.zeros_like(light), np.zeros_like(light)
        for part, step in zip(
            (np.s_[1:], np.s_[:-1], np.s_[:, 1:], np.s_[:, :-1]),
            (down, down, across, across),
            strict=True,
        ):
            sums[part] += step
            neighbours[part] += 1
        total += ((-0.406385 * i / 9 + 0.334573) * i / 9 + 0.0877526) * np.mean(sums / neighbours)
    return total


def bench_against_libraries(lab):
    image, ours, theirs = np.array(photo("bee", 1024)), 0, 0
    for name in ("symmetry", "balance", "liveliness", "global_contrast"):
        own, library = getattr(measures, name), globals()[f"library_{name}"]
        assert abs(own(image) - library(image)) < 1e-3, name
        times = [1000 * lab.seconds(lambda f=f: f(image), 7) for f in (own, library)]
        ours, theirs = ours + times[0], theirs + times[1]
        lab.report(f"`{name}`, 1024 px", times[0], "ms", times[1], "scikit-image, SciPy", "≥ 2×")
    lab.report("The paper's measures, 1024 px", ours, "ms", theirs, "scikit-image, SciPy", "≥ 2×")


def bench_api(lab, sides=SIDES):
    rows = Rows(lab, "Measure")
    works = {
        "all 13 scores": measures.scores,
        "`complexity_ratio`, the slowest": measures.complexity_ratio,
        "all 13 explanations": lambda i: [measures.explain(i, name) for name in measures.MEASURES],
    }
    for (feature, work), side in itertools.product(works.items(), sides):
        rows.time(feature, f"{side} px", partial(work, np.array(photo("mountains", side))))
    widest = ["Red", "Soft", True, [0, 0, 160, 160]]
    for count in (10, 100, pad.MAX_STROKES)[: len(sides)]:
        strokes = pad.checked_strokes([widest] * count)
        rows.time("drawing the pad", f"{count:,} soft strokes", partial(pad.drawn, strokes))


def measured(tab, files):
    tab.upload(*files)
    tab.wait("running").wait()


def explained(tab, action):
    """Do something, and wait until the sentence under the picture has changed."""
    sentence = tab.page.locator(".measure-sentence p")
    before = sentence.inner_text()
    action()
    while sentence.inner_text() == before:
        tab.page.wait_for_timeout(5)
    tab.wait()


def bench_page(lab, sides=SIDES, counts=(10, 100)):
    with lab.visit(cores=2) as tab:
        rows, page = Rows(lab, "Measure", tab), tab.page

        def every_explanation():
            for name in reversed(measures.explaining.names_in_order()):
                explained(tab, page.locator(f"[data-action=measure][data-value={name}]").click)

        def shown(button, what):
            tab.click(button)
            appears(page.locator(what))

        rows.time("a first visit", "with the samples measured", lambda: tab.open("measure"))
        for step, side in enumerate(sides):
            size, file = f"{side} px", upload(photo("mountains", side), f"{side}.jpg")
            rows.time("a photo measured and explained", size, partial(measured, tab, [file]))
            rows.time("Download PNG", size, tab.download)
            rows.time("all 13 explanations", size, every_explanation)
            slide = partial(tab.fill, "Match threshold", 0.25 + step / 8)
            rows.time("another threshold", size, partial(explained, tab, slide))
            tab.click("Remove this one")
            tab.wait("running").wait()
        sources = [photo(name, sides[:2][-1]) for name in PHOTOS]
        for count in counts:
            size = f"{count} photos of {sides[:2][-1]} px"
            files = [upload(sources[n % 8].rotate(n % 7), f"{count}-{n}.jpg") for n in range(count)]
            rows.time("a set measured", size, partial(measured, tab, files))
            rows.time("sorting", size, partial(shown, "Sort by Balance", "[aria-sort=descending]"))
            rows.time("the plot", size, partial(shown, "Plot", ".plot canvas"))
            rows.time("Download CSV", size, partial(tab.download, "Download CSV"))
            shown("Table", ".measure-table tbody")
            shown("Sort by File", "[aria-sort=ascending]")
            tab.click("Remove all")
            page.get_by_text("Sample photos").wait_for()
            tab.wait()
        explained(tab, partial(tab.click, "Draw"))
        stroke = partial(page.locator("[data-drag]").click, position={"x": 60, "y": 60})
        rows.time("a stroke on the pad, measured", "384 px", partial(explained, tab, stroke))


def bench_page_over_engine(lab, copies=4, repeats=3):
    """The page also decodes the files, makes thumbnails and explains the first picture."""
    images = {name: np.array(Image.open(PHOTOS[name].path)) for name in LARGE_SAMPLES}
    raw = {f"{name}.raw": image.tobytes() for name, image in images.items()}
    shapes = {name: image.shape for name, image in images.items()}
    files = [
        {"name": f"{n}.jpg", "mimeType": "image/jpeg", "buffer": PHOTOS[name].path.read_bytes()}
        for n, name in enumerate(LARGE_SAMPLES * copies)
    ]
    with lab.visit("measure", cores=1) as tab:
        over_engine(
            lab,
            f"Measure, {len(files)} photos of 1024 px",
            partial(measured, tab, files),
            partial(lab.pyodide, tab, scored, shapes, copies, files=raw),
            repeats,
        )
