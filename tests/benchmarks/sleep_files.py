"""The files that bench_sleep.py reads, and how a user of the usual libraries would read them."""

import antropy
import edfio
import numpy as np
import openpyxl

from genart_web import eeg
from tests.eeg import forms


def night(rows):
    table = eeg.sample("night-3").where(np.arange(rows) % 769)
    return table.noted(onsets=np.arange(rows) * 30.0)


def write_csv(path, rows):
    path.write_bytes(night(rows).to_csv())


def write_xlsx(path, rows):
    table = night(rows)
    lines = zip(table.onsets, *table.features.T, table.labels.tolist(), strict=True)
    path.write_bytes(forms.xlsx(night=[["onset", *table.feature_names, "stage"], *lines]))


def write_edf(path, megabytes):
    """32 channels at 256 Hz."""
    signals = [edfio.EdfSignal(forms.waves(256 * 60, n), 256, label=f"EEG {n}") for n in range(32)]
    data = edfio.Edf(signals).to_bytes()
    header, minute = data[: 256 * 33], data[256 * 33 :]
    minutes = -(-megabytes * 10**6 // len(minute))
    with path.open("wb") as file:
        file.write(header[:236] + f"{minutes * 60:<8}".encode() + header[244:])
        file.writelines([minute] * minutes)


def write_muse(path, minutes):
    values = [",".join(map(str, row)) for row in forms.waves(256 * 60 * 4).reshape(-1, 4).tolist()]
    with path.open("w") as file:
        file.write("timestamps,TP9,AF7,AF8,TP10\n")
        for n in range(minutes * 60 * 256):
            file.write(f"{1.6e9 + n / 256:.3f},{values[n % len(values)]}\n")


def _hjorth(samples):
    epochs = samples[: len(samples) // 7680 * 7680].reshape(-1, 7680)
    return epochs.var(axis=1), antropy.hjorth_params(epochs, axis=1)


def read_csv(path):
    return np.loadtxt(path, "f8,f8,f8,f8,U3", delimiter=",", skiprows=1, encoding="utf-8")


def read_xlsx(path):
    with path.open("rb") as file:
        return list(openpyxl.load_workbook(file, read_only=True).active.values)


def read_edf(path):
    return _hjorth(edfio.read_edf(path).signals[0].data)


def read_muse(path):
    return _hjorth(np.loadtxt(path, delimiter=",", skiprows=1, usecols=(0, 1))[:, 1])


KINDS = {
    "CSV of {:,} rows": ((84, 844, 8440), "csv", write_csv, read_csv, "numpy.loadtxt"),
    "xlsx of {:,} rows": ((84, 844, 8440), "xlsx", write_xlsx, read_xlsx, "openpyxl"),
    "EDF of {} MB": ((5, 50, 500), "edf", write_edf, read_edf, "edfio and antropy"),
    "Muse CSV of {} min": ((1, 5, 50), "csv", write_muse, read_muse, "numpy.loadtxt and antropy"),
}
"""A small, a usual and a tenfold size; the suffix; the writer; the baseline, and its name."""


def written(folder, kind):
    """The files of one kind, by their sizes."""
    sizes, suffix, write, *_ = KINDS[kind]
    paths = {size: folder / f"{write.__name__}-{size}-.{suffix}" for size in sizes}
    for size, path in paths.items():
        write(path, size)
    return paths
