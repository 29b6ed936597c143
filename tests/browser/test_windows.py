"""Small windows, and fingers."""

import numpy as np
import pytest

import playground as pg
from playground.app.state.choices import TOOLS
from tests.browser.driving import PHONE

# Those that lie off the window's side, or are cut off by their card.
CUT_OFF = """(app) => [...app.querySelectorAll("button, select, input")].filter((each) => {
    const box = each.getBoundingClientRect()
    const frame = (each.closest(".card, dialog") ?? app).getBoundingClientRect()
    const [left, right] = [Math.max(frame.left, 0), Math.min(frame.right, innerWidth)]
    const isShown = each.checkVisibility() && !each.closest(".labels, .skip")
    return isShown && (box.left < left - 1 || box.right > right + 1)
}).map((each) => each.ariaLabel ?? each.textContent)"""


@pytest.mark.parametrize(("width", "locale"), [(360, "en"), (360, "ja"), (768, "en"), (1000, "en")])
def test_every_control_can_be_reached_and_the_map_has_room(new_app, width, locale):
    app = new_app(width=width, height=800, locale=locale, **PHONE if width < 960 else {}).open()
    assert app.page.evaluate("innerWidth") == width
    assert app.plot("heightmap").bounding_box()["width"] > min(0.9 * width, 480)
    steps = [f".tools [value={name}]" for name in TOOLS]
    steps += ["[data-bind=comparing]", ".tabs [value=analyse]", ".tabs [value=explore]"]
    steps += [".ask [value=tune]", *[".drawer"] * (width < 960)]
    for step in (*steps, "[popovertarget=downloads]", "[data-opens=export]"):
        app.page.click(step)
        assert app.settle().page.locator(".app").evaluate(CUT_OFF) == [], step


def test_the_sidebar_opens_under_the_map(new_app):
    app = new_app(width=390, height=800, **PHONE).open()
    assert app.field("terrain.roughness").is_hidden()
    app.press("Parameters")
    app.type("terrain.roughness", "0.7")
    app.expect_value("terrain.roughness", 0.7)
    land = app.settle().plot("heightmap").bounding_box()
    assert land["y"] + land["height"] <= app.page.locator(".sidebar").bounding_box()["y"]


def test_a_phone_on_its_side_has_the_whole_map_beside_the_sidebar_and_the_tools(new_app):
    app = new_app(width=740, height=360, **PHONE).open()
    for step in (".drawer", ".tools [value=paint]", ".tools [value=edit]"):
        app.page.tap(step)
        assert app.settle().page.locator(".app").evaluate(CUT_OFF) == [], step
    land, sidebar = (
        each.bounding_box() for each in (app.plot("heightmap"), app.page.locator(".sidebar"))
    )
    assert sidebar["x"] + sidebar["width"] <= land["x"]
    assert 250 < land["height"] <= 360 - land["y"]


def test_fingers_pan_pinch_and_paint_and_a_pinch_paints_nothing(new_app):
    app = new_app(width=390, height=800, **PHONE).open()
    start, before = app.on_plot("heightmap", 500, 500), np.array(app.view("heightmap"))
    app.touch([start], [np.add(start, (60, 0))], steps=12)
    np.testing.assert_allclose(
        app.settle().on_plot("heightmap", 500, 500), np.add(start, (60, 0)), atol=12
    )

    app.use_tool("Paint")
    middle, apart = app.on_plot("heightmap", 400, 500), np.array([(-30, 0), (30, 0)])
    app.touch(middle + apart, middle + 2 * apart)
    assert np.ptp(app.settle().view("heightmap")[::2]) == pytest.approx(
        np.ptp(before[::2]) / 2, rel=0.02
    )
    np.testing.assert_allclose(app.on_plot("heightmap", 400, 500), middle, atol=2)
    assert app.recipe == pg.Recipe()

    app.touch([app.on_plot("heightmap", 290, 480)], [app.on_plot("heightmap", 480, 480)])
    app.until(lambda: app.recipe != pg.Recipe())
    assert (pg.generate(app.settle().recipe).tiles[7, 4:8] == 0).all()


def test_compared_maps_are_level_whatever_the_tool(app):
    app.press("Compare")
    for tool in ("Paint", "Profile"):
        app.use_tool(tool)
        live, pinned = (app.plot(name).bounding_box() for name in ("heightmap", "pinned"))
        assert [live["y"], live["height"]] == pytest.approx([pinned["y"], pinned["height"]], abs=1)


def test_a_list_shows_a_shadow_while_it_has_more_rows(app):
    app.press("Explore", "Metrics")
    table = app.settle().page.locator(".scroller.metrics")

    def shade():
        return 255 - app.pixels_of(table)[-3, 2:8].mean()

    assert shade() > 20
    table.evaluate("(each) => { each.scrollTop = each.scrollHeight }")
    assert shade() < 3
