"""Prepares a map for matches: its posts, the travel times to each, heights and cover."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Field, Indices, Mask, read_only
from playground.core.compiling import kernel
from playground.core.lazy import cached_property
from playground.core.text import tr
from playground.core.threads import in_parallel
from playground.generators.symmetric_grids import snapped
from playground.generators.terrain.ground import at_cells, greatest_corner
from playground.play.battle.state import FAR, NOBODY, PACE, BattleGrid
from playground.play.tactics.blocks import Blocks
from playground.play.tactics.movement import Movement
from playground.recipe.model import Recipe

MAX_WAYS = 2**27
"""The limit on cells × posts, each pair of which takes four bytes."""
_CENTIMETRES = 100


class BattleTerrain(NamedTuple):
    """What matches need to know of each cell."""

    costs: Field
    """As `Movement` has them."""
    step: float
    """The seconds that it takes to cross a cell at the highest speed."""
    spacing: float
    wrap: bool
    heights: Field
    """In metres, of the land or the water on it."""
    tops: Field
    """The same, with whatever blocks the view."""
    cover: Field
    """From 0 in the open to 1 in dense woods or a town. It is −1 on a crossing."""
    resources: Indices
    """The value of those that are gathered there."""


@dataclass(frozen=True, eq=False)
class Battlefield:
    grid: BattleGrid
    spacing: float
    step: float
    blocks: Blocks
    players: Indices
    """Each side's player. Sides are ordered by position, so a player's number changes nothing."""
    flag_posts: Indices


def why_unplayable(cells: int, starts: int, flags: int) -> str:
    if starts < 2:
        return tr("A match needs two starts, but this map has room for {count}.", count=starts)
    if cells * (starts + flags) <= MAX_WAYS:
        return ""
    return tr(
        "A match on this map can have {limit:,} starts and flags, but it has {count:,}. Lower "
        "supply.flags, or use fewer tiles.",
        limit=MAX_WAYS // cells,
        count=starts + flags,
    )


def survey(
    movement: Movement,
    surface: Field,
    obstacles: Field | None,
    cover: Field,
    crossings: Mask,
    resources: Indices,
) -> BattleTerrain:
    """`surface` and `obstacles` are in metres, at the cells' corners."""
    ground, heights = movement.ground, at_cells(surface)
    tops = heights if obstacles is None else heights + greatest_corner(obstacles)
    cover = np.where(crossings, -1, cover)
    heights, tops, cover = (snapped(each, ground.symmetry) for each in (heights, tops, cover))
    return BattleTerrain(
        movement.costs, movement.step, ground.spacing, ground.wrap, heights, tops, cover, resources
    )


@dataclass(frozen=True, eq=False)
class BattlefieldBuilder:
    """Makes a battlefield for any starts. It keeps the travel times, so that many can be tried."""

    terrain: BattleTerrain
    flags: Indices
    """Their cells."""
    recipe: Recipe
    steps_from: Callable[[int], np.ndarray]
    """The time from one cell to every cell, in the terrain's steps."""
    copies: int = 1
    """Each so many starts or flags in a row share their worth, as twins whose cells differ must."""
    _times: dict[int, Indices] = field(default_factory=dict)

    def with_starts(self, starts: Indices, teams: Indices) -> Battlefield:
        terrain, rules, width = self.terrain, self.recipe.skirmish, self.terrain.costs.shape[1]
        cells, counts = np.unique(np.concatenate([starts, self.flags]), return_counts=True)
        times = read_only(self._times_to(cells.tolist()))
        posts = read_only(np.column_stack(np.divmod(cells, width)[::-1]).astype(np.int32))
        worth = rules.flag_points * counts + rules.resource_points * self._resources_by_post(times)
        twins = np.searchsorted(cells, np.concatenate([starts, self.flags])).reshape(
            -1, self.copies
        )
        worth[twins] = worth[twins].mean(axis=1, keepdims=True).round()
        post_at = np.full(terrain.costs.shape, NOBODY, np.int16)
        _mark_posts(times, posts, self._post_radius / terrain.spacing, terrain.wrap, post_at)
        players = np.argsort(starts, kind="stable").astype(np.int32)
        grid = BattleGrid(
            **self._fixed,
            times=times,
            post_at=read_only(post_at),
            posts=posts,
            worth=read_only(worth.astype(np.int64)),
            priorities=read_only((1 + 999 * worth // max(worth.max(), 1)).astype(np.int32)),
            starts=read_only(np.searchsorted(cells, starts[players]).astype(np.int32)),
            teams=read_only(np.append(teams[players], NOBODY).astype(np.int32)),
            wrap=terrain.wrap,
        )
        flag_posts = np.searchsorted(cells, self.flags).astype(np.int32)
        return Battlefield(grid, terrain.spacing, terrain.step, self._blocks, players, flag_posts)

    def _times_to(self, cells: list[int]) -> Indices:
        def find(cell: int) -> Indices:
            steps = self.steps_from(cell)
            return np.asarray(np.minimum(steps * PACE + 0.5, FAR), np.int32)

        new = [cell for cell in cells if cell not in self._times]
        self._times.update(zip(new, in_parallel(find, new), strict=True))
        return np.array([self._times[cell] for cell in cells])

    @cached_property
    def _blocks(self) -> Blocks:
        return Blocks.over(self.terrain.costs.shape, self.recipe.supply.cells)

    @cached_property
    def _fixed(self) -> dict[str, np.ndarray]:
        terrain = self.terrain
        arrays = {
            "costs": np.nan_to_num(terrain.costs * PACE + 0.5, posinf=0).astype(np.int32),
            "heights": (terrain.heights * _CENTIMETRES).astype(np.int32),
            "tops": (terrain.tops * _CENTIMETRES).astype(np.int32),
            "cover": (100 * terrain.cover).astype(np.int8),
            "block_columns": _numbered(self._blocks.columns),
            "block_rows": _numbered(self._blocks.rows),
        }
        return {name: read_only(each) for name, each in arrays.items()}

    @cached_property
    def _resource_cells(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.terrain.resources)

    def _resources_by_post(self, times: Indices) -> NDArray[np.int64]:
        """Each goes with its nearest post, if that is within half a day."""
        terrain, cells = self.terrain, self._resource_cells
        to_posts = times.reshape(len(times), -1)[:, cells]
        is_served = to_posts.min(axis=0) <= self.recipe.supply.day_length / 2 / terrain.step * PACE
        values = terrain.resources.take(cells) * is_served
        return np.bincount(to_posts.argmin(axis=0), values, len(times)).astype(np.int64)

    @property
    def _post_radius(self) -> float:
        radius, blocks = self.recipe.supply.radius, self._blocks
        if self.recipe.skirmish.supply != "cells":
            return radius
        # From there a unit is sure to be next to the post's own cell.
        narrowest = min(np.diff(blocks.columns).min(), np.diff(blocks.rows).min())
        return min(radius, float(narrowest * self.terrain.spacing))


def _numbered(edges: np.ndarray) -> Indices:
    return np.arange(len(edges) - 1, dtype=np.int32).repeat(np.diff(edges))


@kernel
def _mark_posts(
    times: Indices, posts: Indices, radius: float, wrap: bool, post_at: NDArray[np.int16]
) -> None:
    """Give each cell its nearest post by travel time, if that is within the radius."""
    rows, columns = post_at.shape
    reach = int(min(radius, rows + columns))
    for post in range(len(posts)):
        x, y = posts[post, 0], posts[post, 1]
        west = min(reach, columns // 2 if wrap else x)
        east = min(reach, columns - 1 - x * (not wrap))
        for row in range(max(y - reach, 0), min(y + reach + 1, rows)):
            for across in range(-west, east + 1):
                column = (x + across) % columns
                own = times[post, row, column]
                is_its = own < FAR and across * across + (row - y) ** 2 <= radius * radius
                other = 0
                while is_its and other < len(posts):
                    is_its = own + (other < post) <= times[other, row, column]
                    other += 1
                if is_its:
                    post_at[row, column] = post
