"""A screen works only while it is open, and on threads other than the event loop's."""

import gc
import threading
import weakref

import panel as pn
import pytest
from bokeh.document import Document

import playground as pg
from playground.app.shell import pump
from playground.core.stages import Stage
from playground.recipe.model import as_recipe
from tests.app.rigs import CAMERA, Rig
from tests.pipeline.test_reshaping import SMALL, strait

VIEW = {
    "sizes": dict.fromkeys(CAMERA.sizes, (64, 64)),
    "density": 1,
    "box": None,
    "paper": [0, 0, 0],
    "afresh": True,
}


def is_full_frame(message):
    return message["kind"] == "frame" and message["detail"] == "full"


def shows_23_rooms(message):
    return "23 rooms" in message.get("layers", {}).get("dungeon-summary", "")


def test_a_closed_screen_hears_nothing_and_can_open_again():
    rig = Rig(SMALL)
    rig.send("camera", **VIEW)
    rig.wait_for(is_full_frame)
    rig.screen.receive("closing")
    rig.store.submit(lambda: rig.store.edit({"dungeon.rooms": 23})).result()
    assert rig.sent == []
    rig.send("camera", **VIEW)
    rig.wait_for(shows_23_rooms)
    rig.send("download", what="recipe")
    rig.wait_for(lambda message: message["kind"] == "download")


def test_a_screen_that_stops_answering_is_not_drawn_for_until_it_answers(monkeypatch):
    monkeypatch.setattr(pump, "ACKNOWLEDGE_SECONDS", 0)
    rig = Rig(SMALL)
    rig.answers = False
    rig.send("camera", **VIEW)
    rig.wait_for(is_full_frame)
    rig.store.submit(lambda: rig.store.edit({"dungeon.rooms": 23})).result()
    assert (rig.sent, rig.store._listeners) == ([], ())
    rig.screen.receive("shown")
    rig.wait_for(shows_23_rooms)


@pytest.mark.both_panels
def test_an_app_lets_go_of_an_output_that_is_cleared():
    app = pg.Playground(SMALL)
    component = app.__panel__()
    root = component.get_root(Document())
    component.deliver = lambda _message: None
    component._screen.receive("toggle", serial=1, name="trees")
    app._store.submit(int).result()
    screen = weakref.ref(component._screen)
    component._cleanup(root)
    app._store.submit(int).result()
    pn.state._views.pop(root.ref["id"])
    del component, root
    gc.collect()
    assert screen() is None


def test_one_thread_writes_the_store_and_no_stage_runs_on_the_callers(monkeypatch):
    rig, writers, computers = Rig(SMALL, tool="edit"), set(), set()
    rig.store.listen(lambda: writers.add(threading.current_thread()))
    get = Stage.__get__
    monkeypatch.setattr(
        Stage, "__get__", lambda *given: computers.add(threading.current_thread()) or get(*given)
    )
    rig.send("set", name="seed", value=77, final=True)
    rig.drag("edit", (100, 100), (120, 100))
    rig.send("hover", x=9, y=9)
    assert len(writers) == 1
    assert computers
    assert threading.current_thread() not in writers | computers


def test_saving_a_reshaped_map_says_that_the_recipe_is_not_enough():
    rig = Rig(as_recipe(SMALL, strait))
    rig.send("download", what="recipe")
    message = rig.wait_for(lambda message: "message" in message.get("layers", ()))
    assert "its recipe alone will not remake it" in message["layers"]["message"]["text"]
