"""For each parameter, a value other than the one that it has."""

import playground as pg
from tests import art

ART = {"model": art.model(art.block()), "texture": art.plain(255, 0, 255)}
DRAWN = {
    "species": [{"name": "pine", "width": 2}, {"name": "oak", "model": ART["model"], "width": 2}],
    "heightmap.data": pg.import_heightmap([[0, 1]]).heightmap.data,
    "painting.strokes": [{"paint": "mountain", "reach": 2, "path": [[4, 4]]}],
    "forest.strokes": [{"paint": "forest", "radius": 3, "path": [[4, 4]]}],
    "painting.biomes": [{"biome": "jungle", "radius": 3, "path": [[4, 4]]}],
    "biomes": [{"name": "heath", "where": ["slope < 9"], "speed": 0.5, "woods": 0.1}],
    "props": [{"name": "ore", "value": 2, "blocks_travel": True, "blocks_sight": True}],
    "painting.heights": [{"paint": "raise", "radius": 2, "path": [[4, 4]]}],
    "landforms": [{"kind": "volcano"}],
    "features": [{"kind": "river", "path": [[4, 0], [5, 9]]}],
    "dungeon.templates": [{"name": "cell", "grid": "..."}],
    "dungeon.spawns": [{"name": "rat", "from_floor": 2}],
    "dungeon.by_floor": [{"floor": 1, "rooms": 9}],
    "names.given": [{"kind": "town", "number": 1, "name": "Home"}],
    "forest.mask": pg.embed_mask([[1, 0]]),
    "towns.drawn": [[[1, 1], [8, 1], [4, 6]]],
    "players.placed": [[4, 4]],
    "arena.base_biome": "desert",
    "supply.placed": [[4, 4]],
    "ruins.curve": [[1, 1], [2, 2], [3, 2], [4, 1]],
}
_GRASSLAND = {
    "name": "meadow",
    "where": ["slope < 3"],
    "colour": "red",
    "dry_colour": "blue",
    "opacity": 1,
    "texture": ART["texture"],
    "woods": 0.9,
    "density": 0.2,
    "trees": ["palm"],
    "speed": 0.3,
    "tile_yield": 5,
    "habitable": False,
}
_ROCK = {
    "name": "stone",
    "where": ["slope < 9"],
    "spacing": 15,
    "clumping": 0,
    "shape": "crystal",
    "colour": "red",
    "model": ART["model"],
    "min_size": 4,
    "max_size": 7,
    "most": 20,
    "value": 3,
    "blocks_travel": True,
    "blocks_sight": True,
    "prefer": "highest height",
    "per_start": 2,
    "faces": "uphill",
    "levels_ground": True,
    "has_path": True,
    "seed_offset": 1,
    "stream": 5,
    "strokes": [{"paint": "out", "radius": 4, "path": [[4, 4]]}],
    "placed": [[4, 4]],
}
# For each field of a biome and of a prop, a change to a default recipe.
ITEMS = {
    "biomes.1.frozen": True,
    "props.2.exact_distances": False,
    **{f"biomes.11.{name}": value for name, value in _GRASSLAND.items()},
    **{f"props.0.{name}": value for name, value in _ROCK.items()},
}


def another_value(parameter, recipe):
    """A valid value that is far enough from the recipe's to show."""
    value, hints = recipe.value(parameter.path), parameter.hints
    if parameter.choices:
        # The usual map's prevailing wind is the west wind.
        return next(
            choice for choice in parameter.choices if choice not in (value, "classic", "west")
        )
    if hints.control in ART:
        return ART[hints.control]
    if parameter.path in DRAWN:
        return DRAWN[parameter.path]
    if isinstance(value, bool):
        return not value
    if isinstance(value, tuple):
        return value[1:]
    step = min(0.4 * ((hints.slider_high or hints.high) - hints.low), 30)
    return type(value)(value + step if value + step <= hints.high else value - step)
