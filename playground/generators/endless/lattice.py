"""What changes slowly is worked out at every few nodes, and interpolated between them."""

from typing import NamedTuple

from playground.core.arrays import Field
from playground.core.compiling import inlined, subkernel
from playground.core.random import Key
from playground.generators.endless.continents import basin_at

STEP = 4
# A lattice's first planes.
COLUMN, ROW, TO_RIM, FIRST_FREE = range(4)
# In nodes: no rim passes between points that are this far from it.
_INSIDE = 8


class Lattice(NamedTuple):
    """In steps. Its planes are held in one flat array, end to end."""

    left: int
    top: int
    size: int


@inlined
def lattice_over(left: int, top: int, size: int) -> Lattice:
    return Lattice(left // STEP, top // STEP, size // STEP + 3)


@inlined
def point_of(lattice: Lattice, at: int) -> tuple[int, int]:
    """The column and row of the node."""
    return (lattice.left + at % lattice.size) * STEP, (lattice.top + at // lattice.size) * STEP


@inlined
def place_of(lattice: Lattice, plane: int, x: int, y: int) -> int:
    """In the planes: the point at a node, or else north-west of it."""
    return (
        (plane * lattice.size + y // STEP - lattice.top) * lattice.size + x // STEP - lattice.left
    )


@inlined
def between(planes: Field, lattice: Lattice, plane: int, x: int, y: int) -> float:
    north, across, down = planes[place_of(lattice, plane, x, y) :], x % STEP, y % STEP
    above = north[0] * (STEP - across) + north[1] * across
    below = north[lattice.size] * (STEP - across) + north[lattice.size + 1] * across
    return float((above * (STEP - down) + below * down) / (STEP * STEP))


@subkernel
def find_basins(key: Key, lattice: Lattice, planes: Field) -> None:
    count = lattice.size * lattice.size
    for at in range(count):
        x, y = point_of(lattice, at)
        column, row, to_rim = basin_at(key, float(x), float(y))
        planes[COLUMN * count + at], planes[ROW * count + at] = column, row
        planes[TO_RIM * count + at] = to_rim


@inlined
def basin_of(key: Key, lattice: Lattice, planes: Field, x: int, y: int) -> tuple[int, int, float]:
    """As `basin_at`, which it needs only near a rim."""
    rims, size = planes[place_of(lattice, TO_RIM, x, y) :], lattice.size
    if min(rims[0], rims[1], rims[size], rims[size + 1]) < _INSIDE:
        return basin_at(key, float(x), float(y))
    column, row = planes[place_of(lattice, COLUMN, x, y)], planes[place_of(lattice, ROW, x, y)]
    return int(column), int(row), between(planes, lattice, TO_RIM, x, y)
