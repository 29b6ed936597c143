"""Areas of the working grid, laid over a picture with smooth edges."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from playground.core.arrays import Field, Floats, Mask, Picture, read_only
from playground.core.compiling import kernel
from playground.generators.terrain.smoothing import soften
from playground.render.canvas import Canvas
from playground.render.painting import blend


@dataclass(frozen=True)
class Tint:
    """Hatching tells an area apart without its colour."""

    colour: str
    fill: float = 0
    outline: float = 0
    hatch: int = 0
    """1 or −1, for the way that the stripes lean."""

    def paint(self, picture: Picture, canvas: Canvas, area: Mask, rounded: bool = True) -> None:
        """`area` is on the working grid's cells, or on its samples."""
        if not area.any():
            return
        ground, viewport = canvas.pipeline.surface.ground, canvas.viewport
        frame = np.array(viewport.frame) / ground.spacing
        frame[:2] -= 0.5 * (area.shape == ground.dry.shape)
        field = soften(area.astype(np.float32), False) if rounded else area.astype(np.float32)
        style = [*ImageColor.getrgb(self.colour), self.fill, self.outline, self.hatch]
        middles = frame[0] + (np.arange(picture.shape[1]) + 0.5) * frame[2]
        x = middles.clip(0, field.shape[1] - 1 - 1e-6)
        firsts = x.searchsorted(np.arange(field.shape[1]))
        _tint(picture, read_only(field), frame, x, firsts, np.array(style), canvas.line_width)


@kernel
def _tint(
    picture: Picture,
    field: Field,
    frame: Floats,
    places: Floats,
    firsts: NDArray[np.intp],
    style: Floats,
    width: float,
) -> None:
    """The edge lies where the field, between its values, passes one half.

    `places` has the x of each column of pixels, and `firsts` the first column in each cell.
    """
    _, top, across, down = frame
    red, green, blue, fill, outline, hatch = style
    last_row, pitch = field.shape[0] - 1, 5 * width
    for row in range(picture.shape[0]):
        y = min(max(top + (row + 0.5) * down, 0), last_row - 1e-6)
        north, south, y = field[int(y)], field[int(y) + 1], y - int(y)
        for at in range(int(places[0]), int(places[-1]) + 1):
            first, second, third, fourth = north[at], north[at + 1], south[at], south[at + 1]
            if first + second + third + fourth < 0.1:
                continue
            eastward = (second - first) * (1 - y) + (fourth - third) * y
            is_level, depth = first == second == third == fourth, (first - 0.5) / 1e-9
            for column in range(firsts[at], firsts[at + 1]):
                if not is_level:
                    x = places[column] - at
                    upper, lower = first + (second - first) * x, third + (fourth - third) * x
                    rise = math.sqrt(eastward**2 + (lower - upper) ** 2) * across
                    depth = (upper + (lower - upper) * y - 0.5) / (rise + 1e-9)
                cover = fill
                if hatch:
                    stripe = (column + hatch * row) / pitch
                    off_middle = abs(stripe - math.floor(stripe) - 0.5)
                    cover *= min(max((off_middle - 0.28) * pitch, 0.15), 1)
                cover = max(cover, outline * min(width + 0.5 - depth, 1)) * min(depth + 0.5, 1)
                if depth > -0.5 and cover > 0:
                    blend(picture[row, column], red, green, blue, cover)
