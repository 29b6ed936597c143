"""From the values of an older format to today's, so that a stored recipe keeps its map."""

import json
from contextlib import suppress
from importlib.resources import files
from typing import Any

from pydantic import ValidationError

from playground.recipe.io import older_rules
from playground.recipe.rules.fields import MAX_RULES
from playground.recipe.sections.biomes import BIOMES, USUAL_YIELD
from playground.recipe.sections.dungeon.nucleus import grow_nucleus
from playground.recipe.sections.dungeon.section import DungeonRules
from playground.recipe.sections.features import with_default_sizes
from playground.recipe.sections.land import Scale
from playground.recipe.sections.props import BUSH, REED, ROCK

Values = dict[str, Any]
"""Not yet checked. A step leaves what it cannot use for the recipe to refuse."""

# The fields that format 1 lacks, and whose defaults would change its maps.
_NEUTRAL = {
    "climate": {"rain_contrast": 0},
    "biomes": [],
    "props": [],
    "erosion": {"gullies": 0, "coasts": 0},
    "towns": {"grading": 0, "plan": "grid", "farmland": "scattered"},
}
_REED_OF_FORMAT_2 = REED | {"where": ["to_fresh_water <= 10", "slope < 12", "temperature > 0"]}


def _from_format_1(given: Values) -> Values:
    defaults = json.loads((files(__package__) / "format-1.json").read_bytes())
    values: Values = _merged(_merged(defaults, _NEUTRAL), given)
    terrain, dungeon = values["terrain"], values["dungeon"]
    if isinstance(terrain, dict) and terrain["method"] != "blended":
        terrain.setdefault("base_size", terrain["tile_size"])
    if isinstance(dungeon, dict):
        _drop_secrets_that_cannot_be_optional(dungeon)
    return values


def _from_format_2(given: Values) -> Values:
    defaults = {
        "props": [ROCK, BUSH, _REED_OF_FORMAT_2],
        "layout": {"island_variety": 0},
        "erosion": {"branching": False},
        "names": {"by_place": False},
        "towns": {"plan": "market"},
        "entrances": {"room": 0},
        "players": {"room": 0, "search": "estimate"},
    }
    values: Values = _merged(defaults, given)
    if isinstance(props := values["props"], list):
        # A layer's random numbers came from its place in the list.
        values["props"] = [_merged({"stream": place}, each) for place, each in enumerate(props)]
    for prop in _items(values, "props"):
        prop["exact_distances"] = False
    biomes, yields = _items(values, "biomes"), {each.name: each.tile_yield for each in BIOMES}
    for biome in biomes:
        biome.setdefault("tile_yield", yields.get(str(biome.get("name")), USUAL_YIELD))
    names = [" ".join(str(each.get("name")).split()) for each in biomes]
    names = names if "biomes" in values else [biome.name for biome in BIOMES]
    for item in biomes + _items(values, "props"):
        where = item.get("where")
        texts = where.splitlines() if isinstance(where, str) else where
        if (
            isinstance(texts, list)
            and len(texts) <= MAX_RULES
            and all(isinstance(each, str) for each in texts)
        ):
            with suppress(ValueError):
                item["where"] = older_rules.from_format_2(texts, names)
    for feature in _items(values, "features"):
        feature |= with_default_sizes(feature, Scale())
    return values


_STEPS = (_from_format_1, _from_format_2)
FORMAT_VERSION = len(_STEPS) + 1


def migrated(values: Values, version: int) -> Values:
    for step in _STEPS[version - 1 :]:
        values = step(values)
    return values


def _items(values: Values, name: str) -> list[Values]:
    items = values.get(name)
    return [each for each in items if isinstance(each, dict)] if isinstance(items, list) else []


def _merged(defaults: Any, given: Any) -> Any:
    if not (isinstance(defaults, dict) and isinstance(given, dict)):
        return given
    return defaults | {name: _merged(defaults.get(name), value) for name, value in given.items()}


def _drop_secrets_that_cannot_be_optional(dungeon: Values) -> None:
    with suppress(ValidationError):
        rules, asked = DungeonRules.model_validate(dungeon | {"secrets": 0}), dungeon["secrets"]
        if isinstance(asked, int | float) and 0 < asked <= rules.rooms - 2:
            nucleus = grow_nucleus(rules.rooms, rules.locks, int(asked), rules.bounds)
            dungeon["secrets"] = min(asked, nucleus.spare)
