"""Endless land: its chunks are exact, meet without seams, and carry real rivers."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from operator import ne

import numpy as np
import pyflwdir
import pytest
from scipy import ndimage
from scipy.spatial import KDTree

import playground as pg
from playground.pipeline.chunks import _idle
from playground.recipe.model import parameters
from tests.changes import another_value
from tests.endless.places import (
    ENDLESS,
    FIELDS,
    block,
    everything,
    follow,
    joined,
    longest_rivers,
    on_a_river,
    place_of,
)


@pytest.mark.slow
def test_a_chunk_does_not_depend_on_what_was_made_before_or_on_threads(land):
    column, row = place_of(on_a_river(land))
    places = [(column + x, row, 0) for x in range(3)] + [(1, -1, 7), (5, -9, 4), (0, 0, 10)]
    # These fill the cache of basins several times over.
    places += [(far, 2 * far, 7) for far in range(3, 8)]
    wanted = [_idle.clear() or everything(pg.Endless().chunk(*place)) for place in places[:6]]
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(lambda place: everything(land.chunk(*place)), places[::-1] * 2))
    assert found[:-7:-1] == wanted
    assert found[: len(places)] == found[len(places) :]


@pytest.mark.exhaustive
@pytest.mark.parametrize("level", range(10))
@pytest.mark.parametrize("far", [0, 600, -1000])
def test_neighbours_share_their_border_exactly(land, level, far):
    coarse = next(each for each in range(far, far + 40) if land.chunk(each, -far, 7).rivers)
    column, row = place_of(on_a_river(land, coarse, -far, along=0.1 * level), level)
    (own, east), (south, _) = block(land, column, row, level, side=2)
    for read in (
        *(lambda each, name=name: each.field(name) for name in FIELDS),
        lambda each: each.cover,
    ):
        assert np.array_equal(read(own)[..., -1], read(east)[..., 0])
        assert np.array_equal(read(own)[..., -1, :], read(south)[..., 0, :])


def test_borders_are_shared_in_mountains_where_gullies_reach_farthest(land):
    steepest = land.chunk(0, -1, 7).field("slope")[:-1, :-1].ravel().argsort()[-4000::400]
    for row, column in zip(*np.divmod(steepest, 256), strict=True):
        (own, east), (south, _) = block(land, int(column) // 2, int(row - 256) // 2, side=2)
        assert np.median(own.field("slope")) > 10
        assert np.array_equal(own.heights[:, -1], east.heights[:, 0])
        assert np.array_equal(own.heights[-1], south.heights[0])


def test_no_seam_shows_in_the_land_s_curvature(land):
    heights = joined(
        block(land, *place_of(on_a_river(land, along=0.05)), side=4), lambda each: each.heights
    )
    bends = abs(np.diff(heights.astype(np.float64), 2, axis=1)).mean(axis=0)
    on_seams, alike = bends[255::256], bends[127::256]
    assert on_seams.mean() == pytest.approx(alike.mean(), rel=0.3)


@pytest.mark.parametrize(("number", "level"), [(0, 0), (1, 2), (2, 3), (3, 4)])
def test_a_river_runs_far_across_chunks_never_rises_and_ends_in_still_water(land, number, level):
    line, chunks = follow(land, longest_rivers(land)[number].points[0], level)
    assert np.hypot(*np.diff(line[:, :2], axis=0).T).sum() > 10_000
    assert chunks > 2
    assert (np.diff(line[:, 2]) <= 0).all()
    assert (np.diff(line[:, 3]) >= 0).all()
    assert line[-1, 3] > 3 * line[0, 3]
    mouth = land.chunk(*place_of(line[-1, :2]))
    column, row = (line[-1, :2] - mouth.box[:2]).astype(int)
    assert mouth.water[row, column]
    assert line[-1, 2] == pytest.approx(ENDLESS.water.sea_level * ENDLESS.scale.height)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("number", "along"), list(product(range(3), (0.03, 0.3, 0.8))))
def test_pyflwdir_finds_no_dam_across_a_river(land, number, along):
    chunks = block(land, *np.subtract(place_of(on_a_river(land, 0, -1, number, along)), 1).tolist())
    heights, water = (joined(chunks, read) for read in (lambda c: c.heights, lambda c: c.water))
    filled, _ = pyflwdir.dem.fill_depressions(heights, outlets="edge")
    assert chunks[1][1].rivers
    for river in chunks[1][1].rivers:
        columns, rows = np.rint(river.points - chunks[0][0].box[:2]).astype(int).T
        assert water[rows, columns].all()
        assert (filled[rows, columns] <= river.levels_in_metres + 0.01).all()


def test_trees_and_props_keep_their_spacing_across_borders_and_obey_their_rules(land):
    chunks = [each for row in block(land, *place_of(on_a_river(land))) for each in row]
    layers = {each.name: each.spacing for each in ENDLESS.props}
    for name, spacing in (layers | {"": ENDLESS.forest.radius}).items():
        points = np.vstack([each.props[name] if name else each.trees.points for each in chunks])
        assert len(points) > 20
        assert KDTree(points).query(points, 2)[0][:, 1].min() >= spacing - 1e-6
    middle = chunks[4]

    def at(field, points, origin=middle.box[:2]):
        return field[tuple(np.rint(points - origin).astype(int).T[::-1])]

    assert not at(middle.water, middle.trees.points).any()
    assert (at(middle.field("slope"), middle.trees.points) <= ENDLESS.forest.max_slope + 1e-3).all()
    assert (at(middle.field("slope"), middle.props["rock"]) >= 7 - 1e-3).all()


def test_a_distance_rule_agrees_with_scipy_across_borders(land):
    shore = {"name": "shore", "where": ["4 < to_fresh_water <= 20"]}
    own = pg.Endless(ENDLESS.with_changes({"biomes": [shore]}))
    chunks = block(own, *np.subtract(place_of(on_a_river(land, along=0.2)), 1).tolist())
    away = ndimage.distance_transform_edt(~joined(chunks, lambda each: each.water))[
        256:513, 256:513
    ]
    assert (chunks[1][1].biomes == 0).any()
    assert np.array_equal(chunks[1][1].biomes == 0, (away > 4) & (away <= 20))


def test_each_sample_has_the_first_biome_whose_rules_hold(land):
    chunk = land.chunk(0, -1, 8)
    wanted = np.full((257, 257), -1)
    for number, biome in reversed(list(enumerate(ENDLESS.biomes))):
        holds = [rule.holds(chunk.field(rule.name)) for rule in biome.rules]
        wanted[np.all([np.ones((257, 257)), *holds], axis=0)] = number
    assert len(np.unique(wanted)) > 5
    assert np.array_equal(chunk.biomes, wanted)


@pytest.mark.parametrize("level", [0, 3, 6, 7, 9])
def test_a_coarser_chunk_is_the_same_land(land, level):
    column, row = place_of(on_a_river(land, along=0.1), level + 1)
    coarse = land.chunk(column, row, level + 1).heights[:-1, :-1]
    fine = joined(block(land, 2 * column, 2 * row, level, side=2), lambda each: each.heights)[
        ::2, ::2
    ]
    assert np.corrcoef(coarse.ravel(), fine.ravel())[0, 1] > 0.95
    assert abs(fine.mean() - coarse.mean()) < 0.05 * coarse.std()


def test_open_ground_has_about_its_count_of_entrances_and_each_its_own_dungeon():
    land = pg.Endless(ENDLESS.with_changes({"entrances.count": 12, "forest.coverage": 0}))
    chunks = [each for row in block(land, 120, -126, side=8) for each in row]
    seeds = np.concatenate([each.entrances.seeds for each in chunks])
    regions = sum((~each.water & (each.field("slope") <= 35)).mean() for each in chunks) / 16
    assert len(set(seeds)) == len(seeds) == pytest.approx(12 * regions, rel=0.25)
    assert (
        land.dungeon(seeds[0]).rooms.tolist()
        == pg.generate_dungeon(12, seed=int(seeds[0])).rooms.tolist()
    )


@pytest.mark.parametrize("lowland", [0, 20, 64, 100])
def test_the_lowland_s_weight_is_the_sea_s_share(lowland):
    chunk = pg.Endless(ENDLESS.with_changes({"layout.weights.lowland": lowland})).chunk(0, 0, 13)
    assert chunk.water.mean() == pytest.approx(lowland / (lowland + 64), abs=0.03)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("path", "values", "measure"),
    [
        ("water.rivers", (0, 0.3, 0.8), lambda each: len(each.rivers)),
        ("water.lakes", (0, 0.5, 1), lambda each: each.water.sum()),
        ("water.sea_level", (0.25, 0.315, 0.4), lambda each: each.water.sum()),
        ("forest.coverage", (0, 0.3, 0.8), lambda each: each.field("forest").sum()),
        ("cover.moisture", (0, 0.5, 1), lambda each: each.field("moisture").sum()),
        ("climate.latitude", (80, 45, 0), lambda each: each.field("temperature").sum()),
        ("terrain.roughness", (0.2, 0.5, 0.8), lambda each: each.field("slope").sum()),
        ("terrain.amplitude", (0, 1, 2), lambda each: each.field("slope").sum()),
    ],
)
def test_a_slider_means_what_it_does_on_a_map(path, values, measure):
    chunks = (pg.Endless(ENDLESS.with_changes({path: each})).chunk(1, -2, 6) for each in values)
    low, middle, high = map(measure, chunks)
    assert low < middle < high


@pytest.mark.parametrize(
    "changes",
    [
        {"layout.weights.lowland": 0},
        {"layout.weights": {"mountain": 0, "hill": 0, "highland": 0, "plain": 0}},
        {"erosion": {"strength": 0, "gullies": 0}, "biomes": [], "props": [], "entrances.count": 0},
        {"erosion": {"strength": 1, "gullies": 1}, "water": {"rivers": 1, "lakes": 1}},
        {"props": [{"name": "pebble", "spacing": 1, "where": ["to_sea > 32"]}], "forest.radius": 2},
        {"scale": {"tile_width": 10, "height": 80}, "props": [], "terrain.roughness": 1},
    ],
)
def test_extreme_recipes_give_whole_chunks_out_to_the_limits(changes):
    land = pg.Endless(ENDLESS.with_changes(changes))
    for column, row, level in ((131_071, -131_072, 0), (70, -70, 2), (-1, 0, 16)):
        own, west = land.chunk(column, row, level), land.chunk(column - (level < 16), row, level)
        assert np.isfinite(own.heights).all()
        assert np.allclose(own.cover.sum(axis=0), 1, atol=1e-5)
        assert level == 16 or np.array_equal(own.heights[:, 0], west.heights[:, -1])


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"layout.wrap": True}, "layout.wrap"),
        ({"terrain.method": "fractal"}, "terrain.method"),
        ({"landforms": [{"kind": "canyon"}]}, r"landforms.0 \(canyon\)"),
        ({"landforms": [{"kind": "volcano"}]}, "count above 0"),
        ({"landforms": [{"kind": "dunes", "where": ["to_sea < 9"]}]}, "to_sea < 9 of dunes"),
        ({"landforms": [{"kind": "dunes"}] * 9}, "at most 8"),
        ({"layout.symmetry": "rotational"}, "layout.symmetry"),
        ({"props.0.prefer": "highest height"}, "props.0.prefer"),
        ({"props.1.where": ["to_road < 9"]}, "to_road < 9 of bush"),
        ({"props.1.where": ["to_sea < 90"]}, "up to 32 m"),
        ({"props.2.spacing": 0.5}, "props.2.spacing must be at least 1 m"),
    ],
)
def test_what_needs_a_map_is_refused_by_its_name(changes, cause):
    with pytest.raises(pg.RecipeError, match=cause):
        pg.Endless(pg.Recipe().with_changes(changes))


@pytest.mark.slow
def test_a_parameter_changes_the_land_if_and_only_if_it_is_shown():
    """The basins that are kept must not hide a change either."""
    recipe = ENDLESS.with_changes({"props.0.most": 300, "forest.largest_crown": 1})

    def made(recipe):
        land = pg.Endless(recipe)
        for place in ((125, -122), (0, -1, 9), (3, -4, 5)):
            yield everything(land.chunk(*place))
        yield land.maker.entrance_spots(np.array([0.0, 0, 3e3, 3e3]), 99).tobytes()

    before = list(made(recipe))
    skipped = (
        "name",
        "dungeon.",
        "art.",
        "terrain.method",
        "endless.cut",
        "endless.zoom",
        "landforms",
    )
    for path, parameter in parameters().items():
        if path.startswith(skipped):
            continue
        try:
            other = recipe.with_changes({path: another_value(parameter, recipe)})
        except pg.RecipeError:
            assert not parameter.applies_to(recipe), path
            continue
        if parameter.applies_to(recipe):
            assert any(map(ne, made(other), before)), path
        else:
            assert np.array_equal(
                pg.Endless(other).maker.settings, pg.Endless(recipe).maker.settings
            )


def test_props_keep_clear_of_trees_and_earlier_layers():
    layer = {"spacing": 6, "clumping": 0, "min_size": 3, "max_size": 3, "where": []}
    props = [layer | {"name": "first"}, layer | {"name": "second"}]
    land = pg.Endless(ENDLESS.with_changes({"props": props}))
    chunks = [each for row in block(land, 124, -122, side=4) for each in row]
    first, second = (
        np.vstack([each.props[name] for each in chunks]) for name in ("first", "second")
    )
    trees = np.vstack([each.trees.points for each in chunks])
    assert min(len(trees), len(second)) > 2000
    # Across a border a neighbour is judged by the nearest ground on this side.
    assert (KDTree(first).query(second)[0] < 3).mean() < 0.002
    assert (KDTree(trees).query(first)[0] < 1.5).mean() < 0.002


def test_a_region_of_open_ground_has_about_its_most_props():
    few = {"name": "few", "most": 160, "spacing": 6, "clumping": 0, "where": []}
    land = pg.Endless(ENDLESS.with_changes({"props": [few], "forest.coverage": 0}))
    chunks = [each for row in block(land, 124, -122, side=4) for each in row]
    dry = 1 - np.mean([each.water for each in chunks])
    assert sum(len(each.props["few"]) for each in chunks) == pytest.approx(160 * dry, rel=0.25)


@pytest.mark.parametrize(
    ("place", "cause"), [((0.5, 0), "column"), ((0, 2**17), "row"), ((0, 0, -1), "level")]
)
def test_a_place_that_is_none_is_refused(land, place, cause):
    with pytest.raises(ValueError, match=cause):
        land.chunk(*place)


@pytest.mark.parametrize("width", [60, 700, 6000, 300_000])
def test_a_picture_is_the_same_wherever_its_edges_lie(land, width):
    corner = np.tile(on_a_river(land).round(), 2)
    whole = land.picture(400, box=corner + width * np.array([-1, -1, 1, 1]) / 2)
    part = land.picture(200, box=corner + width * np.array([0, 0, 1, 1]) / 2)
    assert whole[..., :3].std() > 10
    assert (abs(whole[200:, 200:].astype(int) - part) > 8).mean() < 0.01


def test_it_can_be_sent_to_another_process(land):
    assert everything(pickle.loads(pickle.dumps(land)).chunk(3, 4, 9)) == everything(
        land.chunk(3, 4, 9)
    )
