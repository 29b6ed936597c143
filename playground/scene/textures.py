"""The built-in ground textures. Each tiles, and is a picture with a height for each pixel."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from playground.core.arrays import Field
from playground.core.images import rgba
from playground.core.shapes import on_circle
from playground.recipe.sections.embedded import TEXTURE_SIDE as SIDE

Painted = tuple[Field, Field]
"""RGB from 0 to 255, and heights from 0 to 1."""

_ALONG = ((np.arange(SIDE) + 0.5) / SIDE).astype(np.float32)
_X, _Y = _ALONG[None], _ALONG[:, None]
# In pixels: how far a stroke may run past the edge, and come in at the other side.
_MARGIN = 32


@cache
def _noise(seed: int, broadest: float, finest: float) -> Field:
    """With a deviation of 1, between so many cycles across. A Fourier transform makes it tile."""
    cycles = np.hypot(np.fft.fftfreq(SIDE, 1 / SIDE)[:, None], np.arange(SIDE // 2 + 1))
    strengths = cycles**2 / (cycles**2 + broadest**2) ** 1.6 * np.exp(-((cycles / finest) ** 2))
    phases = np.random.default_rng(seed).standard_normal((*cycles.shape, 2), np.float32)
    noise = np.fft.irfft2(phases.view(np.complex64)[..., 0] * strengths.astype(np.float32))
    return np.asarray(noise / noise.std(), np.float32)


class _Cells(NamedTuple):
    """A Voronoi pattern. Lengths are in cells."""

    to_edge: Field
    chance: Field
    """The same all over a cell."""
    tilt: Field
    """A plane of each cell's own, through 0 at its middle."""


def _cells(seed: int, columns: int, rows: int, jitter: float = 0.9, warp: float = 0.004) -> _Cells:
    draws = np.random.default_rng(seed).random((4, rows * columns), np.float32)
    x, y = (_X + warp * _noise(1, 6, 30)) * columns, (_Y + warp * _noise(2, 6, 30)) * rows
    column, row = np.floor(x).astype(np.int32), np.floor(y).astype(np.int32)
    first, second = np.full((2, SIDE, SIDE), 9, np.float32)
    nearest, offsets = np.zeros((SIDE, SIDE), np.int32), np.zeros((2, SIDE, SIDE), np.float32)
    for down, across in np.ndindex(3, 3):
        at = (row + (down - 1)) % rows * columns + (column + (across - 1)) % columns
        east, south = (
            part + np.float32(step - 0.5 - jitter / 2) + np.float32(jitter) * own.take(at)
            for part, step, own in (
                ((column - x).astype(np.float32), across, draws[0]),
                ((row - y).astype(np.float32), down, draws[1]),
            )
        )
        away = east * east + south * south
        is_nearer = away < first
        second, first = np.minimum(second, np.maximum(first, away)), np.minimum(first, away)
        np.copyto(nearest, at, where=is_nearer)
        np.copyto(offsets, (east, south), where=is_nearer)
    tilt = (draws[2] - 0.5).take(nearest) * offsets[0] + (draws[3] - 0.5).take(nearest) * offsets[1]
    return _Cells(np.sqrt(second) - np.sqrt(first), (draws[0] * 61 % 1).take(nearest), tilt)


def _shaded(colour: str, tones: Field, warmth: Field | float = 0) -> Field:
    warmer = np.multiply.outer(warmth, np.array([1, 0.3, -0.8], np.float32))
    return np.asarray(rgba(colour)[:3] * (1 + tones[..., None] + warmer), np.float32)


def _strewn(
    under: Painted,
    seed: int,
    count: int,
    size: tuple[float, float],
    colours: Sequence[str],
    rise: float,
) -> Painted:
    """With blades, leaves or pebbles on it, of about this length and width in pixels."""
    random = np.random.default_rng(seed)
    middles, scales = random.random((count, 1, 2)) * SIDE, random.uniform(0.5, 1.2, (count, 1, 1))
    outline = on_circle(np.arange(6) / 6) * size / 2 @ (1, 1j)
    turned = outline * np.exp(2j * np.pi * random.random((count, 1)))
    polygons = _MARGIN + middles + scales * np.dstack([turned.real, turned.imag])
    pen = ImageDraw.Draw(numbers := Image.new("I", (SIDE + 2 * _MARGIN,) * 2))
    for number, polygon in enumerate(polygons.reshape(count, -1).tolist(), 1):
        pen.polygon(polygon, number)
    tops = np.pad(np.asarray(numbers), SIDE - _MARGIN).reshape(3, SIDE, 3, SIDE).max(axis=(0, 2))
    shades = np.array([rgba(each)[:3] for each in colours], np.float32)[
        random.integers(len(colours), size=count + 1)
    ]
    # What was laid last lies highest, and has the most light.
    order = np.linspace(0, 1, count + 1, dtype=np.float32)
    shades = shades * (0.88 + 0.2 * order[:, None])
    is_covered, (picture, heights) = tops > 0, under
    return (
        np.where(is_covered[..., None], shades[tops], picture).astype(np.float32),
        heights + is_covered * rise * (0.5 + 0.5 * order[tops]),
    )


_PEBBLES = "#b3ab9a", "#c9bfa8", "#968f83", "#a8987c"


def _water() -> Painted:
    """Its picture is the lace of foam, in red, and the shapes of clouds, in green."""
    lace = (1 - 2.6 * _cells(1, 11, 11, warp=0.012).to_edge).clip(0) + 0.16 * _noise(3, 20, 120)
    clouds = 0.5 + 0.16 * _noise(4, 2, 70)
    return 255 * np.dstack([lace, clouds, clouds]), 0.5 + 0.16 * _noise(5, 7, 26)


def _track() -> Painted:
    lumps, grit = _noise(6, 5, 50), _noise(3, 20, 120)
    dirt = _shaded("#c4b088", 0.03 * lumps + 0.03 * grit), 0.4 + 0.08 * lumps + 0.015 * grit
    return _strewn(_strewn(dirt, 1, 1500, (5, 4), _PEBBLES, 0.1), 2, 110, (16, 11), _PEBBLES, 0.25)


def _paving() -> Painted:
    cells = _cells(2, 13, 16, jitter=0.62)
    domes = np.sqrt((3.2 * cells.to_edge - 0.2).clip(0, 1))
    tones = 0.2 * (cells.chance - 0.5) + 0.3 * (domes - 0.8) + 0.025 * _noise(3, 20, 120)
    warmth = 0.1 * (cells.chance * 7 % 1 - 0.5)
    return _shaded("#b3a993", tones, warmth), 0.15 + 0.6 * domes + 0.2 * cells.tilt * domes


def _soil() -> Painted:
    furrows, clods = np.sin(2 * np.pi * (6 * _Y + 0.04 * _noise(6, 5, 50))), _noise(7, 24, 70)
    return _shaded("#8c7350", 0.09 * furrows + 0.06 * clods), 0.5 + 0.25 * furrows + 0.05 * clods


def _sand() -> Painted:
    ripples = np.sin(2 * np.pi * (9 * _Y + 4 * _X + 0.3 * _noise(8, 3, 7)))
    ripples *= (0.7 + 0.3 * _noise(9, 2, 5)).clip(0, 1)
    grains = _noise(10, 120, 400)
    sand = (
        _shaded("#e3d6a8", 0.014 * ripples + 0.018 * grains),
        0.45 + 0.2 * ripples + 0.012 * grains,
    )
    return _strewn(sand, 3, 70, (8, 5), ("#f6f0dc", "#b5a684", "#e8c9b0"), 0.25)


def _turf(seed: int, colour: str, blades: Sequence[str]) -> Painted:
    patches = _noise(seed, 4, 24)
    picture, heights = _strewn(
        (_shaded(colour, 0 * patches - 0.16), 0.25 + 0.1 * patches),
        seed,
        15_000,
        (22, 3),
        blades,
        0.35,
    )
    return picture * _shaded("white", 0.025 * patches, 0.014 * _noise(9, 2, 5)) / 255, heights


def _grass() -> Painted:
    turf = _turf(11, "#669c58", ("#669c58", "#72a65a", "#5c9254", "#7cac60"))
    return _strewn(turf, 4, 26, (6, 6), ("#f2f0dc", "#f0d860"), 0.2)


def _dry_grass() -> Painted:
    return _turf(12, "#a8a668", ("#abb26e", "#bfbb7c", "#9aa862", "#c6bf86"))


def _rock() -> Painted:
    """Slabs in level beds, which break into smaller facets."""
    slabs, chips, grit = _cells(3, 3, 7), _cells(4, 9, 15), _noise(3, 20, 120)
    cracks = (1 - 16 * slabs.to_edge).clip(0) * (0.7 + 0.5 * _noise(8, 3, 7)).clip(0, 1)
    beds = np.sin(2 * np.pi * (17 * _Y + 0.18 * _noise(9, 2, 5))) * slabs.chance
    tones = 0.16 * (slabs.chance - 0.5) + 0.1 * (chips.chance - 0.5) + 0.018 * grit + 0.025 * beds
    heights = (
        0.5 + 0.3 * slabs.tilt + 0.12 * chips.tilt - 0.1 * cracks + 0.002 * grit + 0.004 * beds
    )
    return _shaded("#8d867d", tones - 0.34 * cracks, 0.08 * (slabs.chance * 7 % 1 - 0.5)), heights


def _snow() -> Painted:
    drifts, grains = _noise(13, 3, 18), _noise(10, 120, 400)
    return _shaded("#e4e8ee", 0.012 * drifts + 0.01 * grains), 0.5 + 0.15 * drifts + 0.008 * grains


def _litter() -> Painted:
    moss = _noise(11, 4, 24)
    floor = _shaded("#5f6a3c", 0.05 * _noise(7, 24, 70), -0.07 * moss), 0.35 + 0.1 * moss
    leaves = _strewn(
        floor, 5, 2600, (19, 9), ("#8a7444", "#9c8448", "#6f5c38", "#6c7c40", "#7c8a44"), 0.25
    )
    return _strewn(leaves, 6, 60, (52, 3), ("#54402e", "#6b5138"), 0.2)


class Texture(NamedTuple):
    paint: Callable[[], Painted]
    size: float
    depth: float
    opacity: float = 0
    """These three are as a `GroundMaterial` has them."""


TEXTURES = {
    "water": Texture(_water, 8, 0.3),
    "road": Texture(_track, 4, 0.1, 0.9),
    "paving": Texture(_paving, 4, 0.06, 1),
    "soil": Texture(_soil, 4, 0.14, 0.5),
    "sand": Texture(_sand, 4, 0.05),
    "grass": Texture(_grass, 4, 0.05),
    "dry grass": Texture(_dry_grass, 4, 0.05),
    "rock": Texture(_rock, 8, 1.5),
    "snow": Texture(_snow, 8, 0.3),
    "litter": Texture(_litter, 4, 0.06, 0.7),
}
"""Their sizes are powers of two, so that they still join when endless land moves its origin."""
