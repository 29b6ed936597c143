"""Endless land from above, drawn from the chunks whose samples are about a pixel apart."""

import math
from dataclasses import dataclass
from itertools import product
from typing import Self

import numpy as np

from playground.core.arrays import Field, Floats, Packed, Picture
from playground.core.lazy import cached_property
from playground.core.pixels import packed, unpacked
from playground.core.resampling import resampled
from playground.core.threads import in_parallel
from playground.generators.endless import model as m
from playground.generators.endless.units import CHUNK, COARSEST, FINEST, NODE_LEVEL
from playground.generators.terrain.channels import nearest_channel
from playground.generators.terrain.cover import ROCK, cover_weights
from playground.generators.terrain.noise import WORKING_SIZE
from playground.generators.terrain.rivers import HALF_WIDTH
from playground.generators.terrain.soil import soil_colours
from playground.pipeline.chunks import Chunk, ChunkMaker
from playground.render.ground import mixed_covers
from playground.render.painting import paint_cover
from playground.render.relief import DEEPEST, flood, light
from playground.render.river_field import NEAR
from playground.render.rivers import paint_gravel
from playground.render.sun import Sun, shadow_depths
from playground.render.texture import gully_tones, mottle, tint
from playground.render.top_down import cast_figure_shadows, paint_objects
from playground.render.viewport import Viewport, resample_pixels
from playground.scene.forms import FORM_NAMES
from playground.scene.instances import prop_colours, tree_colours
from playground.scene.objects import Objects

# In pixels: the margin that slopes and blended colours need, and the side of a block.
_MARGIN, _BLOCK = 12, 1024
# The coarsest level at which trees are drawn one by one, and the woods' colour beyond it.
_LAST_CROWNS, _CANOPY = 1, np.array([52, 102, 54, 200])
# In samples of level 0: how far outside a picture something may stand, and still show in it.
_OVERHANG = 24
# In metres: water this deep has the darkest colour.
_DEEP_SEA = 170


@dataclass(frozen=True, eq=False)
class _Mosaic:
    """The chunks of one level that lie under a viewport, in rows."""

    chunks: list[list[Chunk]]
    viewport: Viewport

    @classmethod
    def of(cls, maker: ChunkMaker, viewport: Viewport, level: int, margin: float) -> Self:
        side = CHUNK * maker.spacing(level)
        box = np.add(viewport.box, margin * np.array([-1, -1, 1, 1])) // side
        left, top, right, bottom = map(int, box)
        columns = range(left, right + 1)
        places = list(product(range(top, bottom + 1), columns))
        made = in_parallel(lambda place: maker.chunk(place[1], place[0], level), places)
        return cls(
            [made[at : at + len(columns)] for at in range(0, len(made), len(columns))], viewport
        )

    @property
    def first(self) -> Chunk:
        return self.chunks[0][0]

    def samples(self, field: int) -> Field:
        return np.block(
            [[each.made.fields[field, :-1, :-1] for each in row] for row in self.chunks]
        )

    @cached_property
    def _places(self) -> tuple[Floats, Floats]:
        (x, y), (left, top, *_) = self.viewport.pixel_centres(), self.first.box
        return (x - left) / self.first.spacing, (y - top) / self.first.spacing

    def at_pixels(self, samples: Field) -> Field:
        return resampled(samples, *self._places)

    def smooth(self, field: int) -> Field:
        return self.at_pixels(self.samples(field))

    def nearest(self, field: int) -> Field:
        columns, rows = (np.rint(each).astype(np.intp) for each in self._places)
        return self.samples(field).take(rows, 0, mode="clip").take(columns, 1, mode="clip")

    def to_banks(self) -> Field:
        """In pixels: how far outside the nearest river. From afar, rivers are drawn wider."""
        view = self.viewport
        if self.first.level <= 0:
            return self.smooth(m.TO_BANK) * np.float32(self.first.spacing / view.pixel)
        segments = np.vstack([each.made.segments for row in self.chunks for each in row])
        segments = segments[segments[:, 0, m.Y].argsort(kind="stable")]
        segments = (segments - (view.left, view.top, 0, 0)) / view.pixel
        halves = segments[..., HALF_WIDTH]
        np.maximum(halves, 0.9 * halves**0.3, out=halves)
        step = 1, view.pixel_height / view.pixel
        return nearest_channel(
            segments.astype(np.float32), (0.5, step[1] / 2), step, view.shape, 1
        )[0]

    def soil(self) -> Packed:
        biomes, wet = self.samples(m.BIOME).astype(np.int8), self.samples(m.DEPTH) > 0
        moisture, slope = self.samples(m.MOISTURE), self.samples(m.SLOPE)
        colours = soil_colours(self.first.recipe.biomes, biomes, wet, moisture, slope, wrap=False)
        (left, top, *_), view = self.first.box, self.viewport
        local = view.part(-left / view.pixel, -top / view.pixel_height, view.columns, view.rows)
        return resample_pixels(packed(colours), self.first.spacing, local)

    def figures(self) -> list[tuple[Objects, Floats]]:
        """Each layer of props and then the trees, with their colours."""
        chunks, found = [each for row in self.chunks for each in row], []
        for number, prop in enumerate(self.first.recipe.props):
            rows = np.vstack([each.layer(number) for each in chunks])
            forms, sizes = np.full(len(rows), FORM_NAMES.index(prop.shape)), rows[:, [m.SIZE] * 3]
            props = Objects(rows[:, : m.LAYER], rows[:, m.TURN], sizes * (1, 1, 0.6), forms)
            found.append((props, prop_colours(prop.colour, props)))
        trees = Objects.joined(
            Objects(
                each.points,
                each.rotations,
                np.column_stack([*[2 * each.sizes] * 2, each.heights]),
                each.species,
            )
            for each in (chunk.trees for chunk in chunks)
        )
        return [*found, (trees, tree_colours(trees))]


def draw_endless(maker: ChunkMaker, viewport: Viewport, sun: Sun) -> Picture:
    """A block at a time, so that memory does not grow with the picture."""
    picture = viewport.clear_picture()
    for top, left in product(*(range(0, side, _BLOCK) for side in viewport.shape)):
        block = picture[top : top + _BLOCK, left : left + _BLOCK]
        rows, columns = (side + 2 * _MARGIN for side in block.shape[:2])
        drawn = _draw(maker, viewport.part(left - _MARGIN, top - _MARGIN, columns, rows), sun)
        block[:] = drawn[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    return picture


def _level_for(maker: ChunkMaker, viewport: Viewport) -> int:
    """The nodes' level is the last with rivers, so it is kept for a little longer."""
    ideal = math.log2(viewport.pixel / maker.spacing(0))
    level = NODE_LEVEL if NODE_LEVEL < ideal < NODE_LEVEL + 0.8 else math.ceil(ideal - 0.35)
    return min(max(level, FINEST), COARSEST)


def _draw(maker: ChunkMaker, viewport: Viewport, sun: Sun) -> Picture:
    recipe, level = maker.recipe, _level_for(maker, viewport)
    overhang = _OVERHANG * maker.spacing(0)
    land = _Mosaic.of(maker, viewport, level, max(overhang * (level >= 0), 3 * viewport.pixel))
    # What grows and stands on the land has no more detail than level 0.
    life = land if level >= 0 else _Mosaic.of(maker, viewport, 0, overhang)
    scale, spacing = np.float32(recipe.scale.height), land.first.spacing
    heights, still = land.smooth(m.HEIGHT) / scale, land.nearest(m.STILL_LEVEL) / scale
    banks = land.to_banks()
    steepness = recipe.scale.height / viewport.pixel

    ground = _ground(land, life, heights, steepness)
    figures = life.figures() if level <= _LAST_CROWNS else []
    woods = life.smooth(m.FOREST).clip(0, 1) * np.float32(0.25 if figures else 1)
    paint_cover(unpacked(ground), np.sqrt(woods) if not figures else woods, _CANOPY)
    _add_water(ground, life, (still - heights) * scale, banks)

    surface = np.maximum(heights, still)
    depths = shadow_depths(
        land.samples(m.HEIGHT).clip(scale * recipe.water.sea_level), spacing, sun
    )
    shade = land.at_pixels(0.3 + depths * np.float32(0.5 / spacing)).clip(0, 1)
    shadows = shade.copy()
    for objects, _ in figures:
        cast_figure_shadows(shadows, objects, viewport, sun)
    # From afar, slopes are averaged away, and would show little relief.
    relief = steepness * (1 + 0.28 * max(level - 2, 0) ** 1.2)
    light(
        ground,
        surface,
        relief,
        sun,
        shadows,
        banks + np.float32(level > 2),
        1 if level > 0 else viewport.pixel,
    )
    for objects, colours in figures:
        paint_objects(unpacked(ground), objects, colours, viewport, shade, sun)
    return unpacked(ground)


def _ground(land: _Mosaic, life: _Mosaic, heights: Field, steepness: float) -> Packed:
    recipe, moisture, spacing = land.first.recipe, life.smooth(m.MOISTURE), land.first.spacing
    gullies = land.smooth(m.GULLY_DEPTH)
    per_sample = gullies * np.float32(recipe.scale.tile_width / 64 / spacing)
    weights = cover_weights(heights, moisture, life.smooth(m.WARMTH), per_sample, steepness, recipe)
    ground = mixed_covers(weights, life.soil(), moisture)
    tones = gully_tones(gullies, np.float32(recipe.scale.height / spacing))
    mottle(tones, weights[ROCK], land.viewport)
    tint(ground, tones)
    return ground


def _add_water(ground: Packed, life: _Mosaic, depths: Field, banks: Field) -> None:
    """`depths` are of still water, in metres. Lakes are shallow, so shallows get most shades."""
    view, cell = life.viewport, life.first.recipe.scale.tile_width / WORKING_SIZE
    if view.pixel < NEAR * cell:
        beyond = life.smooth(m.TO_BANK) * np.float32(life.first.spacing / view.pixel)
        bars = (0.1 + 0.25 * (0.9 - life.smooth(m.FOREST)).clip(0)) * (-2 * depths).clip(0, 1)
        paint_gravel(ground, beyond, bars, np.divide(view.frame, cell))
    shades = np.asarray(DEEPEST * depths / np.sqrt(_DEEP_SEA * (abs(depths) + 1)), np.float32)
    flood(ground, -shades, np.zeros_like(shades), banks, view.pixel / cell, is_clear=True)
