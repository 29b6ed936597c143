"""glTF: the whole level as one file."""

from playground.core.text import tr
from playground.exporters.bundle import Bundle, as_text
from playground.exporters.content.axes import GLTF
from playground.exporters.content.landscape import MOST_FIGURES, Landscape
from playground.exporters.level.floors import floors_in_3d
from playground.exporters.level.navigation import why_no_navigation
from playground.exporters.level.scene import MOST_SAMPLES, Level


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
    if (figures := landscape.figure_count) > MOST_FIGURES:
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
    describe_objects(bundle, "map.glb")
    if floors := floors_in_3d(bundle):
        bundle.files |= {f"dungeons/{each.name}.glb": each.file for each in floors}
        bundle.steps.append(
            "The dungeons folder has each floor, numbered as the entrances are. All pieces of a "
            "variant share a mesh. A key's and its lock's extras have the same number, and the "
            "node arrival is where a walker begins."
        )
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
    bundle.steps.append(
        "Trees and props have no collision, so that you can move them. Each house is solid by "
        "itself, and the scenery by the unseen nodes under solids."
        if level.is_separate
        else "The unseen nodes under solids stop a walker at trunks, rocks, houses and scenery. To "
        "move trees, props or houses, export again with separate_objects."
    )


def describe_objects(bundle: Bundle, name: str, are_nodes: bool = True) -> None:
    if (figures := bundle.landscape.figure_count) > MOST_FIGURES:
        bundle.notes.append(
            f"{name} has no trees or props: there are {figures:,}, and it takes "
            f"{MOST_FIGURES:,}. They are in objects.json."
        )
    elif are_nodes:
        bundle.steps.append(
            f"Each object in {name} is a node, and all of one variant share a mesh that is 1 m "
            "every way. Replace that mesh to replace them all."
        )
