"""An export's files, made side by side, and put in a folder, in a zip or in memory."""

import io
import zipfile
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory

from playground.core.cancelling import checkpoint
from playground.exporters.bundle import Files
from playground.exporters.workers import workers

Progress = Callable[[float, int, str], object]
"""Told how many files are done, of how many, and the name of the one in hand."""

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

    def write(name: str, path: Path, shares: SimpleQueue[float | None]) -> None:
        try:
            with path.open("wb") as file, closing(_pieces(files, name)) as pieces:
                for piece in pieces:
                    checkpoint()
                    if isinstance(piece, bytes):
                        file.write(piece)
                    else:
                        shares.put(piece)
        finally:
            shares.put(None)

    with workers(max(_SAMPLES_AT_ONCE // files.samples, 1)) as start:
        jobs = []
        # Text holds the GIL, so it would leave cores idle if it came last.
        for number, name in enumerate(sorted(files, key=_is_compressed)):
            path, shares = folder / str(number), SimpleQueue[float | None]()
            shares.put(0)
            jobs.append((name, path, shares, start(partial(write, name, path, shares))))
        for done, (name, path, shares, job) in enumerate(jobs):
            while (share := shares.get()) is not None:
                checkpoint()
                if progress:
                    progress(done + share, len(files), name)
            job.result()
            yield name, path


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
