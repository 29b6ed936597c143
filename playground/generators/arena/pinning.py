"""The recipe in which all that an arena generates is drawn by hand. It gives the same map."""

from functools import lru_cache
from typing import Any, NamedTuple

from playground.generators.arena.brief import Brief
from playground.generators.arena.copies import Path
from playground.generators.arena.drawing import Drawing
from playground.generators.arena.dressing import Dressing
from playground.generators.arena.ground import Ground
from playground.generators.arena.layout import lay_out
from playground.generators.arena.passages import Passages
from playground.generators.features.platforms import sure_cliff
from playground.generators.terrain.noise import WORKING_SIZE
from playground.recipe.model import Recipe
from playground.recipe.sections.arena import has_arena
from playground.recipe.sections.features import Feature
from playground.recipe.sections.painting import BiomeStroke
from playground.recipe.sections.places import ForestStroke

LEVEL_STEP = 0.1875
"""In tile widths: the least step between levels."""
# In tile widths: how far the lowest level lies above the sea.
_DRY = 0.06
# The share of the land's own relief that is taken away.
_LEVELLING = 0.97


class _Generated(NamedTuple):
    features: tuple[Feature, ...]
    starts: Path
    flags: Path
    resources: Path
    woods: tuple[ForestStroke, ...]
    floors: tuple[BiomeStroke, ...]


@lru_cache(maxsize=16)
def _generated(brief: Brief, floor: float, step: float) -> _Generated:
    passages = Passages(ground := Ground(lay_out(brief)))
    dressing, biome = Dressing(ground, passages), brief.arena.base_biome
    return _Generated(
        tuple(Drawing(ground, passages, floor, step).features()),
        dressing.starts(),
        dressing.flags(),
        dressing.resources(),
        tuple(ForestStroke(**each) for each in dressing.forest_strokes()),
        tuple(BiomeStroke(**each) for each in dressing.biome_strokes(biome)) if biome else (),
    )


def arena_inputs(recipe: Recipe) -> tuple[Brief, float, float]:
    """With the height of the lowest level, and the step between levels."""
    tile, height = recipe.scale.tile_width, recipe.scale.height
    floor = max(recipe.cover.plains * height, recipe.water.sea_level * height + _DRY * tile)
    step = max(LEVEL_STEP * tile, 1.02 * sure_cliff(tile / WORKING_SIZE, recipe.travel.max_slope))
    return Brief.of(recipe), round(floor, 6), round(step, 6)


def pinning(recipe: Recipe) -> dict[str, Any]:
    """The changes that pin it. The user's features keep their numbers, and strokes stay on top."""
    if not has_arena(recipe):
        return {}
    brief, floor, step = arena_inputs(recipe)
    made = _generated(brief, floor, step)
    level = {"kind": "level", "height": floor, "erosion": 1, "strength": _LEVELLING}
    valued = (f"props.{number}.placed" for number, prop in enumerate(recipe.props) if prop.value)
    resources = next(valued, "players.resources")
    return {
        "arena.style": "none",
        "landforms": [level, *recipe.landforms],
        "features": recipe.features + made.features,
        "water.rivers": 0,
        "water.lakes": 0,
        "painting.biomes": made.floors + recipe.painting.biomes,
        "forest.strokes": made.woods + recipe.forest.strokes,
        "players.placed": made.starts,
        "supply.flags": 0,
        "supply.placed": [*recipe.supply.placed, *made.flags],
        resources: [*recipe.value(resources), *made.resources],
    }


def pinned(recipe: Recipe) -> Recipe:
    return recipe.with_changes(changes) if (changes := pinning(recipe)) else recipe
