"""The terrain methods, behind one interface.

Blended land is made on the working grid, and gains its detail last. The other methods make theirs
at the recipe's base size, and the working grid is sampled from that.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from playground.core.arrays import Field, Mask, Tiles
from playground.core.stages import stage
from playground.generators.detail.levels import doubled_to
from playground.generators.features.detail import constrain_detail
from playground.generators.features.drawing import Drawing
from playground.generators.tectonics.shores import hold_shores
from playground.generators.terrain import blended
from playground.generators.terrain.classic import classic_heights
from playground.generators.terrain.fractal import fractal_heights, tiles_by_height
from playground.generators.terrain.ground import Ground
from playground.generators.terrain.imported import imported_heights
from playground.generators.terrain.noise import WORKING_SIZE, downsampled, low_pass, matched
from playground.generators.terrain.patterns import with_twins
from playground.generators.terrain.smoothing import smooth_by_tile
from playground.generators.terrain.surface import Beds, Surface, finish_surface, keep_dry
from playground.generators.terrain.waters import Waters
from playground.pipeline.cuts import cut_heights
from playground.pipeline.layout import NOISE_INPUTS, LayoutStages
from playground.pipeline.part import WIDE_SEAM, Part
from playground.recipe.model import Recipe
from playground.recipe.sections.land import LOWLAND

# In units.
_SILT = 0.005
# In working cells: how deep a given bed must be, and how far its bank may rise in one.
_KEPT_BED, _KEPT_BANK = 0.02, 1.0


def _terrain_at_any_detail(recipe: Recipe) -> Hashable:
    return recipe.terrain.values_but("tile_size")


METHOD_INPUTS = LayoutStages.tiles, LayoutStages.cut, _terrain_at_any_detail, "heightmap"
"""All that any method's own land depends on."""


class Landforms(Protocol):
    """They come after the method's own land, but have a share in its detail."""

    @property
    def erodibility(self) -> Field | None: ...
    @property
    def fine_detail(self) -> Field | None: ...
    def sharpened(self, land: Field) -> Field: ...


@dataclass(frozen=True, eq=False)
class WorkingLand:
    """What has been decided on the working grid, which the full heights must agree with."""

    smoothed: Field
    """As `Method.smoothed` gave it."""
    heights: Field
    levelling: Field
    """From 0 to 1: how far towns have levelled each sample."""
    brush_levelling: Field
    drawing: Drawing
    waters: Waters
    landforms: Landforms

    @property
    def silted(self) -> Mask:
        """Where a hollow was filled, which buried any fine forms in it."""
        return np.asarray(self.waters.heights > self.drawing.land + np.float32(_SILT))


@dataclass(frozen=True, eq=False)
class Method(Part, ABC):
    layout: LayoutStages

    adds_roughness: ClassVar[bool] = False
    """Whether its finest detail is added noise, which may be taken back where props stand."""
    has_beds: ClassVar[bool] = False
    """Whether its rivers lie in their beds already."""

    @abstractmethod
    def natural_land(self) -> Field:
        """The heights on the working grid, before erosion."""

    @abstractmethod
    def base_surface(self, land: WorkingLand) -> Surface:
        """The heights and water by which things are placed, at any `terrain.tile_size`."""

    @abstractmethod
    def full_surface(self, land: WorkingLand, base: Surface, ground: Ground) -> Surface:
        """The heights and water at `terrain.tile_size`."""

    @abstractmethod
    def _tile_types(self) -> Tiles: ...

    @stage(*METHOD_INPUTS, "cover.plains")
    def tiles(self) -> Tiles:
        return self._tile_types()

    def smoothed(self, eroded: Field, landforms: Landforms) -> Field:
        """The eroded land after smoothing, on the method's own grid."""
        return self._smooth(low_pass(eroded, self.recipe.layout.wrap), self.working_size)

    def _smooth(self, heights: Field, size: int) -> Field:
        return smooth_by_tile(heights, self.recipe.smoothing.range, size, self.recipe.layout.wrap)

    def _flooded(self, heights: Field, land: WorkingLand) -> Surface:
        heights = constrain_detail(
            self._symmetric(heights), land.heights, land.drawing, land.brush_levelling
        )
        wrap, cell = self.recipe.layout.wrap, self.cell_width / self.height_scale
        beds = Beds(_KEPT_BED * cell, _KEPT_BANK * cell) if self.has_beds else Beds()
        surface = finish_surface(heights, land.waters, wrap, self.adds_roughness, beds)
        return Surface(self._snapped(surface.heights), self._snapped(surface.water))


class Blended(Method):
    adds_roughness = True

    @stage(*NOISE_INPUTS, keep=False)
    def _warp(self) -> tuple[Field, ...]:
        tiling = self.recipe.layout.tiling
        return blended.warp_outlines(tiling, self._seed("terrain"), self.working_size)

    @stage(LayoutStages.tiles, _warp, "terrain.types", keep=False)
    def _base_terrain(self) -> blended.BaseTerrain:
        tiling, types = self.recipe.layout.tiling, self.recipe.terrain.types
        tiles, sea_bed = self.layout.tiles, self.layout.crust and self.layout.crust.sea_bed
        return blended.base_terrain(tiles, sea_bed, self._warp, tiling, types, self.working_size)

    def _tile_types(self) -> Tiles:
        return self.layout.tiles

    def natural_land(self) -> Field:
        tiling, terrain, size = self.recipe.layout.tiling, self.recipe.terrain, self.working_size
        land = blended.raise_land(self._base_terrain, tiling, terrain, self._seed("terrain"), size)
        if self.layout.crust:
            hold_shores(land, self.layout.tiles != LOWLAND, tiling, size)
        return land

    def base_surface(self, land: WorkingLand) -> Surface:
        return Surface(land.heights, land.waters.any_water())

    def full_surface(self, land: WorkingLand, base: Surface, ground: Ground) -> Surface:
        recipe, wrap = self.recipe, self.recipe.layout.wrap
        heights, terrain, smoothing = land.heights, recipe.terrain, recipe.smoothing
        if terrain.tile_size > WORKING_SIZE:
            flatness = np.maximum(land.levelling, land.waters.by_lake(wrap))
            relief, seed = self._base_terrain.relief, self._seed("terrain")
            erodibility = land.landforms.erodibility
            calm = flatness if erodibility is None else np.maximum(flatness, 1 - erodibility)
            heights = blended.add_detail(heights, calm, relief, terrain, smoothing, wrap, seed)
            if (detail := land.landforms.fine_detail) is not None:
                heights += detail * doubled_to(1 - np.maximum(flatness, land.silted), len(heights))
        return self._flooded(blended.smooth_detail(heights, terrain, smoothing, wrap), land)


class Sampled(Method):
    """A method that can make its land at any size."""

    @abstractmethod
    def _heights(self, size: int) -> Field: ...

    def _land(self, size: int) -> Field:
        return self._symmetric(self._heights(size), WIDE_SEAM)

    @stage(*METHOD_INPUTS)
    def _base(self) -> Field:
        return self._land(self.recipe.base_size)

    def _tile_types(self) -> Tiles:
        recipe = self.recipe
        tiling, plains = recipe.layout.tiling, recipe.cover.plains
        return with_twins(
            tiles_by_height(self._base, tiling, recipe.base_size, plains), recipe.layout
        )

    def natural_land(self) -> Field:
        return downsampled(self._base, self.recipe.base_size // self.working_size)

    def smoothed(self, eroded: Field, landforms: Landforms) -> Field:
        if self._coarseness > 1:
            return super().smoothed(eroded, landforms)
        heights = matched(landforms.sharpened(self._base), eroded, self.recipe.layout.wrap)
        return self._smooth(heights, self.recipe.base_size)

    def base_surface(self, land: WorkingLand) -> Surface:
        return self._flooded(matched(land.smoothed, land.heights, self.recipe.layout.wrap), land)

    def full_surface(self, land: WorkingLand, base: Surface, ground: Ground) -> Surface:
        recipe, size, wrap = self.recipe, self.recipe.terrain.tile_size, self.recipe.layout.wrap
        if step := recipe.base_size // size:
            return Surface(downsampled(base.heights, step), downsampled(base.water, step))
        coarse = matched(land.smoothed, land.heights, wrap)
        fine = self._smooth(land.landforms.sharpened(self._land(size)), size)
        surface = self._flooded(matched(fine, coarse, wrap), land)
        keep_dry(surface, ground, recipe.water.sea_level)
        return surface


class Classic(Sampled):
    def _heights(self, size: int) -> Field:
        terrain, wrap = self.recipe.terrain, self.recipe.layout.wrap
        return classic_heights(self.layout.tiles, terrain, size, wrap, self._seed("terrain"))

    def _land(self, size: int) -> Field:
        """Its tiles are symmetric already, so a wide seam would only blur them."""
        return self._heights(size)

    def _tile_types(self) -> Tiles:
        return self.layout.tiles


class Fractal(Sampled):
    def _heights(self, size: int) -> Field:
        tiling = self.recipe.layout.tiling
        return fractal_heights(tiling, self.recipe.terrain, size, self._seed("terrain"))


class Imported(Sampled):
    def _heights(self, size: int) -> Field:
        return imported_heights(self.recipe.heightmap, self.recipe.layout.tiling, size)


class Endless(Sampled):
    has_beds = True

    def _heights(self, size: int) -> Field:
        assert self.layout.cut
        is_base = size == self.recipe.base_size
        return self.layout.cut.heights if is_base else cut_heights(self.recipe, size)


METHODS: dict[str, type[Method]] = {
    "blended": Blended,
    "classic": Classic,
    "fractal": Fractal,
    "imported": Imported,
    "endless": Endless,
}
