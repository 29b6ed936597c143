"""Unity: a square RAW with its southern row first, and splat maps."""

from functools import partial

from playground.engines.axes import UNITY
from playground.engines.bundle import Bundle, sea_level, splat_channels, typed
from playground.engines.landscape import LEVELS, Chunk, Landscape

_SIDES = tuple(2**power + 1 for power in range(5, 13))


def unity(source: Landscape) -> Bundle:
    side = source.side_among(_SIDES, "Unity")
    landscape, painted = source.with_side(side), source.with_side(side - 1)
    bundle, (low, _) = Bundle(landscape, UNITY), landscape.height_range
    # Unity divides by one more than the highest level.
    height, places = landscape.step * (LEVELS + 1), []
    for chunk, control in zip(
        landscape.chunks(south_first=True), painted.chunks(south_first=True), strict=True
    ):
        name = f"heights{chunk.suffix}.raw"
        size = chunk.width, height, chunk.length
        position = (
            chunk.left,
            low,
            round(source.world.recipe.extent[1] - chunk.top - chunk.length, 6),
        )
        bundle.files[name] = partial(_raw, landscape, chunk)
        bundle.add_splats(painted, control)
        bundle.add_masks(painted, control)
        bundle.add_chunk(chunk, name, terrain_size=size, position=position)
        places.append(f"{typed(*position)} for {name}")
    bundle.facts |= {"depth": 16, "byte_order": "little", "first_row": "south"}
    bundle.steps += [
        "Create a Terrain (GameObject > 3D Object > Terrain) for each .raw file. In its Terrain "
        f"Settings press Import Raw, and enter: Depth Bit 16; Resolution {side}; Byte Order "
        f"Windows; Flip Vertically off; Terrain Size {typed(*size)}.",
        f"Set its Position to {'; '.join(places)}.",
        f"Set Control Texture Resolution to {side - 1}, and add a Terrain Layer for each of these, "
        f"in order: {splat_channels(source.world)}. Import the splat maps with sRGB off, Alpha Is "
        "Transparency off, Compression None and Read/Write on, and apply them with the Terrain "
        "Toolbox or TerrainData.SetAlphamaps.",
        f"Put the sea at y {typed(sea_level(source.world))}. The water and roads pictures are "
        "masks.",
    ]
    bundle.add_fields()
    bundle.add_objects()
    return bundle


def _raw(landscape: Landscape, chunk: Chunk) -> bytes:
    return landscape.levels(chunk)[::-1].astype("<u2").tobytes()
