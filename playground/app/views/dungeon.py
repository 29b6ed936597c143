"""A dungeon's floor as a graph or a plan: rooms by distance, what is in them, and a lit path."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from bokeh.models import HoverTool, ImageRGBA, MultiLine, Rect, Scatter
from bokeh.plotting import figure

from playground.app.state.scene import Columns, Layer, Scene
from playground.app.state.view_state import Position
from playground.app.views.plots import HIGHLIGHT, label, new_plot, new_ranges, source
from playground.core.shapes import Box
from playground.core.text import tr, trn
from playground.dungeon import picture
from playground.dungeon.model import Dungeon
from playground.dungeon.plan import PITCH
from playground.images import as_hex
from playground.render.relief import packed
from playground.world import World

# More rooms than this are sent as one picture, since a browser draws shapes too slowly.
_MOST_SHAPES = 3000
_ROOM_SIDE = 0.68
_SCALES = {"hex": 1.2, "square": 0.82}
_MARK_COLUMNS = ("x", "y", "marker", "colour", "letter", "size", "name")


def build() -> figure:
    plot = new_plot("dungeon", new_ranges())
    plan = source("dungeon-picture", "image", "x", "y", "dw", "dh")
    plot.add_glyph(plan, ImageRGBA())
    doors = source("doors", "x", "y", "width", "height", "colour")
    plot.add_glyph(doors, Rect(fill_color="colour", line_color=None))
    path = source("path", "xs", "ys", "width")
    plot.add_glyph(path, MultiLine(line_color=HIGHLIGHT, line_width="width", line_join="round"))
    rooms = source("rooms", "x", "y", "colour", "outline", "distance", "ink", "font_size")
    room = Rect(width=_ROOM_SIDE, height=_ROOM_SIDE, border_radius=4)
    room.update(fill_color="colour", line_color="outline", line_width=3)
    plot.add_glyph(rooms, room)
    plot.add_glyph(rooms, label("distance", "ink", "font_size", "normal"))
    marks = source("marks", *_MARK_COLUMNS)
    badge = Scatter(size="size", marker="marker", fill_color="colour", line_color="white")
    badges = plot.add_glyph(marks, badge)
    plot.add_glyph(marks, label("letter", "white", "10px"))
    plot.add_tools(HoverTool(tooltips="@name", renderers=[badges]))
    return plot


def layers(scene: Scene) -> Iterator[Layer]:
    is_empty = not scene.recipe.dungeon_count
    yield Layer("no-dungeon", is_empty, lambda: is_empty, has_draft=False)
    if is_empty:
        return
    view, view_state = _FloorView(scene), scene.view_state
    layout = World.dungeons.key(scene.recipe), scene.dungeon_number, scene.floor_number
    built = layout, view_state.as_plan, view_state.walked
    lit = (
        built,
        view_state.room,
        view_state.guess,
        scene.camera.sizes["dungeon"],
        scene.camera.density,
    )
    for name, inputs, draw in (
        ("dungeon-bounds", layout, view.outline),
        ("dungeon-legend", layout, view.legend),
        ("dungeon-figures", layout, view.figures),
        ("dungeon-picture", built, view.picture),
        ("doors", built, view.doors),
        ("marks", lit, view.marks),
        ("rooms", lit, view.rooms),
        ("path", lit, view.path),
        ("dungeon-summary", lit, view.summary),
    ):
        yield Layer(name, inputs, draw, has_draft=False)


def room_at(scene: Scene, x: float, y: float) -> int | None:
    """The room under a click, if there is one."""
    if not scene.recipe.dungeon_count:
        return None
    rooms = np.flatnonzero((_FloorView(scene).floor.rooms == (round(x), round(y))).all(axis=1))
    return int(rooms[0]) if len(rooms) else None


@dataclass(frozen=True)
class _FloorView:
    """Both looks use cells as their unit, so the zoom and the selection carry over."""

    scene: Scene

    @cached_property
    def floor(self) -> Dungeon:
        return self.scene.world.dungeons[self.scene.dungeon_number].floors[self.scene.floor_number]

    @property
    def _is_huge(self) -> bool:
        return len(self.floor.rooms) > _MOST_SHAPES

    @property
    def _as_plan(self) -> bool:
        return self.scene.view_state.as_plan and not self._is_huge

    @property
    def _built(self) -> int:
        return max(round(self.scene.view_state.walked / 100 * len(self.floor.rooms)), 1)

    @property
    def _shapes(self) -> int:
        """How many rooms are drawn as shapes."""
        return 0 if self._is_huge or self._as_plan else self._built

    @cached_property
    def _lit(self) -> list[int]:
        room = self.scene.view_state.room
        return self.floor.path_to(room) if room is not None and room < self._built else []

    @property
    def _pitch(self) -> float:
        """Pixels from room to room when the whole floor is in view."""
        camera, cells = self.scene.camera, np.ptp(self.floor.rooms, axis=0) + 1
        return float(min(np.divide(camera.sizes["dungeon"], cells))) / camera.density

    def bounds(self) -> Box:
        (left, top), (right, bottom) = self.floor.rooms.min(axis=0), self.floor.rooms.max(axis=0)
        return float(left - 0.5), float(top - 0.5), float(right + 0.5), float(bottom + 0.5)

    def outline(self) -> dict[str, object]:
        """Its bounds, and a number that tells the browser when these are other rooms."""
        return {"bounds": self.bounds(), "subject": zlib.crc32(self.floor.rooms.data)}

    def picture(self) -> Columns:
        floor = self.floor
        if not (self._is_huge or self._as_plan):
            return {name: [] for name in ("image", "x", "y", "dw", "dh")}
        pixels = (
            picture.draw_rooms(floor, 1500)
            if self._is_huge
            else picture.draw_tiles(floor, floor.plan())
        )
        columns, rows = np.ptp(floor.rooms, axis=0) + 1
        x, y = (floor.rooms[self._built :] - floor.rooms.min(axis=0)).T
        pixels.reshape(rows, len(pixels) // rows, columns, -1)[y, :, x] = 0
        left, top, _, _ = self.bounds()
        box = {"x": [left], "y": [top], "dw": [int(columns)], "dh": [int(rows)]}
        return {"image": [packed(pixels)], **box}

    def legend(self) -> dict[str, object]:
        colours = picture.DISTANCE_COLOURS
        return {
            "colours": [
                (index / (len(colours) - 1), colour) for index, colour in enumerate(colours)
            ],
            "ticks": [(0, tr("near")), (1, tr("far"))],
        }

    def doors(self) -> Columns:
        floor = self.floor
        is_secret = np.isin(floor.links, floor.secrets).any(axis=1)
        colours = np.where(is_secret, picture.SECRET_COLOUR, picture.DOOR_COLOUR)
        colours[floor.locks[:, 0]] = picture.LOCK_COLOUR
        shown = floor.links[:, 1] < self._shapes
        first, second = floor.rooms[floor.links[shown].T]
        x, y = ((first + second).T / 2).tolist()
        width, height = np.where(first == second, 0.2, 1.04 - _ROOM_SIDE).T.tolist()
        return {"x": x, "y": y, "width": width, "height": height, "colour": colours[shown].tolist()}

    def marks(self) -> Columns:
        """Told apart by shape and letter as well as by colour. Hovering names each."""
        floor, size = self.floor, min(max(0.55 * self._pitch, 7), 19)
        boss = tr("Boss, and the stairs down") if floor.below else tr("Boss")
        marks: list[tuple[list[int], Position, str, str, str, str]] = [
            ([floor.start], (0, 0), "circle", picture.START_COLOUR, "S", tr("Start")),
            ([floor.boss], (0, 0), "hex", picture.BOSS_COLOUR, "B", boss),
            *(
                ([room], (0, 0), "square", "#b26a00", "T", tr("Treasure"))
                for room in floor.treasure[:200]
            ),
            *(([room], (0, 0), "square", "#1f6f8b", "$", tr("Shop")) for room in floor.shops[:200]),
            *(
                ([room], (0, 0), "square", picture.SECRET_COLOUR, "?", tr("Secret"))
                for room in floor.secrets[:200]
            ),
        ]
        for number, (link, room) in enumerate(floor.locks.tolist(), 1):
            marks.append(
                (
                    floor.links[link].tolist(),
                    (0, 0),
                    "square",
                    "#3a3222",
                    str(number),
                    tr("Lock {number}", number=number),
                )
            )
            marks.append(
                (
                    [room],
                    (0.3, -0.3),
                    "circle",
                    "#8a6500",
                    f"k{number}",
                    tr("Key {number}", number=number),
                )
            )
        if self.scene.view_state.guess:
            guess = floor.farthest_in_a_line
            name = trn(
                "Farthest in a straight line: {count} door in",
                "Farthest in a straight line: {count} doors in",
                int(floor.distance[guess]),
            )
            marks.append(([guess], (-0.3, -0.3), "circle", "#d81b8c", "×", name))
        rows = [
            (
                *(floor.rooms[rooms].mean(axis=0) + shift).tolist(),
                marker,
                colour,
                letter * (size >= 12),
                size * _SCALES.get(marker, 1),
                name,
            )
            for rooms, shift, marker, colour, letter, name in marks
            if max(rooms) < self._built
        ]
        return dict(zip(_MARK_COLUMNS, map(list, zip(*rows, strict=True)), strict=True))

    def rooms(self) -> Columns:
        floor, count, lit, pitch = self.floor, self._shapes, set(self._lit), self._pitch
        colours = picture.room_colours(floor)[:count, :3].tolist()
        x, y = floor.rooms[:count].T.tolist()
        return {
            "x": x,
            "y": y,
            "colour": list(map(as_hex, colours)),
            "outline": [HIGHLIGHT if room in lit else None for room in range(count)],
            "distance": [str(doors) if pitch >= 22 else "" for doors in floor.distance[:count]],
            "ink": ["#1d2330" if green > 150 else "white" for _, green, _ in colours],
            "font_size": [f"{min(0.4 * pitch, 13):.0f}px"] * count,
        }

    def path(self) -> Columns:
        x, y = self.floor.rooms[self._lit].T.tolist()
        return {
            "xs": [x],
            "ys": [y],
            "width": [max(self._pitch / PITCH / 1.5, 2) if self._as_plan else 6],
        }

    def summary(self) -> str:
        scene, rooms = self.scene, len(self.floor.rooms)
        parts = [
            tr(
                "{number} of {count}",
                number=scene.dungeon_number + 1,
                count=scene.recipe.dungeon_count,
            ),
            trn("{count:,} room", "{count:,} rooms", rooms)
            if self._built == rooms
            else tr("room {number:,} of {count:,}", number=self._built, count=rooms),
        ]
        if self._lit:
            parts.append(
                trn(
                    "this room {count:,} door in",
                    "this room {count:,} doors in",
                    len(self._lit) - 1,
                )
            )
        elif self._as_plan:
            parts.append(tr("enemies in red"))
        if self._is_huge and scene.view_state.as_plan:
            parts.append(tr("too many for a plan"))
        return " · ".join(parts)

    def figures(self) -> str:
        floor = self.floor
        parts = [
            trn(
                "boss {count:,} door in", "boss {count:,} doors in", int(floor.distance[floor.boss])
            ),
            trn("{count:,} dead end", "{count:,} dead ends", len(floor.dead_ends)),
            trn("{count:,} loop", "{count:,} loops", floor.loops),
        ]
        if len(floor.locks):
            parts.append(
                trn("{count:,} door with keys", "{count:,} doors with keys", floor.route_length)
            )
        return " · ".join(parts)
