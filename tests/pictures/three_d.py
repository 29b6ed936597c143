"""Screenshots of the 3D view."""

import io
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from playground import export, generate
from playground.recipe.presets.catalogue import preset
from playground.recipe.presets.landforms import LANDFORMS
from tests.browser.test_on_foot import before_entrance
from tests.pictures.files import PICTURES

NO_CONTROLS = ".hint, .stand, .on-foot-controls { opacity: 0 }"


def photograph_in_3d(studio):
    app = studio.show(color_scheme="dark")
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


def photograph_the_mesas(studio):
    app = studio.show("badlands", 1800)
    app.press("3D")
    app.settle().drag((700, 400), (660, 330), steps=1)
    for _ in range(5):
        app.mouse.wheel(0, -200)
    app.page.wait_for_timeout(3000)
    app.settle().plot("heightmap").screenshot(
        path=PICTURES / "mesas.jpg", quality=88, style=NO_CONTROLS
    )


def photograph_the_landform_presets(studio):
    sheet = Image.new("RGB", (len(LANDFORMS) * 360, 360 + 270), "white")
    for number, name in enumerate(LANDFORMS):
        above = Image.fromarray(generate(preset(name)).picture(720))
        sheet.paste(ImageOps.fit(above, (356, 356)), (number * 360, 0))
        app = studio.show(name)
        app.press("Names", "3D")
        app.settle().page.wait_for_timeout(2000)
        solid = app.settle().plot("heightmap").screenshot(style=NO_CONTROLS)
        sheet.paste(ImageOps.fit(Image.open(io.BytesIO(solid)), (356, 270)), (number * 360, 360))
    sheet.save(PICTURES / "landform-presets.jpg", quality=88)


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


def photograph_on_foot(studio):
    sheet = Image.new("RGB", (1600, 1000))
    for number, (name, stance) in enumerate(STANCES):
        app = studio.show(name, 2000, place=f"&foot={stance}")
        sheet.paste(
            ImageOps.fit(_seen_on_foot(app), (800, 500)), (number % 2 * 800, number // 2 * 500)
        )
    sheet.save(PICTURES / "on-foot.jpg", quality=88)
    world = generate(preset("default"))
    x, y, heading = before_entrance(world, 0)
    app = studio.show(world.recipe, 2000, place=f"&foot={x},{y},{heading},0")
    app.at_rest()
    app.hold("w", until=lambda: "Floor" in app.page.inner_text(".on-foot-controls output"))
    ImageOps.fit(_seen_on_foot(app), (1100, 560)).convert("RGB").save(
        PICTURES / "underground.jpg", quality=88
    )


def photograph_the_page(studio):
    with TemporaryDirectory() as folder:
        address = export(generate(preset("island")), "html", folder)[0].as_uri()
        viewer = studio.page(address, 1200, 720)
        viewer.page.goto(address)
        viewer.page.wait_for_selector(".flat img")
        viewer.page.get_by_label("3D", exact=True).check()
        viewer.mouse.move(600, 400)
        viewer.mouse.wheel(0, -200)
        viewer.page.wait_for_timeout(3000)
        viewer.page.screenshot(path=PICTURES / "page.jpg", quality=88)
