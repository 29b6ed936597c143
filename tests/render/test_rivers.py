"""Rivers as they are drawn, judged by SciPy and Shapely.

A draft draws the map's own straight segments with no banks, so it serves as the control.
"""

import numpy as np
import pytest
import shapely
from scipy import ndimage

import playground as pg
from playground.generators.terrain.waters import RIVER_MARGIN
from playground.render.canvas import Canvas
from playground.render.ground import flooded_ground
from playground.render.viewport import Viewport

BARE = {"towns.count": 0, "ruins.count": 0, "props": []}
SIDE, PIXEL = 32, 0.1


@pytest.fixture(scope="module")
def world():
    return pg.generate(pg.preset("alpine").with_changes(BARE))


def around(world, point, is_draft=False):
    box = *(point - SIDE / 2), *(point + SIDE / 2)
    return Canvas(world.pipeline, Viewport.of(box, round(SIDE / PIXEL)), is_draft=is_draft)


def colours(canvas):
    return flooded_ground(canvas)[..., :3].astype(float)


def ends(world, in_still_water):
    """The mouths, or else the confluences, away from the map's edge."""
    points = np.array([river.points[-1] for river in world.rivers])
    is_still = world.field_at("depth", points) > 0
    found = points[(is_still == in_still_water) & (abs(points - 512) < 480).all(axis=1)]
    assert len(found) >= 5
    return found


def test_banks_have_no_corners(world):
    def corners(is_draft):
        """The area of land, at confluences, that a disc of radius 0.8 m cannot reach into."""
        disc, area = np.hypot(*np.mgrid[-8:9, -8:9]) <= 8, 0
        for point in ends(world, in_still_water=False):
            is_land = around(world, point, is_draft).rivers > 0
            reached = ndimage.binary_dilation(ndimage.binary_opening(is_land, disc))
            area += (is_land & ~reached)[20:-20, 20:-20].sum() * PIXEL**2
        return area

    assert corners(False) < corners(True) / 5


@pytest.mark.parametrize("name", ["default", "alpine", "crossing"])
def test_drawn_water_keeps_to_the_maps_own_rivers(name):
    world = pg.generate(pg.preset(name))
    canvas = Canvas(world.pipeline, Viewport.whole(world.recipe.extent, 2400))
    x, y = canvas.viewport.pixel_centres()
    rows, columns = np.nonzero(abs(canvas.rivers) < 0.5)
    discs = [shapely.buffer(shapely.points(each.points), each.widths / 2) for each in world.rivers]
    hulls = [shapely.convex_hull(shapely.union(each[1:], each[:-1])) for each in discs]
    banks = shapely.points(x[columns], y[rows])
    _, away = shapely.STRtree(np.concatenate(hulls)).query_nearest(banks, return_distance=True)
    assert 0 < away.max() < RIVER_MARGIN * world.ground.spacing
    middles = (
        np.vstack([each.points[each.widths > 4] for each in world.rivers]) / canvas.viewport.pixel
    )
    assert (
        ndimage.map_coordinates(canvas.rivers, middles.T[::-1] - 0.5, order=1, mode="nearest").max()
        < 0
    )


def test_a_mouth_leaves_no_edge_in_still_water(world):
    def edges(point, is_capped):
        """The Laplacian of the red, along the river's outline where that lies in still water."""
        canvas = around(world, point)
        land = canvas.at_pixels(world.pipeline.land.waters.heights)
        is_still = ndimage.binary_erosion(land < canvas.water_level, iterations=6)
        # The control has the river painted over the lake in one blue.
        reds = np.where(is_capped & (canvas.rivers < 0), 86, colours(canvas)[..., 0])
        bends = abs(ndimage.gaussian_laplace(reds, 1))
        return bends[is_still & (abs(canvas.rivers) < 2)]

    drawn, capped = (
        np.quantile(np.hstack([edges(each, is_capped) for each in ends(world, True)]), 0.95)
        for is_capped in (False, True)
    )
    # Rounding to whole levels of colour gives up to 1.
    assert drawn < 1 < capped


@pytest.mark.parametrize("is_draft", [False, True])
def test_water_is_white_where_it_falls(world, is_draft):
    canvas = Canvas(world.pipeline, Viewport.whole((1024, 1024), 2048), is_draft=is_draft)
    reds, falls, picture = [], [], colours(canvas)
    for river in (each for each in world.rivers if len(each.points) > 20):
        runs = np.hypot(*(river.points[8:] - river.points[:-8]).T)
        is_wide = river.widths[4:-4] > 3
        falls += [*((river.levels_in_metres[:-8] - river.levels_in_metres[8:]) / runs)[is_wide]]
        columns, rows = (2 * river.points[4:-4][is_wide]).astype(int).clip(0, 2047).T
        reds += [*picture[rows, columns, 0]]
    reds, falls = np.array(reds), np.array(falls)
    assert np.median(reds[falls > 0.3]) > 160 > 130 > np.quantile(reds[falls < 0.01], 0.95)


def test_a_calm_river_has_shallows_and_gravel_banks():
    world = pg.generate(pg.Recipe().with_changes(BARE))
    river = max(world.rivers, key=lambda each: each.widths.max())
    near, draft = (
        around(world, river.points[len(river.points) // 2], each) for each in (False, True)
    )

    def mean_colour(canvas, low, high):
        """Between these metres from the water's edge."""
        return colours(canvas)[(canvas.rivers > low / PIXEL) & (canvas.rivers < high / PIXEL)].mean(
            0
        )

    deep, shallow, bank = (
        mean_colour(near, *span) for span in ((-9, -2), (-0.6, -0.2), (0.2, 0.6))
    )
    assert shallow[0] > deep[0] + 20
    # Grass is far greener than it is red, and gravel is not.
    assert np.diff(bank[:2]) < 20 < np.diff(mean_colour(draft, 0.05, 0.6)[:2])


def test_rivers_hold_still_under_a_pan_and_meet_across_a_join():
    world = pg.generate(
        pg.Recipe(layout={"wrap": True, "weights": {"lowland": 5}}).with_changes(BARE)
    )
    points = np.vstack([each.points[5:-5] for each in world.rivers])
    point = np.array([0, points[abs((points[:, 0] + 512) % 1024 - 512).argmin(), 1].round()])
    west, panned, east = (around(world, point + np.array([by, 0])) for by in (0, 8, 1024))
    assert (west.rivers[:, 159:161] < 0).any()
    assert abs(colours(west)[:, 170:] - colours(panned)[:, 90:-80]).max() <= 2
    assert abs(west.rivers - east.rivers).max() < 0.1
