"""The list of measures, which Evolve, Measure and the contract test all read."""

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import Any

from genart_web.core.settings import Settings, setting
from genart_web.measures.subject import Subject

PAPER = "den Heijer 2012"

AXES = {
    "left-right": "Left and right",
    "top-down": "Top and bottom",
    "diagonal": "Diagonal",
    "all": "All three",
}


@dataclasses.dataclass(frozen=True, kw_only=True)
class Options(Settings):
    """Every keyword that a measure may take."""

    axis: str = setting("left-right", "Mirror", "Which halves are compared.", choices=AXES)
    target: float = setting(
        0.8,
        "Amount of symmetry",
        "The share of pixels that should match their mirror.",
        range=(0, 1),
        step=0.01,
        symbol="T",
    )
    spread: float = setting(
        0.2, "Tolerance", "The width of the bell around the target.", range=(0.01, 1), symbol="c"
    )
    threshold: float = setting(
        0.05,
        "Match threshold",
        "Two pixels match if their intensities differ by less.",
        range=(0, 1),
        step=0.005,
        symbol="α",
    )
    brightness: bool = setting(
        False, "Perceived brightness", "Weigh red, green and blue as the eye does, not equally."
    )


@dataclasses.dataclass(frozen=True)
class Measure:
    """A measure, and how to present it."""

    label: str
    help: str
    unit: str
    function: Callable[..., float]
    """Takes a `Subject`, and checks nothing."""
    options: tuple[str, ...]
    merit: Callable[[float], float]
    """Turns its value into a fitness: never negative, and the more the better."""
    source: str
    """Who proposed it."""

    def of(self, subject: Subject, options: Options) -> float:
        """Its value, with those of the options that it takes."""
        taken = {name: getattr(options, name) for name in self.options}
        key = self.function, *taken.values()
        if key not in subject.scores:
            subject.scores[key] = float(self.function(subject, **taken))
        return subject.scores[key]


MEASURES: dict[str, Measure] = {}


def measure(
    label: str,
    help: str,
    unit: str = "",
    merit: Callable[[float], float] = float,
    source: str = PAPER,
) -> Callable[[Callable[..., float]], Callable[..., float]]:
    """Register a function of a `Subject` and some `Options`. Callers may give it an image."""

    def register(function: Callable[..., float]) -> Callable[..., float]:
        signature = inspect.signature(function)
        first, *names = signature.parameters
        entry = MEASURES[function.__name__] = Measure(
            label, help, unit, function, tuple(names), merit, source
        )

        @functools.wraps(function)
        def public(*arguments: Any, **keywords: Any) -> float:
            given = signature.bind(*arguments, **keywords).arguments
            image = given.pop(first)
            return entry.of(
                image if isinstance(image, Subject) else Subject(image), Options(**given)
            )

        return public

    return register
