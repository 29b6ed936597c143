"""The winding line of a river, from each of its nodes to the next.

Lengths are in samples of level 0, and positions are complex numbers. Nodes are numbered in reading
order within their window.
"""

import math
from typing import NamedTuple

import numpy as np

from playground.core.compiling import inlined, subkernel
from playground.generators.endless import model as m
from playground.generators.endless.drainage import half_width
from playground.generators.endless.model import Memory, Settings
from playground.generators.endless.units import NODE
from playground.generators.endless.windows import Window

# A meander's swing: in half widths, and at the most. A river with this gradient swings half as far.
_SWING, _WIDEST_SWING, _STRAIGHTENING = 3.6, 56.0, 0.02


class Station(NamedTuple):
    """A river where it passes a node."""

    point: complex
    tangent: complex
    level: float
    half_width: float
    swing: float
    phase: float
    levee: float
    """1 where its banks must stand above it, and 0 in a lake or the sea."""


class Vertex(NamedTuple):
    point: complex
    level: float
    half_width: float
    levee: float


@inlined
def neighbour(nodes: Window, node: int, step: float) -> int:
    return node + (int(step) // 3 - 1) * nodes.size + int(step) % 3 - 1


@inlined
def _place(memory: Memory, nodes: Window, node: int) -> complex:
    x = nodes.left + node % nodes.size + np.float64(memory.nodes[node, m.EAST])
    y = nodes.top + node // nodes.size + np.float64(memory.nodes[node, m.SOUTH])
    return complex(x * NODE, y * NODE)


@inlined
def _scaled(vector: complex, factor: float) -> complex:
    return complex(vector.real * factor, vector.imag * factor)


@subkernel
def station(settings: Settings, memory: Memory, nodes: Window, node: int) -> Station:
    own = memory.nodes[node]
    above, below = neighbour(nodes, node, own[m.DONOR]), neighbour(nodes, node, own[m.RECEIVER])
    level, half = (
        np.float64(own[m.SURFACE]),
        half_width(np.float64(own[m.FLOW]), settings.least_flow),
    )
    drop = memory.nodes[above, m.SURFACE] - memory.nodes[below, m.SURFACE]
    gradient = drop * settings.height / (2 * NODE * settings.spacing)
    swing = min(9 + _SWING * half, _WIDEST_SWING) * (0.25 + 0.75 / (1 + gradient / _STRAIGHTENING))
    is_still = own[m.SURFACE] > own[m.GROUND] or below == node
    return Station(
        _place(memory, nodes, node),
        _scaled(_place(memory, nodes, below) - _place(memory, nodes, above), 0.5),
        level,
        half,
        swing,
        np.float64(own[m.PHASE]),
        0.0 if is_still else 1.0,
    )


@inlined
def _wave(turns: float) -> float:
    """Nearly a sine. Machines' own sines differ in their last bits."""
    along = 4 * abs(turns - math.floor(turns) - 0.5) - 1
    return along * (1.5 - 0.5 * along * along)


@inlined
def _aside(tangent: complex, swing: float, phase: float) -> complex:
    length = math.sqrt(tangent.real * tangent.real + tangent.imag * tangent.imag) + 1e-9
    # A second, slower wave keeps the bends from being alike.
    offset = swing * (0.7 * _wave(phase) + 0.45 * _wave(0.383 * phase))
    return _scaled(complex(-tangent.imag, tangent.real), offset / length)


@subkernel
def vertex(start: Station, end: Station, is_tributary: bool, along: float) -> Vertex:
    """Between two stations. At 1 it is exactly where the next stretch is at 0."""
    half = start.half_width
    if not is_tributary:
        half += (end.half_width - half) * along
    meeting = _aside(end.tangent, end.swing, end.phase)
    if along == 1:
        return Vertex(end.point + meeting, end.level, half, end.levee)
    chord, rest = end.point - start.point, 1 - along
    arrival = chord if is_tributary else end.tangent
    eased = along * along * (3 - 2 * along)
    bend = _scaled(start.tangent, along * rest * rest) - _scaled(arrival, along * along * rest)
    tangent = _scaled(start.tangent, rest) + _scaled(arrival, along)
    swing = start.swing + (end.swing - start.swing) * along
    aside = _aside(tangent, swing, start.phase + (end.phase - start.phase) * along)
    if is_tributary:
        aside += _scaled(meeting - aside, eased)
    return Vertex(
        start.point + (_scaled(chord, eased) + bend + aside),
        start.level + (end.level - start.level) * along,
        half,
        start.levee + (end.levee - start.levee) * along,
    )
