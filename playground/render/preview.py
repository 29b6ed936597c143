"""The picture that needs the fewest kernels, shown while the very first run compiles the rest."""

from dataclasses import replace

import numpy as np

from playground.core.arrays import Picture
from playground.core.pixels import unpacked
from playground.pipeline.part import Context
from playground.pipeline.pipeline import Pipeline
from playground.render.relief import DEEPEST, SEA
from playground.render.styles import LAND, land_range

_UNDRAINED = {"erosion.strength": 0, "water.rivers": 0, "water.lakes": 0}
_MOST_PIXELS = 800


def preview(context: Context) -> Picture:
    """The whole land and its sea, before any water has run over it, with a pixel for a sample."""
    bare = Pipeline(replace(context, given=context.recipe.with_changes(_UNDRAINED)))
    heights = bare.land.waters.heights
    step = max(heights.shape) // _MOST_PIXELS + 1
    heights = heights[::step, ::step]
    depths = np.float32(bare.recipe.water.sea_level) - heights
    picture = unpacked(LAND.colour(heights, *land_range(bare)))
    toward_light = np.sum(np.gradient(heights * bare.height_scale, step * bare.cell_width), axis=0)
    picture[..., :3] = picture[..., :3] * (0.85 + 0.3 * toward_light).clip(0.4, 1)[..., None]
    picture[depths > 0] = unpacked(SEA.colour(depths, 0, DEEPEST))[depths > 0]
    return picture
