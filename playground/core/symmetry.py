"""Map symmetry: a list of transforms about one centre, and the part of the map that they copy.

A place's images under the transforms are the place itself and its *twins*. Of those, the
*original* is the one farthest west, or failing that farthest north. The originals make up the part.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Mask, Points
from playground.core.lazy import cached_property
from playground.core.tiling import HEX_PITCH, Tiling

Kind = Literal[
    "none",
    "mirror",
    "rotational",
    "diagonal",
    "mirror-both",
    "rotational-3",
    "rotational-4",
    "rotational-6",
]
Matrix = tuple[tuple[float, float], tuple[float, float]]

_HALF_ROOT_3 = math.sqrt(3) / 2
# Of each multiple of 30°. `math.cos` may round differently on another machine.
_COSINES = [
    way * each for way in (1, -1) for each in (1, _HALF_ROOT_3, 0.5, 0, -0.5, -_HALF_ROOT_3)
]


def _turns(count: int) -> tuple[Matrix, ...]:
    pairs = ((_COSINES[step], _COSINES[step - 3]) for step in range(0, 12, 12 // count))
    return tuple(((cosine, -sine), (sine, cosine)) for cosine, sine in pairs)


_SAME, _HALF_TURN = _turns(2)
_EAST_FOR_WEST, _SOUTH_FOR_NORTH = ((-1, 0), (0, 1)), ((1, 0), (0, -1))
TRANSFORMS: dict[str, tuple[Matrix, ...]] = {
    "none": (_SAME,),
    "mirror": (_SAME, _EAST_FOR_WEST),
    "rotational": _turns(2),
    "diagonal": (_SAME, ((0, 1), (1, 0))),
    "mirror-both": (_SAME, _SOUTH_FOR_NORTH, _HALF_TURN, _EAST_FOR_WEST),
    "rotational-3": _turns(3),
    "rotational-4": _turns(4),
    "rotational-6": _turns(6),
}
"""Each kind's copies, in order round the centre."""


@dataclass(frozen=True)
class Symmetry:
    """With the kind `none` there is one copy, and the methods change nothing."""

    kind: Kind
    width: float
    height: float
    wrap: bool
    centre: tuple[float, float]
    stretch: float = 1
    """How much taller than regular the hexes are. A turn allows for it, so hex falls on hex."""

    @classmethod
    def of(cls, kind: Kind, tiling: Tiling) -> Self:
        """In tile widths."""
        width, height = tiling.width, tiling.height
        symmetry = cls(kind, width, height, tiling.wrap, (width / 2, height / 2))
        if symmetry.is_exact or not tiling.is_hex:
            return symmetry
        row = tiling.rows // 2
        x, y = tiling.centre(row, (tiling.columns - row % 2) // 2).tolist()
        return replace(symmetry, centre=(x, y), stretch=HEX_PITCH / _HALF_ROOT_3)

    def __bool__(self) -> bool:
        return self.kind != "none"

    @property
    def copies(self) -> int:
        return len(TRANSFORMS[self.kind])

    @property
    def is_exact(self) -> bool:
        """Whether the twins of a square grid's samples are samples too."""
        return self.copies % 3 != 0

    @property
    def radius(self) -> float:
        """Of the ground in play. Beyond it, some twins would lie off the map."""
        (x, y), stretch = self.centre, self.stretch
        nearest_edge = min(x, self.width - x, y / stretch, (self.height - y) / stretch)
        return math.inf if self.is_exact else nearest_edge

    def scaled(self, factor: float) -> Self:
        centre = self.centre[0] * factor, self.centre[1] * factor
        return replace(self, width=self.width * factor, height=self.height * factor, centre=centre)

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

    @cached_property
    def matrices(self) -> list[Matrix]:
        """They act on offsets from the centre."""
        stretch = self.stretch
        return [((a, b / stretch), (c * stretch, d)) for (a, b), (c, d) in TRANSFORMS[self.kind]]

    @cached_property
    def products(self) -> NDArray[np.intp]:
        """At [a, b], the transform that does what b and then a do."""
        each = np.array(TRANSFORMS[self.kind])
        return np.asarray(abs((each[:, None] @ each)[:, :, None] - each).sum((3, 4)).argmin(axis=2))

    @property
    def reflects(self) -> list[bool]:
        """For each transform, whether it swaps left and right."""
        return [a * d < b * c for (a, b), (c, d) in TRANSFORMS[self.kind]]

    def image(self, copy: int, x: Any, y: Any) -> tuple[Any, Any]:
        """Where one transform takes these numbers, or these arrays."""
        east, south = (
            middle - _dot(row, *self.centre) + _dot(row, x, y)
            for row, middle in zip(self.matrices[copy], self.centre, strict=True)
        )
        return east, south

    def images(self, rows: Floats) -> Floats:
        """Along a new first axis: rows that start with x and y, then their twins."""
        rows = np.asarray(rows, np.float64)
        images = rows[None].repeat(self.copies, axis=0) if self else rows[None]
        for copy, image in enumerate(images[1:], 1):
            image[..., 0], image[..., 1] = self.image(copy, rows[..., 0], rows[..., 1])
        return images

    def repeated(self, rows: Floats) -> Floats:
        """The rows, then all their twins in each copy."""
        return np.concatenate([*self.images(rows)]) if self else rows

    def interleaved(self, points: Points) -> Points:
        """Each point, followed by its twins."""
        return self.images(points).swapaxes(0, 1).reshape(-1, 2) if self else points

    def undone(self, copy: int, point: Points) -> Points:
        """The point whose image in this copy is the given one."""
        return np.asarray(self.images(point)[self.products[copy].argmin()])

    def turned(self, directions: Points) -> Points:
        """Along a new first axis: unit vectors, as they point in each copy."""
        x, y = directions[..., 0], directions[..., 1]
        return np.array(
            [np.stack([_dot(row, x, y) for row in each], axis=-1) for each in TRANSFORMS[self.kind]]
        )

    @cached_property
    def edges(self) -> list[tuple[float, float]]:
        """The unit normal, pointing in, of each line through the centre that bounds the part."""
        neighbours = self.matrices[1:][:1] + self.matrices[2:][-1:]
        normals = ((a - 1, b) if a < 1 else (c, d - 1) for (a, b), (c, d) in neighbours)
        return [(x / math.sqrt(x * x + y * y), y / math.sqrt(x * x + y * y)) for x, y in normals]

    @property
    def corner(self) -> Points:
        """The part lies between this and the map's north-west corner."""
        is_west = self.copies > 2 or (-1, 0) in self.edges
        is_north = (0, -1) in self.edges
        return np.where([is_west, is_north], self.centre, (self.width, self.height))

    def depth(self, points: Points) -> Floats:
        """How far inside the part each point lies. It is below 0 outside."""
        return self._depth(points[..., 0], points[..., 1]) + np.zeros(points.shape[:-1])

    def to_rim(self, x: Floats, y: Floats) -> Floats:
        """How far inside the ground in play these positions lie."""
        if self.is_exact:
            return np.full((), np.inf)
        east, south = x - self.centre[0], (y - self.centre[1]) / self.stretch
        return np.asarray(self.radius - np.sqrt(east * east + south * south))

    def in_play(self, points: Points) -> Mask:
        return self.to_rim(points[..., 0], points[..., 1]) > np.zeros(points.shape[:-1])

    def cells_in_part(self, shape: tuple[int, ...]) -> Mask:
        """Of a grid that spans the map, the cells that lie wholly in the part."""
        rows, columns = shape
        x, y = np.linspace(0, self.width, columns + 1), np.linspace(0, self.height, rows + 1)
        holds = np.broadcast_to(
            self._depth(x, y[:, None]) > -1e-9 * self.width, (rows + 1, columns + 1)
        )
        return holds[1:, 1:] & holds[1:, :-1] & holds[:-1, 1:] & holds[:-1, :-1]

    def _depth(self, x: Floats, y: Floats) -> Floats:
        depth = self.to_rim(x, y)
        for normal in self.edges:
            inside = _dot(normal, x - self.centre[0], y - self.centre[1])
            if self.wrap and normal[0]:
                # The join is an edge too.
                inside = np.sign(inside) * np.minimum(abs(inside), self.width / 2 - abs(inside))
            depth = np.minimum(depth, inside)
        return depth

    def tie_breaks(self, points: Points, way: tuple[int, int] = (1, 1)) -> Points | float:
        """Tiny offsets, so that twins on a grid line round to cells that are twins too."""
        if not self:
            return 0
        east, south = x, y = points[..., 0] - self.centre[0], points[..., 1] - self.centre[1]
        copies = np.zeros(x.shape, np.intp)
        for copy, undoing in enumerate(self.products.argmin(axis=1)[1:], 1):
            across, down = (_dot(row, east, south) for row in self.matrices[undoing])
            is_first = (across < x) | ((across == x) & (down < y))
            copies[is_first] = copy
            x, y = np.where(is_first, across, x), np.where(is_first, down, y)
        return np.asarray((1e-9 * (np.array(self.matrices) * way).sum(axis=2))[copies])

    def spaced(self, points: Points, spacing: float) -> Points:
        """The points in the part that keep `spacing` from all twins. Earlier ones win conflicts."""
        if not self:
            return points
        depth = self.depth(points)
        kept, near = depth > 0, np.flatnonzero((depth > 0) & (depth < spacing))
        twins, owners = self.repeated(points[near])[len(near) :], np.tile(near, self.copies - 1)
        by_y = np.argsort(twins[:, 1], kind="stable")
        spans = np.searchsorted(twins[by_y, 1], points[near, 1:] + (-spacing, spacing))
        for index, (first, stop) in zip(near, spans, strict=True):
            rivals = by_y[first:stop]
            gaps = abs(twins[rivals] - points[index])
            if self.wrap:
                gaps[:, 0] = np.minimum(gaps[:, 0], self.width - gaps[:, 0])
            too_close = owners[rivals][(gaps * gaps).sum(axis=1) < spacing * spacing * (1 + 1e-9)]
            kept[index] = not kept[too_close[too_close <= index]].any()
        return points[kept]

    def twin_tiles(self, tiling: Tiling) -> NDArray[np.intp]:
        """Along a new first axis: each tile's number in reading order, then its twins'.

        A twin that would lie off the map is the tile itself. The unit must be a tile's width.
        """
        own = np.arange(tiling.rows * tiling.columns).reshape(tiling.rows, -1)
        if not self:
            return own[None]
        images = self.images(tiling.centres())
        rows, columns = tiling.tile_at(images[..., 0], images[..., 1])
        misses = tiling.offsets(images, tiling.centre(rows, columns))
        return np.where(abs(misses).max(axis=-1) < 0.51, own[rows, columns], own)


def _dot(row: tuple[float, float], x: Any, y: Any) -> Any:
    """A term that is 0 is left out, so a result that needs only x keeps the shape of x."""
    across, down = row
    return across * x + down * y if across and down else across * x if across else down * y
