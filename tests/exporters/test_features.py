"""Drawn features and the walkability mask, in every export."""

import json

import numpy as np
import pytest
import pytiled_parser

import playground as pg
from playground.exporters.exporting import TARGETS
from tests.exporters.readers import east_south_up, read_png

RECIPE = pg.preset("crossing").with_changes({"terrain.tile_size": 16})


@pytest.mark.exhaustive
@pytest.mark.parametrize("target", [name for name, each in TARGETS.items() if each.has_features])
def test_features_and_where_units_can_go(target, tmp_path):
    pg.export(world := pg.generate(RECIPE), target, tmp_path)
    walkable = np.squeeze(read_png(tmp_path / "walkable.png")[0])
    assert ((walkable == 255) == (world.movement.speeds > 0)).all()
    features, scale = (
        json.loads((tmp_path / "features.json").read_bytes()),
        100 if target == "unreal" else 1,
    )
    kinds = [each["kind"] for each in features["drawn"]]
    assert [kinds.count(each) for each in ("river", "bridge", "plateau", "ramp")] == [1, 2, 2, 4]
    assert [each["width"] / scale for each in features["bridges"]] == [14, 14]
    ramp = features["drawn"][kinds.index("ramp")]
    if target not in ("tiled", "gltf"):
        ends = east_south_up(target, np.array(ramp["points"])[[0, -1]], RECIPE.extent[1])
        np.testing.assert_allclose(ends[:, :2], 64 * np.array(RECIPE.features[3].path), atol=1e-3)
        assert ends[1, 2] - ends[0, 2] == pytest.approx(16, abs=1)
    if target == "tiled":
        (layer,) = (
            each
            for each in pytiled_parser.parse_map(tmp_path / "map.tmj").layers
            if each.name == "drawn"
        )
        assert [each.class_ for each in layer.tiled_objects] == kinds
        assert layer.tiled_objects[0].properties == {"width": 34}
