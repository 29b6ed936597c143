"""All text for users goes through gettext, and can be found for a translator."""

import ast
import re
from gettext import NullTranslations
from html.parser import HTMLParser
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

import playground as pg
from playground.app.languages import CATALOGUES, LANGUAGES, best_language, translations
from playground.app.shell.descriptions import descriptions
from playground.app.shell.markup import markup
from playground.app.shell.sidebar import findable_items
from playground.app.state.frame import Frame
from playground.app.tools.brush import paint_options
from playground.app.views.figures import all_layers
from playground.app.views.heightmap import describe
from playground.app.views.scatter import legend_entries
from playground.core.text import use_language
from playground.recipe.model import parameters
from tests.app.rigs import Rig
from tests.app.test_layer_inputs import CAMERA, RECIPE, VIEW_STATES
from tests.catalogue import template

TEMPLATE = template()
WORDED = ("summary", "figures", "legend", "notes", "report", "differences")


class Bracketed(NullTranslations):
    """A language in which a message must be in the template."""

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular)

    def pgettext(self, context, message):
        assert TEMPLATE.get(message, context) or message in (
            "Unity",
            "Unreal",
            "Godot",
            "Tiled",
            "glTF",
        ), message
        return f"⟦{message}⟧"


@pytest.fixture(autouse=True)
def bracketed():
    with use_language(Bracketed()):
        yield


def loose_words(value):
    """Words outside brackets. Colours and units' symbols are no words."""
    if isinstance(value, dict | list | tuple):
        parts = value.values() if isinstance(value, dict) else value
        return [word for part in parts for word in loose_words(part)]
    text, count = value if isinstance(value, str) else "", 1
    while count:
        text, count = re.subn(r"⟦[^⟦⟧]*⟧|#\w+|\w+\.\w+", "", text)
    return re.findall("[A-Za-z]{3,}", text)


def test_the_page_and_its_controls():
    texts, parser = [], HTMLParser()
    parser.handle_data = texts.append
    parser.handle_starttag = lambda _, attributes: texts.extend(
        value for name, value in attributes if name in ("title", "aria-label", "alt", "placeholder")
    )
    parser.feed(re.sub("<kbd>.*?</kbd>", "", markup("en")))
    texts += [[each[name] for name in ("title", "unit", "tip", "folds")] for each in descriptions()]
    assert len(texts) > 500
    assert loose_words(texts) == []


@pytest.mark.parametrize("name", VIEW_STATES)
def test_what_the_views_say(name):
    frame = Frame(RECIPE, VIEW_STATES[name], CAMERA, draft=False)
    texts = [layer.draw() for layer in all_layers(frame) if layer.name.endswith(WORDED)]
    assert loose_words([texts, describe(frame.world, 9, 9)]) == []


def test_built_in_names_have_labels_in_the_brush_and_the_scatters_legend():
    recipe = pg.Recipe()
    labels = [label for _, label, *_ in (*paint_options(recipe), *legend_entries(recipe))]
    assert "⟦⟦rock⟧: paint in⟧" in labels
    assert loose_words(labels) == []


def test_a_refusal_is_in_the_language_of_its_page_and_names_controls():
    rig = Rig(pg.Recipe(layout={"symmetry": "mirror"}))
    rig.send("set", name="players.count", value=3, final=True)
    text = rig.wait_for(lambda message: message["kind"] == "show")["layers"]["message"]["text"]
    assert "⟦Tiles⟧ › ⟦Symmetry⟧" in text
    assert "layout.symmetry" not in text
    assert loose_words(text) == []


def test_no_refusal_that_the_app_could_show_is_plain_english():
    root, plain = Path(pg.__file__).parent, []
    # A recipe's error says what a packed field allows, in place of what its unpacking raised.
    unshown = ["explore/reading.py"]
    unshown += [f"recipe/sections/{name}.py" for name in ("masks", "heightmaps", "embedded")]
    for path in {*root.rglob("*.py")} - {*root.glob("cli/*"), *(root / each for each in unshown)}:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in (
                "ValueError",
                "RecipeError",
            ):
                parts = getattr(node.args[0], "values", node.args)
                plain += [
                    each.value
                    for each in parts
                    if isinstance(each, ast.Constant) and re.search(r"\w \w", each.value)
                ]
    assert plain == []


def holes(text):
    """What the program fills in, or looks for."""
    return set(re.findall(r"\{[^}]*\}|`\w+`|\b[a-z]+(?:\.[a-z_]+)+", text, re.ASCII))


@pytest.mark.parametrize("tag", LANGUAGES[1:])
def test_a_language_has_every_message_with_its_placeholders_and_no_other(tag):
    with (CATALOGUES / f"{tag}.po").open("rb") as file:
        messages = {(each.id, each.context): each for each in read_po(file) if each.id}
    assert messages.keys() == {(each.id, each.context) for each in TEMPLATE if each.id}
    for message in messages.values():
        english = message.id[-1] if message.pluralizable else message.id
        forms = message.string if message.pluralizable else [message.string]
        assert all(forms), f"{english} is not translated"
        assert holes(forms[-1]) == holes(english)


@pytest.mark.parametrize(
    ("wanted", "tag"),
    [
        (["ja-JP"], "ja"),
        (["de", "zh-SG", "ja"], "zh-Hans"),
        (["en-GB", "ja"], "en"),
        (["", "../x"], "en"),
    ],
)
def test_the_first_language_that_we_have_is_taken(wanted, tag):
    assert best_language(wanted) == tag


def test_in_any_language_the_english_word_paint_finds_strokes():
    dab = {"radius": 1, "path": [[3, 3]]}
    recipe = pg.Recipe().with_changes(
        {
            "forest.strokes": [{"paint": "forest", **dab}],
            "props.1.strokes": [{"paint": "in", **dab}],
        }
    )
    with use_language(translations("ja")):
        for path, found in (("forest.strokes", [True]), ("props", [False, True, False])):
            items = findable_items(parameters()[path], recipe, recipe)
            assert ["paint" in words for words, _ in items] == found
