import numpy as np
import pytest
from scipy.sparse.csgraph import dijkstra

from playground.generators.pathfinding import NOWHERE, STEPS, CostGrid, cheapest_paths
from tests.measures import graph_of


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_costs_equal_scipys_and_paths_add_up_to_them(wrap, seed):
    random = np.random.default_rng(seed)
    costs = (1 + random.random((30, 41)) ** 4 * 10**seed % 300).astype(np.float32)
    costs[random.random(costs.shape) < seed / 10] = np.inf
    sources = random.choice(np.flatnonzero(np.isfinite(costs)), 3, replace=False).astype(np.int32)
    graph, paths = graph_of(costs, wrap), cheapest_paths(costs, sources, wrap)
    expected = dijkstra(graph, directed=False, indices=sources, min_only=True)
    np.testing.assert_allclose(paths.cost.ravel(), expected)
    assert ((paths.source == NOWHERE) == np.isinf(paths.cost)).all()

    np.testing.assert_allclose(
        CostGrid(costs, wrap).times_from(sources, 2).ravel(), 2 * expected, 1e-6
    )

    farthest = int(np.where(np.isfinite(expected), expected, 0).argmax())
    path = paths.path_from(farthest)
    assert path[-1] == sources[paths.source.flat[farthest]]
    assert (graph + graph.T)[path[:-1], path[1:]].sum() == pytest.approx(expected[farthest])


@pytest.mark.parametrize("wrap", [False, True])
def test_no_step_slips_between_two_closed_cells(wrap):
    costs = np.roll(np.where(np.eye(2), 1, np.inf).astype(np.float32), wrap, axis=1)
    assert np.isfinite(cheapest_paths(costs, np.array([wrap], np.int32), wrap).cost).sum() == 1


def test_only_the_exits_given_are_taken():
    exits = np.full((4, 4), 1 << STEPS.index((0, 1)) | 1 << STEPS.index((1, -1)), np.uint8)
    costs = cheapest_paths(np.ones((4, 4), np.float32), np.array([5], np.int32), exits=exits).cost
    assert np.isinf(costs[0]).all()
    assert costs[1].tolist() == [np.inf, 0, 1, 2]
    assert costs[2, 1] == pytest.approx(1 + np.sqrt(2))


@pytest.mark.parametrize("wrap", [False, True])
def test_more_sources_than_are_settled_at_once_all_spread(wrap):
    random = np.random.default_rng(0)
    costs = random.uniform(1, 9, (50, 97)).astype(np.float32)
    sources = random.choice(costs.size, 1000).astype(np.int32)
    expected = dijkstra(graph_of(costs, wrap), directed=False, indices=sources, min_only=True)
    np.testing.assert_allclose(cheapest_paths(costs, sources, wrap).cost.ravel(), expected)
