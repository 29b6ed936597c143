"""Shapely judges the geometry."""

import networkx as nx
import numpy as np
import pytest
import shapely
from scipy import ndimage
from scipy.interpolate import BPoly
from scipy.spatial import KDTree

import playground as pg
from playground.render.sun import Sun, shadow_depths
from playground.scene.kinds import HOUSES
from tests.measures import min_spacing

CONCAVE = [[6, 7], [10, 7], [10, 10], [9, 10], [9, 8], [7, 8], [7, 10], [6, 10]]
BOW_TIE = [[5, 8], [8, 11], [8, 8], [5, 11]]
IN_THE_SEA = [[14.5, 13], [15.8, 13], [15.8, 15], [14.5, 15]]


def random_recipe(seed):
    random = np.random.default_rng(seed)
    return pg.Recipe(
        seed=seed,
        terrain={"method": ["blended", "blended", "fractal"][seed % 3]},
        layout={
            "pattern": ["continents", "archipelago", "island", "basin"][seed % 4],
            "grid": random.choice(["square", "hex"]).item(),
            "wrap": seed % 5 == 0,
        },
        forest={"radius": random.uniform(2, 6), "coverage": random.uniform(0.3, 1)},
        towns={
            "count": random.integers(3, 9),
            "radius": random.uniform(30, 55),
            "house_spacing": random.uniform(5, 10),
            "drawn": (random.uniform(3, 11, 2) + random.uniform(0, 3, (seed % 3, 6, 2))).tolist(),
        },
    )


RECIPES = [
    pg.Recipe(),
    pg.preset("classic-plains"),
    pg.Recipe(towns={"drawn": [CONCAVE]}),
    *map(random_recipe, range(12)),
]


@pytest.fixture(params=RECIPES, ids=range(len(RECIPES)), scope="module")
def world(request):
    return pg.generate(request.param)


def as_shapes(strokes):
    return shapely.buffer(shapely.linestrings(strokes[..., :2]), strokes[:, 0, 2])


def house_shapes(world):
    houses = HOUSES.place(world.pipeline)
    corners = houses.sizes[:, 1:2] * [-1, 1, 1, -1] + 1j * houses.sizes[:, :1] * [-1, -1, 1, 1]
    turned = corners / 2 * np.exp(1j * np.radians(houses.headings))[:, None]
    return shapely.polygons(houses.points[:, None] + np.dstack([turned.real, turned.imag]))


def meetings(some, others):
    return shapely.STRtree(others).query(some, "intersects").shape[1]


def in_water(world, points):
    columns, rows = (points / world.spacing).round().astype(int).T
    return world.water[rows, columns % world.water.shape[1]]


@pytest.mark.exhaustive
def test_nothing_overlaps(world):
    houses, fields = house_shapes(world), shapely.polygons(world.fields.parcels)
    ways, ruins = as_shapes(world.pipeline.groundwork.ways), as_shapes(world.rings.footprints)
    trees = shapely.points(world.trees)
    assert min(map(len, (houses, fields, ways, ruins, trees))) > 0
    for others in (houses, fields, ways, ruins):
        assert meetings(trees, others) == 0
    for others in (fields, ways, ruins):
        assert meetings(houses, others) == 0
    assert meetings(fields, np.concatenate([ways, ruins])) == 0
    assert (meetings(houses, houses), meetings(fields, fields)) == (len(houses), len(fields))

    corners = shapely.get_coordinates(np.concatenate([houses, fields]))
    assert not in_water(world, np.concatenate([world.trees, world.houses, corners])).any()
    assert max(world.at(*house).slope for house in world.houses) <= 18.001
    wrap_width = world.recipe.extent[0] if world.recipe.layout.wrap else None
    assert min_spacing(world.trees, wrap_width) >= world.recipe.forest.radius


def test_houses_keep_their_spacing_inside_their_town_and_face_the_nearest_street(world):
    for town in world.towns:
        if not len(town.houses):
            continue
        assert min_spacing(town.houses) >= world.recipe.towns.house_spacing
        outline, houses = shapely.Polygon(town.outline), shapely.points(town.houses)
        assert shapely.contains(outline, houses).all()
        strokes = np.concatenate(
            [world.pipeline.groundwork.ways, *(each.quay for each in world.towns)]
        )
        lines = shapely.linestrings(strokes[..., :2])
        nearest = lines[
            (shapely.distance(houses[:, None], lines) - strokes[:, 0, 2]).argmin(axis=1)
        ]
        way = np.diff(shapely.get_coordinates(shapely.shortest_line(houses, nearest)), axis=0)[::2]
        np.testing.assert_allclose(town.facing, way / np.hypot(*way.T)[:, None], atol=1e-6)


def test_roads_join_all_towns_of_each_landmass_and_bridge_the_rivers(world):
    wet = ndimage.maximum_filter(world.pipeline.land.waters.wet, 2)[1:, 1:]
    masses = ndimage.label(~wet, np.ones((3, 3)))[0]
    squares = {
        number: square for number, square in enumerate(world.roads.squares) if square is not None
    }
    network = nx.empty_graph(squares)
    network.add_edges_from(world.roads.joins)
    assert nx.is_forest(network)
    for one, square in squares.items():
        for other, there in squares.items():
            if masses[world.ground.cells_at(square)] == masses[world.ground.cells_at(there)]:
                assert nx.has_path(network, one, other)

    period = world.recipe.extent[0], np.inf
    bridges = shapely.linestrings(world.roads.bridges)
    for line, towns in zip(world.roads.lines, world.roads.joins, strict=True):
        np.testing.assert_allclose(line[[0, -1]] % period, [squares[town] for town in towns])
        crossings = shapely.points(line[in_water(world, line % period)])
        assert all(shapely.distance(point, bridges).min() < 6 for point in crossings)


def steepest_climb(world, line):
    """In degrees, over any 8 m of the finished ground."""
    path = shapely.LineString(line)
    points = shapely.line_interpolate_point(path, np.arange(0, path.length, 0.5))
    heights = world.elevation(shapely.get_coordinates(points))
    return np.degrees(np.arctan(abs(heights[16:] - heights[:-16]).max() / 8))


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("alpine", {"seed": 4}),
        ("default", {"seed": 18}),
        ("default", {"seed": 3, "towns.grading": 0, "layout.wrap": True}),
        ("badlands", {"seed": 1, "towns.count": 4}),
        ("duel", {"seed": 3}),
    ],
    ids=str,
)
def test_a_road_that_would_be_steep_winds_or_goes_round(name, changes):
    world = pg.generate(pg.preset(name).with_changes(changes))
    assert max(steepest_climb(world, line) for line in world.roads.lines) <= 25
    assert nx.number_connected_components(nx.Graph(world.roads.joins)) == 1
    assert not any("road" in note for note in world.notes)


def test_a_town_above_a_cliff_has_no_road_and_a_note():
    def step(heights, spacing):
        return np.where(np.indices(heights.shape)[1] * spacing > 256, 0.9, 0.4)

    drawn = [[[x, 1], [x + 1.5, 1], [x + 1.5, 2.5], [x, 2.5]] for x in (1, 5.5)]
    recipe = pg.Recipe(layout={"columns": 8, "rows": 4}, towns={"count": 0, "drawn": drawn})
    world = pg.generate(recipe.with_changes({"erosion.strength": 0}), reshape=step)
    assert not world.roads.lines
    assert [note for note in world.notes if "road" in note] == [
        "No road leads from the town at x 400, y 112 to the town at x 112, y 112: every way that "
        "was tried is too steep. You can draw one."
    ]


def test_a_road_takes_the_pass_and_not_the_peak():
    wall = [
        {"paint": "plain", "reach": 8, "path": [[4, 4]]},
        {"paint": "mountain", "path": [[4, row] for row in range(6)]},
    ]
    square = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
    recipe = pg.Recipe(
        layout={"columns": 9, "rows": 9},
        painting={"strokes": wall},
        water={"lakes": 0},
        towns={"count": 0, "drawn": [(square + np.array([x, 4])).tolist() for x in (1, 7)]},
    )
    world = pg.generate(recipe)
    (road,) = world.roads.lines
    straight = np.linspace(road[0], road[-1], 100)
    assert np.ptp(world.elevation(road)) < 0.4 * np.ptp(world.elevation(straight))


def test_towns_stand_on_levelled_ground():
    def unevenness(levelling):
        world = pg.generate(pg.Recipe(towns={"levelling": levelling}))
        return np.mean([world.elevation(town.houses).std() for town in world.towns])

    assert unevenness(0.9) < 0.6 * unevenness(0)


def test_rings_are_evenly_spaced_on_their_curve_and_turned_along_it(world):
    curve = BPoly(world.rings.curve[:, None], [0, 1])
    at = np.linspace(0, 1, 20_001)
    misses, nearest = KDTree(curve(at)).query(world.ruins)
    assert misses.max() < 0.05
    travelled = np.concatenate([[0], np.hypot(*np.diff(curve(at), axis=0).T).cumsum()])
    np.testing.assert_allclose(travelled[nearest], np.linspace(0, travelled[-1], 7), atol=0.05)
    tangents = curve.derivative()(at[nearest])
    np.testing.assert_allclose(
        world.rings.directions, tangents / np.hypot(*tangents.T)[:, None], atol=0.005
    )


def test_decay_fells_stones():
    standing = [
        pg.generate(pg.Recipe(ruins={"decay": decay})).rings.standing.mean()
        for decay in (0, 0.4, 1)
    ]
    assert 1 == standing[0] > standing[1] > standing[2] > 0


def test_a_self_crossing_town_fills_both_its_lobes():
    houses = pg.generate(pg.Recipe(towns={"count": 0, "drawn": [BOW_TIE]})).houses / 64
    east, south = (houses - (6.5, 9.5)).T
    assert (abs(east) > abs(south)).all()
    assert min((east < 0).sum(), (east > 0).sum()) > 5


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("changes", "note"),
    [
        (
            {"towns.drawn": [IN_THE_SEA]},
            "x 970, y 896 has no houses: its outline holds no dry land",
        ),
        ({"towns.drawn": [[[8, 8], [9, 9], [10, 10]]]}, "has no houses"),
        ({"towns.drawn": [[[-9, -9], [-5, -9], [-5, -5]]]}, "has no houses"),
        ({"towns.count": 64}, "of 64 towns"),
        ({"layout.columns": 1, "layout.rows": 1}, "no flat, dry land for a town"),
        ({"ruins.curve": IN_THE_SEA}, "7 of 7 rings stand in water"),
        ({"ruins.curve": [[8, 8]] * 4}, "rings overlap"),
        ({"water.sea_level": 1, "terrain.amplitude": 0}, "No trees"),
    ],
)
def test_what_cannot_be_placed_is_told(changes, note):
    world = pg.generate(pg.Recipe().with_changes(changes))
    assert note in " ".join(world.notes)
    assert world.picture(64).any()


def test_the_default_map_has_some_of_everything_and_nothing_to_note():
    world = pg.generate()
    assert world.notes == []
    assert min(len(world.houses), len(world.ruins), len(world.roads.bridges)) > 0
    assert (set(world.forest.species), len(set(world.fields.crops))) == ({0, 1, 2}, 6)
    assert len(world.house_rotations) == len(world.houses)
    heights = [world.elevation(world.trees[world.forest.species == kind]).mean() for kind in (0, 1)]
    assert heights[0] < heights[1], "pines stand above oaks"


def test_woods_are_patches_that_thin_toward_their_edges():
    def thinning(seed):
        recipe = pg.Recipe(towns={"count": 0}, water={"rivers": 0}, forest={"max_slope": 90})
        world = pg.generate(recipe.with_changes({"seed": seed}))
        gaps = KDTree(world.trees).query(world.trees, k=2)[0][:, 1]
        cells = np.argwhere(world.ground.dry)[:, ::-1] * 4 + 2
        open_land = cells[KDTree(world.trees).query(cells)[0] > 14]
        assert 0.3 < len(open_land) / len(cells) < 0.7
        depth = KDTree(open_land).query(world.trees)[0]
        return gaps[depth < 20].mean() / gaps[depth > 45].mean()

    assert np.mean([thinning(seed) for seed in range(3, 6)]) > 1.25


@pytest.mark.parametrize("mask", ["", pg.embed_mask([[0.2]])], ids=["woods", "picture"])
def test_the_brush_plants_and_clears(mask):
    def trees_near_the_line(*paints):
        strokes = [{"paint": paint, "radius": 1, "path": [[4, 9], [9, 12]]} for paint in paints]
        trees = pg.generate(pg.Recipe(forest={"strokes": strokes, "mask": mask})).trees
        return (
            shapely.distance(shapely.points(trees / 64), shapely.LineString([[4, 9], [9, 12]])) < 1
        ).sum()

    assert trees_near_the_line("clearing", "forest") > 2 * trees_near_the_line() > 0
    assert trees_near_the_line("forest", "clearing") == 0


@pytest.mark.parametrize("hour", [7, 9.5, 12, 14, 17, 23])
def test_a_tower_casts_its_shadow_away_from_the_sun(hour):
    heights = np.zeros((201, 201), np.float32)
    heights[96:105, 96:105] = 15
    sun = Sun.at(hour)
    shaded = np.argwhere(shadow_depths(heights, 1, sun) > 0)[:, ::-1] - 100
    along = sun.shadow / np.hypot(*sun.shadow)
    assert (shaded @ along).max() == pytest.approx(15 * np.hypot(*sun.shadow) + 4, rel=0.25)
    assert shaded.mean(axis=0) @ along == pytest.approx(np.hypot(*shaded.mean(axis=0)), rel=0.01)


def test_the_hour_colours_the_picture():
    world = pg.generate()
    dawn, noon, dusk, night = (
        world.picture(128, hour=hour)[..., :3].mean(axis=(0, 1)) for hour in (6.7, 12, 17.2, 0)
    )
    assert night.sum() < 0.55 * noon.sum()
    assert min(dawn[0] / dawn[1], dusk[0] / dusk[1]) > 1.05 * noon[0] / noon[1]
