"""How the view state follows a change of the recipe, so that it points at the same things."""

from typing import Any

import numpy as np

from playground.app.state.items import ItemKeys
from playground.app.state.view_state import ViewState, looks
from playground.recipe.model import Recipe
from playground.recipe.sections.land import TILE_TYPES, Scale

FIRST_FLOOR: dict[str, Any] = {"entrance": 0, "floor": 0, "room": None, "walked": 100}
"""The floor that a map's metrics and thumbnail are of."""
# The fields that hold positions on the map, each with its value when it has none.
_UNPLACED = {"box": None, "line": None, "route": (), "sighting": None}
# For each paint and shape that is named after an item, that item's list.
_NAMES_FROM = {
    "biome": "biomes",
    **dict.fromkeys(("in", "out", "one"), "props"),
    **dict.fromkeys(("cover", "uncover", "outline"), "landforms"),
}
ANOTHER_MAP = {**FIRST_FLOOR, **_UNPLACED, "selected": None}
_OF_A_MAP = "tab", "view", "grid", "pinned", "tool", "sketch", "selected", "placed", *_UNPLACED


def within_reach(view_state: ViewState, recipe: Recipe) -> ViewState:
    """Endless land has no tools, analyses or other views, and a map of it no tile types."""
    usual = {name: looks()[name].default for name in _OF_A_MAP if recipe.is_endless}
    if recipe.terrain.method == "endless" and view_state.paint in TILE_TYPES:
        usual["paint"] = "raise"
    is_within = all(getattr(view_state, name) == value for name, value in usual.items())
    return view_state if is_within else view_state.with_changes(usual)


def followed(view_state: ViewState, before: ItemKeys, after: ItemKeys) -> dict[str, Any]:
    """The changes that an edit of the same map brings."""
    changes = _positions(view_state, before.recipe, after.recipe)
    if view_state.selected:
        path, number = view_state.selected
        place = after.place(path, before.key_at(path, number))
        changes["selected"] = None if place is None else (path, place)
    for choice in ("paint", "drawn"):
        way, _, name = getattr(view_state, choice).partition(":")
        if way in _NAMES_FROM:
            changes[choice] = f"{way}:{before.renamed_in(after, _NAMES_FROM[way]).get(name, name)}"
    if view_state.hidden:
        names = before.renamed_in(after, "props")
        changes["hidden"] = frozenset(names.get(each, each) for each in view_state.hidden)
    return changes


def rescaled(points: Any, before: Recipe, after: Recipe) -> Any:
    """Positions in metres keep to their tiles, as all that the recipe places does."""
    ratio = after.scale.tile_width / before.scale.tile_width
    return points if ratio == 1 else _as_tuples(np.multiply(points, ratio).tolist())


def rescaled_strength(view_state: ViewState, before: Scale, after: Scale) -> dict[str, float]:
    """The change that keeps the brush's effect in proportion to the map."""
    strength = view_state.strength * after.tile_width / before.tile_width
    return {"strength": looks()["strength"].hints.clamped(float(f"{strength:.12g}"))}


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def _positions(view_state: ViewState, before: Recipe, after: Recipe) -> dict[str, Any]:
    """What a smaller map leaves outside is forgotten."""
    changes = {}
    for name, nowhere in _UNPLACED.items():
        if (points := getattr(view_state, name)) and before.extent != after.extent:
            reach = np.reshape(points, (-1, 2)).clip(0, before.extent)
            is_kept = np.all(rescaled(reach, before, after) <= np.multiply(after.extent, 1 + 1e-9))
            changes[name] = rescaled(points, before, after) if is_kept else nowhere
    return changes
