"""Choosing an arena, giving it more players, and editing it."""

import playground as pg


def test_one_is_chosen_grown_and_pinned(open_map):
    app = open_map(pg.Recipe(terrain={"tile_size": 16}))
    before = app.screenshot("heightmap")
    app.unfold("Arena")
    app.choose("arena.style", "ladder")
    app.expect_value("arena.style", "ladder")
    assert abs(app.settle().screenshot("heightmap") - before).mean() > 10

    app.press("Players, under Analyse")
    app.type("players.count", "3")
    app.until(lambda: "so that the arena fits" in app.message)
    app.expect_value("players.count", 3)
    arena = app.recipe
    assert arena.layout.columns > pg.Recipe().layout.columns

    app.settle().use_tool("Edit")
    x, y = pg.generate(arena).bases.query("role == 'expansion'").iloc[0][["x", "y"]]
    app.settle().drag(app.on_plot("heightmap", x, y), app.on_plot("heightmap", x + 30, y))
    app.expect_value("arena.style", "none")
    app.press("Undo")
    app.until(lambda: app.recipe == arena)
