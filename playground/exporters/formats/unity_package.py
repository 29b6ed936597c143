"""The builder's scripts as a .unitypackage.

Unity would compile loose scripts once for each map in a project, and refuse the repeats. A package
knows its files by their GUIDs, so every map's copy imports to the same place.
"""

import gzip
import io
import tarfile
import uuid
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

PACKAGE_FILE, PACKAGE_FOLDER = "MapPlayground.unitypackage", "Assets/MapPlayground"
_KIT = files("playground.exporters") / "kits" / "unity"


def package() -> bytes:
    file = io.BytesIO()
    # Unity finds nothing in a package whose gzip header gives another name.
    with (
        gzip.GzipFile("archtemp.tar", "wb", fileobj=file, mtime=0) as packed,
        tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive,
    ):
        for path, source in _assets(PACKAGE_FOLDER, _KIT):
            _add(archive, path, source)
    return file.getvalue()


def _assets(path: str, source: Traversable) -> Iterator[tuple[str, Traversable]]:
    yield path, source
    if source.is_dir():
        for each in sorted(source.iterdir(), key=lambda each: each.name):
            yield from _assets(f"{path}/{each.name}", each)


def _add(archive: tarfile.TarFile, path: str, source: Traversable) -> None:
    """Users' tables and scenes name a script by its GUID, so its path must never change."""
    guid = uuid.uuid5(uuid.NAMESPACE_URL, path).hex
    meta = f"fileFormatVersion: 2\nguid: {guid}\n" + "folderAsset: yes\n" * source.is_dir()
    parts = {"pathname": path.encode(), "asset.meta": meta.encode()}
    if source.is_file():
        parts["asset"] = source.read_bytes()
    folder = tarfile.TarInfo(guid)
    folder.type, folder.mode = tarfile.DIRTYPE, 0o755
    archive.addfile(folder)
    for name, content in parts.items():
        member = tarfile.TarInfo(f"{guid}/{name}")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
