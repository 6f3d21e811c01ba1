"""What the studio puts in a recipe and in a draft, and the checks on reading them back."""

import dataclasses
from typing import Any, NamedTuple

from genart_web.core.errors import InputError
from genart_web.core.recipe import Recipe
from genart_web.darci import VERSION, Gene, Genotype, SearchSettings
from genart_web.darci.appreciation import MAX_WORDS
from genart_web.darci.genotype import checked_genotype
from genart_web.darci.rendering import checked_strength
from genart_web.darci.words import tidy

HEAVIEST = 5
MAX_FAVOURITES = 12
MAX_EDITS = 24
_MOST_FINALISTS = 80

_DAMAGED = "The stored work in Adjectives is damaged, so it cannot be brought back."


class Link(NamedTuple):
    """A filter in the editor."""

    gene: Gene
    on: bool = True


def switched_on(links: list[Link]) -> Genotype:
    """The chain that some links draw."""
    return tuple(link.gene for link in links if link.on)


@dataclasses.dataclass(frozen=True)
class Brief:
    """What a search is asked for."""

    settings: SearchSettings
    words: dict[str, int]
    """With their weights. A recipe's may have been taught in another browser."""


@dataclasses.dataclass(frozen=True)
class Look:
    """A picture as its recipe holds it."""

    brief: Brief
    chain: Genotype
    strength: float
    source: dict[str, Any]

    def to_recipe(self) -> Recipe:
        """The recipe."""
        chain = [[gene.filter, list(gene.values)] for gene in self.chain]
        genome = {"chain": chain, "strength": self.strength, "words": self.brief.words}
        return Recipe("adjectives", VERSION, self.brief.settings.to_dict(), genome, self.source)

    @classmethod
    def from_recipe(cls, recipe: Recipe) -> "Look":
        """The inverse of `to_recipe`, or an `InputError`."""
        recipe.require_engine(VERSION)
        genome = recipe.genome
        brief = _brief(recipe.settings, genome.get("words", {}))
        strength = checked_strength(genome.get("strength", 1))
        return cls(brief, checked_genotype(genome.get("chain")), strength, recipe.source)


@dataclasses.dataclass(frozen=True)
class Work:
    """All that a reload brings back."""

    look: Look
    chosen: Brief
    """The controls and the words as they stand, which the next Start would take."""
    links: list[Link]
    edits: list[list[Link]]
    finalists: list[Genotype]
    favourites: list[Genotype]
    title: str
    flags: list[str]
    """Which of "provisional", "tasting", "picked" and "edited" hold."""

    def to_state(self) -> dict[str, Any]:
        """Plain values for a `Draft`."""
        state = vars(self) | {"look": self.look.to_recipe().to_json()}
        return state | {"chosen": [self.chosen.settings.to_dict(), self.chosen.words]}

    @classmethod
    def from_state(cls, state: Any) -> "Work":
        """The inverse of `to_state`, or an `InputError`. A draft may have come from a backup."""
        match state:
            case {
                "look": str(look),
                "chosen": [dict(settings), words],
                "links": list(links),
                "edits": list(edits),
                "finalists": list(finalists),
                "favourites": list(favourites),
                "title": str(title),
                "flags": list(flags),
            }:
                return cls(
                    Look.from_recipe(Recipe.from_json(look)),
                    _brief(settings, words),
                    _links(links),
                    [*map(_links, edits[:MAX_EDITS])],
                    [*map(checked_genotype, finalists[:_MOST_FINALISTS])],
                    [*filter(None, map(checked_genotype, favourites[:MAX_FAVOURITES]))],
                    title,
                    flags,
                )
        raise InputError(_DAMAGED)


def _brief(settings: dict[str, Any], words: Any) -> Brief:
    whole = isinstance(words, dict) and len(words) <= MAX_WORDS
    if not whole or any(weight not in range(1, HEAVIEST + 1) for weight in words.values()):
        raise InputError(
            f"A recipe names at most {MAX_WORDS} words, each with a weight from 1 to {HEAVIEST}."
        )
    weights = {tidy(word): int(weight) for word, weight in words.items()}
    return Brief(SearchSettings.from_dict(settings), weights)


def _links(pairs: Any) -> list[Link]:
    if not isinstance(pairs, list) or not all(isinstance(p, list) and len(p) == 2 for p in pairs):
        raise InputError(_DAMAGED)
    genes = checked_genotype([gene for gene, _ in pairs])
    return [Link(gene, bool(on)) for gene, (_, on) in zip(genes, pairs, strict=True)]
