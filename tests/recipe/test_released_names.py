"""The names that the released manuals' programs use are still there. Add to them; remove none."""

import inspect
import json
from pathlib import Path

import pytest

import playground as pg
from playground.recipe.presets.catalogue import PRESETS

RELEASED = json.loads((Path(__file__).parent.parent / "recipes" / "names.json").read_text())
NAMES = {
    "pg": pg.__all__,
    "World": dir(pg.generate()),
    "Recipe": dir(pg.Recipe()),
    "presets": PRESETS,
    "metrics": pg.METRICS,
}


@pytest.mark.parametrize("holder", NAMES)
def test_no_name_is_gone(holder):
    assert [name for name in RELEASED[holder].split() if name not in NAMES[holder]] == []


def test_functions_take_their_arguments_in_the_same_places():
    for name, text in RELEASED["arguments"].items():
        arguments = inspect.signature(getattr(pg, name)).parameters
        for place, argument in enumerate(text.split()):
            assert argument in arguments, (name, argument)
            if arguments[argument].kind is inspect.Parameter.POSITIONAL_OR_KEYWORD:
                assert list(arguments).index(argument) == place, (name, argument)
