"""The files that the browser hands to the app: recipes, pictures, heightmaps, rooms and art."""

import io
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NotRequired, TypedDict

from playground.app.panels.import_dialog import Form, ImportDialog
from playground.app.panels.room_files import RoomFiles
from playground.app.panels.uploaded import as_file, opening
from playground.app.state.connection import Connection
from playground.app.state.jobs import Job
from playground.app.state.store import Store
from playground.core.cancelling import checkpoint
from playground.core.text import listing, tr
from playground.importers.elevation.raw import RAW_ENDINGS
from playground.importers.masks import embed_mask
from playground.importers.models.checking import MAX_BYTES as MAX_MODEL_BYTES
from playground.importers.models.embedding import check_variants, read_model
from playground.importers.stamps import embed_heights
from playground.importers.textures import embed_texture
from playground.importers.tiled.files import MAX_BYTES_TOGETHER
from playground.importers.tiled.reading import Room
from playground.recipe.errors import RecipeError
from playground.recipe.io.files import kind_of, lone_model, true_ending, unknown_kind
from playground.recipe.model import Recipe
from playground.recipe.sections.embedded import pack_model

LARGEST_FILES = {
    "any": 272 * 2**20,
    "picture": 64 * 2**20,
    "heights": 272 * 2**20,
    "model": MAX_MODEL_BYTES,
    "texture": 64 * 2**20,
    "template": MAX_BYTES_TOGETHER,
}
"""Limits by purpose. "any" is for the Open button, which detects a file's kind."""

_EMBEDDERS: dict[str, Callable[[Path], str]] = {
    "picture": embed_mask,
    "texture": embed_texture,
    "heights": partial(embed_heights, fill_no_data=True),
}
_MAX_LISTED = 5

Step = Callable[[], object]


class Listed(TypedDict):
    name: str
    size: int


class Control(TypedDict):
    """The one that asked for a file."""

    name: str
    item: NotRequired[int]


def _as_model(files: list[Listed], stream: io.BytesIO) -> str:
    check_variants(len(files))
    variants = []
    for file in files:
        checkpoint()
        with opening(file["name"]):
            variants.append(read_model(stream.read(file["size"])))
    return pack_model(variants)


class Uploads:
    """A file comes in pieces, since a notebook's socket refuses a large message.

    It is read on a thread. The browser then asks for the result to be applied, so that this takes
    its turn among the user's other edits and overwrites none.
    """

    def __init__(self, store: Store, connection: Connection) -> None:
        self._store, self._connection = store, connection
        self._pieces: defaultdict[int | None, bytearray] = defaultdict(bytearray)
        self._dialog: ImportDialog | None = None
        self._jobs = {purpose: Job(connection, "message") for purpose in (*LARGEST_FILES, "land")}
        self._previewing = Job(connection, "import")
        self._results: dict[int, Step] = {}
        self._rooms = RoomFiles()

    def add_piece(self, upload: int, content: bytes) -> None:
        if len(self._pieces[upload]) <= max(LARGEST_FILES.values()):
            self._pieces[upload] += content

    def take(self, upload: int | None) -> bytes:
        return bytes(self._pieces.pop(upload, b""))

    def open(
        self, upload: int, purpose: str, files: list[Listed], control: Control | None = None
    ) -> None:
        """The pieces hold these files, one after another."""
        self._start(
            upload, purpose, partial(self._read, purpose, files, self.take(upload), control)
        )

    def apply(self, upload: int) -> None:
        if step := self._results.pop(upload, None):
            step()

    def _start(self, upload: int, purpose: str, prepare: Callable[[], Step]) -> None:
        def work() -> None:
            try:
                step = prepare()
                checkpoint()
                self._results[upload] = step
            finally:
                self._connection.send("prepared", upload=upload, purpose=purpose)

        self._jobs[purpose].start(work)

    def _read(
        self, purpose: str, files: list[Listed], content: bytes, control: Control | None
    ) -> Step:
        first = files[0]["name"]
        with opening(first):
            if sum(each["size"] for each in files) > (limit := LARGEST_FILES[purpose]):
                raise ValueError(
                    tr(
                        "It is larger than the limit for such a file, {limit} MB.",
                        limit=limit >> 20,
                    )
                    if len(files) == 1
                    else tr("Together the files are over the limit, {limit} MB.", limit=limit >> 20)
                )
            if purpose in _EMBEDDERS and control:
                with as_file(first, content) as path:
                    return partial(self._embed, control, _EMBEDDERS[purpose](path))
        stream = io.BytesIO(content)
        if purpose == "model" and control:
            return partial(self._embed, control, _as_model(files, stream))
        contents = {each["name"]: stream.read(each["size"]) for each in files}
        kinds = {name: kind_of(name, each) for name, each in contents.items()}
        if purpose == "template" or {"template", "tileset"} & set(kinds.values()):
            return partial(
                self._add_rooms, *self._rooms.read(contents, kinds), purpose == "template"
            )
        with opening(first):
            if kinds[first] == "model":
                raise lone_model()
            if len(files) > 1:
                raise ValueError(
                    tr("Open one file at a time, unless they are Tiled maps and their tilesets.")
                )
            if kinds[first] is None:
                raise unknown_kind()
            if kinds[first] == "heightmap":
                return partial(self._offer_heightmap, first, content)
            return partial(self._store.load, Recipe.from_json(content))

    def _embed(self, control: Control, text: str) -> None:
        if path := self._store.keys.path_for(control["name"], control.get("item")):
            try:
                self._store.edit({path: text})
            except RecipeError as error:
                raise RecipeError(tr("Nothing was changed. {error}", error=error)) from None

    def _add_rooms(self, rooms: list[Room], unread: list[str], is_in_view: bool) -> None:
        templates, messages = list(self._store.recipe.dungeon.templates), []
        for template, notes in rooms:
            templates.append(template.distinct_from(templates))
            if notes or not is_in_view:
                name = templates[-1].name
                messages += [tr("{name} is now one of the dungeon’s templates.", name=name), *notes]
        if unread:
            messages.append(
                tr(
                    "Only Tiled’s files were read, and not {names}. Open a heightmap or a recipe "
                    "by itself.",
                    names=listing(unread, _MAX_LISTED),
                )
            )
        self._store.edit({"dungeon.templates": templates})
        if messages:
            self._connection.say(" ".join(messages), problem=False)

    def _offer_heightmap(self, name: str, content: bytes) -> None:
        self._dialog = ImportDialog(self._connection, name, content)
        self._connection.send(
            "importing", name=name, is_raw=true_ending(name, content) in RAW_ENDINGS
        )

    def preview(self, form: Form) -> None:
        if self._dialog:
            self._previewing.start(partial(self._dialog.preview, form, self._store.recipe))

    def use_heightmap(self, upload: int, form: Form) -> None:
        dialog, before, opened = self._dialog, self._store.recipe, self._store.maps_opened

        def merge(after: Recipe) -> None:
            if self._store.maps_opened != opened:
                raise ValueError(
                    tr("The heightmap was not imported, since another map was opened.")
                )
            self._store.merge(before, after)

        def prepare() -> Step:
            assert dialog is not None
            return partial(merge, dialog.imported(form, before))

        self._start(upload, "land", prepare)
        self.drop_heightmap()

    def drop_heightmap(self) -> None:
        self._previewing.cancel()
        self._dialog = None
