"""Chunks of endless land, beside bare noise and beside the last release's default world."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, product

import numpy as np
import psutil
from playwright.sync_api import sync_playwright
from pyfastnoiselite.pyfastnoiselite import FastNoiseLite, FractalType

import playground as pg
from playground.recipe.links import to_fragment
from tests.benchmarks.gestures import rates_row, slide, watched
from tests.benchmarks.mouse import glide, launch
from tests.benchmarks.released import RELEASE, python_in, released
from tests.benchmarks.timing import race, seconds, times_row
from tests.serving import serving

_WORLDS = """
import statistics, time, playground as pg
def timed(seed):
    start, world = time.perf_counter(), pg.generate(pg.Recipe(seed=seed))
    world.heights, world.water, world.trees, world.props, world.entrances
    return time.perf_counter() - start
with pg.limit_threads(1):
    print(statistics.median(map(timed, range(9))))
"""
# The frames in which the picture has moved.
_COUNT_MOVES = """(plot) => {
    const [canvas, last] = [plot.querySelector("[data-map=overview]"), { left: "" }]
    window.moves = 0
    const count = () => {
        moves += canvas.style.left !== last.left
        last.left = canvas.style.left
        requestAnimationFrame(count)
    }
    count()
}"""


def inland(land, number):
    """The column and row of a chunk of dry land, in a part of the plane that is not yet made."""
    coarse = land.chunk(3 * number, 5, 9)
    rows, columns = np.nonzero(
        coarse.heights[:-4, :-4] > 1.1 * land.recipe.water.sea_level * land.recipe.scale.height
    )
    at = np.random.default_rng(number).integers(len(rows))
    return 2 * (256 * coarse.column + int(columns[at])), 2 * (256 * coarse.row + int(rows[at]))


def whole_chunk(land, column, row, level=0):
    chunk = land.chunk(column, row, level)
    return chunk.water, chunk.biomes, chunk.trees, chunk.props, chunk.rivers, chunk.entrances


def coarse_block(land, place, level):
    for y, x in product(range(4), repeat=2):
        whole_chunk(land, (place[0] >> level) + x, (place[1] >> level) + y, level)


def pan(app):
    """Across the plot and back, several times, so that the land behind the picture runs out."""
    x, y, width, height = app.plot("heightmap").bounding_box().values()
    app.plot("heightmap").evaluate(_COUNT_MOVES)
    for _ in range(4):
        app.mouse.move(x + width - 20, y + height - 20)
        app.mouse.down()
        glide([(x + width - 20, y + height - 20), (x + 20, y + 20)], 1)
    return app.page.evaluate("moves") / 4


def in_app():
    link = to_fragment(pg.preset("endless"))
    with sync_playwright() as playwright, serving() as url:
        browser = launch(playwright)
        for metres in (600, 12_000, 300_000):
            place = f"{link}&at=32000,-31000,{metres}"
            with watched(browser, url, place) as app:
                rate = pan(app)
            rates_row(f"Panning a view of {metres:,} m", rate, "The target", 30, "1×")
            with watched(browser, url, place) as app:
                timing = slide(app, "water.sea_level")
            print(f"A drag of Sea level: {timing.rate:.1f}/s, finished in {timing.finished:.2f} s")


def memory_growth(land):
    """In MB: what the process holds after two lines of a thousand chunks, and after ten."""
    column, row = inland(land, 40)

    def line(number):
        for x in range(1000):
            whole_chunk(land, column + x, row + 37 * number)
        return psutil.Process().memory_info().rss / 1e6

    with ThreadPoolExecutor(2) as pool:
        sizes = list(pool.map(line, range(10)))
    return sizes[0], sizes[-1]


def run():
    land, noise = pg.Endless(), FastNoiseLite(1)
    noise.fractal_type, noise.fractal_octaves = FractalType.FractalType_FBm, 8
    samples = np.indices((257, 257), np.float32).reshape(2, -1)
    corners = map(inland, [land] * 3, count())

    def block(pool=None):
        column, row = next(corners)
        places = [(column + x, row + y) for y, x in product(range(16), repeat=2)]
        return sum(
            1 for _ in (pool.map if pool else map)(lambda at: whole_chunk(land, *at), places)
        )

    whole_chunk(land, 0, 0)
    (bare,) = race(lambda: noise.gen_from_coords(samples))
    chunk = np.mean([seconds(block) for _ in range(3)]) / 256
    times_row(
        "A chunk, in blocks of 16 × 16", chunk, "3 × eight octaves of FastNoiseLite", 3 * bare, "1×"
    )
    corners = map(inland, [land] * 3, count())
    with ThreadPoolExecutor(2) as pool:
        shared = np.mean([seconds(lambda: block(pool)) for _ in range(3)]) / 256
    times_row("The same on two threads", shared, "One thread", chunk, "1.8×")
    places = [inland(land, number) for number in range(10, 25)]
    first = np.median([seconds(lambda at=at: whole_chunk(land, *at)) for at in places])
    world = float(python_in(released(), "-c", _WORLDS, stdout=subprocess.PIPE).communicate()[0])
    times_row("A first chunk in a new place", first, f"A default world of {RELEASE}", world, "1×")
    for level in (2, 4, 6, 7, 8, 12):
        spent = seconds(partial(coarse_block, land, inland(land, level), level))
        times_row(f"A chunk of level {level}, in a block of 4 × 4", spent / 16, "Level 0", chunk)
    print("After 2,000 and 10,000 chunks: {:.0f} and {:.0f} MB".format(*memory_growth(land)))
    in_app()
