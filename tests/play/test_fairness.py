"""Starts are fair and have room, chances are true, and teams play as one."""

from itertools import accumulate

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.special import softmax
from scipy.stats import binomtest

import playground as pg
from playground.play.battle.beliefs import Beliefs
from playground.play.tactics.coarse import CoarseMap
from playground.play.tactics.forecast import fitted_network
from playground.play.tactics.shortlist import LineupSearch, Prospects
from tests import forecasting
from tests.play.test_play import MEADOW

BASE = pg.Recipe(terrain={"tile_size": 16})
SMALL = BASE.with_changes({"layout": {"columns": 11, "rows": 10, "weights": {"lowland": 15}}})
FEW_UNITS = {"skirmish.units": 6}
# Two allies in the west, and two enemies of theirs in the east.
TWO_A_SIDE = MEADOW.with_changes(
    {"players": {"count": 4, "teams": 2, "placed": [[2, 5], [2, 11], [14, 5], [14, 11]]}}
    | FEW_UNITS
)


def world_of(recipe, seed, **players):
    return pg.generate(recipe.with_changes({"seed": seed, "players": players}))


def at_least(count, results):
    """Whether so many are true. It reads no more of them than it must."""
    return count in accumulate(map(int, results))


def prospects_of(world):
    pipeline = world.pipeline
    coarse = CoarseMap.of(world.movement)
    spots = coarse.blocks_at(pipeline.access.start_sites.points)
    return Prospects.of(coarse, spots, pipeline.early.assets, pipeline.play.flag_graph)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "players",
    [
        {"count": 2, "placed": [[2, 2], [6, 5]]},
        {"count": 4, "search": "estimate"},
        {"count": 5, "teams": 2},
    ],
    ids=str,
)
def test_a_chance_is_within_ten_points_of_other_matches(players):
    world = world_of(SMALL, 6, **players)
    played = pg.playtest(world, 240, first_seed=12_000).attrs["win_rates"]
    assert world.standings.chances == pytest.approx(played, abs=0.1)
    assert world.standings.scores.mean() == pytest.approx(1)


@pytest.mark.slow
def test_so_are_nine_in_ten_of_those_that_trials_give_two_players():
    """They are judged by 480 other matches, as in the manual's table."""

    def is_true(seed):
        world = world_of(BASE, seed)
        assert world.standings.matches == 0
        played = pg.playtest(world, 480).attrs["win_rates"][0]
        return abs(world.standings.chances[0] - played) <= 0.1

    assert at_least(9, map(is_true, range(10)))


def test_other_rules_than_the_trials_are_played_as_they_are():
    usual, other = (pg.generate(SMALL.with_changes(each)) for each in ({}, {"skirmish.skill": 0}))
    assert (usual.starts == other.starts).all()
    assert usual.standings.matches == 0
    played = pg.playtest(other, other.standings.matches).attrs["win_rates"]
    assert other.standings.chances.tolist() == played


@pytest.mark.slow
def test_trials_find_fair_starts_for_three_or_four_on_four_maps_in_five():
    """A short run of `python -m tests.fairness`. The estimate is the control."""

    def are_fair(search):
        worlds = (world_of(BASE, seed, count=3 + seed % 2, search=search) for seed in range(10))
        return (each.standings.fairness >= 0.45 for each in worlds)

    assert at_least(8, are_fair("matches"))
    assert at_least(3, (not each for each in are_fair("estimate")))


def test_starts_are_the_same_on_any_number_of_threads():
    recipe = SMALL.with_changes({"players.count": 3})
    with pg.limit_threads(1):
        alone = pg.World(recipe, {}).starts
    assert (pg.World(recipe, {}).starts == alone).all()


def test_the_notes_say_when_no_fair_set_was_found():
    outnumbered = world_of(SMALL.with_changes(FEW_UNITS), 1, count=3, teams=2)
    assert outnumbered.standings.fairness < 0.45
    assert "No fair set of starts was found" in " ".join(outnumbered.notes)
    assert "No fair set" not in " ".join(world_of(SMALL, 1).notes)


def clearance(world):
    boulders = world.pipeline.groundwork.layers[0]
    to_trunks = KDTree(world.trees).query(world.starts)[0]
    to_boulders = (
        np.linalg.norm(world.starts[:, None] - boulders.points, axis=2) - boulders.sizes / 2
    )
    return min(to_trunks.min(), to_boulders.min())


@pytest.mark.parametrize("symmetry", ["none", "rotational-3"])
def test_starts_have_room_to_build(symmetry):
    changes = {"forest.coverage": 0.6, "layout.symmetry": symmetry, "players.count": 6}
    wooded = BASE.with_changes(changes | {"players.search": "estimate"})
    assert min(clearance(world_of(wooded, seed)) for seed in range(3)) >= 8
    assert min(clearance(world_of(wooded, seed, room=0)) for seed in range(3)) < 8


def test_starts_with_no_room_still_stand_and_have_a_note():
    world = world_of(SMALL.with_changes({"forest.coverage": 1}), 0, room=200)
    assert len(world.starts) == 2
    assert "200 m free of trunks and boulders" in " ".join(world.notes)


def test_the_forecast_equals_its_plain_twin():
    forecast = prospects_of(world_of(SMALL, 0, count=3, search="estimate")).forecast
    for count in (2, 3, 7):
        lineups = np.random.default_rng(count).random((9, 20)).argsort()[:, :count]
        strengths = forecasting.forward(fitted_network(), *forecast.inputs(lineups))[0]
        assert forecast.chances(lineups) == pytest.approx(softmax(strengths, axis=1), abs=0.01)


def test_beliefs_equal_those_of_a_gaussian_process_solved_at_once():
    world, teams = world_of(SMALL, 0, count=3, search="estimate"), np.arange(3)
    prospects = prospects_of(world)
    search = LineupSearch(prospects, world.pipeline.access.start_sites, teams, 60, np.uint32(1))
    beliefs = Beliefs(shortlist := search.promising(), prospects.days, teams)
    tried, found = [0, 5, 5, 90], np.random.default_rng(0).dirichlet([9, 9, 9], 4)
    covariances = np.vstack([beliefs._covariances(each) for each in tried])
    for each in zip(tried, found, strict=True):
        beliefs.learn(*each, noise=0.04)
    among = covariances[:, tried].reshape(12, 12) + 0.06 * np.eye(12)
    weights = np.linalg.solve(among, (found - shortlist.chances[tried]).ravel())
    expected = shortlist.chances + np.tensordot(weights, covariances, 1)
    assert np.array([beliefs.chances(each) for each in range(100)]) == pytest.approx(
        expected[:100], abs=1e-5
    )


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("count", "teams", "symmetry", "sizes"),
    [
        (4, 2, "none", [2, 2]),
        (5, 2, "none", [3, 2]),
        (6, 3, "none", [2, 2, 2]),
        (6, 2, "rotational", [3, 3]),
        (4, 2, "mirror-both", [2, 2]),
        (6, 3, "rotational-3", [2, 2, 2]),
    ],
)
def test_allies_start_together(count, teams, symmetry, sizes):
    changes = {"layout.symmetry": symmetry, "players": {"count": count, "teams": teams}}
    world = pg.generate(BASE.with_changes(changes | {"layout.weights.lowland": 20}))
    assert np.bincount(world.teams).tolist() == sizes
    times = world.travel_times[:, *world.ground.cells_at(world.starts)]
    for own, team in zip(times, world.teams, strict=True):
        assert np.sort(own[world.teams == team])[1] < own[world.teams != team].min()
    to_enemies = np.where(world.teams[:, None] == world.teams, np.inf, times)
    assert world.pipeline.battle.estimate.to_rival == pytest.approx(to_enemies.min(axis=1))


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", range(1, 7))
def test_two_teams_on_three_copies_each_hold_one_side_of_the_circle(seed):
    changes = {"seed": seed, "layout.symmetry": "rotational-3", "players": {"count": 6, "teams": 2}}
    world = pg.generate(BASE.with_changes(changes))
    teams = world.teams[np.argsort(np.arctan2(*(world.starts - 512).T))]
    assert (teams != np.roll(teams, 1)).sum() == 2


def test_with_no_teams_each_player_is_its_own():
    world = world_of(SMALL, 0, count=3, search="estimate")
    table = pg.playtest(world, 9)
    assert world.teams.tolist() == [0, 1, 2]
    assert (table["team"] == table["winner"]).all()


@pytest.mark.parametrize("players", [{"teams": 1}, {"count": 3, "teams": 4}])
def test_teams_that_cannot_play_are_refused(players):
    with pytest.raises(pg.RecipeError, match=r"players\.teams"):
        pg.Recipe(players=players)


def test_a_team_wins_together_by_all_its_points():
    world = pg.generate(TWO_A_SIDE)
    table = pg.playtest(world, 60)
    points = table.filter(like="score_").to_numpy().reshape(-1, 2, 2).sum(axis=2)
    both_live = (table.filter(like="survivors_").to_numpy().reshape(-1, 2, 2).sum(axis=2) > 0).all(
        1
    )
    by_points = np.where(np.ptp(points, axis=1), points.argmax(axis=1), -1)
    assert (table["team"] == by_points)[both_live].all()
    assert both_live.sum() > 30
    rates = [(table["team"] == team).mean() for team in world.teams]
    assert table.attrs["win_rates"] == rates
    shares = np.reshape(table.attrs["contributions"], (2, 2))
    assert shares.sum(axis=1) == pytest.approx(1)
    assert shares[0, 0] == pytest.approx(table["score_0"].sum() / points[:, 0].sum())


def test_allies_never_shoot_each_other_and_enemies_do():
    match = pg.skirmish(pg.generate(TWO_A_SIDE), 1)
    targets = match.film.units[..., -1]
    shooters = np.nonzero(targets >= 0)[1]
    assert len(shooters) > 50
    assert (match.players[shooters] // 2 != match.players[targets[targets >= 0]] // 2).all()


def test_allies_share_supply_and_have_no_front_between_them():
    allied, alone = (pg.generate(TWO_A_SIDE.with_changes({"players.teams": n})) for n in (2, 0))
    own = alone.supply.reach()
    assert (allied.supply.reach()[0] == allied.supply.reach()[1]).all()
    assert (allied.supply.reach()[0] >= own[0] | own[1]).all()
    assert (allied.supply.contested == allied.supply.reach()[[0, 2]].all(axis=0)).all()
    west = np.s_[:, :8]
    assert alone.control.front[west].any()
    assert not allied.control.front[west].any()
    assert allied.control.front.any()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("symmetry", "count", "teams"),
    [
        ("diagonal", 2, 0),
        ("mirror-both", 4, 0),
        ("rotational-4", 4, 0),
        ("rotational", 4, 2),
        ("rotational-3", 3, 0),
        ("rotational-6", 6, 0),
    ],
)
def test_equal_seats_win_equally(symmetry, count, teams):
    layout = {"symmetry": symmetry, "weights": {"lowland": 15}}
    changes = {"layout": layout, "players": {"count": count, "teams": teams}, "skirmish.days": 5}
    world = pg.generate(BASE.with_changes(changes | FEW_UNITS))
    wins = np.bincount(pg.playtest(world, 2000)["team"] + 1)[1:]
    if count % 3:
        # The interval is for all its seats at once.
        chances = (binomtest(each, wins.sum(), 1 / len(wins)).pvalue for each in wins)
        assert min(chances) > 0.05 / len(wins)
    else:
        assert wins / 2000 == pytest.approx(wins.mean() / 2000, abs=0.04)
    assert world.standings.fairness == pytest.approx(1)
