"""The scene from above: fields, roads, buildings, trees and props, with their shadows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Self

import numpy as np

from playground.core.arrays import Field, Floats, Picture, Points
from playground.core.images import rgba
from playground.core.lazy import cached_property
from playground.core.rasterising import cover_polygons, cover_strokes
from playground.core.shapes import as_strokes, lengths, on_circle, perpendicular, strokes_along
from playground.generators.scatter.farmland import CROPS
from playground.generators.terrain.rivers import HALF_WIDTH
from playground.pipeline.pipeline import Pipeline
from playground.render.canvas import Canvas
from playground.render.painting import draw_dots, paint_figures, paint_polygons, paint_strokes
from playground.render.sprites import cast_sprite_shadows, paint_sprites
from playground.render.sun import Sun
from playground.render.viewport import Viewport
from playground.scene import ruins
from playground.scene.boxes import Boxes, shades, with_z
from playground.scene.forms import FORMS, Form
from playground.scene.kinds import HOUSES, kinds_of
from playground.scene.models.houses import ROOF_HALVES, STYLES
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
    """As `paint_figures` takes it."""
    return form.lobes, form.ragged, form.swirl, form.pointedness, form.rim


def _shadow(form: Form) -> tuple[float, float, float]:
    """How far along its whole length the shadow starts, and its radius there and at its end."""
    radius = 0.93 - form.ragged
    return 0.85 * form.clearance, radius, radius * (0.88 - 0.65 * form.pointedness)


def _by_form(describe: Callable[[Form], tuple[float, ...]], objects: Objects) -> Floats:
    table = np.array([describe(FORMS[look.shape]) for look in objects.looks])
    return table.take(objects.variants, axis=0)


def _figure_colours(shape: Shape, objects: Objects) -> Floats:
    """Of trees or of props. The shade follows the random heading."""
    colours = np.array([rgba(look.colour)[:3] for look in objects.looks])[objects.variants]
    variation = objects.headings[:, None] / 360 - 0.5
    if shape is Shape.TREE:
        return np.asarray(colours + variation * (34, 24, 6))
    return np.asarray(colours * (1 + 0.2 * variation))


def _objects_of(pipeline: Pipeline, shape: Shape) -> list[Objects]:
    return [kind.place(pipeline) for kind in kinds_of(pipeline.recipe) if kind.shape is shape]


def _roofs_of(pipeline: Pipeline) -> Boxes:
    """Each house's whole box, out to its eaves. The axes point sideways, to the front and up."""
    houses = HOUSES.place(pipeline)
    facing, (look,) = on_circle(houses.headings / 360), houses.looks
    directions = with_z(perpendicular(facing)), with_z(facing), with_z(0 * facing, 1)
    axes = np.stack(directions, axis=1) * (houses.sizes * (*ROOF_HALVES, 0.5))[..., None]
    colours = np.array([rgba(style.roof)[:3] for style in STYLES], np.float64)
    variants = look.variants_of(houses.headings, houses.sizes[:, 0])
    return Boxes(with_z(houses.points) + axes[:, 2], axes, colours[variants % len(colours)])


def footprints(boxes: Boxes) -> Floats:
    """From above, a tilted box is as long as its two tilted axes together."""
    along, aside, up = np.moveaxis(boxes.axes[..., :2], 1, 0)
    along = along + up * np.copysign(1, (along * up).sum(axis=1, keepdims=True))
    return np.asarray(boxes.centres[:, None, :2] + _SQUARE @ np.stack([along, aside], axis=1))


def _shadow_of(sun: Sun) -> Floats:
    """Under a very low sun true shadows would be too long to draw quickly, or to read."""
    return sun.shadow * min(3.5 / float(lengths(sun.shadow)), 1)


def _built_in_and_own(objects: Objects) -> tuple[Objects, Objects | None]:
    """The second have the user's models."""
    if not any(has_model := [bool(look.model) for look in objects.looks]):
        return objects, None
    is_own = np.take(has_model, objects.variants)
    return objects.where(~is_own), objects.where(is_own)


def cast_figure_shadows(shade: Field, objects: Objects, viewport: Viewport, sun: Sun) -> None:
    objects, own = _built_in_and_own(objects)
    if own:
        cast_sprite_shadows(shade, own, viewport, _shadow_of(sun))
    tall, forms = objects.sizes[:, 2:] * _shadow_of(sun), _by_form(_shadow, objects)
    strokes = np.empty((len(tall), 2, 3))
    strokes[:, 0, :2] = objects.points + forms[:, :1] * tall
    strokes[:, 1, :2] = objects.points + 0.72 * tall
    strokes[..., 2] = forms[:, 1:] * objects.sizes[:, :1] / 2
    cover_strokes(shade, strokes, viewport.frame)


def paint_objects(
    picture: Picture, shape: Shape, objects: Objects, viewport: Viewport, shade: Field, sun: Sun
) -> None:
    """Trees or props."""
    objects, own = _built_in_and_own(objects)
    radii, turns = objects.sizes[:, 0] / 2, np.radians(objects.headings)
    outlines = _by_form(_outline, objects)
    rows = np.column_stack(
        [objects.points, radii, turns, outlines, _figure_colours(shape, objects)]
    )
    paint_figures(picture, viewport, rows, shade, sun)
    if own:
        paint_sprites(picture, own, viewport, shade, sun)


@dataclass(frozen=True)
class TopDown:
    """Paints a map's scene. In a draft, the canvas may show the land of another map."""

    pipeline: Pipeline
    canvas: Canvas

    @classmethod
    def of(cls, canvas: Canvas) -> Self:
        return cls(canvas.pipeline, canvas)

    @cached_property
    def roofs(self) -> Boxes:
        return _roofs_of(self.pipeline)

    @cached_property
    def _own_houses(self) -> Objects | None:
        return HOUSES.place(self.pipeline) if self.pipeline.recipe.art.house else None

    @cached_property
    def stones(self) -> Boxes:
        return ruins.standing_stones(self.pipeline)

    @cached_property
    def _figures(self) -> Callable[[Shape], list[Objects]]:
        # A reference back to this object would keep the canvas's fields until a collection.
        return cache(partial(_objects_of, self.pipeline))

    def paint_fields(self, picture: Picture, furrows: float = 0.06) -> None:
        farmland = self.pipeline.places.farmland
        crops = shades(_CROPS, farmland.crops / (CROPS - 1))
        paint_polygons(picture, self.canvas.viewport, farmland.parcels, crops, furrows)

    def paint_flat_things(self, picture: Picture) -> None:
        """Fields, roads and streets, which are painted before the ground is lit."""
        places, viewport = self.pipeline.places, self.canvas.viewport
        self.paint_fields(picture)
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
            for objects in self._figures(layer):
                cast_figure_shadows(shade, objects, canvas.viewport, canvas.sun)

    def paint(self, picture: Picture, layer: Shape) -> None:
        """Each thing is lit by itself, so these are painted after the ground is lit."""
        if layer is Shape.HOUSE:
            self._paint_buildings(picture)
        else:
            canvas = self.canvas
            for objects in self._figures(layer):
                paint_objects(picture, layer, objects, canvas.viewport, canvas.shade, canvas.sun)

    def _cast_building_shadows(self, shade: Field) -> None:
        roofs, stones = self.roofs, self.stones
        frame, shadow = self.canvas.viewport.frame, self._shadow
        if own := self._own_houses:
            cast_sprite_shadows(shade, own, self.canvas.viewport, shadow)
        for storey in () if own else (0.4, 0.9, 1.4):
            reach = storey * roofs.axes[:, 2:, 2:] * shadow
            cover_polygons(shade, footprints(roofs) + reach, frame)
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
        roofs, boxes = self.roofs, scenery_boxes(pipeline)
        tops = np.cross(boxes.axes[:, 0], boxes.axes[:, 1])
        self._paint(picture, boxes, footprints(boxes), tops * np.copysign(1, tops[:, 2:]))
        if darkness:
            doors = roofs.corners([(0, 1.1, 0)])[:, 0, :2]
            for size, strength in ((0.55, 30), (0.34, 70), (0.16, 230)):
                radius = size * pipeline.recipe.towns.house_spacing
                colour = f"#ffc45c{int(strength * darkness):02x}"
                draw_dots(picture, self.canvas.viewport, doors, radius, colour)
        if own := self._own_houses:
            paint_sprites(picture, own, self.canvas.viewport, self.canvas.shade, self.canvas.sun)
            return
        self._paint(picture, roofs, footprints(roofs), roofs.axes[:, 1] + roofs.axes[:, 2])
        back = roofs.corners([(-1, -1, 0), (1, -1, 0), (1, 0, 0), (-1, 0, 0)])[..., :2]
        self._paint(picture, roofs, back, roofs.axes[:, 2] - roofs.axes[:, 1])

    def _paint(self, picture: Picture, boxes: Boxes, polygons: Floats, normals: Floats) -> None:
        shade = self.canvas.shade_at(boxes.centres[:, :2])
        lit = self.canvas.sun.lit(boxes.colours, normals / lengths(normals)[:, None], shade)
        order = np.argsort(boxes.centres[:, 2])
        paint_polygons(picture, self.canvas.viewport, polygons[order], lit[order])
