"""What fuzzing found in the parsers of rules and templates."""

import pytest

import playground as pg
from playground.recipe.rules.fields import field_rule

SMALL = pg.Recipe(layout={"columns": 3, "rows": 3}, terrain={"tile_size": 16})
HALF = "\ud800"


@pytest.mark.parametrize(
    ("path", "item"),
    [
        ("props", {"where": [f"biome == taiga{HALF}"]}),
        ("biomes", {"where": [f"slope{HALF} > 3"]}),
        ("dungeon.templates", {"grid": "...\n.a.\n...", "marks": f"a = altar{HALF}"}),
        ("dungeon.templates", {"grid": f"...\n.{HALF}.\n..."}),
    ],
)
def test_half_a_character_is_refused_in_words(path, item):
    with pytest.raises(pg.RecipeError) as refusal:
        SMALL.with_changes({path: [{"name": "odd", **item}]})
    assert str(refusal.value).encode().isascii()


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize(("sign", "has_any"), [("<", True), (">", False), ("==", False)])
def test_a_bound_beyond_a_floats_range(sign, has_any):
    props = [{"name": "rock", "spacing": 9, "where": [f"rain {sign} 11e+99"]}]
    assert bool(len(pg.generate(SMALL.with_changes({"props": props})).props["rock"])) == has_any


def test_full_width_signs_and_digits_are_read_as_meant():
    wide = "".join(chr(ord(each) + 0xFEE0) for each in ">=2.5%")
    assert field_rule(f"forest {wide}").bounds == ((">=", 0.025),)
