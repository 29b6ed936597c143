"""The fields of endless land at the pixels of a viewport."""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Packed
from playground.core.lazy import cached_property
from playground.core.pixels import packed
from playground.core.shapes import Box
from playground.generators.endless import model as m
from playground.generators.endless.units import CHUNK, COARSEST, FINEST, LAST_TREE_LEVEL, NODE_LEVEL
from playground.generators.terrain.channels import nearest_channel
from playground.generators.terrain.rivers import HALF_WIDTH
from playground.generators.terrain.soil import soil_colours
from playground.pipeline.chunks import Chunk, ChunkMaker
from playground.pipeline.mosaics import MARGIN, mosaic, nearest_at, smooth_at
from playground.recipe.sections.biomes import as_shown
from playground.render.viewport import Viewport, resample_pixels
from playground.scene.kinds import Kind, endless_things
from playground.scene.objects import Objects

# In samples: how far outside a picture something may stand, and still show or cast a shadow in it.
_OVERHANG = 14
_DRAWN = (
    *(m.HEIGHT, m.SLOPE, m.DEPTH, m.MOISTURE, m.BIOME, m.FOREST),
    *(m.STILL_LEVEL, m.TO_BANK, m.WARMTH, m.GULLY_DEPTH),
)


def level_for(maker: ChunkMaker, viewport: Viewport) -> int:
    """Its samples are about a pixel apart. The last that has rivers is kept a little longer."""
    ideal = math.log2(viewport.pixel / maker.spacing(0))
    level = NODE_LEVEL if NODE_LEVEL < ideal < NODE_LEVEL + 0.8 else math.ceil(ideal - 0.35)
    return min(max(level, FINEST), COARSEST)


def draft_level(maker: ChunkMaker, box: Box) -> int:
    """The finest at which one chunk covers the box."""
    room = (CHUNK - 2 * (MARGIN + _OVERHANG + 1)) * maker.spacing(0)
    return min(max(math.ceil(math.log2(max(box[2] - box[0], box[3] - box[1]) / room)), 0), COARSEST)


@dataclass(frozen=True, eq=False)
class EndlessCanvas:
    maker: ChunkMaker
    viewport: Viewport
    level: int
    is_cached: bool = False
    is_aligned: bool = True
    """These two are as for `mosaic`."""

    def _mosaic(self, level: int) -> Chunk:
        (left, top, right, bottom), by = self.viewport.box, _OVERHANG * self.maker.spacing(level)
        box = left - by, top - by, right + by, bottom + by
        options = {"is_cached": self.is_cached, "is_aligned": self.is_aligned}
        return mosaic(self.maker, box, level, _DRAWN, **options)

    @cached_property
    def land(self) -> Chunk:
        return self._mosaic(self.level)

    @cached_property
    def life(self) -> Chunk:
        """What grows and stands on the land has no more detail than level 0."""
        return self.land if self.level >= 0 else self._mosaic(0)

    def at_pixels(self, chunk: Chunk, samples: Field) -> Field:
        return smooth_at(chunk, samples, *self.viewport.pixel_centres())

    def of_land(self, field: int) -> Field:
        return self.at_pixels(self.land, self.land.made.fields[field])

    def of_life(self, field: int) -> Field:
        return self.at_pixels(self.life, self.life.made.fields[field])

    @cached_property
    def heights(self) -> Field:
        """In metres."""
        return self.of_land(m.HEIGHT)

    @cached_property
    def still_level(self) -> Field:
        """In metres: a lake's surface at and round it, and elsewhere the sea's."""
        levels = self.land.made.fields[m.STILL_LEVEL]
        return nearest_at(self.land, levels, *self.viewport.pixel_centres())

    @property
    def dry_share(self) -> float:
        return float((self.heights > self.still_level).mean())

    @cached_property
    def to_banks(self) -> Field:
        """In pixels: how far outside the nearest river. From afar, rivers are drawn wider."""
        view = self.viewport
        if self.level <= 0:
            return self.of_land(m.TO_BANK) * np.float32(self.land.spacing / view.pixel)
        segments = self.land.made.segments
        segments = segments[segments[:, 0, m.Y].argsort(kind="stable")]
        segments = (segments - (view.left, view.top, 0, 0)) / view.pixel
        halves = segments[..., HALF_WIDTH]
        np.maximum(halves, 0.9 * halves**0.3, out=halves)
        step = 1, view.pixel_height / view.pixel
        origin = 0.5, step[1] / 2
        return nearest_channel(segments.astype(np.float32), origin, step, view.shape, 1)[0]

    def soil(self) -> Packed:
        life, fields, view = self.life, self.life.made.fields, self.viewport
        weather = fields[m.MOISTURE], fields[m.SLOPE]
        colours = soil_colours(
            as_shown(life.recipe.biomes), life.biomes, life.water, *weather, wrap=False
        )
        return resample_pixels(packed(colours), life.spacing, view.measured_from(*life.box[:2]))

    @cached_property
    def figures(self) -> list[tuple[Kind, Objects]]:
        """Each layer of props and then the trees. None from afar."""
        if self.level > LAST_TREE_LEVEL:
            return []
        trees, _, *props = endless_things(self.life)
        return [*props, trees]
