"""The presets, as pictures to click."""

from functools import cache

from playground.app.state.connection import Connection
from playground.app.state.jobs import Job
from playground.core.images import encode_png
from playground.explore.galleries import Subject, thumbnail
from playground.recipe.presets.catalogue import PRESETS, preset

_THUMBNAIL_SIZE = 400


def show_presets(connection: Connection) -> None:
    """Fill in each picture as it is drawn."""

    def send_pictures() -> None:
        for name in PRESETS:
            connection.send("thumbnail", name=name, content=_thumbnail(name))

    Job(connection, "message").start(send_pictures)


@cache
def _thumbnail(name: str) -> bytes:
    subject: Subject = "dungeon" if "dungeon" in PRESETS[name] else "map"
    return encode_png(thumbnail(preset(name), subject, _THUMBNAIL_SIZE))
