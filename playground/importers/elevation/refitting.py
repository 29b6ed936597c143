"""What an import changed in a recipe, kept so that the next one starts from the user's own."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any

from playground.importers.elevation.fitting import (
    FINISHED,
    HEIGHT_PATHS,
    PLACE_PATHS,
    PROP_SIZES,
    SIZE_PATHS,
    Changes,
    Dimensions,
    changes_for,
    is_similar,
    size_changes,
)
from playground.importers.elevation.settling import harsh_lowlands
from playground.recipe.model import Recipe
from playground.recipe.rules.fields import is_distance
from playground.recipe.sections.features import Feature, usual_sizes
from playground.recipe.sections.heightmaps import Replaced
from playground.recipe.sections.props import Prop

_USUAL = Recipe()
_GRID = ("layout.columns", "layout.rows", "scale.tile_width")
# It is recorded with the biome's name, since the user may reorder the list.
_HABITABLE = "biomes.{}.habitable"


def fitted(recipe: Recipe, shape: tuple[int, ...], land: Dimensions, more: Changes) -> Recipe:
    """Fitted to this land as if none had been imported before, and with these changes too."""
    own = before_import(recipe)
    changes = changes_for(shape, land, own)
    changes["heightmap.replaced"] = tuple(_replaced(own, changes))
    if land.size and is_similar(land.size, recipe.extent):
        changes |= dict(_tuned(recipe))
    after = own.with_changes(changes | more)
    features = [_rescaled(each, recipe, after) for each in recipe.features]
    return after.with_changes({"features": features, **(_settled(after) if land.latitudes else {})})


def _settled(recipe: Recipe) -> Changes:
    """Room for towns and starts, whatever the place's climate."""
    names = list(harsh_lowlands(recipe))
    changes: Changes = {_HABITABLE.format(recipe.biome_names.index(name)): True for name in names}
    record = (Replaced(path=_HABITABLE.format(name), before=0, after=1) for name in names)
    return changes | {"heightmap.replaced": (*recipe.heightmap.replaced, *record)}


def before_import(recipe: Recipe) -> Recipe:
    """With the user's own values back where the last import put the land's."""
    if not recipe.heightmap.data:
        return recipe
    changes: Changes = {"terrain.tile_size": 16, "layout.symmetry": "none"}
    props = {prop.name: dict(prop) for prop in recipe.props}
    biomes = {_HABITABLE.format(name): number for number, name in enumerate(recipe.biome_names)}
    for each in recipe.heightmap.replaced or _guessed(recipe):
        if each.path.startswith("biomes."):
            if each.path in biomes:
                changes[_HABITABLE.format(biomes[each.path])] = bool(each.before)
        elif each.prop in props and each.path == "where":
            rules = props[each.prop]["where"]
            props[each.prop]["where"] = [
                each.before if rule == each.after else rule for rule in rules
            ]
        elif each.prop in props:
            props[each.prop][each.path] = each.before
        # Rivers that the user has turned on again mean the same on any land.
        elif not each.prop and (each.path not in FINISHED or recipe.value(each.path) == each.after):
            changes[each.path] = each.before
    return recipe.with_changes(changes | {"props": list(props.values())})


def _tuned(recipe: Recipe) -> Iterator[tuple[str, Any]]:
    """The sizes that the user has changed since the import. They suit other land of that size."""
    layers = {prop.name: f"props.{number}." for number, prop in enumerate(recipe.props)} | {"": ""}
    for each in recipe.heightmap.replaced:
        if each.prop in layers and each.path in (PROP_SIZES if each.prop else SIZE_PATHS):
            path = layers[each.prop] + each.path
            if recipe.value(path) != each.after:
                yield path, recipe.value(path)


def _replaced(own: Recipe, changes: Changes) -> Iterator[Replaced]:
    for path in (*_GRID, *SIZE_PATHS, *HEIGHT_PATHS, *PLACE_PATHS, *FINISHED):
        if path in changes:
            yield Replaced(path=path, before=own.value(path), after=changes[path])
    for old, new in zip(own.props, changes.get("props", own.props), strict=True):
        yield from _replaced_in(old, new)


def _replaced_in(old: Prop, new: Prop) -> Iterator[Replaced]:
    pairs: list[tuple[str, Any, Any]] = [
        *((name, getattr(old, name), getattr(new, name)) for name in PROP_SIZES),
        *(("where", *pair) for pair in zip(old.where, new.where, strict=True)),
    ]
    for path, before, after in pairs:
        if before != after:
            yield Replaced(prop=old.name, path=path, before=before, after=after)


def _guessed(recipe: Recipe) -> Iterator[Replaced]:
    """Format 2 kept no record. What is as an import would have made it goes back to the default."""
    changes = size_changes(recipe.extent, _USUAL)
    props = {prop.name: prop for prop in changes.pop("props", ())}
    paths = [path for path in changes if _is_about(recipe.value(path), changes[path])]
    paths += _GRID
    if recipe.heightmap.highest != _USUAL.heightmap.highest:
        paths += HEIGHT_PATHS
    if not any(map(recipe.value, FINISHED)):
        paths += FINISHED
    yield from (
        Replaced(path=path, before=_USUAL.value(path), after=recipe.value(path)) for path in paths
    )
    for usual, prop in product(_USUAL.props, recipe.props if props else ()):
        if prop.name == usual.name and _is_about(prop.max_size, props[prop.name].max_size):
            bank = {rule.name: rule.text for rule in usual.rules if is_distance(rule)}
            where = tuple(bank.get(rule.name, rule.text) for rule in prop.rules)
            yield from _replaced_in(usual.model_copy(update={"where": where}), prop)


def _is_about(value: float, wanted: float) -> bool:
    """Fitted values have two figures, of which the last may differ."""
    return math.isclose(value, wanted, rel_tol=0.1)


def _rescaled(feature: Feature, old: Recipe, new: Recipe) -> dict[str, Any]:
    """A width or a height that was the usual one for the old scale becomes that for the new."""
    before, after = (usual_sizes(feature.kind, each.scale) for each in (old, new))
    values = dict(feature)
    return values | {name: after[name] for name in before if values[name] == before[name]}
