import numpy as np
import pytest
from scipy.ndimage import laplace, maximum_filter
from scipy.spatial import KDTree

import playground as pg
from playground.core.symmetry import TRANSFORMS
from tests.measures import min_spacing
from tests.symmetries import centre, grid_twins, twins

LAYOUTS = [
    {"symmetry": "mirror"},
    {"symmetry": "rotational"},
    {"symmetry": "mirror", "wrap": True, "columns": 15},
    {"symmetry": "rotational", "wrap": True, "rows": 13},
    {"symmetry": "rotational", "grid": "hex"},
    {"symmetry": "rotational", "grid": "hex", "wrap": True, "rows": 15},
    {"symmetry": "mirror", "grid": "hex", "wrap": True},
    DIAGONAL := {"symmetry": "diagonal"},
    BOTH := {"symmetry": "mirror-both", "rows": 19},
    {"symmetry": "mirror-both", "grid": "hex", "wrap": True, "rows": 21, "columns": 18},
    FOUR := {"symmetry": "rotational-4", "rows": 17, "columns": 17},
]
ROUND = [
    {"symmetry": "rotational-3", "columns": 19},
    {"symmetry": "rotational-6", "rows": 20, "columns": 20},
    {"symmetry": "rotational-3", "grid": "hex", "rows": 21, "columns": 19},
    {"symmetry": "rotational-6", "grid": "hex", "rows": 23, "columns": 21},
]
CASES = [(layout, "blended") for layout in LAYOUTS] + [
    (layout, method) for layout in [*LAYOUTS[:4], FOUR] for method in ("classic", "fractal")
]
BY_HAND = {
    "painting.strokes": [{"paint": "mountain", "reach": 1, "path": [[12, 3], [8, 2]]}],
    "forest.strokes": [{"paint": "forest", "radius": 1.5, "path": [[7, 5], [12, 9]]}],
    "towns.drawn": [[[6, 9], [9, 9.5], [9, 11], [6, 11]]],
    "supply.placed": [[11, 7]],
}
BARE = {"water.rivers": 0, "towns.count": 0, "ruins.count": 0, "props": []}


def world_of(layout, method, seed=1, **changes):
    terrain = {"method": method, "tile_size": 32}
    players = {"count": len(TRANSFORMS[layout["symmetry"]]), "search": "estimate"}
    layout = {"weights": {"lowland": 12}, **layout}
    recipe = pg.Recipe(seed=seed, layout=layout, terrain=terrain, players=players)
    return pg.generate(recipe.with_changes(changes))


def check_things_have_exact_twins(world):
    lines = [*world.roads.lines, *(river.points for river in world.rivers)]
    names = ("trees", "houses", "ruins", "entrances", "starts", "resources", "flags")
    placed = *(getattr(world, name) for name in names), np.vstack([*world.props.values()])
    for points in (*placed, world.fields.parcels, np.vstack(lines)):
        assert len(points)
        assert KDTree(points.reshape(-1, 2)).query(twins(world.recipe, points))[0].max() < 1e-6
    copies, dungeons = len(world.starts), [dungeon.to_dict() for dungeon in world.dungeons]
    assert len(world.entrances) == len(dungeons) == -(-3 // copies) * copies
    assert [each == dungeons[0] for each in dungeons] == [n < copies for n in range(len(dungeons))]
    assert min_spacing(world.trees) >= world.recipe.forest.radius
    assert min_spacing(world.houses) >= 0.92 * world.recipe.towns.house_spacing
    assert world.standings.fairness >= 0.99


def check_the_table_has_exact_twins(world):
    table, centres = world.tile_table(), world.tile_centres.reshape(-1, 2)
    apart, others = KDTree(centres).query(twins(world.recipe, centres))
    table["rivers"] = np.bitwise_count(table["river_edges"])
    table["start"] = table["start"] > 0
    for name in table.columns.difference(["column", "row", "x", "y", "landmass", "river_edges"]):
        values = table[name].to_numpy()
        assert (values == values[others])[apart < 1e-6].all(), name
    assert table["rivers"].any()


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("layout", "method", "is_by_hand"),
    [(*case, True) for case in CASES] + [(layout, "blended", False) for layout in LAYOUTS],
)
def test_everything_has_an_exact_twin(layout, method, is_by_hand):
    world = world_of(layout, method, **(BY_HAND if is_by_hand else {}))
    for grid in (world.heights, world.water, world.cover, world.movement.costs):
        assert (grid == grid_twins(layout["symmetry"], grid)).all()
    if layout.get("wrap"):
        assert (world.heights[:, 0] == world.heights[:, -1]).all()
    check_things_have_exact_twins(world)
    check_the_table_has_exact_twins(world)


@pytest.mark.exhaustive
@pytest.mark.parametrize("changes", [{}, BY_HAND], ids=["generated", "by hand"])
@pytest.mark.parametrize(
    ("layout", "method"),
    [*((layout, "blended") for layout in ROUND), (ROUND[0], "classic"), (ROUND[2], "fractal")],
)
def test_three_and_six_copies_have_exact_things_and_near_heights(layout, method, changes):
    world = world_of(layout, method, **changes, **{"terrain.tile_size": 64})
    recipe, ground = world.recipe, world.ground
    check_things_have_exact_twins(world)
    if layout.get("grid") == "hex":
        check_the_table_has_exact_twins(world)
    for points in (world.trees, world.houses):
        assert not world.water[tuple(points.round().astype(int).T[::-1])].any()
    assert world.reachable[ground.cells_at(np.vstack([world.starts, world.flags]))].all()

    # As the manual states.
    points = ground.middles(np.flatnonzero(world.reachable))
    errors = abs(world.elevation(twins(recipe, points)) - world.elevation(points))
    assert errors.mean() < 0.1
    assert np.quantile(errors, 0.99) < 1


@pytest.mark.exhaustive
@pytest.mark.parametrize("layout", ROUND)
def test_beyond_the_circle_is_deep_sea_that_no_boat_can_enter(layout):
    world = world_of(layout, "fractal", **{"travel.water_speed": 3, "terrain.amplitude": 2})
    cells, middle = np.arange(world.reachable.size), centre(world.recipe)
    points = world.ground.middles(cells)
    is_out = np.hypot(*(points - middle).T) > 1.02 * min(*middle, *(world.recipe.extent - middle))
    assert not world.movement.passable.ravel()[is_out].any()
    assert world.movement.passable.ravel()[~is_out].mean() > 0.6
    assert world.elevation(points[is_out]).max() < world.recipe.water.sea_level * 80 - 5


@pytest.mark.exhaustive
@pytest.mark.parametrize("layout", [DIAGONAL, FOUR, *ROUND[:2]])
def test_neither_the_seams_nor_the_centre_bend_more_than_other_ground(layout):
    worlds = [world_of(layout, "fractal", seed, **BARE) for seed in range(4)]
    bend = np.mean([abs(laplace(each.heights)) for each in worlds], axis=0)
    recipe, points = worlds[0].recipe, np.argwhere(np.ones_like(bend))[:, ::-1] * 2.0
    away = np.hypot(*(points - centre(recipe)).T).reshape(bend.shape)
    # The westmost of some twins is the original, so two are level with each other on a seam.
    wests = np.sort(np.vstack([points[None], twins(recipe, points)])[..., 0], axis=0)
    on_seam, is_inland = (wests[1] - wests[0] < 3).reshape(bend.shape), away < 300
    assert bend[on_seam & is_inland].mean() < 1.25 * bend[is_inland].mean()
    assert bend[away < 10].mean() < 1.25 * bend[is_inland].mean()


@pytest.mark.parametrize("layout", [DIAGONAL, BOTH, FOUR, *ROUND[1:3]])
def test_a_feature_has_one_twin_in_each_copy_even_if_some_are_drawn(layout):
    recipe = world_of(layout, "blended").recipe
    path = centre(recipe) + 64 * np.array([(-4, 1.5), (-3, 1), (-2, 1)])
    paths = path, twins(recipe, path)[-1][::-1] + 2
    rivers = [{"kind": "river", "path": (each / 64).tolist(), "width": 24} for each in paths]
    world = pg.generate(recipe.with_changes({"features": rivers}))
    drawn = [each.points for each in world.rivers if each.widths[0] == 24]
    assert len(drawn) == recipe.players.count
    assert KDTree(np.vstack(drawn)).query(twins(recipe, drawn[0]))[0].max() < 2.5


@pytest.mark.parametrize("layout", LAYOUTS + ROUND)
def test_rivers_still_run_down_to_water_or_the_rim(layout):
    world = world_of(layout, "blended", seed=5)
    (width, height), wrap = world.recipe.extent, layout.get("wrap")
    # Where twins fall between samples, the water may begin at the next.
    wet = maximum_filter(world.pipeline.land.waters.wet, 3 if layout in ROUND else 1)
    for river in world.rivers:
        assert (np.diff(river.levels) <= 0).all()
        x, y = river.points[-1] % (width if wrap else np.inf, np.inf)
        others = np.vstack([each.points for each in world.rivers if each is not river])
        gaps = abs(others - (x, y))
        gaps[:, 0] = abs((gaps[:, 0] + width / 2) % width - width / 2) if wrap else gaps[:, 0]
        at_rim = min(y, height - y, *[x, width - x] * (not wrap)) < 1
        assert at_rim or wet[round(y / 4), round(x / 4)] or np.hypot(*gaps.T).min() < 5


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("layout", "method"), [case for case in CASES if case[1] != "classic" and case[0] != DIAGONAL]
)
def test_the_axis_has_no_crease(layout, method):
    """It bends no more sharply than some other column does."""
    bends = [
        abs(np.diff(world_of(layout, method, seed, **BARE).heights, n=2)).mean(axis=0)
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


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("layout", "players", "message", "nearest"),
    [
        (
            {"symmetry": "mirror", "grid": "hex"},
            2,
            "is 'rotational', or 'mirror' with layout.wrap on",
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
        ({"symmetry": "rotational-3"}, 2, "that works is 3", {}),
        ({"symmetry": "rotational-6"}, 8, "that works is 6", {}),
        ({"symmetry": "rotational-3", "wrap": True}, 3, "with layout.wrap off", {"wrap": False}),
        (
            {"symmetry": "diagonal", "rows": 9},
            2,
            "'mirror', or 'diagonal' with layout.rows 16",
            {"rows": 16},
        ),
        (
            {"symmetry": "rotational-4", "grid": "hex"},
            4,
            "with layout.grid square",
            {"grid": "square"},
        ),
        (
            {"symmetry": "mirror-both", "grid": "hex"},
            4,
            "wrap on, layout.rows 17",
            {"wrap": True, "rows": 17},
        ),
    ],
)
def test_what_has_no_exact_symmetry_is_refused_with_the_nearest_that_has(
    layout, players, message, nearest
):
    with pytest.raises(pg.RecipeError, match=message):
        pg.Recipe(layout=layout, players={"count": players})
    world = world_of(layout | nearest, "blended")
    assert len(world.starts) >= 2
    assert KDTree(world.starts).query(twins(world.recipe, world.starts))[0].max() < 1e-6
    if world.recipe.symmetry.is_exact:
        assert (world.heights == grid_twins(world.recipe.layout.symmetry, world.heights)).all()


def test_land_that_sinks_at_the_rim_is_no_longer_a_mountain_or_a_hill():
    layout = {"symmetry": "rotational-3", "grid": "hex", "columns": 24, "rows": 24}
    recipe = pg.import_heightmap(pg.diamond_square(65, seed=4)).with_changes(
        {"layout": layout, "players": {"count": 3, "search": "estimate"}, "terrain.tile_size": 16}
    )
    table = pg.generate(recipe.with_changes(BARE)).tile_table()
    is_high = table.type.isin(["mountain", "hill"])
    assert is_high.any()
    assert not table.water[is_high].isin(["coast", "ocean"]).any()
