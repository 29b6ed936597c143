"""Features, towns and the ruins' curve as one kind of thing: points that can be edited."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.app.state.view_state import ViewState
from playground.core.arrays import Points
from playground.core.lazy import cached_property
from playground.core.shapes import lengths, nearest_strokes, polygon_distances, strokes_along
from playground.generators.features.lines import line_of
from playground.generators.scatter.ruins import bezier
from playground.recipe.model import Recipe
from playground.recipe.sections.features import FEATURE_KINDS
from playground.world import World

_TOWN_COLOUR, _RUIN_COLOUR = "#ffffff", "#5ad1ff"
# In pixels: a shorter side has no handle for a new point, which would hide its ends.
_SHORTEST_SIDE = 30
_STEPS_A_LINE = 64


@dataclass(frozen=True, eq=False)
class EditableShape:
    """A feature, town or ruins' curve that can be edited, in metres. Twins follow it."""

    group: Literal["features", "towns", "ruins"]
    number: int
    points: Points
    line: Points
    """As it is drawn. An outline's ends where it starts."""
    colour: str
    is_outline: bool = False
    half_width: float = 0

    @property
    def fewest_points(self) -> int:
        return 4 if self.group == "ruins" else 2 + self.is_outline

    @cached_property
    def centre(self) -> Points:
        """Where the whole of it can be taken hold of."""
        if self.is_outline:
            return np.asarray(self.points.mean(axis=0))
        # Off the middle, where a line of two points has the handle for a third.
        return np.asarray(self.line[len(self.line) // 4])

    def middles(self, pixel: float) -> dict[int, Points]:
        """Where a point can be added, by the place that it would take."""
        ends = np.vstack([self.points, self.points[: self.is_outline]])
        middles = (ends[1:] + ends[:-1]) / 2
        is_long = lengths(np.diff(ends, axis=0)) >= _SHORTEST_SIDE * pixel
        if not self.is_outline:
            middles = self.line[lengths(middles[:, None] - self.line).argmin(axis=1)]
        return (
            {}
            if self.group == "ruins"
            else {int(side) + 1: middles[side] for side in np.flatnonzero(is_long)}
        )

    def distance(self, at: Points) -> float:
        """From its body: 0 inside an outline, or within a line's width."""
        if self.is_outline:
            return max(float(polygon_distances(at[None], self.points)[0]), 0)
        strokes = strokes_along([self.line], self.half_width)
        return max(float(nearest_strokes(at[None], strokes, np.inf)[0][0]), 0)


def shapes_of(recipe: Recipe, placed: World | None) -> list[EditableShape]:
    """What is drawn is the recipe's, and what is generated is the world's, if there is one."""
    tile_width, shapes = recipe.scale.tile_width, []
    for number, feature in enumerate(recipe.features):
        points, is_closed = np.array(feature.path) * tile_width, feature.traits.is_outline
        line = (
            _closed(points)
            if is_closed
            else line_of(feature, feature.length / _STEPS_A_LINE) * tile_width
        )
        shapes.append(
            EditableShape(
                "features", number, points, line, feature.colour, is_closed, feature.width / 2
            )
        )
    outlines = [np.array(each) * tile_width for each in recipe.towns.drawn]
    if placed and recipe.towns.count:
        own = len(placed.pipeline.surface.outlines) // placed.recipe.symmetry.copies
        outlines += placed.pipeline.surface.outlines[len(placed.recipe.towns.drawn) : own]
    for number, outline in enumerate(outlines):
        shapes.append(EditableShape("towns", number, outline, _closed(outline), _TOWN_COLOUR, True))
    if recipe.ruins.count and (recipe.ruins.curve or placed):
        curve = (
            placed.rings.curve
            if placed and not recipe.ruins.curve
            else np.array(recipe.ruins.curve) * tile_width
        )
        line = bezier(curve, np.linspace(0, 1, _STEPS_A_LINE))
        shapes.append(
            EditableShape("ruins", 0, curve, line, _RUIN_COLOUR, half_width=recipe.ruins.size / 2)
        )
    return shapes


def is_outline(kind: str) -> bool:
    """`kind` is one of those that can be drawn."""
    return kind == "town" or FEATURE_KINDS[kind].is_outline


def missing_points(view_state: ViewState) -> int:
    """How many more the shape that is being drawn needs."""
    return max(2 + is_outline(view_state.drawn) - len(view_state.sketch), 0)


def _closed(corners: Points) -> Points:
    return np.vstack([corners, corners[:1]])


def changes_to(
    shape: EditableShape, points: Points | None, shapes: list[EditableShape], recipe: Recipe
) -> dict[str, Any]:
    """What gives it these points, or with none removes it.

    Editing one town turns all into drawn ones, so that the others stay as they are.
    """
    path = [] if points is None else [in_tiles(recipe, points)]
    if shape.group == "ruins":
        return {"ruins.curve": path[0]} if path else {"ruins.count": 0}
    if shape.group == "features":
        items: list[Any] = list(recipe.features)
        items[shape.number : shape.number + 1] = [
            dict(items[shape.number]) | {"path": each} for each in path
        ]
        return {"features": items}
    changes = with_towns_drawn(shapes, recipe)
    changes["towns.drawn"][shape.number : shape.number + 1] = path
    return changes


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
        each for each in shapes if each.number < len(recipe.towns.drawn) or is_clear(each.points)
    ]
    changes = with_towns_drawn(kept, recipe)
    changes["towns.drawn"].insert(len(recipe.towns.drawn), in_tiles(recipe, points))
    return changes


def in_tiles(recipe: Recipe, points: ArrayLike) -> Any:
    """What lies past the map's edge is kept, for when it is dragged back or the map grows."""
    return np.divide(points, recipe.scale.tile_width).round(4).tolist()
