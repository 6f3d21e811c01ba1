import itertools

import numpy as np
import pytest

from genart_web import InputError, darci
from genart_web.darci import Lesson, Vocabulary, features_of, network, render


def test_the_model_knows_500_senses_in_under_two_megabytes():
    senses = darci.senses()
    assert len({sense.synset for sense in senses.values()}) == len(senses) >= 500
    assert all(sense.gloss for sense in senses.values())
    assert senses["fiery"].gloss == "like or suggestive of fire"
    assert (network.FOLDER / "weights.npz").stat().st_size < 2_000_000
    assert len(network.model().vectors) == len(senses)


def test_plain_words_are_all_known():
    plain = (
        "red orange yellow green blue purple violet pink brown black white gray bright dark dim "
        "hot warm cool cold icy rough smooth soft sharp wavy blurry misty happy sad angry "
        "calm scary"
    )
    assert [word for word in plain.split() if not Vocabulary().knows(word)] == []


def test_scores_cover_every_word_highest_first(photo):
    scores = darci.appreciate(photo())
    assert scores.keys() == darci.senses().keys()
    assert list(scores.values()) == sorted(scores.values(), reverse=True)
    assert 0 <= min(scores.values()) < max(scores.values()) <= 1


@pytest.mark.parametrize("name", ["mountains", "astronaut", "shore"])
@pytest.mark.parametrize(
    ("word", "gene"),
    [
        ("fiery", ["ember", [0.7, 1]]),
        ("cold", ["glacier", [0.7, 1]]),
        ("blurry", ["blur", [0.8]]),
        ("colorful", ["rainbow", [0.3, 0.5, 1]]),
        ("scary", ["haunted", [0.5, 1]]),
    ],
)
def test_a_fitting_filter_raises_a_words_score(photo, name, word, gene):
    image = photo(name, 320)
    assert darci.appreciate(render(image, [gene]))[word] > darci.appreciate(image)[word]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("firey", "fiery"),
        ("moody", "gloomy"),
        ("washed-out", "faded"),
        ("Colourful", "colorful"),
        ("fire", "fiery"),
        ("drea", "dreamy"),
    ],
)
def test_the_nearest_words_hold_the_one_that_was_meant(typed, meant):
    assert meant in darci.nearest(typed)


def test_a_flagged_word_leaves_the_seven_and_only_that_word_changes(photo):
    features = features_of(photo())
    offered = Vocabulary().offer(features)
    assert len(set(offered)) == 7
    taught = Vocabulary([Lesson.about(photo(), offered[0], fits=False)])
    assert offered[0] not in taught.offer(features)
    before, after = Vocabulary().scores(features), taught.scores(features)
    assert [word for word in before if before[word] != after[word]] == offered[:1]


def test_an_added_word_joins_the_seven_and_the_last_verdict_counts(photo):
    features = features_of(photo())
    worst = list(Vocabulary().scores(features))[-1]
    yes, no = Lesson.about(photo(), worst.upper()), Lesson.about(photo(), worst, fits=False)
    assert worst in Vocabulary([no, yes]).offer(features)
    assert worst not in Vocabulary([yes, no]).offer(features)


def test_a_new_word_carries_over_to_other_photos_and_can_be_commissioned(photo):
    def blued(name):
        return render(photo(name), [["moonlight", [0.2, 1]]])

    lessons = [Lesson.about(blued(name), "nighty") for name in ("bee", "tulips", "shore")]
    for name in ("coffee", "astronaut", "mountains"):
        plain, blue = (
            darci.appreciate(i, lessons=lessons)["nighty"] for i in (photo(name), blued(name))
        )
        assert blue > plain + 0.15
    *_, result = darci.commission(photo(), ["nighty"], lessons=lessons, generations=1, islands=3)
    red, _, blue = result.image.mean(axis=(0, 1))
    assert blue > red and result.image.mean() < photo().mean()


@pytest.mark.parametrize("features", [[0.0] * 101, [float("nan")] * 102, ["1"] * 102, None])
def test_damaged_lessons_are_refused(features):
    with pytest.raises(InputError, match="102 features"):
        Lesson.checked("fiery", True, features)


def test_a_thousand_lessons_are_learned_and_more_are_refused():
    features = np.random.default_rng(0).random((1000, 102)).tolist()
    lessons = [Lesson.checked(f"w{n % 40}", True, row) for n, row in enumerate(features)]
    assert len(Vocabulary(lessons).taught) == 40
    for many in ([*lessons, lessons[0]], itertools.repeat(lessons[0])):
        with pytest.raises(InputError, match="1,000 lessons"):
            Vocabulary(many)


def test_a_word_has_up_to_30_letters():
    assert Lesson.checked("x" * 30, True, [0] * 102).word == "x" * 30
    for length in (31, 10**6):
        with pytest.raises(InputError, match="1 to 30 letters") as refusal:
            Lesson.checked("x" * length, True, [0] * 102)
        assert len(str(refusal.value)) < 100


def test_what_is_no_image_is_refused():
    with pytest.raises(InputError, match="uint8"):
        darci.appreciate(np.zeros((4, 4)))
