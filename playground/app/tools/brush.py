"""Turns drags on the map into strokes of the recipe."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.app.editing.editable import in_tiles
from playground.app.state.choices import PAINTS, SCULPTS
from playground.app.state.frame import Frame
from playground.app.state.store import Store
from playground.app.state.view_state import Position
from playground.core.arrays import Points
from playground.core.shapes import lengths, nearest_strokes, strokes_along
from playground.core.text import tr
from playground.generators.terrain.noise import WORKING_SIZE
from playground.recipe.errors import RecipeError
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe
from playground.recipe.sections.land import TILE_TYPES
from playground.recipe.sections.painting import MAX_REACH, SculptStroke

# In tiles: how closely the pointer's path is followed between two reports of it.
_STEP = 0.1
# A click within so many pixels of a prop that was placed by hand takes it away.
_GRAB_PIXELS = 10
# In tiles: the greatest coordinate that a recipe takes.
_MAX_COORDINATE = 512
_AREA_PAINTS = {"cover": "in", "uncover": "out"}


def paint_options(recipe: Recipe) -> list[tuple[str, str]]:
    """With their labels, the paints that have no button: heights, biomes, props and landforms."""
    options = [("", tr("More…"))]
    options += [(name, tr("Heights: {action}", action=tr(name))) for name in SCULPTS]
    options += [(f"biome:{name}", item_label("biomes", name)) for name in recipe.biome_names]
    for name in (prop.name for prop in recipe.props):
        label = item_label("props", name)
        options += [
            (f"in:{name}", tr("{name}: paint in", name=label)),
            (f"out:{name}", tr("{name}: paint out", name=label)),
            (f"one:{name}", tr("{name}: place one", name=label)),
        ]
    for name in dict.fromkeys(each.name for each in recipe.landforms):
        label = item_label("landforms", name)
        options += [
            (f"cover:{name}", tr("{name}: paint in", name=label)),
            (f"uncover:{name}", tr("{name}: paint out", name=label)),
        ]
    return options


class Brush:
    def __init__(self, store: Store, shown: Callable[[], Frame | None]) -> None:
        self._store, self._shown = store, shown
        self._before = store.recipe
        self._tiles: list[Position] = []
        self._spots: list[Position] = []

    def drag(self, points: list[Position], first: bool, final: bool) -> None:
        """Carry the stroke on through these positions, which start where the last ones ended."""
        recipe, paint = self._store.recipe, self._store.view_state.paint
        if first:
            self._store.end_gesture()
            self._before, self._tiles, self._spots = recipe, [], []
        _check(paint, recipe)
        self._tiles = _extended(self._tiles, _tiles_along(recipe, points))
        self._spots = _extended(self._spots, _spots_along(recipe, points))
        action, _, name = paint.partition(":")
        if action == "one":
            changes = self._placing(name, points[0]) if first else {}
        else:
            strokes = self._strokes(action, name)
            changes = {path: (*self._before.value(path), each) for path, each in strokes.items()}
        if action == "erase":
            changes["painting.heights"] = self._unerased_sculpting()
        self._store.edit(changes, gesture="painting")

    @property
    def _path(self) -> list[Position]:
        """The path, shifted by whole map widths onto the map, since a stroke wraps only once."""
        spots, layout = np.array(self._spots), self._before.layout
        least = np.full(2, -MAX_REACH - 1)
        if layout.wrap:
            middle, width = (spots[:, 0].min() + spots[:, 0].max()) / 2, layout.tiling.width
            spots[:, 0] -= middle // width * width
            least[0] = -_MAX_COORDINATE
        return _extended([], [(x, y) for x, y in spots.clip(least, _MAX_COORDINATE).tolist()])

    def _unerased_sculpting(self) -> list[SculptStroke]:
        """Sculpting strokes add up, so the eraser removes each one that it touches entirely."""
        radius = self._store.view_state.brush // 2 + 0.5
        symmetry, path = self._before.layout.symmetry_in_tiles, self._path
        spots = symmetry.repeated(np.array([path[0], *path])[None])
        erased = strokes_along(spots, radius, symmetry.width * symmetry.wrap)
        return [
            stroke
            for stroke in self._before.painting.heights
            if nearest_strokes(_wrapped(self._before, stroke.path), erased, np.inf)[0].min() > 0
        ]

    def clear(self) -> None:
        """Remove all strokes. Props that were placed by hand stay."""
        self._store.edit(dict.fromkeys(_stroke_paths(self._store.recipe), ()))

    def _strokes(self, action: str, name: str) -> dict[str, dict[str, object]]:
        """The new strokes, by the recipe path of the list that each is added to."""
        recipe, reach = self._before, self._store.view_state.brush // 2
        free: dict[str, object] = {"path": self._path, "radius": reach + 0.5}
        strokes = {
            path: free | {"paint": _AREA_PAINTS.get(action, action)}
            for path in _stroke_paths(recipe)
        }
        strokes["painting.biomes"] = free | {"biome": name}
        strokes["painting.strokes"] = {"paint": action, "path": self._tiles, "reach": reach}
        strength = self._store.view_state.strength
        strokes["painting.heights"] = free | {"paint": action, "height": strength}
        if action == "erase":
            wanted = [path for path in strokes if recipe.value(path) and path != "painting.heights"]
        elif action in SCULPTS:
            wanted = ["painting.heights"]
        elif action in ("in", "out"):
            wanted = [_prop_path(recipe, name, "strokes")]
        elif action in _AREA_PAINTS:
            named = (number for number, each in enumerate(recipe.landforms) if each.name == name)
            wanted = [f"landforms.{number}.strokes" for number in named]
        elif action == "biome":
            wanted = ["painting.biomes"]
        else:
            wanted = ["painting.strokes" if action in TILE_TYPES else "forest.strokes"]
        has_tiles = self._tiles and recipe.terrain.has_tile_types
        return {path: strokes[path] for path in wanted if has_tiles or path != "painting.strokes"}

    def _placing(self, name: str, clicked: Position) -> dict[str, Any]:
        recipe, frame = self._before, self._shown()
        path, tile_width = _prop_path(recipe, name, "placed"), recipe.scale.tile_width
        at = _wrapped(recipe, np.divide(clicked, tile_width)) * tile_width
        if frame is None or not (np.clip(at, 0, recipe.extent) == at).all():
            return {}
        placed = list(recipe.value(path))
        away = lengths(recipe.symmetry.interleaved(np.reshape(placed, (-1, 2)) * tile_width) - at)
        if away.min(initial=np.inf) <= _GRAB_PIXELS * frame.screen_pixel("heightmap"):
            del placed[away.argmin() // recipe.symmetry.copies]
        else:
            placed.append(in_tiles(recipe, at))
        return {path: placed}


def _check(paint: str, recipe: Recipe) -> None:
    if paint in TILE_TYPES and not recipe.terrain.has_tile_types:
        raise RecipeError(
            tr(
                "The {method} method has no tile types to paint. Choose blended or classic.",
                method=recipe.terrain.method,
            )
        )
    if not paint or paint not in PAINTS | dict(paint_options(recipe)):
        raise RecipeError(tr("Choose what to paint, above the map."))


def _stroke_paths(recipe: Recipe) -> list[str]:
    items = (
        f"{path}.{number}.strokes"
        for path in ("props", "landforms")
        for number in range(len(recipe.value(path)))
    )
    return ["painting.strokes", "painting.biomes", "painting.heights", "forest.strokes", *items]


def _prop_path(recipe: Recipe, name: str, field: str) -> str:
    return f"props.{[prop.name for prop in recipe.props].index(name)}.{field}"


def _extended(path: list[Position], steps: list[Position]) -> list[Position]:
    return [step for step, _ in groupby([*path, *steps])]


def _wrapped(recipe: Recipe, spots: ArrayLike) -> Points:
    """In tile widths, with x wrapped if the map wraps."""
    wrapped = np.array(spots, float)
    if recipe.layout.wrap:
        wrapped[..., 0] %= recipe.layout.tiling.width
    return wrapped


def _spots_along(recipe: Recipe, points: list[Position]) -> list[Position]:
    """In tile widths, to the nearest working sample."""
    spots = (np.divide(points, recipe.scale.tile_width) * WORKING_SIZE).round() / WORKING_SIZE
    return [(x, y) for x, y in spots.tolist()]


def _tiles_along(recipe: Recipe, points: list[Position]) -> list[Position]:
    """The (column, row) of the tile under each step of a path. Steps off the map have none."""
    tiling = recipe.layout.tiling
    corners = np.divide(points, recipe.scale.tile_width)
    along = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
    steps = np.linspace(0, along[-1], int(min(along[-1] / _STEP, 100_000)) + 2)
    path = np.column_stack([np.interp(steps, along, axis) for axis in corners.T])
    x, y = _wrapped(recipe, path).T
    on_map = (x >= 0) & (x <= tiling.width) & (y >= 0) & (y <= tiling.height)
    rows, columns = tiling.tile_at(x[on_map], y[on_map])
    return list(zip(columns.tolist(), rows.tolist(), strict=True))
