"""Biomes and props, edited and painted as a user would."""

import numpy as np

import playground as pg

SMALL = pg.Recipe(terrain={"tile_size": 16}, forest={"coverage": 0})


def row(app, path, name):
    return app.field(path).locator("li").filter(has=app.page.get_by_text(name, exact=True))


def is_magenta(colours):
    return (colours[:, 0] > colours[:, 1] + 60) & (colours[:, 2] > colours[:, 1] + 60)


def test_a_prop_is_added_ruled_shown_and_kept_through_a_reload(open_map):
    app, name = open_map(SMALL), "<img src=x> gem"
    app.unfold("Props and resources")
    app.field("props").get_by_role("button", name="Add").click()
    app.until(lambda: app.field("props.3.name").locator("input:focus").count())
    app.keyboard.type(f"{name}\n")
    app.expect_value("props.3.name", name)
    app.field("props.3.colour").locator("input").fill("#ff00ff")
    for path, text in (("min_size", "14"), ("max_size", "14"), ("spacing", "60")):
        app.type(f"props.3.{path}", text)
    app.choose("props.3.shape", "boulder")

    rules = app.field("props.3.where")
    rules.locator("textarea").fill("slope < 12\nhieght > 30")
    rules.locator("textarea").blur()
    assert "Did you mean height?" in rules.get_by_role("alert").inner_text()
    assert rules.locator("textarea").input_value() == "slope < 12\nhieght > 30"
    rules.locator("textarea").fill("slope < 12\nheight > 30")
    rules.locator("textarea").blur()
    app.expect_value("props.3.where", ("slope < 12", "height > 30"))
    app.until(lambda: not rules.get_by_role("alert").count())

    row(app, "props", name).get_by_label("Move up").click()
    app.expect_value("props.2.name", name)
    app.until(lambda: app.field("props.2.name").count())
    assert app.field("props.2.name").locator("input").input_value() == name
    app.page.reload()
    gems = pg.generate(app.settle().recipe).props[name]
    assert is_magenta(app.colours_at("heightmap", gems)).mean() > 0.9
    assert app.page.locator(".kinds").get_by_text(name).count() == 1
    app.press("Explore", "Sweep")
    app.page.get_by_label("First metric").select_option(f"props.{name}")
    app.press("Map", "3D")
    pixels = app.settle().screenshot("heightmap").reshape(-1, 3)
    assert is_magenta(pixels).sum() > 200


def test_a_biome_is_painted_zoomed_in_on_wrapped_hexes_and_undone(open_map):
    biomes = [*SMALL.biomes, {"name": "blight", "colour": "#ff00ff"}]
    recipe = SMALL.with_changes({"biomes": biomes, "layout": {"grid": "hex", "wrap": True}})
    app, spot = open_map(recipe), np.array([[130, 200]])
    app.mouse.move(*app.on_plot("heightmap", *spot[0]))
    app.mouse.wheel(0, -300)
    app.settle().use_tool("Paint")
    app.page.get_by_label("More paints").select_option(label="blight")
    app.drag(*(app.on_plot("heightmap", *spot[0] + np.array([east, 0])) for east in (-20, 20)))
    app.mouse.move(0, 0)
    assert is_magenta(app.settle().colours_at("heightmap", spot)).all()
    assert "blight" in app.page.locator("[data-legend=land-legend]").inner_text()

    app.page.get_by_label("View", exact=True).select_option("to_sea")
    app.settle().mouse.move(*app.on_plot("heightmap", *spot[0]))
    app.until(lambda: "blight · To the sea" in app.text("readout"))
    app.page.get_by_label("View", exact=True).select_option("ground")
    app.press("Undo")
    assert not is_magenta(app.settle().colours_at("heightmap", spot)).any()
