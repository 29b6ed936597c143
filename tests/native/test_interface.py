"""The C interface: what its arrays mean, and how it takes bad input."""

import json
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import PackageNotFoundError

import numpy as np
import pytest
from scipy import ndimage

import playground as pg
from playground.exporters.native import building
from tests.endless.places import ENDLESS, on_a_river, place_of
from tests.exporters.readers import compile_all, files_in, manifest, program, run
from tests.native import library as pg_land
from tests.native.library import CC, Generator, own_library

pytestmark = pytest.mark.slow

LAND = pg.Endless()
SEED, HOME = ENDLESS.seed, (126, -122)
NO_LAND = dict.fromkeys(("plain", "highland", "hill", "mountain"), 0)


@pytest.fixture
def generator(folder):
    generator = Generator(folder)
    assert generator.open(SEED) == pg_land.OK
    return generator


def content(generator, *place):
    return [each.tobytes() for each in generator.chunk(*place)[1].arrays().values()]


def test_its_grids_are_those_of_python_s_chunk(generator):
    place = place_of(on_a_river(LAND))
    made, chunk = generator.chunk(*place)[1], LAND.chunk(*place)
    found = made.arrays()
    assert tuple(made.place) == (*chunk.box[:2], chunk.spacing)
    assert np.array_equal(found["heights"], chunk.heights)
    assert np.array_equal(found["biomes"], chunk.biomes)
    assert chunk.water.any()
    assert np.array_equal(found["water"] > found["heights"], chunk.water)
    depths = (found["water"] - found["heights"])[chunk.water]
    np.testing.assert_allclose(depths, chunk.field("depth")[chunk.water], atol=1e-3)
    assert (found["splat"].sum(axis=2) == 255).all()
    np.testing.assert_allclose(np.moveaxis(found["splat"], 2, 0), 255 * chunk.cover, atol=1)
    assert len(found["rivers"]) == sum(len(each.points) - 1 for each in chunk.rivers)


def test_its_objects_and_entrances_are_python_s_and_stand_on_the_ground(folder, generator):
    chunks = (LAND.chunk(HOME[0] + step, HOME[1]) for step in range(40))
    chunk = next(each for each in chunks if len(each.entrances.seeds) and len(each.trees.points))
    found, corner = generator.chunk(chunk.column, chunk.row)[1].arrays(), chunk.box[:2]
    objects, entrances, kinds = found["objects"], found["entrances"], manifest(folder)["kinds"]
    is_tree = objects["kind"] < len(kinds) - len(chunk.props)
    assert np.array_equal(objects["kind"][is_tree], chunk.trees.species)
    assert np.array_equal(entrances["seed"], chunk.entrances.seeds)
    props = [
        (objects[objects["kind"] == kinds.index(name)], points)
        for name, points in chunk.props.items()
    ]
    pairs = (objects[is_tree], chunk.trees.points), (entrances, chunk.entrances.points), *props
    for rows, points in pairs:
        np.testing.assert_allclose(rows["foot"][:, :2], points - corner, atol=1e-4)
        ground = ndimage.map_coordinates(chunk.heights, rows["foot"].T[1::-1], order=1)
        np.testing.assert_allclose(rows["foot"][:, 2], ground, atol=1e-3)


def test_a_height_lies_between_the_samples_and_leaves_the_last_chunk_alone(generator):
    held = generator.chunk(0, 0, 9)[1]
    before, chunk = held.arrays()["heights"], LAND.chunk(-100_000, 90_000)
    offsets = np.random.default_rng(0).uniform(0, 256, (50, 2))
    found = [generator.height(*(chunk.box[:2] + each))[1] for each in offsets]
    wanted = ndimage.map_coordinates(chunk.heights, offsets.T[::-1], order=1)
    np.testing.assert_allclose(found, wanted, atol=1e-3)
    assert np.array_equal(held.arrays()["heights"], before)


@pytest.mark.parametrize("seed", [2, 3, 5, 8])
def test_a_start_is_on_the_nearest_dry_land(generator, seed):
    land, home = pg.Endless(ENDLESS.with_changes({"seed": seed})), np.multiply(HOME, 256) + 128
    generator.open(seed)
    start = generator.start(*home)[1]
    assert not land.dataset((*np.subtract(start, 16), *np.add(start, 17))).water.any()
    coarse = land.chunk(*place_of(home, 9), 9)
    inland = np.argwhere(ndimage.binary_erosion(~coarse.water, iterations=4))[:, ::-1]
    nearest = np.hypot(*(coarse.box[:2] + inland * coarse.spacing - home).T).min()
    assert np.hypot(*(start - home)) < nearest + 4096


def test_with_no_land_a_start_stays_where_it_is(generator):
    drowned = pg.Endless(ENDLESS.with_changes({"layout.weights": {"lowland": 1} | NO_LAND}))
    generator.open(SEED, drowned.maker.settings.tobytes())
    assert generator.start(1000.5, -2000) == (pg_land.OK, (1000.5, -2000))


def test_neither_what_the_memory_held_nor_its_alignment_nor_other_threads_matter(folder, generator):
    size = generator.needs(generator.settings)[1]

    def made(filling):
        own, memory = Generator(folder), np.full(size + 200, filling, np.uint8)
        own.open(SEED + 1, memory=memory[3 : size + 3])
        own.chunk(*HOME)
        own.open(SEED, memory=own.memory)
        found = content(own, *HOME), content(own, 0, -1, 7)
        assert {*memory[:3], *memory[size + 3 :]} == {filling}
        return found

    with ThreadPoolExecutor() as pool:
        for found in pool.map(made, (0, 0x7F, 0xFF)):
            assert found == (content(generator, *HOME), content(generator, 0, -1, 7))


def test_settings_that_are_changed_or_cut_anywhere_give_a_code(generator):
    whole = generator.settings
    for at in range(len(whole)):
        changed = whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :]
        is_version = 8 <= at < 16
        assert generator.needs(changed)[0] == (
            pg_land.WRONG_VERSION if is_version else pg_land.DAMAGED
        )
        assert generator.needs(whole[:at]) == (pg_land.DAMAGED, 0)
    assert generator.open(SEED, whole + bytes(8), generator.memory) == pg_land.DAMAGED
    assert generator.chunk(0, 0)[0] == pg_land.NULL_POINTER


def test_too_little_memory_and_places_past_the_end_give_a_code(generator):
    for place in ((2**17, 0, 0), (0, -(2**17) - 1, 0), (0, 0, 17), (0, 0, -1), (-(2**31), 0, 3)):
        assert generator.chunk(*place)[0] == pg_land.OUT_OF_RANGE
    for x in (np.nan, np.inf, 2**25):
        assert generator.height(x, 0)[0] == generator.start(x, 0)[0] == pg_land.OUT_OF_RANGE
    assert generator.chunk(2**17 - 1, -(2**17))[0] == pg_land.OK
    whole = generator.memory
    for size in (1, 4096, whole.size - 1):
        assert generator.open(SEED, memory=whole[:size]) == pg_land.TOO_LITTLE_MEMORY


def test_each_example_writes_a_chunk_s_heights(folder):
    library = own_library(folder)
    run(folder, *CC, "example.c", library, f"-Wl,-rpath,{library.parent}", "-o", "example")
    compile_all(folder, "-out:Example.exe")
    wanted = pg.Endless(ENDLESS.with_changes({"seed": 2**32 - 1})).chunk(-3, 40_000).heights
    for command in ("./example", f"{program('mono')} Example.exe", "node example.mjs"):
        run(folder, "sh", "-c", f"{command} {2**32 - 1} -3 40000 > heights.bin")
        assert (folder / "heights.bin").read_bytes() == wanted.tobytes(), command


def test_tuning_again_builds_nothing_and_changes_only_the_files_that_say_so(tmp_path, monkeypatch):
    def exported(land):
        pg.export(land, "native", tmp_path, overwrite=True)
        return {path: path.read_bytes() for path in files_in(tmp_path)}

    before = exported(ENDLESS)
    monkeypatch.delattr(building, "_run")
    after = exported(pg.Endless(ENDLESS.with_changes({"terrain.roughness": 0.31})))
    changed = {path.name for path in after if after[path] != before[path]}
    assert changed == {"land.bytes", "land.tres", "recipe.json"}
    assert json.loads(after[tmp_path / "recipe.json"])["terrain"]["roughness"] == 0.31


def test_without_the_extra_the_message_gives_the_command(tmp_path, monkeypatch):
    def missing(name):
        raise PackageNotFoundError(name)

    monkeypatch.setattr(building, "version", missing)
    with pytest.raises(ValueError, match=r'pip install "\.\[native\]"'):
        pg.export(LAND, "native", tmp_path / "land")
    assert not list(tmp_path.iterdir())


def test_it_is_refused_for_a_map_or_with_a_box(tmp_path):
    with pytest.raises(ValueError, match="native is only for endless land"):
        pg.export(pg.generate(), "native", tmp_path)
    with pytest.raises(ValueError, match="leave out box"):
        pg.export(LAND, "native", tmp_path, box=(0, 0, 9, 9))
