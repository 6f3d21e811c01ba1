import math
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

from genart_web import InputError, darci
from genart_web.core.jobs import last
from genart_web.darci import SearchSettings, Vocabulary, fitness, pools
from genart_web.darci.evolution import offspring
from genart_web.darci.features import scored_planes
from genart_web.darci.filters import FILTERS
from genart_web.darci.genotype import Gene, checked_genotype
from genart_web.darci.variation import random_genotype

SMALL = {"islands": 2, "island_size": 8, "generations": 2}


def test_the_defaults_are_table_1():
    s = SearchSettings()
    assert (s.islands, s.island_size, s.crossover_rate, s.tournament_rate) == (8, 15, 0.4, 0.75)
    assert (s.filter_mutation_rate, s.parameter_mutation_rate) == (0.03, 0.1)
    assert (s.migration_rate, s.migration_frequency) == (0.2, 0.1)


def test_fitness_is_equations_1_to_4_in_plain_loops(photo):
    rng = np.random.default_rng(0)
    chains = [(), *(random_genotype(rng, 1, 5) for _ in range(25))]
    goal = Vocabulary().goal({"fiery": 3, "lonely": 1})
    judge = fitness.Judge(scored_planes(photo()))
    nets = fitness.outputs(judge.look(chains)[2], goal.vectors)
    paper = judge.score(chains, goal, SearchSettings(keep_subject=0, thrift=0, keep_colour=0))
    gated = judge.score(chains, goal, SearchSettings(keep_colour=0))
    counts = []
    for net, plain, kept in zip(nets, paper, gated, strict=True):
        pairs = zip(judge.features, plain.features, strict=True)
        n = sum(max(math.ceil(0.3 - abs(source - result)), 0) for source, result in pairs)
        interest = 1 - ((20 - n) / 20 if n < 20 else (n - 57) / (102 - 57) if n > 57 else 0)
        expected = 0.5 * (0.75 * net[0] + 0.25 * net[1]) + 0.5 * interest
        assert plain.fitness == pytest.approx(expected)
        expected *= 1 - 0.008 * len(kept.genotype)
        assert kept.fitness == pytest.approx(expected * min(1, max(kept.likeness, 0) / 0.75))
        counts.append(n)
    assert min(counts) < 20 and max(counts) == 102


def test_draining_colour_costs_unless_the_word_asks_for_it(photo):
    judge = fitness.Judge(scored_planes(photo("bee")))
    chains = [(Gene(name, (1.0,) * len(FILTERS[name].ranges)),) for name in ("sepia", "confetti")]

    def kept(word):
        both = SearchSettings(), SearchSettings(keep_colour=0)
        charged, free = (judge.score(chains, Vocabulary().goal(word), each) for each in both)
        return [a.fitness / b.fitness for a, b in zip(charged, free, strict=True)]

    assert kept("happy")[0] < 0.99 and kept("happy")[1] == 1
    assert kept("happy")[0] < kept("blurry")[0] < 1
    assert kept("grey") == [1, 1]


def test_without_the_brisk_search_children_change_at_the_papers_rates():
    rng = np.random.default_rng(0)
    parent = fitness.Individual(random_genotype(rng), 1, 1, 1, 1, np.zeros(102))
    settings = SearchSettings(brisk=False, crossover_rate=0)
    children = offspring([parent] * 4000, settings, (), rng)
    assert children.count(parent.genotype) / 4000 == pytest.approx(0.97 * 0.9, abs=0.02)
    brisk = offspring([parent] * 50, SearchSettings(longest=4), (), rng)
    assert len(set(brisk) - {parent.genotype}) == 50


def test_a_commission_improves_keeps_the_subject_and_has_40_finalists(photo):
    steps = list(darci.commission(photo("bee"), ["fiery"], generations=3))
    marks = [step.fitness for step in steps]
    assert marks == sorted(marks) and marks[0] < marks[-1]
    result = steps[-1]
    assert result.progress == 1 and result.evaluations <= 480 and len(result.leaders) == 8
    assert len({member.genotype for member in result.finalists}) == 40
    assert all(step.best is step.finalists[0] for step in steps)
    assert result.finalists[0].likeness > 0.72
    np.testing.assert_array_equal(result.image, darci.render(photo("bee"), result.genotype))
    red, _, blue = result.image.mean(axis=(0, 1))
    assert red > 1.5 * blue


@pytest.mark.parametrize("options", [{}, {"brisk": False}, {"practised": False, "longest": 1}])
def test_the_best_is_never_lost(photo, options):
    run = darci.commission(photo(), "icy", **SMALL | options, migration_frequency=1)
    steps = list(run)
    assert [s.fitness for s in steps] == sorted(s.fitness for s in steps)
    assert all(s.fitness == max(leader.fitness for leader in s.leaders) for s in steps)
    assert max(len(m.genotype) for m in steps[-1].finalists) <= options.get("longest", 5)


def test_the_result_depends_on_the_seed_and_not_on_the_workers(photo):
    alone = last(darci.commission(photo(), ["sad", "wavy"], **SMALL))
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert (
            last(darci.commission(photo(), ["sad", "wavy"], executor=pool, **SMALL)).finalists
            == alone.finalists
        )
    assert (
        last(darci.commission(photo(), ["sad", "wavy"], seed=1, **SMALL)).finalists
        != alone.finalists
    )


def test_weights_decide_between_words(photo):
    def warmth(weights):
        image = last(darci.commission(photo("astronaut"), weights, **SMALL)).image
        return image[..., 0].mean() - image[..., 2].mean()

    assert warmth({"red": 9, "blue": 1}) > 20 > -20 > warmth({"red": 1, "blue": 9})


def test_every_word_ships_a_practised_pool():
    for word in darci.senses():
        pool = pools.shipped(word)
        assert len(pool) >= 10 and list(map(checked_genotype, pool)) == pool


@pytest.mark.parametrize("word", ["fiery", "sketchy", "lonely"])
def test_the_first_generation_is_better_for_practice(photo, word):
    first = [
        last(darci.commission(photo(), word, **SMALL | {"generations": 0}, practised=p))
        for p in (True, False)
    ]
    assert first[0].fitness > first[1].fitness


def test_practice_improves_a_pool_that_commissions_then_start_from(photo):
    photos = [photo("bee"), photo("shore")]
    result = last(darci.practise(photos, "rough", practised=False, **SMALL | {"generations": 4}))
    assert result.fitness > result.before
    goal = Vocabulary().goal("rough")
    assert (
        pools.founders(goal, SearchSettings(), {"rough": result.pool}, (), 0)[0] == result.pool[0]
    )


def test_a_pool_counts_under_any_spelling_of_its_word(photo):
    chain = checked_genotype([["weave", [0.11, 0.22, 0.33]]])
    options = {"generations": 0, "islands": 1, "island_size": 5}
    result = last(darci.commission(photo(), "Fiery", pools={"Fiery": [chain]}, **options))
    assert chain in [member.genotype for member in result.finalists]


def test_a_pool_keeps_its_best_24_however_long_it_is():
    chain = checked_genotype([["sepia", [1]]])
    assert [len(pools.checked_pool([chain] * n)) for n in (23, 24, 10**6)] == [23, 24, 24]


def test_the_largest_search_can_be_founded():
    settings = SearchSettings(generations=500, islands=16, island_size=50, longest=8)
    goal = Vocabulary().goal(["fiery", "happy", "lonely", "cold", "sad", "calm", "icy", "dark"])
    first = pools.founders(goal, settings, {}, (), 0)
    assert len(first) == 800 and max(map(len, first)) <= 8


def test_breeding_starts_from_the_favourites(photo):
    favourite = checked_genotype([["weave", [0.5, 0.5, 0.5]], ["sepia", [1]]])
    first = next(darci.commission(photo(), "happy", favourites=[favourite], **SMALL))
    assert {darci.describe(member.genotype) for member in first.finalists} == {"Weave → Sepia"}


@pytest.mark.parametrize("size", [(1, 1), (3, 500)])
def test_a_blank_or_tiny_photo_can_be_commissioned(size):
    result = last(darci.commission(np.zeros((*size, 3), np.uint8), "happy", **SMALL))
    assert result.image.shape == (*size, 3) and result.fitness > 0


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        (["firey"], {}, "does not know “firey”. Try fiery"),
        ([], {}, "from 1 to 8"),
        (None, {}, "from 1 to 8"),
        ([3], {}, "A word must"),
        ({"sad": 0}, {}, "above 0"),
        ({"sad": float("nan")}, {}, "above 0"),
        (["sad"], {"island": 2}, "no setting called"),
        (["sad"], {"keep_subject": 2}, "Keep the subject"),
        (["sad"], {"favourites": [[]]}, "at least one filter"),
        (["sad"] * 9, {}, "from 1 to 8"),
        (["sad"] * 10**6, {}, "from 1 to 8"),
        (["sad"], {"generations": 501}, "0 to 500"),
        (["sad"], {"islands": 10**9}, "1 to 16"),
        (["sad"], {"island_size": 10**9}, "5 to 50"),
        (["sad"], {"longest": 10**9}, "1 to 8"),
        (["sad"], {"pools": [[]]}, "by word"),
        (["sad"], {"pools": {"sad": 3}}, "list of chains"),
        (["sad"], {"pools": {"firey": []}}, "does not know"),
    ],
)
def test_bad_requests_are_refused_at_the_call(photo, words, options, message):
    with pytest.raises(InputError, match=message):
        darci.commission(photo(), words, **options)
