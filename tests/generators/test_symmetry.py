import numpy as np
import pytest
from scipy.spatial import KDTree

import playground as pg
from tests.measures import min_spacing

LAYOUTS = [
    {"symmetry": "mirror"},
    {"symmetry": "rotational"},
    {"symmetry": "mirror", "wrap": True, "columns": 15},
    {"symmetry": "rotational", "wrap": True, "rows": 13},
    {"symmetry": "rotational", "grid": "hex"},
    {"symmetry": "rotational", "grid": "hex", "wrap": True, "rows": 15},
    {"symmetry": "mirror", "grid": "hex", "wrap": True},
]
CASES = [(layout, "blended") for layout in LAYOUTS] + [
    (layout, method) for layout in LAYOUTS[:4] for method in ("classic", "fractal")
]
BY_HAND = {
    "painting.strokes": [{"paint": "mountain", "reach": 1, "path": [[12, 3], [8, 2]]}],
    "forest.strokes": [{"paint": "forest", "radius": 1.5, "path": [[7, 5], [12, 9]]}],
    "towns.drawn": [[[6, 9], [9, 9.5], [9, 11], [6, 11]]],
    "supply.placed": [[11, 7]],
}


def world_of(layout, method, seed=1, **changes):
    terrain = {"method": method, "tile_size": 32}
    recipe = pg.Recipe(seed=seed, layout={"weights": {"lowland": 12}, **layout}, terrain=terrain)
    return pg.generate(recipe.with_changes(changes))


def flipped(world, grid):
    return grid[:, ::-1] if world.recipe.layout.symmetry == "mirror" else grid[::-1, ::-1]


def twins(world, points):
    (width, height), (x, y) = world.recipe.extent, np.reshape(points, (-1, 2)).T
    return np.column_stack(
        [width - x, y if world.recipe.layout.symmetry == "mirror" else height - y]
    )


@pytest.mark.parametrize("changes", [{}, BY_HAND], ids=["generated", "by hand"])
@pytest.mark.parametrize(("layout", "method"), CASES)
def test_everything_has_an_exact_twin(layout, method, changes):
    world = world_of(layout, method, **changes)
    for grid in (world.heights, world.water, world.cover, world.movement.costs):
        assert (grid == flipped(world, grid)).all()
    if layout.get("wrap"):
        assert (world.heights[:, 0] == world.heights[:, -1]).all()
    twin_tiles = world.recipe.layout.tiling.tile_at(*twins(world, world.tile_centres).T / 64)
    assert (world.tiles[twin_tiles] == world.tiles.ravel()).all()

    lines = [*world.roads.lines, *(river.points for river in world.rivers)]
    names = ("trees", "houses", "ruins", "entrances", "starts", "resources", "flags")
    for points in (
        *(getattr(world, name) for name in names),
        world.fields.parcels,
        np.vstack(lines),
    ):
        assert len(points)
        assert KDTree(points.reshape(-1, 2)).query(twins(world, points))[0].max() < 1e-6
    assert len(world.entrances) == len(world.dungeons) == 4
    first, twin, other, _ = (dungeon.to_dict() for dungeon in world.dungeons)
    assert first == twin != other
    assert min_spacing(world.trees) >= world.recipe.forest.radius
    assert min_spacing(world.houses) >= 0.92 * world.recipe.towns.house_spacing
    assert world.standings.fairness >= 0.99


@pytest.mark.parametrize("layout", LAYOUTS)
def test_rivers_still_run_down_to_water_or_the_rim(layout):
    world = world_of(layout, "blended", seed=5)
    (width, height), wrap = world.recipe.extent, layout.get("wrap")
    for river in world.rivers:
        assert (np.diff(river.levels) <= 0).all()
        x, y = river.points[-1] % (width if wrap else np.inf, np.inf)
        others = np.vstack([each.points for each in world.rivers if each is not river])
        gaps = abs(others - (x, y))
        gaps[:, 0] = abs((gaps[:, 0] + width / 2) % width - width / 2) if wrap else gaps[:, 0]
        at_rim = min(y, height - y, *[x, width - x] * (not wrap)) < 1
        assert (
            at_rim
            or world.pipeline.land.waters.wet[round(y / 4), round(x / 4)]
            or np.hypot(*gaps.T).min() < 5
        )


@pytest.mark.parametrize(("layout", "method"), [case for case in CASES if case[1] != "classic"])
def test_the_axis_has_no_crease(layout, method):
    """It bends no more sharply than some other column does."""
    bends = [
        abs(np.diff(world_of(layout, method, seed, **{"water.rivers": 0}).heights, n=2)).mean(
            axis=0
        )
        for seed in range(4)
    ]
    bend = np.mean(bends, axis=0)
    middle = len(bend) // 2
    assert bend[middle] < 1.25 * bend[middle + 4 :].max()


def test_a_stroke_paints_its_twin_and_the_eraser_takes_both():
    plain = world_of(LAYOUTS[1], "blended")
    stroke = {"paint": "mountain", "path": [[13, 2]]}
    painted = world_of(LAYOUTS[1], "blended", **{"painting.strokes": [stroke]})
    assert np.argwhere(painted.tiles != plain.tiles).tolist() == [[2, 13], [13, 2]]
    strokes = [stroke, {"paint": "erase", "path": [[2, 13]]}]
    assert (
        world_of(LAYOUTS[1], "blended", **{"painting.strokes": strokes}).tiles == plain.tiles
    ).all()


@pytest.mark.parametrize(
    ("layout", "players", "message", "nearest"),
    [
        (
            {"symmetry": "mirror", "grid": "hex"},
            2,
            "is 'rotational' with layout.rows 16, or",
            {"symmetry": "rotational"},
        ),
        (
            {"symmetry": "mirror", "grid": "hex", "rows": 9},
            2,
            "with layout.rows 10",
            {"wrap": True},
        ),
        ({"symmetry": "rotational", "grid": "hex", "rows": 9}, 2, "layout.rows 10", {"rows": 10}),
        (
            {"symmetry": "rotational", "grid": "hex", "wrap": True},
            2,
            "layout.rows 17",
            {"rows": 17},
        ),
        ({"symmetry": "mirror"}, 5, "are 4 and 6", {}),
    ],
)
def test_what_has_no_exact_symmetry_is_refused_with_the_nearest_that_has(
    layout, players, message, nearest
):
    with pytest.raises(pg.RecipeError, match=message):
        pg.Recipe(layout=layout, players={"count": players})
    heights = pg.generate(pg.Recipe(layout=layout | nearest, terrain={"tile_size": 16})).heights
    assert (np.sort(heights[:, 1]) == np.sort(heights[:, -2])).all()
