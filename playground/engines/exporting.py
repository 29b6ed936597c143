"""A world as a folder or a zip of files for one engine."""

import io
import json
import textwrap
import warnings
import zipfile
from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from playground.core import checks
from playground.core.cancelling import checkpoint
from playground.core.checks import one_of
from playground.core.files import Content, drafts_in, pieces, write
from playground.core.text import marked, tr
from playground.engines.bundle import Bundle, Files, sea_level
from playground.engines.data import data
from playground.engines.gltf import gltf
from playground.engines.godot import godot
from playground.engines.ground_layers import layer_names
from playground.engines.landscape import Landscape
from playground.engines.runtime import runtime
from playground.engines.tiled import tiled
from playground.engines.unity import unity
from playground.engines.unreal import unreal
from playground.world import World


class Target(NamedTuple):
    bundle: Callable[[Landscape], Bundle]
    label: str
    summary: str
    has_map: bool = True


TARGETS = {
    "unity": Target(unity, "Unity", marked("RAW heights, splat maps and objects")),
    "unreal": Target(unreal, "Unreal", marked("16-bit PNG, weight maps and objects")),
    "godot": Target(godot, "Godot", marked("EXR heights, splat maps and objects")),
    "tiled": Target(tiled, "Tiled", marked("The tile map and every dungeon floor")),
    "gltf": Target(gltf, "glTF", marked("One scene with ground, water and objects")),
    "data": Target(data, marked("Data"), marked("PNG, TIFF, NumPy, CSV and JSON")),
    "runtime": Target(
        runtime,
        marked("Runtime"),
        marked("The dungeon generator in C# and GDScript"),
        has_map=False,
    ),
}
MAX_CHUNKS = 32

Progress = Callable[[int, int, str], object]
"""Told how many files are done, of how many, and the name of the next."""


class AlreadyThereError(FileExistsError, ValueError):
    """An export would replace a file."""


def export(
    world: World,
    target: str,
    folder: str | PathLike[str],
    *,
    tile_size: int | None = None,
    chunks: int | tuple[int, int] = 1,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> list[Path]:
    """Write a world for an engine, and give the files. They appear only once all are made.

    The targets are unity, unreal, godot, tiled, gltf, data and runtime.
    `tile_size` is the detail, if not the recipe's. `chunks` cuts the ground into so many each way,
    or (across, down). `overwrite` replaces an earlier export, and removes the files that it listed.
    """
    files, folder = plan(world, target, tile_size, chunks), Path(folder)
    paths = [folder / name for name in files]
    if there := [path.name for path in paths if path.is_dir() or (not overwrite and path.exists())]:
        raise AlreadyThereError(
            f"{folder} already has {textwrap.shorten(', '.join(there), 80)}. Choose another "
            "folder, or replace the files with overwrite."
        )
    if folder.exists() and not folder.is_dir():
        raise AlreadyThereError(f"{folder} is a file, but must be a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    outdated = _last_export(folder) - files.keys() if overwrite else set()
    with drafts_in(folder) as drafts:
        for name, content in _made(files, progress):
            write(drafts / name, content)
        # While the old manifest still lists them, in case this is interrupted.
        for name in outdated:
            (folder / name).unlink()
        for path in paths:
            (drafts / path.name).replace(path)
    if world.reshape:
        warnings.warn(world.reshape.note, stacklevel=2)
    return paths


def _last_export(folder: Path) -> set[str]:
    """The folder's own files that are listed by a manifest of ours in it."""
    try:
        manifest = json.loads((folder / "manifest.json").read_bytes())
        listed = set(manifest["files"]) if manifest["target"] in TARGETS else set()
    except (OSError, ValueError, KeyError, TypeError):
        return set()
    return {path.name for path in folder.iterdir() if path.name in listed and path.is_file()}


def zipped(files: Files, progress: Progress | None = None) -> bytes:
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        for name, content in _made(files, progress):
            with archive.open(name, "w") as member:
                for piece in pieces(content):
                    checkpoint()
                    member.write(piece)
    return file.getvalue()


def plan(
    world: World, target: str, tile_size: int | None = None, chunks: int | tuple[int, int] = 1
) -> Files:
    if not isinstance(world, World):
        raise checks.refusal("world", world, tr("a World, such as generate(recipe)"))
    if target not in TARGETS:
        raise checks.refusal("target", target, one_of(TARGETS))
    if tile_size is not None:
        recipe = world.recipe.with_changes({"terrain.tile_size": tile_size})
        world = World(recipe, reshape=world.reshape)
    shape = world.recipe.layout.tiling.samples(world.recipe.terrain.tile_size)
    counts = chunks if isinstance(chunks, tuple | list) and len(chunks) == 2 else (chunks, chunks)
    across, down = (
        checks.whole_number("chunks", count, 1, min(MAX_CHUNKS, samples - 1))
        for count, samples in zip(counts, shape[::-1], strict=True)
    )
    bundle = TARGETS[target].bundle(Landscape(world, shape, across, down))
    if TARGETS[target].has_map:
        bundle.add_features()
    return bundle.files | {
        "recipe.json": lambda: world.recipe.to_json().encode(),
        "README.txt": lambda: _instructions(bundle),
        "manifest.json": lambda: f"{json.dumps(_manifest(bundle, target), indent=2)}\n".encode(),
    }


def _made(files: Files, progress: Progress | None) -> Iterator[tuple[str, Content]]:
    for done, (name, make) in enumerate(files.items()):
        if progress:
            progress(done, len(files), name)
        yield name, make()


def _manifest(bundle: Bundle, target: str) -> dict[str, Any]:
    landscape, world = bundle.landscape, bundle.landscape.world
    about = {"target": target, "name": world.recipe.name, "seed": world.recipe.seed}
    if not TARGETS[target].has_map:
        return about | {"files": list(bundle.files)}
    return {
        **about,
        "size": dict(zip(("rows", "columns"), landscape.shape, strict=True)),
        "metres": dict(zip(("width", "length"), world.recipe.extent, strict=True)),
        "spacing": dict(zip(("east", "south"), landscape.spacing, strict=True)),
        "height_range": dict(zip(("lowest", "highest"), landscape.height_range, strict=True)),
        "sea_level": sea_level(world),
        "axes": bundle.axes.describe(),
        "layers": layer_names(world.recipe),
        **bundle.facts,
        "files": list(bundle.files),
        "notes": [world.reshape.note, *world.notes] if world.reshape else world.notes,
    }


def _instructions(bundle: Bundle) -> bytes:
    reshape = bundle.landscape.world.reshape
    again = reshape.note if reshape else "To open this map again, run: playground recipe.json"
    steps = [*bundle.steps, again]
    lines = (
        textwrap.fill(f"{number}. {step}", 96, subsequent_indent="   ", break_on_hyphens=False)
        for number, step in enumerate(steps, 1)
    )
    return ("\n\n".join(lines) + "\n").encode()
