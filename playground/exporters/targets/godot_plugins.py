"""The ground as Godot's two terrain plug-ins take it. Godot itself must not import these files.

The EXR files have one grey channel, which Godot loads as three that are alike.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field
from playground.core.images import encode_floats, encode_png
from playground.core.threads import in_bands
from playground.exporters.bundle import Bundle, as_text
from playground.exporters.content.ground_layers import layer_names
from playground.exporters.content.landscape import Landscape
from playground.render.canvas import Canvas
from playground.render.ground import flooded_ground
from playground.render.viewport import Viewport

# Terrain3D has 16 regions from its origin each way, and 32 textures.
_REGION_SIZES, _REGIONS, _TEXTURES = (256, 512, 1024, 2048), 16, 32
_SPACINGS = 0.25, 100
# Where the control map's bits begin.
_BASE, _OVERLAY, _BLEND, _HOLE = 27, 22, 14, 2
# The colour map's alpha changes the roughness, and this leaves it alone.
_NEUTRAL_ROUGHNESS = 128
_HTERRAIN_SIDES = tuple(2**power + 1 for power in range(6, 13))


def add_terrain3d(bundle: Bundle) -> None:
    """One picture of whole regions, at the origin: every version then cuts it the same way."""
    landscape, (spacing, _) = bundle.landscape, bundle.landscape.spacing
    sizes = [size for size in _REGION_SIZES if max(landscape.shape) <= size * _REGIONS]
    if not (sizes and _SPACINGS[0] <= spacing <= _SPACINGS[1]):
        bundle.steps.append(
            f"Terrain3D has no files here. It takes samples {_SPACINGS[0]} to {_SPACINGS[1]} m "
            f"apart, and {_REGION_SIZES[-1] * _REGIONS:,} a side: export at another tile_size."
        )
        return
    margins = [(0, -side % sizes[0]) for side in landscape.shape]
    bundle.files |= {
        "terrain3d/.gdignore": bytes,
        "terrain3d/height.exr": partial(_padded_heights, landscape, margins),
        "terrain3d/control.exr": partial(_control, landscape, margins),
        "terrain3d/colour.png": partial(_colour, landscape, margins),
    }
    bundle.facts["terrain3d"] = {"region_size": sizes[0], "vertex_spacing": spacing}
    textures = enumerate(layer_names(landscape.world.recipe)[:_TEXTURES])
    bundle.steps.append(
        "To sculpt it in Terrain3D, open addons/terrain_3d/tools/importer.tscn. Set Region Size "
        f"{sizes[0]} and Vertex Spacing {as_text(spacing)}, choose the three files in the "
        "terrain3d folder, and press Run Import. In map.tscn, make Level local and delete its "
        "terrain node. Beyond the map's edge the regions are holes. The colour map tints "
        "textures, so leave it out once you have your own, "
        f"whose ids are {', '.join(f'{number} {name}' for number, name in textures)}."
    )


def add_hterrain(bundle: Bundle) -> None:
    """HTerrain crops a picture that is not one of its square sizes, so this is padded."""
    landscape = bundle.landscape
    if sides := [side for side in _HTERRAIN_SIDES if side >= max(landscape.shape)]:
        margins = [(0, sides[0] - side) for side in landscape.shape]
        bundle.files |= {
            "hterrain/.gdignore": bytes,
            "hterrain/height.exr": partial(_padded_heights, landscape, margins),
        }
        spacing = landscape.spacing[0]
        bundle.steps.append(
            f"For HTerrain, import hterrain/height.exr, which is padded to a square of {sides[0]}, "
            f"and set Map Scale {as_text(spacing, 1, spacing)}."
        )


def _padded_heights(landscape: Landscape, margins: list[tuple[int, int]]) -> bytes:
    return encode_floats(np.pad(landscape.heights, margins, "edge"), "exr")


def _control(landscape: Landscape, margins: list[tuple[int, int]]) -> bytes:
    """The bits of each integer are stored as a float."""
    rows, columns = landscape.shape
    bands = in_bands(lambda first, stop: _control_bits(landscape, first, stop), rows, columns)
    floats: Field = np.pad(np.vstack(bands), margins, constant_values=1 << _HOLE).view(np.float32)
    return encode_floats(floats, "exr")


def _control_bits(landscape: Landscape, top: int, bottom: int) -> NDArray[np.uint32]:
    """The two strongest layers at each sample of these rows."""
    cut = np.s_[top:bottom, :]
    # The weight is the high byte and the layer the low one, so the layer follows its weight's rank.
    first, second = np.zeros((2, bottom - top, landscape.shape[1]), np.uint16)
    for layer in np.flatnonzero(landscape.layers.areas[:_TEXTURES]).tolist():
        ranked = landscape.layers.weights(layer, cut).astype(np.uint16) << 8 | layer
        first, second = np.maximum(first, ranked), np.maximum(second, np.minimum(first, ranked))
    base, overlay = (first & 255).astype(np.uint32), np.where(second >> 8, second, first) & 255
    blend = 255 * (second >> 8) // np.maximum((first >> 8) + (second >> 8), 1)
    return np.asarray(
        base << _BASE | overlay.astype(np.uint32) << _OVERLAY | blend.astype(np.uint32) << _BLEND
    )


def _colour(landscape: Landscape, margins: list[tuple[int, int]]) -> bytes:
    """A pixel's middle is on each sample."""
    (rows, columns), (across, down) = landscape.shape, landscape.spacing
    viewport = Viewport(0, 0, columns * across, rows * down, columns, rows).moved(-across / 2)
    picture = np.pad(
        flooded_ground(Canvas(landscape.world.pipeline, viewport)), [*margins, (0, 0)], "edge"
    )
    picture[..., 3] = _NEUTRAL_ROUGHNESS
    return encode_png(picture)
