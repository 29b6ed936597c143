"""Watching a match, playtesting and tuning."""

import numpy as np
import pytest

import playground as pg
from playground.play.battle.playing import FRAMES
from playground.recipe.links import to_fragment
from tests.browser.test_analysis import headline, table

RECIPE = pg.Recipe(terrain={"tile_size": 16})
# The page's own: a day's ticks, and seven frames for its night.
DAY = FRAMES - 1 + 7


@pytest.fixture
def app(open_map):
    return open_map(RECIPE)


def scrub(app, time):
    app.page.get_by_label("Timeline").fill(str(time))
    app.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    return app.page.locator(".when").inner_text()


def test_a_match_plays_by_itself_and_its_units_tell_their_orders(new_app):
    app, messages = new_app(), []
    app.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda frame: messages.append(frame))
    )
    app.open(to_fragment(RECIPE))
    match = pg.skirmish(pg.generate(RECIPE), 1)
    app.press("Analyse", "Watch", "Next match")
    app.settle()
    first, sent = app.page.locator(".when").inner_text(), len(messages)
    app.until(lambda: app.page.locator(".when").inner_text() != first)
    assert len(messages) == sent > 0

    assert scrub(app, DAY + 20) == "Day 2, 12:00"
    noon, units = app.screenshot("heightmap"), match.film.units[FRAMES + 20]
    rows = table(app)
    assert [int(row[1]) for row in rows] == np.bincount(match.players[units[:, 2] > 0]).tolist()
    assert [int(row[3]) for row in rows] == match.history[0].tolist()
    app.mouse.move(*app.on_plot("heightmap", *(units[0, :2] + 0.5) * 4))
    tip = app.page.locator(".unit-tip")
    tip.wait_for()
    supply = "In supply" if units[0, 5] else "Out of supply"
    assert tip.inner_text().startswith(
        f"P{match.players[0] + 1} foot, health {units[0, 2]}%\n{supply}\nOrdered"
    )

    assert scrub(app, 2 * DAY - 3.5) == "Day 2, 0:00"
    assert app.screenshot("heightmap").mean() < 0.7 * noon.mean()
    assert scrub(app, match.days * DAY).startswith(f"P{match.winner + 1} ")
    app.press("3D")
    scrub(app.settle(), 20)
    before = app.pixels_of(app.page.locator(".armies"))
    scrub(app, DAY + 20)
    assert (abs(app.pixels_of(app.page.locator(".armies")) - before).sum(axis=2) > 99).sum() > 500
    app.press("Starts")
    assert not app.settle().page.locator(".armies").is_visible()


def test_a_playtest_fills_in_and_stops_when_the_map_changes(open_map):
    app = open_map(recipe := RECIPE.with_changes({"erosion.branching": False}))

    def detail():
        return app.page.locator(".play .detail").inner_text()

    app.press("Analyse", "Playtest")
    app.until(lambda: detail().startswith(f"{RECIPE.skirmish.matches} matches"))
    played = pg.playtest(pg.generate(recipe)).attrs
    assert headline(app) == f"Balance {played['balance']:.2f}"
    assert [row[1] for row in table(app)] == [f"{rate:.1%}" for rate in played["win_rates"]]
    red, _, blue = np.moveaxis(app.screenshot("heightmap"), 2, 0)
    assert ((red > 200) & (blue < 70)).sum() > 1000

    app.type("skirmish.matches", "10000")
    app.type("skirmish.units", "400")
    assert headline(app) == "This map has not been played"
    app.press("Play the matches")
    app.until(lambda: "matches of" in detail())
    app.type("seed", "5")
    assert headline(app) == "This map has not been played"
    assert not app.page.get_by_role("button", name="Stop").is_visible()
    app.press("Play the matches")
    app.until(lambda: "matches of" in detail())
    app.press("Stop")
    assert app.settle().page.get_by_role("button", name="Play the matches").is_visible()
    assert int(detail().split()[0].replace(",", "")) < 1000


def test_a_tuned_map_is_offered_and_a_failure_names_its_rule(app):
    status = app.page.locator(".results .status")
    app.press("Explore", "Tune", "Tune the map")
    app.page.locator(".found .open").click()
    app.until(lambda: app.recipe != RECIPE)
    assert 0.33 <= pg.measure(pg.generate(app.recipe), "terrain.water_share").popitem()[1] <= 0.37
    assert status.inner_text().startswith("The rules hold with “Sea level” from 0.315 to")

    # No count of samples gives exactly this share.
    for end in range(2):
        app.page.locator("[name=tune] .rules input").nth(end).fill("0.123456789")
    app.press("Tune the map")
    app.until(lambda: "is in the way" in status.inner_text())
    app.press("Cancel")
    app.until(lambda: status.inner_text().startswith("Cancelled. The rules were not met."))
    assert app.page.locator(".found h3").inner_text() == "The closest"
