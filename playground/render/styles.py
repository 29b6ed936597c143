"""The styles in which to draw the land, each with its legend."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from playground.core.arrays import Field, Picture
from playground.core.compiling import kernel
from playground.core.text import marked, tr
from playground.core.threads import in_bands
from playground.images import ramp
from playground.pipeline.bare_land import BareLand
from playground.recipe.land import PLAIN_HEIGHT, TILE_LABELS, TILE_TYPES
from playground.render import lines
from playground.render.canvas import Canvas
from playground.render.relief import DEEPEST, SEA, Gradient, Packed, flood, light, packed, unpacked
from playground.render.scenery import Scenery
from playground.render.sun import AFTERNOON
from playground.terrain.cover import COVERS, weigh_cover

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
GREYS = Gradient(((0, "#000000"), (1, "#ffffff")))
_SLOPES = Gradient(
    ((0, "#fbf6dc"), (0.25, "#f4c464"), (0.5, "#de6f4a"), (0.75, "#93325f"), (1, "#2f1750"))
)
_PAPER = Gradient(((0, "#e9efd6"), (0.3, "#f5eed8"), (1, "#e3cfae")))
# See-through, so that it sits quietly under the points on a light page or a dark one.
_FAINT_LAND = Gradient(((0, "#a9b09a2e"), (1, "#a9a9a973")))
_FAINT_SEA = Gradient(((0, "#4f9bd266"), (1, "#4f9bd280")))
_STEEPEST = 60
_FAR_ABOVE_THE_SEA = 0.08


@dataclass(frozen=True)
class Legend:
    """A bar of colours and its labels, each at its place from 0 to 1."""

    colours: list[tuple[float, str]]
    ticks: list[tuple[float, str]]


@dataclass(frozen=True)
class Style:
    label: str
    colours: Callable[[Canvas], Packed]
    legend: Callable[[BareLand], Legend]
    follows_clock: bool = False
    """On the flat map, a style that is read against its legend keeps the afternoon's light."""

    def draw(self, canvas: Canvas) -> Picture:
        return unpacked(self.colours(canvas if self.follows_clock else _by_day(canvas)))


def _by_day(canvas: Canvas) -> Canvas:
    return canvas if canvas.hour == AFTERNOON else replace(canvas, hour=AFTERNOON)


def faint_land(canvas: Canvas) -> Picture:
    """A backdrop for things that stand on the land."""
    canvas = _by_day(canvas)
    ground = _FAINT_LAND.colour(canvas.heights, *land_range(canvas.land))
    return unpacked(_finished(ground, canvas, sea=_FAINT_SEA))


def _finished(ground: Packed, canvas: Canvas, relief: float = 1, sea: Gradient = SEA) -> Packed:
    light(ground, canvas.heights, canvas.steepness * relief, canvas.sun)
    flood(ground, canvas.heights, canvas.apparent_level, canvas.rivers, sea)
    return ground


def cover_colours(canvas: Canvas) -> Packed:
    recipe = canvas.land.recipe
    levels = recipe.water.sea_level, recipe.cover
    weights = weigh_cover(canvas.heights, canvas.moisture, canvas.steepness, *levels)
    colours = np.array([ramp([cover.colour], 0) for cover in COVERS], np.float32)
    lushness = tuple(np.float32(cover.is_lush) for cover in COVERS)
    ground, viewport = np.empty(canvas.heights.shape, np.uint32), canvas.viewport
    in_bands(
        partial(_mix_rows, weights, colours, lushness, canvas.moisture, ground),
        viewport.rows,
        viewport.columns,
    )
    return ground


def unlit_ground(scenery: Scenery) -> Packed:
    """Its cover, fields and roads, with no light and no water."""
    ground = cover_colours(scenery.canvas)
    scenery.paint_flat_things(unpacked(ground))
    return ground


def flood_and_light(ground: Packed, canvas: Canvas, shadows: Field) -> None:
    """`shadows` are those of what stands on the land."""
    flood(ground, canvas.heights, canvas.apparent_level, canvas.rivers)
    light(ground, canvas.surface, canvas.steepness, canvas.sun, np.maximum(shadows, canvas.shade))


def lit_ground(scenery: Scenery) -> Packed:
    """The ground and the shadows on it, without the things that cast them."""
    ground, shadows = unlit_ground(scenery), np.zeros_like(scenery.canvas.heights)
    scenery.cast_tree_shadows(shadows)
    scenery.cast_building_shadows(shadows)
    flood_and_light(ground, scenery.canvas, shadows)
    return ground


def _ground(canvas: Canvas) -> Packed:
    ground = lit_ground(scenery := Scenery.on(canvas))
    for paint in (scenery.paint_houses, scenery.paint_trees, scenery.paint_blocks):
        paint(unpacked(ground))
    return ground


@kernel
def _mix_rows(
    weights: Field,
    colours: Field,
    lushness: tuple[np.float32, ...],
    moisture: Field,
    ground: Packed,
    first: int,
    stop: int,
) -> None:
    """Blend the covers' colours. `lushness` is a tuple so that the loop over it is unrolled."""
    for row in range(first, stop):
        pixels, wetness = ground[row], moisture[row]
        for column in range(len(pixels)):
            wet = min(max(wetness[column], np.float32(0)), np.float32(1.3))
            change = np.float32(0.15) - np.float32(0.22) * wet
            red = green = blue = np.float32(0)
            for cover in range(len(lushness)):
                share = weights[cover, row, column] * (np.float32(1) + lushness[cover] * change)
                red += share * colours[cover, 0]
                green += share * colours[cover, 1]
                blue += share * colours[cover, 2]
            pixels[column] = (
                0xFF000000 | np.int32(red) | np.int32(green) << 8 | np.int32(blue) << 16
            )


def land_range(land: BareLand) -> tuple[float, float]:
    """From the shore, or from the foot of plains that lie far above any sea."""
    sea_level, plains = land.recipe.water.sea_level, land.recipe.cover.plains
    low = max(sea_level, plains - _FAR_ABOVE_THE_SEA) if plains > PLAIN_HEIGHT else sea_level
    return low, max(plains + (1 - PLAIN_HEIGHT), low + 0.3)


def _elevation(canvas: Canvas) -> Packed:
    return _finished(LAND.colour(canvas.heights, *land_range(canvas.land)), canvas)


def _elevation_legend(land: BareLand) -> Legend:
    (shore, high), scale = land_range(land), land.recipe.scale.height
    if shore > land.recipe.water.sea_level:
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


def _height_range(land: BareLand) -> tuple[float, float]:
    low = float(land.heights.min())
    return low, max(float(land.heights.max()), low + 1e-3)


def _grey_legend(land: BareLand) -> Legend:
    low, high = (height * land.recipe.scale.height for height in _height_range(land))
    return Legend(list(GREYS.stops), [(0, f"{low:,.0f}"), (1, f"{high:,.0f} m")])


def _slope(canvas: Canvas) -> Packed:
    degrees = np.degrees(np.arctan(lines.rise(canvas.heights) * np.float32(canvas.steepness)))
    return _finished(_SLOPES.colour(degrees, 0, _STEEPEST), canvas, relief=0)


def _tile_types(canvas: Canvas) -> Packed:
    kinds = canvas.land.tiles[canvas.land.recipe.layout.tiling.tile_at(*canvas.in_tiles)]
    ground = packed(ramp(TILE_COLOURS, np.linspace(0, 1, len(TILE_TYPES)))).take(kinds)
    light(ground, canvas.heights, 0.25 * canvas.steepness, canvas.sun)
    return ground


def _contours(canvas: Canvas) -> Packed:
    ground = _PAPER.colour(canvas.heights, *land_range(canvas.land))
    lines.draw_contours(unpacked(ground), canvas)
    return _finished(ground, canvas, relief=0.2)


def _contour_legend(land: BareLand) -> Legend:
    interval = lines.contour_interval(land.recipe)
    return Legend(
        list(_PAPER.stops),
        [
            (
                0.5,
                tr(
                    "a line every {thin:g} m, bold every {bold:g} m",
                    thin=interval,
                    bold=5 * interval,
                ),
            )
        ],
    )


def _swatches(labels: Iterable[str], colours: Sequence[str]) -> Callable[[BareLand], Legend]:
    count = len(colours)
    stops = [
        ((index + end) / count, colour) for index, colour in enumerate(colours) for end in (0, 1)
    ]
    ticks = [((index + 0.5) / count, label) for index, label in enumerate(labels)]
    return lambda _land: Legend(stops, [(at, tr(label)) for at, label in ticks])


STYLES = {
    "ground": Style(
        marked("Ground cover"),
        _ground,
        _swatches([each.label for each in COVERS], [each.colour for each in COVERS]),
        follows_clock=True,
    ),
    "elevation": Style(marked("Elevation"), _elevation, _elevation_legend),
    "grey": Style(
        marked("Grey heights"),
        lambda canvas: GREYS.colour(canvas.heights, *_height_range(canvas.land)),
        _grey_legend,
    ),
    "slope": Style(
        marked("Slope"),
        _slope,
        lambda _land: Legend(list(_SLOPES.stops), [(0, "0°"), (0.5, "30°"), (1, "60°")]),
    ),
    "tiles": Style(
        marked("Tile types"), _tile_types, _swatches(TILE_LABELS.values(), TILE_COLOURS)
    ),
    "contours": Style(marked("Contours"), _contours, _contour_legend),
}
