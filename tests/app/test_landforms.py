"""Adding, drawing, moving, painting and renaming landforms in the app."""

import io

import numpy as np
import pytest
from PIL import Image

import playground as pg
from tests.app.rigs import Rig

PLAIN = pg.Recipe(towns={"count": 0}, ruins={"count": 0}, terrain={"tile_size": 16})


def editing(*landforms, **looks):
    return Rig(PLAIN.with_changes({"landforms": landforms}), **{"tool": "edit"} | looks)


def click(rig, *points):
    for point in points:
        rig.send("edit", points=[point], first=True, final=True)


def test_each_sort_is_drawn_with_the_clicks_that_it_needs():
    rig = editing(edit="draw", drawn="landform:mesa")
    click(rig, (256, 128), (700, 700))
    first, second = rig.store.recipe.landforms
    assert (first.at, second.name, second.seed_offset) == ((4, 2), "mesa 2", 1)
    for drawn in ("landform:escarpment", "landform:dunes", "outline:mesa"):
        rig.store.look(drawn=drawn)
        click(rig, (64, 64), (640, 64), (640, 640))
        rig.send("edit", points=[], first=True, final=True)
    mesa, _, escarpment, dunes = rig.store.recipe.landforms
    assert escarpment.path == dunes.outline == mesa.outline == ((1, 1), (10, 1), (10, 10))
    assert rig.store.view_state.selected == ("landforms", 0)


def test_one_at_a_place_is_moved_turned_sized_and_deleted():
    rig = editing({"kind": "volcano", "radius": 100.5})
    rig.drag("edit", (512, 512), (320, 640))
    (volcano,) = rig.store.recipe.landforms
    assert (volcano.at, volcano.radius, volcano.angle) == ((5, 10), 100.5, 0)
    rig.drag("edit", (420.5, 640), (320, 440))
    (volcano,) = rig.store.recipe.landforms
    assert (volcano.at, volcano.radius, volcano.angle) == ((5, 10), 200, 270)
    rig.send("set", name="selected.height", value=33, final=True)
    assert rig.store.recipe.landforms[0].height == 33
    rig.send("delete", x=300, y=700)
    assert rig.store.recipe.landforms == ()
    rig.send("undo")
    assert rig.store.recipe.landforms[0].radius == 200


def test_a_path_is_bent_and_deleting_an_outline_frees_what_it_held():
    held = {"kind": "volcano", "at": [13, 13], "radius": 50, "outline": [[9, 1], [15, 1], [15, 7]]}
    rig = editing({"kind": "canyon", "path": [[2, 2], [2, 10]]}, held)
    rig.drag("edit", (128, 384), (256, 384))
    assert rig.store.recipe.landforms[0].path[1] == pytest.approx((4, 6), abs=0.1)
    rig.send("delete", x=900, y=150)
    assert rig.store.recipe.landforms[1].outline == ()


def test_the_brush_paints_a_mask_whose_rules_follow_its_name():
    rig = editing({"kind": "mask"}, tool="paint", paint="cover:mask", brush=3)
    rig.store.edit({"biomes.0.where": ["landforms.mask > 0.5"]})
    rig.send("set", name="landforms.0.name", value="Blight", final=True)
    rig.drag("paint", (200, 500), (400, 500))
    assert rig.store.recipe.biomes[0].where == ("landforms.blight > 0.5",)
    assert (rig.store.world.field_at("biome", [(300, 500), (700, 500)]) == 0).tolist() == [
        True,
        False,
    ]
    rig.send("list", path="landforms", action="remove", item=rig.store.keys.key_at("landforms", 0))
    rig.wait_for(lambda sent: "needs a landform named 'blight'" in str(sent))
    rig.send("unpaint")
    assert rig.store.recipe.landforms[0].strokes == ()


def test_an_upload_goes_to_its_item_wherever_that_has_moved():
    rig, file = editing({"kind": "stamp"}, {"kind": "mesa"}), io.BytesIO()
    Image.fromarray(np.arange(64, dtype=np.uint16).reshape(8, 8) * 999).save(file, "PNG")
    key, content = rig.store.keys.key_at("landforms", 0), file.getvalue()
    rig.send("piece", upload=1, content=content)
    files, control = (
        [{"name": "a.png", "size": len(content)}],
        {"name": "landforms.0.heights", "item": key},
    )
    rig.send("file", upload=1, purpose="heights", files=files, control=control)
    rig.wait_for(lambda sent: sent["kind"] == "prepared")
    rig.send("list", path="landforms", action="down", item=key)
    rig.send("apply", upload=1)
    assert rig.store.recipe.landforms[1].heights == pg.embed_heights(np.arange(64).reshape(8, 8))


def test_a_dashboard_has_widgets_for_a_landform():
    app = pg.Playground(PLAIN.with_changes({"landforms": [{"kind": "volcano"}]}))
    widgets = {widget.label: widget for widget in app.widgets("landforms.0")}
    widgets["Radius (m)"].value = 99
    assert app.recipe.landforms[0].radius == 99
    app.recipe = PLAIN
    assert widgets["Radius (m)"].disabled
