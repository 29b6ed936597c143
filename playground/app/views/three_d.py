"""What the 3D view is sent. While it is hidden, that is nothing."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import Any

from playground.app.state.frame import Frame, Layer, Priority
from playground.app.state.plan import Scope
from playground.app.views import analysis, drafts, heightmap
from playground.app.views.shown_floor import subject_of
from playground.core.arrays import Field, Picture
from playground.core.pixels import unpacked
from playground.core.shapes import Box
from playground.core.text import tr
from playground.generators.dungeon.handout import MAX_DRAWN_ROOMS
from playground.generators.dungeon.model import Dungeon
from playground.generators.dungeon.site import PITCH
from playground.pipeline.access import AccessStages
from playground.pipeline.detail import DetailStages
from playground.pipeline.land import LandStages
from playground.pipeline.places import PlaceStages
from playground.pipeline.relations import RelationStages
from playground.recipe.sections.art import textures_of
from playground.render.canvas import Canvas
from playground.render.dungeon3d import floor_of
from playground.render.ground import lit_ground
from playground.render.ground_maps import ground_maps
from playground.render.scene3d import (
    corners_of,
    geometry_of,
    grid_of,
    joined,
    light_of,
    materials_for,
    on_samples,
    shaded,
    surface_mesh,
    ways_in,
)
from playground.render.styles import STYLES
from playground.render.things3d import all_things, models_of, things_in
from playground.render.top_down import TopDown
from playground.render.viewport import Viewport
from playground.render.wrapping import around_seam, stitched, things_across
from playground.scene.dungeons import BuiltFloor
from playground.scene.kinds import placed_key
from playground.scene.looks import land_looks, piece_looks
from playground.scene.materials import materials_of
from playground.scene.models.pieces import TILE

CLOSE_DETAIL = (160, 200, 200), (640, 800, 480)
"""Round a close camera, as a draft and in full: the cells of the mesh, and the pixels of the lit
picture and of the ground's maps."""
# Along the map's longer side, as a draft and in full.
_MESH, _TEXTURE = (193, 513), (480, 1792)
# With no graphics card a draft is only the land, since each triangle and each tree takes time.
_ROUGH_MESH, _ROUGH_TEXTURE = 49, 224
_NEAR_CELLS, _NEAR_TEXTURE = 448, 1408
# In metres: a focus that is narrower than this is that of a camera close to the ground.
_CLOSE = 330


def layers(frame: Frame) -> Iterator[Layer]:
    yield from mode_layers(frame)
    if frame.view_state.in_3d:
        yield from land_layers(frame)
        key, last = PlaceStages.dungeons.key(frame.recipe), frame.recipe.dungeon_count - 1
        yield from floor_layers(
            frame, key, lambda at: frame.world.dungeons[at] if at <= last else None
        )


def mode_layers(frame: Frame) -> Iterator[Layer]:
    is_shown = frame.view_state.in_3d
    is_on_foot = is_shown and frame.view_state.on_foot
    yield Layer("in-3d", is_shown, lambda: is_shown, has_draft=False)
    yield Layer("on-foot", is_on_foot, lambda: is_on_foot, has_draft=False)


def art_layers(frame: Frame) -> Iterator[Layer]:
    recipe, looks = frame.recipe, land_looks(frame.recipe)
    yield Layer("3d-models", looks, lambda: models_of(looks), has_draft=False)
    if is_close(frame):
        yield Layer(
            "3d-materials",
            (textures_of(recipe), recipe.art.textures.size),
            lambda: materials_for(tuple(materials_of(recipe))),
            has_draft=False,
        )


def land_layers(frame: Frame) -> Iterator[Layer]:
    """All that a map needs to be seen from outdoors."""
    recipe, view_state = frame.recipe, frame.view_state
    yield from art_layers(frame)
    shape = (
        placed_key(recipe),
        DetailStages.heights.key(recipe),
        LandStages.ice.key(recipe),
        _is_natural(frame),
    )
    yield Layer("3d-shape", shape, lambda: _shape(frame))
    draped = _is_draped(frame) and analysis.appearance(frame)
    looks = heightmap.appearance(frame), draped, view_state.hour
    version = {"version": str(hash((looks, shape)))}
    yield Layer("3d-light", (looks, shape), lambda: _light(frame) | version)
    ways = is_close(frame) and (
        AccessStages.movement.key(recipe),
        RelationStages.entrances.key(recipe),
    )
    near = _near_grid(frame) and (view_state.focus, view_state.on_foot, looks, shape, ways)
    yield near_layer(frame, near, lambda: _near(frame) | version)


def is_close(frame: Frame) -> bool:
    """Whether the camera is near enough to see models and the ground's materials."""
    focus = frame.view_state.focus
    return focus is not None and focus[2] - focus[0] < _CLOSE


def near_layer(frame: Frame, inputs: Hashable, draw: Callable[[], dict[str, Any]]) -> Layer:
    """Without inputs there is none. A walker needs it at once, even in a drag."""
    priority = Priority.NOW if frame.view_state.on_foot else Priority.LATE
    return Layer("3d-near", inputs or None, lambda: draw() if inputs else None, priority=priority)


def floor_layers(
    frame: Frame, key: Hashable, dungeon_of: Callable[[int], Dungeon | None]
) -> Iterator[Layer]:
    """The floor that the walker is on. `dungeon_of` takes an entrance's number."""
    place, recipe = frame.view_state.underground, frame.recipe
    if place:
        pieces = tuple(piece_looks(recipe).values())
        yield Layer("3d-pieces", pieces, lambda: models_of(pieces), has_draft=False)

    def draw() -> dict[str, Any] | None:
        if not (place and (dungeon := dungeon_of(place[0]))):
            return None
        floor = dungeon.floors[min(place[1], len(dungeon.floors) - 1)]
        if len(floor.rooms) > MAX_DRAWN_ROOMS:
            return {
                "refusal": tr(
                    "Only floors of up to {limit:,} rooms can be walked.", limit=MAX_DRAWN_ROOMS
                )
            }
        built = BuiltFloor(floor, recipe)
        corner = [at - 0.5 for at in built.plan.origin]
        plot = {"subject": subject_of(floor), "corner": corner, "cell": PITCH * TILE}
        return floor_of(built, place[0]) | {"plot": plot}

    inputs = place and (place, key, recipe.art.pieces, recipe.travel.open_speed)
    yield Layer("3d-floor", inputs, draw, has_draft=False, needs=Scope.DRAFT)


def _is_natural(frame: Frame) -> bool:
    """Trees and houses would hide a legend's colours, or an overlay."""
    return frame.view_state.view == "ground" and frame.analysis in (None, "watch")


def is_rough(frame: Frame) -> bool:
    return frame.draft and not frame.camera.has_gpu


def mesh_samples(frame: Frame) -> int:
    return _ROUGH_MESH if is_rough(frame) else _MESH[not frame.draft]


def _is_draped(frame: Frame) -> bool:
    """An overlay needs the whole map, which a quick draft may not make."""
    return frame.plan.scope >= Scope.DRAFT


def _shape(frame: Frame) -> dict[str, Any]:
    pipeline, is_natural = frame.plan.pipeline, _is_natural(frame)
    things: list[Field] = []
    if is_natural and not is_rough(frame):
        things = drafts.things(frame) if frame.draft else all_things(pipeline)
    geometry = geometry_of(pipeline, mesh_samples(frame), is_natural, things)
    return geometry | {"is_rough": True} if is_rough(frame) else geometry


def _near_grid(frame: Frame) -> Viewport | None:
    """Its corners are samples of the heights that an export has."""
    recipe, focus = frame.recipe, frame.view_state.focus
    if not focus:
        return None
    (width, height), west = recipe.extent, 0.0
    if recipe.layout.wrap and frame.view_state.on_foot:
        focus, west = around_seam(focus, width), -width
    if not (part := Viewport(*focus, 1, 1).inside((west, 0, width, height))):
        return None
    cells = CLOSE_DETAIL[not frame.draft][0] if is_close(frame) else _NEAR_CELLS
    spacing = recipe.scale.tile_width / recipe.terrain.tile_size
    return on_samples(part.box, spacing, cells).inside((west, 0, width, height))


def _near(frame: Frame) -> dict[str, Any]:
    grid, pipeline, width = _near_grid(frame), frame.plan.pipeline, frame.recipe.extent[0]
    assert grid
    # A walker asks for new land every few seconds, and sees its picture only from afar.
    is_walked = frame.view_state.on_foot and is_close(frame)
    pixels = CLOSE_DETAIL[not frame.draft][1] if is_walked else _NEAR_TEXTURE

    def texture(part: Viewport) -> Picture:
        hour, is_draft = frame.view_state.hour, frame.draft
        canvas = Canvas(pipeline, part, hour, is_fine=not is_draft, is_draft=is_draft)
        return shaded(_texture(frame, canvas, "near"), canvas.shade)

    near = {
        "box": grid.box,
        "mesh": stitched(corners_of(grid), width, partial(surface_mesh, pipeline)),
        "texture": stitched(Viewport.of(grid.box, pixels), width, texture),
        "is_draft": frame.draft,
    }
    return near | _close(frame, grid.box) if is_close(frame) else near


def _close(frame: Frame, box: Box) -> dict[str, Any]:
    """A draft leaves out the travel model and the entrances, and the walker keeps the last."""
    plan, width, found = frame.plan, frame.recipe.extent[0], dict[str, Any]()
    if not frame.draft:
        found |= ways_in(plan.pipeline, box)
    if not _is_natural(frame):
        return found

    def things(part: Box) -> list[Field]:
        return drafts.things(frame, part) if frame.draft else [things_in(plan.pipeline, part)]

    def maps(part: Viewport) -> Picture:
        canvas = Canvas(plan.pipeline, part, is_draft=True)
        return ground_maps(canvas, plan.placed.pipeline if plan.placed else None)

    return found | {
        "things": joined(things_across(box, width, things)),
        "maps": stitched(Viewport.of(box, CLOSE_DETAIL[not frame.draft][2]), width, maps),
    }


def _light(frame: Frame) -> dict[str, Any]:
    size = _ROUGH_TEXTURE if is_rough(frame) else _TEXTURE[not frame.draft]
    viewport = Viewport.whole(frame.recipe.extent, size)
    canvas = Canvas(frame.plan.pipeline, viewport, frame.view_state.hour, is_draft=frame.draft)
    return light_of(canvas.sun) | {
        "texture": shaded(_texture(frame, canvas), canvas.shade),
        "grid": grid_of(frame.recipe) if frame.view_state.grid else None,
    }


def _texture(frame: Frame, canvas: Canvas, part: str = "") -> Picture:
    """It is the flat view's own lit ground, so the two always agree."""
    view_state = frame.view_state
    if view_state.view == "ground" and frame.draft:
        # It shows the trees and houses too, which a rough draft does not stand on it.
        picture = drafts.ground(frame, canvas, part)
    elif view_state.view == "ground":
        picture = unpacked(lit_ground(TopDown.of(canvas)))
    else:
        picture = unpacked(STYLES[view_state.view].colours(canvas))
    if _is_draped(frame):
        analysis.drape(picture, canvas, frame)
    return picture
