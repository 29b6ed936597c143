"""Readies the server's process, and loads or compiles the kernels while the browser starts."""

import threading
from contextlib import suppress
from subprocess import Popen

from playground.app.rehearsals import FIRST, LATER, start_helpers
from playground.core.threads import CORES
from playground.recipe.model import Recipe
from playground.render.preview import preview
from playground.world import World


def warm_up(recipe: Recipe) -> None:
    """It returns at once."""
    helpers = start_helpers(FIRST, CORES - 1, when_idle=False)
    threading.Thread(target=_warm, args=(World(recipe), helpers), daemon=True).start()


def _warm(world: World, helpers: list[Popen[bytes]]) -> None:
    # The thread pool refuses work once the command is ending, as it does if its port is in use.
    with suppress(RuntimeError):
        if helpers:
            preview(world.pipeline.context)
        # A helper is busy with the picture's kernels until about when these are done.
        world.heights, world.dungeons  # noqa: B018
        world.picture(8)
        _wait_for(helpers)
        _wait_for(start_helpers(LATER, 1, when_idle=True))


def _wait_for(helpers: list[Popen[bytes]]) -> None:
    for helper in helpers:
        with helper:
            helper.wait()
