"""The dungeon generator in C# and GDScript, with the recipe's rules, for a game to run."""

import json
from collections.abc import Hashable
from functools import partial
from importlib.resources import files
from typing import Any

from jinja2 import Environment, StrictUndefined
from pydantic.alias_generators import to_pascal

from playground.exporters.bundle import Bundle, Files
from playground.exporters.content.axes import MAP
from playground.exporters.content.landscape import Landscape
from playground.recipe.model import Recipe
from playground.recipe.sections.dungeon.floor_rules import FloorRules
from playground.recipe.sections.dungeon.spawns import with_plain_kinds

PORTS = files(__package__) / "ports"
# Names hold only printable characters, and for those JSON's escapes are both languages' own.
_RULES = Environment(trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
_RULES.filters |= {"quoted": partial(json.dumps, ensure_ascii=False), "pascal": to_pascal}


def port_files(recipe: Recipe) -> Files:
    files: Files = {}
    for file in sorted(PORTS.iterdir(), key=lambda each: each.name):
        name = file.name.removesuffix(".jinja")
        files[name] = file.read_bytes if name == file.name else partial(rules_file, name, recipe)
    return files


def port_in(folder: str, ending: str, recipe: Recipe) -> Files:
    """One language's, with no example."""
    return {
        f"{folder}/{name}": make
        for name, make in port_files(recipe).items()
        if name.endswith(ending) and name.lower() != f"example{ending}"
    }


def runtime(landscape: Landscape) -> Bundle:
    bundle, recipe = Bundle(landscape, MAP), landscape.world.recipe
    bundle.files |= port_files(recipe)
    bundle.steps += [
        "For Unity, or Godot with C#: put the .cs files, all but Example.cs, in your project. Then "
        "MapPlayground.Dungeon.Generate(TunedRules.Dungeon, seed, entrance, depth) gives a Floor "
        "with its Rooms, Locks, Tiles and Things. Entrances and depths count from 0.",
        "For Godot 3 or 4 with GDScript: put the .gd files in one folder of your project, and "
        "preload dungeon.gd and tuned_rules.gd. Then Dungeon.generate(TunedRules.DUNGEON, seed, "
        "entrance, depth) gives the same. example.gd shows how.",
        "To print a floor with no engine, run: mcs -out:Example.exe *.cs && mono Example.exe "
        f"{recipe.seed}",
        "Tiles are 0 rock, 1 wall, 2 obstacle, 3 floor, 4 corridor, 5 door, 6 locked door, 7 "
        "secret door and 8 stairs down. From 3 up they can be walked on.",
    ]
    return bundle


def rules_file(name: str, recipe: Recipe) -> bytes:
    """A table that several stages share is written once."""
    templates: dict[Hashable, int] = {}
    spawns: dict[Hashable, int] = {}
    stages = [
        {
            "numbers": {"from_floor": floor + 1, **_numbers(rules)},
            "style": rules.style,
            "templates": templates.setdefault(rules.templates, len(templates) + 1),
            "spawns": spawns.setdefault(with_plain_kinds(rules.spawns), len(spawns) + 1),
        }
        for floor, rules in recipe.dungeon.stages.items()
    ]
    text = _RULES.from_string((PORTS / f"{name}.jinja").read_text("utf-8")).render(
        seed=recipe.seed,
        floors=recipe.dungeon.floors,
        copies=recipe.symmetry.copies,
        stages=stages,
        templates=templates,
        spawns=spawns,
    )
    return text.encode()


def _numbers(rules: FloorRules) -> dict[str, Any]:
    values = {name: getattr(rules, name) for name in FloorRules.model_fields}
    return {name: value for name, value in values.items() if isinstance(value, int)}
