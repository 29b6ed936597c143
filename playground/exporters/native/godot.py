"""The add-on for Godot 4, in a project that walks on it."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from playground.core.shapes import lengths
from playground.exporters.bundle import Files
from playground.exporters.content.models import ModelNames
from playground.exporters.godot import text
from playground.exporters.godot.look import look_files
from playground.exporters.godot.objects import model_files, near_and_far
from playground.exporters.native.building import KIT, library
from playground.exporters.native.platforms import DESKTOPS
from playground.exporters.runtime.dungeons import port_in
from playground.pipeline.chunks import ChunkMaker
from playground.pipeline.cut_recipes import middle_of
from playground.render.sun import AFTERNOON
from playground.scene.instances import portals
from playground.scene.looks import figure_looks, land_looks
from playground.scene.materials import biome_table, weight_maps
from playground.scene.placement import HeightGrid

ADDON = "godot/addons/endless_land"
_PROJECT = """config_version=5

[application]

config/name="Endless land"
run/main_scene="res://addons/endless_land/walk.tscn"
"""
_EXTENSIONS = "res://addons/endless_land/endless_land.gdextension\n"
# In samples of level 0: how far the land reaches with the node's own settings.
_REACH = 16_384


def godot_files(maker: ChunkMaker) -> Files:
    own = [each for each in sorted((KIT / "godot").iterdir()) if each.suffix == ".gd"]
    names = ModelNames(land_looks(maker.recipe))
    files: Files = {
        **{each.name: each.read_bytes for each in own},
        **{name: (text.KIT / name).read_bytes for name in ("batch.gd", "sun.gd", "walker.gd")},
        **look_files(maker.recipe),
        "look/land.gdshaderinc": (KIT / "godot" / "chunk.gdshaderinc").read_bytes,
        **model_files("models.glb", lambda: near_and_far(names.models())),
        **port_in("dungeon", ".gd", maker.recipe),
        **{f"bin/{each.name}/{each.file}": partial(library, each) for each in DESKTOPS},
        "endless_land.gdextension": _extension,
        "land.tres": partial(_settings, maker),
        **{name: partial(_scene, name, maker) for name in ("walk.tscn", "daylight.tscn")},
    }
    return {f"{ADDON}/{name}": make for name, make in files.items()} | {
        "godot/project.godot": _PROJECT.encode,
        # Godot crashes as it ends an import with no window, if that has found a new extension.
        "godot/.godot/extension_list.cfg": _EXTENSIONS.encode,
    }


def _extension() -> bytes:
    lines = (
        f'{each.system}.{each.processor} = "bin/{each.name}/{each.file}"\n' for each in DESKTOPS
    )
    head = '[configuration]\n\nentry_symbol = "pg_land_godot"\ncompatibility_minimum = "4.3"\n'
    return f"{head}\n[libraries]\n\n{''.join(lines)}".encode()


def _scene(name: str, maker: ChunkMaker) -> bytes:
    reach = max(round(_REACH * maker.spacing(0)), 1)
    return text.rendered(f"{name}.jinja", hour=AFTERNOON, visibility=reach / 2.4, reach=reach)


def _settings(maker: ChunkMaker) -> bytes:
    recipe, (x, y) = maker.recipe, middle_of(maker.recipe)
    names, kinds = ModelNames(land_looks(recipe)), figure_looks(recipe)
    (portal,) = portals(recipe, np.zeros((1, 2)), HeightGrid(np.zeros((2, 2), np.float32), (1, 1)))
    rows = [
        {
            "name": kind.name,
            "models": names.of_all(kind),
            "girths": [each.girth for each in kind.models],
        }
        for kind in kinds
    ]
    return text.resource(
        "land_settings.gd",
        bytes=_packed("Byte", maker.settings.tobytes()),
        land_seed=recipe.seed,
        home_x=float(x),
        home_z=float(y),
        spacing=maker.spacing(0),
        biomes=_packed("String", map(text.literal, recipe.biome_names)),
        kinds=text.literal(rows),
        portal_size=f"Vector3({text.numbers(lengths(portal.matrices[0, :, :3].T))})",
        biome_table=_packed("Vector3", map(text.numbers, biome_table(recipe))),
        weight_maps=weight_maps(recipe),
    )


def _packed(kind: str, values: Iterable[object]) -> str:
    return f"Packed{kind}Array({', '.join(map(str, values))})"
