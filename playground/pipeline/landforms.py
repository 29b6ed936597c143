"""The land before erosion: the method's own, with drawn ridges, and sea where it is out of play."""

from collections.abc import Hashable
from dataclasses import dataclass

from playground.core.arrays import Field
from playground.core.stages import stage
from playground.generators.features.ridges import raise_ridges
from playground.generators.features.traces import traces_of
from playground.generators.terrain.rim import sunk_at_rim
from playground.pipeline.layout import LayoutStages
from playground.pipeline.methods import METHOD_INPUTS, Method
from playground.pipeline.part import Part
from playground.recipe.model import Recipe


def _ridges(recipe: Recipe) -> Hashable:
    ridges = tuple(each for each in recipe.features if each.kind == "ridge")
    return ridges and (ridges, recipe.scale)


def _sea_at_rim(recipe: Recipe) -> Hashable:
    return () if recipe.layout.symmetry_in_tiles.is_exact else (recipe.water.sea_level,)


@dataclass(frozen=True, eq=False)
class LandformStages(Part):
    layout: LayoutStages
    method: Method

    @stage(*METHOD_INPUTS, _ridges, _sea_at_rim, keep=False)
    def heights(self) -> Field:
        recipe, land = self.recipe, self.method.natural_land()
        if _ridges(recipe):
            traces = traces_of(recipe, self.working_size, ["ridge"])
            land = raise_ridges(land, traces, self.layout.edge_noises[0], recipe.layout.wrap)
        if _sea_at_rim(recipe):
            symmetry, noise = recipe.layout.symmetry_in_tiles, self.layout.edge_noises[0]
            land = sunk_at_rim(land, symmetry, noise, recipe.water.sea_level)
        return land
