"""A heightmap inside a recipe: every level kept, compressed, in base64."""

import base64
import struct
import zlib
from functools import lru_cache
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from playground.core import arrays
from playground.core.checks import MAX_SAMPLES
from playground.recipe.parameters import HEIGHT_UNIT, Section, parameter, readable

MAX_CHARACTERS, MAX_STAMP_CHARACTERS = 250_000_000, 1_000_000
# Rows, columns and bytes a sample.
_HEADER = struct.Struct("<IIB")


def _levels(heights: arrays.Field) -> NDArray[np.uint16]:
    return np.asarray((heights.clip(0, 1) * np.float32(65535)).round(), "<u2")


def rounded_to_16_bits(heights: arrays.Field) -> arrays.Field:
    """For heights from 0 to 1, which `pack` then stores in two bytes each."""
    return np.asarray(_levels(heights) / np.float32(65535), np.float32)


def pack(heights: arrays.Field) -> str:
    """Delta-encodes the samples and splits them into byte planes, which compresses best."""
    numbers: np.ndarray = _levels(heights)
    if not (numbers / np.float32(65535) == heights).all():
        numbers = heights.astype("<f4").view("<u4")
    steps = np.diff(numbers.ravel(), prepend=numbers.dtype.type(0))
    planes = steps.view(np.uint8).reshape(-1, numbers.itemsize).T.tobytes()
    header = _HEADER.pack(*heights.shape, numbers.itemsize)
    return base64.b64encode(header + zlib.compress(planes, 1)).decode()


def _unpacked(text: str) -> arrays.Field:
    """Raises `ValueError` if the text is not a packed heightmap."""
    try:
        content = base64.b64decode(text, validate=True)
        rows, columns, size = _HEADER.unpack_from(content)
        if not (0 < rows * columns <= MAX_SAMPLES and size in (2, 4)):
            raise ValueError("the wrong size")
        inflater = zlib.decompressobj()
        planes = inflater.decompress(content[_HEADER.size :], rows * columns * size + 1)
    except (struct.error, zlib.error) as error:
        raise ValueError("not a heightmap") from error
    steps = (
        np.frombuffer(planes, np.uint8).reshape(size, rows * columns).T.ravel().view(f"<u{size}")
    )
    numbers = steps.cumsum(dtype=steps.dtype).reshape(rows, columns)
    heights = numbers / np.float32(65535) if size == 2 else numbers.view("<f4")
    if not (inflater.eof and np.isfinite(heights).all()):
        raise ValueError("damaged")
    return arrays.read_only(heights)


unpack = lru_cache(maxsize=1)(_unpacked)
unpack_stamp = lru_cache(maxsize=16)(_unpacked)
"""With a cache of its own, since stamps are many and small."""


Stamp = Annotated[str, Field(max_length=MAX_STAMP_CHARACTERS), readable(unpack_stamp)]


class Replaced(Section):
    """A value that an import changed. Older imports also name a layer of props, and its field."""

    prop: str = ""
    path: str
    before: int | float | str
    after: int | float | str


class Heightmap(Section):
    data: Annotated[str, Field(max_length=MAX_CHARACTERS), readable(unpack)] = parameter(
        "",
        "Heightmap",
        "Your own land, stretched over the map.",
        allowed="empty, or the text that import_heightmap gives",
        drawn=True,
    )
    lowest: float = parameter(
        0.29,
        "Lowest ground",
        "The height of the heightmap's lowest sample.",
        unit=HEIGHT_UNIT,
        low=-10,
        high=10,
        step=0.005,
        slider_low=0,
        slider_high=1,
    )
    highest: float = parameter(
        0.9,
        "Highest ground",
        "The height of the heightmap's highest sample.",
        unit=HEIGHT_UNIT,
        low=-10,
        high=10,
        step=0.005,
        slider_low=0,
        slider_high=2,
    )
    replaced: tuple[Replaced, ...] = parameter(
        (),
        "Replaced by the import",
        "The values that were changed to suit the land. The next import starts from the old ones.",
        allowed="the list that import_heightmap gives",
        count=(0, 200),
        drawn=True,
        when=lambda _recipe: False,
    )
