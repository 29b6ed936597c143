"""Gradient noise at any position, for the land's broad shapes."""

import math

import numpy as np

from playground.core.compiling import inlined, subkernel
from playground.core.random import Key, draw


@inlined
def _corner(bits: Key, x: float, y: float) -> float:
    east, south = np.int32(bits & np.uint32(0xFFFF)), np.int32(bits >> np.uint32(16))
    return float((east - 32767.5) * x + (south - 32767.5) * y)


@inlined
def gradient_noise(key: Key, x: float, y: float) -> float:
    """Within about ± 1, changing over a distance of 1."""
    column, row = math.floor(x), math.floor(y)
    x, y, north, south = x - column, y - row, draw(key, row), draw(key, row + 1)
    across, down = x * x * (3 - 2 * x), y * y * (3 - 2 * y)
    above, below = _corner(draw(north, column), x, y), _corner(draw(south, column), x, y - 1)
    above += (_corner(draw(north, column + 1), x - 1, y) - above) * across
    below += (_corner(draw(south, column + 1), x - 1, y - 1) - below) * across
    return (above + (below - above) * down) * (1.8 / 32768)


@subkernel
def fractal(
    key: Key, x: float, y: float, widest: float, finest: float, persistence: float
) -> float:
    """Octaves of noise, with wavelengths from `widest` down to `finest`."""
    return finer_octaves(key, x, y, widest, (math.inf, finest), persistence)


@subkernel
def finer_octaves(
    key: Key, x: float, y: float, widest: float, wanted: tuple[float, float], persistence: float
) -> float:
    """Those of `fractal` that are shorter than one wavelength, and at least as long as another.

    Each is turned and shifted, so that their lattices do not coincide.
    """
    total, amplitude, octave, wavelength = 0.0, 1.0, 0, widest
    x, y = x / widest, y / widest
    while wavelength >= wanted[1]:
        x, y = 0.8 * x + 0.6 * y + 0.37, 0.8 * y - 0.6 * x + 0.61
        if wavelength < wanted[0]:
            total += amplitude * gradient_noise(draw(key, octave), x, y)
        x, y, amplitude = 2 * x, 2 * y, amplitude * persistence
        octave, wavelength = octave + 1, wavelength / 2
    return total
