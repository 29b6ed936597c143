"""Landforms on endless land, judged by their own functions as NumPy runs them."""

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial import KDTree

import playground as pg
from tests.endless.places import ENDLESS, block, follow, joined, longest_rivers, place_of

SMOOTH = ENDLESS.with_changes({"erosion.gullies": 0, "water": {"rivers": 0, "lakes": 0}})
STAMP = pg.embed_heights(pg.diamond_square(33, seed=1))
INLAND = 112, -119


def land_with(*landforms, recipe=ENDLESS, **changes):
    return pg.Endless(recipe.with_changes({"landforms": landforms, **changes}))


def in_place(x, y):
    total = x * 0.01
    alias = total
    alias += np.sin(y)
    return total


@pytest.mark.parametrize(
    "function",
    [
        lambda x, y: np.sin(x / 7) * np.cos(y / 3) + np.tanh(np.tan(x / 900)),
        lambda x, y: (
            np.exp(-(x % 50) / 9) + np.log(1 + abs(y)) + (x % 9) ** 1.7 + (y % 5 + 1) ** -2
        ),
        lambda x, y: np.arctan2(y % 40 - 19.5, x % 40 - 19.5) + np.hypot(x % 9, y // 70 % 4),
        lambda x, y: np.where((x % 20 > 5) & ~(y % 9 <= 3) | (x % 7 == 0), 3, np.sign(y % 4 - 2)),
        lambda x, y: (
            np.clip(np.asarray(x % 13) - 4, 0, 5) + np.ceil(y / 7) % 3 + (x / 9).astype(int) % 2
        ),
        lambda x, y: in_place(x % 100, y),
    ],
)
@pytest.mark.usefixtures("own_kinds")
def test_a_user_s_function_gives_what_numpy_does_far_from_the_origin(function):
    pg.landform(lambda heights, x, y: 200 + function(x, y), name="own", blend="replace", erosion=0)
    land = land_with({"kind": "own"}, recipe=SMOOTH, **{"layout.weights.lowland": 0})
    chunk = land.chunk(90_000, -70_000)
    y, x = np.mgrid[:257, :257] + np.array(chunk.box[1::-1])[:, None, None]
    np.testing.assert_allclose(chunk.heights, 200 + function(x, y), atol=2e-3)


@pytest.mark.usefixtures("own_kinds")
def test_it_is_added_to_the_land_with_its_settings_and_its_strength():
    def ripples(heights, x, y, size: float = 20.0):
        return heights + np.sin(x / size)

    pg.landform(ripples)
    land = land_with({"kind": "ripples", "size": 9, "strength": 2}, recipe=SMOOTH)
    chunk, plain = land.chunk(*INLAND), pg.Endless(SMOOTH).chunk(*INLAND)
    wanted = 2 * np.sin((chunk.box[0] + np.arange(257)) / 9)
    # The finer noise follows the slope, which the ripples change a little.
    assert abs(chunk.heights - plain.heights - wanted).mean() < 0.1


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda heights, x, y: heights - heights.mean(), "mean"),
        (lambda heights, x, y: np.roll(heights, 1), "roll"),
        (lambda heights, x, y: heights if x > 0 else y, "if"),
    ],
)
@pytest.mark.usefixtures("own_kinds")
def test_one_that_reads_other_samples_is_refused_by_its_name(function, cause):
    pg.landform(function, name="blurry")
    with pytest.raises(ValueError, match=f"blurry, which stopped at: .*{cause}"):
        land_with({"kind": "blurry"})


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "landforms",
    [
        [{"kind": "volcano", "count": 3}, {"kind": "dunes", "where": ["slope < 12"]}],
        [{"kind": "crater", "count": 2, "radius": 380}, {"kind": "terraces"}],
        [{"kind": "mesa", "count": 9}, {"kind": "volcano", "count": 1, "radius": 900}],
        [
            {"kind": "stamp", "count": 9, "heights": STAMP},
            {"kind": "karst", "where": ["height < 640"]},
        ],
        [{"kind": "atoll", "count": 4}, {"kind": "noise", "style": "cellular"}, {"kind": "mask"}],
    ],
    ids=lambda each: each[0]["kind"],
)
def test_neighbours_still_share_their_borders(land, landforms):
    own = land_with(*landforms)
    for level in (0, 2, 5, 7, 8):
        column, row = INLAND[0] >> level, INLAND[1] >> level
        (first, east), (south, _) = block(own, column, row, level, side=2)
        assert not np.array_equal(first.heights, land.chunk(column, row, level).heights)
        for name in ("height", "slope", *own.recipe.area_fields):
            assert np.array_equal(first.field(name)[:, -1], east.field(name)[:, 0]), (level, name)
            assert np.array_equal(first.field(name)[-1], south.field(name)[0]), (level, name)


def scattered(level, side, landform, **changes):
    land = land_with(landform, recipe=SMOOTH, **changes)
    chunks = block(land, INLAND[0] >> level, INLAND[1] >> level, level, side)
    area = joined(chunks, lambda each: each.field(land.recipe.area_fields[0]))
    labels, count = ndimage.label(area > 0.5)
    middles = np.array(ndimage.center_of_mass(area, labels, range(1, count + 1)))
    return middles, joined(chunks, lambda each: each.heights)


@pytest.mark.parametrize(("count", "region"), [(3, 16), (12, 16), (12, 32)])
def test_a_region_has_about_their_count_and_they_keep_apart(count, region):
    mesa = {"kind": "mesa", "count": count, "radius": 30}
    middles, _ = scattered(3, 2, mesa, **{"endless.region": region})
    regions = (4096 / (64 * region)) ** 2
    assert len(middles) == pytest.approx(count * regions, rel=0.2)
    assert (
        np.median(KDTree(middles).query(middles, 2)[0][:, 1]) * 8 > 0.8 * 64 * region / count**0.5
    )


def test_a_mesa_is_as_high_as_asked_and_stands_where_its_rules_hold():
    mesa = {"kind": "mesa", "count": 4, "variety": 0, "where": ["height < 700"], "height": 50}
    middles, heights = scattered(3, 3, mesa)
    _, plain = scattered(3, 3, {"kind": "mask"})
    at = tuple(middles.round().astype(int).T)
    assert len(middles) > 20
    assert plain.max() > 900 > 750 > plain[at].max()
    assert np.median(heights[at] - plain[at]) == pytest.approx(50, abs=5)


def test_a_biome_and_the_moisture_follow_its_area():
    sand = {"name": "sand", "where": ["landforms.dunes > 0.5"]}
    land = land_with({"kind": "dunes", "where": ["height < 600"]}, biomes=[sand])
    chunk = land.chunk(INLAND[0] >> 4, INLAND[1] >> 4, 4)
    assert 0.1 < (chunk.biomes == 0).mean() < 0.9
    assert ((chunk.biomes == 0) == (chunk.heights < 600)).mean() > 0.93
    inside, outside = (chunk.field("moisture")[chunk.biomes == each] for each in (0, -1))
    assert np.median(inside) == pytest.approx(-1)
    assert np.median(outside) > -0.5


@pytest.mark.slow
def test_rivers_keep_their_beds_among_them_and_go_round_large_ones(land):
    cones = {"kind": "volcano", "count": 1, "radius": 2500, "height": 800}
    hills = {"kind": "noise", "height": 90, "size": 500}
    own = land_with(cones, hills, {"kind": "crater", "count": 6}, **{"endless.region": 128})
    start = longest_rivers(own)[0].points[0]
    assert not np.array_equal(longest_rivers(land)[0].points, longest_rivers(own)[0].points)
    line, _ = follow(own, start, 2)
    assert (np.diff(line[:, 2]) <= 0).all()
    for x, y, level, _ in (*line[:: len(line) // 12], line[-1]):
        chunk = own.chunk(*place_of((x, y)))
        at = round(y - chunk.box[1]), round(x - chunk.box[0])
        assert chunk.water[at]
        assert chunk.heights[at] < level
