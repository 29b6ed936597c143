"""A heightmap as the text that a stamp holds."""

from os import PathLike
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from playground.core import checks
from playground.core.progress import announced
from playground.importers.elevation.files import RawLayout
from playground.importers.elevation.land import read_land
from playground.importers.elevation.reading import Encoding
from playground.recipe.sections.heightmaps import pack, rounded_to_16_bits

MAX_SIDE = 513
"""So that a link can hold a few."""


@announced("Reading the heightmap")
def embed_heights(
    source: str | PathLike[str] | ArrayLike,
    *,
    width: int | None = None,
    depth: int | None = None,
    byte_order: Literal["little", "big"] = "little",
    flip: bool | None = None,
    fill_no_data: bool = False,
    encoding: Encoding | None = None,
) -> str:
    """An elevation file, an export or an array, as the text that a stamp's `heights` takes.

    It is stretched from 0 to 1, and reduced to at most 513 samples a side. The terraces of an 8-bit
    file are smoothed. The options are as for `read_heightmap`.
    """
    if isinstance(source, str | PathLike):
        layout = RawLayout(width, depth, byte_order)
        land = read_land(Path(source), layout, flip, fill_no_data, encoding)
        land = land.smoothed() if land.terrace_notes else land
        heights, size = land.heights, land.dimensions.size
    else:
        heights, size = checks.finite_grid("heights", source)[:: -1 if flip else 1], None
    lowest, highest = float(heights.min()), float(heights.max())
    heights = ((heights - np.float64(lowest)) / (highest - lowest or 1)).astype(np.float32)
    # The samples of a real place need not be square.
    sides = np.array(size or np.subtract(heights.shape[::-1], 1).clip(1), np.float64)
    intervals = max(min(max(heights.shape), MAX_SIDE) - 1, 1)
    columns, rows = (sides / sides.max() * intervals).round().clip(1).astype(int) + 1
    resized = Image.fromarray(heights).resize((columns, rows), Image.Resampling.BILINEAR)
    return pack(rounded_to_16_bits(np.asarray(resized)))
