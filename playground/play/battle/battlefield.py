"""Prepares a map for matches: its posts, the travel times to each, heights and cover."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from playground.core.arrays import Field, Indices, Mask, Points, read_only
from playground.core.text import tr
from playground.core.threads import in_parallel
from playground.generators.pathfinding import CostGrid
from playground.generators.terrain.ground import Ground, at_cells, least_corner
from playground.play.battle.state import FAR, NOBODY, PACE, BattleGrid
from playground.play.tactics.blocks import Blocks
from playground.play.tactics.movement import Movement
from playground.play.tactics.sight import Skyline
from playground.recipe.model import Recipe

MAX_WAYS = 2**27
"""The limit on cells × posts, each pair of which takes four bytes."""
_CENTIMETRES = 100


class Contents(NamedTuple):
    """What is on the map."""

    starts: Points
    flags: Points
    resources: Indices
    """The value of the resources that are gathered from each cell."""
    cover: Field
    """From 0 in the open to 1 in dense woods or a town."""
    crossings: Mask


@dataclass(frozen=True, eq=False)
class Battlefield:
    grid: BattleGrid
    ground: Ground
    step: float
    """The seconds that it takes to cross a cell at the highest speed."""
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


def prepare(
    movement: Movement, skyline: Skyline, contents: Contents, recipe: Recipe
) -> Battlefield:
    ground, passable, shape = movement.ground, movement.passable, movement.costs.shape
    start_cells = ground.numbers_at(contents.starts)
    flag_cells = ground.numbers_at(contents.flags)
    cells, counts = np.unique(np.concatenate([start_cells, flag_cells]), return_counts=True)
    times = _times_to(movement, cells)
    nearest, shortest = _nearest(times)
    blocks = Blocks.over(shape, recipe.supply.cells)

    half_a_day = recipe.supply.day_length / 2 / movement.step * PACE
    resources_by_post = np.bincount(
        nearest.ravel(), (contents.resources * (shortest <= half_a_day)).ravel(), len(cells)
    )
    rules = recipe.skirmish
    worth = rules.flag_points * counts + rules.resource_points * resources_by_post.astype(np.int64)
    radius = _post_radius(recipe, blocks, ground)

    surface, copied = at_cells(skyline.surface), ground.symmetry.copied
    tops = surface - least_corner(-skyline.obstacles)
    cover = np.where(contents.crossings, -1, contents.cover)
    players = np.argsort(start_cells, kind="stable").astype(np.int32)
    arrays: dict[str, Any] = {
        "costs": np.where(passable, movement.costs * PACE + 0.5, 0).astype(np.int32),
        "times": times,
        "heights": copied(surface * _CENTIMETRES).astype(np.int32),
        "tops": copied(tops * _CENTIMETRES).astype(np.int32),
        "cover": copied(100 * cover).astype(np.int8),
        "post_at": _within_radius(ground, cells, np.where(shortest < FAR, nearest, NOBODY), radius),
        "posts": np.column_stack(np.divmod(cells, shape[1])[::-1]).astype(np.int32),
        "worth": worth.astype(np.int64),
        "priorities": (1 + 999 * worth // max(worth.max(), 1)).astype(np.int32),
        "starts": np.searchsorted(cells, start_cells[players]).astype(np.int32),
        "block_columns": _numbered(blocks.columns),
        "block_rows": _numbered(blocks.rows),
    }
    grid = BattleGrid(**{name: read_only(each) for name, each in arrays.items()}, wrap=ground.wrap)
    flag_posts = np.searchsorted(cells, flag_cells).astype(np.int32)
    return Battlefield(grid, ground, movement.step, blocks, players, flag_posts)


def _post_radius(recipe: Recipe, blocks: Blocks, ground: Ground) -> float:
    if recipe.skirmish.supply != "cells":
        return recipe.supply.radius
    # From there a unit is sure to be next to the post's own cell.
    narrowest = min(np.diff(blocks.columns).min(), np.diff(blocks.rows).min())
    return min(recipe.supply.radius, float(narrowest * ground.spacing))


def _numbered(edges: np.ndarray) -> Indices:
    return np.arange(len(edges) - 1, dtype=np.int32).repeat(np.diff(edges))


def _times_to(movement: Movement, cells: Indices) -> Indices:
    times = np.empty((len(cells), *movement.costs.shape), np.int32)

    grid = CostGrid(movement.costs, movement.ground.wrap)

    def time_post(post: int) -> None:
        times[post] = np.minimum(grid.paths_from(cells[post, None]).cost * PACE + 0.5, FAR)

    in_parallel(time_post, range(len(cells)))
    return times


def _nearest(times: Indices) -> tuple[np.ndarray, Indices]:
    """For each cell, the post that is quickest to reach and the time to it."""
    nearest, shortest = np.zeros(times.shape[1:], np.int16), times[0].copy()
    for post, own in enumerate(times):
        nearest[own < shortest] = post
        np.minimum(shortest, own, out=shortest)
    return nearest, shortest


def _within_radius(
    ground: Ground, cells: Indices, nearest: np.ndarray, radius: float
) -> np.ndarray:
    """Each cell's nearest post, if that is within the radius."""
    rows, columns = np.ogrid[: nearest.shape[0], : nearest.shape[1]]
    post_rows, post_columns = np.divmod(cells, nearest.shape[1])
    across = abs(columns - post_columns[nearest])
    if ground.wrap:
        across = np.minimum(across, nearest.shape[1] - across)
    is_near = across**2 + (rows - post_rows[nearest]) ** 2 <= (radius / ground.spacing) ** 2
    return np.where(is_near, nearest, NOBODY).astype(np.int16)
