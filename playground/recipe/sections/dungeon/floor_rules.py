"""One floor's rules. Chances are whole percentages, so that a game needs no floating point."""

from collections.abc import Callable
from typing import Any, Literal

from pydantic import field_validator

from playground.core.checks import MAX_ROOMS
from playground.core.text import tr
from playground.recipe.parameters import (
    Condition,
    Section,
    parameter,
    percent,
    seed_offset,
)
from playground.recipe.sections.dungeon.nucleus import Nucleus, grow_nucleus
from playground.recipe.sections.dungeon.spawns import MAX_SPAWNS, NEW_SPAWN, Spawn
from playground.recipe.sections.dungeon.templates import MAX_TEMPLATES, NEW_TEMPLATE, Template
from playground.recipe.sections.lists import check_names


def _on_some_floor(holds: Callable[["FloorRules"], object]) -> Condition:
    return lambda recipe: any(map(holds, recipe.dungeon.stages.values()))


def _bound(title: str, description: str) -> Any:
    return parameter(
        7,
        title,
        description,
        unit="cells",
        low=1,
        high=256,
        slider_high=24,
        when=_on_some_floor(lambda rules: rules.bounded),
    )


def _special(title: str, kind: str) -> Any:
    description = f"{kind}, in dead ends as far as there are any."
    return parameter(0, title, description, unit="rooms", low=0, high=10_000, slider_high=6)


class FloorRules(Section):
    """The rules that can change with depth."""

    rooms: int = parameter(
        12,
        "Rooms",
        "Rooms on each floor.",
        unit="rooms",
        low=1,
        high=MAX_ROOMS,
        slider_high=100,
        common=True,
    )
    style: Literal["rooms", "halls", "caves", "mixed"] = parameter(
        "rooms",
        "Style",
        "Rectangles in rows; shaped rooms and bending corridors; caves; or halls that meet caves. "
        "The graph of rooms stays the same.",
    )
    great_halls: int = percent(
        20,
        "Great halls",
        "The chance that a room spreads over two or four cells, if they are free. Above 0 the "
        "boss's always does.",
        when=_on_some_floor(lambda rules: rules.style != "rooms"),
    )
    extra_rooms: int = parameter(
        0,
        "Extra rooms",
        "Each floor gets a random number of extra rooms, up to this many.",
        unit="rooms",
        low=0,
        high=MAX_ROOMS,
        slider_high=30,
    )
    branching: int = percent(
        0, "Branching", "The chance that a room sprouts from an earlier one as a dead end."
    )
    loops: int = percent(
        100,
        "Loops",
        "The chance of an extra door between rooms that touch. 0 gives a floor with no loops. No "
        "door is added that would bypass a lock or open up the boss's dead end.",
    )
    bounded: bool = parameter(False, "Keep within a grid", "Give each floor a largest size.")
    columns: int = _bound("Grid columns", "The most rooms from west to east.")
    rows: int = _bound("Grid rows", "The most rooms from north to south.")
    boss_in_dead_end: bool = parameter(False, "Boss in a dead end", "Give the boss room one door.")
    locks: int = parameter(
        0,
        "Locks",
        "Locked doors on the way to the boss, with no way round. Each key lies before its lock.",
        unit="doors",
        low=0,
        high=200,
        slider_high=8,
    )
    treasure: int = _special("Treasure", "Treasure rooms")
    shops: int = _special("Shops", "Shops")
    secrets: int = _special("Secrets", "Optional rooms behind hidden doors")
    obstacles: int = percent(
        55, "Obstacles", "The share of the floor plan's free spots that hold an obstacle."
    )
    enemies: int = percent(
        60, "Enemies", "The share of spots that hold an enemy in the hardest room."
    )
    loot: int = percent(
        4,
        "Loot",
        "The share of spots that hold loot. Treasure and secret rooms have ten times as much.",
    )
    template_share: int = percent(
        40,
        "Rooms from templates",
        "The chance that a room is built from a template whose role is any.",
        when=_on_some_floor(lambda rules: any(each.role == "any" for each in rules.templates)),
    )
    seed_offset: int = seed_offset("dungeons")
    templates: tuple[Template, ...] = parameter(
        (),
        "Templates",
        "Rooms of your own, typed as text or read from a Tiled map.",
        allowed=f"a list of up to {MAX_TEMPLATES} rooms, each with at least a name and a grid",
        count=(0, MAX_TEMPLATES),
        new_item=NEW_TEMPLATE,
        upload="template",
    )
    spawns: tuple[Spawn, ...] = parameter(
        (),
        "Enemies and loot",
        "The kinds of enemy and loot. Each floor picks among its own kinds by weight.",
        allowed=f"a list of up to {MAX_SPAWNS} kinds, each with at least a name",
        count=(0, MAX_SPAWNS),
        new_item=NEW_SPAWN,
    )

    _have_unique_names = field_validator("templates", "spawns")(check_names)

    @property
    def bounds(self) -> tuple[int, int] | None:
        return (self.columns, self.rows) if self.bounded else None

    @property
    def is_plain(self) -> bool:
        """Whether every room is a rectangle, so that the graph shows nearly all."""
        return self.style == "rooms" and not self.templates

    @property
    def nucleus(self) -> Nucleus:
        return grow_nucleus(self.rooms, self.locks, self.secrets, self.bounds)

    def check(self) -> None:
        """Any rules that pass give a floor for every seed."""
        rooms, most = self.rooms, self.rooms + self.extra_rooms
        asked = f"dungeon.rooms {rooms:,}"
        if most > rooms:
            asked = tr("{rooms} and dungeon.extra_rooms {extra:,}", rooms=asked, extra=most - rooms)
        specials = self.treasure + self.shops + self.secrets
        if most > MAX_ROOMS:
            raise ValueError(
                tr(
                    "{asked} make {most:,} rooms, but the limit is {limit:,}.",
                    asked=asked,
                    most=most,
                    limit=MAX_ROOMS,
                )
            )
        if self.bounded and most > self.columns * self.rows:
            raise ValueError(
                tr(
                    "{asked} cannot fit: a grid of {columns} × {rows} holds {cells:,}.",
                    asked=asked,
                    columns=self.columns,
                    rows=self.rows,
                    cells=self.columns * self.rows,
                )
            )
        if self.locks >= rooms:
            raise ValueError(
                tr(
                    "dungeon.locks is {locks}, but a floor of {rooms:,} rooms can hold at most "
                    "{most:,}.",
                    locks=self.locks,
                    rooms=rooms,
                    most=rooms - 1,
                )
            )
        if self.boss_in_dead_end and rooms == 1:
            raise ValueError(tr("dungeon.boss_in_dead_end needs a door, and so at least 2 rooms."))
        if specials > max(rooms - 2, 0):
            raise ValueError(
                tr(
                    "dungeon.treasure, dungeon.shops and dungeon.secrets need {specials:,} "
                    "rooms, but {rooms:,} leave {free:,} besides the start and the boss.",
                    specials=specials,
                    rooms=rooms,
                    free=max(rooms - 2, 0),
                )
            )
        if self.secrets and (spare := self.nucleus.spare) < self.secrets:
            raise ValueError(
                tr(
                    "dungeon.secrets is {secrets:,}, but a secret room must lie off the way to "
                    "the boss, and {rooms:,} rooms with {locks} locks leave {spare:,} there. "
                    "Add rooms, or take away locks or secrets.",
                    secrets=self.secrets,
                    rooms=rooms,
                    locks=self.locks,
                    spare=spare,
                )
            )
