"""A seed may be a word or any whole number, and is the same one everywhere."""

import json

import numpy as np
import pytest

import playground as pg
from playground.cli.commands import commands
from playground.cli.seeds import read_seeds
from playground.core.checks import as_seed
from playground.explore.cases import read_values
from playground.recipe.io.reading import read_value

DRAGON, MINUS_FIVE = 0xBCA98FC3, 659924136
METRIC = "dungeon.boss_distance"


def wide(text):
    return "".join(chr(ord(each) + 0xFEE0) for each in text)


@pytest.mark.parametrize(
    ("seed", "spellings"),
    [
        (7, [7, 7.0, np.uint8(7), "7", " 7 ", wide("7"), "+7", "007", "7.0", "0.7e1"]),
        (2**32 - 1, [2**32 - 1, "4294967295", "4_294_967_295"]),
        (MINUS_FIVE, [-5, -5.0, np.int64(-5), "-5", "−5", wide("-5"), "ー5"]),
        (3499629155, [2**64, float(2**64), str(2**64)]),
        (DRAGON, ["blue dragon", " Blue  Dragon\n", f"{wide('blue')}\u3000dragon"]),
        (896684482, ["青い竜"]),
    ],
)
def test_each_spelling_gives_one_pinned_seed(seed, spellings):
    for each in spellings:
        assert as_seed(each) == seed
        assert pg.Recipe(seed=each) == pg.Recipe().with_changes({"seed": each})
        assert pg.Recipe(seed=each).seed == seed


def test_long_numbers_differ_in_all_their_digits():
    assert len({as_seed(7 + (high << 32)) for high in (0, 1, 2, 1 << 20_000)}) == 4


@pytest.mark.parametrize("bad", ["", " ", 1.5, "1.5", True, None, np.nan, np.inf, "a" * 1001])
def test_what_is_no_seed_is_refused(bad):
    with pytest.raises(pg.RecipeError, match=r"^seed is .*a whole number, or words"):
        pg.Recipe(seed=bad)


@pytest.mark.parametrize(
    "make",
    [
        lambda seed: pg.Recipe.from_json(json.dumps({"seed": seed})).to_json(),
        lambda seed: pg.diamond_square(9, seed=seed),
        lambda seed: pg.poisson_disk(9, 9, 1, seed=seed),
        lambda seed: pg.generate_dungeon(8, seed=seed).picture(64),
        lambda seed: pg.dungeon_figures(30, [1, seed]),
        lambda seed: pg.sweep(pg.Recipe(), [1, seed], metrics=METRIC).to_dict(),
        lambda seed: pg.search(pg.Recipe(), f"{METRIC} > 0", 2, first_seed=seed).to_dict(),
    ],
)
def test_every_way_in_gives_the_same_seed(make):
    np.testing.assert_equal(make("blue dragon"), make(DRAGON))
    np.testing.assert_equal(make(-5), make(MINUS_FIVE))


def test_a_range_may_run_below_zero():
    seeds = pg.sweep(pg.Recipe(), range(-5, 2), metrics=METRIC).seed.tolist()
    assert seeds == [MINUS_FIVE, *map(as_seed, range(-4, 0)), 0, 1]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["measure", "--seed", "blue dragon"], f"'blue dragon' is seed {DRAGON}."),
        (["measure", "--seed", "-5"], f"'-5' is seed {MINUS_FIVE}."),
        (["measure", "--seed", "7"], ""),
        (["sweep", "--seeds", "3,blue dragon"], f"'blue dragon' is seed {DRAGON}."),
    ],
)
def test_the_commands_say_which_seed(flags, said, capsys):
    commands([*flags, "--metric", METRIC], result_action="return_value")
    assert capsys.readouterr().err.partition("\n")[0] == said


def test_a_mistyped_range_of_seeds_is_no_word():
    assert read_seeds("3 7, -5") == [3, 7, MINUS_FIVE]
    with pytest.raises(ValueError, match="must be like"):
        read_seeds("1-10")


@pytest.mark.parametrize("between", ["\n", "\r\n", "\t", "; "])
def test_a_list_of_seeds_may_be_pasted_from_a_file_or_a_spreadsheet(between):
    assert read_seeds(f"3{between}17{between}") == read_seeds("[3, 17]") == [3, 17]
    assert read_seeds(f"blue dragon{between}3") == [pg.Recipe(seed="blue dragon").seed, 3]


@pytest.mark.parametrize(
    ("text", "seeds"),
    [
        ("7\n", [7]),
        ("\ufeff3\r\n17\r\n", [3, 17]),
        ("Seed\n3\n17\n", [3, 17]),
        ("seed;terrain.slope\n3;0,5\n3;0,7\n4294967295;0,2\n;\n", [3, 4294967295]),
    ],
)
def test_a_file_holds_a_list_of_seeds_or_a_column_of_them(text, seeds, tmp_path):
    (path := tmp_path / "kept").write_bytes(text.encode())
    assert read_seeds(str(path)) == seeds


def test_a_missing_file_is_not_taken_for_a_seed(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"kept\.csv"):
        read_seeds(str(tmp_path / "kept.csv"))


def test_full_width_values_are_read_as_meant():
    assert read_value(wide("0") + "." + wide("6")) == read_value(wide("0") + "。6") == 0.6
    assert read_values(wide("-1,true") + "、森") == [-1, True, "森"]
    assert read_value(wide("wood")) == wide("wood")
