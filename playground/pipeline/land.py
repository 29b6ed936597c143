"""The stages that level the land for towns, and give it its detail.

Detail is gained or lost last, so the tile size moves nothing.
"""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from playground.core.arrays import Field, Mask, Points
from playground.core.stages import stage
from playground.generators.features.detail import held_to_drawing
from playground.generators.features.drawing import Passage
from playground.generators.features.site import Mark
from playground.generators.scatter.sites import level_towns, town_outlines
from playground.generators.terrain.blended import add_detail
from playground.generators.terrain.ground import Ground, every_corner, survey
from playground.generators.terrain.noise import matched, thinned
from playground.generators.terrain.surface import Surface, finish_surface, keep_dry
from playground.pipeline.bare_land import BareLand
from playground.recipe.model import Recipe


def _habitable_biomes(recipe: Recipe) -> Hashable:
    return tuple(biome.habitable for biome in recipe.biomes)


class LandStages(BareLand):
    """A recipe's layers. Their arrays are read-only."""

    @property
    def spacing(self) -> float:
        """Metres between neighbouring samples."""
        return self.recipe.scale.tile_width / self.recipe.terrain.tile_size

    @stage(BareLand.waters, "scale")
    def wild(self) -> Ground:
        """The working grid's cells, before towns level them."""
        recipe, waters = self.recipe, self.waters
        return survey(waters.heights, waters.any_water(), recipe.scale, recipe.symmetry)

    @stage(BareLand.biomes, _habitable_biomes)
    def _habitable(self) -> Mask:
        return every_corner(self.by_biome("habitable", True))

    @stage(BareLand.drawing)
    def passage(self) -> Passage:
        """What features close, open and clear."""
        return self.drawing.passage()

    @stage(wild, _habitable, "towns.count", "towns.radius", "towns.drawn", "towns.seed_offset")
    def outlines(self) -> tuple[Points, ...]:
        """Each town's polygon in metres, the drawn ones first and any twins last."""
        return self._outlines_on(self._habitable)

    @stage(outlines)
    def _outlines_if_habitable(self) -> tuple[Points, ...]:
        return self._outlines_on(np.ones_like(self._habitable))

    def _outlines_on(self, habitable: Mask) -> tuple[Points, ...]:
        recipe, is_free = self.recipe, habitable & ~self.passage.cleared
        sites = replace(self.wild, dry=self.wild.dry & is_free)
        return town_outlines(sites, recipe.towns, recipe.scale.tile_width, self._seed("towns"))

    @stage(outlines, "towns.levelling")
    def _levelled(self) -> tuple[Field, Field]:
        """The final working grid, and how far each sample was levelled."""
        recipe, waters = self.recipe, self.waters
        kept = waters.any_water() | self.drawing.has(Mark.FIXED | Mark.GRADED)
        cell = self.cell_width
        if recipe.layout.wrap:
            kept[:, [0, -1]] = True  # so that levelling fades out before the join
        land, pull = level_towns(waters.heights, kept, self.outlines, cell, recipe.towns.levelling)
        return self._symmetric(land), pull

    def _flooded(self, heights: Field) -> Surface:
        symmetry, conform = self.recipe.symmetry, self._is_blended
        heights = held_to_drawing(
            self._symmetric(heights), self._levelled[0], self.drawing, self._sculpted.calm
        )
        surface = finish_surface(heights, self.waters, symmetry.wrap, conform)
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
    def water(self) -> Mask:
        """True at each sample under the sea, a lake or a river."""
        return self._surface.water

    @stage(_levelled)
    def ground(self) -> Ground:
        """The working grid's cells."""
        water = self.waters.any_water() if self._is_blended else self._base_surface.water
        return survey(self._levelled[0], water, self.recipe.scale, self.recipe.symmetry)

    @property
    def working_surface(self) -> Field:
        """The top of the land or of the water on it, in metres, on the working grid."""
        return np.maximum(self.ground.heights, self.waters.level) * np.float32(self.height_scale)
