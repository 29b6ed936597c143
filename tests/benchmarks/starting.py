"""From the command to a page at rest, beside the last release and an empty Panel app."""

import statistics
import tempfile
import time
from contextlib import chdir

from playwright.sync_api import sync_playwright

from tests.benchmarks.released import RELEASE, TODAY, released
from tests.benchmarks.timing import times_row
from tests.browser.driving import App, launch
from tests.serving import running, serving

DRAWN = "window.Bokeh?.documents?.[0]?.is_idle"
BEGUN = """window.Bokeh?.index?.roots.some((view) => view.shadow_el?.querySelector(".begun"))"""


def shown(app, is_ours):
    app.page.goto(app.url)
    app.page.wait_for_function(BEGUN if is_ours else DRAWN, polling=20)
    return time.perf_counter()


def start(browser, is_ours):
    """Seconds from the command to a picture, and for a second page on the running server."""
    began = time.perf_counter()
    with serving() if is_ours else running("-m", "tests.benchmarks.empty_app") as url:
        first = shown(app := App(browser, url), is_ours)
        app.context.close()
        time.sleep(1)
        app, again = App(browser, url), time.perf_counter()
        second = shown(app, is_ours)
        app.context.close()
    return first - began, second - again


def to_rest(browser, folder, **environment):
    """Seconds from the command to the land, and to a page at rest."""
    began = time.perf_counter()
    with chdir(folder), serving(PYTHONPATH=str(folder), **environment) as url:
        land = shown(app := App(browser, url), True)
        app.settle()
        rest = time.perf_counter()
        app.context.close()
    return land - began, rest - began


def first_run(browser, folder):
    with tempfile.TemporaryDirectory() as cache:
        return to_rest(browser, folder, NUMBA_CACHE_DIR=cache)


def run():
    with sync_playwright() as playwright:
        browser, folders = launch(playwright), (TODAY, released())
        rounds = [[to_rest(browser, folder)[1] for folder in folders] for _ in range(6)][1:]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        times_row("Warm start, to rest", ours, RELEASE, theirs, "1.6×")
        ours, theirs = (first_run(browser, folder) for folder in folders)
        times_row("Very first run, to the land", ours[0], RELEASE, theirs[0])
        times_row("Very first run, to rest", ours[1], RELEASE, theirs[1], "1.8×")

        rounds = [(*start(browser, True), *start(browser, False)) for _ in range(4)][1:]
        command, page, empty_command, empty_page = map(statistics.median, zip(*rounds, strict=True))
        times_row(
            "Warm start, command to picture", command, "1.5 empty apps", 1.5 * empty_command, "1×"
        )
        times_row("Another page on that server", page, "1.5 empty pages", 1.5 * empty_page, "1×")
