"""Exports many seeds of one recipe, each to its own folder, with a contact sheet and a table."""

from collections.abc import Callable, Iterable
from pathlib import Path

from playground.core import checks
from playground.core.files import write_atomically
from playground.explore.cases import Cases
from playground.explore.galleries import MAX_THUMBNAILS, contact_sheet
from playground.explore.metrics import choose
from playground.explore.running import Rows, run
from playground.explore.tables import csv_header, csv_lines
from playground.recipe.model import Recipe
from playground.recipe.sections.arena import has_arena
from playground.world import World

SHEET, TABLE = "maps.png", "maps.csv"
_COLUMNS, _THUMBNAIL = 5, 320


def pool_of(recipe: Recipe, seeds: Iterable[int]) -> Cases:
    cases = Cases.of(recipe, seeds)
    if len(cases) > MAX_THUMBNAILS or len(set(cases.seeds.tolist())) < len(cases):
        raise checks.refusal("seeds", seeds, f"at most {MAX_THUMBNAILS} seeds, all different")
    return cases


def names_in(pool: Cases) -> list[str]:
    return [*(f"seed-{seed}" for seed in pool.seeds.tolist()), SHEET, TABLE]


def export_pool(
    pool: Cases, folder: Path, export: Callable[[World, Path], list[Path]]
) -> list[Path]:
    recipe, paths = pool.recipe, []
    maps = [pool.changes(number) for number in range(len(pool))]
    for changes, name in zip(maps, names_in(pool), strict=False):
        paths += export(World(recipe.with_changes(changes)), folder / name)
    metrics = choose(["arena", "playtest"] if has_arena(recipe) else ["terrain", "players"], recipe)
    rows = Rows.joined(list(run(pool, metrics)))
    write_atomically(folder / TABLE, csv_header(pool, metrics) + csv_lines(pool, metrics, rows))
    contact_sheet(recipe, maps, "map", _COLUMNS, _THUMBNAIL).save(folder / SHEET)
    return [*paths, folder / SHEET, folder / TABLE]
