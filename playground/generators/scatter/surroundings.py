"""What props must fit among, and a layer of them once it is placed."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, Self

import numpy as np

from playground.core.arrays import Field, Floats, Indices, Mask, Points, with_border
from playground.core.lazy import cached_property
from playground.generators.scatter.forest import Trees
from playground.generators.terrain.distances import distances_to
from playground.generators.terrain.ground import Ground, any_corner
from playground.generators.terrain.smoothing import add_seam
from playground.recipe.rules.fields import FieldRule
from playground.recipe.rules.parsing import Rule


@dataclass(frozen=True, eq=False)
class PropLayer:
    """Those placed by hand come first. On a symmetric map each is followed by its twins."""

    points: Points
    sizes: Floats
    """Each one's width in metres."""
    heights: Floats
    rotations: Floats
    rules_with_room: int
    """How many of its rules, from the first, leave any ground. −1 if none is free at all."""

    def where(self, chosen: Mask) -> Self:
        arrays = "points", "sizes", "heights", "rotations"
        return replace(self, **{name: getattr(self, name)[chosen] for name in arrays})


Layers = Mapping[int, PropLayer]
"""By their places in the recipe."""


class Fields(Protocol):
    def field(self, name: str) -> np.ndarray: ...
    def at(self, name: str, points: Points) -> np.ndarray: ...
    def gradient_at(self, name: str, points: Points) -> Points: ...
    def cells_where(self, rule: FieldRule, is_fine: bool) -> Mask: ...
    def sampled(self, name: str, points: Points) -> np.ndarray: ...
    def holds_at(self, rule: Rule, points: Points, is_fine: bool) -> Mask: ...
    def is_ashore(self, points: Points) -> Mask: ...


class TileBoard(Protocol):
    """The tiles of a map that is played on them. Arrays have a value for each, in reading order."""

    @property
    def anchors(self) -> Points: ...
    def numbers_at(self, points: Points) -> Indices: ...
    def usable(self, in_water: bool) -> Mask: ...
    def values(self, name: str, fields: Fields) -> np.ndarray: ...
    def holds(self, rule: FieldRule, fields: Fields) -> Mask: ...


class Homes(NamedTuple):
    """The players' starts, with each one's seconds to each cell and who reaches that first."""

    starts: Points
    times: Callable[[], Field]
    territories: Callable[[], np.ndarray]


@dataclass(frozen=True, eq=False)
class Surroundings:
    """Masks are on the cells of the working grid."""

    ground: Ground
    at_sea: Mask
    taken: Mask
    verges: Callable[[], Mask]
    """Cells by the roads, which a prop may have if it is tested against the road itself."""
    trees: Trees
    fields: Callable[[Layers], Fields]
    """With these layers placed."""
    tiles: TileBoard | None = None
    homes: Homes | None = None

    @cached_property
    def _clearance(self) -> Field:
        """Metres from each cell to the nearest that is taken."""
        taken, wrap = self.taken, self.ground.wrap
        cells = distances_to(add_seam(taken, wrap), wrap)
        return np.asarray((cells[:, : taken.shape[1]] - math.sqrt(2)).clip(0) * self.ground.spacing)

    def free(self, radius: float, in_water: bool, by_water: bool = False) -> Mask:
        """The cells with room for this radius. `taken` already has a margin of a quarter cell.

        `by_water` adds the cells along the water's edge, for props that are tested one by one.
        """
        ground = self.ground
        free = ground.dry | self.at_sea if in_water else ground.dry
        if by_water:
            free = free | any_corner(any_corner(with_border(ground.dry, ground.wrap)))
        free = free & ~self.taken
        if radius > ground.spacing / 4:
            free &= self._clearance >= radius - ground.spacing / 4
        return free
