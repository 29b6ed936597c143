"""Giant broken rings, standing along a Bézier curve."""

from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Floats, Mask, Points
from playground.core.random import Key, Stream, derive, uniform_grid
from playground.core.shapes import arc_lengths, as_strokes, lengths, on_circle, perpendicular
from playground.generators.symmetric_grids import in_every_copy
from playground.generators.terrain.ground import Ground
from playground.recipe.sections.settlements import Ruins

STONES = 28
# In radii: how thick a ring is, and how deep its foot is sunk in the ground.
THICKNESS, SUNK = 0.22, 0.3
_CANDIDATES = 200


@dataclass(frozen=True, eq=False)
class Rings:
    curve: Points
    """The four control points."""
    points: Points
    directions: Points
    """The curve's unit tangent at each ring, which is the ring's axis."""
    radius: float
    standing: Mask
    """Shape (rings, stones): which stones remain, counted round from the foot."""

    @property
    def footprints(self) -> Floats:
        """A stroke on the ground under each ring."""
        aside = perpendicular(self.directions) * self.radius
        ends = np.stack([self.points - aside, self.points + aside], axis=1)
        return as_strokes(ends, THICKNESS * self.radius)


def bezier(controls: Points, at: Floats) -> Points:
    """The cubic curve at these parameters. `controls` may be a stack of curves."""
    rest = 1 - at
    weights = rest * rest * rest, 3 * rest * rest * at, 3 * rest * at * at, at * at * at
    return np.asarray(
        sum(weight[:, None] * controls[..., None, index, :] for index, weight in enumerate(weights))
    )


def place_rings(ground: Ground, settled: Mask, ruins: Ruins, seed: int) -> Rings:
    """Evenly spaced by length along the drawn curve, or along one found on open, dry ground."""
    key, radius = derive(seed, Stream.RUINS), ruins.size / 2
    symmetry, count = ground.symmetry, ground.symmetry.originals(ruins.count)
    drawn = np.array(ruins.curve) * ground.tile_width
    curve = drawn if ruins.curve else _find_curve(ground, settled, ruins, key)
    line = bezier(curve, np.linspace(0, 1, 2049))
    steps, travelled = np.diff(line, axis=0), arc_lengths(line)
    marks = np.linspace(0, travelled[-1], count) if count != 1 else travelled[-1:] / 2
    piece = np.searchsorted(travelled[1:-1], marks)
    tangents = steps[piece] + (1e-12, 0)
    directions = tangents / lengths(tangents)[:, None]
    points = line[piece] + directions * (marks - travelled[piece])[:, None]

    # Each ring has lost one run of stones, somewhere about its top.
    where, how_many = uniform_grid(derive(key, 1), count, 2).T[..., None]
    from_gap = abs((np.arange(STONES) + 0.5) / STONES - (0.36 + 0.28 * where))
    standing = from_gap >= ruins.decay * (0.08 + 0.3 * how_many + 0.12 * ruins.decay)
    directions = np.concatenate(symmetry.turned(directions))
    standing = np.concatenate([standing[:, :: -1 if each else 1] for each in symmetry.reflects])
    return Rings(curve, symmetry.repeated(points), directions, radius, standing)


def clear_of(cells: Mask, rings: Rings, ground: Ground) -> Rings:
    """The rings that stand on none of these cells, and whose twins do not either."""
    ends = rings.footprints[..., :2]
    under = np.linspace(
        ends[:, 0], ends[:, 1], int(min(4 * rings.radius / ground.spacing, 1000)) + 3
    )
    copies = ground.symmetry.copies
    is_blocked = cells[ground.cells_at(under)].any(axis=0).reshape(copies, -1).any(axis=0)
    is_clear = np.tile(~is_blocked, copies)
    arrays = ("points", "directions", "standing")
    return replace(rings, **{name: getattr(rings, name)[is_clear] for name in arrays})


def _find_curve(ground: Ground, settled: Mask, ruins: Ruins, key: Key) -> Points:
    """The first of some random curves that lies most on free, gentle ground."""
    extent = ground.symmetry.corner
    length = min(
        0.7 * ruins.size * max(ground.symmetry.originals(ruins.count), 2), 0.6 * extent.min()
    )
    draws = uniform_grid(derive(key, 0), _CANDIDATES, 5).astype(np.float64)
    along = on_circle(draws[:, 2])[:, None] * length
    bends = np.pad(0.7 * (draws[:, 3:] - 0.5), ((0, 0), (1, 1)))[..., None]
    middles = length / 2 + draws[:, None, :2] * (extent - length)
    curves = middles + np.linspace(-0.5, 0.5, 4)[:, None] * along + bends * perpendicular(along)
    aside = (
        np.array([-0.6, 0, 0.6])[:, None, None, None] * perpendicular(along) * (ruins.size / length)
    )
    spots = bezier(curves, np.linspace(0, 1, 24)) + aside
    cells, on_map = ground.cells_at(spots), ((spots > 0) & (spots < extent)).all(axis=-1)
    on_map &= ground.symmetry.depth(spots) > 0
    free = in_every_copy(ground.dry & ~settled, ground.symmetry)
    fitness = on_map * free[cells] * (3 + ground.no_steeper_than(22)[cells])
    return np.asarray(curves[fitness.sum(axis=(0, 2)).argmax()])
