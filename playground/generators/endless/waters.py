"""Lakes and rivers at one level: where their water lies, and the land shaped to hold it."""

import math

import numpy as np

from playground.core.arrays import Floats
from playground.core.compiling import inlined, subkernel
from playground.core.fading import ramp
from playground.generators.endless import model as m
from playground.generators.endless import windows as w
from playground.generators.endless.courses import Vertex, neighbour, station, vertex
from playground.generators.endless.model import Memory, Settings
from playground.generators.endless.noise import fractal
from playground.generators.endless.units import CHUNK, NODE, NODE_LEVEL
from playground.generators.endless.views import as_grid
from playground.generators.endless.windows import Window

VALLEY = 5.0
"""In a level's own samples: how far from its bank a river shapes the land."""
# In nodes: how far a stretch of river may stray from the node where it starts.
_STRAY = 2.4
# Gradients: the steepest that a valley's side may rise from the bank, and the gentlest.
_WALL, _BANK = 0.6, 0.12
# In samples of level 0: the most that a bank must stand above the water, and a bed lie below it.
_FREEBOARD, _DEEPEST = 0.45, 2.5
# A lake's water stays where this share of the nodes round about are its own.
_IN_LAKE = 0.2
# At this level a shore rises and falls by so many samples of level 0, which hides the lattice.
_BAYS_LEVEL, _BAYS = 4, 9.0
# The moisture that a river brings at each of the levels that have it.
_WATERING, _WATERED_LEVELS = 0.12, (2, 5)


@subkernel
def add_waters(
    settings: Settings,
    memory: Memory,
    nodes: Window,
    window: Window,
    chunk: Window,
    segments: Floats,
) -> int:
    """Lists the rivers' segments that start in the chunk, and returns their count."""
    area = window.size * window.size
    memory.carried[w.STILL, :area], memory.carried[w.RIVER, :area] = settings.sea_level, 0
    memory.carried[w.BANK, :area] = VALLEY
    if window.level > NODE_LEVEL:
        return 0
    _hold_lakes(settings, memory, nodes, window)
    count = _trace_rivers(settings, memory, nodes, window, chunk, segments)
    if window.level < NODE_LEVEL:
        _shape_valleys(settings, memory, window)
    return count


@inlined
def _nodes_under(nodes: Window, window: Window, stray: float) -> tuple[int, int, int, int]:
    """The first column and row of nodes, and the ones past the last."""
    per_node = NODE / w.width_at(window.level)
    left, top = window.left / per_node - nodes.left, window.top / per_node - nodes.top
    across = window.size / per_node + stray + 1
    return (
        max(math.floor(left - stray), 2),
        max(math.floor(top - stray), 2),
        min(math.floor(left + across), nodes.size - 2),
        min(math.floor(top + across), nodes.size - 2),
    )


@subkernel
def _hold_lakes(settings: Settings, memory: Memory, nodes: Window, window: Window) -> None:
    """Where new detail has cut below a lake's rim, the rim is raised again."""
    land = as_grid(memory.carried[w.LAND], window.size, window.size)
    still = as_grid(memory.carried[w.STILL], window.size, window.size)
    left, top, right, bottom = _nodes_under(nodes, window, 0.0)
    per_node, shares = 1 << NODE_LEVEL - window.level, memory.floats[0]
    freeboard = _FREEBOARD * settings.spacing / settings.height
    bay_depth = _BAYS * settings.spacing / settings.height
    for row in range(top, bottom):
        for column in range(left, right):
            level = 0.0
            for corner in range(4):
                node = memory.nodes[(row + corner // 2) * nodes.size + column + corner % 2]
                shares[corner] = node[m.SURFACE] > max(
                    node[m.GROUND], np.float32(settings.sea_level)
                )
                level = max(level, float(shares[corner] * node[m.SURFACE]))
            if not level:
                continue
            west = (nodes.left + column) * per_node - window.left
            north = (nodes.top + row) * per_node - window.top
            for y in range(max(north, 0), min(north + per_node, window.size)):
                down = (y - north) / per_node
                start = shares[0] + (shares[2] - shares[0]) * down
                end = shares[1] + (shares[3] - shares[1]) * down
                for x in range(max(west, 0), min(west + per_node, window.size)):
                    share = start + (end - start) * (x - west) / per_node
                    if share < 1:
                        place = (window.left + x) / per_node, (window.top + y) / per_node
                        wobble = fractal(settings.seed, place[0], place[1], 0.9, 0.2, 0.5)
                        if window.level == _BAYS_LEVEL:
                            bays = fractal(settings.forest_key, place[0], place[1], 1.2, 0.5, 0.7)
                            land[y, x] += bay_depth * bays * 4 * share * (1 - share)
                        share -= 0.13 * max(1 + wobble, 0.0) * (1 - share)
                    rim = ramp(share, 0, _IN_LAKE) * (1 - ramp(share, _IN_LAKE + 0.05, 0.75))
                    land[y, x] += max(level + freeboard - land[y, x], 0.0) * rim
                    if share > _IN_LAKE:
                        still[y, x] = level


@subkernel
def _trace_rivers(
    settings: Settings,
    memory: Memory,
    nodes: Window,
    window: Window,
    chunk: Window,
    segments: Floats,
) -> int:
    width, count = w.width_at(window.level), 0
    left, top, right, bottom = _nodes_under(nodes, window, _STRAY + VALLEY * width / NODE)
    pieces = max(64 >> max(window.level + 1, 0), 1) << (window.level < -1)
    for row in range(top, bottom):
        for node in range(row * nodes.size + left, row * nodes.size + right):
            below = neighbour(nodes, node, memory.nodes[node, m.RECEIVER])
            if memory.nodes[node, m.FLOW] < settings.least_flow or below == node:
                continue
            start, end = (
                station(settings, memory, nodes, node),
                station(settings, memory, nodes, below),
            )
            is_tributary = neighbour(nodes, below, memory.nodes[below, m.DONOR]) != node
            last = vertex(start, end, is_tributary, 0.0)
            for piece in range(pieces):
                here = vertex(start, end, is_tributary, (piece + 1) / pieces)
                _draw_segment(memory, window, last, here)
                x, y = last.point.real / width - chunk.left, last.point.imag / width - chunk.top
                if min(x, y) >= 0 and max(x, y) < CHUNK and count < len(segments):
                    _list_vertex(settings, last, segments[count, 0])
                    _list_vertex(settings, here, segments[count, 1])
                    count += 1
                last = here
    return count


@inlined
def _list_vertex(settings: Settings, each: Vertex, row: Floats) -> None:
    row[0], row[1] = each.point.real * settings.spacing, each.point.imag * settings.spacing
    row[2], row[3] = each.level * settings.height, each.half_width * settings.spacing


@subkernel
def _draw_segment(memory: Memory, window: Window, start: Vertex, end: Vertex) -> None:
    """Each sample keeps the nearest bank's distance, and that river's level."""
    size, width, carried = window.size, w.width_at(window.level), memory.carried
    x, y = start.point.real / width, start.point.imag / width
    run, rise = end.point.real / width - x, end.point.imag / width - y
    reach = VALLEY + max(start.half_width, end.half_width) / width
    west = max(math.ceil(x + min(run, 0.0) - reach) - window.left, 0)
    east = min(math.ceil(x + max(run, 0.0) + reach) - window.left, size)
    north = max(math.ceil(y + min(rise, 0.0) - reach) - window.top, 0)
    south = min(math.ceil(y + max(rise, 0.0) + reach) - window.top, size)
    per_square = 1 / (run * run + rise * rise + 1e-12)
    for row in range(north, south):
        for column in range(west, east):
            across, down, at = window.left + column - x, window.top + row - y, row * size + column
            along = min(max((across * run + down * rise) * per_square, 0.0), 1.0)
            across, down = across - along * run, down - along * rise
            half = start.half_width + (end.half_width - start.half_width) * along
            away = np.float32(math.sqrt(across * across + down * down) - half / width)
            if away < carried[w.BANK, at]:
                carried[w.BANK, at] = away
                carried[w.RIVER, at] = start.level + (end.level - start.level) * along
                carried[w.LEVEE, at] = start.levee + (end.levee - start.levee) * along


@subkernel
def _shape_valleys(settings: Settings, memory: Memory, window: Window) -> None:
    carried, width = memory.carried, w.width_at(window.level)
    unit, banks = settings.spacing / settings.height, carried[w.BANK]
    watering = _WATERING * (_WATERED_LEVELS[0] <= window.level <= _WATERED_LEVELS[1])
    for at in range(window.size * window.size):
        if banks[at] >= VALLEY:
            continue
        height, level, away = float(carried[w.LAND, at]), carried[w.RIVER, at], banks[at] * width
        nearness = 1 - ramp(banks[at], 0.5, VALLEY)
        if away < 0:
            shaped = min(height, level + unit * _DEEPEST * away / (4 - away))
        else:
            least = level + unit * min(_BANK * away, _FREEBOARD)
            shaped = min(height, level + unit * _WALL * away)
            shaped += max(least - shaped, 0.0) * carried[w.LEVEE, at]
        carried[w.LAND, at] = height + (shaped - height) * nearness
        carried[w.BARE, at] += (shaped - height) * nearness
        carried[w.DAMP, at] += watering * nearness
