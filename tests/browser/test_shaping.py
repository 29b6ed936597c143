"""Painting, views, profiles, comparing and the gallery."""

import numpy as np
import pytest

import playground as pg
from playground.recipe.presets.catalogue import PRESETS
from playground.recipe.sections.land import LOWLAND, MOUNTAIN
from playground.render.styles import STYLES


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_painting(open_map, grid):
    recipe = pg.Recipe(layout={"grid": grid})
    app, world = open_map(recipe), pg.generate(recipe)
    app.use_tool("Paint")

    def over(row, column):
        return app.on_plot("heightmap", *world.tile_centres[row, column])

    before = app.screenshot("heightmap")
    app.mouse.move(*over(13, 2))
    app.mouse.down()
    app.mouse.move(*over(13, 13))
    app.until(lambda: (abs(app.screenshot("heightmap") - before).sum(axis=2) > 60).mean() > 0.02)
    app.mouse.up()
    app.settle()
    expected = world.tiles.copy()
    expected[13, 2:14] = MOUNTAIN
    assert (pg.generate(app.recipe).tiles == expected).all()
    one_stroke = app.recipe

    app.press("Lowland")
    app.page.locator(".field-brush [type=range]").press("ArrowRight")
    app.settle().mouse.click(*over(6, 6))
    app.until(lambda: len(app.recipe.painting.strokes) == 2)
    expected[tuple(np.transpose(recipe.layout.tiling.within(6, 6, 1)))] = LOWLAND
    assert (pg.generate(app.recipe).tiles == expected).all()
    app.press("Eraser")
    app.settle().mouse.click(*over(6, 6))
    app.until(lambda: (pg.generate(app.recipe).tiles == pg.generate(one_stroke).tiles).all())

    for _ in range(2):
        app.keyboard.press("Control+z")
    app.until(lambda: app.recipe == one_stroke)
    app.keyboard.press("r")
    app.until(lambda: app.recipe.seed != recipe.seed)
    app.page.reload()
    assert app.settle().recipe.painting == one_stroke.painting


def test_painting_fractal_land_says_why_not(open_map):
    app = open_map(pg.preset("fractal"))
    app.use_tool("Paint")
    app.plot("heightmap").click()
    app.until(lambda: "no tile types to paint" in app.message)


def test_a_classic_preset_replaces_hexes(app):
    app.choose("layout.grid", "hex")
    app.expect_value("layout.grid", "hex")
    app.press("Presets")
    app.press("classic-plains")
    app.until(lambda: app.recipe == pg.preset("classic-plains"))
    app.settle().choose("layout.grid", "hex")
    app.until(lambda: "needs square tiles" in app.message)
    app.press("Undo")
    app.until(lambda: app.recipe == pg.Recipe(layout={"grid": "hex"}))


def test_each_view_and_the_grid_show_the_librarys_picture_and_leave_the_recipe(app):
    world = pg.generate(app.recipe)

    size = len(app.screenshot("heightmap"))
    pictures = {view: world.picture(size, view)[..., :3] for view in STYLES}

    def likest(candidates):
        shot = app.screenshot("heightmap")
        margin = (shot.shape[1] - size) // 2
        shown = shot[:, margin : margin + size]
        return min(
            candidates, key=lambda name: abs(shown[::3, ::3] - candidates[name][::3, ::3]).mean()
        )

    for view in (*STYLES, "contours"):
        app.page.get_by_label("View", exact=True).select_option(view)
        app.settle()
        app.until(lambda view=view: likest(pictures) == view)
    app.press("Grid")
    pictures["grid"] = world.picture(size, "contours", grid=True)[..., :3]
    app.until(lambda: likest(pictures) == "grid")
    assert app.recipe == world.recipe


def test_a_line_shows_its_profile_which_follows_the_sliders(app):
    app.use_tool("Profile")
    app.drag(app.on_plot("heightmap", 100, 150), app.on_plot("heightmap", 900, 500))
    for amplitude in (1, 2):
        app.type("terrain.amplitude", str(amplitude))
        app.expect_value("terrain.amplitude", amplitude)
        ends = np.transpose(app.settle().model("profile-line", "[model.data.x, model.data.y]"))
        assert ends.ravel() == pytest.approx([100, 150, 900, 500], abs=2)
        ground = app.model("profile-heights", "[...model.data.ground]")
        assert ground == pytest.approx(
            pg.generate(app.recipe).elevation(np.linspace(*ends, len(ground)))
        )
    assert app.screenshot("profile").std() > 15
    app.plot("heightmap").click(position={"x": 300, "y": 200})
    app.until(app.plot("profile").is_hidden)


@pytest.mark.both_panels
def test_compare_keeps_the_pinned_map_shares_the_zoom_and_lists_differences(app):
    app.press("Compare")
    app.until(app.plot("pinned").is_visible)
    pinned = app.settle().screenshot("pinned")
    assert np.median(abs(app.screenshot("heightmap") - pinned)) == 0
    app.type("water.sea_level", "0.4")
    cells = app.page.locator(".changes td")
    app.until(lambda: cells.all_inner_texts() == ["Water › Sea level", "0.315", "0.4"])
    assert (app.settle().screenshot("pinned") == pinned).all()
    assert abs(app.screenshot("heightmap") - pinned).mean() > 10

    home = app.view("heightmap")
    app.plot("pinned").hover()
    app.mouse.wheel(0, -200)
    app.until(lambda: home != app.view("heightmap") == app.view("pinned"))

    # A rescale lists every prop's lengths, and those long values must not squeeze the names.
    app.unfold("Scale")
    app.type("scale.tile_width", "32")
    app.until(lambda: cells.count() > 3)
    name, *values = (each.bounding_box()["width"] for each in cells.all()[:3])
    assert name == pytest.approx(sum(values), abs=2)
    app.press("Compare")
    app.until(app.plot("pinned").is_hidden)


def test_the_gallery_has_a_picture_of_every_preset(app):
    app.press("Presets")
    app.until(app.page.locator(".thumbnails").is_visible)
    app.keyboard.press("r")
    app.keyboard.press("Escape")
    app.until(app.page.locator(".thumbnails").is_hidden)
    assert app.settle().recipe == pg.Recipe(), "keys do not reach the map behind a dialog"
    app.press("Presets")
    pictures = app.page.locator(".thumbnails img")
    app.until(
        lambda: (
            pictures.evaluate_all("all => all.filter((each) => each.naturalWidth).length")
            == len(PRESETS)
        )
    )
    app.press("hex-world")
    app.until(lambda: app.recipe == pg.preset("hex-world"))
