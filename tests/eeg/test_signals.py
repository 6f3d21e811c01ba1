import datetime
import tracemalloc

import antropy
import edfio
import numpy as np
import pytest

from genart_web import InputError, eeg
from genart_web.eeg import edf as edf_reader
from genart_web.eeg import signals
from tests.eeg.forms import STAGES, edf, edf_hypnogram, text, waves, xlsx

SIGNAL = waves(256 * 60)


def oracle(signal, length):
    epochs = signal[: len(signal) // length * length].reshape(-1, length)
    mobility, complexity = antropy.hjorth_params(epochs, axis=1)
    return np.column_stack([epochs.var(axis=1), complexity, mobility])


def muse(signal=SIGNAL, pause=0.0):
    times = 1.6e9 + np.arange(len(signal)) / 256 + pause * (np.arange(len(signal)) >= 2600)
    rows = [[f"{t:.3f}", str(v), "1.5"] for t, v in zip(times, signal.tolist(), strict=True)]
    return text([["timestamps", "TP9", "Right AUX"], *rows])


def mind_monitor():
    start = datetime.datetime(2024, 1, 5, 23, 59, 30)
    lines = ["TimeStamp,Delta_TP9,RAW_TP9,Battery,Elements"]
    for n, value in enumerate(SIGNAL):
        stamp = (start + datetime.timedelta(seconds=n // 12 * 12 / 256)).isoformat(
            " ", "milliseconds"
        )
        lines += [f"{stamp},,,,/muse/elements/blink"] * (n % 500 == 0)
        lines.append(f"{stamp},{n // 25 % 7 / 9},{value},80")
    return "\n".join(lines)


def openbci():
    head = "%OpenBCI Raw EXG Data\n%Sample Rate = 256 Hz\nSample Index, EXG Channel 0, Marker\n"
    rows = [f"{n % 256}, {value + 60_000:.3f}, 0\n" for n, value in enumerate(SIGNAL)]
    return head + "".join(rows[:5000]) + head + "".join(rows[5000:])


BARE = "\n".join(map(str, SIGNAL))
FORMS = {
    "muse": (muse(), {}),
    "muse in German": (muse().replace(",", ";").replace(".", ",").encode("utf-16"), {}),
    "mind monitor over midnight": (mind_monitor(), {}),
    "openbci": (openbci(), {}),
    "emotiv": ("title:a, sampling rate:eeg_256;mot_32\n" + muse().replace("TP9", "EEG.AF3"), {}),
    "bare": (BARE, {"rate": 256}),
    "bare with decimal commas": (BARE.replace(".", ","), {"rate": 256}),
}


def test_hjorth_matches_antropy_and_does_not_overflow():
    signal = (waves(9000) * 200).astype(np.int16)
    expected = oracle(signal.astype(float), 3000)
    np.testing.assert_allclose(eeg.hjorth(signal.reshape(3, 3000)), expected, rtol=1e-12)


@pytest.mark.parametrize("block", [50_001, signals.BLOCK_CHARACTERS])
@pytest.mark.parametrize("form", FORMS)
def test_every_export_of_a_signal_gives_antropys_numbers(form, block, monkeypatch):
    monkeypatch.setattr(signals, "BLOCK_CHARACTERS", block)
    data, options = FORMS[form]
    table = eeg.read_table(data, **options)
    assert (table.rate, table.epoch_seconds) == (256, 1)
    np.testing.assert_allclose(table.features, oracle(SIGNAL, 256), rtol=1e-8)


def test_a_signal_in_a_workbook_with_times_in_milliseconds():
    rows = [[n * 4, value] for n, value in enumerate(SIGNAL[:1000].tolist())]
    table = eeg.read_table(xlsx(raw=[["time (ms)", "Fz"], *rows]))
    np.testing.assert_allclose(table.features, oracle(SIGNAL[:1000], 125))


def test_an_unknown_rate_is_asked_for_unless_the_name_gives_it(tmp_path):
    with pytest.raises(InputError, match="sampling rate"):
        eeg.read_table(BARE)
    assert eeg.read_table(BARE, kind="table").features.shape == (len(SIGNAL), 1)
    (path := tmp_path / "nap_256Hz.txt").write_text(BARE)
    assert eeg.read_table(path).rate == 256


def test_flat_and_missing_epochs_are_left_out_and_counted():
    signal = SIGNAL.copy()
    signal[512:1024] = 0.1
    signal[3000] = np.nan
    table = eeg.read_table(muse(signal))
    np.testing.assert_allclose(table.features, np.delete(oracle(SIGNAL, 256), [2, 3, 11], axis=0))
    assert table.notes[1:] == ("Left out 2 flat epochs.", "Left out 1 epoch with missing samples.")


def test_a_pause_keeps_later_epochs_at_their_time():
    table = eeg.read_table(muse(pause=100))
    assert table.onsets.tolist() == [*range(10), *range(111, 160)]
    np.testing.assert_allclose(table.features, np.delete(oracle(SIGNAL, 256), 10, axis=0))


@pytest.mark.parametrize("block", [7_000, edf_reader.BLOCK_BYTES])
@pytest.mark.parametrize("bdf", [False, True])
def test_edf_and_bdf_match_edfio_and_antropy(bdf, block, monkeypatch):
    monkeypatch.setattr(edf_reader, "BLOCK_BYTES", block)
    data = edf(1800, bdf=bdf)
    whole = (edfio.read_bdf if bdf else edfio.read_edf)(data)
    for channel, name in [(None, "EEG C4-M1"), ("EOG", "EOG")]:
        table = eeg.read_table(data, channel=channel)
        np.testing.assert_allclose(table.features, oracle(whole.get_signal(name).data, 3000))


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data[:236] + b"-1      " + data[244:],
        lambda data: data[:236] + b"99999   " + data[244:],
        lambda data: data + b"torn",
        lambda data: data.replace(b"uV      ", "µV      ".encode("latin-1"), 1),
        lambda data: data.replace(b"uV      ", "µV     ".encode(), 1),
        lambda data: data[:256] + data[256:1024].replace(b".", b",") + data[1024:],
    ],
)
def test_the_usual_faults_of_edf_headers_change_nothing(change):
    table = eeg.read_table(change(edf()))
    np.testing.assert_array_equal(table.features, eeg.read_table(edf()).features)
    assert table.units["activity"] == "µV²"


def test_millivolts_become_microvolts():
    table = eeg.read_table(edf(unit="mV", gain=1e-3))
    np.testing.assert_allclose(table.features, eeg.read_table(edf()).features, rtol=1e-3)


def test_a_files_own_stages_label_it_even_in_a_code_page():
    notes = [edfio.EdfAnnotation(0, 300, "Xveil"), edfio.EdfAnnotation(300, 300, "N2")]
    data = edf(annotations=notes).replace(b"Xveil", "Éveil".encode("cp1252"))
    assert eeg.read_table(data, epoch_seconds=30).labels.tolist() == ["W"] * 10 + ["N2"] * 10


def test_a_discontinuous_edf_keeps_its_epochs_at_their_time():
    data = edf(60, annotations=[], data_record_duration=10).replace(b"EDF+C", b"EDF+D")
    data = data.replace(b"+50\x14\x14", b"+90\x14\x14").replace(b"+40\x14\x14", b"+80\x14\x14")
    assert eeg.read_table(data, epoch_seconds=10).onsets.tolist() == [0, 10, 20, 30, 80, 90]


def test_short_epochs_take_the_stage_at_their_middle():
    table = eeg.read_table(edf(), hypnogram=edf_hypnogram())
    assert table.epoch_seconds == 10
    assert table.labels.tolist() == np.repeat(STAGES, 3).tolist()


def test_a_large_edf_is_never_held_whole(tmp_path):
    data = edf(600, rate=500)
    with (path := tmp_path / "long.edf").open("wb") as file:
        file.writelines([data[:1024], *[data[1024:]] * 100])
    tracemalloc.start()
    table = eeg.read_table(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(table.features) == 2000
    assert peak < path.stat().st_size / 2


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (edf(1), {}, "only 1 s long"),
        (edf(signal=np.zeros(60_000)), {}, "flat in 60"),
        (edf(), {"channel": "Cz"}, "no channel called “Cz”"),
        (edf(), {"channel": "Resp", "epoch_seconds": 2}, "fewer than 16 samples"),
        (edf()[:700], {}, "damaged or cut short"),
        (edf()[:1024], {}, "no data"),
        (edf()[:576] + b"?" * 8 + edf()[584:], {}, "no usable range"),
        (edf_hypnogram(), {}, "is a hypnogram"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_recordings_that_cannot_be_drawn_name_the_cause(data, options, cause):
    with pytest.raises(InputError, match=cause):
        eeg.read_table(data, **options)


def test_times_that_a_spreadsheet_rounded_to_seconds_still_give_the_rate():
    signal = SIGNAL[:3300]
    rows = [[f"{1.6e9 + 0.6 + n / 256:.0f}", str(v)] for n, v in enumerate(signal.tolist())]
    table = eeg.read_table(text([["timestamps", "TP9"], *rows]))
    assert table.rate == 256
    np.testing.assert_allclose(table.features, oracle(signal, 128))


def test_a_signal_along_one_line_is_read_as_one_down_a_column():
    along = eeg.read_table(BARE.strip().replace("\n", ","), rate=256)
    np.testing.assert_array_equal(along.features, eeg.read_table(BARE, rate=256).features)
