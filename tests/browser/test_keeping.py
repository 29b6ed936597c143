"""No work is lost: to a reload, an upload, undo or the browser's own housekeeping."""

import io

import numpy as np
import pytest
from PIL import Image

import playground as pg
from playground.recipe.links import to_fragment

WOULD_ASK = """() => {
    const event = new Event("beforeunload", {cancelable: true})
    dispatchEvent(event)
    return event.defaultPrevented
}"""
# While `held` is a list, what the page sends waits in it.
SLOW_LINE = """() => {
    const send = WebSocket.prototype.send
    WebSocket.prototype.send = function (data) {
      if (window.held) held.push(() => send.call(this, data))
      else send.call(this, data)
    }
    window.release = () => { const waiting = held; held = null; waiting.forEach((each) => each()) }
    window.mend = () => { WebSocket.prototype.send = send; window.held = null }
}"""
KEPT = """async ([name, method, ...values]) => {
    const done = (ask) => new Promise((resolve) => { ask.onsuccess = () => resolve(ask.result) })
    const base = await done(indexedDB.open("playground"))
    return done(base.transaction(name, "readwrite").objectStore(name)[method](...values))
}"""


@pytest.fixture
def slow_app(app):
    app.page.evaluate(SLOW_LINE)
    yield app
    app.page.evaluate("window.mend?.()")


def test_a_reload_asks_first_until_a_stroke_is_in_the_address(new_app):
    app, asked = new_app().open(), []
    app.page.evaluate(SLOW_LINE)
    app.press("Play")
    app.until(lambda: app.field("hour").locator("[type=text]").input_value() != "15")
    assert not any(app.page.evaluate(WOULD_ASK) for _ in range(20)), "looking is no work"
    app.press("Pause")
    app.use_tool("Paint")
    app.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    app.page.evaluate("held = []")
    app.drag(app.on_plot("heightmap", 800, 800), app.on_plot("heightmap", 950, 900))
    app.page.evaluate("location.reload()")
    assert app.until(lambda: asked) == ["beforeunload"]
    app.page.evaluate("release()")
    app.until(lambda: not app.page.evaluate(WOULD_ASK))
    app.page.reload()
    assert len(app.settle().recipe.painting.strokes) == len(asked) == 1


def test_an_upload_shows_and_is_guarded_until_it_is_in_the_address(slow_app):
    app, file = slow_app, io.BytesIO()
    Image.linear_gradient("L").save(file, "PNG")
    app.unfold("Forest")
    app.page.evaluate("held = []")
    picture = {"name": "woods.png", "mimeType": "image/png", "buffer": file.getvalue()}
    app.upload(picture, "Upload a picture")
    app.page.get_by_text("Opening woods.png").wait_for()
    assert app.page.evaluate(WOULD_ASK)
    app.page.evaluate("release()")
    app.until(lambda: not app.page.evaluate(WOULD_ASK))
    assert app.recipe.forest.mask
    assert app.page.locator(".working").is_hidden()


@pytest.fixture
def importing_app(slow_app, tmp_path):
    app = slow_app
    np.save(tmp_path / "land.npy", pg.diamond_square(65, seed=1))
    app.upload(tmp_path / "land.npy", "Open")
    app.until(app.page.get_by_role("button", name="Use this land").is_enabled)
    app.page.evaluate("held = []")
    app.press("Use this land")
    app.page.get_by_text("Importing the heightmap").wait_for()
    return app


def test_an_import_outlasts_an_edit_and_the_choice_of_another_file(importing_app, tmp_path):
    app = importing_app
    app.type("forest.radius", "9")
    app.upload(tmp_path / "land.npy", "Open")
    app.page.get_by_text("Opening land.npy").wait_for()
    app.page.evaluate("release()")
    app.page.locator("dialog.import").wait_for()
    app.keyboard.press("Escape")
    app.expect_value("terrain.method", "imported")
    assert app.settle().recipe.forest.radius == 9


def test_the_language_waits_for_an_import(importing_app):
    button = importing_app.page.get_by_role("button", name="Language")
    assert button.is_disabled()
    importing_app.page.evaluate("release()")
    importing_app.until(button.is_enabled)


def test_a_map_opened_during_an_import_keeps_its_own_land(importing_app):
    app = importing_app
    app.press("Reset")
    app.page.evaluate("release()")
    app.until(lambda: "another map was opened" in app.message)
    assert app.recipe == pg.Recipe()


def test_undo_takes_a_corner_of_an_unfinished_town_and_a_typed_value(app):
    box = app.field("seed").locator("input")
    box.fill("9")
    box.press("Enter")
    app.expect_value("seed", 9)
    box.press("Control+z")
    app.expect_value("seed", 4)
    app.until(lambda: box.input_value() == "4")
    box.press("Control+y")
    app.expect_value("seed", 9)

    app.use_tool("Edit")
    app.press("Draw")
    for corner in ((520, 330), (700, 330)):
        app.settle().mouse.click(*app.on_plot("heightmap", *corner))
    handles = app.settle().model("edit-handles", "model.data.x.length")
    assert app.page.evaluate(WOULD_ASK)
    app.keyboard.press("Control+z")
    assert app.settle().model("edit-handles", "model.data.x.length") == handles - 1
    assert app.recipe.seed == 9


def test_old_heightmaps_go_unless_a_favourite_or_a_recent_link_needs_them(new_app):
    def kept(*arguments):
        return app.page.evaluate(KEPT, arguments)

    app = new_app().open()
    now, day = app.page.evaluate("Date.now()"), 86_400_000
    uses = {f"recent{days}": now - days * day for days in range(0, 30, 5)}
    uses |= {"old": now - 40 * day, "starred": now - 50 * day}
    for key in (*uses, "undated"):
        kept("heightmaps", "put", "data", key)
    link = to_fragment(pg.Recipe()) + "&kept=starred"
    kept("favourites", "put", {"link": link, "lines": ["seed 4"], "at": 0}, link)
    app.page.evaluate(
        "(uses) => { localStorage.playgroundHeightmaps = JSON.stringify(uses) }", uses
    )
    app.page.reload()
    app.until(lambda: "old" not in kept("heightmaps", "getAllKeys"))
    app.settle()
    assert set(kept("heightmaps", "getAllKeys")) == {*uses, "undated"} - {"old"}


@pytest.mark.both_panels
def test_a_socket_that_opens_after_its_session_has_expired_fetches_nothing_from_outside(new_app):
    app = new_app()

    def hold(route):
        app.page.wait_for_timeout(12_000)
        route.continue_()

    app.page.route("**/bokeh.min.js*", hold)
    assert "trees" in app.open().text("tree-summary")
