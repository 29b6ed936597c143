"""The recipe in which all that an arena generates is drawn by hand. It gives the same map."""

from functools import lru_cache
from typing import Any

from playground.generators.arena.blockout import Blockout
from playground.generators.arena.copies import Path
from playground.generators.arena.features import ArenaFeatures
from playground.generators.arena.grid import ROUGH_SIZE, SIZE
from playground.generators.arena.layout import lay_out
from playground.generators.arena.passages import Passages
from playground.generators.arena.spec import Spec
from playground.generators.features.platforms import sure_cliff
from playground.generators.terrain.noise import WORKING_SIZE
from playground.recipe.model import Recipe
from playground.recipe.sections.arena import has_arena

LEVEL_STEP = 0.1875
"""In tile widths: the least step between levels."""
# In tile widths: how far the lowest level lies above the sea.
_DRY = 0.06
# The share of the land's own relief that is taken away.
_LEVELLING = 0.97
# In metres: the most that a feature may have as its base or its height.
_HIGHEST = 100_000


@lru_cache(maxsize=8)
def _features(spec: Spec, floor: float, step: float, size: int) -> ArenaFeatures:
    passages = Passages(blockout := Blockout(lay_out(spec), size))
    return ArenaFeatures(blockout, passages, floor, step)


def check_room(recipe: Recipe) -> None:
    """Refuses an arena that finds no layout, without the cost of drawing it."""
    if has_arena(recipe):
        lay_out(Spec.of(recipe))


def arena_inputs(recipe: Recipe) -> tuple[Spec, float, float]:
    """With the height of the lowest level, and the step between levels."""
    tile, height = recipe.scale.tile_width, recipe.scale.height
    floor = max(recipe.cover.plains * height, recipe.water.sea_level * height + _DRY * tile)
    step = max(LEVEL_STEP * tile, 1.02 * sure_cliff(tile / WORKING_SIZE, recipe.travel.max_slope))
    return Spec.of(recipe), round(min(floor, _HIGHEST), 6), round(min(step, _HIGHEST / 4), 6)


def pinning(recipe: Recipe, is_rough: bool = False) -> dict[str, Any]:
    """The changes that pin it. The user's features keep their numbers, and strokes stay on top.

    If it is rough, they give only what shows in a draft of the bare land.
    """
    if not has_arena(recipe):
        return {}
    features = _features(*arena_inputs(recipe), ROUGH_SIZE if is_rough else SIZE)
    dressing = features.dressing
    level = {"kind": "level", "height": features.floor, "erosion": 1, "strength": _LEVELLING}
    land = {
        "arena.style": "none",
        "landforms": [level, *recipe.landforms],
        "features": recipe.features + features.relief,
        "water.rivers": 0,
        "water.lakes": 0,
        "painting.biomes": dressing.biome_strokes + recipe.painting.biomes,
    }
    if is_rough:
        return land
    return land | {
        "features": recipe.features + features.relief + features.fittings,
        "forest.strokes": dressing.forest_strokes + recipe.forest.strokes,
        "players.placed": dressing.starts,
        "supply.flags": 0,
        "supply.placed": [*recipe.supply.placed, *dressing.flags],
        "props": _with_resources(recipe, dressing.resources),
    }


def _with_resources(recipe: Recipe, points: Path) -> list[Any]:
    """They go into the first layer that has a value, and is not of entrances."""
    props: list[Any] = list(recipe.layers)
    number, layer = next(each for each in enumerate(props) if each[1].suits_an_arena)
    props[number] = dict(layer) | {"placed": [*layer.placed, *points]}
    return props


def pinned(recipe: Recipe, is_rough: bool = False) -> Recipe:
    return recipe.with_changes(changes) if (changes := pinning(recipe, is_rough)) else recipe
