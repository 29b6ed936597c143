"""The table of built-in metrics. Each reads only the stage that it names."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from playground.core.shapes import lengths
from playground.core.stages import Stage
from playground.core.text import marked
from playground.generators.dungeon.generation import figures_of
from playground.generators.dungeon.handout import MAX_DRAWN_ROOMS
from playground.generators.dungeon.plan import FloorPlan
from playground.pipeline.access import AccessStages
from playground.pipeline.bases import BaseStages
from playground.pipeline.battle import BattleStages
from playground.pipeline.groundwork import GroundworkStages
from playground.pipeline.land import LandStages
from playground.pipeline.landforms import LandformStages
from playground.pipeline.places import PlaceStages
from playground.pipeline.play import PlayStages
from playground.pipeline.sight import SightStages
from playground.pipeline.surface import SurfaceStages
from playground.play.battle.matches import Tally
from playground.recipe.rules.units import Measure
from playground.recipe.sections.land import MOUNTAIN
from playground.world import World

Function = Callable[[World], float]
YES_OR_NO = "1 or 0"
_SHARE = Measure("of 1", is_share=True)


class Definition(NamedTuple):
    measure: Measure
    stage: Stage[Any]
    description: str
    function: Function
    figure: str | None = None


def _of_props(name: str) -> Definition:
    text = marked("The number in a layer of props.")
    return Definition(
        _count(marked("props")),
        GroundworkStages.layers,
        text,
        lambda world: len(world.props.get(name, ())),
    )


def _of_biome(name: str) -> Definition:
    def function(world: World) -> float:
        names = world.recipe.biome_names
        return float((world.biomes == names.index(name)).mean()) if name in names else 0

    text = marked("A biome's share of the whole map.")
    return Definition(_SHARE, LandStages.biomes, text, function)


def _count(unit: str) -> Measure:
    return Measure(unit, is_whole=True)


def _mean_slope(world: World) -> float:
    ground = world.pipeline.land.unlevelled_ground
    return round(math.degrees(math.atan(_mean(ground.gradient[ground.dry]))), 6)


def _flat_share(world: World) -> float:
    ground = world.pipeline.land.unlevelled_ground
    return _mean(ground.no_steeper_than(15)[ground.dry])


def _length(lines: Iterable[np.ndarray]) -> float:
    return math.fsum(lengths(np.diff(line, axis=0)).sum() for line in lines)


def _mean(values: np.ndarray) -> float:
    return float(values.mean(dtype=np.float64)) if values.size else 0


def _finite(value: float) -> float:
    return value if math.isfinite(value) else math.nan


def _of_layout(figure: str, unit: str, description: str) -> Definition:
    def function(world: World) -> float:
        rules, seeds = world.recipe.dungeon, np.array([world.recipe.seed], np.uint32)
        return int(figures_of(rules, seeds)[figure][0]) if world.recipe.dungeon_count else math.nan

    return Definition(_count(unit), PlaceStages.dungeons, description, function, figure)


def _of_plan(unit: str, description: str, read: Callable[[FloorPlan], int]) -> Definition:
    def function(world: World) -> float:
        rules = world.recipe.dungeon.on_floor(0)
        if not world.recipe.dungeon_count or rules.rooms + rules.extra_rooms > MAX_DRAWN_ROOMS:
            return math.nan
        return read(world.dungeons[0].plan())

    return Definition(_count(unit), PlaceStages.dungeons, description, function)


def _of_matches(measure: Measure, description: str, read: Callable[[Tally], float]) -> Definition:
    def function(world: World) -> float:
        battle = world.pipeline.battle
        return math.nan if battle.why_unplayable else read(battle.playtested)

    return Definition(measure, BattleStages.playtested, description, function)


FAMILIES = {"props": _of_props, "biomes": _of_biome}
"""The groups that have a metric for each name in one of a recipe's lists."""
DEFINITIONS = {
    "terrain.water_share": Definition(
        _SHARE,
        LandStages.waters,
        "The share of the map under the sea, lakes and rivers.",
        lambda world: world.pipeline.land.waters.share,
    ),
    "terrain.lake_share": Definition(
        _SHARE,
        LandStages.waters,
        "The share of the map under lakes.",
        lambda world: world.pipeline.land.waters.lakes().mean(),
    ),
    "terrain.mountain_share": Definition(
        _SHARE,
        LandformStages.tiles,
        "The share of tiles that are mountain.",
        lambda world: (world.tiles == MOUNTAIN).mean(),
    ),
    "terrain.highest": Definition(
        Measure("m"),
        LandStages.unlevelled_ground,
        "The highest ground, above sea level.",
        lambda world: (
            (float(world.pipeline.land.waters.heights.max()) - world.recipe.water.sea_level)
            * world.height_scale
        ),
    ),
    "terrain.slope": Definition(
        Measure("°"),
        LandStages.unlevelled_ground,
        "The slope of the dry land's mean gradient.",
        _mean_slope,
    ),
    "terrain.flat_share": Definition(
        _SHARE,
        LandStages.unlevelled_ground,
        "The share of dry land no steeper than 15°.",
        _flat_share,
    ),
    "terrain.river_length": Definition(
        Measure("m"),
        LandStages.unlevelled_ground,
        "The length of all rivers.",
        lambda world: (
            world.pipeline.land.waters.river_length * world.pipeline.land.unlevelled_ground.spacing
        ),
    ),
    "terrain.landmasses": Definition(
        _count("landmasses"),
        LandStages.landmasses,
        "Pieces of land as large as a tile.",
        lambda world: len(world.pipeline.land.landmasses),
    ),
    "terrain.mainland_share": Definition(
        _SHARE,
        LandStages.waters,
        "The largest piece's share of the land.",
        lambda world: (
            world.pipeline.land.landmasses.max(initial=0)
            / max((~world.pipeline.land.waters.wet).sum(), 1)
        ),
    ),
    "scatter.trees": Definition(
        _count("trees"),
        GroundworkStages.forest,
        "The number of trees.",
        lambda world: len(world.trees),
    ),
    "scatter.towns": Definition(
        _count("towns"),
        PlaceStages.towns,
        "The towns that have houses.",
        lambda world: sum(len(town.houses) > 0 for town in world.towns),
    ),
    "scatter.houses": Definition(
        _count("houses"),
        PlaceStages.towns,
        "The number of houses.",
        lambda world: len(world.houses),
    ),
    "scatter.fields": Definition(
        _count("fields"),
        PlaceStages.farmland,
        "The number of fields.",
        lambda world: len(world.fields.parcels),
    ),
    "scatter.road_length": Definition(
        Measure("m"),
        GroundworkStages.roads,
        "The length of the roads between towns.",
        lambda world: _length(world.roads.lines),
    ),
    "scatter.bridges": Definition(
        _count("bridges"),
        GroundworkStages.roads,
        "The number of bridges.",
        lambda world: len(world.roads.bridges),
    ),
    "dungeon.room_count": _of_layout("rooms", "rooms", "Rooms on the first dungeon's first floor."),
    "dungeon.boss_distance": _of_layout(
        "boss_distance", "doors", "The shortest walk from the start to the boss."
    ),
    "dungeon.dead_ends": _of_layout("dead_ends", "rooms", "Rooms with one door, the start aside."),
    "dungeon.loop_count": _of_layout(
        "loops", "loops", "Doors that could go with every room still reached."
    ),
    "dungeon.route_length": _of_layout(
        "route_length", "doors", "The shortest walk to the boss by way of the keys."
    ),
    "plan.steps": _of_plan(
        "steps",
        "The first floor's shortest walk by way of the keys; NaN above 3,000 rooms.",
        lambda plan: plan.steps,
    ),
    "plan.threat": _of_plan(
        "points", "The threat of all that floor's enemies together.", lambda plan: plan.threat
    ),
    "plan.boss_template": _of_plan(
        YES_OR_NO,
        "Whether its boss room took a template.",
        lambda plan: plan.boss in plan.templates,
    ),
    "players.fairness": Definition(
        _SHARE,
        BattleStages.standings,
        "The worst player's or team's chance of winning ÷ the best's.",
        lambda world: world.standings.fairness,
    ),
    "players.connected": Definition(
        _count(YES_OR_NO),
        BattleStages.estimate,
        "Whether all starts fit and can reach one another.",
        lambda world: world.pipeline.battle.estimate.connected,
    ),
    "players.to_rival": Definition(
        Measure("s"),
        BattleStages.estimate,
        "The time between the two nearest enemies' starts; NaN if there is no way.",
        lambda world: _finite(world.pipeline.battle.estimate.to_rival.min(initial=math.inf)),
    ),
    "players.reachable_share": Definition(
        _SHARE,
        AccessStages.reachable,
        "The share of dry land that a player can reach.",
        lambda world: _mean(world.reachable[world.ground.dry]),
    ),
    "players.chokepoints": Definition(
        _count("places"),
        PlayStages.chokepoints,
        "Chokepoints between neighbouring enemies.",
        lambda world: len(world.chokepoints),
    ),
    "arena.rush_length": Definition(
        Measure("m"),
        BaseStages.rush_distance,
        "The quickest way between the two nearest enemies' starts; NaN if there is none.",
        lambda world: world.pipeline.bases.rush_distance,
    ),
    "arena.base_count": Definition(
        Measure("bases"),
        BaseStages.bases,
        "The bases that a player reaches first, on average. Contested ones are left out.",
        lambda world: world.pipeline.bases.bases_a_player,
    ),
    "arena.lane_count": Definition(
        _count("lanes"),
        BaseStages.lanes,
        "The separate stretches of the line on which those two enemies meet, across one border.",
        lambda world: world.pipeline.bases.lanes,
    ),
    "arena.choke": Definition(
        Measure("m"),
        BaseStages.choke_width,
        "The widest way out of the first player's natural; NaN if it has no natural.",
        lambda world: world.pipeline.bases.choke_width,
    ),
    "arena.open_share": Definition(
        _SHARE,
        AccessStages.reachable,
        "The share of the whole map that a player can reach.",
        lambda world: _mean(world.reachable),
    ),
    "arena.level_count": Definition(
        _count("levels"),
        BaseStages.levels,
        "The levels of flat ground above the lowest that a player can reach.",
        lambda world: world.pipeline.bases.levels,
    ),
    "arena.water_share": Definition(
        _SHARE,
        SurfaceStages.ground,
        "The share of the whole map that is sea, lake or river.",
        lambda world: _mean(~world.ground.dry),
    ),
    "playtest.win_rate": _of_matches(
        _SHARE,
        "The share of the bots' matches that the first player, or its team, wins.",
        lambda tally: float(tally.win_rates[0]),
    ),
    "playtest.balance": _of_matches(
        _SHARE, "The fewest wins of any player or team ÷ the most.", lambda tally: tally.balance
    ),
    "playtest.draws": _of_matches(
        _SHARE, "The share of those matches that nobody wins.", lambda tally: tally.draws
    ),
    "playtest.days": _of_matches(
        Measure("days"),
        "Their mean length. All four are NaN if none can be played.",
        lambda tally: tally.mean_days,
    ),
    "supply.gap_share": Definition(
        _SHARE,
        PlayStages.supply,
        "The share of reachable land that no side can supply.",
        lambda world: world.supply.share(world.supply.gaps),
    ),
    "supply.contested_share": Definition(
        _SHARE,
        PlayStages.supply,
        "The share that two or more sides can supply.",
        lambda world: world.supply.share(world.supply.contested),
    ),
    "supply.front_cells": Definition(
        _count("cells"),
        PlayStages.control,
        "Neutral cells on the front line.",
        lambda world: world.control.front.sum(),
    ),
    "sight.flag_view": Definition(
        _SHARE,
        SightStages.flag_views,
        "The mean share of the map seen from a flag.",
        lambda world: _mean(world.flag_views),
    ),
}
