"""How well evolution does on each measure from the literature: `python -m tests.measures.findings`.

100 pictures bred for 19 generations are set against 2,000 random ones under the same rules. An
argument names a file for a contact sheet of the winners.
"""

import sys

import numpy as np
from PIL import Image

from genart_web import gp, measures
from genart_web.core.jobs import last
from genart_web.measures.registry import PAPER

SEEDS = (0, 1, 2)
LITERATURE = [
    n for n, m in measures.MEASURES.items() if m.source != PAPER and n != "global_contrast"
]


def winners(fitness, generations, count):
    return [
        last(gp.evolve("symmetry", generations, count, 64, seed, measures=fitness))
        for seed in SEEDS
    ]


def main(sheet=None):
    expressions = []
    for name in LITERATURE:
        for fitness in ((name,), (name, "liveliness")):
            evolved, random = winners(fitness, 19, 100), winners(fitness, 0, 2000)
            wins = sum(a.fitness > b.fitness for a, b in zip(evolved, random, strict=True))
            ours, chance = (np.mean([run.fitness for run in runs]) for runs in (evolved, random))
            print(f"{' × '.join(fitness)}: {ours:.4f}, random {chance:.4f}, seeds won {wins}")
            expressions += [run.expression for run in evolved]
    if sheet:
        tiles = np.array([gp.render(text, 240, 240, samples=2) for text in expressions])
        rows = tiles.reshape(len(LITERATURE), -1, 240, 240, 3)
        Image.fromarray(np.vstack([np.hstack(row) for row in rows])).save(sheet)


if __name__ == "__main__":
    main(*sys.argv[1:])
