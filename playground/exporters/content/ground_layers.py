"""The ground's weights as an engine paints them: a layer for each cover, then for each biome."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from playground.core.arrays import Field
from playground.core.lazy import cached_property
from playground.core.resampling import stretched
from playground.core.threads import banded
from playground.generators.terrain.biomes import NO_BIOME, blended, by_biome
from playground.generators.terrain.cover import COVER_NAMES, COVERS, DRY_GRASS, GRASS
from playground.recipe.model import Recipe
from playground.recipe.sections.lists import free_name
from playground.render.fields import biome_swatches
from playground.scene.materials import (
    FIRST_COVER,
    GroundMaterial,
    biome_table,
    built_in,
    materials_of,
)
from playground.world import World

Levels = NDArray[np.uint8]

# How visible a difference in red, in green and in blue is.
_PERCEPTUAL_WEIGHTS = np.sqrt((2, 4, 3))


@banded
def as_levels(shares: Field) -> Levels:
    return np.asarray((255 * shares).round().clip(0, 255), np.uint8)


def layer_names(recipe: Recipe) -> tuple[str, ...]:
    """A biome that has a cover's name gets a number after it, so that no two are alike."""
    names = list(COVER_NAMES)
    for name in recipe.biome_names:
        is_taken = name.casefold() in COVER_NAMES
        names.append(free_name(name, [*names, *recipe.biome_names]) if is_taken else name)
    return tuple(names)


def layer_colours(recipe: Recipe) -> tuple[str, ...]:
    return *(each.colour for each in COVERS), *biome_swatches(recipe)[:-1]


def layer_materials(recipe: Recipe) -> list[GroundMaterial]:
    """A biome with no picture of its own has the pattern of grass, or of sand if it is bare."""
    materials = materials_of(recipe)[FIRST_COVER:]
    return materials[: len(COVERS)] + [
        materials[own] if own else built_in("sand" if share > 0.5 else "grass")
        for own, share, _ in biome_table(recipe)[1:]
    ]


@dataclass(frozen=True, eq=False)
class GroundLayers:
    """A biome's layer replaces the grass. It also hides the other covers by its opacity."""

    world: World
    shape: tuple[int, int]

    def weights(self, number: int, cut: tuple[slice, slice]) -> Levels:
        return self._totals[number + 1][cut] - self._totals[number][cut]

    def splat(self, number: int, cut: tuple[slice, slice]) -> Levels:
        """Four layers as a picture. Alpha is the fourth layer's weight, and is often 0."""
        totals = self._totals[4 * number : 4 * number + 5]
        totals += totals[-1:] * (5 - len(totals))
        return np.dstack([high[cut] - low[cut] for low, high in pairwise(totals)])

    @cached_property
    def areas(self) -> NDArray[np.int64]:
        """The sum of each layer's weights."""
        return np.diff([each.sum(dtype=np.int64) for each in self._totals])

    def merged(self, most: int) -> list[int]:
        """For an engine that draws at most `most` layers: which layer each one is drawn as.

        A layer that is dropped becomes the kept one nearest in colour. They are dropped one by one,
        each time the one that leaves the whole map's colours least changed.
        """
        colours = _PERCEPTUAL_WEIGHTS * list(
            map(ImageColor.getrgb, layer_colours(self.world.recipe))
        )
        apart = np.linalg.norm(colours[:, None] - colours, axis=2)
        areas, kept = self.areas, [*range(len(colours))]

        def change_without(dropped: int) -> float:
            return float(
                (areas * apart[:, [each for each in kept if each != dropped]].min(1)).sum()
            )

        while len(kept) > most:
            kept.remove(min(kept[::-1], key=change_without))
        return [
            layer if layer in kept else kept[apart[layer, kept].argmin()]
            for layer in range(len(colours))
        ]

    @cached_property
    def _totals(self) -> list[Levels]:
        """Rounding the running total makes the layers sum to exactly 255."""
        world, count = self.world, len(self.world.recipe.biomes)
        totals, total = [np.zeros(self.shape, np.uint8)], np.zeros_like(world.heights)
        opacities = by_biome([each.opacity for each in world.recipe.biomes], 0)
        soil = world.cover[..., GRASS] + world.cover[..., DRY_GRASS]
        showing, plain = 1 - self._spread(opacities.take(world.biomes)), self._share(NO_BIOME)
        for number in range(len(COVER_NAMES) + count - 1):
            if (biome := number - len(COVER_NAMES)) < 0:
                total += world.cover[..., number] * (
                    plain if number in (GRASS, DRY_GRASS) else showing
                )
            elif (world.biomes == biome).any():
                total += self._share(biome) * (soil + opacities[biome] * (1 - soil))
            else:
                totals.append(totals[-1])
                continue
            totals.append(np.maximum(as_levels(stretched(total, self.shape)), totals[-1]))
        return [*totals, np.full(self.shape, 255, np.uint8)]

    def _share(self, biome: int) -> Field:
        return self._spread((self.world.biomes == biome).astype(np.float32))

    def _spread(self, values: Field) -> Field:
        """From the working grid to every sample, blended as the picture is."""
        return stretched(blended(values, self.world.ground.wrap), self.world.heights.shape)
