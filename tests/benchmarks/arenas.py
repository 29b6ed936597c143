"""What an arena costs: as a whole world, in a drag, and as a pool of twenty."""

import tempfile
import time
from functools import partial

from playwright.sync_api import sync_playwright

import playground as pg
from playground.cli.commands import commands
from playground.core.cache import forget_stages
from playground.generators.arena import layout, pinning
from tests.benchmarks.gestures import drag, on_three_maps, rates_row
from tests.benchmarks.jobs import whole_map
from tests.benchmarks.mouse import launch
from tests.benchmarks.timing import race, times_row
from tests.serving import serving


def maps_of(recipe):
    forget_stages()
    pinning._features.cache_clear()
    layout.lay_out.cache_clear()
    for seed in range(50, 56):
        whole_map(recipe, seed)


def slide_openness(app):
    app.unfold("Arena")
    return drag(app, [app.on_slider("arena.openness", at) for at in (0.05, 0.95)], 1.5)


def run():
    recipes = pg.preset("ladder"), pg.preset("crossing"), pg.Recipe()
    ladder, crossing, default = (
        each / 6 for each in race(*(partial(maps_of, each) for each in recipes), rounds=3)
    )
    times_row("A ladder map", ladder, "The preset crossing", crossing, "0.5×")
    with tempfile.TemporaryDirectory() as folder:
        began, words = time.perf_counter(), f"export ladder --target data --out {folder} --pool 20"
        commands([*words.split(), "--skirmish.matches", "200"], result_action="return_value")
        times_row(
            "A pool of twenty", time.perf_counter() - began, "200 default maps", 200 * default, "1×"
        )
    with sync_playwright() as playwright, serving() as url:
        rate = on_three_maps(launch(playwright), url, slide_openness, recipe=recipes[0]).rate
        rates_row("Dragging Openness", rate, "The target", 15, "1×")
