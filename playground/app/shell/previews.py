"""Small pictures of the masks and stamps in a recipe, for their controls."""

import base64
from functools import lru_cache

import numpy as np

from playground.core.images import encode_png
from playground.recipe.sections.heightmaps import unpack_stamp
from playground.recipe.sections.masks import density

_SIZE = 150


@lru_cache(maxsize=64)
def preview_url(text: str, control: str, invert: bool = False) -> str:
    """Stretched square. A mask is black wherever it allows, and a stamp white where it is high."""
    if not text:
        return ""
    shades = unpack_stamp(text).clip(0, 1) if control == "heights" else 1 - density(text, invert)
    rows, columns = ((2 * np.arange(_SIZE) + 1) * side // (2 * _SIZE) for side in shades.shape)
    png = encode_png((255 * shades[np.ix_(rows, columns)]).astype(np.uint8))
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
