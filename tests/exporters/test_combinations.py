"""Ways of making a map, crossed with grids, symmetries, imported land and another detail."""

import json
import re

import numpy as np
import pytest

import playground as pg
from playground.exporters.content.ground_layers import layer_materials
from tests.exporters.readers import GROUND, east_south_up, objects
from tests.exporters.test_heightmaps import ground_at

SMALL = {"terrain.tile_size": 16, "entrances.count": 0, "forest.radius": 20}
HEXES = {"layout": {"columns": 8, "rows": 8, "grid": "hex", "wrap": True}}
VOLCANO = {"landforms": [{"kind": "volcano", "at": [0.3, 3], "radius": 120, "height": 50}]}
PLATES = {"layout.pattern": "plates", "layout.continents": 1}
SHRINE = {"name": "shrine", "most": 1, "prefer": "highest height", "where": ["reachable"]}
RELATIONS = {"props": [SHRINE, {"name": "camp", "where": ["40 < to.shrine < 120"]}]}
THREE = {"layout": {"columns": 9, "rows": 9, "symmetry": "rotational-3"}, "players.count": 3}


@pytest.mark.parametrize(
    ("target", "is_imported", "changes", "options"),
    [
        ("unity", False, HEXES | VOLCANO, {}),
        ("data", False, HEXES | PLATES, {"tile_size": 32}),
        ("unreal", False, THREE | RELATIONS, {}),
        ("data", True, VOLCANO | RELATIONS, {"tile_size": 32}),
    ],
)
def test_everything_stands_on_the_exported_ground(target, is_imported, changes, options, tmp_path):
    base = pg.import_heightmap(pg.diamond_square(129, seed=3)[:97]) if is_imported else pg.Recipe()
    recipe = base.with_changes(SMALL | changes)
    pg.export(world := pg.generate(recipe), target, tmp_path, **options)
    heights, (kinds, places) = GROUND[target](tmp_path), objects(tmp_path)
    places, extent = east_south_up(target, places, recipe.extent[1]), np.array(recipe.extent)
    np.testing.assert_allclose(places[:, 2], ground_at(heights, places, extent), atol=0.005)
    for kind, points in (world.props | {"tree": world.trees, "start": world.starts}).items():
        np.testing.assert_allclose(places[kinds == kind, :2], points, atol=1e-3)
    assert (heights[:, 0] == heights[:, -1]).all() == recipe.layout.wrap


def test_an_arenas_teams_and_bases_are_in_the_godot_scene_and_the_features(tmp_path):
    world = pg.generate(pg.preset("ladder").with_changes(SMALL))
    pg.export(world, "godot", tmp_path)
    scene = (tmp_path / "map.tscn").read_text()
    teams = re.findall(r'"starts"]]\n.*\nmetadata/variant = "(\d)"', scene)
    assert list(map(int, teams)) == [each + 1 for each in world.teams]
    wanted = list(zip(world.bases["role"], world.bases["player"] + 1, strict=True))
    listed = json.loads((tmp_path / "features.json").read_bytes())["bases"]
    assert [(each["role"], each["player"]) for each in listed] == wanted
    assert {("main", 1), ("natural", 2)} < set(wanted)
    points = np.array([each["point"] for each in listed])
    np.testing.assert_allclose(points[:, ::2], world.bases[["x", "y"]], atol=1e-3)
    marker = r'"bases"]]\nposition = Vector3\((.*)\)\n.*role = "(\w+)"\n.*player = (\d)'
    feet, roles, players = zip(*re.findall(marker, scene), strict=True)
    assert list(zip(roles, map(int, players), strict=True)) == wanted
    np.testing.assert_allclose(np.loadtxt(feet, delimiter=","), points, atol=1e-3)


def test_an_opaque_biome_has_the_pattern_of_sand_unless_it_is_green():
    biomes = [
        {"name": name, "colour": name, "dry_colour": name, "opacity": opacity}
        for name, opacity in (("green", 1), ("tan", 1), ("brown", 0))
    ]
    layers = layer_materials(pg.Recipe(biomes=biomes))
    assert [each.name for each in layers[5:]] == ["grass", "sand", "grass"]
