import itertools
from concurrent.futures import ProcessPoolExecutor
from random import Random

import moocore
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genart_web import InputError, gp, measures
from genart_web.core.jobs import last
from genart_web.gp import guard, variation
from genart_web.gp.genome import depth, nodes
from genart_web.gp.samples import SAMPLES
from genart_web.gp.scoring import score
from genart_web.measures.subject import Subject
from tests.gp import findings

SMALL = {"generations": 5, "population": 30, "size": 32}


def test_the_defaults_are_those_of_table_3():
    s = gp.Evolution()
    assert (s.population, s.tournament, s.crossover, s.mutation) == (200, 3, 0.85, 0.15)
    assert (s.shallowest, s.deepest, s.max_depth, s.elite) == (2, 5, 8, 1)


def test_the_first_population_is_ramped_and_half_of_it_full():
    trees = [genome.tree for genome in variation.ramped_half_and_half(Random(0), 80, 2, 5)]
    for index, tree in enumerate(trees):
        leaves = {len(path) for path, node in nodes(tree) if type(node) is not tuple}
        assert (
            leaves == {2 + index // 2 % 4} if index % 2 == 0 else max(leaves) <= 2 + index // 2 % 4
        )


@given(st.integers(0, 10**6))
def test_crossover_keeps_to_the_depth_and_mutation_changes_one_node(seed):
    rng = Random(seed)
    mother, _, father, _ = variation.ramped_half_and_half(rng, 4, 4, 5)
    assert depth(variation.crossover(mother, father, rng, 5).tree) <= 5

    def labels(tree):
        return [(path, node[0] if type(node) is tuple else node) for path, node in nodes(tree)]

    pairs = list(
        zip(labels(mother.tree), labels(variation.point_mutation(mother.tree, rng)), strict=True)
    )
    assert all(old[0] == new[0] for old, new in pairs)
    assert sum(old != new for old, new in pairs) <= 1


@pytest.mark.parametrize(
    ("fitness", "options"),
    [("symmetry", {"axis": "all"}), ("relaxed_symmetry", {"target": 0.6}), ("balance", {})],
)
def test_fitness_is_the_papers_product_on_the_image_and_never_falls(fitness, options):
    snapshots = list(gp.evolve(fitness, **SMALL, **options))
    best = snapshots[-1]
    expected = getattr(measures, fitness)(best.image, **options) * measures.liveliness(best.image)
    assert best.fitness == pytest.approx(expected, rel=1e-5)
    assert np.array_equal(best.image, gp.render(best.expression, 32, 32))
    assert [s.fitness for s in snapshots] == sorted(s.fitness for s in snapshots)
    assert [s.generation for s in snapshots] == [0, 1, 2, 3, 4, 5]


@pytest.mark.parametrize("options", [{"population": 120}, {"runs": 3}, {"fitness": "tiles"}])
def test_a_process_pool_gives_the_same_run(options):
    with ProcessPoolExecutor(2) as pool:
        pooled = last(gp.evolve(**SMALL | options, executor=pool))
    assert pooled.portfolio == last(gp.evolve(**SMALL | options)).portfolio
    assert pooled.portfolio != last(gp.evolve(**SMALL | options, seed=1)).portfolio


def test_pooled_runs_hold_the_best_of_each():
    single, pooled = last(gp.evolve(**SMALL)), last(gp.evolve(**SMALL, runs=4))
    assert pooled.populations[0].living.genomes == single.populations[0].living.genomes
    assert pooled.fitness >= single.fitness
    assert len(pooled.portfolio) > len(single.portfolio)


@pytest.mark.parametrize("algorithm", ["nsga2", "spea2"])
def test_a_front_is_undominated_and_gains_hypervolume(algorithm):
    chosen = [measures.global_contrast, "liveliness", measures.symmetry]
    first, *_, final = gp.evolve(
        chosen, **SMALL | {"generations": 10}, algorithm=algorithm, guard=False
    )
    assert moocore.is_nondominated(
        [p.scores for p in final.front], maximise=True, keep_weakly=True
    ).all()
    assert findings.hypervolume(final) > findings.hypervolume(first)


def test_a_callers_own_measure_is_evolved_for():
    def redness(image):
        return image[..., 0].mean()

    first, *_, final = gp.evolve([redness], **SMALL, guard=False)
    assert final.fitness == redness(final.image) > first.fitness


def test_the_guard_marks_down_static_stripes_and_flat_colour():
    poor = [
        "(perlinnoise (multiply x 977) (multiply y 811))",
        "(picture (bands 4) y)",
        "(picture (bands 4) (plus x y))",
        "0.5",
    ]
    appeal = score(
        [gp.parse(text) for text in [*poor, SAMPLES[0]]], gp.Evolution(), ["symmetry"]
    ).appeal
    assert appeal[:-1].max() < 0.35
    assert appeal[-1] > 0.9


def test_the_findings_hold_and_the_portfolio_is_varied():
    result = last(gp.evolve(seed=11))
    assert findings.shortfalls(result, 1.0) == []
    assert findings.shortfalls(last(gp.evolve("relaxed_symmetry", target=0.5, seed=11)), 0.5) == []
    planes = [piece.image.sum(axis=2).ravel() for piece in result.portfolio[:12]]
    assert max(abs(np.corrcoef(a, b)[0, 1]) for a, b in itertools.combinations(planes, 2)) < 0.9


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"fitness": "beauty"}, "beauty"),
        ({"fitness": []}, "one or more"),
        ({"fitness": None}, "a name or a list"),
        ({"population": 10**9}, "2,000"),
        ({"population": 2000, "runs": 50}, "20,000"),
        ({"generations": -1}, "from 0"),
        ({"target": float("nan")}, "from 0 to 1"),
        ({"deepest": 1}, "first depth"),
        ({"generation": 3}, "no setting called"),
    ],
)
def test_bad_settings_are_refused_before_any_work(options, words):
    with pytest.raises(InputError, match=words):
        gp.evolve(**options)


def test_the_smallest_run_works():
    result = last(gp.evolve(generations=3, population=2, size=8, crossover=0, mutation=0, elite=5))
    assert result.image.shape == (8, 8, 3)


@given(
    st.integers(0, 10**6),
    st.sampled_from([32, 33]),
    st.sampled_from([0, 0.05]),
    st.sampled_from(["symmetry", "balance"]),
)
def test_rows_columns_and_halves_score_as_their_whole_pictures_do(seed, size, threshold, name):
    settings = gp.Evolution(size=size, threshold=threshold)
    genomes = [gp.parse("(hypot x y)"), *variation.ramped_half_and_half(Random(seed), 6, 1, 3)]
    scores = score(genomes, settings, [name, "liveliness"])
    images = [gp.render(gp.unparse(genome), size, size) for genome in genomes]
    whole = [
        [measures.MEASURES[n].of(Subject(image), settings) for n in (name, "liveliness")]
        for image in images
    ]
    assert scores.objectives == pytest.approx(np.array(whole), abs=1e-5)
    totals = np.array([image.sum(axis=2).ravel() for image in images])
    assert np.array_equal(scores.appeal, guard.appeal(totals[:, guard.slope_probe(size)], size))
    assert np.array_equal(
        scores.forms[:, 1], guard.form_signs(totals[:, guard.likeness_probe(size)])
    )
