"""Biomes: their rules, paint, woods and going."""

import numpy as np
import pytest

import playground as pg
from playground.recipe.sections.species import SPECIES

QUICK = pg.Recipe(terrain={"tile_size": 16}, props=[])


def world_of(*biomes, **changes):
    return pg.generate(QUICK.with_changes({"biomes": biomes, **changes}))


def test_each_sample_has_the_first_biome_whose_rules_hold():
    world = world_of(
        {"name": "cold", "where": ["temperature < 5"]},
        {"name": "bank", "where": "to_fresh_water <= 12\n\n  Depth = 0"},
        {"name": "middling", "where": ["10 < slope <= 20", "moisture > 30%"]},
        towns={"levelling": 0},
    )
    cold, near, depth, slope, moisture = map(
        world.field, ("temperature", "to_fresh_water", "depth", "slope", "moisture")
    )
    rules = cold < 5, (near <= 12) & (depth == 0), (slope > 10) & (slope <= 20) & (moisture > 0.3)
    assert (world.biomes != np.select(rules, range(3), -1)).sum() <= 2
    assert set(world.biomes.flat) == {-1, 0, 1, 2}
    assert {world.at(x, 300).biome for x in range(0, 1024, 4)} == {None, *world.recipe.biome_names}


def test_a_biomes_colour_shows_fades_at_its_border_and_stays_off_the_water():
    world = world_of(
        {"name": "a", "where": ["height > 40"], "colour": "magenta"}, forest={"coverage": 0}
    )
    red, green, blue, _ = np.moveaxis(world.picture(256).astype(int), 2, 0)
    purple, heights = np.minimum(red, blue) - green, world.field("height")[:-1, :-1]
    assert np.mean(purple[heights > 46] > 100) > 0.95
    assert purple[heights < 30].max() < 30
    assert 0.3 < np.median(purple[abs(heights - 40) < 0.5]) / np.median(purple[heights > 46]) < 0.7


def test_paint_overrides_rules_on_land_and_the_eraser_brings_them_back():
    stroke = {"biome": "Desert", "radius": 3, "path": [[10, 9], [15, 9]]}
    plain, painted, erased = (
        pg.generate(QUICK.with_changes({"painting.biomes": strokes}))
        for strokes in ([], [stroke], [stroke, stroke | {"biome": "", "radius": 4}])
    )
    under, desert = np.s_[110:180, 160:240], QUICK.biome_names.index("desert")
    assert ((painted.biomes[under] == desert) == ~painted.pipeline.land.waters.wet[under]).all()
    assert (painted.biomes[:80] == plain.biomes[:80]).all()
    assert (erased.biomes == plain.biomes).all()
    assert "strokes of Desert are unused" in world_of(**{"painting.biomes": [stroke]}).notes[0]


@pytest.mark.parametrize("woods", [0, 0.2, 0.7, 1])
def test_a_biome_is_as_wooded_as_it_says_and_with_its_own_trees(woods):
    low = {"name": "low", "where": ["height < 33"], "woods": woods, "trees": ["palm", "cactus"]}
    world = world_of(low, {"name": "high", "trees": ["acacia"]}, towns={"count": 0})
    own = world.pipeline.places.woods.free & (world.biomes[:-1, :-1] == 0)
    assert (world.pipeline.places.woods.density[own] > 0).mean() == pytest.approx(woods, abs=0.05)
    is_low = world.biomes[world.ground.cells_at(world.trees)] == 0
    species = np.array(SPECIES)[world.forest.species]
    assert set(species[is_low]) == ({"palm", "cactus"} if woods else set())
    assert set(species[~is_low]) == {"acacia"}


def test_speed_scales_the_going_off_roads_and_frozen_water_is_crossed():
    plain, slow = world_of(), world_of({"name": "mud", "speed": 0.5})
    off_road = plain.movement.passable & ~plain.ground.touched_by([plain.pipeline.groundwork.ways])
    ratios = slow.movement.speeds[off_road] / plain.movement.speeds[off_road]
    assert np.median(ratios) == pytest.approx(0.5)
    at_sea = (1000, 20), (1000, 1000)
    assert plain.route(*at_sea) is None
    assert world_of({"name": "ice", "frozen": True}).route(*at_sea).seconds == pytest.approx(
        245, rel=0.02
    )


def test_towns_and_starts_keep_off_a_biome_that_is_not_habitable():
    waste = {"name": "waste", "where": ["to_sea > 110"], "habitable": False}
    world = world_of(waste, towns={"radius": 25})
    middles = [town.outline.mean(axis=0) for town in world.towns]
    assert (world.field_at("biome", [*middles, *world.starts]) == -1).all()
    assert len(middles) == 4


@pytest.mark.parametrize(
    ("biomes", "words"),
    [
        ([{"name": "a", "where": ["to_road < 9"]}], "biomes.0.where: A biome cannot go by to_road"),
        ([{"name": "a"}, {"name": "b", "where": ["heigth < 9"]}], r"biomes.1.where: .*mean height"),
        ([{"name": "a", "where": ["slope"]}], "is not a rule"),
        ([{"name": "a", "where": ["slope > 1"] * 21}], "limit is 20"),
        ([{"name": "a", "where": [3]}], "biomes.0.where.0 is 3"),
        ([{"name": "a"}, {"name": " A "}], "Two are named"),
        ([{"name": " "}], "text of 1 to 40"),
        ([{"where": []}], "biomes.0.name is missing"),
        ([{"name": "a", "colour": "url(x)"}], "must be a colour"),
        ([{"name": "a", "color": "red"}], "Did you mean biomes.0.colour"),
        ([{"name": str(number)} for number in range(33)], "up to 32 biomes"),
    ],
)
def test_a_bad_biome_is_refused_with_its_place_and_the_reason(biomes, words):
    with pytest.raises(pg.RecipeError, match=words):
        pg.Recipe(biomes=biomes)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("desert", {"desert", "oasis"}),
        ("arctic", {"ice", "sea ice", "tundra", "taiga"}),
        ("tropics", {"jungle", "savanna"}),
    ],
)
def test_a_preset_has_its_biomes_and_all_that_it_asks_for(name, expected):
    world = pg.generate(pg.preset(name))
    shares = pg.measure(world, "biomes")
    assert all(shares[f"biomes.{each}"] > 0.02 for each in expected)
    assert sum(shares.values()) == pytest.approx(1)
    assert world.notes == []
