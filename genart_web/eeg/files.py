"""A visitor's file, as bytes or as a path that is read a piece at a time."""

import io
import os
from pathlib import Path
from typing import BinaryIO, TypeAlias

from genart_web.core.errors import InputError

Source: TypeAlias = bytes | Path

NOT_TEXT = (
    "This is not xlsx, EDF or BDF, and it holds bytes, such as zeros, that text does not. "
    "Save a table as CSV in UTF-8."
)

_NARROW = ["utf_8", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_UNREADABLE = {
    (b"\xd0\xcf\x11\xe0",): "an old or locked Office file. Save it as .xlsx or CSV",
    (b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!"): "a compressed archive. Unpack it first",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF"): "a picture or a sound. Choose a table or EDF",
    (b"%PDF",): "a PDF. Export the numbers as CSV or EDF",
    (b"MATLAB ", b"\x89HDF", b"\x93NUMPY", b"PAR1"): "a binary data file. Export it as CSV or EDF",
}


def as_source(data: object) -> Source:
    """Take a file's bytes, its path (a `Path`) or pasted text (a `str`)."""
    if isinstance(data, str):
        return data.encode(errors="replace")
    if isinstance(data, bytes | bytearray | memoryview):
        return bytes(data)
    if isinstance(data, os.PathLike):
        return Path(data)
    raise InputError(f"Expected a file's bytes, its Path or text, not {type(data).__name__}.")


def opened(source: Source) -> BinaryIO:
    """The file, open for reading."""
    try:
        return io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror}.") from None


def size(source: Source) -> int:
    """The file's length in bytes."""
    with opened(source) as file:
        return file.seek(0, os.SEEK_END)


def read(source: Source, count: int, start: int = 0) -> bytes:
    """At most `count` bytes from `start`."""
    with opened(source) as file:
        file.seek(start)
        return file.read(count)


def refuse_other_formats(head: bytes) -> None:
    """Raise `InputError` where a file's first bytes show a format that we do not read."""
    for signatures, cause in _UNREADABLE.items():
        if head.startswith(signatures):
            raise InputError(f"This is {cause}.")


def encoding_of(data: bytes) -> str:
    """The encoding of some text: Unicode in any form, or Windows' Western code page.

    >>> encoding_of("activité,µV".encode("cp1252"))
    'cp1252'
    """
    from charset_normalizer import from_bytes

    # Digits are no language to go by. In a table, only wide encodings have zero bytes, and
    # whatever is valid UTF-8 is UTF-8.
    matches = from_bytes(data, cp_isolation=_WIDE if b"\0" in data else _NARROW, threshold=1.0)
    match = min(matches, key=lambda one: one.encoding != "utf_8", default=None)
    if match is None:
        raise InputError(NOT_TEXT)
    return match.encoding
