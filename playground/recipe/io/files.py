"""What a file holds, told by its content where it can be, and otherwise by its name."""

import io
import json
import re
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import Literal

from playground.core.text import tr
from playground.recipe.errors import RecipeError

FileKind = Literal["recipe", "heightmap", "template", "tileset", "model"]
"""A template is a Tiled map. Tiled's object templates count as tilesets: a map names both."""

RECIPE_NAME = "recipe.json"
REOPENING = f"To open this map again, run: playground {RECIPE_NAME}"
"""What an export's README says, unless its land was reshaped by code that the recipe lacks."""
_SIGNATURES = {
    ".png": rb"\x89PNG",
    ".jpg": rb"\xff\xd8\xff",
    ".tif": rb"II[*+]\x00|MM\x00[*+]",
    ".exr": rb"v/1\x01",
    ".webp": rb"(?s)RIFF....WEBP",
    ".npy": rb"\x93NUMPY",
    # In UTF-8 or UTF-16, with or without a byte-order mark.
    ".asc": rb"(?i)[\xef\xbb\xbf\xfe\xff\0\s]*n\0?c\0?o\0?l\0?s\0?\s",
    ".zip": rb"PK(\x03\x04|\x05\x06)",
}
# These may start with any bytes.
_HEADERLESS = (".raw", ".r16", ".r32", ".r8", ".hgt")
_PICTURES = (".jpeg", ".tiff", ".bmp", ".gif", ".tga", ".pgm", ".ppm", ".psd")
_MODELS = (".glb", ".gltf", ".fbx", ".obj", ".blend")
_KINDS: dict[str, FileKind] = {
    **dict.fromkeys((*_SIGNATURES, *_HEADERLESS, *_PICTURES), "heightmap"),
    **dict.fromkeys((".json", ".html", ".htm"), "recipe"),
    **dict.fromkeys((".tmx", ".tmj"), "template"),
    **dict.fromkeys((".tsx", ".tsj", ".tx", ".tj"), "tileset"),
}
_PROLOGUE = r"\A(?:<[?!][^>]*>\s*)*"
_TILED: dict[FileKind, str] = {
    "template": _PROLOGUE + r'<map\s|\A(?=\{.*?"layers"\s*:).*?"tilewidth"\s*:',
    "tileset": _PROLOGUE + r'<(tileset|template)\b|"tilewidth"\s*:|"type"\s*:\s*"template"',
}
_DUNGEON = re.compile(rb'\s*(\[\s*)?\{\s*"entrance"\s*:')
# Tiled writes its layers first, and a room is no larger.
_SEARCHED = 2**20
_ZIP_ERRORS = zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError


def true_ending(name: str, content: bytes) -> str:
    """The ending that the file should have, in lower case."""
    own = PurePosixPath(name).suffix.lower()
    signed = (ending for ending, start in _SIGNATURES.items() if re.match(start, content))
    return own if own in _HEADERLESS else next(signed, own)


def kind_of(name: str, content: bytes) -> FileKind | None:
    ending = true_ending(name, content)
    if ending in _MODELS or (ending not in _HEADERLESS and content.startswith(b"glTF")):
        return "model"
    # A truncated zip cannot be listed. It goes to the recipe's reader, which reports that.
    if ending == ".zip" and (_exported_recipe(content) or _is_cut_short(content)):
        return "recipe"
    start = content[:_SEARCHED].decode(json.detect_encoding(content), "replace").lstrip()
    if ending not in _HEADERLESS and start.startswith(("{", "<")):
        found = (kind for kind, signs in _TILED.items() if re.search(signs, start, re.DOTALL))
        return next(found, "recipe")
    return _KINDS.get(ending)


def recipe_in(name: str, content: bytes, limit: int) -> bytes:
    """The file itself, or what an export's zip holds. Other kinds are refused, with advice."""
    kind = kind_of(name, content)
    if kind == "template":
        raise RecipeError(
            tr(
                "This is a Tiled map, not a recipe. To add it as a dungeon's room, use Open in "
                "the app, or read_template in Python."
            )
        )
    if kind == "tileset":
        raise lone_tileset()
    if kind == "model":
        raise lone_model()
    if _DUNGEON.match(content):
        raise RecipeError(
            tr(
                "This is a dungeon that was exported for a game to read, and holds no recipe. Open "
                "the file that Save gives, or an exported page or zip."
            )
        )
    if kind == "heightmap":
        raise RecipeError(
            tr(
                "This is a picture, an elevation file or a zip, and holds no recipe. To make it "
                "the land, use Open in the app, --heightmap with a command such as export, or "
                "import_heightmap in Python."
            )
        )
    if kind is None and b"\0" in content[:_SEARCHED]:
        raise unknown_kind()
    if true_ending(name, content) != ".zip":
        return content
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return archive.open(_exported_recipe(content) or RECIPE_NAME).read(limit + 1)
    except _ZIP_ERRORS:
        raise RecipeError(
            tr("This zip file is cut short or damaged. Download or copy it again.")
        ) from None


def lone_tileset() -> RecipeError:
    return RecipeError(
        tr("This is a Tiled tileset or object template. Open it together with a map that uses it.")
    )


def lone_model() -> RecipeError:
    return RecipeError(
        tr(
            "This is a model. Upload it as a .glb file under Props and resources, Tree species or "
            "Your art in the app, or use embed_model in Python."
        )
    )


def unknown_kind() -> RecipeError:
    return RecipeError(
        tr(
            "This is no kind of file that can be opened. Those are a recipe, an exported page or "
            "zip, a heightmap (PNG, TIFF, EXR, JPEG, WebP, RAW, .npy, .hgt or .asc) and a room "
            "from Tiled."
        )
    )


def _is_cut_short(content: bytes) -> bool:
    return not zipfile.is_zipfile(io.BytesIO(content))


def _exported_recipe(content: bytes) -> str | None:
    """Its name in the zip, if there is just one and it gives the exported map."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = archive.namelist()
            (found,) = (name for name in names if PurePosixPath(name).name == RECIPE_NAME)
            if (readme := found.removesuffix(RECIPE_NAME) + "README.txt") not in names:
                return found
            with archive.open(readme) as file:
                return found if REOPENING.encode() in file.read(_SEARCHED) else None
    except _ZIP_ERRORS:
        return None
