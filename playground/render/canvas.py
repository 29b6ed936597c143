"""The land's fields at the pixels of one viewport."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Packed, Picture, Points
from playground.core.lazy import cached_property
from playground.core.pixels import packed
from playground.core.resampling import magnified
from playground.core.threads import banded
from playground.generators.detail.close_up import Relief
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.smoothing import blur
from playground.pipeline.pipeline import Pipeline
from playground.recipe.model import Recipe
from playground.render.river_field import BANK, RiverField
from playground.render.sun import AFTERNOON, Sun, shadow_depths
from playground.render.viewport import Viewport, resample, resample_pixels

_SHELF_CELLS, _SHELF_DEPTH = 6, 0.05
# In pixels. A block is drawn with a margin, since a slope needs its neighbours.
_BLOCK, _MARGIN = 2048, 4


@banded
def _without_beds(
    level: Field, heights: Field, uncut: Field, rivers: Field, per_bank: np.float32
) -> Field:
    """Lower still water by the depth of a river's bed, whose edges would show in it from near."""
    nearness = (3 - 3 * per_bank * rivers).clip(0, 1)
    return np.asarray(level - nearness * (uncut - heights).clip(0))


@banded
def _top(heights: Field, still: Field, flowing: Field, rivers: Field) -> Field:
    top = np.maximum(heights, still)
    return np.maximum(top, flowing, out=top, where=rivers < 0)


@dataclass(frozen=True)
class Canvas:
    """Each field is computed when first asked for."""

    pipeline: Pipeline
    viewport: Viewport
    hour: float = AFTERNOON
    is_fine: bool = False
    """Whether the land gains detail beyond the map's own, where the pixels can show it."""
    longer_side: int | None = None
    """In pixels, of a larger picture that this is a block of."""
    is_draft: bool = False
    """Whether to leave out the rivers' curves, gravel and ripples, which would slow a drag."""

    def draw_in_blocks(self, draw: Callable[[Self], Picture]) -> Picture:
        """A large picture is drawn a part at a time, since its fields would take gigabytes."""
        if (longer_side := max(self.viewport.shape)) <= _BLOCK:
            return draw(self)
        return self.viewport.draw_in_blocks(
            lambda part: draw(replace(self, viewport=part, longer_side=longer_side)),
            _BLOCK,
            _MARGIN,
        )

    @property
    def recipe(self) -> Recipe:
        return self.pipeline.recipe

    @property
    def steepness(self) -> float:
        """Turns a difference in height between neighbouring pixels into a gradient."""
        return self.recipe.scale.height / self.viewport.pixel

    @property
    def line_width(self) -> float:
        """In pixels. It grows with the picture, so a draft looks like the full one."""
        return max((self.longer_side or max(self.viewport.shape)) / 520, 0.8)

    @property
    def cells_per_pixel(self) -> float:
        """In cells of the full-size working grid, even in a coarser draft."""
        return self.viewport.pixel * WORKING_SIZE / self.recipe.scale.tile_width

    @property
    def _cell(self) -> float:
        return self.pipeline.cell_width

    @cached_property
    def heights(self) -> Field:
        return self._from_relief(self._relief.heights)

    @cached_property
    def erosion_depth(self) -> Field | None:
        """The depth of any gullies."""
        return None if (depth := self._relief.erosion_depth) is None else self._from_relief(depth)

    @cached_property
    def _relief(self) -> Relief:
        return self.pipeline.heightfield.relief(
            self.viewport.box if self.is_fine else None, self.viewport.pixel
        )

    def _from_relief(self, field: Field) -> Field:
        relief, (x, y) = self._relief, self.viewport.pixel_centres()
        return magnified(field, x / relief.spacing - relief.left, y / relief.spacing - relief.top)

    @cached_property
    def moisture(self) -> Field:
        return self.at_pixels(self.pipeline.land.moisture)

    @cached_property
    def warmth(self) -> Field:
        """Only one row, if the climate is the same everywhere."""
        if not self.pipeline.layout.is_evenly_warm:
            return self.at_pixels(self.pipeline.layout.warmth)
        return np.full((1, self.viewport.columns), self.pipeline.layout.warmth[0, 0])

    @cached_property
    def soil(self) -> Packed:
        return resample_pixels(packed(self.pipeline.land.soil), self._cell, self.viewport)

    @cached_property
    def ice(self) -> Field | None:
        """From 0 on open water to 1 on ice, or None if no water is frozen."""
        if not self.pipeline.land.ice.size:
            return None
        return (2 * self.at_pixels(self.pipeline.land.ice) - 0.5).clip(0, 1)

    def at_pixels(self, field: Field) -> Field:
        """A field of the working grid, resampled to the pixels."""
        return resample(field, self._cell, self.viewport)

    @cached_property
    def water_level(self) -> Field:
        level = self.pipeline.land.waters.cell_levels()
        columns, rows = ((at / self._cell).astype(np.intp) for at in self.viewport.pixel_centres())
        return level.take(columns, 1, mode="clip").take(rows, 0, mode="clip")

    @cached_property
    def apparent_level(self) -> Field:
        """The level that gives the water its colour. Imported seas are often flat, with no bed."""
        recipe, waters, level = self.recipe, self.pipeline.land.waters, self.water_level
        if recipe.terrain.method == "imported":
            wet = waters.wet.astype(np.float32)
            offshore = (2 * blur(wet, _SHELF_CELLS, recipe.layout.wrap) - 0.6).clip(0.1)
            least = self.heights + _SHELF_DEPTH * self.at_pixels(offshore)
            level = np.where(self.heights < level, np.maximum(level, least), level)
        if self.river_field.midstream is None:
            return level
        uncut, per_bank = self.at_pixels(waters.heights), self.viewport.pixel / self._cell / BANK
        return _without_beds(level, self.heights, uncut, self.rivers, np.float32(per_bank))

    @cached_property
    def river_field(self) -> RiverField:
        return RiverField.of(self.pipeline, self.viewport, self.is_draft)

    @property
    def rivers(self) -> Field:
        """The signed distance from the nearest river's bank in pixels, up to 1 or more on land."""
        return self.river_field.beyond

    @cached_property
    def dry(self) -> Mask:
        return (self.heights > self.water_level) & (self.rivers > 0)

    @cached_property
    def in_tiles(self) -> tuple[Floats, Floats]:
        """A row of x and a column of y, in tile widths."""
        x, y = self.viewport.pixel_centres()
        width = self.recipe.scale.tile_width
        return x[None] / width, y[:, None] / width

    @cached_property
    def surface(self) -> Field:
        """The top of the land or of the water on it."""
        return _top(self.heights, self.water_level, self.river_field.level, self.rivers)

    @cached_property
    def sun(self) -> Sun:
        return Sun.at(self.hour)

    @cached_property
    def _shade(self) -> Field:
        surface = self.pipeline.heightfield.top_surface()
        return np.asarray(
            0.3 + shadow_depths(surface, self._cell, self.sun) * np.float32(2.2 / self._cell)
        )

    @cached_property
    def shade(self) -> Field:
        """From 0 in the light to 1 in the shadow of the land."""
        shade = self.at_pixels(self._shade)
        return shade.clip(0, 1, out=shade)

    def prepare_light(self) -> None:
        """Compute the fields that water and light need, while another thread colours the ground."""
        _ = self.shade, self.river_field, self.water_level

    def shade_at(self, points: Points) -> Floats:
        cells = self.pipeline.surface.ground.cells_at(points)
        return np.asarray(self._shade[cells].clip(0, 1), np.float64)
