"""The landforms' areas, as tints over a picture."""

from collections.abc import Iterable

import numpy as np

from playground.core.arrays import Picture
from playground.core.images import rgba
from playground.pipeline.pipeline import Pipeline
from playground.recipe.labels import item_label
from playground.recipe.sections.landforms import Landform
from playground.render.canvas import Canvas
from playground.render.legends import Legend

_OPACITY = 0.55


def _one_of_each_name(landforms: Iterable[Landform]) -> list[Landform]:
    return list({each.field: each for each in landforms if each.enabled}.values())


def tint_areas(picture: Picture, canvas: Canvas, landforms: Iterable[Landform]) -> None:
    for each in _one_of_each_name(landforms):
        area = canvas.at_pixels(canvas.pipeline.landforms.area(each.field)).clip(0, 1)
        colours, colour = picture[..., :3], rgba(each.colour)[:3].astype(np.float32)
        colours[:] = colours + (colour - colours) * (_OPACITY * area)[..., None]


def area_legend(pipeline: Pipeline) -> Legend:
    landforms = _one_of_each_name(pipeline.recipe.landforms)
    return Legend(
        swatches=[(item_label("landforms", each.name), each.colour) for each in landforms]
    )
