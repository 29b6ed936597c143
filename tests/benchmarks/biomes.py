"""Climate and biomes beside the waters, and layers of props beside a forest."""

from functools import partial

import playground as pg
from tests.benchmarks.timing import race, times_row
from tests.stages import stages_of

CLIMATE = (
    "layout.latitudes",
    "layout.warmth",
    *(f"land.{name}" for name in ("rain", "temperature", "_gradient", "_depth", "biomes")),
)
RULES = (
    ["slope < 30"],
    ["moisture > 0"],
    ["to_fresh_water > 8", "slope < 40"],
    ["forest < 0.5"],
    [],
)


def again(world, *stages):
    """These stages of a finished world, and nothing that they read."""
    world.pipeline.context.memory.clear()
    chosen = list(map(stages_of(world).get, stages))
    for part, name in chosen:
        vars(part).pop(name, None)
    for part, name in chosen:
        getattr(part, name)


def run():
    for name in ("default", "planet"):
        world = pg.World(pg.preset(name), memory={})
        ours, theirs = race(partial(again, world, *CLIMATE), partial(again, world, "land.waters"))
        times_row(f"Climate and biomes, {name}", ours, "the waters", theirs, "1×")

    props = [
        {
            "name": f"layer {number}",
            "where": RULES[number % 5],
            "spacing": 5.17,
            "clumping": 0.2 * (number % 2),
            "min_size": 0.5,
            "max_size": 1,
        }
        for number in range(10)
    ]
    layered = pg.World(pg.Recipe(props=props), memory={})
    wooded = pg.World(pg.Recipe(forest={"radius": 0.897}), memory={})
    fields = "fields._forest", "land._to_fresh_water"
    ours, theirs = race(
        partial(again, layered, *fields, "props.placed"),
        partial(again, wooded, "places.woods", "places.forest"),
    )
    count, trees = sum(map(len, layered.props.values())), len(wooded.trees)
    peer = f"twice a forest of {trees:,}"
    times_row(f"Ten layers of props, {count:,} in all", ours, peer, 2 * theirs, "1×")
