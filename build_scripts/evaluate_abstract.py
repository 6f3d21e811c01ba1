"""Measure the Abstract studio on COCO photos that the voter bank has never seen.

    python -m build_scripts.evaluate_abstract recognition scribbles control swaps judge

`judge` needs what build_scripts/teacher.py needs. docs/abstract.md gives the figures.
"""

import argparse
import functools
from collections.abc import Callable
from pathlib import Path

import numpy as np
from skimage.segmentation import random_walker

from build_scripts.region_data import DEFAULT_FOLDER, Photo, photos, simulated_scribbles
from genart_web import abstraction
from genart_web.abstraction.bank import shipped
from genart_web.abstraction.categories import CATEGORIES, OBJECTS
from genart_web.abstraction.features import describe
from genart_web.abstraction.masks import bounds
from genart_web.abstraction.series import LEVELS
from genart_web.core.jobs import last

PAINTED = 30


def recognition(held_out: list[Photo]) -> tuple[float, float]:
    """How often local evidence alone names a region of at least 400 pixels."""
    ranks, truths = [], []
    for photo in held_out:
        image, regions = photo.read()
        numbers = [n for n in photo.categories if (regions == n).sum() >= 400]
        if numbers:
            members, scenes = (
                np.eye(int(regions.max()) + 1, dtype=bool)[numbers],
                np.zeros(len(numbers), bool),
            )
            features = shipped().completed(describe(image, regions, members), scenes)
            for number, row in zip(numbers, shipped().evidence(features, scenes), strict=True):
                truths.append(CATEGORIES.index(photo.categories[number]))
                ranks.append(int((row > row[truths[-1]]).sum()))
    rank = np.array(ranks)
    print(
        f"{len(rank)} regions of {len(held_out)} photos: first {np.mean(rank == 0):.1%}, "
        f"top five {np.mean(rank < 5):.1%}, commonest {np.bincount(truths).max() / len(rank):.1%}"
    )
    return float(np.mean(rank == 0)), float(np.mean(rank < 5))


def scribbles(held_out: list[Photo]) -> None:
    """The overlap with the true region of our cut, and of the random walker, on the same marks."""
    rng, betas, overlaps = np.random.default_rng(0), (130, 1000, 5000), []
    for photo in held_out[:70]:
        image, regions = photo.read()
        if numbers := [n for n in photo.categories if 0.03 < np.mean(regions == n) < 0.6]:
            truth = regions == rng.choice(numbers)
            inside, outside = simulated_scribbles(truth, rng)
            found = [abstraction.cut(image, inside, outside)] + [
                random_walker(image, inside + 2 * outside, beta, "bf", channel_axis=-1) == 1
                for beta in betas
            ]
            overlaps.append([(mask & truth).sum() / (mask | truth).sum() for mask in found])
    ours, *walker = np.mean(overlaps, axis=0)
    print(f"{len(overlaps)} objects: IoU {ours:.3f}; walker at β {betas}: {np.round(walker, 3)}")


@functools.cache
def _paintings(folder: Path, name: str) -> tuple[float, list[abstraction.Painting]]:
    image = Photo(folder, name, "coco", "", {}).read()[0]
    tree = abstraction.parse(image)
    return abstraction.entropy(image, tree), [
        last(abstraction.paint(image, h, tree)) for h in LEVELS
    ]


def control(held_out: list[Photo]) -> None:
    """How near paintings of unlabelled photos come to the asked entropy, and how soon."""
    results = [_paintings(photo.folder, photo.name) for photo in held_out[:PAINTED]]
    print(f"{len(results)} photos score at most {max(own for own, _ in results):.3f}")
    for place, level in enumerate(LEVELS):
        made = [paintings[place] for _, paintings in results]
        landed = [abs(abstraction.entropy(p.image, p.tree) - level) <= 0.05 for p in made]
        rounds = [len(p.rounds) for p in made]
        print(
            f"at {level}: {sum(landed)} land, in a median of {np.median(rounds)} renderings "
            f"(at most {max(rounds)}), at strength {np.median([p.strengths[0] for p in made]):.2f}"
        )


def swaps(held_out: list[Photo]) -> None:
    """Whether the clearer of the two largest objects is recognised first, both ways round."""
    swapped = met = 0
    for photo in held_out[:PAINTED]:
        image = photo.read()[0]
        tree = abstraction.parse(image)
        pair = sorted((n.id for n in tree.children(0)), key=lambda id: -tree.mask(id).sum())[:2]
        in_order = []
        for clear, obscure in (pair, pair[::-1]):
            asked = tree.levelled(clear, 0.2).levelled(obscure, 0.8)
            painting = last(abstraction.paint(image, 0.5, asked))
            in_order.append(painting.path.index(clear) < painting.path.index(obscure))
            met += not painting.misses
        swapped += all(in_order)
    print(f"the order swaps in {swapped} of {PAINTED} photos; {met} paintings meet all 3 targets")


def judge(held_out: list[Photo]) -> None:
    """How often SigLIP names the box around a region, among the 42 categories."""
    from build_scripts import teacher

    words = [(n, word) for n, category in enumerate(OBJECTS) for word in category.split("/")]
    forms = ("a photo of a {}.", "a painting of a {}.")
    texts = teacher.embed_texts([form.format(word) for _, word in words for form in forms])
    texts = texts.reshape(len(words), len(forms), -1).mean(axis=1)
    texts /= np.linalg.norm(texts, axis=1, keepdims=True)
    right = []
    for photo in held_out[:PAINTED]:
        image, regions = photo.read()
        pictures = [image, *(p.image for p in _paintings(photo.folder, photo.name)[1])]
        large = [n for n in photo.categories if (regions == n).sum() >= 1000]
        for number in sorted(large, key=lambda n: -(regions == n).sum())[:3]:
            seen = teacher.embed_images(
                [picture[bounds(regions == number)] for picture in pictures]
            )
            named = [OBJECTS[words[best][0]] for best in (seen @ texts.T).argmax(axis=1)]
            right.append([name == photo.categories[number] for name in named])
    print(f"{len(right)} regions, named in the photo and at {LEVELS}: {np.mean(right, 0).round(3)}")


def main() -> None:
    """Run the evaluations that are named."""
    known: list[Callable[[list[Photo]], object]] = [recognition, scribbles, control, swaps, judge]
    by_name = {evaluation.__name__: evaluation for evaluation in known}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="+", choices=by_name)
    parser.add_argument("--data", type=Path, default=DEFAULT_FOLDER)
    options = parser.parse_args()
    held_out = [photo for photo in photos(options.data) if photo.part == "test"]
    for name in options.names:
        by_name[name](held_out)


if __name__ == "__main__":
    main()
