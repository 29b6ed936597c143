"""Which type each tile gets."""

import math

import numpy as np

from playground.core.arrays import Floats, Indices, Points, Tiles
from playground.core.random import Key, Stream, derive, uniform_grid
from playground.core.shapes import lengths, on_circle
from playground.core.tiling import Tiling
from playground.generators.symmetric_grids import seam_shares
from playground.generators.terrain.noise import broad_noise
from playground.recipe.sections.land import HILL, LOWLAND, MOUNTAIN, PLAIN, TILE_TYPES, Layout
from playground.recipe.sections.painting import Painting

# With the most variety there are this many more small islands for each usual one.
_ISLETS, _FEWEST_ISLANDS = 3, 5
# An island is this much longer than a disc of its area, and as much narrower.
_OVAL = 1.3
# In tiles: the width of sea that is kept between two islands, if there is enough.
_STRAIT = 2.2
_TRIES = 48


def with_twins(tiles: Tiles, layout: Layout) -> Tiles:
    """The first of some twins gives its type to all. Tiles that are out of play are lowland."""
    symmetry, tiling = layout.symmetry_in_tiles, layout.tiling
    if not symmetry:
        return tiles
    firsts = symmetry.twin_tiles(tiling).min(axis=0)
    tiles = np.where(symmetry.in_play(tiling.centres()), tiles, np.uint8(LOWLAND))
    return np.asarray(tiles.take(firsts))


def lay_tiles(layout: Layout, seed: int) -> Tiles:
    if layout.pattern == "basin":
        return _basin(layout)
    key = derive(seed, Stream.TILES)
    totals = np.cumsum([weight for _, weight in layout.weights])
    if layout.pattern == "weighted":
        chances = uniform_grid(key, layout.rows, layout.columns)
        return np.searchsorted(totals / totals[-1], chances, side="right").astype(np.uint8)
    counts = np.diff(np.round(totals / totals[-1] * layout.rows * layout.columns), prepend=0)
    land = _land_score(layout, key) - _edge_penalty(layout, key) - _rim_penalty(layout)
    return _geography(layout, land, counts.astype(np.int32), key)


def _edge_penalty(layout: Layout, key: Key) -> Floats | float:
    """A penalty on land near the map's edge. It is noisy, or coasts there would be straight."""
    if not layout.margin:
        return 0
    tiling, centres = layout.tiling, layout.tiling.centres()
    inside = np.minimum(centres, (tiling.width, tiling.height) - centres)
    widths = layout.margin * (1.5 + 0.9 * broad_noise(derive(key, 5), tiling, centres, 3.5))
    nearness = (1 - inside / widths.clip(layout.margin)[..., None]).clip(0)[..., int(tiling.wrap) :]
    return np.asarray(4 * (nearness * nearness).sum(axis=-1))


def _rim_penalty(layout: Layout) -> Floats:
    """The lowland's share goes first to the ground that is out of play."""
    to_rim = layout.symmetry_in_tiles.to_rim(*np.moveaxis(layout.tiling.centres(), 2, 0))
    return np.asarray(4 * (0.5 - to_rim).clip(0))


def paint_over(tiles: Tiles, layout: Layout, painting: Painting) -> Tiles:
    """The eraser brings the pattern's own tiles back."""
    painted, tiling = tiles.copy(), layout.tiling
    twins = layout.symmetry_in_tiles.twin_tiles(tiling)
    for stroke in painting.strokes:
        under = {
            tile
            for column, row in set(stroke.path)
            for tile in tiling.within(row, column, stroke.reach)
        }
        at = tuple(np.array(list(under), np.intp).reshape(-1, 2).T)
        painted[at] = tiles[at] if stroke.paint == "erase" else TILE_TYPES.index(stroke.paint)
        for copy in twins[1:]:
            painted.flat[copy[at]] = painted[at]
    return painted


def _basin(layout: Layout) -> Tiles:
    tiles = np.full((layout.rows, layout.columns), MOUNTAIN, np.uint8)
    tiles[1:-1, 1:-1] = HILL
    tiles[2:-2, 2:-2] = PLAIN
    return tiles


def _land_score(layout: Layout, key: Key) -> Floats:
    """High where there should be land."""
    tiling = layout.tiling
    centres, size = tiling.centres(), np.sqrt(tiling.width * tiling.height)
    east, south = np.moveaxis(2 * centres / (tiling.width, tiling.height) - 1, 2, 0)
    if layout.pattern == "island":
        coast = broad_noise(derive(key, 0), tiling, centres, size / 5)
        at_rim = np.maximum(abs(east), abs(south)) > 1 - 2 / min(tiling.width, tiling.height)
        return np.asarray(0.27 * coast - np.sqrt(east * east + south * south) - 2 * at_rim)
    if layout.pattern == "archipelago":
        spacing = max(size / 5, 6.5)
        warp = [
            broad_noise(derive(key, 3, axis), tiling, centres, spacing / 1.5) for axis in range(2)
        ]
        at = centres + 0.17 * spacing * np.stack(warp, axis=-1)
        if layout.island_variety:
            inland = _varied_islands(layout, at, spacing, key)
        else:
            inland = _distance_to_straits(tiling, at, spacing, key)
        corners = np.maximum(east * east * (not tiling.wrap) + south * south - 0.9, 0)
        return np.asarray(
            np.minimum(inland, 0.9)
            + 0.2 * broad_noise(derive(key, 0), tiling, centres, 1.5 * spacing)
            - 0.7 * corners
        )
    continents = broad_noise(derive(key, 0), tiling, centres, min(size / 2.2, 12), 0.55)
    return np.asarray(continents - 0.35 * (east * east * (not tiling.wrap) + south * south))


def _distance_to_straits(tiling: Tiling, at: Points, spacing: float, key: Key) -> Floats:
    """The distance, in island radii, to the edges of a Voronoi diagram of scattered islands.

    A threshold on plain noise would join its islands up as soon as half of the map is land.
    """
    across, down = (math.ceil(side / spacing) for side in (tiling.width, tiling.height))
    cells = np.argwhere(np.ones((across, down)))
    islands = (cells + uniform_grid(derive(key, 4), len(cells), 2)) * (
        tiling.width / across,
        tiling.height / down,
    )
    if tiling.wrap:
        islands = np.concatenate(
            [islands + np.array([tiling.width * side, 0]) for side in (0, -1, 1)]
        )
    if len(islands) < 2:
        return np.ones(at.shape[:2])
    squares = ((at[..., None, :] - islands) ** 2).sum(axis=-1)
    nearest = np.argsort(squares, axis=-1, kind="stable")[..., :2]
    apart = lengths(islands[nearest[..., 1]] - islands[nearest[..., 0]])
    margin = np.diff(np.take_along_axis(squares, nearest, axis=-1))[..., 0]
    return np.asarray(margin / (apart + 1e-9) / spacing)


def _varied_islands(layout: Layout, at: Points, spacing: float, key: Key) -> Floats:
    """Above 0 on oval islands that hold about the land's share, and lowest in the straits.

    Their areas fall with their rank, as real islands' do (Korčak's law).
    """
    tiling, variety = layout.tiling, layout.island_variety
    area = tiling.width * tiling.height
    sea = layout.weights.lowland / sum(weight for _, weight in layout.weights)
    count = max(round(area / spacing**2 * sea * (1 + _ISLETS * variety)), _FEWEST_ISLANDS)
    shares = 1 / (1 + 2 * variety * variety * np.arange(count))
    radii = np.sqrt(shares / shares.cumsum()[-1] * max(1 - sea, 0.01) * area / np.pi)
    middles = _island_places(layout, radii, derive(key, 4))
    axes = on_circle(uniform_grid(derive(key, 6), 1, count)[0].astype(np.float64))
    nearest, second, inland = np.full((3, *at.shape[:2]), np.inf)
    for middle, radius, axis in zip(middles, radii, axes, strict=True):
        away = tiling.offsets(middle, at)
        along = (away * axis).sum(axis=-1, keepdims=True) * axis
        offshore = lengths(along / _OVAL + (away - along) * _OVAL) - radius
        inland = np.where(offshore < nearest, -offshore / np.sqrt(radius), inland)
        second = np.minimum(second, np.maximum(nearest, offshore))
        nearest = np.minimum(nearest, offshore)
    return np.asarray(np.minimum(inland, second - nearest - _STRAIT))


def _island_places(layout: Layout, radii: Floats, key: Key) -> Points:
    """Each takes the first of some random places that has room for it, or else the roomiest."""
    tiling = layout.tiling
    size, places = np.array([tiling.width, tiling.height]), np.empty((len(radii), 2))
    chances = uniform_grid(key, len(radii), 2 * _TRIES).reshape(-1, _TRIES, 2)
    for number, tries in enumerate(chances * size):
        gaps = lengths(tiling.offsets(tries[:, None], places[:number])) - radii[:number] - _STRAIT
        to_edge = np.minimum(tries, size - tries)[:, int(tiling.wrap) :].min(axis=1)
        room = np.minimum(gaps.min(axis=1, initial=np.inf), to_edge - layout.margin)
        places[number] = tries[np.minimum(room, radii[number]).argmax()]
    return places


def _geography(layout: Layout, land: Floats, counts: Indices, key: Key) -> Tiles:
    """Assign the types by rank, so that each gets exactly its share.

    The lowest scores are lowland. On the rest, ranges follow the lines where another noise
    crosses zero, and keep inland; hills and highland flank them.
    """
    tiling = layout.tiling
    land = _blended_with_twins(land, layout)
    by_land = np.argsort(-land, axis=None, kind="stable")
    on_land = by_land[: land.size - counts[LOWLAND]]
    inland = np.minimum(np.linspace(2, 0, len(on_land)), 1)
    wavelength = min(np.sqrt(tiling.width * tiling.height) / 2.5, 9)
    folds, lumps = (
        _blended_with_twins(
            broad_noise(derive(key, part), tiling, tiling.centres(), wavelength / part, 0.35),
            layout,
        ).ravel()[on_land]
        for part in (1, 2)
    )
    by_height = on_land[np.argsort(abs(folds) - 0.5 * inland - 0.15 * lumps, kind="stable")]
    tiles = np.full(land.size, LOWLAND, np.uint8)
    tiles[by_height] = np.repeat(np.arange(LOWLAND), counts[:LOWLAND])
    return tiles.reshape(land.shape)


def _blended_with_twins(scores: Floats, layout: Layout) -> Floats:
    """A plain copy of the part would end coasts and ranges in a straight line at its edges."""
    symmetry, tiling = layout.symmetry_in_tiles, layout.tiling
    if not symmetry:
        return scores
    shares = seam_shares(tiling.centres(), symmetry, tiling.width / 4)
    twins = scores.take(symmetry.twin_tiles(tiling)[1:])
    return np.asarray(scores + ((twins - scores) * shares).sum(axis=0))
