"""Where dungeons meet the map."""

import math

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.random import Stream, derive, uniform_grid
from playground.core.shapes import lengths, nearest_strokes
from playground.generators.terrain.ground import Ground

_STEEPEST = 35.0
_CANDIDATES = 2048
# If no reachable spot is this far from the others, an unreachable one is used.
_MIN_CELLS_APART = 4
# In multiples of its room: the steps that an entrance may take aside, the shortest first.
_STEPS = np.argwhere(np.ones((19, 19))) / 3 - 3
_STEPS = _STEPS[np.argsort(lengths(_STEPS), kind="stable")]


def place_entrances(ground: Ground, taken: Mask, reachable: Mask, count: int, seed: int) -> Points:
    """Spread entrances over free, dry ground within reach, or else over the best that there is.

    Each is the first of a fixed list of random spots that keeps its distance from the others,
    so an entrance stays put while the sliders reshape the land around it.
    """
    if count == 0:
        return np.empty((0, 2))
    symmetry = ground.symmetry
    count = symmetry.originals(count)
    draws = uniform_grid(derive(seed, Stream.ENTRANCES), _CANDIDATES, 2)
    spots = (0.06 + 0.88 * draws.astype(np.float64)) * symmetry.corner
    spots = spots[symmetry.depth(spots) > 0.05 * symmetry.corner.min()]
    free = _fit_cells(ground) & ~taken
    is_dry = ground.at_every_twin(ground.dry, spots)
    choices = [is_dry & free[ground.cells_at(spots)], is_dry]
    enough = [fit for fit in choices if fit.sum() >= count]
    spots = spots[enough[0]] if enough else _highest_cells(ground, count)

    area = math.prod(ground.extent) / symmetry.copies
    apart = 0.35 * area * max(float(ground.dry.mean()), 0.01) / count
    nearest = np.full(len(spots), np.inf)
    chosen, in_reach = [], ground.at_every_twin(reachable, spots)
    for _ in range(count):
        preferred = in_reach & (nearest >= (_MIN_CELLS_APART * ground.spacing) ** 2)
        room = np.minimum(nearest, apart)
        chosen.append(spots[(room * preferred if preferred.any() else room).argmax()])
        nearest = np.minimum(nearest, ((spots - chosen[-1]) ** 2).sum(axis=1))
    return symmetry.interleaved(np.array(chosen))


def with_room(ground: Ground, entrances: Points, free: Mask, things: Floats, room: float) -> Points:
    """Each moves to the nearest free spot that is `room` from these discs, or else the clearest."""
    tries = entrances[:: ground.symmetry.copies, None] + room * _STEPS
    gaps, _ = nearest_strokes(tries.reshape(-1, 2), things, room)
    # Rounded, so that a rescaled map chooses the same spot.
    gaps = (gaps / room).clip(max=1).round(6).reshape(tries.shape[:2])
    is_fit = ground.holds(tries) & ground.at_every_twin(_fit_cells(ground) & free, tries)
    is_fit[:, 0] = True
    best = np.where(is_fit, gaps, -np.inf).argmax(axis=1)
    return ground.symmetry.interleaved(tries[np.arange(len(tries)), best])


def _fit_cells(ground: Ground) -> Mask:
    return ground.dry & ground.no_steeper_than(_STEEPEST)


def _highest_cells(ground: Ground, count: int) -> Points:
    """For a flooded map: the centres of its few dry cells, then of the shallowest ones."""
    order = np.lexsort((-ground.heights[:-1, :-1].ravel(), ~ground.dry.ravel()))
    order = order[ground.symmetry.cells_in_part(ground.dry.shape).take(order)]
    return ground.middles(order[: max(count, int(ground.dry.flat[order].sum()))])
