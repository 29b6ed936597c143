"""Readies the server's process, and loads or compiles the kernels while the browser starts."""

import ctypes
import multiprocessing
import platform
import signal
import threading
from contextlib import suppress

from playground.core.compiling import compiled
from playground.generators.dungeon.generation import generate_dungeon
from playground.generators.poisson.sampling import poisson_disk
from playground.recipe.model import Recipe
from playground.render.preview import preview
from playground.world import World

_M_ARENA_MAX = -8


def warm_up(recipe: Recipe) -> None:
    """It returns at once."""
    _share_one_heap()
    threading.Thread(target=_draw, args=(World(recipe),), daemon=True).start()


def _draw(world: World) -> None:
    # The thread pool refuses work once the command is ending, as it does if its port is in use.
    with suppress(RuntimeError):
        preview(world.pipeline.context)
        if compiled.is_busy:
            # Numba compiles one kernel at a time, but processes share its cache on disk.
            spawning = multiprocessing.get_context("spawn")
            spawning.Process(target=_compile_largest, daemon=True).start()
        world.picture(8)


def _compile_largest() -> None:
    # Ctrl+C is for the server, which ends this process as it goes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    poisson_disk(4, 4, 1, mask=[[0.5, 1]])
    generate_dungeon(3, style="mixed").handout()


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own. The cache would fill each in turn."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
