"""Sliders in a real browser, beside a plain `pn.bind` app."""

from playwright.sync_api import sync_playwright

import playground as pg
from playground.recipe.links import to_fragment
from playground.recipe.model import parameters
from tests.benchmarks.gestures import DRAGS, SLIDER, delay, on_three_maps, rates_row, slide, watched
from tests.benchmarks.mouse import launch
from tests.benchmarks.timing import times_row
from tests.serving import running, serving

WOODED = pg.Recipe(forest={"radius": 1.65, "coverage": 1})
HEXES = pg.preset("hex-world").with_changes({"layout.columns": 80, "layout.rows": 52})


def run():
    pg.generate().picture()  # so that the server finds its kernels compiled
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with serving() as url:
            with watched(browser, url) as app:
                ours = delay(app)
            with watched(browser, url, to_fragment(WOODED)) as app:
                wooded = delay(app)
            drags = {path: on_three_maps(browser, url, slide, path).rate for path in DRAGS}
            hexes = on_three_maps(browser, url, slide, SLIDER, recipe=HEXES).rate
        with running("-m", "tests.benchmarks.plain_app") as url, watched(browser, url) as app:
            plain_delay, plain_rate = delay(app), slide(app, SLIDER).rate
    times_row("Slider to pixels, default map", ours, "`pn.bind`", plain_delay, "3×")
    job = f"Slider to pixels, {len(pg.generate(WOODED).trees):,} trees"
    times_row(job, wooded, "twice the default map's", 2 * ours, "1×")
    rate = drags.pop(SLIDER)
    rates_row("Frames in a drag of Roughness", rate, "`pn.bind`", plain_rate, "6×")
    for path, other in drags.items():
        rates_row(f"Of {parameters()[path].title}", other, "the aim", 30, "1×")
    rates_row("Of Roughness, on 80 × 52 hexes", hexes, "half the default map's", rate / 2, "1×")
