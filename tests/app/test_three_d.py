"""What the 3D view is sent for a walker, and for a comparison."""

import numpy as np
import pytest
from scipy.spatial import KDTree

import playground as pg
from playground.app.state.frame import Frame
from playground.app.state.view_state import ViewState
from playground.app.views.figures import all_layers
from playground.render.things3d import ROW, things_in
from tests.app.test_layer_inputs import small_3d  # noqa: F401
from tests.app.test_layers import CAMERA

WRAPPED = pg.Recipe(
    layout={"columns": 8, "rows": 6, "wrap": True, "weights": {"lowland": 5}},
    terrain={"tile_size": 16},
)
WIDTH = WRAPPED.extent[0]


def drawn(recipe, name, draft=False, **looks):
    frame = Frame(recipe, ViewState(in_3d=True, **looks), CAMERA, draft)
    return next(each for each in all_layers(frame) if each.name == name).draw()


def surface_errors(world, mesh, box):
    """At each dry vertex."""
    rows, columns, _ = mesh.shape
    x, y = np.meshgrid(np.linspace(*box[::2], columns), np.linspace(*box[1::2], rows))
    is_dry = mesh[..., 1] < 0
    points = np.column_stack([x[is_dry] % WIDTH, y[is_dry]])
    return abs(mesh[..., 0][is_dry] - world.elevation(points))


@pytest.mark.parametrize(("grid", "x"), [("square", 10), ("hex", WIDTH - 10)])
def test_a_walkers_land_runs_on_past_a_wrapped_maps_seam(grid, x):
    recipe = WRAPPED.with_changes({"layout.grid": grid})
    world, focus = pg.generate(recipe), (x - 160, 0, x + 160, 320)
    near = drawn(recipe, "3d-near", on_foot=True, focus=focus)
    left, top, right, bottom = near["box"]
    assert left < -140 < 140 < right
    assert surface_errors(world, near["mesh"], near["box"]).max() < 0.01
    trees = world.trees - (WIDTH, 0) * (world.trees[:, :1] > WIDTH / 2)
    trees = trees[((trees > (left, top)) & (trees < (right, bottom))).all(axis=1)]
    assert (trees[:, 0] < 0).sum() > 10
    assert KDTree(near["things"].reshape(-1, ROW)[:, 0:3:2]).query(trees)[0].max() < 0.01
    cells, corner, cell = (near["speeds"][name] for name in ("cells", "corner", "cell"))
    middles = (np.argwhere(cells >= 0)[:, ::-1] + 0.5) * cell + corner
    passable = world.movement.passable[world.ground.cells_at(middles % (WIDTH, np.inf))]
    np.testing.assert_array_equal(cells.ravel() > 0, passable)
    assert drawn(recipe, "3d-near", True, on_foot=True, focus=focus)["box"][0] < -140


def test_a_pinned_map_is_sent_in_3d_too():
    pinned = WRAPPED.with_changes({"layout.grid": "hex"})
    near = drawn(WRAPPED, "pinned-3d-near", pinned=pinned, focus=(20, 20, 300, 300))
    assert surface_errors(pg.generate(pinned), near["mesh"], near["box"]).max() < 0.01


def test_an_unfinished_drawing_has_a_pin_at_each_point():
    labels = drawn(WRAPPED, "labels", sketch=((30, 40), (90, 50)))
    assert [each["at"][:2] for each in labels if each["text"] == "•"] == [[30, 40], [90, 50]]


def test_a_box_has_the_scenery_that_the_whole_map_has_there():
    world = pg.generate(WRAPPED)
    x, y = world.houses[0]
    box = x - 45, y - 45, x + 45, y + 45
    whole, part = (things_in(world.pipeline, each) for each in ((0, 0, *WRAPPED.extent), box))
    inner = whole[(abs(whole[:, 0:3:2] - (x, y)) < 44).all(axis=1)]
    assert KDTree(part).query(inner)[0].max() < 0.01
