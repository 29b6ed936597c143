"""Drags on the preset `planet`, beside the last release's own. `library` times the whole map."""

import statistics

from playwright.sync_api import sync_playwright

from tests.benchmarks.dragging import serving_from
from tests.benchmarks.gestures import SLIDER, drag, rates_row, slide, watched
from tests.benchmarks.mouse import launch
from tests.benchmarks.released import RELEASE, TODAY, released


def slide_inequality(app):
    app.unfold("Tiles")
    return drag(app, [app.on_slider("layout.inequality", at) for at in (0, 1)], 100 / 60)


def rate_on_planet(browser, folder, gesture, *arguments):
    rates = []
    with serving_from(folder, "playground", "planet", "--no-browser") as url:
        for seed in range(3):
            with watched(browser, url) as app:
                app.type("seed", str(seed))
                app.settle().page.wait_for_timeout(1000)
                rates.append(gesture(app, *arguments).rate)
    return statistics.median(rates)


def run():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for title, path in (("Roughness", SLIDER), ("Sea level", "water.sea_level")):
            new, old = (rate_on_planet(browser, each, slide, path) for each in (TODAY, released()))
            rates_row(f"Dragging {title} on a planet", new, RELEASE, old, "1×")
        rate = rate_on_planet(browser, TODAY, slide_inequality)
        rates_row("Dragging Unequal continents", rate, f"Sea level at {RELEASE}", old, "1×")
