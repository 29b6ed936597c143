"""Keys, drags and strokes in a real browser, timed by what the page paints."""

import statistics
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

import playground as pg
from playground.recipe.links import to_fragment
from playground.recipe.model import parameters
from tests.benchmarks.mouse import glide
from tests.benchmarks.timing import row
from tests.browser.driving import App

SLIDER = "terrain.roughness"
# The part of each slider that is crossed. Past 0.6 the sea has covered nearly all.
DRAGS = {
    SLIDER: (0, 1),
    "water.sea_level": (0.1, 0.6),
    "smoothing.range": (0, 1),
    "forest.radius": (0, 1),
}
STEPS_A_SECOND = 60


@contextmanager
def watched(browser, url, fragment="", watch="(plot) => watchPaints(plot)"):
    app = App(browser, url)
    app.page.add_init_script(path=Path(__file__).with_name("paints.js"))
    app.page.goto(url + fragment)
    app.page.locator(".bk-Figure").first.wait_for()
    wait_for_rest(app)
    ours = app.plot("heightmap")
    (ours if ours.count() else app.page.locator(".bk-Figure").first).evaluate(watch)
    app.page.wait_for_timeout(1000)
    yield app
    app.context.close()


def wait_for_rest(app):
    if app.page.locator(".plots").count():
        app.settle().page.wait_for_timeout(300)
    else:
        app.page.wait_for_timeout(2000)


def delay(app):
    """Median seconds from a key on the slider to new pixels."""
    app.field(SLIDER).locator("[type=range]").focus()
    delays = []
    for _ in range(17):
        app.page.evaluate("paints.length = touches.length = 0")
        app.keyboard.press("ArrowRight")
        app.page.wait_for_timeout(300)
        wait_for_rest(app)
        delays.append(app.page.evaluate("paints[0][0] - touches[0]") / 1e3)
    return statistics.median(delays[2:])


class Timing(NamedTuple):
    rate: float
    """Frames a second."""
    sharp: float
    """Seconds from letting go to the first picture that has every pixel."""
    finished: float


def drag(app, points, seconds):
    app.mouse.move(*points[0])
    app.mouse.down()
    app.page.wait_for_timeout(1000)
    app.page.evaluate("paints.length = touches.length = 0")
    glide(points, seconds)
    app.page.wait_for_timeout(1000)
    wait_for_rest(app)
    paints, (release,) = app.page.evaluate("[paints, touches]")
    after = [(at - release) / 1e3 for at, detail in paints if at > release and detail != "draft"]
    rate = sum(at < release for at, _ in paints) / seconds
    return Timing(rate, min(after, default=0), max(after, default=0))


def slide(app, path):
    """One pass, so that no value comes from the cache."""
    member, (first, last) = parameters()[path], DRAGS[path]
    steps = (last - first) * np.ptp(member.slider_ends) / (member.hints.step or 1)
    return drag(app, [app.on_slider(path, at) for at in (first, last)], steps / STEPS_A_SECOND)


def slide_after(app, *buttons):
    """A drag of Roughness, with what these buttons open."""
    for button in buttons:
        app.press(button)
        wait_for_rest(app)
    return slide(app, SLIDER)


def slide_widget(app):
    """From the left end of one of Panel's sliders, which has a hundred steps."""
    x, y, width, height = app.page.locator(".noUi-target").first.bounding_box().values()
    return drag(app, [(x + at, y + height / 2) for at in (1, width - 1)], 100 / STEPS_A_SECOND)


def stroke(app):
    """To and fro over every second row of tiles."""
    app.use_tool("Paint")
    corners = [(x, y) for y in range(32, 1024, 256) for x, y in _turn(y)]
    return drag(app, [app.on_plot("heightmap", *corner) for corner in corners], 2.2)


def _turn(y):
    return (32, y), (992, y), (992, y + 128), (32, y + 128)


def on_three_maps(browser, url, gesture, *arguments, recipe=None):
    """The median of each figure."""
    figures = []
    for seed in range(3):
        link = to_fragment((recipe or pg.Recipe()).with_changes({"seed": seed}))
        with watched(browser, url, link) as app:
            figures.append(gesture(app, *arguments))
    return Timing(*np.median(figures, axis=0))


def rates_row(job, ours, peer, theirs, target):
    ratio = ours / theirs if theirs else np.inf
    row(job, f"{ours:.1f}/s", peer, f"{theirs:.1f}/s", ratio, target)
