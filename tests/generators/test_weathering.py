"""Gullies, crests, scree, strata, coasts and cuttings, judged by SciPy and by plain twins."""

import numpy as np
import pytest
from scipy import ndimage

import playground as pg
from playground.core.cache import forget_stages
from playground.generators.detail import close_up
from playground.generators.detail.gullies import weather
from playground.generators.detail.levels import Level
from playground.generators.detail.runoff import accumulate_flow, flow_directions
from playground.generators.detail.scree import scree_depths
from playground.recipe.presets.catalogue import PRESETS
from tests.measures import SEAMLESS, gully_score, seam_score
from tests.symmetries import grid_twins

SMALL = pg.Recipe(layout={"columns": 8, "rows": 8})
SMOOTH = {"erosion.gullies": 0}
KEY = np.uint32(1)


def world_of(changes, recipe=SMALL):
    return pg.generate(recipe.with_changes(changes))


def degrees(world):
    rises = np.gradient(world.heights * world.height_scale, world.spacing)
    return np.degrees(np.arctan(np.hypot(*rises)))


def weathered(land):
    """Land in metres at a metre a sample."""
    land = land.astype(np.float32)
    return weather(land, np.ones_like(land[::4, ::4]), Level(16, 1 / 64, KEY))


@pytest.mark.exhaustive
@pytest.mark.parametrize(("size", "promised"), [(64, 1.4), (128, 1.7)])
def test_gullies_follow_the_fall_line(size, promised):
    """The figures are those in docs/erosion.md, to their one decimal."""
    recipe = pg.Recipe(terrain={"tile_size": size})
    world, smooth = pg.generate(recipe), world_of(SMOOTH, recipe)
    assert round(gully_score(world.heights, ~world.water), 1) >= promised
    assert gully_score(smooth.heights, ~smooth.water) == pytest.approx(1, abs=0.15)
    assert seam_score(world_of({"erosion.branching": False}, recipe).heights, size) <= SEAMLESS


def test_plains_stay_calm_and_the_land_keeps_its_height():
    world, smooth = pg.generate(), world_of(SMOOTH, pg.Recipe())
    change = (world.heights - smooth.heights) * world.height_scale
    is_plain = ndimage.maximum_filter(ndimage.uniform_filter(degrees(smooth), 5), 31) < 9
    assert np.quantile(abs(change[is_plain & ~world.water]), 0.99) < 0.02
    is_steep = degrees(smooth) > 30
    assert abs(change[is_steep].mean()) < 0.4 < change[is_steep].std()
    assert (world.water == smooth.water).all()
    assert (world.heights[~world.water] > world.recipe.water.sea_level).all()


def test_a_cone_is_cut_alike_on_every_bearing():
    y, x = np.mgrid[-384:385, -384:385]
    away, octant = np.hypot(x, y), np.arctan2(y, x) / (np.pi / 4)
    erosion_depth = weathered(-0.8 * away).erosion_depth
    is_flank, bearing = (away > 120) & (away < 340), np.rint(octant * 2).astype(int) % 4
    depths = [erosion_depth[is_flank & (bearing == each)].std() for each in range(4)]
    assert min(depths) > 0.15
    assert max(depths) < 1.3 * min(depths)


def test_a_round_ridge_gets_a_crest_and_its_foot_gets_fans():
    x = np.arange(-128, 129) + np.zeros((257, 1))
    land = np.maximum(60 - np.hypot(0.9 * x, 7), 0)
    found = weathered(land)
    before, after = (each[20:-20].mean(axis=0) for each in (land, land - found.erosion_depth))
    assert after[128] - after[131] > 1.4 * (before[128] - before[131])
    deposit = found.deposit[20:-20].mean(axis=0)
    assert abs(abs(deposit.argmax() - 128) - 66) < 6
    assert deposit[100:156].mean() < deposit.max() / 4


def test_scree_lies_under_a_cliff_at_its_angle_of_rest():
    x = np.arange(60.0)
    land = np.tile(np.interp(x, [0, 20, 30, 31, 59], [40, 40, 0.9, 0, 0]), (40, 1)).astype("f4")
    depths = scree_depths(land, np.ones_like(land), np.float32(1))[20]
    assert not depths[:29].any()
    assert depths.max() > 1
    heap = (land[20] + depths)[depths > 0]
    assert np.degrees(np.arctan(heap[-2] - heap[-1])) == pytest.approx(34, abs=0.5)


def test_snow_lies_in_the_gullies_and_not_on_the_ridges():
    def hollows_over_ridges(world):
        hollow = ndimage.gaussian_filter(world.heights, 3) - world.heights
        is_near_line = abs(world.heights - 0.88) < 0.05
        hollow, snow = hollow[is_near_line], world.cover[is_near_line, 4]
        low, high = np.quantile(hollow, [0.2, 0.8])
        return snow[hollow > high].mean() / snow[hollow < low].mean()

    # Hollows have more snow even with no gullies, so that is the measure.
    without = hollows_over_ridges(world_of(SMOOTH, pg.Recipe()))
    assert hollows_over_ridges(pg.generate()) > 10 * max(without, 1)


@pytest.mark.parametrize("shape", [(40, 30), (700, 300)])
def test_runoff_in_bands_is_that_of_drops_followed_one_by_one(shape):
    random = np.random.default_rng(0)
    land = ndimage.gaussian_filter(random.random(shape, np.float32), 6)
    rain = random.integers(0, 3, shape).astype(np.uint8)
    steps = flow_directions(land, KEY, *Level(16, 1, KEY).places(shape)).ravel()
    places, expected = np.arange(land.size), np.zeros(land.size, int)
    is_pit = land == ndimage.minimum_filter(land, 3)
    assert ((steps == 0).reshape(shape) == is_pit)[1:-1, 1:-1].all()
    assert (land.flat[places + steps] <= land.ravel()).all()
    amounts = rain.ravel().astype(int)
    for _ in range(12):
        np.add.at(expected, places, amounts)
        places, amounts = places + steps[places], amounts * (steps[places] != 0)
    assert (accumulate_flow(steps.reshape(shape), rain, 12).ravel() == expected).all()


def test_bytes_do_not_depend_on_threads():
    def made(threads):
        forget_stages()
        with pg.limit_threads(threads):
            world = world_of({"erosion.strata": 0.5}, pg.Recipe())
            return [each.tobytes() for each in (world.heights, *world.masks.values())]

    assert made(1) == made(2)


@pytest.mark.parametrize("method", ["blended", "fractal", "classic"])
def test_gullies_and_cuttings_move_nothing(method):
    recipe = SMALL.with_changes({"terrain.method": method, "towns.radius": 25})
    world, plain = pg.generate(recipe), world_of({**SMOOTH, "towns.grading": 0}, recipe)
    assert (world.heights != plain.heights).mean() > 0.1
    for name in ("trees", "houses", "entrances", "starts", "water"):
        assert np.array_equal(getattr(world, name), getattr(plain, name))


@pytest.mark.parametrize("symmetry", ["none", "mirror", "rotational"])
def test_gullies_cross_a_join_and_have_twins(symmetry):
    weights = {"mountain": 50, "hill": 50, "highland": 0, "plain": 0, "lowland": 0}
    world = world_of({"layout": {"wrap": True, "symmetry": symmetry, "weights": weights}})
    for field in (world.heights, *world.masks.values()):
        assert all((field == twin).all() for twin in grid_twins(symmetry, field))
        assert field[:, 0] == pytest.approx(field[:, -1], abs=1e-5)

    def bend_at_the_join(land):
        """As a share of the bend in the columns near it."""
        bends = abs(np.diff(np.roll(land[:, :-1], 100, axis=1), n=2, axis=1)).mean(axis=0)
        return bends[98:101].mean() / np.median(bends[85:115])

    # The controls are gullies that fade out before the join, and gullies that do not meet there.
    smooth = world_of(SMOOTH, world.recipe).heights
    cuts, columns = world.heights - smooth, np.arange(smooth.shape[1])
    faded = cuts * (np.minimum(columns, columns[::-1]) / 4).clip(max=1) ** 2
    unmet = np.where(columns < 50, np.roll(cuts, 40, axis=0), cuts)
    assert bend_at_the_join(cuts) > 0.75 > bend_at_the_join(faded)
    assert 0.75 < bend_at_the_join(world.heights) < 1.25 < bend_at_the_join(smooth + unmet)


def test_imported_land_is_eroded_once_erosion_is_asked_for():
    recipe = pg.import_heightmap(pg.diamond_square(257, seed=3, roughness=0.4))
    recipe = recipe.with_changes({"scale.height": 300, "terrain.tile_size": 64})
    assert (pg.generate(recipe).heights == world_of(SMOOTH, recipe).heights).all()
    worn, smooth = (world_of({"erosion.strength": 0.2, **more}, recipe) for more in ({}, SMOOTH))
    assert gully_score(worn.heights, ~worn.water) > 1.3 * gully_score(smooth.heights, ~worn.water)


def test_the_masks_say_what_water_did():
    world, smooth = pg.generate(), world_of(SMOOTH, pg.Recipe())
    masks, change, is_steep = world.masks, world.heights - smooth.heights, degrees(smooth) > 30
    assert list(masks) == ["flow", "wear", "deposit", "rock"]
    for mask in masks.values():
        assert (mask.shape, mask.min() >= 0, mask.max() <= 1) == (change.shape, True, True)
    hollow = ndimage.gaussian_filter(world.heights, 2) - world.heights
    for name, sign, least in (("flow", hollow, 0.25), ("wear", -change, 0.5)):
        # The control is the same mask one working cell out of place.
        own, shifted = (
            np.corrcoef(np.roll(masks[name], by, (0, 1))[is_steep], sign[is_steep])[0, 1]
            for by in (0, 4)
        )
        assert own > least > shifted, name
    assert np.median(degrees(world)[masks["deposit"] > 0.7]) < np.median(degrees(world)[is_steep])
    assert masks["rock"][degrees(world) > 55].mean() > 0.7


def test_strata_make_benches_and_cliffs():
    recipe = pg.preset("badlands").with_changes({"layout": {"columns": 8, "rows": 8}})
    stepped, plain = pg.generate(recipe), world_of({"erosion.strata": 0}, recipe)
    slopes = [degrees(world)[plain.heights > 0.42] for world in (stepped, plain)]
    assert (slopes[0] < 12).mean() > 2 * (slopes[1] < 12).mean()
    assert (slopes[0] > 65).mean() > 2 * (slopes[1] > 65).mean()


def test_headlands_get_cliffs_and_bays_get_beaches():
    shaped, plain = pg.generate(), world_of({"erosion.coasts": 0}, pg.Recipe())
    sea = plain.heights < plain.recipe.water.sea_level
    is_shore = ndimage.binary_dilation(sea, iterations=5) & ~plain.water
    openness = ndimage.gaussian_filter(sea * 1.0, 40, mode="nearest")
    headland, bay = is_shore & (openness > 0.62), is_shore & (openness < 0.38)
    assert np.median(degrees(shaped)[headland]) > 2 * np.median(degrees(plain)[headland])
    assert shaped.cover[bay, 0].mean() > 1.15 * plain.cover[bay, 0].mean()
    assert (shaped.heights[::4, ::4] < 0.315)[sea[::4, ::4]].mean() > 0.999


def test_roads_are_level_from_side_to_side():
    def tilts(grading):
        world = world_of({"towns.grading": grading}, pg.Recipe())
        line = max(world.roads.lines, key=len)
        aside = np.gradient(line, axis=0)[:, ::-1] * (1, -1)
        aside *= 1.2 / np.hypot(*aside.T)[:, None]
        return np.median(abs(world.elevation(line + aside) - world.elevation(line - aside)))

    assert tilts(1) < 0.02 < 0.1 < tilts(0)


def test_the_open_world_is_large_and_high_and_has_lowland():
    world = world_of({"terrain.tile_size": 32}, pg.preset("open-world"))
    ground = world.ground
    assert (world.heights.max() - 0.315) * world.height_scale == pytest.approx(400, abs=25)
    assert np.ptp(np.argwhere(ground.dry), axis=0).mean() * ground.spacing > 4000
    assert ground.no_steeper_than(20)[ground.dry].mean() > 0.65


@pytest.mark.parametrize(
    "name", [name for name in PRESETS if "margin" in PRESETS[name].get("layout", {})]
)
def test_a_sea_margin_keeps_the_land_off_the_rim(name):
    for seed in range(3):
        wet = world_of({"seed": seed}, pg.preset(name)).pipeline.land.waters.wet
        assert wet[[0, -1]].all()
        assert wet[:, [0, -1]].all() or pg.preset(name).layout.wrap


@pytest.mark.parametrize("changes", [{}, {"layout.wrap": True}, SMOOTH])
def test_a_near_view_has_finer_land_that_holds_still_under_a_pan(changes, monkeypatch):
    world = world_of({"layout.weights.mountain": 100, **changes})

    def near(left):
        relief = world.pipeline.heightfield.relief((left, 200, left + 60, 260), pixel=0.1)
        rows, columns = (np.arange(start * 8, (start + 30) * 8) for start in (210, 22))
        assert relief.spacing == 1 / 8
        return relief.heights[rows[:, None] - relief.top, columns - relief.left] * 80

    fine = near(0)
    assert abs(fine - near(13)).max() < 0.02
    assert abs(fine[::8, ::8] - world.heights[210:240, 22:52] * 80).mean() < 0.15

    def roughness(land):
        """As a multiple of that of a spline through the samples that the map has too."""
        spline = ndimage.zoom(land[::8, ::8], 8)
        return abs(ndimage.laplace(land)).mean() / abs(ndimage.laplace(spline)).mean()

    # The control is the map's own land, only enlarged.
    monkeypatch.setattr(close_up, "_roughen", lambda *_: None)
    monkeypatch.setattr(close_up, "weather_level", lambda land, *_: land)
    assert roughness(fine) > 1.3 > roughness(near(0))
