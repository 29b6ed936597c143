"""The shape of each species of tree, each kind of prop, and a house.

Each fills a unit cube that stands on the origin, with y up and its front toward z. Whatever lies
below 0 is buried, so that the object does not float on a slope.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

Profile = tuple[tuple[float, float], ...]
"""The (height, radius) points of an outline that is revolved round the y axis."""
Path = tuple[tuple[float, float, float], ...]
"""The (height, radius, distance from the y axis) points along a tube."""
Colours = tuple[str, ...]
"""A gradient, from which each instance takes one colour."""

TIMBER = "#7a5637"


class Base(NamedTuple):
    """The lowest ring of a model, which must lie under the ground."""

    level: float
    radius: float
    lean: float = 0
    """From 0 for a thing that stands upright to 1 for one that lies with the slope."""


class Form(NamedTuple):
    """A tree or a prop. Its mesh, its billboard and its look from above all follow from this."""

    profile: Profile = ()
    """Its crown or body."""
    lobes: int = 0
    """How many bulges or limbs it has round its axis."""
    ragged: float = 0
    """How deep the notches between the lobes are, as a share of its radius."""
    limb: Path = ()
    """A frond, blade or arm. There is one for each lobe."""
    trunk: Path = ()
    branch: Path = ()
    """There are a few of these, round the trunk."""
    is_solid: bool = False
    """Whether its body stops a walker. A trunk always does."""
    lean: float = 0
    rim: float = 0
    """How much darker its edge is painted, from above."""
    leaves: str = ""
    """A tree's colour."""

    @property
    def base(self) -> Base:
        if lowest := self.trunk or self.profile:
            return Base(*lowest[0][:2], self.lean)
        level, radius, distance = self.limb[0]
        return Base(level, radius + distance, self.lean)

    @property
    def pointedness(self) -> float:
        """From 0 for a dome to 1 for a cone, by its radius halfway from its widest to its top."""
        if self.limb:
            return 0
        heights, radii = np.transpose(sorted(self.profile))
        widest = radii.argmax()
        halfway = np.interp((heights[widest] + 1) / 2, heights[widest:], radii[widest:])
        return float(np.clip(3.5 - 5 * halfway / radii[widest], 0, 1))

    @property
    def clearance(self) -> float:
        """The height of the bare trunk under its crown."""
        return (self.profile or self.limb)[0][0] if self.trunk else 0


# It ends in a point inside the crown, which takes the fewest vertices.
_TRUNK = (-0.08, 0.065, 0), (0.9, 0, 0)
_tree = partial(Form, lobes=6, ragged=0.08, trunk=_TRUNK)

FORMS = {
    "oak": _tree(((0.22, 0), (0.36, 0.46), (0.7, 0.5), (0.93, 0.33), (1, 0)), leaves="#467634"),
    # Three cones, one above another.
    "pine": _tree(
        ((0.16, 0), (0.14, 0.5), (0.62, 0), (0.42, 0.38), (0.8, 0), (0.66, 0.25), (1, 0)),
        lobes=11,
        leaves="#2a5c42",
    ),
    "birch": _tree(((0.24, 0), (0.38, 0.5), (0.88, 0.42), (1, 0)), leaves="#7a9c42"),
    "palm": Form(
        lobes=7,
        ragged=0.3,
        limb=((0.82, 0, 0), (1, 0.07, 0.27), (0.9, 0, 0.52)),
        trunk=((-0.08, 0.055, 0), (0.4, 0.04, 0.05), (0.84, 0.03, 0)),
        leaves="#3f8f3a",
    ),
    "cactus": Form(
        ((-0.05, 0.17), (0.95, 0.17), (1, 0)),
        lobes=3,
        ragged=0.22,
        limb=((0.36, 0, 0), (0.52, 0.11, 0.34), (0.8, 0.11, 0.39), (0.85, 0, 0.39)),
        is_solid=True,
        leaves="#5c8a55",
    ),
    "acacia": _tree(
        ((0.64, 0), (0.74, 0.5), (0.93, 0.42), (1, 0)),
        lobes=5,
        ragged=0.12,
        branch=((0.3, 0.03, 0.01), (0.92, 0, 0.34)),
        leaves="#6f8238",
    ),
    "boulder": Form(
        ((-0.3, 0.38), (0.2, 0.5), (0.7, 0.4), (0.95, 0.2), (1, 0)),
        lobes=4,
        ragged=0.07,
        is_solid=True,
        lean=1,
        rim=0.15,
    ),
    "bush": Form(((-0.15, 0.25), (0.3, 0.5), (0.82, 0.42), (1, 0)), lobes=5, ragged=0.1, lean=0.7),
    "reed": Form(lobes=9, ragged=0.36, limb=((-0.1, 0.06, 0.14), (1, 0, 0.5))),
    "tuft": Form(lobes=7, ragged=0.36, limb=((-0.15, 0.07, 0.08), (1, 0, 0.5)), lean=0.5),
    "crystal": Form(
        ((-0.15, 0.22), (0.62, 0.5), (1, 0)), lobes=4, ragged=0.16, is_solid=True, lean=0.6
    ),
    "stump": Form(
        ((-0.3, 0.5), (0.25, 0.38), (0.9, 0.34), (1, 0)), is_solid=True, lean=0.2, rim=0.5
    ),
    "marker": Form(((0, 0), (0.48, 0.45), (0.72, 0.5), (0.93, 0.38), (1, 0)), rim=0.7),
}
FORM_NAMES = tuple(FORMS)


class Block(NamedTuple):
    """One part of a building: a box, or a roof whose ridge runs along x."""

    centre: tuple[float, float, float]
    halves: tuple[float, float, float]
    colours: Colours
    is_solid: bool = True
    is_ridged: bool = False


WALLS = Block((0, 0.18, 0), (0.5, 0.42, 0.5), ("#eadfc6", "#d8c7a5", "#f1ead9"))
ROOF = Block(
    (0, 0.79, 0),
    (0.53, 0.21, 0.56),
    ("#b5543a", "#c9714a", "#9c4636", "#7c6a66", "#b98a55"),
    is_ridged=True,
)
DOOR = Block((0, 0.1, 0.5), (0.09, 0.3, 0.01), (TIMBER,), is_solid=False)
HOUSE = WALLS, ROOF, DOOR
HOUSE_BASE = Base(WALLS.centre[1] - WALLS.halves[1], 0.71)
