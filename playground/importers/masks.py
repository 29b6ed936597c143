"""Pictures as masks: black means "place here", grey fewer, and white or transparent none."""

from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from playground.core import checks
from playground.core.arrays import Field
from playground.core.images import read_grey_and_alpha
from playground.recipe.sections.masks import pack


def read_mask(path: str | PathLike[str]) -> Field:
    """(1 − grey) × alpha of a PNG, JPEG, BMP or TIFF file, as float32 at full depth."""
    grey, alpha = read_grey_and_alpha(Path(path))
    return np.asarray((1 - grey) * alpha)


def embed_mask(picture: str | PathLike[str] | ArrayLike) -> str:
    """A picture file, or a mask from 0 to 1, as the text that a recipe's `forest.mask` takes."""
    if isinstance(picture, str | PathLike):
        grey, alpha = read_grey_and_alpha(Path(picture))
    else:
        grey = 1 - checks.mask("mask", picture)
        alpha = np.ones_like(grey)
    return pack(np.dstack([(255 * plane).round().astype(np.uint8) for plane in (grey, alpha)]))
