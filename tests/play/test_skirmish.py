"""Matches equal their plain twin, favour no player's number, and follow from the map."""

import numpy as np
import pytest
from scipy.stats import binomtest, spearmanr

import playground as pg
from playground.play.battle.playing import FILMED, FRAMES
from playground.recipe.model import parameters
from tests import fairness
from tests.changes import another_value
from tests.play.test_play import MEADOW
from tests.skirmish_twin import Twin

SMALL = pg.Recipe(
    terrain={"tile_size": 16}, layout={"columns": 10, "rows": 9, "weights": {"lowland": 15}}
)
# Two starts and a flag between them, on level grass, for bots that are equals.
DUEL = MEADOW.with_changes(
    {
        "players.placed": [[4.02, 8.02], [11.98, 8.02]],
        "supply": {"flags": 0, "placed": [[8, 8]]},
        "skirmish": {"resource_points": 0, "skill": 10, "days": 4},
        "ruins.count": 0,
        "props": [],
        "biomes": [],
    }
)


def played(recipe, matches=300, **changes):
    return pg.playtest(pg.generate(recipe.with_changes(changes)), matches)


def first_wins(recipe, changes):
    first, second = played(recipe, **changes).attrs["win_rates"]
    return first / (first + second)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"skirmish": {"supply": "cells", "units": 9}, "players.count": 3},
        {"layout": {"wrap": True, "grid": "hex"}, "sight": {"trees": True, "houses": True}},
        {"layout.wrap": True, "skirmish": {"supply": "cells", "squads": 1}, "supply.cells": 7},
        {"players.count": 8, "skirmish": {"units": 3, "days": 5, "reinforcements": 0}},
        {"supply": {"day_length": 35, "flags": 2}, "skirmish.guns": {"share": 9, "range": 300}},
        {"players": {"count": 5, "teams": 2}, "skirmish.units": 9, "sight.trees": True},
        {"players": {"count": 6, "teams": 3}, "skirmish": {"supply": "cells", "units": 6}},
    ],
    ids=str,
)
def test_a_match_equals_its_plain_twin(changes):
    world = pg.generate(SMALL.with_changes(changes))
    twin, table = Twin(world), pg.playtest(world, 3, first_seed=2**32 - 3)
    for row in table.itertuples():
        match = pg.skirmish(world, row.seed)
        last = match.film.units[-1, :, :3].tolist()
        assert (match.winner, match.days, match.scores.tolist(), last) == twin.play(row.seed)
        assert (row.winner, row.days, row.score_1) == (match.winner, match.days, match.scores[1])
    assert world.pipeline.battle.playtested.heat.losses.sum() > 100


def test_any_number_of_threads_gives_the_same_table_and_intervals_are_wilsons():
    world = pg.generate(SMALL)
    with pg.limit_threads(1):
        alone = pg.playtest(world, 150)
    table = pg.playtest(world, 150)
    assert alone.equals(table)
    wins = int((table["winner"] == 1).sum())
    assert table.attrs["win_rates"][1] == wins / 150
    assert table.attrs["intervals"][1] == pytest.approx(
        binomtest(wins, 150).proportion_ci(method="wilson")
    )


@pytest.mark.parametrize("supply", ["flags", "cells"])
def test_swapping_the_starts_swaps_the_results(supply):
    starts = (pg.generate(SMALL.with_changes({"players.count": 3})).starts / 64).tolist()
    rules = {"players.count": 3, "skirmish.supply": supply}
    one, other = (
        played(SMALL, 40, **rules, **{"players.placed": each}) for each in (starts, starts[::-1])
    )
    assert one["winner"].map({0: 2, 1: 1, 2: 0, -1: -1}).tolist() == other["winner"].tolist()
    assert one["score_0"].tolist() == other["score_2"].tolist()
    assert one["winner"].nunique() > 1


@pytest.mark.exhaustive
@pytest.mark.parametrize("symmetry", ["mirror", "rotational"])
@pytest.mark.parametrize("supply", ["flags", "cells"])
def test_a_symmetric_map_is_even(symmetry, supply):
    """With equal bots, whose skill cannot hide a bias. The bound holds 999 times in 1,000."""
    changes = {"layout.symmetry": symmetry, "skirmish": {"supply": supply, "skill": 0, "days": 5}}
    winners = played(SMALL, 800, **changes)["winner"]
    assert binomtest(int((winners == 0).sum()), int((winners >= 0).sum())).pvalue > 0.001


def test_a_nearer_flag_helps():
    rates = [first_wins(DUEL, {"supply.placed": [[x, 8]]}) for x in (7, 8, 9)]
    assert rates[0] > 0.65 > rates[1] > 0.35 > rates[2]


def test_high_ground_helps():
    """The same hill, with and without the bonus, so that its slope slows nobody any more."""
    hill = {"kind": "ridge", "path": [[6, 2], [6, 14]], "width": 330, "height": 25}
    recipe = DUEL.with_changes({"features": [hill], "travel.half_speed_slope": 90})
    without, with_bonus = (first_wins(recipe, {"skirmish.height_bonus": each}) for each in (0, 60))
    assert with_bonus > without + 0.1


def test_a_held_bridge_helps():
    """The first player's flag is at the end of the only bridge; or else there is no river."""
    features = [
        {"kind": "river", "path": [[8.3, 0], [8.3, 16]], "width": 60, "crossable": False},
        {"kind": "bridge", "path": [[7.7, 8], [8.9, 8]], "width": 8},
    ]
    recipe = DUEL.with_changes(
        {"supply.placed": [[7.5, 8]], "travel.road_speed": 4, "skirmish": {"days": 8, "cover": 60}}
    )
    assert first_wins(recipe, {"features": features}) > first_wins(recipe, {}) + 0.1


def test_units_keep_to_open_ground_and_together_and_mostly_get_home():
    world = pg.generate(pg.Recipe(terrain={"tile_size": 16}))
    units = dict(
        zip(FILMED, np.moveaxis(pg.skirmish(world, 2).film.units.astype(int), 2, 0), strict=True)
    )
    is_alive = units["health"] > 0
    assert world.movement.passable[units["y"], units["x"]].all()
    dusks = np.s_[FRAMES - 1 :: FRAMES]
    assert units["is_supplied"][dusks][is_alive[dusks]].mean() > 0.7
    # The first four are one squad.
    both = is_alive[:, 0] & is_alive[:, 1]
    apart = np.hypot(*(np.diff(units[axis][both, :2]) for axis in "xy")) * world.ground.spacing
    assert np.quantile(apart, 0.9) < 60
    # Out of supply a unit withers, and in it heals.
    dawns = np.s_[FRAMES::FRAMES]
    # One that withers away may be replaced by dawn.
    lasts = units["health"][dusks] > world.recipe.skirmish.withering
    change = (units["health"][dawns] - units["health"][dusks])[lasts]
    is_supplied = units["is_supplied"][dusks][lasts] == 1
    assert change[~is_supplied].max() < 0 <= change[is_supplied].min() < change[is_supplied].max()


def test_a_match_ends_with_the_last_side_or_on_points():
    table = played(SMALL, 200, **{"skirmish.reinforcements": 0})
    survivors, scores = (
        table.filter(like="survivors").to_numpy(),
        table.filter(like="score").to_numpy(),
    )
    is_alone = (survivors > 0).sum(axis=1) == 1
    assert 0 < is_alone.mean() < 1
    assert (table["winner"][is_alone] == survivors[is_alone].argmax(axis=1)).all()
    on_points = (survivors > 0).all(axis=1) & (scores[:, 0] != scores[:, 1])
    assert (table["winner"][on_points] == scores[on_points].argmax(axis=1)).all()
    assert (table["days"][on_points] == 10).all()


def test_the_metrics_are_the_tables():
    world = pg.generate(SMALL.with_changes({"skirmish.matches": 30}))
    table = pg.playtest(world)
    assert len(table) == 30
    wins = [(table["winner"] == player).mean() for player in (0, 1, -1)]
    assert list(pg.measure(world, "playtest").values()) == pytest.approx(
        [wins[0], min(wins[:2]) / max(wins[:2]), wins[2], table["days"].mean()]
    )


@pytest.mark.slow
def test_the_quick_score_foretells_played_matches():
    """A short run of `python -m tests.fairness`, on maps that it was not fitted to."""
    standings, rates = fairness.played(
        range(12), 3, [{"terrain.tile_size": 16, "skirmish.matches": 60}]
    )
    assert spearmanr([each.scores[0] for each in standings], rates).statistic > 0.7


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"water.sea_level": 1}, "needs two starts"),
        (
            {
                "layout": {"columns": 80, "rows": 80},
                "forest.radius": 60,
                "supply.flags": 100,
                "players.placed": [[9, 9], [70, 70]],
            },
            "can have 81 starts and flags",
        ),
    ],
)
def test_a_map_that_cannot_be_played_says_why(changes, reason):
    world = pg.generate(SMALL.with_changes(changes))
    with pytest.raises(ValueError, match=reason):
        pg.skirmish(world)
    assert np.isnan(list(pg.measure(world, "playtest").values())).all()


def test_bad_arguments_are_named():
    world = pg.generate(SMALL)
    for call, culprit in (
        (lambda: pg.playtest(world, 0), "matches is 0"),
        (lambda: pg.playtest(world, 2, first_seed=1.5), "first_seed"),
        (lambda: pg.skirmish(SMALL), "a World"),
        (lambda: pg.skirmish(world, 1.5), "seed is 1.5"),
        (
            lambda: pg.Recipe(skirmish={kind: {"share": 0} for kind in ("foot", "scouts", "guns")}),
            "some units",
        ),
    ):
        with pytest.raises(ValueError, match=culprit):
            call()


def test_every_rule_changes_the_matches_and_leaves_none_stale():
    def results(recipe, memory=None):
        return [
            each.tolist() for each in pg.World(recipe, memory).pipeline.battle.playtested.results
        ]

    recipe = SMALL.with_changes({"skirmish.matches": 4, "sight.trees": True})
    before, memory = results(recipe), {}
    for path, parameter in parameters().items():
        if path.startswith("skirmish.") or path in ("supply.radius", "sight.eye_height"):
            changed = recipe.with_changes({path: another_value(parameter, recipe)})
            assert before != results(changed), path
            memory = {
                key: each
                for key, each in memory.items()
                if key[0][0] not in ("battlefield", "playtested")
            }
            assert results(changed) == results(changed, memory), path
