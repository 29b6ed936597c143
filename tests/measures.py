"""Independent measures of what the generators promise."""

import networkx as nx
import numpy as np
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.spatial import Delaunay, KDTree

# The most that `seam_score` may give for blended land. The classic method's grid gives over 2.
SEAMLESS = 1.2


def min_spacing(points, wrap_width=None):
    """The distance between the two closest points."""
    if len(points) < 2:
        return float("inf")
    tree = KDTree(points, boxsize=wrap_width and (wrap_width, 0))
    return float(tree.query(points, k=2)[0][:, 1].min())


def largest_gap(points, width, height):
    """The radius of the largest empty circle centred on a Voronoi vertex inside the area."""
    corners = points[Delaunay(points).simplices]
    sides = corners[:, 1:] - corners[:, :1]
    solid = np.abs(np.linalg.det(sides)) > 1e-12
    corners, sides = corners[solid], sides[solid]
    to_centre = np.linalg.solve(2 * sides, (sides**2).sum(axis=2, keepdims=True))[..., 0]
    centres = corners[:, 0] + to_centre
    inside = ((centres >= 0) & (centres <= (width, height))).all(axis=1)
    return float(np.hypot(*to_centre[inside].T).max())


def mask_under(points, mask, width, height):
    """The value of a stretched mask at each point."""
    rows, columns = mask.shape
    x, y = points.T
    return mask[(y / height * rows).astype(int), (x / width * columns).astype(int)]


def seam_score(heights, tile_size=64):
    """How much the most creased line of the tile grid stands out; 1.0 means no grid shows.

    Curvature is averaged over all rows (or columns) at the same offset within a tile, and the
    worst offset is divided by the median one.
    """
    scores = []
    for rows in (heights, heights.T):
        curvature = np.abs(np.diff(rows.astype(np.float64), n=2, axis=0)).mean(axis=1)
        offset = np.arange(1, len(rows) - 1) % tile_size
        by_offset = np.bincount(offset, curvature) / np.bincount(offset)
        scores.append(by_offset.max() / np.median(by_offset))
    return float(max(scores))


def gully_score(heights, is_dry):
    """How much more the steepest quarter of the dry land bends along contours than down slopes.

    Noise gives 1.0. The rim is left out.
    """
    land = heights.astype(np.float64)
    east, south, east_east, east_south, south_south = (
        ndimage.gaussian_filter(land, 1.5, order, truncate=6)[12:-12, 12:-12][
            is_dry[12:-12, 12:-12]
        ]
        for order in ((0, 1), (1, 0), (0, 2), (1, 1), (2, 0))
    )
    slope = np.hypot(east, south)
    is_steep, (x, y) = slope > np.quantile(slope, 0.75), np.array([east, south]) / (slope + 1e-15)
    down = east_east * x * x + 2 * east_south * x * y + south_south * y * y
    level = east_east * y * y - 2 * east_south * x * y + south_south * x * x
    return float(abs(level[is_steep]).mean() / abs(down[is_steep]).mean())


def along_the_grid(change, counted):
    """The share of the counted samples whose furrows run within 5° of an axis or a diagonal.

    `change` is what erosion did to the heights. With no bias it is 10 / 45, or 0.22.
    """
    return float(np.mean(abs((furrow_bearings(change)[counted] + 22.5) % 45 - 22.5) < 5))


def furrow_bearings(change):
    """In degrees, at each sample: the direction across the furrows, by the structure tensor."""
    south, east = np.gradient(change.astype(np.float64))
    sine, cosine = (
        ndimage.uniform_filter(each, 33) for each in (2 * south * east, east**2 - south**2)
    )
    return np.degrees(np.arctan2(sine, cosine)) / 2


def graph_of(costs, wrap):
    """The grid as SciPy takes it: each cell joined to eight, at length × the mean of two costs.

    A diagonal between two closed cells is left out.
    """
    cells, edges = np.arange(costs.size).reshape(costs.shape), []
    for down, across in ((0, 1), (1, -1), (1, 0), (1, 1)):
        one, other = cells[: len(cells) - down], np.roll(cells[down:], -across, axis=1)
        if across and not wrap:
            one, other = (np.delete(end, -1 if across > 0 else 0, axis=1) for end in (one, other))
        weights = np.hypot(down, across) * (costs.flat[one].astype(float) + costs.flat[other]) / 2
        row, column = np.divmod(one, costs.shape[1])
        other_row, other_column = np.divmod(other, costs.shape[1])
        squeezed = np.isinf(costs[row, other_column]) & np.isinf(costs[other_row, column])
        edges.append([part[np.isfinite(weights) & ~squeezed] for part in (weights, one, other)])
    weights, one, other = map(np.concatenate, zip(*edges, strict=True))
    return coo_array((weights, (one, other)), (costs.size,) * 2).tocsr()


def tree_of_centres(tiling):
    centres = tiling.centres().reshape(-1, 2)
    if not tiling.wrap:
        return KDTree(centres)
    return KDTree(centres % (tiling.width, np.inf), boxsize=(tiling.width, 0))


def graph_of_tiles(tiling):
    """Each (row, column), joined to the tiles that share an edge with it."""
    graph = nx.Graph(list(tree_of_centres(tiling).query_pairs(1.05)))
    return nx.relabel_nodes(graph, lambda number: divmod(number, tiling.columns))
