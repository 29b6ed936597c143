"""The tiles, and the fields that follow from the grid and the seed without any heights."""

import numpy as np

from playground.core.arrays import Field, Tiles
from playground.core.random import Stream, derive
from playground.core.stages import stage
from playground.generators.features.drawing import edge_noises
from playground.generators.tectonics.crust import Crust, form_crust
from playground.generators.terrain.biomes import Biomes, paint_biomes
from playground.generators.terrain.climate import TEMPERATE, latitudes, plains_temperature
from playground.generators.terrain.cover import moisture_noise
from playground.generators.terrain.noise import working_shape
from playground.generators.terrain.patterns import lay_tiles, paint_over, with_twins
from playground.pipeline.cuts import Cut, cut_inputs
from playground.pipeline.part import WIDE_SEAM, Part

NOISE_INPUTS = "seed", "layout", "terrain.seed_offset"


class LayoutStages(Part):
    @stage("seed", "layout")
    def crust(self) -> Crust | None:
        """Only the pattern `plates` has one."""
        layout, key = self.recipe.layout, derive(self._seed("layout"), Stream.TILES)
        return form_crust(layout, key) if layout.pattern == "plates" else None

    @stage(cut_inputs, keep=False)
    def cut(self) -> Cut | None:
        """Only the method `endless` has one."""
        return Cut.of(self.recipe, self.working_size) if cut_inputs(self.recipe) else None

    @stage(crust)
    def _pattern(self) -> Tiles:
        layout = self.recipe.layout
        tiles = self.crust.tiles if self.crust else lay_tiles(layout, self._seed("layout"))
        return with_twins(tiles, layout)

    @stage(_pattern, "painting.strokes")
    def tiles(self) -> Tiles:
        """The pattern's types, with any that are painted over it."""
        return paint_over(self._pattern, self.recipe.layout, self.recipe.painting)

    @stage(*NOISE_INPUTS)
    def edge_noises(self) -> tuple[Field, Field]:
        """They roughen the edges of drawn features."""
        noises = edge_noises(self.recipe.layout.tiling, self._seed("terrain"), self.working_size)
        return self._symmetric(noises[0]), self._symmetric(noises[1])

    @stage(*NOISE_INPUTS, "climate.latitude", "climate.span")
    def latitudes(self) -> Field:
        tiling, climate = self.recipe.layout.tiling, self.recipe.climate
        if not climate.span:
            shape = working_shape(tiling, self.working_size)
            return np.broadcast_to(np.float32(abs(climate.latitude)), shape)
        found = latitudes(tiling, climate, self._seed("terrain"), self.working_size)
        return self._symmetric(found, WIDE_SEAM)

    @property
    def is_evenly_warm(self) -> bool:
        return not (self.recipe.climate.span or self.cut)

    @stage(latitudes, cut)
    def warmth(self) -> Field:
        """What the latitude adds to a temperate map's °C."""
        if self.cut:
            return self.cut.warmth
        varied = self.latitudes if self.recipe.climate.span else self.latitudes[:1, :1]
        warmth = plains_temperature(varied) - np.float32(TEMPERATE)
        return np.broadcast_to(warmth, self.latitudes.shape)

    @stage(*NOISE_INPUTS, keep=False)
    def moisture_noise(self) -> Field:
        return moisture_noise(self.recipe.layout.tiling, self._seed("terrain"), self.working_size)

    @stage(*NOISE_INPUTS, "painting.biomes", "biome_names")
    def painted_biomes(self) -> Biomes:
        recipe, seed = self.recipe, self._seed("terrain")
        strokes = recipe.painting.biomes
        return paint_biomes(strokes, recipe.biome_names, recipe.layout, seed, self.working_size)
