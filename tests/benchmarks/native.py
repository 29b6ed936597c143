"""The libraries beside Numba, streaming in Godot, and the export itself."""

import json
import shutil
import tempfile
from itertools import count, product
from pathlib import Path

import numpy as np

import playground as pg
from tests.benchmarks.endless import inland
from tests.benchmarks.timing import race, seconds, times_row
from tests.exporters import readers
from tests.native.library import Generator
from tests.native.test_same_bytes import finished

HERE = Path(__file__).parent
_IN_NODE = """
import { readFileSync } from "node:fs"
import { Land } from "./land.mjs"
const [seed, places] = JSON.parse(process.argv[1])
const land = await Land.open(readFileSync("land.wasm"), readFileSync("land.bytes"), seed)
for (let column = 0; column < 8; column++) land.chunk(column, 0)
const start = performance.now()
for (const place of places) land.chunk(...place)
console.log((performance.now() - start) / 1000)
"""


def chunks(land, folder):
    """Each makes the same blocks of 12 × 12, with their basins."""
    generator, seed, times = Generator(folder), land.recipe.seed, []
    generator.open(seed)
    finished(land, (0, 0, 0))
    for number in range(4):
        column, row = inland(land, number)
        places = [(column + x, row + y, 0) for y, x in product(range(12), repeat=2)]
        node = "node", "--input-type=module", "-e", _IN_NODE, json.dumps([seed, places])
        times.append(
            [
                sum(seconds(lambda at=at: finished(land, at)) for at in places),
                sum(seconds(lambda at=at: generator.chunk(*at)) for at in places),
                float(readers.run(folder, *node)),
            ]
        )
    numba, native, web = np.mean(times, axis=0) / 144
    times_row("A chunk from the native library", native, "Numba", numba, "0.83×")
    times_row("A chunk from WebAssembly, in Node", web, "Numba", numba, "0.63×")


def streaming(project):
    shutil.copy(HERE / "streaming.gd", project)
    readers.godot4(project, "--import")
    window = "--rendering-method", "gl_compatibility", "--audio-driver", "Dummy"
    said = readers.run(project, "xvfb-run", "-a", "godot4", *window, "-s", "streaming.gd")
    spent = np.array(json.loads(said.splitlines()[-1])) / 1000
    print(
        f"Godot's main thread, over {len(spent)} frames: at most {spent.max():.2f} ms, and "
        f"{np.quantile(spent, 0.99):.2f} ms at the 99th percentile."
    )


def run():
    land, world = pg.Endless(), pg.generate()
    with tempfile.TemporaryDirectory() as scratch:
        folders = (Path(scratch, str(number)) for number in count())
        pg.export(land, "native", folder := next(folders))
        ours, theirs = race(
            lambda: pg.export(land, "native", next(folders)),
            lambda: pg.export(world, "godot", next(folders)),
            rounds=3,
        )
        times_row("The export native, with its libraries cached", ours, "godot", theirs, "1×")
        chunks(land, folder)
        streaming(folder / "godot")
