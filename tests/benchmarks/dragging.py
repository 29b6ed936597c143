"""The drags that have most to draw, and the wait after one, beside the last release."""

import os
import statistics

from playwright.sync_api import sync_playwright

from tests.benchmarks.gestures import (
    on_three_maps,
    rates_row,
    slide_after,
    slide_widget,
    stroke,
    watched,
)
from tests.benchmarks.mouse import launch
from tests.benchmarks.released import RELEASE, TODAY, released
from tests.benchmarks.timing import times_row
from tests.serving import running

OPENED = {"3D": ["3D"], **{name: ["Analyse", name] for name in ("Starts", "Travel", "Sight")}}


def serving_from(folder, module, *arguments):
    """With the package in this folder, and today's benchmarks."""
    path = os.pathsep.join(map(str, (folder, TODAY)))
    return running("-P", "-m", module, *arguments, PYTHONPATH=path)


def in_app(browser, folder):
    with serving_from(folder, "playground", "--no-browser") as url:
        timings = {"plain": on_three_maps(browser, url, slide_after)}
        timings["brush"] = on_three_maps(browser, url, stroke)
        for name, buttons in OPENED.items():
            timings[name] = on_three_maps(browser, url, slide_after, *buttons)
    return timings


def in_dashboard(browser, folder):
    rates = []
    with serving_from(folder, "tests.benchmarks.dashboard") as url:
        for seed in range(3):
            with watched(browser, url, f"?seed={seed}", "watchFigures()") as app:
                rates.append(slide_widget(app).rate)
    return statistics.median(rates)


def run():
    with sync_playwright() as playwright:
        browser, folders = launch(playwright), (TODAY, released())
        new, old = (in_app(browser, folder) for folder in folders)
        parts, old_parts = (in_dashboard(browser, folder) for folder in folders)
    ours, theirs = new["plain"], old["plain"]
    times_row("Release to a sharp picture", ours.sharp, RELEASE, theirs.sharp, "2.5×")
    times_row("Release to the finished one", ours.finished, RELEASE, theirs.finished, "1.5×")
    rates_row("Frames in a drag of Roughness", ours.rate, RELEASE, theirs.rate, "1×")
    for name in OPENED:
        rates_row(f"With {name} open", new[name].rate, RELEASE, old[name].rate, "20/s")
    rates_row("In a brush stroke", new["brush"].rate, RELEASE, old["brush"].rate, "30/s")
    rates_row("In a dashboard of three plots", parts, RELEASE, old_parts, "10/s")
