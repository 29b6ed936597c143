"""Each floor as a small scene, which builds itself from a file of pieces that all share."""

from collections import defaultdict
from functools import partial

import numpy as np

from playground.core.shapes import headings
from playground.exporters.bundle import Bundle
from playground.exporters.content.models import ModelNames
from playground.exporters.godot.objects import model_files
from playground.exporters.godot.text import KIT, literal, numbers, packed, rendered, standing
from playground.exporters.level.floors import FloorLevel, floors_in_3d, pieces_of, solid_boxes
from playground.pipeline.pipeline import Pipeline
from playground.scene.looks import piece_looks

# In metres: how near a walker must come to a portal's middle, or to the side of a prop.
_REACH = 1.6


def add_dungeons(bundle: Bundle) -> dict[int, str]:
    """Gives the list of each entrance's files."""
    files: dict[int, list[str]] = defaultdict(list)
    for each in floors_in_3d(bundle):
        files[each.entrance].append(name := f"{each.name}.tscn")
        bundle.files[f"dungeons/{name}"] = partial(_floor, each)
    if files:
        scripts = "dungeons/dungeons.gd", "dungeons/floor.gd"
        bundle.files |= {name: (KIT / name).read_bytes for name in scripts}
        looks = piece_looks(bundle.landscape.world.recipe)
        bundle.files |= model_files("dungeons/pieces.glb", ModelNames(looks.values()).models)
        bundle.steps.append(
            "Step into an entrance to walk its dungeon. A key opens its lock, the stairs lead "
            "down and the ladder leads up. Each floor is a scene in the dungeons folder. To use "
            "your own pieces, add their scenes to the Dungeons node's own_pieces, under these "
            f"names: {', '.join(looks)}."
        )
    return {entrance: literal(names) for entrance, names in files.items()}


def entrance_reaches(pipeline: Pipeline) -> list[float]:
    """A prop that is an entrance may be solid, so it counts from farther away."""
    widths = {
        tuple(point): float(size)
        for layer in pipeline.relations.layers_with("is_entrance")
        for point, size in zip(layer.points, layer.sizes, strict=True)
    }
    least = _REACH * max(pipeline.recipe.towns.road_scale, 1)
    return [round(least + widths.get(tuple(at), 0) / 2, 2) for at in pipeline.relations.entrances]


def _floor(level: FloorLevel) -> bytes:
    built = level.build()
    models = [
        {"piece": each.group, "name": name, "transforms": packed(each.matrices)}
        | ({"facts": facts} if facts else {})
        for name, each, facts in pieces_of(built)
    ]
    tile, step = built.arrival
    ways = np.insert(built.middles(np.vstack([tile, built.way_up, built.way_down])), 1, 0, axis=1)
    return rendered(
        "dungeons/floor.tscn.jinja",
        models=literal(models),
        solids=map(numbers, solid_boxes(built).reshape(-1, 6)),
        arrival=standing(ways[0], headings(step[None].astype(np.float64))[0]),
        way_up=numbers(ways[1]),
        ways_down=numbers(ways[2:]),
    )
