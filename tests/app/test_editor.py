"""One editor for features, towns and the ruins."""

import json

import numpy as np
import pytest

import playground as pg
from tests.app.rigs import Rig

BARE = pg.Recipe(towns={"count": 0}, ruins={"count": 0}, terrain={"tile_size": 16})
ROAD = {"kind": "road", "path": [[2, 2], [6, 2], [6, 6]]}


def click(rig, *points):
    for point in points:
        rig.drag("edit", point, point)


@pytest.mark.parametrize(
    ("kind", "clicks", "count"),
    [
        ("road", [(64, 64), (128, 64), (128, 192), (128, 192)], 3),
        ("lake", [(64, 64), (128, 64), (128, 192), (66, 66)], 3),
        ("ramp", [(64, 64), (128, 64)], 2),
        ("bridge", [(64, 64), (128, 64), (128, 64)], 2),
    ],
)
def test_clicks_draw_a_feature_which_is_one_undo_step(kind, clicks, count):
    rig = Rig(BARE, tool="edit", edit="draw", drawn=kind)
    click(rig, *clicks)
    (feature,) = rig.store.recipe.features
    assert (feature.kind, feature.path) == (kind, ((1, 1), (2, 1), (2, 3))[:count])
    assert (rig.store.view_state.sketch, rig.store.view_state.selected) == ((), ("features", 0))
    rig.send("undo")
    assert (rig.store.recipe, rig.store.can_undo) == (BARE, False)


def test_a_river_drawn_uphill_is_turned_round():
    rig = Rig(BARE, tool="edit", edit="draw", drawn="river")
    click(rig, (960, 320), (640, 256), (640, 256))
    assert rig.store.recipe.features[0].path == ((10, 4), (15, 5))


def test_a_point_or_the_whole_is_dragged_and_points_are_added_and_deleted():
    rig = Rig(BARE.with_changes({"features": [ROAD | {"kind": "ford"}]}), tool="edit")

    def path():
        return [list(point) for each in rig.store.recipe.features for point in each.path]

    rig.drag("edit", (384, 384), (448, 384))
    assert path() == [[2, 2], [6, 2], [7, 6]]
    rig.drag("edit", (160, 130), (160, 194))
    assert path() == [[2, 3], [6, 3], [7, 7]]
    rig.drag("edit", (256, 192), (256, 128))
    assert path() == [[2, 3], pytest.approx([4, 2], abs=0.07), [6, 3], [7, 7]]
    for left in (3, 2, 0):
        x, y = np.multiply(path()[1], 64)
        rig.send("delete", x=x, y=y)
        assert len(path()) == left
    for _ in range(6):
        rig.send("undo")
    assert path() == ROAD["path"]


def test_a_small_town_and_the_ruins_move_whole():
    town, curve = [[4, 4], [4.25, 4], [4.25, 4.25], [4, 4.25]], [[8, 8], [9, 8], [10, 8], [11, 8]]
    recipe = BARE.with_changes({"towns.drawn": [town], "ruins": {"count": 3, "curve": curve}})
    rig = Rig(recipe, tool="edit")
    rig.drag("edit", (265, 263), (329, 263))
    rig.drag("edit", (672, 516), (672, 580))
    np.testing.assert_allclose(rig.store.recipe.towns.drawn, [np.add(town, (1, 0))])
    np.testing.assert_allclose(rig.store.recipe.ruins.curve, np.add(curve, (0, 1)))


def test_the_selected_feature_has_the_controls_of_its_kind_until_it_is_gone():
    def shown():
        rig.sent.clear()
        rig.send("set", name="grid", value=False, final=True)
        state = json.loads(
            rig.wait_for(lambda each: each["kind"] == "state" and each["serial"])["json"]
        )
        return {
            name: value for name, value in state["values"].items() if name.startswith("selected.")
        }

    rig = Rig(BARE, tool="edit", edit="draw", drawn="ridge")
    click(rig, (64, 64), (256, 64), (256, 64))
    rig.send("set", name="selected.height", value=30, final=True)
    assert shown() == {"selected.width": 200, "selected.height": 30, "selected.impassable": False}
    rig.send("undo")
    rig.send("undo")
    rig.send("set", name="selected.height", value=9, final=True)
    assert (shown(), rig.store.recipe) == ({}, BARE)


def test_heights_are_painted_and_the_eraser_takes_the_strokes_that_it_meets():
    rig = Rig(BARE, paint="raise", strength=9)
    rig.drag("paint", (320, 640), (384, 640))
    rig.drag("paint", (320, 320), (384, 320))
    at = np.array([(352.0, 640)])
    assert rig.store.world.elevation(at) - pg.generate(BARE).elevation(at) == pytest.approx(
        9, abs=0.5
    )
    rig.store.look(paint="erase")
    rig.drag("paint", (352, 600), (352, 680))
    assert [each.path[0] for each in rig.store.recipe.painting.heights] == [(5, 5)]


@pytest.mark.parametrize("is_edited", [False, True])
def test_generate_gives_as_many_towns_as_before_one_was_drawn(is_edited):
    rig, town = Rig(pg.Recipe()), [[5, 5], [7, 5], [6, 7]]
    rig.store.edit({"towns.drawn": [town]})
    if is_edited:
        rig.store.edit({"towns.count": 0, "towns.drawn": [town] * 5})
    rig.send("undraw")
    assert rig.store.recipe == pg.Recipe()


@pytest.mark.exhaustive
@pytest.mark.parametrize("grid", ["square", "hex"])
@pytest.mark.parametrize(
    "paint", ["mountain", "clearing", "biome:bog", "out:gem", "one:gem", "raise"]
)
def test_a_stroke_past_a_wrapped_maps_join_comes_in_at_the_other_side(grid, paint):
    def layers(*strokes):
        rig = Rig(recipe, paint=paint)
        for start, end in strokes:
            rig.drag("paint", (start, 160), (end, 160))
        world = rig.store.world
        return world.tiles, world.heights, world.field("biome"), world.trees, world.props["gem"]

    def is_same(ones, others):
        return all(map(np.array_equal, ones, others))

    recipe = BARE.with_changes(
        {
            "layout": {"columns": 12, "rows": 6, "grid": grid, "wrap": True},
            "forest.coverage": 1,
            "biomes": [{"name": "bog", "where": ["height > 9000"]}],
            "props": [{"name": "gem", "spacing": 12}],
        }
    )
    width, on_the_map = recipe.extent[0], layers((100, 300))
    assert not is_same(on_the_map, layers())
    for laps in (-1, 1, 2):
        assert is_same(layers((100 + laps * width, 300 + laps * width)), on_the_map), laps
    assert is_same(layers((width - 100, width + 200)), layers((-100, 200)))


def town_names(rig):
    return [each.name for each in rig.store.world.names if each.kind == "town"]


@pytest.mark.parametrize("symmetry", ["none", "rotational"])
@pytest.mark.parametrize("by_place", [True, False])
def test_towns_keep_their_names_as_others_are_moved_drawn_and_deleted(by_place, symmetry):
    drawn = [[[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]] for x, y in ((2, 2), (5, 5), (2, 9))]
    level = {"layout.weights": dict.fromkeys(("mountain", "hill", "highland", "lowland"), 0)}
    names = {"by_place": by_place, "given": [{"kind": "town", "number": 3, "name": "Home"}]}
    changes = {"towns.drawn": drawn, "names": names, "layout.symmetry": symmetry, "water.rivers": 0}
    rig = Rig(BARE.with_changes(level | changes), tool="edit", edit="move")
    before = town_names(rig)
    assert before[2] == "Home"
    rig.drag("edit", (5.5 * 64, 5.5 * 64), (5.5 * 64, 13.5 * 64))
    assert rig.store.recipe.towns.drawn[1][0] == (5, 13)
    assert town_names(rig) == before
    rig.store.look(edit="draw", drawn="town")
    click(rig, (400, 60), (470, 60), (470, 130), (400, 130), (400, 60))
    assert [name for name in town_names(rig) if name in before] == before
    rig.store.look(edit="delete")
    click(rig, (2.5 * 64, 2.5 * 64))
    assert town_names(rig)[:2] == before[1:3]
    assert before[0] not in town_names(rig)


def test_a_name_given_in_the_app_stays_when_another_town_is_drawn():
    rig = Rig(pg.Recipe(terrain={"tile_size": 16}), tool="edit", edit="draw", drawn="town")
    rig.send("rename", place="town", number=1, name="Home")
    before = town_names(rig)
    (home,) = (each for each in rig.store.world.names if each.name == "Home")
    click(rig, (400, 800), (440, 800), (440, 840), (400, 840), (400, 800))
    (later,) = (each for each in rig.store.world.names if each.name == "Home")
    assert later.anchor == home.anchor
    assert town_names(rig)[:-1] == before


def test_a_generated_town_that_is_drawn_over_goes_and_the_others_stay():
    rig = Rig(pg.Recipe(terrain={"tile_size": 16}), tool="edit", edit="draw", drawn="town")
    covered, *others = rig.store.world.pipeline.surface.outlines
    corners = covered.mean(axis=0) + 20 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
    click(rig, *corners.tolist())
    np.testing.assert_allclose(rig.store.world.pipeline.surface.outlines[1:], others, atol=0.01)


def test_a_town_that_was_named_stays_through_an_edit_far_away():
    rig = Rig(pg.Recipe(terrain={"tile_size": 16}), tool="edit", edit="draw", drawn="lake")
    rig.send("rename", place="town", number=4, name="Home")
    before = town_names(rig)
    click(rig, (60, 60), (140, 60), (140, 130), (60, 130), (60, 60))
    assert len(rig.store.recipe.features) == 1
    assert town_names(rig) == before
    assert before[3] == "Home"
