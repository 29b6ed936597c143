import itertools

import networkx as nx
import numpy as np
import pytest

from playground.core.tiling import Tiling
from tests.measures import graph_of_tiles, tree_of_centres

tilings = pytest.mark.parametrize(
    "tiling", [Tiling(9, 8, *kind) for kind in itertools.product([False, True], repeat=2)], ids=str
)


@tilings
def test_a_position_belongs_to_the_nearest_centre(tiling):
    spots = np.random.default_rng(0).random((5000, 2)) * (tiling.width, tiling.height)
    rows, columns = tiling.tile_at(*spots.T)
    assert (rows * tiling.columns + columns == tree_of_centres(tiling).query(spots)[1]).all()


@tilings
def test_neighbours_and_discs_follow_from_the_centres(tiling):
    graph = graph_of_tiles(tiling)
    assert graph.degree[3, 3] == (6 if tiling.is_hex else 4)
    for tile in graph:
        assert sorted(tiling.neighbours(*tile)) == sorted(graph[tile])
        if tiling.is_hex:
            assert sorted(tiling.within(*tile, 3)) == sorted(nx.ego_graph(graph, tile, 3))


@tilings
def test_centres_fall_on_samples(tiling):
    assert (tiling.centres() * 16 % 1 == 0).all()
