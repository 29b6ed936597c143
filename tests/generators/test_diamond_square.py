import numpy as np
import pytest

import playground as pg
from tests import twins


@pytest.mark.parametrize("size", [2, 3, 5, 33, 65])
def test_equals_the_textbook_method(size):
    heights = pg.diamond_square(size, seed=size, roughness=0.6, amplitude=0.7)
    assert heights.dtype == np.float32
    np.testing.assert_allclose(heights, twins.diamond_square(size, size, 0.6, 0.7), atol=2e-6)


def test_bands_leave_no_trace():
    fine = pg.diamond_square(2049, seed=3, roughness=1)
    centres = fine[1::2, 1::2]
    corners = fine[:-1:2, :-1:2] + fine[2::2, :-1:2] + fine[:-1:2, 2::2] + fine[2::2, 2::2]
    between = fine[2:-1:2, :-1:2] + fine[2:-1:2, 2::2] + centres[1:] + centres[:-1]
    for offsets in (centres - corners / 4, fine[2:-1:2, 1::2] - between / 4):
        assert abs(offsets).max() <= 1.0001
        assert offsets.std(axis=1) == pytest.approx(3**-0.5, abs=0.05)


@pytest.mark.parametrize(
    ("arguments", "culprit"),
    [
        ({"size": 1024}, "size is 1024"),
        ({"size": 2**20 + 1}, "up to 8193"),
        ({"size": 9, "seed": 1.5}, "seed is 1.5"),
        ({"size": 9, "roughness": float("nan")}, "roughness is nan"),
    ],
)
def test_bad_arguments_are_named(arguments, culprit):
    with pytest.raises(ValueError, match=culprit):
        pg.diamond_square(**arguments)
