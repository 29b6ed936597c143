"""Units and `and` in rules, the slips that are refused, and stored recipes that hold those."""

import base64
import json
import zlib

import pytest

import playground as pg
from playground.explore.rules import Goal
from playground.recipe.links import PREFIX, from_link

NAMES = ["salt and sand", "wet and slope > 3", "steppe"]
BIOMES = [{"name": name} for name in NAMES]


def prop_with(where):
    return pg.Recipe(biomes=BIOMES, props=[{"name": "gem", "where": where}]).props[0]


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        ("slope < 20°", [("<", 20)]),
        ("20 degrees > slope", [("<", 20)]),
        ("36 m <= height < 1.5KM", [(">=", 36), ("<", 1500)]),
        ("-5 °C < temperature < 20℃", [(">", -5), ("<", 20)]),
        ("rain > 1.5×", [(">", 1.5)]),
        ("5 <= depth <= 5m", [(">=", 5), ("<=", 5)]),
        ("forest < 10 %", [("<", 0.1)]),
    ],
)
def test_a_field_takes_its_units(text, bounds):
    (rule,) = prop_with(text).rules
    assert (rule.text, list(rule.bounds)) == (text, bounds)


@pytest.mark.parametrize(
    "parts",
    [
        ("slope < 20°", "5 m < height < 36 m", "height != 9"),
        ("biome == salt and sand", "slope < 20"),
        ("slope < 20", "biome != steppe or salt and sand"),
        ('biome == "wet and slope > 3"', "biome != steppe"),
    ],
)
def test_and_joins_rules_but_parts_no_name(parts):
    assert prop_with(" and ".join(parts)).where == prop_with(" AND ".join(parts)).where == parts


@pytest.mark.parametrize(
    ("where", "words"),
    [
        ("height > 95%", "height cannot be a percentage. Give it in m."),
        ("slope < 30%", "slope cannot be a percentage.* in °"),
        ("slope < 20 m", "slope is not measured in m. Give it in °."),
        ("temperature < 50°F", "not measured in °f. Give it in °C."),
        ("forest < 3 m", "a plain number"),
        ("forest < 50", "For 50%, write 0.5"),
        ("moisture > 60", "For 60%, write 0.6"),
        ("50 < height < 10", "lower end is not below its upper"),
        ("10 < height <= 10", "lower end is not below its upper"),
        ("1 km < to_sea < 500 m", "lower end is not below its upper"),
        ("10 < height > 50", "do not point the same way"),
        ("10 == height < 50", "do not point the same way"),
        ("height < 10²", "not measured in ²"),
        ("height > 50\nheight > 0\nheight < 10", "each other: height > 50; height < 10."),
        ("depth >= 1 and depth <= 1 and depth != 1", "contradict"),
        ("biome == steppe and biome == salt and sand", "contradict.*steppe or desert"),
        ("biome == steppe and biome != steppe", "contradict"),
        ("slope < 5 and steep", "is not a rule"),
    ],
)
def test_a_slip_is_refused_with_its_cause(where, words):
    with pytest.raises(pg.RecipeError, match=words):
        prop_with(where)


def test_rules_on_metrics_take_units_and_and():
    recipe = pg.Recipe(biomes=BIOMES)
    text = "terrain.slope < 20° and 1% < biomes.salt and sand < 9% and players.to_rival > 2 min"
    rules = Goal(recipe, [text, "dungeon.room_count > 1 room"]).rules
    assert [(rule.name, *rule.bounds) for rule in rules] == [
        ("terrain.slope", ("<", 20)),
        ("biomes.salt and sand", (">", 0.01), ("<", 0.09)),
        ("players.to_rival", (">", 120)),
        ("dungeon.room_count", (">", 1)),
    ]
    assert Goal(recipe, "2d > 3", {"2d": len}).rules[0].name == "2d"


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("terrain.highest > 95%", "cannot be a percentage"),
        ("scatter.towns > 3 m", "not measured in m. Give it in towns"),
        ("40% < terrain.water_share < 30%", "lower end"),
        ("3 < scatter.towns < 4", "whole number"),
        ("scatter.towns == 2.5", "whole number"),
        (["scatter.towns > 3", "scatter.towns < 4"], "contradict"),
    ],
)
def test_slips_in_rules_on_metrics_are_refused(rules, words):
    with pytest.raises(ValueError, match=words):
        pg.search(pg.Recipe(), rules)


STORED = {
    "height > 95%": ["height > 0.95"],
    "7% <= slope < 2000%": ["slope >= 0.07", "slope < 20"],
    "forest < 50": ["forest < 5000%"],
    "10 < height > 50": ["height > 10", "height > 50"],
    "50 < height < 10": ["height > 50", "height < 10", "nowhere"],
    "5 < to_sea <= 0": ["to_sea > 5", "to_sea <= 0", "nowhere"],
    "depth > 5\ndepth < 1": ["depth > 5", "depth < 1", "nowhere"],
    "biome == steppe\nbiome != steppe": ["biome == steppe", "biome != steppe", "nowhere"],
    "biome != wet and slope > 3 or steppe": ['biome != "wet and slope > 3 or steppe"'],
    "biome == salt and sand\nforest < 10%": ["biome == salt and sand", "forest < 10%"],
}


@pytest.mark.parametrize(("old", "new"), STORED.items())
def test_format_2_keeps_what_its_rules_meant(old, new):
    props = [{"name": "gem", "where": old.splitlines()}]
    text = json.dumps({"version": 2, "biomes": BIOMES, "props": props})
    recipe = pg.Recipe.from_json(text)
    assert list(recipe.props[0].where) == new
    link = PREFIX + base64.urlsafe_b64encode(zlib.compress(text.encode())).decode()
    assert from_link(link) == pg.Recipe.from_json(recipe.to_json()) == recipe


def test_a_biome_that_held_nowhere_is_still_painted_and_one_in_percent_keeps_its_ground():
    biomes = [
        {"name": "painted", "where": ["50 < height < 10"]},
        {"name": "high", "where": ["height > 3000%"]},
    ]
    values = {"version": 2, "biomes": biomes, "layout": {"columns": 4, "rows": 4}}
    values["towns"] = {"count": 0}
    world = pg.generate(recipe := pg.Recipe.from_json(json.dumps(values)))
    assert set(world.biomes.flat) == {-1, 1}
    assert recipe.biomes[1].rules[0].bounds == ((">", 30),)
    stroke = {"biome": "painted", "radius": 9, "path": [[2, 2]]}
    assert (pg.generate(recipe.with_changes({"painting.biomes": [stroke]})).biomes == 0).any()
