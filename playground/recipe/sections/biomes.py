"""A biome, and the default biomes."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, model_validator

from playground.core.text import tr
from playground.recipe.parameters import ExplainedError, fraction, memoised, parameter
from playground.recipe.rules.fields import (
    AREA,
    FIELDS,
    FieldRule,
    Rules,
    field_kind,
    field_rule,
    rules_parameter,
)
from playground.recipe.sections.embedded import EmbeddedTexture, mean_colour, texture_parameter
from playground.recipe.sections.lists import Colour, Name, Named, colour_parameter, name_parameter
from playground.recipe.sections.species import SPECIES

MAX_BIOMES, MOST_TREES = 32, 12
USUAL_WOODLAND, USUAL_YIELD = 0.36, 2


def _without_later_fields(texts: tuple[str, ...]) -> tuple[str, ...]:
    for rule in map(field_rule, texts):
        if field_kind(rule.name).follows_biomes:
            raise ExplainedError(
                tr(
                    "A biome cannot go by {name}, which itself follows from the biomes.",
                    name=rule.name,
                )
            )
    return texts


def _has_no_texture(biome: "Biome") -> bool:
    return not biome.texture


class Biome(Named):
    name: Name = name_parameter("The biome's name in legends, rules and exports.")
    where: Annotated[Rules, AfterValidator(_without_later_fields)] = rules_parameter(
        "The biome covers the ground where all of these rules hold, unless an earlier biome does.",
        [*(name for name, field in FIELDS.items() if not field.follows_biomes), f"{AREA}NAME"],
    )
    colour: Colour = colour_parameter(
        "#a9679b", "Colour", "The colour of its damp ground.", _has_no_texture
    )
    dry_colour: Colour = colour_parameter(
        "#c795ab",
        "Dry colour",
        "The colour of its dry ground. If only one colour is given, it is used for both.",
        _has_no_texture,
    )
    opacity: float = fraction(
        1.0, "Opacity", "How much its colours also cover sand, rock and snow."
    )
    texture: EmbeddedTexture = texture_parameter(
        "Texture", "A picture that is tiled over its ground, in place of its colours."
    )
    woods: float = fraction(
        USUAL_WOODLAND,
        "Woods",
        f"The share of it that is wooded while Woodland is {USUAL_WOODLAND}, which moves all "
        "biomes together.",
    )
    density: float = fraction(1.0, "Density", "How closely the trees of its woods stand.", low=0.05)
    trees: tuple[Name, ...] = parameter(
        (),
        "Trees",
        "Its species of tree. One that is listed twice is twice as common. If the list is empty, "
        "pines grow on high ground, birches on damp ground and oaks elsewhere.",
        allowed=f"a list of up to {MOST_TREES} of {', '.join(SPECIES)} and your own species",
        count=(0, MOST_TREES),
    )
    speed: float = parameter(
        1.0,
        "Travel speed",
        "Multiplies the travel speed in the biome, except on roads. 0 makes it impassable.",
        unit="×",
        low=0,
        high=4,
        step=0.05,
        slider_high=2,
    )
    tile_yield: int = parameter(
        USUAL_YIELD,
        "Yield",
        "What one tile of it is worth to a start, on a map that is played on its tiles.",
        unit="points",
        low=0,
        high=100,
        slider_high=6,
    )
    habitable: bool = parameter(True, "Habitable", "Towns and starts may be generated on it.")
    frozen: bool = parameter(
        False, "Frozen", "Its seas and lakes are drawn in its colours, and crossed as open ground."
    )

    @model_validator(mode="before")
    @classmethod
    def _with_default_dry_colour(cls, values: Any) -> Any:
        is_given = isinstance(values, Mapping) and "colour" in values
        return {"dry_colour": values["colour"], **values} if is_given else values

    @property
    @memoised
    def rules(self) -> tuple[FieldRule, ...]:
        return tuple(map(field_rule, self.where))


def as_shown(biomes: Iterable[Biome]) -> tuple[Biome, ...]:
    """A texture's mean takes the place of a biome's colours, wherever a picture cannot be tiled."""
    return tuple(_in_one_colour(each) if each.texture else each for each in biomes)


def _in_one_colour(biome: Biome) -> Biome:
    return biome.model_copy(
        update=dict.fromkeys(("colour", "dry_colour"), mean_colour(biome.texture))
    )


def _biome(name: str, where: str, colours: str, woods: float, **traits: Any) -> Biome:
    colour, dry_colour = colours.split()
    looks: dict[str, Any] = {"colour": colour, "dry_colour": dry_colour, "opacity": 0} | traits
    return Biome(name=name, where=tuple(where.split(", ")), woods=woods, **looks)


_ICY = {"opacity": 1, "habitable": False, "frozen": True, "tile_yield": 0}
BIOMES = (
    _biome("sea ice", "depth > 0, temperature < -9", "#cfe0ea #dde9f0", 0, speed=0, **_ICY),
    _biome("water", "depth > 0", "#4f93bd #4f93bd", 0, tile_yield=1),
    _biome("ice", "temperature < -8", "#e2e9f0 #eceff3", 0, speed=0.5, **_ICY),
    _biome(
        "tundra",
        "temperature < 0",
        "#8a9678 #aaa58b",
        0.04,
        density=0.3,
        trees=("pine", "birch"),
        speed=0.85,
        tile_yield=1,
        habitable=False,
    ),
    _biome("taiga", "temperature < 6", "#54805f #8b9a6c", 0.55, trees=("pine",) * 5 + ("birch",)),
    _biome(
        "desert",
        "temperature > 14, moisture < 0.15, rain < 0.8",
        "#d3ad6b #e6c587",
        0.2,
        opacity=0.6,
        density=0.1,
        trees=("cactus",),
        speed=0.8,
        tile_yield=1,
        habitable=False,
    ),
    _biome(
        "marsh",
        "moisture > 1.05, slope < 4",
        "#5a8767 #7d9468",
        0.2,
        density=0.4,
        trees=("birch",),
        speed=0.6,
        tile_yield=1,
    ),
    _biome(
        "jungle",
        "temperature > 19, moisture > 0.55",
        "#468c50 #689e50",
        0.85,
        trees=("palm", "palm", "oak"),
        speed=0.8,
    ),
    _biome(
        "savanna",
        "temperature > 19",
        "#9dab55 #cdb564",
        0.45,
        density=0.2,
        trees=("acacia",),
    ),
    _biome("steppe", "moisture < 0.2", "#a3ac68 #bdb87a", 0.1, density=0.6),
    _biome("temperate forest", "moisture > 0.66", "#5f9655 #8aa562", 0.76, tile_yield=3),
    _biome("grassland", "", "#70a55a #a6b56b", 0.28, tile_yield=3),
)
NEW_BIOME = Biome(name="biome", where=("depth == 0", "to_sea < 80"))
