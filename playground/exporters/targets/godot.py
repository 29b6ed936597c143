"""Godot 4: a scene to walk in, and heights as EXR, since it reads a PNG at only 8 bits."""

from collections.abc import Iterable, Iterator
from functools import partial
from importlib.resources import files

import numpy as np
from jinja2 import Environment, StrictUndefined

from playground.core.arrays import Floats
from playground.core.images import encode_floats
from playground.core.shapes import headings
from playground.exporters.bundle import Bundle, as_text, splat_channels
from playground.exporters.content.axes import GODOT
from playground.exporters.content.landscape import Landscape
from playground.exporters.content.placement import feet_of
from playground.exporters.level.convex import convex_polygons
from playground.exporters.level.navigation import AGENT_RADIUS, Navigation
from playground.exporters.level.scene import Level
from playground.exporters.targets.gltf import add_level
from playground.exporters.targets.godot_plugins import add_hterrain, add_terrain3d
from playground.render.sun import AFTERNOON, Sun
from playground.scene.kinds import kinds_of
from playground.scene.meshes import unit
from playground.scene.objects import Objects, Shape

KIT = files("playground.exporters") / "kits" / "godot"
SCENES = Environment(trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
_SCRIPTS = "ground.gd", "ground.gdshader", "navigation.gd", "sun.gd", "walker.gd"
# In metres above the ground: where the walker's feet begin.
_DROP = 1.0
# In metres below the lowest ground: where it has left the map.
_FALL = 50.0


def godot(landscape: Landscape, separate_objects: bool = False) -> Bundle:
    level = Level(landscape, separate_objects, is_standalone=False)
    bundle = Bundle(landscape, GODOT, {"map.tscn": partial(_scene, landscape, level.navigation)})
    bundle.files |= {name: (KIT / name).read_bytes for name in _SCRIPTS}
    bundle.steps += [
        "Put this folder anywhere in a Godot 4 project, open map.tscn and press F6. "
        "WASD or the arrows walk, the mouse looks, Shift runs, Space jumps and Esc lets go.",
        "In your game, put your own player in the Walker's place. The markers are in the groups "
        "starts, entrances, resources and flags.",
    ]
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
    yield f"vertices = PackedVector3Array({_numbers(navigation.mesh.vertices.ravel())})\n".encode()
    polygons = (
        f"PackedInt32Array({', '.join(map(str, polygon[::-1]))})"
        for polygon in convex_polygons(*navigation.triangles)
    )
    yield f"polygons = [{', '.join(polygons)}]\n".encode()


def _scene(landscape: Landscape, navigation: Navigation | None) -> bytes:
    world, middle = landscape.world, np.divide(landscape.world.recipe.extent, 2)
    markers = {
        kind: map(_numbers, feet_of(landscape, kind.place(world.pipeline)))
        for kind in kinds_of(world.recipe)
        if kind.shape is Shape.MARKER
    }
    start = np.vstack([world.starts, middle])[:1]
    (foot,) = feet_of(landscape, Objects.alike(start))
    (turn,) = GODOT.yaws(headings(middle - start))
    backward = np.array([np.sin(np.radians(turn)), 0, np.cos(np.radians(turn))])
    text = SCENES.from_string((KIT / "map.tscn.jinja").read_text("utf-8")).render(
        markers=markers,
        has_navigation=bool(navigation),
        links=[map(_numbers, ends) for ends in navigation.links] if navigation else [],
        radius=AGENT_RADIUS,
        lowest=round(landscape.height_range[0] - _FALL, 1),
        walker=_transform(_basis(backward), foot + np.array([0, _DROP, 0])),
        sun=sun_transform(foot),
        reach=round(2 * max(world.recipe.extent)),
    )
    return text.encode()


def sun_transform(origin: Floats) -> str:
    return _transform(_basis(Sun.at(AFTERNOON).toward[[0, 2, 1]]), origin)


def _basis(backward: Floats) -> Floats:
    """A node looks down its own −z."""
    right = unit(np.cross((0, 1, 0), backward))
    return np.column_stack([right, np.cross(backward, right), backward])


def _transform(basis: Floats, origin: Floats) -> str:
    return f"Transform3D({_numbers((*basis.ravel(), *origin))})"


def _numbers(numbers: Iterable[float]) -> str:
    return ", ".join(str(round(float(each), 4)) for each in numbers)
