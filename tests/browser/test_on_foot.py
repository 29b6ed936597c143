"""Walking in the 3D view: on a map, in its dungeons, on endless land and in an exported page."""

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
from tests.endless.places import ENDLESS

BARE = pg.Recipe(terrain={"tile_size": 16}, forest={"coverage": 0}, props=[], ruins={"count": 0})
SMALL = 1200, 520


def stand(app, recipe, x, y, heading):
    app.page.evaluate(
        "link => location.hash = link", f"{to_fragment(recipe)}&foot={x},{y},{heading},0"
    )
    app.until(lambda: np.hypot(*(app.walker[:2] - (x, y))) < 0.1)
    return app.settle()


def shore_of(world):
    """The middle of an open cell with open ground to its west, and the sea to its east."""
    passable, sea = world.movement.passable, world.movement.at_sea
    ways = [
        np.roll(passable, (row, 1), (0, 1)) & np.roll(sea, (row, -2), (0, 1))
        for row in range(-2, 3)
    ]
    row, column = np.argwhere(passable & np.all(ways, axis=0))[0]
    return world.ground.spacing * (np.array([column, row]) + 0.5)


def test_a_walker_stops_at_the_sea_flies_over_it_and_is_there_after_a_reload(new_app):
    world, app = pg.generate(BARE), new_app(width=900, height=560).open(to_fragment(BARE))
    x, y = shore_of(world)
    stand(app, BARE, x - 4, y, 90)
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
    # W and F reroll a map that is not being walked.
    assert app.recipe == BARE
    here = app.walker
    app.until(lambda: f"&foot={here[0]:g},{here[1]:g}," in app.page.url)
    app.page.reload()
    np.testing.assert_allclose(app.walker[:2], here[:2], atol=0.1)


def test_the_land_changes_underfoot_during_a_drag(open_map):
    app, spot = stand(open_map(BARE, *SMALL), BARE, 590, 560, 0), np.array([[590.0, 560]])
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


def test_a_dense_wood_keeps_to_the_budget_and_is_drawn_more_cheaply_on_the_move(open_map):
    dense = BARE.with_changes({"forest": {"coverage": 1, "radius": 2.2}, "towns.count": 0})
    assert len(pg.generate(dense).trees) > 40_000
    app = stand(open_map(BARE, *SMALL), dense, 590, 560, 270)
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


def test_an_entrance_leads_down_and_its_ladder_back(open_map):
    world = pg.generate(BARE)
    app = stand(open_map(BARE, *SMALL), BARE, *before_entrance(world, 1))
    status = app.page.locator(".on-foot-controls output")
    app.hold("w", until=lambda: "Floor 1" in status.inner_text())
    ladder = 2 * world.dungeons[1].plan().centres[0] + 1
    app.hold("w", until=lambda: 2 < np.hypot(*(app.walker[:2] - ladder)) < 15)
    assert app.pixels_of(app.page.locator("canvas.solid")).std() > 10
    assert "2 of 3" in app.page.locator("section[aria-label=Dungeon]").inner_text()
    app.unfold("Entrances")
    app.type("entrances.seed_offset", "1")
    moved = pg.generate(app.settle().recipe)
    assert np.hypot(*(moved.entrances[1] - world.entrances[1])) > 50
    app.page.locator("canvas.solid").focus()
    app.hold("s", until=lambda: "Floor" not in status.inner_text())
    assert np.hypot(*(app.walker[:2] - moved.entrances[1])) < 12


FOLLOW = """async ([prefix, floor, models, route]) => {
    const [{ Walker }, { Indoors }] = await Promise.all(
        ["walker", "places"].map(name => importShim(`${prefix}walk/${name}.js`)))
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
                walker.advance({ ahead: 1, aside: 0, up: 0, turn: 0 }, 0.1, place, 0)
                if (takesKeys) place.reach(walker.spot)
            }
            return true
        })
    })
}"""


@pytest.mark.parametrize("style", ["halls", "caves"])
def test_the_plans_route_can_be_walked_and_without_keys_ends_at_the_first_lock(open_map, style):
    recipe = BARE.with_changes(
        {"dungeon": {"rooms": 10, "locks": 2, "style": style, "obstacles": 60}}
    )
    dungeon = pg.generate(recipe).dungeons[0]
    floor, plan = floor_of(BuiltFloor(dungeon, recipe)), dungeon.plan()
    cells = floor["speeds"]["cells"]
    floor |= {"things": floor["things"].tolist(), "shape": cells.shape}
    floor["speeds"]["cells"] = cells.tolist()
    models = models_of(tuple(piece_looks(recipe).values()))["models"]
    solids = [{name: each[name] for name in ("number", "solid")} for each in models]
    given = [web.PREFIX, floor, solids, (2 * plan.route + 1).tolist()]
    locked = np.flatnonzero(plan.tiles[plan.route[:, 1], plan.route[:, 0]] == Tile.LOCKED_DOOR)
    assert open_map(BARE, *SMALL).page.evaluate(FOLLOW, given) == [-1, locked[0]]


def test_endless_land_follows_a_flyer(open_map):
    land, app = pg.Endless(ENDLESS), open_map(ENDLESS, *SMALL)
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
