"""Whole jobs, as users call them. Both today's package and the last release run this file.

It reads a job's name and a seed from each line, and answers with seconds and peak bytes.
"""

import sys
import time
from functools import partial
from pathlib import Path

import playground as pg

LAYERS = ("water", "towns", "trees", "heights", "props", "entrances", "starts", "standings")


def sized(columns, rows):
    changes = {"layout.columns": columns, "layout.rows": rows, "towns.count": columns // 4}
    return pg.Recipe().with_changes(changes | {"terrain.tile_size": 16})


def whole_map(recipe, seed, has_table=False):
    world = pg.generate(recipe.with_changes({"seed": seed}))
    for layer in LAYERS:
        getattr(world, layer)
    world.picture(900)
    return has_table and world.tile_table()


def seeds(seed, count):
    return range(100 * seed, 100 * seed + count)


def sweep(recipe, metric, count, seed):
    return pg.sweep(recipe, seeds=seeds(seed, count), metrics=[metric])


def world_of(recipe, seed):
    return pg.generate(recipe.with_changes({"seed": seed}))


SMALL = pg.preset("duel").with_changes({"layout.columns": 10, "layout.rows": 7})
JOBS = {
    "The default map": partial(whole_map, pg.Recipe()),
    "A symmetric map of 10 × 7 tiles": partial(whole_map, SMALL),
    "The `planet` preset, with its table": partial(whole_map, pg.preset("planet"), has_table=True),
    "128² tiles, with the table": partial(whole_map, sized(128, 128), has_table=True),
    "256² tiles, with the table": partial(whole_map, sized(256, 256), has_table=True),
    "A sweep of `players.fairness`, 16 maps": partial(sweep, pg.Recipe(), "players.fairness", 16),
    "A sweep of `playtest.balance`, 8 maps": partial(sweep, pg.Recipe(), "playtest.balance", 8),
    "A gallery of 24 maps": lambda seed: pg.gallery(pg.Recipe(), seeds(seed, 24)),
    "A map and 100 matches on it": lambda seed: pg.playtest(world_of(pg.Recipe(), seed), 100),
    "A picture of 4,096 pixels": lambda seed: world_of(pg.preset("alpine"), seed).picture(4096),
}

if __name__ == "__main__":
    for line in sys.stdin:
        name, seed = line.rsplit(maxsplit=1)
        began = time.perf_counter()
        JOBS[name](int(seed))
        # The peak in getrusage would start from the parent process's.
        peak = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
        print(time.perf_counter() - began, peak, flush=True)
