"""Editing, keeping and sharing the recipe."""

import json

import pytest

import playground as pg
from playground.recipe.links import to_fragment
from playground.recipe.model import parameters
from tests.serving import free_port, serving

PLAY = ("travel.", "players.", "supply.", "sight.")
PLAY += ("skirmish.days", "skirmish.units", "skirmish.supply", "skirmish.matches")


def upload(app, name, content):
    app.upload({"name": name, "mimeType": "application/json", "buffer": content}, "Open")


def shown_parameters(app):
    fields = app.page.locator(".field:visible")
    classes = fields.evaluate_all("all => all.flatMap((each) => [...each.classList])")
    return [path for path in parameters() if "field-" + path.replace(".", "-") in classes]


def test_every_parameter_that_applies_has_a_control_and_no_other_shows(app):
    app.choose("terrain.method", "classic")
    app.expect_value("terrain.method", "classic")
    closed = app.page.locator("details:not([open]) > summary:visible")
    while closed.count():
        closed.last.click()
    for method in ("classic", "blended", "fractal"):
        app.choose("terrain.method", method)
        app.expect_value("terrain.method", method)
        recipe = app.recipe
        expected = [
            path
            for path, each in parameters().items()
            if each.applies_to(recipe) and not each.hints.drawn and not path.startswith(PLAY)
        ]
        app.until(lambda shown=expected: shown == shown_parameters(app))
    in_card = app.page.locator(".play .field:not(.field-match)")
    assert in_card.count() == sum(
        path.startswith(PLAY) and not each.hints.drawn for path, each in parameters().items()
    )
    app.field("forest.radius").locator("label").hover()
    assert "No two trees" in app.field("forest.radius").get_by_role("tooltip").inner_text()


def test_the_address_restores_the_map_and_adds_no_history(app, new_app):
    entries = app.page.evaluate("history.length")
    app.press("Presets")
    app.press("classic-basin")
    app.type("seed", "4294967295")
    for fold in ("Terrain", "Tile types", "Hill"):
        app.unfold(fold)
    app.type("terrain.types.hill.centre", "0.825")
    app.type("terrain.schedule", "4 2, 0")
    changes = {"seed": 2**32 - 1, "terrain.types.hill.centre": 0.825, "terrain.schedule": [4, 2, 0]}
    expected = pg.preset("classic-basin").with_changes(changes)
    app.until(lambda: app.recipe == expected)
    # Away from any control, whose tip could cover the map.
    app.mouse.move(5, 5)
    picture = app.settle().screenshot("heightmap")
    assert app.page.evaluate("history.length") == entries

    app.page.reload()
    assert (app.settle().screenshot("heightmap") == picture).all()
    assert app.field("seed").locator("input").input_value() == "4294967295"
    assert new_app().open().recipe == pg.Recipe(), "pages share nothing"
    app.page.goto(app.url + to_fragment(pg.Recipe(seed=3)))
    app.until(lambda: app.field("seed").locator("input").input_value() == "3")


def test_reroll_undo_redo_and_reset_by_key_and_button(app):
    app.keyboard.press("t")
    app.expect_value("terrain.seed_offset", 1)
    app.press("One layer", "Reroll dungeons")
    app.expect_value("dungeon.seed_offset", 1)
    layers = app.recipe
    app.press("Reroll")
    app.until(lambda: app.recipe.seed != layers.seed)
    by_button = app.recipe
    app.keyboard.press("r")
    app.until(lambda: app.recipe != by_button)
    app.keyboard.press("Control+z")
    app.until(lambda: app.recipe == by_button)
    app.press("Undo")
    app.until(lambda: app.recipe == layers)
    app.keyboard.press("Control+Shift+z")
    app.until(lambda: app.recipe == by_button)
    app.press("Reset")
    app.until(lambda: app.recipe == pg.Recipe())


@pytest.mark.both_panels
def test_downloads_have_the_librarys_bytes_and_a_saved_recipe_opens(app, tmp_path):
    app.mouse.click(*app.on_slider("terrain.roughness", 0.6))
    app.expect_value("terrain.roughness", 0.6)
    world = pg.generate(app.recipe)
    pg.export(world, "data", tmp_path)
    assert app.download("Export", "Heights") == (tmp_path / "heights.png").read_bytes()
    trees = app.download("Export", "Trees")
    assert trees.count(b"\ntree,") == len(world.trees)
    assert (tmp_path / "objects.csv").read_bytes().startswith(trees)
    assert (
        json.loads(app.download("Export", "Dungeon as"))["links"]
        == world.dungeons[0].links.tolist()
    )
    saved = app.download("Save")
    assert json.loads(saved)["terrain"]["roughness"] == 0.6
    for _ in range(2):
        app.press("Reset")
        app.expect_value("terrain.roughness", 0.5)
        upload(app, "map.json", b"\xef\xbb\xbf" + saved)
        app.until(lambda: app.recipe == world.recipe)


def test_bad_input_is_named_and_leaves_the_map(app, new_app, tmp_path):
    with (tmp_path / "big.json").open("wb") as file:
        file.truncate(300 * 2**20)
    app.type("seed", "77")
    app.expect_value("seed", 77)
    recipe, picture = app.recipe, app.settle().screenshot("scatter")
    for path, text, words in (
        ("seed", "0.5", "Seed is '0.5'"),
        ("terrain.roughness", "7", "“Roughness” is 7"),
        ("terrain.roughness", "0,6", "“Roughness” is '0,6'"),
        ("forest.radius", "0.1", "limit is 10,000,000"),
    ):
        app.type(path, text)
        assert words in app.field(path).locator(".refusal").inner_text()
        app.press("Discard")
    for attempt, message in (
        (lambda: upload(app, "<b>a</b>.json", b'{"<i>": 1}'), "<b>a</b>.json was not opened"),
        (lambda: app.upload(tmp_path / "big.json", "Open"), "limit for such a file"),
        (lambda: app.page.goto(app.url + to_fragment(recipe)[:-9]), "cut short"),
    ):
        attempt()
        app.until(lambda message=message: message in app.message)
        app.press("Dismiss")
        assert app.settle().recipe == recipe
    assert (app.screenshot("scatter") == picture).all()
    assert app.field("seed").locator("input").input_value() == "77"
    slider = app.field("terrain.roughness").locator("[type=range]")
    assert (slider.input_value(), slider.get_attribute("max")) == ("0.5", "1")

    damaged = new_app().open("#recipe=oops")
    assert "link" in damaged.message
    assert damaged.settle().page.url.endswith("#recipe=oops")
    damaged.type("seed", "77")
    assert damaged.settle().recipe == pg.Recipe(seed=77)


def test_the_first_run_shows_progress(new_app, tmp_path):
    with serving(NUMBA_CACHE_DIR=str(tmp_path)) as url:
        app = new_app(url)
        app.page.goto(url)
        app.until(lambda: "Compiling" in app.page.locator(".progress").inner_text())
        step = app.page.locator(".progress").inner_text()
        app.until(lambda: app.page.locator(".progress").inner_text() != step)


@pytest.mark.both_panels
def test_a_lost_connection_is_said_and_a_reload_restores_the_painting(new_app):
    # Another test's server could take one of the usual ports while this one is down.
    port = free_port()
    with serving("--port", port) as url:
        app = new_app(url).open()
        app.use_tool("Paint")
        app.drag(app.on_plot("heightmap", 800, 800), app.on_plot("heightmap", 950, 900))
        app.mouse.move(5, 5)
        painted = app.until(lambda: app.settle().recipe.painting.strokes and app.recipe)
        water = app.text("land-summary")
    app.page.get_by_text("connection to the playground was lost").wait_for()
    with serving("--port", port):
        with app.page.expect_navigation():
            app.press("Reload")
        assert app.settle().text("land-summary") == water
        assert app.recipe == painted
