"""The page's HTML, from its templates and the tables of what can be chosen."""

from functools import cache
from gettext import NullTranslations

from jinja2 import Environment, PackageLoader, StrictUndefined

from playground.app.state import choices, labels
from playground.app.state.store import REROLLS
from playground.core.text import language, tr
from playground.engines.exporting import MAX_CHUNKS, TARGETS
from playground.explore.catalogue import METRICS
from playground.recipe.fields import FIELDS
from playground.recipe.model import parameters
from playground.render.styles import STYLES

_TEMPLATES = Environment(
    loader=PackageLoader("playground.app.web"), autoescape=True, undefined=StrictUndefined
)


def markup() -> str:
    return _markup(language.get())


@cache
def _markup(_language: NullTranslations) -> str:
    return _TEMPLATES.get_template("app.html").render(
        tr=tr,
        choices=choices,
        options=labels.OPTIONS,
        styles=STYLES,
        fields=FIELDS,
        rerolls=REROLLS,
        targets=TARGETS,
        metrics=METRICS,
        tile_sizes=parameters()["terrain.tile_size"].choices,
        most_chunks=MAX_CHUNKS,
    )
