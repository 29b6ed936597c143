"""The built-in pieces of a dungeon. A way through one runs along z."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from playground.scene.meshes import box
from playground.scene.models.builder import DARK_TIMBER, IRON, TIMBER, UP, Builder, around, rgb
from playground.scene.models.model import FLAMES, Model

TILE, STOREY = 2.0, 3.2
"""In metres: a tile's side, and the height from a floor to its ceiling."""
SLAB = 0.2
_WALLS = "#8a8578", "#7a776e", "#948c7a", "#6f7068"
_FLAGS, _GOLD, _BONE, _DARK = ("#62656b", "#6e7075", "#585b62"), "#f0c040", "#ddd5bd", "#08080b"


def _floor(build: Builder) -> None:
    build.stones([(-1, SLAB, 1), (TILE, 0, 0), (0, 0, -TILE)], 3, 2, _FLAGS, 0.008)


def _ceiling(build: Builder) -> None:
    build.stones([(-1, 0, -1), (TILE, 0, 0), (0, 0, TILE)], 2, 1, _FLAGS[::2], 0.06)
    build.box((0, -0.08, 0), (TILE, 0.22, 0.24), DARK_TIMBER)


def _wall(build: Builder) -> None:
    build.masonry(STOREY / 2 * UP, (TILE, STOREY, TILE), 0.95, _WALLS)


def _secret(build: Builder) -> None:
    """Only its mossier stones give it away."""
    build.masonry(STOREY / 2 * UP, (TILE, STOREY, TILE), 0.8, (*_WALLS[:2], "#6c7860"))


def _obstacle(build: Builder) -> None:
    build.tube(np.outer([0.3, 1.2, 2.1, 2.9], UP), (0.68, 0.62, 0.62, 0.68), 8, _WALLS[2])
    for level in (0.18, STOREY - 0.18):
        build.box(level * UP, (1.7, 0.36, 1.7), _WALLS[1])


def _door(build: Builder) -> None:
    """It stands open."""
    _doorway(build)
    for z in np.arange(5) * 0.19 + 0.3:
        build.box((-0.84, 1.2, z), (0.07, 2.36, 0.175), TIMBER)
    for level in (0.5, 1.9):
        build.box((-0.84, level, 0.68), (0.1, 0.09, 0.95), IRON)


def _doorway(build: Builder) -> None:
    for x in (-0.93, 0.93):
        build.box((x, 1.2, 0), (0.26, 2.4, 0.4), DARK_TIMBER)
    build.box((0, 2.5, 0), (TILE, 0.26, 0.5), DARK_TIMBER)
    build.masonry(2.9 * UP, (TILE, 0.6, 0.4), 0.7, _WALLS)


def _lock(build: Builder) -> None:
    for x in np.linspace(-0.75, 0.75, 7):
        build.beam((x, 0, 0), (x, 2.4, 0), 0.06, IRON)
    for level in (0.3, 1.2, 2.1):
        build.beam((-1, level, 0), (1, level, 0), 0.08, IRON)
    build.box(1.2 * UP, (0.34, 0.4, 0.18), _GOLD, FLAMES)
    build.box(1.17 * UP, (0.06, 0.16, 0.2), _DARK)


def _stairs_down(build: Builder) -> None:
    """It takes the place of the floor, which is at the top of its box."""
    for step in range(6):
        top = STOREY - 0.05 - 0.3 * step
        build.box(
            (0, top - 0.5, 0.84 - step / 3), (TILE, 1, 1 / 3), rgb(_FLAGS[1]) * (1 - step / 7)
        )
    for quarter in (1, 2, 3):
        with build.turned(quarter / 4):
            build.box((0, STOREY / 2 + 0.1, 0.92), (TILE, STOREY + 0.2, 0.16), _WALLS[3])


def _stairs_up(build: Builder) -> None:
    """A ladder to an open hatch."""
    for x in (-0.4, 0.4):
        build.beam((x, 0, 0.3), (x, STOREY, -0.3), 0.1, TIMBER)
    for share in np.linspace(0.1, 0.9, 8):
        y, z = share * STOREY, 0.3 - 0.6 * share
        build.beam((-0.4, y, z), (0.4, y, z), 0.06, TIMBER)
    build.box((0, STOREY - 0.1, 0), (1.3, 0.1, 1.3), "#dfeaff", FLAMES)


def _torch(build: Builder) -> None:
    """The wall is behind it."""
    build.tube([(0, 0, -0.2), (0, 0.5, 0.03)], (0.025, 0.05), 5, DARK_TIMBER)
    build.box((0, 0.18, -0.17), (0.12, 0.07, 0.16), IRON)
    build.add(build.lump((0, 0.64, 0.05), (0.09, 0.18, 0.09), 4), "#ffb545", 0.15, FLAMES)


def _key(build: Builder) -> None:
    build.tube(np.outer([0, 0.15, 0.2, 0.7, 0.8], UP), (0.38, 0.36, 0.2, 0.17, 0.3), 6, _WALLS[2])
    for x, y, width, height in (
        *((0, 1.12, 0.05, 0.42), (0.07, 0.95, 0.12, 0.05), (0.06, 1.04, 0.1, 0.05)),
        *(
            (0, 1.33, 0.22, 0.05),
            (0, 1.5, 0.22, 0.05),
            (-0.1, 1.41, 0.05, 0.2),
            (0.1, 1.41, 0.05, 0.2),
        ),
    ):
        build.box((x, y, 0), (width, height, 0.05), _GOLD, FLAMES)


def _figure(build: Builder, cloak: str) -> None:
    """A hooded one, as tall as its box."""
    size = build.size[1] / 1.8
    levels, radii = np.array([0, 0.9, 1.3, 1.42]), np.array([0.42, 0.26, 0.33, 0.12])
    build.tube(np.outer(levels * size, UP), radii * size, 7, cloak, 0.12)
    build.add(build.lump(1.58 * size * UP, np.array([0.2, 0.23, 0.2]) * size, 6, 0.05), cloak)
    build.box(np.array([0, 1.56, 0.15]) * size, np.array([0.2, 0.2, 0.1]) * size, _DARK)
    for side in (-1, 1):
        build.box(np.array([0.05 * side, 1.59, 0.2]) * size, 0.035 * size, "#ffd060", FLAMES)
        horn = np.array([(0.14 * side, 1.68, 0), (0.27 * side, 1.72, 0), (0.3 * side, 1.86, 0)])
        build.tube(horn * size, np.array([0.05, 0.04, 0]) * size, 4, _BONE)
    build.tube(
        np.array([(0.42, 0, 0.2), (0.42, 1.6, 0.2), (0.42, 1.8, 0.2)]) * size,
        (0.02, 0.03, 0),
        4,
        _BONE,
    )


def _loot(build: Builder) -> None:
    build.box(0.22 * UP, (0.9, 0.44, 0.56), TIMBER)
    build.tube([(-0.45, 0.42, 0), (0.45, 0.42, 0)], 0.29, 8, TIMBER)
    for x in (-0.3, 0.3):
        build.box((x, 0.22, 0), (0.08, 0.45, 0.59), IRON)
        build.tube([(x - 0.04, 0.42, 0), (x + 0.04, 0.42, 0)], 0.31, 8, IRON)
    build.box((0, 0.4, 0.29), (0.12, 0.15, 0.05), _GOLD)


def _mark(build: Builder) -> None:
    build.tube(np.outer([0, 0.12], UP), 0.45, 6, _WALLS[2])
    build.add(build.lump(around(0, 0, 0.6), (0.16, 0.36, 0.16), 4, 0), "#7fd0f0", 0.15, FLAMES)


class Piece(NamedTuple):
    make: Callable[[Builder], None]
    size: tuple[float, float, float]
    """Its width, height and depth in metres."""
    is_solid: bool = False
    variants: int = 1
    level: float = 0
    """Of its foot, above the floor."""

    @property
    def is_block(self) -> bool:
        """Whether it fills its tile."""
        return self.size[0] == TILE

    def model(self, variant: int) -> Model:
        self.make(build := Builder(self.size, variant))
        return Model(build.parts(), box((0, 0.5, 0), 0.5) if self.is_solid else None)


_BLOCK, _SHEET = (TILE, STOREY, TILE), (TILE, SLAB, TILE)
PIECES = {
    "floor": Piece(_floor, _SHEET, True, 4, -SLAB),
    "wall": Piece(_wall, _BLOCK, True, 3),
    "ceiling": Piece(_ceiling, _SHEET, variants=2, level=STOREY),
    "obstacle": Piece(_obstacle, _BLOCK, True),
    "door": Piece(_door, _BLOCK),
    "lock": Piece(_lock, (TILE, STOREY, 0.3), True),
    "secret": Piece(_secret, _BLOCK),
    "stairs_down": Piece(_stairs_down, _BLOCK, True, level=-STOREY),
    "stairs_up": Piece(_stairs_up, _BLOCK),
    "torch": Piece(_torch, (0.5, 0.8, 0.5), level=1.7),
    "key": Piece(_key, (0.8, 1.5, 0.8)),
    "enemy": Piece(lambda build: _figure(build, "#7c3038"), (1, 1.8, 1)),
    "boss": Piece(lambda build: _figure(build, "#4b2f72"), (1.6, 2.8, 1.6)),
    "loot": Piece(_loot, (0.9, 0.7, 0.9)),
    "mark": Piece(_mark, (0.9, 1, 0.9)),
}
"""By their names in `art.pieces`."""
