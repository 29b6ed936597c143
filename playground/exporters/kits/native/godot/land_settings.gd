extends Resource
## What the playground exported. To tune the land, export again and replace land.tres.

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
## For each kind of object: its name, its girth as a share of its width, and its model's arrays.
@export var kinds: Array
