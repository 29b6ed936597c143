"""What the page shows while a slider is held, and once it is let go."""

from contextlib import contextmanager

import pytest

import playground as pg
from tests.browser.driving import FEW_OBJECTS

# Each time that a frame comes: what the page then is.
RECORD = """(plots, describe) => {
    window.seen = []
    const record = () => seen.push([plots.dataset.detail, eval(describe)])
    new MutationObserver(record).observe(plots, { attributeFilter: ["data-detail"] })
}"""


@contextmanager
def recording(app, expression):
    seen = []
    app.page.locator(".plots").evaluate(RECORD, expression)
    yield seen
    seen += map(tuple, app.settle().page.evaluate("seen"))


def slide(app, first, last):
    app.drag(*(app.on_slider("terrain.roughness", at) for at in (first, last)))


def test_the_gullies_fade_in_over_a_sharp_picture(open_map):
    app = open_map(pg.Recipe(seed=7311))
    with recording(app, "plots.querySelector('.fading')?.height") as seen:
        app.type("terrain.roughness", "0.83")
    pixels = app.plot("heightmap").bounding_box()["height"]
    assert seen[-2:] == [("sharp", None), ("full", pytest.approx(pixels, abs=1))]
    assert not app.page.locator(".fading").count()


def test_an_analysis_is_dimmed_until_it_has_caught_up(app):
    app.press("Analyse")
    opacity = "getComputedStyle(plots.querySelector('[data-map=overlay]')).opacity < 1"
    with recording(app.settle(), opacity) as seen:
        slide(app, 0.5, 0.7)
    assert ("draft", True) in seen
    assert seen[-1] == ("full", False)
    fairness = pg.generate(app.recipe).standings.fairness
    assert app.page.inner_text(".headline") == f"Fairness {fairness:.2f}"


def test_the_3d_view_has_every_pixel_again_after_a_drag(open_map):
    app = open_map(FEW_OBJECTS)
    app.press("3D")
    before = app.settle().screenshot("heightmap")
    slide(app, 0.5, 1)
    assert abs(app.settle().screenshot("heightmap") - before).mean() > 0.5
    width, shown = app.page.locator("canvas.solid").evaluate("(it) => [it.width, it.clientWidth]")
    assert width == pytest.approx(shown, abs=1)
