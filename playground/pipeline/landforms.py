"""The land before erosion: the method's own, with any ridges that are drawn on it."""

from collections.abc import Hashable
from dataclasses import dataclass

from playground.core.arrays import Field
from playground.core.stages import stage
from playground.generators.features.ridges import raise_ridges
from playground.generators.features.traces import traces_of
from playground.pipeline.layout import LayoutStages
from playground.pipeline.methods import METHOD_INPUTS, Method
from playground.pipeline.part import Part
from playground.recipe.model import Recipe


def _ridges(recipe: Recipe) -> Hashable:
    ridges = tuple(each for each in recipe.features if each.kind == "ridge")
    return ridges and (ridges, recipe.scale)


@dataclass(frozen=True, eq=False)
class LandformStages(Part):
    layout: LayoutStages
    method: Method

    @stage(*METHOD_INPUTS, _ridges, keep=False)
    def heights(self) -> Field:
        land = self.method.natural_land()
        if not _ridges(self.recipe):
            return land
        traces = traces_of(self.recipe, self.working_size, ["ridge"])
        return raise_ridges(land, traces, self.layout.edge_noises[0], self.recipe.layout.wrap)
