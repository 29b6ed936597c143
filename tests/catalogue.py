"""`python -m tests.catalogue` prints the gettext template of all text for users."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

import playground as pg
from playground.app.state.view_state import ViewState
from playground.recipe.fields import FIELDS
from playground.recipe.parameters import walk
from playground.recipe.presets import PRESETS

SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
KEYWORDS = {"tr": None, "trn": (1, 2), "marked": None}


def template():
    """Parameters, metrics and presets need no marks, since their tables can be read."""
    catalogue, root = Catalog(project="playground"), Path(pg.__file__).parent
    options = {"**.html": {"silent": "false"}}
    for file, line, message, *_ in extract_from_dir(root, SOURCES, options, KEYWORDS):
        catalogue.add(message, locations=[(file, line)])
    texts = [*PRESETS]
    members = [*walk(pg.Recipe()), *walk(ViewState())]
    texts += [field.unit for field in FIELDS.values()]
    for each in members + [item for member in members for item in member.item_members()]:
        texts += each.field.title, each.field.description, each.hints.unit, each.hints.allowed
        for choice in each.choices:
            catalogue.add(str(choice), context=each.path)
    for metric in pg.METRICS.values():
        texts += metric.label, metric.unit, metric.description
    for text in filter(None, texts):
        catalogue.add(text)
    return catalogue


if __name__ == "__main__":
    write_po(sys.stdout.buffer, template())
