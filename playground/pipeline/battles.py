"""The stages in which bots play the map."""

from collections import deque

import numpy as np

from playground.core.stages import stage
from playground.pipeline.play import PlayStages
from playground.play.battle.field import Battlefield, Contents, prepare, why_unplayable
from playground.play.battle.matches import Tally, tallies
from playground.play.tactics.movement import wooded


class BattleStages(PlayStages):
    @property
    def why_unplayable(self) -> str:
        """Empty if matches can be played."""
        return why_unplayable(self.ground.dry.size, len(self.starts), len(self.flags))

    @stage(
        PlayStages.starts,
        PlayStages.flags,
        PlayStages.skyline,
        "supply",
        "skirmish.supply",
        "skirmish.flag_points",
        "skirmish.resource_points",
    )
    def battlefield(self) -> Battlefield:
        """The map as matches are played on it. It raises `ValueError` if none can be."""
        if reason := self.why_unplayable:
            raise ValueError(reason)
        ground, movement = self.ground, self.movement
        woods = wooded(ground, self.forest.points, self.recipe.forest.radius)
        crossings = ~ground.dry & ~movement.at_sea | self.passage.bridged | self.passage.forded
        contents = Contents(
            self.starts, self.flags, self._assets[1], np.maximum(woods, self._settled), crossings
        )
        return prepare(movement, self.skyline, contents, self.recipe)

    @stage(battlefield, "skirmish")
    def playtested(self) -> Tally:
        """The first `skirmish.matches` matches."""
        seeds = np.arange(self.recipe.skirmish.matches, dtype=np.uint32)
        return deque(tallies(self.battlefield, self.recipe, seeds), 1)[0]
