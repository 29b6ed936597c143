"""Blob tiles: the 47 ways in which a square can join its eight neighbours.

A mask has a bit for each neighbour of the same type, clockwise from the north, as Tiled has them.
"""

from functools import cache

import numpy as np
from PIL import Image, ImageFilter

from playground.core.arrays import Indices

# Rows down and columns across.
_NEIGHBOURS = (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)
_CORNERS = 0b10101010
# As a share of a tile's side: how far an edge stands back from a neighbour of another type.
_INSET = 1 / 8


def _without_lone_corners(masks: np.ndarray) -> np.ndarray:
    """A corner counts only between two edges."""
    return np.asarray(masks & (~_CORNERS | masks << 1 & (masks >> 1 | masks << 7)))


MASKS: list[int] = np.unique(_without_lone_corners(np.arange(256)))[::-1].tolist()
"""The first is joined to all eight neighbours."""


def blob_numbers(types: Indices, wrap: bool) -> Indices:
    """Each tile's place among `MASKS`. A tile at the map's edge is taken to continue beyond it."""
    around = np.pad(types, ((1, 1), (0, 0)), "edge")
    around = np.pad(around, ((0, 0), (1, 1)), "wrap" if wrap else "edge")
    masks = np.zeros(types.shape, np.int32)
    for bit, step in enumerate(_NEIGHBOURS):
        masks |= (np.roll(around, np.negative(step), (0, 1))[1:-1, 1:-1] == types) << bit
    return (len(MASKS) - 1 - np.searchsorted(MASKS[::-1], _without_lone_corners(masks))).astype(
        np.int32
    )


def wang_id(mask: int) -> list[int]:
    return [mask >> bit & 1 for bit in range(8)]


@cache
def blob_shape(mask: int, side: int) -> Image.Image:
    """White inside. Blurring it and cutting it at half rounds its corners."""
    cells, inset = np.full((3, 3), 255, np.uint8), round(_INSET * side)
    for is_joined, (row, column) in zip(wang_id(mask), _NEIGHBOURS, strict=True):
        cells[1 + row, 1 + column] *= is_joined
    bands = inset, side - 2 * inset, inset
    blurred = Image.fromarray(cells.repeat(bands, 0).repeat(bands, 1)).filter(
        ImageFilter.GaussianBlur(0.6 * inset)
    )
    return blurred.point(lambda level: 255 * (level > 127))
