"""`pg.plot` of endless land."""

import holoviews as hv
import numpy as np
import pytest

import playground as pg

BOX = 32_000, -31_232, 32_256, -30_976


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["picture", "heights", "scatter"])
def test_a_plot_follows_a_pan_far_past_its_first_box(land, name):
    plot = pg.plot(land, name)
    hv.render(plot)
    plot.event(x_range=(-9_000_300, -9_000_000), y_range=(400, 100))
    assert name == "scatter" or plot[()].bounds.lbrt() == pytest.approx(
        (-9_000_300, 100, -9_000_000, 400), abs=0.1
    )
    plot.event(x_range=BOX[::2], y_range=BOX[1::2])
    element, chunk = plot[()], land.chunk(125, -122)
    if name == "picture":
        assert np.array_equal(element.data[::-1], land.picture(800, box=BOX))
    elif name == "heights":
        assert element[32_100, -31_200] == pytest.approx(chunk.heights[32, 100], abs=0.5)
    else:
        trees = element.select(kind="tree", x=BOX[::2], y=BOX[1::2]).array(["x", "y"])
        assert len(trees) > 50
        assert sorted(trees.tolist()) == sorted(chunk.trees.points.tolist())


def test_a_dungeon_is_plotted_by_its_seed(land):
    rooms = pg.plot(land, "dungeon", seed=77).nodes.array(["column", "row"])
    assert rooms.tolist() == land.dungeon(77).rooms.tolist()
