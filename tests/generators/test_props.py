"""Props and resources, against SciPy, Shapely and the world's own fields."""

import numpy as np
import pytest
import shapely
from scipy import ndimage
from scipy.spatial import KDTree

import playground as pg
from playground.generators.detail.bounds import allowed_share, bounds_of
from tests.measures import min_spacing

QUICK = pg.Recipe(terrain={"tile_size": 16})
LAYERS = [
    {"name": "crag", "spacing": 9, "where": ["slope >= 25"], "max_size": 8},
    {"name": "fern", "spacing": 3, "where": ["to_wood_edge < 12", "biome != taiga or tundra"]},
    {"name": "post", "spacing": 11, "where": ["to_road <= 30"], "min_size": 7, "max_size": 7},
    {"name": "kelp", "spacing": 7, "where": ["1 < depth < 3"], "clumping": 0.5},
]


def world_of(*props, **changes):
    return pg.generate(QUICK.with_changes({"props": props, **changes}))


def test_a_band_narrower_than_two_cells_is_filled_along_its_length():
    world = world_of(
        {"name": "weed", "spacing": 4, "where": ["to_sea < 6"]}, forest={"coverage": 0}
    )
    weeds, to_sea = world.props["weed"], world.field("to_sea")
    assert world.field_at("to_sea", weeds).max() < 6
    assert len(weeds) > 0.1 * ((to_sea > 0) & (to_sea < 6)).sum()


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "layout", [{}, {"wrap": True, "grid": "hex"}, {"symmetry": "rotational"}], ids=str
)
def test_props_obey_their_rules_and_keep_clear_of_all_before_them(layout):
    world = world_of(*LAYERS, layout=layout)
    crags, ferns, posts, kelp = world.props.values()
    assert min(map(len, world.props.values())) > 5
    assert min(world.at(*point).slope for point in crags) >= 25 - 1e-3
    assert world.field_at("to_wood_edge", ferns).max() < 12
    assert not {world.at(*point).biome for point in ferns[::5]} & {"taiga", "tundra"}
    assert world.field_at("to_road", posts).max() <= 30
    assert (abs(world.field_at("depth", kelp) - 2) < 1).all()
    assert not any(world.at(*point).under_water for point in [*crags, *ferns[::5], *posts])

    period = world.ground.period
    roads = shapely.MultiLineString([line.tolist() for line in world.roads.lines]).buffer(1.7)
    built = shapely.union_all([roads, shapely.MultiPoint(world.houses).buffer(3)])
    earlier, radii = world.trees, 0.3 * world.forest.sizes
    for prop, layer in zip(world.recipe.props, world.prop_layers, strict=True):
        assert min_spacing(layer.points, period or None) >= prop.spacing
        assert prop.min_size <= layer.sizes.min() <= layer.sizes.max() <= prop.max_size
        assert (shapely.distance(shapely.points(layer.points), built) > layer.sizes / 2 - 0.3).all()
        away, nearest = KDTree(earlier, boxsize=(period, 0)).query(layer.points, 4)
        assert (away >= radii[nearest] + layer.sizes[:, None] / 2 - 1e-6).all()
        earlier, radii = np.vstack([earlier, layer.points]), np.append(radii, layer.sizes / 2)


def test_editing_a_layer_moves_no_earlier_one_and_renaming_moves_none():
    world = world_of(*LAYERS)
    edited = pg.generate(world.recipe.with_changes({"props.2.spacing": 20, "props.0.name": "tor"}))
    same = [
        np.array_equal(*pair)
        for pair in zip(world.props.values(), edited.props.values(), strict=True)
    ]
    assert same[:3] == [True, True, False]
    for name in ("trees", "houses"):
        np.testing.assert_array_equal(getattr(world, name), getattr(world_of(), name))
    # They come later, and only step aside.
    np.testing.assert_allclose(world.entrances, world_of().entrances, atol=9)


def final_slopes(world, points):
    """In degrees, across one working cell of the finished ground."""
    steps = np.eye(2) * world.ground.spacing / 2
    rises = [world.elevation(points + step) - world.elevation(points - step) for step in steps]
    return np.degrees(np.arctan(np.hypot(*rises) / world.ground.spacing))


@pytest.mark.parametrize("name", ["default", "alpine", "badlands", "duel"])
def test_rules_hold_where_the_props_stand_and_gullies_do_not_undo_them(name):
    rules = "slope < 5", "15 < slope < 45", "slope < 30", "45 < height < 52"
    props = [{"name": rule, "where": [rule], "spacing": 6, "max_size": 1} for rule in rules]
    world = pg.generate(pg.preset(name).with_changes({"props": props}))
    for rule, (low, high) in zip(rules, [(0, 5), (15, 45), (0, 30), (45, 52)], strict=True):
        points, field = world.props[rule], "slope" if "slope" in rule else "height"
        assert len(points) > 10
        assert low <= world.field_at(field, points).min()
        assert world.field_at(field, points).max() < high
        # Between the samples at which the ground is held, the manual says seldom more than this.
        found, slack = (
            (final_slopes(world, points), 3) if field == "slope" else (world.elevation(points), 1)
        )
        assert ((low - slack < found) & (found < high + slack)).mean() > 0.995


def test_detail_is_held_back_at_a_wrapped_maps_join_as_anywhere_else():
    ground = world_of(layout={"wrap": True, "columns": 3, "rows": 3}).ground
    random = np.random.default_rng(0)
    change = random.normal(0, 0.005, (97, 96)).astype(np.float32)
    is_bound = random.choice([True, False], (48, 48))
    (prop,) = pg.Recipe(props=[{"name": "rock", "where": ["slope < 11.3"]}]).props

    def shares(turned):
        ring = np.roll(change, 2 * turned, axis=1)
        ring = np.hstack([ring, ring[:, :1]])
        bounds = bounds_of([prop.rules], lambda _rule: np.roll(is_bound, turned, 1), wrap=True)
        return allowed_share(ring, ring, bounds, ground, 80)

    assert 0.2 < shares(0).mean() < 0.8
    assert (shares(0)[:, 0] == shares(0)[:, -1]).all()
    assert (np.roll(shares(0)[:, :-1], 20, axis=1) == shares(20)[:, :-1]).all()


@pytest.mark.parametrize("symmetry", ["none", "mirror", "rotational"])
@pytest.mark.parametrize("most", [1, 2, 4])
def test_a_small_limit_is_reached_and_one_is_a_pair_on_a_symmetric_map(most, symmetry):
    shrine = {"name": "shrine", "most": most, "where": ["slope < 15", "to_road < 40"]}
    for seed in range(3):
        world = world_of(shrine, seed=seed, layout={"symmetry": symmetry})
        assert len(world.props["shrine"]) == max(most, world.recipe.symmetry.copies)


@pytest.mark.parametrize("as_stored", [False, True])
def test_reordering_moves_only_those_that_must_make_way(as_stored):
    layers = [{"name": name, "spacing": 30, "max_size": 1, "clumping": 0.5} for name in "ab"]
    world = world_of(*layers)
    reordered = world_of(*reversed(world.recipe.props if as_stored else layers))
    for name, points in world.props.items():
        away, _ = KDTree(reordered.props[name]).query(points)
        assert (away == 0).mean() > 0.9


def test_a_copy_of_a_layer_has_numbers_of_its_own():
    rock = QUICK.props[0]
    renamed = QUICK.with_changes({"props.0.name": "stone"}).props[0]
    assert renamed.stream == rock.stream != renamed.distinct_from([renamed]).stream
    assert rock.distinct_from([renamed]).stream != rock.stream


def test_resources_out_of_reach_are_noted():
    gold = {"name": "gold", "value": 5, "most": 0, "placed": [[6, 11], [15.8, 15.8]]}
    note = "No player can reach 1 of the 2 in the layer gold."
    assert note in world_of(gold).notes
    assert note not in world_of(gold, travel={"water_speed": 1}).notes


def test_land_that_is_not_habitable_is_not_blamed_for_its_slope():
    barren = world_of(biomes=[{"name": "ash", "habitable": False}]).notes
    assert [("not habitable" in note) for note in barren if "of 4 towns" in note] == [True]
    assert [("not habitable" in note) for note in barren if "starts fit" in note] == [True]
    drowned = world_of(water={"sea_level": 3}).notes
    assert "There is no flat, dry land for a town." in drowned
    assert not any("habitable" in note for note in drowned)


def test_clumping_gathers_them_and_most_spreads_them():
    def unevenness(points):
        counts, _, _ = np.histogram2d(*points.T, 8, [(250, 650), (450, 850)])
        return counts.std() / counts.mean()

    even, clumped, few = (
        world_of({"name": "a", "spacing": 4, **more}, towns={"count": 0}).props["a"]
        for more in ({}, {"clumping": 0.9}, {"most": 50})
    )
    assert unevenness(clumped) > 3 * unevenness(even)
    assert 40 <= len(few) <= 50
    assert min_spacing(few) > 60


def test_they_are_painted_in_and_out_and_placed_by_hand():
    stroke = {"radius": 1.5, "path": [[6, 11]]}
    nowhere, everywhere = {"name": "a", "where": ["slope > 89"]}, {"name": "a"}
    painted = world_of(nowhere | {"strokes": [stroke | {"paint": "in"}]}).props["a"]
    assert len(painted) > 40
    assert np.hypot(*(painted - (384, 704)).T).max() < 96 + 6
    cleared = world_of(everywhere | {"strokes": [stroke | {"paint": "out"}]}).props["a"]
    assert np.hypot(*(cleared - (384, 704)).T).min() > 96
    placed = world_of(everywhere | {"placed": [[6, 11], [15.5, 1], [40, 1]]}).props["a"]
    assert placed[:2].tolist() == [[384, 704], [992, 64]]
    assert min_spacing(placed) >= 12
    assert len(world_of(everywhere | {"placed": [[6, 11]], "most": 0}).props["a"]) == 1


@pytest.mark.parametrize(
    ("more", "changes", "note"),
    [
        ({"where": ["slope > 89", "height > 0"]}, {}, "no free ground has slope > 89."),
        (
            {"where": ["height > 60", "slope > 1", "temperature > 12"]},
            {},
            "temperature > 12 leaves none of the ground that has height > 60, slope > 1.",
        ),
        ({}, {"water.sea_level": 3}, "all ground is under water or taken."),
        (
            {"strokes": [{"paint": "out", "radius": 16, "path": [[8, 8]]}]},
            {},
            "its ground is painted out",
        ),
    ],
)
def test_an_empty_layer_says_why(more, changes, note):
    world = world_of({"name": "{gem}", **more}, **changes)
    assert any(each.startswith(f"No {{gem}}: {note}") for each in world.notes)


def test_they_block_travel_and_sight_only_if_asked():
    rock = {"name": "a", "most": 0, "placed": [[6, 11]], "min_size": 40, "max_size": 40}
    ends = (340, 704), (430, 704)
    plain, blocked = world_of(rock), world_of(rock | {"blocks_travel": True, "blocks_sight": True})
    assert np.hypot(*(blocked.route(*ends).points - (384, 704)).T).min() > 18
    assert np.hypot(*(plain.route(*ends).points - (384, 704)).T).min() < 18
    assert blocked.sight_line(*ends).tops.max() > plain.sight_line(*ends).tops.max() + 15
    assert blocked.sight_line(*ends).cut is not None


def test_resources_count_by_their_value_and_fish_from_the_shore():
    starts = {"placed": [[6, 11], [12, 5]], "nearby": 1e6}
    iron = {"name": "iron", "value": 3, "spacing": 70, "where": ["slope < 20"]}
    world = world_of(iron, players=starts)
    owners = world.territories[world.ground.cells_at(world.props["iron"])]
    assert world.standings.resources.tolist() == [3 * (owners == player).sum() for player in (0, 1)]
    np.testing.assert_array_equal(world.resources, world.props["iron"])
    assert set(world.tile_table()["resource"]) == {"", "iron"}

    fish = world_of(
        {"name": "fish", "value": 2, "spacing": 60, "where": ["depth > 1"]}, players=starts
    )
    from_shore = ndimage.distance_transform_edt(~fish.movement.passable)
    away = from_shore[fish.ground.cells_at(fish.resources)]
    assert (
        2 * (away <= 28).sum()
        <= fish.standings.resources.sum()
        <= 2 * (away <= 32).sum()
        < 2 * len(away)
    )


@pytest.mark.exhaustive
@pytest.mark.parametrize("layout", [{}, {"wrap": True}, {"symmetry": "mirror"}], ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_starts_spread_over_the_continents(seed, layout):
    layout = layout | {"margin": 0, "weights": {"lowland": 60}}
    islands = pg.preset("archipelago").with_changes(
        {
            "seed": seed,
            "layout": layout,
            "terrain.tile_size": 16,
            "players": {"count": 6, "search": "estimate"},
        }
    )
    together, spread = (
        pg.generate(islands.with_changes({"players.spread": each})) for each in (False, True)
    )

    def masses(world):
        return world.tile_table().query("start > 0")["landmass"].nunique()

    assert len(spread.starts) == 6
    assert masses(spread) > max(masses(together), 2)
    assert not any("reach the others" in note for note in spread.notes)


def test_they_are_metrics_that_can_be_swept_and_searched():
    world = world_of(*LAYERS)
    assert pg.measure(world, "props") == {
        f"props.{name}": len(each) for name, each in world.props.items()
    }
    table = pg.sweep(world.recipe, [4], axes={"props.0.spacing": [9, 18]}, metrics=["props.crag"])
    assert table["props.crag"][0] == len(world.props["crag"]) > 2 * table["props.crag"][1]
    assert pg.search(world.recipe, ["props.crag > 1", "biomes.water > 1%"], 1)["seed"].tolist() == [
        0
    ]
    with pytest.raises(ValueError, match=r"Did you mean props\.crag"):
        pg.measure(world, "props.crab")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"props": [{"name": "a", "where": ["slop >= 25"]}]}, "Did you mean slope"),
        ({"props": [{"name": "a", "where": ["__import__('os') > 1"]}]}, "no field"),
        ({"props": [{"name": "a", "where": ["biome > 3"]}]}, "Write its name"),
        ({"props": [{"name": "a", "where": ["biome == step"]}]}, "Did you mean steppe"),
        ({"props": [{"name": "Trees"}]}, "Choose another name"),
        ({"props": [{"name": "a", "spacing": 0.2}]}, "limit is 10,000,000. Give 'a'"),
        ({"props": [{"name": str(number)} for number in range(33)]}, "up to 32 layers"),
        ({"props.3.spacing": 4}, "no item 3"),
        ({"props.0.spaceing": 4}, r"Did you mean props\.0\.spacing"),
    ],
)
def test_a_bad_layer_is_refused_with_the_reason(changes, words):
    with pytest.raises(pg.RecipeError, match=words):
        QUICK.with_changes(changes)


def test_the_usual_props_stay_few_on_a_vast_map():
    world = pg.generate(
        QUICK.with_changes({"scale": {"tile_width": 9000, "height": 9000}, "forest.radius": 900})
    )
    assert 1000 < len(world.props["rock"]) <= 4000
