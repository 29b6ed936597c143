"""The models for Unity, and the places of the scenery, which objects.json does not list."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from playground.core.shapes import headings, lengths
from playground.core.tables import json_pieces, rows_of
from playground.exporters.bundle import Bundle
from playground.exporters.content.axes import UNITY
from playground.exporters.content.landscape import Landscape
from playground.exporters.content.object_table import COLUMNS
from playground.exporters.formats import obj
from playground.scene.instances import Instances, instances_of
from playground.scene.looks import WORK_LOOKS
from playground.scene.meshes import Mesh
from playground.scene.water import static_meshes


def add_models(bundle: Bundle) -> None:
    landscape, models, scenery = bundle.landscape, {}, []
    rows: dict[str, dict[str, object]] = {}
    for each in instances_of(landscape.world.pipeline, landscape.grid):
        stem = landscape.model_names.of(each.look, each.variant)
        name, is_figure = _name_of(landscape, each), landscape.is_figure(each)
        models[stem], solid = each.model, ""
        if each.model.solid and each.is_solid and not is_figure:
            solid = f"models/{stem}-solid.obj"
            bundle.files[solid] = partial(obj.obj_pieces, (each.model.solid, "palette"))
        rows[name] = {"name": name, "file": f"models/{stem}.obj", "solid": solid}
        rows[name] |= {"on_terrain": is_figure, "girth": each.model.girth}
        if each.look in WORK_LOOKS.values():
            scenery.append(each)
    bundle.files |= {f"models/{name}": make for name, make in obj.model_files(models).items()}
    bundle.files["scenery.json"] = lambda: json_pieces(
        row for each in scenery for row in _as_objects(landscape, each)
    )
    bundle.facts |= {"models": list(rows.values()), "scenery": []}
    for name, mesh, is_solid, material in static_meshes(landscape.world.pipeline):
        bundle.files[file := f"models/{name}.obj"] = partial(in_place, mesh, material, landscape)
        bundle.facts["scenery"].append({"name": name, "file": file, "solid": is_solid})


def in_place(mesh: Mesh, material: str, landscape: Landscape) -> Iterator[bytes]:
    """The mesh is turned half round, since Unity's z points north and it mirrors an OBJ's x."""
    turn, length = (-1, 1, -1), landscape.world.recipe.extent[1]
    turned = replace(mesh, vertices=mesh.vertices * turn, normals=mesh.normals * turn)
    return obj.obj_pieces((turned.moved((0, 0, length)), material))


def _name_of(landscape: Landscape, each: Instances) -> str:
    """A ford's stones have the mesh of a ruin's, but need a prefab with no collider."""
    return landscape.model_names.of(each.look, each.variant) + "-passable" * (not each.is_solid)


def _as_objects(landscape: Landscape, each: Instances) -> Iterator[dict[str, Any]]:
    """With the columns of objects.json, so that the builder treats both alike."""
    axes, feet = each.matrices[..., :3].swapaxes(1, 2), each.matrices[..., 3]
    sizes = lengths(axes)
    _, ups, fronts = np.moveaxis(axes / sizes[..., None], 1, 0)
    # The front as it was before the tilt.
    level = fronts[:, ::2] - ups[:, ::2] * fronts[:, 1:2] / (1 + ups[:, 1:2])
    places = UNITY.place(feet[:, ::2], feet[:, 1], landscape.world.recipe.extent[1])
    turns, sinks = UNITY.yaws(headings(level)), np.zeros(len(feet))
    numbers = np.column_stack([places, turns, sizes[:, [0, 2, 1]], UNITY.convert(ups), sinks])
    kind, model = f"{each.group}: {each.look.name}", _name_of(landscape, each)
    for row in rows_of(*numbers.round(4).T):
        yield dict(zip(COLUMNS, (kind, "", *row, model), strict=True))
