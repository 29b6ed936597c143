"""The one table of kinds, from which every picture, legend and export takes its objects."""

from collections.abc import Callable, Container, Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np

from playground.core.images import INK
from playground.core.shapes import headings
from playground.core.stages import Stage, joint_key
from playground.core.text import marked, tr
from playground.generators.scatter.ruins import SUNK
from playground.pipeline.play import PlayStages
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe
from playground.recipe.sections.props import Prop
from playground.scene.forms import FORM_NAMES
from playground.scene.model import Objects, Shape

_VISIBLE = frozenset(Shape) - {Shape.MARKER}


@dataclass(frozen=True)
class Kind:
    name: str
    label: str
    """In the plural, for legends."""
    stage: Stage[Any]
    """All that its objects depend on."""
    place: Callable[[PlayStages], Objects]
    shape: Shape
    colour: str
    symbol: Literal["disc", "square", "diamond", "pennant"] = "disc"
    """What stands for it in Tiled."""
    dot_radius: Callable[[Recipe], float] | None = None
    """In metres, in the scatter, if not each kind's own size."""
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


def _trees(world: PlayStages) -> Objects:
    forest = world.forest
    sizes = np.column_stack([2 * forest.sizes, 2 * forest.sizes, forest.heights])
    return Objects(forest.points, forest.rotations, sizes, forest.species, FORM_NAMES)


def _houses(world: PlayStages) -> Objects:
    towns = world.towns
    rows = [
        np.column_stack([town.houses, town.facing, 2 * town.house_sizes, town.house_heights])
        for town in towns
    ]
    points, facing, sizes = np.hsplit(np.vstack([np.empty((0, 7)), *rows]), (2, 4))
    numbers = np.arange(len(towns)).repeat([len(town.houses) for town in towns])
    return Objects(points, headings(facing), sizes, numbers)


def _ruins(world: PlayStages) -> Objects:
    rings = world.rings
    size = 2 * rings.radius, 0.26 * rings.radius, (2 - SUNK) * rings.radius
    every = replace(Objects.alike(rings.points, size), headings=headings(rings.directions))
    return every.where(world.ground.holds(rings.points))


def _flags(world: PlayStages) -> Objects:
    return replace(Objects.alike(world.flags), variants=world.supply.holders)


def _props(number: int, world: PlayStages) -> Objects:
    layer, shape = world.prop_layers[number], world.recipe.props[number].shape
    sizes = np.column_stack([layer.sizes, layer.sizes, layer.heights])
    forms = np.full(len(sizes), FORM_NAMES.index(shape))
    return Objects(layer.points, layer.rotations, sizes, forms, FORM_NAMES)


TREES = Kind(
    "tree",
    marked("trees"),
    PlayStages.forest,
    _trees,
    Shape.CROWN,
    "#1a9c7c",
    dot_radius=lambda recipe: 0.34 * recipe.forest.radius,
)
ENTRANCES = Kind(
    "entrance",
    marked("entrances"),
    PlayStages.entrances,
    lambda world: Objects.alike(world.entrances),
    Shape.MARKER,
    "#7a3fd1",
)
_OWN_KINDS = (
    TREES,
    Kind(
        "house",
        marked("houses"),
        PlayStages.towns,
        _houses,
        Shape.HOUSE,
        "#b8232f",
        "square",
        dot_radius=lambda recipe: 0.36 * recipe.towns.house_spacing,
    ),
    Kind("ruin", marked("ruins"), PlayStages.rings, _ruins, Shape.RING, "#62a0e8", "square"),
    ENTRANCES,
    Kind(
        "start",
        marked("starts"),
        PlayStages.starts,
        lambda world: Objects.alike(world.starts),
        Shape.MARKER,
        "#12805c",
        "diamond",
        is_tactical=True,
    ),
    Kind(
        "resource",
        marked("resources"),
        PlayStages.plain_resources,
        lambda world: Objects.alike(world.plain_resources),
        Shape.MARKER,
        "#ffd21f",
        "diamond",
        is_tactical=True,
    ),
    Kind(
        "flag",
        marked("flags"),
        PlayStages.supply,
        _flags,
        Shape.MARKER,
        INK,
        "pennant",
        is_tactical=True,
    ),
)


def kinds_of(recipe: Recipe) -> list[Kind]:
    """Those of every map, and then its props."""
    return [*_OWN_KINDS, *map(_prop_kind, range(len(recipe.props)), recipe.props)]


def _prop_kind(number: int, prop: Prop) -> Kind:
    kind = Kind(
        prop.name,
        prop.name,
        PlayStages.prop_layers,
        partial(_props, number),
        Shape.PROP,
        prop.colour,
    )
    return replace(kind, symbol="diamond") if prop.value else kind


def scattered_kinds(recipe: Recipe) -> list[Kind]:
    return [kind for kind in kinds_of(recipe) if not kind.is_tactical]


def placed_key(recipe: Recipe, shapes: Container[Shape] = _VISIBLE) -> Hashable:
    """Equal for two recipes that put the same fields, roads and such shapes on the land."""
    stages = [PlayStages.fields, *(kind.stage for kind in _OWN_KINDS if kind.shape in shapes)]
    if Shape.PROP not in shapes:
        return joint_key(stages, recipe)
    return joint_key([*stages, PlayStages.prop_layers], recipe), recipe.props
