"""What fifty features add to a whole default world, and what very wide ones do."""

from functools import partial

import numpy as np

from playground.recipe.sections.features import FEATURE_KINDS
from tests.benchmarks.land import whole_world
from tests.benchmarks.timing import race, times_row


def scattered(count):
    """Of each kind in turn, about two tiles across, and crossings and ramps about one."""
    random, kinds = np.random.default_rng(0), list(FEATURE_KINDS)
    for number in range(count):
        kind, middle = kinds[number % len(kinds)], random.uniform(1.5, 14.5, 2)
        if FEATURE_KINDS[kind].is_outline:
            path = np.array([(-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8)])
        else:
            ends = (-0.5, 0.5) if kind in ("bridge", "ford", "ramp") else (-1.2, 0, 1.2)
            turn = random.uniform(0, 2 * np.pi)
            path = np.outer(ends, (np.cos(turn), np.sin(turn)))
        yield {"kind": kind, "path": (middle + path + random.normal(0, 0.1, path.shape)).tolist()}


def across(kind, count, width):
    """From west to east, with a bend in the middle."""
    ends = np.random.default_rng(0).uniform(1, 15, (count, 3))
    paths = ([[0.5, west], [8, middle], [15.5, east]] for west, middle, east in ends.tolist())
    return {"features": [{"kind": kind, "width": width, "path": path} for path in paths]}


def run():
    drawn, plain = race(
        partial(whole_world, {"features": list(scattered(50))}), partial(whole_world, {})
    )
    times_row("Whole world with fifty features", drawn, "1.5 with none", 1.5 * plain, "1×")
    for kind in ("river", "road", "ramp"):
        wide, narrow = race(
            *(partial(whole_world, across(kind, 10, width)) for width in (1000, 20)), rounds=5
        )
        times_row(f"Whole world with ten {kind}s 1,000 m wide", wide, "3 at 20 m", 3 * narrow, "1×")
