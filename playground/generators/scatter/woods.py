"""Where woods grow, and how densely."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from playground.core.arrays import Field, Floats, Mask
from playground.core.random import Stream, derive
from playground.core.threads import banded, in_parallel
from playground.generators import symmetric_grids
from playground.generators.terrain.biomes import NO_BIOME, Biomes, blended, by_biome, looked_up
from playground.generators.terrain.brushing import paint_density
from playground.generators.terrain.ground import Ground, at_cells, every_corner
from playground.generators.terrain.noise import noise
from playground.recipe.model import Recipe
from playground.recipe.sections import masks
from playground.recipe.sections.biomes import USUAL_WOODLAND
from playground.recipe.sections.places import Forest

# Below this density trees would stand alone, far from any wood.
_MIN_DENSITY = 0.07
_EDGE = 0.3
# On endless land, how well the ground suits trees is about normally distributed.
_SUITABILITY = NormalDist(0.07, 0.27)
_PAINTS = {"forest": "in", "clearing": "out", "erase": "erase"}


@dataclass(frozen=True, eq=False)
class Woods:
    density: Field
    """From 0 to 1, on the cells of the working grid or the pixels of a picture."""
    free: Mask
    """The cells on which a tree may stand."""

    def by_cell(self) -> Field:
        if self.density.shape == self.free.shape:
            return self.density * self.free
        rows, columns = (
            ((np.arange(cells) + 0.5) * pixels / cells).astype(np.intp)
            for cells, pixels in zip(self.free.shape, self.density.shape, strict=True)
        )
        return np.asarray(self.density.take(rows, 0).take(columns, 1) * self.free)


def find_woods(
    ground: Ground,
    moisture: Field,
    biomes: Biomes,
    taken: Mask,
    barren: Mask | np.bool_,
    recipe: Recipe,
    seed: int,
    given: Field | None,
) -> Woods:
    """The density from the land or from the user's picture, with painted strokes on top.

    Barren cells have only the trees that the user asks for. `given` is how well the ground suits
    trees, where endless land supplies that.
    """
    forest = recipe.forest
    free = ground.dry & ground.no_steeper_than(forest.max_slope) & ~taken
    if forest.mask:
        density = _picture_density(forest, free.shape)
    else:
        suitability = (
            _suitability(ground, moisture, recipe, seed) if given is None else at_cells(given)
        )
        density = _natural_density(suitability, biomes, free & ~barren, recipe) * ~barren
    strokes = ((_PAINTS[stroke.paint], stroke) for stroke in forest.strokes)
    paint_density(density, strokes, ground.symmetry.scaled(1 / ground.tile_width))
    return Woods(density if forest.mask else density * free, free)


def _suitability(ground: Ground, moisture: Field, recipe: Recipe, seed: int) -> Field:
    """Highest on moist, gently sloping ground below the tree line."""
    patches = noise(derive(seed, Stream.FOREST, 1), recipe.layout.tiling, 0.6, breadth=0.5)
    patches = symmetric_grids.blended(patches, ground.symmetry, ground.tile_width)
    return _weighed(patches, moisture, ground.heights, ground.gradient, recipe.cover.tree_line)


@banded
def _weighed(
    patches: Field, moisture: Field, heights: Field, gradient: Field, tree_line: float
) -> Field:
    above_tree_line = np.maximum(at_cells(heights) - tree_line, 0)
    return np.asarray(
        0.5 * at_cells(patches)
        + 0.4 * at_cells(moisture)
        + 0.7 * np.minimum(gradient, 0.3)
        - 4 * above_tree_line
    )


def _natural_density(suitability: Field, biomes: Biomes, free: Mask, recipe: Recipe) -> Field:
    """In each biome, woods take their share of the free ground, the best first."""
    coverage = recipe.forest.coverage
    shares = [*(wooded_share(each.woods, coverage) for each in recipe.biomes), coverage]
    scores, found = suitability[free], biomes[:-1, :-1][free]
    if coverage == 0 or not len(scores):
        return np.zeros(free.shape, np.float32)

    def threshold(own: Field, share: float) -> np.float32:
        is_cut = recipe.terrain.method == "endless"
        return np.float32(
            endless_threshold(share) if is_cut else np.quantile(own, 1 - share, method="lower")
        )

    usual = threshold(scores, coverage)

    def step(biome: int) -> np.float32:
        """The suitability at which a biome's woods begin, relative to the usual one."""
        if not len(own := scores[found == biome]):
            return np.float32(0)
        return threshold(own, shares[biome]) - usual

    steps = np.array(in_parallel(step, [*range(len(recipe.biomes)), NO_BIOME]))
    densities = by_biome([each.density for each in recipe.biomes], 1)
    steps, densities = (
        blended(looked_up(biomes, table=each), recipe.layout.wrap) for each in (steps, densities)
    )
    return _density(suitability, biomes, steps, densities, usual=usual, shares=np.array(shares))


@banded
def _density(
    suitability: Field,
    biomes: Biomes,
    steps: Field,
    densities: Field,
    *,
    usual: np.float32,
    shares: Floats,
) -> Field:
    threshold = usual + at_cells(steps)
    # As woods close over the last of the land, they have no edge left to thin toward.
    closing = np.maximum(5 * shares - 4, 0).astype(np.float32).take(biomes[:-1, :-1])
    depth = np.clip((suitability - threshold) / _EDGE + closing, _MIN_DENSITY, 1)
    is_wood = ((suitability >= threshold) | (closing == 1)) & every_corner(
        (shares > 0).take(biomes)
    )
    return np.asarray(depth * at_cells(densities) * is_wood)


def endless_threshold(share: float) -> float:
    """The suitability that this share of endless land exceeds."""
    # Rounding hides the last bits of the logarithm, which differ between machines.
    return round(_SUITABILITY.inv_cdf(1 - min(max(share, 1e-9), 1 - 1e-9)), 5)


def wooded_share(woods: float, coverage: float) -> float:
    """A biome's wooded share, with its odds scaled by those of `coverage` over the default's."""
    wooded = woods * coverage / USUAL_WOODLAND
    return wooded and wooded / (wooded + (1 - woods) * (1 - coverage) / (1 - USUAL_WOODLAND))


def _picture_density(forest: Forest, least_shape: tuple[int, ...]) -> Field:
    """The picture's density, repeated up to the working grid's detail so that it can be painted."""
    density = masks.density(forest.mask, forest.invert_mask)
    for axis, least in enumerate(least_shape if forest.strokes else ()):
        density = density.repeat(-(-least // density.shape[axis]), axis)
    return np.ascontiguousarray(density)
