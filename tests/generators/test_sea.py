"""What counts as the sea, judged by SciPy."""

import numpy as np
import pytest
from scipy import ndimage

import playground as pg
from playground.generators.terrain.sea import find_sea

PLAINS = pg.Recipe(
    layout={"weights": {"mountain": 0, "hill": 0, "highland": 0, "lowland": 0}},
    water={"rivers": 0, "lakes": 0},
    terrain={"tile_size": 16},
)


def with_hollows(recipe, *discs):
    """Each disc is x, y and a radius in metres."""

    def dig(heights, spacing):
        y, x = np.indices(heights.shape) * spacing
        is_dug = np.any([np.hypot(x - east, y - south) < size for east, south, size in discs], 0)
        return np.where(is_dug, 0.25, 0.36)

    return pg.generate(recipe, reshape=dig)


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_the_sea_is_what_reaches_an_edge_or_is_large(seed, wrap):
    below = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=(90, 120)), 3) < -0.02
    # No body here spans the map, so the middle one of three copies sees each whole.
    bodies, _ = ndimage.label(np.tile(below, 3) if wrap else below)
    rim = [*bodies[0], *bodies[-1], *([] if wrap else [*bodies[:, 0], *bodies[:, -1]])]
    sea = (np.isin(bodies, rim) | (np.bincount(bodies.ravel())[bodies] > 12 * 4**2)) & (bodies > 0)
    if wrap:
        below, sea = np.tile(below, 2)[:, :121], sea[:, 120:241]
    assert (find_sea(below, 4, wrap) == sea).all()
    assert 0 < sea.sum() < below.sum()


@pytest.mark.parametrize(
    ("hollow", "wrap", "kind"),
    [
        ((544, 544, 105), False, "lake"),
        ((544, 544, 150), False, "sea"),
        ((32, 544, 150), False, "sea"),
        ((32, 544, 105), True, "lake"),
    ],
)
def test_rules_names_and_tiles_agree_on_what_a_hollow_holds(hollow, wrap, kind):
    world = with_hollows(PLAINS.with_changes({"layout.wrap": wrap}), hollow)
    at, other = [hollow[:2]], {"sea": "to_fresh_water", "lake": "to_sea"}[kind]
    assert world.field_at("height", at) < world.recipe.in_metres("water.sea_level")
    assert world.field_at("to_sea" if kind == "sea" else "to_fresh_water", at) == 0
    assert np.isinf(world.field(other)).all()
    assert [each.kind for each in world.names if each.kind in ("sea", "lake")] == [kind]
    assert ("lake" in set(world.tile_table().water)) == (kind == "lake")


def test_the_way_to_the_sea_leads_past_a_pond():
    world = with_hollows(PLAINS, (0, 512, 200), (700, 512, 60))
    assert world.field_at("to_sea", [(780, 512)]) == pytest.approx(580, abs=8)
