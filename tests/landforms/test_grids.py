"""Landforms on every method, grid and symmetry, and at every detail."""

import numpy as np
import pytest
from scipy import ndimage

import playground as pg
from playground.core.cache import forget_stages
from playground.generators.landforms.windows import Window
from playground.landforms.kinds import KINDS
from tests.landforms.lands import PLAIN, STAMP, grid_of, height, on_plain, ring

BUILT_IN = [name for name, kind in KINDS.items() if kind.is_built_in and name != "mask"]
SMALL = pg.Recipe(layout={"columns": 8, "rows": 6}, terrain={"tile_size": 32})
GRIDS = {
    "classic": SMALL.with_changes({"terrain.method": "classic"}),
    "fractal": SMALL.with_changes({"terrain.method": "fractal", "terrain.base_size": 16}),
    "imported": pg.import_heightmap(pg.diamond_square(65), SMALL, metres_wide=500),
    "wrapped hexes": SMALL.with_changes({"layout.grid": "hex", "layout.wrap": True}),
    "one tile": SMALL.with_changes({"layout.columns": 1, "layout.rows": 1}),
}


def one(kind, **settings):
    return {"kind": kind, **({"heights": STAMP} if kind == "stamp" else {}), **settings}


@pytest.mark.exhaustive
@pytest.mark.parametrize("grid", GRIDS)
def test_every_kind_works_on_every_grid(grid):
    plain = pg.generate(GRIDS[grid]).heights_in_metres
    for kind in BUILT_IN:
        world = pg.generate(GRIDS[grid].with_changes({"landforms": [one(kind)]}))
        assert 0.2 < abs(world.heights_in_metres - plain).max() < 300, kind
        assert world.picture(60, box=(0, 0, 20, 20)).std() > 0


def test_the_result_does_not_depend_on_the_threads():
    recipe, found = pg.Recipe(landforms=list(map(one, BUILT_IN[::-1]))), []
    for threads in (1, 2):
        forget_stages()
        with pg.limit_threads(threads):
            found.append(pg.generate(recipe).heights)
    np.testing.assert_array_equal(*found)


@pytest.mark.parametrize("kind", ["volcano", "crater", "canyon"])
def test_one_across_a_wraps_join_is_the_same_as_one_in_the_middle(kind):
    def heights(x):
        place = {"path": [[x, 0], [x, 16]], "winding": 0} if kind == "canyon" else {"at": [x, 8]}
        return on_plain(one(kind, **place), layout__wrap=True).heights_in_metres[:, :-1]

    middle, across = heights(8), np.roll(heights(0), 512, axis=1)
    if kind == "canyon":  # Its walls' noise goes by the map.
        middle, across = middle.mean(axis=0) / 4, across.mean(axis=0) / 4
    assert abs(middle - across).max() < (1 if kind == "canyon" else 0.15)


@pytest.mark.parametrize("kind", ["dunes", "noise", "karst"])
def test_an_area_has_no_seam_at_the_join(kind):
    heights = on_plain(one(kind), layout__wrap=True).heights_in_metres[:, :-1]
    bends = abs(np.diff(np.roll(heights, 512, axis=1), 2, axis=1)).mean(axis=0)
    assert bends[508:514].max() < np.percentile(bends, 95)


@pytest.mark.parametrize(
    ("symmetry", "copies"),
    [("mirror", 2), ("rotational", 2), ("mirror-both", 4), ("rotational-3", 3)],
)
def test_each_has_its_twins_and_one_at_the_centre_is_not_doubled(symmetry, copies):
    symmetric = {"layout__symmetry": symmetry, "players__count": copies}
    world = on_plain(
        one("volcano", at=[11.5, 10.5], radius=70, height=40),
        one("mesa", radius=50, height=20, irregularity=0),
        one("dunes", height=3),
        **symmetric,
    )
    spots = np.vstack([ring(radius, (736, 672)) for radius in (10, 30, 90)])
    own, *twins = world.elevation(world.recipe.symmetry.images(spots))
    assert own.max() > PLAIN + 30
    assert abs(np.array(twins) - own).mean() < (0.3 if copies == 3 else 1e-3)
    assert PLAIN + 19 < height(world, (512, 512)) < PLAIN + 25


def sawtooth(heights, x, y):
    return heights + abs((x + y / 3) % 10 - 5)


@pytest.mark.parametrize("method", ["blended", "fractal"])
@pytest.mark.parametrize("size", [32, 64, 128])
def test_a_form_finer_than_the_working_grid_holds_at_every_detail(method, size, own_kinds):
    pg.landform(erosion=0)(sawtooth)
    small = {"layout__columns": 4, "layout__rows": 4, "terrain__method": method}
    world = on_plain({"kind": "sawtooth"}, terrain__tile_size=size, **small)
    assert abs(world.heights_in_metres - sawtooth(PLAIN, *grid_of(world))).max() < 0.02


@pytest.mark.parametrize("wrap", [False, True])
def test_a_close_view_has_the_crests_of_a_finer_map(wrap):
    def dunes(size):
        small = {"layout__columns": 4, "layout__rows": 4, "layout__wrap": wrap}
        return on_plain(one("dunes", size=30), terrain__tile_size=size, **small)

    near = dunes(32).pipeline.detail.relief((2, 100, 60, 140), pixel=0.2)
    fine, coarse = dunes(256).heights, dunes(32).heights
    assert near.spacing == 0.25
    rows, columns = np.indices(near.heights.shape) + np.array([near.top, near.left])[:, None, None]
    wanted = fine[rows, columns % 1024]
    enlarged = ndimage.map_coordinates(coarse, [rows / 8, columns % 1024 / 8])
    assert abs(near.heights - wanted).max() < abs(enlarged - wanted).max() / 4


def test_skipping_smooth_ground_loses_no_detail():
    landforms = on_plain(*map(one, ("canyon", "volcano", "mesa", "escarpment"))).pipeline.landforms
    whole = landforms._missed(2, Window.of(landforms.fine_detail))
    assert abs(whole).max() * 80 > 1
    assert abs(whole - landforms.fine_detail).max() * 80 < 0.05
