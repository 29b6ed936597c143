"""Every layer in plain formats."""

import io
import json
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import Any

import numpy as np

from playground.core.images import encode_floats, encode_png
from playground.core.tables import csv_pieces, escape_formula, json_pieces, rows_of
from playground.exporters.bundle import Bundle, as_text, sea_level
from playground.exporters.content.axes import MAP
from playground.exporters.content.features import features
from playground.exporters.content.landscape import Chunk, Landscape
from playground.recipe.sections.land import TILE_TYPES
from playground.recipe.sections.lists import file_names
from playground.scene.kinds import kinds_of
from playground.scene.objects import Shape
from playground.world import World

_ARRAYS = ("heights", "water", "cover", "tiles", "biomes", "spacing", "height_scale")
_LARGEST_PICTURE = 4096


def data(landscape: Landscape) -> Bundle:
    bundle, world = Bundle(landscape, MAP), landscape.world
    for chunk in landscape.chunks():
        name = f"heights{chunk.suffix}"
        bundle.files[f"{name}.png"] = partial(heights_png, landscape, chunk)
        bundle.files[f"{name}.tif"] = partial(_heights_tif, landscape, chunk)
        bundle.add_chunk(chunk, f"{name}.png")
        bundle.add_masks(landscape, chunk)
    size = min(max(*landscape.shape, 1025) - 1, _LARGEST_PICTURE)
    bundle.files |= {
        "picture.png": lambda: encode_png(world.picture(size)),
        "world.npz": partial(_arrays, world),
        "tiles.csv": partial(tiles_csv, world),
        "tiles.json": lambda: json_pieces({"types": TILE_TYPES, "tiles": world.tiles.tolist()}),
        "rivers.csv": lambda: csv_pieces(_lines(landscape, "river")),
        "roads.csv": lambda: csv_pieces(_lines(landscape, "road")),
        "rooms.csv": lambda: csv_pieces(_rooms(world)),
        "links.csv": lambda: csv_pieces(_links(world)),
    }
    low, high = landscape.height_range
    bundle.facts |= {"depth": 16, "first_row": "north"}
    bundle.steps += [
        f"Heights have the north first, and {as_text(landscape.spacing[0])} m between samples. In "
        f"the 16-bit PNG black is {as_text(low)} m and white is {as_text(high)} m. The TIFF is in "
        "metres.",
        "world.npz has the world's own arrays: multiply its heights by its height_scale for "
        "metres.",
        "tiles.csv is the table of tiles, with the water, biome, rivers and resource of each. "
        "tiles.json has their types alone, and manifest.json their grid.",
        "rooms.csv, links.csv and dungeons.json are the dungeons' graphs.",
    ]
    bundle.add_fields()
    bundle.add_objects()
    return bundle


def heights_png(landscape: Landscape, chunk: Chunk) -> bytes:
    """Its text chunks give its scale."""
    low, high = landscape.height_range
    notes = {"black_metres": low, "white_metres": high, **_scale(landscape)}
    return encode_png(landscape.levels(chunk), notes)


def _heights_tif(landscape: Landscape, chunk: Chunk) -> bytes:
    description = json.dumps(_scale(landscape))
    return encode_floats(landscape.heights[chunk.cut], "tif", description=description)


def _scale(landscape: Landscape) -> dict[str, float]:
    return {"spacing_metres": landscape.spacing[0], "sea_metres": sea_level(landscape.world)}


def _arrays(world: World) -> bytes:
    file = io.BytesIO()
    arrays = {name: getattr(world, name) for name in _ARRAYS}
    own = (kind for kind in kinds_of(world.recipe) if kind.shape is not Shape.PROP)
    arrays |= {kind.group: kind.place(world.pipeline).points for kind in own}
    # Each name is also that of a file in the archive.
    names = (f"props/{name}" for name in file_names(world.props))
    arrays |= dict(zip(names, world.props.values(), strict=True))
    np.savez(file, **arrays)
    return file.getvalue()


def tiles_csv(world: World) -> Iterator[bytes]:
    table = world.tile_table()
    rows = chain([table.columns], table.itertuples(index=False))
    return csv_pieces(list(map(escape_formula, row)) for row in rows)


def _lines(landscape: Landscape, kind: str) -> Iterator[tuple[Any, ...]]:
    yield kind, "x", "y", "z", "width"
    for number, line in enumerate(features(landscape, MAP)[f"{kind}s"], 1):
        widths = line.get("widths") or [line["width"]] * len(line["points"])
        yield from (
            (number, *point, width) for point, width in zip(line["points"], widths, strict=True)
        )


def _rooms(world: World) -> Iterator[tuple[Any, ...]]:
    yield "dungeon", "floor", "room", "x", "y", "doors", "distance", "role"
    for number, dungeon in enumerate(world.dungeons, 1):
        for floor in dungeon.floors:
            rooms = rows_of(*floor.rooms.T, floor.doors, floor.distance)
            roles = floor.roles
            yield from (
                (number, floor.floor + 1, room, *row, roles.get(room, ""))
                for room, row in enumerate(rooms)
            )


def _links(world: World) -> Iterator[tuple[Any, ...]]:
    yield "dungeon", "floor", "room", "other_room", "key_room"
    for number, dungeon in enumerate(world.dungeons, 1):
        for floor in dungeon.floors:
            keys = dict(floor.locks.tolist())
            yield from (
                (number, floor.floor + 1, *rooms, keys.get(link, ""))
                for link, rooms in enumerate(rows_of(*floor.links.T))
            )
