import dataclasses
import re

import numpy as np
import pytest

from genart_web import InputError, eeg
from tests.eeg.forms import FEATURES, HEADER, ROWS, STAGES, VALUES, text, xlsx

GERMAN = text(separator=";").replace(".", ",")
NUMBERS = [[n, *VALUES[n].tolist(), STAGES[n]] for n in range(20)]
GROUPED = [[r[0], f"{float(r[1]):,}", *r[2:]] for r in ROWS]
SAME = {
    "clean": text(),
    "tabs": text(separator="\t"),
    "bars": text(separator="|"),
    "spaces": text(separator="   "),
    "padded": text(separator=" , "),
    "windows": text(end="\r\n").encode("utf-8-sig"),
    "old mac": text(end="\r"),
    "decimal commas": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t").encode("utf-16"),
    "quoted decimal commas": text([[f'"{c}"' for c in r] for r in [HEADER, *ROWS]]).replace(
        ".", ","
    ),
    "thousands": text([HEADER, *GROUPED], "\t"),
    "German thousands": text([HEADER, *GROUPED], ";").translate(str.maketrans(",.", ".,")),
    "utf-16 without a mark": text().encode("utf-16-le"),
    "code page": GERMAN.replace("activity", "Aktivität (µV²)").encode("cp1252"),
    "titles": "My night,,,,\nSubject,12\nExported 2024-01-05 08:00\n\n" + text(),
    "separator line": "sep=;\n" + GERMAN,
    "comments": "# made by a script\n" + text().replace("\n7,", "\n# lights on\n7,"),
    "commented header": "# " + text(separator=" "),
    "units row": text([HEADER, ["", "µV²", "-", "-", ""], *ROWS]),
    "empty rows": text(end="\n,,,,\n\n"),
    "empty columns": text([["", *row, "", ""] for row in [HEADER, *ROWS]]),
    "repeated header": text([HEADER, *ROWS[:9], HEADER, *ROWS[9:]]),
    "totals": text([HEADER, *ROWS, ["Mean", "1500.2", "0.2", "3.1", ""]]),
    "full-width digits": text().replace("5", "５"),
    "tabs, with dates and blanks": text(
        [["time", "note", *HEADER], *[[f"2024-01-05 23:{r[0]:0>2}:00", "", *r] for r in ROWS]], "\t"
    ),
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "rows and columns swapped": text(list(zip(HEADER, *ROWS, strict=True))),
    "whole lines in quotes": "".join(f'"{line}"\n' for line in text().splitlines()),
    "markdown": text([["", *row, ""] for row in [HEADER, ["---"] * 5, *ROWS]], " | "),
    "upper case": text().upper(),
    "lower case": text().lower(),
    "other order": text([row[::-1] for row in [HEADER, *ROWS]]),
    "other spelling": text([["#", "hjorthAct", "Hjorth Mobility", "H_COMP", "Sleep Stage"], *ROWS]),
    "row names of R": text([HEADER[1:], *ROWS], " "),
    "spaces in labels": text(separator=" ").replace(" W", " Sleep stage W"),
    "xlsx": xlsx(night=[HEADER, *NUMBERS]),
    "xlsx with a cover": xlsx(
        about=[["Notes"], ["by me", 2024]], night=[["Title"], [], HEADER, *NUMBERS]
    ),
    "xlsx of text": xlsx(night=[[c.replace(".", ",") for c in row] for row in [HEADER, *ROWS]]),
}


@pytest.mark.parametrize("form", SAME)
def test_every_form_of_a_night_gives_the_same_numbers(form):
    table = eeg.read_table(SAME[form])
    np.testing.assert_array_equal(table.features, FEATURES)
    assert table.labels.tolist() == STAGES


@pytest.mark.parametrize("gap", ["", "NA", "#DIV/0!", "inf", "oops", "1_0"])
def test_a_row_with_a_gap_is_left_out_and_named(gap):
    rows = [list(row) for row in ROWS]
    rows[3][2] = gap
    table = eeg.read_table(text([HEADER, *rows]))
    np.testing.assert_array_equal(table.features, np.delete(FEATURES, 3, axis=0))
    assert table.onsets[3] == 120
    assert "1 row" in table.notes[0] and "row 4" in table.notes[0]


@pytest.mark.parametrize("separator", [",", " "])
def test_a_row_whose_cells_slipped_is_never_read(separator):
    rows = [list(row) for row in ROWS]
    rows[5] = (
        ["5", "410", "5", "0.2", "3.5", "N1"] if separator == "," else ["5", "0.2", "3.5", "N1"]
    )
    table = eeg.read_table(text([HEADER, *rows], separator))
    np.testing.assert_array_equal(table.features, np.delete(FEATURES, 5, axis=0))


def test_ids_times_and_labels_are_never_proposed():
    rng = np.random.default_rng(1)
    header = ["", "subject_id", "time_s", "stamp", "when", "reaction_time", "alpha_index", "kind"]
    rows = [
        [
            n,
            7 + n // 20,
            n * 2.5,
            1.7e9 + n * 30 + rng.random(),
            f"23:{n:02}:00",
            *rng.random(2),
            n % 3,
        ]
        for n in range(40)
    ]
    table = eeg.read_table(text([header, *[list(map(str, row)) for row in rows]]))
    assert table.feature_names == ["reaction_time", "alpha_index"]
    assert table.labels.tolist() == [str(n % 3) for n in range(40)]


def test_hjorth_columns_come_from_one_channel():
    header = ["C4_mobility", "C3_activity", "C4_complexity", "C4_activity", "C3_mobility"]
    rows = np.random.default_rng(0).random((9, 5)).astype(str).tolist()
    names = eeg.read_table(text([header, *rows])).feature_names
    assert names == ["C4_activity", "C4_complexity", "C4_mobility"]


@pytest.mark.parametrize("header", [[], [["0", "1", "2"]]])
def test_a_table_without_names_keeps_every_row(header):
    table = eeg.read_table(text([*header, *[row[1:4] for row in ROWS]]))
    np.testing.assert_array_equal(table.features, VALUES)
    assert table.labels is None


def test_columns_label_and_worksheet_can_be_chosen():
    book = xlsx(a=[HEADER, *NUMBERS], b=[HEADER, *NUMBERS[:5]])
    table = eeg.read_table(book, columns=["mobility", "activity"], label="", worksheet="b")
    np.testing.assert_array_equal(table.features, VALUES[:5, [1, 0]])
    assert table.labels is None and list(table.others) == ["complexity"]


def test_labels_that_are_no_stages_stay_as_they_are():
    rows = [[*row[1:3], "Mm"[n % 3 == 0] if n % 2 else "F"] for n, row in enumerate(ROWS)]
    assert set(eeg.read_table(text([["a", "b", "sex"], *rows])).labels) == {"M", "F"}


@pytest.mark.parametrize("name", eeg.SAMPLES)
def test_a_table_survives_its_own_csv(name):
    table = eeg.sample(name)
    again = eeg.read_table(table.to_csv())
    np.testing.assert_array_equal(again.features, table.features)
    assert again.labels.tolist() == table.labels.tolist()
    assert eeg.differences([table, again], "ab") == []


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        ("activity,mobility,complexity\n", "No column of numbers"),
        ("a,b\n1.5,2.5\n", "is always the same"),
        ("Dear diary,\nI slept badly.", "No column of numbers"),
        (text().replace(".", ","), "names 5 columns, but the rows have 8"),
        ("a\tb\n1,234\t7\n2,345\t9\n1,111\t4", "decimals or thousands"),
        ("12,5\n7,1\n9,3\n", "decimal comma"),
        (text().replace("\n7,", '\n7,"'), "quotation mark in row 9"),
        ("left hand  right hand\n1.5 2.5\n2.5 1.5", "4 words over 2 columns"),
        ("gyro,1,2,3\nwave,1,2,3,4,5\n" * 9, "mixes rows"),
        (text() + text([row[::-1] for row in [HEADER, *ROWS[:3]]]), "another order"),
        ("W\nW\nN1\nN2\n", "is a hypnogram"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "old or locked Office file"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"PK\x03\x04" + bytes(99), "damaged"),
        ('<?xml version="1.0"?><a>1</a>', "XML"),
        (("1.5," * 3000 + "\n") * 3, "over 2,000 columns"),
        (text().replace("REM", "R\0M"), "zeros"),
        (None, "bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_what_cannot_be_drawn_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        eeg.read_table(data)


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"columns": ["x"]}, "no column called “x”"),
        ({"columns": ["stage"]}, "not numbers"),
        ({"rat": 1}, "no setting"),
    ],
)
def test_wrong_choices_are_named(choice, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        eeg.read_table(text(), **choice)


def test_every_way_to_write_a_negative_number():
    table = eeg.read_table("a,b\n-1.5,2.5\n−2.5,1.5\n(3.5),4.5\n4.5-,0.5")
    assert table.features[:, 0].tolist() == [-1.5, -2.5, -3.5, -4.5]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("name", ["µV", "Éveil", "a–b", "Größe²", "°C", "€"])
def test_a_tiny_table_keeps_its_accents(name, encoding):
    assert eeg.read_table(f"{name}\n1.5\n2.5\n".encode(encoding)).feature_names == [name]


def test_a_table_survives_being_kept_and_damage_is_refused():
    table = eeg.read_table(text(), columns=["mobility"])
    data = table.to_bytes()
    np.testing.assert_equal(vars(eeg.Table.from_bytes(data)), vars(table))
    unsound = dataclasses.replace(table, labels=table.labels[1:]).to_bytes()
    for damaged in (b"", data[:-30], unsound):
        with pytest.raises(InputError, match="damaged"):
            eeg.Table.from_bytes(damaged)


def test_measures_that_sound_like_times_or_counters_are_kept():
    values = np.random.default_rng(0).integers(20, 90, (12, 4)).astype(str).tolist()
    names = ["hours", "sleep time", "number of awakenings", "Patient No"]
    assert eeg.read_table(text([names, *values])).feature_names == names[:3]


@pytest.mark.parametrize(
    ("above", "names"),
    [("", "f1,f2,f3"), ("# sampling rate: 100 Hz\n", "delta,theta,alpha"), ("", "x,y,z")],
)
def test_long_tables_of_features_are_not_taken_for_signals(above, names):
    values = np.random.default_rng(0).standard_normal((1500, 3)).cumsum(axis=0)
    data = f"{above}{names}\n" + text(values.astype(str).tolist())
    np.testing.assert_array_equal(eeg.read_table(data).features, values)
