"""The page's HTML, from its templates and the tables of what can be chosen."""

from playground.app.languages import COOKIE, LANGUAGES
from playground.app.shell import sidebar
from playground.app.state import choices, labels
from playground.app.state.store import REROLLS
from playground.core.text import tr
from playground.explore.catalogue import METRICS
from playground.explore.definitions import DEFINITIONS
from playground.exporters.exporting import MAX_CHUNKS, TARGETS
from playground.exporters.native.bundles import LAND_TARGETS
from playground.recipe.model import parameters
from playground.recipe.presets.catalogue import JOBS
from playground.recipe.rules.fields import FIELDS
from playground.render.styles import STYLES
from playground.web import TEMPLATES
from playground.world import MAX_PIXELS


def markup(tag: str) -> str:
    """The HTML in the current language. `tag` is that language's tag."""
    return TEMPLATES.get_template("app.html").render(
        tr=tr,
        language=tag,
        languages=LANGUAGES,
        cookie=COOKIE,
        choices=choices,
        sidebar=sidebar,
        options=labels.OPTIONS,
        jobs=JOBS,
        styles=STYLES,
        fields=FIELDS,
        rerolls=REROLLS,
        targets=TARGETS,
        land_targets=LAND_TARGETS,
        metrics={name: METRICS[name] for name in DEFINITIONS},
        tile_sizes=parameters()["terrain.tile_size"].choices,
        most_chunks=MAX_CHUNKS,
        most_pixels=MAX_PIXELS,
    )
