"""The built-in trees. Each takes a builder of its own usual size, and the colour of its leaves."""

from collections.abc import Callable

import numpy as np

from playground.core.arrays import Floats
from playground.recipe.sections.species import HABITS
from playground.scene.models.builder import (
    UP,
    Builder,
    around,
    closed,
    face_normals,
    post,
    rgb,
    tube,
)
from playground.scene.models.model import Model

# In metres: the crown's radius of the oak that all are drawn to.
_CROWN = 2.6
_BARK, _PALE_BARK = "#6b5138", "#8d7452"
# In turns. Limbs that follow each other by this much never line up.
_GOLDEN = 0.382


def tree_model(shape: str, colour: str, seed: int) -> Model:
    radius = _CROWN * HABITS[shape].crown
    height = radius * HABITS[shape].tallness
    build = Builder((2 * radius, height, 2 * radius), seed)
    # Each variant has a shade of its own.
    girth = _TREES[shape](build, rgb(colour) + ((seed * _GOLDEN) % 1 - 0.4) * np.array([38, 26, 4]))
    return build.model(post(girth, -0.08 * height, 0.6 * height))


def _trunk(build: Builder, heights: Floats, sway: float) -> Floats:
    """A path that starts under the ground, and wanders as it rises."""
    steps = build.random.uniform(-sway, sway, (len(heights), 3)) * (1, 0, 1)
    steps[:2] = 0
    return np.asarray(steps.cumsum(axis=0) + np.outer(heights, UP))


def _limb(build: Builder, start: Floats, end: Floats, radius: float, colour: str) -> None:
    elbow = start + (end - start) * (0.62, 0.38, 0.62) + build.random.uniform(-0.12, 0.12, 3)
    build.tube([start, elbow, end], (radius, 0.7 * radius, 0), 4, colour)


def _oak(build: Builder, leaves: Floats) -> float:
    trunk = _trunk(build, np.array([-0.55, 0.02, 0.45, 1.5, 2.5, 4.9]), 0.13)
    build.tube(trunk, (0.46, 0.36, 0.25, 0.21, 0.2, 0), 6, _BARK)
    for number in range(5):
        turn = number / 5 + build.between(-0.05, 0.05)
        end = around(turn, build.between(1.4, 1.75), build.between(3.2, 4.1))
        _limb(build, trunk[4] - UP * build.between(0, 0.7), end, 0.13, _BARK)
        build.foliage(
            end + 0.15 * UP, np.array([1.1, 0.85, 1.1]) * build.between(0.85, 1.1), leaves
        )
    for number in range(3):
        end = around(number / 3 + 0.1, build.between(0.8, 1.1), build.between(4.6, 5.1))
        build.foliage(end, (1.15, 0.95, 1.15), leaves * 1.05)
    build.foliage(trunk[5] + 0.75 * UP, (1.1, 0.85, 1.1), leaves * 1.1)
    return 0.3


def _pine(build: Builder, leaves: Floats) -> float:
    build.tube(np.outer([-0.7, 0.02, 0.5, 7], UP), (0.36, 0.28, 0.2, 0), 6, "#5e4533")
    for number in range(3):
        start = UP * build.between(1.2, 2.1)
        end = start + around(number * _GOLDEN, build.between(0.5, 0.9), 0.12)
        build.tube([start, end], (0.05, 0), 3, "#5e4533")
    tiers, lowest = 7, build.between(2.0, 2.5)
    for tier in range(tiers):
        share, points = tier / tiers, 14 - 2 * (tier // 2)
        level, radius = lowest + (7.9 - lowest) * share, 2.25 * (1 - 0.9 * share)
        # Every other point is a bough's tip, which reaches farther and droops.
        is_tip, turns = np.arange(points) % 2, np.arange(points) / points + build.between(0, 1)
        reach = radius * (0.62 + 0.38 * is_tip * build.random.uniform(0.75, 1.1, points))
        rim = around(turns, reach, level + 0.3 - 0.36 * is_tip)
        under, top = (around(turns, 0, height) for height in (level + 0.55, min(level + 1.9, 8.4)))
        triangles = closed(np.stack([under, rim, top]))
        tones = np.where(face_normals(triangles)[:, 1:2] > 0, 1.12 + 0.3 * share, 0.86)
        build.add(triangles, (leaves + np.array([8, 6, -4])) * tones, 0.17)
    return 0.24


def _birch(build: Builder, leaves: Floats) -> float:
    heights = np.array([-0.55, 0.1, 0.35, 0.9, 1.0, 1.55, 1.62, 2.3, 2.4, 3.4, 6.0])
    trunk = _trunk(build, heights, 0.025)
    triangles = tube(trunk, np.interp(heights, (-0.55, 0.35, 3.4, 6), (0.26, 0.14, 0.09, 0)), 5)
    # The short rings are the bark's dark scars, and the foot is dark too.
    is_dark = (np.ptp(triangles[..., 1], axis=1) < 0.16) & (
        build.random.random(len(triangles)) < 0.55
    )
    is_dark |= triangles[..., 1].max(axis=1) < 0.2
    build.add(triangles, np.where(is_dark[:, None], rgb("#57524b"), rgb("#e6e2d6")), 0.04)
    for number in range(7):
        share = number / 6
        end = around(number * _GOLDEN, 1.35 - 0.75 * share, 3.3 + 2.2 * share)
        _limb(build, trunk[9] + UP * (1.9 * share - 1.1), end, 0.055, "#d5d0c2")
        build.foliage(end, np.array([0.8, 0.9, 0.8]) * build.between(0.85, 1.15), leaves, 5)
    build.foliage(trunk[-1], (0.75, 0.9, 0.75), leaves * 1.06, 5)
    return 0.17


def _palm(build: Builder, leaves: Floats) -> float:
    heights = np.linspace(-0.7, 7.1, 12)
    bend = build.between(0.4, 1.1) * (heights.clip(0) / 7.1) ** 1.7
    trunk = around(0 * heights, bend, heights)
    radii = np.interp(heights, (-0.7, 0.7, 7.1), (0.36, 0.2, 0.13)) * (
        1 + 0.14 * (np.arange(12) % 2)
    )
    build.tube(trunk, radii, 6, _PALE_BARK, 0.1)
    along = np.linspace(0, 1, 7)
    for number in range(11):
        turn, rise = number * _GOLDEN, 0.3 + 2.6 * number / 10
        spine = trunk[-1] + around(turn, (2.7 - 0.25 * rise) * along, along * (rise - 1.7 * along))
        wing = around(turn + 0.25, 0.55 * np.sin(np.pi * (0.12 + 0.8 * along[:-1])))
        for side in (1, -1):
            tips = spine[1:] + side * wing - 0.22 * UP
            leaflets = np.stack([spine[:-1], spine[1:], tips], axis=1)
            build.leaves(leaflets, leaves * (0.9 + 0.03 * number))
    for number in range(3):
        build.add(build.lump(trunk[-1] + around(number / 3, 0.2, -0.2), 0.15, 4), "#5b4426")
    return 0.26


def _cactus(build: Builder, skin: Floats) -> float:
    top = build.between(3.7, 4.2)
    build.tube(
        np.outer([-0.25, 1.5, top - 0.35, top - 0.08, top], UP),
        (0.34, 0.36, 0.31, 0.19, 0),
        8,
        skin,
    )
    for number in range(int(build.between(2, 4))):
        level, rise = 1.2 + 0.45 * number, build.between(1.1, 1.6)
        heights = level + np.array([0, 0.05, 0.4, rise - 0.2, rise])
        path = around(np.full(5, number * 0.44), (0.1, 0.62, 0.88, 0.92, 0.92), heights)
        build.tube(path, (0.17, 0.2, 0.22, 0.2, 0), 6, skin * 1.06)
    build.add(build.lump((0.08, top, 0), 0.09, 4), "#f0d060")
    return 0.36


def _acacia(build: Builder, leaves: Floats) -> float:
    trunk = _trunk(build, np.array([-0.45, 0.02, 0.5, 1.4, 2.1]), 0.14)
    build.tube(trunk, (0.45, 0.32, 0.22, 0.19, 0.17), 6, _PALE_BARK)
    for number in range(6):
        reach = build.between(1.7, 2.2) * (number > 0)
        end = around(number / 5, reach, build.between(4.1, 4.6) + 0.45 * (number == 0))
        _limb(build, trunk[-1] - 0.2 * UP, end, 0.14, _PALE_BARK)
        build.foliage(end, np.array([1.45, 0.42, 1.45]) * build.between(0.85, 1.05), leaves, 7)
    return 0.28


_TREES: dict[str, Callable[[Builder, Floats], float]] = {
    "oak": _oak,
    "pine": _pine,
    "birch": _birch,
    "palm": _palm,
    "cactus": _cactus,
    "acacia": _acacia,
}
"""Each gives the radius of its trunk."""
