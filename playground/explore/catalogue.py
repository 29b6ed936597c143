"""The built-in metrics. Each reads only the stage that it names."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from playground.core.shapes import lengths
from playground.core.stages import Stage
from playground.core.text import marked, tr
from playground.generators.dungeon.generation import figures_of
from playground.generators.dungeon.handout import MAX_DRAWN_ROOMS
from playground.pipeline.access import AccessStages
from playground.pipeline.battle import BattleStages
from playground.pipeline.land import LandStages
from playground.pipeline.methods import Method
from playground.pipeline.places import PlaceStages
from playground.pipeline.play import PlayStages
from playground.pipeline.props import PropStages
from playground.play.battle.matches import Tally
from playground.recipe.sections.land import MOUNTAIN
from playground.world import World

Function = Callable[[World], float]
NO_DUNGEON = marked("entrances.count is 0, so this map has no dungeon.")
YES_OR_NO = "1 or 0"


class Unit(NamedTuple):
    label: str
    is_whole: bool = False
    is_share: bool = False


_SHARE = Unit("of 1", is_share=True)


def _count(label: str) -> Unit:
    return Unit(label, is_whole=True)


@dataclass(frozen=True)
class Metric:
    name: str
    unit: str
    description: str
    function: Function
    stage: Stage[Any] | None = None
    """The stage that it reads. None for a custom metric."""
    figure: str | None = None
    """Its name in `FIGURES`, if it is one of those that are computed for many seeds at once."""
    is_whole: bool = False
    is_share: bool = False

    @property
    def label(self) -> str:
        return tr(self.name.rpartition(".")[2].replace("_", " "))

    def __reduce__(self) -> tuple[Any, ...]:
        """Built-in metrics are pickled by name."""
        if self.stage is not None:
            return _named, (self.name,)
        return Metric, (self.name, self.unit, self.description, self.function)


class _Metrics(dict[str, Metric]):
    """It also resolves props.NAME and biomes.NAME, which it cannot list without a recipe."""

    def __missing__(self, key: str) -> Metric:
        group, _, name = key.partition(".")
        if group == "props":
            count, text = _Named(_prop_count, name), marked("The number in a layer of props.")
            return Metric(key, marked("props"), text, count, PropStages.layers, is_whole=True)
        if group == "biomes":
            share, text = _Named(_biome_share, name), marked("A biome's share of the whole map.")
            return Metric(key, _SHARE.label, text, share, LandStages.biomes, is_share=True)
        raise KeyError(key)


@dataclass(frozen=True)
class _Named:
    """A function of a world and a name. Unlike a partial, it equals another like it."""

    function: Callable[[World, str], float]
    name: str

    def __call__(self, world: World) -> float:
        return self.function(world, self.name)


def _prop_count(world: World, name: str) -> float:
    return len(world.props.get(name, ()))


def _biome_share(world: World, name: str) -> float:
    names = world.recipe.biome_names
    return float((world.biomes == names.index(name)).mean()) if name in names else 0


METRICS: dict[str, Metric] = _Metrics()


def _named(name: str) -> Metric:
    return METRICS[name]


def _add(
    name: str,
    unit: Unit,
    stage: Stage[Any],
    description: str,
    function: Function,
    figure: str | None = None,
) -> None:
    label, is_whole, is_share = unit
    METRICS[name] = Metric(name, label, description, function, stage, figure, is_whole, is_share)


def _slopes(world: World) -> np.ndarray:
    """The gradients of the dry land, before towns level it."""
    ground = world.pipeline.land.unlevelled_ground
    return ground.gradient[ground.dry]


def _length(lines: Iterable[np.ndarray]) -> float:
    return math.fsum(lengths(np.diff(line, axis=0)).sum() for line in lines)


def _mean(values: np.ndarray) -> float:
    return float(values.mean(dtype=np.float64)) if values.size else 0


def _figure(name: str, world: World) -> float:
    if not world.recipe.entrances.count:
        return math.nan
    return int(figures_of(world.recipe.dungeon, np.array([world.recipe.seed], np.uint32))[name][0])


def _of_plan(world: World, name: str) -> float:
    recipe, rules = world.recipe, world.recipe.dungeon.on_floor(0)
    if not recipe.entrances.count or rules.rooms + rules.extra_rooms > MAX_DRAWN_ROOMS:
        return math.nan
    plan = world.dungeons[0].plan()
    return plan.boss in plan.templates if name == "boss_template" else int(getattr(plan, name))


def _of_matches(read: Callable[[Tally], float], world: World) -> float:
    battle = world.pipeline.battle
    return math.nan if battle.why_unplayable else read(battle.playtested)


def _first_wins(tally: Tally) -> float:
    return float(tally.win_rates[0])


def _finite(value: float) -> float:
    return value if math.isfinite(value) else math.nan


_add(
    "terrain.water_share",
    _SHARE,
    LandStages.waters,
    "The share of the map under the sea, lakes and rivers.",
    lambda world: world.pipeline.land.waters.share,
)
_add(
    "terrain.lake_share",
    _SHARE,
    LandStages.waters,
    "The share of the map under lakes.",
    lambda world: world.pipeline.land.waters.in_lake().mean(),
)
_add(
    "terrain.mountain_share",
    _SHARE,
    Method.tiles,
    "The share of tiles that are mountain.",
    lambda world: (world.tiles == MOUNTAIN).mean(),
)
_add(
    "terrain.highest",
    Unit("m"),
    LandStages.unlevelled_ground,
    "The highest ground, above sea level.",
    lambda world: (
        (float(world.pipeline.land.waters.heights.max()) - world.recipe.water.sea_level)
        * world.height_scale
    ),
)
_add(
    "terrain.slope",
    Unit("°"),
    LandStages.unlevelled_ground,
    "The slope of the dry land's mean gradient.",
    lambda world: round(math.degrees(math.atan(_mean(_slopes(world)))), 6),
)
_add(
    "terrain.flat_share",
    _SHARE,
    LandStages.unlevelled_ground,
    "The share of dry land no steeper than 15°.",
    lambda world: _mean(
        world.pipeline.land.unlevelled_ground.no_steeper_than(15)[
            world.pipeline.land.unlevelled_ground.dry
        ]
    ),
)
_add(
    "terrain.river_length",
    Unit("m"),
    LandStages.unlevelled_ground,
    "The length of all rivers.",
    lambda world: (
        world.pipeline.land.waters.river_length * world.pipeline.land.unlevelled_ground.spacing
    ),
)
_add(
    "terrain.landmasses",
    _count("landmasses"),
    LandStages.landmasses,
    "Pieces of land as large as a tile.",
    lambda world: len(world.pipeline.land.landmasses),
)
_add(
    "terrain.mainland_share",
    _SHARE,
    LandStages.waters,
    "The largest piece's share of the land.",
    lambda world: (
        world.pipeline.land.landmasses.max(initial=0)
        / max((~world.pipeline.land.waters.wet).sum(), 1)
    ),
)

_add(
    "scatter.trees",
    _count("trees"),
    PlaceStages.forest,
    "The number of trees.",
    lambda world: len(world.trees),
)
_add(
    "scatter.towns",
    _count("towns"),
    PlaceStages.towns,
    "The towns that have houses.",
    lambda world: sum(len(town.houses) > 0 for town in world.towns),
)
_add(
    "scatter.houses",
    _count("houses"),
    PlaceStages.towns,
    "The number of houses.",
    lambda world: len(world.houses),
)
_add(
    "scatter.fields",
    _count("fields"),
    PlaceStages.farmland,
    "The number of fields.",
    lambda world: len(world.fields.parcels),
)
_add(
    "scatter.road_length",
    Unit("m"),
    PlaceStages.roads,
    "The length of the roads between towns.",
    lambda world: _length(world.roads.lines),
)
_add(
    "scatter.bridges",
    _count("bridges"),
    PlaceStages.roads,
    "The number of bridges.",
    lambda world: len(world.roads.bridges),
)

for _name, _key, _unit, _text in (
    ("room_count", "rooms", "rooms", "Rooms on the first dungeon's first floor."),
    ("boss_distance", "boss_distance", "doors", "The shortest walk from the start to the boss."),
    ("dead_ends", "dead_ends", "rooms", "Rooms with one door, the start aside."),
    ("loop_count", "loops", "loops", "Doors that could go with every room still reached."),
    ("route_length", "route_length", "doors", "The shortest walk to the boss by way of the keys."),
):
    _add(
        f"dungeon.{_name}", _count(_unit), PlaceStages.dungeons, _text, partial(_figure, _key), _key
    )

for _name, _unit, _text in (
    (
        "steps",
        "steps",
        "The first floor's shortest walk by way of the keys; NaN above 3,000 rooms.",
    ),
    ("threat", "points", "The threat of all that floor's enemies together."),
    ("boss_template", YES_OR_NO, "Whether its boss room took a template."),
):
    _add(f"plan.{_name}", _count(_unit), PlaceStages.dungeons, _text, _Named(_of_plan, _name))

_add(
    "players.fairness",
    _SHARE,
    PlayStages.standings,
    "The worst start's chance of winning ÷ the best's, by the quick score.",
    lambda world: world.standings.fairness,
)
_add(
    "players.connected",
    _count(YES_OR_NO),
    PlayStages.standings,
    "Whether all starts fit and can reach one another.",
    lambda world: world.standings.connected,
)
_add(
    "players.to_rival",
    Unit("s"),
    PlayStages.standings,
    "The time between the two nearest starts; NaN if there is no way.",
    lambda world: _finite(world.standings.to_rival.min(initial=math.inf)),
)
_add(
    "players.reachable_share",
    _SHARE,
    AccessStages.reachable,
    "The share of dry land that a player can reach.",
    lambda world: _mean(world.reachable[world.ground.dry]),
)
_add(
    "players.chokepoints",
    _count("places"),
    PlayStages.chokepoints,
    "Chokepoints between neighbouring players.",
    lambda world: len(world.chokepoints),
)
for _name, _measure, _text, _read in (
    ("win_rate", _SHARE, "The share of the bots' matches that the first player wins.", _first_wins),
    ("balance", _SHARE, "The fewest wins of any player ÷ the most.", attrgetter("balance")),
    ("draws", _SHARE, "The share of those matches that nobody wins.", attrgetter("draws")),
    (
        "days",
        Unit("days"),
        "Their mean length. All four are NaN if none can be played.",
        attrgetter("mean_days"),
    ),
):
    _add(f"playtest.{_name}", _measure, BattleStages.playtested, _text, partial(_of_matches, _read))
_add(
    "supply.gap_share",
    _SHARE,
    PlayStages.supply,
    "The share of reachable land that no side can supply.",
    lambda world: world.supply.share(world.supply.gaps),
)
_add(
    "supply.contested_share",
    _SHARE,
    PlayStages.supply,
    "The share that two or more sides can supply.",
    lambda world: world.supply.share(world.supply.contested),
)
_add(
    "supply.front_cells",
    _count("cells"),
    PlayStages.control,
    "Neutral cells on the front line.",
    lambda world: world.control.front.sum(),
)
_add(
    "sight.flag_view",
    _SHARE,
    PlayStages.flag_views,
    "The mean share of the map seen from a flag.",
    lambda world: _mean(world.flag_views),
)
