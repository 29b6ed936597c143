import numpy as np
import pytest
from scipy import ndimage

import playground as pg
from playground.recipe.sections.land import LOWLAND, MOUNTAIN, PLAIN, TILE_TYPES

CLUSTERED = ("continents", "island", "archipelago")


def tiles(seed, **layout):
    return pg.generate(pg.Recipe(seed=seed, layout=layout)).tiles


@pytest.mark.parametrize("pattern", CLUSTERED)
@pytest.mark.parametrize("seed", range(6))
def test_weights_are_the_real_shares_and_types_cluster(pattern, seed):
    random = np.random.default_rng(seed)
    weights = random.integers(0, 100, 5)
    laid = tiles(
        seed,
        pattern=pattern,
        columns=56,
        rows=36,
        grid=["square", "hex"][seed % 2],
        wrap=seed % 3 == 0,
        weights=dict(zip(TILE_TYPES, weights.tolist(), strict=True)),
    )
    shares = weights / weights.sum()
    assert np.bincount(laid.ravel(), minlength=5) == pytest.approx(shares * laid.size, abs=1)
    by_chance = 1 - (shares**2).sum()
    assert (laid[:, 1:] != laid[:, :-1]).mean() < 0.65 * by_chance


@pytest.mark.parametrize("seed", range(10))
def test_an_island_is_one_mass_in_the_sea_and_an_archipelago_several(seed):
    island, archipelago = (tiles(seed, pattern=name) != LOWLAND for name in CLUSTERED[1:])
    assert island.sum() == island[1:-1, 1:-1].sum()
    assert np.bincount(ndimage.label(island)[0].ravel())[1:].max() > 0.9 * island.sum()
    assert ndimage.label(archipelago)[1] >= 3


@pytest.mark.parametrize("seed", range(10))
def test_the_default_has_coast_plains_a_range_and_rivers(seed):
    world = pg.generate(pg.Recipe(seed=seed))
    assert 0.25 < world.water.mean() < 0.5
    assert (world.tiles == PLAIN).mean() > 0.25
    ranges = ndimage.label(world.tiles == MOUNTAIN, np.ones((3, 3)))[0]
    assert np.bincount(ranges.ravel())[1:].max() >= 6
    assert len(world.rivers) >= 5


def test_strokes_apply_in_order_and_outlast_rerolls_and_resizing():
    strokes = [
        {"paint": "mountain", "reach": 1, "path": [[2, 3], [3, 3]]},
        {"paint": "lowland", "path": [[15, 15], [200, 200]]},
        {"paint": "erase", "path": [[1, 2]]},
    ]
    for changes in ({}, {"seed": 9}, {"terrain.tile_size": 16}, {"layout.columns": 40}):
        recipe = pg.Recipe().with_changes(changes)
        plain = pg.generate(recipe).tiles
        expected = plain.copy()
        expected[2:5, 1:5], expected[15, 15], expected[2, 1] = MOUNTAIN, LOWLAND, plain[2, 1]
        painted = pg.generate(recipe.with_changes({"painting.strokes": strokes}))
        assert (painted.tiles == expected).all()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"terrain.method": "classic", "layout.grid": "hex"}, "needs square tiles"),
        ({"painting.strokes": [{"paint": "lava", "path": [[1, 1]]}]}, "strokes.0.paint is 'lava'"),
        ({"painting.strokes": [{"paint": "hill", "path": [[-1, 1]]}]}, "from 0 to 255"),
        ({"painting.strokes": [{"paint": "hill"}]}, "strokes.0.path is missing"),
        ({"painting.strokes": [{"paint": "hill", "path": [[1, 1]] * 100_001}]}, "limit is 100,000"),
    ],
)
def test_what_cannot_work_is_refused_in_words(changes, message):
    with pytest.raises(pg.RecipeError, match=message):
        pg.Recipe().with_changes(changes)


@pytest.mark.exhaustive
@pytest.mark.parametrize("shape", [{}, {"grid": "hex", "wrap": True, "columns": 64, "rows": 40}])
def test_an_archipelago_has_a_few_large_islands_among_many_small_ones(shape):
    def slope(seed, changes):
        """Of log area against log rank, below the largest. Real islands give −1 or steeper."""
        recipe = pg.preset("archipelago").with_changes({"seed": seed, "layout": shape | changes})
        is_land = ~pg.generate(recipe).pipeline.land.waters.wet
        areas = np.sort(np.bincount(ndimage.label(is_land)[0].ravel())[1:])[::-1]
        assert len(areas) >= 12
        return np.polyfit(np.log(np.arange(2, 13)), np.log(areas[1:12]), 1)[0]

    varied, even = (
        np.median([slope(seed, changes) for seed in range(20, 27)])
        for changes in ({}, {"island_variety": 0})
    )
    assert varied < -0.85 < even
