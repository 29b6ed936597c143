"""A dungeon's floors as glTF, against its plans."""

import numpy as np
import pytest
import shapely

import playground as pg
from playground.exporters.level import floors
from playground.generators.dungeon.site import Tile
from tests.exporters.readers import manifest
from tests.exporters.test_gltf import Scene

RECIPE = pg.Recipe(
    layout={"columns": 5, "rows": 5},
    terrain={"tile_size": 16},
    entrances={"count": 2},
    dungeon={"rooms": 14, "floors": 2, "locks": 2},
)
TILE = 2


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    pg.export(world := pg.generate(RECIPE), "gltf", folder := tmp_path_factory.mktemp("floors"))
    return Scene(folder / "dungeons/dungeon_2_floor_1.glb"), world.dungeons[1].floors[0].plan()


def test_its_solids_fill_just_the_tiles_that_cannot_be_walked_on(built):
    scene, plan = built
    triangles = scene.triangles("solids")
    tops = triangles[(triangles[..., 1] > 2).all(axis=1)]
    solid = shapely.union_all(shapely.polygons(tops[..., ::2]))
    y, x = (np.indices(plan.tiles.shape) + 0.5) * TILE
    np.testing.assert_array_equal(shapely.intersects_xy(solid, x, y), plan.tiles < Tile.FLOOR)


def test_things_stand_on_their_tiles_and_each_lock_has_its_keys_number(built):
    scene, plan = built

    def found(piece, fact):
        nodes = (node for name, node in scene.nodes.items() if name.startswith(f"{piece} "))
        return {
            tuple(int(at // TILE) for at in node["translation"][::2]): node["extras"][fact]
            for node in nodes
        }

    def by_tile(tiles, values):
        return dict(zip(map(tuple, tiles.tolist()), values, strict=True))

    assert found("key", "key") == by_tile(plan.keys, (1, 2))
    assert found("lock", "key").items() >= by_tile(plan.locks, (1, 2)).items()
    assert len(found("lock", "key")) == (plan.tiles == Tile.LOCKED_DOOR).sum()
    assert found("enemy", "kind") == by_tile(plan.enemies, plan.enemy_kinds) != {}


def test_beyond_the_limit_the_lowest_floors_are_left_out_with_a_note(tmp_path, monkeypatch):
    world = pg.generate(RECIPE)
    rooms = sum(len(floor.rooms) for each in world.dungeons for floor in each.floors)
    monkeypatch.setattr(floors, "MOST_ROOMS", rooms - 1)
    pg.export(world, "gltf", tmp_path)
    names = {path.stem[8:] for path in tmp_path.glob("dungeons/*")}
    assert names == {"1_floor_1", "2_floor_1", "1_floor_2"}
    assert any("Only 3 of the dungeons' 4 floors" in each for each in manifest(tmp_path)["notes"])
