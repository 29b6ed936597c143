import numpy as np
import pytest
from scipy.ndimage import uniform_filter

import playground as pg


@pytest.mark.parametrize("shape", [(1, 1), (1, 9), (8, 1), (37, 54), (700, 1025)])
@pytest.mark.parametrize("reach", [0, 1, 4, 32, 100])
def test_equals_scipy(shape, reach):
    heights = np.random.default_rng(reach).random(shape, np.float32)
    expected = uniform_filter(heights.astype(float), 2 * reach + 1, mode="nearest")
    np.testing.assert_allclose(pg.smooth(heights, reach), expected, rtol=1e-6, atol=1e-10)


def test_takes_any_layout_and_leaves_its_input_alone():
    heights = np.random.default_rng(0).integers(0, 100, (40, 60))
    before = heights.copy()
    expected = uniform_filter(heights.T[::2].astype(float), 5, mode="nearest")
    np.testing.assert_allclose(pg.smooth(heights.T[::2], 2), expected, rtol=1e-6)
    assert (heights == before).all()
    single = heights.astype(np.float32)
    assert not np.shares_memory(pg.smooth(single, 0), single)


@pytest.mark.parametrize("row", [0, 127, 128, 599])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_refuses_samples_that_are_not_finite(row, bad):
    heights = np.zeros((600, 1100), np.float32)
    heights[row, 7] = bad
    with pytest.raises(ValueError, match="NaN or infinity"):
        pg.smooth(heights, 1)


@pytest.mark.parametrize(
    ("heights", "reach", "culprit"),
    [([1, 2], 1, "2-D"), ([[]], 1, "at least one"), ([["a"]], 1, "numbers"), ([[1]], -1, "range")],
)
def test_bad_arguments_are_named(heights, reach, culprit):
    with pytest.raises(ValueError, match=culprit):
        pg.smooth(heights, reach)
