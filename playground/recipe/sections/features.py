"""What the user has drawn on the map. Positions are in tile widths, and sizes in metres."""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Literal, NamedTuple, Self

from pydantic import model_validator

from playground.core.text import marked, tr
from playground.recipe.parameters import ExplainedError, metres, parameter
from playground.recipe.sections.land import Scale
from playground.recipe.sections.lists import Name, Named, name_parameter
from playground.recipe.sections.settlements import TilePoint

MAX_FEATURES, MAX_PATH_POINTS = 600, 200
MAX_LENGTH = 4000
"""In tiles: the total length of all features."""
_SHORTEST = 0.01
# From this many times the default scale, the default sizes of features grow with it.
_LARGE_SCALE = 2


class FeatureKind(NamedTuple):
    label: str
    colour: str
    width: float = 0
    """The default width of a line. It is 0 for an outline."""
    height: float = 0
    is_curved: bool = False

    @property
    def is_outline(self) -> bool:
        return not self.width


FEATURE_KINDS = {
    "river": FeatureKind(marked("river"), "#3fb4ff", width=20, is_curved=True),
    "lake": FeatureKind(marked("lake"), "#3fb4ff"),
    "bridge": FeatureKind(marked("bridge"), "#e08a3c", width=8),
    "ford": FeatureKind(marked("ford"), "#f0d9a0", width=12),
    "road": FeatureKind(marked("road"), "#f0d9a0", width=5, is_curved=True),
    "plateau": FeatureKind(marked("plateau"), "#ff9f6b", height=12),
    "ramp": FeatureKind(marked("ramp"), "#ffe14d", width=16, is_curved=True),
    "ridge": FeatureKind(marked("ridge"), "#d9b8ff", width=200, height=45, is_curved=True),
    "crag": FeatureKind(marked("crag"), "#c9c2b8", height=28),
    "clearing": FeatureKind(marked("clearing"), "#b8f28a"),
}


def default_sizes(kind: object, scale: Scale, *, shrinks: bool = False) -> dict[str, float]:
    """The width and the height of a new feature. They grow on large land, to stay visible.

    One that is drawn in the app also `shrinks` on small land.
    """

    def sized(size: float, factor: float) -> float:
        follows = factor >= _LARGE_SCALE or (shrinks and factor <= 1 / _LARGE_SCALE)
        return float(f"{size * factor:.2g}" if follows else size) or 1

    traits, default = _traits(kind), Scale()
    return {
        "width": sized(traits.width, scale.tile_width / default.tile_width),
        "height": sized(traits.height, scale.height / default.height),
    }


def scale_of_features(scale: Scale, method: object) -> Scale:
    """Endless land is high for its ranges' sake, which says nothing of how high a plateau is."""
    height = Scale().height * scale.tile_width / Scale().tile_width
    return scale.model_copy(update={"height": height}) if method == "endless" else scale


def with_default_sizes(values: Any, scale: Scale) -> Any:
    """A feature's values, with the default for a size that is not given."""
    if not isinstance(values, Mapping):
        return values
    return {**default_sizes(values.get("kind"), scale), **values}


def _traits(kind: object) -> FeatureKind:
    """An unknown kind gets a lake's, so that the error names the kind and nothing else."""
    return FEATURE_KINDS.get(str(kind).strip().lower(), FEATURE_KINDS["lake"])


class Feature(Named):
    kind: Literal[
        "river", "lake", "bridge", "ford", "road", "plateau", "ramp", "ridge", "crag", "clearing"
    ] = parameter(..., "Kind", "The kind of feature.", drawn=True)
    name: Name = name_parameter("The feature's name in notes and exports. The default is its kind.")
    path: tuple[TilePoint, ...] = parameter(
        ...,
        "Path",
        "The points of a line, or the corners of an outline. A river runs from its first point to "
        "its last.",
        allowed=f"a list of 2 to {MAX_PATH_POINTS} [x, y] points in tile widths",
        count=(2, MAX_PATH_POINTS),
        drawn=True,
    )
    width: float = metres(
        1.0,
        "Width",
        "A line's width. Each kind has its own default. None is drawn wider than 16 tiles.",
        (1, 80),
        0.5,
        when=lambda feature: feature.traits.width,
    )
    height: float = metres(
        1.0,
        "Height",
        "How far it rises above the land round it. Each kind has its own default.",
        (1, 80),
        0.5,
        scales_as="site",
        when=lambda feature: feature.traits.height,
    )
    base: float = metres(
        0.0,
        "Base height",
        "The height that a plateau rises from. With 0, it is that of the land round it.",
        (0, 120),
        0.5,
        low=-100_000,
        scales_as="height",
        when=lambda feature: feature.kind == "plateau",
    )
    crossable: bool = parameter(
        False,
        "Cross anywhere",
        "The river can be waded and bridged anywhere, like a natural one. Otherwise it is crossed "
        "only at drawn bridges and fords.",
        when=lambda feature: feature.kind == "river",
    )
    impassable: bool = parameter(
        False,
        "Impassable",
        "A ridge has a crest of cliffs, which only a ramp crosses.",
        when=lambda feature: feature.kind == "ridge",
    )

    @model_validator(mode="before")
    @classmethod
    def _with_defaults_of_its_kind(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        return {"name": _traits(values.get("kind")).label, **with_default_sizes(values, Scale())}

    @model_validator(mode="after")
    def _has_a_shape(self) -> Self:
        if self.traits.is_outline and len(set(self.path)) < 3:
            raise ExplainedError(
                tr("A {kind} needs at least three different corners.", kind=tr(self.traits.label))
            )
        if self.length < _SHORTEST:
            raise ExplainedError(
                tr("A {kind} needs points that lie apart.", kind=tr(self.traits.label))
            )
        return self

    @property
    def traits(self) -> FeatureKind:
        return FEATURE_KINDS[self.kind]

    @property
    def colour(self) -> str:
        return self.traits.colour

    @property
    def length(self) -> float:
        """In tiles, straight from point to point."""
        closing = self.path[: self.traits.is_outline]
        return sum(math.dist(*pair) for pair in pairwise(self.path + closing))


def check_length(features: tuple[Feature, ...]) -> tuple[Feature, ...]:
    if (length := sum(feature.length for feature in features)) > MAX_LENGTH:
        raise ExplainedError(
            tr(
                "Their paths are {length:,.0f} tiles long, but the limit is {limit:,}.",
                length=length,
                limit=MAX_LENGTH,
            )
        )
    return features


NEW_FEATURE = Feature.model_validate({"kind": "clearing", "path": [(1, 1), (3, 1), (3, 3), (1, 3)]})
