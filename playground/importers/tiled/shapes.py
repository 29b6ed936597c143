"""Tiled's shapes, and the tiles that they block. A point is the complex number x + yj."""

import cmath
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from playground.importers.tiled.files import Entry
from playground.recipe.sections.dungeon.stamps import Place

_BOX = (0j, 1 + 0j, 1 + 1j, 1j)
_ELLIPSE = tuple(0.5 + 0.5j + cmath.rect(0.5, math.tau * step / 32) for step in range(32))


class Outline(NamedTuple):
    points: tuple[complex, ...]
    is_closed: bool = True

    def moved(self, move: Callable[[complex], complex]) -> "Outline":
        return Outline(tuple(map(move, self.points)), self.is_closed)


class Cover(NamedTuple):
    """What shapes block, for someone who walks from one tile's centre to the next."""

    tiles: list[Place]
    """The tiles whose centres are covered."""
    fences: list[tuple[Place, Place, float]]
    """Pairs of neighbours with a thin wall between them, and its offset from their border."""

    def shifted(self, by: Place) -> "Cover":
        def shift(place: Place) -> Place:
            return place[0] + by[0], place[1] + by[1]

        fences = [(shift(one), shift(other), past) for one, other, past in self.fences]
        return Cover(list(map(shift, self.tiles)), fences)


def point_of(entry: Entry, x: str = "x", y: str = "y") -> complex:
    return complex(float(entry.get(x, 0)), float(entry.get(y, 0)))


def scaled(point: complex, by: complex) -> complex:
    return complex(point.real * by.real, point.imag * by.imag)


def divided(point: complex, size: complex) -> complex:
    return complex(point.real / size.real, point.imag / size.imag)


def tile_at(point: complex) -> Place:
    return math.floor(point.real), math.floor(point.imag)


def box(size: complex) -> Outline:
    return Outline(tuple(scaled(corner, size) for corner in _BOX))


def object_transform(entry: Entry) -> Callable[[complex], complex]:
    """From an object's own pixels to its layer's. It turns clockwise about its position."""
    position, turn = point_of(entry), cmath.rect(1, math.radians(float(entry.get("rotation", 0))))
    return lambda point: position + point * turn


def outline_of(entry: Entry) -> Outline | None:
    """In its layer's pixels. A point and a text have none."""
    size = point_of(entry, "width", "height")
    if points := entry.get("polygon") or entry.get("polyline"):
        outline = Outline(tuple(map(point_of, points)), bool(entry.get("polygon")))
    elif not size or entry.get("point") or entry.get("text"):
        return None
    elif entry.get("ellipse"):
        outline = Outline(tuple(scaled(point, size) for point in _ELLIPSE))
    else:
        outline = box(size)
    return outline.moved(object_transform(entry))


def cover_of(outlines: list[Outline], charge: Callable[[int], None]) -> Cover:
    """Rasterise outlines, which are in tiles. `charge` is called before each piece of work."""
    cover = Cover([], [])
    for outline in outlines:
        for is_column in (False, True):
            for line, start, stop in _spans(outline, is_column, charge):
                first, last = math.ceil(start - 0.5), math.ceil(stop - 0.5)
                charge(last - first)
                along = range(first, last) or range(first - 1, first + 1)
                places = [(line, at) if is_column else (at, line) for at in along]
                past = (start + stop) / 2 - first
                if first < last:
                    cover.tiles.extend(places)
                elif stop - start >= 0.5:
                    cover.tiles.append(places[past > 0])
                else:
                    cover.fences.append((places[0], places[1], past))
    return cover


def _spans(
    outline: Outline, is_column: bool, charge: Callable[[int], None]
) -> Iterator[tuple[int, float, float]]:
    """The outline's spans on the scanline through the centres of each row, or of each column."""
    # Rounding undoes the error of a quarter turn.
    points = [(round(each.real, 6), round(each.imag, 6)) for each in outline.points]
    points = [(y, x) if is_column else (x, y) for x, y in points]
    crossings = defaultdict(list)
    for (x, y), (to_x, to_y) in pairwise(points + points[:1] * outline.is_closed):
        first, stop = sorted((math.ceil(y - 0.5), math.ceil(to_y - 0.5)))
        charge(1 + stop - first)
        for line in range(first, stop):
            crossings[line].append(x + (to_x - x) * (line + 0.5 - y) / (to_y - y))
    for line, found in crossings.items():
        found.sort()
        starts, stops = (found[::2], found[1::2]) if outline.is_closed else (found, found)
        yield from ((line, start, stop) for start, stop in zip(starts, stops, strict=True))
