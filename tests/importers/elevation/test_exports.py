"""Our own exports, brought back."""

import inspect
import shutil

import numpy as np
import pytest

import playground as pg
from playground.cli.commands import commands
from playground.cli.heightmaps import OPTIONS
from playground.core.images import encode_png
from tests.importers.elevation.surveyed import hills, metres, write

RECIPE = pg.Recipe(
    seed=4,
    layout={"rows": 8, "columns": 16},
    terrain={"tile_size": 32},
    water={"sea_level": 0.45},
    erosion={"gullies": 0},
    scale={"height": 180, "tile_width": 90},
)


def assert_same_land(recipe, within=0.02):
    assert recipe.extent == pytest.approx(RECIPE.extent)
    assert recipe.water.sea_level * recipe.scale.height == pytest.approx(0.45 * 180, abs=0.001)
    before, after = metres(RECIPE), metres(recipe)
    step = (len(after) - 1) // (len(before) - 1)
    np.testing.assert_allclose(after[::step, ::step], before, atol=within)


def exported(target, folder, **options):
    pg.export(pg.generate(RECIPE), target, folder, **options)
    return folder


@pytest.mark.exhaustive
@pytest.mark.parametrize("chunks", [1, (4, 2)])
@pytest.mark.parametrize("target", ["data", "unity", "unreal", "godot"])
def test_an_export_comes_back_as_the_same_land_and_coast(target, chunks, tmp_path):
    folder = exported(target, tmp_path / "out", chunks=chunks)
    # Unreal's samples lie between ours.
    assert_same_land(recipe := pg.import_heightmap(folder), 1 if target == "unreal" else 0.02)
    assert pg.import_heightmap(folder / "manifest.json") == recipe
    assert (
        pg.import_heightmap(shutil.make_archive(tmp_path / "a", "zip", tmp_path, "out")) == recipe
    )


@pytest.mark.parametrize("name", ["heights.png", "heights.tif"])
def test_a_heights_file_carries_its_own_scale(name, tmp_path):
    alone = shutil.copy(exported("data", tmp_path / "out") / name, tmp_path)
    assert_same_land(pg.import_heightmap(alone))


def test_a_released_heights_picture_gives_no_sea_level_and_that_is_said(tmp_path):
    notes = {"black_metres": 20.0, "white_metres": 90.0, "spacing_metres": 2.0}
    (path := tmp_path / "a.png").write_bytes(encode_png(hills(0, 65535).astype(np.uint16), notes))
    with pytest.warns(UserWarning, match="no sea level"):
        recipe = pg.import_heightmap(path)
    np.testing.assert_allclose(metres(recipe), hills(20, 90), atol=0.01)
    assert recipe.water.sea_level * recipe.scale.height == pytest.approx(
        pg.Recipe().water.sea_level * pg.Recipe().scale.height, abs=0.001
    )


def test_an_export_with_no_heightmap_is_named(tmp_path):
    with pytest.raises(ValueError, match="out is not a unity, unreal, godot or data export"):
        pg.import_heightmap(exported("gltf", tmp_path / "out"))


def by_command(path, folder, *flags):
    arguments = ["export", "--heightmap", path, "--target", "data", "--out", folder, *flags]
    commands([str(each) for each in arguments], result_action="return_value")
    return pg.Recipe.load(folder / "recipe.json")


def test_the_command_believes_the_manifest_beside_a_unity_raw(tmp_path):
    folder = exported("unity", tmp_path / "unity", chunks=(2, 1))
    west = by_command(min(folder.glob("*.raw")), tmp_path / "out")
    assert west.extent == (720, 720)
    np.testing.assert_allclose(metres(west), metres(RECIPE)[:, :257], atol=0.02)


@pytest.mark.slow
def test_every_reading_option_is_a_flag_and_messages_name_the_flags(tmp_path):
    assert list(OPTIONS) == list(inspect.signature(pg.import_heightmap).parameters)[2:]
    path = write(tmp_path / "a.tif", np.where(hills() > 900, hills(), np.nan))
    with pytest.raises(ValueError, match="use --fill-no-data"):
        by_command(path, tmp_path / "out")
    recipe = by_command(path, tmp_path / "out", "--fill-no-data", "--shore", 1000, "--flip")
    assert recipe == pg.import_heightmap(path, fill_no_data=True, shore=1000, flip=True)
