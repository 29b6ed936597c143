extends RefCounted
## One generator, for one thread at a time: pg_land.h for GDScript.

const Chunk = preload("chunk.gd")

var _library: RefCounted


## Returns what is wrong, or else an empty text.
func open(settings: PackedByteArray, land_seed: int) -> String:
	if not ClassDB.class_exists("PgLand"):
		return "The library of endless land is not loaded. Open the project in the editor once."
	if land_seed < 0 or land_seed >> 32:
		return "The seed must be from 0 to 4294967295."
	_library = ClassDB.instantiate("PgLand")
	var code: int = _library.open(settings, land_seed)
	return _library.message(code).get_string_from_utf8() if code else ""


## Null if the level is not 0 to 16, or the place is past the land's end.
func chunk(column: int, row: int, level := 0) -> Chunk:
	if _library.make_chunk(column, row, level):
		return null
	var made := Chunk.new()
	var place: PackedFloat64Array = _library.part(0).to_float64_array()
	made.place = Vector3i(column, row, level)
	made.left = place[0]
	made.top = place[1]
	made.spacing = place[2]
	made.heights = _library.part(1)
	made.water = _library.part(2)
	made.splat = _library.part(3)
	made.colours = _library.part(4)
	made.biomes = _library.part(5)
	made.objects = _library.part(6)
	made.entrances = _library.part(7)
	made.rivers = _library.part(8)
	return made


## In metres from the land's own origin. NAN past its end.
func height_at(x: float, z: float) -> float:
	return _library.height_at(x, z)


## The x and z of the nearest dry land, out of any woods there. Empty past the land's end.
func find_start(x: float, z: float) -> PackedFloat64Array:
	return _library.find_start(x, z).to_float64_array()
