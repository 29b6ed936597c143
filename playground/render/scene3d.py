"""A world as `gl/scene3d.js` takes it, for the app and for the exported page."""

from typing import Any

import numpy as np

from playground.core.arrays import Field, Floats
from playground.pipeline.pipeline import Pipeline
from playground.render.canvas import Canvas
from playground.render.scenery import Scenery
from playground.render.viewport import Viewport
from playground.scene import solids

_MOST_CARDS = 400_000
# In metres: how deep a river is shown, and how far above and below the water land counts at most.
_RIVER_DEPTH, _HIGH_AND_DRY, _DEEP = 0.5, 0.5, 2


def surface_mesh(pipeline: Pipeline, grid: Viewport, is_fine: bool = False) -> tuple[Field, Canvas]:
    """At each corner of the grid's pixels: the surface, and the open water's depth, in metres."""
    across, down = grid.pixel / 2, grid.pixel_height / 2
    box = grid.left - across, grid.top - down, grid.right + across, grid.bottom + down
    canvas = Canvas(pipeline, Viewport(*box, grid.columns + 1, grid.rows + 1), is_fine=is_fine)
    depth = (canvas.apparent_level - canvas.heights) * np.float32(pipeline.height_scale)
    depth = np.maximum(depth, np.where(canvas.rivers < 0, _RIVER_DEPTH, -_HIGH_AND_DRY))
    depth = np.minimum(depth, _DEEP)
    if canvas.ice is not None:
        depth[canvas.ice >= 0.5] = -_HIGH_AND_DRY
    return np.dstack([canvas.surface * pipeline.height_scale, depth]).astype(np.float32), canvas


def shape_of(pipeline: Pipeline, samples: int, is_dressed: bool) -> dict[str, Any]:
    """Its mesh has so many samples along the longer side. Undressed, nothing stands on it."""
    mesh, canvas = surface_mesh(pipeline, Viewport.whole(pipeline.recipe.extent, samples - 1))
    scenery = Scenery(pipeline, canvas)
    walls, roofs = scenery.houses
    blocks: tuple[solids.Solids, ...] = (
        scenery.blocks,
        solids.bridges(pipeline),
        solids.stepping_stones(pipeline),
    )
    blocks += solids.quays(pipeline), solids.hedges(pipeline), scenery.rubble
    things: dict[str, np.ndarray] = {
        "figures": np.vstack([_cards(pipeline, scenery.trees), _cards(pipeline, scenery.props)]),
        "walls": _instances(walls),
        "roofs": _instances(roofs),
        "blocks": np.vstack([*map(_instances, blocks)]),
    }
    shown = slice(None if is_dressed else 0)
    return {
        "extent": list(pipeline.recipe.extent),
        "heights": [float(mesh[..., 0].min()), float(np.median(mesh[..., 0]))],
        "mesh": mesh,
        "is_dressed": is_dressed,
        **{name: rows[shown].astype(np.float32).ravel() for name, rows in things.items()},
    }


def _cards(pipeline: Pipeline, figures: solids.Figures) -> Floats:
    """What stands in water is shown on it, since the water here is opaque."""
    objects, colours = figures.objects.where(slice(_MOST_CARDS)), figures.colours[:_MOST_CARDS]
    feet = np.maximum(
        pipeline.terrain.elevation(objects.points), pipeline.land.water_level(objects.points)
    )
    forms = objects.sizes[:, 0] / 2, objects.sizes[:, 2], objects.variants
    return np.column_stack([objects.points, feet, *forms, colours])


def _instances(boxes: solids.Solids) -> Field:
    return np.column_stack([boxes.centres, boxes.axes.reshape(-1, 9), boxes.colours])
