"""Turns drags on the map into strokes of the recipe."""

from itertools import groupby

import numpy as np

from playground.app.state.store import Store
from playground.app.state.view_state import Position
from playground.core.text import tr
from playground.recipe.errors import RecipeError
from playground.recipe.land import TILE_TYPES
from playground.recipe.model import Recipe
from playground.recipe.painting import MAX_REACH
from playground.terrain.noise import WORKING_SIZE

# In tiles: how closely the pointer's path is followed between two reports of it.
_STEP = 0.1


class Brush:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._before = store.recipe
        self._tiles: list[Position] = []
        self._spots: list[Position] = []

    def drag(self, points: list[Position], first: bool, final: bool) -> None:
        """Carry the stroke on through these positions, which start where the last ones ended."""
        recipe, paint, reach = (
            self._store.recipe,
            self._store.view_state.paint,
            self._store.view_state.brush // 2,
        )
        if first:
            self._store.end_gesture()
            self._before, self._tiles, self._spots = recipe, [], []
        earlier = self._before.painting.strokes, self._before.forest.strokes
        if paint == "erase":
            on_tiles, on_forest = map(bool, earlier)
        else:
            on_tiles, on_forest = paint in TILE_TYPES, paint not in TILE_TYPES
        if paint in TILE_TYPES and not recipe.terrain.has_tile_types:
            raise RecipeError(
                tr(
                    "The {method} method has no tile types to paint. Choose blended or classic.",
                    method=recipe.terrain.method,
                )
            )
        self._tiles = _extended(self._tiles, _tiles_along(recipe, points))
        self._spots = _extended(self._spots, _spots_along(recipe, points))
        changes: dict[str, object] = {}
        if on_tiles and self._tiles and recipe.terrain.has_tile_types:
            stroke: dict[str, object] = {"paint": paint, "path": self._tiles, "reach": reach}
            changes["painting.strokes"] = (*earlier[0], stroke)
        if on_forest:
            stroke = {"paint": paint, "path": self._spots, "radius": reach + 0.5}
            changes["forest.strokes"] = (*earlier[1], stroke)
        self._store.edit(changes, gesture="painting")


def _extended(path: list[Position], steps: list[Position]) -> list[Position]:
    return [step for step, _ in groupby([*path, *steps])]


def _spots_along(recipe: Recipe, points: list[Position]) -> list[Position]:
    """In tile widths, to the nearest working sample."""
    spots = (np.divide(points, recipe.scale.tile_width) * WORKING_SIZE).round() / WORKING_SIZE
    return [(x, y) for x, y in spots.clip(-MAX_REACH - 1, 512).tolist()]


def _tiles_along(recipe: Recipe, points: list[Position]) -> list[Position]:
    """The (column, row) of the tile under each step of a path. Steps off the map have none."""
    tiling = recipe.layout.tiling
    corners = np.divide(points, recipe.scale.tile_width)
    along = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
    steps = np.linspace(0, along[-1], int(min(along[-1] / _STEP, 100_000)) + 2)
    x, y = (np.interp(steps, along, axis) for axis in corners.T)
    on_map = (x >= 0) & (x <= tiling.width) & (y >= 0) & (y <= tiling.height)
    rows, columns = tiling.tile_at(x[on_map], y[on_map])
    return list(zip(columns.tolist(), rows.tolist(), strict=True))
