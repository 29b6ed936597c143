"""Drainage beside pyflwdir, and how a whole world's cost grows with its size."""

import tracemalloc
from functools import partial

import numpy as np
import pyflwdir

import playground as pg
from playground.core.cache import forget_stages
from playground.generators.terrain.drainage import drain
from playground.generators.terrain.flooding import flood_order
from tests.benchmarks.timing import race, times_row
from tests.digests import layers


def whole_world(changes):
    forget_stages()
    return layers(pg.generate(pg.Recipe().with_changes(changes)))


def peak_bytes_a_sample(changes):
    """NumPy reports its arrays to tracemalloc, and kernels allocate nothing."""
    forget_stages()
    tracemalloc.start()
    samples = whole_world(changes)["heights"].size
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / samples


def flooding(tiles):
    recipe = pg.Recipe(
        layout={"columns": tiles, "rows": tiles}, terrain={"tile_size": 16}, forest={"radius": 20}
    )
    heights = pg.generate(recipe).pipeline.erosion.eroded
    is_outlet = np.pad(heights[1:-1, 1:-1] < recipe.water.sea_level, 1, constant_values=True)
    return partial(flood_order, heights, is_outlet, wrap=False)


def run():
    heights = pg.diamond_square(1025, seed=1, roughness=0.6)

    def with_pyflwdir():
        _, directions = pyflwdir.dem.fill_depressions(heights)
        pyflwdir.from_array(directions, ftype="d8", check_ftype=False).upstream_area()

    with pg.limit_threads(1):
        ours, theirs = race(partial(drain, heights), with_pyflwdir)
        times_row("Fill and flow accumulation, 1025²", ours, "pyflwdir", theirs, "6×")
        small, large = race(*map(flooding, (64, 256)), rounds=3)
        times_row("Flooding 256² tiles", large, "30 times 64² tiles", 30 * small, "1×")
        for way, changes in (
            ("detail", {"terrain.tile_size": 256}),
            ("tiles", {"layout.columns": 64, "layout.rows": 64}),
        ):
            small, large = race(partial(whole_world, {}), partial(whole_world, changes), rounds=7)
            peak = peak_bytes_a_sample(changes)
            job = f"Whole world, 4097² by more {way}; peak {peak:.0f} bytes a sample"
            times_row(job, large, "20 worlds of 1025²", 20 * small, "1×; 64 bytes")
