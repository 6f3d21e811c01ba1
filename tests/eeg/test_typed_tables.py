"""Small tables as a class types them, in which every row and column counts."""

import numpy as np
import pytest

from genart_web import InputError, eeg
from tests.eeg.forms import text

RNG = np.random.default_rng(0)
CLASS = np.column_stack([RNG.integers(150, 190, (25, 2)), RNG.integers(6, 10, 25)])
FEW = [[160, 158, 6], [172, 175, 7], [181, 180, 8], [155, 150, 9]]


def typed(header, values, names=None, separator=","):
    rows = [[str(value) for value in row] for row in np.asarray(values).tolist()]
    if names:
        rows = [[name, *row] for name, row in zip(names, rows, strict=True)]
    return text([header.split(","), *rows] if header else rows, separator)


@pytest.mark.parametrize(
    ("header", "values"),
    [
        ("height,arm span,hours slept", CLASS),
        ("height,arm span,hours slept", CLASS[np.argsort(CLASS[:, 2])]),
        ("height,arm span,hours slept", FEW),
        ("x,y,z", [[1, 2, 3], [4, 1, 6], [2, 8, 1], [5, 5, 5]]),
        ("x,y", CLASS[:, 1:]),
        ("a,b,c", np.arange(1, 31).reshape(10, 3)),
        ("", np.arange(1, 31).reshape(10, 3)),
        ("2019,2020,2021", FEW),
        ("", [[1950, 1980, 2010], [1961, 1990, 2020], [1942, 1999, 2001]]),
    ],
)
def test_every_typed_number_is_drawn(header, values):
    table = eeg.read_table(typed(header, values))
    np.testing.assert_array_equal(table.features, values)
    assert table.labels is None


@pytest.mark.parametrize("header", ["x1,x2,y", "a,b,class", ""])
def test_a_numbered_class_is_still_the_label(header):
    assert eeg.read_table(typed(header, CLASS)).labels.tolist() == CLASS[:, 2].astype(str).tolist()


def test_years_name_the_columns_after_a_column_of_names():
    table = eeg.read_table(typed("country,2019,2020,2021", FEW, ["FR", "DE", "IT", "ES"]))
    assert (table.feature_names, table.features.tolist()) == (["2019", "2020", "2021"], FEW)


def test_max_and_min_are_pupils_unless_they_hold_the_extremes():
    names = ["Ann", "Max", "Min", "Max Meier"]
    assert eeg.read_table(typed("name,a,b,c", FEW, names)).features.tolist() == FEW
    summed = [*FEW, np.min(FEW, axis=0), np.max(FEW, axis=0)]
    names = ["Ann", "Bo", "Cy", "Di", "Min", "Max"]
    assert eeg.read_table(typed("name,a,b,c", summed, names)).features.tolist() == FEW


def test_pasted_cells_may_hold_spaces_and_numbers():
    values, names = np.array(FEW)[:, :2], [f"Night {n}" for n in range(4)]
    np.testing.assert_array_equal(
        eeg.read_table(typed("name,a,b", values, names, "\t")).features, values
    )


@pytest.mark.parametrize(
    ("name", "classes"), [("sex", "M W"), ("wine", "R W"), ("subject", "S1 S2")]
)
def test_initials_are_not_sleep_stages(name, classes):
    labels = classes.split() * 2
    table = eeg.read_table(typed(f"{name},a,b,c", FEW, labels), label=name)
    assert table.labels.tolist() == labels


def test_a_first_row_of_nan_keeps_its_place_against_the_hypnogram():
    data = "0,NaN,NaN\n4.5,5,6\n2.5,7,9\n3.5,1,1\n5.5,5,2"
    table = eeg.read_table(data, hypnogram="W\nN1\nN2\nN3\nREM")
    assert table.labels.tolist() == ["N1", "N2", "N3", "REM"]
    assert "data row 1" in table.notes[0]


def test_a_column_that_is_left_out_for_its_gaps_is_named():
    table = eeg.read_table("a,b,c\n1,NaN,3\n4,5,6\n2,7,9")
    assert table.feature_names == ["a", "c"] and "“b”" in table.notes[0]


@pytest.mark.parametrize(("offset", "hum"), [(0, 0), (4200, 0), (0, 300)])
def test_unnamed_channels_ask_for_their_rate(offset, hum):
    noise = np.random.default_rng(0).normal(0, 10, (4, 3000))
    signal = np.array([np.convolve(one, np.hanning(12)) for one in noise]).T
    signal = (signal + offset + hum * np.sin(np.arange(len(signal)) * 1.5)[:, None]).round(3)
    with pytest.raises(InputError, match="how fast it was sampled"):
        eeg.read_table(typed("", signal))
    np.testing.assert_array_equal(eeg.read_table(typed("", signal), kind="table").features, signal)


def test_unnamed_hjorth_parameters_stay_a_table():
    values = np.vstack([eeg.sample(f"night-{n}").features for n in (1, 2)])
    np.testing.assert_array_equal(eeg.read_table(typed("", values)).features, values)


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("header", "rows"),
    [("a,b,c", slice(4)), ("a,b,c", slice(1)), ("a,b,c", slice(1, 4)), ("", slice(4))],
)
def test_numbers_may_be_typed_with_their_units(separator, header, rows):
    values = np.array(FEW).astype(object)
    values[rows] = [[f"{a} cm", f"{b}cm", f"{c} Hours"] for a, b, c in FEW[rows]]
    table = eeg.read_table(typed(header, values, separator=separator))
    assert table.features.tolist() == FEW
    assert list(table.units.values()) == ["cm", "cm", "h"] and "in cm" in table.notes[0]
    again = eeg.read_table(table.to_csv())
    assert again.features.tolist() == FEW and list(again.units.values()) == ["cm", "cm", "h"]


def test_units_are_converted_and_one_of_another_kind_is_named():
    table = eeg.read_table("a;b\n160 cm;7,5 h\n1,72 m;420 min\n181 cm;9 h\n60 kg;8 h\n150 cm;5 h")
    assert table.features.tolist() == [[160, 7.5], [172, 7], [181, 9], [150, 5]]
    assert "“60 kg”" in table.notes[-1]


def test_quantities_may_name_columns_and_forms_are_no_quantities():
    table = eeg.read_table(typed("form,10 Hz,20 Hz,40 Hz", FEW, ["7a", "7b", "7a", "7b"]))
    assert (table.feature_names, table.features.tolist()) == (["10 Hz", "20 Hz", "40 Hz"], FEW)
    assert table.labels.tolist() == ["7a", "7b", "7a", "7b"]


def test_a_class_is_the_same_however_it_is_typed():
    names = ["red", "Red.", "ｒｅｄ", "red"]
    assert set(eeg.read_table(typed("group,a,b,c", FEW, names)).labels) == {"red"}
