"""The commands that measure, sweep, search and tune."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from playground.cli.cluster import executor_at
from playground.cli.journal import journal
from playground.cli.options import Overwrite, Several, Switch, check_free, with_recipe
from playground.cli.seeds import read_seed, read_seeds
from playground.core.files import write_atomically
from playground.core.progress import Wait
from playground.explore import galleries, metrics, sensitivity
from playground.explore.cases import Cases, read_values
from playground.explore.catalogue import METRICS
from playground.explore.reading import read_sweep
from playground.explore.running import run
from playground.explore.searching import Search
from playground.explore.tables import csv_header, csv_lines
from playground.explore.tuning import Tuning
from playground.recipe.model import Recipe
from playground.world import World

Resume = Annotated[Switch, Parameter(help="Carry on a run that was interrupted.")]
Scheduler = Annotated[str | None, Parameter(help="The address of a Dask cluster to run on.")]


@with_recipe
def measure(recipe: Recipe, *, metric: Several = None) -> None:
    """
    Parameters
    ----------
    metric
        Metrics, or groups such as dungeon. Without any, all.
    """
    for name, value in metrics.measure(World(recipe), metric).items():
        each = METRICS[name]
        print(f"{name:<24}{galleries.format_value(value):>8} {each.unit:<11}{each.description}")


@with_recipe
def sweep(
    recipe: Recipe,
    *,
    seeds: str = "100",
    axis: Several = None,
    metric: Several = None,
    out: Path | None = None,
    resume: Resume = False,
    overwrite: Overwrite = False,
    scheduler: Scheduler = None,
) -> None:
    """
    Parameters
    ----------
    seeds
        How many from 0; or a first and a stop, as in 500:600; or a list, as in 3,7,dragon; or
        a file with such a list, or with a column named seed.
    axis
        A field and the values to try, as in dungeon.rooms=8,12.
    metric
        Metrics, or groups such as dungeon. Without any, all.
    out
        The file to write. Without it, the rows are printed.
    """
    numbers = read_seeds(seeds)
    cases, chosen = Cases.of(recipe, numbers, _axes(axis)), metrics.choose(metric, recipe)
    header = csv_header(cases, chosen)
    job = recipe.to_json(), numbers, cases.variations, header
    with executor_at(scheduler) as executor, journal(out, header, job, resume, overwrite) as log:
        done, failed = log.state.get("done", 0), log.state.get("failed", 0)
        with (
            Wait("Measuring", "maps") as show,
            closing(run(cases, chosen, executor, done)) as batches,
        ):
            for rows in batches:
                done, failed = done + len(rows.numbers), failed + len(rows.errors)
                log.add(csv_lines(cases, chosen, rows), {"done": done, "failed": failed})
                show(done, len(cases))
    if failed == done:
        raise ValueError(f"All {done:,} maps failed, and their rows say why.")
    failures = f"; {failed:,} failed, and their rows say why" if failed else ""
    print(f"Measured {done:,} maps{failures}.", file=sys.stderr)


@with_recipe
def search(
    recipe: Recipe,
    *,
    rule: Several = None,
    count: int = 5,
    budget: int | None = None,
    first_seed: str = "0",
    unlike: float = 0,
    out: Path | None = None,
    resume: Resume = False,
    overwrite: Overwrite = False,
    scheduler: Scheduler = None,
) -> None:
    """
    Parameters
    ----------
    rule
        A rule in quotes, such as "dungeon.boss_distance >= 7".
    count
        How many seeds to find.
    budget
        The most seeds to try: 1,000, or a million if the rules are all on the dungeon.
    first_seed
        Where to start.
    unlike
        The least share of its plan in which each match differs from the others, such as 0.5.
    out
        The CSV file for the matches. Without it, they are printed.
    """
    first = read_seed(first_seed, "--first-seed")
    searcher = Search(recipe, rule or [], count, budget, first, unlike=unlike)
    header = csv_header(searcher.cases, searcher.metrics)
    job = recipe.to_json(), searcher.rules, count, budget, first, unlike
    with executor_at(scheduler) as executor, journal(out, header, job, resume, overwrite) as log:
        if log.state:
            searcher.restore(log.state)
        with Wait("Searching", "seeds") as show, closing(searcher.run(executor)) as batches:
            for matches in batches:
                log.add(csv_lines(searcher.cases, searcher.metrics, matches), searcher.state())
                show(searcher.tried, len(searcher.cases))
    print(searcher.summary(), file=sys.stderr)
    if searcher.found < searcher.count:
        near = header + csv_lines(searcher.cases, searcher.metrics, searcher.near_misses)
        print(f"The nearest misses:\n{near.decode()}", end="", file=sys.stderr)
    if not searcher.found:
        sys.exit(1)


@with_recipe
def tune(
    recipe: Recipe,
    *,
    rule: Several = None,
    vary: Several = None,
    seeds: str | None = None,
    share: float = 0.8,
    budget: int | None = None,
    out: Path | None = None,
    overwrite: Overwrite = False,
    scheduler: Scheduler = None,
) -> None:
    """
    Parameters
    ----------
    rule
        A rule in quotes, such as "30% <= terrain.water_share <= 35%".
    vary
        Sliders or sections, such as water.sea_level. Without any, those of the first screen.
    seeds
        As for sweep. Without it, the recipe's own.
    share
        The share of those seeds that must meet the rules.
    budget
        The most maps to try. Without it, 1,000 for each seed.
    out
        The file for the tuned recipe. Without it, that is printed.
    """
    tuning = Tuning(recipe, rule or [], vary, read_seeds(seeds), share, budget)
    if out:
        check_free(out, overwrite)
    with executor_at(scheduler) as executor, Wait("Tuning", "maps") as show:
        for _ in tuning.run(executor):
            show(tuning.tried, tuning.budget)
    if out:
        tuning.recipe.save(out)
    else:
        print(tuning.recipe.to_json(), end="")
    print(tuning.summary(), file=sys.stderr)
    if not tuning.holds:
        sys.exit(1)


@with_recipe
def rank_sliders(
    recipe: Recipe, *, metric: str, seeds: str | None = None, scheduler: Scheduler = None
) -> None:
    """
    Parameters
    ----------
    metric
        The metric.
    seeds
        As for sweep. Without it 6, or 2,000 for a dungeon's metric.
    """
    with executor_at(scheduler) as executor:
        table = sensitivity.sensitivity(recipe, metric, read_seeds(seeds), executor)
    print(table.to_string(index=False, float_format="{:.3g}".format))


@with_recipe
def gallery(
    recipe: Recipe,
    *,
    out: Path,
    seeds: str | None = None,
    axis: Several = None,
    subject: galleries.Subject = "map",
    overwrite: Overwrite = False,
) -> None:
    """
    Parameters
    ----------
    out
        The file to write.
    seeds
        As for sweep. Without it 24, or with an axis the recipe's own.
    axis
        A field and the values to try, as in terrain.roughness=0.4,0.5,0.6.
    subject
        What to draw of each.
    """
    check_free(out, overwrite)
    galleries.gallery(recipe, read_seeds(seeds), _axes(axis), subject).save(out)


def chart(
    table: Path,
    other: Path | None = None,
    /,
    *,
    out: Path,
    x: str | None = None,
    y: str | None = None,
    overwrite: Overwrite = False,
) -> None:
    """
    Parameters
    ----------
    table
        The CSV.
    other
        A second one to lay over it.
    out
        The file to write.
    x
        A metric. Without it, the table's first.
    y
        Another.
    """
    check_free(out, overwrite)
    # Imported late, since no other command needs it.
    from playground.app.charts import Charts

    tables = [read_sweep(path) for path in (table, other) if path]
    write_atomically(out, Charts(*tables, x=x, y=y).as_page())


def _axes(texts: list[str] | None) -> dict[str, list[object]]:
    pairs = (text.partition("=") for text in texts or ())
    return {path.strip(): read_values(values) for path, _, values in pairs}
