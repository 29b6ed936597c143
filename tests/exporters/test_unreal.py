"""Unreal's files, read by the steps of its importers."""

import csv
import re
from collections import defaultdict
from functools import cache

import numpy as np
import pytest
import trimesh
from scipy.ndimage import map_coordinates
from scipy.spatial import ConvexHull, KDTree
from scipy.spatial.transform import Rotation

import playground as pg
from playground.recipe.sections.species import SPECIES
from playground.scene.forms import FORMS
from playground.scene.scenery import decks as decks_of
from tests.exporters.readers import gltf_issues, objects, read_png, typed, unreal
from tests.exporters.test_gltf import Scene, matrix_of

RECIPE = pg.Recipe(
    layout={"columns": 14, "rows": 9, "weights": {"lowland": 10}},
    terrain={"tile_size": 32},
    biomes=[{"name": "lv2 box3", "where": ["height > 30"]}],
    props=[{"name": "rock", "spacing": 25, "min_size": 3, "max_size": 9}],
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    pg.export(pg.generate(RECIPE), "unreal", folder := tmp_path_factory.mktemp("ue"), chunks=(3, 2))
    return folder


def landscape(folder):
    return np.block(
        [[unreal(folder, f"heights_x{x}_y{y}.png") for x in range(3)] for y in range(2)]
    )


def test_tiles_laid_side_by_side_are_the_land_where_the_dialog_puts_it(folder):
    heights, scale = landscape(folder), typed(folder, "Scale")[:2]
    text = " ".join((folder / "README.txt").read_text().split())
    quads, sections, *components = map(
        int, re.search(r"Size (\d+)x.*? Component (\d)x.*? Components (\d+) x (\d+)", text).groups()
    )
    cells = np.multiply(components, quads * sections)
    assert heights.shape[::-1] == tuple(cells)
    corner = typed(folder, "Location")[:2] - cells // 2 * scale
    places = (corner + np.argwhere(np.ones(heights.shape))[:, ::-1] * scale) / 100
    np.testing.assert_allclose(places[[0, -1]], [(0, 0), RECIPE.extent], atol=0.01)
    assert (
        abs(heights.ravel() - pg.generate(RECIPE).elevation(places.clip(0, RECIPE.extent))).mean()
        < 0.05
    )


def test_a_name_holds_no_tile_number_but_its_own(folder):
    weights = [path.name for path in folder.glob("weight_*")]
    assert len(weights) == 6 * 6
    assert {tuple(re.findall(r"([uvxy])-?\d", name)) for name in weights} == {("x", "y")}
    assert read_png(folder / "weight_lv_2_box_3_x2_y1.png")[0].shape == (252, 252)


def table(folder):
    """Each row's name, and its rotation, translation and scale."""
    with (folder / "data_table.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    form = r"\(Rotation=\(X=N,Y=N,Z=N,W=N\),Translation=\(X=N,Y=N,Z=N\),Scale3D=\(X=N,Y=N,Z=N\)\)"
    pattern = re.compile(form.replace("N", r"(-?[\d.]+)"))
    numbers = np.array([pattern.fullmatch(row["Transform"]).groups() for row in rows], float)
    return [row["Name"] for row in rows], numbers


def test_the_data_table_has_a_transform_for_each_object(folder):
    (kinds, places), (names, numbers) = objects(folder), table(folder)
    assert len(set(names)) == len(kinds)
    np.testing.assert_allclose(numbers[:, 4:6], places[:, :2], atol=0.01)
    assert numbers[:, 7:].min() > 0
    forward = Rotation.from_quat(numbers[kinds == "house", :4]).apply([1, 0, 0])
    facing = np.vstack([town.facing for town in pg.generate(RECIPE).towns])
    np.testing.assert_allclose(forward[:, :2], facing, atol=1e-3)


def test_the_data_tables_rocks_lie_with_the_slope_and_no_rim_hangs_over_it(folder):
    rocks = table(folder)[1][objects(folder)[0] == "rock"]
    heights, scale = landscape(folder), typed(folder, "Scale")[:2] / 100

    def ground(points):
        return map_coordinates(heights, (points / scale).T[::-1], order=1, mode="nearest")

    turns = Rotation.from_quat(rocks[:, :4])
    level, radius, _ = FORMS["boulder"].base
    for angle in np.linspace(0, 2 * np.pi, 16):
        rim = rocks[:, 7:] * (radius * np.cos(angle), radius * np.sin(angle), level)
        places = rocks[:, 4:7] / 100 + turns.apply(rim)
        assert (places[:, 2] - ground(places[:, :2])).max() < 0.2
    ups = turns.apply([0, 0, 1])
    feet, downhill = rocks[:, 4:6] / 100, 2 * ups[:, :2] / np.hypot(*ups.T[:2]).clip(1e-6)[:, None]
    drops = ground(feet - downhill) - ground(feet + downhill)
    is_tilted = ups[:, 2] < np.cos(np.radians(15))
    assert is_tilted.sum() > 20
    assert (drops[is_tilted] > 0).all()


SCENERY = pg.Recipe(
    seed=5,
    layout={"columns": 12, "rows": 8, "weights": {"lowland": 10}},
    terrain={"tile_size": 16},
    forest={"radius": 12},
    biomes=[{"name": "floe", "where": ["depth > 2"], "frozen": True}],
    props=[
        {"name": "rock", "spacing": 60},
        {"name": "UCX", "spacing": 60, "shape": "bush"},
        {"name": "water prop", "spacing": 60, "shape": "tuft"},
    ],
)


def imported(path):
    """Each actor's name, vertices and hulls, by the default rules of Interchange's level import.

    A hull's node names its owner. It goes, relative to that node, to the mesh that the node shows,
    if that node is the mesh's first. Unreal 5.8 takes a shared hull's name from its mesh instead.
    """
    scene = Scene(path)
    nodes = [each for each in scene.tree["nodes"] if "mesh" in each]
    hulls = [each for each in nodes if re.match("(U(BX|CX|SP|CP)|MCDCX)_", each["name"], re.I)]
    actors = {each["name"].lower(): each for each in nodes[: -len(hulls)]}
    assert len(actors) + len(hulls) == len(nodes)
    firsts = {each["mesh"]: each for each in reversed(actors.values())}

    @cache
    def points(mesh):
        parts = scene.tree["meshes"][mesh]["primitives"]
        return np.unique(
            np.vstack([scene.array(p["attributes"]["POSITION"]) for p in parts]), axis=0
        )

    def vertices(node, transform):
        return trimesh.transform_points(points(node["mesh"]), transform)

    owned = defaultdict(list)
    for hull in hulls:
        owner = actors[hull["name"].lower().removeprefix("ucx_")]
        assert owner is firsts[owner["mesh"]]
        assert scene.tree["meshes"][hull["mesh"]]["name"] == hull["name"]
        owned[owner["mesh"]].append(
            vertices(hull, np.linalg.inv(matrix_of(owner)) @ matrix_of(hull))
        )
    for name, actor in actors.items():
        shown = vertices(actor, matrix_of(actor))
        own = [trimesh.transform_points(each, matrix_of(actor)) for each in owned[actor["mesh"]]]
        yield name, shown, own or [shown]


def inside(hull, points):
    planes = ConvexHull(hull).equations
    return (points @ planes[:, :3].T + planes[:, 3] < 0.01).all(axis=1)


def test_only_what_is_solid_gets_hulls_and_they_fit_it(tmp_path):
    world = pg.generate(SCENERY)
    # Programs that were written for earlier releases pass this.
    pg.export(world, "unreal", tmp_path, separate_objects=True)
    shown, hulls = defaultdict(list), defaultdict(list)
    scene = Scene(tmp_path / "scenery.glb")
    in_rings = {scene.tree["nodes"][at]["name"].lower() for at in scene.nodes["stones"]["children"]}
    for name, vertices, own in imported(tmp_path / "scenery.glb"):
        sort = "ruin" if name in in_rings else re.sub(r"^sm_|(_[a-h])?(_\d+)+$", "", name)
        shown[sort].append(vertices)
        hulls[sort] += own

    def over_ground(places):
        return places[:, 1] - world.elevation(places[:, ::2].clip(0, SCENERY.extent))

    for sort in ("water", "hedge", "ucx", "water_prop"):
        assert over_ground(np.vstack(hulls.pop(sort))).max() < 0, sort
    trunks = [each for sort in list(hulls) if sort in SPECIES for each in hulls.pop(sort)]
    assert len(trunks) == len(world.trees)
    feet = np.array([each.mean(axis=0)[::2] for each in trunks])
    assert KDTree(feet).query(world.trees)[0].max() < 0.01
    assert max(np.ptp(each[:, ::2], axis=0).max() for each in trunks) < 2
    for sort in ("rock", "house", "ruin"):
        for seen, hull in zip(shown[sort], hulls[sort], strict=True):
            # A hull is simpler than its model, but has its middle and about its bulk.
            assert inside(hull, seen.mean(axis=0)[None]).all(), sort
            assert 0.5 < ConvexHull(hull).volume / ConvexHull(seen).volume < 2.2, sort
    ice = np.vstack(shown["ice"])
    assert np.any([inside(hull, ice) for hull in hulls["ice"]], axis=0).all()
    assert len(hulls["rock"]) == len(world.props["rock"])
    assert hulls.keys() >= {"rock", "house", "ruin", "deck", "rail", "ice"}
    assert len(hulls["ruin"]) == world.rings.standing.sum() > 0
    # A walker's chest is clear along every road, and a bridge holds it up.
    roads = np.vstack(world.roads.lines)
    ends = world.roads.bridges
    for hull in (*hulls["house"], *hulls["ice"], *trunks):
        assert not inside(hull, np.insert(roads, 1, world.elevation(roads) + 1.5, axis=1)).any()
    decks = np.insert(ends.mean(axis=1), 1, decks_of(world.pipeline)[1].mean(axis=1), axis=1)
    for up, is_solid in ((-0.1, True), (0.3, False)):
        is_held = np.any(
            [inside(hull, decks + np.array([0, up, 0])) for hull in hulls["deck"]], axis=0
        )
        assert (is_held == is_solid).all()


def test_the_scenery_has_no_second_ground_and_nothing_translucent(folder):
    scene = Scene(folder / "scenery.glb")
    assert {"SM_water_1", "starts", "start 2"} < scene.nodes.keys()
    assert not any("terrain" in name for name in scene.nodes)
    assert {each.get("alphaMode", "OPAQUE") for each in scene.tree["materials"]} == {"OPAQUE"}


@pytest.mark.slow
def test_the_scenery_is_valid_gltf(folder):
    assert gltf_issues(folder / "scenery.glb")["numErrors"] == 0
