"""The stages that give the land its waters, climate and biomes, before anything is placed on it."""

from collections.abc import Hashable

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Picture, Points, bilinear
from playground.core.shapes import Box
from playground.core.stages import stage
from playground.generators.detail.closer import Relief
from playground.generators.terrain.biomes import (
    Biomes,
    blended,
    by_biome,
    classify,
    frozen_samples,
    paint_biomes,
)
from playground.generators.terrain.climate import TEMPERATE, latitudes, plains_temperature, rainfall
from playground.generators.terrain.cover import damp_patches, spread_moisture
from playground.generators.terrain.distances import distances_to
from playground.generators.terrain.erosion import borrow_valleys
from playground.generators.terrain.ground import degrees_of, gradients, slope_holds
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.soil import soil_colours
from playground.generators.terrain.waters import Waters, find_waters
from playground.pipeline.drawn import DrawnStages
from playground.pipeline.relief import WIDE_SEAM
from playground.recipe.model import Recipe
from playground.recipe.rules.parsing import Rule


def _biome_rules(recipe: Recipe) -> Hashable:
    return tuple(biome.where for biome in recipe.biomes)


def _biome_looks(recipe: Recipe) -> Hashable:
    return tuple(
        (each.colour, each.dry_colour, each.opacity, each.frozen) for each in recipe.biomes
    )


class BareLand(DrawnStages):
    """The land on the working grid, which is all that a quick draft needs."""

    def bare(self, working_size: int = WORKING_SIZE) -> "BareLand":
        """On a coarser grid than the usual one, its lakes and rivers are only alike."""
        return BareLand(self.recipe, self.memory, self.reshape, working_size)

    def eroded_like(self, other: "BareLand") -> "BareLand":
        """With the valleys and rain of land that is nearly the same, to save making its own."""
        if BareLand._eroded.key(self.recipe) == BareLand._eroded.key(other.recipe):
            return self
        # It has a memory of its own, since what follows from those valleys is not the recipe's.
        land = BareLand(self.recipe, {}, self.reshape)
        shared = ["_damp_patches", "_latitudes", "warmth", "_painted_biomes", "tiles"]
        if not self._is_blended:
            shared.append("_unblended")
        if self.recipe.features:
            shared.append("_edge_noises")
        vars(land).update({name: getattr(self, name) for name in shared})
        vars(land)["_eroded"] = borrow_valleys(self._raised, other._raised, other._eroded)
        if self.recipe.climate == other.recipe.climate:
            vars(land)["rain"] = other.rain
        return land

    @stage("seed", "layout", "terrain.seed_offset", "climate.latitude", "climate.span")
    def _latitudes(self) -> Field:
        parts = self.recipe.layout.tiling, self.recipe.climate, self._seed("terrain")
        return self._symmetric(latitudes(*parts, self.working_size), WIDE_SEAM)

    @stage(_latitudes)
    def warmth(self) -> Field:
        """What the latitude adds to a temperate map's °C."""
        return plains_temperature(self._latitudes) - np.float32(TEMPERATE)

    @stage(
        DrawnStages._sculpted,
        _latitudes,
        "climate.rain_contrast",
        "climate.wind",
        "water.sea_level",
    )
    def rain(self) -> Field:
        """On the working grid. Ordinary rain is 1."""
        recipe = self.recipe
        above_sea = self._sculpted.land - np.float32(recipe.water.sea_level)
        rain = rainfall(above_sea, self._latitudes, recipe.layout.tiling, recipe.climate)
        return self._symmetric(rain, WIDE_SEAM)

    @stage(rain, DrawnStages.drawing, "water")
    def waters(self) -> Waters:
        """The sea, lakes and rivers on the working grid."""
        symmetry = self.recipe.layout.symmetry_in_tiles.scaled(self.working_size)
        parts = self.drawing.land, self.rain, self.drawing.plan, self.recipe.water, symmetry
        return find_waters(*parts, self._seed("terrain"), self._step)

    @stage("seed", "layout", "terrain.seed_offset")
    def _damp_patches(self) -> Field:
        return damp_patches(self.recipe.layout.tiling, self._seed("terrain"), self.working_size)

    @stage(waters, _damp_patches, "cover.moisture", "cover.plains")
    def moisture(self) -> Field:
        """On the working grid, from about 0 to 1."""
        parts = self.waters, self._damp_patches, self.rain, self.recipe.layout.tiling
        return self._symmetric(spread_moisture(*parts, self.recipe.cover, self.working_size))

    @stage(waters, "climate.cooling", "cover.plains")
    def temperature(self) -> Field:
        """On the working grid, in °C."""
        plains, waters = np.float32(self.recipe.cover.plains), self.waters
        above = np.maximum(np.maximum(waters.heights, waters.level) - plains, 0)
        return np.asarray(self.warmth + TEMPERATE - np.float32(self.recipe.climate.cooling) * above)

    @stage(waters, "scale")
    def _gradient(self) -> Field:
        steepness = self.height_scale / self.cell_width
        return gradients(self.waters.heights, steepness, self.recipe.layout.wrap)

    @stage(waters, "scale")
    def _depth(self) -> Field:
        waters = self.waters
        return np.asarray((waters.level - waters.heights).clip(0) * np.float32(self.height_scale))

    @stage(waters, "scale")
    def _to_sea(self) -> Field:
        return self._metres_to(self.waters.wet & ~self.waters.in_lake())

    @stage(waters, "scale")
    def _to_fresh_water(self) -> Field:
        return self._metres_to(self.waters.fresh())

    def _metres_to(self, samples: Mask) -> Field:
        return distances_to(samples, self.recipe.layout.wrap) * np.float32(self.cell_width)

    def field(self, name: str) -> np.ndarray:
        """One of the fields that come before anything is placed."""
        match name:
            case "height":
                return self.waters.heights * np.float32(self.height_scale)
            case "slope":
                return degrees_of(self._gradient)
            case "biome":
                return self.biomes
            case "temperature" | "rain" | "moisture":
                return np.asarray(getattr(self, name))
        return np.asarray(getattr(self, f"_{name}"))

    @stage("seed", "layout", "terrain.seed_offset", "painting.biomes", "biome_names")
    def _painted_biomes(self) -> Biomes:
        recipe = self.recipe
        parts = recipe.painting.biomes, recipe.biome_names, recipe.layout
        return paint_biomes(*parts, self._seed("terrain"), self.working_size)

    @stage(moisture, temperature, _gradient, _painted_biomes, _biome_rules)
    def biomes(self) -> Biomes:
        """On the working grid: places in `recipe.biomes`, or −1 where no biome's rules hold."""

        def holds(rule: Rule) -> Mask:
            if rule.name == "slope":
                return slope_holds(rule, self._gradient)
            return rule.holds(BareLand.field(self, rule.name))

        return classify(self.recipe.biomes, holds, self._painted_biomes, self.waters.wet)

    def by_biome(self, trait: str, otherwise: float) -> np.ndarray:
        """For each sample, this value of its biome."""
        values = [getattr(biome, trait) for biome in self.recipe.biomes]
        return np.asarray(by_biome(values, otherwise).take(self.biomes))

    def frozen(self) -> Mask:
        """Where a frozen biome lies."""
        return frozen_samples(self.recipe.biomes, self.biomes)

    @stage(biomes, _biome_looks)
    def soil(self) -> Picture:
        """The biomes' colours on the working grid, with their opacity as the alpha."""
        parts = self.recipe.biomes, self.biomes, self.waters.wet, self.moisture, self._gradient
        return soil_colours(*parts, self.recipe.layout.wrap)

    @stage(soil)
    def ice(self) -> Field:
        """From 0 to 1 where a frozen biome lies. Empty if none does."""
        is_frozen = self.frozen()
        if not (is_frozen & self.waters.wet).any():
            return np.empty((0, 0), np.float32)
        return blended(is_frozen.astype(np.float32), self.recipe.layout.wrap)

    @property
    def heights(self) -> Field:
        return self.waters.heights

    def relief(self, box: Box | None = None, pixel: float = np.inf) -> Relief:
        """What a picture is drawn from. Bare land has no more detail to give."""
        return Relief(self.heights, self.spacing)

    @property
    def working_surface(self) -> Field:
        """The top of the land or of the water on it, in metres, on the working grid."""
        return np.maximum(self.heights, self.waters.level) * np.float32(self.height_scale)

    def elevation(self, points: Points) -> Floats:
        """The ground's height in metres at each (x, y), between the four samples around it."""
        at = self.recipe.symmetry.on_map(np.asarray(points)) / self.spacing
        return bilinear(self.heights, at) * self.height_scale

    def water_level(self, points: Points) -> Floats:
        """The surface in metres of the lake at each (x, y), or else of the sea."""
        levels = self.waters.cell_levels()
        at = self.recipe.symmetry.on_map(np.asarray(points)) / self.cell_width
        cells = at.astype(np.intp).clip(0, np.subtract(levels.shape[::-1], 1))
        return np.asarray(levels[cells[..., 1], cells[..., 0]], np.float64) * self.height_scale
