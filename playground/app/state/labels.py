"""The library's messages name fields and options. The app's name the controls for them."""

import re

from playground.core.text import marked, tr
from playground.recipe.labels import item_label
from playground.recipe.model import Recipe, parameter_at, parameters

OPTIONS = {
    "width": marked("Samples in a row"),
    "depth": marked("Bit depth"),
    "fill_no_data": marked("Give large voids the lowest height"),
    "encoding": marked("Colours mean"),
    "metres_wide": marked("Width, in metres"),
    "lowest": marked("Lowest ground, in metres"),
    "highest": marked("Highest ground, in metres"),
    "shore": marked("Shore, in metres"),
    "smooth_terraces": marked("Smooth the terraces"),
    "tile_size": marked("Detail, in samples a tile"),
}
"""Those of the import and export dialogs, which messages put between backquotes."""

_NAME = re.compile(r"`(\w+)`|\b[a-z]+(?:\.[a-z_]+)+", re.ASCII)


class UnreadFileError(ValueError):
    """It names fields as they stand in the user's file."""


def with_labels(text: str) -> str:
    """
    >>> with_labels("layout.symmetry needs `tile_size`.")
    '“Tiles › Symmetry” needs “Detail, in samples a tile”.'
    """

    def label(match: re.Match[str]) -> str:
        if match[1] in OPTIONS:
            return tr("“{label}”", label=tr(OPTIONS[match[1]]))
        if each := parameters().get(match[0]):
            return tr("“{label}”", label=each.title if each.hints.common else each.full_title)
        return match[0]

    return _NAME.sub(label, text)


def title_of(path: str, recipe: Recipe) -> str:
    """As the sidebar has it. A landform's setting is under that landform's name."""
    member = parameter_at(path, recipe)
    assert member is not None
    if path in parameters():
        return member.full_title
    whole, _, _ = path.rpartition(".")
    return f"{item_label(member.groups[-1].path, recipe.value(f'{whole}.name'))} › {member.title}"


def seed_note(typed: object, seed: int) -> str:
    return tr("“{typed}” is seed {seed}.", typed=str(typed).strip()[:60], seed=seed)


def in_words(error: ValueError) -> str:
    return str(error) if isinstance(error, UnreadFileError) else with_labels(str(error))
