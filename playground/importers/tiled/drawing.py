"""Classifies a Tiled map's tiles as floor, wall, obstacle or door, and its objects as marks."""

from functools import cache, partial

from playground.importers.tiled.maps import Layer, MapObject, Tile, TiledMap
from playground.importers.tiled.shapes import Cover
from playground.importers.tiled.words import (
    Meaning,
    is_solid,
    meaning_of,
    names_collision,
    sign_in,
    sign_named,
    words_in,
)
from playground.recipe.sections.dungeon.stamps import (
    DOOR,
    FLOOR,
    OBSTACLE,
    WALL,
    Place,
    bounds_of,
)

Signs = dict[Place, str]

_SOLID = (WALL, OBSTACLE)


class Classification:
    """Upper layers cover lower ones, but no floor covers what is there for collision."""

    def __init__(self, tiled: TiledMap) -> None:
        self.signs: Signs = {}
        self.marks: list[MapObject] = []
        """Every object that is no wall, obstacle or door. Some have no name."""
        self.single_doors = set[Place]()
        """The doors that are objects of one tile."""
        self.has_named_floor = False
        self._missing_floor, self._has_unknowns = set[Tile](), False
        self._tiled, self._doors = tiled, list[MapObject]()
        self._solids = {sign: Cover([], []) for sign in _SOLID}
        for layer in tiled.layers:
            meaning = meaning_of(layer)
            if layer.is_visible or meaning.is_collision:
                self._add_tiles(layer, meaning)
            if layer.is_visible or meaning.objects == WALL or meaning.is_collision:
                self._add_objects(layer, meaning)
        self._lay_solids()
        for door in self._doors:
            places = self._tiles_under(door)
            self.signs |= dict.fromkeys(places, DOOR)
            if len(places) == 1:
                self.single_doors.update(places)

    @property
    def has_walls(self) -> bool:
        return WALL in self.signs.values()

    @property
    def needs_missing_files(self) -> bool:
        """Whether missing files are needed to identify something, or to find the walls."""
        return self._has_unknowns or (len(self._missing_floor) > 1 and not self.has_walls)

    def try_unnamed_shapes_as_walls(self) -> bool:
        """Treat unnamed shapes as walls if they span most of the map. Returns whether they do."""
        shapes = [each for each in self.marks if not (label_of(each) or each.tile)]
        cover = self._tiled.cover([outline for each in shapes for outline in each.outlines])
        if not (places := cover.tiles + [one for one, _, _ in cover.fences]):
            return False
        spans = zip(bounds_of(places), bounds_of([*places, *self.signs]), strict=True)
        if any(2 * len(own) <= len(whole) for own, whole in spans):
            return False
        self.marks = [each for each in self.marks if label_of(each) or each.tile]
        self._block(WALL, cover)
        self._lay_solids()
        return True

    def _add_tiles(self, layer: Layer, meaning: Meaning) -> None:
        sign_of = cache(partial(_tile_sign, layer=meaning))
        collision_of = cache(partial(self._tiled.collision, layer))
        is_visible = layer.is_visible
        for place, tile in self._tiled.tiles(layer):
            sign = sign_of(tile)
            if meaning.is_collision and sign in _SOLID:
                self._solids[sign].tiles.append(place)
            if not is_visible:
                continue
            if sign:
                self.signs[place] = sign
            else:
                self.signs.setdefault(place, FLOOR)
            if tile.collision and sign in (FLOOR, None) and not sign_in(tile.class_name):
                self._block(WALL, collision_of(tile).shifted(place))
            self.has_named_floor |= sign == FLOOR
            if tile.is_missing and sign in (FLOOR, None):
                self._missing_floor.add(tile)
                self._has_unknowns |= not sign

    def _add_objects(self, layer: Layer, meaning: Meaning) -> None:
        is_visible = layer.is_visible
        for item in self._tiled.objects(layer):
            label = label_of(item)
            self._has_unknowns |= item.is_missing and not label
            if label.lower() == "door" and is_visible:
                self._doors.append(item)
            elif sign := _solid_sign(item, meaning):
                self._block(sign, self._tiled.cover(item.collision or item.outlines))
            elif is_visible and self._is_door(item, meaning):
                self._doors.append(item)
            elif is_visible:
                self.marks.append(item)

    def _is_door(self, item: MapObject, layer: Meaning) -> bool:
        """On the floor, a trap door is a mark."""
        is_called_one = DOOR in (layer.objects, sign_in(item.name), sign_in(item.class_name))
        return is_called_one and (self.signs.get(item.place) != FLOOR or not label_of(item))

    def _tiles_under(self, item: MapObject) -> list[Place]:
        if not item.outlines or _fits_a_tile(item):
            return [item.place]
        cover = self._tiled.cover(item.outlines)
        thin = [other if past > 0 else one for one, other, past in cover.fences]
        return cover.tiles or thin or [item.place]

    def _block(self, sign: str, cover: Cover) -> None:
        self._tiled.charge(len(cover.tiles) + len(cover.fences))
        self._solids[sign].tiles.extend(cover.tiles)
        self._solids[sign].fences.extend(cover.fences)

    def _lay_solids(self) -> None:
        """A thin wall takes the tile that it is in, or on a border the outer one."""
        for sign, cover in self._solids.items():
            self._lay(sign, cover.tiles)
        middle = sum(complex(*place) for place in self.signs) / max(len(self.signs), 1)
        for sign, cover in self._solids.items():
            taken = []
            for one, other, past in cover.fences:
                if self.signs.get(one) not in _SOLID and self.signs.get(other) not in _SOLID:
                    outward = abs(complex(*other) - middle) - abs(complex(*one) - middle)
                    taken.append(other if (past or outward) > 0 else one)
            self._lay(sign, taken)

    def _lay(self, sign: str, places: list[Place]) -> None:
        self.signs |= {place: sign for place in places if self.signs.get(place, FLOOR) == FLOOR}


def label_of(item: MapObject) -> str:
    return item.name.strip() or item.class_name.strip()


def _tile_sign(tile: Tile, layer: Meaning) -> str | None:
    """The tile's sign. None means floor, or a decoration if it lies on another tile."""
    if own := sign_in(tile.class_name):
        return own
    return WALL if layer.tiles in (FLOOR, None) and is_solid(tile.properties) else layer.tiles


def _solid_sign(item: MapObject, layer: Meaning) -> str | None:
    """A chest that collides is still a mark, as is a pillar that is drawn on one tile."""
    if not item.outlines:
        return None
    label, names = label_of(item), (item.class_name, item.name)
    named = next((sign for sign in map(sign_named, names) if sign in _SOLID), None)
    if layer.objects in _SOLID:
        return named or layer.objects
    if any(names_collision(name) or words_in(name) == ("wall",) for name in names):
        return WALL
    if label and _fits_a_tile(item):
        return None
    tile = None if label else item.tile
    collides = is_solid(item.properties) or (tile and (tile.collision or is_solid(tile.properties)))
    return named or (WALL if collides else None)


def _fits_a_tile(item: MapObject) -> bool:
    """With some slack, for a shape that was drawn by hand."""
    points = [point for each in item.outlines for point in each.points]
    axes = [each.real for each in points], [each.imag for each in points]
    return all(max(axis) - min(axis) < 1.5 for axis in axes)
