"""Erosion on a smooth cone, where any trace of the grid would show."""

import numpy as np
import pyflwdir
import pytest

import playground as pg
from playground.generators.terrain.erosion import erode
from tests.measures import along_the_grid, furrow_bearings

BARE = pg.Recipe(
    layout={"weights": {"mountain": 0, "hill": 0, "highland": 0, "lowland": 0}},
    terrain={"amplitude": 0},
    water={"rivers": 0, "lakes": 0},
    towns={"count": 0},
    props=[],
)
SOUTH, EAST = np.indices((1025, 1025)) - 512
AWAY = np.hypot(SOUTH, EAST)
STRAIGHT = {"erosion.branching": False}


def worn_cone(radius, gradient, changes):
    """What erosion did to the heights, and the samples on the flanks."""
    cone = 0.36 + (radius - AWAY).clip(0) * gradient / 80
    world = pg.generate(
        BARE.with_changes(changes),
        reshape=lambda _, spacing: cone[:: int(spacing), :: int(spacing)],
    )
    return world.heights - cone, abs(AWAY / radius - 0.55) < 0.35


@pytest.mark.exhaustive
@pytest.mark.parametrize("gullies", [0, 0.85])
@pytest.mark.parametrize(("radius", "gradient"), [(160, 0.8), (250, 0.35), (350, 1), (490, 0.2)])
def test_furrows_do_not_follow_the_grid(radius, gradient, gullies):
    """A small cone has few furrows, so one seed's share strays by a few points either way."""

    def share(changes):
        return along_the_grid(*worn_cone(radius, gradient, {"erosion.gullies": gullies, **changes}))

    assert np.mean([share({"seed": seed}) for seed in range(100, 105)]) <= 0.27 < share(STRAIGHT)


def test_furrows_run_down_the_cone():
    change, flanks = worn_cone(490, 0.4, {"erosion.gullies": 0})
    off_radial = abs((furrow_bearings(change) - np.degrees(np.arctan2(SOUTH, EAST))) % 180 - 90)
    # Furrows that ran every way would give 45°.
    assert np.median(off_radial[flanks]) < 20


def test_valleys_join_into_fewer_and_larger_basins():
    def basin(changes):
        """The area of the basin that a typical sample lies in, by pyflwdir."""
        change, _ = worn_cone(490, 0.4, {"erosion.gullies": 0, **changes})
        land = np.where(AWAY < 420, change - AWAY * 0.4 / 80, -9999)[::4, ::4]
        areas = np.bincount(pyflwdir.from_dem(land).basins().ravel())[1:]
        return np.average(areas, weights=areas)

    assert basin({}) > 1.5 * basin(STRAIGHT)


def test_valleys_cross_a_wrapped_maps_join_with_no_crease():
    def bend_at_the_join(ring):
        """As a multiple of that in the columns near it."""
        bends = abs(np.roll(ring, 1, 1) - 2 * ring + np.roll(ring, -1, 1)).mean(axis=0)
        return bends[[-1, 0]].mean() / bends[2:20].mean()

    slope = np.tile(np.linspace(3, 0.4, 257, dtype=np.float32)[:, None], 65)
    ring = np.vstack([erode(slope, 0.5, 0, True, np.uint32(key))[:, :-1] for key in range(20)])
    assert bend_at_the_join(ring) == pytest.approx(1, abs=0.15)
    # The control has the valleys of another key on one side.
    assert bend_at_the_join(np.hstack([ring[:, :32], np.roll(ring[:, 32:], 257, axis=0)])) > 1.5
