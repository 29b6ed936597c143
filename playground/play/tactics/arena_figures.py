"""What a designer asks of an arena, measured on the finished map."""

import math

import numpy as np

from playground.core.arrays import Field, Indices, Mask, Points
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.distances import distances_to
from playground.generators.terrain.ground import Ground, any_corner, at_cells
from playground.generators.terrain.smoothing import smooth
from playground.play.tactics.movement import Movement
from playground.play.tactics.teams import are_allies

# Ground lies beyond a natural's choke if it is this many times as far from it as the main is.
_BEYOND_CHOKE = 1.4
# In cells: the least step between two levels, the widest gap within one lane, and the least lane.
_LEVEL_STEP, _LANE_GAP, _LEAST_LANE = 1.5, 2, 3
_FLAT = 1.0


def nearest_rivals(
    ground: Ground, starts: Points, teams: Indices, times: Field
) -> tuple[int, int] | None:
    """The two enemies with the quickest way between them, if any have one."""
    between = times.reshape(len(starts), -1)[:, ground.numbers_at(starts)]
    between = np.where(are_allies(teams), np.inf, between)
    if not np.isfinite(between).any():
        return None
    one, other = divmod(int(between.argmin()), len(starts))
    return one, other


def count_lanes(
    times: Field, sides: Indices, rivals: tuple[int, int], cliffs: Mask, wrap: bool
) -> int:
    """The separate stretches of the line on which two sides meet, before any other arrives."""
    one, other = (times[sides == sides[player]].min(axis=0) for player in rivals)
    is_theirs = np.isfinite(one) & (np.minimum(one, other) <= 1.02 * times.min(axis=0))
    near, far = (_grown(is_theirs & side, 1) for side in (one < other, one >= other))
    line = near & far & is_theirs
    # A small obstacle does not part two lanes, but a cliff does, however thin it is.
    stretches = label_regions(_grown(line, _LANE_GAP) & ~cliffs, wrap)[line]
    # The line is two cells thick.
    return int((np.bincount(stretches) >= 2 * _LEAST_LANE).sum())


def _grown(cells: Mask, reach: int) -> Mask:
    return np.asarray(smooth(cells, reach) > 1e-3)


def choke_width(movement: Movement, natural: Points, main: Points) -> float:
    """In metres: that of the widest unit that can leave a natural, other than toward its main."""
    ground, passable = movement.ground, movement.passable
    room = at_cells(distances_to(_corners_of(~passable), ground.wrap))
    middles = ground.middles(np.arange(passable.size))
    from_natural, from_main = (ground.distances(at, middles) for at in (natural, main))
    is_beyond = (from_natural > _BEYOND_CHOKE * ground.distances(natural, main[None])) & (
        from_main > from_natural
    )
    home, low, high = ground.numbers_at(natural), 0.0, float(room.max())
    while high - low > 0.1:
        regions = label_regions(room > (middle := (low + high) / 2), ground.wrap).ravel()
        gets_out = regions[home] and (regions[is_beyond] == regions[home]).any()
        low, high = (middle, high) if gets_out else (low, middle)
    return round((2 * low + 1) * ground.spacing, 3) if low else math.nan


def _corners_of(cells: Mask) -> Mask:
    return any_corner(np.pad(cells, 1))


def count_levels(ground: Ground, reachable: Mask, height_scale: float) -> int:
    """The levels of flat ground above the lowest, that players can reach."""
    heights = at_cells(ground.heights)[reachable & ground.dry & ground.no_steeper_than(_FLAT)]
    return int((np.diff(np.sort(heights)) * height_scale > _LEVEL_STEP * ground.spacing).sum())
