"""The folder for a Unity project's Assets."""

import json
import uuid
from functools import partial

from playground.core.images import encode_png, rgba
from playground.exporters.bundle import Files
from playground.exporters.formats import obj
from playground.exporters.native.building import KIT, library
from playground.exporters.native.kinds import ObjectKind, object_kinds
from playground.exporters.native.platforms import DESKTOPS, Platform
from playground.exporters.runtime.dungeons import port_in
from playground.generators.endless.units import CHUNK, FARTHEST
from playground.pipeline.chunks import ChunkMaker
from playground.pipeline.cut_recipes import middle_of
from playground.recipe.sections.lists import file_names
from playground.scene.meshes import box, palette, palette_uvs
from playground.scene.water import WATER_COLOUR

FOLDER = "unity/EndlessLand"
_WATER = rgba(WATER_COLOUR)[:3]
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
    kinds = object_kinds(maker.recipe)
    models = [f"kind-{name}" for name in file_names([each.name for each in kinds])]
    resources: Files = {
        "land.bytes": maker.settings.tobytes,
        "facts.json": partial(_facts, maker, kinds, models),
        "water.obj": partial(obj.obj_pieces, box((0, 0, 0), (1, 1, 1)).painted(_WATER), "water"),
        **{f"{name}.obj": partial(_model, kind) for name, kind in zip(models, kinds, strict=True)},
        obj.MATERIALS_FILE: obj.materials,
        obj.PALETTE_FILE: lambda: encode_png(palette()),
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


def _model(kind: ObjectKind) -> bytes:
    mesh, colours = kind.mesh()
    return b"".join(obj.obj_pieces(mesh.painted(colours), "palette"))


def _facts(maker: ChunkMaker, kinds: list[ObjectKind], models: list[str]) -> bytes:
    (x, y), (u, v) = middle_of(maker.recipe), palette_uvs(_WATER).tolist()
    facts = {
        "seed": maker.recipe.seed,
        "spacing": maker.spacing(0),
        "home_x": x,
        "home_y": y,
        "chunks_to_the_end": FARTHEST // CHUNK,
        "kinds": [each.name for each in kinds],
        "models": models,
        "water_uv": [u, 1 - v],
    }
    return f"{json.dumps(facts, indent=2)}\n".encode()


def _importer(platform: Platform, path: str) -> bytes:
    """Libraries of one name must each be marked for their own platform, or Unity refuses them."""
    (editor, build), guid = _SYSTEMS[platform.system], uuid.uuid5(uuid.NAMESPACE_URL, path).hex
    processor = platform.processor.replace("arm64", "ARM64")
    return _IMPORTER.format(guid=guid, processor=processor, editor=editor, build=build).encode()
