import numpy as np
import pytest
from scipy.interpolate import CubicHermiteSpline

from playground.core.resampling import magnified, resampled


def catmull_rom(values, at):
    """Down the first axis. The edge's value is repeated beyond it."""
    padded = np.pad(values, ((3, 3), (0, 0)), "edge")
    knots = np.arange(len(padded)) - 3
    return CubicHermiteSpline(knots, padded, np.gradient(padded, axis=0))(at)


@pytest.mark.parametrize("resample", [resampled, magnified])
@pytest.mark.parametrize("shape", [(1, 7), (9, 13), (700, 450)], ids=str)
def test_it_is_a_catmull_rom_spline(resample, shape):
    field = np.random.default_rng(1).random((40, 60), np.float32)
    y, x = np.linspace(-0.8, 39.5, shape[0]), np.linspace(11.3, 59.9, shape[1])
    expected = catmull_rom(catmull_rom(field, y).T, x).T
    assert resample(field, x, y) == pytest.approx(expected, abs=1e-5)
