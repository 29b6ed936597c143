"""Props that go by other things, and what they do to the ground round them."""

import numpy as np
import pytest
import shapely
from scipy import ndimage
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist, pdist

import playground as pg
from playground.generators.terrain.prominence import prominence

SHRINE = {
    "name": "shrine",
    "most": 1,
    "prefer": "highest height",
    "where": ["reachable", "to_start > 200"],
}
CAMP = {"name": "camp", "where": ["40 < to.shrine < 120"], "spacing": 25}
IRON = {"name": "iron", "value": 3, "per_start": 2}
MAPS = {
    "plain": {},
    "wrapped hexes": {"layout.grid": "hex", "layout.wrap": True},
    "mirror": {"layout.symmetry": "mirror"},
    "three copies": {
        "layout.symmetry": "rotational-3",
        "players.count": 3,
        "layout.weights.lowland": 15,
    },
}


def world_with(*props, **changes):
    values = {"props": props, "terrain.tile_size": 32, "players.search": "estimate"}
    return pg.generate(pg.Recipe().with_changes(values | changes))


def nearest(world, points, others):
    shifts = (-1, 0, 1) if world.recipe.layout.wrap else (0,)
    copies = [others + np.array([side * world.recipe.extent[0], 0]) for side in shifts]
    return cdist(points, np.vstack(copies)).min(axis=1)


@pytest.mark.parametrize("name", MAPS)
def test_a_shrine_on_the_highest_ground_in_reach_with_camps_round_it(name):
    world = world_with(SHRINE, CAMP, IRON, **MAPS[name])
    shrines, camps, copies = (
        world.props["shrine"],
        world.props["camp"],
        world.recipe.symmetry.copies,
    )
    assert len(shrines) == copies
    assert world.reachable[world.ground.cells_at(shrines)].all()
    assert nearest(world, shrines, world.starts).min() > 200
    middles = world.ground.middles(np.flatnonzero(world.reachable & world.ground.dry))
    heights = world.field_at("height", middles[nearest(world, middles, world.starts) > 210])
    assert world.field_at("height", shrines[0]) > np.quantile(heights, 0.995) - 1

    away = nearest(world, camps, shrines)
    assert len(camps) > 5
    assert 40 < away.min() < away.max() < 120
    np.testing.assert_allclose(world.field_at("to.shrine", camps), away)

    cells = world.ground.cells_at(world.props["iron"])
    assert np.bincount(world.territories[cells]).tolist() == [2] * len(world.starts)
    assert world.travel_times[:, *cells].min(axis=0).max() <= world.recipe.players.nearby + 2
    assert world.standings.resources.min() >= 3
    assert pdist(world.props["iron"]).min() >= 12


def test_each_of_three_copies_can_reach_its_share():
    """On steep land, a twin falls on other cells than its original."""
    world = world_with(IRON | {"per_start": 40}, **MAPS["three copies"], **{"scale.height": 160})
    seats = np.arange(len(iron := world.props["iron"])) % 3
    assert len(iron) > 60
    times = world.travel_times[seats, *world.ground.cells_at(iron)]
    assert times.max() <= world.recipe.players.nearby


def test_layers_that_go_by_the_starts_do_not_move_them():
    rock = {"name": "rock", "spacing": 40, "value": 1}
    np.testing.assert_array_equal(world_with(SHRINE, IRON, rock).starts, world_with(rock).starts)


def test_prominence_is_the_height_above_the_saddle_to_higher_ground():
    heights = pg.diamond_square(33, seed=5)
    found, eight = prominence(heights, wrap=False), np.ones((3, 3))
    for summit in map(tuple, np.argwhere(heights == ndimage.maximum_filter(heights, 3))):
        saddle = heights.min()
        for level in np.sort(heights[heights < heights[summit]])[::-1]:
            hills = ndimage.label(heights >= level, eight)[0]
            if heights[hills == hills[summit]].max() > heights[summit]:
                saddle = level
                break
        assert found[summit] == pytest.approx(heights[summit] - saddle, abs=1e-6)


@pytest.mark.parametrize("tile_width", [64, 256])
def test_driftwood_lies_on_the_tideline_of_the_finished_land(tile_width):
    recipe = pg.Recipe(terrain={"tile_size": 128}, layout={"columns": 8, "rows": 8}).rescaled(
        tile_width / 64
    )
    world = pg.generate(recipe.with_changes({"props": [{"name": "wood", "where": ["to_sea < 3"]}]}))
    points, water = world.props["wood"], KDTree(np.argwhere(world.water)[:, ::-1] * world.spacing)
    assert len(points) > tile_width / 2
    assert not world.water[*(points[:, ::-1] / world.spacing).round().astype(int).T].any()
    assert water.query(points)[0].max() < 3 + world.spacing / 2
    assert world.field_at("to_sea", points).max() < 3
    assert pdist(points).min() >= 12


def test_each_distance_holds_at_the_props_own_position():
    rules = {
        "road": "3 < to_road < 5",
        "town": "30 < to_town < 41",
        "ruin": "to_ruin < 25",
        "entrance": "to_entrance < 30",
    }
    world = world_with(
        *({"name": f"by {name}", "where": [rule], "spacing": 6} for name, rule in rules.items())
    )
    ways = [
        shapely.buffer(shapely.LineString(each[:, :2]), each[0, 2])
        for each in world.pipeline.places.ways
    ]
    rings = [
        shapely.buffer(shapely.LineString(each[:, :2]), each[0, 2])
        for each in world.rings.footprints
    ]
    for name, shapes, low, high in (
        ("road", ways, 3, 5),
        ("town", [shapely.Polygon(town.outline) for town in world.towns], 30, 41),
        ("ruin", rings, 0, 25),
        ("entrance", shapely.points(world.entrances), 0, 30),
    ):
        away = shapely.distance(
            shapely.points(world.props[f"by {name}"]), shapely.union_all(shapes)
        )
        assert len(away) > 10, name
        assert low - 0.05 < away.min() < away.max() < high + 0.05, name


@pytest.mark.parametrize("name", ["plain", "mirror"])
def test_a_prop_levels_its_ground_has_a_path_and_is_an_entrance(name):
    temple = {
        "name": "temple",
        "where": ["12 < slope < 25", "reachable", "60 < to_road < 200"],
        **{"most": 4, "spacing": 80, "min_size": 10, "max_size": 10},
    }
    works = {"levels_ground": True, "has_path": True, "is_entrance": True, "faces": "downhill"}
    before, world = (
        world_with(temple | more, {"name": "pebble", "spacing": 7}, **MAPS[name])
        for more in ({}, works)
    )
    points = world.props["temple"]
    np.testing.assert_array_equal(points, before.props["temple"])

    rims = points[:, None] + 4.9 * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
    assert (
        np.ptp(world.elevation(rims), axis=1).max()
        < 0.1
        < np.ptp(before.elevation(rims), axis=1).min()
    )
    turns = np.radians(world.prop_layers[0].rotations)
    ahead = 4 * np.column_stack([np.cos(turns), np.sin(turns)])
    assert (before.elevation(points + ahead) < before.elevation(points - ahead) - 1).all()

    paths = [shapely.LineString(each) for each in world.roads.lines[len(before.roads.lines) :]]
    streets = [shapely.LineString(each[:, :2]) for each in before.pipeline.places.ways]
    network = shapely.get_parts(shapely.buffer(shapely.union_all(paths + streets), 3))
    for point in shapely.points(points):
        assert any(
            part.contains(point) and part.intersects(shapely.union_all(streets)) for part in network
        )
    for things in (world.trees, world.props["pebble"]):
        assert shapely.distance(shapely.points(things), shapely.union_all(paths)).min() > 0.85
    assert len(world.props["pebble"]) < len(before.props["pebble"])

    np.testing.assert_array_equal(world.entrances, np.vstack([before.entrances, points]))
    assert len(world.dungeons) == len(world.entrances)


def test_an_arenas_resources_are_never_entrances():
    mine = {"name": "mine", "value": 1, "most": 2, "is_entrance": True}
    recipe = pg.preset("ladder").with_changes({"props": [mine]})
    assert [prop.name for prop in recipe.layers] == ["mine", "crystal"]
    assert pg.generate(recipe).pinned().dungeon_count == recipe.dungeon_count == 2


def test_a_prop_faces_the_nearest_road():
    world = world_with(
        {"name": "post", "where": ["4 < to_road < 9", "to_town > 20"], "faces": "road"}
    )
    points, turns = world.props["post"], np.radians(world.prop_layers[0].rotations)
    roads = shapely.MultiLineString([each.tolist() for each in world.roads.lines])
    lines = shapely.get_coordinates(shapely.shortest_line(shapely.points(points), roads))
    onward = lines[1::2] - lines[::2]
    agreement = (onward * np.column_stack([np.cos(turns), np.sin(turns)])).sum(axis=1) / np.hypot(
        *onward.T
    )
    assert len(points) > 50
    assert np.quantile(agreement, 0.05) > 0.99


def test_what_cannot_be_met_is_noted():
    lonely = {"name": "hut", "most": 2, "has_path": True}
    assert any(
        "no path leads from 2 of the 2" in each
        for each in world_with(lonely, **{"towns.count": 0}).notes
    )
    crowded = IRON | {"per_start": 50, "spacing": 100}
    assert any("of 100 iron fit near the starts" in each for each in world_with(crowded).notes)


@pytest.mark.parametrize(
    ("props", "words"),
    [
        (
            [{"name": "a", "where": ["to.b < 9"]}, {"name": "b", "where": ["to.a < 9"]}],
            "circle.*'a' → 'b' → 'a'",
        ),
        ([{"name": "a", "prefer": "lowest to.a"}], "'a' → 'a'"),
        ([SHRINE | {"blocks_travel": True}], "'shrine' → reachable → 'shrine'.*blocks travel"),
        (
            [{"name": "a", "most": 1, "is_entrance": True, "where": ["to_entrance > 9"]}],
            "'a' → to_entrance → 'a'",
        ),
        ([CAMP, SHRINE], "'camp' goes by 'shrine', which comes later"),
        (
            [SHRINE, CAMP | {"where": ["to.shrin < 9"]}],
            r"no layer has that name\. Did you mean to\.shrine",
        ),
        ([{"name": "a", "prefer": "tallest"}], "no preference"),
        ([{"name": "a", "faces": "highest biome"}], "no number"),
        ([{"name": "a", "is_entrance": True}], "At most 64"),
    ],
)
def test_a_circle_is_refused_by_its_names(props, words):
    with pytest.raises(pg.RecipeError, match=words):
        pg.Recipe(props=props)


def test_rules_about_relations_are_split_rescaled_and_kept_from_biomes():
    recipe = pg.Recipe(
        props=[
            SHRINE,
            {"name": "b", "where": "to.shrine < 80 and not reachable and prominence > 4"},
        ]
    )
    assert recipe.rescaled(2).props[1].where == (
        "to.shrine < 160",
        "not reachable",
        "prominence > 8",
    )
    with pytest.raises(pg.RecipeError, match="A biome cannot go by to_start"):
        pg.Recipe(biomes=[{"name": "home", "where": ["to_start < 50"]}])
