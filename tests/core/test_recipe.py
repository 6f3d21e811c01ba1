import base64
import contextlib
import hashlib
import hmac
import json
import tracemalloc
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from genart_web import InputError
from genart_web.core.recipe import MAX_BYTES, MAX_DEPTH, Attachment, Recipe

leaves = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text()
)
values = st.recursive(
    leaves,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)
GOOD = Recipe("evolve", 1, {"seed": 1}, {"expression": "x"})


def altered(**changes):
    return json.dumps(json.loads(GOOD.to_json()) | changes)


@given(st.dictionaries(st.text(), values, max_size=3))
def test_any_genome_survives_json_and_a_link(genome):
    recipe = Recipe("sleep", 1, {}, genome)
    assert Recipe.from_json(recipe.to_json()) == Recipe.from_link(recipe.to_link()) == recipe


@given(st.sampled_from(["format", "studio", "engine", "settings", "genome", "source"]), values)
def test_any_field_gives_a_recipe_or_an_input_error(name, value):
    with contextlib.suppress(InputError):
        assert isinstance(Recipe.from_json(altered(**{name: value})).settings, dict)


@given(st.integers(0, len(GOOD.to_link()) - 2), st.text(max_size=3))
def test_a_cut_link_is_called_damaged(length, tail):
    with pytest.raises(InputError, match="damaged"):
        Recipe.from_link(GOOD.to_link()[:length] + tail.replace(GOOD.to_link()[length], ""))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 100_000,
        altered(settings={"a": float("nan")}),
        altered().replace(": 1}", ": 1e999}"),
    ],
    ids=range(5),
)
def test_damage_is_named(text):
    with pytest.raises(InputError, match="damaged"):
        Recipe.from_json(text)


def test_a_newer_format_or_engine_is_named():
    with pytest.raises(InputError, match="newer"):
        Recipe.from_json(altered(format=2, genome=None))
    with pytest.raises(InputError, match="newer"):
        Recipe.from_json(altered(engine=2)).require_engine(1)


def test_limits_hold_just_below_and_far_above():
    def nested(depth):
        return altered(genome={"a": json.loads("[" * depth + "]" * depth)})

    assert Recipe.from_json(nested(MAX_DEPTH - 2)).studio == "evolve"
    assert Recipe.from_json(altered(genome={"a": "x" * (MAX_BYTES - 200)})).studio == "evolve"
    with pytest.raises(InputError, match="damaged"):
        Recipe.from_json(nested(MAX_DEPTH))
    bomb = base64.urlsafe_b64encode(zlib.compress(bytes(100 * MAX_BYTES), 1)).decode()
    tracemalloc.start()
    with pytest.raises(InputError, match="too large"):
        Recipe.from_link(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * MAX_BYTES


def test_a_sealed_value_keeps_its_documented_form():
    key, packed = hashlib.sha256(b"photo").digest(), zlib.compress(b'{"label": "person"}', 1)
    tag = hmac.new(key, packed, "sha256").digest()[:16]
    stream = hashlib.shake_256(key + tag).digest(len(packed))
    text = base64.b64encode(tag + bytes(a ^ b for a, b in zip(packed, stream, strict=True)))
    assert Attachment(b"photo").unseal(text.decode()) == {"label": "person"}


@given(st.text() | st.binary().map(lambda data: base64.b64encode(data).decode()))
def test_any_text_is_sealed_and_unsealed_and_none_unseals_by_chance(text):
    file = Attachment(b"photo")
    assert file.unseal(file.seal(text)) == text
    with contextlib.suppress(InputError):
        assert file.unseal(text) is None
