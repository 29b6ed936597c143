"""The scene from above: fields, roads, buildings, trees and props, with their shadows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Self

import numpy as np

from playground.core.arrays import Field, Floats, Picture, Points
from playground.core.images import rgba
from playground.core.lazy import cached_property
from playground.core.shapes import as_strokes, cover_polygons, cover_strokes, lengths, strokes_along
from playground.generators.scatter.farmland import CROPS
from playground.generators.terrain.rivers import HALF_WIDTH
from playground.pipeline.pipeline import Pipeline
from playground.render.canvas import Canvas
from playground.render.painting import draw_dots, paint_figures, paint_polygons, paint_strokes
from playground.render.sun import Sun
from playground.render.viewport import Viewport
from playground.scene import ruins
from playground.scene.boxes import Boxes, shades
from playground.scene.forms import FORMS, ROOF, WALLS, Form
from playground.scene.instances import figures_of, house_boxes
from playground.scene.objects import Objects, Shape
from playground.scene.scenery import hedge_size, scenery_boxes, wall_height

LAYERS = Shape.PROP, Shape.HOUSE, Shape.TREE
"""In the order of painting. The houses' layer also has the scenery and the ruins."""
_CROPS = ("#cdbb6e", "#a3b862", "#ab9868", "#d3cb86", "#85ab5a", "#b5b964")
ROAD_COLOUR = "#d9c8a0"
_TRODDEN, _VERGE = "#a8a06b80", "#86744a70"
_STREAM, _EDGE, _HEDGE_SHADOW = "#4f9bcf", "#5a4a2c90", "#14281e55"
# In pixels: the least half width of what the user has drawn.
_THINNEST = 0.8
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def _outline(form: Form) -> tuple[float, ...]:
    """As `paint_figures` takes it. The lobes of a leafy dome swirl, and others run straight out."""
    swirl = 1 if form.limb or form.is_solid or form.pointedness > 0.5 else 5
    return form.lobes, form.ragged, swirl, form.pointedness, form.rim


def _shadow(form: Form) -> tuple[float, float, float]:
    """How far along its whole length the shadow starts, and its radius there and at its end."""
    radius = 0.93 - form.ragged
    return 0.85 * form.clearance, radius, radius * (0.88 - 0.65 * form.pointedness)


_OUTLINES = np.array([_outline(form) for form in FORMS.values()])
_SHADOWS = np.array([_shadow(form) for form in FORMS.values()])


def footprints(boxes: Boxes) -> Floats:
    """From above, a tilted box is as long as its two tilted axes together."""
    along, aside, up = np.moveaxis(boxes.axes[..., :2], 1, 0)
    along = along + up * np.copysign(1, (along * up).sum(axis=1, keepdims=True))
    return np.asarray(boxes.centres[:, None, :2] + _SQUARE @ np.stack([along, aside], axis=1))


def _shadow_of(sun: Sun) -> Floats:
    """Under a very low sun true shadows would be too long to draw quickly, or to read."""
    return sun.shadow * min(3.5 / float(lengths(sun.shadow)), 1)


def cast_figure_shadows(shade: Field, objects: Objects, viewport: Viewport, sun: Sun) -> None:
    tall, forms = objects.sizes[:, 2:] * _shadow_of(sun), _SHADOWS.take(objects.variants, axis=0)
    strokes = np.empty((len(tall), 2, 3))
    strokes[:, 0, :2] = objects.points + forms[:, :1] * tall
    strokes[:, 1, :2] = objects.points + 0.72 * tall
    strokes[..., 2] = forms[:, 1:] * objects.sizes[:, :1] / 2
    cover_strokes(shade, strokes, viewport.frame)


def paint_objects(
    picture: Picture, objects: Objects, colours: Floats, viewport: Viewport, shade: Field, sun: Sun
) -> None:
    """Trees or props."""
    radii, turns = objects.sizes[:, 0] / 2, np.radians(objects.headings)
    outlines = _OUTLINES.take(objects.variants, axis=0)
    rows = np.column_stack([objects.points, radii, turns, outlines, colours])
    paint_figures(picture, viewport, rows, shade, sun)


@dataclass(frozen=True)
class TopDown:
    """Paints a map's scene. In a draft, the canvas may show the land of another map."""

    pipeline: Pipeline
    canvas: Canvas

    @classmethod
    def of(cls, canvas: Canvas) -> Self:
        return cls(canvas.pipeline, canvas)

    @cached_property
    def houses(self) -> tuple[Boxes, ...]:
        return tuple(house_boxes(self.pipeline, WALLS, ROOF))

    @cached_property
    def stones(self) -> Boxes:
        return ruins.standing_stones(self.pipeline)

    @cached_property
    def _figures(self) -> Callable[[Shape], tuple[Objects, Floats]]:
        return cache(partial(figures_of, self.pipeline))

    def paint_flat_things(self, picture: Picture) -> None:
        """Fields, roads and streets, which are painted before the ground is lit."""
        places, viewport = self.pipeline.places, self.canvas.viewport
        crops = shades(_CROPS, places.farmland.crops / (CROPS - 1))
        paint_polygons(picture, viewport, places.farmland.parcels, crops, furrows=0.06)
        half_width, height = hedge_size(self.pipeline)
        hedges = as_strokes(places.farmland.hedges, half_width)
        hedge_shadows = hedges + np.append(height / 2 * self._shadow, 0)
        paint_strokes(picture, viewport, hedge_shadows, rgba(_HEDGE_SHADOW))
        paint_polygons(picture, viewport, *ruins.flagstones(places.rings))
        streets = np.concatenate([np.empty((0, 2, 3)), *(town.streets for town in places.towns)])
        paint_strokes(picture, viewport, streets * (1, 1, 7), rgba(_TRODDEN))
        drawn = self.pipeline.drawn.drawing
        courses = drawn.plan.courses if drawn.plan else ()
        rivers = self._widened((each[:, :2], each[0, HALF_WIDTH]) for each in courses)
        paint_strokes(picture, viewport, rivers, rgba(_STREAM))
        thin = self._widened((each.points, each.half_width) for each in drawn.strips)
        roads = self.pipeline.groundwork.ways
        ways = np.concatenate([roads, thin])
        # A verge, without which a road would vanish on sand.
        paint_strokes(picture, viewport, thin * (1, 1, 1.9), rgba(_EDGE))
        paint_strokes(picture, viewport, roads * (1, 1, 1.45), rgba(_VERGE))
        paint_strokes(picture, viewport, ways, rgba(ROAD_COLOUR))

    def _widened(self, lines: Iterable[tuple[Points, float]]) -> Floats:
        """Strokes for the drawn lines that are too thin to see. Each has a half width, in cells."""
        ground, least = self.pipeline.surface.ground, _THINNEST * self.canvas.viewport.pixel
        cell = ground.spacing
        thin = (line * cell for line, half_width in lines if half_width * cell < least)
        return strokes_along(thin, least, ground.period)

    @property
    def _shadow(self) -> Floats:
        return _shadow_of(self.canvas.sun)

    def cast_shadows(self, shade: Field, layer: Shape) -> None:
        if layer is Shape.HOUSE:
            self._cast_building_shadows(shade)
        else:
            canvas = self.canvas
            cast_figure_shadows(shade, self._figures(layer)[0], canvas.viewport, canvas.sun)

    def paint(self, picture: Picture, layer: Shape) -> None:
        """Each thing is lit by itself, so these are painted after the ground is lit."""
        if layer is Shape.HOUSE:
            self._paint_buildings(picture)
        else:
            (objects, colours), canvas = self._figures(layer), self.canvas
            paint_objects(picture, objects, colours, canvas.viewport, canvas.shade, canvas.sun)

    def _cast_building_shadows(self, shade: Field) -> None:
        (walls, _), stones = self.houses, self.stones
        frame, shadow = self.canvas.viewport.frame, self._shadow
        for storey in (0.6, 1.2, 1.8):
            reach = storey * walls.axes[:, 2:, 2:] * shadow
            cover_polygons(shade, footprints(walls) + reach, frame)
        for share in (0.2, 0.4, 0.6, 0.8, 1):
            reach = np.append(share * wall_height(self.pipeline) * shadow, 0)
            cover_strokes(shade, self.pipeline.places.walls + reach, frame)
        ends = stones.corners([(-1, 0, 0), (1, 0, 0)])
        above = (ends[..., 2] - self.pipeline.heightfield.elevation(ends[..., :2])).clip(0)[
            ..., None
        ]
        girth = np.broadcast_to(lengths(stones.axes[:, 2])[:, None, None], above.shape)
        strokes = np.dstack([ends[..., :2] + above * shadow, girth])
        # At full strength a ring's shadow is bolder than the ring, and looks like a letter.
        np.maximum(shade, 0.45 * cover_strokes(np.zeros_like(shade), strokes, frame), out=shade)

    def _paint_buildings(self, picture: Picture) -> None:
        pipeline, darkness = self.pipeline, self.canvas.sun.darkness
        (walls, roofs), boxes = self.houses, Boxes.joined(scenery_boxes(pipeline), self.stones)
        tops = np.cross(boxes.axes[:, 0], boxes.axes[:, 1])
        self._paint(picture, boxes, footprints(boxes), tops * np.copysign(1, tops[:, 2:]))
        if darkness:
            doors = walls.corners([(0, 1.3, 0)])[:, 0, :2]
            for size, strength in ((0.55, 30), (0.34, 70), (0.16, 230)):
                radius = size * pipeline.recipe.towns.house_spacing
                colour = f"#ffc45c{int(strength * darkness):02x}"
                draw_dots(picture, self.canvas.viewport, doors, radius, colour)
        self._paint(picture, roofs, footprints(roofs), roofs.axes[:, 1] + 2.2 * roofs.axes[:, 2])
        back = roofs.corners([(-1, -1, 0), (1, -1, 0), (1, 0, 0), (-1, 0, 0)])[..., :2]
        self._paint(picture, roofs, back, 2.2 * roofs.axes[:, 2] - roofs.axes[:, 1])

    def _paint(self, picture: Picture, boxes: Boxes, polygons: Floats, normals: Floats) -> None:
        shade = self.canvas.shade_at(boxes.centres[:, :2])
        lit = self.canvas.sun.lit(boxes.colours, normals / lengths(normals)[:, None], shade)
        order = np.argsort(boxes.centres[:, 2])
        paint_polygons(picture, self.canvas.viewport, polygons[order], lit[order])
