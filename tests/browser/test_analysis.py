"""The Analyse tab."""

import numpy as np
import pytest

import playground as pg


def table(app):
    rows = app.settle().page.locator(".play tbody tr").all()
    return [row.locator("td").all_inner_texts() for row in rows]


def headline(app):
    return app.settle().page.locator(".headline").inner_text()


def test_starts_are_dragged_and_routes_clicked(app):
    plain = app.screenshot("heightmap")
    app.press("Analyse")
    app.type("players.count", "3")
    app.expect_value("players.count", 3)
    world = pg.generate(app.recipe)
    assert headline(app) == f"Fairness {world.standings.fairness:.2f}"
    assert [row[5] for row in table(app)[:-1]] == [
        f"{area:.1f}" for area in world.standings.territory
    ]
    assert abs(app.screenshot("heightmap") - plain).mean() > 20

    app.drag(app.on_plot("heightmap", *world.starts[1]), app.on_plot("heightmap", 500, 700))
    app.until(lambda: app.settle().recipe.players.placed)
    moved = app.until(lambda: (each := pg.generate(app.recipe)).starts[1, 1] > 695 and each)
    np.testing.assert_allclose(moved.starts, [world.starts[0], (500, 700), world.starts[2]], atol=3)
    app.press("Undo")
    app.until(lambda: app.recipe == world.recipe)

    app.unfold("Tiles")
    app.choose("layout.symmetry", "mirror")
    app.until(lambda: "There are now 4 players" in app.message)
    app.press("Undo")
    app.until(lambda: app.settle().recipe == world.recipe)

    app.press("Travel")
    assert len(table(app)) == len(world.chokepoints)
    ends = (402, 602), (762, 502)
    for end in ends:
        app.settle().mouse.click(*app.on_plot("heightmap", *end))
    length = float(headline(app).split(", ")[1].removesuffix(" m"))
    assert length == pytest.approx(world.route(*ends).length, abs=12)
    app.press("Map")
    app.mouse.move(5, 5)
    assert np.median(abs(app.settle().screenshot("heightmap") - plain)) == 0


def test_flags_are_planted_moved_and_removed(app):
    def flags_become(expected):
        app.until(
            lambda: (
                (now := pg.generate(app.recipe).flags).shape == expected.shape
                and abs(now - expected).max() < 3
            )
        )
        app.settle()

    flags = pg.generate(app.recipe).flags
    app.press("Analyse", "Supply")
    app.settle().mouse.click(*app.on_plot("heightmap", 500, 600))
    flags_become(flags := np.vstack([flags, (500, 600)]))
    app.drag(app.on_plot("heightmap", 500, 600), app.on_plot("heightmap", 450, 560))
    flags_become(flags := np.vstack([flags[:-1], (450, 560)]))
    app.mouse.click(*app.on_plot("heightmap", *flags[0]))
    flags_become(flags[1:])


def test_the_supply_table_follows_the_hour(app):
    app.press("Analyse", "Supply")
    world = pg.generate(app.recipe)
    for hour in (12, 20):
        app.type("hour", str(hour))
        shares = [f"{world.supply.share(area):.0%}" for area in world.supply.reach(hour)]
        assert [row[3] for row in table(app)] == shares


def test_the_observer_is_dragged(app):
    world = pg.generate(app.recipe)
    app.press("Analyse", "Sight")
    assert [row[1] for row in table(app)] == [f"{share:.1%}" for share in world.flag_views]
    observer = app.model("markers", "[model.data.x.at(-2), model.data.y.at(-2)]")
    before = headline(app)
    app.mouse.move(*app.on_plot("heightmap", *observer))
    app.mouse.down()
    app.mouse.move(*app.on_plot("heightmap", 200, 80), steps=3)
    app.until(lambda: app.page.locator(".headline").inner_text() != before)
    app.mouse.up()
    observer = app.settle().model("markers", "[model.data.x.at(-2), model.data.y.at(-2)]")
    assert headline(app) == f"A sees {world.seen_from(observer).mean():.1%} of the map"
    assert "cut after" in app.page.locator(".detail").inner_text()
    assert app.plot("profile").is_visible()
    app.press("Starts")
    assert headline(app).startswith("Fairness")


def test_a_start_is_dragged_whichever_tool_was_on(app):
    app.use_tool("Paint")
    app.press("Analyse")
    app.page.wait_for_selector("[data-tool=pan]")
    for number, end in enumerate([(500, 700), (600, 560)]):
        start = pg.generate(app.settle().recipe).starts[number]
        app.drag(app.on_plot("heightmap", *start), app.on_plot("heightmap", *end))
        app.until(lambda n=number, end=end: abs(pg.generate(app.recipe).starts[n] - end).max() < 3)
        app.use_tool("Paint")
    assert app.recipe.painting.strokes == ()


@pytest.mark.parametrize("pause", [0, 150])
def test_a_double_click_plants_one_flag_and_one_at_sea_has_a_note(app, pause):
    app.press("Analyse", "Supply")
    app.settle().mouse.dblclick(*app.on_plot("heightmap", 980, 980), delay=pause)
    app.until(lambda: app.settle().recipe.supply.placed)
    assert len(app.recipe.supply.placed) == 9
    assert "Flag 9 was placed where no one can stand" in app.text("notes")


def test_teams_get_rows_of_their_own_and_their_chances_are_played(open_map):
    recipe = pg.preset("duel").with_changes({"players.count": 4, "skirmish.units": 6})
    app = open_map(recipe)
    app.press("Analyse")
    teams = app.page.locator(".play").get_by_role("combobox", name="Teams")
    assert teams.input_value() == "0"
    teams.select_option(label="2")
    app.until(lambda: app.recipe.players.teams == 2)
    standings = pg.generate(app.recipe).standings
    rows = table(app)
    assert [row[0] for row in rows] == ["Team 1", "P1", "P3", "Team 2", "P2", "P4", "Ratio"]
    played = f"{standings.chances[0]:.0%}", f"({standings.contributions[0]:.0%})"
    assert (rows[0][-1], rows[1][-1], teams.input_value()) == (*played, "2")
    assert headline(app) == "Fairness 1.00"

    app.press("Watch")
    units = app.page.locator(".match tbody td:nth-child(2)")
    app.until(lambda: units.count() == 6)
    team, *members = map(int, units.all_inner_texts()[:3])
    assert team == sum(members) > 0
