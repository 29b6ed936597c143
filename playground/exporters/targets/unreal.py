"""Unreal: 16-bit PNGs of a recommended size, weight maps, and objects as a scene and as a table."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from playground.core.images import encode_png
from playground.core.tables import csv_pieces, escape_formula
from playground.exporters.bundle import Bundle, as_text, sea_level
from playground.exporters.content.axes import UNREAL
from playground.exporters.content.ground_layers import layer_names
from playground.exporters.content.landscape import Chunk, Landscape
from playground.exporters.content.object_table import object_rows
from playground.exporters.targets.gltf import describe_objects
from playground.exporters.targets.unreal_scene import scene_file
from playground.recipe.sections.lists import file_names

# For each side: quads a section, and sections along a component's side.
_SIDES = {
    127: (63, 2),
    253: (63, 1),
    505: (63, 1),
    1009: (63, 2),
    2017: (63, 2),
    4033: (63, 2),
    8129: (127, 2),
}
# At a scale of 1, level 32768 lies at 0, and a centimetre is 128 levels.
_MIDDLE, _LEVELS_A_UNIT = 32768, 128
# The first column is each row's own name.
_FIELDS = "Name", "Kind", "Variant", "Transform"


def unreal(source: Landscape) -> Bundle:
    side = source.side_among(tuple(_SIDES), "Unreal")
    landscape, tiles = _tiled(source, side)
    bundle, (quads, sections) = Bundle(landscape, UNREAL), _SIDES[side]
    scale = [100 * metres for metres in (*landscape.spacing, landscape.step * _LEVELS_A_UNIT)]
    layers = layer_names(source.world.recipe)
    weights = [f"weight_{name}" for name in file_names(map(_with_no_tile_number, layers))]
    level = 100 * (landscape.height_range[0] + _MIDDLE * landscape.step)
    for tile in tiles:
        name = f"heights{tile.suffix}.png"
        bundle.files[name] = partial(_heights, landscape, tile)
        for layer, stem in enumerate(weights):
            bundle.files[f"{stem}{tile.suffix}.png"] = partial(_weights, landscape, tile, layer)
        bundle.add_masks(landscape, tile)
        bundle.add_chunk(tile, name, scale=scale, location=[100 * tile.left, 100 * tile.top, level])
    cells = np.multiply((source.across, source.down), side - 1)
    across, down = cells // (quads * sections)
    files = (
        f"{name} ({stem}{tiles[0].suffix}.png)" for name, stem in zip(layers, weights, strict=True)
    )
    bundle.facts |= {"depth": 16, "first_row": "north"}
    bundle.steps += [
        "In Landscape mode choose Manage > New > Import from File, and "
        f"heights{tiles[0].suffix}.png. "
        + "Answer Yes when asked to use the tiled image. "
        * (len(tiles) > 1)
        + f"Enter: Location {as_text(*(cells // 2 * scale[:2]), level)}; Scale {as_text(*scale)}; "
        f"Section Size {quads}x{quads} Quads; Sections Per Component {sections}x{sections}; "
        f"Number of Components {across} x {down}. Leave Flip Y Axis off. That Location is the "
        "middle, and puts the north-west corner at X 0 and Y 0.",
        "To paint it, first give it a material with these weight-blended layers, and choose the "
        f"weight file of each: {', '.join(files)}.",
        "Choose File > Import Into Level, and scenery.glb, for the water and all that stands on "
        "the ground. Keep the default settings. Trunks, rocks, houses, ruins, bridges and ice are "
        "then solid, and nothing else is. The water is opaque, as Nanite needs.",
    ]
    bundle.files["scenery.glb"] = partial(scene_file, landscape)
    describe_objects(bundle, "scenery.glb")
    bundle.files["data_table.csv"] = lambda: csv_pieces(chain([_FIELDS], _table(landscape)))
    bundle.steps += [
        "Or place your own meshes from data_table.csv. Make a Blueprint Structure with the fields "
        "Kind (Name), Variant (Name) and Transform (Transform), drag the file into the Content "
        "Browser, and import it as a DataTable of that row type. In an actor's Construction "
        "Script, loop over Get Data Table Row Names, and pass each row's Transform to Add Instance "
        "on an Instanced Static Mesh. The scale suits a mesh that is 1 m every way and faces X.",
        f"The sea is at Z {as_text(100 * sea_level(source.world))}. The water and roads pictures "
        "are masks.",
    ]
    bundle.add_fields()
    bundle.add_objects()
    return bundle


def _tiled(source: Landscape, side: int) -> tuple[Landscape, list[Chunk]]:
    """Unreal lays tiles side by side with no shared border, and repeats the last row and column."""
    if source.across * source.down == 1:
        return (whole := source.with_side(side)), list(whole.chunks())
    size = side - 1
    landscape = replace(source, shape=(source.down * size, source.across * size))
    return landscape, [
        landscape.chunk(f"_x{x}_y{y}", x * size, y * size, (x + 1) * size - 1, (y + 1) * size - 1)
        for y in range(source.down)
        for x in range(source.across)
    ]


def _with_no_tile_number(name: str) -> str:
    """Unreal looks for one anywhere in a file's name.

    >>> _with_no_tile_number("lv2 swamp")
    'lv 2 swamp'
    """
    return re.sub(r"(?<=[uvxy])(?=[0-9])", " ", name, flags=re.IGNORECASE)


def _table(landscape: Landscape) -> Iterator[tuple[object, ...]]:
    for number, row in enumerate(object_rows(landscape, UNREAL), 1):
        kind, variant, x, y, z, yaw, *centimetres, up_x, up_y, up_z, sink, _ = row
        width, depth, height = (each / 100 or 1 for each in centimetres)
        transform = (
            "(Rotation=(X={:.6f},Y={:.6f},Z={:.6f},W={:.6f}),".format(
                *_quaternion(yaw, up_x, up_y, up_z)
            )
            + f"Translation=(X={x:.2f},Y={y:.2f},Z={z - sink:.2f}),"
            f"Scale3D=(X={depth:.4f},Y={width:.4f},Z={height:.4f}))"
        )
        yield number, escape_formula(kind), escape_formula(variant), transform


def _quaternion(yaw: float, x: float, y: float, z: float) -> Iterator[float]:
    """The quaternion that yaws, and then tilts Z the shortest way to (x, y, z)."""
    sin, cos = math.sin(math.radians(yaw) / 2), math.cos(math.radians(yaw) / 2)
    parts = x * sin - y * cos, x * cos + y * sin, (1 + z) * sin, (1 + z) * cos
    return (each / math.hypot(*parts) for each in parts)


def _heights(landscape: Landscape, chunk: Chunk) -> bytes:
    return encode_png(landscape.levels(chunk))


def _weights(landscape: Landscape, chunk: Chunk, layer: int) -> bytes:
    return encode_png(landscape.layers.weights(layer, chunk.cut))
