"""A room of the user's own."""

import reprlib
import textwrap
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from playground.core.text import tr
from playground.recipe.parameters import ExplainedError, parameter
from playground.recipe.sections.dungeon.spawns import Weighted
from playground.recipe.sections.dungeon.stamps import MAX_SIDE, SIDES, Stamp, is_mark, stamps_of
from playground.recipe.sections.lists import LONGEST_NAME, tidy_name

MAX_TEMPLATES, MAX_GRID_SIDE = 200, 64
ROLE_COLOURS = {
    "any": "#8b93a1",
    "start": "#12805c",
    "boss": "#d62f3f",
    "treasure": "#b26a00",
    "shop": "#1f6f8b",
    "secret": "#a35fd6",
}


def _lines(text: str) -> list[str]:
    """Text that was read from a file may still have its byte-order mark."""
    return text.removeprefix("\ufeff").splitlines()


def _as_rows(grid: Any) -> Any:
    """Text may be indented, and have blank lines round it."""
    if not isinstance(grid, str):
        return grid
    rows = "\n".join(row.rstrip() for row in _lines(grid))
    return textwrap.dedent(rows).strip("\n").splitlines()


def _as_lines(marks: Any) -> Any:
    if isinstance(marks, Mapping):
        return [f"{sign} = {name}" for sign, name in marks.items()]
    return list(filter(str.strip, _lines(marks))) if isinstance(marks, str) else marks


def _tidy_mark(line: str) -> str:
    sign, _, name = (part.strip() for part in line.partition("="))
    if not (is_mark(sign) and 0 < len(name) <= LONGEST_NAME):
        raise ExplainedError(
            tr(
                "{line} does not name a mark. Write one letter or digit, = and a name of up to "
                "{limit} characters, as in A = altar.",
                line=reprlib.repr(line),
                limit=LONGEST_NAME,
            )
        )
    return f"{sign} = {tidy_name(name)}"


Grid = Annotated[
    tuple[Annotated[str, Field(max_length=MAX_GRID_SIDE)], ...], BeforeValidator(_as_rows)
]
Marks = Annotated[
    tuple[Annotated[str, AfterValidator(_tidy_mark)], ...], BeforeValidator(_as_lines)
]


class Template(Weighted):
    grid: Grid = parameter(
        ...,
        "Tiles",
        "# is a wall, . floor, * an obstacle, + a place for a door, == or === one for a wide "
        "door, and @ the centre. A letter or digit is floor with a mark on it.",
        allowed=f"up to {MAX_GRID_SIDE} rows of as many characters, with a room of at most "
        f"{MAX_SIDE} × {MAX_SIDE} inside its walls",
        count=(0, MAX_GRID_SIDE),
        control="grid",
    )
    marks: Marks = parameter(
        (),
        "Marks",
        "Names for the letters and digits among the tiles. "
        "One with no name is named by its letter.",
        allowed="lines such as A = altar",
        count=(0, 62),
        control="lines",
    )
    role: Literal["any", "start", "boss", "treasure", "shop", "secret"] = parameter(
        "any",
        "Role",
        "A room with this role always uses a template, if one fits its doors. Other rooms use "
        "templates with the role any, by chance.",
    )
    doors: tuple[Literal["north", "east", "south", "west"], ...] = parameter(
        SIDES,
        "Doors",
        "The sides that may have a door, as it is drawn.",
        allowed=f"a list of some of {', '.join(SIDES)}",
        count=(1, 4),
    )
    turns: bool = parameter(True, "Turning", "The room may be rotated in steps of 90°.")
    mirrors: bool = parameter(True, "Mirroring", "It may be flipped east for west.")
    populated: bool = parameter(
        True, "Enemies and loot", "Enemies and loot are also scattered in this room."
    )

    @model_validator(mode="after")
    def _is_a_valid_room(self) -> Self:
        signs = [line[0] for line in self.marks]
        if twice := [sign for sign in signs if signs.count(sign) > 1]:
            raise ExplainedError(tr("The mark {sign} has two names.", sign=twice[0]))
        self.stamps  # noqa: B018
        return self

    @property
    def stamps(self) -> tuple[Stamp, ...]:
        return stamps_of(self.grid, self.doors, self.turns, self.mirrors)

    @property
    def colour(self) -> str:
        return ROLE_COLOURS[self.role]

    @property
    def mark_names(self) -> dict[str, str]:
        """For each letter or digit among its tiles."""
        given = dict(line.split(" = ", 1) for line in self.marks)
        return {sign: given.get(sign, sign) for sign in filter(is_mark, "".join(self.grid))}


NEW_TEMPLATE = Template(
    name="shrine",
    grid=(
        "####+####",
        "##.....##",
        "#..#.#..#",
        "+...A...+",
        "#..#@#..#",
        "##.....##",
        "####+####",
    ),
    marks=("A = altar",),
)
