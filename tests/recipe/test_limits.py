"""Past a limit the refusal needs no large allocation, and up to it the job is done."""

import subprocess
import sys

import pytest

import playground as pg

CAPPED = """
import base64, resource, struct, zlib
from pathlib import Path
import numpy as np, playground as pg
from playground.recipe.links import PREFIX, from_link

bomb = PREFIX + base64.urlsafe_b64encode(zlib.compress(b" " * 10**8, 1)).decode()
header = base64.b64encode(struct.pack("<IIB", 10**5, 10**5, 4) + zlib.compress(b"")).decode()
LARGEST = {"layout": {"columns": 256, "rows": 256}, "terrain": {"tile_size": 16}, "props": []}
LARGEST["forest"] = {"radius": 20}
stroke = {"paint": "hill", "path": [[1, 1]] * 100_001}
with open("huge.raw", "wb") as file:
    file.truncate(2 * 20_000**2)
pg.poisson_disk(1, 1, 1)  # Numba loads its own parts on the first call.
pg.generate_dungeon(3)  # Under the cap, its kernels could not be compiled.
used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**27,) * 2)
for attempt in (
    lambda: pg.Recipe(layout={"columns": 256, "rows": 256}),
    lambda: pg.Recipe(forest={"radius": 0.1}),
    lambda: pg.Recipe(painting={"strokes": [stroke]}),
    lambda: pg.Recipe(heightmap={"data": header}),
    lambda: pg.diamond_square(16385),
    lambda: pg.smooth(np.broadcast_to(0, (10**5, 10**5)), 1),
    lambda: pg.viewshed(np.broadcast_to(0, (10**5, 10**5)), (0, 0)),
    lambda: pg.poisson_disk(10**5, 10**5, 1),
    lambda: pg.generate_dungeon(10**9),
    lambda: from_link(bomb),
    lambda: pg.read_heightmap("huge.raw"),
    lambda: pg.sweep(pg.Recipe(), range(10**9)),
    lambda: pg.search(pg.Recipe(), "dungeon.dead_ends > 1", budget=10**9),
    lambda: pg.export(pg.generate(), "godot", "out", tile_size=1024),
    lambda: pg.export(pg.generate(), "gltf", "out", tile_size=512),
    lambda: pg.generate().picture(10**5),
    lambda: pg.Recipe(props=[{"name": "grit", "spacing": 0.1}]),
    lambda: pg.Recipe(features=[{"kind": "river", "path": [[1, 1], [2, 2]] * 50_000}]),
    lambda: pg.Recipe(dungeon={"templates": [{"name": "vast", "grid": ["." * 3000] * 3000}]}),
    lambda: pg.generate_dungeon(100_000, style="caves").plan(),
    lambda: pg.playtest(pg.generate(), matches=10**9),
    lambda: pg.Recipe(landforms=[{"kind": "dunes"}] * 65),
    lambda: pg.Recipe(landforms=[{"kind": "crater", "count": 1000}] * 5),
    lambda: pg.Recipe(landforms=[{"kind": "canyon", "path": [[0, 0], [99, 0]] * 100}]),
    lambda: pg.Recipe(landforms=[{"kind": "dunes"}] * 9, **LARGEST),
    lambda: pg.Recipe(landforms=[{"kind": "mesa", "count": 900, "radius": 900}] * 4, **LARGEST),
    lambda: pg.Recipe(landforms=[{"kind": "stamp", "heights": header}]),
    lambda: pg.embed_heights(np.broadcast_to(0, (10**5, 10**5))),
    lambda: pg.preset("ladder").with_changes({"layout.columns": 200, "layout.rows": 200}),
    lambda: pg.preset("planet").with_changes({"layout.continents": 10**6}),
    lambda: pg.Recipe(props=[{"name": "ore", "per_start": 10**9}]),
    lambda: pg.Recipe(props=[{"name": "cave", "is_entrance": True, "most": 10**6}]),
    lambda: pg.embed_texture("huge.raw"),
    lambda: pg.embed_model("huge.raw"),
):
    try:
        attempt()
    except ValueError as error:
        print(error)
"""
NAMED = [
    "70,000,000",
    "10,000,000",
    "100,000",
    "heightmap.data",
    "8193",
    "70,000,000",
    "70,000,000",
    "limit",
    "2,000,000",
    "8 MB",
    "70,000,000",
    "10,000,000",
    "10,000,000",
    "70,000,000",
    "16,785,409",
    "8,192",
    "limit",
    "features.0.path",
    "templates.0.grid",
    "limit",
    "matches",
    "64",
    "4,000",
    "4,000",
    "550,000",
    "550,000",
    "landforms.0.heights",
    "70,000,000",
    "48",
    "layout.continents",
    "per_start",
    "64",
    "huge.raw",
    "256 MB",
]


@pytest.mark.skipif(sys.platform != "linux", reason="reads its memory from /proc")
def test_refusals_name_their_limit_under_a_memory_cap(tmp_path):
    output = subprocess.check_output([sys.executable, "-c", CAPPED], cwd=tmp_path, text=True)
    for limit, refusal in zip(NAMED, output.splitlines(), strict=True):
        assert limit in refusal


def test_the_sizes_that_users_bring_are_within_the_limits():
    assert pg.Recipe(terrain={"tile_size": 512}).layout.tiling.samples(512) == (8193, 8193)
    craters = {"kind": "crater", "count": 1000, "radius": 500, "variety": 0.95}
    planet = pg.preset("planet").with_changes({"layout.columns": 256, "layout.rows": 256})
    assert planet.with_changes({"landforms": [craters] * 4 + [{"kind": "dunes"}] * 7}).landforms
    assert len(pg.poisson_disk(2700, 2700, 1)) > 5_000_000
    assert len(pg.generate_dungeon(1_000_000).rooms) == 1_000_000
