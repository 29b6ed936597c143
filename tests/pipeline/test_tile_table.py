"""The table of tiles, against networkx, SciPy and the world's own arrays."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import pytiled_parser
from scipy.spatial import KDTree

import playground as pg
from playground.core.symmetry import Symmetry
from playground.core.tiling import Tiling
from playground.play.tiles.river_edges import river_edges
from tests.measures import graph_of_tiles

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


def undrained(world):
    """The networks of river edges that reach neither a tile of water nor the rim."""
    tiling, table = world.recipe.layout.tiling, world.tile_table()
    centres = table.query("water != 'land'")[["x", "y"]].to_numpy() / 64
    water = KDTree(centres % (tiling.width, np.inf), boxsize=(tiling.width * tiling.wrap, 0))
    networks = list(nx.connected_components(river_graph(grid(world, "river_edges"), tiling)))
    assert networks
    for corners in map(list, networks):
        x, y = np.transpose(corners)
        to_rim = np.minimum(y, tiling.height - y)
        if not tiling.wrap:
            to_rim = np.minimum(to_rim, np.minimum(x, tiling.width - x))
        if water.query(corners)[0].min() > 0.75 and to_rim.min() > 0.6:
            yield corners


def test_every_river_reaches_water_or_the_rim(world):
    assert not list(undrained(world))


def test_the_planets_rivers_run_through_their_ponds():
    assert not list(undrained(pg.generate(pg.preset("planet"))))


SYMMETRIC = [
    {"symmetry": "rotational"},
    {"symmetry": "rotational", "columns": 15, "rows": 13, "wrap": True},
    {"symmetry": "rotational", "grid": "hex"},
    {"symmetry": "mirror", "columns": 15},
    {"symmetry": "mirror", "grid": "hex", "wrap": True},
]


@pytest.mark.exhaustive
@pytest.mark.parametrize("layout", SYMMETRIC, ids=str)
@pytest.mark.parametrize("seed", range(3))
def test_twin_tiles_are_alike(seed, layout):
    gold = {"name": "gold", "value": 2, "spacing": 90, "placed": [[3, 4], [4.5, 6]]}
    players = {"count": 4, "placed": [[4, 8]], "search": "estimate" if seed else "matches"}
    changes = {"props": [gold] * (seed > 0), "players": players}
    world = pg.generate(pg.Recipe(seed=seed, layout=layout, terrain={"tile_size": 16}, **changes))
    table, tiling, (width, height) = (
        world.tile_table(),
        world.recipe.layout.tiling,
        world.recipe.extent,
    )
    signs = (-1, -1 if layout["symmetry"] == "rotational" else 1)
    centres = table[["x", "y"]].to_numpy() - (width / 2, height / 2)
    across = (width if tiling.wrap else 9999, 9999)
    away, twins = KDTree(centres % across, boxsize=across).query(centres * signs % across)
    assert away.max() < 1e-6
    twin = table.iloc[twins].reset_index(drop=True)
    alike = ["type", "water", "biome", "height", "forest", "resource", "move_cost"]
    pd.testing.assert_frame_equal(table[alike], twin[alike], check_exact=True)
    assert ((table["start"] + 1) // 2 == (twin["start"] + 1) // 2).all()
    steps = STEPS[tiling.is_hex]
    for bit, step in enumerate(steps):
        twin_bit = steps.index(tuple(np.multiply(step, signs).tolist()))
        own, other = (each["river_edges"].to_numpy() for each in (table, twin))
        assert (own >> bit & 1 == other >> twin_bit & 1).all()
    assert not list(undrained(world))


@pytest.mark.parametrize("name", ["crossing", "duel"])
def test_twins_on_the_edge_of_a_cell_are_equal(name):
    on_edges = {"players.placed": [[168 / 64, 368 / 64]], "supply.placed": [[5, 7]]}
    world = pg.generate(pg.preset(name).with_changes(on_edges | {"terrain.tile_size": 16}))
    np.testing.assert_allclose(world.travel_times[0], world.travel_times[1, ::-1, ::-1], 1e-6)
    for figures in ("land", "resources", "fresh_water", "territory", "flags", "scores"):
        first, second = getattr(world.standings, figures)
        assert first == second, figures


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
        rivers, is_land = [main, *tributaries], np.ones((30, 30), bool)
        level, symmetry = np.zeros(tiling.samples(16), np.float32), Symmetry.of("none", tiling)
        edges = river_edges(rivers, is_land, level, tiling, symmetry)
        graph = river_graph(edges, tiling)
        assert nx.is_tree(graph)
        ends = np.array([main[0], main[-1], *(each[0] for each in tributaries)]) % (30, np.inf)
        corners = np.array(list(graph)) % (30, np.inf)
        assert KDTree(corners, boxsize=(30, 0)).query(ends)[0].max() < 1


def test_landmasses_and_coasts_follow_from_the_land(world):
    water, tiling = grid(world, "water"), world.recipe.layout.tiling
    tiles = graph_of_tiles(tiling)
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


def test_tileds_markers_stand_on_the_tiles_that_the_table_names(tmp_path):
    world = pg.generate(pg.preset("hex-world").with_changes({"terrain.tile_size": 16, "props": []}))
    pg.export(world, "tiled", tmp_path)
    tiled, table = pytiled_parser.parse_map(tmp_path / "map.tmj"), world.tile_table()
    width, height = tiled.tile_size
    x = (table["column"] + 0.5 + table["row"] % 2 / 2) * width
    y = table["row"] * (height + tiled.hex_side_length) / 2 + height / 2
    across = (tiled.map_size.width * width, 0)
    centres = KDTree(np.column_stack([x % across[0], y]), boxsize=across)
    under = {
        layer.name: table.iloc[centres.query([each.coordinates for each in layer.tiled_objects])[1]]
        for layer in tiled.layers
        if layer.name in ("starts", "resources", "flags", "entrances")
    }
    assert under["starts"]["start"].tolist() == [1, 2]
    assert set(under["resources"].index) == set(table.query("resource != ''").index)
    for name in ("starts", "flags", "entrances"):
        assert set(under[name]["water"]) == {"land"}
