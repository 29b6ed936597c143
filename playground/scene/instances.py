"""The one scene: each model on a map with its places, for the 3D view and for every export."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Floats, Points
from playground.core.shapes import headings, on_circle, perpendicular
from playground.pipeline.pipeline import Pipeline
from playground.recipe.model import Recipe
from playground.scene.boxes import Boxes, with_z
from playground.scene.kinds import kinds_of
from playground.scene.looks import WORK_LOOKS, Look
from playground.scene.models.model import Model
from playground.scene.objects import Objects
from playground.scene.placement import HeightGrid, matrices_of
from playground.scene.scenery import SCENERY, Scenery

# In metres, beside a road of the default width: half a portal's width and depth, and its height.
_PORTAL, _PORTAL_HEIGHT = 2.0, 3.4


@dataclass(frozen=True, eq=False)
class Instances:
    """The places of one variant of a look."""

    group: str
    """Such as trees or bridges."""
    look: Look
    variant: int
    matrices: Floats
    """Shape (n, 3, 4), in a model's axes: x east, y up and z south. None is sheared or mirrored."""
    is_solid: bool = True
    """Whether the solid of its model, if it has one, stops a walker."""

    @property
    def model(self) -> Model:
        return self.look.models[self.variant]


def by_variant(
    group: str, look: Look, variants: np.ndarray, matrices: Floats
) -> Iterator[Instances]:
    for variant in np.unique(variants).tolist():
        yield Instances(group, look, variant, matrices[variants == variant])


def instances_of(pipeline: Pipeline, grid: HeightGrid) -> Iterator[Instances]:
    """All that can be seen. Markers and the ruins' middles have no models."""
    for kind in kinds_of(pipeline.recipe):
        if not kind.is_tactical:
            yield from of_objects(kind.group, kind.place(pipeline), grid)
    for scenery in SCENERY:
        yield from of_scenery(scenery, scenery.pieces(pipeline))
    yield from portals(pipeline.recipe, bare_entrances(pipeline), grid)


def of_objects(group: str, objects: Objects, grid: HeightGrid) -> Iterator[Instances]:
    for look, own in objects.by_look():
        matrices = np.concatenate([matrices_of(grid, each) for each in own.batches()])
        yield from by_variant(
            group, look, look.variants_of(own.headings, own.sizes[:, 0]), matrices
        )


def of_scenery(scenery: Scenery, boxes: Boxes) -> Iterable[Instances]:
    if not len(boxes.centres):
        return ()
    look = WORK_LOOKS[scenery.look]
    variants = look.variants_of(*(7 * boxes.centres[:, :2]).T)
    found = by_variant(scenery.group, look, variants, boxes.matrices())
    return (replace(each, is_solid=scenery.is_solid) for each in found)


def bare_entrances(pipeline: Pipeline) -> Points:
    """Those that are not props, which have models of their own."""
    relations = pipeline.relations
    taken = {
        tuple(point) for layer in relations.layers_with("is_entrance") for point in layer.points
    }
    return relations.entrances[[tuple(point) not in taken for point in relations.entrances]]


def portals(recipe: Recipe, entrances: Points, grid: HeightGrid) -> Iterator[Instances]:
    """A doorway at each, which faces downhill."""
    scale, ring = recipe.towns.road_scale, on_circle(np.arange(8) / 8)
    rises = grid.elevation(entrances[:, None] + _PORTAL * scale * ring)
    front = on_circle(headings(-rises @ ring) / 360)
    up = with_z(0 * front, _PORTAL_HEIGHT / 2)
    axes = np.stack([with_z(-perpendicular(front)) * _PORTAL, with_z(front) * _PORTAL, up], axis=1)
    centres = with_z(entrances, grid.elevation(entrances)) + scale * up
    matrices = Boxes(centres, scale * axes, centres).matrices()
    return by_variant("portals", WORK_LOOKS["portal"], np.zeros(len(front), np.intp), matrices)
