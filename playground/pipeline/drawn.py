"""The stages that work the user's brush strokes and features into the land."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from playground.core.stages import stage
from playground.generators.features.drawing import Drawing, Passage, draw_features
from playground.generators.features.sculpting import Sculpted, sculpt
from playground.pipeline.erosion import ErosionStages
from playground.pipeline.layout import LayoutStages
from playground.pipeline.part import Part
from playground.recipe.model import Recipe


def _earlier_strokes(recipe: Recipe) -> Hashable:
    return recipe.painting.heights and (recipe.painting.heights[:-1], recipe.scale.height)


def _features(recipe: Recipe) -> Hashable:
    return recipe.features and (recipe.features, recipe.scale)


@dataclass(frozen=True, eq=False)
class DrawnStages(Part):
    layout: LayoutStages
    erosion: ErosionStages

    @stage(ErosionStages.heights, _earlier_strokes)
    def _sculpted_earlier(self) -> Sculpted:
        """Without the last stroke, so that a frame in the middle of one costs only that one."""
        before, strokes = Sculpted.untouched(self.erosion.heights), self.recipe.painting.heights
        if (dry := self.erosion.landforms.dry) is not None:
            before = replace(before, dug=dry)
        return sculpt(before, strokes[:-1], self.recipe, self.working_size)

    @stage(_sculpted_earlier, "painting.heights")
    def sculpted(self) -> Sculpted:
        strokes = self.recipe.painting.heights[-1:]
        return sculpt(self._sculpted_earlier, strokes, self.recipe, self.working_size)

    @stage(sculpted, _features)
    def drawing(self) -> Drawing:
        sculpted = self.sculpted
        if not (self.recipe.features or sculpted.dug.any()):
            return Drawing(sculpted.land, np.zeros(sculpted.land.shape, np.uint16))
        return draw_features(sculpted, self.layout.edge_noises, self.recipe, self.working_size)

    @stage(drawing)
    def passage(self) -> Passage:
        """What features close, open and clear."""
        return self.drawing.passage()
