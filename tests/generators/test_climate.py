"""Temperature, rain and the fields, on land whose shape is known."""

import numpy as np
import pytest
from scipy import ndimage

import playground as pg
from playground.generators.terrain.distances import distances_to
from playground.recipe.rules.fields import FIELDS
from tests.symmetries import grid_twins, twins

QUICK = pg.Recipe(terrain={"tile_size": 16})


def with_a_range(**changes):
    """A plain with one range from north to south, and sea all round."""

    def shape(heights, _spacing):
        y, x = np.mgrid[-1 : 1 : len(heights) * 1j, -1 : 1 : heights.shape[1] * 1j]
        plain = 0.36 + 0.05 * (0.8 - abs(x)) + 0.02 * heights
        land = plain + 0.5 * np.exp(-((x / 0.12) ** 2))
        return np.where(np.maximum(abs(x), abs(y)) < 0.8, land, 0.25)

    return pg.generate(QUICK.with_changes(changes), reshape=shape)


WEST, EAST = np.s_[60:200, 50:110], np.s_[60:200, 147:207]


@pytest.mark.parametrize(
    ("climate", "is_west_wetter"),
    [({"wind": "west"}, True), ({"wind": "east"}, False), ({}, True), ({"latitude": 8}, False)],
)
def test_a_range_casts_a_rain_shadow_and_rivers_follow(climate, is_west_wetter):
    world = with_a_range(climate={"rain_contrast": 1, **climate}, erosion={"strength": 0})
    wet, dry = (WEST, EAST) if is_west_wetter else (EAST, WEST)
    assert world.rain[wet].mean() > 1.8 * world.rain[dry].mean()
    assert world.moisture[wet].mean() > world.moisture[dry].mean() + 0.3
    assert (
        world.pipeline.land.waters.by_river[wet].sum()
        > world.pipeline.land.waters.by_river[dry].sum()
    )


@pytest.mark.parametrize(("wind", "sign"), [("north", 1), ("south", -1)])
def test_rain_thins_inland_from_the_windward_coast(wind, sign):
    rain = with_a_range(climate={"wind": wind}).rain[:, 60:90]
    assert sign * (rain[40:70].mean() - rain[187:217].mean()) > 0.05


def test_with_no_contrast_rain_is_even():
    assert (pg.generate(QUICK.with_changes({"climate.rain_contrast": 0})).rain == 1).all()


def test_it_is_colder_toward_the_poles_and_higher_up():
    warmths = [with_a_range(climate={"latitude": each}).temperature for each in (0, 30, 60, -90)]
    assert (np.diff(warmths, axis=0) < 0).all()
    world = with_a_range(climate={"cooling": 20})
    land = ~world.pipeline.land.waters.wet & (world.pipeline.land.waters.heights > 0.35)
    slope, _ = np.polyfit(world.pipeline.land.waters.heights[land], world.temperature[land], 1)
    assert slope == pytest.approx(-20, rel=1e-3)
    north_first = pg.generate(QUICK.with_changes({"climate.span": 40})).temperature
    assert north_first[0].mean() < north_first[-1].mean() - 15


def test_a_planet_has_dry_belts_polar_ice_and_many_biomes():
    world = pg.generate(recipe := pg.preset("planet"))
    latitude = abs(np.linspace(-0.5, 0.5, len(world.rain))) * recipe.climate.span
    equator, belt, temperate = (world.rain[abs(latitude - at) < 5].mean() for at in (0, 27, 50))
    assert belt < 0.7 * min(equator, temperate)
    table = world.tile_table()
    assert set(table.query("row in (0, 51)")["biome"]) <= {"ice", "sea ice", "water"}
    assert (table.query("row in (0, 51)")["biome"] == "sea ice").mean() > 0.9
    on_land = table.query("water == 'land'")["biome"].value_counts()
    assert (on_land > 0.01 * len(table)).sum() >= 6
    starts = table.query("start > 0")
    assert sorted(starts["start"]) == list(range(1, 9))
    assert starts["landmass"].min() > 0
    assert starts["landmass"].nunique() >= 3
    assert not set(starts["biome"]) & {"ice", "tundra"}
    assert set(table.query("water != 'land'")["resource"]) == {"", "fish", "whales"}
    assert world.notes == []


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_fields_wrap_with_no_seam(grid):
    changes = {"layout": {"wrap": True, "grid": grid}, "climate.span": 60, "seed": 2}
    world = pg.generate(QUICK.with_changes(changes))
    for name in FIELDS:
        field = world.field(name).astype(float)
        np.testing.assert_allclose(field[:, 0], field[:, -1], atol=1e-3, err_msg=name)
    steps = abs(np.diff(world.rain, axis=1)).mean(axis=0)
    assert max(steps[0], steps[-1]) <= steps[1:-1].max()


@pytest.mark.parametrize("symmetry", ["mirror", "rotational"])
def test_fields_and_props_are_symmetric(symmetry):
    stroke = {"biome": "jungle", "radius": 2, "path": [[4, 4], [6, 9]]}
    changes = {"layout.symmetry": symmetry, "climate.span": 50, "painting.biomes": [stroke]}
    world = pg.generate(recipe := QUICK.with_changes(changes))
    for name in FIELDS:
        field = world.field(name)
        np.testing.assert_allclose(field, *grid_twins(symmetry, field), atol=1e-3, err_msg=name)
    for points in world.props.values():
        np.testing.assert_allclose(points[1::2], *twins(recipe, points[::2]))


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_distances_are_scipys(seed, wrap):
    random = np.random.default_rng(seed)
    sources = random.random(random.integers(2, 70, 2)) < 10 ** random.uniform(-3, -0.3)
    sources[random.integers(len(sources)), 0] = True
    if wrap:
        sources[:, -1], period = sources[:, 0], sources.shape[1] - 1
        expected = ndimage.distance_transform_edt(np.tile(~sources[:, :-1], 3))
        expected = expected[:, period : 2 * period + 1]
    else:
        expected = ndimage.distance_transform_edt(~sources)
    np.testing.assert_allclose(distances_to(sources, wrap), expected, rtol=1e-6)


def test_distances_agree_with_what_is_on_the_map():
    world = pg.generate(QUICK)
    assert world.field_at("to_road", np.vstack(world.roads.lines)).max() <= 4
    assert world.field_at("to_town", world.houses).max() == 0
    assert (
        world.field_at("to_fresh_water", np.vstack([each.points for each in world.rivers])).max()
        <= 4
    )
    assert world.field_at("forest", world.trees).min() > 0
    assert world.field_at("to_wood_edge", world.trees).max() < world.field("to_wood_edge").max()
    assert ((world.field("depth") > 0) == world.pipeline.land.waters.wet).all()
    assert np.isinf(pg.generate(QUICK.with_changes({"towns.count": 0})).field("to_town")).all()
    with pytest.raises(ValueError, match="Did you mean to_sea"):
        world.field("distance_to_sea")
