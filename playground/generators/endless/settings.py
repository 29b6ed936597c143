"""A recipe as the plain numbers that the kernels take."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import accumulate
from statistics import NormalDist

import numpy as np

from playground.core.arrays import Floats
from playground.core.random import Key, Stream, derive, layer_seed
from playground.generators.endless import model as m
from playground.generators.endless.continents import sample_noises
from playground.generators.endless.model import Settings, Shapes, Weather
from playground.generators.endless.things import PERIOD, throw_darts
from playground.generators.endless.units import CHUNK, LAST_TREE_LEVEL, SAMPLES_A_TILE
from playground.generators.scatter.forest import PINE_LINE
from playground.generators.scatter.woods import wooded_share
from playground.generators.terrain.climate import (
    RAIN_BELTS,
    TEMPERATE,
    plains_temperature,
    wind_direction,
)
from playground.generators.terrain.cover import cover_parameters
from playground.generators.terrain.ground import gradient_of
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import SHORES, FieldRule, asks_for_water, field_rule
from playground.recipe.rules.parsing import Rule
from playground.recipe.sections.biomes import SPECIES
from playground.recipe.sections.water import TREE_LINE

# How well the ground suits trees is about normally distributed.
_SUITABILITY = NormalDist(0.07, 0.27)
_ENTRANCE_RULES = "slope <= 35", "forest == 0"
# In tiles: the spacing that gives one entrance for each 16 × 16.
_ENTRANCE_SPACING = 13.0
_NOISE_SAMPLES = 8192


def settings_of(recipe: Recipe) -> Settings:
    spacing, cover = recipe.scale.tile_width / SAMPLES_A_TILE, recipe.cover
    groups = [each.rules for each in recipe.biomes] + [each.rules for each in recipe.props]
    groups.append(tuple(map(field_rule, _ENTRANCE_RULES)))
    rows = [list(_rule_rows(rules, recipe)) for rules in groups]
    rivers, forest = recipe.water.rivers, recipe.forest
    return Settings(
        seed=derive(recipe.seed),
        shapes=_shapes(recipe),
        weather=_weather(recipe),
        spacing=spacing,
        height=float(recipe.scale.height),
        sea_level=float(np.float32(recipe.water.sea_level)),
        erosion=float(recipe.erosion.strength),
        gullies=float(recipe.erosion.gullies),
        least_flow=6 + 500.0 * (1 - rivers) * (1 - rivers) * (1 - rivers) if rivers else math.inf,
        lakes=float(recipe.water.lakes),
        moisture=1.6 * cover.moisture - 0.27,
        cooling=float(recipe.climate.cooling),
        plains=float(cover.plains),
        tree_line=float(cover.tree_line),
        cover=cover_parameters(recipe, recipe.scale.height / spacing, has_gullies=True),
        reach=math.ceil(max(map(distance_asked, sum(groups, ()))) / spacing),
        rules=np.array([row for group in rows for row in group], np.float64),
        first_rules=np.array([0, *accumulate(map(len, rows))], np.int32),
        woods=_woods(recipe),
        forest_key=_key(recipe, forest.seed_offset, Stream.FOREST),
        tree_spacing=float(forest.radius) if forest.coverage else 0.0,
        steepest_wood=float(gradient_of(forest.max_slope)),
        pine_line=PINE_LINE + cover.tree_line - TREE_LINE,
        layers=_layers(recipe),
        pattern=_pattern(),
    )


def distance_asked(rule: FieldRule) -> float:
    """In metres: how far from water the rule needs to know the distance."""
    if isinstance(rule, Rule) and rule.name in SHORES:
        return max(1e-9, *(bound for _, bound in rule.bounds))
    return 0


def most_things(settings: Settings, level: int) -> int:
    """In a chunk, with room for one more. Points a spacing apart take 0.866 of its square each."""
    if not 0 <= level <= LAST_TREE_LEVEL:
        return 0
    spacings = [settings.tree_spacing, *(() if level else settings.layers[:, m.SPACING])]
    side = CHUNK * settings.spacing * 2**level
    return 1 + sum(math.ceil((side / each + 1) ** 2 / 0.866) for each in spacings if each)


def _key(recipe: Recipe, offset: int, stream: Stream) -> Key:
    return derive(layer_seed(recipe.seed, offset), stream)


@cache
def _noises() -> Floats:
    """Their distributions are the same for every seed."""
    noises = np.empty((_NOISE_SAMPLES, 2))
    sample_noises(np.uint32(0), noises)
    return noises


@cache
def _pattern() -> Floats:
    cells = np.full((2 * PERIOD, 2 * PERIOD, 2), np.nan)
    throw_darts(cells)
    return np.asarray(cells[~np.isnan(cells[..., 0])])


def _shapes(recipe: Recipe) -> Shapes:
    """Each tile type has about its share of the plane."""
    weights, terrain, noises = recipe.layout.weights, recipe.terrain, _noises()
    names = "plain", "highland", "hill", "mountain"
    shares = np.array([getattr(weights, name) for name in names], np.float64)
    sea = weights.lowland / (weights.lowland + float(shares.sum()))
    shore = np.quantile(noises[:, 0], sea, method="lower") + 9 * ((sea == 1) - (sea == 0))
    middles = (shares.cumsum() - shares / 2) / (shares.sum() or 1)
    values = np.quantile(noises[:, 1], middles.clip(0, 1), method="lower")
    # A type with no share takes the place of the nearest that has one.
    present = np.flatnonzero(shares) if shares.any() else np.zeros(1, np.intp)
    nearest = present[abs(np.arange(len(names))[:, None] - present).argmin(axis=1)]
    kinds = [getattr(terrain.types, names[each]) for each in nearest]
    return Shapes(
        layout_key=_key(recipe, recipe.layout.seed_offset, Stream.TILES),
        relief_key=_key(recipe, terrain.seed_offset, Stream.RELIEF),
        shore=float(shore),
        types=tuple(
            (float(value), float(kind.base), float(kind.relief))
            for value, kind in zip(values[nearest], kinds, strict=True)
        ),
        roughness=float(terrain.roughness),
        amplitude=float(terrain.amplitude),
    )


def _weather(recipe: Recipe) -> Weather:
    climate, degrees = recipe.climate, np.arange(91, dtype=np.float32)
    east, south = wind_direction(climate)
    rain = np.interp(degrees, *np.transpose(RAIN_BELTS))
    return Weather(
        key=derive(recipe.seed, Stream.CLIMATE),
        latitude=float(climate.latitude),
        span=float(climate.span),
        rain_contrast=float(climate.rain_contrast),
        wind=(float(east), float(south)),
        by_latitude=np.column_stack([plains_temperature(degrees) - TEMPERATE, rain]),
    )


def _rule_rows(rules: Iterable[FieldRule], recipe: Recipe) -> Iterator[tuple[int, int, float]]:
    for rule in rules:
        if isinstance(rule, Rule):
            for sign, bound in rule.bounds:
                value = gradient_of(min(max(bound, -1), 90)) if rule.name == "slope" else bound
                yield m.RULE_FIELDS.index(rule.name), m.SIGNS.index(sign), float(value)
            continue
        named = set(rule.numbers(recipe.biome_names))
        for biome in range(-1, len(recipe.biomes)):
            if (biome in named) == rule.is_negated:
                yield m.BIOME, m.SIGNS.index("!="), biome


def _woods(recipe: Recipe) -> Floats:
    coverage = recipe.forest.coverage
    kinds = [
        (wooded_share(each.woods, coverage), each.density, each.trees) for each in recipe.biomes
    ]
    kinds.append((coverage, 1, ()))
    table = np.zeros((len(kinds), m.FIRST_SPECIES + max(len(trees) for *_, trees in kinds)))
    for row, (share, density, trees) in zip(table, kinds, strict=True):
        # Rounding hides the last bits of the logarithm, which differ between machines.
        least = round(_SUITABILITY.inv_cdf(1 - share), 5) if 0 < share < 1 else 9 - 18 * share
        row[: m.FIRST_SPECIES + len(trees)] = least, density, len(trees), *map(SPECIES.index, trees)
    return table


def _layers(recipe: Recipe) -> Floats:
    rows = [
        (
            *(prop.spacing if prop.most else 0, prop.clumping, prop.min_size, prop.max_size),
            derive(prop.seed_offset, Stream.PROPS, prop.stream),
            asks_for_water(prop.rules),
        )
        for prop in recipe.props
    ]
    entrances = recipe.entrances
    apart = _ENTRANCE_SPACING * recipe.scale.tile_width
    spacing = entrances.count and apart / math.sqrt(entrances.count)
    stream = derive(entrances.seed_offset, Stream.ENTRANCES)
    return np.array([*rows, (spacing, 0, 0, 0, stream, False)], np.float64)
