"""From the recipe of endless land to that of a map, and back."""

import math
from typing import Any, get_args

from playground.core.shapes import Box
from playground.core.text import tr
from playground.recipe.endless import OF_A_MAP, OF_AN_ITEM, own_landforms
from playground.recipe.model import Recipe
from playground.recipe.parameters import LengthKind, hints_of
from playground.recipe.presets.catalogue import preset
from playground.recipe.scaling import Scaling
from playground.recipe.sections.land import Scale

# A wider box gets wider tiles, and a smaller one narrower.
_FEWEST_TILES, _MOST_TILES = 4, 32
# Until its tiles are this many times as wide as the land's, things keep their sizes.
_TRUE_TO_SIZE = 2
_HOME_TILES = 192
_OF_THE_LAND = "endless.", "landforms", "scale."


def middle_of(recipe: Recipe) -> tuple[float, float]:
    """The recipe's own place on the land."""
    return recipe.endless.x + recipe.extent[0] / 2, recipe.endless.y + recipe.extent[1] / 2


def home_of(recipe: Recipe) -> Box:
    """What is shown first: the land round the recipe's own map."""
    x, y = middle_of(recipe)
    reach = _HOME_TILES / 2 * recipe.endless.tile_width(recipe.scale.tile_width)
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
    own = recipe.endless.tile_width(recipe.scale.tile_width)
    width = max(sides) / round(max(sides) / tile_width_for(recipe, box))
    if width != hints.clamped(width):
        raise ValueError(
            tr(
                "A map can be cut from {least:,g} to {most:,g} m of the land, but this is "
                "{metres:,.0f} m across.",
                least=(hints.low or 0) * _FEWEST_TILES,
                most=own * 2 ** math.floor(math.log2((hints.high or 0) / own)) * _MOST_TILES,
                metres=max(sides),
            )
        )
    columns, rows = (max(round(side / width), 1) for side in sides)
    place = {"cut": True, "x": box[0], "y": box[1], "zoom": width / own}
    return recipe.with_changes(
        _grown(recipe, _growth(width / own) / _growth(recipe.endless.zoom))
        | {f"endless.{name}": value for name, value in place.items()}
        | {"layout.columns": columns, "layout.rows": rows, "layout.grid": "square"}
        | {"scale.tile_width": width, "terrain.tile_size": 64, "terrain.base_size": 64}
        | {"ruins.count": 0}
    )


def whole_land(recipe: Recipe) -> Recipe:
    """The endless land that a map was cut from, without all that needs edges."""
    usual, width = Recipe(), recipe.endless.tile_width(recipe.scale.tile_width)
    changes = _grown(recipe, 1 / _growth(recipe.endless.zoom)) | {
        path: usual.value(path) for path in (*OF_A_MAP, "layout.columns", "layout.rows")
    }
    props = [dict(each) for each in changes.get("props", recipe.props)]
    changes["props"] = [
        {name: each[name] for name in each.keys() - {*OF_AN_ITEM}} for each in props
    ]
    changes |= {"landforms": own_landforms(recipe), "scale.tile_width": width}
    land = recipe.with_changes(changes | {"endless.cut": False, "endless.zoom": 1})
    return centred_on(land, home_of(recipe))


def centred_on(recipe: Recipe, box: Box) -> Recipe:
    """The same endless land, whose own place is the middle of this box."""
    x, y = ((box[at] + box[at + 2] - recipe.extent[at]) / 2 for at in range(2))
    return recipe.with_changes({"endless.x": round(x, 1), "endless.y": round(y, 1)})


def with_method(recipe: Recipe, method: str) -> Recipe:
    """Endless land has ranges that are kilometres wide, so it needs to be far higher than a map."""
    if (method == "endless") == (recipe.terrain.method == "endless"):
        return recipe.with_changes({"terrain.method": method})
    like = preset("endless" if method == "endless" else "default")
    height = like.scale.height * recipe.scale.tile_width / like.scale.tile_width
    changes = {
        "scale.height": hints_of(Scale, "height").clamped(height),
        "cover.beach": like.cover.beach,
    }
    return recipe.with_changes(changes | {"terrain.method": method, "endless": like.endless})


def _growth(zoom: float) -> float:
    return max(zoom / _TRUE_TO_SIZE, 1)


def _grown(recipe: Recipe, growth: float) -> dict[str, Any]:
    """The changes that scale all that stands on the land, but not the land itself."""
    factors: dict[LengthKind, float] = dict.fromkeys(get_args(LengthKind), growth)
    changes = Scaling(recipe, factors | {"height": 1}).changes
    return {path: value for path, value in changes.items() if not path.startswith(_OF_THE_LAND)}
