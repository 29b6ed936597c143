"""Hamlets, villages and walled towns."""

import numpy as np
import pytest
import shapely
from scipy import ndimage

import playground as pg


def shapes_of(strokes):
    return shapely.union_all(
        [shapely.LineString(each[:, :2]).buffer(each[0, 2]) for each in strokes]
    )


@pytest.mark.parametrize("seed", range(3))
def test_each_kind_has_its_size_and_every_street_leads_to_the_roads(seed):
    world = pg.generate(pg.Recipe(seed=seed, towns={"count": 5}))
    houses = {
        kind: [len(each.houses) for each in world.towns if each.kind == kind]
        for kind in ("hamlet", "village", "walled")
    }
    assert max(houses["hamlet"]) < np.mean(houses["village"]) < min(houses["walled"])
    for town, square in zip(world.towns, world.roads.squares, strict=True):
        ways = shapes_of([*world.roads.strokes, *town.streets])
        joined = min(shapely.get_parts(ways), key=shapely.Point(square).distance)
        assert joined.contains(shapely.multipoints(town.streets[:, 1, :2])) or not len(town.streets)
        assert bool(len(town.wall)) == (town.kind == "walled")
        if len(town.wall):
            wall = shapes_of(town.wall)
            assert not wall.intersects(ways.buffer(-0.2))
            away = shapely.distance(shapely.points(town.houses), ways)
            # No house stands farther back than the second row.
            assert away.max() < 3 * world.recipe.towns.house_spacing
            assert wall.distance(shapely.multipoints(town.houses)) > 3


def test_a_wall_bars_all_ways_but_its_gates():
    flat = {
        "layout.weights": {"mountain": 0, "hill": 0, "highland": 0, "lowland": 0},
        "water.rivers": 0,
        "water.lakes": 0,
    }
    world = pg.generate(pg.Recipe().with_changes(flat | {"towns.plan": "walled"}))
    for town, square in zip(world.towns, world.roads.squares, strict=True):
        outside = world.ground.cells_at(square + np.array([0, 85 * np.sign(512 - square[1])]))
        cells = world.ground.middles(np.arange(world.ground.dry.size))
        gates = shapely.Polygon(town.outline).exterior.difference(shapes_of(town.wall))
        at_gates = shapely.dwithin(shapely.points(cells), gates, 7).reshape(world.ground.dry.shape)
        for is_shut in (False, True):
            regions = ndimage.label(world.movement.passable & ~(at_gates & is_shut))[0]
            assert (regions[world.ground.cells_at(square)] != regions[outside]) == is_shut
        assert 2 <= shapely.get_num_geometries(shapely.line_merge(gates)) <= 6


def test_streets_keep_to_the_level():
    """On a slope that falls to the south, they run east and west more than on level ground.

    A walled town is filled with streets both ways, so this shows in a village.
    """

    def share_along(slope, seed):
        def tilted(heights, spacing):
            return np.broadcast_to(
                0.4 + slope * spacing / 80 * np.arange(len(heights))[::-1, None], heights.shape
            )

        square = [[4, 4], [8, 4], [8, 8], [4, 8]]
        towns = {"count": 0, "drawn": [square], "levelling": 0, "plan": "village"}
        recipe = pg.Recipe(
            seed=seed,
            towns=towns,
            erosion={"strength": 0},
            water={"rivers": 0},
            biomes=[],
            ruins={"count": 0},
        )
        east, south = abs(
            np.diff(pg.generate(recipe, reshape=tilted).towns[0].streets[..., :2], axis=1)
        ).sum(axis=(0, 1))
        return east / (east + south)

    assert np.mean([share_along(0.2, seed) - share_along(0, seed) for seed in range(6)]) > 0.05


def test_a_town_keeps_its_kind_when_it_becomes_a_drawn_one():
    world = pg.generate()
    drawn = [(town.outline / 64).tolist() for town in world.towns]
    again = pg.generate(pg.Recipe(towns={"count": 0, "drawn": drawn}))
    assert [town.kind for town in again.towns] == [town.kind for town in world.towns]
    np.testing.assert_allclose(again.houses, world.houses)
