import io
import json

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

import playground as pg
from playground.generators.dungeon.route import walk_through
from playground.generators.dungeon.site import PITCH, Tile
from playground.recipe.links import to_fragment
from tests.browser.driving import PHONE
from tests.importers.test_tiled_rooms import ROOM, drawn
from tests.importers.tmx import layer, tileset, tmx

RECIPE = pg.preset("roguelike")
ARROWS = {(0, -1): "ArrowUp", (1, 0): "ArrowRight", (0, 1): "ArrowDown", (-1, 0): "ArrowLeft"}
ON_PLAN = """(svg, [x, y]) => {
    const spot = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM())
    return [spot.x, spot.y]
}"""


@pytest.fixture
def floor():
    return pg.generate(RECIPE).dungeons[0].below


@pytest.fixture
def app(open_map, floor):
    """On the second floor."""
    app = open_map(RECIPE)
    app.page.get_by_label("Floor", exact=True).select_option(label="Floor 2")
    app.until(lambda: app.model("rooms", "[model.data.x, model.data.y]") == floor.rooms.T.tolist())
    return app


def test_a_floors_figures_and_marks(app, floor):
    def marks():
        return dict(
            app.model(
                "marks",
                "model.data.name.map((name, at) => [name, [model.data.x[at], model.data.y[at]]])",
            )
        )

    figures = app.text("dungeon-figures")
    assert figures.startswith(
        f"boss {floor.distance[floor.boss]} doors in · {len(floor.dead_ends)} dead ends"
    )
    assert figures.endswith(f"{floor.route_length} doors with keys")
    assert marks()["Treasure"] == floor.rooms[floor.treasure[0]].tolist()
    assert marks()["Lock 2"] == floor.rooms[floor.links[floor.locks[1, 0]]].mean(axis=0).tolist()
    app.press("Guess")
    (guess,) = app.until(lambda: [at for name, at in marks().items() if "straight line" in name])
    assert np.round(guess).tolist() == floor.rooms[floor.farthest_in_a_line].tolist()


def test_the_plan_keeps_the_lit_path(app, floor):
    app.mouse.click(*app.on_plot("dungeon", *floor.rooms[floor.boss]))
    app.press("Plan")
    app.press("Enlarge")
    app.until(lambda: not app.model("rooms", "model.data.x.length"))
    plan = floor.plan()
    path = app.settle().model("path", "[model.data.xs[0], model.data.ys[0]]")
    assert np.transpose(path)[[0, -1]] == pytest.approx(floor.rooms[[0, floor.boss]])
    app.mouse.click(*app.on_plot("dungeon", *(np.array(plan.origin) - 0.45)))
    for is_there, colour in (
        (ndimage.binary_erosion(plan.tiles == Tile.FLOOR), (255, 253, 247)),
        (ndimage.binary_erosion(plan.tiles == Tile.ROCK, iterations=3), (243, 236, 220)),
    ):
        cells = (np.argwhere(is_there)[:, ::-1] - plan.centres[0]) / PITCH
        assert (abs(app.settle().colours_at("dungeon", cells) - colour) < 9).all(
            axis=1
        ).mean() > 0.8


def test_a_style_shows_as_a_plan_until_the_graph_is_chosen(app):
    app.unfold("Dungeon")
    app.choose("dungeon.style", "caves")
    assert app.settle().page.locator(".plan").is_visible()
    app.press("Plan")
    assert not app.settle().page.locator(".plan").is_visible()


def test_labels_read_on_a_laptop_and_the_plot_has_its_own_fit(open_map):
    app = open_map(RECIPE, width=1366, height=680)
    assert 10 <= int(app.model("distances", "model.text_font_size.value")[:-2]) < 14
    assert all(app.model("marks", "model.data.letter"))
    whole = app.view("dungeon")
    app.mouse.move(*app.on_plot("dungeon", 0, 0))
    app.mouse.wheel(0, -400)
    app.until(lambda: app.model("distances", "model.text_font_size.value") == "14px")
    app.page.locator(".rooms").get_by_role("button", name="Fit").click()
    assert app.view("dungeon") == pytest.approx(whole)
    app.press("Plan")
    assert app.settle().page.locator(".plan text").first.bounding_box()["height"] >= 10


def test_a_walk_needs_its_keys_and_goes_on_down_the_stairs(app, floor):
    def walk(route):
        for step in np.diff(route, axis=0).tolist():
            app.keyboard.press(ARROWS[tuple(step)])
        return app.page.locator(".walk").inner_text()

    plan = floor.plan()
    app.press("Walk")
    app.settle()
    to_the_lock = walk_through(plan.tiles, np.array([plan.centres[0], plan.locks[0]]))
    assert walk(to_the_lock) == "This door needs key 1."
    assert walk(to_the_lock[-2::-1]) == f"Steps: {2 * len(to_the_lock) - 4} · Keys: 0 of 2"
    steps = 2 * len(to_the_lock) - 4 + plan.steps
    assert f"boss. Steps: {steps} · Shortest way: {plan.steps}" in walk(plan.route)
    assert app.page.locator(".plan .key:not(.taken)").count() == 0
    app.keyboard.press("Enter")
    assert app.settle().text("dungeon-figures").startswith(f"{floor.below.plan().steps} steps")
    assert walk(floor.below.plan().route[:3]) == "Steps: 2 · Keys: 0 of 2"
    app.keyboard.press("Escape")
    assert not app.settle().page.locator(".walk").is_visible()


def test_each_tile_of_a_wide_locked_door_stops_the_walker(open_map):
    hall = {"name": "hall", "role": "start", "grid": ["#===#", *["=...="] * 3, "#===#"]}
    recipe = pg.Recipe(dungeon={"rooms": 2, "locks": 1, "templates": [hall]})
    floor = pg.generate(recipe).dungeons[0]
    app = open_map(recipe)
    app.press("Walk")
    app.settle()
    plan, ahead = floor.plan(), floor.rooms[1]
    place, tiles = plan.centres[0], plan.tiles.copy()
    tiles[tuple(plan.keys[0, ::-1])] = Tile.WALL  # The walk must not pick it up.
    doors = np.argwhere(tiles.T == Tile.LOCKED_DOOR)
    tiles[tiles > Tile.FLOOR] = Tile.WALL
    assert len(doors) == 3
    for door in doors[[0, 2]]:
        route = walk_through(tiles, np.array([place, door - ahead]))
        place = route[-1]
        for step in [*np.diff(route, axis=0).tolist(), ahead.tolist()]:
            app.keyboard.press(ARROWS[tuple(step)])
        assert app.page.locator(".walk").inner_text() == "This door needs key 1."


def test_a_finger_walks_to_the_keys_takes_the_stairs_and_stops(new_app):
    def go_to(tile, text):
        app.page.tap(".fit-floor")
        spot = app.page.locator("svg.plan").evaluate(ON_PLAN, (tile + 0.5).tolist())
        app.page.touchscreen.tap(*spot)
        app.until(lambda: text in app.page.inner_text(".walk"))

    recipe = pg.Recipe(terrain={"tile_size": 16}, dungeon={"rooms": 8, "floors": 2, "locks": 1})
    floor = pg.generate(recipe).dungeons[0]
    plan = floor.plan()
    app = new_app(width=360, height=740, **PHONE).open(to_fragment(recipe))
    app.page.tap("[data-bind=walking]")
    app.settle()
    go_to(plan.centres[floor.boss], "This door needs key 1.")
    go_to(plan.keys[0], "Keys: 1 of 1")
    assert app.page.is_hidden(".stairs")
    go_to(plan.centres[floor.boss], "You reached the boss")
    app.page.tap(".stairs")
    assert app.settle().text("dungeon-figures").startswith(f"{floor.below.plan().steps} steps")
    app.page.tap(".stop-walking")
    assert app.settle().page.is_hidden(".walk")


def test_all_floors_follow_an_override_that_can_be_taken_back(app):
    def lengths():
        return list(
            map(int, app.settle().page.locator("[data-figure=length] span").all_inner_texts())
        )

    def ours():
        return [floor.plan().steps for floor in pg.generate(app.recipe).dungeons[0].floors]

    app.page.get_by_label("Floor", exact=True).select_option(label="All floors")
    assert (before := lengths()) == ours()
    app.unfold("Dungeon")
    app.unfold("By floor")
    app.field("dungeon.by_floor").get_by_role("button", name="Add").click()
    rooms = app.field("dungeon.by_floor.0.rooms")
    assert rooms.locator("[type=text]").input_value() == "16"
    app.type("dungeon.by_floor.0.rooms", "2")
    assert "From floor 2" in rooms.locator(".refusal").inner_text()
    app.type("dungeon.by_floor.0.rooms", "30")
    app.field("dungeon.by_floor.0.bounded").get_by_role("switch").click()
    app.until(lambda: app.recipe.dungeon.by_floor[0].changes == {"rooms": 30, "bounded": False})
    assert before != lengths() == ours()
    rooms.get_by_role("button", name="As on the floor above").click()
    app.expect_value("dungeon.by_floor.0.rooms", None)
    app.settle()
    assert rooms.locator("[type=text]").input_value() == "16"
    app.page.get_by_role("button", name="Floor 3").click()
    assert app.settle().text("dungeon-figures").startswith(f"{ours()[2]} steps")


def test_a_template_is_typed_or_read_from_tiled_and_the_floor_is_saved(app, tmp_path):
    app.unfold("Dungeon")
    app.unfold("Templates")
    app.field("dungeon.templates").get_by_role("button", name="Add").click()
    grid = app.field("dungeon.templates.0.grid")
    grid.locator("textarea").fill("...#.\n...#.")
    grid.locator("textarea").blur()
    assert "Row 1, column 5" in grid.locator(".refusal").inner_text()
    assert grid.locator("textarea").input_value() == "...#.\n...#."
    grid.locator("textarea").fill(".....\n...#.")
    grid.locator("textarea").blur()
    app.expect_value("dungeon.templates.0.grid", (".....", "...#."))
    (path := tmp_path / "<b>chapel.tmj").write_text(json.dumps(drawn()))
    app.upload(path, "From Tiled")
    app.until(lambda: len(app.recipe.dungeon.templates) == 2)
    assert app.recipe.dungeon.templates[1].grid == ROOM
    handout = pg.generate(app.recipe).dungeons[0].below.handout()
    assert "&lt;b&gt;chapel" in handout.svg
    assert app.download("Export", "Dungeon floor as SVG").decode() == handout.svg
    assert (
        Image.open(io.BytesIO(app.download("Export", "Dungeon floor as PNG"))).size == handout.size
    )


def test_a_room_opens_with_its_tileset_or_waits_for_it(app, tmp_path):
    rows = ("#####", "#...#", "#####")
    room, art = tmp_path / "cell.tmx", tmp_path / "art.tsx"
    room.write_text(tmx(layer("Ground", rows), tileset='<tileset firstgid="1" source="art.tsx"/>'))
    art.write_text(tileset('<tile id="1" type="wall"/>'))
    app.upload([art, room], "Open")
    app.until(lambda: "cell is now one of" in app.message)
    app.unfold("Dungeon")
    app.unfold("Templates")
    app.upload(room, "From Tiled")
    app.until(lambda: "missing: art.tsx" in app.message)
    app.upload(art, "From Tiled")
    app.until(lambda: len(app.recipe.dungeon.templates) == 2)
    assert [each.grid for each in app.recipe.dungeon.templates] == [rows, rows]
    assert app.page.locator(".message").is_hidden()


def test_the_replay_and_a_refused_rule_leave_the_recipe(app, floor):
    app.type("walked", "50")
    half = floor.rooms[: round(len(floor.rooms) / 2)].T.tolist()
    app.until(lambda: app.model("rooms", "[model.data.x, model.data.y]") == half)
    app.unfold("Dungeon")
    app.type("dungeon.locks", "16")
    assert "can hold at most 15" in app.field("dungeon.locks").locator(".refusal").inner_text()
    assert app.recipe == RECIPE
