"""Recording what an import changes, so that the next import starts from the user's own values."""

import math
from collections.abc import Iterator
from itertools import product

from playground.importers.elevation.fitting import (
    GRID_PATHS,
    HEIGHT_PATHS,
    PLACE_PATHS,
    SHAPING_PATHS,
    Changes,
    Dimensions,
    changes_for,
    size_factors,
)
from playground.importers.elevation.habitability import harsh_lowlands
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import is_distance
from playground.recipe.scaling import Scaling
from playground.recipe.sections.heightmaps import Replaced

_DEFAULT = Recipe()
# It is recorded with the biome's name, since the user may reorder the list.
_HABITABLE = "biomes.{}.habitable"
# Imports of earlier releases overwrote these, and did not scale the other lengths.
_OVERWRITTEN = (
    *("forest.radius", "forest.largest_crown", "towns.radius", "towns.house_spacing"),
    *("towns.field_reach", "towns.parcel_size", "ruins.size", "players.nearby", "sight.range"),
    *("travel.open_speed", "travel.road_speed", "travel.forest_speed", "travel.river_speed"),
    *("travel.chokepoint_width", "supply.radius", "supply.day_length"),
)


def fitted(recipe: Recipe, shape: tuple[int, ...], land: Dimensions, more: Changes) -> Recipe:
    """Fitted to this land as if none had been imported before, and with these changes too."""
    own = before_import(recipe)
    changes = changes_for(shape, land, own)
    recorded = (*GRID_PATHS, *HEIGHT_PATHS, *PLACE_PATHS, *SHAPING_PATHS, "towns.field_reach")
    record = [
        Replaced(path=path, before=own.value(path), after=changes[path])
        for path in recorded
        if path in changes
    ]
    if land.size:
        own_grid = {path: own.value(path) for path in GRID_PATHS}
        changes = Scaling(own, size_factors(own_grid, changes)).changes | changes
    after = own.with_changes(changes | more | {"heightmap.replaced": record})
    return after.with_changes(_habitable(after)) if land.latitudes else after


def _habitable(recipe: Recipe) -> Changes:
    """Room for towns and starts, whatever the place's climate."""
    names = list(harsh_lowlands(recipe))
    changes: Changes = {_HABITABLE.format(recipe.biome_names.index(name)): True for name in names}
    record = (Replaced(path=_HABITABLE.format(name), before=0, after=1) for name in names)
    return changes | {"heightmap.replaced": (*recipe.heightmap.replaced, *record)}


def before_import(recipe: Recipe) -> Recipe:
    """With the user's own values back where the last import put the land's."""
    if not recipe.heightmap.data:
        return recipe
    changes: Changes = _scaled_back(recipe) | {"terrain.tile_size": 16, "layout.symmetry": "none"}
    props = {prop.name: number for number, prop in enumerate(recipe.props)}
    biomes = {_HABITABLE.format(name): number for number, name in enumerate(recipe.biome_names)}
    for each in recipe.heightmap.replaced or _guessed_record(recipe):
        if each.path.startswith("biomes."):
            if each.path in biomes:
                changes[_HABITABLE.format(biomes[each.path])] = bool(each.before)
        elif each.prop in props and each.path == "where":
            path = f"props.{props[each.prop]}.where"
            rules = changes.get(path, recipe.value(path))
            changes[path] = [each.before if rule == each.after else rule for rule in rules]
        elif each.prop in props:
            changes[f"props.{props[each.prop]}.{each.path}"] = each.before
        # If the user has turned rivers on again, that choice suits any land.
        elif not each.prop and (
            each.path not in SHAPING_PATHS or recipe.value(each.path) == each.after
        ):
            changes[each.path] = each.before
    return recipe.with_changes(changes)


def _scaled_back(recipe: Recipe) -> Changes:
    """Undoes the last import's scaling, and any change of the tile width since."""
    before: Changes = {each.path: each.before for each in recipe.heightmap.replaced}
    after: Changes = {each.path: each.after for each in recipe.heightmap.replaced}
    if not before.keys() >= set(GRID_PATHS) or before.keys() >= set(_OVERWRITTEN):
        return {}
    since = recipe.scale.tile_width / after["scale.tile_width"]
    factors = size_factors(before, after)
    return Scaling(recipe, {kind: 1 / (each * since) for kind, each in factors.items()}).changes


def _guessed_record(recipe: Recipe) -> Iterator[Replaced]:
    """Format 2 kept no record, so what an import seems to have set goes back to its default."""
    paths = [*GRID_PATHS]
    if recipe.heightmap.highest != _DEFAULT.heightmap.highest:
        paths += HEIGHT_PATHS
    if not any(map(recipe.value, SHAPING_PATHS)):
        paths += SHAPING_PATHS
    is_resized = not 1 / 2 < math.prod(recipe.extent) / math.prod(_DEFAULT.extent) < 2
    if is_resized and recipe.scale.tile_width != _DEFAULT.scale.tile_width:
        paths += _OVERWRITTEN
        yield from _guessed_props(recipe)
    for path in paths:
        yield Replaced(path=path, before=_DEFAULT.value(path), after=recipe.value(path))


def _guessed_props(recipe: Recipe) -> Iterator[Replaced]:
    """The default layers grew with the trees, and the reeds' distance from water with the land."""
    growth = recipe.forest.radius / _DEFAULT.forest.radius
    for old, new in product(_DEFAULT.props, recipe.props):
        if new.name == old.name and math.isclose(new.max_size, growth * old.max_size, rel_tol=0.1):
            sizes = ("spacing", "min_size", "max_size")
            values = [(name, getattr(old, name), getattr(new, name)) for name in sizes]
            for rule, grown in product(old.rules, new.rules):
                is_same = is_distance(rule.name) and rule.name == grown.name
                values += [("where", rule.text, grown.text)] * is_same
            for path, before, after in values:
                yield Replaced(prop=old.name, path=path, before=before, after=after)
