"""Plates give the continents asked for, and a map that is played on tiles keeps to its table."""

import networkx as nx
import numpy as np
import pytest

import playground as pg
from tests.planets import (
    broken_promises,
    faults_of_continents,
    faults_of_resources,
    graph_of,
    landmasses,
    tiles_within,
)

PLANET = pg.preset("planet")
SMALL = PLANET.with_changes(
    {"layout.columns": 40, "layout.rows": 30, "layout.continents": 2, "players.count": 4}
)


def changed(recipe=SMALL, **changes):
    return recipe.with_changes({path.replace("__", "."): each for path, each in changes.items()})


def table_of(recipe):
    return pg.generate(recipe).tile_table()


@pytest.mark.parametrize("recipe", [PLANET, pg.preset("hex-world")], ids=["planet", "hex-world"])
def test_the_presets_keep_their_promises(recipe):
    assert list(broken_promises(recipe)) == []
    assert pg.generate(recipe).notes == []


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "changes",
    [
        *({"layout__continents": count, "seed": count} for count in (1, 3, 5, 8)),
        {"layout__grid": "square", "layout__wrap": False, "layout__continents": 4},
        {"layout__symmetry": "mirror", "layout__continents": 3},
        {"layout__symmetry": "rotational", "layout__wrap": False, "layout__continents": 4},
        {
            "layout__symmetry": "rotational-3",
            "layout__wrap": False,
            "layout__continents": 3,
            "players__count": 3,
        },
    ],
    ids=str,
)
def test_exactly_so_many_continents_with_resources_by_the_table(changes):
    recipe = changed(**changes)
    world = pg.generate(recipe)
    table = world.tile_table()
    assert [*faults_of_continents(table, recipe), *faults_of_resources(world, table)] == []
    assert (table.start > 0).sum() == recipe.players.count


def test_the_sliders_of_the_continents():
    def sizes(**changes):
        table = table_of(recipe := changed(**changes))
        return list(map(len, landmasses(table, graph_of(table, recipe))))

    even, uneven = (sizes(layout__inequality=each, layout__islands=0) for each in (0, 1))
    assert (len(even), len(uneven)) == (2, 2)
    assert even[0] / even[1] < 1.15
    assert 3.4 < uneven[0] / uneven[1] < 4.6
    with_islands = sizes(layout__islands=1)
    assert 0.1 < sum(with_islands[2:]) / sum(with_islands) < 0.2


def test_mountains_stand_where_plates_collide_and_the_sea_deepens_past_a_shelf():
    world = pg.generate(PLANET)
    table, plates = world.tile_table(), world.pipeline.layout.crust.plates
    collides = (plates.to_boundary < 2) & (plates.closing > 0)
    assert (
        collides[table.type == "mountain"].mean() > 0.8 > 2 * collides[table.type == "plain"].mean()
    )

    def depths_offshore(recipe):
        table = table_of(recipe)
        land = set(np.flatnonzero(table.water == "land"))
        return table.depth.groupby(
            nx.multi_source_dijkstra_path_length(graph_of(table, recipe), land)
        ).median()

    ours, plain = map(depths_offshore, (SMALL, changed(layout__pattern="continents")))
    assert ours[2] < plain[2] < plain[4] < ours[4]


def test_continents_that_cannot_be_are_refused_with_those_that_can():
    with pytest.raises(pg.RecipeError, match="must be one of 1, 2, 3, 4 on this map"):
        pg.Recipe(layout={"pattern": "plates", "continents": 5, "rows": 8})
    with pytest.raises(pg.RecipeError, match=r"needs layout\.grid 'hex'"):
        pg.Recipe(layout={"by_tile": True, "symmetry": "rotational-3"}, players={"count": 3})


@pytest.mark.parametrize("grid", ["hex", "square"])
def test_travel_and_territories_go_by_the_tables_costs(grid):
    recipe = changed(layout__grid=grid)
    world = pg.generate(recipe)
    table = world.tile_table()
    costs, centres = table.move_cost.to_numpy(), table[["x", "y"]].to_numpy()
    graph = graph_of(table, recipe).subgraph(np.flatnonzero(np.isfinite(costs)))
    starts, times = table[table.start > 0].sort_values("start").index, []
    for tile in starts:
        found = nx.single_source_dijkstra_path_length(
            graph, tile, weight=lambda one, other, _: (costs[one] + costs[other]) / 2
        )
        times.append([found.get(each, np.inf) for each in range(len(table))])
    cells = world.ground.cells_at(centres)
    np.testing.assert_allclose(world.travel_times[:, *cells], times, rtol=1e-5)
    is_clear = np.diff(np.sort(np.nan_to_num(times, posinf=1e9), axis=0)[:2], axis=0)[0] > 0.01
    np.testing.assert_array_equal(
        world.territories[cells][is_clear], np.argmin(times, axis=0)[is_clear]
    )
    route = world.route(world.starts[0], world.starts[-1])
    assert route.seconds == pytest.approx(times[0][starts[-1]])
    assert np.hypot(*np.diff(route.points, axis=0).T) == pytest.approx(64, rel=0.02)


def test_bonuses_lift_the_poor_starts_and_are_listed():
    table = table_of(SMALL)
    homes = tiles_within(table, SMALL, 3)
    inland = table[(table.water == "land") & np.isfinite(table.move_cost) & (table.resource == "")]
    yields = inland.index.map(lambda tile: table.tile_yield[homes[tile]].sum()).to_numpy()
    rich, poor = (abs(yields - share * yields.max()).argmin() for share in (1, 0.76))
    placed = (inland.iloc[[rich, poor]][["x", "y"]] / 64).to_numpy().tolist()
    world = pg.generate(changed(players__count=2, players__placed=placed))
    after = world.tile_table()
    assert set(after.bonus) == {0, 2}
    assert (table.resource[after.bonus > 0] == "").all()
    assert list(faults_of_resources(world, after)) == []
    totals = [after.tile_yield[homes[tile]].sum() for tile in inland.index[[rich, poor]]]
    assert world.standings.yields.tolist() == totals
    assert world.standings.fairness == pytest.approx(totals[1] / totals[0])
    assert 0.85 <= world.standings.fairness <= 1

    # With no resource that may be added, a note says what is missing.
    none = [{"name": "gem", "value": 1, "where": ["nowhere"]}]
    notes = pg.generate(world.recipe.with_changes({"props": none})).notes
    assert any("of the richest start's yield" in note for note in notes)


def test_a_map_with_no_resources_of_its_own_has_plain_ones_on_its_tiles():
    world = pg.generate(changed(props=[], players__resource_spacing=3))
    assert len(world.resources) > 10
    assert list(faults_of_resources(world, world.tile_table())) == []


def test_bots_embark():
    def steps_at_sea(recipe):
        world = pg.generate(recipe.with_changes({"skirmish.matches": 4, "supply.flags": 8}))
        traffic = world.pipeline.battle.playtested.heat.traffic
        scale = -(-world.ground.dry.shape[1] // traffic.shape[1])
        is_deep = world.field("to_sea")[:-1:scale, :-1:scale] == 0
        return traffic[is_deep].sum() / traffic.sum()

    assert steps_at_sea(SMALL) > 0.15 > steps_at_sea(changed(travel__water_speed=0))


def test_allies_share_a_continent_where_the_numbers_allow():
    world = pg.generate(changed(players__teams=2, layout__inequality=0))
    masses = world.tile_table().query("start > 0").sort_values("start").landmass.tolist()
    assert len({*zip(masses, world.teams.tolist(), strict=True)}) == 2
