"""The maps that a sweep measures: each seed with each variation of a recipe."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice, product
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from playground.core import checks
from playground.core.text import tr
from playground.recipe.errors import RecipeError
from playground.recipe.io.reading import read_value
from playground.recipe.model import Recipe

MAX_CASES, MAX_VARIATIONS = 10_000_000, 10_000

Axes = Mapping[str, Iterable[Any]]
"""The values to try at each path of a recipe."""


@dataclass(frozen=True, eq=False)
class Cases:
    """Numbered seed by seed, and within a seed by variation."""

    recipe: Recipe
    seeds: NDArray[np.uint32]
    variations: tuple[dict[str, Any], ...] = ({},)

    def __post_init__(self) -> None:
        if not 0 < len(self) <= MAX_CASES:
            raise ValueError(
                tr(
                    "This would be {count:,} maps, but must be from 1 to the limit, {limit:,}.",
                    count=len(self),
                    limit=MAX_CASES,
                )
            )

    @classmethod
    def of(
        cls,
        recipe: Recipe,
        seeds: Iterable[checks.Seed] | None,
        axes: Axes | None = None,
    ) -> Self:
        """With no seeds, uses the recipe's own. An invalid variation fails only its own maps."""
        values = {path: _values(recipe, path, each) for path, each in (axes or {}).items()}
        if (count := math.prod(map(len, values.values()))) > MAX_VARIATIONS:
            raise ValueError(
                tr(
                    "The axes make {count:,} variations, but the limit is {limit:,}.",
                    count=count,
                    limit=MAX_VARIATIONS,
                )
            )
        variations = tuple(
            dict(zip(values, each, strict=True)) for each in product(*values.values())
        )
        numbers = checks.seeds("seeds", [recipe.seed] if seeds is None else seeds, MAX_CASES)
        cases = cls(recipe, numbers, variations)
        for variation in variations:
            try:
                recipe.with_changes(variation)
                return cases
            except RecipeError as error:
                refused = error
        raise refused

    def __len__(self) -> int:
        return len(self.seeds) * len(self.variations)

    @property
    def paths(self) -> list[str]:
        """The recipe paths that every variation sets."""
        return [
            path for path in self.variations[0] if all(path in each for each in self.variations)
        ]

    def changes(self, number: int) -> dict[str, Any]:
        seed, variation = divmod(number, len(self.variations))
        return {"seed": int(self.seeds[seed]), **self.variations[variation]}


def read_values(text: str) -> list[object]:
    """Parse the values of an axis from comma-separated text.

    >>> read_values("0.5, hex, true")
    [0.5, 'hex', True]
    """
    return [read_value(word.strip()) for word in re.split(r"[,\uff0c、]", text) if word.strip()]


def _values(recipe: Recipe, path: str, values: Iterable[Any]) -> list[Any]:
    recipe.value(path)
    if path == "seed":
        raise ValueError(tr("seed is no axis: give it as seeds."))
    is_list = isinstance(values, Iterable) and not isinstance(values, str)
    listed = list(islice(values, MAX_VARIATIONS + 1)) if is_list else []
    if not listed:
        raise checks.refusal(
            tr("The axis {path}", path=path), values, tr("a list of at least one value")
        )
    return [value.item() if isinstance(value, np.generic) else value for value in listed]
