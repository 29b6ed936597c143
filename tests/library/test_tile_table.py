"""The table of tiles, against networkx, SciPy and the world's own arrays."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import pytiled_parser
from scipy.spatial import KDTree

import playground as pg
from playground.core.tiling import Tiling
from playground.tactics.river_edges import river_edges

LAYOUTS = [{"grid": grid, "wrap": wrap} for grid in ("square", "hex") for wrap in (False, True)]
# To the neighbour across each edge, in tile widths and in the order of the bits.
STEPS = {
    False: [(1, 0), (0, 1), (-1, 0), (0, -1)],
    True: [(1, 0), (0.5, 7 / 8), (-0.5, 7 / 8), (-1, 0), (-0.5, -7 / 8), (0.5, -7 / 8)],
}


@pytest.fixture(params=LAYOUTS, ids=str)
def world(request):
    return pg.generate(pg.Recipe(layout={"columns": 20, "rows": 14, **request.param}))


def grid(world, name):
    return world.tile_table()[name].to_numpy().reshape(world.tiles.shape)


def river_graph(edges, tiling):
    """Its nodes are the tiles' corners. Each edge says how many tiles have it."""
    graph, steps = nx.Graph(), np.array(STEPS[tiling.is_hex])
    for (row, column), bits in np.ndenumerate(edges):
        centre = tiling.centre(row, column)
        for bit in np.flatnonzero(bits >> np.arange(len(steps)) & 1):
            # A corner is the mean of the centres of the tiles that meet there.
            sums = steps[bit] + steps[[bit - 1, (bit + 1) % len(steps)]]
            corners = centre + sums / (3 if tiling.is_hex else 2)
            corners[:, 0] = corners[:, 0].round(3) % (tiling.width if tiling.wrap else np.inf)
            ends = list(map(tuple, corners.round(3).tolist()))
            graph.add_edge(*ends, tiles=graph.get_edge_data(*ends, {"tiles": 0})["tiles"] + 1)
    return graph


def test_river_edges_lie_by_rivers_with_no_loops_and_both_neighbours_agree(world):
    graph = river_graph(grid(world, "river_edges"), world.recipe.layout.tiling)
    assert len(graph) > 15
    assert {tiles for *_, tiles in graph.edges(data="tiles")} == {2}
    assert nx.is_forest(graph)
    points = np.concatenate([river.points for river in world.rivers]) / 64
    copies = np.concatenate([np.add(points, (shift, 0)) for shift in (-20, 0, 20)])
    assert KDTree(copies).query(list(graph))[0].max() < 2


def test_nearly_every_river_system_reaches_water_or_the_rim(world):
    tiling, table = world.recipe.layout.tiling, world.tile_table()
    water = KDTree(table.query("water != 'land'")[["x", "y"]] / 64)
    graph = river_graph(grid(world, "river_edges"), tiling)
    drained = 0
    for corners in map(list, nx.connected_components(graph)):
        x, y = np.transpose(corners)
        to_rim = np.minimum(y, tiling.height - y)
        if not tiling.wrap:
            to_rim = np.minimum(to_rim, np.minimum(x, tiling.width - x))
        drained += len(corners) * (water.query(corners)[0].min() < 0.75 or to_rim.min() < 0.6)
    # A few end in a pond that has no outflow.
    assert drained > 0.9 * len(graph)


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_a_winding_river_and_its_tributaries_stay_joined(layout):
    tiling, random = (
        Tiling(30, 30, layout["grid"] == "hex", layout["wrap"]),
        np.random.default_rng(1),
    )
    for _ in range(20):
        source = np.array([24 if tiling.wrap else 6, 12])
        main = source + random.normal((0.1, 0.04), 0.12, (120, 2)).cumsum(axis=0)
        tributaries = [np.linspace(main[at] + (1, -4), main[at], 40) for at in (20, 60, 100)]
        edges = river_edges([main, *tributaries], np.ones((30, 30), bool), tiling)
        graph = river_graph(edges, tiling)
        assert nx.is_tree(graph)
        ends = np.array([main[0], main[-1], *(each[0] for each in tributaries)]) % (30, np.inf)
        assert KDTree(list(graph), boxsize=(30, 0)).query(ends)[0].max() < 1


def test_landmasses_and_coasts_follow_from_the_land(world):
    water, tiling = grid(world, "water"), world.recipe.layout.tiling
    tiles = nx.Graph({tile: tiling.neighbours(*tile) for tile in np.ndindex(water.shape)})
    land = tiles.subgraph(tile for tile in tiles if water[tile] == "land")
    numbers = grid(world, "landmass")
    masses = [set(map(tuple, np.argwhere(numbers == each + 1))) for each in range(numbers.max())]
    assert set(map(frozenset, masses)) == set(map(frozenset, nx.connected_components(land)))
    assert masses == sorted(masses, key=len, reverse=True)
    shore = {tile for tile in nx.node_boundary(tiles, land) if water[tile] != "lake"}
    assert shore == {tile for tile in tiles if water[tile] == "coast"}


def test_the_figures_agree_with_the_world(world):
    table = world.tile_table()
    centres, is_land = table[["x", "y"]].to_numpy(), table["water"] == "land"
    assert np.corrcoef(table["height"], world.elevation(centres))[0, 1] > 0.97
    assert (is_land != [world.at(*centre).under_water for centre in centres]).mean() > 0.9
    assert np.isinf(table["move_cost"][~is_land]).all()
    # No tile is quicker than a road, and open plains take about a tile's width at 4 m/s.
    assert 64 / 6 < table["move_cost"].min() < 64 / 4 * 1.2
    nearest = KDTree(centres).query
    trees = np.bincount(nearest(world.trees)[1], minlength=len(table))
    assert np.corrcoef(table["forest"], trees)[0, 1] > 0.9
    # One that is ashore in a tile of water goes to the land beside it.
    held = table.query("start > 0").sort_values("start")[["x", "y"]].to_numpy()
    farthest = np.where(is_land[nearest(world.starts)[1]], nearest(world.starts)[0] + 1e-6, 96)
    assert (np.hypot(*(held - world.starts).T) < farthest).all()


def test_small_enclosed_water_is_a_lake_and_a_large_one_or_a_bay_is_sea():
    def stroke(paint, *path, reach=0):
        return {"paint": paint, "path": path, "reach": reach}

    everywhere = [(column, row) for column in range(2, 20, 3) for row in range(2, 14, 3)]
    strokes = [
        stroke("highland", *everywhere, reach=3),
        stroke("lowland", (4, 4), reach=1),
        stroke("lowland", (13, 7), reach=3),
        stroke("lowland", (0, 11), reach=1),
    ]
    world = pg.generate(
        pg.Recipe(layout={"columns": 20, "rows": 14}, painting={"strokes": strokes})
    )
    water = grid(world, "water")
    assert [water[4, 4], water[7, 13], water[11, 1]] == ["lake", "ocean", "coast"]


def test_the_exports_have_the_table_and_tiled_its_water(tmp_path):
    world = pg.generate(pg.Recipe(layout={"grid": "hex"}, terrain={"tile_size": 16}))
    for target in ("data", "tiled"):
        pg.export(world, target, tmp_path / target)
        read = pd.read_csv(tmp_path / target / "tiles.csv", keep_default_na=False)
        pd.testing.assert_frame_equal(read, world.tile_table(), check_dtype=False)
    water = pytiled_parser.parse_map(tmp_path / "tiled/map.tmj").layers[1]
    assert ((np.array(water.data) > 0) == (grid(world, "water") != "land")).all()
