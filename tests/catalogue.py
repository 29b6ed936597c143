"""`python -m tests.catalogue [TAG]` brings every catalogue up to date, or starts one."""

import io
import re
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

import playground as pg
from playground.app.languages import CATALOGUES, LANGUAGES
from playground.app.state.view_state import ViewState
from playground.landforms.kinds import KINDS
from playground.recipe.labels import built_in_names
from playground.recipe.model import parameters
from playground.recipe.parameters import walk
from playground.recipe.presets.catalogue import PRESETS
from playground.recipe.rules.fields import FIELDS
from playground.recipe.sections.landforms import members_of

SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
HEADER = r"""msgid ""
msgstr ""
"Language: {locale}\n"
"Plural-Forms: {plurals}\n"
"Content-Type: text/plain; charset=utf-8\n"
"""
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
    members += [item for member in members for item in member.item_members]
    for kind in (each for each in KINDS.values() if each.is_built_in):
        members += members_of(kind, parameters()["landforms"]).values()
    for each in members:
        texts += each.field.title, each.field.description, each.hints.unit, each.hints.allowed
        for choice in each.choices:
            catalogue.add(str(choice), context=each.path)
    for path, names in built_in_names().items():
        for name in names:
            catalogue.add(name, context=path)
    for metric in pg.METRICS.values():
        texts += metric.label, metric.unit, metric.description
    for text in filter(None, texts):
        catalogue.add(text)
    return catalogue


def update(tag):
    """Keeps its translations, adds a blank for each new message, and drops those out of use."""
    path, locale = Path(str(CATALOGUES), f"{tag}.po"), tag.replace("-", "_")
    known = read_po(io.BytesIO(path.read_bytes() if path.exists() else b""))
    catalogue = Catalog(locale=locale)
    for message in template():
        if message.id:
            found = known.get(message.id, message.context)
            added = catalogue.add(message.id, found and found.string, context=message.context)
            added.flags.clear()
    write_po(body := io.BytesIO(), catalogue, width=0, omit_header=True, sort_output=True)
    credit = "".join(re.findall(r"\A(?:#.*\n)+", path.read_text("utf-8"))) if path.exists() else ""
    header = HEADER.format(locale=locale, plurals=catalogue.plural_forms)
    path.write_text(f"{credit}{header}\n{body.getvalue().decode().rstrip()}\n", "utf-8")


if __name__ == "__main__":
    for tag in sys.argv[1:] or LANGUAGES[1:]:
        update(tag)
