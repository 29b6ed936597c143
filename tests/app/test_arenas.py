"""Editing what an arena has generated."""

import numpy as np

import playground as pg
from tests.app.rigs import Rig

LADDER = pg.preset("ladder").with_changes({"terrain.tile_size": 16})


def test_moving_a_generated_feature_pins_them_all_in_one_step():
    rig, pinned = Rig(LADDER, tool="edit"), pg.generate(LADDER).pinned()
    number = [each.name for each in pinned.features].index("expansion")
    centre = np.mean(pinned.features[number].path, axis=0) * 64
    rig.drag("edit", tuple(centre), tuple(centre + 16))
    recipe = rig.store.recipe
    moved = np.subtract(recipe.features[number].path, pinned.features[number].path)
    np.testing.assert_allclose(moved, 0.25, atol=1e-3)
    assert recipe.with_changes({"features": pinned.features}) == pinned
    rig.send("undo")
    assert rig.store.recipe == LADDER


def test_drawing_a_feature_keeps_the_arena():
    rig = Rig(LADDER, tool="edit", edit="draw", drawn="ford")
    for point in ((300, 300), (360, 300)):
        rig.send("edit", points=[point], first=True, final=True)
    assert (len(rig.store.recipe.features), rig.store.recipe.arena) == (1, LADDER.arena)
