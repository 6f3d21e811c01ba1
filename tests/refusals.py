"""Checking that input far past a limit is refused before it costs anything."""

import contextlib
import tracemalloc

import pytest

from genart_web import InputError


@contextlib.contextmanager
def refused_cheaply(words, megabytes=2):
    """Expect an `InputError` that holds `words`, with little memory allocated on the way."""
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=words):
            yield
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < megabytes * 1e6
