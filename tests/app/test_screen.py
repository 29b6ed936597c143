"""What messages from the browser do, with a component that only records its answers."""

import numpy as np
import pytest

import playground as pg
from playground.app.state.address import fingerprint, fingerprint_of_link
from playground.app.state.frame import Frame
from playground.app.state.view_state import ViewState
from playground.app.views import reports
from playground.app.views.comparison import differences
from playground.recipe.sections.lists import MAX_STROKE_POINTS
from tests.app.rigs import CAMERA, Rig
from tests.play.test_play import walled
from tests.recipe.test_stored_recipes import STORED

SOUTH_WEST = [[1, 14], [3, 14], [3, 15.8], [1, 15.8]]
MIDDLE = [[7, 7], [9, 7], [9, 9], [7, 9]]


def test_editing_one_town_leaves_another_that_is_off_the_map_whole():
    towns = {"count": 0, "drawn": [SOUTH_WEST, MIDDLE]}
    rig = Rig(pg.Recipe(towns=towns, layout={"grid": "hex"}), tool="edit")
    rig.drag("edit", (500, 500), (532, 500))
    assert np.array(rig.store.recipe.towns.drawn).tolist() == [
        SOUTH_WEST,
        np.add(MIDDLE, (0.5, 0)).tolist(),
    ]


def test_a_town_dragged_past_the_edge_and_back_keeps_its_shape():
    rig = Rig(recipe := pg.Recipe(towns={"count": 0, "drawn": [MIDDLE]}), tool="edit")
    rig.drag("edit", (500, 500), (4, 500))
    rig.drag("edit", (4, 500), (500, 500))
    assert rig.store.recipe.towns == recipe.towns


def test_moving_one_start_leaves_the_spots_of_the_others():
    placed = ((3, 8), (40, 8), (5, 5))
    rig = Rig(walled().with_changes({"players.placed": placed}), tab="analyse")
    rig.drag("marker", (192, 512), (256, 512), repeated=False)
    assert rig.store.recipe.players.placed == ((4, 8), *placed[1:])


def test_a_refused_drag_ends_its_gesture():
    strokes = [{"paint": "hill", "path": [[0, 0]] * (MAX_STROKE_POINTS - 1)}]
    rig = Rig(pg.Recipe(painting={"strokes": strokes}), tool="paint")
    rig.drag("paint", (500, 500), (900, 500))
    assert "the limit is" in str(rig.sent)
    assert len(rig.store.recipe.painting.strokes) == 2
    assert not rig.store.in_gesture
    assert rig.sent[-1]["kind"] == "state"


@pytest.mark.parametrize("method", ["blended", "fractal"])
def test_the_eraser_takes_forest_strokes_too(method):
    rig = Rig(recipe := pg.Recipe(terrain={"method": method}), tool="paint", brush=3)
    trees = []
    for paint in ("forest", "erase"):
        rig.store.look(paint=paint)
        rig.drag("paint", (200, 700), (600, 650))
        trees.append(pg.generate(rig.store.recipe).trees.tolist())
    assert trees[0] != trees[1] == pg.generate(recipe).trees.tolist()


@pytest.mark.parametrize(
    ("looks", "share"), [({"placed": 0}, 0), ({"hidden": {"trees"}}, 0), ({"placed": 50}, 0.5)]
)
def test_only_trees_that_are_shown_are_selected(looks, share):
    frame = Frame(pg.Recipe(), ViewState(box=(0, 0, 1024, 1024), **looks), CAMERA, False)
    assert len(frame.selected_trees) == round(share * len(frame.world.trees))


@pytest.mark.parametrize(
    ("placed", "rival"), [([[3, 3], [13, 8]], "–"), ([[3, 3], [13, 8], [3, 12]], "0.00")]
)
def test_a_rival_out_of_reach_is_not_called_even(placed, rival):
    recipe = walled().with_changes({"players": {"count": len(placed), "placed": placed}})
    report = reports.REPORTS["starts"](Frame(recipe, ViewState(), CAMERA, False))
    assert report.rows[-1][report.head.index("Rival\n(s)")] == rival


def test_a_chokepoint_with_no_way_round_says_so():
    frame = Frame(walled(8), ViewState(tab="analyse", analysis="travel"), CAMERA, False)
    assert [row[2] for row in reports.REPORTS["travel"](frame).rows] == ["no way round"]


def test_values_that_differ_never_read_the_same():
    one, other = (
        pg.Recipe(
            towns={"drawn": [SOUTH_WEST, np.add(MIDDLE, shift).tolist()]},
            forest={"mask": pg.embed_mask([[shift, 1 - shift]])},
            terrain={"roughness": 0.5 + shift * 1e-8},
        )
        for shift in (0, 1)
    )
    assert [row[1:] for row in differences(one, other)] == [
        ["0.5", "0.50000001"],
        ["a file", "another file"],
        ["2 drawn", "2 drawn, 1 changed"],
    ]


def test_a_released_favourite_is_known_by_its_map():
    link, recipe = (
        (STORED / "every-edit.link").read_text().strip(),
        pg.Recipe.load(STORED / "every-edit.json"),
    )
    assert (
        fingerprint_of_link(link)
        == fingerprint(recipe)
        != fingerprint(recipe.with_changes({"seed": 5}))
    )


@pytest.mark.parametrize(("name", "value"), [("tab", "explore"), ("in_3d", True), ("tool", "pan")])
def test_a_hidden_tool_is_put_down_and_an_unfinished_town_is_kept(name, value):
    rig = Rig(pg.Recipe(), tool="edit", edit="draw")
    rig.drag("edit", (500, 500), (500, 500))
    rig.send("set", name=name, value=value, final=True)
    assert (rig.store.view_state.tool, rig.store.view_state.sketch) == ("pan", ((500, 500),))
