"""The terrain plug-ins' maps, read by the steps of their importers."""

import numpy as np
import pytest

import playground as pg
from tests.exporters.readers import godot, manifest, read_png, typed

pytestmark = pytest.mark.slow

LONG = pg.Recipe(layout={"columns": 19, "rows": 7, "grid": "hex"}, terrain={"tile_size": 16})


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
    monkeypatch.setattr("playground.exporters.level.scene.MOST_SAMPLES", 100**2)
    for module in ("content.landscape", "targets.gltf"):
        monkeypatch.setattr(f"playground.exporters.{module}.MOST_FIGURES", 10)
    pg.export(pg.generate(LONG), "godot", tmp_path, separate_objects=True)
    assert any("map.tscn has no trees or props" in each for each in manifest(tmp_path)["notes"])
    assert b'"tree 1"' not in (tmp_path / "map.glb").read_bytes()
    assert godot(tmp_path).shape == pg.generate(LONG).heights.shape
