import numpy as np
import pyflwdir
import pytest
from scipy import ndimage
from scipy.spatial import KDTree

import playground as pg
from playground.generators.terrain.drainage import drain

WORLDS = [
    *(pg.Recipe(seed=seed) for seed in range(4)),
    pg.Recipe(layout={"pattern": "basin"}),
    pg.Recipe(layout={"pattern": "weighted"}, water={"rivers": 1, "lakes": 1}),
    pg.Recipe(layout={"grid": "hex", "wrap": True, "weights": {"lowland": 5}}),
    pg.Recipe(terrain={"method": "fractal"}),
    pg.Recipe(terrain={"method": "classic"}),
    pg.preset("alpine"),
]
worlds = pytest.mark.parametrize("recipe", WORLDS, ids=range(len(WORLDS)))


def rough_land(seed):
    """Some of it negative, and some in steps, which makes flats and ties."""
    heights = pg.diamond_square(129, seed=seed, roughness=0.4 + seed % 5 / 8)[: 20 + 9 * seed] - 0.5
    return (heights * 16).round() if seed % 2 else heights


@pytest.mark.parametrize("seed", range(10))
def test_filling_and_flow_equal_pyflwdirs(seed):
    heights = rough_land(seed)
    drainage = drain(heights)
    # pyflwdir adds each depth back on, which rounds.
    expected, _ = pyflwdir.dem.fill_depressions(heights.astype(float))
    np.testing.assert_allclose(drainage.filled, expected, rtol=0, atol=1e-12)
    network = pyflwdir.FlwdirRaster(drainage.receivers.copy(), heights.shape, "d8")
    assert (drainage.flow == network.upstream_area().ravel()).all()

    turn, receivers = np.argsort(drainage.order), drainage.receivers
    assert (turn[receivers] <= turn).all()
    assert (drainage.filled.flat[receivers] <= drainage.filled.ravel()).all()
    steps = np.array(np.unravel_index(receivers, heights.shape)) - np.indices(
        heights.shape
    ).reshape(2, -1)
    assert abs(steps).max() == 1


@pytest.mark.parametrize("seed", range(4))
def test_wrapped_filling_equals_the_middle_of_many_copies(seed):
    heights = rough_land(seed)[:, :40]
    expected, _ = pyflwdir.dem.fill_depressions(np.tile(heights.astype(float), 9))
    np.testing.assert_allclose(drain(heights, wrap=True).filled, expected[:, 160:200], atol=1e-12)


@pytest.mark.exhaustive
@worlds
def test_rivers_widen_and_run_downhill_in_water_to_a_lake_the_sea_or_the_rim(recipe):
    world = pg.generate(recipe)
    width, height = recipe.extent
    period = (width if recipe.layout.wrap else np.inf, np.inf)
    courses = [
        river.points % period if recipe.layout.wrap else river.points for river in world.rivers
    ]
    assert courses
    for number, (river, points) in enumerate(zip(world.rivers, courses, strict=True)):
        assert (np.diff(river.levels) <= 0).all()
        assert (np.diff(river.widths) >= -1e-9).all()
        on_map = ((points >= 0) & (points <= (width, height))).all(axis=1)
        assert on_map.all()
        columns, rows = (points / world.spacing).round().astype(int).T
        assert world.water[rows, columns].all()
        bed = world.elevation(points) / world.height_scale
        assert np.quantile(bed - river.levels, 0.9) < 0.001

        x, y = points[-1]
        at_rim = y in (0, height) or (x in (0, width) and not recipe.layout.wrap)
        in_still_water = world.pipeline.land.waters.wet[round(y / 4), round(x / 4)]
        others = KDTree(
            np.concatenate([np.full((1, 2), 1e9), *courses[:number], *courses[number + 1 :]])
        )
        assert at_rim or in_still_water or others.query((x, y))[0] < 3


@pytest.mark.parametrize("seed", range(4))
def test_rivers_meander_and_favour_no_bearing(seed):
    rivers = pg.generate(pg.Recipe(seed=seed, layout={"columns": 32, "rows": 32})).rivers
    steps = np.concatenate([np.diff(river.points, axis=0) for river in rivers])
    off_grid = abs((np.degrees(np.arctan2(*steps.T)) + 22.5) % 45 - 22.5)
    # Evenly spread bearings would put a fifth this near a multiple of 45°; the raw grid, all.
    assert (off_grid < 4.5).mean() < 0.3
    for river in rivers:
        turns = np.unwrap(np.arctan2(*np.diff(river.points, axis=0).T))
        for start in range(0, len(turns) - 40, 10):
            is_flat = river.levels[start] - river.levels[start + 40] < 0.01
            assert not is_flat or np.ptp(turns[start : start + 40]) > np.radians(20)


@worlds
def test_each_lake_is_level_above_the_sea_and_held_by_its_shore(recipe):
    waters = pg.generate(recipe).pipeline.land.waters
    sea = np.float32(recipe.water.sea_level)
    assert (waters.heights[waters.wet] < waters.level[waters.wet]).all()
    lakes, count = ndimage.label(waters.level > sea)
    for number in range(1, count + 1):
        lake = lakes == number
        shore = ndimage.binary_dilation(lake) & ~waters.wet
        assert np.ptp(waters.level[lake]) < 1e-3
        assert (waters.heights[shore] >= waters.level[lake].min() - 1e-3).all()


def test_the_sliders_give_more_water_or_none():
    def made(amount):
        return pg.generate(
            pg.preset("alpine").with_changes({"water": {"rivers": amount, "lakes": amount}})
        )

    none, some, many = map(made, (0, 0.5, 1))
    assert 0 == len(none.rivers) < len(some.rivers) < len(many.rivers)
    lakes = [
        (world.pipeline.land.waters.level > world.pipeline.land.waters.level.min()).sum()
        for world in (none, some, many)
    ]
    assert 0 == lakes[0] < lakes[1] < lakes[2]


def test_a_closed_basin_holds_lakes_but_stays_a_plain():
    world = pg.generate(pg.Recipe(layout={"pattern": "basin"}))
    floor = np.s_[192:-192, 192:-192]
    assert 0.02 < world.water[floor].mean() < 0.25
    assert np.median(world.heights[floor]) == pytest.approx(0.37, abs=0.03)


@worlds
def test_full_detail_water_agrees_with_the_working_grid(recipe):
    world = pg.generate(recipe)
    assert world.water[::4, ::4][world.pipeline.land.waters.wet].all()
    cells = ndimage.maximum_filter(world.water, 5)[2::4, 2::4]
    assert not (cells & world.ground.dry).any()
