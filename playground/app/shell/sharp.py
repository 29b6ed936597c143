"""The frame between a draft and the finished one: every pixel, while the gullies are being cut."""

import threading
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace

from playground.app.state.frame import Frame
from playground.core.threads import limit_threads, thread_count
from playground.generators.terrain.noise import WORKING_SIZE
from playground.recipe.model import Recipe

# Gullies that come this soon were in the cache, as after an undo.
_CACHED_SECONDS = 0.004
_FEW_TILES, _FEW_SAMPLES = 2**10, 2**21


def is_small(recipe: Recipe) -> bool:
    """Whether its sharp frame takes only as long as a few drafts."""
    tiles = recipe.layout.rows * recipe.layout.columns
    return tiles <= _FEW_TILES and tiles * recipe.terrain.tile_size**2 <= _FEW_SAMPLES


def before_gullies(frame: Frame) -> Frame | None:
    """Start any new gullies on a thread, and give the frame without them, if that is of use.

    It has a recipe of its own, so the finished frame sends only the layers that they change.
    """
    recipe, view_state = frame.recipe, frame.view_state
    has_gullies = recipe.erosion.share("gullies") and recipe.terrain.tile_size > WORKING_SIZE
    # A 3D frame can take longer to draw than they do to cut, and a comparison lists the recipe.
    is_wanted = not (view_state.in_3d or view_state.pinned)
    if not (has_gullies and is_wanted and frame.awaits_gullies):
        return None
    cutting = threading.Thread(
        target=copy_context().run, args=(_cut, frame), name="playground-gullies", daemon=True
    )
    cutting.start()
    cutting.join(_CACHED_SECONDS)
    if not cutting.is_alive():
        return None
    return replace(frame, recipe=recipe.with_changes({"erosion.gullies": 0}), is_passing=True)


def _cut(frame: Frame) -> None:
    # A small map's are cut in about the time of the sharp frame, so they leave it a core.
    threads = max(thread_count() - is_small(frame.recipe), 1)
    # They may be cancelled with the frame. If they fail, the finished frame will say why.
    with limit_threads(threads), suppress(BaseException):
        frame.world.heights  # noqa: B018
