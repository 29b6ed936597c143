"""What every part of the pipeline is given."""

from collections.abc import Callable, Hashable, MutableMapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Field, Mask, Points
from playground.core.checks import position
from playground.core.lazy import cached_property
from playground.core.random import layer_seed
from playground.core.stages import Inputs, Reader, Stage
from playground.generators.arena.pinning import pinned
from playground.generators.symmetric_grids import blended, copied, snapped
from playground.generators.terrain.distances import distances_to
from playground.generators.terrain.ground import gradients
from playground.generators.terrain.noise import WORKING_SIZE
from playground.recipe.model import Recipe

# In tiles: how far to each side of a seam a symmetric map's copies fade into each other.
_SEAM, WIDE_SEAM = 0.6, 3.0

Memory = MutableMapping[Hashable, Any]


def only_if(condition: Callable[[Recipe], bool], *inputs: str | Reader | Stage[Any]) -> Reader:
    """What a stage reads if it has these inputs only for some recipes."""
    read = Inputs(*inputs)
    return lambda recipe: condition(recipe) and read(recipe)


def is_by_tile(recipe: Recipe) -> bool:
    return recipe.layout.by_tile


@dataclass(frozen=True, eq=False)
class Context:
    given: Recipe
    """The user's recipe."""
    memory: Memory | None = None
    """It holds finished stages, in place of the cache that the process shares."""
    is_bare: bool = False
    """Whether it is a draft of the land alone, with nothing placed on it."""
    working_size: int = WORKING_SIZE
    """Cells across a tile. Bare land may have fewer, and its rivers are then only similar."""

    @cached_property
    def recipe(self) -> Recipe:
        """What the stages read. An arena is drawn in it, as if by hand."""
        return pinned(self.given, is_rough=self.working_size < WORKING_SIZE)

    @property
    def key(self) -> Hashable:
        """What every stage depends on."""
        return self.working_size


@dataclass(frozen=True, eq=False)
class Part:
    """A group of stages. Its other fields are the earlier parts that those read."""

    context: Context

    @property
    def recipe(self) -> Recipe:
        return self.context.recipe

    @property
    def working_size(self) -> int:
        return self.context.working_size

    @property
    def cell_width(self) -> float:
        """In metres, on the working grid."""
        return self.recipe.scale.tile_width / self.working_size

    @property
    def spacing(self) -> float:
        """Metres between the finished land's samples."""
        return self.recipe.scale.tile_width / self.recipe.terrain.tile_size

    @property
    def height_scale(self) -> float:
        """Metres per unit of height."""
        return self.recipe.scale.height

    @property
    def _coarseness(self) -> int:
        """How many of the usual working cells lie across one of this grid."""
        return WORKING_SIZE // self.working_size

    def _seed(self, section: str) -> int:
        return layer_seed(self.recipe.seed, self.recipe.value(f"{section}.seed_offset"))

    def _symmetric(self, field: Field, band: float = _SEAM) -> Field:
        """With its copies faded into each other at their seams, so that no crease shows."""
        return blended(field, self.recipe.layout.symmetry_in_tiles, band)

    def _copied(self, grid: np.ndarray) -> np.ndarray:
        return copied(grid, self.recipe.layout.symmetry_in_tiles)

    def _snapped(self, grid: np.ndarray) -> np.ndarray:
        return snapped(grid, self.recipe.layout.symmetry_in_tiles)

    def _joined(self, field: Field) -> Field:
        """In place: a wrapped field's last column repeats its first exactly."""
        if self.recipe.layout.wrap:
            field[..., -1] = field[..., 0]
        return field

    def _gradients(self, heights: Field) -> Field:
        return gradients(heights, self.height_scale / self.cell_width, self.recipe.layout.wrap)

    def _metres_to(self, samples: Mask) -> Field:
        return distances_to(samples, self.recipe.layout.wrap) * np.float32(self.cell_width)

    def _position(self, name: str, point: ArrayLike) -> Points:
        """A user's argument, checked to lie on the map."""
        return np.array(position(name, point, self.recipe.extent))
