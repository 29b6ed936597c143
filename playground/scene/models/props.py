"""The built-in shapes of prop, each drawn 2 m wide."""

from collections.abc import Callable

import numpy as np

from playground.core.arrays import Floats
from playground.scene.models.builder import UP, Builder, around, closed, face_normals, rgb
from playground.scene.models.hulls import with_solid
from playground.scene.models.model import Model

SOLID_SHAPES = "boulder", "crystal", "stump"


def prop_model(shape: str, colour: str, tallness: float, seed: int) -> Model:
    build = Builder((2, 2 * tallness, 2), seed)
    _PROPS[shape](build, rgb(colour) * (0.94 + 0.06 * (seed % 3)))
    return with_solid(build.model()) if shape in SOLID_SHAPES else build.model()


def _boulder(build: Builder, colour: Floats) -> None:
    levels, radii = np.array([(-0.4, 0.8), (0.15, 0.95), (0.65, 0.85), (1.05, 0.52), (1.22, 0)]).T
    turns = (np.arange(7) + np.arange(5)[:, None] / 2) / 7
    rings = around(turns, radii[:, None], levels[:, None])
    rings[1:-1] += build.random.uniform(-0.15, 0.15, (3, 7, 3))
    # A few flat cuts make it look split, and not worn.
    for _ in range(4):
        normal = around(build.between(0, 1), 0.75, 0.66)
        rings -= (rings @ normal - build.between(0.85, 1.0)).clip(0)[..., None] * normal
    chips = [build.lump(around(build.between(0, 1), 0.85), (0.24, 0.2, 0.2), 4) for _ in range(2)]
    triangles = np.concatenate([closed(rings), *chips])
    build.add(triangles, colour * (0.78 + 0.17 * triangles[..., 1].mean(axis=1, keepdims=True)))


def _bush(build: Builder, colour: Floats) -> None:
    build.foliage((0, 0.6, 0), (0.8, 0.85, 0.8), colour * 0.95, 7, 0.2)
    for number in range(4):
        size = build.between(0.42, 0.56)
        build.foliage(
            around(number / 4 + build.between(0, 0.1), 0.52, size * 0.55),
            size,
            colour * 0.9,
            5,
            0.2,
        )


def _blades(build: Builder, colour: Floats, count: int, height: float, lean: float) -> Floats:
    """Gives their tips."""
    turns, out = np.arange(count) * 0.382, np.sqrt((np.arange(count) + 0.5) / count)
    heights = height * build.random.uniform(0.6, 1, count)
    feet = around(turns, (1 - lean) * out, -0.14 * height)
    knees = around(turns, (1 - 0.6 * lean) * out, 0.6 * heights)
    tips, aside = around(turns + 0.02, out, heights), around(turns + 0.2, 0.035)
    build.leaves(
        np.stack([feet - aside, feet + aside, knees + aside, knees - aside], 1), colour * 0.82
    )
    build.leaves(np.stack([knees - aside, knees + aside, tips], axis=1), colour)
    return tips


def _reed(build: Builder, colour: Floats) -> None:
    for tip in _blades(build, colour, 20, 2.2, 0.45)[:9:3]:
        top = tip * (0.8, 0, 0.8) + UP * build.between(2.1, 2.6)
        build.tube([top * (0.7, -0.1, 0.7), top], (0.025, 0.012), 3, colour)
        build.tube(
            np.outer([0.8, 0.93], top) + np.outer([0.14, 0.05], top * (1, 0, 1)), 0.04, 3, "#5f4026"
        )


def _tuft(build: Builder, colour: Floats) -> None:
    _blades(build, colour, 24, 1.2, 0.72)


def _crystal(build: Builder, colour: Floats) -> None:
    for number in range(6):
        size = build.between(0.4, 0.65) if number else 1
        foot, tip = (
            around(number / 5, out * (number > 0), y)
            for out, y in ((0.2, -0.42), (0.95, 2.8 * size))
        )
        path = foot + np.outer([0, 0.76, 1], tip - foot)
        build.tube(
            path, np.array([0.36, 0.44, 0]) * size, 5, colour * build.between(0.9, 1.15), 0.14
        )


def _stump(build: Builder, colour: Floats) -> None:
    levels, radii = np.array(
        [(-0.36, 1), (0.02, 0.92), (0.35, 0.68), (1.1, 0.62), (1.1, 0.5), (1.05, 0)]
    ).T
    roots = 1 - np.outer([0, 0.24, 0.08, 0, 0, 0], np.arange(10) % 2)
    rings = around(np.arange(10) / 10, radii[:, None] * roots, levels[:, None])
    rings[3:5, :, 1] += build.random.uniform(-0.06, 0.1, 10)
    triangles = closed(rings)
    is_cut = (face_normals(triangles)[:, 1:2] > 0.8) & (triangles[:, :1, 1] > 0.9)
    build.add(triangles, np.where(is_cut, 0.55 * rgb("#e0c595") + 0.55 * colour, colour), 0.09)


def _marker(build: Builder, colour: Floats) -> None:
    build.tube(np.outer([0, 1.45, 2.15, 2.8, 3], UP), (0, 0.9, 1, 0.72, 0), 6, colour)


_PROPS: dict[str, Callable[[Builder, Floats], None]] = {
    "boulder": _boulder,
    "bush": _bush,
    "reed": _reed,
    "tuft": _tuft,
    "crystal": _crystal,
    "stump": _stump,
    "marker": _marker,
}
