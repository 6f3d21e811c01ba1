import dataclasses
import datetime
import itertools

import numpy as np
import pytest

from genart_web import InputError, eeg
from tests.eeg.forms import HEADER, ROWS, STAGES, edf, edf_hypnogram, text, xlsx

START = datetime.datetime(2024, 1, 5, 23, 55)
RECORDING = edf(starttime=START.time())


def numbered(**codes):
    return [str(codes[stage]) for stage in STAGES]


def clock(epoch, form="%d/%m/%Y %H:%M:%S"):
    return (START + datetime.timedelta(seconds=30 * epoch)).strftime(form)


def runs():
    at = 0
    for stage, run in itertools.groupby(STAGES):
        length = 30 * len(list(run))
        yield [str(at), str(length), f"Sleep stage {stage}"]
        at += length


AASM, RK = numbered(W=0, N1=1, N2=2, N3=3, REM=4), numbered(W=0, N1=1, N2=2, N3=3, REM=5)
EVENTS = [["Début", "Fin", "Événement", "Durée"], ["[]", "[]", "[]", "[s]"]]
for n, stage in enumerate(["W", "W", *STAGES], start=-2):
    EVENTS += [[clock(n), clock(n + 1), stage.replace("W", "Éveil"), "30"]]
    EVENTS += [[clock(n + 0.2), clock(n + 0.6), "Micro-éveil", "12"]] * (n % 3 == 0)
FORMS = {
    "words": "\n".join(STAGES),
    "long words": "stage\n" + "\n".join(f"Sleep stage {stage}" for stage in STAGES),
    "REM is 4": "\n".join(AASM),
    "REM is 4.0": "\n".join(f"{code}.0" for code in AASM),
    "REM is 5": "\n".join(RK),
    "the paper's numbers": "\n".join(numbered(W=5, N1=1, N2=2, N3=3, REM=6)),
    "a legend": "# 0: Wake, 1: REM, 2: N1, 3: N2, 4: N3\n"
    + "\n".join(numbered(W=0, N1=2, N2=3, N3=4, REM=1)),
    "one line": " ".join(STAGES),
    "one line of numbers": ",".join(AASM),
    "epoch numbers": text([["Epoch", "Stage"], *[[str(n + 1), c] for n, c in enumerate(AASM)]]),
    "unnamed epoch numbers": text([[str(n), c] for n, c in enumerate(AASM)], "\t"),
    "elan": "time_base 1.0\nsampling_period 0.001\nepoch_nb 600\nepoch_list\n"
    + "\n".join(np.repeat(RK, 30)),
    "seconds, unstated": "\n".join(np.repeat(RK, 30)),
    "onsets": text([["onset", "duration", "description"], *runs()], "\t"),
    "unnamed onsets": text(list(runs())),
    "durations": text([["Stage", "Duration"], *[[r[2], r[1]] for r in runs()]]),
    "clock times": "Rate: 30 s\n\n"
    + text([[clock(n, "%H:%M:%S,000"), s] for n, s in enumerate(STAGES)], "; "),
    "twelve hours": text(
        [["Time", "Stage"], *[[clock(n, "%I:%M:%S %p"), s] for n, s in enumerate(STAGES)]]
    ),
    "events from a minute earlier": text(EVENTS).encode("utf-16"),
    "events between tabs": text(EVENTS, "\t"),
    "events with padding": text(EVENTS, ", "),
    "xlsx": xlsx(night=[["stage"], *[[int(code)] for code in AASM]]),
    "edf": edf_hypnogram(starttime=START.time()),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_hypnogram_gives_the_same_labels(form):
    table = eeg.read_table(RECORDING, hypnogram=FORMS[form], epoch_seconds=30)
    assert table.labels.tolist() == STAGES


def test_an_ambiguous_number_is_shown_and_can_be_changed():
    read = eeg.read_table(RECORDING, hypnogram=FORMS["REM is 4"])
    assert read.coding["4"] == "REM" and "4 REM" in read.notes[-1]
    assert eeg.read_table(RECORDING, hypnogram=FORMS["REM is 4"], coding="rk").labels[-1] == "N4"
    merged = eeg.read_table(RECORDING, hypnogram=FORMS["REM is 4"], coding="rk", aasm=True)
    assert merged.labels[-1] == "N3"


def test_a_hypnogram_of_another_length_labels_what_it_covers_and_says_so():
    table = eeg.read_table(RECORDING, hypnogram="\n".join(STAGES[:12]), epoch_seconds=30)
    assert table.labels.tolist() == STAGES[:12] + [""] * 8
    assert "12 of 20 epochs" in table.notes[-1]


def test_a_hypnogram_of_another_night_is_refused():
    with pytest.raises(InputError, match="same night"):
        eeg.read_table(RECORDING, hypnogram=edf_hypnogram(starttime=datetime.time(14)))
    with pytest.raises(InputError, match="No sleep stages"):
        eeg.read_table(RECORDING, hypnogram="a,b\n1.5,2.5\n3.5,0.5")


def test_a_row_that_is_left_out_does_not_shift_the_stages():
    rows = [row[1:4] for row in [HEADER, *ROWS]]
    rows[3][0] = ""
    table = eeg.read_table(text(rows), hypnogram=FORMS["words"])
    assert table.labels.tolist() == STAGES[:2] + STAGES[3:]


def test_trimming_keeps_half_an_hour_either_side_of_sleep():
    stages = ["W"] * 100 + ["N2"] * 5 + ["W"] * 70 + ["REM"] * 5 + ["W"] * 100
    rows = [[*ROWS[n % 20][1:4], stage] for n, stage in enumerate(stages)]
    assert eeg.read_table(text([HEADER[1:], *rows]), trim=True).labels.tolist() == stages[40:240]


@pytest.mark.parametrize(
    ("recordings", "hypnograms", "expected"),
    [
        (["a.edf"], ["b.txt"], [0]),
        (["n1.edf", "n10.edf", "n2.edf"], ["n10_hypno_30s.txt", "N01-stages.csv"], [1, 0, None]),
        (["ann/eeg.edf", "bo/eeg.edf"], ["bo/scored.txt", "ann/scored.txt"], [1, 0]),
        (["edfs/m-1.edf", "edfs/m-2.edf"], ["x/m-2-profusion.txt", "x/m-1-profusion.txt"], [1, 0]),
        (["SC4001E0-PSG.edf", "SC4011E0-PSG.edf"], ["SC4002EC-Hypnogram.edf"], [None, None]),
    ],
)
def test_recordings_find_their_hypnograms(recordings, hypnograms, expected):
    pairs = eeg.pair(recordings, hypnograms)
    assert [pairs.get(name) for name in recordings] == [
        None if at is None else hypnograms[at] for at in expected
    ]


@pytest.mark.parametrize(
    ("changes", "flag"),
    [
        ({"epoch_seconds": 5.0}, "epochs of 5 s"),
        ({"units": {"mobility": "per sample at 256 Hz"}}, "at 256 Hz"),
        ({"features": eeg.sample().features * [1e-12, 1, 1], "units": {}}, "units the same"),
        ({"features": eeg.sample().features * [1, 1, 100], "units": {}}, "units the same"),
        ({"feature_names": ["a", "b", "c"]}, "other columns"),
    ],
)
def test_unlike_nights_are_flagged(changes, flag):
    (found,) = eeg.differences([eeg.sample(), dataclasses.replace(eeg.sample(), **changes)], "ab")
    assert flag in found


def test_simulated_nights_say_so_and_behave_as_nights():
    nights = [eeg.sample(f"night-{n}") for n in range(1, 6)]
    assert [len(night.features) for night in nights] == [844, 907, 769, 685, 865]
    assert eeg.differences(nights, "abcde") == []
    for night in nights:
        assert "Simulated" in night.notes[0] and night.labels[0] == "W"
        assert (night.labels[1:] == night.labels[:-1]).mean() > 0.75
        deep, rem = (night.features[night.labels == stage, 0] for stage in ("N3", "REM"))
        assert np.median(deep) > 2 * np.median(rem)


def test_unscored_stretches_do_not_count_as_stages():
    rows = "a,b\n1.5,2.5\n2.5,1.5\n4.5,0.5"
    scored = "onset,duration,stage\n0,{0},?\n{0},600,W\n"
    table = eeg.read_table(rows, hypnogram=scored.format(30))
    assert table.labels.tolist() == ["", "W", "W"]
    assert "2 of 3 epochs have a stage" in table.notes[-1]
    with pytest.raises(InputError, match="covers no part"):
        eeg.read_table(rows, hypnogram=scored.format(300))


def test_times_may_be_typed_with_their_units():
    scored = eeg.read_hypnogram("onset,duration,stage\n0 min,90 s,W\n1.5 min,30 s,N1\n2min,60s,N2")
    assert (scored.onsets.tolist(), scored.ends.tolist()) == ([0, 90, 120], [90, 120, 180])


@pytest.mark.parametrize("gap", ["", "n/a", "about 60"])
def test_a_stage_without_a_time_is_never_taken_for_the_one_before(gap):
    with pytest.raises(InputError, match="“N1” in data row 2"):
        eeg.read_hypnogram(f"onset,stage\n0,W\n{gap},N1\n90,N2\n210,N3\n300,REM")
