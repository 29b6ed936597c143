"""An export's files, made side by side, and put in a folder, in a zip or in memory."""

import io
import threading
import zipfile
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from itertools import chain
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory

from playground.core.cancelling import checkpoint
from playground.exporters.bundle import Files
from playground.exporters.workers import workers

Progress = Callable[[float, int, str], object]
"""Told how many files are done, of how many, and the name of the one in hand."""
_Reports = SimpleQueue[float | BaseException | None]
"""Of one file: the shares that are done, and then its error, or None once it is whole."""

# Making a file takes memory in step with its samples, so large ones are made one at a time.
_SAMPLES_AT_ONCE = 2**25
_PIECE = 2**20


class Plan(Files):
    """All of an export's files. None has much more than `samples` to compress."""

    def __init__(self, files: Files, samples: int) -> None:
        super().__init__(files)
        self.samples = samples


def staged(
    files: Plan, folder: Path, progress: Progress | None = None
) -> Generator[tuple[str, Path], None, None]:
    """Write the files into an empty folder, and give each one's name and path when it is whole.

    Their order is fixed. Progress is reported in that order, and on the caller's thread.
    """
    names = sorted(files, key=_is_compressed)
    paths = {name: folder / str(number) for number, name in enumerate(names)}
    reports = {name: _Reports() for name in names}
    texts = deque(name for name in names if not _is_compressed(name))
    pictures = deque(filter(_is_compressed, names))
    choosing, turn_at_text = threading.Lock(), threading.Lock()

    def write_next() -> None:
        # Text holds the GIL and compressing does not, so only one thread prefers text.
        has_turn = turn_at_text.acquire(blocking=False)
        with choosing:
            name = ((texts or pictures) if has_turn else (pictures or texts)).popleft()
        _write(files, name, paths[name], reports[name])
        if has_turn:
            turn_at_text.release()

    with workers(max(_SAMPLES_AT_ONCE // files.samples, 1)) as start:
        for _ in names:
            start(write_next)
        for done, name in enumerate(names):
            for share in chain([0], iter(reports[name].get, None)):
                if isinstance(share, BaseException):
                    raise share
                checkpoint()
                if progress:
                    progress(done + share, len(files), name)
            yield name, paths[name]


def _write(files: Files, name: str, path: Path, reports: _Reports) -> None:
    try:
        checkpoint()
        with path.open("wb") as file, closing(_pieces(files, name)) as pieces:
            for piece in pieces:
                checkpoint()
                if isinstance(piece, bytes):
                    file.write(piece)
                else:
                    reports.put(piece)
    except BaseException as error:  # The caller's thread raises it.
        reports.put(error)
    else:
        reports.put(None)


def _is_compressed(name: str) -> bool:
    return name.endswith((".png", ".exr", ".tif", ".unitypackage"))


def _pieces(files: Files, name: str) -> Generator[bytes | float, None, None]:
    content = files[name]()
    yield from [content] if isinstance(content, bytes) else content


def zipped(files: Plan, progress: Progress | None = None) -> bytes:
    with (
        TemporaryDirectory() as folder,
        closing(staged(files, Path(folder), progress)) as made,
        zipfile.ZipFile(file := io.BytesIO(), "w", compresslevel=1) as archive,
    ):
        for name, path in made:
            archive.compression = (
                zipfile.ZIP_STORED if _is_compressed(name) else zipfile.ZIP_DEFLATED
            )
            with path.open("rb") as content, archive.open(name, "w") as member:
                while piece := content.read(_PIECE):
                    checkpoint()
                    member.write(piece)
            path.unlink()
    return file.getvalue()


def one_file(files: Plan, name: str, progress: Progress | None = None) -> bytes:
    with TemporaryDirectory() as folder:
        ((_, path),) = staged(Plan({name: files[name]}, files.samples), Path(folder), progress)
        return path.read_bytes()


class AlreadyThereError(FileExistsError, ValueError):
    """An export would replace a file."""
