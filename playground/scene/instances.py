"""The objects on a map, each with its model and its colour."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from PIL import ImageColor

from playground.core.arrays import Floats
from playground.core.shapes import on_circle, perpendicular
from playground.pipeline.pipeline import Pipeline
from playground.scene import ruins
from playground.scene.boxes import Boxes, random_shades, with_z
from playground.scene.forms import FORMS, Block
from playground.scene.kinds import HOUSES, Kind, kinds_of
from playground.scene.meshes import Mesh
from playground.scene.models import Model, Part, figure_model, house_model
from playground.scene.objects import Objects, Shape

_LEAVES = np.array([ImageColor.getrgb(form.leaves) for form in FORMS.values() if form.leaves])


@dataclass(frozen=True, eq=False)
class Instances:
    """Objects that share a model. A marker's model has no parts."""

    kind: Kind
    name: str
    objects: Objects
    model: Model

    def colours(self, part: Part, objects: Objects) -> Floats:
        """That part's RGB, for each of these objects."""
        if part.colours:
            return random_shades(part.colours, objects.points)
        return _figure_colours(self.kind, objects)

    def shared_mesh(self) -> Mesh:
        """The whole model, in the objects' mean colours."""
        return Mesh.joined(
            part.mesh.painted(self.colours(part, self.objects).mean(axis=0)) for part in self.model
        )


def instances_of(pipeline: Pipeline) -> Iterator[Instances]:
    for kind in kinds_of(pipeline.recipe):
        objects = kind.place(pipeline)
        if not len(objects.points):
            continue
        if kind.shape is Shape.RING:
            yield from _rings(pipeline, kind, objects)
        elif kind.shape is Shape.HOUSE:
            yield Instances(kind, kind.name, objects, house_model())
        elif kind.shape is Shape.MARKER:
            yield Instances(kind, kind.name, _untransformed(objects), ())
        else:
            for variant in np.unique(objects.variants):
                form, own = objects.variant_names[variant], objects.variants == variant
                name = form if kind.shape is Shape.TREE else f"{kind.name} ({form})"
                yield Instances(kind, name, objects.where(own), figure_model(FORMS[form]))


def figures_of(pipeline: Pipeline, shape: Shape) -> tuple[Objects, Floats]:
    """All the trees or all the props, with their colours. A picture needs no meshes."""
    kinds = [kind for kind in kinds_of(pipeline.recipe) if kind.shape is shape]
    placed = [kind.place(pipeline) for kind in kinds]
    colours = np.concatenate([np.empty((0, 3)), *map(_figure_colours, kinds, placed)])
    return Objects.joined(placed), colours


def house_boxes(pipeline: Pipeline, *blocks: Block) -> Iterator[Boxes]:
    """Each of these blocks in every house. The axes point sideways, to the front and up."""
    houses = HOUSES.place(pipeline)
    points, facing = houses.points, on_circle(houses.headings / 360)
    directions = with_z(perpendicular(facing)), with_z(facing), with_z(0 * facing, 1)
    axes = np.stack(directions, axis=1) * houses.sizes[..., None]
    feet = with_z(points, pipeline.heightfield.elevation(points))
    for block in blocks:
        centre, halves = np.array([block.centre, block.halves])[:, [0, 2, 1]]
        colours = random_shades(block.colours, points)
        yield Boxes(feet + centre @ axes, axes * halves[:, None], colours)


def _figure_colours(kind: Kind, objects: Objects) -> Floats:
    return tree_colours(objects) if kind.shape is Shape.TREE else prop_colours(kind.colour, objects)


def tree_colours(trees: Objects) -> Floats:
    return np.asarray(_LEAVES[trees.variants] + _variation(trees) * (34, 24, 6))


def prop_colours(colour: str, props: Objects) -> Floats:
    return np.asarray((1 + 0.2 * _variation(props)) * ImageColor.getrgb(colour))


def _variation(objects: Objects) -> Floats:
    """Each has a shade of its own, which follows its random heading."""
    return objects.headings[:, None] / 360 - 0.5


def _untransformed(objects: Objects) -> Objects:
    """With a scale of 1, and facing south as a model does."""
    sizes, headings = np.ones_like(objects.sizes), np.full_like(objects.headings, 90)
    return replace(objects, sizes=sizes, headings=headings)


def _rings(pipeline: Pipeline, kind: Kind, objects: Objects) -> Iterator[Instances]:
    """No two have lost the same stones, so each has a model of its own, in metres."""
    stones = ruins.standing_stones(pipeline)
    firsts = np.cumsum([0, *pipeline.places.rings.standing.sum(axis=1)])
    feet = np.insert(objects.points, 1, pipeline.heightfield.elevation(objects.points), axis=1)
    for number, (ring, foot) in enumerate(zip(objects.variants, feet, strict=True)):
        mesh = stones.where(slice(firsts[ring], firsts[ring + 1])).mesh().moved(-foot)
        model = (Part(mesh, True, ruins.STONE),) if len(mesh.faces) else ()
        one = _untransformed(objects.where(slice(number, number + 1)))
        yield Instances(kind, f"{kind.name} {ring + 1}", one, model)
