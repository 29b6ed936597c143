"""glTF: the whole level as one file."""

from playground.core.text import tr
from playground.exporters.bundle import Bundle, as_text
from playground.exporters.content.axes import GLTF
from playground.exporters.content.landscape import Landscape
from playground.exporters.level.navigation import why_no_navigation
from playground.exporters.level.scene import MOST_FIGURES, MOST_SAMPLES, Level, figure_count


def gltf(landscape: Landscape, separate_objects: bool = False) -> Bundle:
    if (samples := landscape.shape[0] * landscape.shape[1]) > MOST_SAMPLES:
        raise ValueError(
            tr(
                "This ground has {samples:,} samples, but the limit for glTF is {limit:,}. Use a "
                "lower `tile_size`.",
                samples=samples,
                limit=MOST_SAMPLES,
            )
        )
    level = Level(landscape, separate_objects)
    if (figures := figure_count(landscape.world)) > MOST_FIGURES:
        raise ValueError(
            tr(
                "This map has {count:,} trees and props, but the limit for glTF is {limit:,}. Use "
                "a larger forest.radius, fewer props, or another target.",
                count=figures,
                limit=MOST_FIGURES,
            )
        )
    bundle = Bundle(level.landscape, GLTF)
    for chunk in level.landscape.chunks():
        bundle.add_chunk(chunk, "map.glb", node=f"terrain{chunk.suffix}-col")
    bundle.steps.append(
        "Import map.glb at a scale of 1. It is in metres from the north-west corner: x east, y up "
        "and z south. Entrances, starts, plain resources and flags are empty nodes."
    )
    if level.navigation:
        bundle.steps.append(
            "The node navigation-navmesh is an unseen mesh of where units can go, and Godot makes "
            "it a navigation region. For long paths there, set path_search_max_polygons to 0."
        )
    add_level(bundle, level)
    return bundle


def add_level(bundle: Bundle, level: Level) -> None:
    bundle.files["map.glb"] = level.file
    bundle.facts["ground_error"] = error = level.landscape.mesh_error
    bundle.steps.append(
        f"The ground in map.glb is within {as_text(error)} m of the heights, and passes through "
        "the foot of every object. Nodes whose names end in -col are solid, and Godot gives "
        "them collision."
    )
    if level.navigation:
        bundle.steps.append(
            "The node blockers-colonly has unseen walls round all ground that units cannot "
            "cross, and round the map, and a floor where they cross water. Delete it to go "
            "anywhere."
        )
    else:
        bundle.notes.append(why_no_navigation(level.source))
    describe_objects(bundle, "map.glb", level.is_separate)


def describe_objects(bundle: Bundle, name: str, is_separate: bool) -> None:
    if (figures := figure_count(bundle.landscape.world)) > MOST_FIGURES:
        bundle.notes.append(
            f"{name} has no trees or props: there are {figures:,}, and it takes "
            f"{MOST_FIGURES:,}. They are in objects.json."
        )
    elif is_separate:
        bundle.steps.append(
            f"Each object in {name} is a node, and all of a sort share one mesh that is 1 m every "
            "way. Replace that mesh to replace them all."
        )
    else:
        bundle.steps.append(
            f"The objects in {name} are joined into a few meshes, which draw quickly. To swap in "
            "your own art, export again with a node for each object (separate_objects)."
        )
