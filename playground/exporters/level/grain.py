"""Small pictures of ground that repeat without a seam."""

import numpy as np
from PIL import ImageColor

from playground.core.arrays import Floats, Picture
from playground.core.random import uniform_grid

_SIDE = 256
# In cycles across the picture. Anything broader would show the repeats.
_BROADEST = 5


def grain(seed: int) -> Floats:
    """Noise of all sizes, with a mean of 0 and a deviation of 1. A Fourier transform wraps it."""
    cycles = np.hypot(*np.meshgrid(*[np.fft.fftfreq(_SIDE, 1 / _SIDE)] * 2))
    strengths = cycles**2 / (cycles**2 + _BROADEST**2) ** 1.45
    noise = np.fft.ifft2(np.fft.fft2(uniform_grid(np.uint32(seed), _SIDE, _SIDE)) * strengths).real
    return np.asarray(noise / noise.std())


def grainy(colour: str, seed: int, strength: float = 0.06) -> Picture:
    """RGB with no alpha, which Unity would take for gloss."""
    shades = 1 + strength * grain(seed)[..., None]
    return np.asarray((shades * ImageColor.getrgb(colour)).round().clip(0, 255), np.uint8)
