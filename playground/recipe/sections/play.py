"""The sections that say how a map is played. None of them changes the land."""

from typing import Any, Literal, Self

from pydantic import model_validator

from playground.core.text import tr
from playground.recipe.parameters import AnyRecipe, Section, metres, parameter, seed_offset
from playground.recipe.sections.arena import has_no_arena
from playground.recipe.sections.settlements import TilePoint

MAX_FLAGS, MIN_PLAYERS, MAX_PLAYERS = 200, 2, 8


def _speed(default: float, title: str, description: str, low: float = 0) -> Any:
    return parameter(
        default, title, description, unit="m/s", low=low, high=100, step=0.1, slider_high=10
    )


def _angle(default: float, title: str, description: str) -> Any:
    return parameter(default, title, description, unit="°", low=1, high=90, step=1)


def _seconds(default: float, title: str, description: str) -> Any:
    ends = {"low": 0.1, "high": 1e6, "slider_low": 1, "slider_high": 300}
    return parameter(default, title, description, unit="s", step=1, **ends)


def _distance(default: float, title: str, description: str, slider_high: float, step: float) -> Any:
    return metres(default, title, description, (0, slider_high), step, low=0, high=1e7)


def _height(default: float, title: str, description: str) -> Any:
    return metres(default, title, description, (0, 40), 0.5, low=0, high=1e7, scales_as="height")


def _spreads_resources(recipe: AnyRecipe) -> bool:
    return has_no_arena(recipe) and not any(prop.value for prop in recipe.props)


class Travel(Section):
    open_speed: float = _speed(4.0, "Open ground", "The speed on level, open ground.", low=0.1)
    road_speed: float = _speed(6.0, "Road", "The speed on roads and bridges.", low=0.1)
    forest_speed: float = _speed(
        2.0, "Forest", "The speed in dense woods. 0 makes them impassable."
    )
    river_speed: float = _speed(
        0.6, "River", "The speed in a river. At 0, rivers can be crossed only by bridges."
    )
    water_speed: float = _speed(
        0.0,
        "Sea and lakes",
        "The speed on open water. Above 0, units embark, and are exposed while afloat.",
    )
    half_speed_slope: float = _angle(20.0, "Half speed at", "The slope on which speed halves.")
    max_slope: float = _angle(35.0, "Slope limit", "Only roads cross steeper ground.")
    chokepoint_width: float = _distance(
        100.0, "Widest chokepoint", "Gaps wider than this do not count as chokepoints.", 300, 5
    )


class Players(Section):
    count: int = parameter(
        2, "Players", "Start positions.", unit="players", low=MIN_PLAYERS, high=MAX_PLAYERS
    )
    teams: Literal[0, 2, 3, 4, 5, 6, 7, 8] = parameter(
        0,
        "Teams",
        "Divide the players into this many teams, as evenly as they go. With 0, each plays alone.",
    )
    nearby: float = _seconds(
        60.0, "Nearby", "Places within this travel time of a start count as nearby."
    )
    resource_spacing: float = parameter(
        0.8,
        "Resource spacing",
        "No two resources are closer than this, on a map that has none among its props.",
        unit="tiles",
        low=0.25,
        high=64,
        step=0.05,
        slider_high=4,
        when=_spreads_resources,
    )
    spread: bool = parameter(
        False,
        "Spread over continents",
        "Share the starts out among the landmasses by their usable land, with or without a way "
        "between them.",
    )
    room: float = _distance(
        8.0, "Room to build", "No trunk or boulder is this near a generated start.", 30, 0.5
    )
    search: Literal["matches", "estimate"] = parameter(
        "matches",
        "Find starts by",
        "The bots try the most promising starts in small matches. An estimate alone is quicker, "
        "but often unfair to more than two players.",
        when=lambda recipe: not (recipe.players.spread or recipe.layout.by_tile),
    )
    seed_offset: int = seed_offset("starts and resources")
    placed: tuple[TilePoint, ...] = parameter(
        (),
        "Placed starts",
        "Starts placed by hand. They go to the first players, and the other starts are generated.",
        allowed=f"a list of up to {MAX_PLAYERS} [x, y] points in tile widths",
        count=(0, MAX_PLAYERS),
        drawn=True,
    )

    @property
    def tries_matches(self) -> bool:
        """Whether the starts are chosen by playing on them. Armies cannot cross the sea."""
        return self.search == "matches" and not self.spread

    @model_validator(mode="after")
    def _fills_its_teams(self) -> Self:
        if self.teams > self.count:
            raise ValueError(
                tr(
                    "players.teams is {teams}, but players.count is only {count}. Each team needs "
                    "a player.",
                    teams=self.teams,
                    count=self.count,
                )
            )
        return self


class Supply(Section):
    flags: int = parameter(
        8,
        "Generated flags",
        "Flags to spread over the land, besides any that are placed.",
        unit="flags",
        low=0,
        high=MAX_FLAGS // 2,
        slider_high=30,
        when=has_no_arena,
    )
    radius: float = _distance(
        30.0, "Flag radius", "Units must be this near a flag by night.", 150, 1
    )
    day_length: float = _seconds(120.0, "Day length", "The time from dawn to dusk.")
    cells: int = parameter(
        24,
        "Control cells",
        "The number of cells from west to east in the grid that shows who controls the land.",
        unit="across",
        low=2,
        high=256,
        slider_high=64,
    )
    seed_offset: int = seed_offset("flags")
    placed: tuple[TilePoint, ...] = parameter(
        (),
        "Placed flags",
        "Flags put down by hand.",
        allowed=f"a list of up to {MAX_FLAGS} [x, y] points in tile widths",
        count=(0, MAX_FLAGS),
        drawn=True,
    )


class Sight(Section):
    eye_height: float = _height(6.0, "Eye height", "The observer's eye above the ground.")
    target_height: float = _height(2.0, "Target height", "The target's height above the ground.")
    range: float = _distance(500.0, "Range", "How far the observer sees.", 2000, 10)
    trees: bool = parameter(False, "Trees block", "Trees block the view.")
    houses: bool = parameter(False, "Houses block", "Houses and town walls block the view.")
    ruins: bool = parameter(False, "Ruins block", "The sides of the rings block the view.")
