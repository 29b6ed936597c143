"""The command that saves a map as a picture."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from playground.cli.options import Overwrite, Switch, check_free, with_recipe
from playground.core.checks import refusal
from playground.core.files import write_atomically
from playground.core.images import encode_png
from playground.endless import Endless
from playground.recipe.model import Recipe
from playground.render.overlays import OVERLAYS
from playground.render.styles import STYLES
from playground.render.sun import AFTERNOON
from playground.world import World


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
    if not recipe.is_endless:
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
    elif view != "ground" or overlay or grid:
        raise ValueError("Endless land has only the view ground, with no overlay and no grid.")
    else:
        pixels = Endless(recipe).picture(size, box=box, hour=hour)
    write_atomically(out, encode_png(pixels))
    print(f"Wrote {out}, {pixels.shape[1]} × {pixels.shape[0]}.")
