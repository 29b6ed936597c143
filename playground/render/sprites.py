"""The user's models from above, as small pictures that are turned, lit and given shadows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from playground.core.arrays import Field, Floats, Picture
from playground.core.compiling import inlined, kernel
from playground.core.rasterising import Window, paint_in_bands, window
from playground.core.shapes import on_circle
from playground.render.painting import blend
from playground.render.sun import Sun
from playground.render.viewport import Viewport
from playground.scene.looks import Look
from playground.scene.models.sampling import rasterise, surface_samples
from playground.scene.objects import Objects

# In texels. Only a near view waits for the finer sprite.
_COARSE, _FINE = 32, 128
# A model's shadow is that of so many level slices, or fewer if it is only a few pixels wide.
_SLICES = 12
_FROM_ABOVE = np.eye(3)[[0, 2, 1]]


@dataclass(frozen=True, eq=False)
class _Sprite:
    """A model's right is along the rows, and its front down the columns."""

    texels: Field
    """Cover, and then a colour and a normal that are multiplied by it."""
    slices: Field
    """Shape (slices, rows, columns, 1): the cover of each, from the lowest."""
    half_width: float
    top: float
    """These two are in widths of the object."""


def paint_sprites(
    picture: Picture, objects: Objects, viewport: Viewport, shade: Field, sun: Sun
) -> None:
    frame = np.array(viewport.frame)
    for sprite, rows in _groups(objects, viewport, 0):
        paint = partial(_paint_sprites, picture, rows, sprite.texels, frame, shade, sun.uniforms)
        paint_in_bands(paint, picture)


def cast_sprite_shadows(shade: Field, objects: Objects, viewport: Viewport, shadow: Floats) -> None:
    """`shadow` is where that of something a metre high ends."""
    frame = np.array(viewport.frame)
    for sprite, rows in _groups(objects, viewport, float(abs(shadow).max())):
        reach = rows[:, 2:3] * sprite.top / sprite.half_width * shadow
        for number, cover in enumerate(sprite.slices):
            moved = rows.copy()
            moved[:, :2] += reach * (number + 0.5) / len(sprite.slices)
            paint_in_bands(partial(_cover_sprites, shade, moved, cover, frame), shade)


def _groups(objects: Objects, viewport: Viewport, slant: float) -> Iterator[tuple[_Sprite, Floats]]:
    """Each sprite that is in view, with rows of x, y, a half width and the direction of the front.

    Its texels are about as wide as the pixels, so that it does not shimmer.
    """
    reach = (objects.sizes @ (2, 2, slant))[:, None]
    low, high = np.reshape(viewport.box, (2, 2))
    is_seen = ((objects.points > low - reach) & (objects.points < high + reach)).all(axis=1)
    for named, own in objects.where(np.asarray(is_seen)).by_look():
        look, widths = replace(named, name="", slot=0, colour=""), own.sizes[:, 0]
        variants = look.variants_of(own.headings, widths)
        for variant in np.unique(variants).tolist():
            which = np.flatnonzero(variants == variant)
            halves = widths[which] * _sprite(look, variant, _COARSE).half_width
            rows = np.column_stack(
                [own.points[which], halves, on_circle(own.headings[which] / 360)]
            )
            sides = 2 ** np.log2(2 * halves / viewport.pixel).round().clip(0, np.log2(_FINE))
            for side in np.unique(sides).tolist():
                yield _sprite(look, variant, int(side)), rows[sides == side]


@lru_cache(maxsize=256)
def _sprite(look: Look, variant: int, side: int) -> _Sprite:
    if side not in (_COARSE, _FINE):
        finer = _sprite(look, variant, 2 * side)
        slices = finer.slices.reshape(-1, 2 if side in (2, 4) else 1, *finer.slices.shape[1:])
        return replace(finer, texels=_halved(finer.texels), slices=_halved(slices.max(axis=1)))
    model, size = look.models[variant], np.divide(look.size, look.size[0])
    _, top, _ = extent = abs(model.vertices * size).max(axis=0)
    half_width = max(extent[::2].max(), 0.01)
    view = _FROM_ABOVE * size / (2 * half_width)
    pixels, normals = rasterise(model, view, side)
    # What is seen of a leaf may be its underside.
    normals = normals / size @ _FROM_ABOVE.T * np.copysign(1, normals[..., 1:2])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True).clip(1e-9)
    texels = np.dstack([np.ones((side, side)), pixels[..., :3], normals]) * (pixels[..., 3:] / 255)
    slices = _slices(surface_samples(model, 16 * side**2)[0] @ view.T, side)
    return _Sprite(texels.astype(np.float32), slices, half_width, top)


def _slices(points: Floats, side: int) -> Field:
    """A model is taken to be solid between its lowest and highest points at each texel."""
    x, y = ((points[:, :2] + 0.5) * side).astype(np.intp).clip(0, side - 1).T
    lows, highs = np.full((side, side), np.inf), np.full((side, side), -np.inf)
    np.minimum.at(lows, (y, x), points[:, 2])
    np.maximum.at(highs, (y, x), points[:, 2])
    levels = pairwise(np.linspace(0, points[:, 2].max(), _SLICES + 1))
    return np.array([(lows <= top) & (highs >= foot) for foot, top in levels], np.float32)[
        ..., None
    ]


def _halved(texels: Field) -> Field:
    *stack, side, _, channels = texels.shape
    return np.asarray(texels.reshape(*stack, side // 2, 2, side // 2, 2, channels).mean((-4, -2)))


@inlined
def _sample(texels: Field, u: float, v: float, channel: int) -> float:
    """Bilinear, and 0 outside. Texels have their middles at whole numbers."""
    column, row, side, total = int(u + 1) - 1, int(v + 1) - 1, len(texels), 0.0
    for y in range(max(row, 0), min(row + 2, side)):
        for x in range(max(column, 0), min(column + 2, side)):
            total += texels[y, x, channel] * (1 - abs(u - x)) * (1 - abs(v - y))
    return total


@inlined
def _texel(sprite: Floats, frame: Floats, side: int, row: int, column: int) -> tuple[float, float]:
    """Where a pixel lies in a sprite. One smaller than a pixel is drawn at that size."""
    x, y, half, east, south = sprite
    x, y = frame[0] + (column + 0.5) * frame[2] - x, frame[1] + (row + 0.5) * frame[3] - y
    scale, middle = side / max(2 * half, frame[2]), (side - 1) / 2
    u, v = (x * south - y * east) * scale + middle, (x * east + y * south) * scale + middle
    return max(u, -1.0), max(v, -1.0)


@inlined
def _footprint(sprites: Floats, index: int, frame: Floats, band: Window) -> tuple[Window, float]:
    """Its pixels, and its opacity, which is less for a tiny one so that density reads true."""
    half = sprites[index, 2]
    pixels = window(sprites[index : index + 1], 1.42 * half + frame[2], frame, band)
    return pixels, min(2 * half / frame[2], 1.0) ** 2


@kernel
def _cover_sprites(
    shade: Field, sprites: Floats, cover: Field, frame: Floats, band: Window
) -> None:
    for index in range(len(sprites)):
        (first_row, stop_row, first, stop), opacity = _footprint(sprites, index, frame, band)
        for row in range(first_row, stop_row):
            for column in range(first, stop):
                if shade[row, column] < opacity:
                    u, v = _texel(sprites[index], frame, len(cover), row, column)
                    shade[row, column] = max(shade[row, column], opacity * _sample(cover, u, v, 0))


@kernel
def _paint_sprites(
    picture: Picture,
    sprites: Floats,
    texels: Field,
    frame: Floats,
    shade: Field,
    sun: Field,
    band: Window,
) -> None:
    toward, direct, ambient = sun[0], sun[1], sun[2]
    for index in range(len(sprites)):
        (first_row, stop_row, first, stop), opacity = _footprint(sprites, index, frame, band)
        east, south = sprites[index, 3], sprites[index, 4]
        right, front = toward[0] * south - toward[1] * east, toward[0] * east + toward[1] * south
        for row in range(first_row, stop_row):
            for column in range(first, stop):
                u, v = _texel(sprites[index], frame, len(texels), row, column)
                cover = _sample(texels, u, v, 0)
                if cover < 0.004:
                    continue
                facing = right * _sample(texels, u, v, 4) + front * _sample(texels, u, v, 5)
                facing += toward[2] * _sample(texels, u, v, 6)
                facing = max(facing / cover, 0) * (1 - shade[row, column])
                blend(
                    picture[row, column],
                    _sample(texels, u, v, 1) / cover * (ambient[0] + facing * direct[0]),
                    _sample(texels, u, v, 2) / cover * (ambient[1] + facing * direct[1]),
                    _sample(texels, u, v, 3) / cover * (ambient[2] + facing * direct[2]),
                    cover * opacity,
                )
