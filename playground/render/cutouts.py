"""Scenery lifted off its land, so that a draft can use it again, or lay it over other land."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from playground.core.arrays import Field, Mask, Packed, Picture
from playground.core.pixels import unpacked
from playground.render.canvas import Canvas
from playground.render.ground import flood_and_light
from playground.render.painting import lay_over
from playground.render.scenery import Scenery
from playground.scene.solids import Figures


@dataclass(frozen=True, eq=False)
class Cutout:
    heights: Field
    """Of the land that it was lifted off."""
    shadows: Field
    standing: Picture
    flat: Picture | None = None

    @classmethod
    def of_buildings(cls, scenery: Scenery) -> Self:
        """With the fields and roads."""
        viewport = scenery.canvas.viewport
        shadows = np.zeros(viewport.shape, np.float32)
        standing, flat = viewport.clear_picture(), viewport.clear_picture()
        scenery.cast_building_shadows(shadows)
        scenery.paint_houses(standing)
        scenery.paint_blocks(standing)
        scenery.paint_flat_things(flat)
        return cls(scenery.canvas.heights, shadows, standing, flat)

    @classmethod
    def of_trees(cls, scenery: Scenery) -> Self:
        return cls._of_figures(scenery, scenery.trees)

    @classmethod
    def of_props(cls, scenery: Scenery) -> Self:
        return cls._of_figures(scenery, scenery.props)

    @classmethod
    def _of_figures(cls, scenery: Scenery, figures: Figures) -> Self:
        viewport = scenery.canvas.viewport
        shadows, standing = np.zeros(viewport.shape, np.float32), viewport.clear_picture()
        scenery.cast_shadows(shadows, figures)
        scenery.paint_figures(standing, figures)
        return cls(scenery.canvas.heights, shadows, standing)


def dressed(cover: Packed, canvas: Canvas, cutouts: Sequence[Cutout], where: Mask) -> Picture:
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
