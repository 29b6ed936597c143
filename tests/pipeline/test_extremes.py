"""Recipes drawn from the whole schema, ends included, give a sound world or a clear refusal."""

from dataclasses import replace

import numpy as np
import pytest

import playground as pg
from playground.recipe.model import parameters
from playground.render.overlays import OVERLAYS
from playground.render.styles import STYLES
from tests.digests import analyses, layers
from tests.exporters.test_gltf import Scene
from tests.measures import min_spacing

# Kept small, so that the test is quick.
CEILINGS = {
    "layout.columns": 7,
    "layout.rows": 7,
    "dungeon.rooms": 100,
    "towns.count": 12,
    "dungeon.extra_rooms": 50,
    "dungeon.floors": 2,
    "entrances.count": 4,
    "players.count": 8,
    "skirmish.days": 2,
    "skirmish.units": 20,
}


def random_value(parameter, random):
    hints = parameter.hints
    if parameter.choices:
        return parameter.choices[
            random.integers(min(len(parameter.choices), 3 if hints.unit else 9))
        ]
    if isinstance(parameter.default, bool):
        return bool(random.integers(2))
    if hints.low is None:
        return parameter.default
    high = CEILINGS.get(parameter.path, hints.high)
    between = hints.low + (high - hints.low) * random.random() ** 3
    return type(parameter.default)(random.choice([hints.low, high, between]))


def random_item(whole, number, random):
    item = dict(whole.hints.new_item) | {"name": f"item {number}"}
    for member in whole.item_members():
        if member.default is not None and member.name != "name" and random.random() < 0.4:
            item[member.name] = random_value(replace(member, default=item[member.name]), random)
    if whole.path == "features":
        corners = 2 if item["kind"] in ("bridge", "ford", "ramp") else 4
        item["path"] = random.uniform(-1, 6, (corners, 2)).tolist()
    if whole.path == "dungeon.by_floor":
        style = random.choice(["halls", "caves", "mixed"])
        return {"floor": number + 1, "style": str(style), "rooms": int(random.integers(1, 40))}
    if "where" in item:
        field, sign = random.choice(["height", "slope", "depth", "rain"]), random.choice(["<", ">"])
        item["where"] = [f"{field} {sign} {random.choice([0, 1, 30, 1e9])}"]
    return item


def random_recipe(seed):
    random, recipe = np.random.default_rng(seed), pg.Recipe(layout={"columns": 5, "rows": 5})
    changes = {
        path: random_value(parameter, random)
        for path, parameter in parameters().items()
        if path in CEILINGS or random.random() < 0.25
    }
    changes["towns.drawn"] = random.uniform(-1, 5, (random.integers(3), 5, 2)).tolist()
    changes["ruins.curve"] = random.uniform(-1, 5, (4 * random.integers(2), 2)).tolist()
    for path in ("players.placed", "supply.placed"):
        changes[path] = random.uniform(-1, 5, (random.integers(3), 2)).tolist()
    for path in ("biomes", "props", "features", "dungeon.by_floor", "dungeon.spawns"):
        if random.random() < 0.4:
            count = random.integers(1, 4)
            changes[path] = [random_item(parameters()[path], each, random) for each in range(count)]
    for path, value in changes.items():
        try:
            changed = recipe.with_changes({path: value})
        except pg.RecipeError:
            continue
        if np.prod(changed.extent) / changed.forest.radius**2 < 300_000:
            recipe = changed
    return recipe


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("seed", range(120))
def test_any_recipe_gives_a_sound_world(seed):
    recipe = random_recipe(seed)
    world = pg.generate(recipe)
    for name, layer in (layers(world) | analyses(world)).items():
        assert np.isfinite(layer).all() or name == "costs", name
    assert world.heights.shape == recipe.layout.tiling.samples(recipe.terrain.tile_size)
    assert len(world.entrances) == len(world.dungeons) == recipe.dungeon_count
    assert min_spacing(world.trees) >= recipe.forest.radius
    for points in (world.trees, world.houses):
        assert ((points >= 0) & (points <= recipe.extent)).all()
        assert not world.water[tuple((points / world.spacing).round().astype(int).T[::-1])].any()
    assert all(note.endswith(".") for note in world.notes)
    assert len(world.tile_table()) == world.tiles.size
    for dungeon in world.dungeons[:1]:
        assert dungeon.floors[-1].plan().tiles.any()
    if len(world.starts) > 1:
        assert np.isfinite(pg.skirmish(world, seed=seed).scores).all()
    overlay, ends = list(OVERLAYS)[seed % 7 % 5], [(0, 0), recipe.extent]
    view = list(STYLES)[max(seed % 10 - 4, 0)]
    assert (
        world.picture(48, view, grid=True, hour=seed % 25, overlay=overlay, points=ends)[..., 3]
        == 255
    ).all()


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("seed", range(0, 120, 6))
def test_any_recipe_gives_a_sound_level(seed, tmp_path):
    recipe = random_recipe(seed).with_changes({"terrain.tile_size": 16})
    scene = Scene(pg.export(pg.generate(recipe), "gltf", tmp_path)[0])
    for mesh in scene.tree["meshes"]:
        attributes = mesh["primitives"][0]["attributes"]
        assert np.isfinite(scene.array(attributes["POSITION"])).all()
        if scene.tree["materials"][mesh["primitives"][0]["material"]]["name"] != "unseen":
            lengths = np.linalg.norm(scene.array(attributes["NORMAL"]), axis=1)
            np.testing.assert_allclose(lengths, 1, atol=1e-4)
