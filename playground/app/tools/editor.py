"""Drawing, moving and deleting landforms, features, towns and the ruins' curve."""

import math
from typing import Any, NamedTuple

import numpy as np

from playground.app.editing.editable import EditableShape, in_tiles
from playground.app.editing.landform_shapes import drawn_landform
from playground.app.editing.lists import kind_options
from playground.app.editing.shapes import (
    changes_to,
    missing_points,
    shapes_of,
    sort_of,
    with_town,
)
from playground.app.state.choices import DRAWN
from playground.app.state.connection import Connection
from playground.app.state.frame import Frame
from playground.app.state.store import Store
from playground.app.state.view_state import Position
from playground.app.tools.naming import moved_with_town
from playground.core.arrays import Mask, Points
from playground.core.shapes import lengths
from playground.core.text import tr
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe
from playground.recipe.sections.features import default_sizes, scale_of_features
from playground.world import World

_GRAB_PIXELS, _DRAG_THRESHOLD = 10, 2
# A click ends a line only this close to its last point, since points may lie close together.
_SAME_PIXELS = 5
# These are turned round if they were drawn uphill.
_DOWNHILL = ("river", "landform:canyon", "landform:glacial_valley")


def draw_options(recipe: Recipe) -> list[tuple[str, str]]:
    """With their labels, all that can be drawn."""
    options = [(name, tr(label).capitalize()) for name, label in DRAWN.items()]
    options += [
        (f"landform:{name}", tr("{kind} (landform)", kind=label[:1].upper() + label[1:]))
        for name, label in kind_options(recipe)
    ]
    return options + [
        (f"outline:{name}", tr("{name}: outline", name=item_label("landforms", name)))
        for name in dict.fromkeys(each.name for each in recipe.landforms)
    ]


class Handle(NamedTuple):
    """What the pointer has grabbed: a shape, and which of its points move."""

    shape: EditableShape
    points: Points
    """The shape's points, with any that the drag inserts."""
    moving: Mask


class Editor:
    def __init__(self, store: Store, connection: Connection) -> None:
        self._store, self._connection = store, connection
        self._start, self._has_moved = np.zeros(2), False
        self._held: tuple[Handle, list[EditableShape], World] | None = None

    def drag(self, shown: Frame, points: list[Position], first: bool, final: bool) -> None:
        """Handle a drag. One with no points finishes the shape that is being drawn."""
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
                self._grab(pixel)
        moved = np.array(points[-1]) - self._start
        self._has_moved |= bool(lengths(moved) > _DRAG_THRESHOLD * pixel)
        if self._held and self._has_moved:
            handle, shapes, world = self._held
            shifted = handle.points + moved * handle.moving[:, None]
            self._store.edit(_reshaping(handle.shape, shifted, shapes, world), gesture="editing")

    def delete(self, shown: Frame, x: float, y: float) -> None:
        """Delete the point there, or the whole shape if it would have too few left."""
        world, shapes = self._store.world, self._shapes()
        if handle := _pick(shapes, np.array([x, y]), shown.screen_pixel("heightmap"), adds=False):
            rest = handle.points[~handle.moving]
            is_left = len(rest) >= handle.shape.fewest_points
            self._store.edit(_reshaping(handle.shape, rest if is_left else None, shapes, world))
            self._store.look(selected=handle.shape.item if is_left else None)

    def generate_afresh(self) -> None:
        """Replace the drawn towns and ruins' curve with generated ones, as many towns as before."""
        recipe = self._store.recipe
        drawn = min(recipe.symmetry.copies * len(recipe.towns.drawn), 64)
        undrawn = (each.towns.count for each in self._store.history() if not each.towns.drawn)
        count = recipe.towns.count or next(undrawn, drawn)
        self._store.edit({"towns.count": count, "towns.drawn": (), "ruins.curve": ()})

    def _shapes(self) -> list[EditableShape]:
        return shapes_of(self._store.recipe, self._store.world)

    def _grab(self, pixel: float) -> None:
        """Tell the page what is dragged, so that it can move that without waiting for frames."""
        shapes = self._shapes()
        handle = _pick(shapes, self._start, pixel, adds=True)
        self._store.look(selected=handle and handle.shape.item)
        if handle:
            self._held = handle, shapes, self._store.world
            shape = {"points": handle.points.tolist(), "moving": handle.moving.tolist()}
            self._connection.show({"drag-outline": shape | {"is_outline": handle.shape.is_outline}})

    def _add_point(self, at: Points, pixel: float) -> None:
        """A second click on the last point ends a shape, as does one on an outline's first."""
        sketch, kind = self._store.view_state.sketch, self._store.view_state.drawn
        is_ending = bool(sketch) and (
            math.dist(at, sketch[-1]) <= _SAME_PIXELS * pixel
            or (sort_of(kind) == "area" and math.dist(at, sketch[0]) <= _GRAB_PIXELS * pixel)
        )
        if not (is_ending or self._is_just_finished(at, pixel)):
            self._store.sketch((*sketch, (float(at[0]), float(at[1]))))
        if is_ending or sort_of(kind) in ("place", "span"):
            self._finish()

    def _is_just_finished(self, at: Points, pixel: float) -> bool:
        """Whether this repeats the click that finished a bridge, ford or ramp."""
        recipe, view_state = self._store.recipe, self._store.view_state
        if view_state.sketch or sort_of(view_state.drawn) != "span" or not recipe.features:
            return False
        last = recipe.features[-1]
        end = np.multiply(last.path[-1], recipe.scale.tile_width)
        return last.kind == view_state.drawn and math.dist(at, end) <= _SAME_PIXELS * pixel

    def _finish(self) -> None:
        """A shape that has too few points waits for more."""
        store, recipe = self._store, self._store.recipe
        kind, points = store.view_state.drawn, np.array(store.view_state.sketch)
        if missing_points(store.view_state):
            return
        if kind == "town":
            store.finish_sketch(with_town(points, self._shapes(), recipe))
            return
        if kind in _DOWNHILL and np.less(*store.world.elevation(points[[0, -1]])):
            points = points[::-1]
        if ":" in kind:
            changes, number = drawn_landform(kind, points, recipe)
            store.finish_sketch(changes)
            store.look(selected=("landforms", number))
            return
        sizes = default_sizes(
            kind, scale_of_features(recipe.scale, recipe.terrain.method), shrinks=True
        )
        feature = {"kind": kind, "path": in_tiles(recipe, points), **sizes}
        store.finish_sketch({"features": [*recipe.features, feature]})
        store.look(selected=("features", len(recipe.features)))


def _reshaping(
    shape: EditableShape, points: Points | None, shapes: list[EditableShape], world: World
) -> dict[str, Any]:
    changes = changes_to(shape, points, shapes, world.recipe)
    if shape.group == "towns" and points is not None:
        changes |= moved_with_town(world, shape.number, points)
    return changes


def _pick(shapes: list[EditableShape], at: Points, pixel: float, adds: bool) -> Handle | None:
    """The nearest handle in reach, or failing that the smallest shape under the pointer."""
    candidates = []
    for shape in shapes:
        numbers = np.arange(len(shape.points))
        candidates.append((shape.centre, Handle(shape, shape.points, numbers >= 0)))
        candidates += [
            (shape.points[number], Handle(shape, shape.points, numbers == number))
            for number in shape.handles
        ]
        for number, middle in shape.middles(pixel).items() if adds else ():
            grown = np.insert(shape.points, number, middle, axis=0)
            candidates.append((middle, Handle(shape, grown, np.arange(len(grown)) == number)))
    nearest = min(reversed(candidates), key=lambda handle: math.dist(at, handle[0]), default=None)
    if nearest and math.dist(at, nearest[0]) <= _GRAB_PIXELS * pixel:
        return nearest[1]
    under = [shape for shape in shapes if shape.distance(at) <= _GRAB_PIXELS * pixel / 2]
    if not under:
        return None
    shape = min(under, key=lambda shape: shape.area)
    return Handle(shape, shape.points, np.ones(len(shape.points), np.bool_))
