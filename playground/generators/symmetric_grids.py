"""Makes a grid that spans the map symmetric.

A grid with an odd number of columns holds samples, and one with an even number holds cells.
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Floats, Indices, Mask, Points, Scalar, frozen, read_only
from playground.core.cache import remembered
from playground.core.compiling import inlined, kernel
from playground.core.resampling import bilinear
from playground.core.symmetry import Symmetry
from playground.core.threads import in_bands

_ORIGINAL = -1
"""In place of a transform's number: whichever one leads to the original."""


class _Transforms(NamedTuple):
    """In a grid's columns and rows."""

    matrices: Floats
    x: float
    y: float
    period: int
    """If the last column repeats the first, its index. Otherwise 0."""

    @classmethod
    def on(cls, shape: tuple[int, ...], symmetry: Symmetry) -> "_Transforms":
        is_samples = shape[1] % 2
        per_unit = (shape[1] - is_samples) / symmetry.width
        x, y = (round(each * per_unit, 6) - 0.5 * (not is_samples) for each in symmetry.centre)
        period = (shape[1] - 1) * symmetry.wrap * is_samples
        return cls(np.array(symmetry.matrices, np.float64), x, y, period)


class _Seams(NamedTuple):
    """In the symmetry's unit."""

    normals: Floats
    """For each transform, those of the edges of the copy that it takes to the part."""
    x: float
    y: float
    band: float
    wrap: bool

    @classmethod
    def of(cls, symmetry: Symmetry, band: float) -> "_Seams":
        edges, matrices = np.reshape(symmetry.edges, (-1, 2, 1)), np.array(symmetry.matrices)
        normals = (edges * matrices[:, None]).sum(axis=2, dtype=np.float64)
        # More copies have more seams, and their wide bands would average the whole map.
        return cls(normals, *symmetry.centre, band * 2 / symmetry.copies, symmetry.wrap)


def image_numbers(shape: tuple[int, ...], symmetry: Symmetry) -> Indices:
    """Along a new first axis: each sample's number in reading order, then its nearest twins'."""
    return np.array([_numbers(shape, symmetry, copy) for copy in range(symmetry.copies)])


def original_numbers(shape: tuple[int, ...], symmetry: Symmetry) -> Indices:
    """For each sample, the number of the one that is nearest to its original."""
    return _numbers(shape, symmetry, _ORIGINAL)


def _numbers(shape: tuple[int, ...], symmetry: Symmetry, copy: int) -> Indices:
    def find() -> Indices:
        numbers = np.empty(shape, np.int32)
        in_bands(partial(_number_rows, transforms, copy, numbers), *shape)
        return np.asarray(frozen(numbers))

    transforms = _Transforms.on(shape, symmetry)
    return remembered((symmetry.kind, *transforms[1:], symmetry.stretch, shape, copy), find)


def copied(grid: NDArray[Scalar], symmetry: Symmetry) -> NDArray[Scalar]:
    """The part, and its copies. Where a twin falls between samples, it takes the nearest."""
    if not symmetry:
        return grid
    originals = original_numbers(grid.shape[:2], symmetry)
    return grid.reshape(originals.size, *grid.shape[2:]).take(originals, axis=0)


def snapped(grid: NDArray[Scalar], symmetry: Symmetry) -> NDArray[Scalar]:
    """A grid that is symmetric but for rounding, made exactly so if its symmetry allows."""
    return copied(grid, symmetry) if symmetry.is_exact else grid


def in_every_copy(mask: Mask, symmetry: Symmetry) -> Mask:
    """Of a mask that is symmetric but for its grid, the cells whose twins it holds too."""
    if symmetry.is_exact:
        return mask
    return np.asarray(mask.take(image_numbers(mask.shape, symmetry)).all(axis=0))


def images_of(field: Field, symmetry: Symmetry) -> Field:
    """Along a new first axis: the field at each sample, then at its twins."""
    in_samples = symmetry.scaled((field.shape[1] - 1) / symmetry.width)
    samples = np.dstack([*np.indices(field.shape, np.float64)[::-1]])
    return bilinear(field, in_samples.images(samples)).astype(np.float32)


def blended(field: Field, symmetry: Symmetry, band: float) -> Field:
    """Like `copied`, but it interpolates, and cross-fades the copies so that no seam shows.

    `band` is how far to each side of a seam two copies would fade.
    """
    if not symmetry:
        return field
    field, result = read_only(field), np.empty(field.shape, np.float32)
    y, x = map(partial(np.linspace, 0), (symmetry.height, symmetry.width), field.shape)
    transforms, seams = _Transforms.on(field.shape, symmetry), _Seams.of(symmetry, band)

    def rows(first: int, stop: int) -> None:
        shares = np.empty(symmetry.copies)
        _blend_rows(field, transforms, seams, symmetry.is_exact, x, y, shares, result, first, stop)

    in_bands(rows, len(field), 4 * field.shape[1])
    return snapped(result, symmetry)


def seam_shares(points: Points, symmetry: Symmetry, band: float) -> Floats:
    """Along a new first axis: how much each point's twins count for in a blend like `blended`."""
    flat = read_only(points.reshape(-1, 2))
    shares = np.empty((len(flat), symmetry.copies))
    _share_points(_Seams.of(symmetry, band), flat, shares)
    return shares.T[1:].reshape(-1, *points.shape[:-1])


@inlined
def _image(transforms: _Transforms, copy: int, column: int, row: int) -> tuple[float, float]:
    matrices, east, south = transforms.matrices, column - transforms.x, row - transforms.y
    x = transforms.x + matrices[copy, 0, 0] * east + matrices[copy, 0, 1] * south
    y = transforms.y + matrices[copy, 1, 0] * east + matrices[copy, 1, 1] * south
    return 0.0 if x == transforms.period else x, y


@kernel
def _number_rows(
    transforms: _Transforms, copy: int, numbers: Indices, first: int, stop: int
) -> None:
    rows, columns = numbers.shape
    for row in range(first, stop):
        for column in range(columns):
            x, y = _image(transforms, max(copy, 0), column, row)
            for other in range(1, len(transforms.matrices) if copy == _ORIGINAL else 0):
                east, south = _image(transforms, other, column, row)
                if east < x or (east == x and south < y):
                    x, y = east, south
            across, down = min(max(round(x), 0), columns - 1), min(max(round(y), 0), rows - 1)
            numbers[row, column] = down * columns + across


@inlined
def _weight(seams: _Seams, copy: int, x: float, y: float) -> float:
    """A smoothstep across each edge, from 0 to 1 where this transform leads to the part."""
    weight = 1.0
    for edge in range(seams.normals.shape[1]):
        east, south = seams.normals[copy, edge, 0], seams.normals[copy, edge, 1]
        depth = east * (x - seams.x) + south * (y - seams.y)
        if seams.wrap and east:
            depth = math.copysign(min(abs(depth), seams.x - abs(depth)), depth)
        if depth <= -seams.band:
            return 0.0
        if depth < seams.band:
            along = depth / seams.band
            weight *= (2 + along * (3 - along * along)) / 4
    return weight


@inlined
def _share(seams: _Seams, x: float, y: float, shares: Floats) -> None:
    """Fills in the twins' shares."""
    own, others = _weight(seams, 0, x, y), 0.0
    for copy in range(1, len(shares)):
        shares[copy] = _weight(seams, copy, x, y)
        others += shares[copy]
    # The total is rounded, so that two weights that should add up to 1 do so exactly.
    rest = 1 - own / (np.rint((own + others) * 2.0**40) / 2.0**40)
    for copy in range(1, len(shares)):
        if shares[copy]:
            shares[copy] = rest * (shares[copy] / others)


@kernel
def _share_points(seams: _Seams, points: Points, shares: Floats) -> None:
    for number in range(len(points)):
        _share(seams, points[number, 0], points[number, 1], shares[number])


@kernel
def _blend_rows(
    field: Field,
    transforms: _Transforms,
    seams: _Seams,
    is_exact: bool,
    x: Floats,
    y: Floats,
    shares: Floats,
    result: Field,
    first: int,
    stop: int,
) -> None:
    for row in range(first, stop):
        for column in range(len(x)):
            result[row, column] = value = field[row, column]
            own = _weight(seams, 0, x[column], y[row])
            # An exact symmetry's other copies will be overwritten.
            if own == 1 or (is_exact and own == 0):
                continue
            _share(seams, x[column], y[row], shares)
            for copy in range(1, len(shares)):
                east, south = _image(transforms, copy, column, row)
                # Ground that is out of play may have its twin off the map.
                if shares[copy] and 0 <= east <= len(x) - 1 and 0 <= south <= len(y) - 1:
                    twin = field[int(south), int(east)] if is_exact else _cubic(field, east, south)
                    result[row, column] += (twin - value) * np.float32(shares[copy])


@inlined
def _cubic(field: Field, x: float, y: float) -> np.float32:
    """Catmull-Rom, held between the nearest samples so that level ground stays level."""
    rows, columns = field.shape
    column, row = min(int(x), columns - 2), min(int(y), rows - 2)
    east, south = np.float32(x - column), np.float32(y - row)
    return _between(
        _along(field[max(row - 1, 0)], column, east),
        _along(field[row], column, east),
        _along(field[row + 1], column, east),
        _along(field[min(row + 2, rows - 1)], column, east),
        south,
    )


@inlined
def _along(line: Field, at: int, part: np.float32) -> np.float32:
    last = len(line) - 1
    return _between(line[max(at - 1, 0)], line[at], line[at + 1], line[min(at + 2, last)], part)


@inlined
def _between(
    before: np.float32, start: np.float32, end: np.float32, after: np.float32, part: np.float32
) -> np.float32:
    rise, half = end - start, np.float32(0.5)
    leaving, arriving = half * (end - before) - rise, half * (after - start) - rise
    rest = np.float32(1) - part
    value = start + part * (rise + rest * (rest * leaving - part * arriving))
    return np.float32(min(max(value, min(start, end)), max(start, end)))
