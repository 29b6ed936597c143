"""Fields round each town: Voronoi parcels, trimmed back from whatever is in their way."""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Mask, Points, read_only
from playground.core.compiling import inlined, kernel
from playground.core.random import Stream, derive, uniform_at
from playground.core.shapes import cover_polygons
from playground.poisson.sampling import poisson_disk
from playground.recipe.settlements import Towns
from playground.terrain.ground import Ground

CROPS = 6
_STEEPEST = 16.0
_CORNERS = 24
# In parcel sizes: the farthest a parcel reaches from its seed, the hedge, and the least area.
_REACH, _HEDGE, _SMALLEST = 0.8, 0.025, 0.22


@dataclass(frozen=True, eq=False)
class Fields:
    parcels: Floats
    """Shape (n, corners, 2): convex polygons, each padded by repeating its last corner."""
    crops: np.ndarray


def lay_fields(
    ground: Ground, outlines: tuple[Points, ...], taken: Mask, towns: Towns, seed: int
) -> Fields:
    """`outlines` are the towns that have houses."""
    arable = ground.dry & ground.no_steeper_than(_STEEPEST) & ~taken
    arable &= ground.symmetry.west(arable.shape[1])
    belt = np.zeros(arable.shape, np.float32)
    for outline in outlines if towns.field_reach else ():
        cover_polygons(belt, outline[None], ground.frame, towns.field_reach)
    key, size = derive(seed, Stream.FIELDS), max(towns.parcel_size, 2 * ground.spacing)
    seeds = poisson_disk(*ground.extent, size, seed=int(key), mask=arable & (belt > 0.5))
    seeds = seeds[np.argsort(seeds[:, 1], kind="stable")]

    parcels = np.empty((len(seeds), _CORNERS, 2))
    scratch = np.empty((2, _CORNERS + 1, 2))
    _trim_parcels(
        seeds / ground.spacing, size / ground.spacing, read_only(arable), scratch, parcels
    )
    parcels *= ground.spacing
    x, y = np.moveaxis(parcels - seeds[:, None], 2, 0)
    areas = (x * np.roll(y, -1, axis=1) - y * np.roll(x, -1, axis=1)).sum(axis=1) / 2
    kept = areas >= _SMALLEST * size * size
    crops = (uniform_at(key, seeds[kept]) * CROPS).astype(np.uint8)
    return Fields(ground.symmetry.doubled(parcels[kept]), np.tile(crops, ground.symmetry.copies))


@kernel
def _trim_parcels(
    seeds: Points, size: float, arable: Mask, scratch: Floats, parcels: Floats
) -> None:
    """In cells. Seeds come from north to south, so neighbours lie close in the list."""
    reach, first = _REACH * size, 0
    for index in range(len(seeds)):
        x, y, corners = seeds[index, 0], seeds[index, 1], 4
        for corner in range(4):
            scratch[0, corner, 0] = reach * (1 if corner in (1, 2) else -1)
            scratch[0, corner, 1] = reach * (1 if corner > 1 else -1)
        # Turned at random, or the parcels on the outside would all line up with the map.
        slant = 2 * (x * 7 % 1) - 1
        cosine, sine = (1 - slant * slant) / (1 + slant * slant), 2 * slant / (1 + slant * slant)
        for corner in range(4):
            east, south = scratch[0, corner, 0] * 0.8, scratch[0, corner, 1] * 0.8
            scratch[0, corner, 0], scratch[0, corner, 1] = (
                east * cosine - south * sine,
                east * sine + south * cosine,
            )

        while seeds[first, 1] < y - 3 * reach:
            first += 1
        for other in range(first, len(seeds)):
            east, south = seeds[other, 0] - x, seeds[other, 1] - y
            if south > 3 * reach:
                break
            if other != index and abs(east) < 3 * reach:
                distance = math.sqrt(east * east + south * south)
                corners = _clip(
                    scratch,
                    corners,
                    east / distance,
                    south / distance,
                    distance / 2 - _HEDGE * size,
                )
        span = int(1.2 * reach) + 2
        for row in range(int(y) - span, int(y) + span + 1):
            for column in range(int(x) - span, int(x) + span + 1):
                if not (
                    0 <= row < arable.shape[0]
                    and 0 <= column < arable.shape[1]
                    and arable[row, column]
                ):
                    east, south = column + 0.5 - x, row + 0.5 - y
                    distance = math.sqrt(east * east + south * south)
                    east, south = east / distance, south / distance
                    corners = _clip(
                        scratch,
                        corners,
                        east,
                        south,
                        distance - (abs(east) + abs(south)) / 2 - 1e-6,
                    )
        for corner in range(_CORNERS):
            kept = scratch[0, min(corner, corners - 1)]
            parcels[index, corner, 0] = x + (kept[0] if corners else 0)
            parcels[index, corner, 1] = y + (kept[1] if corners else 0)


@inlined
def _clip(scratch: Floats, corners: int, east: float, south: float, limit: float) -> int:
    """Cut off what lies beyond `limit` in a direction. Gives the corners left; 0 for too many."""
    polygon, result, count = scratch[0], scratch[1], 0
    for corner in range(corners):
        start, end = polygon[corner], polygon[(corner + 1) % corners]
        before, after = (
            start[0] * east + start[1] * south - limit,
            end[0] * east + end[1] * south - limit,
        )
        if before <= 0 and count <= _CORNERS:
            result[count, 0], result[count, 1] = start[0], start[1]
            count += 1
        if (before <= 0) != (after <= 0) and count <= _CORNERS:
            along = before / (before - after)
            result[count, 0] = start[0] + along * (end[0] - start[0])
            result[count, 1] = start[1] + along * (end[1] - start[1])
            count += 1
    for corner in range(count):
        polygon[corner, 0], polygon[corner, 1] = result[corner, 0], result[corner, 1]
    return count if count <= _CORNERS else 0
