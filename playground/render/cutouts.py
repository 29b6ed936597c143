"""Objects painted apart from the land, so that a draft can reuse them or lay them on other land."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Field, Mask, Packed, Picture
from playground.core.pixels import unpacked
from playground.render.canvas import Canvas
from playground.render.ground import flood_and_light
from playground.render.painting import lay_over
from playground.render.top_down import TopDown
from playground.scene.objects import Shape


@dataclass(frozen=True, eq=False)
class Cutout:
    heights: Field
    """Of the land that they were painted for."""
    shadows: Field
    standing: Picture
    flat: Picture | None

    @classmethod
    def of(cls, top_down: TopDown, layer: Shape) -> Self:
        """The houses' layer brings the fields and roads with it."""
        viewport, flat = top_down.canvas.viewport, None
        top_down.cast_shadows(shadows := np.zeros(viewport.shape, np.float32), layer)
        top_down.paint(standing := viewport.clear_picture(), layer)
        if layer is Shape.HOUSE:
            top_down.paint_flat_things(flat := viewport.clear_picture())
        return cls(top_down.canvas.heights, shadows, standing, flat)


def composite(cover: Packed, canvas: Canvas, cutouts: Sequence[Cutout], where: Mask) -> Picture:
    """The ground cover's colours with water, light, and the cutouts `where` they may stand."""
    ground, shadows = cover.copy(), np.zeros_like(canvas.heights)
    picture = unpacked(ground)
    for cutout in cutouts:
        np.maximum(shadows, cutout.shadows, out=shadows)
        if cutout.flat is not None:
            lay_over(picture, cutout.flat, where)
    flood_and_light(ground, canvas, shadows * where)
    for cutout in cutouts:
        lay_over(picture, cutout.standing, where)
    return picture
