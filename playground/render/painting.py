"""Kernels that paint shapes over a picture."""

import math
from functools import partial

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Picture, Points, read_only
from playground.core.compiling import inlined, kernel
from playground.core.images import rgba
from playground.core.rasterising import Window, cover_strokes, paint_in_bands, polygon_span, window
from playground.render.sun import Sun
from playground.render.viewport import Viewport

_FURROW = 1.5
"""Metres from one to the next."""


def paint_polygons(
    picture: Picture, viewport: Viewport, polygons: Floats, colours: np.ndarray, furrows: float = 0
) -> None:
    """Fill each in its RGB colour, in order. Furrows show once the pixels are fine enough."""
    depth = furrows * min(max(_FURROW / viewport.pixel - 2, 0), 1)
    colours = np.broadcast_to(colours, (len(polygons), 3)).astype(np.float64)
    polygons, frame = read_only(polygons), np.array(viewport.frame)
    paint_in_bands(
        partial(_paint_polygons, picture, polygons, read_only(colours), frame, float(depth)),
        picture,
    )


def paint_strokes(
    picture: Picture, viewport: Viewport, strokes: Floats, colour: np.ndarray
) -> None:
    """One RGBA colour for all, which is no stronger where they overlap."""
    if len(strokes):
        cover = cover_strokes(np.zeros(picture.shape[:2], np.float32), strokes, viewport.frame)
        paint_cover(picture, cover, colour)


def paint_cover(picture: Picture, cover: Field, colour: np.ndarray) -> None:
    """An RGBA colour, at each pixel as strong as its cover."""
    cover = np.ascontiguousarray(cover, np.float32)
    paint_in_bands(partial(_paint_cover, picture, cover, colour.astype(np.float64)), picture)


def paint_figures(
    picture: Picture, viewport: Viewport, figures: Floats, shade: Field, sun: Sun
) -> None:
    """Trees and props from above. `_paint_figures` names the columns."""
    figures, frame = read_only(figures), np.array(viewport.frame)
    paint_in_bands(partial(_paint_figures, picture, figures, frame, shade, sun.uniforms), picture)


def draw_dots(
    picture: Picture, viewport: Viewport, points: Points, radius: float, colour: str
) -> None:
    """Discs of `radius` metres. A browser shows a picture of them far faster than its markers."""
    frame, channels = np.array(viewport.frame), rgba(colour).astype(np.float64)
    _paint_discs(picture, read_only(points), frame, radius / viewport.pixel, channels)


def lay_over(picture: Picture, top: Picture, where: Mask) -> None:
    _lay_over(picture, read_only(top), where)


@inlined
def blend(pixel: Picture, red: float, green: float, blue: float, cover: float) -> None:
    """Lay a colour over a pixel that may itself be see-through."""
    alpha = cover + pixel[3] * (1 / 255) * (1 - cover)
    share = cover / alpha
    pixel[0] += np.int32((min(red, 255) - pixel[0]) * share)
    pixel[1] += np.int32((min(green, 255) - pixel[1]) * share)
    pixel[2] += np.int32((min(blue, 255) - pixel[2]) * share)
    pixel[3] = np.int32(alpha * 255 + 0.5)


@kernel
def _lay_over(picture: Picture, top: Picture, where: Mask) -> None:
    for row in range(len(top)):
        for column in range(top.shape[1]):
            pixel = top[row, column]
            if pixel[3] and where[row, column]:
                red, green, blue = pixel[0] * 1.0, pixel[1] * 1.0, pixel[2] * 1.0
                blend(picture[row, column], red, green, blue, pixel[3] * (1 / 255))


@kernel
def _paint_cover(picture: Picture, cover: Field, colour: Floats, band: Window) -> None:
    red, green, blue, alpha = colour
    for row in range(band[0], band[1]):
        for column in range(cover.shape[1]):
            if cover[row, column] > 0:
                blend(picture[row, column], red, green, blue, cover[row, column] * alpha / 255)


@kernel
def _paint_discs(
    picture: Picture, points: Points, frame: Floats, radius: float, colour: Floats
) -> None:
    left, top, pixel_width, pixel_height = frame
    # A disc smaller than a pixel is drawn at that size and fainter, so density still reads true.
    drawn = max(radius, 0.6)
    opacity = max((radius / drawn) ** 2, 0.02) * colour[3] / 255
    for index in range(len(points)):
        x = (points[index, 0] - left) / pixel_width - 0.5
        y = (points[index, 1] - top) / pixel_height - 0.5
        reach = drawn + 0.5
        for row in range(max(math.ceil(y - reach), 0), min(int(y + reach) + 1, picture.shape[0])):
            first, stop = max(math.ceil(x - reach), 0), min(int(x + reach) + 1, picture.shape[1])
            for column in range(first, stop):
                cover = min(reach - math.sqrt((column - x) ** 2 + (row - y) ** 2), 1) * opacity
                if cover > 0:
                    blend(picture[row, column], colour[0], colour[1], colour[2], cover)


@kernel
def _paint_polygons(
    picture: Picture, polygons: Floats, colours: Floats, frame: Floats, furrows: float, band: Window
) -> None:
    left, top, across, down = frame
    for index in range(len(polygons)):
        polygon, (red, green, blue) = polygons[index], colours[index]
        run, rise = polygon[1, 0] - polygon[0, 0], polygon[1, 1] - polygon[0, 1]
        per_furrow = 1 / (_FURROW * math.sqrt(run * run + rise * rise) + 1e-300)
        first_row, stop_row, first, stop = window(polygon, 0.0, frame, band)
        for row in range(first_row, stop_row):
            y, end = top + (row + 0.5) * down, first
            while end < stop:
                start = end
                cover, end = polygon_span(polygon, 0.0, left, across, y, start, stop)
                for column in range(start, end if cover > 0 else start):
                    turns = ((left + (column + 0.5) * across) * rise - y * run) * per_furrow
                    tone = 1 + furrows * (4 * abs(turns - math.floor(turns) - 0.5) - 1)
                    blend(picture[row, column], red * tone, green * tone, blue * tone, cover)


@inlined
def _bearing(east: float, south: float) -> float:
    """A quick `atan2`, in turns. It is within 0.002 of the true one."""
    slope = (abs(south) - abs(east)) / (abs(south) + abs(east) + 1e-12)
    quarter = 0.125 + slope * (0.15625 - 0.03125 * slope * slope)
    return math.copysign(quarter if east > 0 else 0.5 - quarter, south)


@inlined
def _wave(turns: float) -> float:
    """Nearly the sine of an angle in turns."""
    across = 4 * abs(turns - 0.25 - math.floor(turns - 0.25) - 0.5) - 1
    return across * (1.5 - 0.5 * across * across)


@kernel
def _paint_figures(
    picture: Picture, figures: Floats, frame: Floats, shade: Field, sun: Field, band: Window
) -> None:
    left, top, across, down = frame
    toward, direct, ambient = sun[0], sun[1], sun[2]
    for index in range(len(figures)):
        x, y, radius, turn, lobes, ragged, swirl, pointed, rim, red, green, blue = figures[index]
        first_row, stop_row, first, stop = window(figures[index : index + 1], radius, frame, band)
        # One smaller than a pixel is drawn at that size and fainter, so density reads true.
        size = max(radius, 0.6 * across)
        opacity, is_near = (radius / size) ** 2, size > 4 * across
        for row in range(first_row, stop_row):
            south = (top + (row + 0.5) * down - y) / size
            for column in range(first, stop):
                east = (left + (column + 0.5) * across - x) / size
                out, lobe = math.sqrt(east * east + south * south), 0.0
                if is_near and lobes and out < 1.1:
                    lobe = _wave(lobes * _bearing(east, south) + (turn + swirl * out) / math.tau)
                cover = min(0.5 + (1 - ragged + ragged * lobe - out) * size / across, 1) * opacity
                if cover <= 0:
                    continue
                lean = 0.85 + pointed * (0.8 / (out + 0.05) - 0.85)
                up = pointed * 0.55 + (1 - pointed) * (1 - 0.5 * out * out)
                facing = lean * (east * toward[0] + south * toward[1]) + up * toward[2]
                facing = max(facing + 0.16 * lobe * out, 0) * (1 - shade[row, column])
                tone = 1 - rim * min(max(0.5 + (out - 0.74) * size / across, 0), 1)
                blend(
                    picture[row, column],
                    tone * red * (0.85 * ambient[0] + 1.3 * facing * direct[0]),
                    tone * green * (0.85 * ambient[1] + 1.3 * facing * direct[1]),
                    tone * blue * (0.85 * ambient[2] + 1.3 * facing * direct[2]),
                    cover,
                )
