"""From a signed field to outlines that features can take: no holes, and few corners."""

from collections.abc import Callable, Iterator

import numpy as np
from contourpy import contour_generator

from playground.core.arrays import Field, Mask, Points
from playground.core.shapes import lengths
from playground.generators.terrain.components import label_regions
from playground.recipe.sections.features import MAX_PATH_POINTS

# In samples: the least and the most that the halves of a shape overlap, so that no seam shows.
_OVERLAPS = 2, 6
# In samples: the area of the least shape, and of the least hole.
_LEAST_AREA, _LEAST_HOLE = 3, 30
# In samples: how far a corner may lie from the line between its neighbours, and be dropped.
_TOLERANCE = 0.22


def shapes_in(field: Field, is_wanted: Callable[[Points], Mask]) -> Iterator[tuple[Field, Points]]:
    """The field round each piece above 0 whose centroid is wanted, and that window's corner."""
    labels = label_regions(field > 0, False)
    rows, columns = np.nonzero(labels)
    numbers = labels[rows, columns]
    areas = np.bincount(numbers)
    sums = np.column_stack([np.bincount(numbers, each) for each in (columns, rows)])
    for label in np.flatnonzero((areas >= _LEAST_AREA) & is_wanted(sums / areas.clip(1)[:, None])):
        y, x = rows[numbers == label], columns[numbers == label]
        top, left = max(y.min() - 1, 0), max(x.min() - 1, 0)
        box = slice(top, y.max() + 2), slice(left, x.max() + 2)
        own = np.where(labels[box] == label, field[box], -abs(field[box]))
        yield own, np.array([left, top], np.float64)


def outlines_of(field: Field, corner: Points) -> Iterator[Points]:
    """In samples. A shape with a hole, or with too many corners, is cut in two."""
    shapes = contour_generator(z=field, fill_type="OuterOffset").filled(0, np.inf)
    rings = [np.split(points, starts[1:-1]) for points, starts in zip(*shapes, strict=True)]
    holes = [hole for _, *own in rings for hole in own if _area(hole) > _LEAST_HOLE]
    holes = [hole for hole in holes if np.ptp(hole, axis=0).max() > 2 * _OVERLAPS[0] + 4]
    outlines = [] if holes else [_simplified(outer[:-1]) for outer, *_ in rings]
    if not holes and all(len(each) <= MAX_PATH_POINTS for each in outlines):
        yield from (each + corner for each in outlines if len(each) > 2 and _area(each) > 1)
        return
    around = holes[0] if holes else np.array([(0, 0), field.shape[::-1]])
    axis = int(np.ptp(around, axis=0).argmax())
    cut = round((around[:, axis].min() + around[:, axis].max()) / 2)
    overlap = min(int(np.ptp(around, axis=0).max() - 4) // (2 if holes else 5), _OVERLAPS[1])
    for first, stop in ((0, cut + overlap + 1), (cut - overlap, None)):
        half = field[first:stop] if axis else field[:, first:stop]
        yield from outlines_of(half, corner + np.eye(2)[axis] * first)


def _area(ring: Points) -> float:
    (x, y), (next_x, next_y) = ring.T, np.concatenate([ring[1:], ring[:1]]).T
    return float(abs((x * next_y - y * next_x).sum()) / 2)


def _simplified(ring: Points) -> Points:
    """Every other corner may go in each round, so that the errors add up slowly."""
    for parity in (0, 1, 0, 1):
        if len(ring) < 10:
            break
        closed = np.concatenate([ring[-1:], ring, ring[:1]])
        before, after = closed[:-2] - ring, closed[2:] - ring
        twice_area = abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0])
        is_kept = twice_area > _TOLERANCE * lengths(after - before)
        is_kept[parity::2] = is_kept[-1] = True
        ring = ring[is_kept]
    return ring
