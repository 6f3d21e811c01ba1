from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from genart_web import InputError
from genart_web.abstraction import answers, game

ANSWERS = [
    answers.Answer("a1", "Zoë", "bee", 0.0, 0.01, "flower", "flower", 1.5),
    answers.Answer("a2", "=1+1", "dusk", 0.5, 0.48, "building", "mountain", 4.0),
    answers.Answer("a3", "O'Neil", "bee", 0.5, 0.54, "flower", "flower", 2.0),
    answers.Answer("a4", "", "bee", 0.5, 0.48, "flower", game.NONE, 60.0),
]
TEXT = answers.as_csv(ANSWERS).decode("utf-8-sig")


def read(tmp_path, data):
    path = tmp_path / "answers.csv"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return answers.read_csv(path)


def test_a_deal_shows_each_photo_once_and_each_level_equally_often():
    names, nodes, levels = zip(*game.deal(game.SUBJECTS, 3), strict=True)
    assert sorted(names) == sorted(game.SUBJECTS)
    assert all(node in game.SUBJECTS[name] for name, node in zip(names, nodes, strict=True))
    assert Counter(levels) == dict.fromkeys(game.LEVELS, 2)
    assert game.deal(game.SUBJECTS, 3) != game.deal(game.SUBJECTS, 4)


def test_results_are_tallied_by_level():
    assert answers.tallies(ANSWERS)[1] == answers.Tally(
        0.5, 3, pytest.approx(0.5), pytest.approx(1 / 3), 4
    )
    assert answers.confusion(ANSWERS)["flower", "flower"] == 2


def test_a_name_never_becomes_a_formula():
    assert ",'=1+1," in TEXT


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT,
        TEXT.replace(",", ";").replace(".", ","),
        TEXT.replace(",", "\t").replace("\r\n", "\r"),
        "Class 7b\n\n" + TEXT.replace("flower", "Flower ").replace("seconds", "Seconds") + ",,,\n",
    ],
)
def test_answers_come_back_as_spreadsheets_save_them(tmp_path, text):
    assert read(tmp_path, text) == ANSWERS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "columns"),
        (TEXT.splitlines()[0], "no answers"),
        (TEXT.replace("truth", "x"), "columns"),
        (TEXT.replace("4.0", "soon"), "row 3, seconds"),
        (TEXT.replace("mountain", "hill"), "row 3, reported"),
        (TEXT.encode("utf-16"), "UTF-8"),
        (TEXT.replace(",0.5,", ",0.6,"), "row 3, level must be one of 0, 0.25"),
    ],
    ids=range(7),
)
def test_a_bad_file_names_its_fault(tmp_path, data, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, data)


@settings(max_examples=150)
@given(st.text("'=+@-;, \t\n\r\"<$x", max_size=6) | st.text(min_size=38, max_size=44))
@example("''x")
@example("a;=b")
def test_an_answer_equals_its_stored_and_its_saved_copy_whatever_the_name(tmp_path_factory, name):
    answer = answers.Answer.from_dict(vars(ANSWERS[0]) | {"id": name, "player": name})
    assert answers.Answer.from_dict(vars(answer)) == answer
    assert read(tmp_path_factory.getbasetemp(), answers.as_csv([answer])) == [answer]
