"""Drags on the preset `planet`, beside the last release's own. `library` times the whole map."""

from functools import partial

import numpy as np
from playwright.sync_api import sync_playwright

from tests.benchmarks.dragging import serving_from
from tests.benchmarks.gestures import SLIDER, drag, rates_row, slide, watched
from tests.benchmarks.mouse import launch
from tests.benchmarks.released import RELEASE, TODAY, released


def slide_inequality(app):
    app.unfold("Tiles")
    return drag(app, [app.on_slider("layout.inequality", at) for at in (0, 1)], 100 / 60)


def rate_of(browser, url, seed, gesture):
    with watched(browser, url) as app:
        app.type("seed", str(seed))
        app.settle().page.wait_for_timeout(1000)
        return gesture(app).rate


def run():
    serve = "playground", "planet", "--no-browser"
    with (
        sync_playwright() as playwright,
        serving_from(TODAY, *serve) as new,
        serving_from(released(), *serve) as old,
    ):
        browser = launch(playwright)
        roughness, sea = (partial(slide, path=path) for path in (SLIDER, "water.sea_level"))
        drags = (new, roughness), (old, roughness), (new, sea), (old, sea), (new, slide_inequality)
        # In turn, so that a slow spell of the machine falls on all alike.
        rates = np.median(
            [[rate_of(browser, url, seed, each) for url, each in drags] for seed in range(5)],
            axis=0,
        )
    rates_row("Dragging Roughness on a planet", rates[0], RELEASE, rates[1], "1×")
    rates_row("Dragging Sea level on a planet", rates[2], RELEASE, rates[3], "1×")
    rates_row("Dragging Unequal continents", rates[4], f"Roughness at {RELEASE}", rates[1], "")
