"""How steeply a road may climb."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points
from playground.core.lazy import cached_property
from playground.core.resampling import bilinear
from playground.core.shapes import arc_lengths, as_strokes, lengths, strokes_near
from playground.core.threads import banded, thread_count
from playground.generators.pathfinding import STEPS, Exits
from playground.generators.terrain.ground import Ground, at_cells, gradient_of
from playground.generators.terrain.smoothing import blur, smooth
from playground.generators.terrain.surface import with_beds
from playground.generators.terrain.waters import Waters

# The greatest slope of a road in degrees, measured over this many metres × `road_scale`.
_STEEPEST, _STRETCH = 25, 8.0
# In degrees: the limit for a stretch before fine detail is added, and for one step between cells.
_MAX_STRETCH_SLOPE, _MAX_STEP_SLOPE = 23, 19
# Near a river, heights are refined in blocks: their width in cells, and the samples per cell.
_BLOCK, _SUBSAMPLES = 8, 4


def _steep_stretches(
    line: Points,
    ground: Ground,
    metres_at: Callable[[Points], Floats],
    degrees: float,
    road_scale: float,
) -> Floats:
    """Shape (3, n, 2): the start, middle and end of each stretch steeper than `degrees`."""
    half = max(_STRETCH * road_scale, ground.spacing / 2) / 2
    along = arc_lengths(line)
    middles = np.linspace(0, along[-1], _SUBSAMPLES * len(line)) + np.array([[-half], [0], [half]])
    points = ground.on_map(np.dstack([np.interp(middles, along, each) for each in line.T]))
    before, after = metres_at(points[::2].reshape(-1, 2)).reshape(2, -1)
    return np.asarray(points[:, abs(after - before) > 2 * half * gradient_of(degrees)])


def needed_grading(
    lines: Sequence[Points], ground: Ground, heights: Field, height_scale: float, road_scale: float
) -> Field:
    """On the working grid: 1 where these finished heights make a line too steep, fading to 0."""
    spacing = ground.extent[1] / (len(heights) - 1)

    def metres_at(points: Points) -> Floats:
        return bilinear(heights, points / spacing) * height_scale

    steep = [_steep_stretches(line, ground, metres_at, _STEEPEST, road_scale) for line in lines]
    ends = np.concatenate(steep, axis=1)[::2].transpose(1, 0, 2)
    near = ground.samples_in(as_strokes(ends, 2 * ground.spacing)).astype(np.float32)
    # Rounded, so that it is exactly 0 away from them.
    return np.asarray(np.minimum(2 * blur(near, 1, ground.wrap), 1).round(3))


@dataclass(frozen=True, eq=False)
class Climbs:
    """Slope tests for roads, on the working grid with river beds, so alike at any detail."""

    ground: Ground
    waters: Waters
    height_scale: float
    crossed: Mask
    """The cells of drawn bridges and fords, which a road may always take."""
    road_scale: float

    def prepare(self) -> None:
        """Find ahead what a search for gentle roads will need, if another thread is free."""
        if thread_count() > 1:
            self._near_river, self.gentle_steps  # noqa: B018

    def too_steep(self, line: Points) -> Points:
        """The middle of each stretch of the line that is too steep."""
        stretches = _steep_stretches(
            line, self.ground, self._metres_at, _MAX_STRETCH_SLOPE, self.road_scale
        )
        return np.asarray(stretches[1, ~self.crossed[self.ground.cells_at(stretches)].any(axis=0)])

    def is_gentle(self, line: Points) -> Mask:
        """Which of the line's points have no steep step to either side."""
        at = self.ground.on_map(line) / self.ground.spacing
        rises = abs(np.diff(bilinear(self.ground.heights, at))) * self.height_scale
        is_steep = rises > lengths(np.diff(line, axis=0)) * gradient_of(_MAX_STEP_SLOPE)
        return np.asarray(~(np.append(is_steep, False) | np.append(False, is_steep)))

    @cached_property
    def gentle_steps(self) -> Exits:
        """For each cell, a bit for each of `STEPS` that a road may take from it."""
        ground = self.ground
        heights = with_beds(at_cells(ground.heights), self.waters.segments, (0.5, 0.5), 1)
        runs = lengths(np.array(STEPS)) * ground.spacing
        rises = (runs * gradient_of(_MAX_STEP_SLOPE) / self.height_scale).astype(np.float32)
        return _gentle_steps(
            np.pad(heights, 1, "wrap"), np.pad(self.crossed, 1, "wrap"), rises=rises
        )

    @cached_property
    def _near_river(self) -> Mask:
        return smooth(self.waters.by_river, 2) > 0.01

    def _metres_at(self, points: Points) -> Floats:
        at = points / self.ground.spacing
        heights = bilinear(self.ground.heights, at)
        near = np.flatnonzero(self._near_river[self.ground.cells_at(points)])
        if not len(near):
            return heights * self.height_scale
        corners, blocks = np.unique(at[near] // _BLOCK * _BLOCK, axis=0, return_inverse=True)
        rivers = strokes_near(
            self.waters.segments, corners.min(axis=0), corners.max(axis=0), 2 * _BLOCK
        )
        samples = np.indices((_BLOCK * _SUBSAMPLES + 1,) * 2).T / _SUBSAMPLES
        for block, corner in enumerate(corners):
            land = bilinear(self.ground.heights, corner + samples).astype(np.float32)
            land = with_beds(land, rivers, tuple(corner), 1 / _SUBSAMPLES)
            own = near[blocks.ravel() == block]
            heights[own] = bilinear(land, (at[own] - corner) * _SUBSAMPLES)
        return heights * self.height_scale


@banded
def _gentle_steps(heights: Field, crossed: Mask, rises: Field) -> Exits:
    """The arrays have a margin of one cell. `rises` are the most for each of `STEPS`."""
    rows, columns = len(heights) - 2, heights.shape[1] - 2
    allowed = np.zeros((rows, columns), np.uint8)
    for bit, (down, across) in enumerate(STEPS):
        beside = slice(1 + down, 1 + down + rows), slice(1 + across, 1 + across + columns)
        is_gentle = abs(heights[beside] - heights[1:-1, 1:-1]) <= rises[bit]
        allowed |= (is_gentle | crossed[1:-1, 1:-1] | crossed[beside]).view(np.uint8) << bit
    return allowed
