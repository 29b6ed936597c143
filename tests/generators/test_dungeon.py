import itertools

import networkx as nx
import numpy as np
import pytest

import playground as pg
from playground.core.random import Stream
from tests import twins

cases = pytest.mark.parametrize(
    ("rooms", "seed"), [*itertools.product([1, 2, 5, 10, 50], range(8)), (5000, 1)]
)


@cases
def test_equals_the_plain_walk(rooms, seed):
    key = twins.draw(seed, Stream.WALK)
    directions = (twins.draw(key, step) >> 30 for step in itertools.count())
    cells, links, distance = twins.walk_and_search(rooms, directions)
    dungeon = pg.generate_dungeon(rooms, seed=seed)
    assert list(map(tuple, dungeon.rooms.tolist())) == cells
    assert sorted(map(tuple, dungeon.links.tolist())) == sorted(links)
    assert dungeon.distance.tolist() == distance


@cases
def test_doors_boss_and_paths_agree_with_networkx(rooms, seed):
    dungeon = pg.generate_dungeon(rooms, seed=seed)
    graph = nx.empty_graph(rooms)
    graph.add_edges_from(dungeon.links.tolist())
    distance = nx.single_source_shortest_path_length(graph, dungeon.start)
    farthest = [room for room in graph if distance[room] == max(distance.values())]
    assert dungeon.boss in farthest
    assert graph.degree[dungeon.boss] == min(graph.degree[room] for room in farthest)
    for room in graph:
        steps = [tuple(dungeon.rooms[other] - dungeon.rooms[room]) for other in graph[room]]
        assert dungeon.doors[room] == sum(1 << twins.STEPS.index(step) for step in steps)
    path = dungeon.path_to(dungeon.boss)
    assert nx.is_path(graph, path)
    assert (path[0], path[-1], len(path)) == (dungeon.start, dungeon.boss, distance[path[-1]] + 1)


@pytest.mark.exhaustive
@pytest.mark.parametrize(("rooms", "expected"), [(5, 3.04), (10, 5.44), (20, 9.22), (50, 17.53)])
def test_mean_boss_distance_is_the_known_one(rooms, expected):
    distances = [pg.generate_dungeon(rooms, seed=seed).distance.max() for seed in range(3000)]
    assert np.mean(distances) == pytest.approx(expected, rel=0.025)


def test_a_worlds_dungeons_differ_and_each_comes_again_from_its_seed():
    recipe = pg.Recipe(seed=9, dungeon={"rooms": 30})
    dungeons = pg.generate(recipe).dungeons
    assert dungeons[0].seed == 9
    assert len({dungeon.rooms.tobytes() for dungeon in dungeons}) == recipe.entrances.count
    for dungeon in dungeons:
        assert (pg.generate_dungeon(30, seed=dungeon.seed).rooms == dungeon.rooms).all()


@pytest.mark.parametrize(
    ("arguments", "culprit"),
    [
        ({"rooms": 0}, "rooms is 0"),
        ({"rooms": 10**9}, "2,000,000"),
        ({"rooms": 5, "x": 1}, "no field"),
    ],
)
def test_bad_arguments_are_named(arguments, culprit):
    with pytest.raises(ValueError, match=culprit):
        pg.generate_dungeon(**arguments)
