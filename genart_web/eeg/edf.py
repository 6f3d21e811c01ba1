"""EDF, EDF+ and BDF, read one channel and a few records at a time.

edfio reads and calibrates the signals. It would hold a whole file, or map it, which a browser
cannot do; so it is handed small files, each with some records of one channel.
"""

import dataclasses
import re
import warnings
from collections import Counter
from collections.abc import Sized
from typing import Any

import numpy as np
from numpy.typing import NDArray

from genart_web.core.errors import InputError, quoted
from genart_web.core.memory import MB
from genart_web.eeg import files
from genart_web.eeg.channels import Channel, by_promise
from genart_web.eeg.epochs import Cutter
from genart_web.eeg.files import Source

BLOCK_BYTES = 16 * MB
BLOCK_SAMPLES = 1_000_000
MAX_RECORD_BYTES = 200 * MB
MAX_RECORD_SAMPLES = 10_000_000
"""Of the channel that is read."""
MAX_ANNOTATIONS = 200_000

_FIELD_WIDTHS = (16, 80, 8, 8, 8, 8, 8, 80, 8, 32)
_LABEL, _UNIT, _RANGES, _SAMPLES = 0, 2, slice(3, 7), 8
_MICROVOLTS = {"v": 1e6, "mv": 1e3, "uv": 1.0, "µv": 1.0, "μv": 1.0, "nv": 1e-3}
_TIMING = re.compile(rb"([-+]\d{1,12}(?:\.\d*)?)(?:\x15(\d{1,12}(?:\.\d*)?))?")

Annotation = tuple[float, float, str]
"""Onset, duration (NaN where none is given) and text."""


@dataclasses.dataclass(frozen=True)
class Recording:
    """What the header of an EDF or BDF file says."""

    general: bytes
    fields: tuple[tuple[bytes, ...], ...]
    """Each signal's part of the header."""
    offsets: tuple[int, ...]
    """Where each signal begins in a record, in bytes, and lastly where the record ends."""
    records: int
    record_seconds: float
    channels: tuple[Channel, ...]
    annotated: tuple[int, ...]
    """The signals that hold annotations."""
    clock: float | None
    notes: tuple[str, ...]

    def blocks(self, channel: Channel | None) -> list[range]:
        """Runs of records that are small enough for one job."""
        step = BLOCK_BYTES // self.offsets[-1]
        if channel is not None:
            samples = int(self.fields[channel.index][_SAMPLES])
            if samples > MAX_RECORD_SAMPLES:
                raise InputError(
                    f"A record of an EDF file can hold up to {MAX_RECORD_SAMPLES:,} samples of "
                    "one channel. Save it with shorter records."
                )
            step = min(step, BLOCK_SAMPLES // samples)
        step = max(1, min(step, 20_000))
        return [range(at, min(at + step, self.records)) for at in range(0, self.records, step)]


def is_edf(head: bytes) -> bool:
    """Whether a file's first 256 bytes are those of an EDF or BDF header."""
    return head.startswith(b"\xffBIOSEMI") or (
        head.startswith(b"0       ") and not re.search(rb"[\r\n]", head[:256])
    )


def read_header(source: Source) -> Recording:
    """Read the header, trusting the file's size over its count of records."""
    general = files.read(source, 256)
    try:
        count, seconds = int(general[252:256]), float(general[244:252].replace(b",", b"."))
        block = files.read(source, 256 * max(count, 0), 256)
        if count < 1 or len(block) < 256 * count or not (seconds == 0 or 1e-6 < seconds < 1e7):
            raise ValueError
        starts = np.cumsum([0, *_FIELD_WIDTHS[:-1]]) * count
        fields = tuple(
            tuple(
                block[start + width * index : start + width * (index + 1)].replace(b"\0", b" ")
                for start, width in zip(starts.tolist(), _FIELD_WIDTHS, strict=True)
            )
            for index in range(count)
        )
        samples = [int(field[_SAMPLES]) for field in fields]
        if min(samples) < 0 or not sum(samples):
            raise ValueError
    except ValueError:
        raise InputError("The header of this EDF or BDF file is damaged or cut short.") from None
    offsets = np.cumsum([0, *samples], dtype=np.int64) * (3 if general[0] == 0xFF else 2)
    if offsets[-1] > MAX_RECORD_BYTES:
        raise InputError(f"A record of an EDF file can be up to {MAX_RECORD_BYTES // MB} MB.")
    records = (files.size(source) - 256 * (count + 1)) // int(offsets[-1])
    if records < 1:
        raise InputError("This EDF or BDF file is cut short: it has a header but no data.")
    stated = general[236:244].strip().decode("latin-1")
    miscounted = f"The header counts {stated} records, but the file holds {records:,}."

    encoding = files.encoding_of(b" ".join(field[_LABEL] + field[_UNIT] for field in fields))
    channels, annotated = [], []
    seen: Counter[str] = Counter()
    for index, field in enumerate(fields):
        name, unit = (field[at].decode(encoding, "replace").strip() for at in (_LABEL, _UNIT))
        if name in ("EDF Annotations", "BDF Annotations"):
            annotated.append(index)
        elif seconds and samples[index]:
            seen[name] += 1
            name = (name or "signal") + (f" ({seen[name]})" if seen[name] > 1 else "")
            channels.append(Channel(name, index, samples[index] / seconds, unit))
    start = re.fullmatch(rb"([ \d]\d)\D([ \d]\d)\D([ \d]\d)", general[176:184])
    clock = start and float(int(start[1]) * 3600 + int(start[2]) * 60 + int(start[3]))
    return Recording(
        general,
        fields,
        tuple(offsets.tolist()),
        records,
        seconds,
        by_promise(channels),
        tuple(annotated),
        clock or None,  # Midnight exactly is what anonymised files say.
        () if stated in ("-1", str(records)) else (miscounted,),
    )


def unit_of(channel: Channel) -> str:
    """The unit of the samples that `read_block` cuts: every voltage becomes µV."""
    return "µV" if channel.unit.lower() in _MICROVOLTS else channel.unit


def read_block(
    source: Source, recording: Recording, records: range, channel: Channel, cutter: Cutter
) -> tuple[Cutter, NDArray[np.float64], list[Annotation]]:
    """Cut some records of one channel into epochs, and gather their annotations."""
    block = _records(source, recording, records)
    samples = _calibrated(recording, channel, _signal(block, recording, channel.index).tobytes())
    onsets, annotations = _annotations(block, recording)
    pauses = []
    if recording.general[195:197] == b"+D":  # Discontinuous: each record says when it begins.
        length, due = len(samples) // len(records), cutter.position / cutter.rate
        for at, onset in enumerate(onsets):
            if onset - due > 1.5 / cutter.rate:
                pauses.append((at * length, onset - due))
                due = onset
            due += recording.record_seconds
    return *cutter.cut(samples, np.reshape(pauses, (-1, 2))), annotations


def read_annotations(source: Source, recording: Recording, records: range) -> list[Annotation]:
    """The annotations in some records."""
    return _annotations(_records(source, recording, records), recording)[1]


def check_annotations(annotations: Sized) -> None:
    """Refuse more annotations than any night has."""
    if len(annotations) > MAX_ANNOTATIONS:
        raise InputError(f"An EDF file can have up to {MAX_ANNOTATIONS:,} annotations.")


def _records(source: Source, recording: Recording, records: range) -> NDArray[np.uint8]:
    length = recording.offsets[-1]
    start = 256 * (len(recording.fields) + 1) + records.start * length
    data = files.read(source, len(records) * length, start)
    if len(data) < len(records) * length:
        raise InputError("The file changed while it was being read. Choose it again.")
    return np.frombuffer(data, np.uint8).reshape(len(records), length)


def _signal(block: NDArray[np.uint8], recording: Recording, index: int) -> NDArray[np.uint8]:
    return block[:, recording.offsets[index] : recording.offsets[index + 1]]


def _calibrated(recording: Recording, channel: Channel, data: bytes) -> NDArray[np.float64]:
    import edfio

    field = list(recording.fields[channel.index])
    field[_RANGES] = [number.replace(b",", b".") for number in field[_RANGES]]
    general = recording.general[:184] + b"512".ljust(52) + b"-1".ljust(8) + b"1".ljust(8) + b"1   "
    reader: Any = edfio.read_bdf if general[0] == 0xFF else edfio.read_edf
    try:
        with warnings.catch_warnings(action="ignore"):  # edfio counts the records itself.
            (signal,) = reader(general + b"".join(field) + data).signals
        # Without both ranges edfio would hand back uncalibrated numbers.
        spans = signal.physical_max - signal.physical_min, signal.digital_max - signal.digital_min
        if not all(1e-30 < abs(span) < 1e30 for span in spans):
            raise ValueError
        return signal.data * _MICROVOLTS.get(channel.unit.lower(), 1.0)
    except ValueError:
        raise InputError(
            f"The header gives no usable range for {quoted(channel.name)}. Choose another channel."
        ) from None


def _annotations(
    block: NDArray[np.uint8], recording: Recording
) -> tuple[list[float], list[Annotation]]:
    """When each record begins, and the annotations.

    edfio does not give the first, and refuses a file whose annotations are not in UTF-8.
    """
    onsets, found = [], []
    for index in recording.annotated:
        for record in _signal(block, recording, index):
            onset = np.nan
            for place, entry in enumerate(re.finditer(rb"[^\0]+", record.tobytes())):
                timing, *texts = entry[0].split(b"\x14", MAX_ANNOTATIONS + 1)
                if match := _TIMING.fullmatch(timing):
                    onset = onset if place else float(match[1])
                    span = float(match[1]), float(match[2] or "nan")
                    found += [(*span, text) for text in texts if text]
                    check_annotations(found)
            if index == recording.annotated[0]:
                onsets.append(onset)
    encoding = files.encoding_of(b" ".join(sorted({text for *_, text in found}))) if found else ""
    return onsets, [
        (at, span, text.decode(encoding, "replace").strip()) for at, span, text in found
    ]
