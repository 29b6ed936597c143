"""A reference cycle would hold a map's arrays until Python happens to collect it."""

import gc
import weakref

import pytest

import playground as pg
from playground.exporters.exporting import TARGETS


@pytest.fixture
def uncollected():
    gc.disable()
    yield
    gc.enable()


@pytest.mark.exhaustive
@pytest.mark.parametrize("target", sorted(TARGETS, key=lambda name: name != "data"))
def test_a_world_that_was_drawn_and_exported_is_freed_at_once(target, uncollected, tmp_path):
    recipe = pg.Recipe(layout={"columns": 5, "rows": 4}, terrain={"tile_size": 32})
    # Compiling leaves cycles of its own, so the first world does not count.
    for name in ("first", "second"):
        world = pg.generate(recipe)
        world.picture(64)
        pg.export(world, target, tmp_path / name)
        pipeline = weakref.ref(world.pipeline)
    del world
    assert pipeline() is None
