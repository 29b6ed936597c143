"""The user's art in the app: its controls, its species and its links."""

import hashlib
import json
import pickle
from dataclasses import replace
from operator import ne
from types import SimpleNamespace

import pytest

import playground as pg
from playground.app.shell.control_state import control_state
from playground.app.state.address import Address, fingerprint, fingerprint_of_link
from playground.app.state.endless import frame_type
from playground.app.state.memo import Memo
from playground.app.state.view_state import ViewState
from playground.app.views.comparison import differences
from playground.app.views.figures import all_layers
from playground.recipe.links import from_link, to_fragment
from tests.app.rigs import CAMERA, Rig
from tests.art import BLUE, block, model, noise, plain, texture

SMALL = pg.Recipe(layout={"columns": 3, "rows": 3}, terrain={"tile_size": 16})
LARGE, OTHER = (model(block(image=noise(400, seed))) for seed in range(2))
LAND = pg.import_heightmap(pg.diamond_square(513))


@pytest.fixture
def rig():
    yield (rig := Rig(SMALL))
    rig.screen.close()


def upload(rig, purpose, control, **files):
    rig.send("piece", upload=1, content=b"".join(files.values()))
    listed = [{"name": f"{name}.glb", "size": len(each)} for name, each in files.items()]
    rig.send("file", upload=1, purpose=purpose, files=listed, control=control and {"name": control})


def test_several_files_are_variants_and_their_text_is_never_sent(rig):
    files = {"a": block(image=noise(400)), "b": block(BLUE)}
    upload(rig, "model", "props.1.model", **files)
    rig.wait_for(lambda sent: sent["kind"] == "prepared")
    rig.send("apply", upload=1)
    text = rig.store.recipe.props[1].model
    assert text == model(*files.values())
    rig.store.edit({"art.house": text, "biomes.0.texture": plain(0, 0, 255)})
    state = control_state(rig.store)
    assert state["values"]["props.1.model"].startswith("data:image/")
    assert state["values"]["biomes"][0][1] in ("#0000ff", "#0000fe")
    assert "biomes.0.colour" in state["hidden"]
    assert len(json.dumps([state, differences(SMALL, rig.store.recipe)])) < len(text) / 4


@pytest.mark.parametrize(
    ("purpose", "files", "advice"),
    [
        ("model", {"a": block(), "b": b"{}"}, "b.glb was not opened. It is not a .glb"),
        (
            "any",
            {"a": block(), "b": block()},
            "under Props and resources, Tree species or Your art",
        ),
    ],
)
def test_a_refusal_says_what_to_do(rig, purpose, files, advice):
    upload(rig, purpose, purpose == "model" and "art.house", **files)
    rig.wait_for(lambda sent: advice in str(sent))


def test_the_biomes_follow_a_species_from_its_adding_to_its_removal(rig):
    def rename(name):
        rig.send("set", name="species.0.name", value=name, final=True)
        return rig.store.recipe

    def remove():
        rig.send("list", path="species", action="remove", item=rig.store.keys.key_at("species", 0))

    rig.send("list", path="species", action="add")
    assert (
        pg.generate(pg.Recipe(**dict(rig.store.recipe) | {"layout": {}})).forest.species == 6
    ).mean() > 0.1
    assert rename("Red maple (old)").biomes[3].trees == ("pine", "birch", "Red maple (old)")
    remove()
    assert rig.store.recipe == SMALL
    rig.send("undo")
    rig.send("revert", name="species")
    assert rig.store.recipe == SMALL
    rig.send("undo")
    pine = rename("Pine")
    assert (pine.species[0].shape, pine.species[0].colour) == ("pine", "#2a5c42")
    assert pine.biomes == SMALL.biomes
    assert rename("sugar pine").biomes[3].trees == ("sugar pine", "birch")
    rig.send("set", name="biomes.3.trees", value="oak Sugar Pine; pine", final=True)
    assert rig.store.recipe.biomes[3].trees == ("oak", "sugar pine", "pine")


@pytest.mark.parametrize("is_draft", [False, True])
@pytest.mark.parametrize("is_endless", [False, True])
def test_the_flat_map_follows_each_change_of_art(is_endless, is_draft):
    def land(memo):
        frame = frame_type(recipe)(recipe, ViewState(), camera, is_draft, memo=memo)
        layer = next(each for each in all_layers(frame) if each.name == "land")
        return layer.inputs, pickle.dumps(layer.draw())

    recipe = pg.preset("endless") if is_endless else pg.Recipe(terrain={"tile_size": 16})
    x, y = (28_100, -31_200) if is_endless else pg.generate(recipe).houses[5] - 70
    camera = replace(
        CAMERA, sizes=dict.fromkeys(CAMERA.sizes, (200, 200)), box=(x, y, x + 150, y + 150)
    )
    changes = [
        {"art.textures.grass": texture(noise(4))},
        {"art.textures.size": 20},
        {"biomes.11.texture": texture(noise(4, 1))},
        {"species": [{"name": "oak", "colour": "red"}]},
        {"species.0.height": 3},
        {"species.0.model": model(block(BLUE))},
        {f"props.{at}.model": model(block(BLUE)) for at in range(3)},
        *[{"art.house": model(block())}] * (not is_endless),
    ]
    seen = land(memo := Memo())
    for change in changes:
        recipe, before = recipe.with_changes(change), seen
        seen = land(memo)
        assert all(map(ne, seen, before)), list(change)
        assert seen == land(Memo()), list(change)


class Browser:
    """Keeps what an address hands to it."""

    def __init__(self):
        self.kept = {}
        self.address = Address(SimpleNamespace(send=self._keep, send_pieces=bytes))

    def _keep(self, _kind, file, key):
        assert key not in self.kept
        self.kept[key] = file

    def open(self, link):
        keys = link.partition("&kept=")[2].split(".")
        return Address(None).recipe(link, b"\n".join(self.kept.get(key, b"") for key in keys))


def test_small_art_is_in_the_link():
    recipe = SMALL.with_changes({"art.house": model(block())})
    assert from_link(link := Browser().address.link(recipe)) == recipe
    assert fingerprint_of_link(link) == fingerprint(recipe) != fingerprint(SMALL)


def test_large_art_is_kept_once_and_a_link_without_it_says_so():
    browser, prints = Browser(), set()
    for base, house, rock in ((SMALL, LARGE, OTHER), (SMALL, OTHER, LARGE), (LAND, LARGE, LARGE)):
        recipe = base.with_changes({"art.house": house, "props.0.model": rock})
        link = browser.address.link(recipe)
        assert len(link) < 9000
        assert browser.open(link) == recipe
        assert fingerprint_of_link(link) == fingerprint(recipe)
        prints.add(fingerprint(recipe))
        for read in (Browser().open, from_link):
            with pytest.raises(pg.RecipeError, match="stayed in the browser that made it"):
                read(link)
    assert len(prints) == len(browser.kept) == 3


def test_a_released_link_still_finds_its_heightmap():
    browser, data = Browser(), LAND.heightmap.data.encode()
    browser.kept[key := hashlib.sha256(data).hexdigest()[:20]] = data
    bare = LAND.model_copy(update={"heightmap": LAND.heightmap.model_copy(update={"data": ""})})
    assert browser.open(link := f"{to_fragment(bare)}&kept={key}") == LAND
    assert fingerprint_of_link(link) == fingerprint(LAND)
