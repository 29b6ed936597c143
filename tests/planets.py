"""An independent judge of a map that is played on its tiles. It reads the table with networkx.

`python -m tests.planets` judges 100 seeds of the preset `planet`, with 1 to 8 continents.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

import networkx as nx
import numpy as np
from scipy.spatial import KDTree

import playground as pg


def tiles_within(table, recipe, reach):
    """By the distance between centres, which parts one ring of tiles from the next."""
    width, height = recipe.extent
    period = width if recipe.layout.wrap else 3 * width
    centres = table[["x", "y"]].to_numpy() % (period, 3 * height)
    slack = 0.1 if recipe.layout.grid == "hex" or reach == 1 else 0.5
    radius = (reach + slack) * recipe.scale.tile_width
    return KDTree(centres, boxsize=(period, 3 * height)).query_ball_point(centres, radius)


def graph_of(table, recipe):
    around = tiles_within(table, recipe, 1)
    return nx.Graph(
        (one, other) for one, each in enumerate(around) for other in each if one < other
    )


def landmasses(table, graph):
    found = nx.connected_components(graph.subgraph(np.flatnonzero(table.water == "land")))
    return sorted(found, key=len, reverse=True)


def faults_of_continents(table, recipe):
    graph, count = graph_of(table, recipe), recipe.layout.continents
    masses = landmasses(table, graph)
    sizes = [*map(len, masses), *[0] * count]
    if sizes[count - 1] <= 4 * sizes[count]:
        yield f"not {count} large landmasses: {sizes[: count + 1]}"
    shallows = nx.connected_components(graph.subgraph(np.flatnonzero(table.water != "ocean")))
    if any(sum(mass <= each for mass in masses[:count]) > 1 for each in shallows):
        yield "two continents share a coast"


def faults_of_resources(world, table):
    recipe, found = world.recipe, table[table.resource != ""]
    if len(found) != len(world.resources):
        yield "a tile has two resources"
    if ((found.water == "land") & ~np.isfinite(found.move_cost)).any() or (
        found.type == "mountain"
    ).any():
        yield "a resource cannot be used"
    for prop in recipe.props:
        own = found[found.resource == prop.name]
        for text in prop.where if prop.value else ():
            if text.startswith("biome == "):
                holds = own.biome.isin(text.removeprefix("biome == ").split(" or "))
            else:
                holds = own.eval(text)
            if not holds.all():
                yield f"{prop.name} breaks {text}"


def faults_of_starts(world, table):
    recipe, starts = world.recipe, table[table.start > 0].sort_values("start")
    biomes = {biome.name: biome for biome in recipe.biomes}
    values = {prop.name: prop.value for prop in recipe.props} | {"": 0, "resource": 1}
    beside, homes = tiles_within(table, recipe, 1), tiles_within(table, recipe, 3)
    worth = table.biome.map(lambda name: biomes[name].tile_yield) + table.resource.map(values)
    worth *= np.isfinite(table.move_cost) | table.water.isin(["lake", "coast"])
    worth *= table.type != "mountain"
    if len(starts) != recipe.players.count:
        yield "a start is missing"
    for start in starts.itertuples():
        if not (
            start.water == "land" and biomes[start.biome].habitable and start.move_cost < np.inf
        ):
            yield f"start {start.start} is not habitable"
        if not (
            start.river_edges or table.water[beside[start.Index]].isin(["lake", "coast"]).any()
        ):
            yield f"start {start.start} has no water"
        if (table.water[homes[start.Index]] == "land").sum() < 24:
            yield f"start {start.start} has little land"
    yields = [worth[homes[tile]].sum() for tile in starts.index]
    if min(yields) < 0.85 * max(yields):
        yield f"yields are unfair: {yields}"
    if recipe.players.spread:
        areas = table.landmass[table.landmass > 0].value_counts().iloc[: recipe.layout.continents]
        for mass, due in (len(starts) * areas / areas.sum()).items():
            if abs((count := (starts.landmass == mass).sum()) - due) > 1 or (
                due >= 1 and not count
            ):
                yield f"landmass {mass} has {count} starts, and is due {due:.1f}"


def broken_promises(recipe):
    world = pg.generate(recipe)
    table = world.tile_table()
    if recipe.layout.pattern == "plates":
        yield from faults_of_continents(table, recipe)
    yield from faults_of_resources(world, table)
    yield from faults_of_starts(world, table)


def judged(recipe):
    with pg.limit_threads(1):
        return list(broken_promises(recipe))


def main(seeds=100, first=0):
    numbers = range(first, first + seeds)
    changes = ({"seed": seed, "layout.continents": seed % 8 + 1} for seed in numbers)
    with ProcessPoolExecutor() as pool:
        found = dict(
            zip(
                numbers,
                pool.map(judged, map(pg.preset("planet").with_changes, changes)),
                strict=True,
            )
        )
    print(f"{sum(not each for each in found.values())} of {seeds} keep every promise")
    for seed, broken in found.items():
        for text in broken:
            print(f"  seed {seed}: {text}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
