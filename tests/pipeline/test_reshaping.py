"""A user's own step in the pipeline."""

import json
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import playground as pg
from tests.digests import world_digest

SMALL = pg.Recipe(layout={"columns": 8, "rows": 6}, terrain={"tile_size": 32})
METHODS = {
    **{
        name: SMALL.with_changes({"terrain.method": name})
        for name in ("blended", "classic", "fractal")
    },
    "imported": pg.import_heightmap(pg.diamond_square(65), SMALL),
}


def strait(heights, spacing):
    """Sea from 200 to 300 m east."""
    x = np.arange(heights.shape[1]) * spacing
    heights[:, abs(x - 250) < 50] = 0.1
    return heights


@pytest.mark.parametrize("method", METHODS)
def test_all_follows_the_new_land_and_the_plain_world_is_untouched(method):
    recipe = METHODS[method].with_changes({"water.sea_level": 0.25})
    plain = world_digest(pg.generate(recipe))
    assert world_digest(pg.generate(recipe, reshape=lambda heights, _: heights)) == plain
    world = pg.generate(recipe, reshape=strait)
    assert all(world.at(250, y).under_water for y in range(0, 380, 20))
    assert (abs(np.vstack([world.trees, world.houses, world.starts])[:, 0] - 250) > 35).all()
    assert world.route((100, 200), (400, 200)) is None
    assert world_digest(pg.generate(recipe)) == plain


def test_no_result_is_stale():
    def raised(heights, spacing):
        spacings.append(spacing)
        return heights + rise

    spacings, rise = [], 0.1
    lower = pg.generate(SMALL, reshape=raised).heights.mean()
    rise = 0.3
    assert pg.generate(SMALL, reshape=raised).heights.mean() == pytest.approx(lower + 0.2, abs=0.02)
    spacings.clear()
    pg.sweep(SMALL, [1], {"scale.tile_width": [32, 64]}, "terrain.highest", reshape=raised)
    assert sorted(spacings) == [2, 4]


def test_a_wrapped_map_still_joins():
    def tilted(heights, spacing):
        return heights + np.linspace(0, 0.3, heights.shape[1])

    heights = pg.generate(SMALL.with_changes({"layout.wrap": True}), reshape=tilted).heights
    np.testing.assert_array_equal(heights[:, 0], heights[:, -1])


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda heights, _: None, "The result of <lambda> has shape"),
        (lambda heights, _: heights[1:], "must keep the shape"),
        (lambda heights, _: heights * np.nan, "NaN or infinity"),
        ("terraces", "reshape is 'terraces', but must be a function"),
    ],
)
def test_a_bad_function_is_named(function, message):
    with pytest.raises(ValueError, match=message):
        pg.generate(SMALL, reshape=function).heights  # noqa: B018


def test_sweeps_searches_and_galleries_use_it():
    worlds = (pg.generate(SMALL.with_changes({"seed": seed}), reshape=strait) for seed in range(3))
    expected = [world.pipeline.land.waters.share for world in worlds]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        table = pg.sweep(SMALL, range(3), None, "terrain.water_share", pool, reshape=strait)
    assert table["terrain.water_share"].tolist() == expected
    found = pg.search(SMALL, "terrain.water_share > 0", 3, reshape=strait)
    assert found["terrain.water_share"].tolist() == expected
    assert (pg.gallery(SMALL, [1], reshape=strait).picture != pg.gallery(SMALL, [1]).picture).any()


def test_an_export_has_the_new_land_and_says_that_its_recipe_is_not_enough(tmp_path):
    with pytest.warns(UserWarning, match=r"reshaped by strait\(\), so its recipe alone will not"):
        pg.export(pg.generate(SMALL, reshape=strait), "data", tmp_path, tile_size=16)
    assert np.load(tmp_path / "world.npz")["water"][:, 250 // 4].all()
    assert "recipe alone" in (tmp_path / "README.txt").read_text()
    assert "recipe alone" in json.loads((tmp_path / "manifest.json").read_text())["notes"][0]
