"""A box of endless land as `gl/scene3d.js` takes it. Positions are from a corner that is given."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.core.arrays import Field, Picture
from playground.generators.endless import model as m
from playground.generators.terrain.ground import gradients
from playground.generators.terrain.rivers import LEVEL
from playground.play.tactics.movement import cell_speeds
from playground.render.endless import flat
from playground.render.endless.canvas import EndlessCanvas
from playground.render.ground_maps import flow_of, stacked
from playground.render.own_textures import material_weights
from playground.render.scene3d import corners_of, geometry, mesh_of, speed_grid
from playground.render.things3d import is_inside, rows_of, unbedded
from playground.render.viewport import Viewport
from playground.scene.instances import of_objects, portals
from playground.scene.placement import HeightGrid

Origin = tuple[float, float]
# In samples: a cell of the travel model, as on a map.
_CELL = 4


def endless_geometry(canvas: EndlessCanvas, samples: int, has_figures: bool) -> dict[str, Any]:
    """The mesh has `samples` along its longer side. Its north-west corner is the origin."""
    box, grid = canvas.viewport.box, Viewport.of(canvas.viewport.box, samples - 1)
    mesh = endless_mesh(canvas, grid)
    surface = HeightGrid(
        np.ascontiguousarray(mesh[..., 0]), (grid.pixel, grid.pixel_height), box[:2]
    )
    inside = [
        each.where(is_inside(each.points, box))
        for _, each in (canvas.figures if has_figures else ())
    ]
    things = [rows_of(unbedded(each, surface.elevation(each.points)), box[:2]) for each in inside]
    return geometry(np.subtract(box[2:], box[:2]).tolist(), mesh, True, things) | {
        "origin": box[:2]
    }


def endless_mesh(canvas: EndlessCanvas, grid: Viewport) -> Field:
    corners = replace(canvas, viewport=corners_of(grid))
    ground = corners.heights
    river = ground + corners.of_land(m.DEPTH)
    return mesh_of(ground, corners.still_level, river, corners.to_banks, grid.pixel)


def near_things(canvas: EndlessCanvas, origin: Origin) -> Field:
    land, box = canvas.land, canvas.viewport.box
    grid = HeightGrid(land.heights, (land.spacing,) * 2, land.box[:2])
    entrances = land.entrances.points[is_inside(land.entrances.points, box)]
    found = [*portals(land.recipe, entrances, grid)]
    for _, objects in canvas.figures:
        found += of_objects("", objects.where(is_inside(objects.points, box)), grid)
    return rows_of(found, origin)


def endless_maps(canvas: EndlessCanvas) -> Picture:
    view, woods = canvas.viewport, canvas.of_life(m.FOREST).clip(0, 1)
    weights = material_weights(
        flat.covers_of(canvas), canvas.soil(), woods, flat.biome_shares(canvas)
    )
    flow = flow_of(canvas.land.made.segments[..., :LEVEL], view)
    return stacked(
        flat.cover_colours(canvas), np.zeros((3, *view.shape), np.float32), flow, weights
    )


def endless_speeds(canvas: EndlessCanvas, origin: Origin) -> dict[str, Any]:
    """By the travel model's rule, on land that has no roads."""
    box, cell = canvas.viewport.box, _CELL * canvas.land.spacing
    cells = replace(canvas, viewport=Viewport.of(box, max(round((box[2] - box[0]) / cell), 2)))
    ground, never = cells.heights, np.zeros(cells.viewport.shape, np.bool_)
    speeds = cell_speeds(
        gradients(ground, cells.viewport.pixel, wrap=False),
        cells.of_life(m.FOREST).clip(0, 1),
        np.ones_like(ground),
        never,
        cells.to_banks < 0,
        never,
        ground < cells.still_level,
        canvas.maker.recipe.travel,
    )
    return speed_grid(speeds, np.subtract(box[:2], origin).tolist(), cells.viewport.pixel)
