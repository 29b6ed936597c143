"""Each feature's promise, on many maps, judged by SciPy's flood fill and Shapely's geometry."""

import re
from functools import cache

import numpy as np
import pytest
import shapely
from scipy import ndimage

import playground as pg
from playground.generators.features.patches import Lattice
from tests import symmetries
from tests.stages import bare_land

RIVER = {"kind": "river", "path": [[8, -0.5], [8.6, 5], [7.6, 10], [8, 16.5]], "width": 24}
BRIDGE = {"kind": "bridge", "path": [[7.9, 3], [9, 3]], "width": 8}
FORD = {"kind": "ford", "path": [[7.5, 12], [7.7, 12]]}
PLATEAU = {"kind": "plateau", "path": [[2, 6], [5, 6], [5, 10], [2, 10]], "height": 12}
RAMP = {"kind": "ramp", "path": [[3.5, 11], [3.5, 9.8]], "width": 16}
LAKE = {"kind": "lake", "path": [[11, 6], [13, 6.5], [13.5, 8], [11.5, 8.5]]}
CLEARING = {"kind": "clearing", "path": [[11, 2], [13, 2], [13, 4], [11, 4]]}
ROAD = {"kind": "road", "path": [[1, 1.5], [4, 3.5], [6.5, 2]], "width": 6}
RIDGE = {"kind": "ridge", "path": [[10.5, 11.5], [13, 12.5], [16.5, 12]], "impassable": True}
ALL = [RAMP, BRIDGE, RIVER, FORD, PLATEAU, LAKE, CLEARING, ROAD, RIDGE]

QUICK = pg.Recipe(terrain={"tile_size": 32})
IMPORTED = {"data": pg.import_heightmap(pg.diamond_square(129, seed=3)).heightmap.data}
LANDS = [
    *({"seed": seed} for seed in range(10)),
    {"seed": 1, "layout.pattern": "archipelago"},
    {"seed": 2, "layout.weights.mountain": 60, "water.lakes": 0.9, "water.rivers": 0.9},
    {"seed": 3, "terrain.method": "classic"},
    {"seed": 4, "terrain.method": "fractal", "smoothing.range": 3},
    {"seed": 5, "terrain.method": "imported", "heightmap": IMPORTED},
    {"seed": 6, "layout": {"grid": "hex", "rows": 18}},
    {"seed": 7, "layout.wrap": True},
]
every_land = pytest.mark.parametrize("land", range(len(LANDS)))


@cache
def drawn(land):
    return pg.generate(QUICK.with_changes({**LANDS[land], "features": ALL}))


def world_of(*features, **changes):
    return pg.generate(QUICK.with_changes({"features": features, **changes}))


def metres(feature):
    return 64 * np.array(feature["path"], float)


def cells_in(world, shape):
    y, x = (np.indices(world.ground.dry.shape) + 0.5) * world.ground.spacing
    return shapely.contains_xy(shape, x, y)


def samples_in(world, shape):
    y, x = np.indices(world.heights.shape) * world.spacing
    return shapely.contains_xy(shape, x, y)


def strip(feature, margin=0):
    return shapely.LineString(metres(feature)).buffer(feature.get("width", 12) / 2 + margin)


def is_joined(passable, one, other):
    """By sides, as a step may not pass between two closed cells."""
    labels = ndimage.label(passable)[0]
    return bool((set(labels[one]) & set(labels[other])) - {0})


def walkable_by_heights(world):
    """As an engine would find it, from the exported heights alone."""
    slopes = np.hypot(*np.gradient(world.heights * world.height_scale, world.spacing))
    return (slopes <= np.tan(np.radians(35))) & ~world.water


def objects(world):
    parts = world.trees, world.houses, world.ruins, world.entrances, world.flags, world.resources
    return shapely.points(np.vstack([*parts, *world.props.values()]))


@every_land
def test_every_promise_is_kept_with_no_note(land):
    assert drawn(land).faults == []


@every_land
def test_a_river_runs_downhill_through_its_points_at_its_width(land):
    world = drawn(land)
    river, line = world.rivers[0], shapely.LineString(world.rivers[0].points)
    assert shapely.distance(line, shapely.points(metres(RIVER)[1:3])).max() < 0.01
    assert (np.diff(river.levels) <= 0).all()
    assert river.widths == pytest.approx(24)
    turns = np.diff(np.unwrap(np.arctan2(*np.diff(river.points, axis=0).T)))
    assert np.degrees(abs(turns)).max() < 3
    assert world.water[samples_in(world, line.buffer(11))].all()
    assert world.water[samples_in(world, line.buffer(24) - line.buffer(14))].mean() < 0.15
    assert not world.pipeline.land.waters.wet[samples_in(world, line.buffer(12))[::2, ::2]].any(), (
        "it is no sea"
    )
    middle = river.points[5:-5]
    banks = world.elevation(middle[:, None] + [(-18, 0), (18, 0)]).min(axis=1)
    assert np.mean(banks > river.levels[5:-5] * world.height_scale) > 0.9


def test_natural_streams_join_a_river_and_none_crosses_it():
    joining = 0
    for world in map(drawn, range(10)):
        line = shapely.LineString(world.rivers[0].points)
        for stream in world.rivers[1:]:
            joining += line.distance(shapely.Point(stream.points[-1])) < 12
            assert not line.intersects(shapely.LineString(stream.points))
    assert joining > 15


@every_land
def test_a_river_is_crossed_where_that_is_drawn_and_nowhere_else(land):
    world = drawn(land)
    line = shapely.LineString(world.rivers[0].points)
    near = cells_in(world, line.buffer(28))
    west, east = (cells_in(world, line.buffer(side, single_sided=True)) for side in (28, -28))
    banks = west & ~cells_in(world, line.buffer(20)), east & ~cells_in(world, line.buffer(20))
    bridge, ford = cells_in(world, strip(BRIDGE, 4)), cells_in(world, strip(FORD, 30))
    passable = world.movement.passable & near
    assert is_joined(passable & ~ford, *banks)
    assert is_joined(passable & ~bridge, *banks)
    assert not is_joined(passable & ~ford & ~bridge, *banks)
    crossings = shapely.union(strip(BRIDGE, 4), strip(FORD, 10))
    for road in world.roads.lines:
        assert (
            crossings.contains(met := line.intersection(shapely.LineString(road))) or met.is_empty
        )


def test_a_river_may_be_crossed_anywhere_if_the_user_allows():
    closed, allowed = (
        world_of(RIVER, towns={"count": 8}),
        world_of(RIVER | {"crossable": True}, towns={"count": 8}),
    )
    ends = (450, 720), (530, 720)
    assert closed.route(*ends) is None
    assert allowed.route(*ends).length < 120
    for world, is_crossed in ((closed, False), (allowed, True)):
        line = shapely.LineString(world.rivers[0].points)
        assert line.intersects(shapely.MultiLineString(list(world.roads.lines))) == is_crossed


@every_land
def test_a_lake_is_level_water_in_its_outline(land):
    world, outline = drawn(land), shapely.Polygon(metres(LAKE))
    assert world.water[samples_in(world, outline)].all()
    inside = np.argwhere(samples_in(world, outline))[:, ::-1] * world.spacing
    assert np.ptp(world.pipeline.land.water_level(inside)) == 0
    assert world.water[samples_in(world, outline.buffer(20) - outline.buffer(14))].mean() < 0.2


@every_land
def test_a_plateau_is_level_and_high_and_only_its_ramp_leads_up(land):
    world, outline, ramp = drawn(land), shapely.Polygon(metres(PLATEAU)), strip(RAMP, 16)
    top, around = samples_in(world, outline - ramp), outline.buffer(48) - outline.buffer(40)
    heights = world.heights * world.height_scale
    assert np.ptp(heights[top]) < 1e-3
    assert not world.water[top].any()
    assert heights[top].mean() - np.median(heights[samples_in(world, around)]) == pytest.approx(
        12, abs=1
    )
    for passable, within in (
        (world.movement.passable, cells_in),
        (walkable_by_heights(world), samples_in),
    ):
        sides = within(world, outline - ramp), within(world, around)
        assert is_joined(passable, *sides)
        assert not is_joined(passable & ~within(world, ramp), *sides)


@every_land
def test_a_ramp_is_even_walkable_and_clear_across_its_width(land):
    world = drawn(land)
    points = np.linspace(*metres(RAMP), 25)[1:-1, None] + [(-8, 0), (0, 0), (8, 0)]
    heights = world.elevation(points)
    assert np.ptp(heights, axis=1).max() < 0.01
    assert np.ptp(np.diff(heights[1:-1, 1])) < 0.01
    assert world.movement.passable[cells_in(world, strip(RAMP))].all()
    assert not shapely.intersects(strip(RAMP), objects(world)).any()


@every_land
def test_a_clearing_is_level_dry_and_empty(land):
    world, outline = drawn(land), shapely.Polygon(metres(CLEARING))
    inside = samples_in(world, outline)
    assert np.ptp(world.heights[inside]) * world.height_scale < 1e-3
    assert not world.water[inside].any()
    assert not shapely.intersects(outline, objects(world)).any()
    assert not shapely.intersects(outline, shapely.polygons(world.fields.parcels)).any()


@every_land
def test_a_road_is_graded_passable_and_joined_to_the_towns_that_can_reach_it(land):
    world = drawn(land)
    line = world.roads.lines[-1]
    assert shapely.distance(shapely.LineString(line), shapely.points(metres(ROAD))).max() < 0.01
    assert world.movement.passable[world.ground.cells_at(line)].all()
    is_dry = world.ground.dry[world.ground.cells_at(line)]
    grades = abs(world.elevation(line[4:]) - world.elevation(line[:-4])) / np.hypot(
        *(line[4:] - line[:-4]).T
    )
    assert grades[is_dry[4:] & is_dry[:-4]].max() < 0.17
    laps = [(lap * world.ground.period, 0) for lap in (-1, 0, 1)]
    roads = [shapely.LineString(each + lap) for each in world.roads.lines for lap in laps]
    network = shapely.union_all(shapely.buffer(roads, 5))
    (own,) = (part for part in shapely.get_parts(network) if part.contains(shapely.Point(line[0])))
    for square in world.roads.squares:
        if world.route(square, line[0]):
            assert shapely.contains(own, shapely.points(square + laps)).any()


@pytest.mark.exhaustive
@every_land
def test_a_ridge_stands_high_and_cannot_be_crossed(land):
    world, line = drawn(land), shapely.LineString(metres(RIDGE)[1:])
    without = pg.generate(world.recipe.with_changes({"features": ALL[:-1]}))
    points = np.linspace(*metres(RIDGE)[1:], 20)[:15]
    assert np.median(world.elevation(points) - without.elevation(points)) > 30
    near = line.buffer(60, cap_style="flat")
    sides = [line.buffer(side, single_sided=True) - line.buffer(40) for side in (60, -60)]
    for passable, within in (
        (world.movement.passable, cells_in),
        (walkable_by_heights(world), samples_in),
    ):
        assert not is_joined(
            passable & within(world, near), *(within(world, each) for each in sides)
        )


def test_a_ridge_erodes_like_the_rest():
    def rise(strength):
        changes = {"erosion.strength": strength, "towns.count": 0}
        return (
            world_of(RIDGE | {"impassable": False}, **changes).heights - world_of(**changes).heights
        )

    assert abs(rise(1) - rise(0)).max() * 80 > 3


def test_features_run_across_a_wrapped_maps_join():
    def moved(feature):
        return feature | {"path": np.add(feature["path"], (12.5, 0)).tolist()}

    river = {"kind": "river", "path": [[14, 2], [16, 3], [18, 2]]}
    world = world_of(moved(PLATEAU), moved(RAMP), river, layout={"wrap": True})
    top = np.hstack([world.heights[195:290, -45:], world.heights[195:290, :45]])
    assert np.ptp(top) < 1e-5
    assert (world.heights[:, 0] == world.heights[:, -1]).all()
    assert world.water[96, [0, -1]].all()
    assert world.route((1020, 500), (4, 720)).length < 240
    assert world.faults == []


@pytest.mark.parametrize("symmetry", ["mirror", "rotational"])
@pytest.mark.parametrize("seed", range(3))
def test_features_come_in_pairs_and_one_may_be_its_own_twin(symmetry, seed):
    river = {"kind": "river", "path": [[8, 0], [8, 16]], "width": 24}
    bridge = {"kind": "bridge", "path": [[7.5, 3], [8.5, 3]]}
    world = world_of(river, bridge, PLATEAU, RAMP, seed=seed, layout={"symmetry": symmetry})
    for grid in (world.heights, world.movement.costs):
        assert (grid == symmetries.grid_twins(symmetry, grid)).all()
    assert sum(each.widths[0] == 24 for each in world.rivers) == 1
    assert (world.roads.bridge_widths == 8).sum() == (1 if symmetry == "mirror" else 2)
    assert (
        np.ptp(
            world.elevation(world.recipe.symmetry.interleaved(np.array([(150.0, 420), (300, 560)])))
        )
        < 1e-3
    )
    assert world.faults == []


@pytest.mark.parametrize("symmetry", ["mirror", "rotational"])
def test_twins_that_are_traced_by_hand_are_made_exact_and_not_doubled(symmetry):
    layout, random = {"symmetry": symmetry}, np.random.default_rng(1)

    def twin(points, unit=64):
        return symmetries.twins(pg.Recipe(layout=layout), points * unit)[0] / unit

    bend = 0.6 * (symmetry == "rotational")
    course = [[8, -0.3], [8 + bend, 4], [8, 8], [8 - bend, 12], [8, 16.9]]
    river = {"kind": "river", "path": course, "width": 24}
    bridge = {"kind": "bridge", "path": [[7.5 + bend, 4], [8.5 + bend, 4]]}
    twins = [each | {"path": twin(np.array(each["path"]))[::-1]} for each in (PLATEAU, RAMP)]
    traced = [
        each
        | {"path": (each["path"] + random.uniform(-0.05, 0.05, (len(each["path"]), 2))).tolist()}
        for each in (river, bridge, PLATEAU, RAMP, *twins)
    ]
    world = world_of(*traced, layout=layout)
    (drawn,) = (each.points for each in world.rivers if each.widths[0] == 24)
    assert drawn == pytest.approx(twin(drawn, 1)[:: 1 if symmetry == "mirror" else -1], abs=4)
    assert (world.roads.bridge_widths == 8).sum() == (1 if symmetry == "mirror" else 2)
    assert world.faults == []
    assert (world.heights == world_of(*traced[:4], layout=layout).heights).mean() > 0.99


def test_waters_that_meet_share_a_level():
    tributary = {"kind": "river", "path": [[12, 7], [10, 6], [8.5, 5.5]], "width": 10}
    world = world_of(tributary, RIVER, LAKE)
    branch, main = world.rivers[:2]
    assert branch.levels[0] * 80 == pytest.approx(
        world.pipeline.land.water_level(branch.points[:1])[0], abs=1e-3
    )
    nearest = np.hypot(*(main.points - branch.points[-1]).T).argmin()
    assert branch.levels[-1] == pytest.approx(main.levels[nearest], abs=1e-3)
    assert all((np.diff(each.levels) <= 0).all() for each in (branch, main))


def test_plateaus_stack_and_merge():
    upper = {"kind": "plateau", "path": [[2.8, 7], [4.2, 7], [4.2, 8.4], [2.8, 8.4]], "height": 10}
    beside = PLATEAU | {"path": [[4, 8.8], [7, 8.8], [7, 10], [4, 10]]}
    world = world_of(PLATEAU, upper, beside, towns={"count": 0}, ruins={"count": 0})
    low, high, other = world.elevation(np.array([(150, 620), (224, 490), (420, 610)]))
    assert (high - low, other - low) == pytest.approx((10, 0), abs=0.01)
    assert world.route((150, 620), (420, 610))
    assert world.route((150, 620), (224, 490)) is None


@pytest.mark.parametrize(
    ("features", "changes", "words"),
    [
        (
            [PLATEAU | {"height": 60}, RAMP],
            {},
            r"“ramp”, feature 2: it climbs (59|60) m in 77 m.* at least (8|9)\d m long",
        ),
        ([PLATEAU | {"height": 2}], {}, r"not steeper than 35° all round.* Raise it to 12 m"),
        (
            [PLATEAU | {"height": 40}, RAMP | {"path": [[3.5, 12.5], [3.5, 10.33]]}],
            {},
            "ends on a cliff",
        ),
        ([PLATEAU, ROAD | {"path": [[3, 4], [3, 8]]}], {}, "a cliff bars it. Draw a ramp"),
        ([PLATEAU, RIVER | {"path": [[3, 0], [3, 16]]}], {}, "river or lake cuts into it"),
        ([PLATEAU, CLEARING | {"path": [[4, 7], [7, 7], [7, 9]]}], {}, "it is not level"),
        (
            [RIVER | {"path": [[8, 0], [8, 16]]}, BRIDGE | {"path": [[8, 5], [8, 6]]}],
            {},
            "finds no bank",
        ),
        ([LAKE], {"layout.columns": 8}, "off the map"),
    ],
)
def test_a_promise_that_cannot_be_kept_is_named_and_placed(features, changes, words):
    world = world_of(*features, **changes)
    (fault,) = world.faults
    assert fault.text in world.notes
    assert re.search(words, fault.text)
    paths = shapely.MultiLineString([metres(each).tolist() for each in features])
    assert paths.distance(shapely.Point(fault.position)) < 200


def test_what_a_note_advises_mends_it():
    assert not any(world_of(PLATEAU | {"height": 12}, seed=seed).faults for seed in range(10, 30))
    assert (
        world_of(PLATEAU | {"height": 60}, RAMP | {"path": [[3.5, 11.4], [3.5, 9.8]]}).faults == []
    )


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(40))
def test_any_tangle_of_shapes_gives_a_world(seed):
    random = np.random.default_rng(seed)
    features = []
    for _ in range(8):
        spread = 10 ** random.uniform(-1.5, 1.2)
        path = random.uniform(-1, 7, 2) + random.normal(0, spread, (random.integers(3, 7), 2))
        path = np.vstack([path, path[-1:], path[: random.integers(3)]]).round(random.integers(2, 5))
        sizes = dict(zip(("width", "height"), 10 ** random.uniform(-0.3, 3.3, 2), strict=True))
        kind = random.choice(ALL)["kind"]
        features.append({"kind": kind, "path": path.tolist(), "impassable": True, **sizes})
    layout = {
        "columns": 6,
        "rows": 5,
        "wrap": bool(seed % 2),
        "symmetry": ("none", "mirror", "rotational")[seed % 3],
    }
    world = world_of(*features, seed=seed, layout=layout)
    assert np.isfinite(world.heights).all()
    assert all((np.diff(river.levels) <= 1e-6).all() for river in world.rivers)
    assert all(isinstance(note, str) for note in world.notes)
    assert world.picture(64).shape[1] == 64
    assert len(world.tile_table()) == 30
    assert np.isfinite(bare_land(world, 4).waters.heights).all()


@pytest.mark.parametrize(
    ("feature", "words"),
    [
        (
            {"kind": "moat", "path": [[0, 0], [1, 1]]},
            "features.0.kind is 'moat', but must be one of river",
        ),
        ({"kind": "river"}, "features.0.path is missing"),
        ({"kind": "river", "path": [[1, 1]]}, "2 to 200"),
        (
            {"kind": "road", "path": [[1, 1], [1, 1]]},
            "features.0: A road needs points that lie apart",
        ),
        ({"kind": "lake", "path": [[1, 1], [2, 2], [1, 1]]}, "three different corners"),
        ({"kind": "ramp", "path": [[1, 1], [2, float("nan")]]}, "features.0.path.1.1 is nan"),
        ({"kind": "ramp", "path": [[1, 1], [2, 2]], "width": 0}, "features.0.width is 0"),
        (
            {"kind": "road", "path": [[-500, 0], [500, 0]] * 3},
            "5,000 tiles long, but the limit is 4,000",
        ),
    ],
)
def test_a_degenerate_feature_is_refused_with_the_reason(feature, words):
    with pytest.raises(pg.RecipeError, match=words):
        pg.Recipe(features=[feature])


@pytest.mark.parametrize("seed", range(10))
def test_patches_have_shapelys_distances(seed):
    random = np.random.default_rng(seed)
    corners, reach = random.uniform(-10, 60, (5, 2)), random.uniform(1, 15)
    y, x = np.indices((40, 50)).reshape(2, -1)
    line = shapely.distance(shapely.LinearRing(corners), shapely.points(x, y))
    is_inside = shapely.contains_xy(shapely.make_valid(shapely.Polygon(corners)), x, y)
    expected = np.where(is_inside, -np.minimum(line, reach), np.where(line <= reach, line, np.nan))
    patch, found = Lattice((40, 50), False).near_outline(corners, reach), np.full(2000, np.nan)
    found[patch.samples] = patch.distance
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_the_presets_chokepoints_are_its_bridges_and_ramps():
    for seed in (12, 1, 2):
        world = pg.generate(recipe := pg.preset("crossing").with_changes({"seed": seed}))
        gates = [each.path for each in recipe.features if each.kind in ("bridge", "ramp")]
        lines = shapely.linestrings(recipe.symmetry.repeated(64 * np.array(gates)))
        middles = shapely.points([each.ends.mean(axis=0) for each in world.chokepoints])
        away = shapely.distance(lines[:, None], middles)
        assert sorted(away.argmin(axis=0)) == list(range(6))
        assert away.min(axis=0).max() < 1
        assert (world.standings.fairness, world.notes) == (1, [])


def test_a_bridge_across_the_axis_may_be_wider_than_it_is_long():
    bridge = {"kind": "bridge", "path": [[7.875, 5], [8.125, 5]], "width": 40}
    recipe = pg.Recipe(layout={"symmetry": "mirror"}, terrain={"tile_size": 16}, features=[bridge])
    assert pg.generate(recipe).movement.passable[80, 126:130].all()
