"""Unity: square RAWs with the south first, splat maps, and a script that builds the level."""

from collections.abc import Iterator
from functools import partial

from playground.core.images import encode_png, rgba
from playground.core.tables import json_pieces
from playground.exporters.bundle import Bundle, as_text, sea_level, splat_channels
from playground.exporters.content.axes import UNITY
from playground.exporters.content.ground_layers import layer_colours, layer_materials, layer_names
from playground.exporters.content.landscape import LEVELS, Chunk, Landscape
from playground.exporters.formats.unity_package import PACKAGE_FILE, PACKAGE_FOLDER, package
from playground.exporters.level.navigation import Navigation, navigation_of, why_no_navigation
from playground.exporters.targets.unity_models import add_models, in_place
from playground.recipe.sections.lists import file_names
from playground.render.top_down import ROAD_COLOUR
from playground.scene.kinds import kinds_of
from playground.scene.materials import GroundMaterial, built_in
from playground.scene.placement import poses_of

# The version of the builder. Bundle.cs has the same number, and refuses any other.
_BUILDER = 2
_HDRP_LAYERS = 8
_INVISIBLE = "navigation", "blockers"
_SIDES = tuple(2**power + 1 for power in range(5, 13))


def unity(source: Landscape) -> Bundle:
    side = source.side_among(_SIDES, "Unity")
    landscape, painted = source.with_side(side), source.with_side(side - 1)
    bundle, (low, _) = Bundle(landscape, UNITY), landscape.height_range
    length = source.world.recipe.extent[1]
    # Unity divides by one more than the highest level.
    height, places = landscape.step * (LEVELS + 1), []
    for chunk, control in zip(
        landscape.chunks(south_first=True), painted.chunks(south_first=True), strict=True
    ):
        name = f"heights{chunk.suffix}.raw"
        size = chunk.width, height, chunk.length
        position = chunk.left, low, round(length - chunk.top - chunk.length, 6)
        bundle.files[name] = partial(_raw, landscape, chunk)
        bundle.add_splats(painted, control)
        bundle.add_masks(painted, control)
        bundle.add_chunk(chunk, name, suffix=chunk.suffix, terrain_size=size, position=position)
        places.append(f"{as_text(*position)} for {name}")
    bundle.facts |= {"depth": 16, "byte_order": "little", "first_row": "south"}
    bundle.files[PACKAGE_FILE], bundle.facts["builder"] = package, _BUILDER
    _add_textures(bundle)
    add_models(bundle)
    bundle.steps += [
        f"Put this folder anywhere under Assets. Double-click {PACKAGE_FILE} and press Import. "
        f"That puts the scripts in {PACKAGE_FOLDER}, where they serve every map in the project.",
        "In the Project window right-click manifest.json, and choose Map Playground > Build Level. "
        "That makes the terrains, water and objects in the open scene.",
        "To use your own art, select ArtTable.asset, which the build leaves in this folder. Give "
        "its rows your prefabs and Terrain Layers, and build again. It outlasts a new export.",
        "To do without the scripts, create a Terrain for each .raw file. In its Terrain Settings "
        f"press Import Raw, and enter: Depth Bit 16; Resolution {side}; Byte Order Windows; Flip "
        f"Vertically off; Terrain Size {as_text(*size)}. Set its Position to {'; '.join(places)}. "
        f"The sea is at y {as_text(sea_level(source.world))}.",
        f"The ground's layers are {splat_channels(source.world)}. Each terrain has its own splat "
        f"maps, {side - 1} pixels a side. The water and roads pictures are masks.",
    ]
    _add_hdrp_layers(bundle, painted)
    _add_navigation(bundle)
    bundle.add_fields()
    bundle.add_objects()
    bundle.files["upright_sinks.json"] = lambda: json_pieces(_upright_sinks(landscape))
    return bundle


def _raw(landscape: Landscape, chunk: Chunk) -> bytes:
    return landscape.levels(chunk)[::-1].astype("<u2").tobytes()


def _add_hdrp_layers(bundle: Bundle, painted: Landscape) -> None:
    """One choice for all the chunks, so that no seam shows. The roads keep a layer."""
    names, merged = layer_names(painted.world.recipe), painted.layers.merged(_HDRP_LAYERS - 1)
    bundle.facts["hdrp_layers"] = [*merged, len(merged)]
    shown = [(at, to) for at, to in enumerate(merged) if painted.layers.areas[at]]
    if moves := [f"{names[at]} as {names[to]}" for at, to in shown if at != to]:
        bundle.steps.append(
            f"HDRP draws only {_HDRP_LAYERS} layers, so there the build keeps the roads and paints "
            f"{', '.join(moves)}."
        )


def _add_navigation(bundle: Bundle) -> None:
    world = bundle.landscape.world
    if not (navigation := navigation_of(bundle.landscape)):
        bundle.notes.append(why_no_navigation(bundle.landscape))
        return
    files = {name: f"models/{name}.obj" for name in _INVISIBLE}
    bundle.files |= {file: partial(_invisible, navigation, name) for name, file in files.items()}
    bundle.facts |= {**files, "cell_width": world.ground.spacing}
    bundle.steps.append(
        "The build also bakes a NavMesh of where units can go, which Humanoid NavMeshAgents use "
        "on Play. The object blockers has unseen walls round all other ground, and round the map. "
        "Delete it to go anywhere."
    )


def _invisible(navigation: Navigation, name: str) -> Iterator[bytes]:
    mesh = navigation.blockers if name == "blockers" else navigation.mesh
    return in_place(mesh, "palette", navigation.landscape)


def _upright_sinks(landscape: Landscape) -> Iterator[float]:
    """For each row of objects.json: how far it sinks as a terrain's tree, which cannot tilt."""
    for kind in kinds_of(landscape.world.recipe):
        for each in kind.place(landscape.world.pipeline).batches():
            yield from poses_of(landscape.grid, each, may_tilt=False).sinks.tolist()


def _add_textures(bundle: Bundle) -> None:
    """A texture for each layer, and then one for the roads."""
    recipe = bundle.landscape.world.recipe
    names = [f"textures/{name}.png" for name in file_names([*layer_names(recipe), "road"])]
    materials = [*layer_materials(recipe), built_in("road")]
    colours = [*layer_colours(recipe), ROAD_COLOUR]
    for name, material, colour in zip(names, materials, colours, strict=True):
        bundle.files[name] = partial(texture_file, material, colour)
    bundle.facts |= {"textures": names, "texture_sizes": [each.size for each in materials]}


def texture_file(material: GroundMaterial, colour: str) -> bytes:
    """With no alpha, which Unity would take for gloss."""
    return encode_png(material.tinted(rgba(colour)[:3].astype(float)))
