import numpy as np
import pytest
from scipy.ndimage import uniform_filter

import playground as pg
from playground.generators.terrain.noise import refine_smoothly
from playground.recipe.sections.land import TILE_TYPES
from tests.measures import SEAMLESS, seam_score

grids = pytest.mark.parametrize("grid", ["square", "hex"])
COARSE = {"terrain.tile_size": 16}


def world(**changes):
    return pg.generate(pg.Recipe().with_changes(changes))


def at_centres(each):
    return each.elevation(each.tile_centres) / each.height_scale


@pytest.mark.exhaustive
@pytest.mark.parametrize("pattern", ["basin", "weighted", "continents"])
@pytest.mark.parametrize("smoothing", [0, 1, 4])
def test_no_seams_show(pattern, smoothing):
    changes = {"layout.pattern": pattern, "smoothing.range": smoothing}
    scores = [seam_score(world(seed=seed, **changes).heights) for seed in range(5)]
    assert np.median(scores) <= SEAMLESS


def test_the_seam_score_does_see_the_classic_grid():
    assert seam_score(pg.generate(pg.preset("classic-plains")).heights) > 2


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("method", "grid"),
    [("blended", "square"), ("blended", "hex"), ("fractal", "hex"), ("classic", "square")],
)
@pytest.mark.parametrize(("seed", "columns"), [(1, 16), (2, 13), (3, 5), (4, 24)])
def test_a_wrapped_maps_join_is_no_rougher_than_its_other_columns(method, grid, seed, columns):
    layout = {"wrap": True, "grid": grid, "columns": columns}
    wrapped = world(
        seed=seed,
        layout=layout,
        terrain={"method": method},
        smoothing={"range": seed - 1},
        props=[],
    )
    for layer in (wrapped.heights, wrapped.water, wrapped.cover):
        assert (layer[:, 0] == layer[:, -1]).all()
    ring = wrapped.heights[:, :-1].astype(float)
    roughness = abs(np.roll(ring, 1, 1) - 2 * ring + np.roll(ring, -1, 1)).mean(axis=0)
    # Unblended, the join is one of diamond-square's first lines, and as creased as another may be.
    allowance = 1.05 if method == "blended" else 1.25
    assert roughness[[-1, 0, 1]].max() <= allowance * roughness[2:-1].max()


@grids
@pytest.mark.parametrize("pattern", ["weighted", "continents", "island", "archipelago"])
@pytest.mark.parametrize("seed", range(3))
def test_tile_centres_are_ordered_by_type(grid, pattern, seed):
    made = world(seed=seed, layout={"grid": grid, "pattern": pattern}, **COARSE)
    means = [at_centres(made)[made.tiles == kind].mean() for kind in range(5)]
    assert (np.diff(means) < 0).all()


@pytest.mark.exhaustive
@grids
@pytest.mark.parametrize("seed", range(8))
def test_one_painted_tile_is_visibly_its_type(grid, seed):
    plain = {"grid": grid, "pattern": "basin", "columns": 11, "rows": 11}
    tops = []
    for paint in TILE_TYPES:
        strokes = [
            {"paint": "plain", "reach": 8, "path": [[5, 5]]},
            {"paint": paint, "path": [[5, 5]]},
        ]
        made = world(seed=seed, layout=plain, painting={"strokes": strokes}, **COARSE)
        column, row = (made.tile_centres[5, 5] / made.spacing).astype(int)
        tile = np.s_[row - 7 : row + 7, column - 7 : column + 7]
        tops.append(made.heights[tile].mean())
    assert (np.diff(tops) < -0.012).all()
    assert made.water[tile].mean() > 0.3, "a lowland holds water"


@pytest.mark.exhaustive
@grids
@pytest.mark.parametrize("seed", range(4))
def test_detail_does_not_change_the_land(grid, seed):
    changes = {"seed": seed, "layout.grid": grid, "smoothing.range": seed % 2 * 3}
    coarse = world(**changes, **{"terrain.tile_size": 16})
    layers = coarse.heights, coarse.tiles, coarse.entrances, coarse.trees, coarse.rivers
    pg.core.cache.forget_stages()
    fine = world(**changes)
    assert np.corrcoef(layers[0].ravel(), fine.heights[::4, ::4].ravel())[0, 1] >= 0.99
    for before, after in zip(layers[1:4], (fine.tiles, fine.entrances, fine.trees), strict=True):
        np.testing.assert_array_equal(before, after)
    for before, after in zip(layers[4], fine.rivers, strict=True):
        np.testing.assert_array_equal(before.points, after.points)


@pytest.mark.parametrize("seed", range(3))
def test_erosion_deepens_valleys_and_keeps_the_lands_height(seed):
    dry = {"seed": seed, "water": {"rivers": 0, "lakes": 0}}
    lands = [world(**dry, erosion={"strength": strength}).heights for strength in (0, 0.3, 1)]
    cuts = [(lands[0] - land).max() for land in lands]
    assert cuts[0] < cuts[1] < cuts[2]
    in_valley = lands[0] < uniform_filter(lands[0], 33) - 0.004
    assert (lands[2] - lands[0])[in_valley].mean() < 0
    assert lands[2].mean() == pytest.approx(lands[0].mean(), abs=0.004)


def test_refining_reproduces_a_polynomial():
    def surface(rows):
        y, x = np.mgrid[0 : 1 : rows * 1j, 0 : 1 : rows * 1j]
        return (x**3 - 2 * x * y**2 + y**5).astype(np.float32)

    fine = refine_smoothly(surface(257), np.uint32(0), 0, wrap=False)
    np.testing.assert_allclose(fine[6:-6, 6:-6], surface(513)[6:-6, 6:-6], atol=1e-6)


def test_cover_sums_to_one_and_lies_where_it_belongs():
    made = world()
    cover, heights = made.cover, made.heights
    assert cover.shape == (*heights.shape, 5)
    assert cover.min() >= 0
    np.testing.assert_allclose(cover.sum(axis=2), 1, atol=1e-5)
    sand, grass, dry_grass, rock, snow = np.moveaxis(cover, 2, 0)
    levels = [np.average(heights, weights=weight) for weight in (sand, grass, rock, snow)]
    assert (np.diff(levels) > 0.05).all()
    steepness = np.hypot(*np.gradient(heights))
    assert np.average(steepness, weights=rock) > 3 * np.average(steepness, weights=grass)
    assert world(**{"cover.moisture": 0.3}).cover[..., 2].sum() > 1.2 * dry_grass.sum()
