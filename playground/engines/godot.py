"""Godot: heights in metres as EXR, since it reads a PNG at only 8 bits, and splat maps."""

from functools import partial

from playground.engines.axes import GODOT
from playground.engines.bundle import Bundle, sea_level, splat_channels, typed
from playground.engines.landscape import Landscape
from playground.images import encode_floats


def godot(landscape: Landscape) -> Bundle:
    bundle, places = Bundle(landscape, GODOT), []
    for chunk in landscape.chunks():
        name, position = f"heights{chunk.suffix}.exr", (chunk.left, 0, chunk.top)
        bundle.files[name] = partial(encode_floats, landscape.heights[chunk.cut], "exr", channels=3)
        bundle.add_splats(landscape, chunk)
        bundle.add_masks(landscape, chunk)
        bundle.add_chunk(chunk, name, position=position)
        places.append(f"{typed(*position)} for {name}")
    bundle.facts |= {"depth": 32, "first_row": "north"}
    bundle.steps += [
        "The .exr holds heights in metres, as 32-bit floats. For Terrain3D, open "
        "addons/terrain_3d/tools/importer.tscn, choose it as the height file with a scale of 1 and "
        f"an offset of 0, and set the vertex spacing to {typed(landscape.spacing[0])}. For a "
        "shader or a HeightMapShape3D of your own, import it as an Image, so that it is not "
        "compressed.",
        f"Place the north-west corner at {'; '.join(places)}.",
        f"The ground's layers are {splat_channels(landscape.world)}. Import the splat maps as "
        "Lossless, with Fix Alpha Border off.",
        f"Put the sea at y {typed(sea_level(landscape.world))}. The water and roads pictures are "
        "masks.",
    ]
    bundle.add_fields()
    bundle.add_objects()
    return bundle
