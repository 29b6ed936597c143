"""What the targets of endless land write, other than those for a box of it."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from playground.core.text import marked
from playground.exporters.bundle import Files, instructions
from playground.exporters.native.building import KIT, check_tools, library
from playground.exporters.native.godot import ADDON, godot_files
from playground.exporters.native.page import page
from playground.exporters.native.platforms import DESKTOPS, WEB
from playground.exporters.native.unity import FOLDER, unity_files
from playground.exporters.targets.web_page import PAGE_FILE, SENDING
from playground.exporters.writing import Plan
from playground.generators.terrain.cover import COVER_NAMES
from playground.pipeline.chunks import ChunkMaker
from playground.pipeline.cut_recipes import middle_of
from playground.recipe.io.files import REOPENING
from playground.scene.looks import figure_looks

_STEPS = (
    f"Godot 4.3 or later: open the project in godot/ and press F5. Or copy {ADDON} into your own "
    "project, add an EndlessLand node, and give it your player as its target.",
    f"Unity: copy {FOLDER} into Assets. Add the component EndlessTerrain to an empty object, and "
    "give it your player as its target.",
    "C and C++: include pg_land.h, and link your platform's library in lib/. example.c shows how.",
    "C#: add Land.cs, and put your platform's library beside your program. To try it, run: "
    "mcs Example.cs Land.cs && mono Example.exe SEED COLUMN ROW > heights.bin",
    "JavaScript: import land.mjs, and give it land.wasm. To try it, run: "
    "node example.mjs SEED COLUMN ROW > heights.bin",
    "land.bytes holds your settings, and your game chooses the seed. After more tuning, export "
    "again. Your project then needs only the new land.bytes, land.tres or Resources, and for "
    "dungeons the new tuned_rules.gd or TunedRules.cs.",
)


def _native(maker: ChunkMaker) -> tuple[Files, tuple[str, ...]]:
    own = "c/pg_land.h", "c/example.c", "Land.cs", "Example.cs", "land.mjs", "example.mjs"
    files: Files = {
        WEB.file: partial(library, WEB),
        **{f"lib/{each.name}/{each.file}": partial(library, each) for each in DESKTOPS},
        **{(KIT / name).name: (KIT / name).read_bytes for name in own},
        "land.bytes": maker.settings.tobytes,
    }
    return files | godot_files(maker) | unity_files(maker), _STEPS


def _web_page(maker: ChunkMaker) -> tuple[Files, tuple[str, ...]]:
    return {PAGE_FILE: partial(page, maker)}, (SENDING,)


class LandTarget(NamedTuple):
    files_and_steps: Callable[[ChunkMaker], tuple[Files, tuple[str, ...]]]
    label: str
    summary: str


LAND_TARGETS = {
    "native": LandTarget(
        _native,
        marked("In your game"),
        marked("This generator for Godot, Unity, C, C# and JavaScript"),
    ),
    "html": LandTarget(
        _web_page, marked("Web page"), marked("One file to show anyone, with no install")
    ),
}


def land_plan(maker: ChunkMaker, target: str) -> Plan:
    check_tools()
    (files, steps), recipe = LAND_TARGETS[target].files_and_steps(maker), maker.recipe
    manifest: dict[str, Any] = {
        "target": target,
        "name": recipe.name,
        "seed": recipe.seed,
        "home": dict(zip("xy", middle_of(recipe), strict=True)),
        "spacing": maker.spacing(0),
        "sea_level": recipe.water.sea_level * recipe.scale.height,
        "covers": COVER_NAMES,
        "biomes": recipe.biome_names,
        "kinds": [each.name for each in figure_looks(recipe)],
        "files": list(files),
    }
    about: Files = {
        "recipe.json": lambda: recipe.to_json().encode(),
        "README.txt": partial(instructions, [*steps, REOPENING]),
        "manifest.json": lambda: f"{json.dumps(manifest, indent=2)}\n".encode(),
    }
    return Plan(files | about, samples=1)
