"""What lies and stands on the ground, seen from above in the light of the hour."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from playground.core.arrays import Field, Floats, Picture, Points
from playground.core.images import ramp, rgba
from playground.core.shapes import as_strokes, cover_polygons, cover_strokes, lengths, strokes_along
from playground.generators.scatter.farmland import CROPS
from playground.generators.terrain.rivers import HALF_WIDTH
from playground.pipeline.pipeline import Pipeline
from playground.render.canvas import Canvas
from playground.render.dots import draw_dots
from playground.render.painting import paint_figures, paint_polygons, paint_strokes
from playground.render.ruins import fallen_stones, flagstones
from playground.scene import solids
from playground.scene.forms import FORMS

CROP_COLOURS = ("#cdbb6e", "#a3b862", "#ab9868", "#d3cb86", "#85ab5a", "#b5b964")
ROAD_COLOUR = "#d9c8a0"
_TRODDEN, _VERGE = "#a8a06b80", "#86744a70"
_STREAM, _EDGE = "#4f9bcf", "#5a4a2c90"
# In pixels: the least half width of what the user has drawn.
_THINNEST = 0.8
_OUTLINES = np.array([(each.lobes, each.ragged, each.pointed, each.rim) for each in FORMS.values()])
_SHADOWS = np.array([each.shadow for each in FORMS.values()])
_TOP = [(-1, -1, 1), (1, -1, 1), (1, 1, 1), (-1, 1, 1)]


def crop_colours(pipeline: Pipeline) -> Floats:
    return ramp(CROP_COLOURS, pipeline.places.farmland.crops / (CROPS - 1))[:, :3].astype(
        np.float64
    )


def footprints(boxes: solids.Solids) -> Floats:
    return boxes.corners(list(_TOP))[..., :2]


@dataclass(frozen=True)
class Scenery:
    """A world's things, on a canvas of its land."""

    pipeline: Pipeline
    canvas: Canvas

    @classmethod
    def on(cls, canvas: Canvas) -> Self:
        return cls(canvas.pipeline, canvas)

    @cached_property
    def houses(self) -> tuple[solids.Solids, solids.Solids]:
        return solids.houses(self.pipeline)

    @cached_property
    def blocks(self) -> solids.Solids:
        return solids.stones(self.pipeline)

    @cached_property
    def rubble(self) -> solids.Solids:
        return fallen_stones(self.pipeline)

    @cached_property
    def trees(self) -> solids.Figures:
        return solids.trees(self.pipeline)

    @cached_property
    def props(self) -> solids.Figures:
        return solids.props(self.pipeline)

    def paint_flat_things(self, picture: Picture) -> None:
        """Fields, roads and streets, before the light."""
        pipeline, viewport = self.pipeline, self.canvas.viewport
        paint_polygons(
            picture,
            viewport,
            pipeline.places.farmland.parcels,
            crop_colours(pipeline),
            furrows=0.06,
        )
        self._paint_hedges(picture)
        paint_polygons(picture, viewport, *flagstones(pipeline.places.rings))
        yards = [town.streets * (1, 1, 7) for town in pipeline.places.towns]
        paint_strokes(
            picture, viewport, np.concatenate([np.empty((0, 2, 3)), *yards]), rgba(_TRODDEN)
        )
        drawn = pipeline.drawn.drawing
        courses = drawn.plan.courses if drawn.plan else ()
        rivers = self._widened((each[:, :2], each[0, HALF_WIDTH]) for each in courses)
        paint_strokes(picture, viewport, rivers, rgba(_STREAM))
        thin = self._widened((each.points, each.half_width) for each in drawn.strips)
        ways = np.concatenate([pipeline.places.ways, thin])
        # A verge, without which a road would vanish on sand.
        paint_strokes(picture, viewport, thin * (1, 1, 1.9), rgba(_EDGE))
        paint_strokes(picture, viewport, pipeline.places.ways * (1, 1, 1.45), rgba(_VERGE))
        paint_strokes(picture, viewport, ways, rgba(ROAD_COLOUR))

    def _widened(self, lines: Iterable[tuple[Points, float]]) -> Floats:
        """Strokes for the drawn lines that are too thin to see. Each has a half width, in cells."""
        cell, least = self.pipeline.surface.ground.spacing, _THINNEST * self.canvas.viewport.pixel
        thin = (line * cell for line, half_width in lines if half_width * cell < least)
        return strokes_along(
            thin, least, self.pipeline.surface.ground.extent[0] * self.pipeline.surface.ground.wrap
        )

    def _paint_hedges(self, picture: Picture) -> None:
        ends = self.pipeline.places.farmland.hedges
        strokes = as_strokes(ends, solids.HEDGE_HALF_WIDTH)
        shadows = strokes + np.append(solids.HEDGE_HEIGHT / 2 * self._shadow, 0)
        paint_strokes(picture, self.canvas.viewport, shadows, rgba("#14281e55"))
        paint_strokes(picture, self.canvas.viewport, strokes, ramp(solids.HEDGE, 0.5))

    @property
    def _shadow(self) -> Floats:
        """Under a very low sun true shadows would be too long to draw quickly, or to read."""
        shadow = self.canvas.sun.shadow
        return shadow * min(3.5 / float(lengths(shadow)), 1)

    def cast_shadows(self, shade: Field, figures: solids.Figures) -> None:
        objects = figures.objects
        tall, forms = objects.sizes[:, 2:] * self._shadow, _SHADOWS.take(objects.variants, axis=0)
        strokes = np.empty((len(tall), 2, 3))
        strokes[:, 0, :2] = objects.points + forms[:, :1] * tall
        strokes[:, 1, :2] = objects.points + 0.72 * tall
        strokes[..., 2] = forms[:, 1:] * objects.sizes[:, :1] / 2
        cover_strokes(shade, strokes, self.canvas.viewport.frame)

    def cast_building_shadows(self, shade: Field) -> None:
        (walls, _), blocks = self.houses, self.blocks
        frame, shadow = self.canvas.viewport.frame, self._shadow
        for storey in (0.6, 1.2, 1.8):
            reach = storey * walls.axes[:, 2:, 2:] * shadow
            cover_polygons(shade, footprints(walls) + reach, frame)
        ends = blocks.corners([(-1, 0, 0), (1, 0, 0)])
        above = (ends[..., 2] - self.pipeline.terrain.elevation(ends[..., :2])).clip(0)[..., None]
        girth = np.broadcast_to(lengths(blocks.axes[:, 2])[:, None, None], above.shape)
        strokes = np.dstack([ends[..., :2] + above * shadow, girth])
        # At full strength a ring's shadow is bolder than the ring, and reads as a letter.
        np.maximum(shade, 0.45 * cover_strokes(np.zeros_like(shade), strokes, frame), out=shade)

    def paint_houses(self, picture: Picture) -> None:
        """And bridges, fords and quays. Like trees and blocks, they are painted after the light."""
        pipeline, darkness = self.pipeline, self.canvas.sun.darkness
        walls, roofs = self.houses
        for boxes in (
            solids.stepping_stones(pipeline),
            solids.bridges(pipeline),
            solids.quays(pipeline),
            self.rubble,
        ):
            self._paint(picture, boxes, footprints(boxes), boxes.axes[:, 2])
        if darkness:
            doors = walls.corners([(0, 1.3, 0)])[:, 0, :2]
            for size, strength in ((0.55, 30), (0.34, 70), (0.16, 230)):
                radius = size * pipeline.recipe.towns.house_spacing
                colour = f"#ffc45c{int(strength * darkness):02x}"
                draw_dots(picture, self.canvas.viewport, doors, radius, colour)
        self._paint(picture, roofs, footprints(roofs), roofs.axes[:, 1] + 2.2 * roofs.axes[:, 2])
        back = roofs.corners([(-1, -1, 0), (1, -1, 0), (1, 0, 0), (-1, 0, 0)])[..., :2]
        self._paint(picture, roofs, back, 2.2 * roofs.axes[:, 2] - roofs.axes[:, 1])

    def paint_figures(self, picture: Picture, figures: solids.Figures) -> None:
        (objects, colours), canvas = figures, self.canvas
        places = objects.points, objects.sizes[:, 0] / 2, np.radians(objects.headings)
        rows = np.column_stack([*places, _OUTLINES.take(objects.variants, axis=0), colours])
        paint_figures(picture, canvas.viewport, rows, canvas.shade, canvas.sun)

    def paint_blocks(self, picture: Picture) -> None:
        blocks = self.blocks
        normals = blocks.axes[:, 2] * np.sign(blocks.axes[:, 2, 2:])
        self._paint(picture, blocks, _outlines(blocks), normals)

    def _paint(
        self, picture: Picture, boxes: solids.Solids, polygons: Floats, normals: Floats
    ) -> None:
        shade = self.canvas.shade_at(boxes.centres[:, :2])
        lit = self.canvas.sun.lit(boxes.colours, normals / lengths(normals)[:, None], shade)
        order = np.argsort(boxes.centres[:, 2])
        paint_polygons(picture, self.canvas.viewport, polygons[order], lit[order])


def _outlines(blocks: solids.Solids) -> Floats:
    """A tilted block reaches as far, seen from above, as its two tilted axes together."""
    onward, outward = blocks.axes[:, 0, :2], blocks.axes[:, 2, :2]
    across = onward + outward * np.where((onward * outward).sum(axis=1) < 0, -1, 1)[:, None]
    level = np.stack([across, blocks.axes[:, 1, :2]], axis=1)
    return np.asarray(blocks.centres[:, None, :2] + np.array(_TOP)[:, :2] @ level)
