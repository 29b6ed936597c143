"""A layer of props, and the default layers."""

import reprlib
import zlib
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, model_validator

from playground.core.checks import MAX_POINTS, MAX_SEED
from playground.core.text import tr
from playground.recipe.parameters import (
    ExplainedError,
    fraction,
    memoised,
    metres,
    parameter,
    seed_offset,
)
from playground.recipe.rules.fields import (
    AREA,
    FIELDS,
    FINE_CELLS,
    LAYER,
    FieldRule,
    Rules,
    field_rule,
    is_distance,
    rules_parameter,
)
from playground.recipe.rules.parsing import LONGEST_RULE, Rule
from playground.recipe.rules.preferences import Phrase, preference
from playground.recipe.sections.embedded import EmbeddedModel, height_over_width, model_parameter
from playground.recipe.sections.lists import (
    MAX_STROKES,
    BrushStroke,
    Colour,
    Name,
    Named,
    colour_parameter,
    name_parameter,
)
from playground.recipe.sections.places import MAXIMAL_DENSITY
from playground.recipe.sections.settlements import TilePoint

MAX_PROPS, MAX_PLACED = 32, 1000
# A layer's spacing is widened until the whole map would hold at most this many times its `most`.
_CAPACITY_OVER_MOST = 100
_RESERVED_NAMES = (
    "tree",
    "house",
    "ruin",
    "entrance",
    "start",
    "resource",
    "flag",
    "field",
    "road",
)
_SPARE_COLOURS = ("#e0623c", "#3fb6d8", "#e8c33a", "#e06aa8", "#5566d8", "#f0f0e6")

PropShape = Literal["boulder", "bush", "reed", "tuft", "crystal", "stump", "marker"]
PROP_SHAPES: tuple[str, ...] = get_args(PropShape)
_TALLNESS = dict(zip(PROP_SHAPES, (0.65, 0.75, 1.3, 0.6, 1.4, 0.6, 1.5), strict=True))


def _not_reserved(name: str) -> str:
    if name.casefold().removesuffix("s") in _RESERVED_NAMES:
        raise ExplainedError(
            tr("Every map has things named {name}. Choose another name.", name=reprlib.repr(name))
        )
    return name


def _stream_of(name: str) -> int:
    return zlib.crc32(name.encode(errors="replace"))


def _size(default: float, title: str, description: str) -> Any:
    return metres(default, title, description, (0.05, 12), 0.05, scales_as="object")


class PropStroke(BrushStroke):
    paint: Literal["in", "out", "erase"]


class Prop(Named):
    name: Annotated[Name, AfterValidator(_not_reserved)] = name_parameter(
        "The layer's name in legends, metrics and exports."
    )
    where: Rules = rules_parameter(
        "Props are placed where all of these rules hold. They stand in water only if a rule is "
        "about the depth.",
        [*FIELDS, f"{LAYER}NAME", f"{AREA}NAME"],
    )
    prefer: Phrase = parameter(
        "",
        "Prefer",
        "Take the best ground that the rules allow, as in highest height or lowest to_sea.",
        allowed="highest or lowest and a field, or nothing",
        count=(0, LONGEST_RULE),
    )
    per_start: int = parameter(
        0,
        "For each start",
        "Give each player this many nearby, and scatter no others.",
        low=0,
        high=100,
        slider_high=8,
    )
    spacing: float = metres(
        12.0,
        "Spacing",
        "No two props of this layer are closer than this.",
        (1, 60),
        0.5,
        high=1e6,
        scales_as="object",
    )
    clumping: float = fraction(0.0, "Clumping", "How strongly the props gather in patches.")
    shape: PropShape = parameter("boulder", "Shape", "How it is drawn and exported.")
    colour: Colour = colour_parameter(
        "#9a968e", "Colour", "The layer's colour. Each prop is a little lighter or darker."
    )
    model: EmbeddedModel = model_parameter(
        "Model",
        "Your own model. It is scaled to each prop's width, and keeps its proportions. It is "
        "solid if the shape is.",
    )
    min_size: float = _size(
        1.0,
        "Least width",
        "The width of the smallest props. The others lie between this and the greatest width.",
    )
    max_size: float = _size(
        2.5,
        "Greatest width",
        "The width of the largest props. Small ones are more common than large ones.",
    )
    most: int = parameter(
        MAX_POINTS,
        "At most",
        "The most props in this layer. If more would fit, they are spaced farther apart. 0 leaves "
        "only those placed by hand. On a symmetric map, 1 gives one in each copy.",
        low=0,
        high=MAX_POINTS,
    )
    value: int = parameter(
        0,
        "Value",
        "A value above 0 makes the layer a resource. Each prop adds this much in the players' "
        "standings.",
        unit="points",
        low=0,
        high=100,
        slider_high=10,
    )
    blocks_travel: bool = parameter(
        False, "Blocks travel", "Units cannot cross the ground under these props."
    )
    blocks_sight: bool = parameter(False, "Blocks sight", "It hides what lies behind it.")
    faces: Phrase = parameter(
        "",
        "Faces",
        "Turn each prop uphill, downhill, to the road, or toward a field's highest or lowest.",
        allowed="uphill, downhill, road, highest or lowest and a field, or nothing",
        count=(0, LONGEST_RULE),
    )
    levels_ground: bool = parameter(False, "Levels the ground", "Each prop stands on level ground.")
    has_path: bool = parameter(False, "Has a path", "A path joins each prop to the roads.")
    is_entrance: bool = parameter(
        False, "Dungeon entrance", "Each prop is the entrance of a dungeon of its own."
    )
    exact_distances: bool = parameter(
        True,
        "Exact distances",
        "Rules about distances hold at each prop's own position, not only at the nearest sample.",
    )
    seed_offset: int = seed_offset("positions")
    stream: int = parameter(
        0,
        "Random stream",
        "The number of the layer's random stream, which keeps its props in place when it is "
        "renamed or reordered. The default is made from its name.",
        low=0,
        high=MAX_SEED,
        drawn=True,
    )
    strokes: tuple[PropStroke, ...] = parameter(
        (),
        "Strokes",
        "Where it is painted in or out, whatever its rules say.",
        allowed=f"a list of up to {MAX_STROKES:,} strokes, each with a paint (in, out or erase), a "
        "radius and a path of [x, y] points, in tile widths",
        count=(0, MAX_STROKES),
        drawn=True,
    )
    placed: tuple[TilePoint, ...] = parameter(
        (),
        "Placed",
        "Props placed by hand, on any ground. They are placed before the others.",
        allowed=f"a list of up to {MAX_PLACED:,} [x, y] points in tile widths",
        count=(0, MAX_PLACED),
        drawn=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _has_a_stream(cls, values: Any) -> Any:
        is_named = isinstance(values, Mapping) and isinstance(values.get("name"), str)
        return {"stream": _stream_of(values["name"]), **values} if is_named else values

    @property
    @memoised
    def rules(self) -> tuple[FieldRule, ...]:
        return tuple(map(field_rule, self.where))

    @property
    def field(self) -> str:
        """The name in rules of the distance to its props."""
        return LAYER + self.name.lower()

    @property
    @memoised
    def fields(self) -> tuple[str, ...]:
        """The names of all that it goes by."""
        phrases = filter(None, map(preference, (self.prefer, self.faces)))
        return (*(rule.name for rule in self.rules), *(each.name for each in phrases))

    def fine_rules(self, cell: float) -> list[Rule]:
        """Those about distances for which a grid with cells of this many metres is too coarse."""
        rules = (rule for rule in self.rules if isinstance(rule, Rule) and is_distance(rule.name))
        return [
            rule
            for rule in rules
            if self.exact_distances
            if any(
                0 < each < FINE_CELLS * cell for each in (rule.band, *dict(rule.bounds).values())
            )
        ]

    @property
    def suits_an_arena(self) -> bool:
        """Whether an arena's resources can be its props. These settings are for rare things."""
        return bool(self.value) and not (self.is_entrance or self.per_start or self.prefer)

    @property
    def is_clutter(self) -> bool:
        """Whether its props matter so little that they make way for a path or for level ground."""
        traits = self.value, self.blocks_travel, self.placed, self.prefer, self.per_start
        return not any((*traits, self.levels_ground, self.has_path, self.is_entrance))

    @property
    def tallness(self) -> float:
        """Its height over its width."""
        return height_over_width(self.model) if self.model else _TALLNESS[self.shape]

    @property
    def is_obstacle(self) -> bool:
        """Whether it is in the way of building."""
        return self.shape == "boulder" or self.blocks_travel

    def distinct_from(self, others: Iterable[Self]) -> Self:
        """It also gets its own random stream, and an unused colour if one is left."""
        others = list(others)
        taken = {each.colour for each in others}
        colour = next((each for each in (self.colour, *_SPARE_COLOURS) if each not in taken), None)
        copy, streams = super().distinct_from(others), {each.stream for each in others}
        stream = next(each for each in count(_stream_of(copy.name)) if each not in streams)
        return copy.model_copy(update={"colour": colour or self.colour, "stream": stream})

    def capacity(self, area: float) -> float:
        """How many would fit in this many square metres, if the rules held everywhere."""
        return min(MAXIMAL_DENSITY * area / self.spacing**2, _CAPACITY_OVER_MOST * self.most)


DEFAULT_PROPS = (
    Prop(
        name="rock",
        where=("7 <= slope <= 45", "forest < 0.5"),
        spacing=7,
        clumping=0.92,
        colour="#aca79c",
        min_size=1.2,
        max_size=4.2,
        most=4000,
    ),
    Prop(
        name="bush",
        where=("forest < 0.6", "slope < 30", "temperature > 0", "moisture > 0"),
        spacing=5,
        clumping=0.9,
        shape="bush",
        colour="#5f8a3c",
        min_size=1.4,
        max_size=2.8,
        most=4000,
    ),
    Prop(
        name="reed",
        where=("to_fresh_water <= 13", "slope < 25", "temperature > 0"),
        spacing=2.5,
        clumping=0.45,
        shape="reed",
        colour="#a5b25c",
        min_size=1.3,
        max_size=2.3,
        most=4000,
    ),
)
NEW_PROP = Prop(
    name="prop",
    where=("slope < 20",),
    clumping=0.6,
    shape="crystal",
    colour="#b565d8",
    min_size=2,
    max_size=4,
    most=20_000,
)


ROCK, BUSH, REED = (prop.model_dump(exclude={"stream"}) for prop in DEFAULT_PROPS)
"""The default layers' values, for presets to change."""
CRYSTAL: dict[str, Any] = {
    "name": "crystal",
    "shape": "crystal",
    "colour": "#5fd4f4",
    "value": 1,
    "most": 0,
}
"""A resource that is only placed, and not scattered."""


def crystals(tile_width: float) -> Prop:
    size = 0.22 * tile_width
    return Prop.model_validate(
        CRYSTAL | {"min_size": 0.8 * size, "max_size": size, "spacing": size}
    )
