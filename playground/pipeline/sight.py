"""What can be seen from where."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats, Mask
from playground.core.stages import stage
from playground.pipeline.groundwork import GroundworkStages
from playground.pipeline.part import Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.play import PlayStages
from playground.pipeline.props import props_with
from playground.pipeline.surface import SurfaceStages
from playground.play.tactics.sight import SightLine, Skyline, obstacle_heights


@dataclass(frozen=True, eq=False)
class SightStages(Part):
    surface: SurfaceStages
    places: PlaceStages
    play: PlayStages
    groundwork: GroundworkStages

    @stage(
        GroundworkStages.forest, props_with("blocks_sight", GroundworkStages.layers.key), "sight"
    )
    def skyline(self) -> Skyline:
        ground, rules = self.surface.ground, self.recipe.sight
        places, props = self.places, self.groundwork.layers_with("blocks_sight")
        obstacles = obstacle_heights(
            ground, self.groundwork.forest, places.towns, places.rings, props, rules
        )
        return Skyline(ground, self.surface.top(), obstacles, rules)

    def seen_from(self, observer: ArrayLike) -> Mask:
        """Which samples of the working grid can be seen from an (x, y), by the recipe's `sight`."""
        return self.skyline.seen_from(*self._position("observer", observer))

    def sight_line(self, start: ArrayLike, end: ArrayLike) -> SightLine:
        """The profile between two (x, y), and where the line of sight is cut."""
        return self.skyline.line(self._position("start", start), self._position("end", end))

    @stage(PlayStages.flags, skyline)
    def flag_views(self) -> Floats:
        """The share of the map seen from each flag."""
        return np.array([self.seen_from(flag).mean() for flag in self.play.flags])
