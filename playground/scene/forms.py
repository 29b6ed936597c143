"""How each species of tree and each shape of prop looks. `gl/silhouettes.js` keeps this order."""

from typing import NamedTuple

Profile = tuple[tuple[float, float], ...]
"""The heights and radii of a turned shape, in something 1 high and 1 wide."""


class Base(NamedTuple):
    """The lowest ring of a model that is 1 every way, which must lie under the ground."""

    level: float
    radius: float
    lean: float = 0
    """From 0 for a thing that stands upright to 1 for one that lies with the slope."""


HOUSE_BASE, _TRUNK_BASE = Base(-0.24, 0.71), Base(-0.08, 0.055)


class Form(NamedTuple):
    lobes: int
    ragged: float
    """How deep its outline is cut between the lobes, as seen from above."""
    profile: Profile
    pointed: float = 0
    """From 0 for a dome to 1 for a cone."""
    rim: float = 0
    """How much darker its edge is."""
    trunk: float = 0
    """How far up it shows."""
    leaves: str = ""
    """A tree's colour."""
    lean: float = 0

    @property
    def base(self) -> Base:
        return _TRUNK_BASE if self.trunk else Base(*self.profile[0], self.lean)

    @property
    def shadow(self) -> tuple[float, float, float]:
        """How far along its whole length it starts, and its radius there and at its end."""
        fullness = 0.93 - self.ragged
        return max(self.trunk - 0.2, 0), fullness, fullness * (0.88 - 0.65 * self.pointed)


FORMS = {
    "oak": Form(
        6,
        0.08,
        ((0.25, 0.02), (0.42, 0.46), (0.7, 0.5), (0.92, 0.3), (1, 0.01)),
        trunk=0.4,
        leaves="#467634",
    ),
    "pine": Form(
        11,
        0.08,
        ((0.14, 0.02), (0.16, 0.5), (0.52, 0.22), (0.52, 0.34), (1, 0.01)),
        pointed=1,
        trunk=0.4,
        leaves="#2a5c42",
    ),
    "birch": Form(
        6, 0.08, ((0.3, 0.02), (0.48, 0.5), (0.8, 0.38), (1, 0.01)), trunk=0.4, leaves="#7a9c42"
    ),
    "palm": Form(
        7, 0.3, ((0.88, 0.02), (0.74, 0.5), (0.94, 0.3), (1, 0.01)), trunk=0.9, leaves="#3f8f3a"
    ),
    "cactus": Form(
        3,
        0.22,
        ((-0.05, 0.2), (0.35, 0.2), (0.45, 0.4), (0.65, 0.4), (0.7, 0.2), (0.95, 0.18), (1, 0.01)),
        leaves="#5c8a55",
    ),
    "acacia": Form(
        5, 0.12, ((0.6, 0.02), (0.78, 0.5), (0.93, 0.4), (1, 0.01)), trunk=0.7, leaves="#6f8238"
    ),
    "boulder": Form(
        4,
        0.07,
        ((-0.3, 0.38), (0.2, 0.5), (0.7, 0.4), (0.95, 0.2), (1, 0.01)),
        pointed=0.35,
        rim=0.15,
        lean=1,
    ),
    "bush": Form(5, 0.1, ((-0.15, 0.25), (0.3, 0.5), (0.75, 0.4), (1, 0.01)), lean=0.7),
    "reed": Form(13, 0.36, ((-0.1, 0.2), (0.7, 0.42), (1, 0.5), (0.6, 0.01)), pointed=0.2),
    "tuft": Form(9, 0.36, ((-0.15, 0.15), (1, 0.5), (0.5, 0.01)), pointed=0.2, lean=0.5),
    "crystal": Form(4, 0.16, ((-0.15, 0.22), (0.62, 0.5), (1, 0.01)), pointed=1, lean=0.6),
    "stump": Form(0, 0, ((-0.3, 0.5), (0.25, 0.38), (1, 0.34), (1, 0.01)), rim=0.5, lean=0.2),
    "marker": Form(0, 0, ((0, 0.01), (0.55, 0.42), (0.7, 0.5), (0.92, 0.34), (1, 0.01)), rim=0.7),
}
FORM_NAMES = tuple(FORMS)
