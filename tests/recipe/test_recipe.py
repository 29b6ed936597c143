import base64
import json
import pickle
import zlib
from functools import reduce

import numpy as np
import pytest

import playground as pg
from playground.core import files
from playground.recipe.links import PREFIX, from_link, to_fragment
from playground.recipe.model import parameters
from playground.recipe.presets.catalogue import PRESETS

EDITED = pg.Recipe(seed=7).with_changes(
    {"terrain.roughness": 0.61, "terrain.types.hill.centre": 0.8}
)


@pytest.mark.parametrize("recipe", [EDITED, *map(pg.preset, PRESETS)])
def test_files_and_links_hold_the_whole_recipe(recipe, tmp_path):
    path = tmp_path / "карта №1.json"
    recipe.save(path)
    assert pg.Recipe.load(path) == recipe
    assert from_link("http://localhost:5006/" + to_fragment(recipe)) == recipe
    saved = json.loads(path.read_text())
    for name in parameters():
        assert reduce(dict.get, name.split("."), saved) is not None


def test_a_change_touches_only_its_field():
    changed = [path for path in parameters() if EDITED.value(path) != pg.Recipe().value(path)]
    assert changed == ["seed", "terrain.roughness", "terrain.types.hill.centre"]
    nested = {"terrain": {"roughness": 0.61, "types": {"hill": {"centre": 0.8}}}}
    assert pg.Recipe(seed=7, **nested) == EDITED
    assert EDITED.with_changes({"terrain": {"types": {"hill": {"quarter": 0.5}}}}) == EDITED
    assert EDITED.with_changes({"seed": np.uint32(7), "terrain.tile_size": np.int64(64)}) == EDITED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_open_as_people_save_them(encoding):
    text = '{\r\n"seed": 7.0, "terrain": {"tile_size": 32.0, "amplitude": 2}}\r\n'
    expected = pg.Recipe(seed=7, terrain={"tile_size": 32, "amplitude": 2.0})
    assert pg.Recipe.from_json(text.encode(encoding)).to_json() == expected.to_json()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"terrain.roughness": 7}, "terrain.roughness is 7, but must be a number from 0 to 1"),
        ({"terrain.roughness": float("nan")}, "terrain.roughness is nan"),
        ({"terrain.roughnes": 1}, "Did you mean terrain.roughness"),
        ({"terrain": {"roughnes": 1}}, "Did you mean terrain.roughness"),
        ({"seed": True}, "seed is True"),
        ({"seed": 1.5}, "seed is 1.5, but must be a whole number, or words"),
        ({"seed": {"a": 1}}, "seed is {'a': 1}"),
        ({"terrain.tile_size": 100}, "one of 16, 32"),
        ({"terrain.schedule": [1, 99]}, "terrain.schedule.1 is 99"),
        ({"terrain": 3}, "terrain is 3"),
        ({"terrain": 3, "terrain.roughness": 0.1}, "terrain is 3"),
        ({"layout.columns": 256, "layout.rows": 256}, "limit is 70,000,000"),
        ({"forest.radius": 0.1}, "limit is 10,000,000"),
        ({"dungeon.rooms": 10**6, "entrances.count": 64}, "limit is 8,000,000"),
        ({"layout.weights": dict.fromkeys(dict(pg.Recipe().layout.weights), 0)}, "all 0"),
    ],
)
def test_bad_values_are_named(changes, message):
    with pytest.raises(pg.RecipeError, match=message):
        pg.Recipe().with_changes(changes)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a JSON recipe"),
        (b'{"seed": 1,\n oops}', "line 2"),
        (b"\x89PNG\r\n", "holds no recipe"),
        (b"[1]", "JSON object"),
        (b"[" * 100_000, "not a JSON recipe"),
        (b'{"seed": 1, "seed": 2}', "'seed' is given twice"),
        (b'{"version": 4, "novelty": 1}', "newer playground"),
        (b'{"version": 1, "terrain": 3, "dungeon": {"secrets": "x"}}', "terrain is 3"),
        (b'{"version": "one"}', "version is 'one'"),
        (rb'{"\ud800": 1}', "not valid text"),
        (rb'{"name": "\ud800"}', "not valid text"),
        (b"[" + b"0," * 2_000_000, "more values than the limit"),
        (b'{"self": 1}', "no field 'self'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_named(content, message, tmp_path):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(pg.RecipeError, match=f"bad.json.*{message}"):
        pg.Recipe.load(tmp_path / "bad.json")


@pytest.mark.parametrize("typed", ["Fractal", " fractal ", "FRACTAL\n"])
def test_a_choice_is_read_in_any_case_and_among_spaces(typed):
    values = {"name": typed, "terrain": {"method": typed, "tile_size": " 32"}}
    recipe = pg.Recipe.from_json(json.dumps(values))
    assert (recipe.name, recipe.terrain.method, recipe.terrain.tile_size) == (typed, "fractal", 32)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.json").open("wb") as file:
        file.truncate(2**28 + 1)
    with pytest.raises(pg.RecipeError, match=r"big\.json.*limit"):
        pg.Recipe.load(tmp_path / "big.json")


def test_no_cut_or_inflated_link_opens():
    link = to_fragment(EDITED)
    for length in range(len(link)):
        with pytest.raises(pg.RecipeError, match="link"):
            from_link(link[:length])
    bomb = base64.urlsafe_b64encode(zlib.compress(b" " * 50_000_000)).decode()
    with pytest.raises(pg.RecipeError, match="limit"):
        from_link(PREFIX + bomb)


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def fill_the_disk(path, _content):
        path.write_text("half")
        raise OSError("No space left on device")

    EDITED.save(tmp_path / "map.json")
    monkeypatch.setattr(files, "write", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        pg.Recipe().save(tmp_path / "map.json")
    assert [pg.Recipe.load(path) for path in tmp_path.iterdir()] == [EDITED]


def test_every_parameter_explains_itself():
    for parameter in parameters().values():
        assert parameter.title
        assert parameter.description.endswith(".")
        assert parameter.allowed
        assert parameter.hints.unit or parameter.field.annotation is not float


def test_a_changed_copy_of_a_hashed_section_is_found_by_its_own_values():
    water = pg.Recipe().water
    found = {water: "old", pg.Recipe(water={"sea_level": 0.5}).water: "new"}
    assert found[water.model_copy(update={"sea_level": 0.5})] == "new"
    # Another process hashes text differently.
    assert b"_hash" not in pickle.dumps(water)
    assert found[pickle.loads(pickle.dumps(water))] == "old"
