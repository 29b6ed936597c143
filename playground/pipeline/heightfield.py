"""The ground as pictures and readouts take it: either bare land, or the finished heights."""

from abc import ABC, abstractmethod

import numpy as np

from playground.core.arrays import Field, Floats, Points
from playground.core.resampling import bilinear
from playground.core.shapes import Box
from playground.generators.detail.close_up import Relief
from playground.pipeline.part import Part


class Heightfield(Part, ABC):
    @abstractmethod
    def relief(self, box: Box | None = None, pixel: float = np.inf) -> Relief:
        """The heights. In a box, with all the detail that pixels of so many metres can show."""

    @abstractmethod
    def top_surface(self) -> Field:
        """The top of the land or of the water on it, in metres, on the working grid."""

    def elevation(self, points: Points) -> Floats:
        """The ground's height in metres at each (x, y), between the four samples around it."""
        relief = self.relief()
        at = self.recipe.symmetry.on_map(np.asarray(points)) / relief.spacing
        return bilinear(relief.heights, at) * self.height_scale
