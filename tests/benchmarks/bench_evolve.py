from functools import partial
from pathlib import Path

import deap
import numpy as np

from genart_web import gp
from genart_web.core.jobs import drive, last
from genart_web.gp.export import as_png
from genart_web.gp.functions import FUNCTIONS
from genart_web.gp.rendering import Canvas
from genart_web.gp.samples import SAMPLES
from tests.benchmarks import deap_baseline, evolve_in_pyodide
from tests.benchmarks.rows import SIDES, Rows, report_overhead
from tests.gp import findings

SEEDS = (101, 102, 103, 104, 105)
DEAP = {
    f"deap/{name}": Path(deap.__file__).with_name(name).read_bytes()
    for name in ("__init__.py", "gp.py")
}


def with_engine(tab):
    """Wait until a job worker has had work from Evolve, and so has the engine."""
    tab.button("Download PNG").wait_for()
    tab.page.wait_for_timeout(2000)
    return tab


def bench_against_deap(lab):
    """Five seeds. DEAP scores every tenth tree, and its time is scaled up."""
    native = np.mean([deap_baseline.race(seed, 10) for seed in SEEDS], axis=0)
    with lab.visit("evolve", cores=1) as tab:
        with_engine(tab)
        wasm = np.mean(
            [lab.pyodide(tab, deap_baseline.race, seed, 10, files=DEAP) for seed in SEEDS], axis=0
        )
    what = "Evolve 200 × 20 at 128 px, one worker"
    lab.report(f"{what}, Pyodide", wasm[0], "s", wasm[1], "DEAP under Pyodide", "≥ 10×, then 20×")
    lab.report(f"{what}, native", native[0], "s", native[1], "DEAP, native", "≥ 6×")
    lab.report(f"{what}, Pyodide", wasm[0], "s", native[1], "DEAP, native", "3×")


def bench_findings(lab):
    def worst(results):
        found = [findings.figures(result) for result in results]
        return {name: [one[name] for one in found] for name in found[0]}

    strict = worst(last(gp.evolve(seed=seed)) for seed in range(10))
    lab.report("Strict runs, ten seeds: least symmetry", min(strict["symmetry"]), "", goal="≥ 0.95")
    everything, misses = [strict], []
    for target in (0.4, 0.5, 0.6, 0.7, 0.8, 0.9):
        everything.append(
            worst(last(gp.evolve("relaxed_symmetry", target=target, seed=s)) for s in range(10))
        )
        misses += [abs(found - target) for found in everything[-1]["symmetry"]]
    lab.report(
        "Relaxed runs, six targets × ten seeds: largest miss", max(misses), "", goal="≤ 0.05"
    )
    for name, pick, unit, goal in [
        ("liveliness", min, "bits", "≥ 6.5"),
        ("correlation", min, "", "≥ 0.7"),
        ("drift", max, "", "≤ 0.05"),
    ]:
        value = pick(pick(group[name]) for group in everything)
        lab.report(f"Those 70 winners: worst {name}", value, unit, goal=goal)
    runs = (list(gp.evolve("tiles", seed=seed)) for seed in range(10))
    gain = min(findings.hypervolume(run[-1]) / findings.hypervolume(run[0]) for run in runs)
    lab.report("NSGA-II, ten seeds: least gain in hypervolume", gain, "×", goal="> 1")


def bench_api(lab):
    rows, genome = Rows(lab, "Evolve"), gp.parse(SAMPLES[1])
    for population in (20, 200, 2000):

        def run(population=population):
            evolve_in_pyodide.forget()
            return last(gp.evolve(population=population, generations=5, seed=7))

        rows.time("5 generations", f"population {population:,}", run)
    for side in SIDES:
        engine = partial(as_png, genome, Canvas(side, side))
        rows.time("`as_png`", f"{side} px", lambda engine=engine: last(drive(engine())))


def bench_page_over_engine(lab):
    """The page and the bare engine take turns in one worker, after a run that warms it up."""
    with lab.visit("evolve", cores=1) as tab:
        with_engine(tab).run()
        page = bare = 0
        for seed in SEEDS[:3]:
            tab.fill("Seed", seed)
            bare += lab.pyodide(with_engine(tab), evolve_in_pyodide.default_run, seed, 200) / 3
            page += lab.seconds(tab.run) / 3
        report_overhead(lab, "Evolve, mean of three seeds", page, bare)


def bench_worker(lab):
    with lab.visit("evolve", cores=1) as tab:
        name, nanoseconds = lab.pyodide(with_engine(tab), evolve_in_pyodide.slowest_function)
        what = f"Slowest of the {len(FUNCTIONS)} functions under Pyodide: {name}"
        lab.report(what, nanoseconds, "ns a pixel")
        lab.pyodide(tab, evolve_in_pyodide.long_run)
        lab.report("A worker after 200 generations", max(lab.heaps(tab)), "MB", goal="< 400")


def bench_page(lab):
    with lab.visit("evolve") as tab:
        rows = Rows(lab, "Evolve", with_engine(tab))
        tab.unfold("The paper's parameters")
        for population in (20, 200, 2000):
            tab.fill("Population", population)
            rows.time("a run", f"population {population:,}", tab.run)

        def after(button):
            return lambda: (tab.click(button), tab.wait("running").wait())

        with_engine(tab)
        rows.time("choosing a picture", "1024 px", after("Picture 2"))
        tab.unfold("Export")
        for side in (819, 2590, 8192):
            tab.fill("Width", side), tab.fill("Height", side)
            rows.time("Export PNG", f"{side} px", partial(tab.download, "Export PNG"))
        after("By hand")()
        with_engine(tab)
        rows.time("breeding and redrawing the grid", "12 pictures", after("Breed"))
