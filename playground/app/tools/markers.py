"""Placing and dragging the starts, flags and other points of an analysis."""

import math
from dataclasses import replace

import numpy as np

from playground.app.editing.editable import in_tiles
from playground.app.state.frame import Frame
from playground.app.state.store import Store
from playground.app.state.view_state import Position
from playground.app.views.markers import Marker, ends, markers
from playground.core.arrays import Points
from playground.core.shapes import lengths
from playground.generators.arena.pinning import pinning
from playground.recipe.sections.play import MAX_FLAGS

_DRAG_THRESHOLD = 3


class MarkerTool:
    """Moving one start or flag turns all into placed ones, so that the others stay as they are."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._held: tuple[Frame, Marker, Position] | None = None
        self._has_moved = False

    def click(self, shown: Frame, at: Position) -> None:
        """On open ground: set an end of the route or the target, or plant a flag."""
        store, route = self._store, self._store.view_state.route
        if not (np.clip(at, 0, store.recipe.extent) == at).all():
            return
        if shown.analysis == "travel":
            store.look(route=(*route, at) if len(route) == 1 else (at,))
        elif shown.analysis == "sight":
            store.look(sighting=(ends(shown)[0].tolist(), at))
        elif shown.analysis == "supply":
            # The last frame may not yet show a flag that was planted a moment ago.
            now = replace(shown, recipe=store.recipe, draft=False)
            self._place(now, "flag", [*_originals(now, "flag"), in_tiles(now.recipe, at)])

    def drag(
        self, shown: Frame, points: list[Position], first: bool, final: bool, repeated: bool
    ) -> None:
        """A press that is `repeated` is the second of a double click, which counts as one."""
        if first:
            self._store.end_gesture()
            top_first = reversed(markers(shown))
            nearest = min(top_first, key=lambda each: math.dist(each.at, points[0]), default=None)
            self._held, self._has_moved = (shown, nearest, points[0]) if nearest else None, False
        if self._held is None:
            return
        frame, marker, grabbed = self._held
        moved = np.subtract(points[-1], grabbed)
        self._has_moved |= bool(lengths(moved) > _DRAG_THRESHOLD * frame.screen_pixel("heightmap"))
        is_click = final and not (self._has_moved or repeated)
        if self._has_moved and marker.kind != "chokepoint":
            self._move(frame, marker, (marker.at + moved).clip(0, frame.recipe.extent), final)
        elif is_click and marker.kind == "flag" and frame.analysis == "supply":
            spots = _originals(frame, "flag")
            del spots[marker.number // frame.recipe.symmetry.copies]
            self._place(frame, "flag", spots)
        elif is_click and marker.kind != "end":
            self.click(frame, marker.at)

    def _move(self, frame: Frame, marker: Marker, to: Points, final: bool) -> None:
        if marker.kind == "end":
            points = ends(frame)
            points[marker.number] = to
            name = "route" if frame.analysis == "travel" else "sighting"
            self._store.look(passing=not final, **{name: points.tolist()})
            return
        symmetry, spots = frame.recipe.symmetry, _originals(frame, marker.kind)
        number, copy = divmod(marker.number, symmetry.copies)
        spots[number] = in_tiles(frame.recipe, symmetry.undone(copy, to))
        self._place(frame, marker.kind, spots, gesture="placing")

    def _place(
        self, frame: Frame, kind: str, spots: list[Position], gesture: str | None = None
    ) -> None:
        changes: dict[str, object] = {"players.placed": spots}
        if kind == "flag":
            # Pin the starts too, or the generated ones would move to stay evenly matched.
            starts = _originals(frame, "start")
            changes = {"supply.flags": 0, "supply.placed": spots, "players.placed": starts}
        self._store.edit(pinning(frame.recipe) | changes, gesture)

    def unplace(self, what: str) -> None:
        recipe = self._store.recipe
        count = recipe.supply.flags + recipe.symmetry.copies * len(recipe.supply.placed)
        flags = {"supply.flags": min(count, MAX_FLAGS // 2), "supply.placed": ()}
        self._store.edit({"players.placed": ()} if what == "starts" else flags)


def _originals(frame: Frame, kind: str) -> list[Position]:
    """The starts or flags in tile widths, without twins. Placed ones keep the recipe's position."""
    recipe, world = frame.world.pinned(), frame.world
    placed = recipe.players.placed if kind == "start" else recipe.supply.placed
    points = (world.starts if kind == "start" else world.flags)[:: recipe.symmetry.copies]
    return [*placed, *(in_tiles(frame.recipe, point) for point in points[len(placed) :])]
