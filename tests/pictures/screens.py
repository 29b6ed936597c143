"""Screenshots of the app and of a dashboard."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from playground import generate
from playground.recipe.presets.catalogue import PRESETS, preset
from tests.browser.driving import PHONE
from tests.pictures.files import PICTURES, ROOT, first_example
from tests.serving import answers, panel_serving, serving


def photograph_the_first_screen(studio):
    for scheme in ("light", "dark"):
        app = studio.show(color_scheme=scheme)
        app.page.wait_for_timeout(3000)
        app.page.screenshot(path=PICTURES / f"{scheme}.jpg", quality=90)


def photograph_the_presets(studio):
    app = studio.show("default", 1440, 2600, color_scheme="dark")
    app.press("Presets")
    gallery = app.page.locator("dialog.presets")
    gallery.locator("img[src]").nth(len(PRESETS) - 1).wait_for()
    gallery.screenshot(path=PICTURES / "presets.jpg", quality=85)


def photograph_the_analyses(studio):
    app = studio.show(preset("duel").with_changes({"players.count": 4}))
    app.press("Analyse")
    for analysis in ("Starts", "Supply"):
        app.press(analysis)
        path = PICTURES / f"{analysis.lower()}.jpg"
        app.settle().page.locator(".plots").screenshot(path=path, quality=88)


def photograph_a_sweep(studio):
    app = studio.show()
    app.press("Explore", "Sweep")
    app.page.locator("[name=sweep] [name=count]").fill("60")
    app.page.get_by_label("Also vary").select_option("erosion.strength")
    app.page.get_by_label("First metric").select_option("terrain.flat_share")
    app.page.get_by_label("Second metric").select_option("terrain.river_length")
    app.press("Run the sweep")
    app.until(lambda: app.page.locator(".found .tile").count() == 24)
    box = app.plot("sweep").bounding_box()
    app.drag((box["x"] + 220, box["y"] + 80), (box["x"] + 330, box["y"] + 80))
    app.page.wait_for_timeout(4000)
    app.page.locator(".plots").screenshot(path=PICTURES / "explore.jpg", quality=88)


def photograph_endless_land(studio):
    app = studio.show("endless", place="&at=32400,-31150,1900")
    app.page.screenshot(path=PICTURES / "endless-app.jpg", quality=88)


def photograph_a_plugin(studio):
    with TemporaryDirectory() as folder:
        (plugin := Path(folder, "ripples.py")).write_text(first_example("plugins"))
        with serving("--plugin", plugin) as url:
            app = studio.page(url).open()
            app.unfold("Landforms")
            app.field("landforms").locator("select.add").select_option("ripples")
            app.type("landforms.0.size", "4")
            app.field("landforms.0.erosion").scroll_into_view_if_needed()
            app.settle().page.screenshot(path=PICTURES / "plugin.jpg", quality=88)


def photograph_the_crossing(studio):
    app = studio.show("crossing")
    app.use_tool("Edit")
    app.press("Move")
    app.settle().mouse.click(*app.on_plot("heightmap", 330, 141))
    app.mouse.move(0, 0)
    app.settle().page.screenshot(path=PICTURES / "crossing.jpg", quality=88)


def photograph_the_floors(studio):
    app = studio.show("descent")
    app.page.get_by_label("Floor", exact=True).select_option(label="All floors")
    app.settle().page.locator(".floors").screenshot(path=PICTURES / "floors.jpg", quality=88)


def photograph_a_playtest(studio):
    app = studio.show()
    app.press("Analyse", "Playtest")
    app.until(lambda: "100 matches" in app.page.locator(".play .detail").inner_text())
    app.settle().page.locator(".plots").screenshot(path=PICTURES / "playtest.jpg", quality=88)


def photograph_the_teams(studio):
    app = studio.show("three-v-three")
    app.press("Analyse", "Starts")
    app.settle().page.locator(".plots").screenshot(path=PICTURES / "teams.jpg", quality=88)


def photograph_the_first_map(studio):
    """By the steps in first-map.md."""
    app = studio.show()
    app.press("Presets", "island")
    app.until(lambda: app.recipe == preset("island"))
    width = app.settle().recipe.extent[0]

    def at(*points):
        return [app.on_plot("heightmap", x * width, y * width) for x, y in points]

    app.use_tool("Paint")
    app.drag(*at((0.6, 0.35), (0.66, 0.45)))
    app.use_tool("Edit")
    app.page.get_by_label("What to draw").select_option("road")
    for point in at((0.24, 0.7), (0.27, 0.55), (0.36, 0.48), (0.46, 0.5), (0.46, 0.5)):
        app.settle().mouse.click(*point)
    app.until(lambda: app.recipe.features)
    app.mouse.move(0, 0)
    app.settle().page.screenshot(path=PICTURES / "first-map.jpg", quality=88)


def photograph_the_phones(studio):
    screens = []
    for locale, buttons in (("en", []), ("ja", [".drawer"]), ("zh", [".tabs [value=analyse]"])):
        app = studio.show("default", 390, 760, locale=locale, device_scale_factor=1.25, **PHONE)
        for button in buttons:
            app.page.tap(button)
        app.page.wait_for_timeout(1000)
        screens.append(np.pad(app.settle().screenshot(), ((0,), (12,), (0,)), constant_values=200))
    Image.fromarray(np.hstack(screens).astype(np.uint8)).save(PICTURES / "phones.jpg", quality=88)


def photograph_a_search(studio):
    app = studio.show()
    app.type("terrain.roughness", "0.6")
    app.page.get_by_label("Find a parameter").fill("rough")
    box = app.settle().page.locator(".sidebar").bounding_box()
    app.page.screenshot(path=PICTURES / "parameters.jpg", quality=88, clip=box | {"height": 250})


def photograph_an_import(studio):
    app = studio.show()
    with TemporaryDirectory() as folder:
        land = generate(preset("lake-country")).heights
        levels = ((land - land.min()) / np.ptp(land) * 65535).astype(np.uint16)
        Image.fromarray(levels).save(path := Path(folder, "land.png"))
        app.upload(path, "Open")
        app.until(app.page.get_by_role("button", name="Use this land").is_enabled)
    app.page.locator(".import").screenshot(path=PICTURES / "import.jpg", quality=88)


def photograph_the_dashboard(studio):
    with panel_serving(ROOT / "notebooks" / "dashboard.py") as url:
        app = studio.page(url, 1600, 560)
        app.until(lambda: answers(url + "liveness"))
        app.page.goto(url + "dashboard")
        app.page.locator(".bk-Figure").nth(2).wait_for()
        app.page.wait_for_timeout(3000)
        app.page.screenshot(path=PICTURES / "dashboard.jpg", quality=88)
