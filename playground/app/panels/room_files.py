"""Tiled maps from the browser, with their tilesets and object templates."""

from pathlib import PurePath

from playground.app.panels.uploaded import opening
from playground.app.state.labels import UnreadFileError
from playground.core.cancelling import checkpoint
from playground.core.text import tr
from playground.importers.tiled.files import MissingFilesError, in_uploads
from playground.importers.tiled.reading import Room, room_from
from playground.recipe.io.files import FileKind, lone_tileset

Files = dict[str, bytes]


class RoomFiles:
    """A browser picks files from one folder at a time, so a map waits for its missing tilesets."""

    def __init__(self) -> None:
        self._waiting: tuple[Files, Files] = {}, {}

    def read(self, files: Files, kinds: dict[str, FileKind | None]) -> tuple[list[Room], list[str]]:
        """Read every room or raise. Also returns the names of the files that are not Tiled's."""
        maps, tilesets = (
            {name: files[name] for name in files if kinds[name] == kind}
            for kind in ("template", "tileset")
        )
        if not tilesets:
            maps = maps or files
        elif not maps:
            maps, tilesets = self._waiting[0], self._waiting[1] | tilesets
        if not maps:
            with opening(next(iter(tilesets))):
                raise lone_tileset()
        self._waiting = maps, tilesets
        try:
            rooms = [_room(name, content, tilesets) for name, content in maps.items()]
        except UnreadFileError as error:
            if len(maps) == 1:
                raise
            raise UnreadFileError(
                tr("{error} None of the {count} maps was opened.", error=error, count=len(maps))
            ) from None
        self._waiting = {}, {}
        return rooms, [name for name in files if name not in maps and name not in tilesets]


def _room(name: str, content: bytes, tilesets: Files) -> Room:
    checkpoint()
    with opening(name):
        try:
            return room_from(PurePath(name).stem, content, in_uploads(tilesets))
        except MissingFilesError as error:
            raise ValueError(
                tr("{error} Open them next, or together with the map.", error=error)
            ) from None
