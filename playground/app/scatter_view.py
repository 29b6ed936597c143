"""The scatter: all that is placed, over a faint map, and the figures of the trees selected."""

from collections.abc import Iterator
from typing import Any

from bokeh.plotting import figure

from playground.app.plots import HIGHLIGHT, add_image, new_plot
from playground.app.scene import Columns, Layer, Scene, image_columns
from playground.images import ramp
from playground.poisson.neighbours import nearest_distances
from playground.render.dots import ENTRANCE_COLOUR, TREE_COLOUR, draw_dots
from playground.render.painting import paint_polygons, paint_strokes
from playground.render.views import faint_land
from playground.world import World

KINDS = {
    "trees": TREE_COLOUR,
    "houses": "#b8232f",
    "fields": "#ecd25c",
    "roads": "#8a7450",
    "ruins": "#62a0e8",
    "entrances": ENTRANCE_COLOUR,
}


def build(ranges: dict[str, Any]) -> figure:
    plot = new_plot("scatter", ranges)
    add_image(plot, "trees")
    return plot


def layers(scene: Scene) -> Iterator[Layer]:
    if scene.focus.tab != "map":
        return
    trees, focus = World.forest.key(scene.recipe), scene.focus
    shown = focus.box, focus.hidden, focus.placed, scene.framing("scatter")
    yield Layer("trees", (trees, scene.recipe.terrain, shown), lambda: _picture(scene))
    yield Layer("kinds", focus.hidden, lambda: _legend(scene), has_draft=False)
    yield Layer("tree-summary", (trees, focus.placed), lambda: _summary(scene))
    yield Layer("selection-summary", scene.selection, lambda: _selection_summary(scene))
    yield Layer("selection", focus.box, lambda: _outline(scene), has_draft=False)


def _picture(scene: Scene) -> Columns:
    canvas, world, hidden = scene.canvas("scatter"), scene.world, scene.focus.hidden
    if canvas is None:
        return image_columns()
    picture, viewport = faint_land(canvas), canvas.viewport
    colours = {kind: ramp([colour], 0) for kind, colour in KINDS.items()}
    if "fields" not in hidden:
        paint_polygons(picture, viewport, world.fields.parcels, colours["fields"][:3])
    if "roads" not in hidden:
        paint_strokes(picture, viewport, world.ways, colours["roads"])
    if "ruins" not in hidden:
        paint_strokes(picture, viewport, world.rings.footprints, colours["ruins"])
    if "houses" not in hidden:
        draw_dots(
            picture,
            viewport,
            scene.so_far(world.houses),
            0.36 * scene.recipe.towns.house_spacing,
            KINDS["houses"],
        )
    if "trees" not in hidden:
        radius = min(0.34 * scene.recipe.forest.radius, 6 * scene.screen_pixel("scatter"))
        draw_dots(picture, viewport, scene.so_far(world.trees), radius, TREE_COLOUR)
        draw_dots(picture, viewport, scene.selected_trees, 1.2 * radius, HIGHLIGHT)
    return image_columns(picture, viewport.box)


def _legend(scene: Scene) -> list[tuple[str, str, bool]]:
    return [(kind, colour, kind not in scene.focus.hidden) for kind, colour in KINDS.items()]


def _summary(scene: Scene) -> str:
    world = scene.world
    trees, houses = (len(scene.so_far(points)) for points in (world.trees, world.houses))
    return f"{trees:,} trees · {houses:,} houses"


def _selection_summary(scene: Scene) -> str:
    if scene.focus.box is None:
        return ""
    trees = scene.selected_trees
    if len(trees) < 2:
        return f"{len(trees)} selected"
    distances = nearest_distances(trees)
    spacing = f"least {distances.min():.2f} m, mean {distances.mean():.2f} m"
    return f"{len(trees):,} selected · spacing: {spacing}"


def _outline(scene: Scene) -> Columns:
    box, sides = scene.focus.box, ("left", "top", "right", "bottom")
    return {side: [box[index]] if box else [] for index, side in enumerate(sides)}
