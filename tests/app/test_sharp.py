"""After a change of the land, a sharp frame comes before the gullies, and nothing then moves."""

import io
import threading

import numpy as np
import pytest
from PIL import Image

import playground as pg
from playground.core.cache import forget_stages
from tests.app.rigs import Rig

SIZES = dict.fromkeys(("heightmap", "scatter", "dungeon"), (500, 500))


def opened(recipe=None, has_gpu=True, **looks):
    forget_stages()
    rig = Rig(recipe or pg.Recipe(), **looks)
    view = {"sizes": SIZES, "density": 1, "box": None, "paper": [0] * 3, "has_gpu": has_gpu}
    rig.screen.receive("camera", 1, afresh=True, **view)
    rig.wait_for(lambda message: message.get("is_last"))
    return rig


def frames_after(rig, path, value):
    """The layers of each frame, by its detail."""
    frames, deliver = [], rig.deliver
    rig.deliver = lambda message: (frames.append(message), deliver(message))
    rig.screen.receive("set", 3, name=path, value=value, final=True)
    rig.wait_for(lambda message: message.get("is_last"))
    return {each["detail"]: each["layers"] for each in frames if each["kind"] == "frame"}


def test_only_the_gullies_follow_the_sharp_frame_and_the_last_is_exact():
    rig = opened()
    _, sharp, full = frames_after(rig, "terrain.roughness", 0.7).values()
    assert {"labels", "heightmap-entrances"} <= sharp.keys() - full.keys()
    world = pg.generate(rig.store.recipe)
    np.testing.assert_array_equal(full["land"]["pixels"], world.picture(500))
    smooth = pg.generate(world.recipe.with_changes({"erosion.gullies": 0})).picture(500)[..., :3]
    shown = np.array(Image.open(io.BytesIO(sharp["land"]["jpeg"])), int)
    assert abs(shown - smooth).mean() < min(abs(shown - world.picture(500)[..., :3]).mean(), 4)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("recipe", "path", "value"),
    [
        ({}, "forest.radius", 7),
        ({}, "erosion.gullies", 0.9),
        ({"erosion": {"gullies": 0}}, "terrain.roughness", 0.7),
    ],
)
def test_there_is_none_if_it_would_take_gullies_away_or_none_are_to_come(recipe, path, value):
    assert list(frames_after(opened(pg.Recipe(**recipe)), path, value)) == ["draft", "full"]


def test_with_no_graphics_card_the_3d_view_is_finished_only_on_release():
    rig = opened(has_gpu=False, in_3d=True)
    rig.screen.receive("set", 2, name="terrain.roughness", value=0.7, final=False)
    rig.wait_for(lambda message: "labels" in message.get("layers", ()))
    for thread in threading.enumerate():
        if thread.name == "playground-pump":
            thread.join(60)
    assert not [each for each in rig.sent if each["kind"] == "frame"]
    assert "is_rough" not in frames_after(rig, "terrain.roughness", 0.7)["full"]["3d-shape"]
