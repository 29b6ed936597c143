"""The one table of kinds, from which every picture, legend and export takes its objects."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import starmap
from typing import Any, Literal

import numpy as np

from playground.core.arrays import Floats, Points
from playground.core.images import INK
from playground.core.shapes import headings
from playground.core.stages import Inputs, Stage
from playground.core.text import marked, tr
from playground.generators.endless import model as m
from playground.generators.scatter.forest import Trees
from playground.generators.scatter.ruins import SUNK
from playground.pipeline.chunks import Chunk
from playground.pipeline.groundwork import GroundworkStages
from playground.pipeline.pipeline import Pipeline
from playground.pipeline.places import PlaceStages
from playground.pipeline.play import PlayStages
from playground.pipeline.relations import RelationStages
from playground.pipeline.resources import DEFAULT_RESOURCE, resource_kinds
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe
from playground.recipe.sections.props import Prop
from playground.scene.looks import house_look, prop_look, tree_looks
from playground.scene.objects import Objects, Shape

_VISIBLE = tuple(shape for shape in Shape if shape is not Shape.MARKER)
# What the things of a shape depend on, besides the stages of the built-in kinds.
_OTHER_INPUTS: dict[Shape, tuple[str | Stage[Any], ...]] = {
    Shape.TREE: ("species",),
    Shape.HOUSE: ("art.house",),
    Shape.PROP: (GroundworkStages.layers, "layers"),
}


@dataclass(frozen=True)
class Kind:
    name: str
    label: str
    """In the plural, for legends."""
    stage: Stage[Any]
    """The stage whose key covers all that its objects depend on."""
    place: Callable[[Pipeline], Objects]
    shape: Shape
    colour: str
    symbol: Literal["disc", "square", "diamond", "pennant"] = "disc"
    """What stands for it in Tiled."""
    dot_radius: Callable[[Recipe], float] | None = None
    """In metres, in the scatter plot. With none, each object is drawn at its own size."""
    is_tactical: bool = False
    """Only the analyses and the exports have it, since it takes too long for every frame."""

    @property
    def group(self) -> str:
        """The name of its layer, node or array in an export."""
        return self.name if self.shape is Shape.PROP else f"{self.name}s"

    @property
    def is_piece(self) -> bool:
        """Whether a tile game would stand it on a tile: a marker, or a prop that is a resource."""
        return self.shape is Shape.MARKER or self.symbol == "diamond"

    @property
    def legend_label(self) -> str:
        """A user's own name is not translated."""
        return item_label("props", self.label) if self.shape is Shape.PROP else tr(self.label)


def _trees(forest: Trees, recipe: Recipe) -> Objects:
    sizes = np.column_stack([2 * forest.sizes, 2 * forest.sizes, forest.heights])
    looks = tree_looks(recipe)
    names = tuple(each.name for each in looks)
    return Objects(forest.points, forest.rotations, sizes, forest.species, names, looks)


def _houses(pipeline: Pipeline) -> Objects:
    towns = pipeline.places.towns
    rows = [
        np.column_stack([town.houses, town.facing, 2 * town.house_sizes, town.house_heights])
        for town in towns
    ]
    points, facing, sizes = np.hsplit(np.vstack([np.empty((0, 7)), *rows]), (2, 4))
    numbers = np.arange(len(towns)).repeat([len(town.houses) for town in towns])
    if (look := house_look(pipeline.recipe)).model:
        own = np.array(look.size)[[0, 2, 1]]
        sizes = (sizes[:, :2] / own[:2]).min(axis=1, keepdims=True) * own
    return Objects(points, headings(facing), sizes, numbers, looks=(look,))


def _ruins(pipeline: Pipeline) -> Objects:
    rings = pipeline.places.rings
    size = 2 * rings.radius, 0.26 * rings.radius, (2 - SUNK) * rings.radius
    every = replace(Objects.alike(rings.points, size), headings=headings(rings.directions))
    return every.where(pipeline.surface.ground.holds(rings.points))


def _starts(pipeline: Pipeline) -> Objects:
    return replace(Objects.alike(pipeline.play.starts), variants=pipeline.play.teams)


def _flags(pipeline: Pipeline) -> Objects:
    return replace(Objects.alike(pipeline.play.flags), variants=pipeline.play.supply.holders)


def _default_resources(pipeline: Pipeline) -> Objects:
    """Resources that are props have kinds of their own."""
    is_default = DEFAULT_RESOURCE in resource_kinds(pipeline.recipe)
    return Objects.alike(pipeline.relations.resource_points if is_default else np.empty((0, 2)))


def _props(number: int, pipeline: Pipeline) -> Objects:
    layer, prop = pipeline.groundwork.layers[number], pipeline.recipe.props[number]
    return _layer(number, prop, layer.points, layer.rotations, layer.sizes)


def _layer(number: int, prop: Prop, points: Points, turns: Floats, widths: Floats) -> Objects:
    sizes, variants = np.outer(widths, (1, 1, prop.tallness)), np.zeros(len(widths), np.intp)
    return Objects(points, turns, sizes, variants, (prop.shape,), (prop_look(number, prop),))


TREES = Kind(
    "tree",
    marked("trees"),
    GroundworkStages.forest,
    lambda pipeline: _trees(pipeline.groundwork.forest, pipeline.recipe),
    Shape.TREE,
    "#1a9c7c",
    dot_radius=lambda recipe: 0.34 * recipe.forest.radius,
)
ENTRANCES = Kind(
    "entrance",
    marked("entrances"),
    RelationStages.entrances,
    lambda pipeline: Objects.alike(pipeline.relations.entrances),
    Shape.MARKER,
    "#7a3fd1",
)
HOUSES = Kind(
    "house",
    marked("houses"),
    PlaceStages.towns,
    _houses,
    Shape.HOUSE,
    "#b8232f",
    "square",
    dot_radius=lambda recipe: 0.36 * recipe.towns.house_spacing,
)
_tactical = partial(Kind, shape=Shape.MARKER, symbol="diamond", is_tactical=True)
_BUILT_IN = (
    TREES,
    HOUSES,
    Kind("ruin", marked("ruins"), PlaceStages.rings, _ruins, Shape.RING, "#62a0e8", "square"),
    ENTRANCES,
    _tactical("start", marked("starts"), PlayStages.starts, _starts, colour="#12805c"),
    _tactical(
        "resource",
        marked("resources"),
        RelationStages.resources,
        _default_resources,
        colour=DEFAULT_RESOURCE.colour,
    ),
    _tactical("flag", marked("flags"), PlayStages.supply, _flags, colour=INK, symbol="pennant"),
)


def kinds_of(recipe: Recipe) -> list[Kind]:
    """The built-in kinds, and then the recipe's props."""
    return [*_BUILT_IN, *starmap(_prop_kind, enumerate(recipe.layers))]


def endless_things(chunk: Chunk) -> list[tuple[Kind, Objects]]:
    """The trees, the entrances, and then each layer of props."""
    recipe = chunk.recipe
    found = [
        (TREES, _trees(chunk.trees, recipe)),
        (ENTRANCES, Objects.alike(chunk.entrances.points)),
    ]
    for number, prop in enumerate(recipe.props):
        rows = chunk.layer(number)
        props = _layer(number, prop, rows[:, : m.LAYER], rows[:, m.TURN], rows[:, m.SIZE])
        found.append((_prop_kind(number, prop), props))
    return found


def _prop_kind(number: int, prop: Prop) -> Kind:
    place = partial(_props, number)
    kind = Kind(prop.name, prop.name, GroundworkStages.layers, place, Shape.PROP, prop.colour)
    return replace(kind, symbol="diamond") if prop.value else kind


def scattered_kinds(recipe: Recipe) -> list[Kind]:
    return [kind for kind in kinds_of(recipe) if not kind.is_tactical]


def placed_key(recipe: Recipe, shapes: tuple[Shape, ...] = _VISIBLE) -> Hashable:
    """Equal for two recipes that give the same fields, roads, and objects of these shapes."""
    return _placed_inputs(shapes)(recipe)


@cache
def _placed_inputs(shapes: tuple[Shape, ...]) -> Inputs:
    stages = (kind.stage for kind in _BUILT_IN if kind.shape in shapes)
    others = (source for shape in shapes for source in _OTHER_INPUTS.get(shape, ()))
    return Inputs(GroundworkStages.roads, *stages, *others)
