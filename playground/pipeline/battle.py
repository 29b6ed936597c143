"""The stages in which bots play the map."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from playground.core.stages import stage
from playground.pipeline.access import AccessStages
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.part import Part
from playground.pipeline.places import PlaceStages
from playground.pipeline.play import PlayStages
from playground.pipeline.resources import ResourceStages
from playground.play.battle.battlefield import Battlefield, Contents, prepare, why_unplayable
from playground.play.battle.matches import Tally, tallies


@dataclass(frozen=True, eq=False)
class BattleStages(Part):
    drawn: DrawnStages
    places: PlaceStages
    access: AccessStages
    resources: ResourceStages
    play: PlayStages

    @property
    def why_unplayable(self) -> str:
        """Empty if matches can be played."""
        cells = self.access.movement.passable.size
        return why_unplayable(cells, len(self.play.starts), len(self.play.flags))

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
        play, movement, passage = self.play, self.access.movement, self.drawn.passage
        cover = np.maximum(self.access.wooded(), self.places.settled)
        crossings = ~movement.ground.dry & ~movement.at_sea | passage.bridged | passage.forded
        contents = Contents(
            play.starts, play.flags, self.resources.assets.resources, cover, crossings
        )
        return prepare(movement, play.skyline, contents, self.recipe)

    @stage(battlefield, "skirmish")
    def playtested(self) -> Tally:
        """The first `skirmish.matches` matches."""
        seeds = np.arange(self.recipe.skirmish.matches, dtype=np.uint32)
        return deque(tallies(self.battlefield, self.recipe, seeds), 1)[0]
