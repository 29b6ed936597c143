"""Godot 4: a scene to walk in, and heights as EXR, since it reads a PNG at only 8 bits."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from playground.core.images import encode_floats
from playground.core.shapes import headings
from playground.exporters.bundle import Bundle, as_text, splat_channels
from playground.exporters.content.axes import GODOT
from playground.exporters.content.landscape import Landscape
from playground.exporters.godot.dungeons import add_dungeons, entrance_reaches
from playground.exporters.godot.look import look_files, map_files
from playground.exporters.godot.objects import object_files
from playground.exporters.godot.text import KIT, literal, numbers, rendered, standing
from playground.exporters.level.convex import convex_polygons
from playground.exporters.level.navigation import AGENT_RADIUS, Navigation
from playground.exporters.level.scene import Level
from playground.exporters.targets.gltf import add_level, describe_objects
from playground.exporters.targets.godot_plugins import add_hterrain, add_terrain3d
from playground.render.sun import AFTERNOON
from playground.scene.kinds import kinds_of
from playground.scene.objects import Objects, Shape

_SCRIPTS = "ground.gd", "navigation.gd", "sun.gd", "walker.gd"
# In metres above the ground: where the walker's feet begin.
_DROP = 1.0
# In metres below the lowest ground: where the dungeons lie, and where a walker has left the map.
_UNDERGROUND, _FALL = 30.0, 50.0
# In metres: a smaller map has the haze of one this wide.
_LEAST_WIDTH = 1024


def godot(landscape: Landscape, separate_objects: bool = False) -> Bundle:
    level = Level(landscape, separate_objects, is_standalone=False)
    bundle, dungeons = Bundle(landscape, GODOT), dict[int, str]()
    bundle.files["map.tscn"] = partial(_scene, level, dungeons)
    bundle.files |= {name: (KIT / name).read_bytes for name in _SCRIPTS}
    bundle.files |= look_files(landscape.world.recipe) | map_files(level.landscape)
    bundle.steps += [
        "Put this folder anywhere in a Godot 4 project, open map.tscn and press F6. "
        "WASD or the arrows walk, the mouse looks, Shift runs, Space jumps and Esc lets go.",
        "In your game, put your own player in the Walker's place. The markers are in the groups "
        "starts, bases, entrances, resources and flags. Set the time of day with the Sun's hour.",
    ]
    if _has_multimeshes(level):
        bundle.files |= object_files(landscape)
        bundle.steps.append(
            "The Objects node draws all that stands on the map. To use your own meshes, add them "
            "to its own_meshes, under names such as oak, oak_b or house."
        )
    describe_objects(bundle, "map.tscn", are_nodes=separate_objects)
    dungeons |= add_dungeons(bundle)
    if level.navigation:
        bundle.files["navigation.tres"] = partial(_navigation_mesh, level.navigation)
        bundle.steps.append(
            "The Navigation node holds a mesh of where units can go, so a NavigationAgent3D "
            "needs no baking. Like the analysis, the mesh goes through trunks, rocks, houses and "
            "bridges' rails. So give an agent's body collision mask 2 alone, which has only the "
            "ground and the blockers."
        )
        bundle.steps.append(
            "That node's script also lifts the agents' limit of 4,096 polygons to a search. In a "
            "query of your own, set path_search_max_polygons to 0."
        )
    add_level(bundle, level)
    add_terrain3d(bundle)
    add_hterrain(bundle)
    _add_heights(bundle)
    bundle.add_fields()
    # Godot would import a CSV as a translation, and fail.
    bundle.add_objects(as_csv=False)
    return bundle


def _add_heights(bundle: Bundle) -> None:
    landscape, middles = bundle.landscape, []
    for chunk in landscape.chunks():
        name = f"heights{chunk.suffix}.exr"
        middle = chunk.left + chunk.width / 2, 0, chunk.top + chunk.length / 2
        bundle.files[name] = partial(encode_floats, landscape.heights[chunk.cut], "exr", channels=3)
        bundle.add_splats(landscape, chunk)
        bundle.add_masks(landscape, chunk)
        bundle.add_chunk(chunk, name, position=(chunk.left, 0, chunk.top), middle=middle)
        middles.append(f"{as_text(*middle)} for {name}")
    bundle.facts |= {"depth": 32, "first_row": "north"}
    bundle.steps += [
        "For a terrain of your own, the heights files hold metres as 32-bit floats: import them as "
        "Images, so that they are not compressed. A HeightMapShape3D is centred on its node and "
        f"has its samples 1 apart. So divide the heights by {as_text(landscape.spacing[0])}, scale "
        f"the node by as much, and put it at {'; '.join(middles)}.",
        f"The ground's layers are {splat_channels(landscape.world)}. Import the splat maps as "
        "Lossless, with Fix Alpha Border off. The water and roads pictures are masks.",
    ]


def _navigation_mesh(navigation: Navigation) -> Iterator[bytes]:
    """Godot's polygons run clockwise."""
    yield b'[gd_resource type="NavigationMesh" format=3]\n\n[resource]\n'
    yield f"vertices = PackedVector3Array({numbers(navigation.mesh.vertices)})\n".encode()
    polygons = (
        f"PackedInt32Array({', '.join(map(str, polygon[::-1]))})"
        for polygon in convex_polygons(*navigation.triangles)
    )
    yield f"polygons = [{', '.join(polygons)}]\n".encode()


def _has_multimeshes(level: Level) -> bool:
    return not level.is_separate and bool(level.source.instances)


def _markers(landscape: Landscape, objects: Objects) -> Iterator[tuple[str, str]]:
    """Each one's foot and its variant."""
    feet = landscape.grid.feet(objects.points)
    return zip(map(numbers, feet), map(literal, objects.labels.tolist()), strict=True)


def _scene(level: Level, dungeons: dict[int, str]) -> bytes:
    landscape, navigation, world = level.source, level.navigation, level.source.world
    (width, length), (low, high) = world.recipe.extent, landscape.height_range
    markers = {
        kind: _markers(landscape, kind.place(world.pipeline))
        for kind in kinds_of(world.recipe)
        if kind.shape is Shape.MARKER
    }
    start = np.vstack([world.starts, middle := np.array([width, length]) / 2])[:1]
    (foot,), (heading,) = landscape.grid.feet(start), headings(middle - start)
    return rendered(
        "map.tscn.jinja",
        markers=markers,
        bases=[
            (numbers(landscape.grid.feet(np.array([(x, y)]))), role, player + 1)
            for x, y, role, player in world.pipeline.bases.bases
        ],
        has_navigation=bool(navigation),
        has_objects=_has_multimeshes(level),
        links=[map(numbers, ends) for ends in navigation.links] if navigation else [],
        radius=AGENT_RADIUS,
        bounds=numbers((0, low, 0, width, high - low, length)),
        dungeons=dungeons,
        reaches=entrance_reaches(world.pipeline),
        underground=round(low - _UNDERGROUND, 1),
        lowest=round(low - _FALL, 1),
        walker=standing(foot + np.array([0, _DROP, 0]), heading),
        hour=AFTERNOON,
        visibility=round(2.5 * max(width, length, _LEAST_WIDTH), 1),
        reach=round(2 * max(width, length)),
    )
