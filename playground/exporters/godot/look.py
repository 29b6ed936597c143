"""The shaders and textures that give Godot the look of the 3D view."""

from collections.abc import Callable
from functools import lru_cache, partial
from importlib.resources import files
from itertools import product

import numpy as np

from playground.core.arrays import Field
from playground.core.cancelling import checkpoint
from playground.core.images import encode_jpeg, encode_png
from playground.exporters.bundle import Files
from playground.exporters.content.landscape import Landscape
from playground.exporters.godot.text import KIT, numbers, rendered
from playground.recipe.model import Recipe
from playground.render.canvas import Canvas
from playground.render.ground_maps import ground_maps
from playground.render.scene3d import light_of
from playground.render.sun import Sun
from playground.render.viewport import Viewport
from playground.scene.materials import GroundMaterial, material_strips, material_table, materials_of

_SHARED = "ground", "water", "sky", "grass"
_STEPS_A_DAY = 240
# In pixels. A block is drawn with a margin, since a slope needs its neighbours.
_SMALLEST_MAPS, _LARGEST_MAPS, _BLOCK, _MARGIN = 1024, 4096, 1024, 4
# In metres: how far under dry ground the water is taken to be.
_DRY = 0.2
# Godot imports these as they are. Its compression would ruin the weights and the slopes.
_AS_IMAGE = b'[remap]\n\nimporter="image"\ntype="Image"\n'
_AS_ARRAY = """[remap]

importer="2d_array_texture"
type="CompressedTexture2DArray"

[params]

compress/mode=3
mipmaps/generate={has_mipmaps}
slices/horizontal=1
slices/vertical={layers}
"""


def look_files(recipe: Recipe) -> Files:
    """They need a look/land.gdshaderinc, which says what lies where."""
    own = (each for each in sorted((KIT / "look").iterdir()) if each.suffix != ".jinja")
    shaders, materials = files("playground.web") / "shaders", materials_of(recipe)
    found: Files = {
        **{each.name: each.read_bytes for each in own},
        **{f"shared/{name}.gdshaderinc": (shaders / f"{name}.glsl").read_bytes for name in _SHARED},
        "look.tres": partial(_look, materials),
        "material_colours.jpg": partial(_colours, *materials),
        "material_reliefs.png": partial(_reliefs, *materials),
    }
    for name in ("material_colours.jpg", "material_reliefs.png"):
        found[f"{name}.import"] = _AS_ARRAY.format(has_mipmaps="true", layers=len(materials)).encode
    return {f"look/{name}": make for name, make in found.items()}


def map_files(landscape: Landscape) -> Files:
    """What lies where on a map."""
    world = landscape.world
    side = min(max(max(landscape.shape) - 1, _SMALLEST_MAPS), _LARGEST_MAPS)
    canvas = Canvas(world.pipeline, Viewport.whole(world.recipe.extent, side))
    layers = len(ground_maps(Canvas(world.pipeline, canvas.viewport.part(0, 0, 4, 4)), None))
    return {
        "look/land.gdshaderinc": (KIT / "map.gdshaderinc").read_bytes,
        "look/maps.png": partial(_strip_of_maps, canvas),
        "look/maps.png.import": _AS_ARRAY.format(has_mipmaps="false", layers=layers).encode,
        "look/heights.png": lambda: _floats(landscape.heights),
        "look/water.png": lambda: _floats(_water_levels(landscape)),
        **{f"look/{name}.png.import": partial(bytes, _AS_IMAGE) for name in ("heights", "water")},
    }


def _look(materials: list[GroundMaterial]) -> bytes:
    suns = map(Sun.at, np.linspace(0, 24, _STEPS_A_DAY + 1).tolist())
    lights = [(*each["sun"], each["darkness"]) for each in map(light_of, suns)]
    values = {name: numbers(table) for name, table in material_table(materials).items()}
    return rendered("look/look.tres.jinja", lights=numbers(lights), **values)


@lru_cache(maxsize=1)
def _colours(*materials: GroundMaterial) -> bytes:
    strip = material_strips(list(materials))["colours"]
    return encode_jpeg(np.dstack([strip, strip[..., 0]]))


@lru_cache(maxsize=1)
def _reliefs(*materials: GroundMaterial) -> bytes:
    return encode_png(material_strips(list(materials))["reliefs"])


def _in_blocks(whole: Canvas, draw: Callable[[Canvas], np.ndarray]) -> np.ndarray:
    """`draw` gives a stack of pictures. The fields of a large canvas would take gigabytes."""
    view, found = whole.viewport, None
    for top, left in product(*(range(0, side - 1, _BLOCK) for side in view.shape)):
        checkpoint()
        rows, columns = (min(side, _BLOCK + 1) for side in (view.rows - top, view.columns - left))
        part = view.part(left - _MARGIN, top - _MARGIN, columns + 2 * _MARGIN, rows + 2 * _MARGIN)
        block = draw(Canvas(whole.pipeline, part, longer_side=max(view.shape)))
        if found is None:
            found = np.empty((len(block), *view.shape, *block.shape[3:]), block.dtype)
        inside = block[:, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
        found[:, top : top + rows, left : left + columns] = inside
    return draw(whole) if found is None else found


def _strip_of_maps(canvas: Canvas) -> bytes:
    maps = _in_blocks(canvas, lambda block: ground_maps(block, block.pipeline))
    return encode_png(maps.reshape(-1, *maps.shape[2:]))


def _water_levels(landscape: Landscape) -> Field:
    """In metres. It only says what is wet, so by a river it follows the distance from the bank."""

    def draw(canvas: Canvas) -> Field:
        scale, beyond = landscape.world.height_scale, canvas.rivers.clip(None, 1)
        banks = canvas.heights * scale - _DRY * beyond
        return np.asarray(np.maximum(canvas.water_level * scale, banks)[None])

    world, (rows, columns), (x, y) = landscape.world, landscape.shape, landscape.spacing
    view = Viewport(-x / 2, -y / 2, (columns - 0.5) * x, (rows - 0.5) * y, columns, rows)
    return np.asarray(_in_blocks(Canvas(world.pipeline, view), draw)[0])


def _floats(field: Field) -> bytes:
    """Each float's bytes as a pixel. Godot would load an EXR with three times as many."""
    return encode_png(np.ascontiguousarray(field, "<f4")[..., None].view(np.uint8))
