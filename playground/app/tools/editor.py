"""Drawing towns, and dragging their corners and the ruins' control points."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from playground.app.state.scene import Scene
from playground.app.state.store import Store
from playground.app.state.view_state import Position
from playground.app.views.handles import middles, own_outlines, ruin_curve
from playground.core.arrays import Points
from playground.core.shapes import lengths, polygon_distances
from playground.world import World

_GRAB_PIXELS = 10

Change = Callable[[Points], dict[str, Any]]
"""From how far the pointer has moved, to changes of the recipe."""


class Editor:
    """Editing one town turns all into drawn ones, so that the others stay as they are."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._start = np.zeros(2)
        self._change: Change | None = None
        self._has_moved = False

    def drag(self, shown: Scene, points: list[Position], first: bool, final: bool) -> None:
        at, reach = np.array(points[0]), _GRAB_PIXELS * shown.screen_pixel("heightmap")
        world = self._store.world
        if first:
            self._store.end_gesture()
            self._start, self._change, self._has_moved = at, None, False
            if self._store.view_state.edit == "draw":
                self._add_corner(world, at, reach)
            elif self._store.view_state.edit == "delete":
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
        sketch = self._store.view_state.sketch
        if not sketch or min(math.dist(at, sketch[0]), math.dist(at, sketch[-1])) > reach:
            self._store.sketch((*sketch, (float(at[0]), float(at[1]))))
        elif len(sketch) >= 3:
            drawn = [*world.recipe.towns.drawn, _in_tiles(world, np.array(sketch))]
            self._store.finish_sketch({"towns.drawn": drawn})

    def _delete(self, world: World, at: Points, reach: float) -> None:
        for number, outline in enumerate(own_outlines(world)):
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

    curve = ruin_curve(world)
    choices = [
        (math.dist(at, point), moving(curve, index, as_curve)) for index, point in enumerate(curve)
    ]
    for number, outline in enumerate(own_outlines(world)):
        for index, (corner, middle) in enumerate(zip(outline, middles(outline), strict=True)):
            choices.append((math.dist(at, corner), moving(outline, index, as_town(number))))
            grown = np.insert(outline, index + 1, middle, axis=0)
            choices.append((math.dist(at, middle), moving(grown, index + 1, as_town(number))))
        if polygon_distances(at[None], outline)[0] <= 0:
            choices.append((reach, moving(outline, slice(None), as_town(number))))
    distance, change = min(choices, key=lambda choice: choice[0], default=(math.inf, None))
    return change if distance <= reach else None


def _with_outline(world: World, number: int, outline: Points | None) -> dict[str, Any]:
    """The other drawn towns keep their very numbers."""
    drawn: list[Any] = list(world.recipe.towns.drawn)
    drawn += [_in_tiles(world, each) for each in own_outlines(world)[len(drawn) :]]
    drawn[number : number + 1] = [] if outline is None else [_in_tiles(world, outline)]
    return {"towns.count": 0, "towns.drawn": drawn}


def _in_tiles(world: World, points: Points) -> Any:
    """What lies past the map's edge is kept, for when it is dragged back or the map grows."""
    return (points / world.recipe.scale.tile_width).round(4).tolist()
