"""The editor of the parse tree: pens on the photo, the tree, and the chosen region's settings."""

import asyncio
import dataclasses
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import numpy as np
from markupsafe import Markup

from genart_web.abstraction import OBJECTS, SCENES, Controls, ParseTree, parse, proposed
from genart_web.abstraction.parsing import split_by_lines
from genart_web.abstraction.scribbles import checked_lines
from genart_web.abstraction.tree import LEVEL, SCENE
from genart_web.imaging.pixels import Image
from genart_web.ui import session
from genart_web.ui.abstract import overlays
from genart_web.ui.kit import Box, Html, Picture, button, html
from genart_web.ui.kit.form import checkbox, field, select
from genart_web.ui.studio import Studio

_TOOLS = {"choose": "Choose", "object": "Mark object", "around": "Mark around it"}
_HINTS = {
    "choose": "Click a region to choose it. To add one, mark an object and what is around it.",
    "object": "Scribble on the object that you want to cut out.",
    "around": "Scribble on what is around it, then press Cut out.",
}
_MOST_UNDOS = 100
_PHOTOS_REMEMBERED = 16


@dataclasses.dataclass(frozen=True)
class _State:
    tree: ParseTree
    lines: dict[str, list[Any]] = dataclasses.field(
        default_factory=lambda: {pen: [] for pen in overlays.INKS}
    )


class RegionEditor:
    """Holds `tree`. Every edit and every scribble can be undone."""

    def __init__(self, studio: Studio, brushwork: Callable[[], Controls]) -> None:
        self._studio, self._brushwork = studio, brushwork
        self._photo: Image
        self._key = ""
        self._earlier: dict[str, list[_State]] = {}
        """The histories of the photos that were open before, so that going back finds the edits."""
        self._working = asyncio.Lock()
        self._history: list[_State] = []
        self._undone: list[_State] = []
        self._tool, self._chosen = "choose", SCENE
        self._picture = Picture("The photo, with the outlines of its regions")
        self._picture.view.on("drag", self._dragged)
        self._tools, self._panel = Html(classes="row abstract-tools"), Html(classes="stack")
        self.parts = [
            Box(self._tools, self._picture, classes="stack abstract-main"),
            Box(self._panel, classes="abstract-aside"),
        ]
        self._tools.on("tool", self._take_tool)
        self._tools.on("cut", lambda _: self._work(self._cut, "Cutting"))
        self._tools.on("undo", lambda _: self._move(self._history, self._undone, keep=1))
        self._tools.on("redo", lambda _: self._move(self._undone, self._history, keep=0))
        edits: dict[str, Callable[[ParseTree, int, Any], ParseTree]] = {
            "label": lambda tree, id, label: tree.labelled(id, label or None),
            "own_level": lambda tree, id, on: tree.levelled(id, 0.1 if on else None),
            "level": ParseTree.levelled,
            "parent": lambda tree, id, parent: tree.nest(id, int(parent)),
            "merge": lambda tree, id, into: tree.merge(id, int(into)) if into else tree,
            "delete": lambda tree, id, _: tree.delete(id),
            "own_brush": lambda tree, id, on: tree.brushed(id, brushwork() if on else None),
            "clear": lambda tree, id, _: ParseTree.whole(tree.photo),
            **{name: partial(self._brushed, name) for name in Controls.declarations()},
        }
        for name, edit in edits.items():
            self._panel.on(name, partial(self._edit, edit))
        self._panel.on("choose", lambda id: self._choose(int(id)))
        self._panel.on("parse", lambda _: self._work(self._parse, "Finding regions"))

    @property
    def tree(self) -> ParseTree:
        """The tree as it stands."""
        return self._history[-1].tree

    @property
    def lines(self) -> dict[str, list[Any]]:
        """The scribbles that wait for a cut, by pen."""
        return self._history[-1].lines

    async def settled(self) -> ParseTree:
        """The tree, once a cut or a parse that is under way has been made."""
        async with self._working:
            return self.tree

    def remembered(self, key: str) -> ParseTree | None:
        """The latest tree of a photo that was opened under `key`."""
        history = self._history if key == self._key else self._earlier.get(key)
        return history[-1].tree if history else None

    def open(
        self, key: str, photo: Image, tree: ParseTree, lines: dict[str, Any] | None = None
    ) -> None:
        """Turn to a photo. Where it had another tree before, Undo brings that one back."""
        if self._history:
            self._earlier[self._key] = self._history
        history = self._earlier.pop(key, [])
        self._earlier = dict(list(self._earlier.items())[-_PHOTOS_REMEMBERED:])
        if history and _alike(history[-1].tree, tree):
            lines, history = lines or history[-1].lines, history[:-1]
        elif len(history) > 1:
            words = "This picture has its own regions. Undo, under Regions, brings yours back."
            session.current().notify(words)
        self._key, self._photo, self._chosen, self._history = key, photo, SCENE, history
        self._push(_State(tree, lines) if lines else _State(tree))

    def _push(self, state: _State) -> None:
        self._history, self._undone = [*self._history[-_MOST_UNDOS:], state], []
        self._draw()

    def _move(self, source: list[_State], target: list[_State], keep: int) -> None:
        if len(source) > keep:
            target.append(source.pop())
            self._draw()
            self._studio.preview("proposals", self._propose())

    def _edit(self, edit: Callable[[ParseTree, int, Any], ParseTree], value: Any) -> None:
        try:
            self._push(_State(edit(self.tree, self._chosen, value), self.lines))
        finally:
            self._panel.reset_fields()
        self._studio.preview("proposals", self._propose())

    def _brushed(self, name: str, tree: ParseTree, id: int, value: float) -> ParseTree:
        controls = tree[id].controls or self._brushwork()
        return tree.brushed(id, dataclasses.replace(controls, **{name: value}))

    async def _propose(self) -> None:
        tree = self.tree
        fresh = await session.compute(proposed, tree)
        if self.tree is tree and fresh.nodes != tree.nodes:
            self._history[-1] = _State(dataclasses.replace(tree, nodes=fresh.nodes), self.lines)
            self._draw()

    async def _parse(self) -> None:
        self._push(_State(await session.compute(parse, self._photo)))

    async def _cut(self) -> None:
        marks = self.lines["object"], self.lines["around"]
        tree = await session.compute(split_by_lines, self.tree, self._chosen, *marks)
        self._chosen, self._tool = tree.nodes[-1].id, "choose"
        self._push(_State(tree))

    def _work(self, edit: Callable[[], Awaitable[None]], words: str) -> None:
        """Make a slow edit beside any painting that is under way, which has its own tree."""

        async def work() -> None:
            async with self._working:
                await edit()
            session.current().touched = True

        session.current().dismiss_problems()
        self._studio.preview("regions", work(), words)

    def _take_tool(self, tool: str) -> None:
        self._tool = tool
        self._draw()

    def _choose(self, id: int) -> None:
        self._chosen = id
        self._draw()

    def _dragged(self, points: list[list[float]]) -> None:
        line = [[round(min(max(value, 0), 1), 4) for value in point] for point in points]
        if self._tool == "choose":
            (x, y), (height, width) = line[-1], self.tree.regions.shape
            id = int(
                self.tree.regions[min(int(y * height), height - 1), min(int(x * width), width - 1)]
            )
            self._choose(SCENE if id == self._chosen else id)
        else:
            lines = [*self.lines[self._tool], line]
            checked_lines(lines)
            self._push(_State(self.tree, {**self.lines, self._tool: lines}))

    def _draw(self) -> None:
        tree = self.tree
        if all(node.id != self._chosen for node in tree.nodes):
            self._chosen = SCENE
        overlay = overlays.spotlight(tree, self._chosen) + overlays.outlines(tree)
        pen = html('data-drag="drag" data-ink="{}"', overlays.INKS.get(self._tool, "none"))
        self._picture.show(
            self._photo, _HINTS[self._tool], overlay + overlays.scribbles(self.lines), pen
        )
        self._tools.show(
            [
                *(
                    button(words, "tool", tool, f"chip abstract-{tool}", pressed=tool == self._tool)
                    for tool, words in _TOOLS.items()
                ),
                button("Cut out", "cut", enabled=all(self.lines.values())),
                button("Undo", "undo", kind="quiet", enabled=len(self._history) > 1),
                button("Redo", "redo", kind="quiet", enabled=bool(self._undone)),
            ]
        )
        again = [
            button("Find regions again", "parse", kind="quiet"),
            button("Remove all", "clear", kind="quiet"),
        ]
        self._panel.show(
            [self._tree_list(), *self._fields(), html('<div class="row">{}</div>', again)]
        )

    def _tree_list(self) -> Markup:
        tree, called = self.tree, overlays.names(self.tree)
        row = (
            '<button type="button" class="abstract-node" data-action="choose" data-value="{}" '
            'aria-pressed="{}" style="--depth:{}">'
            '<span>{}{}</span><span class="small">{}</span></button>'
        )
        rows = [
            html(
                row,
                node.id,
                str(node.id == self._chosen).lower(),
                len(tree.lineage(node.id)) - 1,
                called[node.id],
                "?" * (node.label is None and node.proposal is not None),
                "" if node.level is None else f"level {node.level:g}",
            )
            for node in tree.walk()
        ]
        return html('<div role="group" aria-label="Regions">{}</div>', rows)

    def _fields(self) -> list[Markup]:
        tree, called = self.tree, overlays.names(self.tree)
        node = tree[self._chosen]
        guess = f"Guess: {node.proposal}" if node.proposal and not node.label else "Let it guess"
        labels = {"": guess} | {name: name for name in (OBJECTS if node.id else SCENES)}
        fields = [select("label", "What it is", labels, node.label or "")]
        if node.id != SCENE:
            fields.append(checkbox("own_level", "Its own ambiguity", node.level is not None))
            if node.level is not None:
                fields.append(field("level", LEVEL, node.level))
        fields.append(checkbox("own_brush", "Its own brushwork", node.controls is not None))
        if node.controls:
            fields += [
                field(n, s, getattr(node.controls, n)) for n, s in Controls.declarations().items()
            ]
        if node.id != SCENE:
            wholes = {id: name for id, name in called.items() if node not in tree.lineage(id)}
            others = {id: name for id, name in called.items() if id not in (SCENE, node.id)}
            fields += [
                select("parent", "Part of", wholes, node.parent, inline=True),
                select("merge", "Merge into", {"": "Choose…", **others}, "", inline=True),
                button("Delete region", "delete"),
            ]
        return fields


def _alike(first: ParseTree, second: ParseTree) -> bool:
    """Whether two trees differ in nothing that the visitor decides."""
    ours, theirs = (
        [dataclasses.replace(node, proposal=None) for node in tree.nodes]
        for tree in (first, second)
    )
    return ours == theirs and np.array_equal(first.regions, second.regions)
