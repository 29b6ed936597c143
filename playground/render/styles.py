"""The styles in which to draw the land, each with its legend."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Packed, Picture
from playground.core.images import ramp
from playground.core.pixels import packed, unpacked
from playground.core.stages import Inputs
from playground.core.text import marked, tr
from playground.generators.terrain.cover import COVERS
from playground.generators.terrain.ground import gradients
from playground.pipeline.detail import DetailStages
from playground.pipeline.land import LandStages
from playground.pipeline.pipeline import Pipeline
from playground.pipeline.places import PlaceStages
from playground.pipeline.play import PlayStages
from playground.pipeline.relations import RelationStages
from playground.pipeline.resources import resource_kinds
from playground.pipeline.tile_table import TileStages
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import FIELDS
from playground.recipe.sections.art import textures_of
from playground.recipe.sections.embedded import mean_colour
from playground.recipe.sections.land import PLAIN_HEIGHT, TILE_TYPES
from playground.render import lines
from playground.render.areas import area_legend, tint_areas
from playground.render.board import board_colours
from playground.render.canvas import Canvas
from playground.render.fields import SCALES, FieldScale, biome_colours, biome_legend
from playground.render.ground import ground_with_objects
from playground.render.legends import Legend, block_legend
from playground.render.plates import plate_colours, plate_legend
from playground.render.relief import DEEPEST, SEA, Gradient, flood, light
from playground.render.sun import AFTERNOON
from playground.scene.kinds import placed_key

TILE_COLOURS = ("#ececf0", "#8a5f3c", "#e0d06e", "#58a86e", "#3f72c4")

LAND = Gradient(
    (
        (0, "#e3d8a9"),
        (0.012, "#c3cd8a"),
        (0.04, "#93ba6e"),
        (0.14, "#6fa25c"),
        (0.3, "#a5ab6b"),
        (0.48, "#a58d6b"),
        (0.68, "#8f857f"),
        (0.86, "#e6e6e8"),
        (1, "#ffffff"),
    )
)
_GREYS = Gradient(((0, "#000000"), (1, "#ffffff")))
_SLOPES = Gradient(
    ((0, "#fbf6dc"), (0.25, "#f4c464"), (0.5, "#de6f4a"), (0.75, "#93325f"), (1, "#2f1750"))
)
_PAPER = Gradient(((0, "#e9efd6"), (0.3, "#f5eed8"), (1, "#e3cfae")))
# See-through, so that it sits quietly under the points on a light page or a dark one.
FAINT_LAND = Gradient(((0, "#a9b09a2e"), (1, "#a9a9a973")))
FAINT_SEA = Gradient(((0, "#4f9bd266"), (1, "#4f9bd280")))
_STEEPEST = 60
_FAR_ABOVE_THE_SEA = 0.08


@dataclass(frozen=True)
class Style:
    label: str
    colours: Callable[[Canvas], Packed]
    legend: Callable[[Pipeline], Legend]
    reads: Callable[[Recipe], Hashable] | None = None
    """A key for what it shows besides the land."""
    needs_world: bool = False
    """It cannot be drawn from bare land."""
    follows_clock: bool = False
    """On the flat map, a style that is read against its legend keeps the afternoon's light."""

    def draw(self, canvas: Canvas) -> Picture:
        lit = canvas if self.follows_clock else _by_day(canvas)
        return lit.draw_in_blocks(lambda block: unpacked(self.colours(block)))


def _by_day(canvas: Canvas) -> Canvas:
    return canvas if canvas.hour == AFTERNOON else replace(canvas, hour=AFTERNOON)


def faint_land(canvas: Canvas) -> Picture:
    """A backdrop for things that stand on the land."""
    canvas = _by_day(canvas)
    ground = FAINT_LAND.colour(canvas.heights, *land_range(canvas.pipeline))
    return unpacked(_lit_and_flooded(ground, canvas, sea=FAINT_SEA))


def _lit_and_flooded(
    ground: Packed, canvas: Canvas, relief: float = 1, sea: Gradient = SEA
) -> Packed:
    light(ground, canvas.heights, canvas.steepness * relief, canvas.sun)
    rivers, pixel = canvas.river_field, canvas.cells_per_pixel
    flood(
        ground, canvas.heights, canvas.apparent_level, rivers.beyond, pixel, sea, rivers.midstream
    )
    return ground


def land_range(pipeline: Pipeline) -> tuple[float, float]:
    """The heights that the land's colours span. They start at the shore, or below high plains."""
    sea_level, plains = pipeline.recipe.water.sea_level, pipeline.recipe.cover.plains
    low = max(sea_level, plains - _FAR_ABOVE_THE_SEA) if plains > PLAIN_HEIGHT else sea_level
    return low, max(plains + (1 - PLAIN_HEIGHT), low + 0.3)


def _elevation(canvas: Canvas) -> Packed:
    return _lit_and_flooded(LAND.colour(canvas.heights, *land_range(canvas.pipeline)), canvas)


def _elevation_legend(pipeline: Pipeline) -> Legend:
    (shore, high), scale = land_range(pipeline), pipeline.recipe.scale.height
    if shore > pipeline.recipe.water.sea_level:
        return Legend(
            list(LAND.stops), [(0, f"{shore * scale:,.0f}"), (1, f"{high * scale:,.0f} m")]
        )
    at_shore = DEEPEST / (high - shore + DEEPEST)
    sea = [(at_shore * (1 - at), colour) for at, colour in reversed(SEA.stops)]
    ground = [(at_shore + (1 - at_shore) * at, colour) for at, colour in LAND.stops]
    low = (shore - DEEPEST) * scale
    ticks = [
        (0, f"{low:,.0f}"),
        (at_shore, tr("sea {metres:,.0f}", metres=shore * scale)),
        (1, f"{high * scale:,.0f} m"),
    ]
    return Legend(sea + ground, ticks)


def _height_range(pipeline: Pipeline) -> tuple[float, float]:
    heights = pipeline.heightfield.relief().heights
    low = float(heights.min())
    return low, max(float(heights.max()), low + 1e-3)


def _grey_legend(pipeline: Pipeline) -> Legend:
    low, high = (height * pipeline.recipe.scale.height for height in _height_range(pipeline))
    return Legend(list(_GREYS.stops), [(0, f"{low:,.0f}"), (1, f"{high:,.0f} m")])


def _slope(canvas: Canvas) -> Packed:
    degrees = np.degrees(np.arctan(gradients(canvas.heights, canvas.steepness, wrap=False)))
    return _lit_and_flooded(_SLOPES.colour(degrees, 0, _STEEPEST), canvas, relief=0)


def _tile_types(canvas: Canvas) -> Packed:
    kinds = canvas.pipeline.landforms.tiles[canvas.recipe.layout.tiling.tile_at(*canvas.in_tiles)]
    ground = packed(ramp(TILE_COLOURS, np.linspace(0, 1, len(TILE_TYPES)))).take(kinds)
    light(ground, canvas.heights, 0.25 * canvas.steepness, canvas.sun)
    return ground


def _contours(canvas: Canvas) -> Packed:
    ground = _PAPER.colour(canvas.heights, *land_range(canvas.pipeline))
    lines.draw_contours(unpacked(ground), canvas)
    return _lit_and_flooded(ground, canvas, relief=0.2)


def _areas(canvas: Canvas) -> Packed:
    ground = _lit_and_flooded(_PAPER.colour(canvas.heights, *land_range(canvas.pipeline)), canvas)
    tint_areas(unpacked(ground), canvas, canvas.recipe.landforms)
    return ground


def _contour_legend(pipeline: Pipeline) -> Legend:
    interval = lines.contour_interval(pipeline.recipe)
    text = tr("a line every {thin:g} m, bold every {bold:g} m", thin=interval, bold=5 * interval)
    return Legend(list(_PAPER.stops), [(0.5, text)])


def _ground_legend(pipeline: Pipeline) -> Legend:
    if not pipeline.recipe.biomes:
        own = zip(COVERS, textures_of(pipeline.recipe), strict=True)
        colours = [mean_colour(texture) if texture else each.colour for each, texture in own]
        return block_legend((tr(each.label) for each in COVERS), colours)
    return biome_legend(pipeline)


def _board_legend(pipeline: Pipeline) -> Legend:
    resources = [(kind.label, kind.colour) for kind in resource_kinds(pipeline.recipe)]
    return Legend(swatches=biome_legend(pipeline).swatches + resources)


def _field_style(scale: FieldScale) -> Style:
    field = FIELDS[scale.name]
    reads = PlaceStages.forest.key if field.follows_biomes else None
    if field.follows_starts:
        reads = Inputs(PlayStages.starts, RelationStages.entrances)
    return Style(field.label, scale.colours, scale.legend, reads, needs_world=field.follows_biomes)


STYLES = {
    "ground": Style(
        marked("Ground cover"), ground_with_objects, _ground_legend, placed_key, follows_clock=True
    ),
    "elevation": Style(marked("Elevation"), _elevation, _elevation_legend),
    "grey": Style(
        marked("Grey heights"),
        lambda canvas: _GREYS.colour(canvas.heights, *_height_range(canvas.pipeline)),
        _grey_legend,
    ),
    "tiles": Style(
        marked("Tile types"),
        _tile_types,
        lambda _: block_legend(map(tr, TILE_TYPES), TILE_COLOURS),
    ),
    "plates": Style(marked("Plates"), plate_colours, plate_legend),
    "contours": Style(marked("Contours"), _contours, _contour_legend),
    "board": Style(
        marked("Board"),
        board_colours,
        _board_legend,
        lambda recipe: (TileStages.facts.key(recipe), recipe.props),
    ),
    "landforms": Style(marked("Landforms"), _areas, area_legend),
    "biome": Style(FIELDS["biome"].label, biome_colours, biome_legend),
    "slope": Style(
        FIELDS["slope"].label,
        _slope,
        lambda _: Legend(list(_SLOPES.stops), [(0, "0°"), (0.5, "30°"), (1, "60°")]),
    ),
    **{scale.name: _field_style(scale) for scale in SCALES},
}


land_key = Inputs(DetailStages.cover, LandStages.soil, textures_of, "art.textures.size")
"""Equal for two recipes whose land looks the same, before anything is placed on it."""
