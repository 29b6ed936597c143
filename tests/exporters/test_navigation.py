"""The navigation mesh and the blockers, against the open cells themselves."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
import trimesh
from scipy import ndimage

import playground as pg
from playground.exporters.content.landscape import Landscape
from playground.exporters.level.convex import convex_polygons
from playground.exporters.level.navigation import Navigation
from tests.exporters.readers import manifest
from tests.exporters.test_gltf import Scene, heights_at
from tests.exporters.walkable import open_ground

SMALL = pg.Recipe(layout={"columns": 3, "rows": 2}, terrain={"tile_size": 16})


def navigation_of(world):
    return Navigation(Landscape(world, world.heights.shape, 1, 1))


@pytest.fixture(params=[0.3, 0.55, 0.7, 0.95])
def noisy(request, monkeypatch):
    """Cells opened at random, on a map that is triangulated in several parts."""
    monkeypatch.setattr("playground.exporters.level.navigation.MOST_CELLS", 13)
    is_open = np.random.default_rng(5).random((32, 48)) < request.param

    class Noisy(pg.World):
        @property
        def movement(self):
            return replace(pg.generate(SMALL).movement, costs=np.where(is_open, 1, np.inf))

    return is_open, navigation_of(Noisy(SMALL))


def test_the_mesh_lies_on_open_cells_and_joins_those_that_travel_joins(noisy):
    is_open, navigation = noisy
    mesh = trimesh.Trimesh(navigation.mesh.vertices, navigation.mesh.faces, process=False)
    triangles = shapely.polygons(mesh.triangles[..., ::2])
    assert (mesh.face_normals[:, 1] > 0).all()
    assert shapely.union_all(triangles).area == pytest.approx(shapely.area(triangles).sum())
    assert shapely.covers(open_ground(is_open, 4), triangles).all()

    middles = shapely.points(np.argwhere(is_open)[:, ::-1] * 4 + 2)
    cells, under = shapely.STRtree(triangles).query(middles, "intersects")
    assert len(set(cells)) == is_open.sum()
    pieces = trimesh.graph.connected_component_labels(mesh.face_adjacency, len(triangles))[under]
    regions, count = ndimage.label(is_open)
    assert len(set(zip(pieces, regions[is_open][cells], strict=True))) == len(set(pieces)) == count


def test_the_polygons_are_convex_fewer_and_the_same_ground(noisy):
    corners, faces = noisy[1].triangles
    outlines = list(convex_polygons(corners, faces))
    polygons = np.array([shapely.Polygon(corners[outline]) for outline in outlines])
    assert len(polygons) < 0.7 * len(faces)
    assert (shapely.area(polygons) == shapely.area(shapely.convex_hull(polygons))).all()
    assert shapely.union_all(polygons).equals(shapely.union_all(shapely.polygons(corners[faces])))
    assert {each for outline in outlines for each in outline} == set(range(len(corners)))


def test_the_blockers_close_in_each_region_and_face_it(noisy):
    is_open, navigation = noisy
    walls = trimesh.Trimesh(navigation.walls.vertices, navigation.walls.faces, process=False)
    lines = shapely.linestrings(walls.triangles[::2, :2, ::2])
    pens = shapely.STRtree(shapely.get_parts(shapely.polygonize(lines)))
    middles = shapely.points(np.argwhere(np.ones_like(is_open))[:, ::-1] * 4 + 2)
    cells, inside = pens.query(middles, "within")
    regions, count = ndimage.label(is_open)
    pairs = {*zip(inside, regions.ravel()[cells], strict=True)}
    assert len(pairs) == len({*inside})
    assert sum(region > 0 for _, region in pairs) == count

    before = (walls.triangles[::2, :2].mean(axis=1) + 0.1 * walls.face_normals[::2])[:, ::2]
    faced = pens.query(shapely.points(before), "within")[1]
    assert len(faced) == len(lines)
    assert all(dict(pairs)[pen] > 0 for pen in faced)
    # An agent's middle can reach every cell's middle.
    assert shapely.distance(shapely.multilinestrings(lines), middles[is_open.ravel()]).min() > 0.5


def test_the_gltf_has_a_mesh_on_the_ground_and_over_the_bridges(tmp_path):
    world = pg.generate(pg.preset("crossing"))
    scene = Scene(pg.export(world, "gltf", tmp_path, tile_size=16)[0])
    mesh, ground = scene.triangles("navigation-navmesh"), scene.triangles("terrain")
    inland = ndimage.binary_erosion(world.movement.passable) & ~ndimage.binary_dilation(
        world.pipeline.drawn.passage.bridged, iterations=3
    )
    points = world.ground.middles(np.flatnonzero(inland)[::7])
    off = abs(heights_at(mesh, points) - heights_at(ground, points))
    # By default Godot's agents count a point as reached within 1 m.
    assert np.quantile(off, 0.99) < 1
    assert off.max() < world.ground.spacing

    solids, middles = scene.triangles("solids"), world.roads.bridges.mean(axis=1)
    is_near = (abs(solids[:, 0, None, ::2] - middles) < 10).all(axis=2).any(axis=1)
    decks = trimesh.triangles.to_kwargs(solids[is_near])
    on_mesh = np.insert(middles, 1, heights_at(mesh, middles), axis=1)
    assert trimesh.proximity.closest_point_naive(trimesh.Trimesh(**decks), on_mesh)[1].max() < 0.5
    (unseen,) = (each for each in scene.tree["materials"] if each["name"] == "unseen")
    assert (unseen["alphaMode"], unseen["pbrMetallicRoughness"]["baseColorFactor"][3]) == (
        "MASK",
        0,
    )


def test_a_floor_lies_under_the_mesh_on_open_water():
    world = pg.generate(SMALL.with_changes({"travel.water_speed": 2, "water.sea_level": 0.6}))
    navigation = navigation_of(world)
    offshore = ndimage.binary_erosion(~world.ground.dry, np.ones((3, 3)), 2)
    points = world.ground.middles(np.flatnonzero(offshore))
    assert len(points) > 100
    for mesh in (navigation.mesh, navigation.floors):
        heights = heights_at(mesh.vertices[mesh.faces], points)
        np.testing.assert_allclose(heights, world.pipeline.land.water_level(points), atol=1)
    assert (navigation.floors.normals[:, 1] > 0).all()
    assert len(navigation.floors.faces) < 2 * len(points)
    assert navigation.walls.vertices[:, 1].max() > world.height_scale * world.heights.max() + 2


@pytest.mark.parametrize("target", ["godot", "gltf"])
def test_a_map_with_no_open_ground_or_too_many_cells_says_so(target, tmp_path, monkeypatch):
    drowned = SMALL.with_changes({"water.sea_level": 1, "biomes": []})
    pg.export(pg.generate(drowned), target, tmp_path / "sea")
    assert any("no ground can be crossed" in note for note in manifest(tmp_path / "sea")["notes"])
    monkeypatch.setattr("playground.exporters.level.navigation.MOST_NAVIGATED", 1000)
    paths = pg.export(pg.generate(SMALL), target, tmp_path / "large")
    assert any("has 1,536 cells" in note for note in manifest(tmp_path / "large")["notes"])
    assert "navigation.tres" not in {path.name for path in paths}
    assert "blockers-colonly" not in Scene(tmp_path / "large/map.glb").nodes
