"""Whatever the bytes, a reader gives a sound result or an InputError."""

import contextlib
import os

import edfio
import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from genart_web import InputError, eeg
from genart_web.eeg import cells
from tests.eeg.forms import HEADER, ROWS, edf, edf_hypnogram, text, waves, xlsx

many = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", 150)), deadline=5000)

NAMES = ["time", "epoch", "stage", "duration", "end", "activity", "mobility", "complexity", "C3"]
ODD = [
    "",
    "NA",
    "W",
    "N2",
    "4",
    "0",
    "1,5",
    "1.234",
    "1e308",
    "-1e308",
    "1e-320",
    '"',
    "#",
    "é",
    "²",
]
ODD += ["23:59:30", "2024-01-05", "00:00:00.5", "Total", "\0", "fs=100", "fs=0", "[s]", "a b"]
CELLS = st.sampled_from(ODD + NAMES) | st.floats().map(repr) | st.integers(-2, 9).map(str)
SEEDS = [
    text().encode(),
    text([["time", "C3"], *[[str(n / 100), str(v)] for n, v in enumerate(waves(300))]]).encode(),
    b"onset,duration,stage\n0,30,W\n30,60,N1\n90,30,2\n",
    edf(4, annotations=[edfio.EdfAnnotation(0, 4, "N2")]).replace(b"EDF+C", b"EDF+D"),
    edf(4, bdf=True),
    edf_hypnogram(),
    xlsx(night=[HEADER, *ROWS]),
]


def read_every_way(data):
    attempts = [(data, {}), (data, {"rate": 64}), (SEEDS[0], {"hypnogram": data, "trim": True})]
    for source, options in attempts:
        with contextlib.suppress(InputError):
            table = eeg.read_table(source, **options)
            assert np.isfinite(table.features).all()
            assert table.features.shape == (len(table.places), len(table.feature_names))
            assert table.labels is None or len(table.labels) == len(table.features)
            assert table.onsets is None or np.isfinite(table.onsets).all()


@many
@given(st.binary(max_size=300) | st.text(max_size=200))
def test_noise(data):
    read_every_way(data)


@many
@given(
    st.lists(st.sampled_from(NAMES), max_size=4),
    st.integers(1, 4).flatmap(
        lambda n: st.lists(st.lists(CELLS, min_size=n, max_size=n + 1), max_size=12)
    ),
    st.sampled_from(",;\t "),
)
def test_tables_of_odd_cells(header, rows, separator):
    read_every_way(text([header, *rows], separator))


@many
@given(
    st.sampled_from(SEEDS),
    st.lists(
        st.tuples(st.integers(0, 2000), CELLS.map(str.encode) | st.binary(max_size=3)), max_size=4
    ),
    st.none() | st.integers(0, 3000),
)
def test_damaged_files(seed, patches, length):
    data = bytearray(seed)
    for at, patch in patches:
        at %= len(data)
        data[at : at + len(patch)] = patch
    read_every_way(bytes(data[:length]))


@given(st.lists(st.floats(-1e9, 1e9), min_size=1), st.sampled_from([",.", ".,", " ,", "'."]))
def test_numbers_come_back_in_any_locale(values, marks):
    written = [f"{value:,.4f}".translate(str.maketrans(",.", marks)) for value in values]
    assert cells.numbers(written, "").tolist() == [float(f"{value:.4f}") for value in values]


@many
@given(st.from_regex(r"-?[0-9]{1,5}(\.[0-9]{1,5})?", fullmatch=True))
def test_a_number_proves_the_same_decimal_mark_with_an_ornament_as_without(cell):
    assert cells.is_number(cell)
    assert cells.decimal_mark([cell]) == cells.decimal_mark([f"${cell}"])
    assert cells.decimal_mark([cell]) == cells.decimal_mark([f"{cell} cm"])
