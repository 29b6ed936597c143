"""Recipes as they were once saved must always open whole. Add to them; never remake them."""

import json
from pathlib import Path

import pytest

import playground as pg
from playground.recipe.links import from_link
from playground.recipe.model import parameters
from tests.digests import by_layer

STORED = Path(__file__).parent.parent / "recipes" / "version-1"
# The digests of their maps at the release.
RELEASED = json.loads((STORED.parent / "maps-1.json").read_text())
# The layers that differ since, each for a reason that the changelog gives.
MENDED = json.loads((STORED.parent / "maps-1-mended.json").read_text())


def leaves(values, path=""):
    for name, value in values.items():
        yield from (
            leaves(value, f"{path}{name}.") if isinstance(value, dict) else [(path + name, value)]
        )


@pytest.mark.parametrize("name", RELEASED)
def test_every_stored_value_arrives(name):
    recipe = pg.Recipe.load(path := STORED / f"{name}.json")
    stored = dict(leaves(json.loads(path.read_bytes())))
    arrived = dict(leaves(json.loads(recipe.to_json())))
    changed = {path: arrived[path] for path, value in stored.items() if arrived[path] != value}
    assert changed == {"version": 2} | (
        {"dungeon.secrets": 1} if name == "too-many-secrets" else {}
    )


@pytest.mark.parametrize("name", RELEASED)
def test_every_stored_recipe_gives_its_released_map(name):
    world = pg.generate(pg.Recipe.load(STORED / f"{name}.json"))
    assert by_layer(world) == RELEASED[name] | MENDED.get(name, {})


def test_what_a_file_leaves_out_takes_the_defaults_of_its_format():
    assert pg.Recipe.from_json('{"version": 1}') == pg.Recipe.load(STORED / "default.json")
    terrain = {"method": "fractal", "tile_size": 32}
    old, new = (json.dumps({"terrain": terrain} | version) for version in ({"version": 1}, {}))
    assert pg.Recipe.from_json(old).terrain.base_size == 32
    assert pg.Recipe.from_json(new) == pg.Recipe(terrain=terrain)


def test_one_has_every_kind_of_edit_and_opens_from_its_link_too(tmp_path):
    recipe = from_link((STORED / "every-edit.link").read_text().strip())
    assert recipe == pg.Recipe.load(STORED / "every-edit.json")
    assert all(
        recipe.value(path)
        for path, each in parameters().items()
        if (each.hints.drawn or path == "forest.mask")
        and path not in ("painting.biomes", "painting.heights", "names.given")
    )
    assert pg.generate(recipe).tiles[2, 3] == 0
    (folder := tmp_path / "Карты").mkdir()
    recipe.save(folder / "島.json")
    assert pg.Recipe.load(folder / "島.json").name == "Île du Nord"
