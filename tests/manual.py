"""`python -m tests.manual` remakes the manual's table and pictures from the real product."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from playground import METRICS, export, generate
from playground.recipe.links import to_fragment
from playground.recipe.model import parameters
from playground.recipe.presets import PRESETS, preset
from tests.browser.driving import App, launch
from tests.serving import serving

DOCS = Path(__file__).parent.parent / "docs"


def parameters_page():
    lines = [
        "# Parameters",
        "",
        "Generated from the recipe's fields by `python -m tests.manual`. N is an item's place in "
        "its list, from 0.",
        "",
        "| Path | Default | Unit | Takes | Meaning |",
        "|---|---|---|---|---|",
    ]
    for each in (
        each for whole in parameters().values() for each in (whole, *whole.item_members())
    ):
        path, default = each.path.replace(".0.", ".N."), each.default
        if each.hints.new_item:
            default = ", ".join(item.name for item in default) or "none"
        elif default is None:
            continue  # An override takes the dungeon's own fields.
        elif each.field.is_required() or default in ("", ()):
            default = "none"
        cells = f"`{path}`", default, each.hints.unit, each.allowed, each.description
        lines.append("| " + " | ".join(map(str, cells)) + " |")
    return "\n".join(lines) + "\n"


def metrics_page():
    lines = ["# Metrics", "", "Generated from `pg.METRICS` by `python -m tests.manual`.", ""]
    lines += ["| Name | Unit | Meaning |", "|---|---|---|"]
    lines += [f"| `{name}` | {each.unit} | {each.description} |" for name, each in METRICS.items()]
    for name in ("props.NAME", "biomes.NAME"):
        lines.append(f"| `{name}` | {METRICS[name].unit} | {METRICS[name].description} |")
    return "\n".join(lines) + "\n"


TABLES = {"parameters.md": parameters_page, "metrics.md": metrics_page}


def photograph_a_sweep(app):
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
    app.page.locator(".plots").screenshot(path=DOCS / "pictures" / "explore.jpg", quality=88)


def photograph_in_3d(app):
    app.press("3D")
    app.settle().mouse.move(700, 400)
    for name, hour, pan, orbit, steps in (
        ("dusk", "17", (0, -30), (0, -25), 1),
        ("near", "9", (-130, 20), (-150, -45), 4),
    ):
        app.type("hour", hour)
        app.keyboard.down("Shift")
        app.drag((700, 400), (700 + pan[0], 400 + pan[1]), steps=1)
        app.keyboard.up("Shift")
        app.drag((700, 400), (700 + orbit[0], 400 + orbit[1]), steps=1)
        for _ in range(steps):
            app.mouse.wheel(0, -200)
        app.page.wait_for_timeout(3000)
        app.settle().plot("heightmap").screenshot(
            path=DOCS / "pictures" / f"{name}.jpg", quality=88, style=".hint { opacity: 0 }"
        )


def draw_the_planet():
    world = generate(preset("planet"))
    views = np.vstack([world.picture(1280, view)[..., :3] for view in ("ground", "board")])
    Image.fromarray(views).save(DOCS / "pictures" / "planet.jpg", quality=88)


def photograph_the_crossing(app):
    app.use_tool("Edit")
    app.press("Move")
    app.settle().mouse.click(*app.on_plot("heightmap", 330, 141))
    app.mouse.move(0, 0)
    app.settle().page.screenshot(path=DOCS / "pictures" / "crossing.jpg", quality=88)


def photograph_the_mesas(app):
    app.press("3D")
    app.settle().drag((700, 400), (660, 330), steps=1)
    for _ in range(5):
        app.mouse.wheel(0, -200)
    app.page.wait_for_timeout(3000)
    app.settle().plot("heightmap").screenshot(
        path=DOCS / "pictures" / "mesas.jpg", quality=88, style=".hint { opacity: 0 }"
    )


def photograph_the_floors(app):
    app.page.get_by_label("Floor", exact=True).select_option(label="All floors")
    app.settle().page.locator(".floors").screenshot(
        path=DOCS / "pictures" / "floors.jpg", quality=88
    )


def photograph_a_playtest(app):
    app.press("Analyse", "Playtest")
    app.until(lambda: "1,000" in app.page.locator(".play .detail").inner_text())
    app.settle().page.locator(".plots").screenshot(
        path=DOCS / "pictures" / "playtest.jpg", quality=88
    )


def photograph_the_page(browser):
    with TemporaryDirectory() as folder:
        address = export(generate(preset("island")), "html", folder)[0].as_uri()
        viewer = App(browser, address, 1200, 720)
        viewer.page.goto(address)
        viewer.page.wait_for_selector(".flat img")
        viewer.page.get_by_label("3D", exact=True).check()
        viewer.mouse.move(600, 400)
        viewer.mouse.wheel(0, -200)
        viewer.page.wait_for_timeout(3000)
        viewer.page.screenshot(path=DOCS / "pictures" / "page.jpg", quality=88)


def draw_a_handout():
    world = generate(preset("descent"))
    png = world.dungeons[0].floors[4].handout(world.recipe.name).png(1400)
    Image.open(io.BytesIO(png)).convert("RGB").save(DOCS / "pictures" / "plan.jpg", quality=88)


def take_screenshots():
    with serving() as url, sync_playwright() as playwright:
        browser = launch(playwright)
        for scheme in ("light", "dark"):
            app = App(browser, url, color_scheme=scheme).open()
            app.page.wait_for_timeout(3000)
            app.page.screenshot(path=DOCS / "pictures" / f"{scheme}.jpg", quality=90)
        photograph_in_3d(app)
        app.press("Presets")
        app.until(lambda: app.page.locator(".wall img[src]").count() == len(PRESETS))
        app.settle().page.locator(".wall").screenshot(
            path=DOCS / "pictures" / "presets.jpg", quality=88
        )
        app = App(browser, url).open(to_fragment(preset("duel").with_changes({"players.count": 4})))
        app.press("Analyse")
        for analysis in ("Starts", "Supply"):
            app.press(analysis)
            app.settle().page.locator(".plots").screenshot(
                path=DOCS / "pictures" / f"{analysis.lower()}.jpg", quality=88
            )
        photograph_the_page(browser)
        photograph_a_playtest(App(browser, url).open())
        photograph_the_crossing(App(browser, url).open(to_fragment(preset("crossing"))))
        photograph_the_mesas(App(browser, url, width=1800).open(to_fragment(preset("badlands"))))
        photograph_a_sweep(App(browser, url).open())
        photograph_the_floors(App(browser, url).open(to_fragment(preset("descent"))))


if __name__ == "__main__":
    for name, make in TABLES.items():
        (DOCS / name).write_text(make(), "utf-8")
    draw_the_planet()
    draw_a_handout()
    take_screenshots()
