"""The trees of the woods."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Points
from playground.core.random import Stream, derive, uniform_at
from playground.generators.poisson.sampling import poisson_disk
from playground.generators.scatter.woods import Woods
from playground.generators.terrain.biomes import Biomes
from playground.generators.terrain.ground import Ground
from playground.recipe.sections.biomes import Biome
from playground.recipe.sections.places import Forest
from playground.recipe.sections.species import Species, places_of
from playground.recipe.sections.water import TREE_LINE

OAK, PINE, BIRCH = range(3)
# With the usual tree line, pines take over at about this height.
PINE_LINE = 0.46
# A trunk's radius, as a share of the crown's.
_TRUNK = 0.3


@dataclass(frozen=True, eq=False)
class Trees:
    """In the order placed."""

    points: Points
    species: NDArray[np.uint8]
    sizes: Floats
    """Each crown's radius in metres."""
    rotations: Floats
    heights: Floats

    @property
    def trunks(self) -> Floats:
        """Each one's radius."""
        return _TRUNK * self.sizes


@dataclass(frozen=True, eq=False)
class Habitat:
    """What decides a tree's species, on the working grid."""

    moisture: Field
    tree_line: float
    found: Biomes
    biomes: Sequence[Biome]
    species: tuple[Species, ...]


def plant_trees(ground: Ground, woods: Woods, habitat: Habitat, forest: Forest, seed: int) -> Trees:
    """Poisson-spaced trees, as dense as the woods ask, on free ground."""
    key, symmetry = derive(seed, Stream.FOREST), ground.symmetry
    spacing = forest.radius * symmetry.stretch
    points = poisson_disk(
        *ground.extent,
        spacing,
        seed=int(key),
        mask=woods.density,
        method=forest.method,
        wrap=forest.radius <= ground.period,
        tries=forest.tries,
    )
    if forest.mask:
        points = points[woods.free[ground.cells_at(points)]]
    points = ground.with_twins_on(woods.free, symmetry.spaced(points, spacing))
    # Random numbers are keyed by position, so that a tree keeps its look when others change.
    kind, size, turn = (uniform_at(derive(key, 2, use), points / forest.radius) for use in range(3))
    species = _species(ground, habitat, ground.cells_at(points), kind)
    radii, heights = tree_sizes(forest, habitat.species, species, 0.72 + 0.42 * size)
    traits: tuple[np.ndarray, ...] = species, radii, 360 * turn, heights
    return Trees(symmetry.interleaved(points), *(each.repeat(symmetry.copies) for each in traits))


def tree_sizes(
    forest: Forest, species: tuple[Species, ...], which: np.ndarray, scales: Floats | float = 1
) -> tuple[Floats, Floats]:
    """Each crown's radius and each height, in metres. `which` are places among the species."""
    crowns, tallness = np.transpose([(each.crown, each.tallness) for each in species])
    radii = (min(0.62 * forest.radius, forest.largest_crown) * crowns)[which] * scales
    return radii, radii * tallness[which]


def _species(
    ground: Ground, habitat: Habitat, cells: tuple[np.ndarray, np.ndarray], draws: Floats
) -> NDArray[np.uint8]:
    """One of the biome's species. If it lists none: pine up high, birch in the damp, else oak."""
    is_high = ground.heights[cells] + 0.09 * draws > PINE_LINE + (habitat.tree_line - TREE_LINE)
    is_damp = habitat.moisture[cells] - 1.2 * draws > 0.4
    species = np.where(is_high, PINE, np.where(is_damp, BIRCH, OAK)).astype(np.uint8)
    found = habitat.found[cells]
    for number, biome in enumerate(habitat.biomes):
        if biome.trees and (own := np.flatnonzero(found == number)).size:
            listed = np.array(places_of(biome.trees, habitat.species))
            species[own] = listed[(draws[own] * len(listed)).astype(np.intp)]
    return species
