"""The stages that list a map's bases, and measure it as an arena. They work on a drawn one too."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from playground.core.arrays import Points
from playground.core.stages import stage
from playground.generators.arena.copies import distinct_images
from playground.pipeline.access import AccessStages
from playground.pipeline.part import Part
from playground.pipeline.play import PlayStages
from playground.play.tactics import arena_figures
from playground.play.tactics.teams import assign_teams
from playground.recipe.playfield import playfield_of
from playground.recipe.sections.arena import CONTESTED, EXPANSION, MAIN, NATURAL, is_base

if TYPE_CHECKING:
    from pandas import DataFrame

_ROLES = {MAIN: MAIN, NATURAL: NATURAL, EXPANSION: EXPANSION, CONTESTED: EXPANSION}
# In tiles: twins that are nearer than this are one base.
_SAME = 0.25


class Base(NamedTuple):
    x: float
    y: float
    role: str
    player: int


@dataclass(frozen=True, eq=False)
class BaseStages(Part):
    access: AccessStages
    play: PlayStages

    @stage(PlayStages.territories)
    def bases(self) -> tuple[Base, ...]:
        """Player by player, each from its main outward, and then those that are nobody's."""
        ground, tile, found = self.access.movement.ground, self.recipe.scale.tile_width, []
        for feature in self.recipe.features:
            if is_base(feature):
                twins = self.recipe.symmetry.images(np.mean(feature.path, axis=0) * tile)
                twins = twins[distinct_images(twins, _SAME * tile) & ground.holds(twins)]
                found += [self._base(at, feature.name) for at in twins]
        return tuple(base for _, base in sorted(found))

    def _base(self, at: Points, name: str) -> tuple[tuple[float, ...], Base]:
        """With its place in the order."""
        cell = self.access.movement.ground.cells_at(at)
        player = -1 if name == CONTESTED else int(self.play.territories[cell])
        order = (
            (player, float(self.play.travel_times[player][cell])) if player >= 0 else (math.inf,)
        )
        return order, Base(round(float(at[0]), 6), round(float(at[1]), 6), _ROLES[name], player)

    @property
    def data_frame(self) -> "DataFrame":
        # Imported late, since it takes a third of a second.
        import pandas as pd

        kinds = {"x": float, "y": float, "role": str, "player": int}
        return pd.DataFrame(self.bases, columns=list(kinds)).astype(kinds)

    @property
    def bases_a_player(self) -> float:
        return sum(base.player >= 0 for base in self.bases) / self.recipe.players.count

    @property
    def _rivals(self) -> tuple[int, int] | None:
        play, ground = self.play, self.access.movement.ground
        return arena_figures.nearest_rivals(ground, play.starts, play.teams, play.travel_times)

    @stage(PlayStages.territories)
    def rush_distance(self) -> float:
        route = self._rivals and self.access.movement.route(*self.play.starts[list(self._rivals)])
        return route.length if route else math.nan

    @stage(PlayStages.territories)
    def lanes(self) -> int:
        """Across one border. Teams that hold several sectors each meet on more than one."""
        if not (rivals := self._rivals):
            return 0
        recipe, times = self.recipe, self.play.travel_times
        sectors = assign_teams(len(times), playfield_of(recipe).sectors, recipe.symmetry.copies)
        cliffs = self.access.drawn.passage.cliffs
        return arena_figures.count_lanes(times, sectors, rivals, cliffs, recipe.layout.wrap)

    @stage(bases)
    def choke_width(self) -> float:
        """Of the first player's natural."""
        naturals = [base[:2] for base in self.bases if base[2:] == (NATURAL, 0)]
        if not naturals:
            return math.nan
        return arena_figures.choke_width(
            self.access.movement, np.array(naturals[0]), self.play.starts[0]
        )

    @stage(AccessStages.reachable)
    def levels(self) -> int:
        ground = self.access.movement.ground
        return arena_figures.count_levels(ground, self.access.reachable, self.height_scale)
