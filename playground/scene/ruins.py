"""The ruins: their rings of standing stones, the rubble round them, and their paving."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.random import uniform_at, uniform_grid
from playground.core.shapes import lengths, on_circle, perpendicular
from playground.generators.scatter.ruins import STONES, SUNK, THICKNESS, Rings
from playground.pipeline.pipeline import Pipeline
from playground.scene.boxes import Boxes, shades, with_z

STONE = ("#cfcab9", "#a9ab98")
_PAVING = ("#8f8f78", "#a9a38b", "#9b9a7e")
# Flagstones along the way from one ring to the next, and across it.
_ALONG, _ACROSS = 8, 5
# In radii: half the way's width, and the longest gap between rings that it spans.
_HALF_WIDTH, _LONGEST = 0.5, 3
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def standing_stones(pipeline: Pipeline) -> Boxes:
    """The axes run round the ring, through it, and outward."""
    rings = pipeline.places.rings
    ring, stone = np.nonzero(rings.standing)
    down, aside = on_circle((stone + 0.5) / STONES).T
    across = perpendicular(rings.directions)[ring]
    outward = with_z(across * aside[:, None], -down)
    onward = with_z(across * down[:, None], aside)
    levels = pipeline.heightfield.elevation(rings.points) + (1 - SUNK) * rings.radius
    centres = with_z(rings.points, levels)[ring] + rings.radius * (1 - THICKNESS / 2) * outward
    chance = uniform_at(np.uint32(0), np.column_stack([ring, stone]).astype(np.float64))
    girth = (THICKNESS * rings.radius / 2 * (1 - 0.16 * chance))[:, None]
    axes = (
        onward * rings.radius * np.pi / STONES,
        with_z(rings.directions[ring]) * 1.2 * girth,
        outward * girth,
    )
    return Boxes(centres, np.stack(axes, axis=1), shades(STONE, chance))


def flagstones(rings: Rings) -> tuple[Floats, Floats]:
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
    return (one + (other - one) * along)[is_left], shades(_PAVING, shade[is_left])


def rubble(pipeline: Pipeline) -> Boxes:
    """The stones that each ring has lost, lying at its feet."""
    rings, ground = pipeline.places.rings, pipeline.surface.ground
    ring, stone = np.nonzero(~rings.standing)
    out, onward, turn = uniform_grid(np.uint32(2), 3, len(ring)).astype(np.float64)[..., None]
    side, axis = np.where(stone % 2, 1, -1)[:, None], rings.directions[ring]
    offsets = side * (0.6 + 0.65 * out) * perpendicular(axis) + (onward - 0.5) * axis
    points = ground.on_map(rings.points[ring] + rings.radius * offsets)
    size, facing = rings.radius * (0.55 + 0.35 * onward), on_circle(turn[:, 0])
    axes = np.zeros((len(ring), 3, 3))
    axes[:, 0, :2], axes[:, 1, :2] = facing * np.pi / STONES, perpendicular(facing) * THICKNESS / 2
    axes[:, 2, 2] = THICKNESS / 2
    centres = with_z(points, pipeline.heightfield.elevation(points))
    stones = Boxes(centres, axes * size[..., None], shades(STONE, out[:, 0]))
    return stones.where(ground.holds(points))
