"""Market towns, their quays and hedged fields, judged by Shapely and networkx."""

from functools import cache

import networkx as nx
import numpy as np
import pytest
import shapely

import playground as pg

CONCAVE = [[3, 3], [8, 3], [8, 4.6], [4.6, 4.6], [4.6, 8], [3, 8]]
MAPS = [
    *({"seed": seed} for seed in range(6)),
    {"towns.drawn": [CONCAVE], "layout.weights": {"mountain": 0, "hill": 0}},
    {"layout.symmetry": "rotational", "towns.radius": 80},
    {"layout": {"grid": "hex", "wrap": True}, "towns.radius": 14},
]
every_map = pytest.mark.parametrize("number", range(len(MAPS)))


@cache
def world_of(number):
    return pg.generate(
        pg.Recipe(terrain={"tile_size": 16}, towns={"plan": "market"}).with_changes(MAPS[number])
    )


@every_map
def test_streets_join_and_end_only_at_the_square_or_a_quay(number):
    world = world_of(number)
    for town, square in zip(world.towns, world.roads.squares, strict=True):
        graph = nx.Graph([tuple(map(tuple, ends)) for ends in town.streets[..., :2].tolist()])
        ends = {node for node, degree in graph.degree if degree == 1}
        assert ends <= {tuple(square), *map(tuple, town.quay[1:, 0, :2])}
        assert not graph or (nx.is_connected(graph) and tuple(square) in graph)


@every_map
def test_houses_keep_off_the_square(number):
    for town in world_of(number).towns:
        for x, y, radius in town.square[:, 0]:
            assert np.hypot(*(town.houses - (x, y)).T).min() > radius + town.house_sizes.max()


def test_streets_reach_into_the_arms_of_a_drawn_town():
    town = world_of(6).towns[0]
    streets = shapely.multilinestrings(town.streets[..., :2])
    assert np.quantile(shapely.distance(shapely.points(town.houses), streets), 0.8) < 14


def test_most_towns_have_a_square_and_some_a_pier_in_open_water():
    towns = [(world, town) for world in map(world_of, range(6)) for town in world.towns]
    assert np.mean([len(town.square) for _, town in towns]) > 0.7
    quays = [(world, town.quay) for world, town in towns if len(town.quay)]
    assert len(quays) >= 4
    for world, (_, pier) in quays:
        assert world.ground.dry[world.ground.cells_at(pier[:, :2])].tolist() == [True, False]
        assert world.elevation(pier[1:, :2]) < world.pipeline.land.water_level(pier[1:, :2]) + 0.2


@every_map
def test_fields_are_a_patchwork_that_never_overlaps(number):
    fields = world_of(number).fields
    parcels = shapely.polygons(fields.parcels)
    assert shapely.union_all(parcels).area == pytest.approx(shapely.area(parcels).sum())
    assert np.mean(shapely.area(parcels) / shapely.area(shapely.oriented_envelope(parcels))) > 0.85
    assert shapely.length(shapely.linestrings(fields.hedges)).sum() == pytest.approx(
        shapely.length(parcels).sum()
    )
