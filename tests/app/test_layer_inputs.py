"""A layer is sent again only when its inputs change, so they must cover all that it reads."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

import numpy as np
import pytest

import playground as pg
from playground.app.state.frame import Camera, Frame
from playground.app.state.view_state import Playtest, ViewState
from playground.app.views.figures import all_layers
from playground.pipeline.battle import BattleStages
from playground.recipe.model import parameters
from tests.changes import ITEMS, another_value

CAMERA = Camera(dict.fromkeys(("heightmap", "scatter", "dungeon"), (48, 48)), box=(9, 9, 400, 400))
RECIPE = pg.Recipe(
    seed=2,
    layout={"columns": 8, "rows": 7, "weights": {"lowland": 15}},
    terrain={"tile_size": 32},
    towns={"radius": 30, "count": 2},
    features=[
        {"kind": "plateau", "path": [[1, 1], [3, 1], [2, 3]], "height": 3},
        {"kind": "ford", "path": [[4, 1], [5, 2]]},
    ],
    skirmish={"days": 1, "units": 4, "matches": 2},
    dungeon={"floors": 2, "locks": 1},
    heightmap={"data": pg.import_heightmap(pg.diamond_square(9)).heightmap.data},
)
BUSY = {"box": (50, 50, 400, 400), "line": ((10, 10), (400, 300)), "room": 3}
VIEW_STATES = {
    "editing": ViewState(tool="edit", as_plan=True, sketch=((9, 9),), **BUSY),
    "slopes, compared": ViewState(view="slope", pinned=RECIPE.with_changes({"seed": 3}), **BUSY),
    "board": ViewState(view="board"),
    "a late field": ViewState(view="to_wood_edge"),
    "slopes in 3D": ViewState(view="slope", in_3d=True),
    "on foot": ViewState(in_3d=True, on_foot=True, focus=(0, 0, 320, 320), underground=(0, 0)),
    "metrics": ViewState(tab="explore", question="metrics", view="tiles"),
    **{
        name: ViewState(tab="analyse", analysis=name, view="grey")
        for name in ("travel", "starts", "supply", "control", "sight", "playtest", "watch")
    },
}
# Each of these groups has members that are all read alike.
REPEATED = "terrain.types.", "art.textures.", "art.pieces."
EXAMPLES = "terrain.types.pl", "art.textures.grass", "art.textures.size", "art.pieces.wall"
LOOKS = {
    "tab": ["map", "analyse", "explore"],
    "view": ["ground", "elevation", "contours"],
    "grid": [True],
    "in_3d": [False, True],
    "on_foot": [False, True],
    "underground": [None, (0, 0), (1, 0)],
    "hour": [8],
    "pinned": [None, RECIPE.with_changes({"layout.columns": 12})],
    "tool": ["pan", "edit"],
    "paint": ["forest"],
    "brush": [5],
    "strength": [9],
    "edit": ["draw", "delete"],
    "drawn": ["river"],
    "selected": [None, ("features", 0), ("features", 1)],
    "sketch": [((30, 30), (60, 90))],
    "box": [None, (0, 0, 200, 200)],
    "line": [None, ((100, 10), (100, 300))],
    "analysis": ["travel", "starts", "supply", "control", "sight", "playtest", "watch"],
    "route": [((100, 100),), ((100, 100), (300, 300))],
    "sighting": [((100, 100), (300, 300))],
    "match": [3],
    "playtest": [Playtest(BattleStages.playtested.key(RECIPE), None, is_running=True)],
    "question": ["sweep", "metrics"],
    "names": [False],
    "focus": [None, (40, 40, 140, 140)],
    "hidden": [{"trees"}, {"entrances", "houses"}],
    "placed": [30],
    "entrance": [1],
    "floor": [1, "all"],
    "room": [None, 5],
    "walking": [True],
    "as_plan": [False, True],
    "guess": [True],
    "walked": [40],
}


@pytest.fixture(autouse=True)
def small_3d(monkeypatch):
    monkeypatch.setattr("playground.app.views.three_d._MESH", (17, 17))
    monkeypatch.setattr("playground.app.views.three_d._TEXTURE", (48, 48))
    monkeypatch.setattr("playground.app.views.three_d._NEAR_CELLS", 16)
    monkeypatch.setattr("playground.app.views.three_d._NEAR_TEXTURE", 48)
    monkeypatch.setattr("playground.app.views.three_d.CLOSE_DETAIL", [(16, 32, 32)] * 2)


def layers_of(frame):
    return {layer.name: layer for layer in all_layers(frame)}


def plain(value):
    if isinstance(value, Mapping):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes()
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def neighbours(frame):
    """Each frame that differs in one field."""
    for path, parameter in parameters().items():
        is_repeated = path.startswith(REPEATED) and not path.startswith(EXAMPLES)
        # No arena fits on so small a map, so that has a test of its own.
        if not is_repeated and path != "arena.style":
            value = "Isle" if path == "name" else another_value(parameter, frame.recipe)
            yield path, replace(frame, recipe=frame.recipe.with_changes({path: value}))
    for path, value in (ITEMS | {"features.0.name": "mesa", "features.0.height": 20}).items():
        yield path, replace(frame, recipe=frame.recipe.with_changes({path: value}))
    for name in ViewState.model_fields:
        for value in LOOKS[name]:
            yield name, replace(frame, view_state=frame.view_state.with_changes({name: value}))
    sizes = dict.fromkeys(CAMERA.sizes, (60, 60))
    for change in ({"box": None}, {"box": (0, 0, 99, 99)}, {"sizes": sizes}, {"density": 2}):
        yield str(change), replace(frame, camera=replace(CAMERA, **change))


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", VIEW_STATES)
def test_equal_inputs_give_equal_output(name):
    frame = Frame(RECIPE, VIEW_STATES[name], CAMERA, draft=False)
    before = {name: (layer.inputs, plain(layer.draw())) for name, layer in layers_of(frame).items()}
    # A layer that an earlier view state has too was tried there against every other recipe.
    earlier = (VIEW_STATES[each] for each in takewhile(name.__ne__, VIEW_STATES))
    tried = {
        layer.name
        for view_state in earlier
        for layer in all_layers(replace(frame, view_state=view_state))
        if layer.name in before and layer.inputs == before[layer.name][0]
    }
    stale = [
        (field, layer.name)
        for field, other in neighbours(frame)
        for layer in layers_of(other).values()
        if layer.name in before
        and (other.recipe is RECIPE or layer.name not in tried)
        and layer.inputs == before[layer.name][0]
        and plain(layer.draw()) != before[layer.name][1]
    ]
    assert stale == []


@pytest.mark.parametrize("in_3d", [False, True])
def test_a_match_is_watched_in_its_own_light_whatever_the_time_of_day(in_3d):
    def lit(**looks):
        view_state = ViewState(tab="analyse", analysis="watch", in_3d=in_3d, **looks)
        frame = Frame(pg.Recipe(terrain={"tile_size": 16}), view_state, CAMERA, False)
        layers = {each.name: each for each in all_layers(frame)}
        land = layers["3d-light"].draw()["texture"] if in_3d else layers["land"].draw()["pixels"]
        return land[..., :3].mean(), layers["match-lights"].draw()

    assert lit(hour=1) == lit()
