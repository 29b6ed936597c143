"""A town's wall along its outline, with a gate wherever a way crosses that, and its towers."""

from collections.abc import Callable

import numpy as np

from playground.core.arrays import Floats, Mask, Points, runs_of
from playground.core.shapes import as_strokes, lengths, nearest_strokes

WALL_HEIGHT = 0.6
"""In house spacings."""
# In house spacings: half the wall's width, a tower's radius, and the length of one piece.
_HALF_WIDTH, _TOWER, _PIECE = 0.13, 0.38, 0.25
# In house spacings: the least and the most distance between towers, and the shortest stretch.
_TOWERS_APART, _SHORTEST = (1.3, 5.5), 1.5


def build_wall(
    outline: Points, ways: Floats, is_firm: Callable[[Points], Mask], spacing: float
) -> Floats:
    """Strokes. A tower is one of no length. Water or a cliff stands in for the wall."""
    sides = np.roll(outline, -1, axis=0) - outline
    counts = np.ceil(lengths(sides) / (_PIECE * spacing)).astype(np.intp)
    side = np.arange(len(outline)).repeat(counts)
    along = (np.arange(len(side)) - (counts.cumsum() - counts)[side]) / counts[side]
    points, reach = outline[side] + along[:, None] * sides[side], _TOWER * spacing
    stands = is_firm(points) & (nearest_strokes(points, ways, reach)[0] >= reach)
    # It starts at a gap, if there is one, so that no stretch runs past the end.
    order = np.roll(np.arange(len(points)), -int(stands.argmin()))
    order = np.append(order, order[:1])
    runs = runs_of(stands[order])
    walls, towers = [np.empty((0, 2, 2))], list[Points]()
    for run in (order[first:stop] for first, stop in runs if (stop - first) * _PIECE > _SHORTEST):
        posts = points[run][_posts(along[run] == 0)]
        walls.append(np.stack([posts[:-1], posts[1:]], axis=1))
        towers += [posts[0], posts[-1]]
        for post in posts[1:-1]:
            if lengths(np.array(towers) - post).min() > _TOWERS_APART[0] * spacing:
                towers.append(post)
    discs = np.reshape(towers, (-1, 1, 2)).repeat(2, axis=1)
    return np.concatenate(
        [
            as_strokes(np.concatenate(walls), _HALF_WIDTH * spacing),
            as_strokes(discs, _TOWER * spacing),
        ]
    )


def _posts(is_corner: Mask) -> list[int]:
    """Along a stretch: its ends, its corners, and enough between those."""
    corners = sorted({0, len(is_corner) - 1, *np.flatnonzero(is_corner).tolist()})
    found = [0]
    for corner in corners[1:]:
        parts = int((corner - found[-1]) * _PIECE / _TOWERS_APART[1]) + 1
        found += np.linspace(found[-1], corner, parts + 1)[1:].round().astype(int).tolist()
    return found
