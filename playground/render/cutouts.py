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
from playground.scene.instances import Figures


@dataclass(frozen=True, eq=False)
class Cutout:
    heights: Field
    """Of the land that they were painted for."""
    shadows: Field
    standing: Picture
    flat: Picture | None = None

    @classmethod
    def of_buildings(cls, top_down: TopDown) -> Self:
        """Also the scenery, fields and roads."""
        viewport = top_down.canvas.viewport
        shadows = np.zeros(viewport.shape, np.float32)
        standing, flat = viewport.clear_picture(), viewport.clear_picture()
        top_down.cast_building_shadows(shadows)
        top_down.paint_buildings(standing)
        top_down.paint_stones(standing)
        top_down.paint_flat_things(flat)
        return cls(top_down.canvas.heights, shadows, standing, flat)

    @classmethod
    def of_trees(cls, top_down: TopDown) -> Self:
        return cls._of_figures(top_down, top_down.trees)

    @classmethod
    def of_props(cls, top_down: TopDown) -> Self:
        return cls._of_figures(top_down, top_down.props)

    @classmethod
    def _of_figures(cls, top_down: TopDown, figures: Figures) -> Self:
        viewport = top_down.canvas.viewport
        shadows, standing = np.zeros(viewport.shape, np.float32), viewport.clear_picture()
        top_down.cast_shadows(shadows, figures)
        top_down.paint_figures(standing, figures)
        return cls(top_down.canvas.heights, shadows, standing)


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
