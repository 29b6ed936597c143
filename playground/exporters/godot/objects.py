"""The models as one file of meshes, and the places from which objects.gd fills its MultiMeshes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from tempfile import TemporaryFile

import numpy as np

from playground.core.shapes import lengths
from playground.exporters.bundle import Files
from playground.exporters.content.landscape import Landscape
from playground.exporters.formats.glb import Glb
from playground.exporters.godot.text import KIT, literal, packed, resource
from playground.exporters.level.nodes import Nodes
from playground.scene.instances import Instances
from playground.scene.models.hulls import far_model
from playground.scene.models.model import Model

# A cell is so many times as wide as the gap between trees, so it holds about as many on any map.
_TREES_A_CELL, _NARROWEST_CELL = 5, 16.0
# Godot chooses a simpler copy as if each object of a MultiMesh were 1 m high, so it may make none.
_IMPORT = """[remap]

importer="scene"
importer_version=1
type="PackedScene"

[params]

meshes/generate_lods=false
meshes/ensure_tangents=false
"""
# The maps of a pool, or of one session, mostly have the same models.
_far_model = lru_cache(maxsize=256)(far_model)


def object_files(landscape: Landscape) -> Files:
    by_name: dict[str, list[Instances]] = defaultdict(list)
    for each in landscape.instances:
        by_name[landscape.model_names.of(each.look, each.variant)].append(each)
    models = [(name, own[0].model) for name, own in by_name.items()]
    return {
        **{name: (KIT / name).read_bytes for name in ("batch.gd", "objects.gd", "places.gd")},
        **model_files("models.glb", lambda: near_and_far(models)),
        "places.tres": partial(_places, landscape, by_name),
    }


def near_and_far(models: Iterable[tuple[str, Model]]) -> Iterator[tuple[str, Model]]:
    for name, model in models:
        yield from ((name, model), (f"{name}-far", _far_model(model)))


def model_files(name: str, models: Callable[[], Iterable[tuple[str, Model]]]) -> Files:
    """A .glb with a node of each name, and the settings for its import."""
    return {name: lambda: _glb(models()), f"{name}.import": _IMPORT.encode}


def _glb(models: Iterable[tuple[str, Model]]) -> Iterator[bytes]:
    with TemporaryFile() as buffer:
        nodes = Nodes(Glb(buffer))
        for name, model in models:
            nodes.add("models", name, nodes.glb.model(name, model.parts))
        yield from nodes.pieces()


def _places(landscape: Landscape, by_name: dict[str, list[Instances]]) -> bytes:
    recipe, models = landscape.world.recipe, []
    width = max(_TREES_A_CELL * float(recipe.forest.radius), _NARROWEST_CELL)
    last = (np.array(recipe.extent) // width).astype(np.intp)
    for name, own in by_name.items():
        matrices = np.concatenate([each.matrices for each in own])
        cells = (matrices[:, ::2, 3] // width).clip(0, last) @ (1, last[0] + 1)
        order, sizes = cells.argsort(kind="stable"), lengths(matrices[..., :3].swapaxes(1, 2))
        models.append(
            {
                "name": name,
                "sort": own[0].look.name,
                "size": round(float(sizes.max(axis=1).mean()), 3),
                "cells": packed(cells[order], "<i4"),
                "transforms": packed(matrices[order]),
            }
        )
    grid = "Vector2i({}, {})".format(*last + 1)
    return resource("places.gd", cell_width=width, grid=grid, models=literal(models))
