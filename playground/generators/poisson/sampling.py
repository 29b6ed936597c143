"""The public Poisson-disk function, which checks its arguments and calls a sampler."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from playground.core import checks
from playground.core.arrays import Floats, Points
from playground.core.progress import announced
from playground.core.random import Stream, derive
from playground.core.text import tr
from playground.generators.poisson import bridson, maximal
from playground.generators.poisson.avoiding import avoiding
from playground.generators.poisson.grid import new_grid, placed_points


@announced("Scattering points")
def poisson_disk(
    width: float,
    height: float,
    radius: float,
    *,
    seed: checks.Seed = 0,
    mask: ArrayLike | None = None,
    method: Literal["maximal", "bridson"] = "maximal",
    wrap: bool = False,
    tries: int = 30,
    avoid: ArrayLike | None = None,
    clearance: ArrayLike | None = None,
) -> Points:
    """Random points (x, y) at least `radius` apart in a width × height area, in the order placed.

    `mask` is stretched over the area with row 0 at y = 0. Where it is 0 there are no points,
    and where it is 1 they are `radius` apart. A value between is their relative density: the
    spacing is radius / √value, up to 16 radii, and two points keep the smaller of theirs.

    `maximal` leaves no room for another point. `bridson` is the classic method, which gives
    each point `tries` candidates and leaves small gaps. Both put a point on every patch of the
    mask that has room for one. With `wrap`, spacing also holds across the east–west join.

    No point comes within `clearance` of any (x, y) in `avoid`. That is the radius, unless it is
    given as one distance or one for each.

    >>> poisson_disk(4, 1, 2, mask=[[0, 0, 0, 1]]).astype(int)
    array([[3, 0]])
    """
    width, height = checks.length("width", width), checks.length("height", height)
    radius = checks.length("radius", radius)
    key = derive(checks.as_seed(seed), Stream.POISSON)
    tries = checks.whole_number("tries", tries, 1, 1000)
    if method not in ("maximal", "bridson"):
        raise checks.refusal("method", method, "'maximal' or 'bridson'")
    if wrap and radius > width:
        raise checks.refusal(
            "radius", radius, tr("at most the width, {width:g}, to wrap", width=width)
        )
    densities = checks.mask("mask", [[1]] if mask is None else mask)
    avoided = checks.points("avoid", () if avoid is None else avoid)
    clearances = _clearances(radius if clearance is None else clearance, len(avoided))

    grid, cells, side = new_grid(width, height, radius, densities, bool(wrap))
    if len(avoided):
        # The slack is for rounding, as with the radius.
        grid = avoiding(grid, avoided / side, clearances / side * (1 + 1e-9))
    is_maximal = method == "maximal"
    disks = maximal.fill(grid, cells, key) if is_maximal else bridson.fill(grid, cells, key, tries)
    return placed_points(grid, disks, side)


def _clearances(given: ArrayLike, count: int) -> Floats:
    distances = np.asarray(given)
    is_numbers = distances.dtype.kind in "iuf" and distances.shape in ((), (count,))
    if not (is_numbers and ((distances >= 0) & (distances < np.inf)).all()):
        raise checks.refusal(
            "clearance", given, tr("a finite distance, or one for each point to avoid")
        )
    return np.broadcast_to(distances.astype(np.float64), count)
