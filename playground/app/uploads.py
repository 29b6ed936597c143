"""The files that the browser hands to the app: recipes, forest pictures and heightmaps."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from playground.app.board import LARGEST_FILES, Board
from playground.app.jobs import Job
from playground.app.store import Store
from playground.core.arrays import Field
from playground.core.cancelling import checkpoint
from playground.core.resampling import stretched
from playground.engines.importing import import_heightmap
from playground.engines.reading import RAW_ENDINGS, read_heightmap
from playground.images import encode_png
from playground.masks import embed_mask
from playground.recipe.model import Recipe
from playground.render.relief import light, unpacked
from playground.render.sun import AFTERNOON, Sun
from playground.render.viewport import Viewport
from playground.render.views import GREYS

_ENDINGS = (*RAW_ENDINGS, ".npy", ".png", ".tif", ".tiff", ".exr", ".jpg", ".jpeg")
_PREVIEW_SIZE = 360


Step = Callable[[], object]


class Uploads:
    """A file comes in pieces, since a notebook's socket refuses a large message.

    It is read on a thread. The browser then asks for the result to be applied, so that this takes
    its turn among the user's other edits and overwrites none.
    """

    def __init__(self, store: Store, board: Board) -> None:
        self._store, self._board = store, board
        self._pieces: defaultdict[int | None, bytearray] = defaultdict(bytearray)
        self._heightmap = "", b""
        self._previewed: Field | None = None
        self._jobs = {purpose: Job(board, "message") for purpose in LARGEST_FILES}
        self._previewing = Job(board, "import")
        self._results: dict[int, Step] = {}

    def add_piece(self, upload: int, content: bytes) -> None:
        if len(self._pieces[upload]) <= max(LARGEST_FILES.values()):
            self._pieces[upload] += content

    def take(self, upload: int | None) -> bytes:
        return bytes(self._pieces.pop(upload, b""))

    def open(self, upload: int, purpose: str, name: str, size: int) -> None:
        self._start(upload, purpose, partial(self._read, purpose, name, size, self.take(upload)))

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
                self._board.send("prepared", upload=upload, purpose=purpose)

        self._jobs[purpose].start(work)

    def _read(self, purpose: str, name: str, size: int, content: bytes) -> Step:
        try:
            if size > (limit := LARGEST_FILES[purpose]):
                raise ValueError(f"It is larger than the limit for a {purpose}, {limit >> 20} MB.")
            if purpose == "heightmap":
                return partial(self._offer_heightmap, name, content)
            if purpose == "recipe":
                return partial(self._store.load, Recipe.from_json(content))
            with _as_file(name, content) as path:
                return partial(self._store.edit, {"forest.mask": embed_mask(path)})
        except ValueError as error:
            raise ValueError(f"{name} was not opened. {error}") from None

    def _offer_heightmap(self, name: str, content: bytes) -> None:
        self._heightmap, self._previewed = (name, content), None
        self._board.send("importing", name=name, is_raw=_ending(name) in RAW_ENDINGS)

    def preview(self, **options: Any) -> None:
        name, content = self._heightmap

        def work() -> None:
            self._previewed = None
            self._board.show({"import": {"text": "Reading", "done": 0}})
            with _as_file(name, content) as path:
                heights = read_heightmap(path, **options)
            checkpoint()
            self._previewed, (rows, columns) = heights, heights.shape
            text = (
                f"{columns:,} × {rows:,} samples, from {heights.min():.4g} to {heights.max():.4g}."
            )
            self._board.show(
                {"import": {"text": text, "ready": True}, "import-preview": _shaded(heights)}
            )

        self._previewing.start(work)

    def use_heightmap(self, upload: int) -> None:
        heights, before = self._previewed, self._store.recipe

        def prepare() -> Step:
            if heights is None:
                raise ValueError("The heightmap was not imported, since it had not yet been read.")
            return partial(self._store.merge, before, import_heightmap(heights, before))

        self._start(upload, "heightmap", prepare)
        self.drop_heightmap()

    def drop_heightmap(self) -> None:
        self._previewing.cancel()
        self._heightmap, self._previewed = ("", b""), None


def _ending(name: str) -> str:
    ending = PurePosixPath(name).suffix.lower()
    return ending if ending in _ENDINGS else ""


@contextmanager
def _as_file(name: str, content: bytes) -> Iterator[Path]:
    """The readers take only files. The user's own name for it never becomes a path."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / f"upload{_ending(name)}").write_bytes(content)
        try:
            yield path
        except ValueError as error:
            raise ValueError(str(error).replace(path.name, name)) from None


def _shaded(heights: Field) -> bytes:
    rows, columns = heights.shape
    view = Viewport.whole((columns, rows), _PREVIEW_SIZE)
    small = stretched(heights, (max(view.rows, 2), max(view.columns, 2)))
    small = (small - small.min()) / np.float32(np.ptp(small) or 1)
    pixels = GREYS.colour(small, -0.5, 1.1)
    light(pixels, small, 40, Sun.at(AFTERNOON))
    return encode_png(unpacked(pixels))
