"""The public generators beside their peers: allocation included, one thread unless said."""

import random
from functools import partial

import cv2
import numpy as np
from scipy.stats import qmc
from tcod.cffi import ffi, lib

import playground as pg
from tests import twins
from tests.benchmarks import peers
from tests.benchmarks.timing import race, row, seconds, times_row
from tests.measures import largest_gap

SIZE = 4097


def on_two_threads(job):
    with pg.limit_threads(2):
        job()


def diamond_square():
    heights = pg.diamond_square(SIZE)
    job = partial(pg.diamond_square, SIZE)
    ours, two, numpy, copy = race(
        job, partial(on_two_threads, job), partial(peers.numpy_diamond_square, SIZE), heights.copy
    )
    target = ffi.from_buffer("float *", np.zeros_like(heights))
    heightmap = ffi.new("TCOD_heightmap_t *", (SIZE, SIZE, target))
    libtcod = seconds(lambda: lib.TCOD_heightmap_mid_point_displacement(heightmap, ffi.NULL, 0.5))
    times_row("`diamond_square`, 4097²", ours, "NumPy", numpy, "8×")
    times_row("on two threads", two, "NumPy", numpy)
    times_row("", ours, "tcod", libtcod)
    times_row("", ours, "copying the array", copy)


def smooth():
    heights = pg.diamond_square(SIZE)
    cv2.setNumThreads(1)

    for reach in (4, 32):
        blur = partial(cv2.blur, heights, (2 * reach + 1,) * 2, borderType=cv2.BORDER_REPLICATE)
        job = partial(pg.smooth, heights, reach)
        one, opencv, two = race(job, blur, partial(on_two_threads, job))
        times_row(f"`smooth`, 4097², range {reach}", one, "`cv2.blur`", opencv, "1.5×")
        times_row("on two threads", two, "itself on one", one, "1.6×")


def rates_row(job, ours, peer, theirs, target=""):
    row(job, f"{ours / 1e6:.2f} M/s", peer, f"{theirs / 1e6:.3g} M/s", ours / theirs, target)


def poisson_disk():
    points = pg.poisson_disk(380, 380, 1)
    sample = partial(pg.poisson_disk, 380, 380, 1)
    ours, two = race(sample, partial(on_two_threads, sample))
    job = (
        f"`poisson_disk`, {len(points):,} points, largest gap {largest_gap(points, 380, 380):.5f} r"
    )
    package = "fast-2d-poisson-disk-sampling"
    npm = peers.npm_points_per_second(package, "{shape: [339, 339], radius: 1, tries: 30}")
    rates_row(job, len(points) / ours, f"npm {package}", npm, "10×")
    rates_row("on two threads", len(points) / two, f"npm {package}", npm)
    scipy = seconds(lambda: qmc.PoissonDisk(2, radius=0.01, rng=1).random(5000))
    rates_row("", len(points) / ours, "SciPy, 5,000 points", 5000 / scipy)


def variable_radius():
    """Spacing runs from 1 at the west edge to 4 at the east, in both."""
    mask = np.linspace(1, 4, 512)[None] ** -2
    small, large = (
        partial(pg.poisson_disk, side, side, 1, mask=mask) for side in (750, 750 * 10**0.5)
    )
    (count, large_count), (ours, ours_large) = (
        (len(small()), len(large())),
        race(small, large, rounds=7),
    )
    options = (
        "{shape: [400, 400], minDistance: 1, maxDistance: 4, distanceFunction: ([x]) => x / 400}"
    )
    npm = peers.npm_points_per_second("poisson-disk-sampling", options)
    rates_row(
        f"Variable radius, {count:,} points", count / ours, "npm poisson-disk-sampling", npm, "2×"
    )
    times_row(
        f"The same, {large_count:,} points", ours_large, "13 times the above", 13 * ours, "1×"
    )


def dungeon():
    ours, plain = race(
        lambda: pg.generate_dungeon(100_000, seed=1),
        lambda: twins.walk_and_search(
            100_000, iter(partial(random.Random(1).getrandbits, 2), None)
        ),
    )
    times_row("`generate_dungeon`, 100,000 rooms", ours, "plain Python", plain, "40×")


def plain_figures(seeds):
    """The same figures as a batch gives, for the classic rules."""
    sides, figures = iter(partial(random.Random(1).getrandbits, 2), None), []
    for _ in seeds:
        cells, links, distance = twins.walk_and_search(10, sides)
        doors = [0] * len(cells)
        for one, other in links:
            doors[one] += 1
            doors[other] += 1
        boss = distance.index(max(distance))
        figures.append((boss, distance[boss], doors[1:].count(1), len(links) - len(cells) + 1))
    return figures


def dungeon_batch():
    seeds = range(100_000)
    ours, plain = race(
        partial(pg.dungeon_figures, 10, seeds), partial(plain_figures, seeds), rounds=3
    )
    times_row("`dungeon_figures`, 100,000 ten-room seeds", ours, "plain Python", plain, "100×")
    small, large = race(
        *(
            lambda rooms=rooms: [pg.generate_dungeon(rooms, seed=seed) for seed in range(10)]
            for rooms in (10_000, 100_000)
        )
    )
    times_row("Ten dungeons of 100,000 rooms", large, "16 times ten of 10,000", 16 * small, "1×")


def run():
    with pg.limit_threads(1):
        for benchmark in (
            diamond_square,
            smooth,
            poisson_disk,
            variable_radius,
            dungeon,
            dungeon_batch,
        ):
            benchmark()
