"""The command that exports a map."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from playground.cli.cluster import executor_at
from playground.cli.options import Several, Switch, with_recipe
from playground.cli.seeds import read_seeds
from playground.core.checks import whole_number
from playground.core.progress import Wait
from playground.endless import Endless
from playground.explore.galleries import MAX_THUMBNAILS
from playground.explore.searching import Search
from playground.exporters import exporting
from playground.exporters.exporting import TARGETS
from playground.exporters.native.bundles import LAND_TARGETS
from playground.exporters.pools import SHEET, TABLE
from playground.recipe.io.reading import read_value
from playground.recipe.model import Recipe
from playground.world import World


@with_recipe
def export(
    recipe: Recipe,
    *,
    target: Annotated[
        str,
        Parameter(
            help=f"What to write it for: {', '.join(TARGETS)}. "
            "For endless land: native, html, zarr, geotiff, tiles."
        ),
    ],
    out: Path,
    seeds: str | None = None,
    pool: int | None = None,
    rule: Several = None,
    unlike: float = 0.5,
    chunks: str = "1",
    separate_objects: Switch = False,
    overwrite: Switch = False,
    box: tuple[float, float, float, float] | None = None,
    level: int = 0,
    resume: Switch = False,
    scheduler: str | None = None,
) -> None:
    """
    Parameters
    ----------
    out
        The folder to write into.
    seeds
        Export each of these, as for sweep, with a contact sheet and a table.
    pool
        The same, for so many seeds, from the recipe's on, that meet the rules and are unlike.
    rule
        For a pool: a rule in quotes, such as "playtest.balance >= 0.8".
    unlike
        For a pool: the least share of their plans in which two maps differ.
    chunks
        Cut the ground into so many each way, or across and down as in 4x2.
    separate_objects
        Give each object its own node in a level, or its own object in Tiled, to swap in art.
    overwrite
        Replace files that are already there, and remove the rest of an earlier export.
    box
        For endless land: the left, top, right and bottom in metres.
    level
        For endless land: each level has half as many samples each way as the last.
    resume
        For endless land: carry on an export that was stopped.
    scheduler
        For endless land: the address of a Dask scheduler, whose workers make it.
    """
    across, _, down = chunks.partition("x")
    counts = read_value(across), read_value(down or across)
    if (pool is not None and seeds is not None) or (rule and pool is None):
        raise ValueError("Give either --seeds, or --pool with any --rule.")
    world = Endless(recipe) if recipe.is_endless else World(recipe)
    chosen = read_seeds(seeds) if pool is None else _pool(recipe, rule, pool, unlike)
    with executor_at(scheduler) as executor:
        paths = exporting.export(
            world,
            target,
            out,
            seeds=chosen,
            chunks=counts,
            separate_objects=separate_objects,
            overwrite=overwrite,
            box=box,
            level=level,
            resume=resume,
            executor=executor,
        )
    if isinstance(world, Endless) and target not in LAND_TARGETS:
        print(f"Wrote {', '.join(path.name for path in paths)} to {out}.")
        return
    if chosen is not None:
        print(
            f"Wrote {len(chosen)} maps to {out}. {SHEET} shows them, and {TABLE} has their figures."
        )
        return
    for note in world.notes if isinstance(world, World) else ():
        print(note, file=sys.stderr)
    print(f"Wrote {len(paths)} files to {out}. README.txt has the steps.")


def _pool(recipe: Recipe, rules: list[str] | None, count: int, unlike: float) -> list[int]:
    count = whole_number("--pool", count, 1, MAX_THUMBNAILS)
    rules, seeds = rules or ["players.connected == 1"], []
    searcher = Search(recipe, rules, count, first_seed=recipe.seed, unlike=unlike)
    with Wait("Searching", "seeds") as show:
        for matches in searcher.run():
            seeds += searcher.cases.seeds[matches.numbers].tolist()
            show(searcher.found, count)
    print(searcher.summary(), file=sys.stderr)
    if not seeds:
        sys.exit(1)
    return seeds
