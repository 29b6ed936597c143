"""Map symmetry: the east half is the west half mirrored, or rotated by 180°."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Mask, Points, Scalar
from playground.core.tiling import Tiling

Kind = Literal["none", "mirror", "rotational"]


@dataclass(frozen=True)
class Symmetry:
    """A place's twin is its image in the other half. With no symmetry, the methods do nothing."""

    kind: Kind
    width: float
    height: float
    wrap: bool

    def __bool__(self) -> bool:
        return self.kind != "none"

    @property
    def copies(self) -> int:
        return 2 if self else 1

    def scaled(self, factor: float) -> Self:
        return replace(self, width=self.width * factor, height=self.height * factor)

    def originals(self, count: int) -> int:
        """How many things to place so that, with their twins, there are at least `count`."""
        return -(-count // self.copies)

    def on_map(self, points: Points) -> Points:
        """On a wrapped map, wrap x into the map's width."""
        if not self.wrap:
            return points
        points = np.array(points, np.float64)
        x = points[..., 0]
        np.mod(x, self.width, out=x, where=(x < 0) | (x > self.width))
        return points

    def flipped(self, grid: NDArray[Scalar]) -> NDArray[Scalar]:
        """For each sample or cell, its twin's value."""
        return grid[:: self._sign(1), :: self._sign(0)]

    def copied(self, grid: NDArray[Scalar]) -> NDArray[Scalar]:
        """The west half, and its exact copy in the east."""
        if not self:
            return grid
        grid, (rows, columns) = grid.copy(), grid.shape[:2]
        # A column of samples on the axis, or on a wrapped map's join, is its own twin.
        for seam in [columns // 2, *[0] * self.wrap] * (columns % 2):
            grid[rows // 2 :, seam] = self.flipped(grid[:, seam, None])[rows // 2 :, 0]
        east = columns - columns // 2
        grid[:, east:] = self.flipped(grid)[:, east:]
        return grid

    def blended(self, field: Field, band: float) -> Field:
        """Like `copied`, but cross-fades the halves within `band` of a seam, to avoid a crease."""
        if not self:
            return field
        own_share = self.own_share(np.linspace(0, self.width, field.shape[1]), band)
        return self.copied(
            field + (self.flipped(field) - field) * (1 - own_share).astype(np.float32)
        )

    def own_share(self, x: Floats, band: float) -> Floats:
        """A smoothstep from 1 in the west half to 0 in the east."""
        along = (self.west_of_seam(x) / band).clip(-1, 1)
        return np.asarray((2 + along * (3 - along * along)) / 4)

    def west_of_seam(self, x: Floats) -> Floats:
        """How far each x lies inside the west half, from the axis or a wrapped map's join."""
        if not self:
            return np.full(np.shape(x), np.inf)
        to_axis = self.width / 2 - x
        to_join = self.width / 2 - abs(to_axis) if self.wrap else np.inf
        return np.asarray(np.sign(to_axis) * np.minimum(abs(to_axis), to_join))

    def west(self, columns: int, margin: float = 0) -> Mask:
        """Which columns of cells lie in the west half, by more than `margin`."""
        return self.west_of_seam((np.arange(columns) + 0.5) * self.width / columns) > margin

    def twin(self, points: Floats) -> Floats:
        """The twins of rows that start with x and y. Their other values stay."""
        twins = np.array(points, np.float64)
        for axis, side in enumerate((self.width, self.height)):
            if self._sign(axis) < 0:
                twins[..., axis] = side - twins[..., axis]
        return twins

    def tie_breaks(self, points: Points) -> Points | float:
        """Tiny offsets, so that twins on a grid line round to cells that are twins too."""
        if not self:
            return 0
        x, y = points[..., 0] - self.width / 2, points[..., 1] - self.height / 2
        is_east = (x > 0) | ((x == 0) & (y > 0) & (self.kind == "rotational"))
        return 1e-9 * np.where(is_east[..., None], self.twin_directions(np.ones(2)), 1)

    def twin_directions(self, directions: Points) -> Points:
        return np.asarray(directions * (self._sign(0), self._sign(1)))

    def doubled(self, points: Floats) -> Floats:
        """The rows, then their twins."""
        return np.concatenate([points, self.twin(points)]) if self else points

    def paired(self, points: Points) -> Points:
        """Each point, followed by its twin."""
        return np.stack([points, self.twin(points)], axis=1).reshape(-1, 2) if self else points

    def spaced(self, points: Points, spacing: float) -> Points:
        """The western points that keep `spacing` from all twins. Earlier points win conflicts."""
        if not self:
            return points
        depth = self.west_of_seam(points[:, 0])
        kept, near = depth > 0, np.flatnonzero((depth > 0) & (depth < spacing))
        twins = self.twin(points[near])
        by_y = np.argsort(twins[:, 1], kind="stable")
        spans = np.searchsorted(twins[by_y, 1], points[near, 1:] + (-spacing, spacing))
        for index, (first, stop) in zip(near, spans, strict=True):
            rivals = by_y[first:stop]
            gaps = abs(twins[rivals] - points[index])
            if self.wrap:
                gaps[:, 0] = np.minimum(gaps[:, 0], self.width - gaps[:, 0])
            too_close = near[rivals][(gaps * gaps).sum(axis=1) < spacing * spacing * (1 + 1e-9)]
            kept[index] = not kept[too_close[too_close <= index]].any()
        return points[kept]

    def twin_tiles(self, tiling: Tiling) -> NDArray[np.intp]:
        """For each tile, its twin's number in reading order. The unit must be a tile's width."""
        if not self:
            return np.arange(tiling.rows * tiling.columns).reshape(tiling.rows, -1)
        x, y = np.moveaxis(self.twin(tiling.centres()), 2, 0)
        return np.asarray(np.ravel_multi_index(tiling.tile_at(x, y), x.shape))

    def _sign(self, axis: int) -> int:
        return -1 if self.kind == "rotational" or (self.kind == "mirror" and axis == 0) else 1
