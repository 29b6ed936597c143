"""Seeded recipes from the whole schema, with many values at the ends of their ranges."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

import numpy as np

import playground as pg
from playground.landforms.kinds import KINDS
from playground.recipe.model import parameters
from playground.recipe.sections.landforms import LAND_FIELDS, members_of
from tests.changes import ART

# Kept small, so that a world is quick to make.
CEILINGS = {
    "dungeon.rooms": 100,
    "towns.count": 12,
    "dungeon.extra_rooms": 50,
    "dungeon.floors": 2,
    "entrances.count": 4,
    "skirmish.days": 2,
    "skirmish.units": 20,
    "landforms.0.count": 6,
}
GROUND = (
    *("layout.symmetry", "layout.grid", "layout.wrap", "layout.columns", "layout.rows"),
    *("layout.pattern", "layout.continents", "terrain.method", "arena.style", "players.count"),
)
"""These must suit one another, so few would be accepted if they were drawn one by one."""
LISTS = (
    *("landforms", "biomes", "species", "props", "features"),
    *("dungeon.by_floor", "dungeon.spawns"),
)
SCULPTING = "raise", "lower", "smooth", "flatten"
BUILT_IN_KINDS = [kind for kind in KINDS.values() if kind.is_built_in]


@cache
def heightmap():
    return pg.import_heightmap(pg.diamond_square(33, seed=2)).heightmap


def one_of(choices, random):
    return choices[random.integers(len(choices))]


def random_value(parameter, random):
    hints = parameter.hints
    if parameter.choices:
        return one_of(parameter.choices[: 3 if hints.unit else None], random)
    if isinstance(parameter.default, bool):
        return bool(random.integers(2))
    if hints.control in ART:
        return ART[hints.control] if random.random() < 0.3 else ""
    if hints.low is None:
        return parameter.default
    high = CEILINGS.get(parameter.path, hints.high)
    between = hints.low + (high - hints.low) * random.random() ** 3
    return type(parameter.default)(random.choice([hints.low, high, between]))


def random_points(count, random):
    return random.uniform(-1, 6, (count, 2)).tolist()


def random_rule(fields, random):
    return f"{one_of(fields, random)} {one_of('<>', random)} {one_of([0, 1, 30, 1e9], random)}"


def random_landform(kind, random):
    members = members_of(kind, parameters()["landforms"]).values()
    item = {each.name: random_value(each, random) for each in members if random.random() < 0.25}
    item |= {"kind": kind.name, "name": "form"}
    if kind.sort == "place":
        item["at"] = random_points(1, random)[0]
    if kind.sort == "path":
        item["path"] = random_points(3, random)
    if kind.name == "stamp":
        item["heights"] = pg.embed_heights(random.random((3, 4)))
    held = [{"where": [random_rule(LAND_FIELDS, random)]}, {"outline": random_points(4, random)}]
    return item | one_of([{}, {}, *held], random)


def random_item(path, recipe, seed, random):
    whole, number = parameters()[path], len(recipe.value(path))
    if path == "landforms":
        return random_landform(BUILT_IN_KINDS[(seed + 5 * number) % len(BUILT_IN_KINDS)], random)
    if path == "dungeon.by_floor":
        style = one_of(["halls", "caves", "mixed"], random)
        return {"floor": number + 1, "style": style, "rooms": int(random.integers(1, 40))}
    item = dict(whole.hints.new_item) | {"name": f"item {number}"}
    for member in whole.item_members:
        if member.default is not None and member.name != "name" and random.random() < 0.4:
            item[member.name] = random_value(replace(member, default=item[member.name]), random)
    fields = ["height", "slope", "depth", "rain", "prominence", *recipe.area_fields]
    if path == "features":
        item["path"] = random_points(2 if item["kind"] in ("bridge", "ford", "ramp") else 4, random)
    if path == "props":
        fields += ["to_start", "to_entrance", "to_road", *(each.field for each in recipe.props)]
        item["prefer"] = one_of(["", "", f"highest {one_of(fields, random)}"], random)
        item["faces"] = one_of(["", "road", f"lowest {one_of(fields, random)}"], random)
        item["most"] = one_of([1, 5, item["most"]], random)
        if item["levels_ground"]:
            # Each may be as wide as the map.
            item["most"] = min(item["most"], 200)
    if "where" in item:
        item["where"] = [random_rule(fields, random)]
    return item


def random_ground(seed, random):
    """The symmetries take turns, and so do arenas, plates, imported land and cut land."""
    choices = {path: parameters()[path].choices for path in GROUND}
    symmetries = "none", *choices["layout.symmetry"]
    arena = {"style": one_of(choices["arena.style"][1:], random), "bases": 2, "lanes": 1}
    sides, own = {
        0: ((12, 25), {"arena": arena}),
        1: ((6, 11), {"layout.pattern": "plates", "terrain.method": "blended"}),
        2: ((1, 8), {"terrain.method": "imported", "heightmap": heightmap()}),
        3: ((1, 8), {"terrain.method": "endless", "endless.cut": True, "layout.symmetry": "none"}),
    }.get(seed % 10, ((1, 8), {}))
    for attempt in range(1200):
        columns, rows = random.integers(sides[0], sides[1] + attempt // 50, 2).tolist()
        values = {
            "layout.symmetry": symmetries[seed % len(symmetries)],
            "layout.grid": one_of(choices["layout.grid"], random),
            "layout.pattern": one_of(choices["layout.pattern"], random),
            "layout.wrap": bool(random.integers(2)),
            "layout.columns": columns,
            "layout.rows": one_of([rows, columns], random),
            "layout.continents": int(random.integers(1, 4)),
            "players.count": int(random.integers(2, 9)),
            "terrain.method": one_of(["blended"] * 4 + ["classic", "fractal"], random),
        }
        with suppress(pg.RecipeError):
            return pg.Recipe(terrain={"tile_size": 32}).with_changes(values | own)
    raise AssertionError(f"no ground suits {own}")


def tried(recipe, path, value):
    """With the change, unless it is refused or would give very many trees."""
    with suppress(pg.RecipeError):
        changed = recipe.with_changes({path: value})
        if np.prod(changed.extent) / changed.forest.radius**2 < 300_000:
            return changed
    return recipe


def has_room(recipe):
    """An arena is refused as it is laid out, if the landforms leave it none."""
    with suppress(pg.RecipeError):
        return bool(pg.generate(recipe).pinned())
    return False


@cache
def random_recipe(seed):
    random = np.random.default_rng(seed)
    recipe = random_ground(seed, random)
    changes = {
        path: random_value(parameter, random)
        for path, parameter in parameters().items()
        if path in CEILINGS or (random.random() < 0.25 and path not in (*GROUND, "heightmap.data"))
    }
    changes["towns.drawn"] = [random_points(5, random) for _ in range(random.integers(3))]
    changes["ruins.curve"] = random_points(4 * random.integers(2), random)
    for path in ("players.placed", "supply.placed"):
        changes[path] = random_points(random.integers(3), random)
    for path, paints in (
        ("painting.heights", SCULPTING),
        ("forest.strokes", ("forest", "clearing")),
    ):
        stroke = {"paint": one_of(paints, random), "path": random_points(2, random)}
        changes[path] = [stroke] * (random.random() < 0.2)
    for path, value in changes.items():
        recipe = tried(recipe, path, value)
    for path in LISTS:
        # An arena is refused if features leave it no room.
        if path == "features" and recipe.arena.style != "none":
            continue
        if random.random() < (0.6 if path in ("landforms", "props") else 0.4):
            recipe = tried(recipe, path, [])
            for _ in range(random.integers(1, 4)):
                recipe = tried(
                    recipe, path, [*recipe.value(path), random_item(path, recipe, seed, random)]
                )
        if path == "landforms" and not has_room(recipe):
            recipe = tried(recipe, path, [])
    return recipe
