"""An edit goes to the item for which it was made, and the view follows what the recipe does."""

import json

import pytest

import playground as pg
from playground.core.checks import MAX_SEED, as_seed
from tests.app.rigs import Rig

SMALL = pg.Recipe(layout={"columns": 8, "rows": 8}, terrain={"tile_size": 16})
DRAWN = SMALL.with_changes(
    {
        "features": [
            {"kind": kind, "path": [(1, row), (6, row)]}
            for row, kind in enumerate(("river", "river", "ridge"), 2)
        ]
    }
)
PLACES = {
    "route": ((64, 64), (448, 448)),
    "sighting": ((64, 64), (128, 128)),
    "line": ((-20, 64), (128, 128)),
    "box": (64, 64, 448, 128),
}
NOWHERE = {"route": (), "sighting": None, "line": None, "box": None}


def places(rig):
    return {name: getattr(rig.store.view_state, name) for name in PLACES}


def set_value(rig, name, value, **more):
    rig.send("set", name=name, value=value, final=True, **more)


def said(rig, layer):
    return rig.wait_for(lambda each: layer in each.get("layers", ()))["layers"][layer]["text"]


def test_a_value_goes_to_its_item_wherever_that_is_and_nowhere_once_it_has_gone():
    rig = Rig(DRAWN, selected=("features", 1))
    first, second, _ = rig.store.keys.by_list["features"]
    rig.store.look(selected=("features", 2))
    set_value(rig, "selected.width", 33, item=second)
    rig.send("list", path="features", action="remove", item=first)
    rig.send("list", path="features", action="remove", item=first)
    set_value(rig, "features.0.width", 77, item=first)
    assert [each.width for each in rig.store.recipe.features] == [33, 200]
    assert rig.store.view_state.selected == ("features", 1)
    rig.send("undo")
    set_value(rig, "features.0.width", 44, item=second)
    assert [each.width for each in rig.store.recipe.features] == [20, 44, 200]
    assert rig.store.view_state.selected == ("features", 2)


@pytest.mark.parametrize(
    ("path", "old", "way"), [("biomes.4.name", "taiga", "biome"), ("props.1.name", "bush", "out")]
)
def test_the_brush_follows_a_rename_and_its_undoing(path, old, way):
    rig = Rig(SMALL, paint=f"{way}:{old}")
    set_value(rig, path, "heath")
    assert rig.store.view_state.paint == f"{way}:heath"
    rig.send("undo")
    assert rig.store.view_state.paint == f"{way}:{old}"


def test_a_hidden_prop_stays_hidden_under_a_new_name():
    rig = Rig(SMALL, hidden={"rock", "trees"})
    set_value(rig, "props.0.name", "stone")
    assert rig.store.view_state.hidden == {"stone", "trees"}


def test_dry_ground_takes_a_biomes_colour_until_it_has_its_own():
    rig = Rig(SMALL)
    rig.send("list", path="biomes", action="add")
    dry = []
    for name, colour in (
        ("colour", "red"),
        ("colour", "blue"),
        ("dry_colour", "tan"),
        ("colour", "red"),
    ):
        set_value(rig, f"biomes.0.{name}", colour)
        dry.append(rig.store.recipe.biomes[0].dry_colour)
    assert dry == ["#ff0000", "#0000ff", "#d2b48c", "#d2b48c"]


@pytest.mark.parametrize(
    "change",
    [
        lambda store: store.load(SMALL.with_changes({"seed": 9})),
        lambda store: store.merge(SMALL, pg.import_heightmap([[0, 1], [1, 0]], SMALL)),
    ],
)
def test_places_do_not_survive_into_another_map_or_back_out_of_it(change):
    rig = Rig(SMALL, **PLACES)
    change(rig.store)
    assert places(rig) == NOWHERE
    rig.store.look(**PLACES)
    rig.store.undo()
    assert places(rig) == NOWHERE


def test_places_keep_to_their_tiles_and_those_outside_a_smaller_map_go():
    rig = Rig(SMALL, **PLACES)
    rig.store.sketch(((64, 128),))
    rig.store.edit({"scale.tile_width": 32})
    assert places(rig)["route"] == ((32, 32), (224, 224))
    assert rig.store.view_state.sketch == ((32, 64),)
    rig.store.undo()
    assert (places(rig), rig.store.view_state.sketch) == (PLACES, ((64, 128),))
    rig.store.edit({"layout.rows": 4})
    assert places(rig) == PLACES | {"route": ()}


@pytest.mark.parametrize("typed", ["Blue Dragon", "-5", "123456789012345678901234567890"])
def test_any_seed_is_taken_and_its_number_is_said(typed):
    rig = Rig(SMALL)
    set_value(rig, "seed", typed, entry=1)
    assert said(rig, "message") == f"“{typed}” is seed {as_seed(typed)}."
    set_value(rig, "match", typed, entry=2)
    assert rig.store.recipe.seed == rig.store.view_state.match == pg.Recipe(seed=typed).seed


def test_a_list_may_be_typed_in_full_width():
    rig = Rig(SMALL)
    set_value(rig, "terrain.schedule", "４、２，０", entry=1)  # noqa: RUF001
    assert rig.store.recipe.terrain.schedule == (4, 2, 0)


def tiles_of(rig, question, count, /, **form):
    rig.send("ask", question=question, form=form)
    tiles = []

    def is_last(message):
        if message["kind"] == "tile" and message not in tiles:
            tiles.append(message)
        return len(tiles) == count

    with rig._news:
        assert rig._news.wait_for(lambda: any(map(is_last, rig.sent)), 120)
    return tiles


GALLERY = {"first_seed": "0", "count": 2, "subject": "dungeon", "axes": []}


def test_a_thumbnail_keeps_later_edits_but_does_not_mix_with_another_map():
    rig = Rig(SMALL)
    one, other = tiles_of(rig, "gallery", 2, **GALLERY | {"first_seed": "-1"})
    set_value(rig, "forest.radius", 9)
    rig.send("open-tile", number=one["number"])
    assert rig.store.recipe == SMALL.with_changes({"seed": -1, "forest.radius": 9})
    rig.send("preset", name="island")
    rig.send("open-tile", number=other["number"])
    assert rig.store.recipe == SMALL.with_changes({"seed": as_seed(-1) + 1})
    set_value(rig, "forest.radius", 8)
    rig.send("open-tile", number=one["number"])
    assert rig.store.recipe == SMALL.with_changes({"seed": -1, "forest.radius": 8})


def test_a_map_tuned_for_many_seeds_has_its_own_figures_and_keeps_later_edits():
    rig = Rig(SMALL.with_changes({"seed": 20}))
    form = {"rules": ["dungeon.boss_distance >= 9"], "vary": ["dungeon.rooms"], "seeds": 10}
    (tile,) = tiles_of(rig, "tune", 1, **form)
    set_value(rig, "forest.radius", 9)
    rig.send("open-tile", number=tile["number"])
    assert rig.store.recipe.forest.radius == 9
    assert rig.store.recipe.dungeon.rooms > SMALL.dungeon.rooms
    (distance,) = pg.measure(rig.store.world, "dungeon.boss_distance").values()
    assert tile["lines"][-1] == f"boss distance {distance}"


def test_a_gallery_goes_on_from_the_last_seed_to_the_first():
    tiles = tiles_of(Rig(SMALL), "gallery", 2, **GALLERY | {"first_seed": str(MAX_SEED)})
    assert [tile["lines"] for tile in tiles] == [[f"seed {MAX_SEED}"], ["seed 0"]]


@pytest.mark.parametrize(
    ("question", "form", "text"),
    [
        (
            "gallery",
            GALLERY | {"axes": [("water.sea_level", None)]},
            "Type the values to try for “Sea level”, with commas between.",
        ),
        (
            "sweep",
            {"count": 10**9, "x": "dungeon", "y": "dungeon", "axes": [], "overlay": False},
            "Seeds is 1000000000, but must be a whole number from 1 to 10,000,000.",
        ),
    ],
)
def test_a_refused_question_speaks_of_its_form(question, form, text):
    rig = Rig(SMALL)
    rig.send("ask", question=question, form=form)
    assert said(rig, "explore") == text


def test_built_in_names_are_listed_in_the_pages_language_and_stay_english_in_the_recipe():
    recipe = DRAWN.with_changes({"props": [{"name": name} for name in ("rock 2", "desert", "ore")]})
    rig = Rig(recipe)
    rig.send("speak", wanted=["ja"])
    set_value(rig, "grid", True)
    values = json.loads([each for each in rig.sent if each["kind"] == "state"][-1]["json"])[
        "values"
    ]
    labels = {path: [label for label, *_ in values[path]] for path in ("props", "features")}
    assert labels == {"props": ["岩 2", "desert", "ore"], "features": ["川", "川", "尾根"]}
    assert (values["biomes"][4][0], values["biomes.4.name"]) == ("タイガ", "taiga")


def test_a_drag_of_the_tile_width_rescales_from_where_it_began_and_is_one_step():
    recipe = SMALL.with_changes({"props.0.min_size": 0.05})
    rig = Rig(recipe)
    for width in (1, 3, 9999, 7):
        rig.send("set", name="scale.tile_width", value=width, final=False)
    rig.send("set", name="scale.tile_width", value=100, final=True)
    assert rig.store.history() == [recipe.rescaled(100 / 64), recipe]
    rig.send("revert", name="scale.tile_width")
    assert (rig.store.recipe, rig.store.in_gesture) == (recipe, False)


@pytest.mark.parametrize(
    ("typed", "said", "width"),
    [
        (10_000, "may differ: “Scale › Height scale”.", 10_000),
        (0, "“Scale › Tile width” is 0, but must be a number from 1 to 10,000", 64),
        ("wide", "“Scale › Tile width” is 'wide'", 64),
    ],
)
def test_a_tile_width_that_strains_a_range_says_so(typed, said, width):
    rig = Rig(SMALL)
    rig.send("set", name="scale.tile_width", value=typed, final=True)
    shown = rig.wait_for(lambda message: "message" in message.get("layers", ()))
    assert said in shown["layers"]["message"]["text"]
    assert rig.store.recipe.scale.tile_width == width


def test_what_is_added_to_a_small_map_is_in_proportion_to_it():
    def sizes(width):
        rig = Rig(SMALL, tool="edit", edit="draw", drawn="ramp")
        rig.send("set", name="scale.tile_width", value=width, final=True)
        rig.send("list", path="props", action="add")
        for point in ((width, width), (2 * width, width)):
            rig.drag("edit", point, point)
        (*_, prop), (ramp,) = rig.store.recipe.props, rig.store.recipe.features
        lengths = prop.spacing, prop.max_size, ramp.width, rig.store.view_state.strength
        return [length / width for length in lengths]

    # A feature's sizes are rounded to two digits.
    assert sizes(4) == pytest.approx(sizes(64), rel=0.05)


def test_a_drag_into_a_limit_does_not_say_that_nothing_changed():
    rig = Rig(SMALL.rescaled(8))
    rig.send("set", name="forest.radius", value=20, final=False)
    rig.send("set", name="forest.radius", value=0.5, final=True)
    shown = rig.wait_for(lambda message: "message" in message.get("layers", ()))
    assert shown["layers"]["message"]["text"].startswith("“")
    assert rig.store.recipe.forest.radius == 20
