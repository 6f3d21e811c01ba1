"""Trees and paintings as plain JSON values. The photo is never among them."""

import base64
import contextlib
import dataclasses
import json
import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import numpy as np

from genart_web.abstraction.painting import Painting, PaintSettings, repainting
from genart_web.abstraction.series import LEVELS
from genart_web.abstraction.styles import Controls
from genart_web.abstraction.tree import LEVEL, MAX_NODES, SCENE, WORKING_SIZE, Node, ParseTree
from genart_web.core.errors import InputError, quoted
from genart_web.core.jobs import drive
from genart_web.imaging.pixels import Image, checked_image
from genart_web.samples import PHOTOS

VERSION = 1
SAMPLE_TREES = Path(__file__).with_name("model") / "sample_trees.json"


def tree_to_dict(tree: ParseTree) -> dict[str, Any]:
    """A tree's nodes and the map of its regions."""
    nodes = [dataclasses.asdict(dataclasses.replace(node, proposal=None)) for node in tree.nodes]
    return {
        "size": list(tree.regions.shape),
        "regions": base64.b64encode(zlib.compress(tree.regions.tobytes(), 9)).decode(),
        "nodes": [
            {key: value for key, value in node.items() if value is not None} for node in nodes
        ],
    }


def tree_from_dict(values: Mapping[str, Any], image: Image) -> ParseTree:
    """The tree that `tree_to_dict` stored, over its photo."""
    with _damage_reported():
        height, width = (int(side) for side in values["size"])
        stored = values["nodes"]
        if (
            not (0 < height <= WORKING_SIZE and 0 < width <= WORKING_SIZE)
            or len(stored) > MAX_NODES
        ):
            raise ValueError
        packed = base64.b64decode(values["regions"])
        data = zlib.decompressobj().decompress(packed, height * width + 1)
        regions = np.frombuffer(data, np.uint8).reshape(height, width)
        ids = [int(node["id"]) for node in stored]
        unknown = set(np.flatnonzero(np.bincount(regions.ravel())).tolist()) - set(ids)
        if ids[0] != SCENE or len(set(ids) & set(range(256))) < len(ids) or unknown:
            raise ValueError
        nodes = [Node(id, None if id == SCENE else SCENE) for id in ids]
        tree = ParseTree(image, regions, tuple(nodes))
        for id, node in zip(ids, stored, strict=True):
            tree = tree.labelled(id, node.get("label"))
            if "controls" in node:
                tree = tree.brushed(id, Controls.from_dict(node["controls"]))
            if id != SCENE:
                tree = tree.levelled(id, node.get("level")).moved(id, int(node["parent"]))
    return tree.on(image)


def sample_tree(name: str, image: Image) -> ParseTree:
    """The labelled tree that comes with the sample photo `name`, whose decoded `image` is given."""
    if name not in PHOTOS:
        raise InputError(f"There is no sample called {quoted(name)}. Try {', '.join(PHOTOS)}.")
    return tree_from_dict(json.loads(SAMPLE_TREES.read_text(encoding="utf-8"))[name], image)


def genome(*paintings: Painting) -> dict[str, Any]:
    """All that is needed, beside the photo, to make one painting again, or several of one tree."""
    tree = paintings[0].tree
    return {
        "settings": paintings[0].settings.to_dict(),
        "tree": tree_to_dict(tree),
        "strengths": [[one.strengths[node.id] for node in tree.nodes] for one in paintings],
    }


def read_genome(
    values: Mapping[str, Any], image: Image
) -> tuple[ParseTree, PaintSettings, list[dict[int, float]]]:
    """The tree and settings of a `genome`, and each of its paintings' strengths, checked."""
    with _damage_reported():
        tree = tree_from_dict(values["tree"], image)
        if not 0 < len(values["strengths"]) <= len(LEVELS):
            raise ValueError
        # On a smaller copy of the photo, the tree may have lost its tiniest regions.
        ids = [int(node["id"]) for node in values["tree"]["nodes"]]
        rows = [dict(zip(ids, row, strict=True)) for row in values["strengths"]]
        strengths = [
            {node.id: LEVEL.checked("strength", row[node.id]) for node in tree.nodes}
            for row in rows
        ]
        return tree, PaintSettings.from_dict(values["settings"]), strengths


def repaint(
    image: Image, genome: Mapping[str, Any], *, executor: Executor | None = None
) -> Iterator[Painting]:
    """Paint a photo again exactly as `genome` records, and measure it afresh."""
    image = checked_image(image)
    size = image.shape[0], image.shape[1]
    tree, settings, strengths = read_genome(genome, image)
    return drive(repainting(tree, settings, strengths[0], size), executor)


@contextlib.contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, zlib.error) as error:
        raise InputError("This painting's recipe is damaged, so it cannot be read.") from error
