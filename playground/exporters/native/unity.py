"""The folder for a Unity project's Assets."""

import json
import uuid
from functools import partial

from playground.core.images import rgba
from playground.exporters.bundle import Files
from playground.exporters.content.ground_layers import layer_colours, layer_materials
from playground.exporters.content.models import ModelNames
from playground.exporters.formats import obj
from playground.exporters.native.building import KIT, library
from playground.exporters.native.platforms import DESKTOPS, Platform
from playground.exporters.runtime.dungeons import port_in
from playground.exporters.targets.unity import texture_file
from playground.generators.endless.units import CHUNK, FARTHEST
from playground.generators.terrain.cover import COVER_NAMES
from playground.pipeline.chunks import ChunkMaker
from playground.pipeline.cut_recipes import middle_of
from playground.recipe.sections.lists import file_names
from playground.scene.looks import figure_looks
from playground.scene.meshes import box, palette_uvs
from playground.scene.water import WATER_COLOUR

FOLDER = "unity/EndlessLand"
_WATER = rgba(WATER_COLOUR)[:3]
_COVERS = file_names(COVER_NAMES)
# As Unity names them: each system in the editor and in a build.
_SYSTEMS = {
    "linux": ("Linux", "Linux64"),
    "windows": ("Windows", "Win64"),
    "macos": ("OSX", "OSXUniversal"),
}
_IMPORTER = """fileFormatVersion: 2
guid: {guid}
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {processor}
        DefaultValueInitialized: true
        OS: {editor}
  - first:
      Standalone: {build}
    second:
      enabled: 1
      settings:
        CPU: {processor}
"""


def unity_files(maker: ChunkMaker) -> Files:
    models = dict(ModelNames(figure_looks(maker.recipe)).models())
    covers = zip(_COVERS, layer_materials(maker.recipe), layer_colours(maker.recipe), strict=False)
    resources: Files = {
        "land.bytes": maker.settings.tobytes,
        "facts.json": partial(_facts, maker, list(models)),
        "water.obj": partial(obj.obj_pieces, (box((0, 0, 0), (1, 1, 1)).painted(_WATER), "water")),
        **obj.model_files(models),
        **{f"{name}.png": partial(texture_file, own, colour) for name, own, colour in covers},
    }
    files: Files = {
        each.name: each.read_bytes for each in (KIT / "Land.cs", *sorted(KIT.glob("unity/*")))
    }
    files |= {f"Resources/EndlessLand/{name}": make for name, make in resources.items()}
    files |= port_in("Dungeon", ".cs", maker.recipe)
    # Unity makes no games for Linux on Arm.
    for each in (each for each in DESKTOPS if each.name != "linux-arm64"):
        path = f"Plugins/{each.name}/{each.file}"
        files |= {path: partial(library, each), f"{path}.meta": partial(_importer, each, path)}
    return {f"{FOLDER}/{name}": make for name, make in files.items()}


def _facts(maker: ChunkMaker, models: list[str]) -> bytes:
    (x, y), (u, v) = middle_of(maker.recipe), palette_uvs(_WATER).tolist()
    kinds, covers = figure_looks(maker.recipe), layer_materials(maker.recipe)[: len(_COVERS)]
    facts = {
        "seed": maker.recipe.seed,
        "spacing": maker.spacing(0),
        "home_x": x,
        "home_y": y,
        "chunks_to_the_end": FARTHEST // CHUNK,
        "kinds": [each.name for each in kinds],
        "variants": [each.count for each in kinds],
        "models": models,
        "covers": _COVERS,
        "cover_sizes": [each.size for each in covers],
        "water_uv": [u, 1 - v],
    }
    return f"{json.dumps(facts, indent=2)}\n".encode()


def _importer(platform: Platform, path: str) -> bytes:
    """Libraries of one name must each be marked for their own platform, or Unity refuses them."""
    (editor, build), guid = _SYSTEMS[platform.system], uuid.uuid5(uuid.NAMESPACE_URL, path).hex
    processor = platform.processor.replace("arm64", "ARM64")
    return _IMPORTER.format(guid=guid, processor=processor, editor=editor, build=build).encode()
