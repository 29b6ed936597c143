"""Serving the app and exporting a map."""

import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter
from cyclopts.validators import Number

from playground.cli import exploring
from playground.cli.options import Switch, find_recipe, progress_bar, with_recipe
from playground.engines import exporting
from playground.engines.exporting import TARGETS
from playground.recipe.model import Recipe
from playground.recipe.reading import read_value
from playground.world import World

commands = App(name="playground", version=lambda: version("procgen-playground"))


@commands.default
def run(
    recipe: str = "default",
    /,
    *,
    port: Annotated[int | None, Parameter(validator=Number(gte=1, lte=65535))] = None,
    address: str = "127.0.0.1",
    browser: bool = True,
) -> None:
    """Shape a procedural game map in the browser.

    Parameters
    ----------
    recipe
        A JSON recipe, or the name of a preset.
    port
        The port to listen on. Without it, the first free one from 5006.
    address
        The address to listen on. 0.0.0.0 lets in anyone on your network, with no password.
    browser
        Open the app in the default browser.
    """
    start = find_recipe(recipe)
    # Imported late, so that --help and a bad recipe are answered at once.
    from playground.app.warming import warm_up

    warm_up(start)
    from playground.app.server import serve

    serve(start, address, port, browser)


@commands.command
@with_recipe
def export(
    recipe: Recipe,
    *,
    target: Annotated[str, Parameter(help=f"What to write it for: {', '.join(TARGETS)}.")],
    out: Path,
    chunks: str = "1",
    overwrite: Switch = False,
) -> None:
    """Write a map for a game engine.

    Parameters
    ----------
    recipe
        A JSON recipe, or the name of a preset.
    out
        The folder to write into.
    chunks
        Cut the ground into so many each way, or across and down as in 4x2.
    overwrite
        Replace files that are already there, and remove the rest of an earlier export.
    """
    across, _, down = chunks.partition("x")
    counts = read_value(across), read_value(down or across)
    with progress_bar("file") as show:
        world = World(recipe)
        paths = exporting.export(
            world, target, out, chunks=counts, overwrite=overwrite, progress=show
        )
    for note in world.notes:
        print(note, file=sys.stderr)
    print(f"Wrote {len(paths)} files to {out}. README.txt says what to enter.")


for command in (
    exploring.measure,
    exploring.sweep,
    exploring.search,
    exploring.tune,
    exploring.gallery,
    exploring.chart,
):
    commands.command(command)
commands.command(exploring.rank_sliders, name="sensitivity")


def main() -> None:
    try:
        commands()
    except (ValueError, OSError) as error:
        sys.exit(f"playground: {error}")
