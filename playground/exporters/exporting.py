"""A world as a folder or a zip of files for one engine."""

import json
import math
import os
import textwrap
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import partial
from itertools import takewhile
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from playground.core import checks
from playground.core.checks import one_of
from playground.core.files import staging_folder
from playground.core.progress import announced
from playground.core.text import marked, tr
from playground.endless import Endless
from playground.exporters.bundle import Bundle, instructions, sea_level
from playground.exporters.content.ground_layers import layer_names
from playground.exporters.content.landscape import Landscape
from playground.exporters.native.bundles import LAND_TARGETS, land_plan
from playground.exporters.pools import export_pool, names_in, pool_of
from playground.exporters.runtime.dungeons import runtime
from playground.exporters.targets.data import data
from playground.exporters.targets.gltf import gltf
from playground.exporters.targets.godot import godot
from playground.exporters.targets.tiled import tiled
from playground.exporters.targets.unity import unity
from playground.exporters.targets.unreal import unreal
from playground.exporters.targets.web_page import web_page
from playground.exporters.writing import AlreadyThereError, Plan, Progress, staged
from playground.recipe.io.files import REOPENING
from playground.recipe.model import Recipe
from playground.recipe.reshaping import reshape_note
from playground.world import World, as_world


class Target(NamedTuple):
    bundle: Callable[..., Bundle]
    """It takes a landscape, and `separate_objects` if that is among its options."""
    label: str
    summary: str
    options: tuple[str, ...] = ("tile_size", "chunks")
    """The options that change what it writes. Any other is refused."""
    has_features: bool = True
    """It comes with features.json, and its manifest describes the ground."""
    needless: tuple[str, ...] = ()
    """Options that it takes though they change nothing, since earlier releases needed them."""


_EVERY_OPTION = "tile_size", "chunks", "separate_objects"
TARGETS = {
    "unity": Target(unity, "Unity", marked("Terrains and objects, built by one command")),
    "unreal": Target(
        unreal,
        "Unreal",
        marked("A landscape, its scenery and a data table"),
        needless=("separate_objects",),
    ),
    "godot": Target(
        godot, "Godot", marked("A scene to walk in, and Terrain3D maps"), _EVERY_OPTION
    ),
    "tiled": Target(
        tiled, "Tiled", marked("The tile map and every dungeon floor"), ("separate_objects",)
    ),
    "gltf": Target(gltf, "glTF", marked("The whole level in one file"), _EVERY_OPTION),
    "html": Target(
        web_page,
        marked("Web page"),
        marked("One file to show anyone, with no install"),
        options=("tile_size",),
        has_features=False,
    ),
    "data": Target(data, marked("Data"), marked("PNG, TIFF, NumPy, CSV and JSON")),
    "runtime": Target(
        runtime,
        marked("Runtime"),
        marked("The dungeon generator in C# and GDScript"),
        options=(),
        has_features=False,
    ),
}
MAX_CHUNKS = 32


@announced("Exporting", "files")
def export(
    world: World | Recipe | Endless,
    target: str,
    folder: str | PathLike[str],
    *,
    seeds: Iterable[int] | None = None,
    tile_size: int | None = None,
    chunks: int | tuple[int, int] = 1,
    separate_objects: bool = False,
    overwrite: bool = False,
    box: ArrayLike | None = None,
    level: int = 0,
    resume: bool = False,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[Path]:
    """Write a world for an engine, and give the files. They appear only once all are made.

    The targets are unity, unreal, godot, tiled, gltf, html, data and runtime.
    `tile_size` is the detail, if not the recipe's. `chunks` cuts the ground into that many a side,
    or (across, down). `separate_objects` lets each object move in a level, or lists it in Tiled.
    A target refuses any of those three that it has no use for.
    `overwrite` replaces an earlier export, and removes the files that it listed.
    With `seeds`, it takes a recipe too. Each seed gets a folder, beside a sheet and a table of all.

    Of endless land, native writes its generator for a game, and html a page that runs it.
    The targets zarr, geotiff and tiles write a `box` of it at a `level`.
    `resume` carries on one that was stopped. An `executor` makes the land in place of threads.
    """
    if isinstance(world, Recipe) and world.is_endless and seeds is None:
        world = Endless(world)
    folder, is_endless = Path(folder), isinstance(world, Endless)
    of_maps = {
        "seeds": seeds is not None,
        "tile_size": tile_size,
        "chunks": chunks not in (1, (1, 1)),
        "separate_objects": separate_objects,
    }
    of_areas = {"box": box is not None, "level": level, "resume": resume, "executor": executor}
    for name, is_given in (of_maps if is_endless else of_areas).items():
        if is_given:
            raise ValueError(
                tr("{name} is only for a map.", name=name)
                if is_endless
                else tr("{name} is only for endless land.", name=name)
            )
    if isinstance(world, Endless) and target in LAND_TARGETS:
        if given := [name for name, is_given in of_areas.items() if is_given]:
            raise ValueError(
                tr(
                    "{target} writes all the land, so leave out {name}.",
                    target=target,
                    name=given[0],
                )
            )
        return _write(land_plan(world.maker, target), folder, overwrite, progress)
    if isinstance(world, Endless):
        # Imported late, since GDAL takes a while.
        from playground.exporters.areas.stores import STORES
        from playground.exporters.areas.writing import write_area

        if target not in STORES:
            raise checks.refusal(
                "target", target, f"{one_of([*LAND_TARGETS, *STORES])}, for endless land"
            )
        return write_area(
            world.area(box, level),
            target,
            folder,
            resume=resume,
            overwrite=overwrite,
            executor=executor,
            progress=progress,
        )

    def write(world: World, folder: Path) -> list[Path]:
        files = plan(world, target, tile_size, chunks, separate_objects)
        return _write(files, folder, overwrite, progress)

    if seeds is None:
        recipe, paths = as_world(world).recipe, write(as_world(world), folder)
    else:
        pool = pool_of(
            recipe := world if isinstance(world, Recipe) else as_world(world).recipe, seeds
        )
        _check_free(folder, [] if overwrite else names_in(pool), Path.exists)
        paths = export_pool(pool, folder, write)
    if note := reshape_note(recipe.reshape):
        warnings.warn(note, stacklevel=3)
    return paths


def _check_free(folder: Path, names: Iterable[str], is_taken: Callable[[Path], bool]) -> None:
    if there := [name for name in names if is_taken(folder / name)]:
        raise AlreadyThereError(
            f"{folder} already has {textwrap.shorten(', '.join(there), 80)}. Choose another "
            "folder, or replace the files with overwrite."
        )


def _write(files: Plan, folder: Path, overwrite: bool, progress: Progress | None) -> list[Path]:
    paths = {name: folder / name for name in files}
    _check_free(folder, paths, Path.is_dir if overwrite else Path.exists)
    for parent in sorted({folder / parent for name in paths for parent in Path(name).parents}):
        if parent.exists() and not parent.is_dir():
            raise AlreadyThereError(f"{parent} is a file, but must be a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    outdated = _last_export(folder) - {*paths.values()} if overwrite else set()
    with staging_folder(folder) as staging:
        made = dict(staged(files, staging, progress))
        # Old files go first, so that the old manifest still lists them if this is interrupted.
        for path in outdated:
            path.unlink()
            for parent in takewhile(lambda each: not any(each.iterdir()), path.parents):
                parent.rmdir()
        for name, path in paths.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            made[name].replace(path)
    return list(paths.values())


def _last_export(folder: Path) -> set[Path]:
    """The files under the folder that a manifest of ours in it lists. No link is followed."""
    try:
        manifest = json.loads((folder / "manifest.json").read_bytes())
        is_ours = manifest["target"] in TARGETS | LAND_TARGETS
        listed = set(manifest["files"]) if is_ours else set()
    except (OSError, ValueError, KeyError, TypeError):
        return set()
    own = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {path for path in own if path.relative_to(folder).as_posix() in listed}


def plan(
    world: World,
    target: str,
    tile_size: int | None = None,
    chunks: int | tuple[int, int] = 1,
    separate_objects: bool = False,
) -> Plan:
    world = as_world(world)
    if target == "native":
        raise ValueError(tr("{name} is only for endless land.", name=target))
    if target not in TARGETS:
        raise checks.refusal("target", target, one_of(TARGETS))
    make, label, _, options, has_features, needless = TARGETS[target]
    counts = chunks if isinstance(chunks, tuple | list) and len(chunks) == 2 else (chunks, chunks)
    is_given = {
        "tile_size": tile_size is not None,
        "chunks": any(count != 1 for count in counts),
        "separate_objects": separate_objects,
    }
    for option in _EVERY_OPTION:
        if is_given[option] and option not in (*options, *needless):
            raise _unused_option_error(option, label)
    if tile_size is not None:
        world = World(world.recipe.with_changes({"terrain.tile_size": tile_size}))
    shape = world.recipe.layout.tiling.samples(world.recipe.terrain.tile_size)
    across, down = (
        checks.whole_number("chunks", count, 1, min(MAX_CHUNKS, samples - 1))
        for count, samples in zip(counts, shape[::-1], strict=True)
    )
    if "separate_objects" in options:
        make = partial(make, separate_objects=separate_objects)
    bundle = make(Landscape(world, shape, across, down))
    if has_features:
        bundle.add_features()
    files = bundle.files | {
        "recipe.json": lambda: world.recipe.to_json().encode(),
        "README.txt": lambda: _instructions(bundle),
        "manifest.json": lambda: f"{json.dumps(_manifest(bundle, target), indent=2)}\n".encode(),
    }
    return Plan(files, math.prod(bundle.landscape.shape))


def _unused_option_error(option: str, label: str) -> ValueError:
    return ValueError(
        tr(
            "{option} changes nothing for {target}, so leave it out. It is for: {others}.",
            option=option,
            target=tr(label),
            others=", ".join(name for name, each in TARGETS.items() if option in each.options),
        )
    )


def _manifest(bundle: Bundle, target: str) -> dict[str, Any]:
    landscape, world = bundle.landscape, bundle.landscape.world
    about = {"target": target, "name": world.recipe.name, "seed": world.recipe.seed}
    if not TARGETS[target].has_features:
        return about | {"files": list(bundle.files), "notes": bundle.notes}
    return {
        **about,
        "size": dict(zip(("rows", "columns"), landscape.shape, strict=True)),
        "metres": dict(zip(("width", "length"), world.recipe.extent, strict=True)),
        "tiles": world.recipe.layout.model_dump(include={"grid", "wrap", "columns", "rows"}),
        "spacing": dict(zip(("east", "south"), landscape.spacing, strict=True)),
        "height_range": dict(zip(("lowest", "highest"), landscape.height_range, strict=True)),
        "sea_level": sea_level(world),
        "axes": bundle.axes.describe(),
        "layers": layer_names(world.recipe),
        **{name: fact() if callable(fact) else fact for name, fact in bundle.facts.items()},
        "files": list(bundle.files),
        "notes": [*filter(None, [reshape_note(world.recipe.reshape)]), *world.notes, *bundle.notes],
    }


def _instructions(bundle: Bundle) -> bytes:
    again = reshape_note(bundle.landscape.world.recipe.reshape) or REOPENING
    return instructions([*bundle.steps, *bundle.notes, again])
