"""What can be set for a commission or for practice. The rates are those of the paper's Table 1."""

import dataclasses

from genart_web.core.settings import Settings, seed_setting, setting
from genart_web.darci.likeness import KEEP_SUBJECT

VERSION = 1


def _rate(default: float, label: str, help: str, symbol: str = "") -> float:
    return setting(default, label, help, range=(0, 1), step=0.01, symbol=symbol)


@dataclasses.dataclass(frozen=True, kw_only=True)
class SearchSettings(Settings):
    """The settings of the search."""

    keep_subject: float = setting(
        KEEP_SUBJECT,
        "Keep the subject",
        "How much of the photo's shapes must survive. At 0 anything goes, as in the paper.",
        range=(0, 0.98),
        step=0.01,
    )
    generations: int = setting(10, "Generations", "How long to search.", range=(0, 500))
    islands: int = setting(8, "Islands", "Sub-populations that evolve apart.", range=(1, 16))
    island_size: int = setting(15, "Island size", "Chains on each island.", range=(5, 50))
    crossover_rate: float = _rate(0.4, "Crossover", "The chance that two parents are spliced.")
    filter_mutation_rate: float = _rate(
        0.03, "Filter mutation", "The chance that a child has a filter replaced or added."
    )
    parameter_mutation_rate: float = _rate(
        0.1, "Parameter mutation", "The chance that one of a child's filters is adjusted."
    )
    migration_rate: float = _rate(0.2, "Migration rate", "The share of each island that moves.")
    migration_frequency: float = _rate(
        0.1, "Migration frequency", "The chance of a migration in each generation."
    )
    tournament_rate: float = _rate(0.75, "Tournament", "The chance that the fitter of two wins.")
    appreciation_weight: float = _rate(
        0.5, "Appreciation", "Its weight in the fitness. Interest has the rest.", "λA"
    )
    too_different: int = setting(
        20,
        "Too different",
        "Interest falls below this many like features.",
        range=(0, 50),
        symbol="τd",
    )
    too_similar: int = setting(
        57,
        "Too similar",
        "Interest falls above this many like features.",
        range=(50, 102),
        symbol="τs",
    )
    thrift: float = setting(
        0.008,
        "Cost of a filter",
        "The share of its fitness that a chain pays for each filter.",
        range=(0, 0.05),
    )
    keep_colour: float = setting(
        0.04,
        "Cost of lost colour",
        "What a chain pays for draining the photo's colour, unless the word asks for that.",
        range=(0, 0.3),
    )
    longest: int = setting(5, "Longest chain", "The most filters in a chain.", range=(1, 8))
    practised: bool = setting(True, "Start from practice", "Off, the first chains are random.")
    brisk: bool = setting(
        True,
        "Brisk search",
        "Mutate every child that repeats a chain, and let parents compete with their children.",
    )
    seed: int = seed_setting()
