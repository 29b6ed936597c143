"""The commands that write a map to files."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from playground.cli.options import Overwrite, Switch, check_free, with_recipe
from playground.core.checks import refusal
from playground.core.files import write_atomically
from playground.core.images import encode_png
from playground.exporters import exporting
from playground.exporters.exporting import TARGETS
from playground.recipe.io.reading import read_value
from playground.recipe.model import Recipe
from playground.render.overlays import OVERLAYS
from playground.render.styles import STYLES
from playground.render.sun import AFTERNOON
from playground.world import World


@with_recipe
def export(
    recipe: Recipe,
    *,
    target: Annotated[str, Parameter(help=f"What to write it for: {', '.join(TARGETS)}.")],
    out: Path,
    chunks: str = "1",
    separate_objects: Switch = False,
    overwrite: Switch = False,
) -> None:
    """
    Parameters
    ----------
    out
        The folder to write into.
    chunks
        Cut the ground into so many each way, or across and down as in 4x2.
    separate_objects
        Give each object its own node in a level, or its own object in Tiled, to swap in art.
    overwrite
        Replace files that are already there, and remove the rest of an earlier export.
    """
    across, _, down = chunks.partition("x")
    counts = read_value(across), read_value(down or across)
    world = World(recipe)
    paths = exporting.export(
        world, target, out, chunks=counts, separate_objects=separate_objects, overwrite=overwrite
    )
    for note in world.notes:
        print(note, file=sys.stderr)
    print(f"Wrote {len(paths)} files to {out}. README.txt has the steps.")


@with_recipe
def picture(
    recipe: Recipe,
    *,
    out: Path,
    size: int = 2048,
    view: Annotated[str, Parameter(help=f"How to colour it: {', '.join(STYLES)}.")] = "ground",
    overlay: Annotated[str | None, Parameter(help=f"An analysis: {', '.join(OVERLAYS)}.")] = None,
    box: tuple[float, float, float, float] | None = None,
    hour: float = AFTERNOON,
    names: bool = True,
    legend: bool = True,
    scale: bool = True,
    grid: Switch = False,
    overwrite: Overwrite = False,
) -> None:
    """
    Parameters
    ----------
    out
        The file to write.
    size
        Pixels along its longer side, up to 8192.
    box
        A part of the map: its left, top, right and bottom in metres.
    hour
        The time of day, for the light.
    names
        Write the names of places on it.
    legend
        Say what its colours mean.
    scale
        Draw a scale bar.
    grid
        Outline the tiles.
    """
    if out.suffix.lower() != ".png":
        raise refusal("out", str(out), "a name that ends in .png")
    check_free(out, overwrite)
    world = World(recipe)
    pixels = world.picture(
        size,
        view,
        grid=grid,
        hour=hour,
        overlay=overlay,
        # Sight needs an observer.
        points=world.starts[:1] if overlay == "sight" else (),
        box=box or (0, 0, *recipe.extent),
        names=names,
        legend=legend,
        scale=scale,
    )
    write_atomically(out, encode_png(pixels))
    print(f"Wrote {out}, {pixels.shape[1]} × {pixels.shape[0]}.")
