"""A quick draft must look like the map that follows it, and leave no trace in that map."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import playground as pg
from playground.app.shell.ledger import Ledger
from playground.app.state.choices import ANALYSES
from playground.app.state.frame import Camera, Frame, Priority
from playground.app.state.memo import Memo
from playground.app.state.view_state import ViewState
from playground.app.views.figures import all_layers
from playground.core.cache import forget_stages
from playground.render.things3d import ROW
from playground.scene.looks import tree_looks
from playground.scene.objects import Shape
from playground.world import World
from tests.app import test_layer_inputs
from tests.app.rigs import Rig
from tests.stages import bare_land, stages_of, stages_read

CAMERA = Camera(dict.fromkeys(("heightmap", "scatter", "dungeon"), (300, 300)))
RECIPE = pg.Recipe()
STROKE = {"paint": "lowland", "path": [(5, 5), (6, 5), (7, 5)], "reach": 1}
DRAGS = [
    {"terrain.roughness": 0.75},
    {"water.sea_level": 0.38},
    {"smoothing.range": 12},
    {"erosion.strength": 0.1},
    {"forest.radius": 12},
    {"painting.strokes": [STROKE]},
]


def quick(changes, recipe=RECIPE, **looks):
    before = Frame(recipe, ViewState(), CAMERA, False).plan.settled
    return Frame(recipe.with_changes(changes), ViewState(**looks), CAMERA, True, before=before)


def picture(frame, name="land"):
    (sent,) = (layer.draw() for layer in all_layers(frame) if layer.name == name)
    pixels = Image.open(io.BytesIO(sent["jpeg"])) if frame.draft else sent["pixels"][..., :3]
    return np.array(pixels, float)


def is_blue(pixels):
    return pixels[..., 2] > pixels[..., 0] + 40


@pytest.mark.parametrize("changes", DRAGS, ids=lambda each: next(iter(each)))
def test_it_is_nearer_the_new_map_than_the_old_one_is(changes):
    frame = quick(changes)
    draft = picture(frame)
    # A draft has no gullies, which both full pictures would share.
    smooth = (each.with_changes({"erosion.gullies": 0}) for each in (frame.recipe, RECIPE))
    new, old = (picture(Frame(recipe, ViewState(), CAMERA, False)) for recipe in smooth)
    assert abs(draft - new).mean() < abs(old - new).mean()
    assert (is_blue(draft) == is_blue(new)).mean() > 0.96


def test_a_drag_of_the_land_places_nothing_and_one_of_trees_no_entrances():
    for changes, waiting in ((DRAGS[0], "surface.outlines"), (DRAGS[4], "access.movement")):
        forget_stages()
        frame = quick(changes)
        for layer in Ledger().stale(all_layers(frame), frame.plan):
            layer.draw()
        assert waiting in stages_of(frame.world).keys() - stages_read(frame.world)
    assert "places.forest" in stages_read(frame.world)


def test_names_and_entrances_keep_up_with_a_drag_of_the_tile_width():
    before = Frame(RECIPE, ViewState(), CAMERA, False).plan.settled
    frame = Frame(RECIPE.rescaled(2), ViewState(), CAMERA, True, before=before)
    due = {layer.name: layer for layer in Ledger().stale(all_layers(frame), frame.plan)}
    assert "labels" in due
    shown = due["heightmap-entrances"].draw()["x"]
    np.testing.assert_allclose(shown, 2 * before.world.entrances[:, 0])


def test_borrowed_trees_stay_on_dry_land_and_off_another_map():
    def darkness(frame, points):
        columns, rows = (points * 300 / 1024).astype(int).T
        return 255 - picture(frame)[rows, columns].mean()

    flooded, trees = quick({"water.sea_level": 0.42}), pg.generate().trees
    heights = flooded.world.elevation(trees) / flooded.world.height_scale
    columns, rows = (trees[heights < 0.39] * 300 / 1024).astype(int).T
    assert is_blue(picture(flooded)[rows, columns]).mean() > 0.97

    nudged, other = quick({"terrain.roughness": 0.51}), quick({"terrain.seed_offset": 1})
    assert darkness(nudged, trees) > darkness(other, trees) + 20
    assert other.plan.placed is None


def test_it_leaves_nothing_false_in_the_cache():
    forget_stages()
    picture(frame := quick({"terrain.roughness": 0.63}))
    bare_land(frame.world, 4).moisture  # noqa: B018
    alone = World(frame.recipe, memory={})
    np.testing.assert_array_equal(pg.generate(frame.recipe).picture(64), alone.picture(64))


@pytest.mark.parametrize("size", [2, 4, 8])
@pytest.mark.parametrize(
    "changes",
    [
        {"layout": {"grid": "hex", "rows": 15}},
        {"layout": {"grid": "hex", "wrap": True, "rows": 17, "symmetry": "rotational"}},
        {"terrain.method": "classic", "layout.wrap": True},
        {"terrain.method": "fractal", "layout": {"grid": "hex", "rows": 13}},
    ],
)
def test_coarser_land_is_the_same_land(changes, size):
    world, step = pg.generate(RECIPE.with_changes(changes)), 16 // size
    coarse, true = bare_land(world, size), world.pipeline.land.waters.heights[::step, ::step]
    assert np.corrcoef(coarse.waters.heights.ravel(), true.ravel())[0, 1] > 0.9
    assert (coarse.waters.wet == world.pipeline.land.waters.wet[::step, ::step]).mean() > 0.9
    assert coarse.moisture.shape == coarse.biomes.shape == true.shape


def test_a_large_map_is_coarser_unless_it_is_seen_from_near():
    frame = quick({"terrain.roughness": 0.6}, pg.Recipe(layout={"columns": 64, "rows": 52}))
    near = replace(frame, camera=replace(CAMERA, box=(0, 0, 500, 500)))
    assert (frame.plan.pipeline.working_size, near.plan.pipeline.working_size) == (4, 16)


def test_a_drag_that_moves_the_land_pays_nothing_for_gullies():
    def gullies(changes):
        return quick(changes, in_3d=True).world.recipe.erosion.gullies

    assert gullies({"terrain.roughness": 0.6}) == gullies({"towns.count": 2}) == 0
    assert gullies({"erosion.gullies": 0.5}) == 0.5


def drawn(frame):
    stale = Ledger().stale(all_layers(frame), frame.plan)
    return {each.name: each.draw() for each in stale if each.priority is not Priority.LATE}


@pytest.mark.exhaustive
@pytest.mark.parametrize("in_3d", [False, True])
@pytest.mark.parametrize("analysis", ANALYSES)
def test_an_analysis_waits_for_a_drag_of_the_land(analysis, in_3d):
    forget_stages()
    frame = quick(DRAGS[0], tab="analyse", analysis=analysis, in_3d=in_3d)
    layers = drawn(frame)
    assert layers["analysis-behind"]
    assert "report" not in layers
    assert "access.movement" not in stages_read(frame.world)


def test_an_analysis_follows_a_drag_of_its_own_settings():
    layers = drawn(quick({"supply.radius": 40}, tab="analyse", analysis="supply"))
    assert not layers["analysis-behind"]
    assert {"overlay", "markers", "report"} <= layers.keys()


def test_in_3d_borrowed_trees_stand_on_the_new_land_and_out_of_the_water():
    frame = quick({"terrain.amplitude": 1.3, "water.sea_level": 0.36}, in_3d=True)
    things, land = drawn(frame)["3d-shape"]["things"].reshape(-1, ROW), frame.plan.pipeline.land
    was = drawn(Frame(RECIPE, frame.view_state, CAMERA, True))["3d-shape"]["things"]
    trees = things[things[:, -1] >= tree_looks(RECIPE)[0].number_of(0)].astype(float)
    assert 0 < things.size < was.size
    assert np.median(abs(trees[:, 1] - land.elevation(trees[:, 0:3:2]))) < 0.2
    assert (trees[:, 1] > land.water_level(trees[:, 0:3:2]) - 1).mean() > 0.99


def test_with_no_graphics_card_a_3d_draft_is_only_land_and_the_full_frame_is_whole():
    frame = replace(quick(DRAGS[0], in_3d=True), camera=replace(CAMERA, has_gpu=False))
    rough, full = (
        drawn(each)["3d-shape"] for each in (frame, replace(frame, draft=False, before=None))
    )
    assert (rough["is_rough"], rough["things"].size) == (True, 0)
    assert "is_rough" not in full
    assert full["things"].size > 0


def test_props_wait_through_a_whole_drag_of_the_trees():
    frame = Frame(RECIPE, ViewState(), CAMERA, False)
    for radius in (6, 7, 8):
        recipe = RECIPE.with_changes({"forest.radius": radius})
        frame = Frame(recipe, ViewState(), CAMERA, True, before=frame.plan.settled)
    assert frame.plan.world_with(Shape.PROP).recipe == RECIPE


@pytest.mark.slow
def test_parts_kept_from_the_last_draft_are_never_out_of_date():
    first = Frame(test_layer_inputs.RECIPE, ViewState(), test_layer_inputs.CAMERA, draft=True)
    for field, other in test_layer_inputs.neighbours(first):
        if other.view_state.tab == "map" and not other.view_state.in_3d:
            for name in ("land", "trees"):
                picture(first, name)
                afresh = picture(replace(other, memo=Memo()), name)
                assert (picture(other, name) == afresh).all(), (field, name)


def test_what_a_drag_leaves_out_follows_at_a_pause_and_slow_layers_last():
    forget_stages()
    rig = Rig(RECIPE, tab="explore", question="metrics")
    view = {"sizes": CAMERA.sizes, "density": 1, "box": None, "paper": [0, 0, 0], "afresh": True}
    rig.screen.receive("camera", serial=1, **view)
    rig.wait_for(lambda message: message.get("is_last"))
    frames, deliver = [], rig.deliver
    rig.deliver = lambda message: (frames.append(message), deliver(message))
    rig.screen.receive("set", serial=2, name="water.sea_level", value=0.36, final=False)
    rig.wait_for(lambda message: message.get("is_last"))
    first, draft, sharp, full, late = (each["layers"] for each in frames if each["kind"] == "frame")
    assert "heightmap-entrances" in draft.keys() - first.keys()
    assert ["jpeg" in each["land"] for each in (first, draft, sharp, full)] == [True] * 3 + [False]
    assert list(late) == ["metrics"]
