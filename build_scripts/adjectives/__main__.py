"""Rebuilds the Adjectives studio's model from a folder of photos and the teacher.

Every step keeps its results in the work folder, and skips what is done already.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from build_scripts.adjectives import dataset, evaluation, labels, lexicon, photos, vocabulary
from build_scripts.adjectives.rehearsal import Rehearsal
from genart_web.darci import network, pools, variation, words
from genart_web.darci.genotype import Genotype

GROUPS = {"tuning": 36, "test": 30, "full": 1500, "quick": 334, "practised": 900}
GROUPS |= {"spare": 1400, "spare practised": 400}
"""How many photos get each kind of label. A training photo gives twelve pictures."""

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"


class Builder:
    """The steps, which are also the script's commands."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options, self.work = options, options.work
        self.parts = photos.split(options.photos, options.without)
        self.files = {path.name: path for part in self.parts.values() for path in part}
        self.candidates = vocabulary.candidates()

    def label(self) -> None:
        """Ask the teacher about random chains."""
        for kind in ("tuning", "test", "full", "quick", "spare"):
            labels.label(
                self.work, kind, self.parts.get(kind, self.parts["train"]), range(GROUPS[kind])
            )

    def relabel(self) -> None:
        """Ask the teacher about practised chains, where the networks' mistakes matter most."""
        known = [*words.senses(), *self._core() * 5]

        def draw(rng: np.random.Generator) -> Genotype:
            pool = pools.shipped(known[rng.integers(len(known))])
            chain = pool[int(rng.random() ** 2 * len(pool))]
            for other in rng.integers(len(pool), size=rng.integers(3)):
                gift = pool[other][rng.integers(len(pool[other]))]
                chain = variation.mutate_filter(chain, gift, rng, 5)
            return variation.mutate_parameters(chain, rng)

        for kind in ("practised", "spare practised"):
            labels.label(self.work, kind, self.parts["train"], range(GROUPS[kind]), draw)

    def train(self) -> None:
        """Train the networks, and choose the words."""
        from build_scripts.adjectives import student

        texts = vocabulary.text_vectors(self.work, self.candidates)
        emphasis = np.array([1 if word.section == "more" else 1.5 for word in self.candidates])
        full, quick = self._measured("full", "practised"), self._measured("quick")
        spare = self._measured("spare", "spare practised")
        print(f"pictures: {12 * len(full)} full, {12 * len(quick)} quick, {12 * len(spare)} spare")
        arrays = student.trained(student.Data(full, quick, spare, texts, emphasis))
        lexicon.ship(network.FOLDER, arrays, self.candidates, texts, self._measured("tuning"))
        network.model.cache_clear()
        words.senses.cache_clear()

    def practise(self) -> None:
        """Practise all words, from the labelled chains that the teacher liked best for each."""
        groups = [each.group for each in self._measured("full", "practised")]
        texts = np.array(list(self._texts().values()))
        scores = np.concatenate([(g.vectors - g.vectors.mean(axis=0)) @ texts.T for g in groups])
        chains = [chain for group in groups for chain in group.chains]
        seeds = [chains[i] for i in np.unique(np.argsort(-scores, axis=0)[:12]) if chains[i]]
        if (network.FOLDER / "pools.json").exists():
            seeds += [chain for word in words.senses() for chain in pools.shipped(word)[:10]]
        rehearsal = Rehearsal(self.parts["train"])
        rehearsal.run(seeds, self.options.generations)
        rehearsal.write(network.FOLDER)

    def evaluate(self) -> None:
        """Print the networks' held-out figures."""
        texts, test = self._texts(), self._measured("test")
        vectors = np.array(list(texts.values()))
        within = evaluation.agreement(network.model(), test, vectors).mean(axis=0)
        across = evaluation.description(network.model(), test + self._measured("tuning"), vectors)
        core = [list(texts).index(word) for word in self._core()]
        figures = {
            "test photos": len(test),
            "within photos, core and all": [within[core].mean(), within.mean()],
            "within photos, by core word": dict(
                zip(self._core(), within[core].round(2), strict=True)
            ),
            "across unfiltered photos, core and all": [across[core].mean(), across.mean()],
            "people's votes": evaluation.emotions(self.options.emotions),
        }
        print(json.dumps(figures, indent=1, default=float))

    def judge(self) -> None:
        """Have the teacher judge commissions of the core words on the test photos."""
        known, verdicts = self._texts(), self.work / "verdicts"
        texts = {word: known[word] for word in self._core()}
        print(evaluation.commissions(self._measured("test"), self.files, texts, verdicts))

    def _measured(self, *kinds: str) -> list[dataset.Measured]:
        return [each for kind in kinds for each in dataset.measured(self.work, kind, self.files)]

    def _core(self) -> list[str]:
        return [word.word for word in self.candidates if word.section == "core"]

    def _texts(self) -> dict[str, np.ndarray]:
        vectors = vocabulary.text_vectors(self.work, self.candidates)
        by_word = {word.word: vector for word, vector in zip(self.candidates, vectors, strict=True)}
        return {word: by_word[word] for word in words.senses()}


def main() -> None:
    """Run the steps that the command line names, or all of them."""
    everything = ["label", "train", "practise", "relabel", "train", "practise", "evaluate", "judge"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", help=f"by default: {' '.join(everything)}")
    parser.add_argument(
        "--work", type=Path, required=True, help="a folder for the teacher's labels"
    )
    parser.add_argument("--photos", type=Path, default=DATA / "regions", help="a folder of JPEGs")
    parser.add_argument("--emotions", type=Path, default=DATA / "emotions")
    parser.add_argument(
        "--without", nargs="*", default=[], help="sources to leave out, such as camvid"
    )
    parser.add_argument("--generations", type=int, default=24, help="of practice")
    options = parser.parse_args()
    if unknown := set(options.steps) - set(everything):
        parser.error(f"there is no step called {unknown.pop()}")
    options.work.mkdir(parents=True, exist_ok=True)
    for step in options.steps or everything:
        getattr(Builder(options), step)()


if __name__ == "__main__":
    main()
