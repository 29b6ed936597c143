"""The ways to draw the land, each with its legend."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from playground.core.arrays import Field, Picture
from playground.core.compiling import kernel
from playground.core.threads import in_bands
from playground.images import ramp
from playground.pipeline.land import LandStages
from playground.recipe.land import PLAIN_HEIGHT, TILE_TYPES
from playground.render import lines, scenery
from playground.render.canvas import Canvas
from playground.render.relief import DEEPEST, SEA, Gradient, Packed, flood, light, packed, unpacked
from playground.render.sun import AFTERNOON
from playground.terrain.cover import COVERS, weigh_cover

COVER_COLOURS = ("#e3d6a8", "#669c58", "#abb26e", "#8d867d", "#e4e8ee")
TILE_COLOURS = ("#ececf0", "#8a5f3c", "#e0d06e", "#58a86e", "#3f72c4")

_LAND = Gradient(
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
class View:
    colours: Callable[[Canvas], Packed]
    legend: Callable[[LandStages], Legend]
    follows_clock: bool = False
    """On the flat map, a view that is read against its legend keeps the afternoon's light."""

    def draw(self, canvas: Canvas) -> Picture:
        return unpacked(self.colours(canvas if self.follows_clock else _by_day(canvas)))


def _by_day(canvas: Canvas) -> Canvas:
    return canvas if canvas.hour == AFTERNOON else replace(canvas, hour=AFTERNOON)


def faint_land(canvas: Canvas) -> Picture:
    """A backdrop for things that stand on the land."""
    canvas = _by_day(canvas)
    ground = _FAINT_LAND.colour(canvas.heights, *_land_range(canvas.land))
    return unpacked(_finished(ground, canvas, sea=_FAINT_SEA))


def _finished(ground: Packed, canvas: Canvas, relief: float = 1, sea: Gradient = SEA) -> Packed:
    light(ground, canvas.heights, canvas.steepness * relief, canvas.sun)
    flood(ground, canvas.heights, canvas.apparent_level, canvas.rivers, sea)
    return ground


def bare_ground(canvas: Canvas) -> Packed:
    """Its cover, fields and roads, with no light and no water."""
    recipe = canvas.land.recipe
    levels = recipe.water.sea_level, recipe.cover
    weights = weigh_cover(canvas.heights, canvas.moisture, canvas.steepness, *levels)
    colours = ramp(COVER_COLOURS, np.linspace(0, 1, len(COVERS))).astype(np.float32)
    ground, viewport = np.empty(canvas.heights.shape, np.uint32), canvas.viewport
    in_bands(
        partial(_mix_rows, weights, colours, canvas.moisture, ground),
        viewport.rows,
        viewport.columns,
    )
    scenery.paint_flat_things(unpacked(ground), canvas)
    return ground


def lit_ground(canvas: Canvas) -> Packed:
    """The ground and the shadows on it, without the things that cast them."""
    ground = bare_ground(canvas)
    flood(ground, canvas.heights, canvas.apparent_level, canvas.rivers)
    light(ground, canvas.surface, canvas.steepness, canvas.sun, scenery.cast_shadows(canvas))
    return ground


def _ground(canvas: Canvas) -> Packed:
    ground = lit_ground(canvas)
    scenery.paint_standing_things(unpacked(ground), canvas)
    return ground


@kernel
def _mix_rows(
    weights: Field, colours: Field, moisture: Field, ground: Packed, first: int, stop: int
) -> None:
    """Blend the covers' colours. Grass goes on darkening where the ground is wetter still."""
    for row in range(first, stop):
        pixels, wetness = ground[row], moisture[row]
        sand, grass, straw = weights[0, row], weights[1, row], weights[2, row]
        rock, snow = weights[3, row], weights[4, row]
        for column in range(len(pixels)):
            pixels[column] = 0xFF000000
        for channel in range(3):
            shades, place = colours[:, channel], np.uint32(8 * channel)
            of_sand, of_grass, of_straw, of_rock, of_snow = shades
            for column in range(len(pixels)):
                lush = np.float32(1.15) - np.float32(0.22) * min(
                    max(wetness[column], np.float32(0)), np.float32(1.3)
                )
                green = grass[column] * of_grass * lush + straw[column] * of_straw
                bare = sand[column] * of_sand + rock[column] * of_rock + snow[column] * of_snow
                pixels[column] |= np.uint32(np.uint32(np.int32(green + bare)) << place)


def _land_range(land: LandStages) -> tuple[float, float]:
    """From the shore, or from the foot of plains that lie far above any sea."""
    sea_level, plains = land.recipe.water.sea_level, land.recipe.cover.plains
    low = max(sea_level, plains - _FAR_ABOVE_THE_SEA) if plains > PLAIN_HEIGHT else sea_level
    return low, max(plains + (1 - PLAIN_HEIGHT), low + 0.3)


def _elevation(canvas: Canvas) -> Packed:
    return _finished(_LAND.colour(canvas.heights, *_land_range(canvas.land)), canvas)


def _elevation_legend(land: LandStages) -> Legend:
    (shore, high), scale = _land_range(land), land.recipe.scale.height
    if shore > land.recipe.water.sea_level:
        return Legend(
            list(_LAND.stops), [(0, f"{shore * scale:,.0f}"), (1, f"{high * scale:,.0f} m")]
        )
    at_shore = DEEPEST / (high - shore + DEEPEST)
    sea = [(at_shore * (1 - at), colour) for at, colour in reversed(SEA.stops)]
    ground = [(at_shore + (1 - at_shore) * at, colour) for at, colour in _LAND.stops]
    low = (shore - DEEPEST) * scale
    ticks = [
        (0, f"{low:,.0f}"),
        (at_shore, f"sea {shore * scale:,.0f}"),
        (1, f"{high * scale:,.0f} m"),
    ]
    return Legend(sea + ground, ticks)


def _height_range(land: LandStages) -> tuple[float, float]:
    low = float(land.heights.min())
    return low, max(float(land.heights.max()), low + 1e-3)


def _grey_legend(land: LandStages) -> Legend:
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
    ground = _PAPER.colour(canvas.heights, *_land_range(canvas.land))
    lines.draw_contours(unpacked(ground), canvas)
    return _finished(ground, canvas, relief=0.2)


def _contour_legend(land: LandStages) -> Legend:
    interval = lines.contour_interval(land.recipe)
    return Legend(
        list(_PAPER.stops), [(0.5, f"a line every {interval:g} m, bold every {5 * interval:g} m")]
    )


def _swatches(names: tuple[str, ...], colours: tuple[str, ...]) -> Callable[[LandStages], Legend]:
    count = len(names)
    stops = [
        ((index + end) / count, colour) for index, colour in enumerate(colours) for end in (0, 1)
    ]
    return lambda _land: Legend(
        stops, [((index + 0.5) / count, name) for index, name in enumerate(names)]
    )


VIEWS = {
    "ground": View(_ground, _swatches(COVERS, COVER_COLOURS), follows_clock=True),
    "elevation": View(_elevation, _elevation_legend),
    "grey": View(
        lambda canvas: GREYS.colour(canvas.heights, *_height_range(canvas.land)), _grey_legend
    ),
    "slope": View(
        _slope, lambda _land: Legend(list(_SLOPES.stops), [(0, "0°"), (0.5, "30°"), (1, "60°")])
    ),
    "tiles": View(_tile_types, _swatches(TILE_TYPES, TILE_COLOURS)),
    "contours": View(_contours, _contour_legend),
}
