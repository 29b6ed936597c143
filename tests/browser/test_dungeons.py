import numpy as np
import pytest

import playground as pg
from playground.dungeon.picture import draw_tiles
from playground.dungeon.plan import PITCH, Tile
from playground.recipe.links import to_fragment

RECIPE = pg.preset("roguelike")


@pytest.fixture
def floor():
    return pg.generate(RECIPE).dungeons[0].below


@pytest.fixture
def app(new_app, floor):
    """On the second floor."""
    app = new_app().open(to_fragment(RECIPE))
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
    path = floor.rooms[floor.path_to(floor.boss)].T.tolist()
    assert app.settle().model("path", "[model.data.xs[0], model.data.ys[0]]") == path
    plan = floor.plan()
    tiles = np.argwhere(np.isin(plan.tiles, [Tile.WALL, Tile.FLOOR, Tile.OBSTACLE]))
    shown = app.colours_at("dungeon", (tiles[:, ::-1] - plan.centres[0]) / PITCH)
    assert (shown == draw_tiles(floor, plan)[tuple(tiles.T)][:, :3]).all(axis=1).mean() > 0.85


def test_the_replay_and_a_refused_rule_leave_the_recipe(app, floor):
    app.type("walked", "50")
    half = floor.rooms[: round(len(floor.rooms) / 2)].T.tolist()
    app.until(lambda: app.model("rooms", "[model.data.x, model.data.y]") == half)
    app.unfold("Dungeon")
    app.type("dungeon.locks", "16")
    app.until(lambda: "can hold at most 15" in app.message)
    assert app.recipe == RECIPE
