"""Where the travel model lets units go, as a navigation mesh and as blockers for bodies."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, Mask, Points
from playground.core.cancelling import checkpoint
from playground.core.lazy import cached_property
from playground.core.shapes import lengths
from playground.exporters.content.landscape import Landscape
from playground.exporters.level.simplifying import MOST_CELLS, simplified
from playground.generators.terrain.ground import any_corner, greatest_corner, least_corner
from playground.scene.meshes import Mesh, flat_mesh, smooth_mesh
from playground.scene.scenery import decks

MOST_NAVIGATED = 2048**2
"""Cells of the working grid, which is 128 tiles each way."""
AGENT_RADIUS = 0.5
"""In metres. The walls stand this far back, so that an agent's middle can reach the mesh's edge."""
# In cells: how far the mesh may be above or below a corner of one.
_TOLERANCE = 1 / 6
# In metres: how far the walls reach past the lowest and the highest ground.
_WALL = 20.0
# In metres: how far under the ground a floor's edge lies, so that it makes no step.
_BURIED = 0.3
# In cells, along a wrapped map's join.
_BETWEEN_LINKS = 8
# The four cells round a corner as (column, row) from it, clockwise from the north-west.
_AROUND = np.array([(-1, -1), (0, -1), (0, 0), (-1, 0)])


@dataclass(frozen=True, eq=False)
class Navigation:
    """In a level's axes, on the corners of the working grid's cells."""

    landscape: Landscape

    @cached_property
    def mesh(self) -> Mesh:
        """It covers the open cells. Outer corners are cut off, since no shortest path uses them."""
        corners, faces = self.triangles
        return smooth_mesh(self._placed(corners), faces)

    @cached_property
    def triangles(self) -> tuple[NDArray[np.int64], Indices]:
        """The mesh's vertices as (column, row), and its faces."""
        rows, columns = self._is_open.shape
        parts = [
            self._triangulate(left, top)
            for top in range(0, rows, MOST_CELLS)
            for left in range(0, columns, MOST_CELLS)
        ]
        used, faces = np.unique(np.vstack(parts) @ (1, columns + 1), return_inverse=True)
        corners = np.column_stack(np.divmod(used, columns + 1)[::-1])
        return corners, faces.reshape(-1, 3).astype(np.int32)

    @cached_property
    def blockers(self) -> Mesh:
        """The walls and floors that keep a physics body on the navigation mesh."""
        return Mesh.joined([self.walls, self.floors])

    @cached_property
    def floors(self) -> Mesh:
        """Under the mesh wherever that is off the ground. Level cells in a row make one sheet."""
        is_raised = self._heights > self._ground
        heights = np.where(is_raised, self._heights, self._ground - _BURIED)
        is_floor = any_corner(is_raised)
        is_level = is_floor & (least_corner(heights) == greatest_corner(heights))
        joins = is_level[:, 1:] & is_level[:, :-1]
        rows, firsts = np.nonzero(is_floor & ~np.pad(joins, ((0, 0), (1, 0))))
        _, lasts = np.nonzero(is_floor & ~np.pad(joins, ((0, 0), (0, 1))))
        x = np.column_stack([firsts, firsts, lasts + 1, lasts + 1])
        z, cell = rows[:, None] + (0, 1, 1, 0), self._cell
        return flat_mesh(np.dstack([x * cell, heights[z, x], z * cell]))

    @cached_property
    def walls(self) -> Mesh:
        """They face the open ground, and come from marching squares round each corner."""
        rows, columns = np.nonzero(self._around.any(axis=2) & ~self._around.all(axis=2))
        around, corners = self._around[rows, columns], np.column_stack([columns, rows])
        # Going clockwise round a corner, a wall begins where open ground ends.
        which, last = np.nonzero(around & ~np.roll(around, -1, axis=1))
        before = np.take_along_axis(around[which], (last[:, None] - np.arange(4)) % 4, axis=1)
        first = last + 1 - before.argmin(axis=1)
        reach = 0.5 + min(AGENT_RADIUS / self._cell, 0.25)
        ends = [
            corners[which] + 0.5 + (1 - reach) * _AROUND[cell % 4] + reach * _AROUND[closed % 4]
            for cell, closed in ((last, last + 1), (first, first - 1))
        ]
        # Walls that meet share a post, which has a vertex at its top and one at its foot.
        posts, numbers = np.unique(np.stack(ends, axis=1) @ (1, 1j), return_inverse=True)
        x, z = posts.real * self._cell, posts.imag * self._cell
        # Any lower, and a leap down a hill would clear them.
        low, high = self.landscape.height_range
        levels = max(high, self._heights.max()) + _WALL, low - _WALL
        vertices = np.vstack([np.column_stack([x, np.full(len(x), y), z]) for y in levels])
        tops = numbers.reshape(-1, 2)
        sides = np.hstack([tops, tops[:, ::-1] + len(posts)])
        return smooth_mesh(vertices, sides[:, [1, 0, 3, 1, 3, 2]].reshape(-1, 3))

    @cached_property
    def links(self) -> Floats:
        """Shape (n, 2, 3): places on a wrapped map's two edges that are one step apart."""
        is_open, last = self._is_open, self._is_open.shape[1]
        joins = is_open[:, 0] & is_open[:, -1] & self.landscape.world.ground.wrap
        starts = joins & ~np.append(False, joins[:-1])
        rows = np.flatnonzero(starts | joins & (np.arange(len(joins)) % _BETWEEN_LINKS == 0))
        cells = np.stack([np.column_stack([0 * rows + each, rows]) for each in (0, last - 1)], 1)
        return np.asarray(self._placed(cells[:, :, None] + _AROUND + 1).mean(axis=2))

    @property
    def _cell(self) -> float:
        return self.landscape.world.pipeline.cell_width

    @cached_property
    def _is_open(self) -> Mask:
        return self.landscape.world.movement.passable

    @cached_property
    def _around(self) -> Mask:
        """For each corner, which of the cells round it are open."""
        padded, (rows, columns) = np.pad(self._is_open, 1), self._is_open.shape
        return np.dstack(
            [padded[y : y + rows + 1, x : x + columns + 1] for x, y in (_AROUND + 1).tolist()]
        )

    @cached_property
    def _outline(self) -> Mask:
        """The corners that the mesh must have. A cell with one outer corner is cut across."""
        counts = self._around.sum(axis=2, dtype=np.uint8)
        is_outer = (counts == 1).astype(np.uint8)
        pairs = is_outer[1:] + is_outer[:-1]
        is_end = self._is_open & (pairs[:, 1:] + pairs[:, :-1] > 1)
        return np.asarray(np.where(is_outer, any_corner(np.pad(is_end, 1)), counts % 4 > 0))

    @cached_property
    def _ground(self) -> Field:
        """The height of each corner, found a row at a time to save memory."""
        (rows, columns), cell = self._is_open.shape, self._cell
        heights = np.empty((rows + 1, columns + 1), np.float32)
        for row, line in enumerate(heights):
            points = np.column_stack([np.arange(columns + 1), np.full(columns + 1, row)])
            line[:] = self.landscape.elevation(points * cell)
        return heights

    @cached_property
    def _heights(self) -> Field:
        """At each corner: of the ground, or of the bridge, water or ice that is crossed there."""
        world, heights = self.landscape.world, self._ground.copy()
        afloat = any_corner(np.pad(self._is_open & world.movement.at_sea, 1))
        water = world.pipeline.land.waters.level * world.height_scale
        np.maximum(heights, water, out=heights, where=afloat)
        for ends, levels, half_width in zip(*decks(world.pipeline), strict=True):
            _lay_deck(heights, ends / self._cell, levels, half_width / self._cell)
        return heights

    def _placed(self, corners: np.ndarray) -> Floats:
        x, z = np.moveaxis(corners, -1, 0)
        return np.stack([x * self._cell, self._heights[z, x], z * self._cell], axis=-1)

    def _triangulate(self, left: int, top: int) -> NDArray[np.int64]:
        """Shape (n, 3, 2). With all of the outline's corners, no Delaunay triangle crosses it."""
        checkpoint()
        cut = slice(top, top + MOST_CELLS + 1), slice(left, left + MOST_CELLS + 1)
        heights, outline = self._heights[cut], self._outline[cut]
        allowed = np.float32(_TOLERANCE * self._cell)
        tolerances = np.where(self._around[cut].all(axis=2), allowed, np.float32(np.inf))
        rows, columns = np.nonzero(outline)
        pinned = np.column_stack([columns, rows, heights[outline]])
        vertices, faces = simplified(heights, tolerances, pinned)
        triangles = vertices[faces[:, ::-1], :2].astype(np.int64) + np.array([left, top])
        # A middle may lie on the side of a cell, so the cells on both sides must be open.
        thirds = triangles.sum(axis=1)
        x, z = np.moveaxis((thirds[:, None] + _AROUND) // 3, 2, 0)
        return np.asarray(triangles[self._is_open[z, x].all(axis=1)])


def navigation_of(landscape: Landscape) -> Navigation | None:
    """None if the map is past the limit, or no one can stand anywhere on it."""
    world = landscape.world
    has_one = world.ground.dry.size <= MOST_NAVIGATED and world.movement.passable.any()
    return Navigation(landscape) if has_one else None


def why_no_navigation(landscape: Landscape) -> str:
    if (cells := landscape.world.ground.dry.size) > MOST_NAVIGATED:
        return (
            f"There is no navigation mesh, and there are no blockers: the map has {cells:,} cells, "
            f"and they take {MOST_NAVIGATED:,}. walkable.png says where units can go."
        )
    return "There is no navigation mesh, and there are no blockers: no ground can be crossed."


def _lay_deck(heights: Field, ends: Points, levels: Floats, reach: float) -> None:
    """Raise the corners on a bridge to its deck, and those a cell to either side. All in cells."""
    reach += 1
    low = np.maximum(ends.min(axis=0) - reach, 0).astype(int)
    high = (ends.max(axis=0) + reach + 1).astype(int)
    near = heights[low[1] : high[1], low[0] : high[0]]
    offsets = np.moveaxis(np.indices(near.shape)[::-1], 0, 2) + low - ends[0]
    span = ends[1] - ends[0]
    along = offsets @ span / (span @ span)
    is_on = (along >= 0) & (along <= 1) & (lengths(offsets - along[..., None] * span) <= reach)
    np.maximum(near, np.interp(along, (0, 1), levels), out=near, where=is_on)
