"""Small pictures of ground that repeat without a seam."""

import numpy as np
from PIL import ImageColor

from playground.core.arrays import Picture
from playground.core.random import uniform_grid

_SIDE, _CONTRAST = 256, 0.06
# In cycles across the picture. Anything broader would show the repeats.
_BROADEST = 5


def grainy(colour: str, seed: int) -> Picture:
    """RGB with no alpha, which Unity would take for gloss. A Fourier transform makes it tile."""
    cycles = np.hypot(*np.meshgrid(*[np.fft.fftfreq(_SIDE, 1 / _SIDE)] * 2))
    strengths = cycles**2 / (cycles**2 + _BROADEST**2) ** 1.45
    noise = np.fft.ifft2(np.fft.fft2(uniform_grid(np.uint32(seed), _SIDE, _SIDE)) * strengths).real
    shades = 1 + _CONTRAST * noise[..., None] / noise.std()
    return np.asarray((shades * ImageColor.getrgb(colour)).round().clip(0, 255), np.uint8)
