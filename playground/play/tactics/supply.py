"""Supply by flags: units must be back within a flag's radius by night."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, Mask, Points
from playground.core.random import Stream, derive, uniform_grid
from playground.core.rasterising import cover_strokes
from playground.core.shapes import strokes_along
from playground.play.tactics.movement import Movement
from playground.recipe.sections.play import Supply

DAWN, DUSK = 6, 18
_SPOTS = 1200
_RELAXATIONS = 6


@dataclass(frozen=True, eq=False)
class SupplyLines:
    """Masks have the working grid's cells as their last two axes."""

    holders: NDArray[np.int8]
    """For each flag, the player who reaches it first, or −1."""
    times: Field
    """For each player, seconds from the radius of a start or a flag that its team holds."""
    teams: Indices
    day_length: float
    land: Mask
    """The dry land that any player can reach."""

    def reach(self, hour: float = 12) -> Mask:
        """For each player, where a unit can be at this hour, having left at dawn, and get back.

        At noon that is all that it can reach and return from in a day.
        """
        leeway = max(min(hour - DAWN, DUSK - hour), 0) / (DUSK - DAWN)
        return self.times <= np.float32(leeway * self.day_length)

    @property
    def contested(self) -> Mask:
        """The land that two or more enemies can reach and return from."""
        one_of_each = np.unique(self.teams, return_index=True)[1]
        return np.asarray(self.land & (self.reach()[one_of_each].sum(axis=0) > 1))

    @property
    def gaps(self) -> Mask:
        """The land that no side can reach and return from."""
        return self.land & ~self.reach().any(axis=0)

    def share(self, cells: Mask) -> float:
        """How much of `land` these cells take."""
        return float((cells & self.land).sum() / max(self.land.sum(), 1))


def place_flags(
    movement: Movement, land: Mask, supply: Supply, seed: int, overseas: bool
) -> Points:
    """The placed flags, then generated ones, spread over `land` by Lloyd relaxation.

    That moves no flag across a sea, so `overseas` ones start far from one another.
    """
    ground, symmetry = movement.ground, movement.ground.symmetry
    placed = movement.nearest_passable(np.reshape(supply.placed, (-1, 2)) * ground.tile_width)
    cells = np.flatnonzero(land & ground.dry & symmetry.cells_in_part(land.shape))
    if not (supply.flags and len(cells)):
        return symmetry.interleaved(placed)

    picks = uniform_grid(derive(seed, Stream.FLAGS), 1, _SPOTS)[0].astype(np.float64) * len(cells)
    spots = ground.middles(np.array(list(dict.fromkeys(cells[picks.astype(np.intp)].tolist()))))
    if not len(spots := ground.with_twins_on(land, spots)):
        return symmetry.interleaved(placed)
    flags = spots[: symmetry.originals(supply.flags)].copy()
    for number in range(1, len(flags)) if overseas else ():
        flags[number] = spots[_squared_distances(spots, flags[:number]).min(axis=1).argmax()]
    for _ in range(_RELAXATIONS):
        nearest = _squared_distances(spots, np.concatenate([flags, placed])).argmin(axis=1)
        for number in range(len(flags)):
            own = spots[nearest == number]
            flags[number] = own[
                _squared_distances(own, own.sum(axis=0, keepdims=True) / len(own)).argmin()
            ]
    return symmetry.interleaved(np.concatenate([placed, flags]))


def _squared_distances(points: Points, others: Points) -> Floats:
    across, down = points[:, :1] - others[:, 0], points[:, 1:] - others[:, 1]
    return across * across + down * down


def supply_lines(
    movement: Movement,
    starts: Points,
    teams: Indices,
    flags: Points,
    territories: NDArray[np.int8],
    reached: Mask,
    supply: Supply,
) -> SupplyLines:
    ground, holders = movement.ground, territories[movement.ground.cells_at(flags)]
    times = np.empty((len(starts), *reached.shape), np.float32)
    for team in np.unique(teams):
        players = np.flatnonzero(teams == team)
        bases = np.vstack([starts[players], flags[np.isin(holders, players)]])
        discs = strokes_along(bases[:, None].repeat(2, axis=1), supply.radius, ground.period)
        inside = cover_strokes(np.zeros(reached.shape, np.float32), discs, ground.pixel_grid) >= 0.5
        inside[ground.cells_at(bases)] = True
        times[players] = movement.times_from(np.flatnonzero(inside & reached).astype(np.int32))
    return SupplyLines(holders, times, teams, supply.day_length, reached & ground.dry)
