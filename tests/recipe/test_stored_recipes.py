"""Recipes as they were once saved must always open whole. Add to them; never remake them."""

import json
from pathlib import Path

import pytest

import playground as pg
from playground.recipe.io.migration import FORMAT_VERSION
from playground.recipe.links import from_link
from playground.recipe.model import differing, parameters
from tests.digests import by_layer, by_part

RECIPES = Path(__file__).parent.parent / "recipes"
STORED = RECIPES / "version-1"
DIGESTS = {1: by_layer, 2: by_part}
# By format, the digests of their maps at the release.
RELEASED = {each: json.loads((RECIPES / f"maps-{each}.json").read_text()) for each in DIGESTS}
# The layers that differ since, each for a reason that the changelog gives.
MENDED = {each: json.loads((RECIPES / f"maps-{each}-mended.json").read_text()) for each in DIGESTS}
each_stored_recipe = pytest.mark.parametrize(
    ("version", "name"), [(version, name) for version in RELEASED for name in RELEASED[version]]
)


def leaves(values, path=""):
    """An item of a list may gain fields, as a section may."""
    for name, value in values.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            value = {"count": len(value), **dict(enumerate(value))}
        yield from (
            leaves(value, f"{path}{name}.")
            if isinstance(value, dict)
            else [(f"{path}{name}", value)]
        )


@each_stored_recipe
def test_every_stored_value_arrives(version, name):
    recipe = pg.Recipe.load(path := RECIPES / f"version-{version}" / f"{name}.json")
    stored = dict(leaves(json.loads(path.read_bytes()))) | {"version": FORMAT_VERSION}
    arrived = dict(leaves(json.loads(recipe.to_json())))
    changed = {path: arrived[path] for path, value in stored.items() if arrived[path] != value}
    assert changed == ({"dungeon.secrets": 1} if name == "too-many-secrets" else {})


@pytest.mark.exhaustive
@each_stored_recipe
def test_every_stored_recipe_gives_its_released_map(version, name):
    world = pg.generate(pg.Recipe.load(RECIPES / f"version-{version}" / f"{name}.json"))
    assert DIGESTS[version](world) == RELEASED[version][name] | MENDED[version].get(name, {})


def test_what_a_file_leaves_out_takes_the_defaults_of_its_format():
    assert pg.Recipe.from_json('{"version": 1}') == pg.Recipe.load(STORED / "default.json")
    second = pg.Recipe.load(RECIPES / "version-2" / "default.json")
    assert pg.Recipe.from_json('{"version": 2}') == second
    terrain = {"method": "fractal", "tile_size": 32}
    old, new = (json.dumps({"terrain": terrain} | version) for version in ({"version": 1}, {}))
    assert pg.Recipe.from_json(old).terrain.base_size == 32
    assert pg.Recipe.from_json(new) == pg.Recipe(terrain=terrain)


def test_one_has_every_kind_of_edit_and_opens_from_its_link_too(tmp_path):
    recipe = from_link((STORED / "every-edit.link").read_text().strip())
    assert recipe == pg.Recipe.load(STORED / "every-edit.json")
    format_1 = dict(leaves(json.loads((STORED / "default.json").read_bytes())))
    assert all(
        recipe.value(path)
        for path, each in parameters().items()
        if (each.hints.drawn or path == "forest.mask") and path in format_1
    )
    assert pg.generate(recipe).tiles[2, 3] == 0
    (folder := tmp_path / "Карты").mkdir()
    recipe.save(folder / "島.json")
    assert pg.Recipe.load(folder / "島.json").name == "Île du Nord"


def test_those_of_format_2_use_every_section_and_one_opens_from_its_link_too():
    folder = RECIPES / "version-2"
    recipe = from_link((folder / "every-section.link").read_text().strip())
    assert recipe == pg.Recipe.load(folder / "every-section.json")
    default, imported = (
        pg.Recipe.load(folder / f"{name}.json") for name in ("default", "imported")
    )
    paths = differing(default, recipe) + differing(default, imported)
    assert {path.split(".")[0] for path in paths} == json.loads(
        (folder / "default.json").read_bytes()
    ).keys() - {"version"}
