"""Forests: where they grow, and their trees."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Mask, Points
from playground.core.random import Stream, derive, uniform_at
from playground.core.shapes import lengths, raise_under, strokes_along
from playground.core.symmetry import Symmetry
from playground.core.tiling import Tiling
from playground.poisson.sampling import poisson_disk
from playground.recipe import masks
from playground.recipe.places import Forest
from playground.recipe.water import TREE_LINE
from playground.terrain.ground import Ground, at_cells
from playground.terrain.noise import WORKING_SIZE, noise

SPECIES = ("oak", "pine", "birch")
OAK, PINE, BIRCH = range(3)
# Below this density trees would stand alone, far from any wood.
_THINNEST = 0.07
_EDGE = 0.3
# The density that the brush plants within each share of its radius.
_PLANTED = ((1, 0.25), (0.85, 0.55), (0.7, 1))
# With the usual tree line, pines take over at about this height.
_PINE_LINE = 0.46
_TALLNESS = np.array([2.5, 3.8, 3.3])


@dataclass(frozen=True, eq=False)
class Trees:
    """In the order placed."""

    points: Points
    species: NDArray[np.uint8]
    sizes: Floats
    """Each crown's radius in metres."""
    rotations: Floats

    @property
    def heights(self) -> Floats:
        return np.asarray(self.sizes * _TALLNESS[self.species])


def plant_trees(
    ground: Ground,
    moisture: Field,
    taken: Mask,
    tiling: Tiling,
    forest: Forest,
    tree_line: float,
    seed: int,
) -> Trees:
    """Poisson-spaced trees, as dense as the woods, the picture or the brush ask, on free ground."""
    key = derive(seed, Stream.FOREST)
    free = ground.dry & ground.no_steeper_than(forest.max_slope) & ~taken
    symmetry, tile_width = ground.symmetry, WORKING_SIZE * ground.spacing
    patches = at_cells(
        symmetry.blended(noise(derive(key, 1), tiling, 0.6, breadth=0.5), tile_width)
    )
    if forest.mask:
        density = _pictured(forest, free.shape)
    else:
        density = _woodland(ground, at_cells(moisture), patches, free, forest.coverage, tree_line)
    _paint(density, tiling, symmetry.scaled(1 / tile_width), forest)
    if not forest.mask:
        density *= free

    width, height = ground.extent
    points = poisson_disk(
        width,
        height,
        forest.radius,
        seed=int(key),
        mask=density,
        method=forest.method,
        wrap=tiling.wrap and forest.radius <= width,
        tries=forest.tries,
    )
    if forest.mask:
        points = points[free[ground.cells_at(points)]]
    return _grow(
        symmetry.spaced(points, forest.radius), ground, moisture, forest, tree_line, derive(key, 2)
    )


def _woodland(
    ground: Ground, moisture: Field, patches: Field, free: Mask, coverage: float, tree_line: float
) -> Field:
    """Woods take the best part of the free ground: moist, gently sloping, below the tree line."""
    if coverage == 0 or not free.any():
        return np.zeros(free.shape, np.float32)
    above_tree_line = np.maximum(at_cells(ground.heights) - tree_line, 0)
    liking = (
        0.5 * patches
        + 0.4 * moisture
        + 0.7 * np.minimum(ground.gradient, 0.3)
        - 4 * above_tree_line
    )
    worst = np.quantile(liking[free], 1 - coverage, method="lower")
    # As woods close over the last of the land, they have no edge left to thin toward.
    depth = np.clip((liking - worst) / _EDGE + max(5 * coverage - 4, 0), 0, 1)
    return np.where(liking >= worst, np.maximum(depth, _THINNEST), 0).astype(np.float32)


def _pictured(forest: Forest, least_shape: tuple[int, ...]) -> Field:
    """The picture's density, repeated up to the working grid's detail so that it can be painted."""
    density = masks.density(forest.mask, forest.invert_mask)
    for axis, least in enumerate(least_shape if forest.strokes else ()):
        density = density.repeat(-(-least // density.shape[axis]), axis)
    return np.ascontiguousarray(density)


def _paint(density: Field, tiling: Tiling, symmetry: Symmetry, forest: Forest) -> None:
    """A planted wood thins toward its edge. Clearing and erasing take every pixel touched."""
    rows, columns = density.shape
    frame = 0, 0, tiling.width / columns, tiling.height / rows
    period, natural = tiling.width if tiling.wrap else 0, density.copy()
    brushed, half_diagonal = np.zeros_like(density), math.hypot(*frame[2:]) / 2
    for stroke in forest.strokes:
        path = np.array([stroke.path[0], *stroke.path])
        # A wide brush hides the small wiggles of its path, and each point costs its whole disc.
        marks = lengths(np.diff(path, axis=0)).cumsum() // (stroke.radius / 4)
        paths = symmetry.doubled(
            np.vstack([path[1:][np.diff(marks, prepend=-1) > 0], path[-1:]])[None]
        )
        if stroke.paint == "forest":
            for size, level in _PLANTED:
                reach = size * stroke.radius + (half_diagonal - frame[2] / 2)
                raise_under(density, strokes_along(paths, reach, period), frame, level)
            continue
        reach = stroke.radius + half_diagonal
        raise_under(brushed, strokes_along(paths, reach, period), frame, 1)
        # Only the stroke's own rows are read, so that many strokes stay cheap.
        top, bottom = paths[..., 1].min() - reach, paths[..., 1].max() + reach
        near = slice(max(int(top / frame[3]), 0), max(int(bottom / frame[3]) + 1, 0))
        np.copyto(density[near], natural[near] * (stroke.paint == "erase"), where=brushed[near] > 0)
        brushed[near] = 0


def _grow(
    points: Points,
    ground: Ground,
    moisture: Field,
    forest: Forest,
    tree_line: float,
    key: np.uint32,
) -> Trees:
    """Pines take the heights and birches the damp. Chances go by position, so they stay put."""
    cells, radius = ground.cells_at(points), forest.radius
    kind, size, turn = (uniform_at(derive(key, use), points / radius) for use in range(3))
    is_high = ground.heights[cells] + 0.09 * kind > _PINE_LINE + (tree_line - TREE_LINE)
    is_damp = moisture[cells] - 1.2 * kind > 0.4
    species = np.where(is_high, PINE, np.where(is_damp, BIRCH, OAK)).astype(np.uint8)
    crown = min(0.62 * radius, forest.largest_crown) * np.array([1, 0.85, 0.8])
    sizes, copies = crown[species] * (0.72 + 0.42 * size), ground.symmetry.copies
    traits = species.repeat(copies), sizes.repeat(copies), (360 * turn).repeat(copies)
    return Trees(ground.symmetry.paired(points), *traits)
