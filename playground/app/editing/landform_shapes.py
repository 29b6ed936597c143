"""A landform's place, path and outline, as shapes that can be drawn and edited."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from playground.app.editing.editable import STEPS_A_LINE, EditableShape, closed, in_tiles
from playground.core.arrays import Points
from playground.core.shapes import headings, lengths, on_circle
from playground.core.text import tr
from playground.generators.features.lines import curve_through
from playground.landforms.kinds import known_kind
from playground.recipe.errors import RecipeError
from playground.recipe.landform_items import as_landform
from playground.recipe.model import Recipe, parameters
from playground.recipe.sections.arena import has_arena
from playground.recipe.sections.landforms import Landform, PathLandform, PlacedLandform

# In tiles.
_LEAST_RADIUS = 0.05
_SHORT_PATH = (-0.5, -1.5), (0.5, 1.5)


def landform_shapes(recipe: Recipe) -> Iterator[EditableShape]:
    """Those that are switched off or scattered have no place of their own."""
    unit, tiling = recipe.scale.tile_width, recipe.layout.tiling
    for number, item in enumerate(recipe.landforms):
        if item.enabled and item.outline:
            corners = np.array(item.outline) * unit
            yield EditableShape("landforms", number, corners, closed(corners), item.colour, True)
        if item.enabled and isinstance(item, PathLandform):
            points = np.array(item.path_on(tiling.width, tiling.height)) * unit
            line = curve_through(points, lengths(np.diff(points, axis=0)).sum() / STEPS_A_LINE)
            yield EditableShape(
                "landforms", number, points, line, item.colour, False, item.width / 2
            )
        if item.enabled and isinstance(item, PlacedLandform) and not item.count:
            centre = np.multiply(item.at, unit) if item.at else np.array(recipe.symmetry.centre)
            rim = centre + item.radius * on_circle(
                np.linspace(0, 1, STEPS_A_LINE + 1) + item.angle / 360
            )
            points, line = np.array([centre, rim[0]]), np.vstack([centre, rim])
            yield EditableShape("landforms", number, points, line, item.colour, is_disc=True)


def landform_changes(shape: EditableShape, points: Points | None, recipe: Recipe) -> dict[str, Any]:
    """What gives it these points. With none it goes, unless they were only what held it."""
    items: list[Any] = list(recipe.landforms)
    item = items[shape.number]
    if points is None and not (shape.is_outline and item.traits.sort != "area"):
        del items[shape.number]
    elif points is None:
        items[shape.number] = dict(item) | {"outline": ()}
    elif shape.is_disc:
        items[shape.number] = dict(item) | _disc(shape, points, recipe)
    else:
        name = "outline" if shape.is_outline else "path"
        items[shape.number] = dict(item) | {name: in_tiles(recipe, points)}
    return {"landforms": items}


def _disc(shape: EditableShape, points: Points, recipe: Recipe) -> dict[str, Any]:
    """The handle on its rim sizes it and turns it."""
    if (points[0] != shape.points[0]).any():
        return {"at": in_tiles(recipe, recipe.symmetry.on_map(points[0]))}
    arm = points[1] - points[0]
    radius = max(float(lengths(arm)), _LEAST_RADIUS * recipe.scale.tile_width)
    return {"radius": float(f"{radius:.3g}"), "angle": round(float(headings(arm))) % 360}


def drawn_landform(drawn: str, points: Points, recipe: Recipe) -> tuple[dict[str, Any], int]:
    """The changes that a finished sketch makes, and the number of its landform."""
    action, _, name = drawn.partition(":")
    path, items = in_tiles(recipe, points), recipe.landforms
    if action == "outline":
        named = [number for number, item in enumerate(items) if item.name == name]
        if not named:
            raise RecipeError(tr("Choose what to draw, above the map."))
        return {f"landforms.{number}.outline": path for number in named}, named[0]
    sort = known_kind(name).sort
    place = {"place": {"at": path[0]}, "path": {"path": path}, "area": {"outline": path}}[sort]
    return {"landforms": [*items, new_landform(recipe, name, place)]}, len(items)


def new_landform(recipe: Recipe, kind: str, values: dict[str, Any]) -> Landform:
    """With sizes that suit the map, and a name and a shape that no other has."""
    whole, number = parameters()["landforms"], len(recipe.landforms)
    if has_arena(recipe) and known_kind(kind).sort == "path":
        # The default path would cut the arena in two.
        path = np.add(recipe.symmetry.centre, np.multiply(_SHORT_PATH, recipe.scale.tile_width))
        values = {"path": in_tiles(recipe, path)} | values
    item = as_landform({"kind": kind, **values}, number, recipe.scale, whole)
    return item.distinct_from(recipe.landforms)
