"""A recipe is all that is needed to make a picture again, except the visitor's own files."""

import base64
import binascii
import dataclasses
import hashlib
import hmac
import json
import zlib
from functools import cached_property
from typing import Any, NoReturn

from genart_web.core.errors import InputError

FORMAT = 1
MAX_BYTES = 1_000_000
MAX_DEPTH = 32
PNG_KEYWORD = "genart-web"
_TAG_BYTES = 16

_DAMAGED = "This recipe is damaged or cut short, so it cannot be opened."
_NEWER = "This recipe was made by a newer GenArt Web. Update the site to open it."
_OVERSIZED = f"This recipe is too large: the limit is {MAX_BYTES // 10**6} MB."


@dataclasses.dataclass(frozen=True)
class Attachment:
    """A visitor's own data. It stays on the device, and a recipe holds only its fingerprint."""

    data: bytes = dataclasses.field(repr=False)

    @cached_property
    def _digest(self) -> bytes:
        return hashlib.sha256(self.data).digest()

    @property
    def fingerprint(self) -> str:
        """The start of the SHA-256: enough to tell one file from another. The rest stays secret."""
        return self._digest[:10].hex()

    def seal(self, value: Any) -> str:
        """JSON values that say something about this file, for a recipe. Only the file opens them.

        >>> text = Attachment(b"a photo").seal({"label": "person"})
        >>> Attachment(b"a photo").unseal(text), Attachment(b"another").unseal(text)
        ({'label': 'person'}, None)
        """
        packed = zlib.compress(json.dumps(value).encode(), 9)
        tag = self._tag(packed)
        return base64.b64encode(tag + self._masked(packed, tag)).decode()

    def unseal(self, text: str) -> Any:
        """What was sealed, or None if another file sealed it."""
        try:
            whole = base64.b64decode(text)
            tag = whole[:_TAG_BYTES]
            packed = self._masked(whole[_TAG_BYTES:], tag)
            if self._tag(packed) != tag:
                return None
            return json.loads(zlib.decompressobj().decompress(packed, MAX_BYTES))
        except (ValueError, RecursionError, zlib.error):
            raise InputError(_DAMAGED) from None

    def _tag(self, packed: bytes) -> bytes:
        return hmac.digest(self._digest, packed, "sha256")[:_TAG_BYTES]

    def _masked(self, data: bytes, tag: bytes) -> bytes:
        """A stream cipher whose nonce is the tag, as in SIV. The standard library has no AES."""
        stream = hashlib.shake_256(self._digest + tag).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


@dataclasses.dataclass(frozen=True)
class Recipe:
    """Attributes hold plain JSON values, which the studio checks when it opens them.

    >>> recipe = Recipe("evolve", 1, {"seed": 3}, {"expression": "x"})
    >>> Recipe.from_link(recipe.to_link()) == recipe
    True
    """

    studio: str
    engine: int
    """The version of the engine that made it."""
    settings: dict[str, Any]
    """Includes the seed."""
    genome: dict[str, Any] = dataclasses.field(default_factory=dict)
    source: dict[str, Any] = dataclasses.field(default_factory=dict)
    """Names a sample, or holds fingerprints. Never a visitor's data or a file's name."""

    def to_json(self) -> str:
        """The documented form, as PNGs and the gallery store it."""
        fields = {"format": FORMAT, **dataclasses.asdict(self)}
        return json.dumps(fields, separators=(",", ":"), allow_nan=False)

    @classmethod
    def from_json(cls, text: str) -> "Recipe":
        """Read the documented form, or raise `InputError`."""
        if len(text) > MAX_BYTES:
            raise InputError(_OVERSIZED)
        try:
            fields = json.loads(text, parse_constant=_refuse, parse_float=_finite)
        except (ValueError, RecursionError):
            raise InputError(_DAMAGED) from None
        if not isinstance(fields, dict) or type(fields.get("format")) is not int:
            raise InputError(_DAMAGED)
        if fields["format"] > FORMAT:
            raise InputError(_NEWER)
        kinds = {"studio": str, "engine": int, "settings": dict, "genome": dict, "source": dict}
        wrong = any(type(fields.get(name)) is not kind for name, kind in kinds.items())
        if wrong or fields["format"] < 1 or _too_deep(fields):
            raise InputError(_DAMAGED)
        return cls(**{name: fields[name] for name in kinds})

    def to_link(self) -> str:
        """The JSON, deflated, in the alphabet that is safe in an address."""
        packed = zlib.compress(self.to_json().encode(), 9)
        return base64.urlsafe_b64encode(packed).decode().rstrip("=")

    @classmethod
    def from_link(cls, code: str) -> "Recipe":
        """The inverse of `to_link`. A link cannot unpack to more than the limit."""
        inflater = zlib.decompressobj()
        try:
            packed = base64.urlsafe_b64decode(code[: 2 * MAX_BYTES].encode() + b"==")
            text = inflater.decompress(packed, MAX_BYTES + 1)
        except (binascii.Error, UnicodeError, zlib.error):
            raise InputError(_DAMAGED) from None
        if len(text) <= MAX_BYTES and not inflater.eof:
            raise InputError(_DAMAGED)
        return cls.from_json(text.decode("latin-1"))

    def require_engine(self, version: int) -> None:
        """Raise `InputError` if an engine newer than `version` made this."""
        if self.engine > version:
            raise InputError(_NEWER)


def _refuse(word: str) -> NoReturn:
    raise ValueError(word)


def _finite(text: str) -> float:
    return float(text) if abs(float(text)) < float("inf") else _refuse(text)


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_DEPTH):
        nested = (item for item in level if isinstance(item, dict | list))
        level = [
            child
            for item in nested
            for child in (item.values() if isinstance(item, dict) else item)
        ]
    return bool(level)
