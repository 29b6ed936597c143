"""Which harsh biomes must become habitable on a real place, since it may have no others."""

from collections.abc import Iterator

import numpy as np

from playground.generators.terrain.climate import plains_temperature
from playground.recipe.model import Recipe
from playground.recipe.rules.parsing import Rule

_HARSH = ("ice", "tundra", "desert")


def harsh_lowlands(recipe: Recipe) -> Iterator[str]:
    """The names of the uninhabitable biomes that may cover the lower half of the land."""
    climate, top = recipe.climate, recipe.heightmap.highest
    foot = max(recipe.heightmap.lowest, recipe.water.sea_level)
    above_plains = (np.array([foot, (foot + top) / 2]) - recipe.cover.plains).clip(0)
    degrees = plains_temperature(np.abs([climate.latitude])) - climate.cooling * above_plains
    for biome in recipe.biomes:
        if biome.name in _HARSH and not biome.habitable:
            rules = [
                rule
                for rule in biome.rules
                if isinstance(rule, Rule) and rule.name == "temperature"
            ]
            # Rounded, to hide last bits that differ between machines.
            if all(rule.holds(degrees.round(3)).any() for rule in rules):
                yield biome.name
