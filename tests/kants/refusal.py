"""What it costs to be told no."""

import tracemalloc

import pytest

from genart_web import InputError


def refused(work, cause):
    """The most bytes that a call holds at once before it raises `InputError` for this cause."""
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=cause):
            work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
