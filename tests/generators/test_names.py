"""The names of places."""

import json
from itertools import islice

import numpy as np
import pytest
import shapely

import playground as pg
from playground.generators.names.renaming import anchored, goes_by_number
from playground.generators.names.words import invent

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
            assert (
                point.distance(shapely.Polygon(world.pipeline.surface.outlines[each.number - 1]))
                < 40
            )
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


def named_places(recipe):
    return {each.name: np.array(each.anchor) for each in pg.generate(recipe).names}


TOWNS = [[[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]] for x, y in ((5, 8), (6, 12), (9, 9))]


@pytest.mark.parametrize("others", [TOWNS[1:], TOWNS[::-1], [TOWNS[1]]], ids=str)
def test_drawing_or_deleting_a_town_renames_no_other(others):
    home = {"kind": "town", "at": [6.5, 12.5], "name": "Home"}
    recipe = QUICK.with_changes({"towns": {"count": 0, "drawn": TOWNS}, "names.given": [home]})
    before, after = named_places(recipe), named_places(recipe.with_changes({"towns.drawn": others}))
    assert after["Home"] == pytest.approx([6.5 * 64, 12.5 * 64], abs=16)
    assert len(after) == len(before) - 3 + len(others)
    assert all((before[name] == at).all() for name, at in after.items())


def test_the_name_of_a_deleted_town_goes_to_no_other():
    home = {"kind": "town", "at": [6.5, 12.5], "name": "Home"}
    towns = {"count": 0, "drawn": TOWNS[::2]}
    assert "Home" not in named_places(QUICK.with_changes({"towns": towns, "names.given": [home]}))


@pytest.mark.parametrize("seed", range(4))
def test_painting_a_larger_range_renames_no_range_or_sea_far_from_it(seed):
    recipe = QUICK.with_changes({"seed": seed, "layout": {"columns": 32, "rows": 32}})
    stroke = {"paint": "mountain", "reach": 3, "path": [[2, 2], [3, 8]]}
    before, after = (
        [
            (each.name, np.array(each.anchor))
            for each in pg.generate(changed).names
            if each.kind in ("range", "sea") and each.anchor[0] > 14 * 64
        ]
        for changed in (recipe, recipe.with_changes({"painting.strokes": [stroke]}))
    )
    same = [(a, b) for a, at in before for b, other in after if np.hypot(*(at - other)) < 20]
    assert len(same) > 2
    assert all(a == b for a, b in same)


def test_names_that_go_by_number_can_be_fixed_to_their_places():
    given = [
        {"kind": "town", "number": 2, "name": "Home"},
        {"kind": "sea", "number": 1, "name": "Blue"},
    ]
    recipe = QUICK.with_changes({"names": {"by_place": False, "given": given}})
    fixed = recipe.with_changes(anchored(recipe, pg.generate(recipe).names))
    assert goes_by_number(recipe)
    assert not goes_by_number(fixed)
    np.testing.assert_equal(named_places(fixed), named_places(recipe))
    assert pg.Recipe.from_json(fixed.to_json()) == fixed


@pytest.mark.parametrize("which", [{}, {"number": 1, "at": [1, 1]}])
def test_a_given_name_must_say_which_place_has_it(which):
    with pytest.raises(pg.RecipeError, match="either at or number"):
        QUICK.with_changes({"names.given": [{"kind": "town", "name": "Home", **which}]})


@pytest.mark.parametrize("kind", ["river", "lake"])
def test_a_place_too_small_for_an_invented_name_takes_a_given_one(kind):
    pond = {"kind": "lake", "path": [[6, 11], [6.6, 11], [6.6, 11.6], [6, 11.6]]}
    world = pg.generate(QUICK.with_changes({"features": [pond]}))
    brook = min((each.points for each in world.rivers if len(each.points) > 20), key=len)
    at = brook[len(brook) // 3] / 64 if kind == "river" else np.array([6.3, 11.3])
    given = [{"kind": kind, "at": at.tolist(), "name": "Styx"}]
    before, after = (
        named_places(world.recipe),
        named_places(world.recipe.with_changes({"names.given": given})),
    )
    assert after.keys() == before.keys() | {"Styx"}
    assert np.hypot(*(after["Styx"] - 64 * at)) < 32
