"""Recipes drawn from the whole schema, ends included, give a sound world or a clear refusal."""

import os
from collections import Counter

import numpy as np
import pytest

import playground as pg
from playground.core.symmetry import TRANSFORMS
from playground.pipeline.methods import METHODS
from playground.recipe.model import differing, parameters
from playground.render.overlays import OVERLAYS
from playground.render.styles import STYLES
from tests.digests import analyses, layers
from tests.exporters.test_gltf import Scene
from tests.measures import min_spacing
from tests.random_recipes import BUILT_IN_KINDS, random_recipe
from tests.symmetries import grid_twins

SEEDS = range(*map(int, os.environ.get("PLAYGROUND_SEEDS", "0 80").split()))


def traits_of(recipe):
    yield from (path.partition(".")[0] for path in differing(recipe, pg.Recipe()))
    yield from (recipe.layout.symmetry, recipe.layout.pattern, recipe.terrain.method)
    yield from ["an arena"] * (recipe.arena.style != "none")
    yield from (each.kind for each in recipe.landforms)
    yield from ["teams"] * bool(recipe.players.teams) + ["by_tile"] * recipe.layout.by_tile
    for prop in recipe.props:
        yield from (name for name, value in prop if value)
        yield from (name.partition(".")[0] for name in prop.fields)


@pytest.mark.slow
def test_the_recipes_reach_the_whole_schema():
    reached = Counter(each for seed in SEEDS for each in set(traits_of(random_recipe(seed))))
    wanted = {path.partition(".")[0] for path in parameters()} - {"name"}
    wanted |= {*TRANSFORMS, *METHODS, *(kind.name for kind in BUILT_IN_KINDS)}
    wanted |= {"an arena", "plates", "by_tile", "teams", "model", "prefer", "per_start", "faces"}
    wanted |= {"levels_ground", "has_path", "is_entrance", "to", "to_start", "to_entrance"}
    assert [each for each in wanted if reached[each] < 2] == []


@pytest.mark.exhaustive
@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("seed", SEEDS)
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
    assert not recipe.layout.wrap or (world.heights[:, 0] == world.heights[:, -1]).all()
    for twin in (
        grid_twins(recipe.layout.symmetry, world.heights) if recipe.symmetry.is_exact else ()
    ):
        np.testing.assert_array_equal(twin, world.heights)
    for points in (world.trees, world.entrances, world.starts, *world.props.values()):
        assert len(points) % recipe.symmetry.copies == 0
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


@pytest.mark.exhaustive
@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("seed", SEEDS[::7])
def test_any_recipe_gives_a_sound_level(seed, tmp_path):
    recipe = random_recipe(seed).with_changes({"terrain.tile_size": 16})
    scene = Scene(pg.export(pg.generate(recipe), "gltf", tmp_path)[0])
    for mesh in scene.tree["meshes"]:
        attributes = mesh["primitives"][0]["attributes"]
        assert np.isfinite(scene.array(attributes["POSITION"])).all()
        if scene.tree["materials"][mesh["primitives"][0]["material"]]["name"] != "unseen":
            lengths = np.linalg.norm(scene.array(attributes["NORMAL"]), axis=1)
            np.testing.assert_allclose(lengths, 1, atol=1e-4)
