"""An arena keeps its promises, follows its sliders, and is the same map when it is pinned."""

import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import playground as pg
from playground.cli.commands import commands
from playground.explore.likeness import plan_of, unlikeness
from tests.arenas import STYLES, broken_promises

LADDER = pg.preset("ladder")


def changed(recipe=LADDER, side=None, **changes):
    size = {"layout.columns": side, "layout.rows": side} if side else {}
    return recipe.with_changes(
        size | {path.replace("__", "."): each for path, each in changes.items()}
    )


@pytest.mark.exhaustive
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(500, 504))
def test_each_style_keeps_its_promises(style, seed):
    assert list(broken_promises(changed(pg.preset(style), seed=seed))) == []


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("symmetry", "players", "teams", "side"),
    [
        ("none", 2, 0, 18),
        ("none", 5, 0, 30),
        ("mirror", 2, 0, 18),
        ("diagonal", 2, 0, 18),
        ("rotational", 6, 2, 26),
        ("mirror-both", 4, 0, 24),
        ("rotational-3", 3, 0, 28),
        ("rotational-4", 8, 4, 30),
        ("rotational-6", 6, 0, 34),
    ],
)
def test_any_players_under_any_symmetry(symmetry, players, teams, side):
    recipe = changed(
        side=side, layout__symmetry=symmetry, players__count=players, players__teams=teams
    )
    assert list(broken_promises(recipe)) == []
    world = pg.generate(recipe)
    mains = world.bases.query("role == 'main'")
    np.testing.assert_allclose(mains[["x", "y"]], world.starts, atol=1)
    if teams:
        apart = np.hypot(*(world.starts[:, None] - world.starts).T)
        is_ally = world.teams[:, None] == world.teams
        assert apart[is_ally & (apart > 0)].mean() < apart[~is_ally].mean()


@pytest.mark.parametrize(
    "recipe",
    [
        pg.Recipe(arena={"style": "ladder"}),
        changed(pg.preset("arctic"), side=20, arena__style="islands"),
        changed(side=20, layout__grid="hex", layout__symmetry="none", layout__wrap=True),
        LADDER.rescaled(3),
        changed(pg.preset("hill"), arena__lanes=2),
    ],
    ids=["default", "arctic", "wrapped hexes", "rescaled", "hill with even lanes"],
)
def test_on_other_maps(recipe):
    assert list(broken_promises(recipe)) == []


@pytest.mark.parametrize("seed", [4, 34], ids=["rock by resources", "a ramp's top by a base"])
def test_a_base_keeps_its_room(seed):
    assert list(broken_promises(changed(seed=seed))) == []


def test_a_base_on_a_seam_is_there_once():
    world = pg.generate(changed(pg.preset("islands"), seed=68))
    assert abs(world.bases.x - world.recipe.extent[0] / 2).min() < 0.05
    assert not world.bases.duplicated().any()


@pytest.mark.parametrize(
    "changes",
    [
        {"seed": 3},
        {
            "arena__style": "lanes",
            "arena__levels": 1,
            "arena__rush_distance": 1,
            "layout__symmetry": "mirror",
        },
        {"side": 22, "layout__symmetry": "rotational-4", "players": {"count": 4, "teams": 2}},
    ],
    ids=["a crossing far nearer to one rival", "jungle on an axis", "teams with two borders"],
)
def test_rivals_meet_on_as_many_lanes_as_were_asked_for(changes):
    assert pg.generate(changed(**changes)).pipeline.bases.lanes == 3


def test_the_judge_sees_a_second_ramp_and_a_missing_one():
    def with_features(features):
        return broken_promises(pinned.with_changes({"features": features}))

    pinned = pg.generate(LADDER).pinned()
    main, natural = (
        np.mean(next(each.path for each in pinned.features if each.name == name), axis=0)
        for name in ("main", "natural")
    )
    aside = (natural - main)[::-1] * (0.25, -0.25)
    second = {
        "kind": "ramp",
        "path": [(main + (natural - main) * at + aside).tolist() for at in (0.3, 0.8)],
    }
    assert "a main has another way in" in with_features([*pinned.features, second])
    without = [each for each in pinned.features if each.kind != "ramp"]
    assert "a base cannot be reached" in with_features([*without, second])


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("slider", "values", "metric", "slack"),
    [
        ("bases", [2, 5], "base_count", 0),
        ("lanes", [1, 2, 3], "lane_count", 0),
        ("levels", [1, 2, 3], "level_count", 0),
        ("choke_width", [22, 46], "choke", 6),
        ("rush_distance", [0, 1], "rush_length", None),
        ("openness", [0, 1], "open_share", None),
        ("water", [0, 1], "water_share", None),
    ],
)
def test_each_metric_follows_its_slider(slider, values, metric, slack):
    table = pg.sweep(LADDER, range(5), {f"arena.{slider}": values}, f"arena.{metric}")
    usual = table.groupby(f"arena.{slider}")[f"arena.{metric}"].median().tolist()
    assert not table["error"].any()
    if slack is None:
        assert usual[1] > 1.15 * usual[0]
    else:
        assert usual == pytest.approx(values, abs=slack)


def test_a_pinned_recipe_is_the_same_map_through_a_file_and_keeps_its_plan_on_another_seed():
    world = pg.generate(LADDER)
    pinned = pg.generate(pg.Recipe.from_json(world.pinned().to_json()))
    assert (world.recipe, pinned.recipe.arena.style) == (LADDER, "none")
    for layer in ("heights", "trees", "starts", "flags", "resources"):
        np.testing.assert_array_equal(getattr(pinned, layer), getattr(world, layer))
    pd.testing.assert_frame_equal(pg.generate(changed(pinned.recipe, seed=9)).bases, world.bases)
    assert pg.generate().bases.columns.tolist() == ["x", "y", "role", "player"]


def test_bases_are_flags_and_expansions_get_less_safe():
    world = pg.generate(changed(side=22, arena__bases=6))
    spots = world.bases[["x", "y"]].to_numpy()
    assert np.hypot(*(spots[:, None] - world.flags).T).min(axis=0).max() < 25
    own, rival = world.travel_times[:, *world.ground.cells_at(spots)]
    safety = (rival / (own + 1))[world.bases.player == 0]
    assert safety[0] > safety[1] > safety[2:].max() > 1.2 * safety[2:].min() > 1.2


def test_drawn_features_are_kept_and_the_layout_fits_round_them():
    lake = {"kind": "lake", "path": [[4, 8], [6, 8], [6, 10], [4, 10]]}
    river = {"kind": "river", "path": [[9, -1], [10, 5], [9, 9], [8, 13], [9, 19]]}
    for drawn in (lake, river):
        recipe = changed(features=[drawn])
        assert pg.generate(recipe).pinned().features[0] == recipe.features[0]
        assert list(broken_promises(recipe)) == []


@pytest.mark.parametrize(
    "landform",
    [
        {"kind": "volcano", "radius": 120, "height": 50},
        {"kind": "canyon", "path": [[5, 7], [7, 10]], "width": 70, "depth": 8},
    ],
    ids=lambda each: each["kind"],
)
def test_it_fits_round_a_landform_too(landform):
    recipe = changed(side=20, landforms=[landform])
    bare = changed(pg.generate(recipe).pinned(), landforms__1__enabled=False)
    rise = pg.generate(recipe).heights_in_metres - pg.generate(bare).heights_in_metres
    assert abs(rise).max() > 0.7 * landform.get("height", 8)
    assert list(broken_promises(recipe)) == []


@pytest.mark.parametrize(
    ("style", "seed", "at"), [("ladder", 127, [1.7, 11]), ("islands", 126, [10.2, 10.2])]
)
def test_a_landform_is_not_walled_in(style, seed, at):
    volcano = {"kind": "volcano", "at": at, "radius": 60, "height": 15}
    recipe = changed(pg.preset(style), seed=seed, layout__symmetry="none", landforms=[volcano])
    assert list(broken_promises(recipe)) == []


def test_a_landform_that_would_cut_it_in_two_is_refused_and_not_flattened():
    with pytest.raises(ValueError, match="no room round the drawn features and the landforms"):
        _ = pg.generate(changed(side=18, landforms=[{"kind": "fjord"}])).heights


def test_a_landform_that_takes_the_place_of_the_hill_is_named_as_the_cause():
    def with_volcano(x):
        return changed(
            pg.preset("hill"), landforms=[{"kind": "volcano", "radius": 60, "at": [x, 9]}]
        )

    with pytest.raises(ValueError, match="Move that away from the centre"):
        _ = pg.generate(with_volcano(11)).heights
    assert [576, 576] in pg.generate(with_volcano(12)).bases[["x", "y"]].to_numpy().tolist()


def test_an_import_shows_its_land_in_place_of_the_arena():
    crowded = changed(side=28, players__count=6, players__teams=2)
    assert pg.import_heightmap(pg.diamond_square(65), crowded).arena.style == "none"


def test_what_cannot_fit_is_refused_with_values_that_do():
    with pytest.raises(pg.RecipeError, match="does not fit") as refusal:
        changed(side=18, players__count=4, arena__bases=5)
    columns, rows = map(int, re.findall(r"(?:columns|rows) to (\d+)", str(refusal.value)))
    assert columns == rows
    assert len(pg.generate(changed(side=rows, players__count=4, arena__bases=5)).starts) == 4
    for changes, words in (
        ({"arena__choke_width": 90}, "arena.choke_width must be from 19.3 to 52.2 m"),
        ({"arena__base_biome": "mud"}, "no biome has that name"),
        ({"side": 50}, "at most 48 tiles"),
        ({"layout__by_tile": True}, "turn off layout.by_tile"),
        ({"players__count": 3}, "this one with 'rotational-3'"),
    ):
        with pytest.raises(pg.RecipeError, match=words):
            changed(**changes)


def test_unlike_goes_by_the_plan_and_not_by_noise_or_by_a_turn():
    plan = plan_of(pg.generate(LADDER))
    assert unlikeness(plan, plan_of(pg.generate(changed(terrain__seed_offset=1)))) < 0.1
    assert unlikeness(plan, np.rot90(plan.T)) == 0
    found = pg.search(LADDER, "arena.base_count == 4", 3, unlike=0.67)
    plans = [plan_of(pg.generate(changed(seed=seed))) for seed in found["seed"].tolist()]
    assert min(unlikeness(*pair) for pair in combinations(plans, 2)) >= 0.67
    assert "too like an earlier match" in found.attrs["summary"]


def test_a_recipe_with_no_resources_gets_a_layer_of_them_everywhere(tmp_path):
    world = pg.generate(pg.Recipe(arena={"style": "ladder"}, terrain={"tile_size": 16}))
    np.testing.assert_array_equal(world.props["crystal"], world.resources)
    assert "crystal" in set(world.tile_table().resource)
    assert not [note for note in world.notes if note.startswith("No ")]
    pg.export(world, "data", tmp_path)
    assert "crystal" in (tmp_path / "objects.csv").read_text()


def test_a_sea_higher_than_any_plateau_can_stand_still_gives_a_map():
    recipe = changed(scale__height=10_000, water__sea_level=10)
    assert max(each.base for each in pg.generate(recipe).pinned().features) == 100_000


def test_rare_resources_stay_rare():
    iron = {"name": "iron", "value": 3, "per_start": 1}
    relic = {"name": "relic", "value": 9, "most": 1, "prefer": "highest height"}
    props = pg.generate(changed(props=[iron, relic])).props
    assert (len(props["iron"]), len(props["relic"])) == (2, 2)
    assert len(props["crystal"]) > 50


@pytest.mark.slow
def test_one_command_exports_a_pool_with_a_sheet_and_a_table(tmp_path):
    words = ["export", "ladder", "--target", "tiled", "--out", str(tmp_path), "--pool", "2"]
    commands([*words, "--seed", "300", "--skirmish.matches", "10"], result_action="return_value")
    table = pd.read_csv(tmp_path / "maps.csv")
    assert (table["seed"][0], table["arena.base_count"].tolist()) == (300, [4, 4])
    assert table["playtest.days"].gt(0).all()
    for seed in table["seed"]:
        assert pg.Recipe.load(tmp_path / f"seed-{seed}").seed == seed
    assert Image.open(tmp_path / "maps.png").width > 2 * 320
    with pytest.raises(FileExistsError, match=r"maps\.png"):
        pg.export(LADDER, "tiled", tmp_path, seeds=[77])
    assert not (tmp_path / "seed-77").exists()


def test_a_crag_is_closed_and_a_plateau_with_a_base_has_its_exact_height():
    square = np.array([[0, 0], [2, 0], [2, 2], [0, 2]])
    crag = {"kind": "crag", "path": (square + 6).tolist()}
    plateau = {"kind": "plateau", "path": (square + 10).tolist(), "base": 31, "height": 20}
    world = pg.generate(pg.Recipe(features=[crag, plateau]))
    assert not world.movement.passable[97:127, 97:127].any()
    assert world.elevation([448, 448]) > pg.generate().elevation([448, 448]) + 20
    assert world.elevation([704, 704]) == pytest.approx(51, abs=0.01)


@pytest.mark.parametrize(
    ("style", "seed", "symmetry", "teams", "arena"),
    [
        (
            "ladder",
            404,
            "rotational-6",
            0,
            {"levels": 3, "water": 0, "openness": 1, "choke_width": 20},
        ),
        ("islands", 435, "rotational-3", 3, {"levels": 1, "bases": 5, "rush_distance": 1}),
        ("hill", 922, "rotational-3", 3, {}),
    ],
    ids=["a plateau round the centre", "a channel that ends at a cliff", "a wall from the rim"],
)
def test_rare_shapes(style, seed, symmetry, teams, arena):
    players = {"count": 6, "teams": teams}
    recipe = changed(
        pg.preset(style), 32, seed=seed, layout__symmetry=symmetry, players=players, arena=arena
    )
    assert list(broken_promises(recipe)) == []
