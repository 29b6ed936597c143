"""Sight over a world's working grid, with what stands on it."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Field, Floats, Mask, Points
from playground.core.resampling import bilinear
from playground.core.shapes import lengths, perpendicular
from playground.generators.scatter.forest import Trees
from playground.generators.scatter.plots import Town
from playground.generators.scatter.ruins import SUNK, Rings
from playground.generators.scatter.surroundings import PropLayer
from playground.generators.terrain.ground import Ground
from playground.generators.terrain.smoothing import add_seam, drop_seam
from playground.play.tactics.viewshed import viewshed
from playground.recipe.sections.play import Sight

# Points along each stretch between two towers.
_ALONG_A_WALL = 24


@dataclass(frozen=True, eq=False)
class SightLine:
    """Samples along the way from an eye to a target. All is in metres."""

    points: Points
    """On a wrapped map x runs on past the edge where the line crosses the join."""
    distances: Floats
    ground: Floats
    tops: Floats
    """The ground with whatever blocks the view on it."""
    line: Floats
    """The height of the line of sight."""
    cut: int | None
    """The first sample that rises above the line, or None if the view is clear."""


@dataclass(frozen=True, eq=False)
class Skyline:
    """The top of the land or water, and the height of what blocks the view on it, in metres."""

    ground: Ground
    surface: Field
    obstacles: Field
    rules: Sight

    def seen_from(self, x: float, y: float) -> Mask:
        """For each sample of the working grid. On a wrapped map sight crosses the join."""
        rules, spacing, wrap = self.rules, self.ground.spacing, self.ground.wrap
        # The observer is rolled to the middle, so that each place is seen the short way round.
        shift = (self.surface.shape[1] - 1) // 2 - round(x / spacing) if wrap else 0
        surface, obstacles = (
            add_seam(np.roll(drop_seam(field, wrap), shift, axis=1), wrap)
            for field in (self.surface, self.obstacles)
        )
        observer, eye, target = (x + shift * spacing, y), rules.eye_height, rules.target_height
        seen = viewshed(surface, observer, spacing, eye, target, rules.range, obstacles)
        return add_seam(np.roll(drop_seam(seen, wrap), -shift, axis=1), wrap)

    def line(self, start: Points, end: Points) -> SightLine:
        offset, spacing = self.ground.offsets(start, end), self.ground.spacing
        length = float(lengths(offset))
        along = np.linspace(0, 1, int(2 * length / spacing) + 2)
        points = start + along[:, None] * offset
        at = self.ground.on_map(points) / spacing
        ground, standing = bilinear(self.surface, at), bilinear(self.obstacles, at)
        # What stands right by the eye or the target does not hide the one from the other.
        standing[np.minimum(along, 1 - along) * length < spacing] = 0
        eye, target = ground[0] + self.rules.eye_height, ground[-1] + self.rules.target_height
        line = eye + along * (target - eye)
        above = np.flatnonzero(ground + standing > line + 1e-4)
        cut = int(above[0]) if len(above) else None
        return SightLine(points, along * length, ground, ground + standing, line, cut)


def obstacle_heights(
    ground: Ground,
    trees: Trees,
    towns: tuple[Town, ...],
    rings: Rings,
    props: list[PropLayer],
    rules: Sight,
) -> Field:
    """The height of what blocks the view, on the sample nearest to it. All of `props` block."""
    things: list[tuple[Points, Floats | float]] = [(each.points, each.heights) for each in props]
    if rules.trees:
        things.append((trees.points, trees.heights))
    if rules.houses:
        things += [(town.houses, town.house_heights) for town in towns]
        for town in (town for town in towns if len(town.wall)):
            along = np.linspace(town.wall[:, 0, :2], town.wall[:, 1, :2], _ALONG_A_WALL)
            things.append((along.reshape(-1, 2), town.wall_height))
    if rules.ruins:
        aside, top = perpendicular(rings.directions) * rings.radius, (2 - SUNK) * rings.radius
        things += [(rings.points + side * aside, 0.8 * top) for side in (-0.95, -0.75, 0.75, 0.95)]
    obstacles = np.zeros_like(ground.heights)
    for points, heights in things:
        x, y = (points.clip(0, ground.extent) / ground.spacing).round().astype(np.intp).T
        np.maximum.at(obstacles, (y, x), np.float32(heights))
    if ground.wrap:
        obstacles[:, 0] = obstacles[:, -1] = obstacles[:, [0, -1]].max(axis=1)
    return obstacles
