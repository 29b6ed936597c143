"""The app with no mouse."""

import numpy as np
import pytest

import playground as pg


def keys(app, *names):
    for name in names:
        app.keyboard.press(name)
    return app.settle()


def activate(app, label):
    app.page.get_by_role("button", name=label, exact=True).first.focus()
    return keys(app, "Enter")


def test_the_map_pans_and_zooms(app):
    fitted = np.array(app.view("heightmap"))
    keys(app, "m", "Shift+Tab", "+", "+")
    zoomed = np.array(app.view("heightmap"))
    assert np.ptp(zoomed[::2]) == pytest.approx(np.ptp(fitted[::2]) / 1.25**2)
    moved = keys(app, "ArrowRight", "ArrowDown").view("heightmap") - zoomed
    assert moved == pytest.approx(
        [30 * np.ptp(zoomed[::2]) / app.plot("heightmap").bounding_box()["width"]] * 4
    )
    assert keys(app, "0").view("heightmap") == pytest.approx(fitted)


def test_the_cursor_paints_selects_and_picks_an_entrance(app):
    activate(app, "Paint")
    keys(app, "m", "Enter", *["Shift+ArrowRight"] * 4, "Enter")
    app.until(lambda: app.recipe != pg.Recipe())
    assert (pg.generate(app.recipe).tiles[8, 8:10] == 0).all()
    assert "height" in app.text("readout")
    keys(app, "Control+z")
    app.until(lambda: app.recipe == pg.Recipe())

    activate(app, "Select")
    keys(app, "m", "Enter", *["Shift+ArrowLeft", "Shift+ArrowUp"] * 4, "Enter")
    assert int(app.text("selection-summary").split()[0]) > 20

    activate(app, "Pan")
    shown = {keys(app, "m", "n", "Enter").text("dungeon-summary")[:6] for _ in range(3)}
    assert shown == {"1 of 3", "2 of 3", "3 of 3"}


def test_the_cursor_moves_a_marker_and_deletes_only_when_asked(app):
    world = pg.generate()
    activate(app, "Analyse")
    keys(app, "m", "n", "Enter", "Shift+ArrowUp", "Enter")
    app.until(lambda: app.recipe.players.placed)
    moves = np.multiply(app.recipe.players.placed, 64) - world.starts
    pixel = np.ptp(app.view("heightmap")[::2]) / app.plot("heightmap").bounding_box()["width"]
    assert sorted(moves[:, 1]) == pytest.approx([-24 * pixel, 0], abs=0.1)

    activate(app, "Supply")
    count, before = len(pg.generate(app.recipe).flags), app.recipe
    assert keys(app, "m", "n", "n", "n", "Enter", "Escape").recipe == before
    keys(app, "Delete")
    app.until(lambda: len(app.recipe.supply.placed) == count - 1)


def test_escape_closes_a_menu_help_shows_on_focus_and_a_key_lists_the_keys(app):
    page = app.page
    activate(app, "Export")
    assert page.locator("#downloads").is_visible()
    assert keys(app, "Escape").page.locator("#downloads").is_hidden()
    keys(app, "Shift+Tab")
    assert page.locator(".help").inner_text() == "Save the recipe as JSON"
    keys(app, "/", "Tab", "Tab")
    app.field("seed").get_by_role("tooltip").wait_for()
    assert page.locator(".help").is_hidden()
    page.locator(".app").focus()
    assert "Reroll forest" in keys(app, "?").page.get_by_role("dialog", name="Keys").inner_text()


def shown_fields(app):
    return app.page.locator(".sidebar .field:visible > label").all_inner_texts()


def test_parameters_are_found_marked_and_reset(app):
    first = shown_fields(app)
    app.keyboard.press("/")
    app.keyboard.type("GULLIES erosion")
    assert "Gullies" in shown_fields(app)
    assert "Seed" not in shown_fields(app)
    app.type("erosion.gullies", "0.1")
    app.page.get_by_label("Find a parameter").fill("no such thing")
    assert app.page.locator(".no-match").is_visible()
    app.page.get_by_label("Find a parameter").fill("")
    assert shown_fields(app) == first

    app.type("terrain.roughness", "0.7")
    app.settle().press("Show only")
    assert shown_fields(app) == ["Roughness", "Gullies"]
    app.field("erosion.gullies").get_by_role("button").click()
    app.until(lambda: app.recipe == pg.Recipe(terrain={"roughness": 0.7}))
    assert shown_fields(app.settle()) == ["Roughness"]

    app.press("Show only")
    app.page.get_by_label("Find a parameter").fill("eye height")
    app.press("Sight › Eye")
    assert app.settle().field("sight.eye_height").is_visible()


def test_a_choice_that_cannot_be_had_says_why(app):
    app.choose("terrain.method", "classic")
    app.choose("layout.grid", "hex")
    app.until(lambda: "classic" in app.message)
    assert app.settle().field("layout.grid").get_by_role("combobox").input_value() == "square"


def test_a_gallery_of_one_parameter_twice_is_refused(app):
    app.press("Explore", "Gallery")
    for axis in ("down", "across"):
        app.page.select_option(f"[data-axis={axis}] select", "layout.wrap")
    app.press("Draw the gallery")
    app.page.get_by_text("Down and Across are both “Tiles › Wrap").wait_for()
    app.page.select_option("[data-axis=across] select", "")
    app.press("Draw the gallery")
    app.until(lambda: app.page.locator(".found .tile").count() == 2)
    assert [text.split()[-1] for text in app.page.locator(".found .open").all_inner_texts()] == [
        "off",
        "on",
    ]
