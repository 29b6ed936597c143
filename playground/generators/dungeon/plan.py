"""A floor as a map of tiles, and what stands on it. All in integers, so that ports match."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Indices, Mask, Tiles
from playground.core.checks import MAX_SAMPLES
from playground.core.lazy import cached_property
from playground.core.random import Stream, derive
from playground.core.text import tr
from playground.generators.dungeon import caves, furnishing
from playground.generators.dungeon.building import build_rooms
from playground.generators.dungeon.choosing import Cells, choose_rooms
from playground.generators.dungeon.floor import Floor
from playground.generators.dungeon.passages import dig_passages
from playground.generators.dungeon.route import walk_through
from playground.generators.dungeon.site import (
    EAST,
    NONE,
    NORTH,
    PITCH,
    ROOM,
    SOUTH,
    WEST,
    PlanRules,
    Role,
    Rooms,
    RoomShape,
    Site,
    Style,
    Tile,
)
from playground.generators.dungeon.stamping import Templates, stamps_in, templates_on
from playground.recipe.sections.dungeon.spawns import Spawn, with_plain_kinds
from playground.recipe.sections.dungeon.stamps import STEPS

_SHAPE_NAMES = np.array([shape.name.lower() for shape in RoomShape], object)


@dataclass(frozen=True, eq=False, repr=False)
class FloorPlan:
    """Places are (column, row). Every tile from `Tile.FLOOR` up can be walked on."""

    tiles: Tiles
    owners: Indices
    """The room that each tile belongs to, with its doors and its halves of corridors; or −1."""
    origin: tuple[int, int]
    """The cell in which the first tile lies."""
    centres: Indices
    """A walkable tile in the middle of each room."""
    shapes: tuple[str, ...]
    templates: dict[int, str]
    """By room, the name of the template that it took."""
    locks: Indices
    """The first tile of each locked door, in the order met, which is also that of `keys`."""
    keys: Indices
    enemies: Indices
    enemy_kinds: tuple[str, ...]
    loot: Indices
    loot_kinds: tuple[str, ...]
    marks: Indices
    mark_names: tuple[str, ...]
    threat: int
    """The total threat of its enemies."""
    boss: int

    @cached_property
    def route(self) -> Indices:
        """The shortest walk from the start's centre to the boss's, by way of the keys."""
        stops = np.vstack([self.centres[0], self.keys, self.centres[self.boss]])
        return walk_through(self.tiles, stops)

    @property
    def steps(self) -> int:
        return len(self.route) - 1

    def spawned(self, role: str) -> tuple[Indices, tuple[str, ...]]:
        """The places and kinds of each "enemy", or of all "loot"."""
        return (self.enemies, self.enemy_kinds) if role == "enemy" else (self.loot, self.loot_kinds)

    def __repr__(self) -> str:
        rows, columns = self.tiles.shape
        return f"<FloorPlan of {columns:,} × {rows:,} tiles>"


def draw_plan(floor: Floor) -> FloorPlan:
    rules, key = _plan_rules(floor), derive(floor.seed, Stream.PLAN)
    templates = templates_on(floor.rules.templates, floor.floor)
    site = _site(floor, templates, rules, key)
    build_rooms(site, templates, rules)
    dig_passages(site, rules)
    rooms, tiles, _ = site
    if rules.style in (Style.CAVES, Style.MIXED):
        grain = np.empty([side // caves.GRAIN + 2 for side in tiles.shape], np.int32)
        queue = np.empty((caves.MOST_TILES, 3), np.int32)
        caves.hollow_caves(site, derive(floor.seed, Stream.CAVES), grain, queue)
    furnishing.raise_walls(tiles)

    centres, spots = rooms["centre"].copy(), np.zeros_like(tiles)
    names, marks, mark_names = _from_templates(floor, rooms)
    spots[marks[:, 1], marks[:, 0]] = furnishing.KEPT_CLEAR
    if floor.below:
        tiles[tuple(centres[floor.boss, ::-1])] = Tile.STAIRS_DOWN
    kinds = with_plain_kinds(floor.rules.spawns)
    weights = np.array([_weights(kinds, role, floor) for role in ("enemy", "loot")], np.int32)
    furnishing.furnish(site, spots, weights, templates, rules, derive(floor.seed, Stream.SPOTS))
    places = places_in(spots >= furnishing.SPAWN)
    chosen = spots[places[:, 1], places[:, 0]] - furnishing.SPAWN
    is_enemy = weights[furnishing.ENEMY, chosen] > 0
    kind_names = np.array([kind.name for kind in kinds], object)
    return FloorPlan(
        tiles=tiles,
        owners=site.owners,
        origin=tuple((-rooms["cell"][0]).tolist()),
        centres=centres,
        shapes=tuple(_SHAPE_NAMES[rooms["shape"]]),
        templates=names,
        locks=_locked_doors(floor, site),
        keys=_beside(tiles, centres[floor.locks[:, 1]]),
        enemies=places[is_enemy],
        enemy_kinds=tuple(kind_names[chosen[is_enemy]]),
        loot=places[~is_enemy],
        loot_kinds=tuple(kind_names[chosen[~is_enemy]]),
        marks=marks,
        mark_names=mark_names,
        threat=int(np.array([kind.threat for kind in kinds])[chosen[is_enemy]].sum()),
        boss=floor.boss,
    )


def places_in(mask: Mask) -> Indices:
    """Each (column, row) where it holds, in reading order."""
    found = np.flatnonzero(mask)
    places = np.empty((len(found), 2), np.int32)
    np.divmod(found, mask.shape[1], out=(places[:, 1], places[:, 0]))
    return places


def _plan_rules(floor: Floor) -> PlanRules:
    rules = floor.rules
    columns, rows = rules.bounds or (0, 0)
    return PlanRules(
        style=int(Style[rules.style.upper()]),
        great_halls=rules.great_halls,
        template_share=rules.template_share,
        columns=columns,
        rows=rows,
        obstacles=rules.obstacles,
        enemies=rules.enemies,
        loot=rules.loot,
        floor=floor.floor,
        floors=rules.floors,
        boss_distance=int(floor.distance[floor.boss]),
    )


def _site(floor: Floor, templates: Templates, rules: PlanRules, key: np.uint32) -> Site:
    """Solid rock, as large as the cells that the rooms choose to take."""
    places = floor.rooms - floor.rooms.min(axis=0) + 1
    last = places.max(axis=0)
    _check_size(*last.tolist())
    rooms, taken = _room_records(floor, places), np.zeros(last[::-1] + 2, np.bool_)
    taken[places[:, 1], places[:, 0]] = True
    cells = Cells(taken, np.ones(2, np.int32), last)
    choose_rooms(rooms, cells, templates, rules, key)
    rooms["cell"] -= cells.least
    rooms["corner"] -= cells.least
    columns, rows = (cells.most - cells.least + 1).tolist()
    _check_size(columns, rows)
    shape = rows * PITCH, columns * PITCH
    return Site(rooms, np.zeros(shape, np.uint8), np.full(shape, NONE, np.int32))


def _check_size(columns: int, rows: int) -> None:
    if (size := rows * columns * PITCH**2) > MAX_SAMPLES:
        raise ValueError(
            tr(
                "This floor's plan has {size:,} tiles, but the limit is {limit:,}.",
                size=size,
                limit=MAX_SAMPLES,
            )
        )


def _room_records(floor: Floor, places: Indices) -> Rooms:
    rooms = np.zeros(len(places), ROOM)
    rooms["cell"], rooms["distance"] = places, floor.distance
    roles, neighbours, doors = rooms["role"], rooms["neighbours"], rooms["doors"]
    roles[floor.start] = Role.START
    roles[floor.boss], roles[floor.secrets] = Role.BOSS, Role.SECRET
    roles[floor.treasure], roles[floor.shops] = Role.TREASURE, Role.SHOP
    one, other = floor.links.T
    sides = floor.sides_toward(one, other)
    neighbours[:], doors[:] = NONE, Tile.DOOR
    neighbours[one, sides], neighbours[other, sides ^ 2] = other, one
    doors[floor.secrets] = Tile.SECRET_DOOR
    for link in floor.locks[:, 0]:
        if floor.distance[one[link]] < floor.distance[other[link]]:
            doors[one[link], sides[link]] = Tile.LOCKED_DOOR
        else:
            doors[other[link], sides[link] ^ 2] = Tile.LOCKED_DOOR
    return rooms


def _from_templates(floor: Floor, rooms: Rooms) -> tuple[dict[int, str], Indices, tuple[str, ...]]:
    """Each room's template, and the places and names of their marks."""
    stamps, names, places, mark_names = stamps_in(floor.rules.templates), {}, [], []
    for room in np.flatnonzero(rooms["stamp"] != NONE).tolist():
        template, stamp = stamps[rooms["stamp"][room]]
        names[room], (left, top) = template.name, rooms["edges"][room, [WEST, NORTH]].tolist()
        meanings = template.mark_names
        for x, y, sign in stamp.marks():
            places.append((left + x, top + y))
            mark_names.append(meanings[sign])
    return names, np.array(places, np.int32).reshape(-1, 2), tuple(mark_names)


def _locked_doors(floor: Floor, site: Site) -> Indices:
    """Each lock is in a room farther from the start than the last."""
    if not len(floor.locks):
        return np.empty((0, 2), np.int32)
    places = places_in(site.tiles == Tile.LOCKED_DOOR.value)
    distances = floor.distance[site.owners[places[:, 1], places[:, 0]]]
    return places[np.unique(distances, return_index=True)[1]]


def _weights(kinds: tuple[Spawn, ...], role: str, floor: Floor) -> list[int]:
    return [kind.weight_on(floor.floor) if kind.role == role else 0 for kind in kinds]


def _beside(tiles: Tiles, centres: Indices) -> Indices:
    """The first floor tile beside each centre, clockwise from the east, or the centre itself."""
    places = centres.copy()
    for side in (NORTH, WEST, SOUTH, EAST) if len(centres) else ():
        x, y = (beside := centres + STEPS[side]).T
        places[tiles[y, x] == Tile.FLOOR] = beside[tiles[y, x] == Tile.FLOOR]
    return places
