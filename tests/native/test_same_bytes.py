"""Two hundred chunks from each build, byte for byte as Numba makes them.

Each line of jobs.txt is a land: its settings' file, its seed, an x and a y, and then each chunk's
column, row and level. A host writes that point's height, and each chunk, to numbered files.
"""

import hashlib
import shutil
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from scipy import ndimage

import playground as pg
from playground.generators.endless.finishing import finish_chunk, finished_in
from playground.landforms.kinds import KINDS
from tests.endless.places import ENDLESS
from tests.exporters.readers import godot4, needed, program, run
from tests.native.library import CC

pytestmark = pytest.mark.slow

HOSTS = Path(__file__).with_name("hosts")
X86_ROOT = Path("/usr/x86_64-linux-gnu")
STAMP = pg.embed_heights(pg.diamond_square(33, seed=1))
CHANGES = (
    {},
    {"terrain.roughness": 0.7, "erosion": {"strength": 1, "gullies": 1}, "water.lakes": 1},
    {"scale": {"tile_width": 150, "height": 2500}, "climate": {"latitude": 65, "span": 40}},
    {"water": {"sea_level": 0.1, "rivers": 1}, "climate.latitude": 12, "forest.coverage": 1},
    {"erosion": {"strength": 0, "gullies": 0}, "water": {"rivers": 0, "lakes": 0}, "props": []},
    {"landforms": [{"kind": "volcano", "count": 2}, {"kind": "dunes", "where": ["slope < 12"]}]},
    {"landforms": [{"kind": "stamp", "count": 9, "heights": STAMP}, {"kind": "karst"}]},
    {"landforms": [{"kind": "own"}, {"kind": "crater", "count": 3}], "entrances.count": 12},
)
# For each, how many chunks of level 0, and which other levels.
PLACES = (
    (24, (1, 2, 5, 16)),
    (22, (1, 3, 9)),
    (22, (2, 4, 14)),
    (20, (1, 4, 11)),
    (73, (3, 6, 7, 13)),
    (5, (2, 4, 8)),
    (4, (3, 10)),
    (6, (1, 12)),
)
# An emulator is twenty times as slow, so it makes only these chunks of these lands. By its log of
# what it translates (-d in_asm), they run every instruction that the two hundred do.
EMULATED = {0: range(28), 3: [0], 4: [0, 75], 5: [0, 7], 6: [0], 7: [0]}


def own(heights, x, y):
    return heights + np.exp(np.sin(x / 30)) * np.arctan2(y % 40 - 19.5, 9) + np.log(1 + x**2) / 9


def places_on(land, random, count, levels):
    """Round one spot of dry land, anywhere on the plane."""
    coarse = land.chunk(*random.integers(-30, 30, 2).tolist(), 12)
    down, across = random.choice(np.argwhere(~coarse.water[:-1, :-1]))
    column, row = 16 * (coarse.left + int(across)), 16 * (coarse.top + int(down))
    steps = (divmod(each, 12) for each in random.choice(144, count, replace=False).tolist())
    near = [(column + x, row + y, 0) for x, y in steps]
    return near + [(column >> each, row >> each, each) for each in levels]


def finished(land, place):
    chunk = land.chunk(*place)
    made, count = chunk.made, len(chunk.made.things)
    out = finished_in(np.zeros(2**24, np.uint8), 0, count, count)[0]
    counts = finish_chunk(land.maker.settings, chunk.left, chunk.top, chunk.level, made, out)
    lists = out.objects[: counts[0]], out.entrances[: counts[1]], out.rivers[: len(made.segments)]
    return np.array([*chunk.box[:2], chunk.spacing]), *out[:5], *lists


def digest(*parts):
    return hashlib.sha1(b"".join(parts)).hexdigest()


@pytest.fixture(scope="module")
def lands(folder):
    """For each: the start of its line and then each chunk's place, all with their digests."""
    random, lands, counts = np.random.default_rng(36), [], np.zeros(3, int)
    with patch.dict(KINDS):
        pg.landform(own)
        for number, changes in enumerate(CHANGES):
            # The game chooses the seed, so the settings are those of another.
            recipe, seed = ENDLESS.with_changes(changes), int(random.integers(2**32))
            pg.Endless(recipe).maker.settings.tofile(folder / f"{number}.bytes")
            land = pg.Endless(recipe.with_changes({"seed": seed}))
            places = places_on(land, random, *PLACES[number])
            first = land.chunk(*places[0])
            point = np.add(first.box[:2], np.multiply((9.25, 100.5), first.spacing)).tolist()
            height = ndimage.map_coordinates(first.heights, [[100.5], [9.25]], order=1)
            lands.append([((f"{number}.bytes", seed, *point), digest(height.tobytes()))])
            for place in places:
                arrays = finished(land, place)
                lands[-1].append((place, digest(*(each.tobytes() for each in arrays))))
                counts += [len(each) > 0 for each in arrays[-3:]]
    assert len({wanted for land in lands for _, wanted in land}) == len(CHANGES) + 200
    assert (counts >= 10).all(), "Too few chunks have objects, entrances or rivers."
    shutil.copytree(HOSTS, folder, dirs_exist_ok=True)
    return lands


def check(host, folder, lands):
    lines = (" ".join(str(word) for words, _ in land for word in words) for land in lands)
    (folder / "jobs.txt").write_text("\n".join(lines))
    wanted = [each for land in lands for _, each in land]
    (out := folder / "out").mkdir()
    try:
        host(folder)
        found = [digest((out / str(number)).read_bytes()) for number in range(len(wanted))]
    finally:
        shutil.rmtree(out)
    assert found == wanted


def in_node(folder):
    run(folder, program("node"), "chunks.mjs")


def in_mono(folder):
    run(folder, program("mcs"), "-warnaserror", "Chunks.cs", "Land.cs")
    libraries = ":".join(map(str, folder.glob("lib/linux-*")))
    run(folder, "env", f"LD_LIBRARY_PATH={libraries}", program("mono"), "Chunks.exe")


def in_godot(folder):
    godot4(folder / "godot", "-s", folder / "chunks.gd", "--", folder)


def on_x86_64(folder):
    needed(X86_ROOT.exists(), "Debian's libc6-amd64-cross")
    library = "lib/linux-x86_64/libpg_land.so"
    run(folder, *CC, "-target", "x86_64-linux-gnu", "chunks.c", library, "-o", "chunks")
    # The oldest processor that the library is for.
    emulator = program("qemu-x86_64"), "-cpu", "Nehalem", "-L", X86_ROOT
    run(folder, *emulator, "-E", f"LD_LIBRARY_PATH=lib/linux-x86_64:{X86_ROOT}/lib", "./chunks")


@pytest.mark.parametrize("host", [in_node, in_mono, in_godot])
def test_two_hundred_chunks_are_the_same(folder, lands, host):
    check(host, folder, lands)


def test_chunks_that_run_all_their_code_are_the_same_on_x86_64(folder, lands):
    fewer = [[lands[at][0], *(lands[at][1 + each] for each in EMULATED[at])] for at in EMULATED]
    check(on_x86_64, folder, fewer)
