"""Travel, starts, supply, control and sight, on whole worlds."""

import re

import numpy as np
import pytest
from scipy import ndimage
from scipy.sparse.csgraph import dijkstra
from scipy.special import softmax

import playground as pg
from playground.play.tactics.quick_score import WEIGHTS, scores_of
from tests.measures import graph_of, min_spacing

BASE = pg.Recipe(terrain={"tile_size": 16}, players={"count": 4})
LAYOUTS = [{}, {"grid": "hex"}, {"wrap": True, "weights": {"lowland": 10}}]
MEADOW = BASE.with_changes(
    {
        "layout.weights": {"mountain": 0, "hill": 0, "highland": 0, "lowland": 0},
        "terrain.amplitude": 0,
        "erosion.strength": 0,
        "water": {"rivers": 0, "lakes": 0},
        "forest.coverage": 0,
        "towns.count": 0,
        "players": {"count": 2, "placed": [[3, 8], [13, 8]]},
    }
)


def seconds_by_scipy(world, cells):
    paces = world.ground.spacing / world.movement.speeds.astype(float).clip(1e-300)
    graph = graph_of(np.where(world.movement.passable, paces, np.inf), world.recipe.layout.wrap)
    return dijkstra(graph, directed=False, indices=cells).reshape(-1, *paces.shape)


def walled(*rows):
    """A meadow with a strait down its middle, except on these rows."""
    path = [[8, row] for row in range(16) if row not in rows]
    return MEADOW.with_changes({"painting.strokes": [{"paint": "lowland", "path": path}]})


@pytest.mark.exhaustive
@pytest.mark.parametrize("layout", LAYOUTS)
def test_times_territories_and_the_table_follow_from_scipys_dijkstra(layout):
    world = pg.generate(BASE.with_changes({"layout": layout, "skirmish.days": 2}))
    cells = world.ground.numbers_at(world.starts)
    times, table = seconds_by_scipy(world, cells), world.standings
    np.testing.assert_allclose(world.travel_times, times, rtol=1e-5)
    between = times.reshape(4, -1)[:, cells] + np.diag([np.inf] * 4)
    assert world.route(*world.starts[:2]).seconds == pytest.approx(between[0, 1], rel=1e-5)
    assert table.to_rival == pytest.approx(between.min(axis=1), rel=1e-5)
    for player in range(4):
        own = np.isfinite(times[player]) & (times.argmin(axis=0) == player)
        near = own & (times[player] <= world.recipe.players.nearby)
        assert table.territory[player] == pytest.approx(
            (own & world.ground.dry).sum() * 16e-4, rel=1e-3
        )
        assert table.land[player] == pytest.approx(
            (near & world.movement.usable).sum() * 16e-4, rel=1e-2
        )
        assert table.resources[player] == near[world.ground.cells_at(world.resources)].sum()
    first = times.reshape(4, -1)[:, world.ground.numbers_at(world.flags)].argmin(axis=0)
    assert table.flags.tolist() == np.bincount(first, minlength=4).tolist()
    assert scores_of(table.terms) == pytest.approx(4 * softmax(table.terms @ WEIGHTS), rel=0.03)
    untried = world.recipe.with_changes({"players.search": "estimate"})
    quick = pg.generate(untried).pipeline.battle.estimate
    assert quick.scores == pytest.approx(4 * softmax(quick.terms @ WEIGHTS), rel=0.03)
    assert table.fairness == pytest.approx(table.scores.min() / table.scores.max())


def test_each_kind_of_ground_has_its_speed():
    travel = {
        "open_speed": 5,
        "road_speed": 9,
        "forest_speed": 1,
        "river_speed": 0,
        "half_speed_slope": 90,
    }
    world = pg.generate(BASE.with_changes({"travel": travel}))

    def speeds(points):
        return world.movement.speeds[world.ground.cells_at(points)]

    assert speeds(np.vstack(world.roads.lines)) == pytest.approx(9)
    assert speeds(world.roads.bridges.mean(axis=1)) == pytest.approx(9)
    assert np.median(speeds(world.trees)) == pytest.approx(1)
    assert np.median(speeds(world.fields.parcels.mean(axis=1))) == pytest.approx(5)
    assert np.median(speeds(np.vstack([river.points for river in world.rivers]))) == 0
    steep = np.degrees(np.arctan(world.ground.gradient)) > 35.01
    assert set(np.unique(world.movement.speeds[steep]).round()) <= {0, 9}
    assert world.route(world.starts[0], (1020, 1020)) is None


def test_a_meadow_is_crossed_in_a_straight_line_or_round_the_join():
    assert pg.generate(MEADOW).route((2, 510), (1002, 510)).seconds == pytest.approx(250, rel=0.01)
    wrapped = pg.generate(MEADOW.with_changes({"layout.wrap": True})).route((2, 510), (1002, 510))
    assert (wrapped.length, wrapped.seconds) == pytest.approx((24, 6), rel=0.01)


@pytest.mark.exhaustive
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("count", [2, 5, 8])
def test_starts_are_joined_on_good_land_and_farther_apart_than_chance(layout, count):
    world = pg.generate(
        BASE.with_changes(
            {"layout": layout, "players.count": count, "seed": count, "towns.plan": "market"}
        )
    )
    # The standings have the same two figures, but would play 240 matches first.
    estimate = world.pipeline.battle.estimate
    assert world.starts.shape == (count, 2)
    assert estimate.connected
    assert max(world.at(*start).slope for start in world.starts) <= 15.01
    assert not any(world.at(*start).under_water for start in world.starts)
    assert min_spacing(world.resources) >= 0.8 * 64
    land = np.flatnonzero(world.reachable & world.movement.usable)
    draws = np.random.default_rng(0).choice(land, (5, count)).astype(np.int32)
    chance = [
        min(np.sort(world.movement.times_from(cell[None]).flat[draw])[1] for cell in draw)
        for draw in draws
    ]
    assert estimate.to_rival.min() > np.median(chance)


@pytest.mark.parametrize("changes", [{"water.sea_level": 1}, {"layout": {"columns": 2, "rows": 2}}])
def test_the_user_is_told_when_fewer_starts_fit(changes):
    world = pg.generate(BASE.with_changes({"players.count": 8, **changes}))
    assert f"Only {len(world.starts)} of 8 starts fit" in " ".join(world.notes)
    assert (world.standings.fairness, world.standings.connected) == (0, False)


def test_placed_starts_stay_put_or_say_why_not():
    world = pg.generate(MEADOW.with_changes({"players.count": 3}))
    assert world.starts[:2].tolist() == [[192, 512], [832, 512]]
    assert len(world.starts) == 3
    parted = pg.generate(walled().with_changes({"players.placed": [[3, 8], [8.55, 8]]}))
    assert "Start 2 was placed where no one can stand" in " ".join(parted.notes)
    assert not parted.at(*parted.starts[1]).under_water
    assert "Not every player can reach the others." in pg.generate(walled()).notes


def test_an_isthmus_is_a_chokepoint_and_a_meadow_has_none():
    assert pg.generate(MEADOW).chokepoints == ()
    (only,) = pg.generate(walled(3).with_changes({"travel.chokepoint_width": 200})).chokepoints
    assert only.ends.mean(axis=0) == pytest.approx((8.5 * 64, 3.5 * 64), abs=50)
    assert only.delay == np.inf
    (nearer,) = pg.generate(walled(1, 8).with_changes({"travel.chokepoint_width": 200})).chokepoints
    assert nearer.ends.mean(axis=0) == pytest.approx((8.5 * 64, 8.5 * 64), abs=50)
    assert 60 < nearer.delay == nearer.joint_delay < 200
    assert only.alternatives == nearer.alternatives == ()


def test_gaps_that_stand_in_for_each_other_say_what_closing_them_all_adds():
    first, second = pg.generate(
        walled(6, 9).with_changes({"travel.chokepoint_width": 200})
    ).chokepoints
    assert (first.alternatives, second.alternatives) == ((1,), (0,))
    assert max(first.delay, second.delay) < 15
    assert first.joint_delay == second.joint_delay == np.inf


@pytest.mark.parametrize(
    ("changes", "end", "reason"),
    [
        ({}, (832, 512), ""),
        (
            {"features": [{"kind": "river", "path": [[8, -1], [8, 17]]}]},
            (832, 512),
            "way: a drawn river",
        ),
        (
            {"features": [{"kind": "plateau", "path": [[11, 6], [15, 6], [15, 10], [11, 10]]}]},
            (832, 512),
            "way: a drawn cliff",
        ),
        ({"painting": walled().painting}, (832, 512), "open water"),
        ({"painting": walled().painting}, (8.5 * 64, 512), "where it ends: open water."),
        (
            {"props": [{"name": "rock", "most": 0, "placed": [[3, 8]], "blocks_travel": True}]},
            (832, 512),
            "where it starts: woods, a biome or props",
        ),
    ],
)
def test_no_route_has_a_reason(changes, end, reason):
    found = pg.generate(MEADOW.with_changes(changes)).why_no_route((192, 512), end)
    assert reason in found
    assert bool(found) == bool(reason)


@pytest.mark.parametrize(
    ("hour", "seconds"), [(3, 0), (6, 0), (9, 20), (12, 40), (16.5, 10), (21, 0)]
)
def test_supply_on_a_meadow_grows_until_noon_and_shrinks_by_night(hour, seconds):
    supply = {"flags": 0, "placed": [[6.5, 8], [9.5, 8]], "radius": 32, "day_length": 80}
    lines = pg.generate(MEADOW.with_changes({"supply": supply})).supply
    assert lines.holders.tolist() == [0, 1]
    south_of_flag = lines.reach(hour)[0, 128:, 104].sum() * 4
    assert south_of_flag == pytest.approx(32 + 4 * seconds, abs=6)
    assert lines.contested[128, 128]
    assert not lines.contested[128, 60]
    assert lines.gaps[0].all()
    assert not lines.gaps[128, 20:230].any()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_flags_are_spread_and_control_follows_its_rule(layout):
    world = pg.generate(BASE.with_changes({"layout": layout, "supply.cells": 13}))
    assert len(world.flags) == 8
    assert min_spacing(world.flags) > 100
    control = world.control
    cells = control.blocks.spread(np.arange(control.owners.size).reshape(control.owners.shape))
    soonest = np.array(
        [ndimage.minimum(times, cells, np.unique(cells)) for times in world.travel_times]
    )
    first = np.where(np.isinf(soonest).all(axis=0), -1, soonest.argmin(axis=0)).reshape(
        control.owners.shape
    )
    for (row, column), player in np.ndenumerate(first):
        beside = [(row + step, column) for step in (-1, 1) if 0 <= row + step < len(first)]
        beside += [
            (row, at % 13) for at in (column - 1, column + 1) if layout.get("wrap") or 0 <= at < 13
        ]
        faces_enemy = any(first[cell] not in (-1, player) for cell in beside)
        assert control.owners[row, column] == (-1 if faces_enemy else player)
    assert control.front.any()


def test_trees_cut_the_line_of_sight_only_when_asked():
    wood = {"forest.strokes": [{"paint": "forest", "radius": 0.5, "path": [[8, 0], [8, 16]]}]}
    recipe = MEADOW.with_changes({**wood, "sight": {"eye_height": 2, "range": 2000}})
    clear, blocked = (pg.generate(recipe.with_changes({"sight.trees": on})) for on in (False, True))
    ends = (300, 500), (800, 500)
    assert clear.sight_line(*ends).cut is None
    line = blocked.sight_line(*ends)
    assert line.points[line.cut] == pytest.approx((490, 500), abs=20)
    assert clear.seen_from(ends[0]).mean() > 0.99
    assert blocked.seen_from(ends[0])[:, 140:].mean() < 0.03
    assert (blocked.flag_views < 0.6).all()


def test_sight_crosses_the_join_of_a_wrapped_map():
    seen = pg.generate(MEADOW.with_changes({"layout.wrap": True, "sight.range": 100})).seen_from(
        (8, 500)
    )
    assert np.flatnonzero(seen[125]).tolist() == [*range(28), *range(233, 257)]


def test_a_sight_line_takes_the_short_way_round_and_agrees_with_the_viewshed():
    world = pg.generate(pg.Recipe(layout={"wrap": True}))
    for start, end in [((12, 500), (1012, 500)), ((1012, 500), (12, 500))]:
        line = world.sight_line(start, end)
        assert (line.distances[-1], line.cut) == (24, None)
        assert world.seen_from(start)[125, end[0] // 4]
    beyond = world.elevation(line.points)
    np.testing.assert_allclose(beyond, world.elevation(line.points % 1024))
    assert (
        world.pipeline.land.water_level(line.points).tolist()
        == world.pipeline.land.water_level(line.points % 1024).tolist()
    )


def test_a_start_at_sea_lands_on_the_nearest_shore_even_across_the_join():
    sea = {"paint": "lowland", "reach": 1, "path": [[1, row] for row in range(16)]}
    changes = {"layout.wrap": True, "painting.strokes": [sea], "players.placed": [[0.4, 8], [9, 8]]}
    world = pg.generate(MEADOW.with_changes(changes))
    moved = 0.4 * 64 + 1024 - world.starts[0, 0]
    assert 8 < moved < 80
    assert float(re.search(r"moved (\d+)", " ".join(world.notes))[1]) == pytest.approx(moved, abs=8)


@pytest.mark.parametrize("rows", [(5, 10), (3, 12), (6, 9), (4, 11)])
def test_two_gaps_that_stand_in_for_each_other_are_both_chokepoints(rows):
    world = pg.generate(walled(*rows))
    middles = sorted(each.ends.mean(axis=0).tolist()[::-1] for each in world.chokepoints)
    np.testing.assert_allclose(middles, [((row + 0.5) * 64, 8.5 * 64) for row in rows], atol=50)


@pytest.mark.exhaustive
@pytest.mark.parametrize("seed", [*range(6), 35])
@pytest.mark.parametrize("name", ["default", "archipelago", "duel"])
def test_all_that_players_need_is_joined_to_a_start_by_whole_sides(name, seed):
    world = pg.generate(pg.preset(name).with_changes({"seed": seed, "terrain.tile_size": 16}))
    regions, _ = ndimage.label(world.movement.passable)
    at_starts = regions[world.ground.cells_at(world.starts)]
    assert world.standings.connected == (len(set(at_starts)) == 1)
    assert (world.reachable == np.isin(regions, at_starts)).all()
    assert (world.reachable == np.isfinite(world.travel_times).any(axis=0)).all()
    for points in (world.entrances, world.resources, world.flags):
        assert len(points) >= 3
        assert world.reachable[world.ground.cells_at(points)].all()


def test_what_nobody_can_reach_is_named():
    placed = {
        "players.placed": [[2, 4], [2, 12]],
        "supply": {"flags": 0, "placed": [[3, 3], [13, 8]]},
    }
    world = pg.generate(walled().with_changes(placed))
    assert "No player can reach flag 2." in world.notes
    assert (np.vstack([world.entrances, world.resources])[:, 0] < 8.5 * 64).all()
    drowned = pg.generate(MEADOW.with_changes({"water.sea_level": 1}))
    assert "No player can reach entrances 1, 2 and 3." in drowned.notes


def test_a_flag_at_sea_moves_ashore_with_a_note():
    world = pg.generate(walled().with_changes({"supply.placed": [[8.55, 8]]}))
    assert "Flag 1 was placed where no one can stand" in " ".join(world.notes)
