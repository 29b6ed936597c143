"""networkx judges the floors."""

import itertools
import json
import re
from functools import reduce
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import playground as pg
from playground.generators.dungeon.site import Tile
from tests import twins
from tests.dungeons import random_floors, random_rules
from tests.twins import STEPS

seeds = pytest.mark.parametrize("seed", range(12))


def graph_of(dungeon):
    graph = nx.empty_graph(len(dungeon.rooms))
    graph.add_edges_from(dungeon.links.tolist())
    return graph


def as_ported(dungeon):
    return {
        **{
            name: getattr(dungeon, name).tolist()
            for name in ("rooms", "doors", "treasure", "shops", "secrets")
        },
        "boss": dungeon.boss,
        "locks": [[*dungeon.links[link].tolist(), key] for link, key in dungeon.locks.tolist()],
    }


@seeds
def test_every_floor_keeps_its_shape_and_rules(seed):
    for rules, dungeon in random_floors(seed, 150):
        graph, count = graph_of(dungeon), len(dungeon.rooms)
        assert rules["rooms"] <= count <= rules["rooms"] + rules["extra_rooms"]
        assert len(np.unique(dungeon.rooms, axis=0)) == count
        assert (
            not rules["bounded"]
            or (np.ptp(dungeon.rooms, axis=0) < (rules["columns"], rules["rows"])).all()
        )
        assert nx.is_connected(graph)
        for room in graph:
            steps = [tuple(dungeon.rooms[other] - dungeon.rooms[room]) for other in graph[room]]
            assert dungeon.doors[room] == sum(1 << STEPS.index(step) for step in steps)

        distance = nx.single_source_shortest_path_length(graph, dungeon.start)
        assert dungeon.distance.tolist() == [distance[room] for room in graph]
        assert distance[dungeon.boss] == max(distance.values())
        assert not rules["boss_in_dead_end"] or graph.degree[dungeon.boss] == 1
        assert dungeon.loops == len(nx.cycle_basis(graph))
        assert rules["loops"] or nx.is_tree(graph)

        kinds = [getattr(dungeon, kind).tolist() for kind in ("treasure", "shops", "secrets")]
        assert list(map(len, kinds)) == [rules["treasure"], rules["shops"], rules["secrets"]]
        special = set(itertools.chain(*kinds)) - {dungeon.start, dungeon.boss}
        assert len(special) == sum(map(len, kinds))
        dead_ends = {room for room in graph if graph.degree[room] == 1} - {
            dungeon.start,
            dungeon.boss,
        }
        assert special <= dead_ends or dead_ends <= special


@seeds
def test_locks_are_needed_and_solvable_by_the_route_given(seed):
    for rules, dungeon in random_floors(seed + 100, 80):
        graph = graph_of(dungeon)
        locks = {
            frozenset(dungeon.links[link].tolist()): key for link, key in dungeon.locks.tolist()
        }
        assert len(locks) == rules["locks"]
        for door in locks:
            assert not nx.has_path(
                nx.restricted_view(graph, [], [tuple(door)]), dungeon.start, dungeon.boss
            )

        # Play it: breadth first over where the player is and which keys they hold.
        keys = set(locks.values())
        frontier, seen, steps = {(dungeon.start, frozenset(keys & {dungeon.start}))}, set(), 0
        while all(room != dungeon.boss for room, _ in frontier):
            assert frontier, "the floor cannot be finished"
            seen |= frontier
            frontier = {
                (other, held | (keys & {other}))
                for room, held in frontier
                for other in graph[room]
                if locks.get(frozenset((room, other))) in (None, *held)
            } - seen
            steps += 1
        assert steps == dungeon.route_length


def assert_secrets_are_optional(dungeon):
    plain = nx.restricted_view(graph_of(dungeon), dungeon.secrets.tolist(), [])
    needed = {dungeon.boss, *dungeon.locks[:, 1].tolist()}
    assert needed <= nx.node_connected_component(plain, dungeon.start), dungeon.rules


@seeds
def test_no_key_and_no_boss_is_behind_a_hidden_door(seed):
    for _, dungeon in random_floors(seed + 400, 150):
        assert_secrets_are_optional(dungeon)
    for each in range(20 * seed, 20 * seed + 20):
        assert_secrets_are_optional(pg.generate_dungeon(12, seed=each, locks=1, secrets=1))
        assert_secrets_are_optional(pg.generate_dungeon(4, seed=each, locks=1, secrets=1, loops=0))


def most_spare_rooms(columns, rows):
    """By (rooms, locks), over every tree of rooms that fits the grid."""
    grid, most = nx.grid_2d_graph(columns, rows), {}
    trees = {frozenset({(cell, 0)}) for cell in grid}
    while trees:
        for tree in trees:
            depth = max(distance for _, distance in tree)
            for locks in range(depth + 1):
                most[len(tree), locks] = max(most.get((len(tree), locks), 0), len(tree) - 1 - depth)
        trees = {
            tree | {(other, distance + 1)}
            for tree in trees
            for cell, distance in tree
            for other in grid[cell].keys() - dict(tree).keys()
        }
    return most


@pytest.mark.parametrize(("columns", "rows"), [(1, 6), (2, 4), (4, 2), (3, 3)])
def test_secrets_are_refused_only_if_no_floor_could_hide_them(columns, rows):
    grid = {"bounded": True, "columns": columns, "rows": rows}
    for (rooms, locks), most in most_spare_rooms(columns, rows).items():
        if locks <= columns + rows - 2:
            assert_secrets_are_optional(
                pg.generate_dungeon(rooms, locks=locks, secrets=most, **grid)
            )
        with pytest.raises(pg.RecipeError, match="secrets"):
            pg.generate_dungeon(rooms, locks=locks, secrets=most + 1, **grid)


def checksum(rules):
    results = (as_ported(pg.generate_dungeon(seed=seed, **rules)) for seed in range(50))
    names = "rooms", "doors", "boss", "locks", "treasure", "shops", "secrets"
    values = (value for result in results for name in names for value in np.ravel(result[name]))
    return reduce(twins.draw, (int(value) % 2**32 for value in values), 0)


def test_the_docs_vectors_hold():
    page = (Path(__file__).parents[2] / "docs" / "porting.md").read_text("utf-8")
    vectors = json.loads(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    assert [[key, index, twins.draw(key, index)] for key, index, _ in vectors["draws"]] == vectors[
        "draws"
    ]
    for case in vectors["floors"]:
        world = pg.generate(pg.Recipe(seed=case["seed"], dungeon=case["rules"]))
        assert as_ported(world.dungeons[case["entrance"]].floors[case["floor"]]) == case["gives"]
    for case in vectors["checksums"]:
        assert checksum(case["rules"]) == case["gives"]
    for case in vectors["plans"]:
        plans = (pg.generate_dungeon(seed=seed, **case["rules"]).plan() for seed in range(10))
        tiles = (tile for plan in plans for tile in plan.tiles.ravel().tolist())
        assert twins.draw(0, *tiles) == case["gives"]


@seeds
def test_a_batch_equals_its_floors_one_by_one(seed):
    rules = {**random_rules(np.random.default_rng(seed)), "seed_offset": seed % 2}
    batch = pg.dungeon_figures(seeds=range(2**32 - 60, 2**32), **rules)
    for row, each in enumerate(range(2**32 - 60, 2**32)):
        one = pg.generate_dungeon(seed=each, **rules)
        figures = (
            len(one.rooms),
            one.boss,
            one.distance[one.boss],
            len(one.dead_ends),
            one.loops,
            one.route_length,
        )
        assert tuple(column[row] for column in batch.values()) == figures


def test_the_sliders_do_what_they_say():
    def mean(figure, **rules):
        return pg.dungeon_figures(25, range(2000), **rules)[figure].mean()

    assert (
        np.diff([mean("dead_ends", branching=percent) for percent in range(0, 101, 25)]) > 0.5
    ).all()
    assert (np.diff([mean("loops", loops=percent) for percent in range(0, 101, 25)]) > 1).all()
    assert mean("loops", locks=2, boss_in_dead_end=True) > 0.5 * mean("loops")
    counts = np.bincount(pg.dungeon_figures(5, range(6000), extra_rooms=5)["rooms"])
    assert counts == pytest.approx([0] * 5 + [1000] * 6, rel=0.12)


def test_a_straight_line_often_picks_the_wrong_boss():
    floors = [pg.generate_dungeon(20, seed=seed) for seed in range(2000)]
    wrong = [
        floor.distance[floor.farthest_in_a_line] < floor.distance[floor.boss] for floor in floors
    ]
    assert np.mean(wrong) == pytest.approx(0.21, abs=0.05)


def test_floors_differ_lead_down_and_grow_harder():
    floors = pg.generate_dungeon(15, seed=2, floors=4).floors
    assert len({floor.rooms.tobytes() for floor in floors}) == 4
    assert [(floor.plan().tiles == Tile.STAIRS_DOWN).sum() for floor in floors] == [1, 1, 1, 0]
    along = np.concatenate([floor.difficulty[floor.path_to(floor.boss)] for floor in floors])
    assert (along[0], along[-1]) == (0, 1)
    assert (np.diff(along) >= 0).all()
    assert len(floors[0].plan().enemies) < len(floors[3].plan().enemies)


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ({"rooms": 10, "bounded": True, "columns": 3, "rows": 3}, "3 × 3 holds 9"),
        ({"rooms": 5, "extra_rooms": 5, "bounded": True, "columns": 3, "rows": 3}, "extra_rooms 5"),
        ({"rooms": 5, "extra_rooms": 50, "locks": 5}, "at most 4"),
        ({"rooms": 1, "boss_in_dead_end": True}, "at least 2 rooms"),
        ({"rooms": 4, "treasure": 2, "shops": 1}, "leave 2"),
        ({"rooms": 6, "locks": 4, "secrets": 2}, "6 rooms with 4 locks leave 1"),
        ({"rooms": 10**6, "floors": 100}, "limit"),
    ],
)
def test_rules_that_cannot_be_met_are_refused_with_the_reason(rules, reason):
    with pytest.raises(pg.RecipeError, match=reason):
        pg.generate_dungeon(**rules)


@pytest.mark.parametrize("bad", [[""], [0.5], "dragon", range(10**12)], ids=str)
def test_bad_seeds_are_named(bad):
    with pytest.raises(ValueError, match="seeds is"):
        pg.dungeon_figures(5, bad)
