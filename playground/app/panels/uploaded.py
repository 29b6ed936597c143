"""An uploaded file: on disk for the readers that take only files, and named in their errors."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playground.app.state.labels import UnreadFileError
from playground.core.text import tr
from playground.importers.elevation.files import ENDINGS
from playground.recipe.io.files import true_ending


@contextmanager
def as_file(name: str, content: bytes) -> Iterator[Path]:
    """A temporary file. Only a known ending and an SRTM tile's position come from `name`."""
    place = re.match(r"[NS][0-9]{2}[EW][0-9]{3}", name, re.IGNORECASE)
    ending = true_ending(name, content)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"{place[0] if place else 'upload'}{ending * (ending in ENDINGS)}"
        path.write_bytes(content)
        try:
            yield path
        except ValueError as error:
            raise ValueError(str(error).replace(path.name, name)) from None


@contextmanager
def opening(name: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise UnreadFileError(
            tr("{name} was not opened. {error}", name=name, error=error)
        ) from None
