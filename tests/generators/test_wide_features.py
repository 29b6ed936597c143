"""Wide lines skip most of their work, and must give what measuring every piece does."""

import numpy as np
import pytest

import playground as pg
from playground.generators.features import sculpting
from playground.generators.features.patches import Lattice
from playground.generators.terrain.channels import nearest_channel
from playground.generators.terrain.rivers import segments
from playground.generators.terrain.smoothing import blur


def winding(random, count=150):
    turns = random.normal(0, 0.15, count).cumsum() + random.uniform(0, 7)
    return random.uniform(20, 60, 2) + np.column_stack([np.cos(turns), np.sin(turns)]).cumsum(0)


def to_every_piece(points, line):
    """Shape (points, pieces): the distances, and how far along each piece."""
    away, run = points[:, None] - line[:-1], np.diff(line, axis=0)
    along = ((away * run).sum(-1) / (run * run).sum(-1)).clip(0, 1)
    return np.linalg.norm(away - along[..., None] * run, axis=-1), along


@pytest.mark.parametrize("seed", range(3))
def test_wide_rivers_against_every_segment(seed):
    random = np.random.default_rng(seed)
    points = np.mgrid[:70, :90][::-1].reshape(2, -1).T * 1.5 - 20
    courses, expected = [], []
    for level, half_width in enumerate((3, 25, 40)):
        line, widths = winding(random), half_width + np.linspace(0, 4, 150)
        courses.append(np.column_stack([line, np.full(150, level + 1), widths]))
        distances, along = to_every_piece(points, line)
        expected.append((distances - widths[:-1] - along * np.diff(widths)).min(axis=1))
    beyond, level = nearest_channel(
        segments(tuple(courses), 0), (-20, -20), (1.5, 1.5), (70, 90), 2
    )
    expected = np.array([np.full(len(points), 2), *expected])
    np.testing.assert_allclose(beyond.ravel(), expected.min(axis=0), atol=1e-4)
    np.testing.assert_array_equal(level.ravel(), expected.argmin(axis=0))


@pytest.mark.parametrize("seed", range(3))
def test_a_wide_patch_against_every_piece(seed):
    line = winding(np.random.default_rng(seed))
    patch = Lattice((70, 90), False).near_line(line, 30)
    distances, _ = to_every_piece(np.mgrid[:70, :90][::-1].reshape(2, -1).T, line)
    nearest = distances.min(axis=1)
    np.testing.assert_array_equal(np.sort(patch.samples), np.flatnonzero(nearest <= 30))
    np.testing.assert_allclose(patch.distance, nearest[patch.samples], atol=1e-4)


def test_a_long_thin_stroke_smooths_only_the_land_near_it(monkeypatch):
    stroke = {"paint": "smooth", "radius": 0.3, "path": [[0, 0], [64, 64]]}
    recipe = pg.Recipe(layout={"columns": 64, "rows": 64}, painting={"heights": [stroke]})
    land, sizes = sculpting.Sculpted.untouched(pg.diamond_square(1025)), []

    def counted(window, reach, wrap):
        sizes.append(window.size)
        return blur(window, reach, wrap)

    monkeypatch.setattr(sculpting, "blur", counted)
    smoothed = sculpting.sculpt(land, recipe.painting.heights, recipe, 16).land
    assert sum(sizes) < land.land.size / 4
    whole = pg.smooth(pg.smooth(land.land, 1), 1)
    np.testing.assert_allclose(smoothed.diagonal()[3:-3], whole.diagonal()[3:-3], atol=1e-6)
