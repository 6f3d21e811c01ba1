"""Many genomes as one short string, so that a run or a lineage can go on after a reload."""

import base64
import json
import zlib
from collections.abc import Sequence
from typing import Any

from genart_web.core.errors import InputError
from genart_web.gp import Snapshot
from genart_web.gp.framing import Framed, View
from genart_web.gp.genome import Genome, Palette

MAX_BYTES = 100 * 10**6
"""Of a run as JSON. Work in progress can come from an imported file, and so from anywhere."""

Runs = list[tuple[list[Genome], list[Genome]]]


def packed(snapshot: Snapshot) -> str:
    """The living genomes and the portfolio of each run."""
    return _text([(one.living.genomes, one.portfolio.genomes) for one in snapshot.populations])


def unpacked(text: str) -> Runs:
    """The inverse of `packed`."""
    return [
        (list(map(_genome, living)), list(map(_genome, portfolio)))
        for living, portfolio in _value(text)
    ]


def packed_pictures(pictures: Sequence[Framed]) -> str:
    """Genomes with their views."""
    return _text(pictures)


def unpacked_pictures(text: str) -> tuple[Framed, ...]:
    """The inverse of `packed_pictures`."""
    return tuple(Framed(_genome(genome), View(*view)) for genome, view in _value(text))


def _text(value: Any) -> str:
    return base64.b64encode(zlib.compress(json.dumps(value).encode(), 1)).decode()


def _value(text: str) -> Any:
    inflater = zlib.decompressobj()
    data = inflater.decompress(base64.b64decode(text), MAX_BYTES)
    if not inflater.eof:
        raise InputError(f"This run is cut short, or over the limit of {MAX_BYTES // 10**6} MB.")
    return json.loads(data)


def _genome(found: list[Any]) -> Genome:
    return Genome(_tupled(found[0]), Palette(*_tupled(found[1])))


def _tupled(value: Any) -> Any:
    return tuple(map(_tupled, value)) if isinstance(value, list) else value
