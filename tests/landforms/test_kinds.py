"""Each built-in kind has the shape and the sizes that its settings promise."""

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import playground as pg
from tests.landforms.lands import PLAIN, SEA, grid_of, height, on_plain, ring

SOUTHWARD = [[8, 0], [8, 16]]


def test_a_volcano_has_its_height_its_radius_and_a_crater():
    world = on_plain({"kind": "volcano", "radius": 200, "height": 80, "irregularity": 0})
    assert height(world, *ring(0.18 * 200)) == pytest.approx(PLAIN + 80, abs=1)
    assert height(world, (512, 512)) < PLAIN + 80 - 15
    assert height(world, *ring(202)) == pytest.approx(PLAIN, abs=0.01)
    flank = height(world, *[(512 + away, 512) for away in range(40, 200, 8)])
    assert (np.diff(flank) < 0).all()
    assert (np.diff(flank, 2) > 0).all()


def test_a_crater_keeps_its_rim_and_its_hollow_under_erosion_and_rivers():
    crater = {"kind": "crater", "radius": 40, "depth": 12, "rim": 5, "irregularity": 0}
    weather = {"erosion__strength": 1, "water__rivers": 0.5, "water__lakes": 0.5}
    kept, worn = (on_plain(crater | {"erosion": share}, **weather) for share in (0, 1))
    assert height(kept, *ring(40)) == pytest.approx(PLAIN + 5, abs=0.5)
    assert height(kept, (512, 512)) == pytest.approx(PLAIN - 12, abs=0.2)
    assert not kept.at(512, 512).under_water
    assert height(worn, (512, 512)) > PLAIN - 6


def test_a_mesa_has_a_level_top_and_cliffs_all_round():
    world = on_plain({"kind": "mesa", "radius": 100, "height": 30, "irregularity": 0})
    assert height(world, *ring(90), *ring(40)) == pytest.approx(PLAIN + 30, abs=1.5)
    assert (height(world, *ring(96)) - height(world, *ring(104)) > 12).all()


@pytest.mark.parametrize("floor", [10, PLAIN])
def test_an_atoll_is_a_ring_of_islets_round_a_lagoon_wherever_it_is_put(floor):
    world = on_plain({"kind": "atoll", "radius": 150, "irregularity": 0}, height=floor)
    assert (height(world, *ring(60), *ring(205)) < SEA).all()
    is_ashore = height(world, *ring(150)) > SEA
    assert 0.4 < is_ashore.mean() < 1
    assert height(world, *ring(150)).max() == pytest.approx(SEA + 3, abs=0.1)


@pytest.mark.parametrize("angle", [0, 90, 215])
def test_a_stamp_is_its_file_turned_and_scaled(angle, tmp_path):
    y, x = np.mgrid[0:1:65j, 0:1:129j]
    shape = np.sin(5 * x) * np.cos(3 * y) + x
    shape = (shape - shape.min()) / np.ptp(shape)
    Image.fromarray((500 + 40_000 * shape).astype(np.uint16)).save(path := tmp_path / "peak.png")
    stamp = {"kind": "stamp", "heights": pg.embed_heights(path), "at": [6, 9], "radius": 200}
    world = on_plain(stamp | {"height": 50, "angle": angle, "edge": 10})
    spots = (400 * (x - 0.5) + 200j * (y - 0.5))[8:-8, 8:-8] * np.exp(1j * np.radians(angle))
    found = world.elevation(np.dstack([384 + spots.real, 576 + spots.imag]))
    assert found == pytest.approx(PLAIN + 50 * shape[8:-8, 8:-8], abs=0.3)


@pytest.mark.parametrize("land", [SEA + 4, 100])
def test_a_canyon_has_its_depth_and_a_river_from_end_to_end(land):
    canyon = {"kind": "canyon", "path": SOUTHWARD, "width": 100, "depth": 30}
    for row in on_plain(canyon, height=land).heights_in_metres[100:-100:100]:
        assert row.max() - row.min() == pytest.approx(30, abs=6)
        assert row.min() > SEA
    world = on_plain(canyon, height=land, water__rivers=0.01, erosion__strength=0.5)
    longest = max(world.rivers, key=lambda river: np.ptp(river.points[:, 1]))
    assert np.ptp(longest.points[:, 1]) > 950
    assert (world.field_at("landforms.canyon", longest.points) > 0.99).all()


@pytest.mark.parametrize("seed", [21, 22, 23, 24])
def test_a_canyon_from_coast_to_coast_has_water_nearly_all_the_way(seed):
    canyon = {"kind": "canyon", "path": [[7, 0], [9, 8], [8, 16]]}
    world = pg.generate(pg.Recipe(seed=seed, landforms=[canyon], water={"rivers": 0.01}))
    is_wet = (world.field("to_fresh_water") == 0) | (world.field("to_sea") == 0)
    assert (is_wet & (world.field("landforms.canyon") > 0.99)).any(axis=1).mean() > 0.85


def test_a_canyon_that_ends_inland_is_neither_flooded_nor_silted_up():
    canyon = {"kind": "canyon", "path": [[8, 4], [8, 12]], "winding": 0}
    world = on_plain(canyon, height=100, water__rivers=0.01, erosion__strength=0.5)
    assert world.heights_in_metres[300:740, 490:535].min(axis=1).max() < 100 - 28
    assert world.water[300:740].sum(axis=1).max() < 45


@pytest.mark.parametrize(
    ("path", "layout"),
    [
        ([[12, 5], [4, 8]], {}),
        ([[9, 5], [12, 8]], {"layout__symmetry": "mirror"}),
        ([[12, 5], [20, 8]], {"layout__wrap": True}),
    ],
    ids=["plain", "into a twin", "across the seam"],
)
def test_a_side_canyon_that_is_listed_last_digs_no_pit_in_the_one_that_it_joins(path, layout):
    main = {"kind": "canyon", "path": [[4, 0], [4, 16]], "winding": 0}
    side = {"kind": "canyon", "path": path, "depth": 20, "width": 60}
    floor = on_plain(main, side, height=100, **layout).heights_in_metres[:, 256]
    assert (floor - np.minimum.accumulate(floor)).max() < 1


def test_a_canyons_raised_rim_does_not_dam_a_side_canyon():
    main = {"kind": "canyon", "path": [[4, 0], [4, 16]], "winding": 0}
    side = {"kind": "canyon", "path": [[12, 8], [4, 8]], "winding": 0, "width": 60}
    floor = on_plain(main, side, height=SEA + 3).heights_in_metres[512, 700:256:-1]
    assert (floor - np.minimum.accumulate(floor)).max() < 1


def test_on_low_ground_a_side_canyons_river_reaches_the_sea():
    main = {"kind": "canyon", "path": [[8, 0], [9, 8], [8, 16]]}
    side = {"kind": "canyon", "path": [[15, 5], [12, 7], [9, 8]], "width": 60}
    world = pg.generate(pg.Recipe(seed=0, landforms=[main, side]))
    waters, _ = ndimage.label(ndimage.binary_dilation(world.water))
    sea = np.bincount(waters[world.water]).argmax()
    assert set(waters[380:450, 830].tolist()) == {0, sea}


@pytest.mark.parametrize("seed", range(4))
def test_every_stream_in_the_canyon_preset_reaches_the_maps_edge(seed):
    is_wet = pg.generate(pg.preset("canyon").with_changes({"seed": seed})).water
    streams, count = ndimage.label(ndimage.binary_dilation(is_wet, iterations=3))
    rim = np.concatenate([streams[[0, -1]], streams.T[[0, -1]]], axis=None)
    assert set(rim) == set(range(count + 1))


@pytest.mark.parametrize("symmetry", ["mirror", "diagonal"])
def test_a_canyons_raised_rim_does_not_dam_its_twin(symmetry):
    canyon = {"kind": "canyon", "path": [[5, 0], [11, 16]], "winding": 0}
    world = on_plain(canyon, height=30, layout__symmetry=symmetry)
    along = np.linspace((5 * 64, 0), (11 * 64, 1024), 200)
    assert world.elevation(along).max() < SEA + 7


def test_a_crater_leaves_the_land_beyond_its_rim_to_erosion():
    crater = {"kind": "crater", "radius": 150, "depth": 0, "rim": 0}
    world = pg.generate(pg.Recipe(landforms=[crater]))
    assert world.field_at("landforms.crater", [(512, 512 + 150), (512, 512 + 225)]).tolist() == [
        1,
        0,
    ]


@pytest.mark.parametrize("tall", [110, 150, 200])
def test_the_volcano_preset_has_lava_in_its_crater_whatever_its_height(tall):
    world = pg.generate(pg.preset("volcano").with_changes({"landforms.0.height": tall}))
    lava = np.argwhere(world.biomes == world.recipe.biome_names.index("lava")) * 4
    assert (np.hypot(*(lava - 512).T) < 54).sum() > 50


def test_a_canyon_needs_its_spring_for_a_river_at_its_head():
    def first_water(river):
        canyon = {"kind": "canyon", "path": [[8, 6], [8, 16]], "river": river}
        world = on_plain(canyon, water__rivers=0.01)
        return np.flatnonzero((world.field("to_fresh_water") == 0)[:, 110:146].any(axis=1))[0] * 4

    assert first_water(True) < 6 * 64 + 40 < first_water(False)


def test_a_glacial_valley_is_a_trough():
    valley = {"kind": "glacial_valley", "path": SOUTHWARD, "width": 200, "winding": 0}
    world = on_plain(valley | {"depth": 20})
    depths = PLAIN - world.heights_in_metres.mean(axis=0)[[512, 512 + 35, 512 + 150]]
    # A V would have lost a third of its depth there.
    assert depths == pytest.approx([20, 19.5, 0], abs=0.7)
    assert not world.water.any()
    assert on_plain(valley | {"depth": 45}).water[:, 512].all()


@pytest.mark.parametrize("land", [30, 150])
def test_the_sea_fills_a_fjord_however_high_the_land(land):
    world = on_plain({"kind": "fjord", "path": SOUTHWARD, "winding": 0, "depth": 10}, height=land)
    assert world.water[:, 512].all()
    assert world.heights_in_metres[:, 512].mean() == pytest.approx(SEA - 10, abs=0.7)
    assert not world.water[:, :400].any()


def test_an_escarpment_faces_to_the_right_of_its_path():
    world = on_plain({"kind": "escarpment", "path": SOUTHWARD, "height": 25, "winding": 0})
    # Southward, the right is the west.
    across = height(world, *[(x, 500) for x in (460, 505, 519, 620, 760)]) - PLAIN
    assert across[[0, 2, 4]] == pytest.approx([0, 25, 0], abs=0.3)
    assert across[1] < 10 < across[3] < 20


@pytest.mark.parametrize(
    ("wind", "axis", "way"), [("west", 1, 1), ("east", 1, -1), ("north", 0, 1), ("south", 0, -1)]
)
def test_dunes_are_steep_in_the_lee_and_as_far_apart_as_asked(wind, axis, way):
    heights = on_plain({"kind": "dunes", "size": 64}, climate__wind=wind).heights_in_metres
    downwind = way * np.diff(heights, axis=axis)
    assert (downwind > 0).mean() > 0.65
    crests = (np.diff(np.sign(np.diff(heights, axis=axis)), axis=axis) < 0).sum(axis=axis)
    assert np.median(crests) == pytest.approx(1024 / 64, rel=0.2)


def test_dunes_are_bare_sand_on_green_land():
    dunes = {"kind": "dunes", "outline": [[-1, -1], [11, -1], [11, 17], [-1, 17]], "height": 0.5}
    life = {"forest__coverage": 0.36, "towns__count": 4, "terrain__tile_size": 16}
    dry, green = (on_plain(dunes | own, height=40, **life) for own in ({}, {"dryness": 0}))
    for world, is_bare in ((dry, True), (green, False)):
        assert (world.cover[:, :160, 0].mean() > 0.95) == is_bare
        assert ((world.trees[:, 0] < 640).mean() < 0.01) == is_bare
        assert (world.houses[:, 0].min() > 640) == is_bare
    np.testing.assert_array_equal(dry.moisture[:, 180:], green.moisture[:, 180:])


def test_karst_is_separate_towers_on_level_ground():
    rise = on_plain({"kind": "karst", "size": 64, "height": 30}).heights_in_metres - PLAIN
    assert ndimage.label(rise > 2)[1] == pytest.approx((1024 / 64) ** 2, rel=0.25)
    assert (abs(rise) < 0.01).mean() > 0.25
    assert rise.max() == pytest.approx(30, rel=0.1)


def test_terraces_put_most_of_a_slope_on_its_steps():
    cone = {"kind": "volcano", "radius": 450, "height": 60}
    for terraces, least, most in (([], 0, 0.3), ([{"kind": "terraces", "height": 5}], 0.65, 1)):
        heights = on_plain(cone, *terraces).heights_in_metres
        steps = (heights[heights > PLAIN + 5] - SEA) / 5
        assert least < (abs(steps - steps.round()) < 0.1).mean() < most


@pytest.mark.parametrize("style", ["rolling", "ridged", "cellular"])
def test_noise_has_its_height_and_is_twisted_by_its_warp(style):
    plain, warped = (
        on_plain({"kind": "noise", "style": style, "height": 20, "size": 100, "warp": warp})
        for warp in (0, 1)
    )
    assert np.ptp(np.percentile(plain.heights_in_metres, [0.5, 99.5])) == pytest.approx(20, rel=0.3)
    assert abs(plain.heights_in_metres - warped.heights_in_metres).mean() > 1


@pytest.mark.parametrize("method", ["blended", "classic", "fractal"])
def test_level_sets_the_height_of_any_land(method):
    level = {"kind": "level", "height": 41, "outline": [[2, 2], [12, 2], [12, 12], [2, 12]]}
    recipe = pg.Recipe(terrain={"method": method}, landforms=[level], towns={"count": 0})
    world = pg.generate(recipe.with_changes({"water.rivers": 0}))
    x, y = grid_of(world)
    inside = np.maximum(abs(x - 448), abs(y - 448)) < 320 - 55
    assert world.heights_in_metres[inside] == pytest.approx(41, abs=0.05)
