"""Sweeps beside plain loops, on one core and two, and their memory."""

import tracemalloc
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import pandas as pd

import playground as pg
from playground.core.cache import forget_stages
from tests.benchmarks.generators import plain_figures
from tests.benchmarks.timing import race, row, seconds, times_row
from tests.digests import layers

MAPS = 64
TEN_ROOMS = pg.Recipe(dungeon={"rooms": 10})


def plain_dungeons():
    return pd.DataFrame(plain_figures(range(100_000)))


def each_in_full(with_starts=False):
    forget_stages()
    for seed in range(MAPS):
        world = pg.generate(pg.Recipe(seed=seed))
        layers(world), pg.measure(world, "terrain"), with_starts and world.starts


def terrain_sweep(threads, recipe=None, count=MAPS):
    with pg.limit_threads(threads):
        return pg.sweep(recipe or pg.Recipe(), range(count), metrics="terrain")


def working_memory(count):
    """The peak, less the table itself."""
    tracemalloc.start()
    table = terrain_sweep(2, pg.Recipe(layout={"columns": 6, "rows": 6}), count)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return (peak - table.memory_usage().sum()) / 1e6


def run():
    (ours,) = race(partial(pg.sweep, TEN_ROOMS, range(100_000), metrics="dungeon"))
    times_row(
        "Dungeon sweep, 100,000 seeds, two threads",
        ours,
        "plain Python",
        seconds(plain_dungeons),
        "50×",
    )
    many, few = race(
        *(
            partial(
                pg.sweep,
                TEN_ROOMS,
                range(100_000 // count),
                {"dungeon.seed_offset": range(count)},
                "dungeon",
            )
            for count in (10_000, 100)
        ),
        rounds=3,
    )
    times_row("The same as 10,000 variations", many, "as 100", few)
    two, one, full, played = race(
        partial(terrain_sweep, 2),
        partial(terrain_sweep, 1),
        each_in_full,
        partial(each_in_full, True),
        rounds=3,
    )
    times_row(f"Terrain sweep, {MAPS} maps, two threads", two, "each world in full", full, "8×")
    times_row("", two, "the same with starts", played)
    times_row("", two, "itself on one", one, "1.7×")
    with ProcessPoolExecutor(2, get_context("spawn")) as processes:
        in_processes = partial(pg.sweep, pg.Recipe(), range(MAPS), None, "terrain", processes)
        two, one = race(in_processes, partial(terrain_sweep, 1), rounds=5)
    times_row("The same, two processes", two, "one thread", one, "1.7×")
    few, many = working_memory(1000), working_memory(10_000)
    row(
        "Working memory, 10,000 maps of 6 × 6 tiles",
        f"{many:.1f} MB",
        "1,000 maps",
        f"{few:.1f} MB",
        few / many,
        "about 1×",
    )
