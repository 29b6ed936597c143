"""The rules of the small RTS that bots play on a map. None of them changes the land."""

from typing import Any, Literal, Self

from pydantic import model_validator

from playground.core.text import tr
from playground.recipe.parameters import Section, metres, parameter, percent

MAX_UNITS, MAX_DAYS, MAX_SQUADS, MAX_MATCHES = 500, 30, 8, 100_000


def _points(default: int, title: str, description: str) -> Any:
    return parameter(default, title, description, unit="points", low=0, high=1000, slider_high=30)


class UnitKind(Section):
    share: int = parameter(
        4,
        "Share",
        "This kind's share of each army, relative to the other kinds.",
        unit="parts",
        low=0,
        high=100,
        slider_high=10,
    )
    speed: int = parameter(
        100,
        "Speed",
        "Its speed, as a percentage of the travel speeds.",
        unit="%",
        low=10,
        high=1000,
        step=5,
        slider_high=250,
    )
    range: float = metres(60.0, "Weapon range", "How far it shoots.", (1, 250), 1, high=1e6)
    damage: int = parameter(
        10,
        "Damage",
        "The average damage of one shot.",
        unit="points",
        low=0,
        high=1000,
        slider_high=40,
    )
    health: int = parameter(
        100,
        "Health",
        "The damage that it can take.",
        unit="points",
        low=1,
        high=10_000,
        slider_high=300,
    )


class Skirmish(Section):
    days: int = parameter(10, "Days", "The length of a match.", unit="days", low=1, high=MAX_DAYS)
    units: int = parameter(
        24,
        "Units",
        "The number of units in each army.",
        unit="a player",
        low=1,
        high=MAX_UNITS,
        slider_high=200,
    )
    supply: Literal["flags", "cells"] = parameter(
        "flags",
        "Supply by",
        "Whether a unit must spend the night within a flag's radius, or in a control cell.",
    )
    squads: int = parameter(
        6,
        "Squads",
        "The number of squads in each army. Each has its own objective.",
        unit="squads",
        low=1,
        high=MAX_SQUADS,
    )
    skill: int = percent(
        60,
        "Spread of skill",
        "In each match, each bot fights and marches up to this much better or worse, as real "
        "players would.",
        high=90,
    )
    luck: int = percent(
        40, "Marching luck", "Each day each side marches up to this much faster or slower.", high=90
    )
    height_bonus: int = percent(
        30,
        "Height bonus",
        "Units deal this much more damage from 10 m above their target, and this much less from "
        "10 m below.",
    )
    cover: int = percent(
        30,
        "Cover",
        "Units take this much less damage in dense woods or a town, and this much more on a "
        "bridge or in water.",
    )
    healing: int = percent(50, "Healing", "The health regained by a night in supply.")
    withering: int = percent(35, "Attrition", "The health lost by a night out of supply.")
    reinforcements: int = percent(30, "Reinforcements", "The share of an army replaced each night.")
    flag_points: int = _points(10, "Flag points", "Scored each night for a flag or a start.")
    resource_points: int = _points(
        1, "Resource points", "Scored each night for each point of resources round a held flag."
    )
    matches: int = parameter(
        100,
        "Matches",
        "How many matches a playtest plays, also for each map of a sweep, a search or a tuning. "
        "More matches give surer win rates, and take longer.",
        low=1,
        high=MAX_MATCHES,
    )
    foot: UnitKind = parameter(UnitKind(), "Foot", "The main body of an army.")
    scouts: UnitKind = parameter(
        UnitKind(share=1, speed=160, range=50, damage=7, health=70),
        "Scouts",
        "They form a squad of their own.",
    )
    guns: UnitKind = parameter(
        UnitKind(share=1, speed=90, range=110, damage=14, health=60),
        "Guns",
        "They march with the foot.",
    )

    @property
    def kinds(self) -> tuple[UnitKind, ...]:
        return self.foot, self.scouts, self.guns

    @model_validator(mode="after")
    def _has_some_kind(self) -> Self:
        if not any(kind.share for kind in self.kinds):
            raise ValueError(tr("An army needs some units: raise skirmish.foot.share above 0."))
        return self
