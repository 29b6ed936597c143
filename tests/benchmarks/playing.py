"""Skirmishes beside whole worlds and plain Python, on one core and two, and by their size."""

import statistics
import time
from functools import partial

import playground as pg
from tests.benchmarks.land import whole_world
from tests.benchmarks.timing import race, times_row
from tests.skirmish_twin import Twin


def play(world, matches, threads):
    """From the world's own layers, so that preparing the battlefield counts too."""
    memory = {
        key: value
        for key, value in world.pipeline.context.memory.items()
        if key[0][0] != "BattleStages.battlefield"
    }
    with pg.limit_threads(threads):
        pg.playtest(pg.World(world.recipe, memory), matches)


def ready(**skirmish):
    pg.skirmish(world := pg.World(pg.Recipe(skirmish=skirmish), {}))
    return world


def finding_starts(count):
    """Mean seconds over ten maps, from finished land to its starts."""
    seconds = []
    for seed in range(40, 51):
        world = pg.World(pg.Recipe(seed=seed, players={"count": count}), {})
        world.props  # noqa: B018
        began = time.perf_counter()
        world.starts  # noqa: B018
        seconds.append(time.perf_counter() - began)
    return statistics.mean(seconds[1:])


def run():
    pair = finding_starts(2)
    for count in (3, 4):
        times_row(f"Starts for {count}", finding_starts(count), "ten times two's", 10 * pair, "1×")
    world = ready()
    two, one, whole = race(
        partial(play, world, 200, 2),
        partial(play, world, 200, 1),
        partial(whole_world, {}),
        rounds=9,
    )
    times_row(
        "200 matches on the default map, two threads", two, "15 whole worlds", 15 * whole, "1×"
    )
    times_row("", two, "itself on one", one, "1.8×")
    twin = Twin(world)
    with pg.limit_threads(1):
        ours, plain = race(
            partial(pg.playtest, world, 20), lambda: list(map(twin.play, range(20))), rounds=3
        )
    times_row("20 matches, one thread", ours, "plain Python", plain, "50×")
    few, many = race(*(partial(play, ready(units=units), 100, 1) for units in (20, 200)), rounds=3)
    times_row("100 matches of 200 units a side", many, "ten times those of 20", 10 * few, "1×")
