"""The map as a board: flat tiles with symbols, which show what the table of tiles holds."""

import numpy as np
from PIL import ImageColor

from playground.core.arrays import Floats, Mask, Packed, Picture, Points
from playground.core.images import INK, rgba
from playground.core.pixels import packed
from playground.core.shapes import strokes_along
from playground.core.tiling import Tiling
from playground.generators.terrain.biomes import NO_BIOME, frozen_samples
from playground.pipeline.pipeline import Pipeline
from playground.pipeline.resources import NO_RESOURCE, resource_kinds
from playground.play.tiles.figures import LAND, OCEAN
from playground.recipe.sections.land import HILL, MOUNTAIN
from playground.render.canvas import Canvas
from playground.render.fields import biome_swatches
from playground.render.overlays import NEUTRAL
from playground.render.painting import draw_dots, paint_polygons, paint_strokes
from playground.render.players import player_colours

Outline = tuple[tuple[float, float], ...]
"""Corners in tile widths from a tile's centre."""

# For land with no biome, a lake, the coast and the ocean.
_PLAIN_COLOURS = ("#86ad68", "#6fb9d6", "#5ba3cc", "#356ea3")
_GROUT, _RIVER = "#2b4a63", "#2a7fc9"
# A tile with more forest than this has trees drawn on it.
WOODED = 0.4
# In pixels: a narrower tile has no gap round it.
_GROUTED = 5
_PEAK: Outline = ((0, -0.36), (0.36, 0.25), (-0.36, 0.25))
_PEAK_SHADE: Outline = ((0, -0.36), (0.36, 0.25), (0.06, 0.25))
_PEAK_SNOW: Outline = ((0, -0.36), (0.13, -0.14), (0.02, -0.18), (-0.12, -0.15))
_HILL: Outline = (
    *((-0.33, 0.0), (-0.2, -0.19), (-0.06, -0.26), (0.06, -0.26), (0.2, -0.19), (0.33, 0.0)),
    *((0.14, -0.11), (0, -0.15), (-0.14, -0.11)),
)
_TREE: Outline = ((0, -0.17), (0.125, 0.13), (-0.125, 0.13))
_DIAMOND: Outline = ((0, -0.25), (0.21, 0), (0, 0.25), (-0.21, 0))


class _TilePainter:
    def __init__(self, canvas: Canvas) -> None:
        recipe = canvas.recipe
        self.viewport, self.tiling = canvas.viewport, recipe.layout.tiling
        self.tile_width = recipe.scale.tile_width
        self.picture: Picture = np.full((*self.viewport.shape, 4), rgba(_GROUT))

    def centres(self, tiles: Mask) -> Points:
        return np.asarray(self.tiling.centres()[tiles] * self.tile_width)

    def stamp(self, outline: Outline | Floats, tiles: Mask, colours: np.ndarray | str) -> None:
        """The colours are one for all, or one for each tile of the map."""
        each = np.array(ImageColor.getrgb(colours)) if isinstance(colours, str) else colours[tiles]
        polygons = self.centres(tiles)[:, None] + np.multiply(outline, self.tile_width)
        for shift in (0, -self.tiling.width * self.tile_width)[: 1 + self.tiling.wrap]:
            paint_polygons(self.picture, self.viewport, polygons + np.array([shift, 0]), each)


def board_colours(canvas: Canvas) -> Packed:
    """A quick draft has no table of tiles, so each tile then shows what is at its centre."""
    pipeline, board = canvas.pipeline, _TilePainter(canvas)
    has_table = not pipeline.context.is_bare
    if has_table:
        water, biomes = pipeline.table.facts.water, pipeline.table.facts.biome
    else:
        columns, rows = (board.tiling.centres() * pipeline.working_size).astype(np.intp).T
        water = np.where(pipeline.land.waters.wet[rows, columns].T, OCEAN, LAND)
        biomes = pipeline.land.biomes[rows, columns].T
    colours, is_land = _tile_colours(pipeline, water, biomes), water == LAND
    pixel = canvas.viewport.pixel / board.tile_width
    size = 1 - 0.35 * pixel if pixel * _GROUTED < 1 else 1 + 2 * pixel
    board.stamp(size * tile_corners(board.tiling), np.ones_like(is_land), colours)
    board.stamp(_HILL, is_land & (pipeline.landforms.tiles == HILL), 0.6 * colours)
    is_mountain = is_land & (pipeline.landforms.tiles == MOUNTAIN)
    if has_table:
        _draw_rivers(board, pipeline.table.facts.river_edges)
        _draw_woods(board, pipeline, is_land & ~is_mountain, colours * (0.35, 0.55, 0.42))
    for outline, colour in ((_PEAK, "#8d867d"), (_PEAK_SHADE, "#635e5c"), (_PEAK_SNOW, "#f4f6f8")):
        board.stamp(outline, is_mountain, colour)
    if has_table:
        _draw_pieces(board, pipeline)
    return packed(board.picture)


def _tile_colours(pipeline: Pipeline, water: np.ndarray, biomes: np.ndarray) -> Floats:
    of_biome, of_water = (
        np.array(list(map(ImageColor.getrgb, colours)), np.float64)
        for colours in (biome_swatches(pipeline.recipe), _PLAIN_COLOURS)
    )
    is_frozen = frozen_samples(pipeline.recipe.biomes, biomes)
    shows_biome = ((water == LAND) | is_frozen) & (biomes != NO_BIOME)
    return np.asarray(np.where(shows_biome[..., None], of_biome[biomes], of_water[water]))


def tile_corners(tiling: Tiling) -> Floats:
    """Clockwise, so that corners n and n + 1 end the edge of bit n."""
    if not tiling.is_hex:
        return np.array([(0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)])
    tip = (tiling.row_pitch**2 + 0.25) / (2 * tiling.row_pitch)
    side = tiling.row_pitch - tip
    return np.array([(0.5, -side), (0.5, side), (0, tip), (-0.5, side), (-0.5, -side), (0, -tip)])


def _draw_rivers(board: _TilePainter, edges: np.ndarray) -> None:
    corners, lines = tile_corners(board.tiling) * board.tile_width, []
    for bit in range(len(corners)):
        ends = corners[[bit, (bit + 1) % len(corners)]]
        lines += list(board.centres(edges >> bit & 1 == 1)[:, None] + ends)
    period = board.tiling.wrap * board.tiling.width * board.tile_width
    strokes = strokes_along(
        lines, max(0.065 * board.tile_width, 0.6 * board.viewport.pixel), period
    )
    paint_strokes(board.picture, board.viewport, strokes, rgba(_RIVER))


def _draw_woods(board: _TilePainter, pipeline: Pipeline, tiles: Mask, colours: Floats) -> None:
    """Three trees, or two under a hill."""
    tiles = tiles & (pipeline.table.facts.forest > WOODED)
    for east in (-0.16, 0.16):
        board.stamp(np.add(_TREE, (east, 0.16)), tiles, colours)
    board.stamp(np.add(_TREE, (0, -0.1)), tiles & (pipeline.landforms.tiles != HILL), colours)


def _draw_pieces(board: _TilePainter, pipeline: Pipeline) -> None:
    """Resources, and starts."""
    facts, inks = pipeline.table.facts, [kind.colour for kind in resource_kinds(pipeline.recipe)]
    colours = np.array(list(map(ImageColor.getrgb, [*inks, INK])), np.float64)
    board.stamp(np.multiply(_DIAMOND, 1.3), facts.resource != NO_RESOURCE, INK)
    board.stamp(_DIAMOND, facts.resource != NO_RESOURCE, colours[facts.resource])
    radius = max(0.45 * board.tile_width, 9 * board.viewport.pixel)
    for number, colour in enumerate(player_colours(pipeline.play.teams), 1):
        centre = board.centres(facts.start == number)
        for share, ink in ((1, INK), (0.88, NEUTRAL), (0.68, colour)):
            draw_dots(board.picture, board.viewport, centre, share * radius, ink)
