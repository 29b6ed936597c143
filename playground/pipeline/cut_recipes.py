"""The recipe of a map that is cut from endless land."""

import math
from typing import get_args

from playground.core.shapes import Box
from playground.core.text import tr
from playground.recipe.model import Recipe
from playground.recipe.parameters import LengthKind, hints_of
from playground.recipe.scaling import Scaling
from playground.recipe.sections.land import Scale

# A wider box gets wider tiles, and a smaller one narrower.
_FEWEST_TILES, _MOST_TILES = 4, 32
# Until its tiles are this many times as wide as the land's, things keep their sizes.
_TRUE_TO_SIZE = 2
_HOME_TILES = 192
_OF_THE_LAND = "endless.", "landforms", "scale."


def home_of(recipe: Recipe) -> Box:
    """What is shown first: the land round the recipe's own map."""
    place, (width, height) = recipe.endless, recipe.extent
    x, y = place.x + width / 2, place.y + height / 2
    reach = _HOME_TILES / 2 * place.tile_width(recipe.scale.tile_width)
    return x - reach, y - reach, x + reach, y + reach


def tile_width_for(recipe: Recipe, box: Box) -> float:
    """The land's own, or that times a power of 2, so that the map's samples are a level's."""
    own = recipe.endless.tile_width(recipe.scale.tile_width)
    tiles = max(box[2] - box[0], box[3] - box[1]) / own
    wider, narrower = math.log2(tiles / _MOST_TILES), math.log2(tiles / _FEWEST_TILES)
    return own * 2.0 ** (max(math.ceil(wider), 0) + min(math.floor(narrower), 0))


def in_whole_tiles(recipe: Recipe, box: Box) -> Box:
    """The nearest box that `cut_recipe` need not resample."""
    width = tile_width_for(recipe, box)
    left, top = (round(side / width) for side in box[:2])
    columns, rows = (max(round((box[at + 2] - box[at]) / width), 1) for at in range(2))
    return left * width, top * width, (left + columns) * width, (top + rows) * width


def cut_recipe(recipe: Recipe, box: Box) -> Recipe:
    """The box's longer side is kept, and the other is rounded to whole tiles."""
    sides, hints = (box[2] - box[0], box[3] - box[1]), hints_of(Scale, "tile_width")
    width = max(sides) / round(max(sides) / tile_width_for(recipe, box))
    if width != hints.clamped(width):
        raise ValueError(
            tr(
                "A map can be cut from {least:,g} to {most:,g} m of the land, but this is "
                "{metres:,.0f} m across.",
                least=(hints.low or 0) * _FEWEST_TILES,
                most=(hints.high or 0) * _MOST_TILES // 2,
                metres=max(sides),
            )
        )
    zoom = width / recipe.endless.tile_width(recipe.scale.tile_width)
    growth = max(width / recipe.scale.tile_width / _TRUE_TO_SIZE, 1)
    factors: dict[LengthKind, float] = dict.fromkeys(get_args(LengthKind), growth)
    scaled = Scaling(recipe, factors | {"height": 1}).changes
    columns, rows = (max(round(side / width), 1) for side in sides)
    return recipe.with_changes(
        {path: value for path, value in scaled.items() if not path.startswith(_OF_THE_LAND)}
        | {"endless": {**dict(recipe.endless), "cut": True, "x": box[0], "y": box[1], "zoom": zoom}}
        | {"layout.columns": columns, "layout.rows": rows, "layout.grid": "square"}
        | {"scale.tile_width": width, "terrain.tile_size": 64, "terrain.base_size": 64}
    )
