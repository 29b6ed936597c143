"""The sidebar's headings, its finder, and the controls that speak in metres."""

import playground as pg

SMALL = pg.Recipe(layout={"columns": 6, "rows": 6}, terrain={"tile_size": 16})


def shown(app, selector):
    return app.page.locator(f".sidebar {selector}:visible").all_text_contents()


def search(app, text):
    app.page.get_by_label("Find a parameter").fill(text)


def test_each_slider_is_under_its_generator_and_each_section_under_a_heading(open_map):
    app = open_map(SMALL)
    for generator, path in (
        ("Diamond-square", "terrain.roughness"),
        ("Smoothing:", "smoothing.range"),
        ("Poisson disk", "forest.radius"),
        ("Room walk", "dungeon.rooms"),
    ):
        group = app.page.locator(".generator").filter(has=app.field(path))
        assert group.get_by_role("heading").inner_text().startswith(generator)
    assert shown(app, "> div > .field > label") == ["Seed", "Method"]
    assert len(shown(app, ".field")) == 13
    assert len(shown(app, ".group > h2")) == 4
    assert shown(app, "summary") == [*shown(app, ".group > details > summary"), "About"]
    search(app, "snow line")
    assert shown(app, "h2") == ["Water and climate"]
    for words, path in (
        ("poisson disk", "forest.radius"),
        ("dungeon.rooms", "dungeon.rooms"),
        ("props.2.clumping", "props"),
    ):
        search(app, words)
        assert app.field(path).is_visible(), words
        assert app.field("terrain.roughness").is_hidden(), words


def test_list_items_and_painted_changes_are_found(open_map):
    dab = {"radius": 1, "path": [[3, 3]]}
    recipe = SMALL.with_changes(
        {
            "features": [
                {"kind": "river", "name": "Styx", "path": [[1, 1], [5, 5]]},
                {"kind": "road", "path": [[1, 5], [5, 1]]},
            ],
            "dungeon.templates": [{"name": "oubliette", "grid": "..."}],
            "painting.heights": [{"paint": "raise", **dab}] * 2,
            "props.1.strokes": [{"paint": "in", **dab}],
        }
    )
    app = open_map(recipe)
    for words, items in (
        ("taiga", ["taiga"]),
        ("REED", ["reed"]),
        ("oubli", ["oubliette"]),
        ("features river", ["Styx"]),
        ("clumping", ["rock", "bush", "reed"]),
        ("paint", ["bush"]),
    ):
        search(app, words)
        assert shown(app, "li .title") == items, words
    assert (shown(app, ".drawn label"), shown(app, "output")) == (["Height strokes"], ["2"])

    search(app, "")
    app.press("Show only")
    assert shown(app, "li .title") == ["Styx", "road", "bush", "oubliette"]
    app.field("painting.heights").get_by_role("button", name="Clear").click()
    app.expect_value("painting.heights", ())
    assert shown(app.settle(), ".drawn") == []
    app.press("Show only")
    app.unfold("Biomes")
    assert len(shown(app, "li")) == len(recipe.biomes)


def test_heights_are_shown_and_typed_in_metres_and_the_tile_width_rescales(open_map):
    app = open_map(SMALL)
    metres = app.field("water.sea_level").locator(".unit")
    assert metres.inner_text() == "= 25.2 m"
    app.type("water.sea_level", "24 m")
    app.expect_value("water.sea_level", 0.3)
    assert app.settle().field("water.sea_level").get_by_role("textbox").input_value() == "0.3"

    before = app.recipe
    app.unfold("Scale")
    app.drag(*(app.on_slider("scale.tile_width", at) for at in (0.25, 0, 0.9, 1)))
    app.until(lambda: app.recipe == before.rescaled(4))
    assert metres.inner_text() == "= 96 m"
    rail = app.field("forest.radius").get_by_role("slider")
    assert [rail.get_attribute(name) for name in ("min", "max", "step")] == ["4", "80", "2"]
    app.press("Undo")
    app.until(lambda: app.recipe == before)

    app.type("scale.tile_width", "23")
    app.expect_value("forest.radius", 1.6171875)
    assert app.settle().field("forest.radius").get_by_role("textbox").input_value() == "1.6172"
