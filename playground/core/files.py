"""Atomic file writes."""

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


_STAGING = ".playground.part"


def write(path: Path, content: Content) -> None:
    with path.open("wb") as file:
        file.writelines([content] if isinstance(content, bytes) else content)


def write_atomically(path: Path, content: Content) -> None:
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
    with staging_folder(path.parent) as staging:
        write(staged := staging / path.name, content)
        if path.exists():
            shutil.copymode(path, staged)
        staged.replace(path)


@contextmanager
def staging_folder(folder: Path) -> Iterator[Path]:
    """A hidden temporary folder inside `folder`. Any that killed processes left are removed."""
    shared = folder / _STAGING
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
