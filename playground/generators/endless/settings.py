"""A recipe as the plain numbers that the kernels take."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import blake2b
from itertools import accumulate

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats
from playground.core.random import Stream
from playground.generators.endless import model as m
from playground.generators.endless.continents import sample_noises
from playground.generators.endless.form_settings import Forms, area_names, forms_of, spacing_for
from playground.generators.endless.rules import SIGNS
from playground.generators.endless.settings_file import LARGE, Numbers, Tables
from playground.generators.endless.units import SMALL_REACH
from playground.generators.scatter.forest import PINE_LINE, tree_sizes
from playground.generators.scatter.woods import endless_threshold, wooded_share
from playground.generators.terrain.climate import (
    RAIN_BELTS,
    TEMPERATE,
    plains_temperature,
    wind_direction,
)
from playground.generators.terrain.cover import cover_parameters
from playground.generators.terrain.ground import gradient_of
from playground.generators.terrain.soil import soil_shades
from playground.recipe.endless import RULE_FIELDS, distance_asked
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import FieldRule, asks_for_water, field_rule
from playground.recipe.rules.parsing import Rule
from playground.recipe.sections.biomes import Biome, as_shown
from playground.recipe.sections.endless import SAMPLES_A_TILE
from playground.recipe.sections.places import Forest
from playground.recipe.sections.props import Prop
from playground.recipe.sections.species import Species, all_species, places_of
from playground.recipe.sections.water import TREE_LINE

_ENTRANCE_RULES = "slope <= 35", "forest == 0"
# In nodes: how far outside a window a river, or a small landform and its ground, may matter.
_RIVER_MARGIN, _FORM_MARGIN = 8, 2 * SMALL_REACH + 6
_READ_BY_BASINS = (
    *("layout_offset", "relief_offset", "shore", "roughness", "amplitude", "latitude", "span"),
    *("rain_contrast", "wind_east", "wind_south", "sea_level", "erosion", "least_flow", "lakes"),
)
_NOISE_SAMPLES = 8192


def settings_of(recipe: Recipe, is_bare: bool = False) -> tuple[Numbers, Tables]:
    """Bare land has no biomes, and nothing stands on it. The seed is no part of them."""
    spacing = recipe.endless.tile_width(recipe.scale.tile_width) / SAMPLES_A_TILE
    biomes, props = ((), ()) if is_bare else (as_shown(recipe.biomes), recipe.props)
    species = all_species(() if is_bare else recipe.species)
    forest = Forest(coverage=0, seed_offset=recipe.forest.seed_offset) if is_bare else recipe.forest
    groups = [each.rules for each in biomes] + [each.rules for each in props]
    groups.append(tuple(map(field_rule, _ENTRANCE_RULES)))
    forms = forms_of(recipe, len(groups))
    groups += [each.rules for each in forms.items]
    rules = [list(_rule_rows(each, recipe)) for each in groups]
    layers = np.empty((0, m.LAYER_COLUMNS)) if is_bare else _layers(recipe)
    weighing = cover_parameters(recipe, recipe.scale.height / spacing, has_gullies=True)
    weighing[-1] *= recipe.endless.zoom
    tables = Tables(
        types=_types(recipe),
        by_latitude=_by_latitude(),
        cover=weighing[None].astype(np.float64),
        rules=np.array([row for group in rules for row in group], np.float64),
        first_rules=np.array([[0, *accumulate(map(len, rules))]], np.float64),
        woods=_woods(biomes, species, forest.coverage),
        layers=layers,
        forms=forms.rows,
        steps=forms.steps,
        grids=forms.grids[None],
        shades=soil_shades(biomes)[None].astype(np.float64),
        sizes=_sizes(forest, species, props),
    )
    reach = math.ceil(max(map(distance_asked, sum(groups, ()))) / spacing)
    numbers = _numbers(recipe, forest, forms, spacing, reach)
    return numbers._replace(basin_key=_basin_key(numbers, tables, forms)), tables


def _numbers(recipe: Recipe, forest: Forest, forms: Forms, spacing: float, reach: int) -> Numbers:
    rivers, cover, climate = recipe.water.rivers, recipe.cover, recipe.climate
    has_small_forms = (forms.rows[:, m.SPACING] * (1 - forms.rows[:, m.IS_LARGE])).any()
    return Numbers(
        basin_key=0,
        layout_offset=recipe.layout.seed_offset,
        relief_offset=recipe.terrain.seed_offset,
        forest_offset=forest.seed_offset,
        shore=_shore(recipe),
        roughness=recipe.terrain.roughness,
        amplitude=recipe.terrain.amplitude,
        latitude=climate.latitude,
        span=climate.span,
        rain_contrast=climate.rain_contrast,
        wind_east=wind_direction(climate)[0],
        wind_south=wind_direction(climate)[1],
        spacing=spacing,
        height=recipe.scale.height,
        sea_level=float(np.float32(recipe.water.sea_level)),
        erosion=recipe.erosion.strength,
        gullies=recipe.erosion.share("gullies"),
        least_flow=6 + 500 * (1 - rivers) * (1 - rivers) * (1 - rivers) if rivers else LARGE,
        lakes=recipe.water.lakes,
        moisture=1.6 * cover.moisture - 0.27,
        cooling=climate.cooling,
        plains=cover.plains,
        tree_line=cover.tree_line,
        snow_line=cover.snow_line,
        pine_line=PINE_LINE + cover.tree_line - TREE_LINE,
        reach=reach,
        tree_spacing=forest.radius if forest.coverage else 0,
        steepest_wood=float(gradient_of(forest.max_slope)),
        area_count=len(area_names(recipe)),
        node_margin=_FORM_MARGIN if has_small_forms else _RIVER_MARGIN,
    )


def _basin_key(numbers: Numbers, tables: Tables, forms: Forms) -> int:
    """So that a slider which leaves the basins alone does not have them made again."""
    large = forms.rows[forms.rows[:, m.IS_LARGE] > 0]
    read: list[ArrayLike] = [[getattr(numbers, name) for name in _READ_BY_BASINS], tables.types]
    if len(large):
        read += [[numbers.spacing, numbers.height, numbers.cooling, numbers.plains], large]
        read += [forms.steps[: int(large[-1, m.STOP_STEP])], forms.grids]
        read += [tables.rules[int(tables.first_rules[0, int(large[0, m.RULES])]) :]]
    content = np.concatenate([np.ravel(each) for each in read], dtype="<f8")
    return int.from_bytes(blake2b(content.tobytes(), digest_size=6).digest())


def field_numbers(recipe: Recipe) -> dict[str, int]:
    """Each field's place in a chunk, by its name in rules."""
    numbered = *enumerate(RULE_FIELDS), *enumerate(area_names(recipe), m.FIELD_COUNT)
    return {name: number for number, name in numbered}


@cache
def _noises() -> Floats:
    """Their distributions are the same for every seed."""
    noises = np.empty((_NOISE_SAMPLES, 2))
    sample_noises(np.uint32(0), noises)
    return noises


def _shore(recipe: Recipe) -> float:
    weights = dict(recipe.layout.weights)
    sea = weights["lowland"] / sum(weights.values())
    return float(np.quantile(_noises()[:, 0], sea, method="lower") + 9 * ((sea == 1) - (sea == 0)))


def _types(recipe: Recipe) -> Floats:
    """Each tile type has about its share of the land."""
    names = "plain", "highland", "hill", "mountain"
    shares = np.array([getattr(recipe.layout.weights, name) for name in names], np.float64)
    middles = (shares.cumsum() - shares / 2) / (shares.sum() or 1)
    values = np.quantile(_noises()[:, 1], middles.clip(0, 1), method="lower")
    # A type with no share takes the place of the nearest that has one.
    present = np.flatnonzero(shares) if shares.any() else np.zeros(1, np.intp)
    nearest = present[abs(np.arange(len(names))[:, None] - present).argmin(axis=1)]
    kinds = [getattr(recipe.terrain.types, names[each]) for each in nearest]
    return np.column_stack([values[nearest], [(kind.base, kind.relief) for kind in kinds]])


def _by_latitude() -> Floats:
    degrees = np.arange(91, dtype=np.float32)
    rain = np.interp(degrees, *np.transpose(RAIN_BELTS))
    return np.column_stack([plains_temperature(degrees) - TEMPERATE, rain])


def _rule_rows(rules: Iterable[FieldRule], recipe: Recipe) -> Iterator[tuple[int, int, float]]:
    fields = field_numbers(recipe)
    for rule in rules:
        if isinstance(rule, Rule):
            for sign, bound in rule.bounds:
                value = gradient_of(bound) if rule.name == "slope" else bound
                yield fields[rule.name], SIGNS.index(sign), float(value)
            continue
        named = set(rule.numbers(recipe.biome_names))
        for biome in range(-1, len(recipe.biomes)):
            if (biome in named) == rule.is_negated:
                yield m.BIOME, SIGNS.index("!="), biome


def _sizes(forest: Forest, species: tuple[Species, ...], props: Iterable[Prop]) -> Floats:
    """The last row is the entrances'."""
    radii, heights = tree_sizes(forest, species, np.arange(len(species)))
    rows = ((1, prop.tallness) for prop in props)
    return np.vstack([np.column_stack([2 * radii, heights]), *rows, (1, 1)])


def _woods(biomes: Iterable[Biome], species: tuple[Species, ...], coverage: float) -> Floats:
    kinds = [(wooded_share(each.woods, coverage), each.density, each.trees) for each in biomes]
    kinds.append((coverage, 1, ()))
    table = np.zeros((len(kinds), m.FIRST_SPECIES + max(len(trees) for *_, trees in kinds)))
    for row, (share, density, trees) in zip(table, kinds, strict=True):
        least = endless_threshold(share)
        row[: m.FIRST_SPECIES + len(trees)] = least, density, len(trees), *places_of(trees, species)
    return table


def _layers(recipe: Recipe) -> Floats:
    rows = [
        (
            *(prop.seed_offset, prop.stream, len(recipe.biomes) + number),
            # Clumping leaves about this share of the spots in use.
            prop.most
            and max(prop.spacing, spacing_for(prop.most / (1.05 - prop.clumping), recipe)),
            *(prop.clumping, prop.min_size, prop.max_size, asks_for_water(prop.rules)),
        )
        for number, prop in enumerate(recipe.props)
    ]
    entrances, group = recipe.entrances, len(recipe.biomes) + len(rows)
    spacing = entrances.count and spacing_for(entrances.count, recipe)
    last = entrances.seed_offset, Stream.ENTRANCES, group, spacing, 0, 0, 0, 0
    return np.array([*rows, last], np.float64)
