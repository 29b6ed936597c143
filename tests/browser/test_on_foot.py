"""Walking in the 3D view: on a map, in its dungeons, on endless land and in an exported page."""

import json

import numpy as np
import pytest

import playground as pg
from playground import web
from playground.generators.dungeon.site import Tile
from playground.recipe.links import to_fragment
from playground.render.dungeon3d import floor_of
from playground.render.things3d import models_of
from playground.scene.dungeons import BuiltFloor
from playground.scene.looks import piece_looks
from tests.browser.test_sharing import likeness, saved_picture
from tests.endless.places import ENDLESS

BARE = pg.Recipe(terrain={"tile_size": 16}, forest={"coverage": 0}, props=[], ruins={"count": 0})


@pytest.fixture
def open_small(open_map):
    return lambda recipe: open_map(recipe, 1200, 520).coarsen()


def stand(app, recipe, x, y, heading, below=""):
    app.page.evaluate(
        "link => location.hash = link", f"{to_fragment(recipe)}&foot={x},{y},{heading},0{below}"
    )
    app.until(lambda: np.hypot(*(app.walker[:2] - (x, y))) < 0.1)
    return app.settle()


def middle_of(element):
    x, y, width, height = element.bounding_box().values()
    return x + width / 2, y + height / 2


def shore_of(world):
    """The middle of an open cell with open ground to its west, and the sea to its east."""
    passable, sea = world.movement.passable, world.movement.at_sea
    ways = [
        np.roll(passable, (row, 1), (0, 1)) & np.roll(sea, (row, -2), (0, 1))
        for row in range(-2, 3)
    ]
    row, column = np.argwhere(passable & np.all(ways, axis=0))[0]
    return world.ground.spacing * (np.array([column, row]) + 0.5)


def test_a_walker_stops_at_the_sea_and_flies_over_it(open_small):
    world, app = pg.generate(BARE), open_small(BARE)
    x, y = shore_of(world)
    # This link was cut short after a dungeon's number.
    stand(app, BARE, x - 4, y, 90, below=",1")
    app.hold("w", until=lambda: app.walker[0] > x - 1)
    app.keyboard.down("w")
    for _ in range(12):
        app.page.wait_for_timeout(150)
        assert world.movement.passable[world.ground.cells_at(app.walker[None, :2])]
    app.keyboard.up("w")
    app.keyboard.press("f")
    app.hold("w", until=lambda: app.walker[0] > x + 12)
    assert world.movement.at_sea[world.ground.cells_at(app.walker[None, :2])]
    app.keyboard.press("f")
    app.until(lambda: world.movement.passable[world.ground.cells_at(app.walker[None, :2])])
    # Each of these, and W and F, rerolls a map that is not being walked.
    app.keyboard.type("rtu")
    here = app.settle().walker
    app.until(lambda: f"&foot={here[0]:g},{here[1]:g}," in app.page.url)
    assert app.recipe == BARE
    arrow = middle_of(app.page.locator(".points .you"))
    np.testing.assert_allclose(arrow, app.on_plot("scatter", *here[:2]), atol=2)


def test_a_wrapped_map_is_flown_round_and_compared_from_where_one_stands(open_small):
    wrapped = BARE.with_changes({"layout": {"columns": 6, "rows": 5, "wrap": True, "grid": "hex"}})
    world, width = pg.generate(wrapped), wrapped.extent[0]
    y = world.ground.spacing * (np.flatnonzero(world.movement.passable[:, -1])[0] + 0.5)
    app = stand(open_small(wrapped), wrapped, width - 2, y, 90)
    app.keyboard.press("f")
    app.hold("w", until=lambda: app.walker[0] < width / 2)
    app.press("Compare")
    live, pinned = (app.page.locator(f"canvas.{each}") for each in ("solid", "solid-pinned"))
    app.at_rest()
    app.until(lambda: likeness(app.pixels_of(live)[45:], app.pixels_of(pinned)[45:]) > 0.9)
    # A legend's panel would lie in this corner, and is nearly white.
    assert saved_picture(app, size=150)[-12:-3, -12:-3, :3].mean() < 180


def test_the_land_changes_underfoot_during_a_drag(open_small):
    app, spot = stand(open_small(BARE), BARE, 590, 560, 0), np.array([[590.0, 560]])
    before = pg.generate(BARE).elevation(spot)[0]
    app.until(lambda: abs(app.walker[2] - before) < 0.05)
    app.mouse.move(*app.on_slider("terrain.amplitude", 0.5))
    app.mouse.down()
    app.mouse.move(*app.on_slider("terrain.amplitude", 0.9), steps=3)
    app.until(lambda: abs(app.walker[2] - before) > 0.5)
    app.mouse.up()
    app.until(
        lambda: abs(app.walker[2] - pg.generate(app.settle().recipe).elevation(spot)[0]) < 0.05
    )
    app.page.locator("canvas.solid").press("Escape")
    app.until(lambda: "&foot" not in app.page.url)
    assert app.page.locator(".plots.in-3d:not(.on-foot)").count() == 1


def test_a_dense_wood_keeps_to_the_budget_and_is_drawn_more_cheaply_on_the_move(open_small):
    dense = BARE.with_changes({"forest": {"coverage": 1, "radius": 2.2}, "towns.count": 0})
    assert len(pg.generate(dense).trees) > 40_000
    app = stand(open_small(BARE), dense, 590, 560, 270)
    resting = app.at_rest()
    assert 100_000 < resting["triangles"] <= 3_000_000
    assert resting["calls"] <= 360
    solid = app.page.locator("canvas.solid")
    app.hold(
        "ArrowLeft",
        until=lambda: int(solid.get_attribute("data-triangles")) < resting["triangles"] / 4,
    )


def before_entrance(world, number):
    """An x, y and heading that face its doorway, which is on the downhill side."""
    entrance, turns = world.entrances[number], np.radians(range(0, 360, 10))
    around = np.column_stack([np.sin(turns), -np.cos(turns)])
    front = world.elevation(entrance + 2 * around).argmin()
    return *(entrance + 3 * around[front]), 10 * front + 180


def test_an_entrance_leads_down_a_reload_stays_there_and_the_ladder_leads_back(open_small):
    world = pg.generate(BARE)
    app = stand(open_small(BARE), BARE, *before_entrance(world, 1))
    status = app.page.locator(".on-foot-controls output")
    app.hold("w", until=lambda: "Floor 1" in status.inner_text())
    ladder = 2 * world.dungeons[1].plan().centres[0] + 1
    app.hold("w", until=lambda: 2 < np.hypot(*(app.walker[:2] - ladder)) < 15)
    here = app.settle().walker
    app.until(lambda: f",1,0,{round(here[0], 1):g},{round(here[1], 1):g}," in app.page.url)
    app.page.reload()
    app.until(lambda: "Floor 1" in status.inner_text())
    np.testing.assert_allclose(app.settle().walker, here, atol=0.1)
    assert app.pixels_of(app.page.locator("canvas.solid")).std() > 10
    arrow = middle_of(app.page.locator(".rooms .you"))
    rooms = [app.on_plot("dungeon", *each) for each in world.dungeons[1].rooms]
    assert np.hypot(*np.subtract(rooms, arrow).T).argmin() == world.dungeons[1].start
    assert "2 of 3" in app.page.locator("section[aria-label=Dungeon]").inner_text()
    app.unfold("Entrances")
    app.type("entrances.seed_offset", "1")
    moved = pg.generate(app.settle().recipe)
    assert np.hypot(*(moved.entrances[1] - world.entrances[1])) > 50
    app.page.locator("canvas.solid").focus()
    app.hold("s", until=lambda: "Floor" not in status.inner_text())
    assert np.hypot(*(app.walker[:2] - moved.entrances[1])) < 12


FOLLOW = """async (given) => {
    const [prefix, floor, models, route] = JSON.parse(given)
    const [{ Walker }, { Indoors }] = await Promise.all(
        ["walker", "places"].map(name => import(`${prefix}walk/${name}.js`)))
    const table = []
    for (const model of models) table[model.number] = model
    floor.things = Float32Array.from(floor.things)
    floor.speeds.cells = Object.assign(floor.speeds.cells.flat(), { shape: floor.shape })
    return [true, false].map(takesKeys => {
        const place = new Indoors({ renderer: { pieces: { table } } }, floor)
        const walker = new Walker()
        walker.standAt(route[0], place)
        return route.findIndex(([x, y]) => {
            for (let step = 0; step < 12; step++) {
                const [east, south] = [x - walker.spot[0], y - walker.spot[1]]
                if (Math.hypot(east, south) < 0.3) return false
                walker.yaw = Math.atan2(east, -south)
                walker.advance({ ahead: 1, aside: 0, up: 0, turn: 0 }, 0.1, place)
                if (takesKeys) place.reach(walker.spot)
            }
            return true
        })
    })
}"""


@pytest.mark.parametrize("style", ["halls", "caves"])
def test_the_plans_route_can_be_walked_and_without_keys_ends_at_the_first_lock(browser, style):
    recipe = BARE.with_changes(
        {"dungeon": {"rooms": 10, "locks": 2, "style": style, "obstacles": 60}}
    )
    dungeon = pg.generate(recipe).dungeons[0]
    floor, plan = floor_of(BuiltFloor(dungeon, recipe), 0), dungeon.plan()
    cells = floor["speeds"]["cells"]
    floor |= {"things": floor["things"].tolist(), "shape": cells.shape}
    floor["speeds"]["cells"] = cells.tolist()
    models = models_of(tuple(piece_looks(recipe).values()))["models"]
    solids = [{name: each[name] for name in ("number", "solid")} for each in models]
    given = [web.PREFIX, floor, solids, (2 * plan.route + 1).tolist()]
    locked = np.flatnonzero(plan.tiles[plan.route[:, 1], plan.route[:, 0]] == Tile.LOCKED_DOOR)
    with browser.new_page() as page:
        modules = json.dumps(web.import_map("walk/walk.js"))
        page.set_content(f'<script type="importmap">{modules}</script>')
        assert page.evaluate(FOLLOW, json.dumps(given)) == [-1, locked[0]]


def test_endless_land_follows_a_flyer(open_small):
    land, app = pg.Endless(ENDLESS), open_small(ENDLESS)
    app.press("3D", "On foot")
    start = app.walker
    app.settle().keyboard.press("f")
    app.keyboard.down("Shift")
    app.hold("w", until=lambda: np.hypot(*(app.walker - start)[:2]) > 180)
    app.keyboard.up("Shift")
    app.settle().keyboard.press("f")
    app.until(lambda: abs(app.settle().walker[2] - level_at(land, *app.walker[:2])) < 1.3)


def level_at(land, x, y):
    """Of the nearest sample of the ground, or of the water on it."""
    width = land.chunk(0, 0).box[2]
    chunk = land.chunk(int(x // width), int(y // width))
    at = tuple(round(each % width / width * 256) for each in (y, x))
    return max(chunk.heights[at], ENDLESS.in_metres("water.sea_level"))
