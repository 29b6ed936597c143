import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial import KDTree

import playground as pg
from playground.generators.poisson import maximal
from playground.generators.poisson.neighbours import nearest_distances
from tests.measures import largest_gap, mask_under, min_spacing

both_methods = pytest.mark.parametrize("method", ["maximal", "bridson"])


def random_case(seed):
    """An area, a radius and a mask of blobs or specks, at any scale."""
    random = np.random.default_rng(seed)
    radius = 10 ** random.uniform(-3, 4)
    width, height = radius * 10 ** random.uniform(-0.5, 1.7, 2)
    noise = random.random(random.integers(1, 120, 2))
    noise = ndimage.gaussian_filter(noise, random.choice([0, 1, 4]))
    return width, height, radius, noise >= np.quantile(noise, random.choice([0, 0.5, 0.97]))


def spots_in(mask, width, height, count=60_000):
    """Positions on the mask, crowding toward its pixels' edges where gaps hide."""
    random = np.random.default_rng(0)
    pixels = np.argwhere(mask)[:, ::-1]
    within = random.beta(0.4, 0.4, (count, 2)).clip(1e-6, 1 - 1e-6)
    return (pixels[np.arange(count) % len(pixels)] + within) / mask.shape[::-1] * (width, height)


@pytest.mark.exhaustive
@both_methods
@pytest.mark.parametrize("seed", range(40))
def test_guarantees_hold_on_any_mask(method, seed):
    width, height, radius, mask = random_case(seed)
    points = pg.poisson_disk(width, height, radius, seed=seed, mask=mask, method=method)
    assert ((points >= 0) & (points < (width, height))).all()
    assert mask_under(points, mask, width, height).all()
    assert min_spacing(points) >= radius

    spots = spots_in(mask, width, height)
    has_room = KDTree(points).query(spots)[0] > radius * (1 + 1e-6)
    patches = ndimage.label(mask)[0]
    with_room = set(mask_under(spots[has_room], patches, width, height))
    assert with_room <= (
        set() if method == "maximal" else set(mask_under(points, patches, width, height))
    )


@pytest.mark.parametrize("radius", [1, 2**0.5])
def test_maximal_leaves_no_gap_where_bridson_does(radius):
    gaps = [
        largest_gap(pg.poisson_disk(150, 100, radius, method=method), 150, 100) / radius
        for method in ("maximal", "bridson")
    ]
    assert gaps[0] <= 1 + 1e-6
    assert 1.05 < gaps[1] < 1.5


@both_methods
@pytest.mark.parametrize("radius", [2, 40, 5000])
def test_finds_a_single_pixel_and_follows_a_thin_strip(method, radius):
    mask = np.zeros((4097, 4097), bool)
    mask[4096, 1234] = True
    points = pg.poisson_disk(4097, 4097, radius, mask=mask, method=method)
    assert points.astype(int).tolist() == [[1234, 4096]]

    mask[:] = False
    mask[:, 77] = True
    y = np.sort(pg.poisson_disk(4097, 4097, radius, mask=mask, method=method)[:, 1])
    assert np.diff([-radius, *y, 4097 + radius]).max() <= 2 * radius


@both_methods
@pytest.mark.parametrize("seed", range(6))
def test_grey_widens_the_spacing(method, seed):
    random = np.random.default_rng(seed)
    mask = (random.random((5, 7)) ** 3 * (random.random((5, 7)) > 0.2)).astype(np.float32)
    points = pg.poisson_disk(70, 50, 1, seed=seed, mask=mask, method=method)
    assert mask_under(points, mask, 70, 50).all()

    def room(spots):
        """Each spot's distance to each point, over the spacing that the two must keep."""
        own, theirs = (mask_under(at, mask, 70, 50).clip(1 / 256) ** -0.5 for at in (spots, points))
        return np.linalg.norm(spots[:, None] - points, axis=2) / np.minimum.outer(own, theirs)

    assert (room(points) + 9 * np.eye(len(points))).min() >= 1 - 1e-7
    if method == "maximal":
        assert room(spots_in(mask, 70, 50, 8000)).min(axis=1).max() <= 1 + 1e-6


@both_methods
@pytest.mark.parametrize(("width", "shade"), [(1, 1), (2.3, 1), (30.7, 1), (30.7, 1 / 9)])
def test_wrap_keeps_spacing_across_the_join(method, width, shade):
    spacing = shade**-0.5
    points = pg.poisson_disk(width, 300, 1, mask=[[shade]], method=method, wrap=True)
    assert min_spacing(points, wrap_width=width) >= spacing * (1 - 1e-7)
    if method == "maximal":
        tiled = np.concatenate([points + np.array([shift, 0]) for shift in (0, width, -width)])
        assert largest_gap(tiled, width, 300) <= spacing * (1 + 1e-6)


def test_maximal_has_no_favourite_direction_or_region():
    points = pg.poisson_disk(300, 300, 1, seed=5)
    east, south = (points[KDTree(points).query(points, k=2)[1][:, 1]] - points).T
    directions = np.histogram(np.arctan2(south, east), 12)[0]
    assert directions.max() / directions.min() < 1.1
    counts = np.histogram2d(*points.T, 6)[0]
    assert counts.max() / counts.min() < 1.06


def test_a_change_to_the_mask_moves_only_nearby_points():
    mask = np.ones((10, 10))
    before = pg.poisson_disk(100, 100, 1, mask=mask)
    mask[0, 0] = 0
    after = pg.poisson_disk(100, 100, 1, mask=mask)
    np.testing.assert_array_equal(*(at[at.max(axis=1) > 25] for at in (before, after)))


@both_methods
def test_an_empty_mask_gives_no_points_and_a_huge_radius_one(method):
    assert pg.poisson_disk(9, 9, 1, mask=np.zeros((3, 3)), method=method).shape == (0, 2)
    assert pg.poisson_disk(9, 9, 1e200, method=method).shape == (1, 2)


@pytest.mark.parametrize(
    ("changes", "culprit"),
    [
        ({"radius": 0}, "radius is 0"),
        ({"width": float("inf")}, "width is inf"),
        ({"radius": 1e-4}, "limit is 10,000,000"),
        ({"radius": 1e-300}, "limit"),
        ({"radius": 1e-4, "mask": np.zeros((2, 2))}, "cells"),
        ({"mask": [[0, 255]]}, "mask runs from 0 to 255"),
        ({"mask": [[np.nan]]}, "mask runs from nan"),
        ({"mask": np.ones((2, 2, 3))}, "2-D"),
        ({"method": "darts"}, "method is 'darts'"),
        ({"radius": 11, "wrap": True}, "to wrap"),
    ],
)
def test_bad_arguments_are_named(changes, culprit):
    with pytest.raises(ValueError, match=culprit):
        pg.poisson_disk(**{"width": 10, "height": 10, "radius": 1, **changes})


@pytest.mark.parametrize("stretch", [(1, 1), (1, 0), (1000, 1)])
@pytest.mark.parametrize("count", [2, 500])
def test_nearest_distances_equal_scipy(stretch, count):
    points = np.random.default_rng(count).normal(size=(count, 2)) ** 3 * stretch
    expected = KDTree(points).query(points, k=2)[0][:, 1]
    np.testing.assert_allclose(nearest_distances(points), expected, atol=1e-9)


@both_methods
@pytest.mark.parametrize("seed", range(24))
def test_avoided_points_get_their_room_and_no_more(method, seed):
    width, height, radius, mask = random_case(seed)
    random, wrap = np.random.default_rng(seed), seed % 2 and radius <= width
    # Some lie outside the area, and some crowd into one cell.
    avoid = random.uniform(-0.1, 1.1, (int(width * height / radius**2 / 12) + 1, 2)) * (
        width,
        height,
    )
    avoid = np.vstack([avoid, random.normal(avoid[0], radius / 5, (50, 2))])
    clearance = radius * (random.uniform(0, 2.5, len(avoid)) if seed % 3 else np.ones(len(avoid)))
    options = {"avoid": avoid} | ({"clearance": clearance} if seed % 3 else {})
    points = pg.poisson_disk(
        width, height, radius, seed=seed, mask=mask, method=method, wrap=wrap, **options
    )

    def room(spots):
        offsets = abs(spots[:, None] - avoid)
        if wrap:
            offsets[..., 0] = abs((offsets[..., 0] + width / 2) % width - width / 2)
        return (np.hypot(*offsets.T).T - clearance).min(axis=1)

    assert (room(points) >= 0).all()
    assert min_spacing(points, (wrap and width) or None) >= radius
    if method == "maximal":
        spots = spots_in(mask, width, height, 8000)
        spots = spots[room(spots) > 1e-6 * radius]
        tree = KDTree(points, boxsize=(width, 0) if wrap else None)
        assert (tree.query(spots)[0] <= radius * (1 + 1e-6)).all()


@pytest.mark.parametrize(
    "options",
    [
        {"avoid": [1, 2]},
        {"avoid": [[1, np.nan]]},
        {"avoid": "here"},
        {"avoid": [[1, 2]], "clearance": [1, 2]},
        {"avoid": [[1, 2]], "clearance": -1},
    ],
)
def test_what_cannot_be_avoided_is_refused(options):
    with pytest.raises(ValueError, match=r"(avoid|clearance) is .*, but must be"):
        pg.poisson_disk(9, 9, 1, **options)


def test_nothing_to_avoid_or_nothing_near_changes_nothing_and_a_full_area_has_no_room():
    points = pg.poisson_disk(30, 20, 1)
    for avoid in ([], np.empty((0, 2)), [[1e300, -1e300]]):
        np.testing.assert_array_equal(pg.poisson_disk(30, 20, 1, avoid=avoid), points)
    assert len(pg.poisson_disk(30, 20, 1, seed=1, avoid=points)) == 0


@pytest.mark.parametrize("wrap", [False, True])
@pytest.mark.parametrize("lowest", [1, 0.05])
def test_rounds_in_bands_give_the_points_of_rounds_in_turn(wrap, lowest, monkeypatch):
    mask = np.random.default_rng(0).uniform(lowest, 1, (9, 7))
    arguments = {"mask": mask, "wrap": wrap, "avoid": [(5, 50), (39, 120)], "clearance": 6}
    in_one_band = pg.poisson_disk(40, 200, 1, **arguments)
    monkeypatch.setattr(maximal, "_BAND_CELLS", 1)
    assert pg.poisson_disk(40, 200, 1, **arguments).tolist() == in_one_band.tolist()
