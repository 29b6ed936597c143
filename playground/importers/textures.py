"""A picture as the text that a biome's or a cover's texture holds."""

from os import PathLike
from pathlib import Path

import numpy as np
from PIL import Image

from playground.core.decoders import read_samples
from playground.core.images import as_fractions
from playground.recipe.sections.embedded import pack_texture


def embed_texture(path: str | PathLike[str]) -> str:
    """A picture file as the text that a biome's `texture`, or one of `art.textures`, takes.

    It is stretched to a square of 512 pixels, and loses its alpha. It should tile.
    """
    samples = read_samples(Path(path))
    colours = samples[..., :3] if samples.shape[2] > 2 else samples[..., 0]
    if colours.dtype != np.uint8:
        # Floats hold light itself, and not the levels of a screen.
        gamma = 1 / 2.2 if colours.dtype.kind == "f" else 1
        shades = np.nan_to_num(as_fractions(colours)).clip(0, 1) ** gamma
        colours = (255 * shades).round().astype(np.uint8)
    return pack_texture(Image.fromarray(colours))
