"""The scatter: all that is placed, over a faint map, and the figures of the trees selected."""

import math
from collections.abc import Hashable, Iterator
from colorsys import hls_to_rgb, rgb_to_hls

from playground.app.state.frame import Columns, Frame, Layer, Priority
from playground.app.state.plan import Scope
from playground.app.views.drafts import of_land
from playground.app.views.pictures import Sent, sent
from playground.app.views.plots import HIGHLIGHT
from playground.core.arrays import Picture
from playground.core.images import as_hex, rgba
from playground.core.text import tr, trn
from playground.generators.poisson.neighbours import nearest_distances
from playground.pipeline.detail import DetailStages
from playground.recipe.model import Recipe
from playground.render.painting import draw_dots, lay_over, paint_polygons, paint_strokes
from playground.render.styles import faint_land
from playground.render.viewport import Viewport
from playground.scene.kinds import TREES, Kind, placed_key, scattered_kinds
from playground.scene.objects import Objects, Shape
from playground.world import World

_FIELD_COLOUR, _ROAD_COLOUR = "#ecd25c", "#8a7450"
_LARGEST_DOT_PIXELS, _LEAST_LIGHTNESS = 6, 0.62
# In pixels: the radius of a disc as large as all the dots of a layer, at the least.
_PROP_INK = 22


def legend_entries(recipe: Recipe) -> list[tuple[str, str, str]]:
    """The name, label and colour of all that can be hidden."""
    return [
        *((kind.group, kind.legend_label, kind.colour) for kind in scattered_kinds(recipe)),
        ("fields", tr("fields"), _FIELD_COLOUR),
        ("roads", tr("roads"), _ROAD_COLOUR),
    ]


def layers(frame: Frame) -> Iterator[Layer]:
    if frame.view_state.tab != "map":
        return
    placed, view_state = placed_key(frame.recipe), frame.view_state
    land = DetailStages.heights.key(frame.recipe)
    inputs = placed, land, _looks(frame)
    yield Layer("trees", inputs, lambda: _picture(frame), priority=Priority.SIDE)
    legend = _legend(frame)
    yield Layer("kinds", tuple(legend), lambda: legend, has_draft=False)
    yield Layer(
        "tree-summary",
        (placed, view_state.placed),
        lambda: _summary(frame),
        needs=Scope.PLACES,
        priority=Priority.SIDE,
    )
    yield from selection_layers(frame)


def selection_layers(frame: Frame) -> Iterator[Layer]:
    yield Layer("selection", frame.view_state.box, lambda: _outline(frame), has_draft=False)
    yield Layer(
        "selection-summary", frame.selection, lambda: _selection_summary(frame), needs=Scope.PLACES
    )


def _looks(frame: Frame) -> Hashable:
    view_state = frame.view_state
    shown = view_state.box, view_state.hidden, view_state.placed
    return shown, frame.framing("scatter"), frame.camera.is_dark


def ink(frame: Frame, colour: str) -> str:
    """On a dark page a small dot must be light to be seen."""
    if not frame.camera.is_dark:
        return colour
    hue, lightness, saturation = rgb_to_hls(*rgba(colour)[:3] / 255)
    lighter = hls_to_rgb(hue, max(lightness, _LEAST_LIGHTNESS), saturation)
    return as_hex([round(255 * channel) for channel in lighter])


def _picture(frame: Frame) -> Sent:
    if (canvas := frame.canvas("scatter")) is None:
        return None
    viewport, world = canvas.viewport, frame.plan.placed
    picture = of_land(frame, canvas, faint_land).copy() if frame.draft else faint_land(canvas)
    if world and world is not frame.world:
        # Borrowed dots stay out of the new water.
        inputs = placed_key(world.recipe), _looks(frame), viewport
        dots = frame.memo.get("dots", inputs, lambda: _dots(frame, world, viewport))
        lay_over(picture, dots, canvas.dry)
    elif world:
        _paint_placed(frame, world, picture, viewport)
    return sent(frame, picture, viewport, is_clear=True)


def _dots(frame: Frame, world: World, viewport: Viewport) -> Picture:
    _paint_placed(frame, world, picture := viewport.clear_picture(), viewport)
    return picture


def _paint_placed(frame: Frame, world: World, picture: Picture, viewport: Viewport) -> None:
    hidden = frame.view_state.hidden
    if "fields" not in hidden:
        paint_polygons(picture, viewport, world.fields.parcels, rgba(_FIELD_COLOUR)[:3])
    if "roads" not in hidden:
        paint_strokes(
            picture, viewport, world.pipeline.groundwork.ways, rgba(ink(frame, _ROAD_COLOUR))
        )
    for kind in scattered_kinds(world.recipe):
        if kind.group in hidden or kind.shape is Shape.MARKER:
            continue
        if kind.shape is Shape.HOUSE:
            paint_strokes(picture, viewport, world.pipeline.places.walls, rgba(kind.colour))
        if kind.shape is Shape.RING:
            paint_strokes(picture, viewport, world.rings.footprints, rgba(kind.colour))
        else:
            objects = kind.place((frame.plan.world_with(kind.shape) or world).pipeline)
            radius = dot_radius(frame, kind, objects)
            draw_dots(
                picture, viewport, frame.so_far(objects.points), radius, ink(frame, kind.colour)
            )
    if len(selected := frame.selected_trees):
        radius = 1.2 * dot_radius(frame, TREES, TREES.place(world.pipeline))
        draw_dots(picture, viewport, selected, radius, HIGHLIGHT)


def dot_radius(frame: Frame, kind: Kind, objects: Objects) -> float:
    pixel = frame.screen_pixel("scatter")
    if kind.dot_radius:
        return min(kind.dot_radius(frame.recipe), _LARGEST_DOT_PIXELS * pixel)
    # Props have their true size, but the fewer there are the larger each must be to be found.
    least = min(_PROP_INK / math.sqrt(len(objects.points) + 1), _LARGEST_DOT_PIXELS / 2)
    own = float(objects.sizes[:, 0].max(initial=0)) / 2
    return min(max(own, least * pixel), _LARGEST_DOT_PIXELS * pixel)


def _legend(frame: Frame) -> list[tuple[str, str, str, bool]]:
    return [
        (name, label, ink(frame, colour), name not in frame.view_state.hidden)
        for name, label, colour in legend_entries(frame.recipe)
    ]


def _summary(frame: Frame) -> str:
    world = frame.world
    trees, houses = (len(frame.so_far(points)) for points in (world.trees, world.houses))
    return " · ".join(
        (
            trn("{count:,} tree", "{count:,} trees", trees),
            trn("{count:,} house", "{count:,} houses", houses),
        )
    )


def _selection_summary(frame: Frame) -> str:
    if frame.view_state.box is None:
        return ""
    trees = frame.selected_trees
    selected = tr("{count:,} selected", count=len(trees))
    if len(trees) < 2:
        return selected
    distances = nearest_distances(trees)
    spacing = tr(
        "spacing: least {least:.2f} m, mean {mean:.2f} m",
        least=distances.min(),
        mean=distances.mean(),
    )
    return f"{selected} · {spacing}"


def _outline(frame: Frame) -> Columns:
    box, sides = frame.view_state.box, ("left", "top", "right", "bottom")
    return {side: [box[index]] if box else [] for index, side in enumerate(sides)}
