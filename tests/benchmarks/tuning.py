"""Ten targets: the maps that tuning needs to reach each, beside random settings of its sliders."""

from dataclasses import replace

import numpy as np

import playground as pg
from playground.explore.cases import Cases
from playground.explore.running import run as measured
from playground.explore.sliders import SliderSpace
from playground.explore.tuning import Tuning
from tests.benchmarks.timing import row

MOST_RANDOM = 600
LAND = ["water.sea_level", "layout.weights"]
TARGETS = (
    (
        ["34% <= terrain.water_share <= 36%", "terrain.landmasses == 3"],
        ["water.sea_level", "layout.weights.lowland", "terrain.roughness"],
    ),
    (["59% <= terrain.water_share <= 61%", "terrain.landmasses >= 3"], LAND),
    (
        ["terrain.flat_share >= 80%", "20% <= terrain.water_share <= 22%"],
        [*LAND, "terrain.amplitude"],
    ),
    (["24% <= terrain.mountain_share <= 26%", "14% <= terrain.water_share <= 16%"], LAND),
    (
        ["terrain.river_length >= 3500", "19 <= terrain.slope <= 19.5"],
        ["water.rivers", "terrain.amplitude", "terrain.roughness", "erosion.strength"],
    ),
    (
        ["9000 <= scatter.trees <= 9300", "300 <= scatter.houses <= 320"],
        ["forest.radius", "forest.coverage", "towns.radius", "towns.count"],
    ),
    (["30% <= biomes.desert <= 33%", "biomes.jungle >= 2%"], ["climate", "cover.moisture"]),
    (
        ["dungeon.boss_distance == 12", "dungeon.dead_ends >= 12", "dungeon.loop_count == 2"],
        ["dungeon.rooms", "dungeon.branching", "dungeon.loops"],
    ),
    (
        ["19% <= supply.gap_share <= 21%", "9% <= supply.contested_share <= 11%"],
        ["supply.day_length", "supply.radius", "supply.flags"],
    ),
    (
        ["500 <= plan.steps <= 520", "100 <= plan.threat <= 105"],
        ["dungeon.rooms", "dungeon.locks", "dungeon.enemies", "dungeon.loops"],
    ),
)
RECIPE = pg.Recipe(terrain={"tile_size": 16})


def random_maps(tuning, vary):
    """The mean number to a match, from many. With no match it is at least as many as were tried."""
    dials, random = SliderSpace(RECIPE, vary, tuning.goal.metrics), np.random.default_rng(0)
    places = random.random((MOST_RANDOM, len(dials.to_point({}))))
    cases = replace(Cases.of(RECIPE, None), variations=tuple(map(dials.to_changes, places)))
    tried = matches = 0
    for rows in measured(cases, tuning.goal.metrics):
        tried += len(rows.numbers)
        matches += int((~tuning.goal.shortfalls(rows.values).any(axis=0)).sum())
        if matches >= 3:
            break
    return tried / max(matches, 1)


def run():
    reached = ours = theirs = 0
    for rules, vary in TARGETS:
        tuning = Tuning(RECIPE, rules, vary)
        list(tuning.run())
        needed = random_maps(tuning, vary)
        reached, ours, theirs = reached + tuning.holds, ours + tuning.tried, theirs + needed
        print(f"<!-- {rules}: {tuning.summary()} At random, {needed:.0f}. -->", flush=True)
    row(
        f"Tuning: {reached} of {len(TARGETS)} targets reached",
        f"{ours:,} maps",
        "random settings",
        f"{theirs:,.0f} maps",
        theirs / ours,
        "3×",
    )
