## One floor: its graph of rooms, and its plan of tiles.

## Every tile from FLOOR up can be walked on.
enum Tile { ROCK, WALL, OBSTACLE, FLOOR, CORRIDOR, DOOR, LOCKED_DOOR, SECRET_DOOR, STAIRS_DOWN }

const PgRoom = preload("room.gd")
## Tiles across a cell.
const PITCH = 15

var rules: Dictionary
## The floor's own seed.
var key: int
## 0 at the top.
var depth: int
## In the order built, from the start.
var rooms := []
var boss: PgRoom
## In the order met. Each has the numbers of the room "before" it, which holds the locked door, of
## the one "behind" it, and of its "key_room".
var locks := []
## Each has a "role" ("enemy", "loot", "mark" or "key"), "name", "x", "y" and "room". A key is named
## for its lock, from "1".
var things := []
var width: int
var height: int
## Row by row.
var tiles := []
## The room that each tile belongs to, or PgRoom.NONE.
var owners := []
## The cell in which the first tile lies.
var origin: Array


func tile_at(x: int, y: int) -> int:
	return tiles[y * width + x]


## The first column (axis 0) or row (axis 1) of a cell.
func first_tile(cell: Array, axis: int) -> int:
	return (cell[axis] - origin[axis]) * PITCH


## The index of a tile, from where it lies on the way to a side and across that.
func place_at(side: int, along: int, lane: int) -> int:
	return lane * width + along if side & 1 else along * width + lane


func centre_of(room: PgRoom) -> int:
	return room.centre[1] * width + room.centre[0]


## What an index gains by a step to each side.
func steps() -> Array:
	return [-width, 1, width, -1]


func dig(room: PgRoom, place: int, tile: int) -> void:
	tiles[place] = tile
	owners[place] = room.number


func add_thing(role: String, name: String, place: int) -> void:
	var thing := {"role": role, "name": name, "x": place % width, "y": place / width}
	thing["room"] = owners[place]
	things.append(thing)


## That of a template, or of a kind of enemy or loot, on this floor.
func weight_of(row: Dictionary) -> int:
	return row.weight if row.from_floor <= depth + 1 and depth + 1 <= row.to_floor else 0
