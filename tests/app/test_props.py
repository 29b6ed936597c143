"""Props and biomes in the app's views, its list editor and its brush."""

import re

import numpy as np
import pytest

import playground as pg
from playground.app.state.frame import Frame
from playground.app.state.plan import Settled
from playground.app.state.view_state import ViewState
from playground.app.views.comparison import differences
from playground.app.views.figures import all_layers
from playground.app.views.heightmap import describe
from playground.recipe.rules.fields import FIELDS
from playground.recipe.sections.props import PROP_SHAPES
from playground.recipe.sections.species import SPECIES
from playground.render.things3d import ROW
from playground.scene.forms import FORMS
from tests.app.rigs import CAMERA, Rig

GEM = {"name": "gem", "colour": "#ff00ff", "spacing": 60, "min_size": 7, "max_size": 7}
RECIPE = pg.Recipe(
    layout={"columns": 8, "rows": 8}, terrain={"tile_size": 16}, forest={"coverage": 0}, props=[GEM]
)


def layers(recipe=RECIPE, **looks):
    frame = Frame(recipe, ViewState(**looks), CAMERA, False)
    return {each.name: each for each in all_layers(frame)}


def is_magenta(layer, points):
    pixels = layer.draw()["pixels"]
    columns, rows = (points / RECIPE.extent * pixels.shape[:2]).astype(int).T
    red, green, blue, _ = pixels[rows, columns].T.astype(int)
    return (red > green + 60) & (blue > green + 60)


def test_a_prop_is_drawn_and_listed_in_every_view():
    shown, gems = layers(), pg.generate(RECIPE).props["gem"]
    assert len(gems) > 10
    assert is_magenta(shown["land"], gems).all()
    assert is_magenta(shown["trees"], gems).all()
    assert not is_magenta(layers(hidden={"gem"})["trees"], gems).any()
    assert ("gem", "gem", "#ff00ff", True) in shown["kinds"].draw()
    cards = layers(in_3d=True)["3d-shape"].draw()["things"].reshape(-1, ROW)
    assert abs(cards[:, None, 0:3:2] - gems).max(axis=2).min(axis=0).max() < 1e-3
    scatter = pg.plot(pg.generate(RECIPE), "scatter")
    np.testing.assert_array_equal(scatter.select(kind="gem").array(["x", "y"]), gems)


def test_every_species_and_shape_of_prop_has_a_form():
    assert {*SPECIES, *PROP_SHAPES, "house"} == FORMS.keys()


@pytest.mark.parametrize("name", sorted(FIELDS.keys() - {"height", "slope", "biome"}))
def test_a_field_is_a_view_with_a_legend_and_a_readout(name):
    recipe = pg.Recipe(terrain={"tile_size": 16})
    world, shown = pg.generate(recipe), layers(recipe, view=name)
    values, pixels = world.field(name)[:-1, :-1], shown["land"].draw()["pixels"][::4, ::4, :3]
    low, high = (pixels[values == extreme].mean(axis=0) for extreme in (values.min(), values.max()))
    assert abs(low - high).max() > 60
    assert len(shown["land-legend"].draw()["ticks"]) == 3
    text = describe(world, 400, 600, name).rpartition(" · ")[2]
    if name == "reachable":
        assert text == ("within reach" if values[150, 100] else "out of reach")
    else:
        read = float(re.findall(r"-?[\d.]+", text)[0])
        assert read == pytest.approx(world.field_at(name, (400, 600)), abs=0.051)


@pytest.mark.parametrize("view", ["board", "biome", "temperature", "to_road"])
def test_each_view_has_a_quick_draft(view):
    before = Settled(RECIPE, pg.generate(RECIPE), pg.generate(RECIPE))
    changed = RECIPE.with_changes({"water.sea_level": 0.36})
    frame = Frame(changed, ViewState(view=view), CAMERA, True, before=before)
    drawn = {layer.name: layer.draw() for layer in all_layers(frame)}
    assert drawn["land"]["jpeg"]
    assert frame.plan.pipeline.context.is_bare == (view != "to_road")


def names(rig, path):
    return [item.name for item in rig.store.recipe.value(path)]


def test_items_are_added_moved_copied_and_removed_and_each_is_undone():
    rig = Rig(RECIPE)
    for action, number, expected in (
        ("add", None, ["gem", "prop"]),
        ("add", None, ["gem", "prop", "prop 2"]),
        ("up", 1, ["prop", "gem", "prop 2"]),
        ("down", 1, ["prop", "prop 2", "gem"]),
        ("copy", 2, ["prop", "prop 2", "gem", "gem 2"]),
        ("remove", 0, ["prop 2", "gem", "gem 2"]),
    ):
        item = None if number is None else rig.store.keys.by_list["props"][number]
        rig.send("list", path="props", action=action, item=item)
        assert names(rig, "props") == expected
        assert len({each.colour for each in rig.store.recipe.props}) == len(expected)
    for _ in range(6):
        rig.send("undo")
    assert rig.store.recipe == RECIPE


def test_a_biome_takes_its_strokes_and_rules_through_a_rename_and_cannot_go_while_it_is_named():
    rig = Rig(
        RECIPE.with_changes({"props.0.where": ["biome != Taiga or steppe"]}), paint="biome:taiga"
    )
    rig.drag("paint", (200, 200), (260, 260))
    before, taiga = rig.store.world, rig.store.keys.by_list["biomes"][4]
    rig.send("set", name="biomes.4.name", value=" pine  woods", final=True)
    assert rig.store.recipe.props[0].where == ("biome != pine woods or steppe",)
    np.testing.assert_array_equal(rig.store.world.biomes, before.biomes)
    rig.send("list", path="biomes", action="remove", item=taiga)
    assert "pine woods" in names(rig, "biomes")
    rig.send("set", name="props.0.where", value="", final=True)
    rig.send("list", path="biomes", action="remove", item=taiga)
    assert rig.store.recipe.painting.biomes == ()


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("props.0.where", "slope > 3\ntemprature < 9", "Did you mean temperature?"),
        ("props.0.where", "biome == dessert", "Did you mean desert?"),
        ("props.0.spacing", "wide", "Spacing is 'wide', but must be a number"),
        ("biomes.0.name", "Water", "Two are named 'water'"),
        ("terrain.roughness", 7, "“Roughness” is 7"),
        ("hour", 30, "Time of day is 30"),
        ("seed", 0.5, "Seed is 0.5"),
        ("biomes.0.trees", "palm, elm", "has the tree 'elm'"),
    ],
)
def test_a_bad_value_is_refused_beside_its_box(path, value, words):
    rig = Rig(RECIPE)
    rig.send("set", name=path, value=value, final=True, entry=7)
    refusal = rig.wait_for(lambda message: message["kind"] == "refused")
    assert words in refusal["text"]
    assert refusal["entry"] == 7
    assert rig.store.recipe == RECIPE


def test_props_are_painted_out_erased_placed_and_taken_away():
    rig, gems = Rig(RECIPE, brush=3), pg.generate(RECIPE).props["gem"]

    def paint(paint, at):
        rig.store.look(paint=paint)
        rig.drag("paint", tuple(at), tuple(at))
        return rig.store.world.props["gem"]

    assert np.hypot(*(paint("out:gem", gems[0]) - gems[0]).T).min() > 90
    np.testing.assert_array_equal(paint("erase", gems[0]), gems)
    assert paint("one:gem", (16, 32))[0].tolist() == [16, 32]
    np.testing.assert_array_equal(paint("one:gem", (17, 33)), gems)


def test_a_comparison_names_what_differs_in_a_list():
    changed = RECIPE.with_changes({"props": [GEM | {"spacing": 9}, {"name": "ore"}]})
    assert differences(RECIPE, changed) == [
        ["Props and resources", "gem: Spacing 60", "gem: Spacing 9; ore"]
    ]
