"""Drawing, moving and deleting features, towns and the ruins' curve."""

import math
from typing import Any, NamedTuple

import numpy as np

from playground.app.state.connection import Connection
from playground.app.state.scene import Scene
from playground.app.state.store import Store
from playground.app.state.view_state import Position
from playground.app.tools.naming import moved_with_town
from playground.app.views.shapes import (
    Shape,
    changes_to,
    in_tiles,
    is_outline,
    missing_points,
    shapes_of,
    with_town,
)
from playground.core.arrays import Mask, Points
from playground.core.shapes import lengths
from playground.world import World

_GRAB_PIXELS, _STILL_PIXELS = 10, 2
# A second click ends a line only on these, since its points may lie close together.
_SAME_PIXELS = 5
# These are drawn with a click at each end.
_STRAIGHT = ("bridge", "ford", "ramp")


class Grip(NamedTuple):
    """What the pointer has taken hold of."""

    shape: Shape
    points: Points
    """The shape's, with any that the grip adds."""
    moving: Mask


class Editor:
    def __init__(self, store: Store, connection: Connection) -> None:
        self._store, self._connection = store, connection
        self._start, self._has_moved = np.zeros(2), False
        self._held: tuple[Grip, list[Shape], World] | None = None

    def drag(self, shown: Scene, points: list[Position], first: bool, final: bool) -> None:
        """One with no points finishes the shape that is being drawn."""
        if not points:
            self._finish()
            return
        pixel = shown.screen_pixel("heightmap")
        if first:
            self._store.end_gesture()
            self._start, self._held, self._has_moved = np.array(points[0]), None, False
            if self._store.view_state.edit == "draw":
                self._add_point(self._start, pixel)
            elif self._store.view_state.edit == "delete":
                self.delete(shown, *points[0])
            elif self._store.view_state.edit == "move":
                self._take_hold(pixel)
        moved = np.array(points[-1]) - self._start
        self._has_moved |= bool(lengths(moved) > _STILL_PIXELS * pixel)
        if self._held and self._has_moved:
            grip, shapes, world = self._held
            shifted = grip.points + moved * grip.moving[:, None]
            changes = _reshaping(grip.shape, shifted, shapes, world)
            # Put back exactly, as Esc does, it gains no point and fixes no generated town.
            if not moved.any():
                changes = {path: world.recipe.value(path) for path in changes}
            self._store.edit(changes, gesture="editing")

    def delete(self, shown: Scene, x: float, y: float) -> None:
        """The point there, or the whole shape if it has none to spare."""
        world, shapes = self._store.world, self._shapes()
        if grip := _grip(shapes, np.array([x, y]), shown.screen_pixel("heightmap"), adds=False):
            rest = grip.points[~grip.moving]
            is_left = len(rest) >= grip.shape.fewest_points
            self._store.edit(_reshaping(grip.shape, rest if is_left else None, shapes, world))
            self._store.look(selected=_feature_number(grip) if is_left else None)

    def generate_afresh(self) -> None:
        """As many towns as were last generated. Editing one turns them all into drawn ones."""
        recipe = self._store.recipe
        drawn = min(recipe.symmetry.copies * len(recipe.towns.drawn), 64)
        undrawn = (each.towns.count for each in self._store.history() if not each.towns.drawn)
        count = recipe.towns.count or next(undrawn, drawn)
        self._store.edit({"towns.count": count, "towns.drawn": (), "ruins.curve": ()})

    def _shapes(self) -> list[Shape]:
        return shapes_of(self._store.recipe, self._store.world)

    def _take_hold(self, pixel: float) -> None:
        """The page is told what is held, so that it can move that without waiting for frames."""
        shapes = self._shapes()
        grip = _grip(shapes, self._start, pixel, adds=True)
        self._store.look(selected=grip and _feature_number(grip))
        if grip:
            self._held = grip, shapes, self._store.world
            held = {"points": grip.points.tolist(), "moving": grip.moving.tolist()}
            self._connection.show({"held": held | {"is_outline": grip.shape.is_outline}})

    def _add_point(self, at: Points, pixel: float) -> None:
        """A second click on the last point ends a shape, as does one on an outline's first."""
        sketch, kind = self._store.view_state.sketch, self._store.view_state.drawn
        is_ending = bool(sketch) and (
            math.dist(at, sketch[-1]) <= _SAME_PIXELS * pixel
            or (is_outline(kind) and math.dist(at, sketch[0]) <= _GRAB_PIXELS * pixel)
        )
        if not (is_ending or self._is_just_finished(at, pixel)):
            self._store.sketch((*sketch, (float(at[0]), float(at[1]))))
        if is_ending or kind in _STRAIGHT:
            self._finish()

    def _is_just_finished(self, at: Points, pixel: float) -> bool:
        """A second click or Enter on the end of a shape that needed only one."""
        recipe, view_state = self._store.recipe, self._store.view_state
        if view_state.sketch or view_state.drawn not in _STRAIGHT or not recipe.features:
            return False
        last = recipe.features[-1]
        is_there = (
            math.dist(at, np.multiply(last.path[-1], recipe.scale.tile_width))
            <= _SAME_PIXELS * pixel
        )
        return last.kind == view_state.drawn and is_there

    def _finish(self) -> None:
        """A shape that has too few points waits for more."""
        store, recipe = self._store, self._store.recipe
        kind, points = store.view_state.drawn, np.array(store.view_state.sketch)
        if missing_points(store.view_state):
            return
        if kind == "town":
            store.finish_sketch(with_town(points, self._shapes(), recipe))
            return
        if kind == "river" and np.less(*store.world.elevation(points[[0, -1]])):
            points = points[::-1]
        store.finish_sketch(
            {"features": [*recipe.features, {"kind": kind, "path": in_tiles(recipe, points)}]}
        )
        store.look(selected=len(recipe.features))


def _reshaping(
    shape: Shape, points: Points | None, shapes: list[Shape], world: World
) -> dict[str, Any]:
    changes = changes_to(shape, points, shapes, world.recipe)
    if shape.group == "towns" and points is not None:
        changes |= moved_with_town(world, shape.number, points)
    return changes


def _feature_number(grip: Grip) -> int | None:
    return grip.shape.number if grip.shape.group == "features" else None


def _grip(shapes: list[Shape], at: Points, pixel: float, adds: bool) -> Grip | None:
    """The nearest handle in reach, or failing that the smallest shape under the pointer."""
    handles = []
    for shape in shapes:
        numbers = np.arange(len(shape.points))
        handles.append((shape.centre, Grip(shape, shape.points, numbers >= 0)))
        handles += [
            (point, Grip(shape, shape.points, numbers == number))
            for number, point in enumerate(shape.points)
        ]
        for number, middle in shape.middles(pixel).items() if adds else ():
            grown = np.insert(shape.points, number, middle, axis=0)
            handles.append((middle, Grip(shape, grown, np.arange(len(grown)) == number)))
    nearest = min(reversed(handles), key=lambda handle: math.dist(at, handle[0]), default=None)
    if nearest and math.dist(at, nearest[0]) <= _GRAB_PIXELS * pixel:
        return nearest[1]
    under = [shape for shape in shapes if shape.distance(at) <= _GRAB_PIXELS * pixel / 2]
    if not under:
        return None
    shape = min(under, key=_area)
    return Grip(shape, shape.points, np.ones(len(shape.points), np.bool_))


def _area(shape: Shape) -> float:
    if shape.is_outline:
        return float(np.ptp(shape.points, axis=0).prod())
    return float(2 * shape.half_width * lengths(np.diff(shape.line, axis=0)).sum())
