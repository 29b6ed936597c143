"""Drawing towns, and dragging their corners and the ruins' control points."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from bokeh.plotting import figure

from playground.app.focus import Position
from playground.app.plots import HIGHLIGHT, source
from playground.app.scene import Columns, Layer, Scene
from playground.app.store import Store
from playground.core.arrays import Points
from playground.core.shapes import lengths, polygon_distances
from playground.scatter.ruins import bezier
from playground.world import World

_GRAB_PIXELS = 10
_RUIN_COLOUR = "#5ad1ff"

Change = Callable[[Points], dict[str, Any]]
"""From how far the pointer has moved, to changes of the recipe."""


def add_to(plot: figure) -> None:
    lines = source("edit-lines", "xs", "ys", "colour", "dash")
    plot.multi_line("xs", "ys", source=lines, color="colour", line_dash="dash", line_width=2)
    handles = source("edit-handles", "x", "y", "size", "colour")
    plot.scatter("x", "y", "size", source=handles, color="colour", line_color="#1d2330")


def layers(scene: Scene) -> Iterator[Layer]:
    # An unfinished town stays in view, so that another tool can be used between its corners.
    inputs = scene.focus.tool == "edit" and World.rings.key(scene.recipe), scene.focus.sketch
    yield Layer("edit-lines", inputs, lambda: _lines(scene))
    yield Layer("edit-handles", inputs, lambda: _handles(scene))


class Editor:
    """Editing one town turns all into drawn ones, so that the others stay as they are."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._start = np.zeros(2)
        self._change: Change | None = None
        self._has_moved = False

    def drag(self, shown: Scene, points: list[Position], first: bool, final: bool) -> None:
        at, reach = np.array(points[0]), _GRAB_PIXELS * shown.screen_pixel("heightmap")
        world = World(self._store.recipe)
        if first:
            self._store.end_gesture()
            self._start, self._change, self._has_moved = at, None, False
            if self._store.focus.edit == "draw":
                self._add_corner(world, at, reach)
            elif self._store.focus.edit == "delete":
                self._delete(world, at, reach)
            else:
                self._change = _grab(world, at, reach)
        moved = np.array(points[-1]) - self._start
        self._has_moved |= bool(moved.any())
        if self._change and self._has_moved:
            self._store.edit(self._change(moved), gesture="editing")

    def generate_afresh(self) -> None:
        towns, copies = self._store.recipe.towns, self._store.recipe.symmetry.copies
        count = min(towns.count + copies * len(towns.drawn), 64)
        self._store.edit({"towns.count": count, "towns.drawn": (), "ruins.curve": ()})

    def _add_corner(self, world: World, at: Points, reach: float) -> None:
        """A click on the first corner, or a second click on the last, closes the outline."""
        sketch = self._store.focus.sketch
        if not sketch or min(math.dist(at, sketch[0]), math.dist(at, sketch[-1])) > reach:
            self._store.sketch((*sketch, (float(at[0]), float(at[1]))))
        elif len(sketch) >= 3:
            drawn = [*world.recipe.towns.drawn, _in_tiles(world, np.array(sketch))]
            self._store.finish_sketch({"towns.drawn": drawn})

    def _delete(self, world: World, at: Points, reach: float) -> None:
        for number, outline in enumerate(_outlines(world)):
            distances = lengths(outline - at)
            if distances.min() <= reach and len(outline) > 3:
                self._store.edit(
                    _with_outline(world, number, np.delete(outline, distances.argmin(), 0))
                )
                return
            if polygon_distances(at[None], outline)[0] <= 0:
                self._store.edit(_with_outline(world, number, None))
                return


def _grab(world: World, at: Points, reach: float) -> Change | None:
    """The nearest handle in reach; failing that, the town under the pointer."""

    def moving(points: Points, which: int | slice, place: Change) -> Change:
        def change(moved: Points) -> dict[str, Any]:
            shifted = points.copy()
            shifted[which] += moved
            return place(shifted)

        return change

    def as_town(number: int) -> Change:
        return lambda outline: _with_outline(world, number, outline)

    def as_curve(curve: Points) -> dict[str, Any]:
        return {"ruins.curve": _in_tiles(world, curve)}

    curve = _curve(world)
    choices = [
        (math.dist(at, point), moving(curve, index, as_curve)) for index, point in enumerate(curve)
    ]
    for number, outline in enumerate(_outlines(world)):
        for index, (corner, middle) in enumerate(zip(outline, _middles(outline), strict=True)):
            choices.append((math.dist(at, corner), moving(outline, index, as_town(number))))
            grown = np.insert(outline, index + 1, middle, axis=0)
            choices.append((math.dist(at, middle), moving(grown, index + 1, as_town(number))))
        if polygon_distances(at[None], outline)[0] <= 0:
            choices.append((reach, moving(outline, slice(None), as_town(number))))
    distance, change = min(choices, key=lambda choice: choice[0], default=(math.inf, None))
    return change if distance <= reach else None


def _outlines(world: World) -> tuple[Points, ...]:
    """On a symmetric map the twins have no handles: they follow."""
    return world.outlines[: len(world.outlines) // world.recipe.symmetry.copies]


def _with_outline(world: World, number: int, outline: Points | None) -> dict[str, Any]:
    """The other drawn towns keep their very numbers."""
    drawn: list[Any] = list(world.recipe.towns.drawn)
    drawn += [_in_tiles(world, each) for each in _outlines(world)[len(drawn) :]]
    drawn[number : number + 1] = [] if outline is None else [_in_tiles(world, outline)]
    return {"towns.count": 0, "towns.drawn": drawn}


def _in_tiles(world: World, points: Points) -> Any:
    """What lies past the map's edge is kept, for when it is dragged back or the map grows."""
    return (points / world.recipe.scale.tile_width).round(4).tolist()


def _middles(outline: Points) -> Points:
    return (outline + np.roll(outline, -1, axis=0)) / 2


def _curve(world: World) -> Points:
    return world.rings.curve if world.recipe.ruins.count else np.empty((0, 2))


def _lines(scene: Scene) -> Columns:
    lines: list[tuple[Any, str, str]] = []
    if scene.focus.tool == "edit":
        lines += [(np.vstack([each, each[:1]]), "white", "solid") for each in scene.world.outlines]
        if len(curve := _curve(scene.world)):
            lines.append((bezier(curve, np.linspace(0, 1, 48)), _RUIN_COLOUR, "solid"))
            lines += [(curve[:2], _RUIN_COLOUR, "dotted"), (curve[2:], _RUIN_COLOUR, "dotted")]
    if scene.focus.sketch:
        lines.append((np.array(scene.focus.sketch), HIGHLIGHT, "solid"))
    return {
        "xs": [points[:, 0].tolist() for points, _, _ in lines],
        "ys": [points[:, 1].tolist() for points, _, _ in lines],
        "colour": [colour for _, colour, _ in lines],
        "dash": [dash for _, _, dash in lines],
    }


def _handles(scene: Scene) -> Columns:
    groups: list[tuple[Any, int, str]] = []
    if scene.focus.tool == "edit":
        for outline in _outlines(scene.world):
            groups += [(_middles(outline), 4, "white"), (outline, 8, "white")]
        groups.append((_curve(scene.world), 12, _RUIN_COLOUR))
    groups.append((scene.focus.sketch, 10, HIGHLIGHT))
    rows = [
        (float(x), float(y), size, colour) for points, size, colour in groups for x, y in points
    ]
    return {
        name: [row[index] for row in rows]
        for index, name in enumerate(("x", "y", "size", "colour"))
    }
