"""The lines and areas of a map: rivers, lakes, roads, bridges, towns and fields."""

from typing import Any

import numpy as np

from playground.core.arrays import Floats, Points
from playground.engines.axes import Axes
from playground.engines.landscape import Landscape
from playground.scatter.roads import HALF_WIDTH
from playground.world import World


def features(landscape: Landscape, axes: Axes) -> dict[str, list[dict[str, Any]]]:
    """Points lie on the exported ground, or for rivers and lakes on the water's surface."""
    world = landscape.world

    def placed(points: Points, heights: Floats | None = None) -> Any:
        if heights is None:
            heights = landscape.elevation(world.ground.on_map(points))
        return axes.place(points, heights, world.recipe.extent[1]).round(4).tolist()

    def scaled(lengths: Any) -> Any:
        return np.multiply(lengths, axes.scale).round(4).tolist()

    return {
        "rivers": [
            {
                "points": placed(river.points, river.levels * world.height_scale),
                "widths": scaled(river.widths),
            }
            for river in world.rivers
        ],
        "lakes": [
            {"bounds": placed(corners, np.full(2, level))} for level, corners in _lakes(world)
        ],
        "roads": [
            {"towns": [one + 1, other + 1], "points": placed(line), "width": scaled(2 * HALF_WIDTH)}
            for line, (one, other) in zip(world.roads.lines, world.roads.joins, strict=True)
        ],
        "bridges": [{"points": placed(ends)} for ends in world.roads.bridges],
        "towns": [
            {
                "outline": placed(town.outline),
                "streets": [placed(ends[:, :2]) for ends in town.streets],
            }
            for town in world.towns
        ],
        "fields": [
            {"crop": int(crop), "outline": placed(corners_of(parcel))}
            for parcel, crop in zip(world.fields.parcels, world.fields.crops, strict=True)
        ],
    }


def corners_of(parcel: Points) -> Points:
    """Without the padding."""
    return np.asarray(parcel[(parcel != np.roll(parcel, 1, axis=0)).any(axis=1)])


def _lakes(world: World) -> list[tuple[float, Points]]:
    """Each level of lake in metres, with the corners of a box round all the water at it."""
    waters, lakes = world.waters, []
    samples = np.argwhere(waters.in_lake())
    levels = waters.level[tuple(samples.T)]
    for level in np.unique(levels):
        own = samples[levels == level, ::-1]
        corners = np.array([own.min(axis=0) - 1, own.max(axis=0) + 1]) * world.ground.spacing
        lakes.append((float(level) * world.height_scale, corners.clip(0, world.recipe.extent)))
    return lakes
