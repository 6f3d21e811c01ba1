"""Chooses the words that ship, and writes them with their weights."""

import json
from pathlib import Path

import numpy as np

from build_scripts.adjectives import vocabulary
from build_scripts.adjectives.dataset import Measured
from build_scripts.adjectives.evaluation import agreement
from genart_web.darci.network import Model

SHIPPED = 520

_TWINS = 0.93
"""Two words whose teacher's scores correlate more than this are not distinct."""

_LEADS = {
    "vintage": "sepia",
    "neon": "cyberpunk",
    "teal": "turquoise aqua",
    "green": "emerald forest",
    "creamy": "ivory cream",
    "blue": "navy",
    "purple": "plum",
    "blocky": "pixelated pixel",
    "sketchy": "pencil sketch drawing drawn",
    "painterly": "watercolour watercolor painting oil",
    "comic": "cartoon cartoonish",
    "frozen": "freezing",
    "sparkling": "shimmering glitter",
    "digital": "glitchy glitch",
    "golden": "sunset sunrise",
    "nocturnal": "night midnight",
    "wavy": "swirling swirly",
    "worn": "scratched",
    "burnt": "charred",
    "underwater": "ocean sea",
    "cosmic": "space galaxy",
    "multicolored": "rainbow",
    "gloomy": "moody",
    "faded": "washed-out bleached",
}
"""Words that people try, and that WordNet 3.0 lacks or would lead astray. They guide the search."""


def ship(
    folder: Path,
    arrays: dict[str, np.ndarray],
    words: list[vocabulary.Candidate],
    texts: np.ndarray,
    tuning: list[Measured],
) -> None:
    """Write words.json and weights.npz. Words are chosen on the tuning photos, never the test's."""
    learnable = agreement(Model.of(arrays), tuning, texts).mean(axis=0)
    scores = [g.group.vectors @ texts.T for g in tuning]
    alike = np.corrcoef(np.concatenate([s - s.mean(axis=0) for s in scores]).T)
    kept = [row for row, word in enumerate(words) if word.section != "more"]
    for row in np.argsort(-learnable).tolist():
        if len(kept) < SHIPPED and alike[row, kept].max() < _TWINS:
            kept.append(row)
    kept.sort(key=lambda row: words[row].word)

    related: dict[int, list[str]] = {row: [] for row in kept}
    synsets, led = vocabulary.synsets(), set(" ".join(_LEADS.values()).split())
    for row, word in enumerate(words):
        heirs = [row] if row in related else [kept[i] for i in np.argsort(-alike[row, kept])[:2]]
        near = [name for number in word.similar[:12] for name in synsets[number][0][:2]]
        for heir in heirs:
            names = near if heir == row else [word.word, *word.synonyms]
            related[heir] += [name for name in names if name not in led]
            related[heir] += _LEADS.get(word.word, "").split()
    rows = [
        [w.word, w.synset, w.gloss, w.synonyms, sorted(set(related[row]))]
        for row, w in ((row, words[row]) for row in kept)
    ]
    (folder / "words.json").write_text("[\n" + ",\n".join(map(json.dumps, rows)) + "\n]\n")
    own = {name: arrays[name][kept] for name in ("vectors", "spreads")}
    np.savez_compressed(folder / "weights.npz", allow_pickle=False, **arrays | own)
