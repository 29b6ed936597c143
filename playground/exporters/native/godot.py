"""The add-on for Godot 4, in a project that walks on it."""

import json
from collections.abc import Iterable
from functools import partial

import numpy as np

from playground.exporters.bundle import Files
from playground.exporters.native.building import KIT, library
from playground.exporters.native.kinds import ObjectKind, object_kinds
from playground.exporters.native.platforms import DESKTOPS
from playground.exporters.runtime.dungeons import port_in
from playground.exporters.targets import godot
from playground.pipeline.chunks import ChunkMaker
from playground.pipeline.cut_recipes import middle_of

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
    own = [each for each in sorted((KIT / "godot").iterdir()) if each.suffix != ".jinja"]
    files: Files = {
        **{each.name: each.read_bytes for each in own},
        **{name: (godot.KIT / name).read_bytes for name in ("sun.gd", "walker.gd")},
        **port_in("dungeon", ".gd", maker.recipe),
        **{f"bin/{each.name}/{each.file}": partial(library, each) for each in DESKTOPS},
        "endless_land.gdextension": _extension,
        "land.tres": partial(_settings, maker),
        "walk.tscn": partial(_scene, maker),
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


def _scene(maker: ChunkMaker) -> bytes:
    template = godot.SCENES.from_string((KIT / "godot" / "walk.tscn.jinja").read_text("utf-8"))
    reach = max(round(_REACH * maker.spacing(0)), 1)
    return template.render(sun=godot.sun_transform(np.zeros(3)), reach=reach).encode()


def _settings(maker: ChunkMaker) -> bytes:
    recipe, (x, y) = maker.recipe, middle_of(maker.recipe)
    values = {
        "script": 'ExtResource("script")',
        "bytes": _packed("Byte", maker.settings.tobytes()),
        "land_seed": recipe.seed,
        "home_x": float(x),
        "home_z": float(y),
        "spacing": maker.spacing(0),
        "biomes": _packed("String", map(_quoted, recipe.biome_names)),
        "kinds": f"[{', '.join(map(_kind, object_kinds(recipe)))}]",
    }
    head = '[gd_resource type="Resource" format=3]\n\n'
    head += '[ext_resource type="Script" path="land_settings.gd" id="script"]\n\n[resource]\n'
    return (head + "".join(f"{name} = {value}\n" for name, value in values.items())).encode()


def _kind(kind: ObjectKind) -> str:
    """Godot's triangles run clockwise."""
    mesh, colours = kind.mesh()
    entries = {
        "name": _quoted(kind.name),
        "girth": kind.girth,
        "vertices": _packed("Vector3", mesh.vertices.round(4).ravel().tolist()),
        "normals": _packed("Vector3", mesh.normals.round(3).ravel().tolist()),
        "colours": _packed(
            "Color", np.insert(colours / 255, 3, 1, axis=1).round(3).ravel().tolist()
        ),
        "indices": _packed("Int32", mesh.faces[:, ::-1].ravel().tolist()),
    }
    return "{\n" + ",\n".join(f'"{name}": {value}' for name, value in entries.items()) + "\n}"


def _packed(kind: str, values: Iterable[object]) -> str:
    return f"Packed{kind}Array({', '.join(map(str, values))})"


def _quoted(name: str) -> str:
    """Names hold only printable characters, and for those JSON's escapes are Godot's own."""
    return json.dumps(name, ensure_ascii=False)
