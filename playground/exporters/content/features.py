"""The lines and areas of a map: its waters, ways, towns and fields, and all that is drawn."""

from typing import Any

import numpy as np

from playground.core.arrays import Floats, Points
from playground.exporters.content.axes import Axes
from playground.exporters.content.landscape import Landscape
from playground.generators.features.traces import traces_of
from playground.recipe.sections.features import Feature
from playground.world import World

_POINTS_A_TILE = 4


def features(landscape: Landscape, axes: Axes) -> dict[str, list[dict[str, Any]]]:
    """Points lie on the exported ground, or for rivers and lakes on the water's surface."""
    world, roads = landscape.world, landscape.world.roads

    def placed(points: Points, heights: Floats | None = None) -> Any:
        if heights is None:
            heights = landscape.elevation(world.ground.on_map(points))
        return axes.place(points, heights, world.recipe.extent[1]).round(4).tolist()

    def scaled(lengths: Any) -> Any:
        return np.multiply(lengths, axes.scale).round(4).tolist()

    def crossings(spans: Floats, widths: Floats) -> list[dict[str, Any]]:
        return [
            {"points": placed(ends), "width": scaled(width)}
            for ends, width in zip(spans, widths, strict=True)
        ]

    def strips(strokes: Floats) -> list[dict[str, Any]]:
        return crossings(strokes[..., :2], 2 * strokes[:, 0, 2])

    return {
        "names": [
            {"kind": each.kind, "number": each.number, "name": each.name}
            | {"point": placed(np.array([each.position]))[0]}
            for each in world.names
        ],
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
            {
                "towns": [max(end + 1, 0) for end in ends],
                "points": placed(line),
                "width": scaled(width),
            }
            for line, ends, width in zip(roads.lines, roads.joins, roads.widths, strict=True)
        ],
        "bridges": crossings(roads.bridges, roads.bridge_widths),
        "fords": crossings(roads.fords, roads.ford_widths),
        "drawn": [
            {"kind": each.kind, "name": each.name, "points": placed(points)}
            | {name: scaled(size) for name, size in sizes_of(each).items()}
            for each, points in drawn_lines(world)
        ],
        "bases": [
            {"role": role, "player": player + 1, "point": placed(np.array([(x, y)]))[0]}
            for x, y, role, player in world.pipeline.bases.bases
        ],
        "towns": [
            {
                "outline": placed(town.outline),
                "streets": [placed(ends[:, :2]) for ends in town.streets],
                "square": strips(town.square),
                "quay": strips(town.quay),
                "wall": strips(town.wall),
                "kind": town.kind,
            }
            for town in world.towns
        ],
        "fields": [
            {
                "crop": int(crop),
                "hedged": world.fields.is_hedged,
                "outline": placed(corners_of(parcel)),
            }
            for parcel, crop in zip(world.fields.parcels, world.fields.crops, strict=True)
        ],
    }


def drawn_lines(world: World) -> list[tuple[Feature, Points]]:
    """The recipe's features and their twins, each with its outline or its line in metres."""
    traces = traces_of(world.pinned(), _POINTS_A_TILE)
    metres = world.recipe.scale.tile_width / _POINTS_A_TILE
    return [(each.feature, each.points * metres) for each in traces if not each.is_repeat]


def sizes_of(feature: Feature) -> dict[str, float]:
    """Its width and its height in metres, if its kind has them."""
    return {
        name: getattr(feature, name)
        for name in ("width", "height")
        if getattr(feature.traits, name)
    }


def corners_of(parcel: Points) -> Points:
    """Without the repeated corners that pad parcels to one length."""
    return np.asarray(parcel[(parcel != np.roll(parcel, 1, axis=0)).any(axis=1)])


def _lakes(world: World) -> list[tuple[float, Points]]:
    """Each level of lake in metres, with the corners of a box round all the water at it."""
    waters, lakes = world.pipeline.land.waters, []
    samples = np.argwhere(waters.in_lake())
    levels = waters.level[tuple(samples.T)]
    for level in np.unique(levels):
        own = samples[levels == level, ::-1]
        corners = np.array([own.min(axis=0) - 1, own.max(axis=0) + 1]) * world.ground.spacing
        lakes.append((float(level) * world.height_scale, corners.clip(0, world.recipe.extent)))
    return lakes
