"""The exact minimum cut of a graph, by push–relabel with all nodes working at once."""

import numpy as np

from genart_web.imaging.pixels import Planes

_ROUNDS_PER_SEARCH = 24
"""Rounds of pushing between two searches that set every height to its true distance."""


def minimum_cut(first: Planes, second: Planes, weights: Planes, pull: Planes) -> Planes:
    """Which nodes lie on the source's side of a cheapest cut.

    Edge `i` joins nodes `first[i]` and `second[i]` and costs `weights[i]` to cut. A node with a
    positive `pull` is tied that strongly to the source, one with a negative `pull` to the sink.
    All are whole numbers (Goldberg and Tarjan 1988).

    >>> minimum_cut(np.array([0, 1]), np.array([1, 2]), np.array([5, 2]), np.array([9, 0, -9]))
    array([ True,  True, False])
    """
    count = len(pull)
    arcs, heads = _adjacency(count, first, second)
    # Arcs 2i and 2i + 1 run both ways along edge i. A last, empty pair pads the tables.
    room = np.pad(weights, (0, 1)).astype(np.int32).repeat(2)
    excess = pull.astype(np.int32)
    while True:
        height = _distances_to_sink(excess, room, arcs, heads)
        active = np.flatnonzero((excess > 0) & (height < count))
        if not len(active):
            return height >= count
        for _ in range(_ROUNDS_PER_SEARCH):
            out, to = arcs.take(active, axis=0), heads.take(active, axis=0)
            free, beyond = room.take(out), height.take(to)
            wanted = free * (beyond < height.take(active)[:, None])
            left = excess.take(active)[:, None] - wanted.cumsum(axis=1, dtype=np.int32)
            pushed = np.minimum(np.maximum(left + wanted, 0), wanted)
            excess[active] = np.maximum(left[:, -1], 0)
            moved = np.flatnonzero(pushed)
            amounts, along = pushed.take(moved), out.take(moved)
            room[along] -= amounts
            room[along ^ 1] += amounts
            np.add.at(excess, to.take(moved), amounts)

            stuck = np.flatnonzero(left[:, -1] > 0)
            reachable = room.take(out.take(stuck, axis=0)) > 0
            lowest = np.where(reachable, beyond.take(stuck, axis=0), count).min(axis=1)
            height[active.take(stuck)] = lowest + 1
            active = np.flatnonzero((excess > 0) & (height < count))
            if not len(active):
                break


def _adjacency(count: int, first: Planes, second: Planes) -> tuple[Planes, Planes]:
    """For each node a row of the arcs that leave it, and a row of the nodes that they reach."""
    tails = np.column_stack([first, second]).ravel()
    waiting = np.arange(len(tails))
    columns: list[Planes] = []
    while len(waiting) or not columns:
        column = np.full(count, len(tails))
        column[tails.take(waiting)] = waiting
        waiting = waiting[column.take(tails.take(waiting)) != waiting]
        columns.append(column)
    arcs = np.column_stack(columns)
    return arcs, np.append(tails, [0, 0]).astype(np.intp).take(arcs ^ 1)


def _distances_to_sink(excess: Planes, room: Planes, arcs: Planes, heads: Planes) -> Planes:
    """Steps to the nearest node that can still drain, or the node count where there is none."""
    count = len(excess)
    height = np.full(count, count, np.int32)
    place = np.empty(count, np.intp)
    front = np.flatnonzero(excess < 0)
    steps = 0
    while len(front):
        height[front] = steps
        near = heads.take(front, axis=0)
        near = near[(room.take(arcs.take(front, axis=0) ^ 1) > 0) & (height.take(near) == count)]
        place[near] = order = np.arange(len(near))
        front = near[place.take(near) == order]
        steps += 1
    return height
