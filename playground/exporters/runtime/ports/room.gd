## A room of a floor. Pairs are [x, y], east and south. Other rooms are named by their numbers.
## It is loaded as PgRoom, and a floor as PgFloor: a game's own Room or Floor would hide the types.

enum Kind { RECTANGLE, L, CROSS, ROUND, PILLARED, CAVE, TEMPLATE }

## What a room's key is drawn for. A gap leaves a number for each side or axis.
enum Lot {
	REACH = 0,
	LANE = 4,
	WIDTH = 8,
	TUNNEL = 12,
	SIZE = 16,
	PLACE = 18,
	CAVE = 20,
	GREAT = 21,
	SPREAD = 22,
	CORNER = 23,
	SHAPE = 24,
	NOTCH = 25,
	TEMPLATED = 26,
	TEMPLATE = 27,
	TURN = 28,
}

## The sides, as indices. `side ^ 2` is the opposite one, and `side & 1` the axis along its wall.
enum { NORTH, EAST, SOUTH, WEST }

const Rng = preload("rng.gd")
const STEPS = [[0, -1], [1, 0], [0, 1], [-1, 0]]
const NONE = -1

## Its place among the floor's rooms.
var number: int
## On the grid of rooms, where the start is [0, 0].
var cell: Array
## The room through the door on each side, or NONE.
var neighbours := [NONE, NONE, NONE, NONE]
## Doors passed on the shortest way from the start.
var distance := 0
## "any", "start", "boss", "treasure", "shop" or "secret".
var role := "any"
## One of Kind.
var shape: int
## Empty unless its shape is TEMPLATE.
var template := {}
## A walkable tile in its middle.
var centre := [0, 0]

# The rest is the generator's own.
var key: int
var stamp := {}
var back: int
var zone := 0
var parent: int = NONE
var locked_side: int = NONE
# The first of the cells that it takes, and how many it takes each way.
var corner: Array
var cells: Array
# For each side: its last row or column of tiles, the first column or row of its door, and how many
# more a wide door takes.
var edges := [0, 0, 0, 0]
var lanes := [0, 0, 0, 0]
var extra_lanes := [0, 0, 0, 0]


static func beside(place: Array, side: int) -> Array:
	return [place[0] + STEPS[side][0], place[1] + STEPS[side][1]]


func door_count() -> int:
	return 4 - neighbours.count(NONE)


func has_template() -> bool:
	return template.size() > 0


func is_cave() -> bool:
	return shape == Kind.CAVE


func is_great() -> bool:
	return cells[0] * cells[1] > 1


## A number from 0 to count - 1.
func roll(lot: int, count: int) -> int:
	return Rng.draw(key, lot) % count


func middle_lane(side: int) -> int:
	return lanes[side] + extra_lanes[side] / 2


func first_lane(side: int) -> int:
	return edges[NORTH if side & 1 else WEST]


func last_lane(side: int) -> int:
	return edges[SOUTH if side & 1 else EAST]
