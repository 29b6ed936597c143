"""`python -m tests.pictures` remakes the manual's pictures from the real product."""

import io
import re
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw, ImageOps
from playwright.sync_api import sync_playwright

from playground import Endless, diamond_square, embed_heights, export, generate, poisson_disk
from playground.core.images import ramp
from playground.explore.galleries import contact_sheet
from playground.explore.searching import search
from playground.landforms.kinds import KINDS
from playground.recipe.links import to_fragment
from playground.recipe.presets.catalogue import PRESETS, preset
from playground.recipe.presets.landforms import LANDFORMS
from tests import art
from tests.browser.driving import PHONE, App, launch
from tests.browser.test_on_foot import before_entrance
from tests.serving import answers, panel_serving, serving

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs" / "pictures"
NO_CONTROLS = ".hint, .stand, .on-foot-controls { opacity: 0 }"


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
    app.page.locator(".plots").screenshot(path=PICTURES / "explore.jpg", quality=88)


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
            path=PICTURES / f"{name}.jpg", quality=88, style=NO_CONTROLS
        )


# Each one's preset, and the walker's x, y, heading and tilt.
STANCES = (
    ("default", "640,466,290,0"),
    ("default", "452,497,200,2"),
    ("canyon", "554,500,211,-6"),
    ("default", "818,494,170,6"),
)


def _seen_on_foot(app):
    app.page.wait_for_timeout(1500)
    app.at_rest()
    style = NO_CONTROLS + ".labels { opacity: 0 }"
    return Image.open(io.BytesIO(app.page.locator("canvas.solid").screenshot(style=style)))


def photograph_on_foot(browser, url):
    sheet = Image.new("RGB", (1600, 1000))
    for number, (name, stance) in enumerate(STANCES):
        app = App(browser, url, 2000, 900).open(f"{to_fragment(preset(name))}&foot={stance}")
        sheet.paste(
            ImageOps.fit(_seen_on_foot(app), (800, 500)), (number % 2 * 800, number // 2 * 500)
        )
        app.context.close()
    sheet.save(PICTURES / "on-foot.jpg", quality=88)
    world = generate(preset("default"))
    x, y, heading = before_entrance(world, 0)
    app = App(browser, url, 2000, 900).open(f"{to_fragment(world.recipe)}&foot={x},{y},{heading},0")
    app.at_rest()
    app.hold("w", until=lambda: "Floor" in app.page.inner_text(".on-foot-controls output"))
    ImageOps.fit(_seen_on_foot(app), (1100, 560)).convert("RGB").save(
        PICTURES / "underground.jpg", quality=88
    )
    app.context.close()


def draw_the_planet():
    world = generate(preset("planet"))
    halves = np.hstack([world.picture(640, view)[..., :3] for view in ("plates", "board")])
    views = np.vstack([world.picture(1280)[..., :3], halves])
    Image.fromarray(views).save(PICTURES / "planet.jpg", quality=88)


def draw_endless_land():
    land = Endless()
    middle = np.tile((32_330, -31_400), 2)
    views = [
        land.picture(640, box=middle + width / 2 * np.array([-1, -1, 1, 1]))[..., :3]
        for width in (100_000, 14_000, 1_500, 200)
    ]
    sheet = np.vstack([np.hstack(views[:2]), np.hstack(views[2:])])
    Image.fromarray(sheet).save(PICTURES / "endless.jpg", quality=86)


def draw_the_examples():
    """The worlds that the first examples of two pages make."""
    for page, layer in (("biomes", "tin"), ("relations", "shrine")):
        text, made = (ROOT / "docs" / f"{page}.md").read_text("utf-8"), {}
        with TemporaryDirectory() as folder, chdir(folder):
            exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], made)
        world = made["world"]
        middle = np.tile(world.props[layer][0].clip((260, 130), (764, 894)), 2)
        near = world.picture(1100, box=middle + np.array([-260, -130, 260, 130]))
        Image.fromarray(near[..., :3]).save(PICTURES / f"{page}.jpg", quality=86)


def draw_the_landforms():
    plain = {"seed": 3, "layout.weights": {"lowland": 9, "mountain": 1}, "forest.coverage": 0.12}
    land = preset("default").with_changes(plain | {"towns.count": 0, "ruins.count": 0})
    own = {"stamp": {"heights": embed_heights(diamond_square(129, seed=2)), "angle": 25}}
    kinds = [name for name in KINDS if name not in ("level", "mask")]
    sheet = Image.new("RGB", (4 * 320, 3 * 320))
    for number, kind in enumerate(kinds):
        world = generate(land.with_changes({"landforms": [{"kind": kind, **own.get(kind, {})}]}))
        picture = Image.fromarray(world.picture(320, box=(192, 192, 832, 832)))
        ImageDraw.Draw(picture).text(
            (8, 6), kind, "white", font_size=16, stroke_width=2, stroke_fill="black"
        )
        sheet.paste(picture, (number % 4 * 320, number // 4 * 320))
    sheet.save(PICTURES / "landform-kinds.jpg", quality=88)


def photograph_the_landform_presets(browser, url):
    sheet = Image.new("RGB", (len(LANDFORMS) * 360, 360 + 270), "white")
    for number, name in enumerate(LANDFORMS):
        above = Image.fromarray(generate(preset(name)).picture(720))
        sheet.paste(ImageOps.fit(above, (356, 356)), (number * 360, 0))
        app = App(browser, url).open(to_fragment(preset(name)))
        app.press("Names", "3D")
        app.settle().page.wait_for_timeout(2000)
        solid = app.settle().plot("heightmap").screenshot(style=NO_CONTROLS)
        sheet.paste(ImageOps.fit(Image.open(io.BytesIO(solid)), (356, 270)), (number * 360, 360))
        app.context.close()
    sheet.save(PICTURES / "landform-presets.jpg", quality=88)


def photograph_endless_land(browser, url):
    app = App(browser, url).open(to_fragment(preset("endless")) + "&at=32400,-31150,1900")
    app.page.screenshot(path=PICTURES / "endless-app.jpg", quality=88)
    app.context.close()


def photograph_a_plugin(browser):
    """The first example of its page."""
    source = re.search(
        "```python(.*?)```", (ROOT / "docs/plugins.md").read_text("utf-8"), re.DOTALL
    )
    with TemporaryDirectory() as folder:
        (plugin := Path(folder, "ripples.py")).write_text(source[1])
        with serving("--plugin", plugin) as url:
            app = App(browser, url).open()
            app.unfold("Landforms")
            app.field("landforms").locator("select.add").select_option("ripples")
            app.type("landforms.0.size", "4")
            app.field("landforms.0.erosion").scroll_into_view_if_needed()
            app.settle().page.screenshot(path=PICTURES / "plugin.jpg", quality=88)


def photograph_the_crossing(app):
    app.use_tool("Edit")
    app.press("Move")
    app.settle().mouse.click(*app.on_plot("heightmap", 330, 141))
    app.mouse.move(0, 0)
    app.settle().page.screenshot(path=PICTURES / "crossing.jpg", quality=88)


def draw_a_pool():
    seeds = search(preset("ladder"), "players.connected == 1", 20, unlike=0.5)["seed"].tolist()
    sheet = contact_sheet(preset("ladder"), [{"seed": seed} for seed in seeds], "map", 5, 320)
    Image.fromarray(sheet.picture).convert("RGB").save(PICTURES / "ladder-pool.jpg", quality=85)


def photograph_the_mesas(app):
    app.press("3D")
    app.settle().drag((700, 400), (660, 330), steps=1)
    for _ in range(5):
        app.mouse.wheel(0, -200)
    app.page.wait_for_timeout(3000)
    app.settle().plot("heightmap").screenshot(
        path=PICTURES / "mesas.jpg", quality=88, style=NO_CONTROLS
    )


def photograph_the_floors(app):
    app.page.get_by_label("Floor", exact=True).select_option(label="All floors")
    app.settle().page.locator(".floors").screenshot(path=PICTURES / "floors.jpg", quality=88)


def photograph_a_playtest(app):
    app.press("Analyse", "Playtest")
    app.until(lambda: "100 matches" in app.page.locator(".play .detail").inner_text())
    app.settle().page.locator(".plots").screenshot(path=PICTURES / "playtest.jpg", quality=88)


def photograph_the_teams(app):
    app.press("Analyse", "Starts")
    app.settle().page.locator(".plots").screenshot(path=PICTURES / "teams.jpg", quality=88)


def draw_the_symmetries():
    three, teams = (generate(preset(name)) for name in ("three-way", "three-v-three"))
    pictures = three.picture(560), teams.picture(770)
    gap = np.full((560, 12, 4), 255, np.uint8)
    sheet = Image.fromarray(np.hstack([pictures[0], gap, pictures[1]]))
    sheet.convert("RGB").save(PICTURES / "symmetry.jpg", quality=88)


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
        viewer.page.screenshot(path=PICTURES / "page.jpg", quality=88)


def draw_a_handout():
    world = generate(preset("descent"))
    png = world.dungeons[0].floors[4].handout(world.recipe.name).png(1400)
    Image.open(io.BytesIO(png)).convert("RGB").save(PICTURES / "plan.jpg", quality=88)


def photograph_the_first_map(app):
    """By the steps in first-map.md."""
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


def photograph_the_phones(browser, url):
    screens = []
    for locale, buttons in (("en", []), ("ja", [".drawer"]), ("zh", [".tabs [value=analyse]"])):
        app = App(browser, url, 390, 760, locale=locale, device_scale_factor=1.25, **PHONE)
        app.open()
        for button in buttons:
            app.page.tap(button)
        app.page.wait_for_timeout(1000)
        screens.append(np.pad(app.settle().screenshot(), ((0,), (12,), (0,)), constant_values=200))
    Image.fromarray(np.hstack(screens).astype(np.uint8)).save(PICTURES / "phones.jpg", quality=88)


def photograph_a_search(app):
    app.type("terrain.roughness", "0.6")
    app.page.get_by_label("Find a parameter").fill("rough")
    box = app.settle().page.locator(".sidebar").bounding_box()
    app.page.screenshot(path=PICTURES / "parameters.jpg", quality=88, clip=box | {"height": 250})


def photograph_an_import(app):
    with TemporaryDirectory() as folder:
        land = generate(preset("lake-country")).heights
        levels = ((land - land.min()) / np.ptp(land) * 65535).astype(np.uint16)
        Image.fromarray(levels).save(path := Path(folder, "land.png"))
        app.upload(path, "Open")
        app.until(app.page.get_by_role("button", name="Use this land").is_enabled)
    app.page.locator(".import").screenshot(path=PICTURES / "import.jpg", quality=88)


def photograph_the_dashboard(browser):
    with panel_serving(ROOT / "notebooks" / "dashboard.py") as url:
        app = App(browser, url, 1600, 560)
        app.until(lambda: answers(url + "liveness"))
        app.page.goto(url + "dashboard")
        app.page.locator(".bk-Figure").nth(2).wait_for()
        app.page.wait_for_timeout(3000)
        app.page.screenshot(path=PICTURES / "dashboard.jpg", quality=88)


def draw_the_views():
    world, views = generate(preset("island")), ("ground", "elevation", "contours", "moisture")
    strip = np.hstack([world.picture(360, view)[..., :3] for view in views])
    Image.fromarray(strip).save(PICTURES / "views.jpg", quality=88)


# For each stage of how-it-works.md: the changes that turn it off, and how to draw it.
STAGES = {
    "tiles": ({}, {"view": "tiles", "grid": True, "legend": True}),
    "relief": ({"terrain.amplitude": 0}, {"view": "elevation"}),
    "erosion": ({"erosion.strength": 0}, {"view": "elevation"}),
    "smoothing": ({"smoothing.range": 0, "erosion.coasts": 0}, {"view": "elevation"}),
    "features": ({"features": []}, {"view": "elevation"}),
    "water": ({"water.rivers": 0, "water.lakes": 0}, {"view": "elevation"}),
    "biomes": ({}, {}),
    "towns": ({"towns.count": 0, "ruins.count": 0}, {}),
    "woods": ({"forest.coverage": 0, "props": []}, {}),
    "detail": ({"terrain.tile_size": 16}, {}),
    "starts": ({}, {"overlay": "starts"}),
}
STAGE_WIDTH, PAPER = 768, "#f3ecdc"


def save_stage(name, *panels):
    """Side by side, each in the middle of an equal share of the width."""
    sheet = Image.new("RGB", (STAGE_WIDTH, max(each.height for each in panels)), PAPER)
    share = STAGE_WIDTH / len(panels)
    for place, panel in enumerate(panels):
        corner = round((place + 0.5) * share - panel.width / 2), (sheet.height - panel.height) // 2
        sheet.paste(panel, corner, panel.convert("RGBA"))
    sheet.save(PICTURES / f"stage-{name}.jpg", quality=85, subsampling=0, optimize=True)


def draw_the_stages():
    """Of the recipe in the page's own example, so that the two cannot differ."""
    page = (PICTURES.parent / "how-it-works.md").read_text("utf-8")
    exec(page.split("```python\n")[1].split("```")[0], example := {})
    recipe, floor = example["recipe"], example["world"].dungeons[0]
    for name, (turned_off, options) in reversed(STAGES.items()):
        world = generate(recipe)
        save_stage(name, Image.fromarray(world.picture(STAGE_WIDTH, **options)))
        if name == "biomes":
            views = (world.picture(252, view) for view in ("temperature", "moisture", "biome"))
            save_stage("climate", *map(Image.fromarray, views))
        recipe = recipe.with_changes(turned_off)
    plan = Image.open(io.BytesIO(floor.handout().png(STAGE_WIDTH // 2)))
    save_stage("dungeon", Image.fromarray(floor.picture(360)), plan)


def draw_the_doublings():
    grids = [diamond_square(size, seed=1) for size in (3, 5, 9, 17, 129)]
    colours = "#245c96", "#6eb4d2", "#93ba6e", "#a58d6b", "#ffffff"
    stops = np.quantile(grids[-1], (0, 0.3, 0.32, 0.8, 1))
    squares = (Image.fromarray(ramp(colours, each, stops)) for each in grids)
    save_stage("doublings", *(each.resize((148, 148), Image.NEAREST) for each in squares))


def draw_random_and_even_points():
    size, panels = (378, 200), []
    even = poisson_disk(*size, 14, seed=1)
    for points in (np.random.default_rng(1).uniform(0, size, even.shape), even):
        # Drawn large and then shrunk, which smooths their edges.
        panel = Image.new("RGB", (4 * size[0], 4 * size[1]), "#dfe8c4")
        for x, y in points:
            ImageDraw.Draw(panel).circle((4 * x, 4 * y), 14, "#2f6b3c")
        panels.append(panel.reduce(4))
    save_stage("points", *panels)


def draw_own_art():
    def cottage(colour):
        glb, tilt = art.Glb(), [0.383, 0, 0, 0.924]
        glb.root(mesh=glb.cube((0.8, 0.7, 0.5)), scale=[3, 2, 2])
        glb.root(mesh=glb.cube(colour), translation=[0, 1, 0], rotation=tilt, scale=[3.2, 1.6, 1.6])
        glb.root(mesh=glb.cube((0.3, 0.1, 0.05)), translation=[0.9, 2, 0.4], scale=[0.4, 1, 0.4])
        return bytes(glb)

    def blossom(colour):
        glb, dice = art.Glb(), np.random.default_rng(1)
        glb.root(mesh=glb.cube((0.1, 0.05, 0.02)), scale=[0.3, 5, 0.3])
        for at, turn in zip(
            dice.normal((0, 2.5, 0), 0.7, (40, 3)), dice.normal(size=(40, 4)), strict=True
        ):
            glb.root(mesh=glb.cube(colour), translation=at.tolist(), rotation=turn.tolist())
        return bytes(glb)

    y, x = np.mgrid[:256, :256]
    is_joint = ((x + y // 32 % 2 * 32) % 64 < 4) | (y % 32 < 4)
    paving = art.png(np.where(is_joint[..., None], (110, 104, 92), (178, 168, 150)))
    own = {
        "art.house": art.model(cottage((0.06, 0.14, 0.35)), cottage((0.05, 0.3, 0.27))),
        "art.textures.size": 8,
        "biomes.9.texture": art.texture(paving),
        "species": [
            {"name": "oak", "model": art.model(*map(blossom, [(0.9, 0.35, 0.5), (0.9, 0.7, 0.7)]))}
        ],
    }
    world = generate(preset("default").with_changes(own))
    x, y = world.houses[5]
    picture = world.picture(1200, box=(x - 80, y - 75, x + 70, y + 5))
    Image.fromarray(picture[..., :3]).save(PICTURES / "art.jpg", quality=88)


def take_pictures():
    draw_the_stages()
    draw_the_doublings()
    draw_random_and_even_points()
    draw_the_planet()
    draw_own_art()
    draw_endless_land()
    draw_the_examples()
    draw_a_handout()
    draw_the_views()
    draw_the_symmetries()
    draw_the_landforms()
    with serving() as url, sync_playwright() as playwright:
        browser = launch(playwright)
        for scheme in ("light", "dark"):
            app = App(browser, url, color_scheme=scheme).open()
            app.page.wait_for_timeout(3000)
            app.page.screenshot(path=PICTURES / f"{scheme}.jpg", quality=90)
        photograph_in_3d(app)
        app.press("Presets")
        app.page.set_viewport_size({"width": 1440, "height": 1800})
        app.until(lambda: app.page.locator(".thumbnails img[src]").count() == len(PRESETS))
        app.settle().page.locator(".thumbnails").screenshot(
            path=PICTURES / "presets.jpg", quality=88
        )
        app = App(browser, url).open(to_fragment(preset("duel").with_changes({"players.count": 4})))
        app.press("Analyse")
        for analysis in ("Starts", "Supply"):
            app.press(analysis)
            app.settle().page.locator(".plots").screenshot(
                path=PICTURES / f"{analysis.lower()}.jpg", quality=88
            )
        photograph_the_teams(App(browser, url).open(to_fragment(preset("three-v-three"))))
        photograph_the_page(browser)
        photograph_on_foot(browser, url)
        photograph_a_playtest(App(browser, url).open())
        photograph_the_crossing(App(browser, url).open(to_fragment(preset("crossing"))))
        photograph_the_mesas(App(browser, url, width=1800).open(to_fragment(preset("badlands"))))
        photograph_a_sweep(App(browser, url).open())
        photograph_the_floors(App(browser, url).open(to_fragment(preset("descent"))))
        photograph_the_first_map(App(browser, url).open())
        photograph_a_search(App(browser, url).open())
        photograph_an_import(App(browser, url).open())
        photograph_the_phones(browser, url)
        photograph_the_landform_presets(browser, url)
        photograph_endless_land(browser, url)
        draw_a_pool()
        photograph_a_plugin(browser)
        photograph_the_dashboard(browser)


if __name__ == "__main__":
    take_pictures()
