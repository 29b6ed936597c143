"""The lengths of hedge, wall and bridge that scenery is laid from. Each runs along x."""

from collections.abc import Callable

import numpy as np

from playground.scene.meshes import box
from playground.scene.models.builder import (
    DARK_TIMBER,
    UP,
    Builder,
    around,
    closed,
    face_normals,
    rgb,
)
from playground.scene.models.model import Model

_MASONRY = "#aaa393", "#b9b2a1", "#9a9588", "#b0a58e"
_PLANKS, _HEDGE, _SLATE, _STONE = "#a8865a", "#44733a", "#646b77", "#bdb9a8"
_WHOLE = box((0, 0.5, 0), 0.5)


def _as_box(build: Builder, colour: str, is_solid: bool = True) -> Model:
    """From afar it is its whole box, which is also what stops a walker."""
    far = Builder((1, 1, 1))
    far.box((0, 0.5, 0), 1, colour)
    return Model(build.parts(), _WHOLE if is_solid else None, far.parts())


def _hedge(seed: int) -> Model:
    """The ground is 2.2 m up its box."""
    build = Builder((3, 3.3, 1.1), seed)
    build.box((0, 1.9, 0), (3, 1.8, 0.6), rgb(_HEDGE) * 0.7)
    for x in (-1.2, -0.4, 0.4, 1.2):
        middle = x, build.between(2.62, 2.8), build.between(-0.07, 0.07)
        build.foliage(middle, (0.72, build.between(0.55, 0.68), 0.6), _HEDGE, 5, 0.2)
    return _as_box(build, _HEDGE, is_solid=False)


def _deck(seed: int) -> Model:
    """Planks on two stringers, on piles that reach far below its box."""
    build = Builder((2, 0.7, 4.2), seed)
    for x in np.linspace(-1, 1, 7)[:-1] + 1 / 6:
        middle = x, build.between(0.635, 0.65), build.between(-0.05, 0.05)
        build.box(middle, (0.305, 0.1, 4.2), rgb(_PLANKS) * build.between(0.88, 1.08))
    build.box((0, 0.52, 0), (2, 0.1, 3.8), rgb(DARK_TIMBER) * 0.6)
    for z in (-1.85, 1.85):
        build.box((0, 0.42, z), (2, 0.34, 0.24), DARK_TIMBER)
        build.tube([(0, -5, z * 1.08), (0, 0.8, z * 1.08)], 0.15, 6, DARK_TIMBER)
    return _as_box(build, _PLANKS)


def _rail(seed: int) -> Model:
    """The deck is 0.35 m up its box."""
    build = Builder((2, 1.12, 0.42), seed)
    for x in (-1, 1):
        build.beam((x, 0, 0), (x, 1.36, 0), 0.15, "#7a5637")
        build.beam((x, 0.42, 0.02 * x), (-x, 1.2, 0.02 * x), 0.07, "#8a6843")
    build.beam((-1, 1.24, 0), (1, 1.24, 0), 0.12, _PLANKS)
    return _as_box(build, "#7a5637")


def _masonry(size: tuple[float, float, float], stone: float) -> Callable[[int], Model]:
    def make(seed: int) -> Model:
        build = Builder(size, seed)
        build.masonry(size[1] / 2 * UP, size, stone, _MASONRY)
        return _as_box(build, _MASONRY[1])

    return make


def _tower(seed: int) -> Model:
    build = Builder((4.5, 8.8, 4.5), seed)
    build.masonry(4.4 * UP, (4.5, 8.8, 4.5), 1.1, _MASONRY)
    for quarter in range(4):
        with build.turned(quarter / 4):
            build.box((0, 7.3, 2.25), (0.3, 1.1, 0.2), "#26262c")
            build.box((0, 8.65, 2.3), (4.9, 0.3, 0.3), DARK_TIMBER)
    return _as_box(build, _MASONRY[1])


def _spire(seed: int) -> Model:
    """A tower's roof, which rises well above its box."""
    build, far = Builder((5.3, 0.9, 5.3), seed), Builder((5.3, 0.9, 5.3))
    corners, steps = (np.arange(4) + 0.5) / 4, np.linspace(0, 1, 7).repeat(2)[:-1, None]
    laps = 0.09 * (np.arange(len(steps))[:, None] % 2)
    build.add(closed(around(corners, 3.75 * (1 - steps), 0.45 + 2.6 * steps + laps)), _SLATE)
    far.add(closed(around(corners, [[3.75], [0.0]], [[0.45], [3.05]])), _SLATE, 0)
    return build.model(far=far.parts())


def _stone(seed: int) -> Model:
    """A hewn block with chipped edges."""
    build = Builder((1, 1, 1), seed)
    outline = np.array([(1, 0.7), (0.7, 1), (-0.7, 1), (-1, 0.7)])
    z, y = np.vstack([outline, -outline]).T / 2
    along, widths = np.array([(-0.5, 0.82), (-0.42, 1), (0, 1.02), (0.42, 1), (0.5, 0.82)]).T[
        ..., None
    ]
    rings = np.stack(np.broadcast_arrays(along, 0.5 + y * widths, z * widths), axis=-1)
    rings[1:-1] += build.random.uniform(-0.03, 0.03, (3, 8, 3))
    triangles = closed(rings)
    is_mossy = (face_normals(triangles)[:, 1:2] > 0.5) & (
        build.random.random((len(triangles), 1)) < 0.2
    )
    build.add(triangles, np.where(is_mossy, rgb("#9aa27f"), rgb(_STONE) * (0.9 + 0.05 * seed)))
    return _as_box(build, _STONE)


def _portal(seed: int) -> Model:
    """A dungeon's entrance: a stone doorway into a mound. Its threshold is at the origin."""
    build = Builder((4, 3.4, 4), seed)
    for x in (-1.15, 1.15):
        build.masonry((x, 0.7, 0), (0.7, 3.6, 0.8), 0.8, _MASONRY)
    build.box((0, 2.72, 0), (3.4, 0.5, 1), _MASONRY[2])
    build.box((0, 3.08, 0), (1.5, 0.26, 0.8), _MASONRY[0])
    build.box((0, 0.7, -0.3), (1.7, 3.6, 0.1), "#0b0b10")
    build.masonry((0, 0.7, -1.2), (2.9, 3.6, 1.6), 1.3, _MASONRY)
    build.box((0, -0.45, 0.5), (2.2, 1, 1.2), _MASONRY[2])
    for x, z, size in ((0, -2.6, 2.0), (-1.9, -1.5, 1.2), (1.9, -1.4, 1.1)):
        build.add(build.lump((x, 0.3, z), (size, 1.4 * size, 0.9 * size), 7, 0.12), "#9c978a")
    return build.model(box((0, 0.7, -2.3), (1.6, 1.8, 1.6)))


WORKS: dict[str, tuple[Callable[[int], Model], int]] = {
    "hedge": (_hedge, 3),
    "deck": (_deck, 2),
    "rail": (_rail, 1),
    "wall": (_masonry((4, 6.3, 1.6), 0.9), 2),
    "merlon": (_masonry((2, 1, 1.6), 0.9), 1),
    "tower": (_tower, 1),
    "spire": (_spire, 1),
    "stone": (_stone, 3),
    "portal": (_portal, 1),
}
"""Each one's maker, which takes a variant, and how many variants it has."""
