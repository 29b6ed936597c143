"""The maps that tell the ground's shaders what lies where, in the 3D view and in Godot.

They are a stack of RGB pictures of one viewport:

0. The land's colour, with no light.
1. Roads, streets and fields. The first two fall from 1 along the middle to ½ at the edge.
2. The water's flow east and south, which is none at ½.
3. The weights of three materials in each further picture, starting with sand.
"""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Field, Floats, Packed, Picture
from playground.core.pixels import unpacked
from playground.core.rasterising import cover_polygons, cover_strokes
from playground.generators.terrain.rivers import LEVEL
from playground.generators.terrain.smoothing import blur
from playground.pipeline.pipeline import Pipeline
from playground.render.canvas import Canvas
from playground.render.ground import biome_shares, cover_colours, covers_of
from playground.render.own_textures import material_weights
from playground.render.top_down import TopDown
from playground.render.viewport import Viewport, resample
from playground.scene.ruins import flagstones

# In metres: the cells in which a river's direction is spread to its banks.
_FLOW_CELL = 4.0
# A way's profile is drawn in so many steps, where the pixels are fine enough to show them.
_STEPS = 8
# In half widths of a street: how far from it a town is taken to reach.
_TOWN = 11


def ground_maps(canvas: Canvas, placed: Pipeline | None) -> Picture:
    """Shape (n, rows, columns, 3). `placed` gives the roads, fields and woods, if there are any."""
    view, pipeline = canvas.viewport, canvas.pipeline
    colours, ways = cover_colours(canvas), np.zeros((3, *view.shape), np.float32)
    woods = np.zeros(view.shape, np.float32)
    if placed:
        TopDown(placed, canvas).paint_fields(unpacked(colours), furrows=0)
        _draw_ways(ways, placed, view)
        woods = resample(
            placed.travel.wooded, placed.cell_width, view.moved(-placed.cell_width / 2)
        )
    rivers = pipeline.land.waters.segments[..., :LEVEL] * pipeline.cell_width
    weights = material_weights(covers_of(canvas), canvas.soil, woods, biome_shares(canvas))
    return stacked(colours, ways, flow_of(rivers, view), weights)


def stacked(colours: Packed, ways: Field, flow: Field, weights: Sequence[Field]) -> Picture:
    planes = [*ways, *(0.5 + flow / 2), 0 * flow[0], *weights, *[0 * flow[0]] * (-len(weights) % 3)]
    maps = np.empty((1 + len(planes) // 3, *colours.shape, 3), np.uint8)
    maps[0] = unpacked(colours)[..., :3]
    for number, plane in enumerate(planes, 3):
        maps[number // 3, ..., number % 3] = (plane * np.float32(255) + np.float32(0.5)).clip(
            0, 255
        )
    return maps


def flow_of(segments: np.ndarray, view: Viewport) -> Field:
    """Shape (2, rows, columns): the direction of the rivers, whose straight pieces are given."""
    cell, corner = max(_FLOW_CELL, view.pixel), np.array(view.box[:2])
    columns, rows = (np.subtract(view.box[2:], corner) // cell + 2).astype(int)
    x, y = ((segments.mean(axis=1) - corner) / cell).round().astype(np.intp).T
    is_inside = (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
    sums = np.zeros((rows, columns, 2), np.float32)
    np.add.at(sums, (y[is_inside], x[is_inside]), np.diff(segments[is_inside], axis=1)[:, 0])
    spread = np.dstack([blur(np.ascontiguousarray(sums[..., at]), 3, wrap=False) for at in (0, 1)])
    spread /= np.linalg.norm(spread, axis=2, keepdims=True).clip(0.05 * cell)
    local = view.measured_from(view.left, view.top)
    return np.stack([resample(np.ascontiguousarray(spread[..., at]), cell, local) for at in (0, 1)])


def _draw_ways(ways: Field, placed: Pipeline, view: Viewport) -> None:
    places = placed.places
    streets = np.concatenate([np.empty((0, 2, 3)), *(town.streets for town in places.towns)])
    for plane, strokes in zip(ways, (placed.groundwork.ways, streets), strict=False):
        _draw_profile(plane, strokes, view)
    # Among the streets, the roads and the square are paved too.
    in_town = cover_strokes(np.zeros_like(ways[0]), streets * (1, 1, _TOWN), view.frame)
    np.maximum(ways[1], ways[0] * in_town, out=ways[1])
    cover_polygons(ways[1], flagstones(places.rings)[0], view.frame, grow=view.pixel / 4)
    cover_polygons(ways[2], places.farmland.parcels, view.frame)


def _draw_profile(plane: Field, strokes: Floats, view: Viewport) -> None:
    """The mean of the strokes' covers at several widths falls evenly from their middles."""
    for width in (np.arange(_STEPS) + 0.5) * 2 / _STEPS if len(strokes) else ():
        plane += cover_strokes(np.zeros_like(plane), strokes * (1, 1, width), view.frame) / _STEPS
