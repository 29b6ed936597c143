"""The stages that shape the land, before any water lies on it.

Blended land is made on the working grid. Other land is made at its base size, and the working grid
is read off it.
"""

from collections.abc import Hashable, MutableMapping
from typing import Any

from playground.core.arrays import Field, Tiles
from playground.core.random import Stream, derive, layer_seed
from playground.core.stages import stage
from playground.generators.features.drawing import edge_noises
from playground.generators.features.ridges import raise_ridges
from playground.generators.features.traces import traces_of
from playground.generators.terrain.blended import (
    Foundation,
    lay_foundation,
    raise_land,
    warp_outlines,
)
from playground.generators.terrain.classic import classic_heights
from playground.generators.terrain.coasts import shape_coasts
from playground.generators.terrain.erosion import erode
from playground.generators.terrain.fractal import fractal_heights, tiles_by_height
from playground.generators.terrain.imported import imported_heights
from playground.generators.terrain.noise import WORKING_SIZE, matched, thinned, without_ripples
from playground.generators.terrain.patterns import lay_tiles, paint_over, with_twins
from playground.generators.terrain.smoothing import smooth_by_tile
from playground.generators.terrain.strata import terraced
from playground.pipeline.reshaping import Reshape
from playground.recipe.model import Recipe

# In tiles: how far to each side of the axis a symmetric map's halves fade into each other.
_SEAM, WIDE_SEAM = 0.6, 3.0


def _terrain_at_any_detail(recipe: Recipe) -> Hashable:
    return recipe.terrain.values_but("tile_size")


def _ridges(recipe: Recipe) -> Hashable:
    ridges = tuple(each for each in recipe.features if each.kind == "ridge")
    return ridges and (ridges, recipe.scale)


def _strata(recipe: Recipe) -> Hashable:
    erosion = recipe.erosion
    beds = erosion.strata, erosion.bed_thickness, recipe.cover.plains, recipe.scale.height
    return erosion.strata and beds


class ReliefStages:
    memory: MutableMapping[Hashable, Any] | None
    reshape: Reshape | None
    recipe: Recipe
    working_size: int

    def __init__(
        self,
        recipe: Recipe,
        memory: MutableMapping[Hashable, Any] | None = None,
        reshape: Reshape | None = None,
        working_size: int = WORKING_SIZE,
    ) -> None:
        """`memory` holds finished stages in place of the cache that the process shares."""
        vars(self).update(recipe=recipe, memory=memory, reshape=reshape, working_size=working_size)

    @property
    def other_inputs(self) -> Hashable:
        """A user's function is told the spacing, which our own first stages do not read."""
        return self.working_size, self.reshape and (self.reshape, self.recipe.scale.tile_width)

    @property
    def spacing(self) -> float:
        """Metres between neighbouring samples."""
        return self.cell_width

    @property
    def cell_width(self) -> float:
        """In metres, on the working grid."""
        return self.recipe.scale.tile_width / self.working_size

    @property
    def _step(self) -> int:
        return WORKING_SIZE // self.working_size

    @property
    def height_scale(self) -> float:
        """Metres per unit of `heights`."""
        return self.recipe.scale.height

    @property
    def _is_blended(self) -> bool:
        return self.recipe.terrain.method == "blended"

    @property
    def _is_shaped_on_working_grid(self) -> bool:
        return self._is_blended or self._step > 1

    def _seed(self, section: str) -> int:
        return layer_seed(self.recipe.seed, self.recipe.value(f"{section}.seed_offset"))

    def _working(self, heights: Field) -> Field:
        return thinned(heights, self.recipe.base_size // self.working_size)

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

    @stage("seed", "layout")
    def _pattern(self) -> Tiles:
        return lay_tiles(self.recipe.layout, self._seed("layout"))

    @stage(_pattern, "painting.strokes")
    def _laid_tiles(self) -> Tiles:
        return paint_over(self._pattern, self.recipe.layout, self.recipe.painting)

    @stage("seed", "layout", "terrain.seed_offset")
    def _warp(self) -> tuple[Field, ...]:
        return warp_outlines(self.recipe.layout.tiling, self._seed("terrain"), self.working_size)

    @stage(_laid_tiles, _warp, "terrain.types")
    def _foundation(self) -> Foundation:
        tiling, types = self.recipe.layout.tiling, self.recipe.terrain.types
        return lay_foundation(self._laid_tiles, self._warp, tiling, types, self.working_size)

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
        return self._symmetric(self._reshaped(heights, tile_size), WIDE_SEAM)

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

    @stage("seed", "layout", "terrain.seed_offset")
    def _edge_noises(self) -> tuple[Field, Field]:
        noises = edge_noises(self.recipe.layout.tiling, self._seed("terrain"), self.working_size)
        return self._symmetric(noises[0]), self._symmetric(noises[1])

    @stage(_foundation, _unblended, _ridges)
    def _raised(self) -> Field:
        """On the working grid, before erosion."""
        land, wrap = self._natural_land(), self.recipe.layout.wrap
        if not _ridges(self.recipe):
            return land
        traces = traces_of(self.recipe, self.working_size, ["ridge"])
        return raise_ridges(land, traces, self._edge_noises[0], wrap)

    def _natural_land(self) -> Field:
        if not self._is_blended:
            return self._working(self._unblended)
        parts = self._foundation, self.recipe.layout.tiling, self.recipe.terrain
        heights = raise_land(*parts, self._seed("terrain"), self.working_size)
        return self._reshaped(heights, self.working_size)

    @stage(_raised, "erosion.strength", "water.sea_level")
    def _eroded(self) -> Field:
        recipe, wrap = self.recipe, self.recipe.layout.wrap
        return erode(
            self._raised, recipe.erosion.strength, recipe.water.sea_level, wrap, self._step
        )

    @stage(_eroded, "smoothing")
    def _shaped(self) -> Field:
        """Eroded and smoothed: on the working grid, or else at the base size."""
        wrap = self.recipe.layout.wrap
        if self._is_shaped_on_working_grid:
            heights, size = without_ripples(self._eroded, wrap), self.working_size
        else:
            heights, size = matched(self._unblended, self._eroded, wrap), self.recipe.base_size
        return self._symmetric(self._smoothed(heights, size))

    @property
    def _unterraced(self) -> Field:
        return self._shaped if self._is_shaped_on_working_grid else self._working(self._shaped)

    def _terraced(self, land: Field) -> Field:
        recipe, key = self.recipe, derive(self._seed("terrain"), Stream.STRATA)
        datum = max(recipe.cover.plains, recipe.water.sea_level)
        thickness = recipe.erosion.bed_thickness / self.height_scale
        return terraced(land, recipe.erosion.strata, datum, thickness, key)

    @stage(_shaped, _strata, "erosion.coasts")
    def _working_land(self) -> Field:
        recipe, land = self.recipe, self._terraced(self._unterraced)
        parts = recipe.erosion.share("coasts"), recipe.water.sea_level, self.working_size
        return recipe.symmetry.copied(shape_coasts(land, *parts, recipe.layout.wrap))
