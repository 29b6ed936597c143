"""Towns, ruins, forests, the scatter's tools, the time of day and the 3D view."""

import io

import numpy as np
import pytest
from PIL import Image, ImageColor

import playground as pg
from playground.app.views.scatter import legend_entries
from tests.browser.driving import FEW_OBJECTS

KINDS = {name: colour for name, _, colour in legend_entries(pg.Recipe())}


def test_drawing_and_editing_a_town_and_dragging_the_ruins(app):
    def on_map(point):
        return app.on_plot("heightmap", *point)

    def outlines():
        return [np.array(outline) * 64 for outline in app.recipe.towns.drawn]

    app.use_tool("Edit")
    app.press("Draw")
    corners = np.array([(520, 330), (700, 330), (700, 470), (620, 390), (520, 470)])
    app.settle()
    for corner in (*corners, corners[0]):
        app.mouse.click(*on_map(corner))
    np.testing.assert_allclose(app.until(outlines)[0], corners, atol=2)
    drawn = pg.generate(app.recipe)
    assert len(drawn.towns[0].houses) > 10
    app.until(lambda: f"{len(drawn.houses)} houses" in app.text("tree-summary"))

    app.press("Move")
    app.settle().drag(on_map(corners[3]), on_map((620, 450)))
    app.settle()
    np.testing.assert_allclose(outlines()[0][3], (620, 450), atol=3)
    assert len(outlines()) > 2
    for kept, generated in zip(outlines()[1:], drawn.pipeline.surface.outlines[1:], strict=True):
        np.testing.assert_allclose(kept, generated, atol=0.01)
    app.keyboard.press("Control+z")
    app.until(lambda: app.recipe == drawn.recipe)

    curve = drawn.rings.curve
    app.settle().drag(on_map(curve[0]), on_map((960, 800)))
    app.until(lambda: "rings stand in water" in app.text("notes"))
    np.testing.assert_allclose(
        pg.generate(app.settle().recipe).rings.curve, [(960, 800), *curve[1:]], atol=3
    )
    app.press("Delete")
    app.settle().mouse.click(*on_map((560, 360)))
    app.until(lambda: len(outlines()) == len(drawn.towns) - 1)
    app.press("Generate")
    app.until(lambda: app.recipe == pg.Recipe())


def test_painting_a_forest(app):
    def trees_in_the_band():
        x, y = pg.generate(app.recipe).trees.T
        return ((x > 150) & (x < 600) & (abs(y - 700) < 25)).sum()

    wild = trees_in_the_band()
    app.use_tool("Paint")
    for paint, is_done in (
        ("Forest", lambda count: count > 2 * wild),
        ("Clearing", lambda count: count == 0),
    ):
        app.page.locator(".options.paint").get_by_role("button", name=paint).click()
        app.settle().drag(app.on_plot("heightmap", 140, 700), app.on_plot("heightmap", 610, 700))
        app.until(lambda is_done=is_done: is_done(trees_in_the_band()))
    assert len(app.settle().recipe.forest.strokes) == 2


def test_uploading_a_picture_for_the_forest(app, tmp_path):
    def upload(name, content):
        (tmp_path / name).write_bytes(content)
        app.upload(tmp_path / name, "Upload a picture")

    app.unfold("Forest")
    upload("notes.png", b"not a picture")
    app.until(lambda: "notes.png was not opened" in app.message)
    file = io.BytesIO()
    Image.fromarray(np.array([[0, 255]], np.uint8).repeat(2400, 1).repeat(1800, 0)).convert(
        "RGB"
    ).save(file, "BMP")
    upload("half.bmp", file.getvalue())
    app.until(lambda: app.recipe.forest.mask)
    assert pg.generate(app.recipe).trees[:, 0].max() < 512
    assert app.field("forest.mask").locator("img").evaluate("(image) => image.naturalWidth") > 0
    app.field("forest.invert_mask").locator("input").click()
    app.expect_value("forest.invert_mask", True)
    trees = pg.generate(app.recipe).trees
    assert trees[:, 0].min() >= 512
    app.page.reload()
    app.until(lambda: app.text("tree-summary").startswith(f"{len(trees):,} trees"))


def test_the_scatters_legend_and_replay(app):
    world = pg.generate(app.recipe)
    app.mouse.move(*app.on_plot("scatter", *world.roads.squares[0]))
    app.mouse.wheel(0, -200)
    app.mouse.move(5, 5)

    def pixels_of(kind):
        return (
            abs(app.screenshot("scatter") - ImageColor.getrgb(KINDS[kind])).sum(axis=2) < 30
        ).sum()

    app.settle()
    for kind in ("trees", "houses", "fields", "roads"):
        shown = pixels_of(kind)
        app.page.locator(".kinds").get_by_role("button", name=kind).click()
        app.until(lambda kind=kind, shown=shown: pixels_of(kind) < shown / 10)
    app.page.locator(".kinds").get_by_role("button", name="trees").click()
    every_tree = app.until(lambda: app.settle() and pixels_of("trees"))
    app.type("placed", "25")
    app.until(lambda: app.text("tree-summary").startswith(f"{round(len(world.trees) / 4):,} trees"))
    app.settle()
    assert pixels_of("trees") < 0.6 * every_tree


@pytest.mark.both_panels
def test_the_quality_panel(app):
    app.press("Quality")
    titles = "[...Bokeh.documents[0].all_models].filter((m) => m.type == 'Title').map(m => m.text)"
    app.until(lambda: app.page.evaluate(titles).count("Power spectrum") == 2)
    assert {"maximal", "plain random", "Nearest neighbour"} <= set(app.page.evaluate(titles))
    app.until(lambda: app.screenshot("quality").std() > 30)
    app.page.locator("dialog[open] .close").click()
    app.until(app.plot("quality").is_hidden)
    assert app.recipe == pg.Recipe()


def changes(app, action):
    """Waits for the action to change the picture, and gives the ratio of the brightness."""
    before = app.settle().screenshot("heightmap")
    action()
    app.until(lambda: abs(app.screenshot("heightmap") - before).mean() > 3)
    # A hint covers the top, and is as bright at any hour.
    return app.settle().screenshot("heightmap")[70:].mean() / before[70:].mean()


def test_the_clock_runs_beside_edits_and_needs_no_webgl(new_app):
    app = new_app(width=1100, height=700)
    app.page.add_init_script("""
        window.contexts = []
        const get = HTMLCanvasElement.prototype.getContext
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          contexts.push(kind)
          return get.call(this, kind, ...rest)
        }""")
    app.open()

    assert changes(app, lambda: app.type("hour", "23")) < 0.7
    app.press("Play")
    typed, handle = (app.field("hour").locator(f"[type={kind}]") for kind in ("text", "range"))
    app.until(lambda: 0.5 < float(typed.input_value()) < 20)
    for step in (typed.focus, lambda: app.keyboard.insert_text("7")):
        step()
        hour = handle.input_value()
        app.until(lambda hour=hour: handle.input_value() != hour)
    assert typed.input_value() == "7", "the running clock leaves what is being typed"
    app.type("dungeon.rooms", "9")
    app.expect_value("dungeon.rooms", 9)
    app.press("Pause")
    assert "webgl2" not in app.page.evaluate("contexts")
    assert app.recipe == pg.Recipe(dungeon={"rooms": 9})


def test_the_3d_view_follows_the_pointer_the_sliders_and_the_hour(open_map):
    app = open_map(FEW_OBJECTS, width=1100, height=700)
    app.type("hour", "13")
    changes(app, lambda: app.press("3D"))
    changes(app, lambda: app.drag((500, 350), (600, 330), steps=1))
    changes(app, lambda: app.mouse.wheel(0, -200))
    changes(app, lambda: app.type("water.sea_level", "0.45"))
    assert changes(app, lambda: app.type("hour", "1")) < 0.7
    changes(app, lambda: app.page.get_by_label("View", exact=True).select_option("elevation"))
    assert changes(app, lambda: app.type("hour", "12")) > 1.4
    changes(app, lambda: app.press("3D"))


def test_the_3d_view_says_when_webgl2_is_missing(new_app):
    app = new_app()
    app.page.add_init_script("""
        const get = HTMLCanvasElement.prototype.getContext
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind === "webgl2" ? null : get.call(this, kind, ...rest)
        }""")
    app.open().press("3D")
    app.until(app.page.get_by_text("needs WebGL2").is_visible)
    # A pan with no map to pan over must raise no error.
    app.page.locator("canvas.solid").press("Shift+ArrowLeft")
    app.press("3D")
    app.until(app.page.get_by_text("needs WebGL2").is_hidden)
