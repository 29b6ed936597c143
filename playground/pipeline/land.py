"""The stages that shape the land.

Blended land is made on the working grid. Other land is made at its base size, and the working grid
is read off it. Either gains or loses detail last, so the tile size moves nothing.
"""

from collections.abc import Hashable, MutableMapping
from typing import Any

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points, Tiles, bilinear
from playground.core.random import layer_seed
from playground.core.stages import stage
from playground.pipeline.reshaping import Reshape
from playground.recipe.model import Recipe
from playground.scatter.sites import level_towns, town_outlines
from playground.terrain.blended import Foundation, add_detail, lay_foundation, raise_land
from playground.terrain.classic import classic_heights
from playground.terrain.cover import spread_moisture, weigh_cover
from playground.terrain.erosion import erode
from playground.terrain.fractal import fractal_heights, tiles_by_height
from playground.terrain.ground import Ground, survey
from playground.terrain.imported import imported_heights
from playground.terrain.noise import WORKING_SIZE, enlarged, matched, thinned, without_ripples
from playground.terrain.patterns import lay_tiles, paint_over, with_twins
from playground.terrain.smoothing import smooth_by_tile
from playground.terrain.surface import Surface, finish_surface, keep_dry
from playground.terrain.waters import Waters, find_waters

# In tiles: how far to each side of the axis a symmetric map's halves fade into each other.
_SEAM, _WIDE_SEAM = 0.6, 3.0


def _terrain_at_any_detail(recipe: Recipe) -> Hashable:
    return tuple(value for name, value in recipe.terrain if name != "tile_size")


class LandStages:
    """A recipe's layers. Their arrays are read-only."""

    def __init__(
        self,
        recipe: Recipe,
        memory: MutableMapping[Hashable, Any] | None = None,
        reshape: Reshape | None = None,
    ) -> None:
        """`memory` holds finished stages in place of the cache that the process shares."""
        self._recipe, self.memory, self.reshape = recipe, memory, reshape

    @property
    def recipe(self) -> Recipe:
        return self._recipe

    @property
    def other_inputs(self) -> Hashable:
        """A user's function is told the spacing, which our own first stages do not read."""
        return self.reshape and (self.reshape, self.recipe.scale.tile_width)

    @property
    def spacing(self) -> float:
        """Metres between neighbouring samples."""
        return self.recipe.scale.tile_width / self.recipe.terrain.tile_size

    @property
    def height_scale(self) -> float:
        """Metres per unit of `heights`."""
        return self.recipe.scale.height

    def elevation(self, points: Points) -> Floats:
        """The ground's height in metres at each (x, y), between the four samples around it."""
        at = self.ground.on_map(np.asarray(points)) / self.spacing
        return bilinear(self.heights, at) * self.height_scale

    @property
    def _is_blended(self) -> bool:
        return self.recipe.terrain.method == "blended"

    def _seed(self, section: str) -> int:
        return layer_seed(self.recipe.seed, self.recipe.value(f"{section}.seed_offset"))

    def _working(self, heights: Field) -> Field:
        return thinned(heights, self.recipe.base_size // WORKING_SIZE)

    def _symmetric(self, field: Field, band: float = _SEAM) -> Field:
        return self.recipe.layout.symmetry_in_tiles.blended(field, band)

    def _reshaped(self, heights: Field, tile_size: int) -> Field:
        if self.reshape is None:
            return heights
        spacing = self.recipe.scale.tile_width / tile_size
        return self.reshape.apply(heights, spacing, self.recipe.layout.wrap)

    def _smoothed(self, heights: Field, tile_size: int) -> Field:
        return smooth_by_tile(
            heights, self.recipe.smoothing.range, tile_size, self.recipe.layout.wrap
        )

    @stage("seed", "layout", "painting")
    def _laid_tiles(self) -> Tiles:
        layout = self.recipe.layout
        return paint_over(lay_tiles(layout, self._seed("layout")), layout, self.recipe.painting)

    @stage(_laid_tiles, "terrain.types", "terrain.seed_offset")
    def _foundation(self) -> Foundation:
        tiling, types = self.recipe.layout.tiling, self.recipe.terrain.types
        return lay_foundation(self._laid_tiles, tiling, types, self._seed("terrain"))

    def _raw_land(self, tile_size: int) -> Field:
        """By any method but blended."""
        layout, terrain, seed = self.recipe.layout, self.recipe.terrain, self._seed("terrain")
        if terrain.method == "classic":
            heights = classic_heights(self._laid_tiles, terrain, tile_size, layout.wrap, seed)
            return self._reshaped(heights, tile_size)
        if terrain.method == "imported":
            heights = imported_heights(self.recipe.heightmap, layout.tiling, tile_size)
        else:
            heights = fractal_heights(layout.tiling, terrain, tile_size, seed)
        return self._symmetric(self._reshaped(heights, tile_size), _WIDE_SEAM)

    @stage(_laid_tiles, _terrain_at_any_detail, "heightmap")
    def _unblended(self) -> Field:
        return self._raw_land(self.recipe.base_size)

    @stage(_unblended, "cover.plains")
    def tiles(self) -> Tiles:
        """Rows × columns: 0 mountain, 1 hill, 2 highland, 3 plain, 4 lowland."""
        layout, terrain = self.recipe.layout, self.recipe.terrain
        if not terrain.has_tile_types:
            size, plains = self.recipe.base_size, self.recipe.cover.plains
            return with_twins(tiles_by_height(self._unblended, layout.tiling, size, plains), layout)
        return self._laid_tiles

    @stage(_foundation, _unblended, "erosion", "water.sea_level")
    def _eroded(self) -> Field:
        recipe = self.recipe
        if self._is_blended:
            base = raise_land(
                self._foundation, recipe.layout.tiling, recipe.terrain, self._seed("terrain")
            )
            base = self._reshaped(base, WORKING_SIZE)
        else:
            base = self._working(self._unblended)
        return erode(base, recipe.erosion.strength, recipe.water.sea_level, recipe.layout.wrap)

    @stage(_eroded, "smoothing")
    def _shaped(self) -> Field:
        """Eroded and smoothed: on the working grid if blended, and otherwise at the base size."""
        wrap = self.recipe.layout.wrap
        if self._is_blended:
            heights, size = without_ripples(self._eroded, wrap), WORKING_SIZE
        else:
            heights, size = matched(self._unblended, self._eroded, wrap), self.recipe.base_size
        return self._symmetric(self._smoothed(heights, size))

    @stage(_shaped, "water")
    def waters(self) -> Waters:
        """The sea, lakes and rivers on the working grid."""
        land = self._shaped if self._is_blended else self._working(self._shaped)
        symmetry = self.recipe.layout.symmetry_in_tiles.scaled(WORKING_SIZE)
        return find_waters(land, self.recipe.water, symmetry, self._seed("terrain"))

    @stage(waters, "scale")
    def wild(self) -> Ground:
        """The working grid's cells, before towns level them."""
        recipe, waters = self.recipe, self.waters
        return survey(waters.heights, waters.any_water(), recipe.scale, recipe.symmetry)

    @stage(wild, "towns.count", "towns.radius", "towns.drawn", "towns.seed_offset")
    def outlines(self) -> tuple[Points, ...]:
        """Each town's polygon in metres, the drawn ones first and any twins last."""
        recipe = self.recipe
        return town_outlines(self.wild, recipe.towns, recipe.scale.tile_width, self._seed("towns"))

    @stage(outlines, "towns.levelling")
    def _levelled(self) -> tuple[Field, Field]:
        """The final working grid, and how far each sample was levelled."""
        recipe, waters = self.recipe, self.waters
        water, cell = waters.any_water(), recipe.scale.tile_width / WORKING_SIZE
        if recipe.layout.wrap:
            water[:, [0, -1]] = True  # so that levelling fades out before the join
        land, pull = level_towns(waters.heights, water, self.outlines, cell, recipe.towns.levelling)
        return self._symmetric(land), pull

    def _flooded(self, heights: Field) -> Surface:
        symmetry, conform = self.recipe.symmetry, self._is_blended
        surface = finish_surface(self._symmetric(heights), self.waters, symmetry.wrap, conform)
        return Surface(symmetry.copied(surface.heights), symmetry.copied(surface.water))

    def _base_land(self) -> Field:
        return matched(self._shaped, self._levelled[0], self.recipe.layout.wrap)

    @stage(_levelled)
    def _base_surface(self) -> Surface:
        return self._flooded(self._base_land())

    @stage(_levelled, "terrain")
    def _surface(self) -> Surface:
        recipe, wrap, size = self.recipe, self.recipe.layout.wrap, self.recipe.terrain.tile_size
        if self._is_blended:
            land, levelled = self._levelled
            calm = np.maximum(levelled, self.waters.by_lake(wrap))
            parts = land, calm, self._foundation.relief, recipe.terrain, recipe.smoothing
            return self._flooded(add_detail(*parts, wrap, self._seed("terrain")))
        if step := recipe.base_size // size:
            base = self._base_surface
            return Surface(thinned(base.heights, step), thinned(base.water, step))
        detailed = self._smoothed(self._raw_land(size), size)
        surface = self._flooded(matched(detailed, self._base_land(), wrap))
        keep_dry(surface, self.ground, recipe.water.sea_level)
        return surface

    @property
    def heights(self) -> Field:
        """Float32, in units where a plain lies at 0.35. Never clipped."""
        return self._surface.heights

    @property
    def water(self) -> Mask:
        """True at each sample under the sea, a lake or a river."""
        return self._surface.water

    @stage(waters, "cover.moisture", "cover.plains")
    def moisture(self) -> Field:
        """On the working grid, from about 0 to 1."""
        tiling, cover = self.recipe.layout.tiling, self.recipe.cover
        return self._symmetric(spread_moisture(self.waters, tiling, cover, self._seed("terrain")))

    @stage(_surface, moisture, "cover", "scale")
    def cover(self) -> Field:
        """For each sample, the weights of sand, grass, dry grass, rock and snow. They sum to 1."""
        recipe, steepness = self.recipe, self.recipe.scale.height / self.spacing
        levels = recipe.water.sea_level, recipe.cover
        moisture = enlarged(self.moisture, len(self.heights), recipe.layout.wrap)
        weights = weigh_cover(self.heights, moisture, steepness, *levels)
        if recipe.layout.wrap:
            weights[..., -1] = weights[..., 0]
        return recipe.symmetry.copied(np.moveaxis(weights, 0, -1))

    @stage(_levelled)
    def ground(self) -> Ground:
        """The working grid's cells."""
        water = self.waters.any_water() if self._is_blended else self._base_surface.water
        return survey(self._levelled[0], water, self.recipe.scale, self.recipe.symmetry)

    @property
    def working_surface(self) -> Field:
        """The top of the land or of the water on it, in metres, on the working grid."""
        return np.maximum(self.ground.heights, self.waters.level) * np.float32(self.height_scale)
