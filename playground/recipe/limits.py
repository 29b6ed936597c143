"""The limits on a map's size, which are checked before anything is made."""

import math
from collections.abc import Sequence

from playground.core import checks
from playground.core.text import tr
from playground.recipe.relations import entrances_among_props
from playground.recipe.schema import Schema
from playground.recipe.sections import embedded, heightmaps
from playground.recipe.sections.art import art_in
from playground.recipe.sections.features import MAX_LENGTH
from playground.recipe.sections.landforms import Landform, PathLandform, PlacedLandform
from playground.recipe.sections.lists import MAX_STROKE_POINTS
from playground.recipe.sections.places import MAX_ENTRANCES, MAXIMAL_DENSITY
from playground.recipe.sections.settlements import MAX_HOUSES, TilePoint

_MAX_SCATTERED = 4000
# Each tile that a landform covers holds about 7 kB.
_MAX_FORMED_TILES = 550_000
_MAX_WORLD_ROOMS = 4 * checks.MAX_ROOMS


def check_limits(recipe: Schema) -> None:
    _check_entrances(recipe)
    _check_strokes(recipe)
    _check_landforms(recipe)
    _check_art(recipe)
    _check_props(recipe)
    _check_samples(recipe)
    _check_trees(recipe)
    _check_houses(recipe)
    _check_rooms(recipe)


def _check_art(recipe: Schema) -> None:
    """With a heightmap, it must still fit in a file that can be opened."""
    limit = min(embedded.MAX_CHARACTERS, heightmaps.MAX_CHARACTERS - len(recipe.heightmap.data))
    if (size := sum(len(text) for _, text in art_in(recipe))) > limit:
        raise ValueError(
            tr(
                "The models and textures take {size:,.0f} MB, but this recipe has room for "
                "{limit:,.0f} MB. Use fewer, or ones with smaller pictures.",
                size=size / 2**20,
                limit=limit / 2**20,
            )
        )


def _check_strokes(recipe: Schema) -> None:
    for path, strokes in (
        ("painting.biomes", recipe.painting.biomes),
        ("painting.heights", recipe.painting.heights),
        ("forest.strokes", recipe.forest.strokes),
        ("props", (stroke for prop in recipe.props for stroke in prop.strokes)),
        ("landforms", (stroke for each in recipe.landforms for stroke in each.strokes)),
    ):
        if (points := sum(len(stroke.path) for stroke in strokes)) > MAX_STROKE_POINTS:
            raise ValueError(
                tr(
                    "The strokes of {path} have {points:,} points, but the limit is {limit:,}.",
                    path=path,
                    points=points,
                    limit=MAX_STROKE_POINTS,
                )
            )


def _check_landforms(recipe: Schema) -> None:
    items = recipe.landforms
    count = sum(each.count for each in items if isinstance(each, PlacedLandform))
    if count > _MAX_SCATTERED:
        raise ValueError(
            tr(
                "The landforms have a count of {count:,} in all, but the limit is {limit:,}.",
                count=count,
                limit=_MAX_SCATTERED,
            )
        )
    length = sum(each.path_length for each in items if isinstance(each, PathLandform))
    if length > MAX_LENGTH:
        raise ValueError(
            tr(
                "The landforms' paths are {length:,.0f} tiles long, but the limit is {limit:,}.",
                length=length,
                limit=MAX_LENGTH,
            )
        )
    tiles = sum(_tiles_under(each, recipe) for each in items if each.enabled)
    if tiles > _MAX_FORMED_TILES:
        raise ValueError(
            tr(
                "The landforms cover {tiles:,.0f} tiles in all, but the limit is {limit:,}. Use "
                "fewer, or smaller ones.",
                tiles=tiles,
                limit=_MAX_FORMED_TILES,
            )
        )


def _tiles_under(item: Landform, recipe: Schema) -> float:
    """An estimate, from the boxes round its instances. Those that overlap each count."""
    tile, copies = recipe.scale.tile_width, recipe.layout.symmetry_in_tiles.copies
    width, height = (side / tile for side in recipe.extent)

    def box(points: Sequence[TilePoint], reach: float) -> float:
        across, down = (max(axis) - min(axis) + 2 * reach for axis in zip(*points, strict=True))
        return min(across, width) * min(down, height)

    if isinstance(item, PathLandform):
        return copies * box(item.path_on(width, height), item.traits.reach * item.width / 2 / tile)
    if not isinstance(item, PlacedLandform):
        return min(copies * box(item.outline, 0) if item.outline else math.inf, width * height)
    radius, smallest = max(item.radius / tile, 1e-6), 1 - item.variety
    room = MAXIMAL_DENSITY * width * height / (smallest * radius) ** 2
    count = max(min(item.count, room), copies)
    # Their areas go as 1 / (1 + x), where x rises evenly from 0 for the first to this for the last.
    last = (1 / smallest**2 - 1) * count / item.count if item.count > copies else 0
    mean = math.log1p(last) / last if last else 1
    return count * box([(0, 0)], item.traits.reach * radius * math.sqrt(mean))


def _check_props(recipe: Schema) -> None:
    area = math.prod(recipe.extent)
    counts = {prop.name: prop.capacity(area) for prop in recipe.props}
    if (total := sum(counts.values())) > checks.MAX_POINTS:
        raise ValueError(
            tr(
                "The map has room for {total:,.0f} props, but the limit is {limit:,}. Give "
                "{name} a wider spacing, or a lower most.",
                total=total,
                limit=checks.MAX_POINTS,
                name=repr(max(counts, key=counts.__getitem__)),
            )
        )


def _check_entrances(recipe: Schema) -> None:
    if entrances_among_props(recipe) > MAX_ENTRANCES:
        raise ValueError(
            tr(
                "At most {limit} props can be entrances. Set `most` in each layer that has them.",
                limit=MAX_ENTRANCES,
            )
        )


def _check_samples(recipe: Schema) -> None:
    layout, size = recipe.layout, recipe.terrain.tile_size
    if (samples := math.prod(layout.tiling.samples(size))) > checks.MAX_SAMPLES:
        raise ValueError(
            tr(
                "{columns} × {rows} tiles at terrain.tile_size {size} make {samples:,} "
                "samples, but the limit is {limit:,}.",
                columns=layout.columns,
                rows=layout.rows,
                size=size,
                samples=samples,
                limit=checks.MAX_SAMPLES,
            )
        )


def _check_trees(recipe: Schema) -> None:
    width, height = recipe.extent
    if (trees := MAXIMAL_DENSITY * width * height / recipe.forest.radius**2) > checks.MAX_POINTS:
        raise ValueError(
            tr(
                "forest.radius {radius:g} on {width:,.0f} × {height:,.0f} m has room for "
                "{trees:,.0f} trees, but the limit is {limit:,}.",
                radius=recipe.forest.radius,
                width=width,
                height=height,
                trees=trees,
                limit=checks.MAX_POINTS,
            )
        )


def _check_houses(recipe: Schema) -> None:
    """It overestimates the houses, from each town's bounding square."""
    towns = recipe.towns
    sides = [2 * towns.radius] * towns.count
    for outline in towns.drawn:
        spans = (max(axis) - min(axis) for axis in zip(*outline, strict=True))
        sides.append(max(spans) * recipe.scale.tile_width)
    houses = (
        sum(0.3 * (side / towns.house_spacing) ** 2 for side in sides)
        * recipe.layout.symmetry_in_tiles.copies
    )
    if houses > MAX_HOUSES:
        raise ValueError(
            tr(
                "The towns have room for {houses:,.0f} houses at towns.house_spacing "
                "{house_spacing:g}, but the limit is {limit:,}.",
                houses=houses,
                house_spacing=towns.house_spacing,
                limit=MAX_HOUSES,
            )
        )


def _check_rooms(recipe: Schema) -> None:
    if (rooms := recipe.dungeon_count * recipe.dungeon.most_rooms) > _MAX_WORLD_ROOMS:
        raise ValueError(
            tr(
                "entrances.count, dungeon.floors and dungeon.rooms make {rooms:,} rooms on "
                "{floors:,} floors, but the limit is {limit:,}.",
                rooms=rooms,
                floors=recipe.dungeon_count * recipe.dungeon.floors,
                limit=_MAX_WORLD_ROOMS,
            )
        )
