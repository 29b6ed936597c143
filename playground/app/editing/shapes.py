"""Landforms, features, towns and the ruins' curve, as shapes that can be edited."""

from typing import Any

import numpy as np

from playground.app.editing.bases import carried
from playground.app.editing.editable import STEPS_A_LINE, EditableShape, closed, in_tiles
from playground.app.editing.landform_shapes import landform_changes, landform_shapes
from playground.app.state.view_state import ViewState
from playground.core.arrays import Points
from playground.core.shapes import polygon_distances
from playground.generators.arena.pinning import pinned, pinning
from playground.generators.features.lines import line_of
from playground.generators.scatter.ruins import bezier
from playground.landforms.kinds import known_kind
from playground.recipe.model import Recipe
from playground.recipe.sections.arena import is_base
from playground.recipe.sections.features import FEATURE_KINDS, Feature
from playground.world import World

_TOWN_COLOUR, _RUIN_COLOUR = "#ffffff", "#5ad1ff"


def shapes_of(recipe: Recipe, placed: World | None) -> list[EditableShape]:
    """What is drawn is the recipe's, and what is generated is the world's, if there is one."""
    tile_width, shapes = recipe.scale.tile_width, list(landform_shapes(recipe))
    for number, feature in enumerate(pinned(recipe).features):
        points, is_closed = np.array(feature.path) * tile_width, feature.traits.is_outline
        line = (
            closed(points)
            if is_closed
            else line_of(feature, feature.length / STEPS_A_LINE) * tile_width
        )
        is_generated = number >= len(recipe.features)
        shapes.append(
            EditableShape(
                "features",
                number,
                points,
                line,
                feature.colour,
                is_closed,
                feature.width / 2,
                is_generated=is_generated,
                bounds=recipe.extent if is_generated else None,
            )
        )
    outlines = [np.array(each) * tile_width for each in recipe.towns.drawn]
    if placed and recipe.towns.count:
        own = len(placed.pipeline.surface.outlines) // placed.recipe.symmetry.copies
        outlines += placed.pipeline.surface.outlines[len(placed.recipe.towns.drawn) : own]
    for number, outline in enumerate(outlines):
        shapes.append(EditableShape("towns", number, outline, closed(outline), _TOWN_COLOUR, True))
    if recipe.ruins.count and (recipe.ruins.curve or placed):
        curve = (
            placed.rings.curve
            if placed and not recipe.ruins.curve
            else np.array(recipe.ruins.curve) * tile_width
        )
        line = bezier(curve, np.linspace(0, 1, STEPS_A_LINE))
        shapes.append(
            EditableShape("ruins", 0, curve, line, _RUIN_COLOUR, half_width=recipe.ruins.size / 2)
        )
    return shapes


def sort_of(drawn: str) -> str:
    """Whether what is being drawn is a place, a span between two ends, a path or an area."""
    action, _, name = drawn.partition(":")
    if action == "landform":
        return known_kind(name).sort
    if drawn in ("bridge", "ford", "ramp"):
        return "span"
    return "path" if drawn in FEATURE_KINDS and not FEATURE_KINDS[drawn].is_outline else "area"


def missing_points(view_state: ViewState) -> int:
    """How many more the shape that is being drawn needs."""
    fewest = {"place": 1, "span": 2, "path": 2, "area": 3}[sort_of(view_state.drawn)]
    return max(fewest - len(view_state.sketch), 0)


def changes_to(
    shape: EditableShape, points: Points | None, shapes: list[EditableShape], recipe: Recipe
) -> dict[str, Any]:
    """What gives it these points, or with none removes it.

    Editing one town turns all into drawn ones, so that the others stay as they are. Editing one
    of an arena's features does the same.
    """
    if shape.group == "landforms":
        return landform_changes(shape, points, recipe)
    path = [] if points is None else [in_tiles(recipe, points)]
    if shape.group == "ruins":
        return {"ruins.curve": path[0]} if path else {"ruins.count": 0}
    if shape.group == "features":
        changes = pinning(recipe) if shape.is_generated else {}
        items: list[Any] = list(changes.get("features", recipe.features))
        if is_base(feature := items[shape.number]):
            changes |= _carried_with(feature, path, recipe.with_changes(changes))
        items[shape.number : shape.number + 1] = [
            dict(items[shape.number]) | {"path": each} for each in path
        ]
        return changes | {"features": items}
    changes = with_towns_drawn(shapes, recipe)
    changes["towns.drawn"][shape.number : shape.number + 1] = path
    return changes


def _carried_with(feature: Feature, path: list[Any], recipe: Recipe) -> dict[str, Any]:
    """What goes with a base, if that is deleted or moved whole."""
    centre = np.mean(feature.path, axis=0)
    if not path:
        return carried(recipe, centre, None)
    shifts = np.subtract(path[0], feature.path) if len(path[0]) == len(feature.path) else None
    if shifts is None or np.ptp(shifts, axis=0).max() > 1e-3:
        return {}
    return carried(recipe, centre, shifts[0])


def with_towns_drawn(shapes: list[EditableShape], recipe: Recipe) -> dict[str, Any]:
    """What turns the generated towns into drawn ones, which no other edit moves."""
    generated = [each for each in shapes if each.group == "towns"][len(recipe.towns.drawn) :]
    drawn = [*recipe.towns.drawn, *(in_tiles(recipe, each.points) for each in generated)]
    return {"towns.count": 0, "towns.drawn": drawn}


def with_town(points: Points, shapes: list[EditableShape], recipe: Recipe) -> dict[str, Any]:
    """What adds one. Generated towns under it go, and the rest become drawn, so as to stay put."""

    def is_clear(outline: Points) -> bool:
        return all(
            min(polygon_distances(outline, new).min(), polygon_distances(new, outline).min()) > 0
            for new in recipe.symmetry.repeated(points[None])
        )

    kept = [
        each
        for each in shapes
        if each.group == "towns"
        if each.number < len(recipe.towns.drawn) or is_clear(each.points)
    ]
    changes = with_towns_drawn(kept, recipe)
    changes["towns.drawn"].insert(len(recipe.towns.drawn), in_tiles(recipe, points))
    return changes
