"""Points drawn into a picture, which a browser shows ten times as fast as it draws markers."""

import math

import numpy as np
from PIL import ImageColor

from playground.core.arrays import Floats, Picture, Points, read_only
from playground.core.compiling import kernel
from playground.render.painting import blend
from playground.render.viewport import Viewport


def draw_dots(
    picture: Picture, viewport: Viewport, points: Points, radius: float, colour: str
) -> None:
    """Paint a smooth disc of `radius` metres over the picture at each point."""
    frame = np.array(viewport.frame)
    channels = np.array(ImageColor.getcolor(colour, "RGBA"), np.float64)
    _paint_discs(picture, read_only(points), frame, radius / viewport.pixel, channels)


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
