"""The power spectrum of a set of points."""

import numpy as np

from playground.core.arrays import Floats, Points


def power_spectrum(points: Points, side: float, highest: int) -> Floats:
    """Power at each whole number of cycles across a square, from −highest to highest each way.

    Plain random points give about 1 everywhere. The centre, which only counts them, is set to 0.
    """
    cycles = np.arange(-highest, highest + 1)
    across, down = (np.exp(-2j * np.pi * np.outer(cycles, axis / side)) for axis in points.T)
    power = abs(down @ across.T) ** 2 / len(points)
    power[highest, highest] = 0
    return np.asarray(power)
