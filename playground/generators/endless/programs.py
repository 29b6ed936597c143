"""Runs a landform's program: the steps of its function, each on a row of samples at once."""

import math

import numpy as np

from playground.core.arrays import Floats
from playground.core.compiling import inlined, subkernel
from playground.core.random import Key, draw
from playground.core.resampling import bilinear_at
from playground.generators.endless.views import as_grid
from playground.generators.landforms.noises import add_octave, find_nearest

MOST_STEPS = 1024
# A program's first rows of values are given to it. Each step makes the next.
HEIGHTS, X, Y, LAND, BASE, SEA_LEVEL, SPACING, INPUT_COUNT = range(8)
# A step is its operation, the rows of up to three operands, and up to four numbers.
STEP_COLUMNS, FIRST_NUMBER = 8, 4
CONSTANT, ADD, SUBTRACT, MULTIPLY, DIVIDE, LEAST, GREATEST, LESS, WHERE, ROOT, FLOOR = range(11)
# The numbers of these two are those that their kernels take, and then a stream.
NOISE, CELLS = 11, 12
SECOND = 13
"""It follows `CELLS`, which fills both rows."""
SAMPLE = 14
"""Its numbers are where its grid starts, its rows and its columns."""


@subkernel
def load_constants(steps: Floats, values: Floats) -> None:
    for at in range(len(steps)):
        if steps[at, 0] == CONSTANT:
            values[INPUT_COUNT + at] = steps[at, FIRST_NUMBER]


@subkernel
def run(steps: Floats, grids: Floats, key: Key, values: Floats, count: int) -> None:
    for at in range(len(steps)):
        step, out = steps[at], values[INPUT_COUNT + at, :count]
        kind, numbers = int(step[0]), step[FIRST_NUMBER:]
        a, b = values[int(step[1]), :count], values[int(step[2]), :count]
        if kind == NOISE:
            out[:] = 0
            add_octave(a, b, draw(key, int(numbers[3])), numbers, out)
        elif kind == CELLS:
            second = values[INPUT_COUNT + at + 1, :count]
            out[:], second[:] = np.inf, np.inf
            find_nearest(a, b, draw(key, int(numbers[3])), numbers, out, second)
        elif kind == SAMPLE:
            _sample(grids[int(numbers[0]) :], int(numbers[1]), int(numbers[2]), a, b, out)
        else:
            _calculate(kind, a, b, values[int(step[3]), :count], out)


@inlined
def _calculate(kind: int, a: Floats, b: Floats, c: Floats, out: Floats) -> None:
    """A loop for each, so that each is vectorised."""
    if kind == ADD:
        for at in range(len(out)):
            out[at] = a[at] + b[at]
    elif kind == SUBTRACT:
        for at in range(len(out)):
            out[at] = a[at] - b[at]
    elif kind == MULTIPLY:
        for at in range(len(out)):
            out[at] = a[at] * b[at]
    elif kind == DIVIDE:
        for at in range(len(out)):
            out[at] = a[at] / b[at]
    elif kind == LEAST:
        for at in range(len(out)):
            out[at] = b[at] if b[at] < a[at] else a[at]
    elif kind == GREATEST:
        for at in range(len(out)):
            out[at] = b[at] if b[at] > a[at] else a[at]
    elif kind == LESS:
        for at in range(len(out)):
            out[at] = 1.0 if a[at] < b[at] else 0.0
    elif kind == WHERE:
        for at in range(len(out)):
            out[at] = b[at] if a[at] else c[at]
    elif kind == ROOT:
        for at in range(len(out)):
            out[at] = math.sqrt(a[at])
    elif kind == FLOOR:
        for at in range(len(out)):
            out[at] = np.floor(a[at])


@subkernel
def _sample(grid: Floats, rows: int, columns: int, x: Floats, y: Floats, out: Floats) -> None:
    own = as_grid(grid, rows, columns)
    for at in range(len(out)):
        out[at] = bilinear_at(own, x[at] * (columns - 1), y[at] * (rows - 1))
