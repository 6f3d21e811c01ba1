"""A painting, or a strip of them, as a recipe and as a picture to keep."""

from typing import Any

from genart_web import abstraction, samples
from genart_web.abstraction import Painting
from genart_web.abstraction.series import Strip
from genart_web.core.recipe import Recipe
from genart_web.core.settings import Setting
from genart_web.ui.kit.photo import Photo
from genart_web.ui.library import Artwork

CANVAS = Setting(1280, "The canvas", "Its longer side.", range=(1, 1280), unit="pixels")
PANEL_SIZE = 800


def artwork(work: Painting | Strip, photo: Photo) -> Artwork:
    """What "Download PNG", links and the gallery keep of a measured painting or a strip."""
    paintings = work.paintings if isinstance(work, Strip) else (work,)
    genome = abstraction.genome(*paintings)
    settings = genome.pop("settings")
    genome |= {"canvas": max(paintings[0].image.shape[:2]), "strip": isinstance(work, Strip)}
    if file := photo.attachments.get("photo"):  # The regions' outlines would give its subject away.
        genome["tree"] = file.seal(genome["tree"])
    subject = samples.PHOTOS[photo.sample].title if photo.sample else "Painting"
    level = "three levels" if isinstance(work, Strip) else f"{work.entropy:.2f}"
    recipe = Recipe("abstract", abstraction.VERSION, settings, genome, photo.source)
    return Artwork(work.image, recipe, f"{subject} at {level}", photo.attachments)


def unsealed(tree: Any, photo: Photo) -> Any:
    """A recipe's tree as plain values, or None if it was sealed with another photo."""
    if not isinstance(tree, str):
        return tree
    return photo.attachments["photo"].unseal(tree) if photo.attachments else None
