"""Recipes drawn from the whole schema, ends included, give a sound world or a clear refusal."""

import numpy as np
import pytest

import playground as pg
from playground.recipe.model import parameters
from playground.render.overlays import OVERLAYS
from playground.render.styles import STYLES
from tests.digests import analyses, layers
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
    for path, value in changes.items():
        try:
            changed = recipe.with_changes({path: value})
        except pg.RecipeError:
            continue
        if np.prod(changed.extent) / changed.forest.radius**2 < 300_000:
            recipe = changed
    return recipe


@pytest.mark.filterwarnings("error")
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
    overlay, ends = list(OVERLAYS)[seed % 7 % 5], [(0, 0), recipe.extent]
    view = list(STYLES)[max(seed % 10 - 4, 0)]
    assert (
        world.picture(48, view, grid=True, hour=seed % 25, overlay=overlay, points=ends)[..., 3]
        == 255
    ).all()
