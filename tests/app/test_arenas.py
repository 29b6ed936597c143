"""Editing what an arena has generated."""

import numpy as np
import pytest

import playground as pg
from playground.app.editing.landform_shapes import new_landform
from playground.app.state.frame import Frame
from playground.app.state.view_state import ViewState
from playground.pipeline.part import Context
from playground.pipeline.pipeline import Pipeline
from tests.app.rigs import CAMERA, Rig
from tests.app.test_layer_inputs import layers_of, plain

LADDER = pg.preset("ladder").with_changes({"terrain.tile_size": 16})


def test_moving_a_generated_feature_pins_them_all_in_one_step():
    rig, pinned = Rig(LADDER, tool="edit"), pg.generate(LADDER).pinned()
    number = [each.name for each in pinned.features].index("expansion")
    centre = np.mean(pinned.features[number].path, axis=0) * 64
    rig.drag("edit", tuple(centre), tuple(centre + 16))
    recipe = rig.store.recipe
    moved = np.subtract(recipe.features[number].path, pinned.features[number].path)
    np.testing.assert_allclose(moved, 0.25, atol=1e-3)
    assert recipe.features[:number] == pinned.features[:number]
    before, after = (pg.generate(each).resources for each in (pinned, recipe))
    own = np.hypot(*(before - centre).T) < 50
    assert own.sum() == 6
    for spot in before[own] + 16:
        assert np.hypot(*(after - spot).T).min() < 0.1
    rig.wait_for(lambda sent: "The arena is pinned" in str(sent))
    rig.send("undo")
    assert rig.store.recipe == LADDER


def test_generated_outlines_are_shown_and_grabbed_only_on_the_map():
    layers = layers_of(Frame(LADDER, ViewState(tool="edit"), CAMERA, draft=False))
    lines, handles = (layers[name].draw() for name in ("edit-lines", "edit-handles"))
    shown = np.concatenate([*lines["xs"], *lines["ys"], handles["x"], handles["y"]])
    assert (shown.min(), shown.max()) == (0, LADDER.extent[0])
    corners = np.vstack([each.path for each in pg.generate(LADDER).pinned().features]) * 64
    rig, beyond = Rig(LADDER, tool="edit"), corners[corners[:, 0].argmin()]
    rig.drag("edit", tuple(beyond), tuple(beyond + 16))
    assert rig.store.recipe == LADDER


def test_drawing_a_feature_keeps_the_arena():
    rig = Rig(LADDER, tool="edit", edit="draw", drawn="ford")
    for point in ((300, 300), (360, 300)):
        rig.send("edit", points=[point], first=True, final=True)
    assert (len(rig.store.recipe.features), rig.store.recipe.arena) == (1, LADDER.arena)


@pytest.mark.slow
def test_an_arena_with_no_room_is_refused_and_the_map_is_kept():
    rig = Rig(pinned := pg.generate(LADDER).pinned())
    rig.send("set", name="arena.style", value="ladder", final=True)
    rig.wait_for(lambda sent: "finds no room" in str(sent))
    assert rig.store.recipe == pinned


def test_the_biome_of_bases_follows_a_new_name():
    rig, number = Rig(LADDER), LADDER.biome_names.index(LADDER.arena.base_biome)
    rig.send("set", name=f"biomes.{number}.name", value="dirt", final=True)
    assert rig.store.recipe.arena.base_biome == "dirt"


def test_no_layer_is_stale_after_a_change_that_only_the_arena_reads():
    def drawn(changes):
        frame = Frame(LADDER.with_changes(changes), ViewState(tool="edit"), CAMERA, draft=False)
        return {name: (each.inputs, plain(each.draw())) for name, each in layers_of(frame).items()}

    before = drawn({})
    for changes in ({"arena.openness": 1}, {"travel.max_slope": 50}, {"arena.style": "none"}):
        for name, (inputs, output) in drawn(changes).items():
            assert inputs != before[name][0] or output == before[name][1], (changes, name)


def test_the_map_grows_to_hold_more_players_and_shrinks_if_the_drag_turns_back():
    rig = Rig(LADDER)
    rig.send("set", name="players.count", value=6, final=False)
    assert rig.store.recipe.layout.columns > LADDER.layout.columns
    rig.send("set", name="players.count", value=2, final=True)
    assert rig.store.recipe == LADDER
    rig.send("set", name="layout.symmetry", value="rotational-4", final=True)
    rig.wait_for(lambda sent: "There are now 4 players" in str(sent))
    assert len(pg.generate(rig.store.recipe).bases.query("role == 'main'")) == 4
    rig.send("undo")
    assert rig.store.recipe == LADDER


@pytest.mark.parametrize("symmetry", ["rotational", "mirror", "diagonal", "mirror-both"])
def test_a_rough_draft_has_the_levels_of_the_finished_map(symmetry):
    size = {"layout.columns": 24, "layout.rows": 24, "players.count": 4}
    recipe = LADDER.with_changes({"layout.symmetry": symmetry} | size)
    draft, finished = (
        Pipeline(Context(recipe, is_bare=True, working_size=size)).land.waters.heights
        for size in (8, 16)
    )
    step = 0.1875 * recipe.scale.tile_width / recipe.scale.height
    assert (abs(draft - finished[::2, ::2]) < step / 2).mean() > 0.7


def test_a_fjord_that_is_added_to_one_is_short_enough_to_go_round():
    recipe = pg.preset("ladder")
    fjord = new_landform(recipe, "fjord", {})
    world = pg.generate(recipe.with_changes({"landforms": [*recipe.landforms, fjord]}))
    assert world.water[len(world.water) // 2, len(world.water) // 2]
