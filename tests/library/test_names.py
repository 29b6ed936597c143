"""The names of places."""

import json
from itertools import islice

import numpy as np
import pytest
import shapely

import playground as pg
from playground.names.words import invent

QUICK = pg.Recipe(terrain={"tile_size": 16})


def names_of(changes):
    return {
        (each.kind, each.number): each.name
        for each in pg.generate(QUICK.with_changes(changes)).names
    }


@pytest.mark.parametrize("seed", range(5))
def test_each_name_lies_on_what_it_names(seed):
    world = pg.generate(QUICK.with_changes({"seed": seed, "layout.wrap": bool(seed % 2)}))
    rivers = shapely.MultiLineString([world.ground.on_map(each.points) for each in world.rivers])
    assert {each.kind for each in world.names} >= {"town", "sea", "range"}
    assert len({each.name for each in world.names}) == len(world.names)
    for each in world.names:
        spot, point = world.at(*each.position), shapely.Point(each.position)
        if each.kind == "town":
            assert point.distance(shapely.Polygon(world.outlines[each.number - 1])) < 40
        elif each.kind == "river":
            assert point.distance(rivers) < 20
        elif each.kind == "range":
            assert spot.height > 40
        else:
            assert spot.under_water


def test_names_follow_their_own_seed_and_a_given_one_outlasts_a_reroll():
    plain, given = names_of({}), {"names.given": [{"kind": "town", "number": 2, "name": " Mine "}]}
    assert names_of(given) == plain | {("town", 2): "Mine"}
    assert names_of({**given, "seed": 1})["town", 2] == "Mine"
    other = names_of({"names.seed_offset": 1})
    assert other.keys() == plain.keys()
    assert not set(other.values()) & set(plain.values())


def test_a_drawn_river_keeps_its_name():
    river = {"kind": "river", "name": "Long Run", "path": [[6, -1], [7, 8], [6, 17]]}
    assert names_of({"features": [river]})["river", 1] == "Long Run"


def test_there_are_names_enough_for_the_most_towns():
    assert len(set(islice(invent("town", np.uint32(0)), 400))) == 400


@pytest.mark.parametrize("target", ["unity", "tiled"])
def test_names_are_exported_as_text(target, tmp_path):
    name = '=1 <b>"Åre"</b>'
    recipe = QUICK.with_changes({"names.given": [{"kind": "sea", "number": 1, "name": name}]})
    pg.export(world := pg.generate(recipe), target, tmp_path)
    exported = json.loads((tmp_path / "features.json").read_bytes())["names"]
    if target == "tiled":
        layers = json.loads((tmp_path / "map.tmj").read_bytes())["layers"]
        (exported,) = (layer["objects"] for layer in layers if layer["name"] == "names")
    assert [each["name"] for each in exported] == [each.name for each in world.names]
    assert name in [each["name"] for each in exported]
