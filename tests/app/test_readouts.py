"""What the app says of a tile, and how it shows land that lies below zero."""

import numpy as np
import pytest

import playground as pg
from playground.app.views.heightmap import describe
from playground.render.scene3d import geometry_of


def test_the_boards_readout_is_of_the_whole_tile():
    gold = {"name": "gold", "value": 2, "spacing": 150}
    recipe = pg.Recipe(layout={"grid": "hex"}, terrain={"tile_size": 16}, props=[gold])
    world, random = pg.generate(recipe), np.random.default_rng(0)
    for tile in world.tile_table().itertuples():
        x, y = np.add((tile.x, tile.y), random.uniform(-20, 20, 2))
        place, kind, biome, *rest = describe(world, x, y, "board").split(" · ")
        assert place == f"column {tile.column}, row {tile.row}"
        assert kind == (tile.type if tile.water == "land" else tile.water)
        assert biome == tile.biome
        assert ("gold" in rest) == (tile.resource == "gold")
        assert ("by a river" in rest) == (tile.river_edges > 0)
        assert (f"start of P{tile.start}" in rest) == (tile.start > 0)


@pytest.mark.parametrize("view", ["ground", "slope", "rain"])
def test_land_below_zero_has_the_relief_that_it_would_have_above(view):
    def sunk(by):
        lines = {"plains": 0.375 - by, "tree_line": 0.625 - by, "snow_line": 0.875 - by}
        recipe = pg.Recipe(
            layout={"columns": 6, "rows": 6},
            terrain={"tile_size": 32, "method": "fractal"},
            erosion={"strength": 0},
            water={"sea_level": 0.3125 - by},
            cover=lines,
        )
        return pg.generate(recipe, reshape=lambda heights, _: heights - by)

    above, below = sunk(0), sunk(1)
    assert (below.heights < 0).mean() > 0.9
    assert abs(above.picture(200, view).astype(int) - below.picture(200, view)).mean() < 0.1
    meshes = [
        geometry_of(world.pipeline, 65, False, [])["mesh"][..., 0] for world in (above, below)
    ]
    np.testing.assert_allclose(meshes[0], meshes[1] + above.height_scale, atol=1e-3)
