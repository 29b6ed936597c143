"""The heightmap: shaded land, its legend and scale, and the readout under the pointer."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import asdict
from typing import Any

import numpy as np
from bokeh.models import ScaleBar
from bokeh.plotting import figure

from playground.app.state.frame import Frame, Layer, Priority
from playground.app.state.plan import Scope
from playground.app.views import drafts
from playground.app.views.pictures import Sent, exact, sent
from playground.app.views.plots import HIGHLIGHT, new_plot
from playground.core.arrays import Picture
from playground.core.images import INK
from playground.core.text import tr
from playground.pipeline.notes import placement_notes, play_notes
from playground.pipeline.play import PlayStages
from playground.pipeline.relations import RelationStages
from playground.pipeline.resources import resource_kinds
from playground.play.tiles.figures import LAND, WATERS
from playground.recipe.labels import item_label
from playground.recipe.rules.fields import FIELDS
from playground.recipe.sections.land import TILE_TYPES
from playground.recipe.sections.landforms import Landform
from playground.render.areas import tint_areas
from playground.render.board import WOODED
from playground.render.canvas import Canvas
from playground.render.lines import draw_grid
from playground.render.painting import draw_dots
from playground.render.players import player_label
from playground.render.preview import preview
from playground.render.styles import STYLES, land_key
from playground.render.viewport import Viewport
from playground.scene.kinds import placed_key
from playground.world import World

_OVERVIEW_SIZE = 256


def build(ranges: dict[str, Any]) -> figure:
    plot = new_plot("heightmap", ranges)
    scale = ScaleBar(
        range=plot.x_range,
        unit="m",
        location="bottom_left",
        bar_length=0.13,
        bar_line_color=INK,
        label_text_color=INK,
        label_text_font_size="11px",
        background_fill_color="white",
        background_fill_alpha=0.75,
        border_line_color=None,
        padding=5,
        margin=14,
    )
    plot.add_layout(scale)
    return plot


def layers(frame: Frame) -> Iterator[Layer]:
    recipe, view_state = frame.recipe, frame.view_state
    land = appearance(frame)
    is_zoomed = frame.camera.box is not None
    if not view_state.in_3d:
        yield Layer("around", None, lambda: None, has_draft=False)
        yield Layer(
            "land", (land, frame.selection, frame.framing("heightmap")), lambda: _land(frame)
        )
        yield Layer(
            "overview",
            is_zoomed and land,
            lambda: _overview(frame),
            has_draft=is_zoomed,
            needs=Scope.PLACES if is_zoomed else Scope.LAND,
        )
    placed = PlayStages.supply if frame.analysis else RelationStages.entrances
    inputs = placed.key(recipe), placed_key(recipe)
    yield Layer("notes", inputs, lambda: _notes(frame), needs=Scope.DRAFT)
    yield Layer("land-legend", land, lambda: _legend(frame), priority=Priority.SIDE)
    yield Layer("tile-width", recipe.scale, lambda: recipe.scale.tile_width, has_draft=False)
    yield Layer("land-summary", land, lambda: _summary(frame), priority=Priority.SIDE)


def first_layers(frame: Frame) -> dict[str, Any]:
    """For the very first run, while most kernels are still compiling."""
    land = exact(preview(frame.world.pipeline.context), Viewport.whole(frame.recipe.extent, 1))
    return {"map-bounds": frame.bounds, "land": land}


def appearance(frame: Frame) -> Hashable:
    """The inputs of a picture of the land."""
    recipe, view_state = frame.recipe, frame.view_state
    style = STYLES[view_state.view]
    more = style.reads and style.reads(recipe), style.follows_clock and view_state.hour
    return land_key(recipe), more, view_state.view, view_state.grid, _painted(frame)


def _painted(frame: Frame) -> tuple[Landform, ...]:
    """The landforms that the brush would paint. A mask would not show without its tint."""
    action, _, name = frame.view_state.paint.partition(":")
    is_painting = frame.view_state.tool == "paint" and action in ("cover", "uncover")
    return tuple(each for each in frame.recipe.landforms if is_painting and each.name == name)


def draw(frame: Frame, canvas: Canvas) -> Picture:
    if frame.draft and frame.view_state.view == "ground":
        picture = drafts.ground(frame, canvas)
    else:
        picture = STYLES[frame.view_state.view].draw(canvas)
    tint_areas(picture, canvas, _painted(frame))
    if frame.view_state.grid:
        draw_grid(picture, canvas)
    return picture


def describe(world: World, x: float, y: float, view: str = "ground") -> str:
    """The readout for a position, with the field in view. It is empty off the map."""
    width, height = world.recipe.extent
    if not (0 <= x <= width and 0 <= y <= height):
        return ""
    if view == "board":
        return _describe_tile(world, x, y)
    spot = world.at(x, y)
    kind = tr(spot.tile_type)
    name = view if view in FIELDS and view not in ("slope", "biome") else "temperature"
    parts = (
        f"x {x:,.1f} m, y {y:,.1f} m",
        tr("height {metres:,.1f} m", metres=spot.height),
        tr("slope {degrees:.0f}°", degrees=spot.slope),
        tr("{tile_type}, under water", tile_type=kind) if spot.under_water else kind,
        item_label("biomes", spot.biome or ""),
        _reading(name, float(world.field_at(name, (x, y)))),
    )
    return " · ".join(filter(None, parts))


def _describe_tile(world: World, x: float, y: float) -> str:
    """As the table of tiles has it, since that is what the board shows."""
    recipe, facts = world.recipe, world.pipeline.table.facts
    row, column = map(
        int, recipe.layout.tiling.tile_at(*np.divide((x, y), recipe.scale.tile_width))
    )
    tile = row, column
    is_land, start = facts.water[tile] == LAND, facts.start[tile]
    resources = *(kind.label for kind in resource_kinds(recipe)), ""
    parts = (
        tr("column {column}, row {row}", column=column, row=row),
        tr(TILE_TYPES[world.tiles[tile]] if is_land else WATERS[facts.water[tile]]),
        item_label("biomes", (*recipe.biome_names, "")[facts.biome[tile]]),
        tr("height {metres:,.1f} m", metres=facts.height[tile]),
        is_land and facts.forest[tile] > WOODED and tr("wooded"),
        facts.river_edges[tile] and tr("by a river"),
        resources[facts.resource[tile]],
        facts.bonus[tile]
        and tr("a bonus for {player}", player=player_label(facts.bonus[tile] - 1)),
        tr("yield {points}", points=facts.tile_yield[tile]) * recipe.layout.by_tile,
        start and tr("start of {player}", player=player_label(start - 1)),
    )
    return " · ".join(filter(None, parts))


def _reading(name: str, value: float) -> str:
    label, unit = tr(FIELDS[name].label), tr(FIELDS[name].unit)
    if name == "temperature":
        return f"{value:.1f} {unit}"
    if name == "reachable":
        return tr("within reach") if value else tr("out of reach")
    if math.isinf(value):
        return tr("{field}: there is none", field=label)
    return f"{label}: {value:,.{1 if name == 'depth' or value >= 10 else 2}f} {unit}".strip()


def _legend(frame: Frame) -> dict[str, Any]:
    return asdict(STYLES[frame.view_state.view].legend(frame.plan.pipeline))


def _land(frame: Frame) -> Sent:
    canvas = frame.canvas("heightmap")
    if canvas is None:
        return None
    picture, viewport = draw(frame, canvas), canvas.viewport
    radius = min(0.34 * frame.recipe.forest.radius, 6 * frame.screen_pixel("heightmap"))
    draw_dots(picture, viewport, frame.selected_trees, 1.35 * radius, "#4a2100")
    draw_dots(picture, viewport, frame.selected_trees, radius, HIGHLIGHT)
    return sent(frame, picture, viewport)


def _overview(frame: Frame) -> Sent:
    """A small picture of the whole map, which fills in behind a pan until the next frame."""
    if frame.camera.box is None:
        return None
    viewport = Viewport.whole(frame.recipe.extent, _OVERVIEW_SIZE)
    picture = STYLES[frame.view_state.view].draw(
        Canvas(frame.world.pipeline, viewport, frame.view_state.hour)
    )
    return sent(frame, picture, viewport)


def _notes(frame: Frame) -> str:
    notes = play_notes if frame.analysis else placement_notes
    return " ".join([*(fault.text for fault in frame.world.faults), *notes(frame.world.pipeline)])


def _summary(frame: Frame) -> str:
    width, height = frame.recipe.extent
    rows, columns = frame.recipe.layout.tiling.samples(frame.recipe.terrain.tile_size)
    samples = tr("{columns} × {rows} samples", columns=columns, rows=rows)
    water = tr("{share:.0%} water", share=frame.plan.pipeline.land.waters.share)
    return f"{width:,.0f} × {height:,.0f} m · {samples} · {water}"
