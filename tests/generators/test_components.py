import networkx as nx
import numpy as np
import pytest

from playground.generators.terrain.components import label_regions


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("shape", [(1, 9), (9, 1), (30, 41)])
@pytest.mark.parametrize("share", [0, 0.4, 0.6, 1])
def test_regions_are_networkxs_in_reading_order(wrap, shape, share):
    is_open = np.random.default_rng(0).random(shape) < share
    graph = nx.grid_2d_graph(*shape, periodic=(False, wrap))
    graph.remove_nodes_from(map(tuple, np.argwhere(~is_open).tolist()))
    expected = np.zeros(shape, int)
    for number, part in enumerate(sorted(nx.connected_components(graph), key=min), 1):
        expected[tuple(np.transpose(list(part)))] = number
    assert label_regions(is_open, wrap).tolist() == expected.tolist()
