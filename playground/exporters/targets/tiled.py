"""Tiled: the map's tiles with object layers, and each dungeon floor as a map of its own."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, count
from typing import Any

import numpy as np

from playground.core.arrays import Indices, Mask, Points
from playground.core.files import Content
from playground.core.tables import json_pieces, rows_of
from playground.core.tiling import Tiling
from playground.exporters.bundle import Bundle, as_text
from playground.exporters.content.axes import MAP
from playground.exporters.content.features import corners_of, drawn_lines, sizes_of
from playground.exporters.content.landscape import Landscape
from playground.exporters.targets.data import tiles_csv
from playground.exporters.targets.tiled_tilesets import (
    DUNGEON,
    MARKERS,
    TerrainSet,
    Tileset,
    biome_tileset,
    prop_tileset,
    terrain_tileset,
)
from playground.generators.dungeon.model import Dungeon
from playground.generators.names.landmarks import Landmark
from playground.play.tiles.figures import LAND
from playground.recipe.model import Recipe
from playground.recipe.sections.features import Feature
from playground.recipe.sections.lists import free_name
from playground.render.board import WOODED
from playground.scene.kinds import TREES, Kind, kinds_of
from playground.scene.objects import Objects, Shape
from playground.world import World

Entry = dict[str, Any]

_MARKER_SIZE, _MOST_TILES_WITH_TREES = 14, 32 * 32
_EMPTY_SCENE = '[gd_scene format=3]\n\n[node name="Object" type="Marker2D"]\n'
_NOT_IN_NODE_NAMES = re.compile(r'[.:@/"%\\]')
# The tile types show through.
_BIOME_OPACITY = 0.75
_COLOURS = {"rivers": "#2f7fc4", "roads": "#7a5637", "towns": "#b5543a", "fields": "#c8a030"}


def tiled(landscape: Landscape, separate_objects: bool = False) -> Bundle:
    world, bundle = landscape.world, Bundle(landscape, MAP)
    tileset = terrain_tileset(world.recipe.layout.tiling.is_hex)
    own = [each for each in (prop_tileset(world.recipe), biome_tileset(world.recipe)) if each.tiles]
    kinds = kinds_of(world.recipe) if separate_objects else _kinds_to_place(world.recipe)
    bundle.files["map.tmj"] = partial(_overworld, world, tileset, [MARKERS, *own], kinds)
    bundle.files["tiles.csv"] = partial(tiles_csv, world)
    for number, dungeon in enumerate(world.dungeons, 1):
        for floor in dungeon.floors:
            bundle.files[f"dungeon-{number}-floor-{floor.floor + 1}.tmj"] = partial(_floor, floor)
    bundle.files |= {f"{each.name}.png": each.picture for each in (tileset, DUNGEON, MARKERS, *own)}
    for scene in (*MARKERS.scenes, *prop_tileset(world.recipe).scenes):
        bundle.files[scene] = _EMPTY_SCENE.encode
    pixels = tileset.width / world.recipe.scale.tile_width
    bundle.facts |= {
        "tile_pixels": {"width": tileset.width, "height": tileset.height},
        "pixels_a_metre": pixels,
    }
    bundle.steps += [
        "Open map.tmj in Tiled 1.8 or later, with the pictures in the same folder. There is "
        f"nothing to enter. A metre is {as_text(pixels)} pixels, and objects are placed by their "
        "centres.",
        "Each floor of the dungeon under the object 'entrance N' is in dungeon-N-floor-….tmj.",
        "To use your own art, paint over terrain.png and biomes.png. Each sort of ground is a "
        "column there, and a terrain set for the Terrain Brush. On squares its 47 rows are the "
        "blob tiles, which the map already uses.",
        "Before you export to Godot from Tiled, copy the folders markers and props to the top of "
        "your project. They have a scene for each kind of object, to put your own art in.",
    ]
    if len(kinds) < len(kinds_of(world.recipe)):
        bundle.steps.append(
            "Woods are a tile layer. For an object for each tree, and each prop that is no "
            "resource, export again with separate_objects."
        )
    return bundle


def _kinds_to_place(recipe: Recipe) -> list[Kind]:
    """On a map that is played by the tile, thousands of trees and props would be in the way."""
    layout = recipe.layout
    if not (layout.tiling.is_hex or layout.columns * layout.rows > _MOST_TILES_WITH_TREES):
        return kinds_of(recipe)
    clutter = {TREES.name, *(prop.name for prop in recipe.props if not prop.value)}
    return [kind for kind in kinds_of(recipe) if kind.name not in clutter]


def _ground_layers(world: World, terrain: TerrainSet) -> list[Entry]:
    facts, wrap = world.pipeline.table.facts, world.recipe.layout.wrap

    def own_layer(name: str, where: Mask) -> Entry:
        types = np.where(where, list(terrain.tiles).index(name), -1)
        return _tile_layer(name, terrain.numbers(types, wrap))

    layers = [
        _tile_layer("terrain", terrain.numbers(world.tiles.astype(np.int32), wrap)),
        own_layer("water", facts.water != LAND),
    ]
    if world.recipe.biomes:
        numbers = biome_tileset(world.recipe).numbers(facts.biome, wrap)
        layers.append(_tile_layer("biomes", numbers) | {"opacity": _BIOME_OPACITY})
    return [*layers, own_layer("woods", (facts.water == LAND) & (facts.forest > WOODED))]


def _overworld(
    world: World, tileset: TerrainSet, others: list[Tileset], kinds: list[Kind]
) -> Content:
    tiling, tile_width = world.recipe.layout.tiling, world.recipe.scale.tile_width
    scale = tileset.width / tile_width
    shift = np.array([0, tileset.height / 2 - tiling.first_row * tileset.width])
    layers = _ground_layers(world, tileset)
    for name, shape, lines in (
        ("fields", "polygon", map(corners_of, world.fields.parcels)),
        ("rivers", "polyline", (river.points for river in world.rivers)),
        ("roads", "polyline", world.roads.lines),
        ("towns", "polygon", world.pipeline.surface.outlines),
    ):
        shapes = [_shape(name[:-1], shape, line * scale + shift) for line in lines]
        layers.append({**_object_layer(name, shapes, len(shapes)), "color": _COLOURS[name]})
    drawn = [_drawn(feature, points * scale + shift) for feature, points in drawn_lines(world)]
    layers += [_object_layer("drawn", drawn, len(drawn))] * bool(drawn)
    names = [_named(each, np.array(each.position) * scale + shift) for each in world.names]
    layers += [_object_layer("names", names, len(names))] * bool(names)
    for kind in kinds:
        objects = kind.place(world.pipeline)
        markers = _placed(world, kind, objects, tileset.width, shift)
        layers.append(_object_layer(kind.group, markers, len(objects.points)))
    hexes = {
        "orientation": "hexagonal",
        "staggeraxis": "y",
        "staggerindex": "odd",
        "hexsidelength": tileset.height // 2,
    }
    return _map([tileset, *others], layers, hexes if tiling.is_hex else {})


def _drawn(feature: Feature, points: Points) -> Entry:
    """Its sizes stay in metres."""
    shape = _shape(feature.kind, "polygon" if feature.traits.is_outline else "polyline", points)
    sizes = [
        {"name": name, "type": "float", "value": size} for name, size in sizes_of(feature).items()
    ]
    return shape | {"name": feature.name, "properties": sizes}


def _named(landmark: Landmark, at: Points) -> Entry:
    return _shape(landmark.kind, "point", at[None]) | {"name": landmark.name, "point": True}


def _placed(
    world: World, kind: Kind, objects: Objects, pixels: int, shift: Points
) -> Iterator[Entry]:
    """`pixels` is the width of a tile."""
    tiling, tile_width = world.recipe.layout.tiling, world.recipe.scale.tile_width
    markers = prop_tileset(world.recipe) if kind.shape is Shape.PROP else MARKERS
    for each in objects.batches():
        at = each.points / tile_width
        tiles = world.tiles_of(each.points) if kind.is_piece else tiling.tile_at(*at.T)
        points = _clamped_to_tiles(tiling, tiling.centre(*tiles), at) * pixels + shift
        sizes = np.where(each.sizes > 0, each.sizes * (pixels / tile_width), _MARKER_SIZE)
        numbers = np.column_stack([points, sizes[:, 1::-1], each.headings]).round(3)
        yield from (_marker(markers, kind.name, *row) for row in rows_of(each.labels, *numbers.T))


def _clamped_to_tiles(tiling: Tiling, centres: Points, points: Points) -> Points:
    """Moves each point into the tile with that centre, and off its edge in case of rounding."""
    offsets = tiling.offsets(centres, points)
    (east, south), pitch = abs(offsets).T, tiling.row_pitch
    slanted = (east + 2 * pitch * south) / (0.25 + pitch * pitch) if tiling.is_hex else 2 * south
    outward = np.maximum(2 * east, slanted)
    return np.asarray(centres + offsets / np.maximum(outward / 0.9999, 1)[:, None])


def _floor(floor: Dungeon) -> Content:
    plan, side = floor.plan(), DUNGEON.width

    def marker(kind: str, variant: object, tile: np.ndarray) -> Entry:
        x, y = ((tile + 0.5) * side).tolist()
        return _marker(MARKERS, kind, str(variant), x, y, _MARKER_SIZE, _MARKER_SIZE, 0)

    def layer(name: str, kind: str, places: Indices, variants: Iterable[object]) -> Entry:
        return _object_layer(name, map(partial(marker, kind), variants, places), len(places))

    rooms = [marker(role, room, plan.centres[room]) for room, role in floor.roles.items()]
    layers = [
        _tile_layer("tiles", plan.tiles),
        _object_layer("rooms", rooms, len(rooms)),
        layer("keys", "key", plan.keys, count(1)),
        layer("enemies", "enemy", plan.enemies, plan.enemy_kinds),
        layer("loot", "loot", plan.loot, plan.loot_kinds),
        layer("marks", "mark", plan.marks, plan.mark_names),
    ]
    return _map([DUNGEON, MARKERS], layers, {"backgroundcolor": "#1a1e24"})


def _map(tilesets: list[Tileset], layers: list[Entry], extras: Entry) -> Content:
    numbers, next_id = count(1), 1 + sum(layer.pop("count", 0) for layer in layers)
    named = Counter[str]()

    def finished(each: Entry) -> Entry:
        if "gid" in each:
            each["name"] = _node_name(each["type"], named)
        return each | {"id": next(numbers), "visible": True}

    for number, layer in enumerate(layers, 1):
        # A prop may be named as one of the layers before it.
        layer["name"] = free_name(layer["name"], (each["name"] for each in layers[: number - 1]))
        layer |= {"id": number, "x": 0, "y": 0, "opacity": layer.get("opacity", 1), "visible": True}
        if "objects" in layer:
            layer["objects"] = map(finished, layer["objects"])
    return json_pieces(
        {
            "type": "map",
            "version": "1.8",
            "tiledversion": "1.8.2",
            "orientation": "orthogonal",
            "renderorder": "right-down",
            "infinite": False,
            "width": layers[0]["width"],
            "height": layers[0]["height"],
            "tilewidth": tilesets[0].width,
            "tileheight": tilesets[0].height,
            "nextlayerid": len(layers) + 1,
            "nextobjectid": next_id,
            **extras,
            "tilesets": [each.entry() for each in tilesets],
            "layers": tuple(layers),
        }
    )


def _node_name(kind: str, named: Counter[str]) -> str:
    """Tiled's Godot exporter names a node for each object, and Godot keeps one node of a name."""
    stem = _NOT_IN_NODE_NAMES.sub("_", kind)
    named[stem] += 1
    return f"{stem} {named[stem]}"


def _tile_layer(name: str, numbers: np.ndarray) -> Entry:
    rows, columns = numbers.shape
    return {
        "type": "tilelayer",
        "name": name,
        "width": columns,
        "height": rows,
        "data": chain.from_iterable(row.tolist() for row in numbers),
    }


def _object_layer(name: str, objects: Iterable[Entry], count: int) -> Entry:
    """The objects may be made as they are written, so the map is told how many there will be."""
    return {
        "type": "objectgroup",
        "name": name,
        "draworder": "index",
        "objects": objects,
        "count": count,
    }


def _marker(markers: Tileset, kind: str, variant: str, *numbers: float) -> Entry:
    place = dict(zip(("x", "y", "width", "height", "rotation"), numbers, strict=True))
    properties = [{"name": "variant", "type": "string", "value": variant}]
    return {"type": kind, "gid": markers.number(kind), **place, "properties": properties}


def _shape(kind: str, shape: str, points: Points) -> Entry:
    x, y = points[0].round(3).tolist()
    corners = [{"x": east, "y": south} for east, south in (points - points[0]).round(3).tolist()]
    return {
        "type": kind,
        "name": "",
        "x": x,
        "y": y,
        "width": 0,
        "height": 0,
        "rotation": 0,
        shape: corners,
    }
