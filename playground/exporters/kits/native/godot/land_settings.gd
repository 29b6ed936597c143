extends Resource
## What the playground exported. To tune the land, export again and replace the folder.

const Look = preload("look/look.gd")

## For the library.
@export var bytes: PackedByteArray
## That of the recipe.
@export var land_seed: int
## In metres east and south: the place that the recipe was tuned at.
@export var home_x: float
@export var home_z: float
## Metres between the finest samples.
@export var spacing: float
## The names of the biomes, in the order of their numbers.
@export var biomes: PackedStringArray
## For each kind of object: its name, and its variants' models and girths, as shares of its width.
@export var kinds: Array
## The width, height and depth of an entrance's doorway.
@export var portal_size: Vector3
## For the shaders: see look/land.gdshaderinc.
@export var biome_table: PackedVector3Array
@export var weight_maps: int

var look: Look = preload("look/look.tres")
var models: PackedScene = preload("models.glb")
