"""The Adjectives studio: scoring, practice, each feature by the API and the page, and workers."""

import io
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from genart_web import darci
from genart_web.core.jobs import drive, last
from genart_web.core.recipe import Recipe
from genart_web.darci import fitness
from genart_web.darci.commissions import commission_engine
from genart_web.darci.features import Pyramid, measure, scored_planes
from genart_web.darci.filters import patterns
from genart_web.darci.genotype import checked_genotype, express
from genart_web.darci.rendering import at_once, png_engine
from genart_web.darci.variation import random_genotype
from genart_web.samples import PHOTOS
from tests.benchmarks.rows import report_overhead
from tests.browser.driver import appears
from tests.darci import reference

CASES = [
    ("bee", "lonely"),
    ("mountains", "fiery"),
    ("bridge", "happy"),
    ("dusk", "sketchy"),
    ("tulips", "cold"),
    ("shore", "dreamy"),
    ("coffee", "scary"),
    ("astronaut", "rough"),
]
CHAIN = checked_genotype(
    [["ember", [0.5, 0.5]], ["ripple", [0.5] * 3], ["glow", [0.5] * 2], ["cracks", [0.5] * 2]]
)

TWO_PASSES = [["glow", [0.5, 0.5]], ["swirl", [1, 1]]]
"""The worst case for memory: the swirl reads far, and needs a second copy of the photo."""
SIZES = [(320, 240), (1280, 960), (4000, 3000)]

BARE_ENGINE = """
import asyncio, time
from genart_web.browser.app import _shell
from genart_web.core.jobs import Run
from genart_web.darci.commissions import commission_engine
from genart_web.darci.rendering import at_once
from genart_web.ui import session

async def seconds(studio):
    start, goal = time.perf_counter(), studio.notebook.vocabulary.goal(studio.words.weights)
    engine = commission_engine(studio.easel.draft, goal, studio.controls.value, {})
    async for snapshot in Run(engine, session.current().host.pool):
        pass
    await session.compute(at_once, studio.easel.photos[0], snapshot.genotype)
    return str(time.perf_counter() - start)

asyncio.ensure_future(seconds(_shell.studios["adjectives"]))
"""


def photo(name, size=None):
    image = Image.open(PHOTOS[name].path)
    return np.asarray(image.resize(size) if size else image)


def tiled(size):
    """A picture of any size with a real photo's detail in every pixel."""
    tile, (width, height) = photo("mountains"), size
    return tile[np.arange(height) % tile.shape[0]][:, np.arange(width) % tile.shape[1]].copy()


def forget():
    patterns._kept.clear()
    fitness._phenotypes.clear()


def chains_of_a_search(image, word, generations):
    """Every chain that a commission scores, in order."""
    goal, settings = darci.Vocabulary().goal(word), darci.SearchSettings(generations=generations)
    chains, look = [], fitness.Judge.look
    fitness.Judge.look = lambda judge, some: chains.extend(some) or look(judge, some)
    try:
        last(drive(commission_engine(image, goal, settings, {})))
    finally:
        fitness.Judge.look = look
    return chains


def bench_chains_against_scikit_image(lab):
    """Filters and features, in CPU time. The baseline has no caches, so it does every third."""
    rng = np.random.default_rng(0)
    searches = [(photo(n), chains_of_a_search(photo(n), w, 5)) for n, w in CASES[:3]]
    strangers = [(photo("bee"), [random_genotype(rng) for _ in range(510)])]
    for title, work in [("a search's chains", searches), ("unrelated random chains", strangers)]:
        ours = theirs = count = 0
        for image, chains in work:
            planes = scored_planes(image)
            forget()
            start = time.process_time()
            judge = fitness.Judge(planes)
            for chain in chains:
                measure(Pyramid(judge._phenotype(chain)))
            middle = time.process_time()
            with reference.filters_on_scipy(), np.errstate(all="ignore"):
                for chain in chains[::3]:
                    reference.features(express(chain, planes))
            ours, theirs = ours + middle - start, theirs + 3 * (time.process_time() - middle)
            count += len(chains)
        against = "scikit-image and SciPy"
        lab.report(
            f"Adjectives: one of {title}",
            1e3 * ours / count,
            "ms",
            1e3 * theirs / count,
            against,
            "3×",
        )


def bench_practised_pools(lab):
    def marks(name, word, **options):
        return {s.evaluations: s.fitness for s in darci.commission(photo(name), word, **options)}

    practised = [marks(*case, generations=9) for case in CASES]
    unpractised = [marks(*case, generations=9, practised=False) for case in CASES]
    for title, runs, budget in [
        ("random pools", unpractised, 1200),
        ("practised pools", practised, 240),
        ("practised pools", practised, 1200),
    ]:
        best = [max(mark for used, mark in run.items() if used <= budget) for run in runs]
        lab.report(
            f"Adjectives: mean fitness, {title}, {budget} evaluations", 1000 * np.mean(best), "‰"
        )


def time_and_peak(lab, title, work):
    for unit, measured, suffix in [("s", lab.seconds, ""), ("MB", lab.peak_megabytes, ", peak")]:
        forget()
        lab.report(f"Adjectives API: {title}{suffix}", measured(work), unit)


def slowest_filter():
    image, times = photo("bee", (400, 300)), {}
    for name, chosen in darci.FILTERS.items():
        chain, start = (darci.Gene(name, (0.7,) * len(chosen.ranges)),), time.process_time()
        at_once(image, chain)
        times[chain] = time.process_time() - start
    return max(times, key=times.get)


def bench_api(lab, sizes=SIZES):
    slowest = slowest_filter()
    features = {
        "appreciate": darci.appreciate,
        "one generation and its picture": lambda image: (
            last(darci.commission(image, "fiery", generations=0)).image
        ),
        "four filters to PNG": lambda image: last(drive(png_engine(image, CHAIN, 1))),
        f"the slowest filter ({darci.describe(slowest)})": partial(darci.render, genotype=slowest),
    }
    for size in sizes:
        image = tiled(size)
        for title, work in features.items():
            time_and_peak(lab, f"{title}, {size[0]} × {size[1]}", partial(work, image))


def bench_searching_and_learning(lab, scales=(1, 10, 100)):
    image, rng = photo("bee", (480, 320)), np.random.default_rng(0)
    island = {"islands": 1, "island_size": 10}
    for n in scales:
        lessons = [
            darci.Lesson.checked("ours", True, x) for x in rng.random((10 * n, 102)).tolist()
        ]
        features = {
            f"one island of 10 for {n} generations": lambda n=n: last(
                darci.commission(image, "fiery", generations=n, **island)
            ),
            f"practice on {n} photos": lambda n=n: last(
                darci.practise([image] * n, "rough", generations=2, **island)
            ),
            f"learning {10 * n} lessons": partial(darci.Vocabulary, lessons),
        }
        for title, work in features.items():
            time_and_peak(lab, title, work)
    lab.report("Adjectives API: the nearest words", lab.seconds(partial(darci.nearest, "zorgy"), 2))
    forget()
    seconds = lab.seconds(lambda: last(darci.commission(photo("bee"), ["fiery"])).image)
    lab.report("Adjectives API: a default commission", seconds)


def bench_page(lab, sizes=(*SIZES, (8000, 6000))):
    """Each commission has a fresh tab, so that none finds the caches of another."""
    with lab.visit("adjectives", cores=1) as tab:
        alone = lab.seconds(settled(tab).run)
    with lab.visit("adjectives", cores=2) as tab:
        bare = float(settled(tab).python(BARE_ENGINE, script="panel-worker.js"))
    start = time.perf_counter()
    with lab.visit("adjectives", cores=2) as tab:
        appears(tab.button("Download PNG"))
        lab.report("Adjectives page: first picture", time.perf_counter() - start)
        seconds = lab.seconds(settled(tab).run)
        lab.report("Adjectives page: a commission", seconds, "s", alone, "one worker", "1.6×")
        report_overhead(lab, "Adjectives, two workers", seconds, bare)
        small_acts(lab, tab)
        recipe = Recipe("adjectives", darci.VERSION, {}, {"chain": TWO_PASSES}, {"sample": "bee"})
        tab.open(f"adjectives/{recipe.to_link()}").page.get_by_text("From the recipe").wait_for()
        for size in sizes:
            open_and_export(lab, tab.wait(), size)


def settled(tab):
    tab.page.locator(".adjectives-finds .tile").nth(9).wait_for()
    return tab.wait()


def small_acts(lab, tab):
    def drawn(act):
        return lambda: (act(), tab.wait("running").wait())

    def teach():
        tab.field("Your word").fill("ours")
        tab.field("Your word").press("Enter")
        appears(tab.button("Undo ours"))

    def search():
        tab.field("Search words").fill("firey")
        appears(tab.page.get_by_text("Known words near"))

    for fold in ("Teach DARCI", "Practice", "The paper's parameters"):
        tab.unfold(fold)
    tab.fill("Generations", 1)
    acts = {
        "picking a finalist": drawn(tab.page.locator(".adjectives-finds .tile").nth(7).click),
        "adding a filter": drawn(lambda: tab.field("Add a filter").select_option("oil_paint")),
        "teaching a word": teach,
        "one generation of practice": drawn(partial(tab.click, "Practise")),
        "searching for a word": search,
    }
    for title, act in acts.items():
        lab.report(f"Adjectives page: {title}", lab.seconds(act))


def open_and_export(lab, tab, size):
    title, workers = f"Adjectives page, {size[0] * size[1] / 1e6:.2g} megapixels", tab.page.workers
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "photo.jpg"
        Image.fromarray(tiled(size)).save(path, quality=90)
        opening = lab.seconds(lambda: (tab.upload(path), tab.wait("running").wait()))
        lab.report(f"{title}: opening", opening)
        saved = []
        lab.report(f"{title}: export", lab.seconds(lambda: saved.append(tab.download())))
    assert Image.open(io.BytesIO(saved[0])).size == size
    assert tab.page.workers == workers, "a worker was replaced, so its peak would not be counted"
    goal = "under 1,000" * (size in SIZES)
    lab.report(f"{title}: peak of all workers", sum(lab.heaps(tab)), "MB", goal=goal)
