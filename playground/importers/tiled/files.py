"""Tiled's files, in XML or JSON: a map, and the tilesets and object templates that it names."""

import json
import posixpath
import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree import ElementTree

from playground.core.text import tr

MAX_BYTES, MAX_BYTES_TOGETHER = 2**20, 16 * 2**20
_ENDINGS = (".tsx", ".tsj", ".tx", ".tj", ".json", ".xml")

Entry = dict[str, Any]
"""A part of a file, as Tiled's JSON format has it."""
Finder = Callable[[str], bytes | None]
"""Returns a file's content, given its path relative to the map's folder."""


class UnusableError(ValueError):
    """Its message names the cause."""


class MissingFilesError(UnusableError):
    """The map could be read if these were there too."""


class NamedFiles:
    """The files that a map refers to. Each is read once, when the map first uses it."""

    def __init__(self, find: Finder) -> None:
        self._find, self._bytes_left = find, MAX_BYTES_TOGETHER
        self._entries: dict[str, Entry | None] = {}

    @property
    def missing(self) -> list[str]:
        return [path for path, entry in self._entries.items() if entry is None]

    def get(self, path: str, kind: str) -> Entry | None:
        """`kind` is "tileset" or "template"."""
        if path not in self._entries:
            self._entries[path] = self._read(path, kind)
        return self._entries[path]

    def _read(self, path: str, kind: str) -> Entry | None:
        unusable = UnusableError(
            tr("It names {name}, which is not a whole Tiled tileset or template.", name=path)
        )
        if PurePosixPath(path).suffix.lower() not in _ENDINGS:
            raise unusable
        if (content := self._find(path)) is None:
            return None
        self._bytes_left -= len(content)
        if len(content) > MAX_BYTES or self._bytes_left < 0:
            raise UnusableError(
                tr(
                    "{name} is over the limit for tilesets and templates: {each} MB each, and "
                    "{together} MB together.",
                    name=path,
                    each=MAX_BYTES >> 20,
                    together=MAX_BYTES_TOGETHER >> 20,
                )
            )
        try:
            return parse(content, kind)
        except (LookupError, RecursionError, SyntaxError, ValueError):
            raise unusable from None


def path_from(file: str, source: str) -> str:
    """Resolve a path that is relative to `file`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), source.replace("\\", "/")))


def in_folder(folder: Path) -> Finder:
    def find(path: str) -> bytes | None:
        # Windows would log in to the host that a path from // names.
        is_there = not path.startswith("//") and (folder / path).is_file()
        return read_start(folder / path) if is_there else None

    return find


def in_uploads(files: Mapping[str, bytes]) -> Finder:
    """A browser gives files' names without their folders."""
    by_name = {_bare_name(name): content for name, content in files.items()}
    paths: dict[str, str] = {}

    def find(path: str) -> bytes | None:
        if (other := paths.setdefault(_bare_name(path), path)) != path:
            raise UnusableError(
                tr(
                    "It names both {one} and {other}, which a browser cannot tell apart. Rename "
                    "one, or use read_template in Python.",
                    one=other,
                    other=path,
                )
            )
        return by_name.get(_bare_name(path))

    return find


def _bare_name(path: str) -> str:
    """The file's name, normalised as Windows and macOS compare names."""
    return unicodedata.normalize("NFC", PurePosixPath(path).name).casefold()


def read_start(path: Path) -> bytes:
    """Read one byte more than the limit, which is enough to tell that a file is too large."""
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def parse(content: bytes, kind: str) -> Entry:
    if content.decode(json.detect_encoding(content), "replace").lstrip().startswith("{"):
        entry: Entry = json.loads(content)
        found = entry.get("type", kind)
    else:
        root = ElementTree.fromstring(content.lstrip())
        entry, found = _as_json(root), root.tag
    if found != kind:
        raise ValueError(found)
    return entry


def _as_json(element: ElementTree.Element) -> Entry:
    """The XML format has the same names, with a few more levels."""
    entry: Entry = dict(element.attrib)
    for child in element:
        match child.tag:
            case "objectgroup" if element.tag == "tile":
                entry[child.tag] = _as_json(child)
            case "object" | "tileset" if element.tag == "template":
                entry[child.tag] = _as_json(child)
            case "layer" | "objectgroup" | "group":
                entry.setdefault("layers", []).append(_as_json(child))
            case "object" | "tileset" | "tile":
                entry.setdefault(f"{child.tag}s", []).append(_as_json(child))
            case "properties":
                entry[child.tag] = [each.attrib for each in child]
            case "polygon" | "polyline":
                pairs = (pair.split(",") for pair in child.attrib["points"].split())
                entry[child.tag] = [{"x": x, "y": y} for x, y in pairs]
            case "ellipse" | "point" | "text":
                entry[child.tag] = True
            case "tileoffset":
                entry[child.tag] = child.attrib
            case "image":
                entry |= {f"image{name}": value for name, value in child.attrib.items()}
            case "data":
                chunks = [each.attrib | {"data": _data(each)} for each in child.iterfind("chunk")]
                entry |= child.attrib | {"data": _data(child), "chunks": chunks}
    return entry


def _data(element: ElementTree.Element) -> list[str] | str:
    return [tile.get("gid", "0") for tile in element.iterfind("tile")] or (
        element.text or ""
    ).strip()
