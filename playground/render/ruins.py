"""What lies round the ruins' rings. From above a ring is only a line, and these say what it is."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.images import ramp
from playground.core.random import uniform_grid
from playground.core.shapes import lengths, on_circle, perpendicular
from playground.generators.scatter.ruins import STONES, THICKNESS, Rings
from playground.pipeline.pipeline import Pipeline
from playground.scene.solids import STONE, Solids

_PAVING = ("#8f8f78", "#a9a38b", "#9b9a7e")
# Flagstones along the way from one ring to the next, and across it.
_ALONG, _ACROSS = 8, 5
# In radii: half the way's width, and the longest gap between rings that it spans.
_HALF_WIDTH, _LONGEST = 0.5, 3
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def flagstones(rings: Rings) -> tuple[Floats, np.ndarray]:
    """The corners and colours of a paved way through the rings, worn away toward its edges."""
    starts = np.flatnonzero(lengths(np.diff(rings.points, axis=0)) < _LONGEST * rings.radius)
    way, row, column = np.indices((len(starts), _ALONG, _ACROSS)).reshape(3, -1)
    lost, shade = uniform_grid(np.uint32(1), 2, len(way))
    corners = np.column_stack([row, column])[:, None] + 0.06 + 0.88 * _SQUARE
    along, across = corners[..., :1] / _ALONG, 2 * corners[..., 1:] / _ACROSS - 1
    aside = perpendicular(rings.directions) * _HALF_WIDTH * rings.radius
    one, other = (
        rings.points[ring, None] + across * aside[ring, None]
        for ring in (starts[way], starts[way] + 1)
    )
    is_left = lost > 0.06 + 0.45 * across.mean(axis=(1, 2)) ** 2
    return (one + (other - one) * along)[is_left], ramp(_PAVING, shade[is_left])[:, :3]


def fallen_stones(pipeline: Pipeline) -> Solids:
    """One for each that a ring has lost, lying about its feet."""
    rings = pipeline.places.rings
    ring, stone = np.nonzero(~rings.standing)
    out, onward, turn = uniform_grid(np.uint32(2), 3, len(ring)).astype(np.float64)[..., None]
    side, axis = np.where(stone % 2, 1, -1)[:, None], rings.directions[ring]
    offsets = side * (0.6 + 0.65 * out) * perpendicular(axis) + (onward - 0.5) * axis
    points = pipeline.surface.ground.on_map(rings.points[ring] + rings.radius * offsets)
    size, facing = rings.radius * (0.55 + 0.35 * onward), on_circle(turn[:, 0])
    axes = np.zeros((len(ring), 3, 3))
    axes[:, 0, :2], axes[:, 1, :2] = facing * np.pi / STONES, perpendicular(facing) * THICKNESS / 2
    axes[:, 2, 2] = THICKNESS / 2
    centres = np.column_stack([points, pipeline.terrain.elevation(points)])
    is_on_map = pipeline.surface.ground.holds(points)
    colours = ramp(STONE, out[:, 0])[:, :3].astype(np.float64)
    return Solids(*(each[is_on_map] for each in (centres, axes * size[..., None], colours)))
