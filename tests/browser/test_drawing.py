"""Features, drawn with the mouse and with the keyboard."""

import numpy as np
import pytest
from PIL import Image

import playground as pg
from playground.recipe.links import to_fragment
from tests.browser.driving import PHONE

BARE = pg.Recipe(
    terrain={"tile_size": 16}, towns={"count": 0}, ruins={"count": 0}, forest={"coverage": 0}
)


def draw(app, kind, *points):
    app.page.get_by_label("What to draw").select_option(kind)
    for point in points:
        app.settle().mouse.click(*app.on_plot("heightmap", *point))
    app.settle()


def test_a_plateau_and_a_short_ramp_are_drawn_marked_mended_and_kept_through_a_reroll(open_map):
    app = open_map(BARE)
    app.use_tool("Edit")
    draw(app, "plateau", (130, 570), (350, 570), (350, 820), (130, 820), (130, 570))
    app.type("selected.height", "50")
    draw(app, "ramp", (340, 700), (400, 700))
    assert "Make it at least" in app.text("notes")
    assert app.model("faults", "model.data.x") == pytest.approx([370], abs=6)

    app.press("Move")
    app.settle().mouse.move(*app.on_plot("heightmap", 400, 700))
    app.mouse.down()
    app.settle().mouse.move(*(to := app.on_plot("heightmap", 460, 700)))
    corners = app.page.locator(".drag-outline polyline").get_attribute("points").split()
    assert float(corners[1].split(",")[0]) + app.plot("heightmap").bounding_box()[
        "x"
    ] == pytest.approx(to[0], abs=2)
    app.mouse.up()
    assert (app.settle().text("notes"), app.model("faults", "model.data.x")) == ("", [])
    features = app.recipe.features
    app.keyboard.press("r")
    app.until(lambda: app.recipe.seed != BARE.seed)
    app.page.reload()
    assert app.settle().recipe.features == features


def test_a_double_click_acts_once_with_every_tool(open_map):
    def double_click(*point):
        # Far from the last click, or this would count as its second and third.
        app.page.locator(".land h2").click()
        app.mouse.dblclick(*app.on_plot("heightmap", *point))
        return app.settle().recipe

    app = open_map(BARE.with_changes({"props": [{"name": "gem", "most": 1}]}))
    app.use_tool("Edit")
    draw(app, "lake", (200, 200), (400, 200), (400, 400))
    assert len(double_click(200, 200).features) == 1
    assert app.page.locator(".sketching").is_hidden()
    draw(app, "road", (100, 300))
    assert [len(each.path) for each in double_click(600, 300).features] == [3, 2]
    app.press("Delete")
    # The road runs through the lake.
    assert len(double_click(370, 300).features) == 1

    app.use_tool("Paint")
    app.page.get_by_label("More paints").select_option("one:gem")
    assert len(double_click(700, 700).props[0].placed) == 1
    app.page.get_by_label("More paints").select_option("raise")
    assert len(double_click(700, 700).painting.heights) == 1


def test_a_finger_draws_a_shape_and_its_buttons_finish_or_cancel_it(new_app):
    def tap(*points):
        for point in points:
            app.page.touchscreen.tap(*app.settle().on_plot("heightmap", *point))
        app.settle()

    app = new_app(width=360, height=740, **PHONE).open(to_fragment(BARE))
    finish, cancel = app.page.locator(".sketching button").all()
    app.use_tool("Edit")
    draw(app, "lake")
    assert finish.is_hidden()
    tap((200, 500), (500, 500))
    assert finish.is_disabled()
    cancel.tap()
    tap((200, 600), (500, 600), (500, 900))
    finish.tap()
    (lake,) = app.settle().recipe.features
    np.testing.assert_allclose(
        np.multiply(lake.path, 64), [(200, 600), (500, 600), (500, 900)], atol=4
    )
    assert finish.is_hidden()


@pytest.mark.parametrize("width", [1440, 1200])
def test_the_map_stays_put_when_a_features_controls_appear(open_map, width):
    app = open_map(BARE, width=width)
    app.use_tool("Edit")
    before = app.plot("heightmap").bounding_box()
    draw(app, "ridge", (130, 570), (350, 570), (350, 570))
    assert app.field("selected.impassable").is_visible()
    assert app.plot("heightmap").bounding_box() == before


def test_the_keyboard_draws_moves_adds_deletes_and_undoes(open_map):
    def keys(text, count):
        """The road's points, once the address has caught up and there are so many."""
        for key in text.split():
            app.keyboard.press({"→": "Shift+ArrowRight", "↓": "Shift+ArrowDown"}.get(key, key))
            app.settle()
        app.until(lambda: [len(each.path) for each in app.recipe.features] == [count])
        return np.array(app.recipe.features[0].path)

    app = open_map(BARE)
    app.use_tool("Edit")
    app.page.get_by_label("What to draw").select_option("road")
    app.page.get_by_role("button", name="Generate").focus()
    drawn = keys("Tab Tab Enter → → → → Enter Enter", 2)
    step = (drawn[1, 0] - drawn[0, 0]) / 4
    assert drawn[0] == pytest.approx([8, 8], abs=0.01)
    app.page.get_by_role("button", name="Move", exact=True).press("Enter")
    app.settle().page.get_by_label("Map cursor").focus()
    ends = np.add(drawn, [(0, 0), (0, step)])
    assert keys("Enter ↓ Enter p Enter ↓ Enter", 3)[::2] == pytest.approx(ends, abs=0.01)
    assert keys("Delete", 2) == pytest.approx(ends, abs=0.01)
    keys("Control+z", 3)
    keys("Control+z Control+z n Enter →", 3)
    assert keys("Escape", 2) == pytest.approx(drawn)


def test_a_sketch_shows_through_the_map_follows_a_zoom_and_outlasts_a_reload(open_map, tmp_path):
    def darkening():
        return (plain - app.settle().colours_at("heightmap", spots)).max(axis=1)

    sketch = np.full((100, 100), 255, np.uint8)
    sketch[60:70, 30:40] = 0
    Image.fromarray(sketch).save(tmp_path / "sketch.png")
    (tmp_path / "notes.png").write_text("not a picture")
    app, spots = open_map(BARE), np.array([(360, 665), (460, 665)])
    app.use_tool("Edit")
    plain = app.colours_at("heightmap", spots)
    app.upload(tmp_path / "notes.png", "Sketch")
    app.until(lambda: "notes.png is not a picture" in app.message)
    app.page.locator(".message button").click()
    app.upload(tmp_path / "sketch.png", "Sketch")
    app.until(lambda: darkening()[0] > 50)
    app.page.reload()
    app.settle().mouse.move(*app.on_plot("heightmap", 400, 640))
    app.mouse.wheel(0, -150)
    app.mouse.move(0, 0)
    under, beside = darkening()
    assert under > 50 > 25 > beside
    app.use_tool("Edit")
    app.press("Remove sketch")
    assert darkening()[0] < 25


def test_escape_in_a_drag_spares_the_last_profile_and_an_unfinished_shape(open_map):
    def abandon_a_drag():
        app.mouse.move(*app.on_plot("heightmap", 300, 400))
        app.mouse.down()
        app.mouse.move(*app.on_plot("heightmap", 600, 500), steps=3)
        app.settle().keyboard.press("Escape")
        app.mouse.up()
        app.mouse.move(0, 0)
        app.settle()

    app = open_map(BARE)
    app.use_tool("Profile")
    app.drag(app.on_plot("heightmap", 100, 100), app.on_plot("heightmap", 500, 200))
    app.mouse.move(0, 0)
    first = app.settle().screenshot("profile")
    abandon_a_drag()
    assert (app.screenshot("profile") == first).all()
    app.use_tool("Edit")
    app.page.get_by_label("What to draw").select_option("road")
    app.settle().mouse.click(*app.on_plot("heightmap", 200, 200))
    app.use_tool("Pan")
    abandon_a_drag()
    app.use_tool("Edit")
    assert app.page.get_by_role("button", name="Finish").is_visible()


def test_escape_takes_back_a_stroke_that_is_under_way(open_map):
    app = open_map(BARE)
    before = app.screenshot("heightmap")
    app.use_tool("Paint")
    app.mouse.move(*app.on_plot("heightmap", 300, 300))
    app.mouse.down()
    app.mouse.move(*app.on_plot("heightmap", 600, 500), steps=3)
    app.until(lambda: app.recipe != BARE)
    app.keyboard.press("Escape")
    app.mouse.move(*app.on_plot("heightmap", 700, 700))
    app.mouse.up()
    app.use_tool("Pan")
    app.mouse.move(0, 0)
    app.until(lambda: app.recipe == BARE and (app.screenshot("heightmap") == before).all())
    assert app.page.get_by_label("Undo").is_disabled()
