"""The one entry point: from settings and a place to a finished chunk."""

from playground.core.arrays import Floats
from playground.core.compiling import kernel
from playground.generators.endless.landforms import add_landforms
from playground.generators.endless.memory import memory_in
from playground.generators.endless.model import Made
from playground.generators.endless.overview import make_overview
from playground.generators.endless.reading import read_settings
from playground.generators.endless.refining import refine
from playground.generators.endless.surface import make_surface, reach_at
from playground.generators.endless.things import place_things
from playground.generators.endless.units import NODE_LEVEL, SIDE
from playground.generators.endless.views import Bytes
from playground.generators.endless.waters import add_waters
from playground.generators.endless.windows import Window, plan_windows, window_at


@kernel
def make_chunk(
    given: Floats, seed: int, room: Bytes, left: int, top: int, level: int, made: Made
) -> tuple[int, int]:
    """It may start at any of the level's samples. Returns how many river segments and things."""
    settings, memory = read_settings(given, seed), memory_in(room)
    chunk, segments = Window(level, left, top, SIDE), 0
    plan_windows(chunk, max(reach_at(settings, level), 1), settings.node_margin, memory.windows)
    nodes = window = window_at(memory.windows, max(level, NODE_LEVEL))
    make_overview(settings, memory, nodes)
    for each in range(window.level, level - 1, -1):
        if each < NODE_LEVEL:
            coarse, window = window, window_at(memory.windows, each)
            refine(settings, memory, coarse, window)
        if settings.area_count:
            add_landforms(settings, memory, nodes, window)
        if each < NODE_LEVEL or each == level:
            listed = made.segments[: len(made.segments) * (each == level)]
            segments = add_waters(settings, memory, nodes, window, chunk, listed)
    make_surface(settings, memory, window, top - window.top, left - window.left, made)
    return segments, place_things(settings, memory.pattern, chunk, made)
