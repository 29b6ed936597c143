"""Loads or compiles the kernels, and makes the first map, while the browser starts."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from subprocess import Popen

from playground.app.rehearsals import FIRST, LATER, start_helpers
from playground.core.threads import CORES
from playground.recipe.model import Recipe
from playground.render.preview import preview
from playground.world import World

# An idle helper is slow, so it must not take a kernel that the first frame is about to need.
_FIRST_FRAME_SECONDS = 3


def warm_up(recipe: Recipe) -> Callable[[], None]:
    """Gives a function to call once the server has time to spare. A first run does not wait."""
    helpers, is_free = start_helpers(FIRST, CORES - 1, when_idle=False), threading.Event()
    threading.Thread(target=_warm, args=(World(recipe), helpers, is_free), daemon=True).start()
    return is_free.set


def _warm(world: World, helpers: list[Popen[bytes]], is_free: threading.Event) -> None:
    # The thread pool refuses work once the command is ending, as it does if its port is in use.
    with suppress(RuntimeError):
        if helpers:
            preview(world.pipeline.context)
        else:
            is_free.wait()
        # A helper is busy with the picture's kernels until about when these are done.
        world.heights, world.dungeons  # noqa: B018
        world.picture(8)
        _wait_for(helpers)
        time.sleep(_FIRST_FRAME_SECONDS)
        _wait_for(start_helpers(LATER, 1, when_idle=True))


def _wait_for(helpers: list[Popen[bytes]]) -> None:
    for helper in helpers:
        with helper:
            helper.wait()
