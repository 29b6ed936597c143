"""A recipe as the plain numbers that the kernels take."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import blake2b
from itertools import accumulate

import numpy as np

from playground.core.arrays import Floats
from playground.core.random import Key, Stream, derive, layer_seed
from playground.generators.endless import model as m
from playground.generators.endless.continents import sample_noises
from playground.generators.endless.form_settings import Forms, area_names, forms_of, spacing_for
from playground.generators.endless.model import Settings, Shapes, Weather
from playground.generators.endless.rules import SIGNS
from playground.generators.endless.spots import CELLS, throw_darts
from playground.generators.endless.units import CHUNK, LAST_TREE_LEVEL, SMALL_REACH
from playground.generators.scatter.forest import PINE_LINE
from playground.generators.scatter.woods import endless_threshold, wooded_share
from playground.generators.terrain.climate import (
    RAIN_BELTS,
    TEMPERATE,
    plains_temperature,
    wind_direction,
)
from playground.generators.terrain.cover import cover_parameters
from playground.generators.terrain.ground import gradient_of
from playground.recipe.endless import RULE_FIELDS, distance_asked
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import FieldRule, asks_for_water, field_rule
from playground.recipe.rules.parsing import Rule
from playground.recipe.sections.biomes import SPECIES, Biome
from playground.recipe.sections.endless import SAMPLES_A_TILE
from playground.recipe.sections.water import TREE_LINE

_ENTRANCE_RULES = "slope <= 35", "forest == 0"
# In nodes: how far outside a window a river, or a small landform and its ground, may matter.
_RIVER_MARGIN, _FORM_MARGIN = 8, 2 * SMALL_REACH + 6
_READ_BY_BASINS = "seed", "shapes", "weather", "sea_level", "erosion", "least_flow", "lakes"
_NOISE_SAMPLES = 8192


def settings_of(recipe: Recipe, is_bare: bool = False) -> Settings:
    """Bare land has no biomes, and nothing stands on it."""
    spacing = recipe.endless.tile_width(recipe.scale.tile_width) / SAMPLES_A_TILE
    biomes, props = ((), ()) if is_bare else (recipe.biomes, recipe.props)
    groups = [each.rules for each in biomes] + [each.rules for each in props]
    groups.append(tuple(map(field_rule, _ENTRANCE_RULES)))
    forms = forms_of(recipe, len(groups))
    groups += [each.rules for each in forms.items]
    rows = [list(_rule_rows(rules, recipe)) for rules in groups]
    rivers, forest, cover = recipe.water.rivers, recipe.forest, recipe.cover
    weighing = cover_parameters(recipe, recipe.scale.height / spacing, has_gullies=True)
    weighing[-1] *= recipe.endless.zoom
    has_small_forms = (forms.rows[:, m.SPACING] * (1 - forms.rows[:, m.IS_LARGE])).any()
    settings = Settings(
        seed=derive(recipe.seed),
        basin_key=0,
        shapes=_shapes(recipe),
        weather=_weather(recipe),
        spacing=spacing,
        height=float(recipe.scale.height),
        sea_level=float(np.float32(recipe.water.sea_level)),
        erosion=float(recipe.erosion.strength),
        gullies=float(recipe.erosion.share("gullies")),
        least_flow=6 + 500.0 * (1 - rivers) * (1 - rivers) * (1 - rivers) if rivers else math.inf,
        lakes=float(recipe.water.lakes),
        moisture=1.6 * cover.moisture - 0.27,
        cooling=float(recipe.climate.cooling),
        plains=float(cover.plains),
        tree_line=float(cover.tree_line),
        snow_line=float(cover.snow_line),
        cover=weighing,
        reach=math.ceil(max(map(distance_asked, sum(groups, ()))) / spacing),
        rules=np.array([row for group in rows for row in group], np.float64),
        first_rules=np.array([0, *accumulate(map(len, rows))], np.int32),
        woods=_woods(biomes, forest.coverage),
        forest_key=_key(recipe, forest.seed_offset, Stream.FOREST),
        tree_spacing=float(forest.radius) if forest.coverage and not is_bare else 0.0,
        steepest_wood=float(gradient_of(forest.max_slope)),
        pine_line=PINE_LINE + cover.tree_line - TREE_LINE,
        layers=np.empty((0, m.IN_WATER + 1)) if is_bare else _layers(recipe),
        pattern=_pattern(),
        forms=forms.rows,
        steps=forms.steps,
        grids=forms.grids,
        area_count=len(area_names(recipe)),
        node_margin=_FORM_MARGIN if has_small_forms else _RIVER_MARGIN,
    )
    return settings._replace(basin_key=_basin_key(settings, forms))


def _basin_key(settings: Settings, forms: Forms) -> int:
    """So that a slider which leaves the basins alone does not have them made again."""
    read = [getattr(settings, name) for name in _READ_BY_BASINS]
    if large := [
        each for each, row in zip(forms.items, forms.rows, strict=True) if row[m.IS_LARGE]
    ]:
        read += [(each.traits.token, each.model_dump_json()) for each in large]
        read += settings.spacing, settings.height, settings.cooling, settings.plains
        read.append(forms.rows[: len(large), m.SPACING].tolist())
    return int.from_bytes(blake2b(repr(read).encode(), digest_size=7).digest())


def field_numbers(recipe: Recipe) -> dict[str, int]:
    """Each field's place in a chunk, by its name in rules."""
    numbered = *enumerate(RULE_FIELDS), *enumerate(area_names(recipe), m.FIELD_COUNT)
    return {name: number for number, name in numbered}


def most_things(settings: Settings, level: int) -> int:
    """In a chunk, with room for two more. Points a spacing apart take 0.866 of its square each."""
    if not 0 <= level <= LAST_TREE_LEVEL:
        return 0
    spacings = [settings.tree_spacing, *(() if level else settings.layers[:, m.SPACING])]
    side = CHUNK * settings.spacing * 2**level
    return 2 + sum(math.ceil((side / each + 1) ** 2 / 0.866) for each in spacings if each)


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
    cells = np.full((CELLS, CELLS, 2), np.nan)
    throw_darts(cells)
    return cells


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
    fields = field_numbers(recipe)
    for rule in rules:
        if isinstance(rule, Rule):
            for sign, bound in rule.bounds:
                value = gradient_of(min(max(bound, -1), 90)) if rule.name == "slope" else bound
                yield fields[rule.name], SIGNS.index(sign), float(value)
            continue
        named = set(rule.numbers(recipe.biome_names))
        for biome in range(-1, len(recipe.biomes)):
            if (biome in named) == rule.is_negated:
                yield m.BIOME, SIGNS.index("!="), biome


def _woods(biomes: Iterable[Biome], coverage: float) -> Floats:
    kinds = [(wooded_share(each.woods, coverage), each.density, each.trees) for each in biomes]
    kinds.append((coverage, 1, ()))
    table = np.zeros((len(kinds), m.FIRST_SPECIES + max(len(trees) for *_, trees in kinds)))
    for row, (share, density, trees) in zip(table, kinds, strict=True):
        least = endless_threshold(share)
        row[: m.FIRST_SPECIES + len(trees)] = least, density, len(trees), *map(SPECIES.index, trees)
    return table


def _layers(recipe: Recipe) -> Floats:
    rows = [
        (
            derive(recipe.seed, Stream.PROPS, prop.stream, prop.seed_offset),
            len(recipe.biomes) + number,
            # Clumping leaves about this share of the spots in use.
            prop.most
            and max(prop.spacing, spacing_for(prop.most / (1.05 - prop.clumping), recipe)),
            *(prop.clumping, prop.min_size, prop.max_size, asks_for_water(prop.rules)),
        )
        for number, prop in enumerate(recipe.props)
    ]
    count, key = (
        recipe.entrances.count,
        _key(recipe, recipe.entrances.seed_offset, Stream.ENTRANCES),
    )
    spacing = count and spacing_for(count, recipe)
    return np.array([*rows, (key, len(recipe.biomes) + len(rows), spacing, 0, 0, 0, 0)], np.float64)
