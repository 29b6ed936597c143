"""Sliders and the brush in a real browser, beside a plain `pn.bind` app."""

import statistics
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

import playground as pg
from playground.recipe.links import to_fragment
from playground.recipe.model import parameters
from tests.benchmarks.mouse import glide, launch
from tests.benchmarks.timing import row, times_row
from tests.browser.driving import App
from tests.serving import running, serving

SLIDER = "terrain.roughness"
# The part of each slider that is crossed. Past 0.6 the sea has covered nearly all.
DRAGS = {
    SLIDER: (0, 1),
    "water.sea_level": (0.1, 0.6),
    "smoothing.range": (0, 1),
    "forest.radius": (0, 1),
}
STEPS_A_SECOND = 60
WOODED = pg.Recipe(forest={"radius": 1.65, "coverage": 1})
HEXES = pg.preset("hex-world").with_changes({"layout.columns": 80, "layout.rows": 52})


@contextmanager
def watched(browser, url, fragment=""):
    app = App(browser, url)
    app.page.add_init_script(path=Path(__file__).with_name("paints.js"))
    app.page.goto(url + fragment)
    app.page.locator(".bk-Figure").first.wait_for()
    wait_for_rest(app)
    ours = app.plot("heightmap")
    (ours if ours.count() else app.page.locator(".bk-Figure").first).evaluate(
        "(plot) => watchPaints(plot)"
    )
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
        delays.append(app.page.evaluate("paints[0] - touches[0]") / 1e3)
    return statistics.median(delays[2:])


def drag(app, points, seconds):
    """Frames a second along a path, and the seconds from letting go to the last of them."""
    app.mouse.move(*points[0])
    app.mouse.down()
    app.page.wait_for_timeout(1000)
    app.page.evaluate("paints.length = touches.length = 0")
    glide(points, seconds)
    app.mouse.move(*points[-1])
    app.mouse.up()
    app.page.wait_for_timeout(1000)
    wait_for_rest(app)
    paints, (release,) = app.page.evaluate("[paints, touches]")
    return sum(at < release for at in paints) / seconds, (paints[-1] - release) / 1e3


def slide(app, path):
    """One pass, so that no value comes from the cache."""
    member, (first, last) = parameters()[path], DRAGS[path]
    steps = (last - first) * np.ptp(member.slider_ends) / (member.hints.step or 1)
    return drag(app, [app.on_slider(path, at) for at in (first, last)], steps / STEPS_A_SECOND)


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
    return np.median(figures, axis=0)


def run():
    pg.generate().picture()  # so that the server finds its kernels compiled
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with serving() as url:
            with watched(browser, url) as app:
                ours = delay(app)
            with watched(browser, url, to_fragment(WOODED)) as app:
                wooded = delay(app)
            drags = {path: on_three_maps(browser, url, slide, path) for path in DRAGS}
            brush, _ = on_three_maps(browser, url, stroke)
            hexes, _ = on_three_maps(browser, url, slide, SLIDER, recipe=HEXES)
        with running("-m", "tests.benchmarks.plain_app") as url, watched(browser, url) as app:
            plain_delay, (plain_rate, _) = delay(app), slide(app, SLIDER)
    times_row("Slider to pixels, default map", ours, "`pn.bind`", plain_delay, "3×")
    job = f"Slider to pixels, {len(pg.generate(WOODED).trees):,} trees"
    times_row(job, wooded, "twice the default map's", 2 * ours, "1×")
    rate, release = drags.pop(SLIDER)
    rates_row("Frames in a drag of Roughness", rate, "`pn.bind`", plain_rate, "6×")
    for path, (other, _) in drags.items():
        rates_row(f"Of {parameters()[path].title}", other, "the aim", 30, "1×")
    rates_row("In a brush stroke", brush, "the aim", 30, "1×")
    rates_row("Of Roughness, on 80 × 52 hexes", hexes, "half the default map's", rate / 2, "1×")
    print(f"| Release to the full picture | {release * 1e3:.1f} ms | | | | |")


def rates_row(job, ours, peer, theirs, target):
    row(job, f"{ours:.1f}/s", peer, f"{theirs:.1f}/s", ours / theirs, target)
