"""The part of the map that a picture shows, and fields resampled to its pixels."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

import numpy as np

from playground.core.arrays import Field, Floats, Packed, Picture, read_only
from playground.core.cancelling import checkpoint
from playground.core.compiling import inlined, kernel
from playground.core.rasterising import PixelGrid
from playground.core.resampling import magnified
from playground.core.shapes import Box
from playground.core.threads import in_bands

# Fixed-point steps between two samples.
_STEPS = 256


@dataclass(frozen=True)
class Viewport:
    """A rectangle in metres, cut into pixels."""

    left: float
    top: float
    right: float
    bottom: float
    columns: int
    rows: int

    @classmethod
    def whole(cls, extent: tuple[float, float], size: int) -> Self:
        """All of a map, `size` pixels along its longer side."""
        return cls.of((0, 0, *extent), size)

    @classmethod
    def of(cls, box: Box, size: int) -> Self:
        sides = box[2] - box[0], box[3] - box[1]
        columns, rows = (max(round(size * side / max(sides)), 1) for side in sides)
        return cls(*box, columns, rows)

    @property
    def box(self) -> Box:
        return self.left, self.top, self.right, self.bottom

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, self.columns

    def clear_picture(self) -> Picture:
        return np.zeros((*self.shape, 4), np.uint8)

    @property
    def frame(self) -> PixelGrid:
        return float(self.left), float(self.top), self.pixel, self.pixel_height

    @property
    def pixel(self) -> float:
        """A pixel's width in metres."""
        return (self.right - self.left) / self.columns

    @property
    def pixel_height(self) -> float:
        return (self.bottom - self.top) / self.rows

    def within(self, extent: tuple[float, float]) -> Self | None:
        """The part that lies on the map, with pixels of about the same size."""
        return self.inside((0, 0, *extent))

    def inside(self, box: Box) -> Self | None:
        left, right = max(self.left, box[0]), min(self.right, box[2])
        top, bottom = max(self.top, box[1]), min(self.bottom, box[3])
        if left >= right or top >= bottom:
            return None
        columns, rows = (right - left) / self.pixel, (bottom - top) / self.pixel_height
        return type(self)(left, top, right, bottom, math.ceil(columns), math.ceil(rows))

    def part(self, column: float, row: float, columns: int, rows: int) -> Self:
        """A rectangle of its pixels, which may run past its edges."""
        left, top = self.left + column * self.pixel, self.top + row * self.pixel_height
        right, bottom = left + columns * self.pixel, top + rows * self.pixel_height
        return type(self)(left, top, right, bottom, columns, rows)

    def draw_in_blocks(self, draw: Callable[[Self], Picture], side: int, margin: int) -> Picture:
        """A square of pixels at a time, each drawn with a margin that is then cut off."""
        picture = self.clear_picture()
        for top, left in product(range(0, self.rows, side), range(0, self.columns, side)):
            checkpoint()
            block = picture[top : top + side, left : left + side]
            rows, columns = (each + 2 * margin for each in block.shape[:2])
            drawn = draw(self.part(left - margin, top - margin, columns, rows))
            block[:] = drawn[margin:-margin, margin:-margin]
        return picture

    def measured_from(self, x: float, y: float) -> Self:
        """The same pixels, for a field whose first sample lies at this point."""
        return self.part(-x / self.pixel, -y / self.pixel_height, self.columns, self.rows)

    def moved(self, by: float) -> Self:
        """Shifted both east and south by this many metres."""
        return self.measured_from(-by, -by)

    def at_most(self, pixels: int) -> Self:
        """The same rectangle at a lower resolution, if it has more pixels than this."""
        shrink = min(math.sqrt(pixels / (self.columns * self.rows)), 1)
        return replace(
            self, columns=math.ceil(self.columns * shrink), rows=math.ceil(self.rows * shrink)
        )

    def pixel_centres(self) -> tuple[Floats, Floats]:
        """Each column's x and each row's y."""
        return (
            self.left + (np.arange(self.columns) + 0.5) * self.pixel,
            self.top + (np.arange(self.rows) + 0.5) * self.pixel_height,
        )


def resample(field: Field, spacing: float, viewport: Viewport) -> Field:
    """A field's value at each pixel."""
    x, y = viewport.pixel_centres()
    return magnified(field, x / spacing, y / spacing)


def resample_pixels(pixels: Packed, spacing: float, viewport: Viewport) -> Packed:
    """The same for RGBA at each sample, each channel mixed between the four samples round it."""
    x, y = (
        (at / spacing * _STEPS).clip(0, (samples - 1) * _STEPS - 1).astype(np.uint32)
        for at, samples in zip(viewport.pixel_centres(), pixels.shape[::-1], strict=True)
    )
    pixels, result = read_only(pixels), np.empty(viewport.shape, np.uint32)

    def band(first: int, stop: int) -> None:
        line = np.empty(pixels.shape[1], np.uint32)
        _mix_rows(pixels, x, y[first:stop], line, result[first:stop])

    in_bands(band, *viewport.shape)
    return result


@inlined
def _mixed(one: np.uint32, other: np.uint32, steps: np.uint32) -> np.uint32:
    """Two channels at a time, with room between them for their products."""
    alternate, eight, rest = np.uint32(0x00FF00FF), np.uint32(8), np.uint32(_STEPS - steps)
    even = np.uint32((one & alternate) * rest + (other & alternate) * steps)
    odd = np.uint32((one >> eight & alternate) * rest + (other >> eight & alternate) * steps)
    return np.uint32(even >> eight & alternate | odd & ~alternate)


@kernel
def _mix_rows(pixels: Packed, x: Packed, y: Packed, line: Packed, result: Packed) -> None:
    """Positions are in steps."""
    steps = np.uint32(_STEPS)
    first, stop = x[0] // steps, x[-1] // steps + np.uint32(2)
    for row in range(len(y)):
        north, south = pixels[y[row] // steps], pixels[y[row] // steps + np.uint32(1)]
        down, made = np.uint32(y[row] % steps), result[row]
        for column in range(first, stop):
            line[column] = _mixed(north[column], south[column], down)
        for column in range(len(x)):
            west = x[column] // steps
            made[column] = _mixed(
                line[west], line[west + np.uint32(1)], np.uint32(x[column] % steps)
            )
