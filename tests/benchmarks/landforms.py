"""What landforms cost: in a whole world, on a large map, and in a drag."""

from functools import partial

from playwright.sync_api import sync_playwright

import playground as pg
from playground.core.cache import forget_stages
from tests.benchmarks.gestures import drag, on_three_maps, rates_row
from tests.benchmarks.jobs import sized, whole_map
from tests.benchmarks.mouse import launch
from tests.benchmarks.timing import race, times_row
from tests.serving import serving

TEN = [
    {"kind": "volcano", "at": [4, 4]},
    {"kind": "crater", "at": [12, 3]},
    {"kind": "mesa", "at": [13, 9]},
    {"kind": "atoll", "at": [2, 13], "radius": 80},
    {"kind": "stamp", "at": [8, 13], "heights": pg.embed_heights(pg.diamond_square(257))},
    {"kind": "canyon"},
    {"kind": "escarpment", "path": [[10, 15], [15, 12]]},
    {"kind": "dunes", "where": ["height < 34"]},
    {"kind": "karst", "outline": [[0, 7], [5, 7], [5, 11], [0, 11]]},
    {"kind": "terraces", "where": ["40 < height < 60"]},
]
PLACED = [*TEN[:5], *({**each, "at": each["at"][::-1], "seed_offset": 1} for each in TEN[:5])]


def maps_of(recipe):
    forget_stages()
    for seed in range(50, 56):
        whole_map(recipe, seed)


def volcano_on(tiles):
    """Gives a job that makes one more volcano's layer, on land that is made already."""
    recipe, heights = sized(tiles, tiles), iter(range(40, 1000))

    def job():
        volcano = {"kind": "volcano", "height": next(heights)}
        return pg.generate(recipe.with_changes({"landforms": [volcano]})).pipeline.landforms.layers

    return job


def move(app):
    """The first landform, in a zigzag from the middle of the map."""
    app.use_tool("Edit")
    corners = (512, 512), (250, 300), (780, 420), (300, 760)
    return drag(app, [app.on_plot("heightmap", *corner) for corner in corners], 2.5)


def run():
    recipes = (pg.Recipe(landforms=each) for each in (PLACED, TEN, []))
    *formed, plain = race(*(partial(maps_of, each) for each in recipes), rounds=5)
    for name, time in zip(("ten placed landforms", "ten of all sorts"), formed, strict=True):
        times_row(f"The default map with {name}", time / 6, "With none", plain / 6, "0.8×")
    large, small = race(volcano_on(128), volcano_on(16))
    times_row("One volcano on 128² tiles", large, "On 16² tiles", small)
    with sync_playwright() as playwright, serving() as url:
        browser = launch(playwright)
        for name, others in (("alone", []), ("before nine others", TEN[1:])):
            recipe = pg.Recipe(landforms=[{"kind": "volcano"}, *others])
            rate = on_three_maps(browser, url, move, recipe=recipe).rate
            rates_row(f"Dragging a volcano, {name}", rate, "The target", 25, "1×")
