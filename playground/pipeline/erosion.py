"""The stages that wear the land down: valleys, smoothing, strata and coasts."""

from collections.abc import Hashable
from dataclasses import dataclass

from playground.core.arrays import Field
from playground.core.random import Stream, derive, layer_seed
from playground.core.stages import stage
from playground.generators.terrain.coasts import shape_coasts
from playground.generators.terrain.erosion import borrow_valleys, erode
from playground.generators.terrain.noise import downsampled
from playground.generators.terrain.strata import terraced
from playground.pipeline.landforms import LandformStages
from playground.pipeline.methods import Method
from playground.pipeline.part import Part
from playground.recipe.model import Recipe


def _valley_seed(recipe: Recipe) -> int | None:
    return layer_seed(recipe.seed, recipe.terrain.seed_offset) if recipe.erosion.branching else None


def _strata(recipe: Recipe) -> Hashable:
    erosion = recipe.erosion
    return erosion.strata and (
        (erosion.strata, erosion.bed_thickness, recipe.cover.plains, recipe.scale.height)
    )


@dataclass(frozen=True, eq=False)
class ErosionStages(Part):
    method: Method
    landforms: LandformStages
    lender: "ErosionStages | None"
    """Similar land, whose valleys a draft borrows."""

    @stage(LandformStages.heights, "erosion.strength", "water.sea_level", _valley_seed)
    def eroded(self) -> Field:
        recipe, heights = self.recipe, self.landforms.heights
        if self.lender:
            lent = self.lender.landforms.heights, self.lender.eroded
            eroded = borrow_valleys(
                heights, *(downsampled(each, self._coarseness) for each in lent)
            )
            return self._where_erodible(heights, eroded)
        strength, sea_level = recipe.erosion.strength, recipe.water.sea_level
        # Valleys are level 0 of the gullies.
        key = None if (seed := _valley_seed(recipe)) is None else derive(seed, Stream.GULLIES, 0)
        eroded = erode(heights, strength, sea_level, recipe.layout.wrap, key, self._coarseness)
        return self._where_erodible(heights, eroded)

    def _where_erodible(self, before: Field, after: Field) -> Field:
        """With only as much of a change as the landforms allow."""
        share = self.landforms.erodibility
        return after if share is None or after is before else before + (after - before) * share

    @stage(eroded, "smoothing")
    def smoothed(self) -> Field:
        """On the method's own grid, which may be finer than the working one."""
        return self._symmetric(self.method.smoothed(self.eroded, self.landforms))

    @property
    def unterraced(self) -> Field:
        """`smoothed`, on the working grid."""
        return downsampled(self.smoothed, (len(self.smoothed) - 1) // (len(self.eroded) - 1))

    def terraced(self, land: Field) -> Field:
        recipe, key = self.recipe, derive(self._seed("terrain"), Stream.STRATA)
        if not recipe.erosion.strata:
            return land
        datum = max(recipe.cover.plains, recipe.water.sea_level)
        thickness = recipe.erosion.bed_thickness / self.height_scale
        return terraced(land, recipe.erosion.strata, datum, thickness, key)

    @stage(smoothed, _strata, "erosion.coasts")
    def heights(self) -> Field:
        recipe, plain = self.recipe, self.unterraced
        strength, sea_level = recipe.erosion.share("coasts"), recipe.water.sea_level
        land = shape_coasts(
            self.terraced(plain), strength, sea_level, self.working_size, recipe.layout.wrap
        )
        return self._snapped(self._where_erodible(plain, land))
