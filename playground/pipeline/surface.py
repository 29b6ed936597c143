"""The stages that level the land for towns, and bring it to its full size.

All that is placed goes by `ground`, so `terrain.tile_size` moves nothing.
"""

from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Field, Mask, Points
from playground.core.stages import stage
from playground.core.threads import together
from playground.generators.arena.spec import ARC_RADIUS
from playground.generators.features.site import Mark
from playground.generators.scatter.sites import level_towns, town_outlines
from playground.generators.terrain.ground import Ground, build_ground, discs
from playground.generators.terrain.surface import Surface
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.erosion import ErosionStages
from playground.pipeline.land import LandStages
from playground.pipeline.methods import Method, WorkingLand
from playground.pipeline.part import Part
from playground.recipe.model import Recipe
from playground.recipe.sections.arena import is_base

# In tiles: how far a town's corners keep from a base, so that its wall misses the resources.
_BASE_ROOM = ARC_RADIUS + 0.4


def _is_mixed(recipe: Recipe) -> bool:
    return recipe.towns.plan == "mixed"


def _base_centres(recipe: Recipe) -> Points:
    centres = np.reshape(
        [np.mean(each.path, axis=0) for each in recipe.features if is_base(each)], (-1, 2)
    )
    return recipe.symmetry.repeated(centres * recipe.scale.tile_width)


@dataclass(frozen=True, eq=False)
class SurfaceStages(Part):
    method: Method
    erosion: ErosionStages
    drawn: DrawnStages
    land: LandStages

    @stage(
        LandStages.unlevelled_ground,
        LandStages.habitable,
        "towns.count",
        "towns.radius",
        "towns.drawn",
        _is_mixed,
        "towns.seed_offset",
    )
    def outlines(self) -> tuple[Points, ...]:
        """Each town's polygon in metres, the drawn ones first and any twins last."""
        return self._outlines_on(self.land.habitable)

    @stage(outlines)
    def outlines_if_habitable(self) -> tuple[Points, ...]:
        """For the note that says whether it is the biomes that keep towns out."""
        return self._outlines_on(np.ones_like(self.land.habitable))

    def _outlines_on(self, habitable: Mask) -> tuple[Points, ...]:
        recipe, ground = self.recipe, self.land.unlevelled_ground
        barred = self.drawn.passage.cleared | self.land.landforms.barren()
        if recipe.towns.count and len(bases := _base_centres(recipe)):
            barred |= ground.touched_by([discs(bases, _BASE_ROOM * ground.tile_width)])
        sites = replace(ground, dry=ground.dry & habitable & ~barred)
        return town_outlines(sites, recipe.towns, self._seed("towns"))

    @stage(outlines, "towns.levelling")
    def _levelled(self) -> tuple[Field, Field]:
        waters, strength = self.land.waters, self.recipe.towns.levelling
        kept = waters.any_water() | self.drawn.drawing.has(Mark.FIXED | Mark.GRADED)
        if self.recipe.layout.wrap:
            kept[:, [0, -1]] = True  # so that levelling fades out before the join
        land, pull = level_towns(waters.heights, kept, self.outlines, self.cell_width, strength)
        # Resampling would part the land from its lakes and cliffs.
        return self._symmetric(land) if self.recipe.symmetry.is_exact else land, pull

    @property
    def working_land(self) -> WorkingLand:
        drawn, (heights, levelling) = self.drawn, self._levelled
        return WorkingLand(
            smoothed=self.erosion.smoothed,
            heights=heights,
            levelling=levelling,
            brush_levelling=drawn.sculpted.flatness,
            drawing=drawn.drawing,
            waters=self.land.waters,
            landforms=self.erosion.landforms,
        )

    @stage(_levelled)
    def _base(self) -> Surface:
        return self.method.base_surface(self.working_land)

    @stage(_base)
    def ground(self) -> Ground:
        """The working grid's cells."""
        return build_ground(
            self._levelled[0], self._base.water, self.recipe.scale, self.recipe.symmetry
        )

    @stage(ground, "terrain")
    def full(self) -> Surface:
        """The heights and water at every sample, before gullies and road cuttings."""
        if self.method.adds_roughness and self.erosion.landforms.layers:
            # Their detail needs none of the stages between, so another core can make it.
            together(lambda: self.ground, lambda: self.erosion.landforms.fine_detail)
        return self.method.full_surface(self.working_land, self._base, self.ground)

    def top(self) -> Field:
        """The top of the land or of the water on it, in metres, on the working grid."""
        top = np.maximum(self.ground.heights, self.land.waters.level)
        return top * np.float32(self.height_scale)

    def at_sea(self) -> Mask:
        """The cells of the sea and of lakes."""
        return self.ground.at_sea(self.land.waters)
