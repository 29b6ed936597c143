"""Boxes of endless land, read back by xarray, GDAL and Pillow."""

import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
import rasterio
import xarray
from PIL import Image

import playground as pg

# Its edges lie inside chunks, and it has four blocks.
BOX, LEVEL, SPACING = (-4_000, -35_000, 29_600, -1_400), 5, 32
LAYERS = "heights", "water", "biomes"


@pytest.fixture(scope="module")
def land():
    return pg.Endless()


@pytest.fixture(scope="module")
def wanted(land):
    """From the box's first sample on, cut from whole chunks."""
    chunks = [[land.chunk(column, row, LEVEL) for column in range(-1, 5)] for row in range(-5, 1)]
    top, left = -(35_000 // SPACING) + 5 * 256, -(4_000 // SPACING) + 256
    return {
        name: np.block([[getattr(each, name)[:-1, :-1] for each in row] for row in chunks])[
            top:, left:
        ]
        for name in LAYERS
    }


def assert_is_the_box(found, wanted):
    for name in LAYERS:
        assert np.array_equal(found[name], wanted[name][:1050, :1050]), name
    assert 0.05 < np.mean(found["water"]) < 0.95


def read_zarr(folder):
    return xarray.open_zarr(folder / "land.zarr", consolidated=False)


def test_a_dataset_is_lazy_and_has_the_chunks_samples(land, wanted):
    assert_is_the_box(land.dataset(BOX, LEVEL).compute(), wanted)
    vast = land.dataset((-50_000, -50_000, 50_000, 50_000))
    assert vast.heights.shape == (100_000, 100_000)
    assert vast.heights.sel(x=-250, y=9) == land.chunk(-1, 0).heights[9, 6]


def test_datasets_of_two_seeds_are_not_confused(land):
    other = pg.Endless(land.recipe.with_changes({"seed": 77}))
    box = 0, 0, 9, 9
    assert (land.dataset(box).heights - other.dataset(box).heights).any()


def test_zarr(land, wanted, tmp_path):
    pg.export(land, "zarr", tmp_path, box=BOX, level=LEVEL)
    assert_is_the_box(found := read_zarr(tmp_path), wanted)
    assert (found.x[0], found.y[1]) == (-4_000, -34_944)
    assert pg.Recipe.from_json(found.attrs["recipe"]) == land.recipe
    assert [each.name for each in tmp_path.iterdir()] == ["land.zarr"]


def test_geotiff(land, wanted, tmp_path):
    found = {}
    for path in pg.export(land, "geotiff", tmp_path, box=BOX, level=LEVEL):
        with rasterio.open(path) as file:
            found[path.stem] = file.read(1)
            assert file.tags(ns="IMAGE_STRUCTURE")["LAYOUT"] == "COG"
            assert file.overviews(1)
            assert file.xy(1, 0) == (-4_000, 34_944)
    assert_is_the_box(found, wanted)


def test_tiles_share_their_borders_and_one_range(land, wanted, tmp_path):
    pg.export(land, "tiles", tmp_path, box=(*BOX[:3], -30_000), level=LEVEL)
    manifest = json.loads((tmp_path / "tiles.json").read_text())
    west, east = (np.array(Image.open(tmp_path / f"heights/heights_x{x}_y0.png")) for x in (0, 1))
    assert (manifest["columns"], manifest["rows"], east.shape) == (2, 1, (1025, 1025))
    assert np.array_equal(west[:, -1], east[:, 0])
    step = (manifest["highest"] - manifest["lowest"]) / 65535
    assert (
        abs(manifest["lowest"] + step * west - wanted["heights"][:1025, :1025]).max() < 0.51 * step
    )
    biomes = np.array(Image.open(tmp_path / "biomes/biomes_x0_y0.png"))
    assert np.array_equal(biomes, wanted["biomes"][:1025, :1025])


def test_a_stopped_export_carries_on_and_is_never_mixed_with_another(land, wanted, tmp_path):
    def stop(done, *_):
        if done == 3:
            raise KeyboardInterrupt

    def export(land=land, **options):
        return pg.export(land, "zarr", tmp_path, box=BOX, level=LEVEL, **options)

    with pytest.raises(KeyboardInterrupt):
        export(progress=stop)
    assert not (tmp_path / "land.zarr").exists()
    with pytest.raises(FileExistsError, match="Carry it on with resume"):
        export()
    with pytest.raises(FileExistsError, match="another recipe"):
        export(pg.Endless(land.recipe.with_changes({"seed": 9})), resume=True)
    steps = []
    export(resume=True, progress=lambda done, total, _: steps.append((done, total)))
    assert steps == [(4, 4)]
    assert_is_the_box(read_zarr(tmp_path), wanted)
    with pytest.raises(FileExistsError, match=r"already has land\.zarr"):
        export()


@pytest.mark.parametrize(
    ("target", "options", "cause"),
    [
        ("zarr", {}, "box"),
        ("godot", {"box": BOX}, "zarr.*geotiff.*tiles"),
        ("zarr", {"box": BOX, "chunks": 2}, "chunks is only for a map"),
        ("zarr", {"box": (0, 0, 1e7, 1e7)}, "the limit is 65,536"),
    ],
)
def test_what_cannot_be_written_is_refused(land, tmp_path, target, options, cause):
    with pytest.raises(ValueError, match=cause):
        pg.export(land, target, tmp_path, **options)
    assert not any(tmp_path.iterdir())


def test_a_map_has_no_box(tmp_path):
    with pytest.raises(ValueError, match="box is only for endless land"):
        pg.export(pg.generate(), "data", tmp_path, box=BOX)


@pytest.mark.slow
def test_a_killed_worker_loses_nothing(land, wanted, tmp_path):
    from distributed import Client

    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        victim = min(client.run(os.getpid).values())

        def kill(done, *_):
            if done == 1:
                os.kill(victim, signal.SIGTERM)

        executor = client.get_executor(pure=False)
        pg.export(land, "zarr", tmp_path, box=BOX, level=LEVEL, executor=executor, progress=kill)
    assert_is_the_box(read_zarr(tmp_path), wanted)


@pytest.mark.slow
def test_the_commands(land, tmp_path):
    def run(*arguments):
        command = sys.executable, "-m", "playground", *map(str, arguments)
        return subprocess.run(command, capture_output=True, text=True, timeout=200)

    box = "--box", -300, -20, 40, 100
    run("export", "endless", "--target", "zarr", "--out", tmp_path, *box).check_returncode()
    assert read_zarr(tmp_path).heights.sel(x=-250, y=9) == land.chunk(-1, 0).heights[9, 6]
    run("picture", "endless", "--out", tmp_path / "a.png", "--size", 170, *box).check_returncode()
    assert np.array_equal(Image.open(tmp_path / "a.png"), land.picture(170, box=box[1:]))
