"""What stands at a base goes with its clearing."""

from typing import Any

import numpy as np

from playground.core.arrays import Points
from playground.core.shapes import lengths
from playground.recipe.model import Recipe

# In tiles.
_REACH = 0.8


def carried(recipe: Recipe, centre: Points, shift: Points | None) -> dict[str, Any]:
    """The changes that move its resources, flag, start and dabs of paint, or else remove them."""

    def moved(point: tuple[float, float]) -> list[Any]:
        twins = recipe.symmetry.images(np.array(point))
        if (away := lengths(twins - centre)).min() > _REACH:
            return [point]
        return [] if shift is None else [(twins[away.argmin()] + shift).round(4).tolist()]

    def repainted(stroke: Any) -> list[Any]:
        if len(stroke.path) > 1:
            return [stroke]
        return [dict(stroke) | {"path": [point]} for point in moved(stroke.path[0])]

    placed = [f"props.{number}.placed" for number in range(len(recipe.props))]
    placed += ["supply.placed", *["players.placed"] * (shift is not None)]
    ways = dict.fromkeys(placed, moved) | dict.fromkeys(
        ("painting.biomes", "forest.strokes"), repainted
    )
    return {
        path: [new for old in recipe.value(path) for new in way(old)] for path, way in ways.items()
    }
