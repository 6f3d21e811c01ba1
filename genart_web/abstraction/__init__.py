"""Abstract painting with interactive control of perceptual entropy (Zhao and Zhu 2012).

>>> from genart_web import abstraction
>>> len(abstraction.SCENES), len(abstraction.OBJECTS)
(7, 42)
"""

from genart_web.abstraction.canvas import render
from genart_web.abstraction.categories import OBJECTS, SCENES
from genart_web.abstraction.export import as_animation, as_png, as_svg
from genart_web.abstraction.graphcut import cut
from genart_web.abstraction.painting import Painting, PaintSettings, paint
from genart_web.abstraction.parsing import parse
from genart_web.abstraction.perception import Perception, entropy, perceive, proposed
from genart_web.abstraction.recipes import VERSION, genome, repaint, sample_tree
from genart_web.abstraction.scribbles import scribbled
from genart_web.abstraction.styles import STYLES, Controls
from genart_web.abstraction.tree import Node, ParseTree

__all__ = [
    "OBJECTS",
    "SCENES",
    "STYLES",
    "VERSION",
    "Controls",
    "Node",
    "PaintSettings",
    "Painting",
    "ParseTree",
    "Perception",
    "as_animation",
    "as_png",
    "as_svg",
    "cut",
    "entropy",
    "genome",
    "paint",
    "parse",
    "perceive",
    "proposed",
    "render",
    "repaint",
    "sample_tree",
    "scribbled",
]
