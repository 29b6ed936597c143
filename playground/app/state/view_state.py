"""What the user is looking at, and with which tool. None of it changes the map."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, InstanceOf, NonNegativeInt, ValidationError

from playground.app.state.choices import ANALYSES, DRAWN, EDITS, QUESTIONS, TABS, TOOLS
from playground.core.checks import MAX_SEED
from playground.core.shapes import Box
from playground.landforms.kinds import KINDS
from playground.play.battle.matches import Tally
from playground.recipe.errors import explain
from playground.recipe.model import Recipe
from playground.recipe.parameters import Parameter, Section, parameter, walk
from playground.recipe.sections.dungeon.section import DungeonRules
from playground.recipe.sections.painting import MAX_REACH
from playground.render.styles import STYLES
from playground.render.sun import AFTERNOON

Position = tuple[float, float]


def _among(names: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(name)
        return name

    return AfterValidator(check)


def _drawable(drawn: str) -> str:
    action, _, name = drawn.partition(":")
    if not (drawn in DRAWN or action == "outline" or (action == "landform" and name in KINDS)):
        raise ValueError(drawn)
    return drawn


def _replay(description: str) -> Any:
    return parameter(100.0, "Replay", description, unit="%", low=0, high=100, step=0.5)


@dataclass(frozen=True, eq=False)
class Playtest:
    """The matches played so far on one map."""

    key: Hashable
    tally: Tally | None
    is_running: bool


class ViewState(Section):
    """Things are picked out by place and number, so that they outlive a regeneration."""

    tab: Annotated[str, _among(TABS)] = "map"
    view: Annotated[str, _among(STYLES)] = "ground"
    grid: bool = False
    names: bool = True
    in_3d: bool = False
    focus: Box | None = None
    """What the 3D view sees from near."""
    on_foot: bool = False
    """Whether its camera walks or flies, in place of orbiting."""
    underground: tuple[NonNegativeInt, NonNegativeInt] | None = None
    """The entrance that the walker has gone into, and the floor."""
    hour: float = parameter(
        AFTERNOON,
        "Time of day",
        "Moves the sun over the ground cover and in 3D. The map stays as it is.",
        unit="h",
        low=0,
        high=24,
        step=0.1,
    )
    pinned: Recipe | None = None
    """A map to compare with."""

    tool: Annotated[str, _among(TOOLS)] = "pan"
    paint: str = "mountain"
    """One of `PAINTS`, or one of a biome's, prop's or landform's that the brush offers."""
    brush: int = parameter(
        1, "Brush", "Its width.", unit="tiles", low=1, high=2 * MAX_REACH + 1, step=2
    )
    strength: float = parameter(
        5.0,
        "Strength",
        "How far a stroke raises or lowers the ground.",
        unit="m",
        low=0.01,
        high=10_000,
        step=0.5,
        slider_low=0.5,
        slider_high=40,
    )
    edit: Annotated[str, _among(EDITS)] = "move"
    drawn: Annotated[str, AfterValidator(_drawable)] = "town"
    """One of `DRAWN`, a landform:KIND, or an outline:NAME to hold a landform to."""
    sketch: tuple[Position, ...] = ()
    """The points so far of a shape being drawn."""
    selected: tuple[str, int] | None = None
    """The features or the landforms, and a place among them."""
    box: Box | None = None
    line: tuple[Position, Position] | None = None
    """Where the height profile is taken."""

    analysis: Annotated[str, _among(ANALYSES)] = "starts"
    route: tuple[Position, ...] = ()
    """Its start, and once that is chosen its end."""
    sighting: tuple[Position, Position] | None = None
    """The observer and the target."""
    match: int = parameter(0, "Match", "The seed of the one that is shown.", low=0, high=MAX_SEED)
    playtest: InstanceOf[Playtest] | None = None

    question: Annotated[str, _among(QUESTIONS)] = "gallery"

    hidden: frozenset[str] = frozenset()
    """The kinds that the scatter leaves out."""
    placed: float = _replay("Shows the trees and houses in the order that they were placed.")

    entrance: int = 0
    floor: int | Literal["all"] = 0
    room: int | None = None
    as_plan: bool | None = None
    """Until the user chooses, it is a plan if the graph would hide what its rules are for."""
    walking: bool = False
    """Whether the arrow keys walk the plan."""
    guess: bool = False
    """Whether the room that straight-line distance would pick is marked."""
    walked: float = _replay("Shows the rooms in the order that the walk built them.")

    def floor_among(self, floors: int) -> int:
        """The one shown, or the top one of all."""
        return 0 if self.floor == "all" else min(self.floor, floors - 1)

    def shows_plan(self, rules: DungeonRules) -> bool:
        if self.as_plan is None:
            return not all(stage.is_plain for stage in rules.stages.values())
        return self.as_plan

    def with_changes(self, changes: Mapping[str, Any]) -> Self:
        try:
            return type(self)(**{**dict(self), **changes})
        except ValidationError as error:
            raise explain(error, looks()) from None


@cache
def looks() -> dict[str, Parameter]:
    """Every value of a view state, by name."""
    return {member.path: member for member in walk(ViewState())}
