"""What can be seen from one place."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.core import checks
from playground.core.arrays import Field, Mask
from playground.core.compiling import inlined, kernel
from playground.core.text import tr
from playground.play.tactics.simd import LANES, resample

# In metres a sample. Rounding must not hide the far end of a plane.
_TOLERANCE = 2e-5
_OCTANTS = LANES
# Lines are read in batches, or reading a column would miss the cache at every sample.
_BATCH = 16


def viewshed(
    heights: ArrayLike,
    observer: ArrayLike,
    spacing: float = 1.0,
    eye_height: float = 2.0,
    target_height: float = 0.0,
    max_distance: float | None = None,
    obstacles: ArrayLike | None = None,
) -> Mask:
    """True at each sample where a target can be seen from the sample nearest `observer`.

    All is in metres, and `observer` is (x, y). `obstacles` holds the heights of what stands on
    the ground: they block the view, but lift neither the eye nor a target.

    >>> viewshed([[0, 0, 5, 0, 20]], (0, 0))
    array([[ True,  True,  True, False,  True]])
    """
    ground, spacing = checks.finite_grid("heights", heights), checks.length("spacing", spacing)
    tops = ground
    if obstacles is not None:
        standing = checks.finite_grid("obstacles", obstacles)
        if standing.shape != ground.shape:
            raise checks.refusal(tr("obstacles' shape"), standing.shape, str(ground.shape))
        tops = checks.grid("obstacles", ground + standing)
    rows, columns = len(ground), len(ground[0])
    x, y = checks.position("observer", observer, ((columns - 1) * spacing, (rows - 1) * spacing))
    row, column = round(y / spacing), round(x / spacing)
    eye = float(ground[row, column]) + checks.number("eye_height", eye_height, 0, 1e9)
    target = checks.number("target_height", target_height, 0, 1e9)
    farthest = math.inf if max_distance is None else max_distance
    reach = checks.number("max_distance", farthest, 0, math.inf) / spacing
    reach = min(reach, float(rows + columns))

    seen: Mask = np.zeros(ground.shape, np.bool_)
    seen[row, column] = True
    # North, south, west and east: how far it is to the rim, and the step in memory.
    reaches = (row, -columns), (rows - 1 - row, columns), (column, -1), (columns - 1 - column, 1)
    octants = np.array(
        [
            (min(depth, int(reach)), ahead, *aside)
            for forward, sideways in ((reaches[:2], reaches[2:]), (reaches[2:], reaches[:2]))
            for depth, ahead in forward
            for aside in sideways
        ]
    )
    rays = max(int(octants[:, 0].max()), 64)
    horizon = np.full((rays + 2, _OCTANTS), -1e30, np.float32)
    batch = np.zeros((2, _BATCH, (rays + 2) | 1, _OCTANTS), np.float32)
    origin, eye_level, lift = row * columns + column, np.float32(eye), np.float32(target)
    ground, tops = ground.ravel(), tops.ravel()
    _sweep(ground, tops, origin, octants, reach, eye_level, lift, horizon, batch, seen.ravel())
    return seen


@kernel
def _sweep(
    ground: Field,
    tops: Field,
    observer: int,
    octants: NDArray[np.int64],
    reach: float,
    eye: np.float32,
    target: np.float32,
    horizon: Field,
    batch: Field,
    seen: Mask,
) -> None:
    """Move a fan of rays outward over each eighth of the map, one line of samples at a time.

    Each ray keeps the steepest slope that it has met. A sample is seen if it clears the horizon
    between its two rays. The eight fans have the same shape, so they move together as vectors.
    """
    rises, needed, rays = batch[0], batch[1], len(horizon) - 2
    for near in range(1, rays + 1, _BATCH):
        widest = 0
        for octant in range(_OCTANTS):
            depth, ahead, width, aside = octants[octant]
            lines = min(depth + 1 - near, _BATCH)
            last, start = min(near + lines - 1, width), observer + near * ahead
            widest = max(widest, last if lines > 0 else 0)
            _read(tops, start, ahead, aside, lines, last, eye, rises[:, :, octant])

        for step in range(min(rays + 1 - near, _BATCH)):
            line = near + step
            in_range = min(line, int(math.sqrt(max(reach**2 - line * line, 0))))
            resample(needed[step], min(in_range, widest) + 1, horizon, rays / line, line, False)
            needed[step, in_range + 1 : min(line, widest) + 1] = np.inf
            rays_left = min(widest * rays // line + 1, rays) + 1
            resample(horizon, rays_left, rises[step], line / rays, 1 / line, True)

        for octant in range(_OCTANTS):
            depth, ahead, width, aside = octants[octant]
            lines = min(depth + 1 - near, _BATCH)
            last, start = min(near + lines - 1, width), observer + near * ahead
            lift = target - eye + np.float32(_TOLERANCE * near)
            _compare(
                ground, start, ahead, aside, near, lines, last, lift, needed[:, :, octant], seen
            )


@inlined
def _read(
    tops: Field,
    start: int,
    ahead: int,
    aside: int,
    lines: int,
    last: int,
    eye: np.float32,
    rises: Field,
) -> None:
    """Read heights in memory order, and extrapolate one more for the ray just past the edge."""
    if abs(aside) == 1:
        for step in range(lines):
            for across in range(last + 1):
                rises[step, across] = tops[np.uint64(start + step * ahead + across * aside)] - eye
    else:
        for across in range(last + 1):
            for step in range(lines):
                rises[step, across] = tops[np.uint64(start + step * ahead + across * aside)] - eye
    for step in range(lines):
        rises[step, last + 1] = 2 * rises[step, last] - rises[step, max(last - 1, 0)]


@inlined
def _compare(
    ground: Field,
    start: int,
    ahead: int,
    aside: int,
    near: int,
    lines: int,
    last: int,
    lift: np.float32,
    needed: Field,
    seen: Mask,
) -> None:
    if abs(aside) == 1:
        for step in range(lines):
            first, line = start + step * ahead, needed[step]
            for across in range(min(last, near + step) + 1):
                sample = np.uint64(first + across * aside)
                seen[sample] = ground[sample] + lift >= line[across]
    else:
        for across in range(last + 1):
            skipped = max(across - near, 0)
            first, line = start + across * aside + skipped * ahead, needed[skipped:, across]
            for step in range(lines - skipped):
                sample = np.uint64(first + step * ahead)
                seen[sample] = ground[sample] + lift >= line[step]
