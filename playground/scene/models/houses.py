"""The built-in houses, whose ridge runs along x."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from playground.scene.meshes import box
from playground.scene.models.builder import DARK_TIMBER, IRON, TIMBER, UP, Builder, rgb
from playground.scene.models.model import WINDOWS, Model

# In metres, for the house that all are drawn to.
_WIDTH, _HEIGHT, _DEPTH = 4.9, 4.0, 3.3
_EAVES, _PLINTH, _FOOTING, _OVERHANG = 2.4, 0.35, -0.96, 0.3
_GLASS, _STONES = "#3f5466", ("#9c978a", "#aca695", "#8b877c")
ROOF_HALVES = 0.5 + _OVERHANG / _WIDTH, 0.5 + _OVERHANG / _DEPTH
"""Half the roof's width and depth, as shares of the house's."""


class Style(NamedTuple):
    walls: str
    roof: str
    paint: str
    """Of its door and shutters."""
    is_stone: bool = False


STYLES = (
    Style("#eadfc6", "#b5543a", "#4f7a5c"),
    Style("#b9b09b", "#7c6a66", "#8a4434", is_stone=True),
    Style("#f1ead9", "#c9714a", "#4d6f94"),
    Style("#d8c7a5", "#b98a55", "#6b4a30"),
    Style("#e8d3ae", "#9c4636", "#5c7470"),
    Style("#c4b79c", "#b5543a", "#4d6f94", is_stone=True),
)


def house_model(variant: int) -> Model:
    style, size = STYLES[variant], (_WIDTH, _HEIGHT, _DEPTH)
    build, far = Builder(size, variant), Builder(size)
    door = (-1.5, 0, 1.5)[variant % 3]
    for quarter, (length, out) in enumerate([(_WIDTH, _DEPTH / 2), (_DEPTH, _WIDTH / 2)] * 2):
        bays = [x for x in (-1.5, 0, 1.5) if quarter or x != door] if quarter % 2 == 0 else [0]
        windows = bays[::2] if quarter == 2 else bays
        with build.turned(quarter / 4), far.turned(quarter / 4):
            _wall(build, style, length, out, is_gable=bool(quarter % 2))
            _far_wall(far, style, length, out, is_gable=bool(quarter % 2))
            for x in windows:
                _window(build, style, x, out)
            if quarter % 2 == 0:
                far.add([_pane(windows[0], 1.45, out + 0.1, 0.7, 0.8)], _GLASS, 0, WINDOWS)
                _roof(build, style)
                far.add([_slope(0, 1, -1, 1)], style.roof, 0)
    _door(build, style, door)
    build.beam(
        (-_WIDTH * ROOF_HALVES[0], 4, 0),
        (_WIDTH * ROOF_HALVES[0], 4, 0),
        0.16,
        rgb(style.roof) * 0.85,
    )
    chimney = np.array([1.5 if variant % 2 else -1.3, 3.85, -0.55])
    build.masonry(chimney, (0.55, 1.35, 0.55), 0.55, _STONES)
    build.box(chimney + 0.72 * UP, (0.7, 0.1, 0.7), _STONES[2])
    build.box(chimney + 0.86 * UP, (0.26, 0.22, 0.26), "#8a4f38")
    solid = box(
        (0, (_HEIGHT + _FOOTING) / 2 - 0.4, 0),
        (_WIDTH / 2, (_HEIGHT - _FOOTING) / 2 - 0.4, _DEPTH / 2),
    )
    return build.model(solid, far.parts())


def _pane(x: float, y: float, z: float, width: float, height: float) -> np.ndarray:
    """An upright rectangle that faces the front, round this middle."""
    square = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
    return np.asarray(square * (width / 2, height / 2, 0) + (x, y, z))


def _gable(length: float, out: float) -> list[list[tuple[float, float, float]]]:
    return [[(-length / 2, _EAVES, out), (length / 2, _EAVES, out), (0, _HEIGHT - 0.1, out)]]


def _far_wall(build: Builder, style: Style, length: float, out: float, is_gable: bool) -> None:
    build.add([_pane(0, (_EAVES + _FOOTING) / 2, out, length, _EAVES - _FOOTING)], style.walls, 0)
    if is_gable:
        build.add(_gable(length, out), style.walls, 0)


def _wall(build: Builder, style: Style, length: float, out: float, is_gable: bool) -> None:
    half, across = length / 2, (length, 0, 0)
    build.add([_pane(0, (_FOOTING - _PLINTH) / 2, out, length, -_FOOTING - _PLINTH)], _STONES[2])
    build.stones(
        [(-half, -_PLINTH, out), across, 2 * _PLINTH * UP], 2, round(length / 0.8), _STONES
    )
    if style.is_stone:
        face = (-half, _PLINTH, out), across, (_EAVES - _PLINTH) * UP
        build.stones(face, 5, round(length / 0.8), (style.walls, style.walls, *_STONES[:2]), 0.035)
    else:
        build.add(
            [_pane(0, (_EAVES + _PLINTH) / 2, out, length, _EAVES - _PLINTH)], style.walls, 0.01
        )
        _frame(build, half, out, is_gable)
    build.beam((-half, _EAVES - 0.06, out), (half, _EAVES - 0.06, out), 0.16, DARK_TIMBER)
    if is_gable:
        build.add(_gable(length, out), TIMBER if style.is_stone else style.walls, 0.01)
        for x in (-0.8, 0, 0.8):
            build.beam((x, _EAVES, out), (x, _HEIGHT - 0.2 - abs(x), out), 0.1, DARK_TIMBER)


def _frame(build: Builder, half: float, out: float, is_gable: bool) -> None:
    build.beam((-half, _PLINTH, out), (half, _PLINTH, out), 0.12, DARK_TIMBER)
    build.beam((half, _PLINTH - 0.1, out), (half, _EAVES, out), 0.18, DARK_TIMBER)
    for side in (-1, 1):
        x = side * (0.9 if is_gable else 0.75)
        build.beam((x, _PLINTH, out), (x, _EAVES, out), 0.11, DARK_TIMBER)
        if is_gable:
            build.beam((side * half, _PLINTH, out), (x, 1.7, out), 0.09, DARK_TIMBER)


def _window(build: Builder, style: Style, x: float, out: float) -> None:
    build.box((x, 1.48, out), (0.7, 0.82, 0.11), DARK_TIMBER)
    panes = [
        _pane(x + across, 1.48 + up, out + 0.07, 0.25, 0.31)
        for across in (-0.15, 0.15)
        for up in (-0.18, 0.18)
    ]
    build.add(panes, _GLASS, 0.12, WINDOWS)
    build.box((x, 1.04, out + 0.06), (0.86, 0.07, 0.2), TIMBER)
    for side in (-1, 1):
        build.box((x + side * 0.5, 1.48, out + 0.03), (0.28, 0.8, 0.09), style.paint)


def _door(build: Builder, style: Style, x: float) -> None:
    out = _DEPTH / 2
    build.box((x, 1.0, out), (1.1, 2.2, 0.15), DARK_TIMBER)
    planks = [_pane(x + 0.22 * plank, 1.04, out + 0.09, 0.2, 1.88) for plank in np.arange(4) - 1.5]
    build.add(planks, style.paint, 0.1)
    build.add([_pane(x - 0.16, y, out + 0.105, 0.52, 0.06) for y in (0.5, 1.6)], IRON)
    build.box((x + 0.3, 1.02, out + 0.11), (0.06, 0.1, 0.06), IRON)
    build.box((x, -0.2, out + 0.22), (1.3, 0.6, 0.5), _STONES[1])


def _slope(low: float, high: float, left: float, right: float, lift: float = 0) -> np.ndarray:
    """A piece of the front roof: from the eaves at 0 to the ridge at 1, and across from −1 to 1."""
    eave = np.array([0, _EAVES - 0.22, _DEPTH * ROOF_HALVES[1]])
    lower, upper = (eave + (_HEIGHT * UP - eave) * share for share in (low, high))
    west, east = (np.array([share * _WIDTH * ROOF_HALVES[0], 0, 0]) for share in (left, right))
    return np.array(
        [lower + west + lift * UP, lower + east + lift * UP, upper + east, upper + west]
    )


def _roof(build: Builder, style: Style) -> None:
    """Rows of tiles, each of which laps over the one below."""
    rows, count = 7, 10
    for row in range(rows):
        ends = np.unique((np.arange(count + 2) - row % 2 / 2).clip(0, count)) * 2 / count - 1
        low, high = row / rows, (row + 1) / rows
        tiles = [_slope(low, high, *pair, 0.09) for pair in pairwise(ends)]
        build.add(tiles, style.roof, 0.08)
        lip = *_slope(low, high, -1, 1)[:2], *_slope(low, high, -1, 1, 0.09)[1::-1]
        build.add([lip], rgb(style.roof) * 0.62, 0)
    whole = _slope(0, 1, -1, 1)
    build.add([whole[::-1] - 0.02 * UP], DARK_TIMBER, 0)
    for low, high in ((0, 3), (1, 2)):
        build.beam(whole[low], whole[high], 0.15, DARK_TIMBER)
