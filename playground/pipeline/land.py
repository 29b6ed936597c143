"""The land's waters, climate and biomes on the working grid, before anything is placed on it."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Mask, Picture, Points
from playground.core.shapes import Box
from playground.core.stages import stage
from playground.generators.detail.close_up import Relief
from playground.generators.terrain.biomes import (
    Biomes,
    blended,
    by_biome,
    classify,
    frozen_samples,
    looked_up,
)
from playground.generators.terrain.climate import rainfall, temperatures
from playground.generators.terrain.components import label_regions
from playground.generators.terrain.cover import spread_moisture
from playground.generators.terrain.ground import (
    Ground,
    build_ground,
    degrees_of,
    every_corner,
    slope_holds,
)
from playground.generators.terrain.noise import WORKING_SIZE, downsampled
from playground.generators.terrain.prominence import prominence
from playground.generators.terrain.smoothing import drop_seam
from playground.generators.terrain.soil import soil_colours
from playground.generators.terrain.waters import Waters, find_waters
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.heightfield import Heightfield
from playground.pipeline.landforms import LandformStages
from playground.pipeline.layout import LayoutStages
from playground.pipeline.part import WIDE_SEAM
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import AREA
from playground.recipe.rules.parsing import Rule
from playground.recipe.sections.biomes import as_shown

# A spring gives as much water as the rain on this many working cells.
_SPRING = 5000


def _biome_rules(recipe: Recipe) -> Hashable:
    return tuple(biome.where for biome in recipe.biomes)


def _habitable_biomes(recipe: Recipe) -> Hashable:
    return tuple(biome.habitable for biome in recipe.biomes)


def _biome_looks(recipe: Recipe) -> Hashable:
    return tuple(
        (each.colour, each.dry_colour, each.opacity, each.frozen)
        for each in as_shown(recipe.biomes)
    )


@dataclass(frozen=True, eq=False)
class LandStages(Heightfield):
    layout: LayoutStages
    landforms: LandformStages
    drawn: DrawnStages
    lender: "LandStages | None"
    """Similar land, whose rain a draft borrows."""

    @stage(
        DrawnStages.sculpted,
        LayoutStages.latitudes,
        "climate.rain_contrast",
        "climate.wind",
        "water.sea_level",
    )
    def rain(self) -> Field:
        """Ordinary rain is 1."""
        recipe = self.recipe
        if self.layout.cut:
            return self.layout.cut.rain
        if self.lender:
            return downsampled(self.lender.rain, self._coarseness)
        above_sea = self.drawn.sculpted.land - np.float32(recipe.water.sea_level)
        rain = rainfall(above_sea, self.layout.latitudes, recipe.layout.tiling, recipe.climate)
        return self._symmetric(rain, WIDE_SEAM)

    @stage(rain, DrawnStages.drawing, "water")
    def waters(self) -> Waters:
        """The sea, lakes and rivers, and the heights that they leave."""
        springs, flow = self.landforms.springs, np.float32(_SPRING / self._coarseness**2)
        return find_waters(
            self.drawn.drawing.land,
            self.rain if springs is None else np.where(springs, flow, self.rain),
            self.drawn.drawing.plan,
            self.recipe.water,
            self.recipe.layout.symmetry_in_tiles.scaled(self.working_size),
            self._seed("terrain"),
            self._coarseness,
            self.layout.cut.waters if self.layout.cut else None,
        )

    @stage(waters)
    def landmasses(self) -> NDArray[np.intp]:
        """The number of samples in each piece of land that is as large as a tile."""
        wrap = self.recipe.layout.wrap
        sizes = np.bincount(label_regions(~drop_seam(self.waters.wet, wrap), wrap).ravel())[1:]
        return sizes[sizes >= WORKING_SIZE**2]

    @stage(waters, "scale", keep=False)
    def unlevelled_ground(self) -> Ground:
        """The cells, before towns level them."""
        recipe, waters = self.recipe, self.waters
        return build_ground(waters.heights, waters.any_water(), recipe.scale, recipe.symmetry)

    @stage(waters, "cover.moisture", "cover.plains")
    def moisture(self) -> Field:
        """From about 0 to 1."""
        if self.layout.cut:
            return self.landforms.dried(self.layout.cut.moisture)
        tiling, cover = self.recipe.layout.tiling, self.recipe.cover
        natural = spread_moisture(
            self.waters, self.layout.moisture_noise, self.rain, tiling, cover, self.working_size
        )
        return self.landforms.dried(self._symmetric(natural))

    @stage(waters, "climate.cooling", "cover.plains")
    def temperature(self) -> Field:
        """In °C."""
        if self.layout.cut:
            return self.layout.cut.temperature
        recipe, surface = self.recipe, np.maximum(self.waters.heights, self.waters.level)
        return temperatures(surface, self.layout.warmth, recipe.climate, recipe.cover.plains)

    @stage(waters, "scale", keep=False)
    def _gradient(self) -> Field:
        return self._gradients(self.waters.heights)

    @stage(waters, "scale", keep=False)
    def _depth(self) -> Field:
        waters = self.waters
        return np.asarray((waters.level - waters.heights).clip(0) * np.float32(self.height_scale))

    @stage(waters, "scale", keep=False)
    def _prominence(self) -> Field:
        return self._copied(prominence(self.top_surface(), self.recipe.layout.wrap))

    @stage(waters, "scale", keep=False)
    def _to_sea(self) -> Field:
        return self._metres_to(self.waters.sea)

    @stage(waters, "scale", keep=False)
    def _to_fresh_water(self) -> Field:
        return self._metres_to(self.waters.fresh())

    def field(self, name: str) -> np.ndarray:
        """One that the rules of biomes may name."""
        fields: dict[str, Callable[[], np.ndarray]] = {
            "height": lambda: self.waters.heights * np.float32(self.height_scale),
            "slope": lambda: degrees_of(self._gradient),
            "prominence": lambda: self._prominence,
            "depth": lambda: self._depth,
            "temperature": lambda: self.temperature,
            "rain": lambda: self.rain,
            "moisture": lambda: self.moisture,
            "to_sea": lambda: self._to_sea,
            "to_fresh_water": lambda: self._to_fresh_water,
        }
        return self.landforms.area(name) if name.startswith(AREA) else fields[name]()

    @stage(moisture, temperature, _gradient, LayoutStages.painted_biomes, _biome_rules)
    def biomes(self) -> Biomes:
        """Places in `recipe.biomes`, or −1 where no biome's rules hold."""

        def holds(rule: Rule) -> Mask:
            if rule.name == "slope":
                return slope_holds(rule, self._gradient)
            return rule.holds(self.field(rule.name))

        return classify(self.recipe.biomes, holds, self.layout.painted_biomes, self.waters.wet)

    def by_biome(self, trait: str, otherwise: float) -> np.ndarray:
        """For each sample, this value of its biome."""
        values = [getattr(biome, trait) for biome in self.recipe.biomes]
        return looked_up(self.biomes, table=by_biome(values, otherwise))

    @stage(biomes, _habitable_biomes)
    def habitable(self) -> Mask:
        """The cells on which towns and starts may stand."""
        return every_corner(self.by_biome("habitable", True))

    def frozen(self) -> Mask:
        """Where a frozen biome lies."""
        return frozen_samples(self.recipe.biomes, self.biomes)

    @stage(biomes, _biome_looks)
    def soil(self) -> Picture:
        """The biomes' colours, with their opacity as the alpha."""
        kinds, wet, wrap = as_shown(self.recipe.biomes), self.waters.wet, self.recipe.layout.wrap
        return soil_colours(kinds, self.biomes, wet, self.moisture, self._gradient, wrap)

    @stage(soil)
    def ice(self) -> Field:
        """From 0 to 1 where a frozen biome lies. Empty if none does."""
        is_frozen = self.frozen()
        if not (is_frozen & self.waters.wet).any():
            return np.empty((0, 0), np.float32)
        return blended(is_frozen.astype(np.float32), self.recipe.layout.wrap)

    def relief(self, box: Box | None = None, pixel: float = np.inf) -> Relief:
        return Relief(self.waters.heights, self.cell_width)

    def top_surface(self) -> Field:
        return np.maximum(self.waters.heights, self.waters.level) * np.float32(self.height_scale)

    def water_level(self, points: Points) -> Floats:
        """The surface in metres of the lake at each (x, y), or else of the sea."""
        levels = self.waters.cell_levels()
        at = self.recipe.symmetry.on_map(np.asarray(points)) / self.cell_width
        cells = at.astype(np.intp).clip(0, np.subtract(levels.shape[::-1], 1))
        return np.asarray(levels[cells[..., 1], cells[..., 0]], np.float64) * self.height_scale
