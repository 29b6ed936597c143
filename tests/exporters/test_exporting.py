"""Writing safely, from Python and from the command line."""

import io
import json
import subprocess
import sys
import threading
import tracemalloc
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat

import numpy as np
import pytest
from rich.console import Console

import playground as pg
from playground.app.panels.downloads import file_name
from playground.cli.commands import commands
from playground.core.cancelling import cancelled_by
from playground.core.tables import csv_rows
from playground.core.threads import limit_threads
from playground.exporters.exporting import TARGETS, plan
from playground.exporters.writing import Plan, one_file, zipped
from playground.recipe.links import to_fragment
from playground.recipe.model import parameters
from tests.exporters.readers import files_in, manifest

SMALL = pg.Recipe(layout={"columns": 6, "rows": 5}, terrain={"tile_size": 16})


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files_in(folder)}


def test_nothing_is_replaced_unless_asked(tmp_path):
    (tmp_path / "objects.csv").write_text("mine")
    with pytest.raises(FileExistsError, match=r"already has objects\.csv"):
        pg.export(pg.generate(SMALL), "unity", tmp_path)
    assert contents(tmp_path) == {"objects.csv": b"mine"}
    pg.export(pg.generate(SMALL), "unity", tmp_path, overwrite=True)
    assert contents(tmp_path)["objects.csv"].startswith(b"kind,")


@pytest.mark.slow
def test_an_interrupted_export_leaves_the_last_one_whole(tmp_path):
    def interrupt(done, count, _name):
        if done == count - 1:
            raise KeyboardInterrupt

    pg.export(pg.generate(SMALL), "godot", tmp_path)
    before = contents(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        pg.export(pg.generate(pg.Recipe()), "godot", tmp_path, overwrite=True, progress=interrupt)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("target", "options", "message"),
    [
        ("source", {}, "one of unity, unreal"),
        ("unity", {"tile_size": 1024}, "Unity takes at most 4,097"),
        ("unity", {"tile_size": 20}, "tile_size is 20"),
        ("godot", {"chunks": 0}, "chunks is 0"),
        ("tiled", {"chunks": 2}, "chunks changes nothing for Tiled, .* for: unity, unreal"),
        ("gltf", {"tile_size": 1024}, "limit for glTF"),
    ],
)
def test_what_cannot_be_exported_is_refused_before_anything_is_written(
    target, options, message, tmp_path
):
    with pytest.raises(ValueError, match=message):
        pg.export(pg.generate(SMALL), target, tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()


@pytest.mark.exhaustive
@pytest.mark.parametrize("target", [name for name in TARGETS if name != "html"])
def test_an_option_changes_the_export_or_is_refused(target):
    """The web page holds its recipe, so it would differ though nothing else did."""
    world = pg.generate(SMALL.with_changes({"layout": {"columns": 3, "rows": 3, "grid": "hex"}}))
    plain = plan(world, target)
    for option, value in {"tile_size": 64, "chunks": (1, 2), "separate_objects": True}.items():
        if option in TARGETS[target].options:
            files = plan(world, target, **{option: value})
            names = [
                name for name in files if name not in ("manifest.json", "README.txt", "recipe.json")
            ]
            assert any(
                name not in plain or one_file(files, name) != one_file(plain, name)
                for name in names
            ), option
        elif option in TARGETS[target].needless:
            assert plan(world, target, **{option: value}).keys() == plain.keys()
        else:
            with pytest.raises(ValueError, match=f"{option} changes nothing"):
                plan(world, target, **{option: value})


@pytest.mark.parametrize(
    ("target", "flag"), [("unity", "--separate-objects"), ("html", "--chunks=1x2")]
)
def test_the_command_refuses_an_option_of_another_target(target, flag, tmp_path):
    with pytest.raises(ValueError, match="changes nothing"):
        commands(["export", "--target", target, "--out", str(tmp_path / "out"), flag])
    assert not (tmp_path / "out").exists()


@pytest.mark.compiles
@pytest.mark.parametrize("target", ["unity", "unreal", "godot", "tiled", "gltf", "html", "data"])
def test_a_drowned_or_level_map_still_exports(target, tmp_path):
    level = pg.import_heightmap(np.ones((9, 9))).with_changes(
        {"water.sea_level": 1, "ruins.curve": [[-5, -5]] * 4}
    )
    pg.export(pg.generate(level), target, tmp_path)
    if target == "html":
        assert pg.Recipe.load(tmp_path / "map.html") == level
    else:
        assert "Only 0 of 2 starts fit" in " ".join(manifest(tmp_path)["notes"])


@pytest.mark.slow
def test_the_command_and_a_link_in_a_new_process_give_the_librarys_bytes(tmp_path):
    changes = {
        "seed": 9,
        "terrain.tile_size": 16,
        "layout.wrap": True,
        "name": "12",
        "players.placed": [[3, 4]],
    }
    recipe = pg.preset("island").with_changes(changes)
    pg.export(pg.generate(recipe), "data", tmp_path / "library", chunks=(2, 1))
    flags = (
        "--seed 9 --terrain.tile-size 16 --layout.wrap --name 12 --players.placed [[3,4]] "
        "--chunks 2x1"
    )
    commands(
        [
            "export",
            "island",
            "--target",
            "data",
            "--out",
            str(tmp_path / "command"),
            *flags.split(),
        ],
        result_action="return_value",
    )
    script = (
        "import sys, playground as pg; from playground.recipe.links import from_link;"
        "pg.export(pg.generate(from_link(sys.argv[1])), 'data', sys.argv[2], chunks=(2, 1))"
    )
    subprocess.run(
        [sys.executable, "-c", script, to_fragment(recipe), tmp_path / "link"], check=True
    )
    assert (
        contents(tmp_path / "library")
        == contents(tmp_path / "command")
        == contents(tmp_path / "link")
    )


def test_every_field_is_a_flag(capsys):
    commands(["export", "--help"], console=Console(width=300), result_action="return_value")
    flags = capsys.readouterr().out.split()
    assert {path for path in parameters() if f"--{path}" not in flags} == {
        "heightmap.data",
        "heightmap.replaced",
    }
    assert "--heightmap" in flags


def test_names_stay_text():
    assert file_name(pg.Recipe(name="../..\\Île: <b>du</b> Nord\n")) == "Île-b-du-b-Nord-4"
    assert csv_rows([["=1+1", " @a", -2, 'a,"b"']]) == b'\'=1+1,\' @a,-2,"a,""b"""\n'


def test_overwriting_removes_what_the_last_export_listed_and_nothing_else(tmp_path):
    world, folder = pg.generate(SMALL), tmp_path / "map"
    pg.export(world, "unity", folder, chunks=3)
    listed = manifest(folder)
    listed["files"] += ["../outside.txt", str(tmp_path / "outside.txt"), "art"]
    (folder / "manifest.json").write_text(json.dumps(listed))
    mine = [folder / "heights_9_9.raw", folder / "art", tmp_path / "outside.txt"]
    for path in mine:
        path.mkdir() if path.name == "art" else path.write_text("mine")
    paths = pg.export(world, "unity", folder, chunks=2, overwrite=True)
    assert files_in(tmp_path) | {folder / "art"} == {*paths, *mine}
    (folder / "textures/mine.png").write_text("mine")
    paths = pg.export(world, "data", folder, overwrite=True)
    assert files_in(folder) == {*paths, mine[0], folder / "textures/mine.png"}
    assert {path.name for path in folder.iterdir() if path.is_dir()} == {"art", "textures"}


def test_a_slow_file_shows_its_progress_and_stops_when_cancelled(tmp_path):
    told, signal = [], threading.Event()

    def follow(done, _count, name):
        told.append((done, name))
        if done >= 0.5:
            signal.set()

    with cancelled_by(signal):
        pg.export(pg.generate(SMALL), "gltf", tmp_path, chunks=2, progress=follow)
    assert told[1:] == [(0, "map.glb"), (0.25, "map.glb"), (0.5, "map.glb")]
    assert not any(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize(
    "call", ["pg.export(pg.generate(small), 'unity', folder)", "small.save(folder / 'a.json')"]
)
def test_the_next_write_clears_the_draft_of_a_killed_one(call, tmp_path):
    script = f"""
import os, pathlib, sys, playground as pg
small, folder = pg.Recipe(layout=dict(columns=2, rows=2)), pathlib.Path(sys.argv[1])
pathlib.Path.replace = lambda *_: os._exit(9)
{call}"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == 9
    assert any(path.is_file() for path in tmp_path.rglob("*"))
    SMALL.save(tmp_path / "b.json")
    assert list(tmp_path.iterdir()) == [tmp_path / "b.json"]


@pytest.mark.parametrize("target", ["godot", "data"])
def test_threads_change_neither_the_files_nor_the_progress(target, tmp_path):
    def exported(threads):
        told, folder = [], tmp_path / str(threads)

        def follow(*report):
            told.append((threading.current_thread(), *report))

        with limit_threads(threads):
            pg.export(pg.generate(SMALL), target, folder, chunks=2, progress=follow)
        return told, contents(folder)

    assert exported(1) == exported(4)


def test_a_zip_holds_the_folders_files(tmp_path):
    pg.export(pg.generate(SMALL), "godot", tmp_path)
    with zipfile.ZipFile(io.BytesIO(zipped(plan(pg.generate(SMALL), "godot")))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == contents(tmp_path)


def test_a_file_that_fails_stops_the_others():
    begun, ended = threading.Event(), threading.Event()

    def failing():
        begun.wait(30)
        raise OSError("The disk is full")

    def endless():
        begun.set()
        try:
            yield from repeat(b"")
        finally:
            ended.set()

    with limit_threads(2), pytest.raises(OSError, match="disk is full"):
        zipped(Plan({"a": failing, "b": endless}, samples=1))
    assert ended.is_set()


def test_many_threads_can_save_to_one_file(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: SMALL.save(tmp_path / "a.json"), range(400)))
    assert [pg.Recipe.load(path) for path in tmp_path.iterdir()] == [SMALL]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("target", "path", "values"),
    [
        *((target, "forest.radius", (0.9, 0.55)) for target in ("unity", "tiled", "gltf", "godot")),
        ("data", "dungeon.rooms", (5000, 15_000)),
    ],
)
def test_an_export_holds_under_200_bytes_an_object(target, path, values, tmp_path):
    def objects_and_peak(value):
        world = pg.generate(SMALL.with_changes({"forest.coverage": 0.8, path: value}))
        count = len(world.trees) + sum(len(each.rooms) for each in world.dungeons)
        tracemalloc.start()
        # The limit is for each file in the making, and chance decides which are made together.
        with pg.limit_threads(1):
            pg.export(world, target, tmp_path, separate_objects=target == "gltf", overwrite=True)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return count, peak

    # The first export also loads modules and kernels.
    pg.export(pg.generate(SMALL), target, tmp_path, separate_objects=target == "gltf")
    objects, peak = np.subtract(*map(objects_and_peak, values[::-1]))
    assert objects > 20_000
    assert peak < 200 * objects
