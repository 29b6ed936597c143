"""The default map in a real Godot 3, and the plug-ins' maps by the steps of their importers."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from gdtoolkit.parser import parser

import playground as pg
from tests.engines.readers import godot, manifest, objects, program, read_png, run, typed

pytestmark = pytest.mark.slow

# Debian's Godot 3.2 says this for each mesh of any glTF file, even one of a cube.
HARMLESS = ("free_static", "core/os/memory.cpp", "Godot Engine v")
LONG = pg.Recipe(layout={"columns": 19, "rows": 7, "grid": "hex"}, terrain={"tile_size": 16})


def imported(project):
    """What the editor says. Asked to quit, it would not, so it is ended after the last import."""
    command, deadline = [program("godot3-server"), "--editor"], time.monotonic() + 300
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(
        command, cwd=project, env=os.environ | {"LANG": "en"}, **options
    ) as editor:
        while not (project / ".import").exists() or not any(project.glob(".import/map.glb*.md5")):
            if time.monotonic() > deadline:
                break
            time.sleep(0.2)
        time.sleep(0.5)
        editor.kill()
        return editor.stdout.read()


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    (project / "project.godot").write_text("config_version=4\n")
    pg.export(pg.generate(), "godot", folder := project / "levels/first")
    said = imported(project)
    shutil.copy(Path(__file__).with_name("level.gd"), project)
    printed = run(project, "godot3-server", "--fixed-fps", "60", "--script", "level.gd")
    return folder, said, json.loads(next(line for line in printed.splitlines() if line[:1] == "{"))


def test_it_imports_with_no_errors(played):
    folder, said, found = played
    assert [
        line for line in said.splitlines() if line.strip() and not any(map(line.count, HARMLESS))
    ] == []
    assert (folder / "heights.exr.import").exists()
    assert not list(folder.glob("*/*.import"))
    assert found["textures"] == [2048, 256]


def test_a_ray_at_each_object_meets_the_ground_at_its_foot(played):
    folder, _, found = played
    kinds, places = objects(folder)
    assert len(places) > 7000
    np.testing.assert_allclose(np.array(found["ground"], float), places[:, 1], atol=0.05)
    above = np.array(found["solid"], float) - places[:, 1]
    assert above[kinds == "house"].min() > 2
    assert np.median(above[kinds == "rock"]) > 0.3 > 100 * np.median(abs(above[kinds == "bush"]))
    for kind in ("start", "entrance"):
        np.testing.assert_allclose(
            found["markers"][f"{kind}s"], places[kinds == kind, :3], atol=1e-3
        )


def test_the_walker_lands_at_the_first_start_and_walks_on_the_ground(played):
    world, path = pg.generate(), np.array(played[2]["path"])
    np.testing.assert_allclose(path[59, ::2], world.starts[0], atol=0.1)
    nearer = -np.diff(np.hypot(*(path[[59, -1], ::2] - 512).T))
    assert 15 < nearer < 18.1
    np.testing.assert_allclose(path[59:, 1] - world.elevation(path[59:, ::2]), 0.5, atol=0.3)


def test_the_scripts_are_godot_4s_too(played):
    scripts = list(played[0].glob("*.gd"))
    assert [parser.parse(path.read_text()).data for path in scripts] == ["start"] * 2


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    pg.export(pg.generate(LONG), "godot", folder := tmp_path_factory.mktemp("long"), chunks=3)
    return folder


def test_terrain3d_gets_whole_regions_with_holes_beyond_the_map(folder):
    world = pg.generate(LONG)
    rows, columns = world.heights.shape
    heights, control = (godot(folder, f"terrain3d/{name}.exr") for name in ("height", "control"))
    colour, bits = read_png(folder / "terrain3d/colour.png")[0], control.view(np.uint32)
    assert heights.shape == bits.shape == colour.shape[:2] == (256, 512)
    assert (typed(folder, "Region Size"), typed(folder, "Vertex Spacing")) == (256, 4)
    np.testing.assert_array_equal(heights[:rows, :columns], world.heights * np.float32(80))
    is_hole = bits >> 2 & 1
    assert not is_hole[:rows, :columns].any()
    assert is_hole.sum() == bits.size - world.heights.size
    assert (colour[..., 3] == 128).all()
    is_blue = colour[:rows, :columns, 2] > colour[:rows, :columns, 0] + 30
    assert (is_blue == world.water).mean() > 0.97

    count = len(manifest(folder)["layers"])
    weights = np.dstack([read_png(folder / f"splat{n}_0_0.png")[0] for n in range(-(-count // 4))])
    bits, ranked = bits[: weights.shape[0], : weights.shape[1]], np.sort(weights)
    base, overlay = (
        np.take_along_axis(weights, (bits >> at & 31)[..., None], 2)[..., 0] for at in (27, 22)
    )
    blend = (bits >> 14 & 255) / 255
    assert (base == ranked[..., -1]).all()
    assert (overlay == ranked[..., -2])[blend > 0].all()
    np.testing.assert_allclose(blend, ranked[..., -2] / ranked[..., -2:].sum(axis=2), atol=0.005)


def test_hterrain_gets_a_square_that_it_will_not_crop(folder):
    heights, own = godot(folder, "hterrain/height.exr"), pg.generate(LONG).heights
    assert heights.shape == (513, 513)
    np.testing.assert_array_equal(heights[: own.shape[0], : own.shape[1]], own * np.float32(80))


def test_a_height_map_shape_is_placed_by_its_middle(folder):
    rows, columns = godot(folder, "heights_0_0.exr").shape
    corner = (
        typed(folder, "put it at")[::2] - typed(folder, "heights by") * [columns - 1, rows - 1] / 2
    )
    assert corner == pytest.approx([0, 0])


def test_a_map_past_a_levels_limits_still_exports_and_says_what_is_missing(tmp_path, monkeypatch):
    monkeypatch.setattr("playground.engines.level.scene.MOST_SAMPLES", 100**2)
    for module in ("level.scene", "gltf"):
        monkeypatch.setattr(f"playground.engines.{module}.MOST_FIGURES", 10)
    pg.export(pg.generate(LONG), "godot", tmp_path, separate_objects=True)
    assert "map.glb has no trees or props" in manifest(tmp_path)["notes"][-1]
    assert b'"tree 1"' not in (tmp_path / "map.glb").read_bytes()
    assert godot(tmp_path).shape == pg.generate(LONG).heights.shape
