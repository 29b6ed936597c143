"""Farmland around each town: rectangles or Voronoi parcels, clipped to the arable ground."""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Mask, Points, read_only
from playground.core.compiling import inlined, kernel
from playground.core.random import Key, Stream, derive, uniform_at, uniform_grid
from playground.core.rasterising import cover_polygons
from playground.core.shapes import lengths, on_circle, perpendicular, polygon_distances
from playground.generators.poisson.sampling import poisson_disk
from playground.generators.symmetric_grids import in_every_copy
from playground.generators.terrain.ground import Ground
from playground.recipe.sections.settlements import Towns

CROPS = 6
_STEEPEST = 16.0
_CORNERS = 24
# In parcel sizes: the farthest a parcel reaches from its seed, the hedge, and the least area.
_REACH, _HEDGE, _SMALLEST = 0.8, 0.025, 0.22
# Also in parcel sizes: a rectangle's mean length along its row, and the jitter of its ends.
_LENGTH, _JITTER = 1.1, 0.55
_HALF_DIAGONAL = math.sqrt(1 + (_LENGTH * (1 + _JITTER)) * (_LENGTH * (1 + _JITTER))) / 2


@dataclass(frozen=True, eq=False)
class Farmland:
    parcels: Floats
    """Shape (n, corners, 2): convex polygons, each padded by repeating its last corner."""
    crops: np.ndarray
    is_hedged: bool

    @property
    def hedges(self) -> Floats:
        """Shape (n, 2, 2): the ends of each side of each parcel, if they are hedged."""
        parcels = self.parcels[: len(self.parcels) * self.is_hedged]
        sides = np.stack([parcels, np.roll(parcels, 1, axis=1)], axis=2).reshape(-1, 2, 2)
        return np.asarray(sides[(sides[:, 0] != sides[:, 1]).any(axis=1)])


def lay_farmland(
    ground: Ground, outlines: tuple[Points, ...], taken: Mask, towns: Towns, seed: int
) -> Farmland:
    """`outlines` are the towns that have houses."""
    arable = ground.dry & ground.no_steeper_than(_STEEPEST) & ~taken
    symmetry = ground.symmetry
    arable = in_every_copy(arable, symmetry) & symmetry.cells_in_part(arable.shape)
    belt = np.zeros(arable.shape, np.float32)
    for outline in outlines if towns.field_reach else ():
        cover_polygons(belt, outline[None], ground.pixel_grid, towns.field_reach)
    key, size = derive(seed, Stream.FIELDS), max(towns.parcel_size, 2 * ground.spacing)
    allowed, is_patchwork = arable & (belt > 0.5), towns.farmland == "patchwork"
    if is_patchwork:
        seeds, rectangles = _rectangles(ground, outlines, allowed, towns.field_reach, size, key)
    else:
        seeds = poisson_disk(*ground.extent, size, seed=int(key), mask=allowed)
        seeds, rectangles = seeds[np.argsort(seeds[:, 1], kind="stable")], np.empty((0, 4, 2))

    parcels = np.empty((len(seeds), _CORNERS, 2))
    scratch = np.empty((2, _CORNERS + 1, 2))
    cell = ground.spacing
    _trim_parcels(seeds / cell, rectangles / cell, size / cell, read_only(arable), scratch, parcels)
    parcels *= ground.spacing
    x, y = np.moveaxis(parcels - seeds[:, None], 2, 0)
    areas = (x * np.roll(y, -1, axis=1) - y * np.roll(x, -1, axis=1)).sum(axis=1) / 2
    kept = areas >= _SMALLEST * size * size
    crops = (uniform_at(key, seeds[kept]) * CROPS).astype(np.uint8)
    return Farmland(symmetry.repeated(parcels[kept]), np.tile(crops, symmetry.copies), is_patchwork)


def _rectangles(
    ground: Ground, outlines: tuple[Points, ...], allowed: Mask, reach: float, size: float, key: Key
) -> tuple[Points, Floats]:
    """Their centres, and their corners relative to those. Each town has its own direction."""
    seeds, corners = [np.empty((0, 2))], [np.empty((0, 4, 2))]
    for number, outline in enumerate(outlines):
        low, high = np.clip(
            [outline.min(axis=0) - reach, outline.max(axis=0) + reach], 0, ground.extent
        )
        rows = int(lengths(high - low) / size) + 2
        draws = uniform_grid(derive(key, number), rows, rows + 2).astype(np.float64)
        along = on_circle(draws[0, -1:])[0]
        cuts = (np.arange(rows + 1) - rows / 2 + _JITTER * draws[:, :-1]) * _LENGTH
        across = np.broadcast_to((np.arange(rows) - rows / 2)[:, None], (rows, rows))
        axes = size * np.array([along, perpendicular(along)])
        middles = (low + high) / 2 + _matmul(
            np.dstack([cuts[:, 1:] + cuts[:, :-1], 2 * across]) / 2, axes
        )
        halves = np.dstack([np.diff(cuts), np.ones((rows, rows))]) / 2 - _HEDGE
        is_kept = ((middles > low) & (middles < high)).all(axis=2)
        is_kept &= allowed[ground.cells_at(middles)]
        middles, halves = middles[is_kept], halves[is_kept]
        is_kept = polygon_distances(middles, outline) <= reach
        for earlier in outlines[:number]:
            apart = reach + 2 * _HALF_DIAGONAL * size
            if np.maximum(earlier.min(axis=0) - high, low - earlier.max(axis=0)).max() < apart:
                is_kept &= polygon_distances(middles, earlier) > apart
        seeds.append(middles[is_kept])
        corners.append(_matmul(halves[is_kept, None] * [(-1, -1), (1, -1), (1, 1), (-1, 1)], axes))
    return np.concatenate(seeds), np.concatenate(corners)


def _matmul(amounts: Floats, axes: Floats) -> Points:
    """`amounts @ axes`, written out because BLAS could round differently on another machine."""
    return np.asarray(amounts[..., :1] * axes[0] + amounts[..., 1:] * axes[1])


@kernel
def _trim_parcels(
    seeds: Points, rectangles: Floats, size: float, arable: Mask, scratch: Floats, parcels: Floats
) -> None:
    """In cells. With no rectangles, each parcel starts as its seed's Voronoi cell."""
    first = 0
    for index in range(len(seeds)):
        x, y, corners = seeds[index, 0], seeds[index, 1], 4
        if len(rectangles):
            for corner in range(4):
                scratch[0, corner, 0], scratch[0, corner, 1] = rectangles[index, corner]
            span = int(_HALF_DIAGONAL * size) + 2
        else:
            while seeds[first, 1] < y - 3 * (_REACH * size):
                first += 1
            corners = _voronoi_cell(seeds[first:], index - first, size, scratch)
            span = int(1.2 * (_REACH * size)) + 2
        for row in range(int(y) - span, int(y) + span + 1):
            for column in range(int(x) - span, int(x) + span + 1):
                is_on_map = 0 <= row < arable.shape[0] and 0 <= column < arable.shape[1]
                if not (is_on_map and arable[row, column]):
                    east, south = column + 0.5 - x, row + 0.5 - y
                    distance = math.sqrt(east * east + south * south)
                    east, south = east / distance, south / distance
                    limit = distance - (abs(east) + abs(south)) / 2 - 1e-6
                    corners = _clip(scratch, corners, east, south, limit)
        for corner in range(_CORNERS):
            kept = scratch[0, min(corner, corners - 1)]
            parcels[index, corner, 0] = x + (kept[0] if corners else 0)
            parcels[index, corner, 1] = y + (kept[1] if corners else 0)


@inlined
def _voronoi_cell(seeds: Points, index: int, size: float, scratch: Floats) -> int:
    """Returns the number of corners. Seeds are sorted by y, so neighbours are near in the list."""
    x, y, reach, corners = seeds[index, 0], seeds[index, 1], _REACH * size, 4
    # Turned at random, or the parcels on the outside would all line up with the map.
    slant = 2 * (x * 7 % 1) - 1
    cosine, sine = (1 - slant * slant) / (1 + slant * slant), 2 * slant / (1 + slant * slant)
    for corner in range(4):
        east = reach * (1 if corner in (1, 2) else -1) * 0.8
        south = reach * (1 if corner > 1 else -1) * 0.8
        scratch[0, corner, 0] = east * cosine - south * sine
        scratch[0, corner, 1] = east * sine + south * cosine
    for other in range(len(seeds)):
        east, south = seeds[other, 0] - x, seeds[other, 1] - y
        if south > 3 * reach:
            break
        if other != index and abs(east) < 3 * reach:
            distance = math.sqrt(east * east + south * south)
            limit = distance / 2 - _HEDGE * size
            corners = _clip(scratch, corners, east / distance, south / distance, limit)
    return corners


@inlined
def _clip(scratch: Floats, corners: int, east: float, south: float, limit: float) -> int:
    """Clip to a half-plane (Sutherland–Hodgman). Returns the corners left, or 0 on overflow."""
    polygon, result, count = scratch[0], scratch[1], 0
    for corner in range(corners):
        start, end = polygon[corner], polygon[(corner + 1) % corners]
        before = start[0] * east + start[1] * south - limit
        after = end[0] * east + end[1] * south - limit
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
