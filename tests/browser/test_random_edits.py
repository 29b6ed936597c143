"""Random edits with the real mouse and keyboard, none of which waits for its picture."""

import random

import playground as pg
from playground.recipe.links import to_fragment
from tests.app.random_user import small_map

PLOTS = "heightmap", "scatter", "dungeon"
SLIDERS = "terrain.roughness", "water.sea_level", "water.rivers", "forest.radius", "dungeon.rooms"
MIDDLE_ROW = """async (canvas) => {
    const { width, height } = await createImageBitmap(canvas)
    const copy = new OffscreenCanvas(width, height).getContext("2d")
    copy.drawImage(canvas, 0, 0)
    return [Math.max(width, height), [...copy.getImageData(0, height >> 1, width, 1).data]]
}"""


def edit(app, dice, action):
    def spot():
        box = app.plot("heightmap").bounding_box()
        across, down = dice.uniform(0.3, 0.7), dice.uniform(0.3, 0.7)
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    if action == "slide":
        path = dice.choice(SLIDERS)
        app.drag(*(app.on_slider(path, dice.uniform(0.1, 0.5)) for _ in range(2)), steps=3)
    elif action == "choose":
        app.choose(*dice.choice([("layout.grid", "hex"), ("layout.pattern", "island")]))
    elif action == "paint":
        app.use_tool("Paint")
        app.drag(spot(), spot(), steps=3)
    elif action == "draw":
        app.use_tool("Edit")
        drawn = dice.choice(["ford", "landform:volcano", "landform:crater"])
        app.page.get_by_label("What to draw").select_option(drawn)
        for _ in range(2):
            app.mouse.click(*spot())
    else:
        app.page.locator(".app").press(dice.choice(["t", "f", "w", "d", "Control+z"]))


def plots_of(app):
    app.use_tool("Pan")
    app.mouse.move(0, 0)
    return [app.settle().screenshot(plot).tobytes() for plot in PLOTS]


def test_the_screen_shows_the_address_and_undoing_all_gives_the_first(open_map, new_app):
    app, dice = open_map(first := small_map("plain"), 1100, 800), random.Random(1)
    before = plots_of(app)
    for action in dice.sample(["slide", "choose", "paint", "draw", "key"] * 2, 10):
        edit(app, dice, action)
    edited, saved = plots_of(app), pg.Recipe.from_json(app.download("Save"))
    app.until(lambda: app.recipe == saved)
    assert edited != before
    assert edited == plots_of(new_app(width=1100, height=800).open(to_fragment(app.recipe)))
    size, row = app.page.locator("canvas[data-map=land]").evaluate(MIDDLE_ROW)
    picture = pg.generate(app.recipe).picture(size)
    assert row == picture[len(picture) // 2].ravel().tolist()

    while app.settle().page.get_by_label("Undo").is_enabled():
        app.page.locator(".app").press("Control+z")
    app.until(lambda: app.recipe == first)
    assert plots_of(app) == before
