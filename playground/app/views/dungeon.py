"""A dungeon's floor as a graph or a plan: rooms by distance, what is in them, and a lit path."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from bokeh.models import HoverTool, ImageRGBA, MultiLine, Rect, Scatter
from bokeh.plotting import figure

from playground.app.state.frame import Columns, Frame, Layer
from playground.app.views import dungeon_marks
from playground.app.views.plots import HIGHLIGHT, label, new_plot, new_ranges, source
from playground.app.views.shown_floor import ShownFloor, subject_of
from playground.core.images import INK, as_hex
from playground.core.pixels import packed
from playground.core.text import tr, trn
from playground.generators.dungeon import picture
from playground.generators.dungeon.handout import ROLE_LABELS, room_numbers
from playground.generators.dungeon.inking import inked
from playground.generators.dungeon.route import walk_through
from playground.generators.dungeon.site import Tile

_ROOM_SIDE = 0.68


def build() -> figure:
    plot = new_plot("dungeon", new_ranges())
    plot.add_glyph(source("dungeon-picture", "image", "x", "y", "dw", "dh"), ImageRGBA())
    doors = source("doors", "x", "y", "width", "height", "colour")
    plot.add_glyph(doors, Rect(fill_color="colour", line_color=None))
    path = source("path", "xs", "ys", "width")
    plot.add_glyph(path, MultiLine(line_color=HIGHLIGHT, line_width="width", line_join="round"))
    rooms = source("rooms", "x", "y", "colour", "outline", "distance", "ink")
    room = Rect(width=_ROOM_SIDE, height=_ROOM_SIDE, border_radius=4)
    room.update(fill_color="colour", line_color="outline", line_width=3)
    plot.add_glyph(rooms, room)
    # The browser sizes these to suit the zoom.
    distances = label("distance", "ink", style="normal")
    distances.update(name="distances", syncable=False)
    plot.add_glyph(rooms, distances)
    unseen = Scatter(size=12, fill_color=None, line_color=None)
    things = plot.add_glyph(source("things", "x", "y", "name"), unseen)
    marks = source("marks", *dungeon_marks.COLUMNS)
    badge = Scatter(size="size", marker="marker", fill_color="colour", line_color="white")
    badges = plot.add_glyph(marks, badge)
    plot.add_glyph(marks, label("letter", "white", "10px"))
    plot.add_tools(HoverTool(tooltips="@name", renderers=[things, badges]))
    return plot


def layers(frame: Frame) -> Iterator[Layer]:
    is_empty = not frame.recipe.dungeon_count
    yield Layer("no-dungeon", is_empty, lambda: is_empty, has_draft=False)
    if is_empty:
        return
    shown, view_state = ShownFloor(frame), frame.view_state
    layout = frame.dungeon_key, frame.floor_number
    look = layout, view_state.as_plan
    built = look, view_state.walked
    lit = built, view_state.room
    for name, inputs, draw in (
        ("dungeon-bounds", look, _outline),
        ("dungeon-legend", None, _legend),
        ("dungeon-figures", look, _figures),
        ("dungeon-picture", built, _picture),
        ("plan", built, _plan),
        ("walk", view_state.walking and look, _walk),
        ("doors", built, _doors),
        ("things", built, dungeon_marks.things),
        ("marks", (built, view_state.guess), dungeon_marks.badges),
        ("rooms", lit, _rooms),
        ("path", lit, _path),
        ("dungeon-summary", (lit, frame.shows_all_floors), _summary),
    ):
        yield Layer(
            name, inputs, partial(draw, shown), has_draft=False, priority=frame.dungeon_priority
        )


def room_at(frame: Frame, x: float, y: float) -> int | None:
    """The room under a click, if there is one."""
    return ShownFloor(frame).room_at(x, y) if frame.recipe.dungeon_count else None


def _shapes(shown: ShownFloor) -> int:
    """How many rooms are drawn as shapes."""
    return 0 if shown.is_huge or shown.plan else shown.built


def _outline(shown: ShownFloor) -> dict[str, object]:
    return {"bounds": shown.bounds, "subject": subject_of(shown.floor)}


def _picture(shown: ShownFloor) -> Columns:
    if not shown.is_huge:
        return {name: [] for name in ("image", "x", "y", "dw", "dh")}
    floor, pixels = shown.floor, picture.draw_rooms(shown.floor, 1500)
    columns, rows = np.ptp(floor.rooms, axis=0) + 1
    x, y = (floor.rooms[shown.built :] - floor.rooms.min(axis=0)).T
    pixels.reshape(rows, len(pixels) // rows, columns, -1)[y, :, x] = 0
    left, top, _, _ = shown.bounds
    box = {"x": [left], "y": [top], "dw": [int(columns)], "dh": [int(rows)]}
    return {"image": [packed(pixels)], **box}


def _plan(shown: ShownFloor) -> dict[str, object] | None:
    if not (plan := shown.plan):
        return None
    numbers = room_numbers(shown.floor, plan, 2, shown.built)
    drawing = inked(shown.floor, plan, shown.built) + numbers
    return {"drawing": drawing, "box": shown.bounds, "width": plan.tiles.shape[1]}


def _walk(shown: ShownFloor) -> dict[str, object] | None:
    """Places are indices of tiles."""
    if not (shown.frame.view_state.walking and (plan := shown.plan)):
        return None
    strides = (1, plan.tiles.shape[1])
    start, goal = (plan.centres[[shown.floor.start, shown.floor.boss]] @ strides).tolist()
    # A room has one locked door at most, which may be wide.
    locked = np.flatnonzero(plan.tiles == Tile.LOCKED_DOOR)
    owners = plan.owners.flat[locked]
    return {
        "tiles": plan.tiles.ravel(),
        "start": start,
        "goal": goal,
        "keys": (plan.keys @ strides).tolist(),
        "locks": [locked[owners == plan.owners[y, x]].tolist() for x, y in plan.locks],
        "shortest": plan.steps,
        "below": shown.floor.below and shown.floor.below.floor,
    }


def _legend(_shown: ShownFloor) -> dict[str, object]:
    colours = picture.DISTANCE_COLOURS
    return {
        "colours": [(index / (len(colours) - 1), colour) for index, colour in enumerate(colours)],
        "ticks": [(0, tr("near")), (1, tr("far"))],
    }


def _doors(shown: ShownFloor) -> Columns:
    floor = shown.floor
    is_secret = np.isin(floor.links, floor.secrets).any(axis=1)
    colours = np.where(is_secret, picture.SECRET_COLOUR, picture.DOOR_COLOUR)
    colours[floor.locks[:, 0]] = picture.LOCK_COLOUR
    is_built = floor.links[:, 1] < _shapes(shown)
    first, second = floor.rooms[floor.links[is_built].T]
    x, y = ((first + second).T / 2).tolist()
    width, height = np.where(first == second, 0.2, 1.04 - _ROOM_SIDE).T.tolist()
    return {"x": x, "y": y, "width": width, "height": height, "colour": colours[is_built].tolist()}


def _rooms(shown: ShownFloor) -> Columns:
    floor, count, lit = shown.floor, _shapes(shown), set(shown.lit)
    colours = picture.room_colours(floor)[:count, :3].tolist()
    x, y = floor.rooms[:count].T.tolist()
    return {
        "x": x,
        "y": y,
        "colour": list(map(as_hex, colours)),
        "outline": [HIGHLIGHT if room in lit else None for room in range(count)],
        "distance": list(map(str, floor.distance[:count].tolist())),
        "ink": [INK if green > 150 else "white" for _, green, _ in colours],
    }


def _path(shown: ShownFloor) -> Columns:
    points, plan = shown.centres[shown.lit], shown.plan
    if plan and shown.lit:
        points = shown.in_cells(walk_through(plan.tiles, plan.centres[shown.lit]))
    x, y = points.T.tolist()
    return {"xs": [x], "ys": [y], "width": [2.5 if plan else 6]}


def _summary(shown: ShownFloor) -> str:
    frame, rooms = shown.frame, len(shown.floor.rooms)
    parts = [
        frame.dungeon_title,
        trn("{count:,} room", "{count:,} rooms", rooms)
        if shown.built == rooms
        else tr("room {number:,} of {count:,}", number=shown.built, count=rooms),
    ]
    if frame.shows_all_floors:
        parts[1] = trn("{count} floor", "{count} floors", frame.recipe.dungeon.floors)
    if shown.lit:
        doors = len(shown.lit) - 1
        parts.append(trn("this room {count:,} door in", "this room {count:,} doors in", doors))
    if shown.is_huge and frame.view_state.as_plan:
        parts.append(tr("too many for a plan"))
    return " · ".join(parts)


def _figures(shown: ShownFloor) -> str:
    floor = shown.floor
    parts = [
        trn("boss {count:,} door in", "boss {count:,} doors in", int(floor.distance[floor.boss])),
        trn("{count:,} dead end", "{count:,} dead ends", len(floor.dead_ends)),
        trn("{count:,} loop", "{count:,} loops", floor.loops),
    ]
    if len(floor.locks):
        parts.append(
            trn("{count:,} door with keys", "{count:,} doors with keys", floor.route_length)
        )
    if plan := shown.plan:
        offered = {each.role for each in floor.rules.templates if each.weight_on(floor.floor)}
        missed = [
            role
            for room, role in floor.roles.items()
            if role in offered and room not in plan.templates
        ]
        parts[:0] = [
            *(
                tr("{role}: no template fits", role=tr(ROLE_LABELS[role]))
                for role in dict.fromkeys(missed)
            ),
            trn("{count:,} step", "{count:,} steps", plan.steps),
        ]
    return " · ".join(parts)
