"""What all landforms share: blends, what holds them, scattering, areas, order and refusals."""

import numpy as np
import pytest
import shapely
from scipy import ndimage
from scipy.spatial.distance import pdist

import playground as pg
from playground.recipe.links import from_link, to_fragment
from tests.digests import world_digest
from tests.landforms.lands import BARE, PLAIN, STAMP, grid_of, height, on_plain, ring

ROUGH = BARE.with_changes({"terrain.method": "fractal", "terrain.amplitude": 1})
SMALL = pg.Recipe(layout={"columns": 8, "rows": 6}, terrain={"tile_size": 32})
RAISED = {"kind": "level", "name": "up", "height": PLAIN + 10}


def metres(recipe, *landforms):
    return pg.generate(recipe.with_changes({"landforms": landforms})).heights_in_metres


def test_the_blends_and_the_strength():
    land = metres(ROUGH)
    middle = float(np.median(land))
    level = {"kind": "level", "height": middle}
    expected = {
        "replace": np.full_like(land, middle),
        "raise": np.maximum(land, middle),
        "cut": np.minimum(land, middle),
        "add": land - land.mean() + middle,
    }
    for blend, heights in expected.items():
        assert abs(metres(ROUGH, level | {"blend": blend}) - heights).max() < 0.1
    assert abs(metres(ROUGH, level | {"strength": 0.25}) - (0.75 * land + middle / 4)).max() < 0.1


@pytest.mark.parametrize("landform", [{"kind": "volcano", "enabled": False}, {"kind": "mask"}])
def test_one_that_is_off_and_a_mask_change_nothing(landform):
    formed = pg.generate(SMALL.with_changes({"landforms": [landform]}))
    assert world_digest(formed) == world_digest(pg.generate(SMALL))


def test_an_outline_holds_it_and_its_edge_is_as_soft_as_asked():
    corners = np.array([[2, 2], [14, 3], [13, 13], [8, 7], [3, 14]])
    world = on_plain(RAISED | {"outline": corners.tolist(), "edge": 40})
    x, y = grid_of(world)[:, ::5, ::5]
    outline, rise = shapely.Polygon(corners * 64), world.heights_in_metres[::5, ::5] - PLAIN
    inside = shapely.distance(outline.boundary, shapely.points(x, y))
    inside *= np.where(shapely.contains_xy(outline, x, y), 1, -1)
    assert abs(rise[inside < -4]).max() < 0.05
    assert rise[inside > 50] == pytest.approx(10, abs=0.05)
    assert rise[abs(inside - 20) < 1].mean() == pytest.approx(5, abs=1)


def test_a_picture_strokes_and_rules_hold_it():
    picture = pg.embed_mask(np.repeat([[1, 0.5, 0]], 40, axis=1))
    world = on_plain(RAISED | {"mask": picture})
    assert height(world, (100, 500), (512, 500), (900, 500)) - PLAIN == pytest.approx(
        [10, 5, 0], abs=0.1
    )
    strokes = [
        {"paint": "in", "radius": 2, "path": [[3, 8], [13, 8]]},
        {"paint": "out", "radius": 1, "path": [[8, 8]]},
    ]
    world = on_plain(RAISED | {"strokes": strokes})
    assert height(world, (250, 512), (512, 512), (250, 100)) - PLAIN == pytest.approx(
        [10, 0, 0], abs=0.01
    )
    world = on_plain({"kind": "volcano"}, RAISED | {"where": ["height > 90"], "edge": 0})
    assert height(world, (512, 512), *ring(50)) == pytest.approx(PLAIN + 10, abs=0.1)
    assert (height(world, *ring(140)) != height(on_plain(), *ring(140))).all()


def peaks(world):
    labels, count = ndimage.label(world.field("landforms.volcano") > 0.5)
    centres = ndimage.center_of_mass(labels > 0, labels, range(1, count + 1))
    return np.array(centres)[:, ::-1] * 4, np.bincount(labels.ravel())[1:]


def test_a_count_is_scattered_apart_where_its_rules_hold_and_anew_for_each_seed():
    islands = {"kind": "volcano", "count": 7, "radius": 36, "height": 20, "where": ["depth > 2"]}
    sea = {"kind": "level", "height": 10, "outline": [[1, 1], [15, 1], [15, 9], [1, 9]]}
    found = []
    for seed in range(3):
        centres, areas = peaks(on_plain(sea, islands, seed=seed))
        assert len(centres) == 7
        assert (centres[:, 1] < 9 * 64).all()
        assert pdist(centres).min() > 120
        assert np.sqrt(areas.min() / areas.max()) == pytest.approx(0.5, abs=0.1)
        found.append(centres.round().tolist())
    assert found[0] != found[1] != found[2]


def test_notes_say_what_found_no_room():
    world = on_plain(
        {"kind": "crater", "count": 50, "radius": 400, "variety": 0},
        {"kind": "dunes", "name": "erg", "where": ["height > 900"]},
        {"kind": "mesa", "at": [-90, 4]},
    )
    notes = " ".join(world.notes)
    for words in ("of the 50 of crater", "erg lies nowhere", "mesa lies nowhere"):
        assert words in notes


def test_an_area_is_a_field_for_biomes_props_later_landforms_and_exports(tmp_path):
    world = on_plain(
        {"kind": "volcano", "name": "Etna", "radius": 200, "irregularity": 0},
        {"kind": "mask", "name": "west", "mask": pg.embed_mask([[1] * 50 + [0] * 50])},
        RAISED | {"where": ["landforms.etna == 0", "landforms.west > 0.5"]},
        biomes=[{"name": "ash", "where": ["landforms.Etna > 50%"]}],
        props=[{"name": "bomb", "where": ["landforms.etna > 0.5", "landforms.west < 0.5"]}],
    )
    assert (world.field_at("biome", ring(185)) == 0).all()
    assert (world.field_at("biome", ring(215)) == -1).all()
    bombs = world.props["bomb"]
    assert len(bombs) > 100
    assert (np.hypot(*(bombs - 512).T) < 205).all()
    assert (bombs[:, 0] > 480).all()
    assert height(world, (100, 100), (900, 100)) == pytest.approx([PLAIN + 10, PLAIN], abs=0.01)
    pg.export(world, "data", tmp_path, tile_size=16)
    assert (tmp_path / "field_landforms_etna.png").exists()


def test_tile_types_follow_the_new_heights():
    world = pg.generate(BARE.with_changes({"landforms": [{"kind": "volcano"}]}))
    assert (world.tiles[7, 7], world.tiles[0, 0]) == (0, 3)


def test_a_recipe_with_them_is_saved_linked_and_rescaled():
    landforms = [
        {"kind": "stamp", "heights": STAMP, "at": [2, 2], "radius": 80},
        {"kind": "canyon", "width": 60},
        {"kind": "dunes", "where": ["height < 34"]},
    ]
    recipe = SMALL.with_changes({"landforms": landforms})
    assert pg.Recipe.from_json(recipe.to_json()) == from_link(to_fragment(recipe)) == recipe
    large = recipe.rescaled(4)
    assert (large.landforms[1].width, large.landforms[2].where) == (240, ("height < 136",))
    np.testing.assert_allclose(pg.generate(large).heights, pg.generate(recipe).heights, atol=1e-4)


def test_their_numbers_are_axes_and_sliders():
    recipe = SMALL.with_changes({"landforms": [{"kind": "volcano", "radius": 150}]})
    table = pg.sweep(recipe, [1], {"landforms.0.height": [60, 120, -1]}, "terrain.highest")
    assert table["terrain.highest"][1] - table["terrain.highest"][0] == pytest.approx(60, abs=8)
    assert "landforms.0.height is -1" in table["error"][2]
    for vary in ("landforms.0.height", "landforms.0"):
        tuned = pg.tune(recipe, "170 < terrain.highest < 180", vary=vary)
        assert 170 < pg.measure(pg.generate(tuned), "terrain.highest")["terrain.highest"] < 180
    ranked = pg.sensitivity(recipe, "terrain.highest", [1])["parameter"].tolist()
    assert "landforms.0.height" in ranked[:5]


@pytest.mark.parametrize(
    ("landforms", "message"),
    [
        ([{"kind": "geyser"}], "landforms.0: There is no kind of landform 'geyser'"),
        ([{"kind": "os.system"}], "no kind of landform 'os.system'"),
        ([{"radius": 3}], "landforms.0 is .* with a kind"),
        (
            [{"kind": "mesa"}, {"kind": "mesa", "radios": 3}],
            "landforms.1.radios'. Did you mean .*radius",
        ),
        ([{"kind": "volcano", "radius": -3}], "landforms.0.radius is -3, but must be a number"),
        ([{"kind": "noise", "style": "spiky"}], "rolling"),
        ([{"kind": "canyon", "path": [[1, 1]]}], "points that lie apart"),
        ([{"kind": "dunes", "outline": [[1, 1], [2, 2]]}], "a list of 3 to 200"),
        ([{"kind": "stamp", "heights": "peak.exr"}], "the text that embed_heights gives"),
        ([{"kind": "dunes", "where": ["to_road < 5"]}], "cannot go by to_road"),
        (
            [{"kind": "dunes", "where": ["landforms.mesa > 0"]}, {"kind": "mesa"}],
            "No landform before",
        ),
        ([{"kind": "mesa"}] * 65, "up to 64 landforms"),
        ([{"kind": "mesa", "count": 1000}] * 5, "the limit is 4,000"),
    ],
)
def test_a_bad_one_is_refused_with_its_cause(landforms, message):
    with pytest.raises(pg.RecipeError, match=message):
        pg.Recipe(landforms=landforms)
