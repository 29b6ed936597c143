import numpy as np
import pytest
from scipy.ndimage import map_coordinates

import playground as pg


def by_rays(heights, row, column, eye=2, target=0, obstacles=0):
    """A ray of its own to every sample, looked at twice for each sample that it passes."""
    rows, columns = np.indices(heights.shape)
    steps = 2 * np.maximum(abs(rows - row), abs(columns - column))
    start, seen = heights[row, column] + eye, np.ones(heights.shape, bool)
    for step in range(2, steps.max() - 1):
        going = seen & (step <= steps - 2)
        along = step / steps[going]
        at = row + along * (rows[going] - row), column + along * (columns[going] - column)
        line = start + along * (heights[going] + target - start)
        seen[going] = map_coordinates(heights + obstacles, at, order=1) <= line
    return seen


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(8))
def test_agrees_with_brute_force_rays_on_rough_terrain(seed):
    heights = 40.0 * pg.diamond_square(257, seed=seed, roughness=0.55 + 0.02 * seed)[:200]
    row, column = np.random.default_rng(seed).integers((200, 257))
    eye, target = 2 + 6 * (seed % 4), seed % 3
    expected = by_rays(heights, row, column, eye, target)
    seen = pg.viewshed(heights, (3 * column, 3 * row), 3, eye, target)
    assert (seen == expected).mean() >= 0.98
    # Most of rough terrain is hidden, which would flatter the figure above.
    assert (seen & expected).sum() >= 0.9 * (seen | expected).sum()


@pytest.mark.parametrize("tilt", [(0, 0), (0.3, -0.7), (-2, 0.01)])
@pytest.mark.parametrize("observer", [(0, 0), (3, 500), (700, 349), (1024, 2)])
def test_sees_all_of_a_plane(tilt, observer):
    rows, columns = np.indices((600, 1025))
    assert pg.viewshed(100 + tilt[0] * rows + tilt[1] * columns, observer).all()


@pytest.mark.parametrize("turns", range(4))
def test_sees_a_wall_and_nothing_behind_it(turns):
    heights, observer = np.zeros((2, 101, 101))
    heights[:, 60], observer[30, 45] = 5, 1
    row, column = np.argwhere(np.rot90(observer, turns))[0]
    seen = np.rot90(pg.viewshed(np.rot90(heights, turns), (column, row)), -turns)
    assert seen[:, :59].all()
    assert seen[15:45, 60].all()
    assert not seen[:, 61:].any()


def test_range_is_a_circle_and_obstacles_block_without_lifting():
    flat, trees = np.zeros((2, 81, 81))
    distances = 2 * np.hypot(*(np.indices(flat.shape) - 40))
    assert (pg.viewshed(flat, (80, 80), 2, max_distance=51) == (distances <= 51)).all()
    trees[40], trees[50] = 10, 10
    seen = pg.viewshed(flat, (40, 45), obstacles=trees)
    assert not seen[:40].any()
    assert seen[42:49].all()
    assert pg.viewshed(flat, (40, 45), obstacles=trees, target_height=500)[:39].all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[0, np.nan]], (0, 0)), "NaN"),
        (([0, 1], (0, 0)), "2-D"),
        (([[0, 1]], (2, 0)), r"observer is \(2, 0\)"),
        (([[0, 1]], (0, 0, 0)), "observer"),
        (([[0, 1]], (0, 0), 0), "spacing"),
        (([[0, 1]], (0, 0), 1, -1), "eye_height"),
        (([[0, 1]], (0, 0), 1, 1, 0, None, [[0]]), "obstacles"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        pg.viewshed(*arguments)
