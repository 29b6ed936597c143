"""A rescaled recipe gives the same map at another size, and heights can be given in metres."""

import re

import numpy as np
import pytest
from scipy.spatial import KDTree

import playground as pg
from playground.recipe.model import differing, parameters
from playground.recipe.presets.catalogue import PRESETS
from playground.scene.scenery import SCENERY

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

EDITED = pg.Recipe(
    erosion={"strata": 0.5},
    painting={"heights": [{"paint": "raise", "height": 9, "radius": 1, "path": [[4, 4]]}]},
    features=[
        {"kind": "river", "width": 14, "path": [[3, 2], [6, 7], [5, 13]]},
        {"kind": "plateau", "path": [[10, 3], [13, 3], [12, 6]]},
    ],
    biomes=[{"name": "upland", "where": ["height > 40"]}, *pg.Recipe().biomes],
    props=[{"name": "cairn", "spacing": 9, "where": ["4 < to_town < 0.06 km", "slope < 20"]}],
)


def matched(points, others, within):
    """The share of the points of both sets that have one of the other set so near."""
    pairs = (points, others), (others, points)
    return np.concatenate([KDTree(a).query(b)[0] <= within for a, b in pairs]).mean()


def places(world):
    return {
        "rivers": np.concatenate([river.points for river in world.rivers]),
        "towns": [town.outline.mean(axis=0) for town in world.towns],
        "houses": world.houses,
        "trees": world.trees,
        "ruins": world.ruins,
        "props": np.concatenate(list(world.props.values())),
        "roads": np.concatenate(world.roads.lines),
        "starts": world.starts,
    }


@pytest.mark.exhaustive
@pytest.mark.parametrize("factor", [1 / 16, 0.3, 7])
@pytest.mark.parametrize("recipe", [pg.Recipe(), EDITED], ids=["default", "edited"])
def test_the_same_things_stand_in_the_scaled_places(recipe, factor):
    """Rounding may move one thing in a hundred. The rest lie within a centimetre."""
    if factor != 1 / 16:
        # One tree that moves can take a start's room, shift a flag, or tip a trial match.
        flags = {"flags": 2, "placed": [[4, 9], [12, 9]]}
        recipe = recipe.with_changes(
            {"players": {"room": 0, "search": "estimate"}, "supply": flags}
        )
    world, scaled = pg.generate(recipe), pg.generate(recipe.rescaled(factor))
    assert scaled.recipe.extent == pytest.approx(np.multiply(recipe.extent, factor))
    assert (len(scaled.rivers), len(scaled.towns)) == (len(world.rivers), len(world.towns))
    assert (scaled.biomes == world.biomes).mean() > 0.99
    for (name, old), new in zip(places(world).items(), places(scaled).values(), strict=True):
        assert matched(old, np.divide(new, factor), 0.01) > 0.99, name
    np.testing.assert_allclose(
        scaled.elevation(world.starts * factor), world.elevation(world.starts) * factor, rtol=0.01
    )
    np.testing.assert_allclose(scaled.standings.to_rival, world.standings.to_rival * factor, 0.01)
    for area in ("land", "territory"):
        hectares = getattr(world.standings, area) * factor**2
        np.testing.assert_allclose(getattr(scaled.standings, area), hectares, 0.01, err_msg=area)
    assert (scaled.supply.gaps == world.supply.gaps).mean() > 0.99


def test_the_tile_width_alone_still_changes_nothing_else():
    narrow = pg.Recipe().with_changes({"scale.tile_width": 4})
    assert differing(pg.Recipe(), narrow) == ["scale.tile_width"]
    assert len(pg.generate(narrow).towns) == 0


def test_lengths_and_times_are_multiplied_and_nothing_else_is():
    scaled, powers = pg.Recipe().rescaled(3), {"m": 1, "s": 1}
    for path, each in parameters().items():
        if isinstance(each.default, int | float):
            expected = each.default * 3 ** powers.get(each.hints.unit, 0)
            assert scaled.value(path) == pytest.approx(expected), path
    members = (each for whole in parameters().values() for each in (whole, *whole.item_members))
    units = {each.hints.unit for each in members if re.search(r"\b(k?m|s)\d?\b", each.hints.unit)}
    assert units == {"m", "s", "m/s"}, "say in recipe/scaling.py how a new unit scales"


def test_items_strokes_and_rules_follow():
    rules = ["to_sea > 1 km", "9 >= height > -2", "depth == 0", "slope<20°", "biome == water"]
    recipe = EDITED.with_changes({"props.0.where": rules, "biomes.1.where": ["nowhere"]})
    scaled = recipe.rescaled(0.5)
    assert scaled.props[0].where == ("to_sea > 500", "4.5 >= height > -1", *rules[2:])
    assert [biome.where for biome in scaled.biomes[:2]] == [("height > 20",), ("nowhere",)]
    assert (scaled.props[0].spacing, scaled.props[0].max_size) == (4.5, 1.25)
    assert (scaled.features[0].width, scaled.features[1].height) == (7, 6)
    assert scaled.features[0].path == recipe.features[0].path
    assert (scaled.painting.heights[0].height, scaled.painting.heights[0].radius) == (4.5, 1)


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_shrinks_to_tiles_of_4_m_and_grows_back(name):
    recipe = pg.preset(name)
    factor = 4 / recipe.scale.tile_width
    assert recipe.rescaled(1) == recipe == recipe.rescaled(factor).rescaled(1 / factor)


def test_a_value_stops_at_the_end_of_its_range_with_a_warning():
    with pytest.warns(UserWarning, match=r"may differ: scale\.height, props\.0\.min_size\.$"):
        scaled = pg.Recipe().with_changes({"props.0.min_size": 900}).rescaled(150)
    assert (scaled.scale.height, scaled.props[0].min_size) == (10_000, 100_000)


@pytest.mark.parametrize("factor", [0.01, 200, 1e308, 0, -2, np.nan, np.inf, "2", None, True])
def test_a_factor_must_keep_the_tile_width_in_its_range(factor):
    with pytest.raises(ValueError, match=r"must be from 0.015625 to 156.25, .* from 1 to 10,000 m"):
        pg.Recipe().rescaled(factor)


@pytest.mark.parametrize(
    "path", [path for path, each in parameters().items() if each.hints.unit == "units"]
)
def test_any_height_in_units_takes_and_gives_metres(path):
    recipe = pg.Recipe().with_changes({path: "50 m", "scale.height": 200})
    assert (recipe.value(path), recipe.in_metres(path)) == (0.25, 50)


def test_a_world_gives_its_heights_and_its_rivers_levels_in_metres():
    world = pg.generate(pg.Recipe(scale={"height": 120}, water={"sea_level": "36 m"}))
    rows, columns = np.array([(0, 0), (300, 700), (512, 41)]).T
    at = np.column_stack([columns, rows]) * world.spacing
    np.testing.assert_allclose(world.heights_in_metres[rows, columns], world.elevation(at), 1e-6)
    assert world.water[world.heights_in_metres < 35.9].all()
    mouths = [river.levels_in_metres[-1] for river in world.rivers]
    assert min(mouths) == pytest.approx(36, abs=0.5)


def test_metres_are_spelt_as_in_rules_and_a_bare_number_stays_in_units():
    for text in ("40m", " 40 Metres", "0.04 km", "４０ｍ", "0.5"):  # noqa: RUF001
        assert pg.Recipe(water={"sea_level": text}).water.sea_level == 0.5
    assert pg.Recipe.from_json('{"cover": {"snow_line": "-8 m"}}').cover.snow_line == -0.1
    assert pg.Recipe().in_metres("props.0.spacing") == 7


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        (
            lambda: pg.Recipe(water={"sea_level": "900 m"}),
            "'900 m', but must be from -800 to 800 m",
        ),
        (lambda: pg.Recipe(water={"sea_level": "9 ft"}), "'9 ft', but must be a number .* metres"),
        (lambda: pg.Recipe(water={"rivers": "1 m"}), "water.rivers is '1 m'"),
        (lambda: pg.Recipe(water={"sea_level": "1 m"}, scale={"height": 0}), "scale.height is 0"),
        (lambda: pg.Recipe().in_metres("water.rivers"), "water.rivers is not in metres"),
        (lambda: pg.Recipe().in_metres("water.level"), "Did you mean water.sea_level"),
    ],
)
def test_a_height_that_cannot_be_had_says_why(call, fault):
    with pytest.raises(pg.RecipeError, match=fault):
        call()


@pytest.mark.parametrize("scenery", SCENERY, ids=lambda each: each.group)
def test_scenery_shrinks_with_the_map(scenery):
    ford = {"kind": "ford", "path": [[4, 7], [8, 7]]}
    recipe = pg.Recipe(features=[EDITED.features[0], ford] if scenery.group == "fords" else [])
    old, new = (
        scenery.boxes(pg.generate(each).pipeline) for each in (recipe, recipe.rescaled(1 / 16))
    )
    sizes = [np.linalg.norm(each.axes, axis=2).mean(axis=0) for each in (old, new)]
    # Where a box has a random size, its place is the seed, and so only the mean is the same.
    np.testing.assert_allclose(16 * sizes[1], sizes[0], rtol=0.1)
