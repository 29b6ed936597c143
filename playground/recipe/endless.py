"""What endless land reads of a recipe, and what it refuses because that needs a map with edges."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache, reduce
from operator import attrgetter
from typing import Any

from playground.core.checks import one_of
from playground.core.text import tr
from playground.recipe.parameters import AnyRecipe, Section
from playground.recipe.rules.fields import AREA, SHORES, FieldRule
from playground.recipe.rules.parsing import Rule
from playground.recipe.sections.endless import SAMPLES_A_TILE
from playground.recipe.sections.landforms import Landform, PathLandform, PlacedLandform

RULE_FIELDS = (
    *("height", "slope", "depth", "temperature", "rain", "moisture"),
    *("to_sea", "to_fresh_water", "biome", "forest"),
)
"""Those that biomes and props may use, besides the areas of landforms."""
LANDFORM_FIELDS = "height", "slope", "depth", "temperature"
MOST_LANDFORMS = 8
LONGEST_REACH = 32
"""In the finest samples: the farthest that a rule may measure to water."""

_GROUND = (
    *("seed", "terrain.roughness", "terrain.amplitude", "terrain.seed_offset", "terrain.types"),
    *("layout.seed_offset", "layout.weights", "erosion.strength", "erosion.gullies", "water"),
    *("climate", "cover", "forest.seed_offset", "scale", "endless.region", "endless.zoom"),
)
_LIFE = (
    *("biomes", "props", "species", "entrances.count", "entrances.seed_offset"),
    *("forest.radius", "forest.coverage", "forest.max_slope", "forest.largest_crown"),
)
_READ = (
    *_GROUND,
    *_LIFE,
    "name",
    "terrain.method",
    "landforms",
    "dungeon",
    "art.textures",
    "art.pieces",
)
OF_AN_ITEM = (
    *("prefer", "per_start", "faces", "levels_ground", "has_path", "is_entrance"),
    *("strokes", "placed", "outline", "mask", "at"),
)
"""What only a map's props and landforms can have."""
_UNREAD_IN_ITEMS = frozenset(
    (*OF_AN_ITEM, "value", "blocks_travel", "blocks_sight", "exact_distances")
) | {"speed", "tile_yield", "habitable"}
# These must have their defaults: the first also on a map that is cut from the land.
_WHOLE_MAP = "layout.wrap", "layout.symmetry", "arena.style", "erosion.strata", "painting.strokes"
OF_A_MAP = (
    *("layout.pattern", "layout.by_tile", "layout.margin", "painting.biomes", "painting.heights"),
    *("features", "smoothing.range", "forest.mask", "forest.strokes", "towns.drawn"),
    *("ruins.curve", "players.placed", "supply.placed"),
)


@cache
def is_read(path: str, is_cut: bool) -> bool:
    """Whether a value, or any in a group, can change the land, or the map that is cut from it."""
    names = path.split(".")
    if path in _WHOLE_MAP or path.startswith(("terrain.types.lowland", "erosion.bed_")):
        return False
    if is_cut:
        return not path.startswith(("arena", "endless.cut"))
    if len(names) == 3 and names[0] in ("biomes", "props", "landforms"):
        return names[2] not in _UNREAD_IN_ITEMS
    return any(f"{path}.".startswith(f"{each}.") or each.startswith(f"{path}.") for each in _READ)


def has_no_place(item: Landform) -> bool:
    """Whether it is scattered or covers an area by rules alone, and so can be part of the land."""
    is_single = isinstance(item, PlacedLandform) and not item.count
    is_held = item.outline or item.mask or item.strokes
    return not (is_single or is_held or isinstance(item, PathLandform))


def own_landforms(recipe: AnyRecipe) -> tuple[Landform, ...]:
    """Those that endless land makes. A map that is cut from it makes the others."""
    is_of_land = recipe.terrain.method == "endless"
    return tuple(each for each in recipe.landforms if is_of_land and has_no_place(each))


_ground_values, _life_values = attrgetter(*_GROUND), attrgetter(*_LIFE)


def ground_inputs(recipe: AnyRecipe) -> Hashable:
    """Equal for two recipes whose endless land has the same heights, water and weather."""
    return _ground_values(recipe), own_landforms(recipe)


def land_inputs(recipe: AnyRecipe) -> Hashable:
    """The same for all that a chunk holds."""
    return ground_inputs(recipe), _life_values(recipe)


def distance_asked(rule: FieldRule) -> float:
    """In metres: how far from water the rule needs to know the distance."""
    if isinstance(rule, Rule) and rule.name in SHORES:
        return max(1e-9, *(bound for _, bound in rule.bounds))
    return 0


def check_endless(recipe: AnyRecipe) -> None:
    if recipe.terrain.method != "endless":
        return
    if paths := [*_needing_edges(recipe)]:
        raise ValueError(default_needed(paths))
    _check_landforms(recipe)
    if recipe.is_endless:
        sample = recipe.endless.tile_width(recipe.scale.tile_width) / SAMPLES_A_TILE
        _check_rules((*recipe.biomes, *recipe.props), sample)
        _check_spacings(recipe, sample)


def default_needed(paths: Iterable[str]) -> str:
    return tr("Endless land cannot use {names}. Leave it at its default.", names=", ".join(paths))


def _needing_edges(recipe: AnyRecipe) -> Iterator[str]:
    for path in _WHOLE_MAP + OF_A_MAP * recipe.is_endless:
        *groups, name = path.split(".")
        section: Section = reduce(getattr, groups, recipe)
        if getattr(section, name) != type(section).model_fields[name].default:
            yield path
    for path in ("props", "landforms") * recipe.is_endless:
        for number, item in enumerate(getattr(recipe, path)):
            used = (name for name in OF_AN_ITEM if getattr(item, name, None))
            yield from (f"{path}.{number}.{name}" for name in used)


def _check_landforms(recipe: AnyRecipe) -> None:
    for number, item in enumerate(recipe.landforms):
        if recipe.is_endless and not has_no_place(item):
            raise ValueError(
                tr(
                    "Endless land cannot use landforms.{number} ({name}). It takes landforms that "
                    "cover an area, or that are scattered by a count above 0.",
                    number=number,
                    name=item.name,
                )
            )
    own = own_landforms(recipe)
    if len(own) > MOST_LANDFORMS:
        raise ValueError(tr("Endless land takes at most {limit} landforms.", limit=MOST_LANDFORMS))
    for item in own:
        for rule in item.rules:
            if rule.name not in LANDFORM_FIELDS:
                raise _refusal(rule, item.name, LANDFORM_FIELDS)


def _refusal(rule: FieldRule, name: str, fields: Iterable[str]) -> ValueError:
    text = tr(
        "Endless land cannot use the rule {rule} of {name}. It may go by {fields}.",
        rule=rule.text,
        name=name,
        fields=one_of(list(fields)),
    )
    return ValueError(text)


def _check_rules(items: Iterable[Any], sample: float) -> None:
    for item in items:
        for rule in item.rules:
            if not (rule.name in RULE_FIELDS or rule.name.startswith(AREA)):
                raise _refusal(rule, item.name, (*RULE_FIELDS, f"{AREA}NAME"))
            if distance_asked(rule) > LONGEST_REACH * sample:
                raise ValueError(
                    tr(
                        "Endless land cannot use the rule {rule} of {name}. It measures distances "
                        "of up to {metres:g} m.",
                        rule=rule.text,
                        name=item.name,
                        metres=LONGEST_REACH * sample,
                    )
                )


def _check_spacings(recipe: AnyRecipe, sample: float) -> None:
    """The least spacing bounds what a chunk can hold."""
    spacings = {f"props.{number}.spacing": each.spacing for number, each in enumerate(recipe.props)}
    for path, spacing in {"forest.radius": recipe.forest.radius, **spacings}.items():
        if spacing < sample:
            text = tr(
                "On endless land, {name} must be at least {metres:g} m.", name=path, metres=sample
            )
            raise ValueError(text)
