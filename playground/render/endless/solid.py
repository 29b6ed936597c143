"""A box of endless land as `gl/scene3d.js` takes it. Its own north-west corner is the origin."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.core.arrays import Floats
from playground.core.resampling import bilinear
from playground.render.endless.canvas import EndlessCanvas
from playground.render.scene3d import billboards, geometry, mesh_of
from playground.render.viewport import Viewport


def endless_geometry(canvas: EndlessCanvas, samples: int, has_figures: bool) -> dict[str, Any]:
    """The mesh has `samples` along its longer side."""
    box, grid = canvas.viewport.box, Viewport.of(canvas.viewport.box, samples - 1)
    corners = replace(canvas, viewport=grid.part(-0.5, -0.5, grid.columns + 1, grid.rows + 1))
    surface = np.maximum(corners.heights, corners.still_level)
    depth = corners.still_level - corners.heights
    mesh, extent = (
        mesh_of(surface, depth, corners.to_banks, grid.pixel),
        np.subtract(box[2:], box[:2]),
    )
    things: list[dict[str, Floats]] = []
    for objects, colours in canvas.figures if has_figures else ():
        points = objects.points - box[:2]
        is_inside = np.asarray(((points >= 0) & (points <= extent)).all(axis=1))
        feet = bilinear(surface, points[is_inside] / (grid.pixel, grid.pixel_height))
        local = replace(objects, points=points).where(is_inside)
        things.append({"figures": billboards(local, feet, colours[is_inside])})
    return geometry(extent.tolist(), mesh, True, things) | {"origin": box[:2]}
