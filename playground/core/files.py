"""Writing files without ever leaving half of one."""

import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from playground.core.text import tr

Content = bytes | Iterable[bytes]
"""A file's bytes, whole or in pieces."""


_DRAFTS = ".playground.part"


def write(path: Path, content: Content) -> None:
    with path.open("wb") as file:
        file.writelines([content] if isinstance(content, bytes) else content)


def write_whole(path: Path, content: Content) -> None:
    """Replace the file in one step, so that a failure leaves the old one as it was."""
    path = path.resolve()
    if not path.parent.is_dir():
        raise FileNotFoundError(
            tr(
                "Cannot write {name}: there is no folder {parent}.",
                name=path.name,
                parent=path.parent,
            )
        )
    with drafts_in(path.parent) as drafts:
        write(draft := drafts / path.name, content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


@contextmanager
def drafts_in(folder: Path) -> Iterator[Path]:
    """A hidden folder for the block. Any that killed processes have left here are removed."""
    shared = folder / _DRAFTS
    own = shared / f"{os.getpid()}-{uuid.uuid4().hex[:8]}"
    while not own.exists():
        with suppress(FileExistsError):
            shared.mkdir()
        with suppress(FileNotFoundError):  # Another writer may have just removed the shared one.
            own.mkdir()
    try:
        for other in shared.glob("[0-9]*-*"):
            if not psutil.pid_exists(int(other.name.partition("-")[0])):
                shutil.rmtree(other, ignore_errors=True)
        yield own
    finally:
        shutil.rmtree(own, ignore_errors=True)
        with suppress(OSError):
            shared.rmdir()
