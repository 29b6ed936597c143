"""What gullies cost, and how that grows."""

import tracemalloc
from functools import partial

import playground as pg
from playground.generators.terrain.drainage import drain
from playground.pipeline.detail import DetailStages
from tests.benchmarks.timing import race, times_row


def gullies(changes):
    """The stage alone, with all before it ready."""
    world = pg.generate(pg.Recipe().with_changes(changes))
    world.water, world.roads  # noqa: B018
    return partial(DetailStages._weathering._compute, world.pipeline.detail)


def peak_bytes(changes):
    tracemalloc.start()
    world = pg.generate(pg.Recipe(seed=99).with_changes(changes))
    world.cover, world.masks, world.trees, world.props  # noqa: B018
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / world.heights.size


def run():
    large = {"terrain.tile_size": 512}
    ours, drained = race(gullies({}), partial(drain, pg.generate().heights))
    times_row("Gullies, default map, two threads", ours, "2 `drain`s of 1025²", 2 * drained, "1×")
    job = (
        f"Gullies, 8193²; the world with its masks peaks at {peak_bytes(large):.0f} bytes a sample"
    )
    times_row(
        job, race(gullies(large), rounds=2)[0], "64 times the above", 64 * ours, "1×; 64 bytes"
    )
