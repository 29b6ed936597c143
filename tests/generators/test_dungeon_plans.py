"""SciPy judges the plans: they must keep their floor's graph, whatever the style."""

import networkx as nx
import numpy as np
import pytest
from scipy import ndimage

import playground as pg
from playground.generators.dungeon.site import PITCH, Tile
from tests import cave_twin
from tests.dungeons import STYLES, random_dungeon
from tests.measures import min_spacing

DOORS = (Tile.DOOR, Tile.LOCKED_DOOR, Tile.SECRET_DOOR)
AROUND = np.ones((3, 3), bool)


def at(grid, places):
    return grid[places[:, 1], places[:, 0]]


def random_plans(seed, count=12):
    random = np.random.default_rng(seed)
    for _ in range(count):
        top = pg.generate_dungeon(seed=int(random.integers(2**32)), **random_dungeon(random))
        yield from ((floor, floor.plan()) for floor in top.floors)


def links_in(plan):
    """The rooms that each passage joins, for one who may also squeeze past corners."""
    tiles = plan.tiles
    is_room = np.isin(tiles, (Tile.FLOOR, Tile.OBSTACLE, Tile.STAIRS_DOWN))
    rooms, _ = ndimage.label(is_room, AROUND)
    numbers = dict(zip(at(rooms, plan.centres).tolist(), range(len(plan.centres)), strict=True))
    assert len(numbers) == len(plan.centres), "two rooms have run together"
    passages, _ = ndimage.label((tiles > Tile.FLOOR) & ~is_room)
    # Two doors of one room may meet at its corner, which gains nobody anything.
    for nearest in (
        ndimage.maximum_filter(passages, 3),
        ndimage.minimum_filter(np.where(passages, passages, tiles.size), 3),
    ):
        assert (nearest == passages)[tiles == Tile.CORRIDOR].all(), "two passages meet"
    touched = ndimage.maximum_filter(np.where(np.isin(rooms, list(numbers)), rooms, 0), 3)
    assert not touched[tiles == Tile.CORRIDOR].any(), "a corridor meets a room with no door"
    is_door = np.isin(tiles, DOORS)
    ends = {}
    for passage, room in zip(passages[is_door], touched[is_door], strict=True):
        ends.setdefault(passage, set()).add(numbers[room])
    return sorted(sorted(pair) for pair in ends.values())


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(12))
def test_a_plan_has_its_floors_doors_and_no_other_way(seed):
    for floor, plan in random_plans(seed):
        assert links_in(plan) == sorted(floor.links.tolist())
        walkable = plan.tiles >= Tile.FLOOR
        zones, count = ndimage.label(walkable & (plan.tiles != Tile.LOCKED_DOOR), AROUND)
        assert count == len(floor.locks) + 1
        # Each key lies between its own lock and the one before.
        assert (at(plan.tiles, plan.locks) == Tile.LOCKED_DOOR).all()
        beside = [set(zones[y - 1 : y + 2, x - 1 : x + 2].ravel()) - {0} for x, y in plan.locks]
        zone = at(zones, plan.centres)[floor.start]
        for key, sides in zip(at(zones, plan.keys), beside, strict=True):
            assert key == zone
            (zone,) = sides - {zone}
        assert zone == at(zones, plan.centres)[floor.boss]
        open_to_all, _ = ndimage.label(walkable & (plan.tiles != Tile.SECRET_DOOR), AROUND)
        assert (
            open_to_all[tuple(plan.centres[0, ::-1])]
            not in at(open_to_all, plan.centres)[floor.secrets]
        )


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(12))
def test_every_walkable_tile_is_reached_past_all_that_stands_on_the_floor(seed):
    for floor, plan in random_plans(seed + 100):
        tiles, walkable = plan.tiles, plan.tiles >= Tile.FLOOR
        assert (np.pad(tiles, 1)[ndimage.binary_dilation(np.pad(walkable, 1), AROUND)] > 0).all()
        assert (at(plan.owners, plan.centres) == np.arange(len(floor.rooms))).all()
        assert ((plan.owners >= 0) == (tiles > Tile.WALL)).all()
        things = np.vstack([plan.enemies, plan.loot, plan.marks])
        assert len(np.unique(things, axis=0)) == len(things)
        assert (at(tiles, np.vstack([plan.enemies, plan.loot])) == Tile.FLOOR).all()
        assert not set(at(plan.owners, plan.enemies)) & {floor.start, *floor.shops}
        assert len(plan.enemies) < 2 or min_spacing(plan.enemies) > 2.8
        walkable[tuple(plan.enemies.T[::-1])] = False
        assert ndimage.label(walkable)[1] == 1
        if floor.rules.bounded:
            assert tiles.shape[0] <= PITCH * floor.rules.rows
            assert tiles.shape[1] <= PITCH * floor.rules.columns


@pytest.mark.parametrize("style", STYLES)
def test_the_route_is_the_shortest_walk_through_the_keys(style):
    plan = pg.generate_dungeon(14, seed=3, style=style, locks=2, loops=50).plan()
    grid = nx.grid_2d_graph(*plan.tiles.shape[::-1])
    grid = grid.subgraph(map(tuple, np.argwhere(plan.tiles.T >= Tile.FLOOR).tolist()))
    stops = list(map(tuple, np.vstack([plan.centres[0], plan.keys, plan.centres[plan.boss]])))
    route = list(map(tuple, plan.route.tolist()))
    assert nx.is_path(grid, route)
    assert set(stops) <= set(route)
    assert plan.steps == sum(nx.shortest_path_length(grid, *stops[at : at + 2]) for at in range(3))


def test_the_style_changes_no_graph_and_rooms_stay_rectangles_in_line():
    floors = [pg.generate_dungeon(20, seed=5, style=style, locks=2) for style in STYLES]
    assert all(floor.to_dict() == floors[0].to_dict() for floor in floors)
    floor, plan = floors[0], floors[0].plan()
    assert (plan.centres == (floor.rooms - plan.origin) * PITCH + 7).all()
    for link in floor.links:
        (left, top), (right, bottom) = np.sort(plan.centres[link], axis=0)
        assert (plan.tiles[top : bottom + 1, left : right + 1] >= Tile.FLOOR).all()


def test_halls_have_every_shape_great_halls_and_varied_corridors():
    seen, sizes, widths, bends = set(), set(), set(), 0
    for seed in range(20):
        plan = pg.generate_dungeon(20, seed=seed, style="halls", obstacles=0).plan()
        rooms, _ = ndimage.label(plan.tiles == Tile.FLOOR)
        boxes = ndimage.find_objects(rooms)
        for shape, label in zip(plan.shapes, at(rooms, plan.centres), strict=True):
            room = rooms[boxes[label - 1]] == label
            corners = room[:: len(room) - 1, :: room.shape[1] - 1].sum()
            has_pillars = (ndimage.binary_fill_holes(room) != room).any()
            assert corners == {"l": 3, "cross": 0, "round": 0}.get(shape, 4)
            assert has_pillars == (shape == "pillared")
            seen.add(shape)
            sizes.add(sum(side > PITCH for side in room.shape))
        corridors, _ = ndimage.label(plan.tiles == Tile.CORRIDOR)
        for label, box in enumerate(ndimage.find_objects(corridors), 1):
            corridor = corridors[box] == label
            bends += not corridor.all()
            widths |= {min(corridor.shape)} if corridor.all() else set()
    assert seen == {"rectangle", "l", "cross", "round", "pillared"}
    assert sizes == {0, 1, 2}
    assert {1, 2, 3} <= widths
    assert bends > 100


def lattice_of(style):
    """How far the share of floor rises and falls across a cell, as a part of its mean."""
    shares = np.zeros(PITCH)
    for seed in range(30):
        tiles = pg.generate_dungeon(40, seed=seed, style=style).plan().tiles
        shares += (tiles > Tile.WALL).reshape(-1, PITCH).sum(axis=0)
    return shares.std() / shares.mean()


def test_caves_show_little_of_the_lattice_and_mixed_floors_have_both_kinds():
    assert lattice_of("caves") < lattice_of("rooms") / 2.5
    for seed in range(30):
        shapes = pg.generate_dungeon(6, seed=seed, style="mixed").plan().shapes
        assert 0 < shapes.count("cave") < len(shapes)


@pytest.mark.parametrize("seed", range(6))
def test_caves_equal_their_plain_twin(seed):
    plan = pg.generate_dungeon(20, seed=seed, style="caves").plan()
    tiles, enemies = cave_twin.floor(seed, 20)
    assert (plan.tiles.tolist(), plan.enemies.tolist()) == (tiles, enemies)


def test_rules_change_from_their_floor_down():
    by_floor = [{"floor": 4, "style": "caves"}, {"floor": 3, "rooms": 20, "locks": 2}]
    floors = pg.generate_dungeon(12, seed=1, floors=5, by_floor=by_floor).floors
    assert [len(floor.rooms) for floor in floors] == [12, 12, 20, 20, 20]
    assert [len(floor.locks) for floor in floors] == [0, 0, 2, 2, 2]
    assert [floor.plan().shapes[0] for floor in floors] == ["rectangle"] * 3 + ["cave"] * 2
    plain = pg.generate_dungeon(12, seed=1, floors=5).floors
    assert (floors[1].plan().tiles == plain[1].plan().tiles).all()


def test_an_override_of_the_top_floor_reaches_sweeps():
    rules = {"by_floor": [{"floor": 1, "rooms": 7, "seed_offset": 3}]}
    one = pg.generate_dungeon(12, seed=2, **rules)
    table = pg.sweep(pg.Recipe(dungeon=rules), [2], {"dungeon.by_floor.0.rooms": [7, 9]}, "dungeon")
    assert table["dungeon.room_count"].tolist() == [7, 9]
    assert table["dungeon.boss_distance"][0] == one.distance[one.boss]
    assert pg.dungeon_figures(12, [2], **rules)["boss"].tolist() == [one.boss]


@pytest.mark.parametrize(
    ("by_floor", "reason"),
    [
        ([{"floor": 0}], "by_floor.0.floor is 0"),
        ([{"rooms": 5}], "by_floor.0.floor is missing"),
        ([{"floor": 2, "room": 5}], "Did you mean dungeon.by_floor.0.rooms"),
        ([{"floor": 2, "floors": 5}], "floors is for the whole dungeon"),
        ([{"floor": 2, "locks": 8}, {"floor": 3, "rooms": 6}], "From floor 3.* at most 5"),
        ([{"floor": 2, "rooms": 2_000_000}], "limit is 8,000,000"),
        ([{"floor": 2}] * 101, "up to 100"),
        ([{"floor": 2, "spawns": [{"name": str(n)} for n in range(150)]}] * 2, "300 enemies"),
    ],
)
def test_a_bad_override_is_named(by_floor, reason):
    with pytest.raises(pg.RecipeError, match=reason):
        pg.generate_dungeon(12, floors=4, by_floor=by_floor)


def test_kinds_come_by_weight_and_depth():
    spawns = [
        {"name": "rat", "weight": 3, "to_floor": 2},
        {"name": "bat", "from_floor": 2, "to_floor": 3, "threat": 5},
        {"name": "never", "weight": 0},
    ]
    plans = [each.plan() for each in pg.generate_dungeon(900, floors=4, spawns=spawns).floors]
    assert [set(plan.enemy_kinds) for plan in plans] == [{"rat"}, {"rat", "bat"}, {"bat"}, set()]
    rats, bats = map(plans[1].enemy_kinds.count, ("rat", "bat"))
    assert rats / bats == pytest.approx(3, rel=0.15)
    assert plans[1].threat == rats + 5 * bats
    assert set(plans[3].loot_kinds) == {"loot"}


def test_every_treasure_room_has_loot():
    for seed in range(20):
        floor = pg.generate_dungeon(12, seed=seed, treasure=3, loot=1, style="mixed")
        plan = floor.plan()
        assert set(floor.treasure) <= set(at(plan.owners, plan.loot))


def test_plans_can_be_searched():
    recipe = pg.preset("crypt")
    found = pg.search(recipe, ["plan.steps >= 300", "plan.boss_template == 1"], count=2)
    assert len(found) == 2
    for seed in found["seed"]:
        floor = pg.generate(recipe.with_changes({"seed": seed})).dungeons[0]
        assert len(floor.plan().route) > 300
        assert floor.plan().templates[floor.boss] == "throne room"
