import numpy as np
import pytest

import playground as pg
from playground.core.random import Stream
from playground.recipe.sections.land import TILE_TYPES
from tests import twins

ONE_SET = {"terrain.schedule": [0]}


def plains(**changes):
    return pg.generate(pg.preset("classic-plains").with_changes(changes))


@pytest.mark.parametrize(
    ("changes", "expected"),
    [(ONE_SET, [0.598, 0.505, 0.402, 0.350, 0.320]), ({}, [0.686, 0.577, 0.423, 0.359, 0.319])],
)
def test_mean_heights_are_the_known_ones(changes, expected):
    worlds = [plains(seed=seed, **changes) for seed in range(12)]
    means = np.array([w.heights[:-1, :-1].reshape(16, 64, 16, 64).mean((1, 3)) for w in worlds])
    tiles = np.array([world.tiles for world in worlds])
    assert [means[tiles == kind].mean() for kind in range(5)] == pytest.approx(expected, abs=0.02)
    shares = np.bincount(tiles.ravel()) / tiles.size
    assert shares == pytest.approx([0.05, 0.05, 0.15, 0.70, 0.05], abs=0.025)


def test_each_set_equals_its_twin_and_keeps_the_smoothed_borders():
    small = {
        "terrain": {"tile_size": 16, "base_size": 16},
        "layout.columns": 4,
        "layout.rows": 3,
        "layout.weights.plain": 5,
    }
    first = plains(**small, **{"terrain.schedule": [4]})
    second = plains(**small, **{"terrain.schedule": [4, 0]})
    assert (first.heights == pg.smooth(plains(**small, **ONE_SET).heights, 1)).all()
    for (row, column), kind in np.ndenumerate(first.tiles):
        tile = np.s_[16 * row : 16 * row + 17, 16 * column : 16 * column + 17]
        numbers = getattr(first.recipe.terrain.types, TILE_TYPES[kind])
        key = twins.draw(first.recipe.seed, Stream.RELIEF, 1, row, column)
        expected = twins.classic_interior(first.heights[tile], numbers, key)
        np.testing.assert_allclose(second.heights[tile], expected, atol=1e-6)


def test_set_leaves_rim_and_corners_and_gives_borders_to_the_earlier_type():
    world = plains(**ONE_SET)
    heights, level = world.heights, np.float32(0.35)
    for fixed in (heights[[0, -1]], heights[:, [0, -1]], heights[::64, ::64]):
        assert (fixed == level).all()
    owners = np.minimum(world.tiles[1:], world.tiles[:-1])
    middles = heights[64:-1:64, 32::64] - level
    for kind, (_, numbers) in enumerate(world.recipe.terrain.types):
        offsets = middles[owners == kind] / numbers.border_factor
        assert (offsets >= numbers.border_low - 1e-6).all()
        assert (offsets <= numbers.border_high + 1e-6).all()


def test_basin_is_two_rings_round_a_plain_and_no_tiles_are_twins():
    world = pg.generate(pg.preset("classic-basin").with_changes(ONE_SET))
    rows, columns = np.indices((16, 16))
    ring = np.minimum.reduce([rows, columns, 15 - rows, 15 - columns])
    assert (world.tiles == np.choose(np.minimum(ring, 2), [0, 1, 3])).all()
    tiles = world.heights[:-1, :-1].reshape(16, 64, 16, 64).swapaxes(1, 2)
    detail = np.diff(tiles, n=2).reshape(256, -1)
    assert abs(np.corrcoef(detail) - np.eye(256)).max() < 0.5
    assert world.heights.max() > 1, "peaks are not clipped"


@pytest.mark.parametrize("method", ["classic", "fractal"])
class TestSliders:
    def heights(self, method, **changes):
        return plains(**{"terrain.method": method}, **ONE_SET, **changes).heights

    @pytest.mark.parametrize(
        ("path", "gentle", "rough"),
        [("terrain.roughness", 0.3, 0.7), ("terrain.amplitude", 0.5, 2), ("smoothing.range", 4, 0)],
    )
    def test_they_roughen_the_land(self, method, path, gentle, rough):
        gentle, rough = (self.heights(method, **{path: value}) for value in (gentle, rough))
        assert abs(np.diff(rough, 2)).mean() > 2 * abs(np.diff(gentle, 2)).mean()

    @pytest.mark.parametrize(("columns", "rows"), [(1, 1), (3, 17), (56, 5)])
    def test_more_detail_is_the_same_land(self, method, columns, rows):
        layout = {"layout.columns": columns, "layout.rows": rows}
        coarse, fine = (
            self.heights(method, **layout, terrain={"tile_size": n, "base_size": n})
            for n in (16, 64)
        )
        assert fine.shape == (64 * rows + 1, 64 * columns + 1)
        np.testing.assert_array_equal(fine[::4, ::4], coarse)
