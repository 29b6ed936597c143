"""The three plots, and how they are linked."""

import re

import numpy as np
import pytest

import playground as pg
from playground.recipe.links import to_fragment
from tests.measures import min_spacing

PLOTS = ("heightmap", "scatter", "dungeon")


def is_highlight(colours):
    red, green, blue = np.moveaxis(colours, -1, 0)
    return (red > 220) & (green > 90) & (green < 160) & (blue < 90)


def zoom(app, plot="heightmap", clicks=3):
    home = app.view(plot)
    box = app.plot(plot).bounding_box()
    app.mouse.move(box["x"] + 0.4 * box["width"], box["y"] + 0.5 * box["height"])
    for _ in range(clicks):
        app.mouse.wheel(0, -120)
    app.until(lambda: app.view(plot) != home)
    app.settle()


@pytest.mark.parametrize(("scheme", "is_dark"), [("light", False), ("dark", True)])
@pytest.mark.both_panels
def test_all_plots_show_without_scrolling_in_either_theme(new_app, scheme, is_dark):
    app = new_app(color_scheme=scheme).open()
    for plot in PLOTS:
        box = app.plot(plot).bounding_box()
        assert min(box["width"], box["height"]) > 250
        assert box["x"] + box["width"] <= 1440
        assert box["y"] + box["height"] <= 900
        assert app.screenshot(plot).std(axis=(0, 1)).max() > 15
        left, top, right, bottom = app.view(plot)
        shape = app.model(plot, "model.inner_width / model.inner_height")
        assert (right - left) / (bottom - top) == pytest.approx(shape, rel=0.01)
    app.until(lambda: (app.screenshot()[:, :280].mean() < 128) == is_dark)
    app.press("Toggle theme")
    app.page.reload()
    app.settle()
    assert (app.screenshot()[:, :280].mean() < 128) != is_dark


@pytest.mark.both_panels
def test_a_drag_redraws_before_release_keeps_the_zoom_and_ends_on_its_last_value(app, new_app):
    zoom(app)
    view, before = app.view("heightmap"), app.screenshot("heightmap")
    app.mouse.move(*app.on_slider("terrain.roughness", 0.5))
    app.mouse.down()
    app.mouse.move(*app.on_slider("terrain.roughness", 0.7), steps=10)
    app.until(lambda: abs(app.screenshot("heightmap") - before).mean() > 3)
    app.mouse.move(*app.on_slider("terrain.roughness", 0.3), steps=60)
    app.mouse.up()
    app.expect_value("terrain.roughness", 0.3)
    assert app.settle().view("heightmap") == view

    app.keyboard.press("0")
    fresh = new_app().open(to_fragment(app.recipe))
    pictures = [each.settle().screenshot("heightmap")[3:-3, 3:-3] for each in (app, fresh)]
    np.testing.assert_array_equal(*pictures)
    app.press("Undo")
    app.expect_value("terrain.roughness", 0.5)


@pytest.mark.both_panels
def test_the_maps_share_zoom_pan_and_crosshair(app):
    zoom(app, "scatter")
    zoomed = app.view("heightmap")
    assert zoomed == app.view("scatter")
    assert zoomed[2] - zoomed[0] < 700
    app.drag((700, 400), (600, 450))
    assert app.view("scatter") == app.view("heightmap") != zoomed

    app.mouse.move(5, 5)
    plain = app.settle().screenshot("scatter")
    left, top, right, bottom = app.view("heightmap")
    app.mouse.move(
        *app.on_plot("heightmap", left + (right - left) / 4, (top + bottom) / 2), steps=3
    )
    changed = (app.settle().screenshot("scatter") != plain).any(axis=2)
    assert changed.mean(axis=0).argmax() == pytest.approx(changed.shape[1] / 4, abs=2)


def test_the_picture_pans_while_the_server_hears_nothing(new_app):
    app = new_app().open()
    before = app.screenshot("heightmap")
    app.page.evaluate("WebSocket.prototype.send = () => {}")
    app.drag((700, 400), (600, 450))
    app.mouse.move(5, 5)
    app.until(
        lambda: (
            abs(app.screenshot("heightmap")[60:600, 10:500] - before[10:550, 110:600]).mean() < 1
        )
    )


@pytest.mark.parametrize("plot", ["heightmap", "scatter"])
@pytest.mark.both_panels
def test_a_box_in_either_map_picks_the_same_trees_in_both(open_map, plot):
    app = open_map(pg.Recipe(forest={"radius": 10, "coverage": 1}))
    zoom(app, clicks=4)
    left, top, right, bottom = app.view(plot)
    corners = [
        app.on_plot(plot, left + (right - left) * at, top + (bottom - top) * at)
        for at in (0.2, 0.8)
    ]
    if plot == "heightmap":
        app.use_tool("Select")
    else:
        app.keyboard.down("Shift")
    app.drag(*corners)
    app.keyboard.up("Shift")
    app.mouse.move(5, 5)
    app.until(lambda: app.text("selection-summary"))

    for reroll in (False, True):
        if reroll:
            app.keyboard.press("f")
            app.expect_value("forest.seed_offset", 1)
        box = app.settle().model(
            "selection", "['left', 'top', 'right', 'bottom'].map((side) => model.data[side][0])"
        )
        assert box[0] == pytest.approx(left + 0.2 * (right - left), abs=2)
        trees = pg.generate(app.recipe).trees
        trees = trees[
            ((trees > (left + 5, top + 5)) & (trees < (right - 5, bottom - 5))).all(axis=1)
        ]
        inside = ((trees >= box[:2]) & (trees <= box[2:])).all(axis=1)
        expected = f"{inside.sum()} selected · spacing: least {min_spacing(trees[inside]):.2f} m"
        assert app.text("selection-summary").startswith(expected)
        for name in ("heightmap", "scatter"):
            lit = is_highlight(app.colours_at(name, trees))
            assert lit[inside].mean() > 0.93
            assert lit[~inside].mean() < 0.03
    app.keyboard.press("Escape")
    app.until(lambda: not app.text("selection-summary"))


def test_hovering_reads_out_the_ground(open_map):
    recipe = pg.preset("classic-basin")
    app, world = open_map(recipe), pg.generate(recipe)
    for plot, x, y, kind in (("heightmap", 500, 30, "mountain"), ("scatter", 300, 700, "plain")):
        app.mouse.move(*app.on_plot(plot, x, y))
        app.until(lambda kind=kind: kind in app.text("readout"))
        numbers = re.findall(r"-?[\d.]+", app.text("readout").replace(",", ""))
        east, south, height, slope, temperature = map(float, numbers)
        assert (east, south) == pytest.approx((x, y), abs=4)
        assert height == pytest.approx(world.at(east, south).height, abs=0.3)
        assert slope == pytest.approx(world.at(east, south).slope, abs=0.6)
        assert temperature == pytest.approx(world.field_at("temperature", (east, south)), abs=1)


@pytest.mark.both_panels
def test_an_entrance_shows_its_dungeon_and_a_room_its_path(app):
    world = pg.generate(app.recipe)
    for plot, number in (("heightmap", 2), ("scatter", 1)):
        app.mouse.click(*app.on_plot(plot, *world.entrances[number]))
        app.until(
            lambda number=number: app.text("dungeon-summary").startswith(f"{number + 1} of 3")
        )
        dungeon = world.dungeons[number]
        assert app.model("rooms", "[model.data.x, model.data.y]") == dungeon.rooms.T.tolist()

    app.mouse.click(*app.on_plot("dungeon", *dungeon.rooms[dungeon.boss]))
    app.until(lambda: "this room" in app.text("dungeon-summary"))
    path = dungeon.path_to(dungeon.boss)
    on_path = np.isin(dungeon.links, path).all(axis=1)
    doors = dungeon.rooms[dungeon.links].mean(axis=1)
    assert (is_highlight(app.settle().colours_at("dungeon", doors)) == on_path).all()


def test_a_huge_dungeon_and_a_long_map_still_show(open_map):
    recipe = pg.Recipe(dungeon={"rooms": 100_000}, layout={"columns": 60, "rows": 3})
    app = open_map(recipe)
    assert "100,000 rooms" in app.text("dungeon-summary")
    assert app.screenshot("dungeon").std() > 15
    assert app.view("heightmap")[::2] == pytest.approx([0, 60 * 64])


def test_a_zoom_is_let_go_when_its_map_or_floor_is(open_map):
    recipe = pg.preset("roguelike").with_changes({"layout.columns": 40})
    app = open_map(recipe)
    zoom(app, "dungeon", clicks=8)
    close_up = app.view("dungeon")
    app.unfold("Dungeon")
    app.type("dungeon.enemies", "10")
    assert app.settle().view("dungeon") == close_up
    app.page.get_by_label("Floor", exact=True).select_option(label="Floor 2")
    rooms, view = pg.generate(recipe).dungeons[0].below.rooms, app.settle().view("dungeon")
    assert ((rooms > view[:2]) & (rooms < view[2:])).all()

    app.mouse.move(*app.on_plot("heightmap", 2300, 500))
    for _ in range(6):
        app.mouse.wheel(0, -200)
    app.until(lambda: app.view("heightmap")[0] > 1100)
    app.press("Presets")
    app.press("island")
    app.until(lambda: app.view("heightmap")[0] <= 0)
    assert app.settle().screenshot("heightmap").std(axis=(0, 1)).max() > 15


def test_a_map_may_have_no_dungeon(open_map):
    app = open_map(pg.Recipe(entrances={"count": 0}))
    assert app.page.get_by_text("has no dungeon").is_visible()
    app.plot("heightmap").click()
    app.press("Export", "Dungeon as")
    app.until(lambda: "has no dungeon" in app.message)
    app.unfold("Entrances")
    app.type("entrances.count", "2")
    app.until(lambda: app.text("dungeon-summary").startswith("1 of 2"))
    assert app.settle().screenshot("dungeon").std() > 15


def test_a_zoom_keeps_to_its_tiles_when_the_map_is_rescaled(app):
    zoom(app)
    view = app.view("heightmap")
    app.unfold("Scale")
    app.type("scale.tile_width", "16")
    app.expect_value("scale.tile_width", 16)
    np.testing.assert_allclose(np.multiply(app.settle().view("heightmap"), 4), view)
