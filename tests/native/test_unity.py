"""The component for Unity, run in Mono on a stand-in for the engine."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import playground as pg
from playground.exporters.content.models import ModelNames
from playground.scene.kinds import endless_things
from tests.endless.places import ENDLESS, on_a_river, place_of
from tests.exporters.readers import compile_all, program, run
from tests.native.library import own_library

pytestmark = pytest.mark.slow

HERE = Path(__file__).parent
# With this seed there is only sea at home.
LAND = pg.Endless(ENDLESS.with_changes({"seed": 2}))


@pytest.fixture(scope="module")
def found(folder):
    assets = folder / "unity" / "EndlessLand"
    for source in (HERE / "hosts/UnityPlayer.cs", HERE.parent / "exporters/UnityStandIn.cs"):
        shutil.copy(source, assets)
    shutil.copy(own_library(folder), assets)
    compile_all(assets, "-out:game.exe", "-recurse:Dungeon/*.cs")
    return json.loads(
        run(assets, program("mono"), "game.exe", *map(str, on_a_river(LAND) - (8 * 256, 0)))
    )


def test_the_target_lands_on_dry_land_and_stays_near_the_origin_as_it_travels(found):
    (x, y, height), home = found["start"], np.reshape(LAND.checked_box(None), (2, 2)).mean(axis=0)
    assert LAND.chunk(*place_of(home)).water.all()
    chunk, sample = LAND.chunk(*place_of((x, y))), (int(y % 256), int(x % 256))
    assert not chunk.water[sample]
    assert height == pytest.approx(chunk.heights[sample] + 2, abs=1)
    assert found["end"][:2] == pytest.approx(on_a_river(LAND), abs=0.01)
    assert abs(found["x"]) < 5 * 256


def test_a_seed_gives_python_s_dungeon(found):
    assert found["tiles_of_9"] == LAND.dungeon(9).plan().tiles.ravel().tolist()


def test_terrains_that_are_left_behind_go(found):
    assert max(abs(tile["ground"][40][0] - found["end"][0]) for tile in found["tiles"]) < 3 * 256
    assert found["left"] == 0


def test_each_terrain_has_its_chunk_s_ground_trees_and_water(found):
    assert sum(len(tile["trees"]) for tile in found["tiles"]) > 100
    assert any(tile["water"] for tile in found["tiles"])
    for tile in found["tiles"]:
        chunk = LAND.chunk(*place_of(tile["ground"][40][:2]))
        ground, trees, water = (
            np.reshape(tile[name], (-1, 3)) - (*chunk.box[:2], 0)
            for name in ("ground", "trees", "water")
        )
        samples = tuple(ground.T[1::-1].astype(int))
        np.testing.assert_allclose(ground[:, 2], chunk.heights[samples], atol=1e-3)
        count, wanted = len(chunk.trees.points), chunk.trees.points - chunk.box[:2]
        np.testing.assert_allclose(trees[:count, :2], wanted, atol=1e-3)
        (_, own), *_ = endless_things(chunk)
        assert tile["kinds"][:count] == ModelNames(own.looks).worn_by(own).tolist()
        samples = tuple(water.T[1::-1].astype(int))
        is_above = water[:, 2] > chunk.heights[samples] + 1e-3
        assert is_above.sum() == pytest.approx(chunk.water[::2, ::2].sum(), abs=3)
