"""Rooms of the user's own. NumPy judges their turning."""

from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy import ndimage

import playground as pg
from playground.generators.dungeon.site import Tile
from playground.recipe.links import from_link, to_fragment
from tests.dungeons import STYLES
from tests.generators.test_dungeon_plans import DOORS, links_in

HOOK = ["##+####", "#A..*.#", "#.#...+", "#.#.@##", "#######"]
ELL = [
    "#####      ",
    "#...#      ",
    "#...+      ",
    "#...#      ",
    "=...##==###",
    "=.........#",
    "=.........#",
    "#.........#",
    "######+####",
]


def floors(count, *templates, **rules):
    rules = {"template_share": 100, "loops": 0, "branching": 60, **rules}
    for seed in range(count):
        floor = pg.generate_dungeon(12, seed=seed, templates=templates, **rules)
        yield floor, floor.plan()


def as_dug(plan, room):
    """The room with its walls, as text."""
    rows, columns = np.nonzero((plan.owners == room) & (plan.tiles <= Tile.FLOOR))
    signs = np.array([*"##*.#+++."])[plan.tiles]
    signs[tuple(plan.marks.T[::-1])], signs[tuple(plan.centres.T[::-1])] = "A", "@"
    return signs[rows.min() - 1 : rows.max() + 2, columns.min() - 1 : columns.max() + 2]


@pytest.mark.parametrize("style", ["rooms", "caves"])
@pytest.mark.parametrize(("turns", "mirrors", "ways"), [(1, 1, 8), (1, 0, 4), (0, 1, 2), (0, 0, 1)])
def test_a_room_is_its_template_turned_as_allowed_with_doors_only_where_drawn(
    turns, mirrors, ways, style
):
    drawn = np.array([list(row) for row in HOOK])
    allowed = [np.rot90(drawn, turn) for turn in range(4 if turns else 1)]
    allowed += [each[:, ::-1] for each in allowed if mirrors]
    seen, hook = (
        set(),
        {"name": "hook", "grid": HOOK, "turns": bool(turns), "mirrors": bool(mirrors)},
    )
    for floor, plan in floors(25, hook, style=style):
        for room in plan.templates:
            dug = as_dug(plan, room)
            (way,) = (
                way
                for way, each in enumerate(allowed)
                if each.shape == dug.shape
                and ((each == dug) | ((each == "+") & (dug == "#"))).all()
            )
            assert (dug == "+").sum() == np.bitwise_count(floor.doors[room])
            seen.add(way)
    assert len(seen) == ways


@pytest.mark.parametrize("style", STYLES)
def test_doors_in_a_notch_and_wide_doors_are_as_drawn_or_else_wall(style):
    drawn = np.array([list(row) for row in ELL])
    turned = [np.rot90(each, turn) for each in (drawn, drawn[:, ::-1]) for turn in range(4)]
    seen, ell = set(), {"name": "ell", "grid": ELL}
    for floor, plan in floors(40, ell, style=style, locks=3, secrets=2, template_share=70):
        assert links_in(plan) == sorted(floor.links.tolist())
        for room in plan.templates:
            rows, columns = np.nonzero((plan.owners == room) & (plan.tiles <= Tile.FLOOR))
            box = np.s_[rows.min() - 1 : rows.max() + 2, columns.min() - 1 : columns.max() + 2]
            tiles = plan.tiles[box]
            is_floor = (plan.owners[box] == room) & (tiles == Tile.FLOOR)
            (way,) = (n for n, each in enumerate(turned) if np.array_equal(each == ".", is_floor))
            places, _ = ndimage.label(np.isin(turned[way], ("+", "=")))
            is_door = np.isin(tiles, DOORS)
            used = np.unique(places[is_door])
            assert len(used) == np.bitwise_count(floor.doors[room])
            assert (is_door == np.isin(places, used)).all()
            assert (tiles[(places > 0) & ~is_door] == Tile.WALL).all()
            for place in used:
                (kind,) = set(tiles[places == place].tolist())
                seen |= {("way", way), (kind, (places == place).sum())}
    assert seen == {*product(["way"], range(8)), *product(DOORS, (1, 2, 3))}


def test_of_two_doors_whose_corridors_would_cross_either_is_used_but_never_both():
    grid = ["..###", "..+##", "..###", "..#+#", ".....", "....."]
    ell = {"name": "ell", "grid": grid, "turns": False, "mirrors": False}
    used = {int(floor.doors[room]) for floor, plan in floors(30, ell) for room in plan.templates}
    assert used == {1, 2}


@pytest.mark.parametrize("style", STYLES)
def test_a_wide_door_has_as_wide_a_way_to_the_next_room(style):
    hall = {"name": "hall", "role": "start", "grid": ["#===#", *["=...="] * 3, "#===#"]}
    for floor, plan in floors(10, hall, style=style, great_halls=0):
        for room in np.flatnonzero(floor.distance == 1):
            is_way = np.isin(plan.owners, (0, room)) & (plan.tiles > Tile.FLOOR)
            east = floor.rooms[room, 0]
            x, y = plan.centres[0] + 8 * floor.rooms[room]
            across = is_way[y - 7 : y + 8, x] if east else is_way[y, x - 7 : x + 8]
            assert across.sum() >= 3


def test_roles_weights_sides_and_depths_choose_the_template():
    box = ["...", "...", "..."]
    templates = [
        {"name": "lair", "role": "boss", "grid": ["." * 20] * 14},
        {"name": "common", "weight": 3, "grid": box},
        {"name": "rare", "grid": box},
        {"name": "deep", "from_floor": 2, "grid": box},
        {"name": "stall", "role": "shop", "grid": box, "doors": ["north"], "turns": False},
    ]
    counts, stalls = Counter(), 0
    for floor, plan in floors(150, *templates, shops=1):
        counts.update(plan.templates.values())
        others = set(map(tuple, (floor.rooms - floor.rooms[floor.boss]).tolist()))
        has_space = any(
            others.isdisjoint({(x, 0), (0, y), (x, y)}) for x in (-1, 1) for y in (-1, 1)
        )
        lairs = [room for room, name in plan.templates.items() if name == "lair"]
        assert lairs == [floor.boss] * has_space
        is_north_only = floor.doors[floor.shops[0]] == 1
        assert (plan.templates[floor.shops[0]] == "stall") == is_north_only
        stalls += is_north_only
    assert (counts["stall"], counts["deep"]) == (stalls, 0)
    assert counts["common"] / counts["rare"] == pytest.approx(3, rel=0.2)
    assert not any(plan.templates for _, plan in floors(5, templates[1], template_share=0))


def test_marks_are_named_and_a_room_can_be_kept_empty():
    hall = {"name": "hall", "grid": ["." * 9] * 8 + ["A.......7"], "marks": {"A": "altar"}}
    ((floor, plan),) = floors(1, hall | {"populated": False}, enemies=100, loot=100)
    assert Counter(plan.mark_names) == {"altar": 12, "7": 12}
    assert len(plan.enemies) == len(plan.loot) == 0
    stored = floor.to_dict()
    assert [[each["column"], each["row"]] for each in stored["marks"]] == plan.marks.tolist()
    assert stored["templates"][3] == {"room": 3, "name": "hall"}
    ((_, plan),) = floors(1, hall, enemies=100, obstacles=100)
    assert len(plan.enemies) > 10
    assert not (plan.tiles == Tile.OBSTACLE).any()


def test_text_as_people_type_it_is_the_same_room_and_outlives_a_link():
    typed = "\ufeff\r\n" + "".join(f"    {row}  \r\n" for row in HOOK) + "\r\n  "
    clean, loose = (
        pg.Recipe(dungeon={"templates": [{"name": "hook", "grid": grid, "marks": marks}]})
        for grid, marks in ((HOOK, {"A": "high altar"}), (typed, "\n A=high  altar \r\n"))
    )
    assert clean == loose == from_link(to_fragment(clean)) == pg.Recipe.from_json(clean.to_json())


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"grid": ["#####", "#..#.", "#..##"]}, "Row 2, column 5: This tile is cut off"),
        ({"grid": ["@.*.", "..*."]}, "Row 1, column 4: This tile is cut off"),
        ({"grid": ["..#", "..#", "##."]}, "Row 3, column 3: This tile is cut off"),
        ({"grid": ["#+##", "#*.#", "#..#"]}, "Row 1, column 2: This door is blocked"),
        ({"grid": ["+###", "#..#"]}, "Row 1, column 1: This door is blocked"),
        ({"grid": ["...", ".+.", "..."]}, "Row 2, column 2: This door has no way out"),
        ({"grid": [".###", ".+##", "...."]}, "Row 2, column 2: This door has no way out"),
        ({"grid": [".....", ".#+#.", ".....", "#+###"]}, "Row 2, column 3: This door has no way"),
        ({"grid": ["#==#", "#.*#"]}, "Row 1, column 3: This door is blocked"),
        ({"grid": ["====", "...."]}, "Row 1, column 4: A door is at most 3 tiles wide"),
        ({"grid": ["..", ".\t"]}, r"Row 2, column 2: '\\t' is no tile"),
        ({"grid": ["@.@"]}, "Row 1, column 3: This is a second @"),
        ({"grid": ["#+#", "#.#"], "doors": ["east"]}, "no place for a door"),
        ({"grid": "###"}, "no floor"),
        ({"grid": ["." * 25]}, "25 × 1 tiles inside its walls, but the limit is 24"),
        ({"grid": ["."] * 10**5}, "up to 64 rows"),
        ({"grid": ".", "marks": ["altar"]}, "as in A = altar"),
        ({"grid": ".", "marks": ["A = x", "A = y"]}, "A has two names"),
        ({"grid": ".", "from_floor": 3, "to_floor": 2}, "No floor lies from 3 down to 2"),
        ({}, "grid is missing"),
    ],
)
def test_a_bad_template_is_refused_with_its_fault(values, reason):
    with pytest.raises(pg.RecipeError, match=rf"dungeon\.templates\.0.*{reason}"):
        pg.generate_dungeon(5, templates=[{"name": "bad", **values}])
