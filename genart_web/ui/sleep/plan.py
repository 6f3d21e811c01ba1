"""What a recipe says: the swarm, the view, and how each night was read."""

import dataclasses
from typing import Any

from genart_web import eeg, kants
from genart_web.core.errors import InputError
from genart_web.core.recipe import Recipe
from genart_web.core.settings import Settings, setting
from genart_web.eeg.reading import SIGNAL, kind_of
from genart_web.ui.sleep.night import MAX_NIGHTS, Night

ONE, ALL, MIX = "one", "all", "mix"


def _night_setting(default: int, label: str) -> int:
    return setting(default, label, "Counted from 0.", range=(0, MAX_NIGHTS - 1))


@dataclasses.dataclass(frozen=True, kw_only=True)
class View(Settings):
    """Which picture of a run is on show."""

    mode: str = setting(
        ALL, "Show", "", choices={ONE: "One night", ALL: "Side by side", MIX: "Mixed"}
    )
    night: int = _night_setting(0, "Night")
    red: int = _night_setting(0, "Red")
    green: int = _night_setting(1, "Green")
    blue: int = _night_setting(2, "Blue")
    ants: bool = setting(False, "Ants", "Show the ants, by class.")
    iteration: int = setting(1000, "Iteration", "At most the last.", range=(0, 1000))


def described(night: Night) -> dict[str, Any]:
    """A night for a recipe. Columns and channels go by their places, since names may be private."""
    fields: dict[str, Any] = {"reading": night.settings.to_dict()}
    if night.sample:
        return fields | {"sample": night.sample}
    fields["fingerprint"] = night.fingerprint
    if night.seen:
        for key, (offered, chosen) in _choices(night).items():
            if chosen is not None:
                fields[key] = [offered.index(name) for name in chosen if name in offered]
    return fields


def _choices(night: Night) -> dict[str, tuple[list[str], Any]]:
    assert night.seen is not None
    seen, choice = night.seen, night.choice
    columns = [column.name for column in seen.columns]
    return {
        "worksheet": (list(seen.worksheets), [choice.worksheet] if choice.worksheet else None),
        "columns": (columns, choice.columns),
        "label": (columns, None if choice.label is None else [choice.label]),
        "channel": ([one.name for one in seen.channels], choice.channel and [choice.channel]),
    }


async def choose_as(night: Night, fields: dict[str, Any]) -> None:
    """Have a surveyed file read as `described` said, as far as it has the same parts."""
    night.settings = eeg.Reading.from_dict(fields["reading"])
    for key in ("worksheet", "columns", "label", "channel"):
        if night.seen is None or not isinstance(fields.get(key), list):
            continue
        if key == "channel" and kind_of(night.seen, night.choice, night.settings) != SIGNAL:
            continue  # To give a channel would make a signal of a table.
        offered = _choices(night)[key][0]
        names = [offered[at] for at in fields[key] if type(at) is int and 0 <= at < len(offered)]
        value: Any = tuple(names) if key == "columns" else "".join(names[:1])
        if names or key == "label":
            night.choice = dataclasses.replace(night.choice, **{key: value})
        if key == "worksheet":
            await night.survey()


@dataclasses.dataclass(frozen=True)
class Plan:
    """A recipe's contents, checked."""

    swarm: kants.Swarm
    view: View
    height: str
    scale: kants.Scale | None
    nights: list[dict[str, Any]]

    @classmethod
    def of(cls, recipe: Recipe) -> "Plan":
        """Check a recipe, or raise `InputError`."""
        recipe.require_engine(kants.VERSION)
        view, height = recipe.genome.get("view", {}), recipe.genome.get("height", "")
        nights = recipe.source.get("nights")
        sound = isinstance(view, dict) and isinstance(height, str) and isinstance(nights, list)
        if not sound or not nights or len(nights) > MAX_NIGHTS or not all(map(_is_night, nights)):
            raise InputError("This recipe does not say what to draw.")
        for night in nights:
            eeg.Reading.from_dict(night["reading"])
        scale = kants.Scale.from_json(recipe.genome["scale"]) if "scale" in recipe.genome else None
        swarm = kants.Swarm.from_dict(recipe.settings)
        return cls(swarm, View.from_dict(view), height, scale, nights)


def _is_night(fields: Any) -> bool:
    if not isinstance(fields, dict) or not isinstance(fields.get("reading"), dict):
        return False
    return "sample" not in fields or fields["sample"] in list(eeg.SAMPLES)
