"""Endless land on a screen with no browser."""

import json

import numpy as np
import pytest

import playground as pg
from playground.app.editing.lists import edit_list
from playground.app.shell.control_state import control_state
from playground.app.state.store import Store
from tests.app.rigs import Rig

ENDLESS = pg.preset("endless")
BOX = [31_800, -31_500, 32_600, -30_700]


def look(rig, box, afresh=False):
    """The layers of all the frames that follow."""
    sizes, rig.sent = dict.fromkeys(("heightmap", "scatter", "dungeon"), (200, 200)), []
    rig.screen.receive("camera", 1, sizes=sizes, density=1, box=box, paper=[255] * 3, afresh=afresh)
    return settled(rig)


def settled(rig):
    with rig._news:
        assert rig._news.wait_for(lambda: any(each.get("is_last") for each in rig.sent), 120)
        sent, rig.sent = rig.sent, []
    return {name: layer for each in sent for name, layer in each.get("layers", {}).items()}


@pytest.mark.slow
def test_it_shows_the_land_its_entrances_and_the_nearest_one_s_dungeon():
    land = pg.Endless(ENDLESS.with_changes({"entrances.count": 12}))
    rig = Rig(land.recipe)
    layers = look(rig, BOX, afresh=True)
    assert abs(layers["land"]["pixels"].astype(int) - land.picture(200, box=BOX)).mean() < 1
    chunks = [land.chunk(column, row) for column in range(120, 132) for row in range(-128, -116)]
    points, seeds = map(np.concatenate, zip(*(each.entrances for each in chunks), strict=True))
    nearest = np.hypot(*(points - (32_200, -31_100)).T).argmin()
    shown = np.column_stack([layers["heightmap-entrances"][axis] for axis in "xy"])
    assert shown[0].tolist() == points[nearest].tolist()
    assert [layers["rooms"]["x"], layers["rooms"]["y"]] == land.dungeon(
        seeds[nearest]
    ).rooms.T.tolist()

    rig.screen.receive("click", 2, plot="heightmap", x=shown[1, 0], y=shown[1, 1])
    other = seeds[(points == shown[1]).all(axis=1)][0]
    assert f"seed {other}" in settled(rig)["dungeon-summary"]
    rig.screen.receive("download", 3, what="dungeon")
    assert str(other) in rig.wait_for(lambda each: each["kind"] == "download")["name"]


def test_a_view_past_the_land_s_end_shows_what_there_is():
    layers = look(Rig(ENDLESS), [-9e7, -9e7, 9e7, 9e7], afresh=True)
    assert layers["land"]["box"] == (-(2**25), -(2**25), 2**25, 2**25)


def test_use_this_area_makes_the_view_a_map_and_undo_returns():
    rig = Rig(ENDLESS)
    look(rig, BOX, afresh=True)
    rig.screen.receive("cut", 2)
    assert settled(rig)["around"] is None
    assert rig.store.recipe == pg.Endless().cut((31_808, -31_488, 32_576, -30_720))
    rig.store.undo()
    assert rig.store.recipe == ENDLESS


def test_the_tools_and_controls_of_a_map_are_put_away():
    store = Store(pg.Recipe())
    store.look(tab="analyse", view="slope", pinned=store.recipe)
    store.load(ENDLESS)
    store.look(tool="paint")
    view = store.view_state
    assert (view.tab, view.view, view.pinned, view.tool) == ("map", "ground", None, "pan")
    edit_list(store, "landforms", "add", of_kind="volcano")
    state = json.loads(json.dumps(control_state(store)))
    assert {"towns.count", "layout.columns", "props.0.prefer", "landforms.0.mask"} < {
        *state["hidden"]
    }
    assert not {"water.rivers", "props.0.spacing", "landforms.0.count"} & {*state["hidden"]}
    assert "canyon" not in dict(state["options"]["landforms"])


def test_a_biome_can_be_added_and_the_method_menu_suits_the_height():
    rig = Rig(pg.Recipe())
    rig.send("set", name="terrain.method", value="endless", final=True)
    assert (rig.store.recipe.is_endless, rig.store.recipe.scale) == (True, ENDLESS.scale)
    edit_list(rig.store, "biomes", "add")
    assert len(rig.store.recipe.biomes) == len(ENDLESS.biomes) + 1
    rig.store.undo()
    rig.send("set", name="terrain.method", value="blended", final=True)
    assert rig.store.recipe == pg.Recipe()


def test_a_saved_recipe_opens_where_the_view_was():
    rig = Rig(ENDLESS)
    look(rig, [1_000, 2_000, 3_000, 4_000], afresh=True)
    home = pg.Endless(rig.screen._painter.wanted.recipe_here).checked_box(None)
    assert np.reshape(home, (2, 2)).mean(axis=0).tolist() == [2_000, 3_000]


def test_open_sea_says_so_and_a_reroll_passes_it_over(monkeypatch):
    def is_sea(seed):
        """By the picture's colours."""
        red, green, blue, _ = pg.Endless(ENDLESS.with_changes({"seed": seed})).picture(32).T
        return ((blue > green) & (blue > red)).all()

    seas, lands = [[seed for seed in range(1, 9) if is_sea(seed) == way] for way in (True, False)]
    rig = Rig(ENDLESS.with_changes({"seed": seas[0]}))
    assert "no land in view" in look(rig, None, afresh=True)["notes"]
    steps = iter([(seed - seas[0] - 1) % 1_000_000 for seed in (seas[1], *lands)])
    monkeypatch.setattr("secrets.randbelow", lambda _: next(steps))
    rig.screen.receive("reroll", 2)
    assert settled(rig)["notes"] == ""
    assert rig.store.recipe.seed in lands
