"""Where a landform's rules hold, and the height that a scattered one stands at."""

import math
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats
from playground.core.compiling import inlined, subkernel
from playground.core.fading import ramp
from playground.generators.endless import model as m
from playground.generators.endless.continents import uplift_at, weather_at
from playground.generators.endless.model import Memory, Settings
from playground.generators.endless.rules import compare, group_at
from playground.generators.endless.units import NODE
from playground.generators.endless.windows import Window
from playground.generators.terrain.climate import TEMPERATE

# How fast each changes in a metre, at the least: a height, a gradient and the °C.
_LEAST_SLOPE, _BENDING, _WARMING = 0.003, 0.001, 0.0005
# The share of a small landform's reach that must have no river or lake.
_DRY_REACH = 0.7


class Footing(NamedTuple):
    nodes: Window
    headroom: float
    """The share of its rise that the land has been given for erosion to take."""


@inlined
def weight_at(
    settings: Settings, form: Floats, height: float, slope: float, warmth: float, edge: float
) -> float:
    """From 0 to 1: how far its rules hold. It fades in over about `edge` metres."""
    weight, fall = 1.0, max(slope, _LEAST_SLOPE)
    for rule in settings.rules[group_at(settings, form[m.RULES])]:
        value, rate = height * settings.height, fall
        if rule[0] == m.DEPTH:
            value = settings.sea_level * settings.height - value
        elif rule[0] == m.SLOPE:
            value, rate = slope, _BENDING
        elif rule[0] == m.TEMPERATURE:
            above = max(max(height, settings.sea_level) - settings.plains, 0.0)
            value = TEMPERATE + warmth - settings.cooling * above
            rate = _WARMING + settings.cooling * fall / settings.height
        judged = max(value, 0.0) if rule[0] == m.DEPTH else value
        if not compare(np.float32(judged), rule[1], np.float32(rule[2])):
            return 0.0
        weight *= ramp(abs(value - rule[2]), -1e-9, rate * edge)
    return weight


@subkernel
def footing_at(
    settings: Settings,
    memory: Memory,
    form: Floats,
    footing: Footing,
    spot: tuple[float, float],
    scale: float,
) -> float:
    """The land's mean height under a scattered landform, or NaN if it cannot stand there."""
    per_metre = 1 / (NODE * settings.spacing)
    x, y, radius = spot[0] * per_metre, spot[1] * per_metre, form[m.RADIUS] * scale * per_metre
    reach = form[m.REACH] * scale * per_metre
    is_large, step = bool(form[m.IS_LARGE]), max(0.7 * min(radius, reach), 1.0)
    if not (is_large or _is_dry(settings, memory, footing.nodes, x, y, reach)):
        return math.nan
    middle = _height_at(settings, memory, footing, is_large, x, y)
    west = _height_at(settings, memory, footing, is_large, x - step, y)
    east = _height_at(settings, memory, footing, is_large, x + step, y)
    north = _height_at(settings, memory, footing, is_large, x, y - step)
    south = _height_at(settings, memory, footing, is_large, x, y + step)
    across, down = east[0] - west[0], south[0] - north[0]
    slope = math.sqrt(across * across + down * down) * settings.height * per_metre / (2 * step)
    warmth = weather_at(settings.weather, settings.shapes.layout_key, x, y)[0]
    if not weight_at(settings, form, middle[0], slope, warmth, 0.0):
        return math.nan
    # One that is narrower than a node stands at the height of its middle.
    around = (west[1] + east[1] + north[1] + south[1]) / 4
    return middle[1] + (around - middle[1]) * min(radius * radius / 2, 0.8)


@subkernel
def _height_at(
    settings: Settings, memory: Memory, footing: Footing, is_large: bool, x: float, y: float
) -> tuple[float, float]:
    """Without any headroom, and with it. A large one may lie outside every basin at hand."""
    if is_large:
        height, rise = uplift_at(settings.shapes, x, y, 2.0)
        return height, height + footing.headroom * rise
    nodes, column, row = footing.nodes, math.floor(x), math.floor(y)
    ground = memory.nodes[(row - nodes.top) * nodes.size + column - nodes.left :, m.GROUND]
    above = ground[0] + (ground[1] - ground[0]) * (x - column)
    below = ground[nodes.size] + (ground[nodes.size + 1] - ground[nodes.size]) * (x - column)
    height = above + (below - above) * (y - row)
    return height, height


@subkernel
def _is_dry(
    settings: Settings, memory: Memory, nodes: Window, x: float, y: float, reach: float
) -> bool:
    """Whether no river or lake is near. All in nodes. False too at the edge of their window."""
    column, row, most = math.floor(x) - nodes.left, math.floor(y) - nodes.top, int(reach) + 2
    if min(column, row) < most or max(column, row) + most >= nodes.size:
        return False
    near = _DRY_REACH * reach + 1
    for down in range(row - most, row + most + 1):
        for across in range(column - most, column + most + 1):
            node = memory.nodes[down * nodes.size + across]
            east, south = nodes.left + across - x, nodes.top + down - y
            is_lake = node[m.SURFACE] > max(node[m.GROUND], np.float32(settings.sea_level))
            is_wet = is_lake or node[m.FLOW] >= settings.least_flow
            if is_wet and east * east + south * south < near * near:
                return False
    return True
