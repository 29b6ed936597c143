"""Recipe changes for the names that users give to places."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.generators.names.landmarks import Landmark
from playground.recipe.model import Recipe


def with_names(recipe: Recipe, changed: Sequence[tuple[Landmark, str, ArrayLike]]) -> list[Any]:
    """`names.given` once each of these landmarks has this name, at this point in metres."""
    replaced = {index for landmark, _, _ in changed for index in landmark.given}
    others = [each for index, each in enumerate(recipe.names.given) if index not in replaced]
    own = [_entry(recipe, each.kind, name, at) for each, name, at in changed if name.strip()]
    return [*others, *own]


def goes_by_number(recipe: Recipe) -> bool:
    """Whether an edit that renumbers the places would move a name."""
    return not recipe.names.by_place or any(each.at is None for each in recipe.names.given)


def anchored(recipe: Recipe, landmarks: Sequence[Landmark]) -> dict[str, Any]:
    """Recipe changes that keep these landmarks' names, but tie them to positions, not numbers."""
    names = recipe.names
    numbered = {index for index, each in enumerate(names.given) if each.at is None}
    drawn = {feature.name for feature in recipe.features}
    fixed = [
        _entry(recipe, each.kind, each.name, each.anchor)
        for each in landmarks
        if numbered.intersection(each.given)
        or not (names.by_place or each.given or each.name in drawn)
    ]
    given = [*(each for each in names.given if each.at is not None), *fixed]
    return {"names.given": given, "names.by_place": True}


def _entry(recipe: Recipe, kind: str, name: str, at: ArrayLike) -> dict[str, Any]:
    in_tiles = np.divide(at, recipe.scale.tile_width).round(4).tolist()
    return {"kind": kind, "at": in_tiles, "name": name}
