"""The few controls in front: what to evolve for, and how symmetric."""

import dataclasses
from typing import Any

from genart_web.gp import PRESETS, Evolution
from genart_web.measures import MEASURES
from genart_web.ui.kit import Controls, Html, Viewer
from genart_web.ui.kit.form import checkbox, field, select

_LABELS = {
    "symmetry": "Symmetry (experiment 1)",
    "relaxed_symmetry": "Relaxed symmetry (experiment 2)",
    "balance": "Balance (experiment 3)",
    "tiles": "Tiles (experiment 4)",
    "asymmetric_balance": "Balance without symmetry",
}
_OTHERS = [name for name in MEASURES if name not in (*_LABELS, "liveliness")]
_LABELS |= {name: MEASURES[name].label for name in _OTHERS}
_GOALS = PRESETS | {name: {"measures": (name, "liveliness")} for name in _OTHERS}
_PLAIN = {"algorithm": "product", "axis": "left-right"}
_PAPER_RUNS = 10
_AMOUNT = Evolution.declarations()["target"]


class Goal(Viewer):
    """The slider is one control for two measures: strict symmetry at 1, and relaxed below."""

    def __init__(self, controls: Controls) -> None:
        super().__init__()
        self._controls = controls
        self.view = Html(classes="stack").on("preset", self._choose).on("amount", self._set_amount)
        self.view.on("pooled", lambda on: controls.update(runs=_PAPER_RUNS if on else 1))
        controls.watch(self._draw)
        self._draw()

    def _choose(self, name: str) -> None:
        self._controls.update(**_PLAIN | _GOALS.get(name, {}))

    def _set_amount(self, amount: float) -> None:
        wanted = "symmetry" if amount >= 1 else "relaxed_symmetry"
        swap = {"symmetry": wanted, "relaxed_symmetry": wanted}
        measures = [swap.get(name, name) for name in self._controls.value.measures]
        self._controls.update(measures=measures, **{"target": amount} if amount < 1 else {})

    def _draw(self) -> None:
        settings = self._controls.value
        preset = preset_of(settings)
        labels = _LABELS if preset else {"": "Your own mix of measures", **_LABELS}
        rows = [select("preset", "Evolve for", labels, preset, "What scores well.")]
        if {"symmetry", "relaxed_symmetry"} & set(settings.measures):
            amount = settings.target if "relaxed_symmetry" in settings.measures else 1.0
            rows.append(field("amount", _AMOUNT, amount))
        runs = settings.runs if settings.runs > 1 else _PAPER_RUNS
        rows.append(checkbox("pooled", f"Pool {runs} runs, for more variety", settings.runs > 1))
        self.view.show(rows)


def goal_name(settings: Evolution) -> str:
    """What a run evolves for, in a word or two."""
    return _LABELS.get(preset_of(settings), "Evolved").split(" (")[0]


def preset_of(settings: Evolution) -> str:
    """The preset that these settings match, or "" for none."""

    def goal(chosen: Evolution) -> Any:
        return set(chosen.measures), chosen.algorithm, chosen.axis

    matches = (
        n
        for n, p in _GOALS.items()
        if goal(dataclasses.replace(settings, **_PLAIN | p)) == goal(settings)
    )
    return next(matches, "")
