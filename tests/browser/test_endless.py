"""Endless land in the browser."""

import numpy as np
import pytest

import playground as pg
from playground.recipe.links import to_fragment

ENDLESS = pg.preset("endless")


def assert_shows(app, recipe):
    box, shown = app.view("heightmap"), app.screenshot("heightmap")
    wanted = pg.Endless(recipe).picture(max(shown.shape), box=box)[..., :3]
    middles = (
        each[40:600, 40:600].reshape(28, 20, 28, 20, 3).mean(axis=(1, 3))
        for each in (shown, wanted)
    )
    assert abs(np.subtract(*middles)).mean() < 2


def test_it_pans_with_no_gaps_keeps_its_place_in_the_link_and_becomes_a_map(new_app):
    app = new_app().open(to_fragment(ENDLESS) + "&at=5032000,-31000,1200")
    left, top, right, bottom = app.view("heightmap")
    assert ((left + right) / 2, bottom - top) == pytest.approx((5_032_000, 1200))
    assert not app.field("towns.count").is_visible()
    app.page.evaluate("location.hash = location.hash.replace(/at=.*/, 'at=32000,-31000,1200')")
    app.until(lambda: app.view("heightmap")[0] < 32_000)
    app.settle()

    app.mouse.move(400, 200)
    app.mouse.down()
    app.mouse.move(750, 500, steps=4)
    assert (app.screenshot("heightmap")[5:250, 5:250] > 250).all(axis=2).mean() < 0.2
    app.mouse.up()
    app.type("water.rivers", "0.8")
    app.settle()
    assert_shows(app, app.recipe)

    view = app.view("heightmap")
    app.until(lambda: f"at={(view[0] + view[2]) / 2:.0f}"[:7] in app.page.url)
    app.page.reload()
    assert app.settle().view("heightmap") == pytest.approx(view, abs=0.2)
    app.press("Use this area")
    app.expect_value("endless.cut", True)
    assert (app.recipe.endless.x, app.recipe.endless.y) == pytest.approx(view[:2], abs=32)
    assert app.settle().field("towns.count").is_visible()
    app.press("Undo")
    app.expect_value("endless.cut", False)
    assert app.settle().view("heightmap") == pytest.approx(view, abs=0.2)


def test_a_pan_in_3d_brings_new_land(open_map):
    app = open_map(ENDLESS, 900, 600)
    before = np.array(app.view("heightmap"))
    app.press("3D")
    first = app.settle().screenshot("heightmap")
    app.keyboard.down("Shift")
    app.drag((330, 300), (600, 300), steps=2)
    app.keyboard.up("Shift")
    app.until(lambda: app.view("heightmap")[0] < before[0] - 3000)
    assert abs(app.settle().screenshot("heightmap") - first).mean() > 5
    assert np.ptp(app.view("heightmap")[::2]) == pytest.approx(np.ptp(before[::2]))

    app.page.evaluate("location.hash = location.hash.replace(/&at=.*|$/, '&at=9e7,-31000,700')")
    app.until(lambda: app.view("heightmap")[0] > 3e7)
    app.settle().page.wait_for_timeout(600)
    left, top, right, bottom = app.settle().view("heightmap")
    assert right < 2**25
    assert min(right - left, bottom - top) == pytest.approx(700, rel=0.01)
