"""Loading the kernels while the browser starts, or on the very first run compiling them."""

import gc
import multiprocessing
import signal
import threading

from playground.core.compiling import compiled
from playground.dungeon.generation import generate_dungeon
from playground.poisson.sampling import poisson_disk
from playground.recipe.model import Recipe
from playground.render.glimpse import glimpse
from playground.world import World


def warm_up(recipe: Recipe) -> None:
    """It returns at once."""
    threading.Thread(target=_draw, args=(World(recipe),), daemon=True).start()


def _draw(world: World) -> None:
    glimpse(world)
    if compiled.is_busy:
        # Numba compiles one kernel at a time, but processes share its cache on disk.
        multiprocessing.get_context("spawn").Process(target=_compile_largest, daemon=True).start()
    world.picture(8)
    # The libraries' objects last for good, and each full collection would stall a page for them.
    gc.freeze()


def _compile_largest() -> None:
    # Ctrl+C is for the server, which ends this process as it goes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    poisson_disk(4, 4, 1, mask=[[0.5, 1]])
    generate_dungeon(3)
