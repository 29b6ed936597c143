"""The working grid, on which everything is placed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Field, Floats, Indices, Mask, Points, read_only, with_border
from playground.core.compiling import kernel
from playground.core.rasterising import PixelGrid, cover_polygons, cover_strokes
from playground.core.shapes import lengths
from playground.core.symmetry import Symmetry
from playground.core.threads import banded, in_bands
from playground.generators.terrain.noise import WORKING_SIZE, padded
from playground.generators.terrain.waters import Waters
from playground.recipe.rules.parsing import Rule
from playground.recipe.sections.land import Scale


@dataclass(frozen=True, eq=False)
class Ground:
    """The cells between the working grid's samples."""

    spacing: float
    """A cell's side in metres."""
    heights: Field
    """At the cells' corners."""
    gradient: Field
    """Metres of rise per metre."""
    dry: Mask
    """True where no part of the cell is under water."""
    symmetry: Symmetry

    @property
    def wrap(self) -> bool:
        return self.symmetry.wrap

    @property
    def tile_width(self) -> float:
        return WORKING_SIZE * self.spacing

    @property
    def period(self) -> float:
        """The width of a wrapped map, and 0 for any other."""
        return self.extent[0] if self.wrap else 0

    @property
    def extent(self) -> tuple[float, float]:
        rows, columns = self.dry.shape
        return columns * self.spacing, rows * self.spacing

    @property
    def pixel_grid(self) -> PixelGrid:
        return 0, 0, self.spacing, self.spacing

    def on_map(self, points: Points) -> Points:
        return self.symmetry.on_map(points)

    def holds(self, points: Points) -> Mask:
        """Which lie on the map, or on its edge."""
        return np.asarray(((points >= 0) & (points <= self.extent)).all(axis=-1))

    def offsets(self, start: Points, end: Points) -> Points:
        """From start to end, which on a wrapped map is the short way round."""
        offsets = np.subtract(end, start, dtype=np.float64)
        if self.wrap:
            offsets[..., 0] -= self.period * (offsets[..., 0] / self.period).round()
        return np.asarray(offsets)

    def distances(self, start: Points, end: Points) -> Floats:
        return lengths(self.offsets(start, end))

    def past_the_join(self, strokes: Floats) -> Floats:
        """The strokes, and on a wrapped map their copies to the east and the west."""
        shifts = sorted({0, -self.period, self.period})
        return np.concatenate([strokes + np.array([shift, 0, 0]) for shift in shifts])

    def touched_by(self, strokes: Iterable[Floats] = (), polygons: Iterable[Floats] = ()) -> Mask:
        """Every cell that any of these shapes reaches into."""
        cover = np.zeros(self.dry.shape, np.float32)
        # Cover starts half a cell from a shape, and a cell's corner is 0.71 from its middle.
        margin = 0.25 * self.spacing
        for group in strokes:
            cover_strokes(cover, group + np.array([0, 0, margin]), self.pixel_grid)
        for group in polygons:
            cover_polygons(cover, group, self.pixel_grid, margin)
        return cover > 0

    def samples_in(self, strokes: Floats) -> Mask:
        """The corners of cells that lie within half a cell of a stroke."""
        grid = -self.spacing / 2, -self.spacing / 2, self.spacing, self.spacing
        return cover_strokes(np.zeros_like(self.heights), strokes, grid) > 0

    def under_discs(self, points: Points, radii: Floats) -> Mask:
        """The cell under each point, and any others that are mostly within its radius."""
        strokes = self.past_the_join(discs(points, radii))
        under = cover_strokes(np.zeros(self.dry.shape, np.float32), strokes, self.pixel_grid) > 0.5
        under[self.cells_at(points)] = True
        return under

    def cells_at(self, points: Points) -> tuple[np.ndarray, np.ndarray]:
        """The rows and columns under these positions. Twins have twin cells, even on an edge."""
        at = read_only(
            np.asarray(points / self.spacing + self.symmetry.tie_breaks(points), np.float64)
        )
        cells = np.empty((2, *at.shape[:-1]), np.intp)
        rows, columns = self.dry.shape
        _floor_into(at.reshape(cells.size // 2, 2), rows, columns, cells.reshape(2, -1))
        return cells[0], cells[1]

    def at_every_twin(self, mask: Mask, points: Points) -> Mask:
        """Which points lie on these cells, with all their twins."""
        return np.asarray(mask[self.cells_at(self.symmetry.images(points))].all(axis=0))

    def with_twins_on(self, mask: Mask, points: Points) -> Points:
        """Of points on these cells, those whose twins are too. An exact symmetry loses none."""
        return points if self.symmetry.is_exact else points[self.at_every_twin(mask, points)]

    def numbers_at(self, points: Points) -> Indices:
        """The cells under these positions, numbered in reading order."""
        return np.ravel_multi_index(self.cells_at(points), self.dry.shape).astype(np.int32)

    def middles(self, numbers: np.ndarray) -> Points:
        """The centres of these cells: the inverse of `numbers_at`."""
        rows, columns = np.divmod(numbers, self.dry.shape[1])
        return np.asarray((np.column_stack([columns, rows]) + 0.5) * self.spacing)

    def at_sea(self, waters: Waters) -> Mask:
        """The cells with water in them other than a river's."""
        return any_corner(waters.wet) | ~(self.dry | any_corner(waters.by_river))

    def no_steeper_than(self, degrees: float) -> Mask:
        return self.gradient <= gradient_of(degrees)


@kernel
def _floor_into(at: Points, rows: int, columns: int, cells: np.ndarray) -> None:
    for number in range(len(at)):
        x, y = at[number, 0], at[number, 1]
        cells[0, number] = int(min(y, rows - 1)) if y > 0 else 0
        cells[1, number] = int(min(x, columns - 1)) if x > 0 else 0


def discs(points: Points, radii: Floats | float = 0) -> Floats:
    """As strokes of no length."""
    ends = np.column_stack([points, np.broadcast_to(radii, len(points))])
    return ends[:, None].repeat(2, axis=1)


def gradient_of(degrees: float) -> np.float32:
    """A rule's bound may be any number, so it is clamped to where the tangent keeps its order."""
    # Rounding hides the last bits of the tangent, which differ between machines.
    return np.float32(round(float(np.tan(np.radians(min(max(degrees, -1), 90)))), 6))


@banded
def degrees_of(gradient: Field) -> Field:
    # Rounding from float64 hides the last bits of the arctangent, which differ between machines.
    return np.asarray(np.degrees(np.arctan(gradient, dtype=np.float64)), np.float32)


@banded
def at_cells(samples: Field) -> Field:
    """The mean of each cell's corners."""
    pairs = samples[1:] + samples[:-1]
    return np.asarray((pairs[:, 1:] + pairs[:, :-1]) / 4)


def any_corner(samples: Mask) -> Mask:
    pairs = samples[1:] | samples[:-1]
    return pairs[:, 1:] | pairs[:, :-1]


def every_corner(samples: Mask) -> Mask:
    return ~any_corner(~samples)


@banded
def least_corner(samples: Field) -> Field:
    pairs = np.minimum(samples[1:], samples[:-1])
    return np.minimum(pairs[:, 1:], pairs[:, :-1])


@banded
def greatest_corner(samples: Field) -> Field:
    pairs = np.maximum(samples[1:], samples[:-1])
    return np.maximum(pairs[:, 1:], pairs[:, :-1])


def at_samples(cells: Field, wrap: bool) -> Field:
    """The mean of the cells round each sample."""
    return at_cells(with_border(cells, wrap))


def gradients(heights: Field, steepness: float, wrap: bool) -> Field:
    """At the samples. `steepness` turns a step between neighbours into a gradient."""
    gradient = np.empty(heights.shape, np.float32)
    around, scale = padded(heights, 1, wrap), np.float32(steepness / 2)
    in_bands(
        lambda first, stop: fill_gradients(around[first:], scale, gradient[first:stop]),
        *heights.shape,
    )
    return gradient


@kernel
def fill_gradients(around: Field, scale: np.float32, gradient: Field) -> None:
    for row in range(len(gradient)):
        north, line, south, out = around[row], around[row + 1], around[row + 2], gradient[row]
        for at in range(len(out)):
            across, down = line[at + 2] - line[at], south[at + 1] - north[at + 1]
            out[at] = np.sqrt(across * across + down * down) * scale


def slope_holds(rule: Rule, gradient: Field) -> Mask:
    """Test a slope rule in gradients, since the arctangent's last bits differ between machines."""
    bounds = ((sign, float(gradient_of(bound))) for sign, bound in rule.bounds)
    return replace(rule, bounds=tuple(bounds)).holds(gradient)


def build_ground(corners: Field, water: Mask, scale: Scale, symmetry: Symmetry) -> Ground:
    """`water` may be at any detail; a cell is dry if no sample in it or on its edge is wet."""
    spacing = scale.tile_width / WORKING_SIZE
    gradient = _cell_gradients(corners, np.float32(scale.height / (2 * spacing)))
    if (step := (len(water) - 1) // len(gradient)) == 1:
        return Ground(spacing, corners, gradient, ~any_corner(water), symmetry)
    for _axis in range(2):
        water = (water[:-1].reshape(-1, step, water.shape[1]).any(axis=1) | water[step::step]).T
    return Ground(spacing, corners, gradient, ~water, symmetry)


@banded
def _cell_gradients(corners: Field, scale: np.float32) -> Field:
    across, down = np.diff(corners, axis=1), np.diff(corners, axis=0)
    east, south = across[1:] + across[:-1], down[:, 1:] + down[:, :-1]
    return np.asarray(np.sqrt(east * east + south * south) * scale)
