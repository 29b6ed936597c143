"""What lies and stands on the ground, seen from above in the light of the hour."""

import numpy as np

from playground.core.arrays import Field, Floats, Picture
from playground.core.shapes import cover_polygons, cover_strokes, lengths
from playground.images import ramp
from playground.pipeline.places import PlaceStages
from playground.render import solids
from playground.render.canvas import Canvas
from playground.render.dots import draw_dots
from playground.render.painting import paint_crowns, paint_polygons, paint_strokes
from playground.scatter.fields import CROPS
from playground.scatter.forest import PINE

CROP_COLOURS = ("#d9c26a", "#a9bd5e", "#a5835a", "#e4d48c", "#7fae58", "#c8a85a")
ROAD_COLOUR = "#d9c8a0"
_TRODDEN = "#a8a06b80"
_TOP = [(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)]


def crop_colours(world: PlaceStages) -> Floats:
    return ramp(CROP_COLOURS, world.fields.crops / (CROPS - 1))[:, :3].astype(np.float64)


def footprints(boxes: solids.Solids) -> Floats:
    return boxes.corners(list(_TOP))[..., :2]


def paint_flat_things(picture: Picture, canvas: Canvas) -> None:
    """Fields, roads and streets, before the light."""
    world, viewport = canvas.world, canvas.viewport
    paint_polygons(picture, viewport, world.fields.parcels, crop_colours(world), furrows=0.06)
    yards = [town.streets * (1, 1, 7) for town in world.towns]
    paint_strokes(
        picture, viewport, np.concatenate([np.empty((0, 2, 3)), *yards]), ramp([_TRODDEN], 0)
    )
    paint_strokes(picture, viewport, world.ways, ramp([ROAD_COLOUR], 0))


def cast_shadows(canvas: Canvas) -> Field:
    """Those of all that stands on the land."""
    world, frame, shadow = canvas.world, canvas.viewport.frame, canvas.sun.shadow
    # Under a very low sun true shadows would be too long to draw quickly, or to read.
    shadow = shadow * min(3.5 / float(lengths(shadow)), 1)
    shade, crowns = np.zeros(canvas.viewport.shape, np.float32), canvas.crowns
    tall, radii = crowns.sizes[:, 2:] * shadow, crowns.sizes[:, 0] / 2
    strokes = np.empty((len(tall), 2, 3))
    strokes[:, 0, :2], strokes[:, 1, :2] = crowns.points + 0.2 * tall, crowns.points + 0.72 * tall
    strokes[:, 0, 2] = 0.85 * radii
    strokes[:, 1, 2] = radii * np.where(crowns.variants == PINE, 0.2, 0.75)
    cover_strokes(shade, strokes, frame)

    walls, _ = canvas.houses
    for storey in (0.6, 1.2, 1.8):
        reach = storey * walls.axes[:, 2:, 2:] * shadow
        cover_polygons(shade, footprints(walls) + reach, frame)
    blocks = canvas.blocks
    ends = blocks.corners([(-1, 0, 0), (1, 0, 0)])
    above = (ends[..., 2] - world.elevation(ends[..., :2])).clip(0)[..., None]
    girth = np.broadcast_to(lengths(blocks.axes[:, 2])[:, None, None], above.shape)
    cover_strokes(shade, np.dstack([ends[..., :2] + above * shadow, girth]), frame)
    return shade


def paint_standing_things(picture: Picture, canvas: Canvas) -> None:
    """Bridges, roofs, trees and blocks, after the light."""
    world, viewport, sun = canvas.world, canvas.viewport, canvas.sun

    def paint(boxes: solids.Solids, polygons: Floats, normals: Floats) -> None:
        lit = sun.lit(
            boxes.colours,
            normals / lengths(normals)[:, None],
            canvas.shade_at(boxes.centres[:, :2]),
        )
        order = np.argsort(boxes.centres[:, 2])
        paint_polygons(picture, viewport, polygons[order], lit[order])

    bridges = solids.bridges(world)
    paint(bridges, footprints(bridges), bridges.axes[:, 2])
    walls, roofs = canvas.houses
    if sun.darkness:
        doors = walls.corners([(0, 1.3, 0)])[:, 0, :2]
        for size, strength in ((0.55, 30), (0.34, 70), (0.16, 230)):
            radius = size * world.recipe.towns.house_spacing
            draw_dots(
                picture, viewport, doors, radius, f"#ffc45c{int(strength * sun.darkness):02x}"
            )
    paint(roofs, footprints(roofs), roofs.axes[:, 1] + 2.2 * roofs.axes[:, 2])
    back = roofs.corners([(-1, -1, 0), (1, -1, 0), (1, 0, 0), (-1, 0, 0)])[..., :2]
    paint(roofs, back, 2.2 * roofs.axes[:, 2] - roofs.axes[:, 1])

    crowns = canvas.crowns
    turns, is_pine = np.radians(crowns.headings), crowns.variants == PINE
    shapes = crowns.points, crowns.sizes[:, 0] / 2, turns, is_pine, solids.leaf_colours(crowns)
    paint_crowns(picture, viewport, np.column_stack(shapes), canvas.shade, sun)
    blocks = canvas.blocks
    paint(blocks, _outlines(blocks), blocks.axes[:, 2] * np.sign(blocks.axes[:, 2, 2:]))


def _outlines(blocks: solids.Solids) -> Floats:
    """A tilted block reaches as far, seen from above, as its two tilted axes together."""
    onward, outward = blocks.axes[:, 0, :2], blocks.axes[:, 2, :2]
    across = onward + outward * np.where((onward * outward).sum(axis=1) < 0, -1, 1)[:, None]
    level = np.stack([across, blocks.axes[:, 1, :2]], axis=1)
    return np.asarray(blocks.centres[:, None, :2] + np.array(_TOP)[:, :2] @ level)
