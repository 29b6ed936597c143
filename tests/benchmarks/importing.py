"""Importing a whole SRTM tile, beside reading and draining it."""

import tempfile
from functools import partial
from pathlib import Path

import rasterio

import playground as pg
from playground.core.cache import forget_stages
from playground.generators.terrain.drainage import drain
from tests.benchmarks.timing import race, times_row


def run():
    heights = (1500 * pg.diamond_square(4097, seed=1, roughness=0.5)[:3601, :3601]).round()
    with tempfile.TemporaryDirectory() as folder:
        heights.astype(">i2").tofile(path := Path(folder) / "N46E007.hgt")

        def read():
            with rasterio.open(path) as file:
                file.read(1)

        def import_tile():
            forget_stages()
            pg.import_heightmap(path)

        ours, reading, draining = race(import_tile, read, partial(drain, heights), rounds=3)
    peer = "3 reads by rasterio and one `drain`"
    times_row("Importing a 3601² SRTM tile", ours, peer, 3 * reading + draining, "1×")
