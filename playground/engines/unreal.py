"""Unreal: a 16-bit PNG of a recommended size, and a weight map for each layer."""

from functools import partial

from playground.engines.axes import UNREAL
from playground.engines.bundle import Bundle, sea_level, typed
from playground.engines.ground_layers import layer_names
from playground.engines.landscape import Chunk, Landscape
from playground.images import encode_png
from playground.recipe.lists import file_names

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


def unreal(source: Landscape) -> Bundle:
    side = source.side_among(tuple(_SIDES), "Unreal")
    landscape, (quads, sections) = source.with_side(side), _SIDES[side]
    bundle, places = Bundle(landscape, UNREAL), []
    scale = [100 * metres for metres in (*landscape.spacing, landscape.step * _LEVELS_A_UNIT)]
    layers = layer_names(source.world.recipe)
    middle = landscape.height_range[0] + _MIDDLE * landscape.step
    for chunk in landscape.chunks():
        name = f"heights{chunk.suffix}.png"
        location = [100 * metres for metres in (chunk.left, chunk.top, middle)]
        bundle.files[name] = partial(_heights, landscape, chunk)
        for layer, safe_name in enumerate(file_names(layers)):
            file = f"weight_{safe_name}{chunk.suffix}.png"
            bundle.files[file] = partial(_weights, landscape, chunk, layer)
        bundle.add_masks(landscape, chunk)
        bundle.add_chunk(chunk, name, scale=scale, location=location)
        places.append(f"{typed(*location)} for {name}")
    components = (side - 1) // (quads * sections)
    bundle.facts |= {"depth": 16, "first_row": "north"}
    bundle.steps += [
        "In Landscape mode choose Manage > New > Import from File, once for each heights file. "
        f"Enter: Scale {typed(*scale)}; Section Size {quads}x{quads} Quads; Sections Per Component "
        f"{sections}x{sections}; Number of Components {components} x {components}, which makes an "
        f"Overall Resolution of {side} x {side}. Leave Flip Y Axis off.",
        "Give it a material with these weight-blended layers, and choose a weight file for each: "
        f"{', '.join(layers)}.",
        f"After importing, set the Landscape actor's Location to {'; '.join(places)}.",
        f"Put the sea at Z {typed(100 * sea_level(source.world))}. The water and roads pictures "
        "are masks.",
    ]
    bundle.add_fields()
    bundle.add_objects()
    return bundle


def _heights(landscape: Landscape, chunk: Chunk) -> bytes:
    return encode_png(landscape.levels(chunk))


def _weights(landscape: Landscape, chunk: Chunk, layer: int) -> bytes:
    return encode_png(landscape.layers.weights(layer, chunk.cut))
