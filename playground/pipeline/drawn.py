"""The stages that work the user's brush strokes and features into the land."""

from collections.abc import Hashable

import numpy as np

from playground.core.stages import stage
from playground.generators.features.drawing import Drawing, draw_features
from playground.generators.features.sculpting import Sculpted, sculpt
from playground.pipeline.relief import ReliefStages
from playground.recipe.model import Recipe


def _earlier_strokes(recipe: Recipe) -> Hashable:
    return recipe.painting.heights and (recipe.painting.heights[:-1], recipe.scale.height)


def _features(recipe: Recipe) -> Hashable:
    return recipe.features and (recipe.features, recipe.scale)


class DrawnStages(ReliefStages):
    @stage(ReliefStages._working_land, _earlier_strokes)
    def _sculpted_earlier(self) -> Sculpted:
        """Without the last stroke, so that a frame in the middle of one costs only that one."""
        before, strokes = Sculpted.untouched(self._working_land), self.recipe.painting.heights
        return sculpt(before, strokes[:-1], self.recipe, self.working_size)

    @stage(_sculpted_earlier, "painting.heights")
    def _sculpted(self) -> Sculpted:
        strokes = self.recipe.painting.heights[-1:]
        return sculpt(self._sculpted_earlier, strokes, self.recipe, self.working_size)

    @stage(_sculpted, _features)
    def drawing(self) -> Drawing:
        sculpted = self._sculpted
        if not (self.recipe.features or sculpted.dug.any()):
            return Drawing(sculpted.land, np.zeros(sculpted.land.shape, np.uint16))
        return draw_features(sculpted, self._edge_noises, self.recipe, self.working_size)
